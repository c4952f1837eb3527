use plywise::hidden::{Hidden, InformationSets};

use super::testing::checker;
use super::*;

/// A hand that duckers have played for this many cards.
fn after(cards: usize, seed: u64) -> Hearts {
    let (mut game, mut rng) = (Hearts::START, Rng::new(seed));
    (0..52).for_each(|_| game.play(&rng.roll(&game).unwrap()));
    (0..cards).for_each(|_| game.play(&duck(&game, &game.legal_moves())));
    game
}

#[test]
fn the_rules_keep_their_secrets_and_forget_nothing() {
    checker().hidden(&Hearts::START).unwrap();
}

#[test]
fn the_two_of_clubs_leads_and_a_hand_has_26_penalty_points() {
    for seed in 0..20 {
        assert_eq!(format!("{:?}", after(0, seed).legal_moves()), "[2c]");
        let end = after(52, seed);
        assert_eq!((end.turn(), end.penalties.iter().sum()), (Turn::Over(Outcome::Points), 26u8));
    }
}

#[test]
fn the_search_cannot_peek() {
    for (cards, seed) in [(5, 1), (14, 2), (27, 3)] {
        let game = after(cards, seed);
        let Turn::Player(player) = game.turn() else { panic!("{game:?}") };
        let (mut view, mut rng) = (game.view(player), Rng::new(seed));
        let twin = std::iter::repeat_with(|| Hearts::deal(&mut view, &mut rng)).flatten().next();
        let twin = twin.filter(|twin| twin.key() != game.key()).unwrap();
        assert_eq!(twin.information_set(player).as_ref(), game.information_set(player).as_ref());
        let [real, other] =
            [game, twin].map(|it| Bot::RandomPlayouts.build().search(&it, &Limits::nodes(3000)));
        assert_eq!(real.unwrap(), other.unwrap());
    }
}

/// The mean penalty in some hands against three duckers.
fn mean_penalty(mut search: impl Search<Hearts>) -> f64 {
    const DEALS: u32 = 150;
    let in_hand = |deal: u32| penalty(&mut search, &Limits::nodes(5000), deal.into()).unwrap();
    (0..DEALS).map(in_hand).map(f64::from).sum::<f64>() / f64::from(DEALS)
}

#[test]
#[cfg_attr(debug_assertions, ignore = "needs --release")]
fn duckers_playouts_beat_the_ducker() {
    let [searched, ducked] = [Bot::DuckerPlayouts, Bot::Ducker].map(|it| mean_penalty(it.build()));
    assert!(searched + 1.0 <= ducked, "{searched} against {ducked}");
}

#[test]
#[cfg_attr(debug_assertions, ignore = "needs --release")]
fn sampling_gains_from_a_rollout_and_expected_points() {
    let plain = mean_penalty(Sampling::new(Mcts::new(0), 0));
    let guided = mean_penalty(Bot::Sampling.build());
    assert!(guided + 1.5 <= plain, "{guided} against {plain}");
}

#[test]
fn sampling_scores_the_last_card_by_the_penalty_of_the_hand() {
    let mut largest = 0;
    for seed in 0..8 {
        let (game, end) = (after(51, seed), after(52, seed));
        let Turn::Player(player) = game.turn() else { panic!("{game:?}") };
        let report = Bot::Sampling.build().search(&game, &Limits::nodes(500)).unwrap();
        assert_eq!(report.score(), Score::estimate(end.points(player)));
        largest = largest.max(end.penalties[player]);
    }
    assert!(largest > 1, "the score of a plain loss would pass");
}
