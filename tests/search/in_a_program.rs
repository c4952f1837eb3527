//! Slices, threads, progress, ties and playing a game out.

use std::sync::Arc;

use plywise::play::Background;
use plywise::prelude::*;
use plywise::search::Difficulty;
use plywise::{Error, StopReason};

use crate::common::sized;
use crate::corridor::{Dice, Guide, Small, every_search};
use crate::default_searches;
use crate::graph::{Graph, Labels, chance, choice, over, points};
use crate::limits::{Wilderness, noise};

#[test]
fn thirty_slices_reach_the_depth_of_one_search() {
    type Boxed = Box<dyn Search<Wilderness>>;
    let searches: [fn() -> Boxed; 2] =
        [|| Box::new(Engine::new(noise)), || Box::new(Expectimax::new(noise))];
    for new in searches {
        let (game, slice) = (Wilderness::default(), sized(3000, 10_000));
        let whole = new().search(&game, &Limits::nodes(30 * slice)).unwrap();
        let mut sliced = new();
        let depths: Vec<_> =
            (0..30).map(|_| sliced.search(&game, &Limits::nodes(slice)).unwrap().depth()).collect();
        assert!(
            depths.is_sorted() && depths[29] + 1 >= whole.depth(),
            "{depths:?} against {}",
            whole.depth()
        );
        assert!(depths[0] + 2 <= depths[29]);
    }
}

/// The nodes of slices of 100 that get as far as `limits` allow, over those of one search.
fn cost_of_slicing<G: Game>(mut search: impl Search<G>, game: &G, limits: &Limits) -> u64 {
    let whole = search.search(game, limits).unwrap();
    assert!(whole.nodes() > 3000, "{whole:?}");
    search.reset(0);
    for slices in 1..whole.nodes() {
        let report = search.search(game, &limits.clone().with_nodes(100)).unwrap();
        if report.stop_reason() != StopReason::Nodes {
            assert_eq!(report.score(), whole.score());
            return (slices * 100).div_ceil(whole.nodes());
        }
    }
    panic!("the slices never finish");
}

#[test]
fn slices_of_a_hundred_nodes_get_there_in_at_most_ten_times_the_nodes() {
    let (wild, wide) = (Wilderness::default(), Small::new(20, 40));
    let (dicey, finite) = (Small::new(20, 8).with(Dice::Alternate), Small::new(10, 7));
    for bytes in [0, 1 << 20] {
        let engine = Engine::new(Guide::default()).memory(bytes);
        let costs = [
            cost_of_slicing(Engine::new(noise).memory(bytes), &wild, &Limits::depth(10)),
            cost_of_slicing(engine.clone(), &wide, &Limits::depth(5)),
            cost_of_slicing(engine, &dicey, &Limits::depth(5)),
            cost_of_slicing(Expectimax::new(noise).memory(bytes), &wild, &Limits::depth(7)),
            cost_of_slicing(Expectimax::default().memory(bytes), &dicey, &Limits::depth(4)),
            cost_of_slicing(Solver::default().memory(bytes), &finite, &Limits::none()),
        ];
        assert!(costs.iter().all(|&cost| cost <= 10), "{costs:?}");
    }
}

#[test]
fn every_search_shows_progress() {
    for (name, mut search) in every_search(&Guide::default()) {
        let (game, mut shown) = (Small::new(100, 4), 0);
        search.search_with_progress(&game, &Limits::nodes(30_000), &mut |_| shown += 1).unwrap();
        assert!(shown > 0, "{name}");
    }
}

#[test]
fn an_evaluator_with_large_weights_inline_runs_in_the_background() {
    let run = || {
        let weights = std::hint::black_box([1u8; 3 << 18]);
        let net = move |game: &Wilderness, _| f32::from(weights[game.0 as usize % weights.len()]);
        let thinking =
            Background::start(Engine::new(net), &Wilderness::default(), &Limits::depth(3));
        assert_eq!(thinking.unwrap().join().1.unwrap().depth(), 3);
    };
    std::thread::Builder::new().stack_size(12 << 20).spawn(run).unwrap().join().unwrap();
}

#[test]
fn progress_shows_each_finished_depth() {
    for (name, mut search) in default_searches(noise) {
        let mut seen = vec![];
        let limits = Limits::depth(5).with_stop(&Stop::new());
        let last = search
            .search_with_progress(&Wilderness::default(), &limits, &mut |report| {
                seen.push(report.clone())
            })
            .unwrap();
        assert_eq!(seen.iter().map(Report::depth).collect::<Vec<_>>(), [1, 2, 3, 4, 5], "{name}");
        assert_eq!(seen[4], last, "{name}");
    }
}

#[test]
fn progress_shows_every_depth_under_a_bare_depth_limit_too() {
    for (name, mut search) in default_searches(noise) {
        let mut depths = vec![];
        search
            .search_with_progress(&Wilderness::default(), &Limits::depth(4), &mut |report| {
                depths.push(report.depth())
            })
            .unwrap();
        assert_eq!(depths, [1, 2, 3, 4], "{name}");
    }
}

