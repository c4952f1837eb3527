//! Simultaneous moves, on rock-paper-scissors with unequal stakes.

use std::time::Duration;

use plywise::arena::Arena;
use plywise::check::Checker;
use plywise::equilibrium::{BestResponse, Cfr};
use plywise::hidden::{Hidden, InformationSetMcts};
use plywise::prelude::*;
use plywise::search::Rollout;
use plywise::simultaneous::{InTurns, Simultaneous, SimultaneousMcts};
use plywise::{Error, StopReason};

use Sign::{Paper, Rock, Scissors};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Sign {
    Rock,
    Paper,
    Scissors,
    /// Chance multiplies the next turn's stakes.
    Times(u8),
}

/// A win with rock pays 1, with paper 2 and with scissors 5.
#[derive(Clone, Debug, Hash)]
struct Stakes {
    turns_left: u8,
    /// 0 while it is to be drawn.
    factor: u8,
    has_dice: bool,
    lead: i16,
}

/// Each sign is played in proportion to the stake between the other two.
const EQUILIBRIUM: [(Sign, f32); 3] =
    [(Rock, 5.0 / 8.0), (Paper, 1.0 / 8.0), (Scissors, 2.0 / 8.0)];

fn stakes(turns_left: u8, has_dice: bool) -> InTurns<Stakes> {
    InTurns::new(Stakes { turns_left, factor: (!has_dice).into(), has_dice, lead: 0 })
}

fn after(mut game: InTurns<Stakes>, signs: &[Sign]) -> InTurns<Stakes> {
    signs.iter().for_each(|sign| game.try_play(sign).unwrap());
    game
}

impl Simultaneous for Stakes {
    type Move = Sign;
    fn players(&self) -> usize {
        2
    }
    fn outcome(&self) -> Option<Outcome> {
        (self.turns_left == 0).then_some(Outcome::Points)
    }
    fn moves(&self, _: Player, moves: &mut Moves<Sign>) {
        moves.extend([Rock, Paper, Scissors]);
    }
    fn chance_moves(&self, moves: &mut Moves<Sign>) {
        moves.extend([1, 3].map(Sign::Times).into_iter().filter(|_| self.factor == 0));
    }
    fn weight(&self, event: &Sign) -> f32 {
        if *event == Sign::Times(1) { 3.0 } else { 1.0 }
    }
    fn play(&mut self, signs: &[Sign]) {
        let gain = |own, other| match (own, other) {
            (Rock, Scissors) => 1,
            (Paper, Rock) => 2,
            (Scissors, Paper) => 5,
            _ => 0,
        };
        match *signs {
            [Sign::Times(factor)] => self.factor = factor,
            [first, second] => {
                self.lead += i16::from(self.factor) * (gain(first, second) - gain(second, first));
                (self.turns_left, self.factor) = (self.turns_left - 1, (!self.has_dice).into());
            }
            _ => panic!("{signs:?}"),
        }
    }
    fn points(&self, player: Player) -> f32 {
        f32::from(self.lead) * [1.0, -1.0][player]
    }
}

/// The largest difference of a share from the equilibrium.
fn error_of(report: &Report<Sign>) -> f32 {
    let share = |sign| report.shares().find(|it| *it.0 == sign).map_or(0.0, |it| it.1);
    EQUILIBRIUM.iter().map(|&(sign, wanted)| (share(sign) - wanted).abs()).fold(0.0, f32::max)
}

fn mcts(seed: u64) -> SimultaneousMcts<Stakes> {
    SimultaneousMcts::new(seed).expected_points(true)
}

#[test]
fn the_search_finds_the_equilibrium_mix_in_either_seat() {
    for seed in 0..crate::common::sized(1, 50) {
        for game in [
            stakes(1, false),
            after(stakes(2, true), &[Sign::Times(3), Rock, Paper, Sign::Times(1), Rock]),
        ] {
            let report = mcts(seed).search(&game, &Limits::nodes(100_000)).unwrap();
            assert!(error_of(&report) < 0.05, "{seed}: {report:?}");
        }
    }
}

#[test]
fn cfr_finds_it_in_every_turn_and_weighs_the_dice() {
    let mut cfr = Cfr::new(stakes(2, true)).target(0.005);
    cfr.train(&Limits::none()).unwrap();
    let first = after(stakes(2, true), &[Sign::Times(1)]);
    for game in [first.clone(), after(first, &[Rock, Rock, Sign::Times(3), Paper])] {
        assert!(error_of(&cfr.strategy().search(&game, &Limits::none()).unwrap()) < 0.01);
    }
    // Scissors win (5 − 1) / 3 against uniform play, in each turn, at a mean factor of 1.5.
    let uniform = Cfr::new(stakes(2, true)).strategy();
    let assessment = BestResponse::new(stakes(2, true)).against(&uniform).unwrap();
    assert!((assessment.exploitability() - 4.0).abs() < 1e-9, "{assessment:?}");
    // Two players see one of 2 draws, and then one of 2 × 9 × 2 pasts.
    assert_eq!(assessment.information_sets(), 2 * (2 + 36));
}

#[test]
fn a_move_stays_hidden_until_all_have_moved() {
    let games = [Rock, Paper].map(|sign| after(stakes(2, false), &[Rock, Paper, sign]));
    let seen = games.clone().map(|game| {
        let limits = Limits::nodes(300);
        let mixed = mcts(1).search(&game, &limits).unwrap();
        (format!("{game:?}"), mixed, InformationSetMcts::new(1).search(&game, &limits).unwrap())
    });
    assert_eq!(seen[0], seen[1]);
    assert_eq!(games.map(|game| after(game, &[Scissors]).state().lead), [-2 + 1, -2 - 5]);
}

