//! Exploitability, against figures that can be worked out by hand.

use plywise::Error;
use plywise::equilibrium::{BestResponse, Cfr};
use plywise::prelude::*;

use crate::cards::Move::{self, Call, Fold, Raise};
use crate::kuhn::{JACK, KUHN, Kuhn, trained};

/// Plays by a function of the position and of the moves that it has observed.
struct Rule(fn(&Kuhn, &[Move]) -> Move, Vec<Move>);

impl Search<Kuhn> for Rule {
    fn search(&mut self, game: &Kuhn, _: &Limits) -> Result<Report<Move>, Error> {
        Ok(Report::new(self.0(game, &self.1)))
    }
    fn observe(&mut self, _: &Kuhn, mv: &Move) {
        self.1.push(*mv);
    }
    fn reset(&mut self, _: u64) {
        self.1.clear();
    }
}

fn responses_to(rule: fn(&Kuhn, &[Move]) -> Move) -> Result<[f64; 2], Error> {
    let assessment =
        BestResponse::new(KUHN).against_moves(Rule(rule, vec![]), &Limits::none(), 1)?;
    Ok(assessment.best_responses().map(|it| (it * 6e6).round() / 1e6))
}

#[test]
fn simple_rules_lose_what_they_should_in_six_deals() {
    // Against one who always calls, bet only the king: 2 + 0 − 1 on each two deals.
    assert_eq!(responses_to(|_, _| Call).unwrap(), [2.0, 2.0]);
    // One who folds to any bet loses the ante in all six.
    let timid = |_: &Kuhn, seen: &[Move]| if seen.last() == Some(&Raise) { Fold } else { Call };
    assert_eq!(responses_to(timid).unwrap(), [6.0, 6.0]);
}

#[test]
fn a_bot_that_peeks_is_measured_as_it_plays() {
    // It bets or calls exactly when it holds the higher card, so nothing but the ante changes hands.
    let cheat = |game: &Kuhn, seen: &[Move]| {
        let Turn::Player(me) = game.turn() else { unreachable!() };
        let is_ahead = game.poker.cards[me] > game.poker.cards[1 - me];
        [[Call, Raise], [Fold, Call]][usize::from(seen.last() == Some(&Raise))]
            [usize::from(is_ahead)]
    };
    assert_eq!(responses_to(cheat).unwrap(), [0.0, 0.0]);
}

#[test]
fn the_three_ways_to_ask_agree() {
    let (response, none) = (BestResponse::new(KUHN), Limits::none());
    let strategy = trained(Cfr::plus(KUHN), 3);
    let exact = response.against(&strategy).unwrap();
    let by_shares = response.against_shares(strategy.clone(), &none).unwrap();
    let by_moves = response.against_moves(strategy, &none, 1000).unwrap();
    for (found, tolerance) in [(by_shares, 1e-6), (by_moves, 0.02)] {
        assert!((found.exploitability() - exact.exploitability()).abs() < tolerance, "{found:?}");
        assert!((found.value() - exact.value()).abs() < tolerance, "{found:?}");
    }
    let random = response.against_moves(Random::new(0), &none, 1000).unwrap();
    assert!((random.exploitability() - 0.458333).abs() < 0.03, "{random:?}");
}

#[test]
fn limits_caps_and_bad_bots_are_errors() {
    let (response, strategy) = (|| BestResponse::new(KUHN), Cfr::new(KUHN).strategy());
    // The start, 3 first cards, and 9 positions in each of 6 deals.
    assert!(response().limits(Limits::nodes(58)).against(&strategy).is_ok());
    let short = response().limits(Limits::nodes(57)).against(&strategy);
    assert!(matches!(short, Err(Error::LimitReached)));
    assert!(matches!(response().memory(500).against(&strategy), Err(Error::OutOfMemory { .. })));
    let no_seeds = response().against_moves(Random::new(0), &Limits::none(), 0);
    assert!(matches!(no_seeds, Err(Error::Invalid { .. })));
    assert!(matches!(responses_to(|_, _| JACK), Err(Error::IllegalMove { .. })));
}
