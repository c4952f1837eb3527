//! `sample_chance`, on a hand of cards and on generated games.

use std::ops::RangeInclusive;

use plywise::prelude::*;
use plywise::{Error, Rng, StopReason};
use proptest::prelude::*;

use crate::common::seeded;
use crate::graph::{Graph, Labels, Shape, chance, choice, graphs, over, points};
use crate::reference::move_scores;

/// Twice, bet on red or black cards and draw five of 52, of which 39 are red. Each that was bet on
/// is a point. The draws are never listed.
#[derive(Clone, Default, Hash)]
struct Hands {
    bet: Option<bool>,
    hands: Vec<u64>,
    points: u32,
}

const RED: u64 = (1 << 39) - 1;

fn choose(from: u64, count: u64) -> u64 {
    (0..count).fold(1, |ways, taken| ways * from.saturating_sub(taken) / (taken + 1))
}

impl Game for Hands {
    /// 1 for red and 0 for black, or a set of cards.
    type Move = u64;

    fn players(&self) -> usize {
        1
    }
    fn turn(&self) -> Turn {
        match self.bet {
            Some(_) => Turn::Chance,
            None if self.hands.len() == 2 => Turn::Over(Outcome::Points),
            None => Turn::Player(0),
        }
    }
    fn moves(&self, moves: &mut Moves<u64>) {
        assert!(self.bet.is_none(), "the hands were listed");
        moves.extend([0, 1]);
    }
    fn chance_move(&self, fraction: f64) -> Option<u64> {
        let (mut rank, mut hand) = ((fraction * choose(52, 5) as f64) as u64, 0);
        for left in (1..=5).rev() {
            let card = (0..52).rev().find(|&card| choose(card, left) <= rank)?;
            (rank, hand) = (rank - choose(card, left), hand | 1 << card);
        }
        Some(hand)
    }
    fn play(&mut self, &mv: &u64) {
        match self.bet.take() {
            None => self.bet = Some(mv == 1),
            Some(is_red) => {
                self.points += (mv & if is_red { RED } else { !RED }).count_ones();
                self.hands.push(mv);
            }
        }
    }
    fn points(&self, _: Player) -> f32 {
        self.points as f32
    }
}

const RANGE: RangeInclusive<f32> = 0.0..=10.0;

fn samplers(seed: u64, threads: usize) -> [Box<dyn Search<Hands>>; 2] {
    let points = || eval::from_fn(Hands::points).with_range(RANGE);
    [
        Box::new(Engine::new(points()).sample_chance(30, seed).threads(threads)),
        Box::new(Expectimax::new(points()).sample_chance(30, seed).threads(threads)),
    ]
}

fn value(search: &mut dyn Search<Hands>, limits: &Limits) -> f32 {
    let mut slices = std::iter::repeat_with(|| search.search(&Hands::default(), limits).unwrap());
    let report = slices.find(|report| report.stop_reason() != StopReason::Nodes).unwrap();
    assert_eq!((*report.best_move(), report.stop_reason()), (1, StopReason::Depth));
    assert!(!report.is_proven());
    report.score().unwrap().value()
}

#[test]
fn a_sample_of_hands_is_near_the_mean_and_the_same_however_it_is_searched() {
    let [mut engine, _] = samplers(1, 1);
    let whole = value(&mut *engine, &Limits::none());
    assert!((whole - 10.0 * 39.0 / 52.0).abs() < 0.3, "{whole}");
    for (threads, limits) in [(1, Limits::depth(3)), (1, Limits::nodes(29)), (2, Limits::none())] {
        for mut search in samplers(1, threads) {
            assert_eq!(value(&mut *search, &limits), whole);
        }
    }
    for mut search in samplers(2, 1) {
        assert_ne!(value(&mut *search, &Limits::none()), whole);
        search.reset(1);
        assert_eq!(value(&mut *search, &Limits::none()), whole);
    }
}