#[test]
fn random_ties_are_even_seeded_and_only_among_the_best() {
    // Move 1 looks best at depth 1, but 0, 1 and 3 are equal; 2 only seems so to a cut-off.
    let nodes = vec![
        choice(0, &[1, 2, 3, 1]),
        choice(1, &[4]),
        choice(1, &[4]).worth(5.0),
        choice(1, &[4, 5]),
        points(1.0),
        points(0.0),
    ];
    let game = Graph::new(nodes);
    let searches: [Box<dyn Search<Graph>>; 5] = [
        Box::new(Minimax::new(Labels::default()).random_ties(0)),
        Box::new(AlphaBeta::new(Labels::default()).random_ties(0)),
        Box::new(Engine::new(Labels::default()).random_ties(0)),
        Box::new(Expectimax::new(Labels::default()).random_ties(0)),
        Box::new(MaxN::new(Labels::default()).random_ties(0)),
    ];
    for mut search in searches {
        let mut choose = |seed| {
            search.reset(seed);
            *search.search(&game, &Limits::nodes(1000)).unwrap().best_move()
        };
        let choices: Vec<_> = (0..900).map(&mut choose).collect();
        assert!((0..20).map(choose).eq(choices[..20].iter().copied()));
        let counts = [0, 1, 2, 3].map(|mv| choices.iter().filter(|&&choice| choice == mv).count());
        // 300 each, with a standard deviation of 14.
        assert!(
            counts[2] == 0 && [0, 1, 3].iter().all(|&mv| counts[mv].abs_diff(300) < 57),
            "{counts:?}"
        );
    }
}

#[test]
fn a_background_search_gives_the_same_report_and_the_search_back() {
    let (game, limits) = (Wilderness::default(), Limits::nodes(20_000));
    let thinking = Background::start(Engine::new(noise), &game, &limits).unwrap();
    while !thinking.is_finished() {
        std::thread::yield_now();
    }
    let latest = thinking.latest();
    let (mut engine, report) = thinking.join();
    engine.reset(0);
    assert_eq!(latest, Some(engine.search(&game, &limits).unwrap()));
    assert_eq!(latest, report.ok());
}

#[test]
fn stopping_or_dropping_the_handle_ends_the_thread() {
    let alive = Arc::new(());
    let start = || {
        let held = Arc::clone(&alive);
        let evaluator =
            move |game: &Wilderness, player| noise(game, player) + Arc::weak_count(&held) as f32;
        Background::start(Engine::new(evaluator), &Wilderness::default(), &Limits::none()).unwrap()
    };
    for _ in 0..100 {
        drop(start());
        assert_eq!(Arc::strong_count(&alive), 1);
    }
    let thinking = start();
    thinking.stop();
    assert_eq!(thinking.join().1.unwrap().stop_reason(), StopReason::Stopped);
}

#[test]
#[should_panic(expected = "broken evaluator")]
fn a_panic_in_the_background_reaches_whoever_joins() {
    let broken = |_: &Wilderness, _| -> f32 { panic!("broken evaluator") };
    drop(
        Background::start(Engine::new(broken), &Wilderness::default(), &Limits::none())
            .unwrap()
            .join(),
    );
}

#[test]
fn playing_out_rolls_the_dice_by_their_weights() {
    let start = Graph::new(vec![
        choice(0, &[3, 1]),
        chance(&[(2, 3.0), (3, 1.0), (4, 0.0)]),
        over(Outcome::Win(0)),
        over(Outcome::Win(1)),
        points(0.0),
    ]);
    let play = |seed| {
        let mut moves = vec![];
        let outcome = play_out(
            &mut start.clone(),
            &mut [&mut Engine::default()],
            &Limits::none(),
            seed,
            |mv, _| moves.push(*mv),
        )
        .unwrap();
        assert!(moves.len() == 2 && moves[0] == 1 && outcome != Outcome::Points);
        outcome
    };
    // 750, with a standard deviation of 14.
    assert!((0..1000).filter(|&seed| play(seed) == Outcome::Win(0)).count().abs_diff(750) < 55);
}

struct Cheat;

impl Search<Graph> for Cheat {
    fn search(&mut self, _: &Graph, _: &Limits) -> Result<Report<usize>, Error> {
        Ok(Report::new(99))
    }
}

#[test]
fn playing_out_ends_a_game_that_goes_wrong() {
    let cycle = Graph::new(vec![choice(0, &[1]), choice(1, &[0])]);
    let none = Limits::none();
    let result =
        play_out(&mut cycle.clone(), &mut [&mut Random::new(0), &mut Cheat], &none, 0, |_, _| {});
    assert!(matches!(result, Err(Error::IllegalMove { .. })));
    assert!(matches!(
        play_out(&mut cycle.clone(), &mut [], &none, 0, |_, _| {}),
        Err(Error::Invalid { .. })
    ));

    let stop = Stop::new();
    let result = play_out(
        &mut cycle.clone(),
        &mut [&mut Random::new(0)],
        &none.clone().with_stop(&stop),
        0,
        |_, _| stop.stop(),
    );
    assert!(matches!(result, Err(Error::LimitReached)));

    let (mut drawing, mut moves) = (Graph { repetition_draws: true, ..cycle }, 0);
    let outcome =
        play_out(&mut drawing, &mut [&mut Random::new(0)], &none, 0, |_, _| moves += 1).unwrap();
    assert_eq!((outcome, moves), (Outcome::Draw, 4));
}

#[test]
fn the_ends_of_the_difficulty_scale_are_random_and_the_full_search() {
    let (game, limits) = (Wilderness::default(), Limits::depth(5));
    let full = AlphaBeta::new(noise).search(&game, &limits).unwrap();
    let (mut top, mut bottom) = (
        Difficulty::new(AlphaBeta::new(noise), 1.0, 0),
        Difficulty::new(AlphaBeta::new(noise), 0.0, 0),
    );
    let mut counts = [0usize; 4];
    for _ in 0..400 {
        assert_eq!(top.search(&game, &limits).unwrap(), full);
        counts[*bottom.search(&game, &limits).unwrap().best_move() as usize - 1] += 1;
    }
    assert!(counts.iter().all(|count| count.abs_diff(100) < 35), "{counts:?}");
}