#[test]
fn its_dealer_guesses_only_the_hidden_move() {
    let game = after(stakes(2, false), &[Rock, Paper, Rock]);
    let (mut view, mut rng) = (game.view(1), Rng::new(1));
    let worlds = (0..30).map(|_| InTurns::deal(&mut view, &mut rng).unwrap());
    let leads: std::collections::BTreeSet<_> =
        worlds.map(|world| after(world, &[Scissors]).state().lead).collect();
    assert!(leads.into_iter().eq([-7, -2, -1]));
}

#[test]
fn it_works_in_the_checker_in_play_out_and_in_the_arena() {
    assert!(Checker::new().nodes(10_000).hidden(&stakes(2, true)).unwrap().is_exhaustive());

    let (mut game, mut moves) = (stakes(3, true), 0);
    let outcome =
        play_out(&mut game, &mut [&mut mcts(1)], &Limits::nodes(50), 1, |_, _| moves += 1);
    assert_eq!((outcome.unwrap(), moves, game.state().turns_left), (Outcome::Points, 9, 0));

    let results = Arena::new(stakes(1, false))
        .contender("mixes", || mcts(0), Limits::nodes(30))
        .contender("peeks", || Minimax::new(eval::Points), Limits::none())
        .random_moves(0)
        .games(20)
        .threads(1)
        .run()
        .unwrap();
    // An ordinary search sees the first move, and so wins whenever it is second.
    let versus = results.versus("peeks", "mixes").unwrap();
    assert!(versus.wins() >= 10 && versus.losses() > 0, "{results}");
}

#[test]
fn it_draws_its_move_from_its_shares() {
    let (game, mut search) = (stakes(1, false), mcts(1));
    let report = search.search(&game, &Limits::nodes(20_000)).unwrap();
    let rocks = (0..800).map(|_| search.search(&game, &Limits::nodes(0)).unwrap());
    let rocks = rocks.filter(|it| *it.best_move() == Rock).count() as f32;
    assert!((rocks / 800.0 - report.shares().next().unwrap().1).abs() < 0.05, "{rocks}");
}

#[test]
fn a_clock_alone_ends_both_searches_that_hide_the_other_move() {
    let clock = Limits::clock(Duration::from_millis(30), Duration::ZERO);
    let game = stakes(100, false);
    for report in [mcts(1).search(&game, &clock), InformationSetMcts::new(1).search(&game, &clock)]
    {
        assert_eq!(report.unwrap().stop_reason(), StopReason::Time);
    }
}

#[test]
fn it_keeps_to_its_limits_and_repeats_from_a_seed() {
    let game = stakes(100, false);
    assert!(matches!(mcts(1).search(&game, &Limits::depth(1)), Err(Error::NoLimit)));
    let report = mcts(1).search(&game, &Limits::nodes(0)).unwrap();
    assert_eq!((report.score(), report.stop_reason()), (None, StopReason::Nodes));
    assert_eq!(mcts(1).search(&game, &Limits::nodes(777)).unwrap().nodes(), 777);
    // A playout is its start, and two moves for each turn.
    assert_eq!(mcts(1).playouts(10).search(&game, &Limits::depth(2)).unwrap().nodes(), 50);

    let (mut search, limits) = (mcts(1), Limits::nodes(3000));
    let first = search.search(&game, &limits).unwrap();
    assert_ne!(search.search(&game, &limits).unwrap(), first);
    search.reset(1);
    assert_eq!(search.search(&game, &limits).unwrap(), first);
    // With no memory it still has the first turn.
    let report = mcts(1).memory(0).search(&stakes(1, false), &Limits::nodes(30_000)).unwrap();
    assert!(error_of(&report) < 0.1, "{report:?}");
}

#[test]
fn a_rollout_may_finish_the_game_unless_a_playout_has_to_end_early() {
    /// Says that it lost after 100 moves.
    struct Resigns;
    impl<G: Game<Move = Sign>> Rollout<G> for Resigns {
        fn finish(
            &mut self,
            _: &mut G,
            played: &mut Vec<(Player, Sign)>,
            _: &mut Rng,
        ) -> Option<Outcome> {
            played.resize(100, (0, Rock));
            Some(Outcome::Loss(0))
        }
    }
    let (game, limits) = (stakes(50, false), Limits::nodes(2000));
    let (best, mixed) =
        (InformationSetMcts::new(1).rollout(Resigns), SimultaneousMcts::new(1).rollout(Resigns));
    let (mut best, mut mixed) = (best.memory(0), mixed.memory(0));
    let too_few = Limits::nodes(99);
    for search in [&mut best as &mut dyn Search<_>, &mut mixed] {
        let report = search.search(&game, &too_few).unwrap();
        assert_eq!((report.score(), report.nodes()), (None, 99));
        assert!(search.search(&game, &limits).unwrap().score() < Score::estimate(-0.9));
        let report = search.search(&game, &limits.clone().with_depth(20)).unwrap();
        assert_eq!(report.score(), Some(Score::DRAW));
    }
    for search in [&mut best.playout_cap(9) as &mut dyn Search<_>, &mut mixed.playout_cap(9)] {
        assert_eq!(search.search(&game, &limits).unwrap().score(), Some(Score::DRAW));
    }
}