#[test]
fn a_game_is_played_without_listing_its_chance() {
    let ([mut engine, _], mut game) = (samplers(1, 1), Hands::default());
    play_out(&mut game, &mut [&mut *engine], &Limits::depth(2), 1, |_, _| ()).unwrap();
    let rolled = Rng::new(1).roll(&Hands { bet: Some(true), ..Hands::default() }).unwrap();
    assert_eq!((game.hands[0], rolled.count_ones()), (rolled, 5));
}

fn graph_samplers(labels: &Labels, count: usize, seed: u64) -> [Box<dyn Search<Graph>>; 2] {
    let expectimax = Expectimax::new(labels.clone()).min_probability(0.0);
    [
        Box::new(Engine::new(labels.clone()).exact_depth(true).sample_chance(count, seed)),
        Box::new(expectimax.exact_depth(true).sample_chance(count, seed)),
    ]
}

#[test]
fn listed_moves_are_drawn_by_their_weights() {
    let roll = chance(&[(2, 1.0), (3, 0.0), (4, 6.0), (5, 3.0)]);
    let ends = [0.0, 100.0, 1.0, 5.0].map(points);
    let game = Graph::new([vec![choice(0, &[1]), roll], ends.to_vec()].concat());
    for mut search in graph_samplers(&Labels::default(), 2, 0) {
        let value = |seed| {
            search.reset(seed);
            search.search(&game, &Limits::none()).unwrap().score().unwrap().value()
        };
        // The standard error is 0.03.
        let mean = (0..1000).map(value).sum::<f32>() / 1000.0;
        assert!((mean - 2.1).abs() < 0.12, "{mean}");
    }
}

#[test]
fn a_sample_of_wins_is_no_win() {
    let roll = chance(&[(2, 1.0), (2, 1.0), (3, 1e-9)]);
    let game =
        Graph::new(vec![choice(0, &[1]), roll, over(Outcome::Win(0)), over(Outcome::Win(1))]);
    for mut search in graph_samplers(&Labels::within(RANGE), 2, 0) {
        let report = search.search(&game, &Limits::none()).unwrap();
        assert_eq!((report.score(), report.is_proven()), (Score::estimate(10.0), false));
    }
    for mut search in graph_samplers(&Labels::default(), 2, 0) {
        assert!(matches!(search.search(&game, &Limits::none()), Err(Error::NoRange { .. })));
    }
}

#[test]
fn a_count_out_of_range_and_bad_weights_are_refused() {
    let roll = chance(&[(2, 1.0), (2, -1.0), (2, 1.0)]);
    let game = Graph::new(vec![choice(0, &[1]), roll, points(1.0)]);
    for count in [0, 2, 1_000_001] {
        for mut search in graph_samplers(&Labels::default(), count, 0) {
            match search.search(&game, &Limits::none()).unwrap_err() {
                Error::BadWeights { .. } => assert_eq!(count, 2),
                error => assert!(count != 2 && error.to_string().contains("sample_chance")),
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    /// No position of these games has more than four moves.
    #[test]
    fn both_searches_agree_and_claim_only_what_is_true(
        (game, labels) in graphs(Shape { chance: true, ..Shape::default() }),
        count in 1..=4usize,
        seed: u64,
    ) {
        let mut searches = graph_samplers(&labels, count, seed);
        for root in game.roots().collect::<Vec<_>>().iter().rev().take(10) {
            let scores = move_scores(root, &labels, 100);
            let reports = searches.each_mut().map(|it| it.search(root, &Limits::none()).unwrap());
            prop_assert_eq!(reports[0].score(), reports[1].score());
            for report in reports {
                let score = report.score().unwrap();
                prop_assert!(report.is_proven() || count < 4);
                prop_assert!(!report.is_proven() || scores.iter().max() == Some(&score));
                prop_assert!(score.win_in().is_none() || scores[*report.best_move()] >= score);
            }
        }
    }
}
