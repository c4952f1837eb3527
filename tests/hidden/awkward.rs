//! Games that are too deep, too wide or too large, each on a 2 MB stack.

use std::cell::Cell;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use plywise::Error;
use plywise::equilibrium::{BestResponse, Cfr};
use plywise::hidden::InformationSetMcts;
use plywise::prelude::*;
use plywise::simultaneous::{InTurns, Simultaneous, SimultaneousMcts};

use crate::common::sized;

thread_local!(static PLAYS_BEFORE_PANIC: Cell<u32> = const { Cell::new(0) });

/// In each turn player 0 picks one of `width` doors, and wins by always taking the last.
#[derive(Clone, Hash)]
struct Doors {
    turns_left: u32,
    width: u32,
    has_endless_dice: bool,
    is_astray: bool,
    is_rolling: bool,
    ballast: Ballast,
}

#[derive(Clone)]
struct Ballast([u8; 65536]);

impl std::hash::Hash for Ballast {
    fn hash<H: std::hash::Hasher>(&self, _: &mut H) {}
}

type Hall = InTurns<Doors>;

fn doors(turns_left: u32, width: u32, has_endless_dice: bool) -> Box<Hall> {
    let (is_astray, is_rolling, ballast) = (false, false, Ballast([0; 65536]));
    let doors = Doors { turns_left, width, has_endless_dice, is_astray, is_rolling, ballast };
    Box::new(InTurns::new(doors))
}

impl Simultaneous for Doors {
    type Move = u32;
    fn players(&self) -> usize {
        2
    }
    fn outcome(&self) -> Option<Outcome> {
        (self.turns_left == 0).then_some(Outcome::Win(self.is_astray.into()))
    }
    fn moves(&self, player: Player, moves: &mut Moves<u32>) {
        moves.extend(0..[self.width, 1][player]);
    }
    fn chance_moves(&self, moves: &mut Moves<u32>) {
        moves.extend(self.is_rolling.then_some(0));
    }
    fn play(&mut self, doors: &[u32]) {
        if PLAYS_BEFORE_PANIC.replace(PLAYS_BEFORE_PANIC.get().saturating_sub(1)) == 1 {
            resume_unwind(Box::new("broken"));
        }
        self.turns_left -= u32::from(!self.is_rolling);
        self.is_astray |= doors[0] + 1 != self.width;
        self.is_rolling = self.has_endless_dice;
        self.ballast.0[0] ^= 1;
    }
}

fn on_small_stack(test: impl FnOnce() + Send + 'static) {
    std::thread::Builder::new().stack_size(2 << 20).spawn(test).unwrap().join().unwrap();
}

fn searches(memory: usize) -> [Box<dyn Search<Hall>>; 2] {
    [
        Box::new(InformationSetMcts::new(1).memory(memory).playout_cap(20)),
        Box::new(SimultaneousMcts::new(1).memory(memory).playout_cap(20)),
    ]
}

fn trainers(game: &Hall) -> [Cfr<Hall>; 2] {
    [Cfr::new(game.clone()), Cfr::sampled(game.clone(), 1)]
}

fn best_response(game: &Hall) -> BestResponse<Hall> {
    BestResponse::new(game.clone())
}

#[track_caller]
fn assert_wins(search: &mut dyn Search<Hall>) {
    let report = search.search(&doors(2, 3, false), &Limits::nodes(2000)).unwrap();
    assert_eq!(report.shares().next().unwrap().0, &2, "{report:?}");
}

#[test]
fn endless_play_and_endless_chance_are_draws_to_a_search_and_too_deep_for_training() {
    on_small_stack(|| {
        for game in [doors(u32::MAX, 3, false), doors(4, 2, true)] {
            for mut search in searches(1 << 20) {
                let report = search.search(&game, &Limits::nodes(500)).unwrap();
                assert_eq!((report.score(), report.nodes()), (Some(Score::DRAW), 500));
                assert_wins(&mut search);
            }
            for mut cfr in trainers(&game) {
                assert!(matches!(
                    cfr.train(&Limits::nodes(5000)),
                    Err(Error::TooDeep { cap: 1000, .. })
                ));
            }
        }
    });
}

#[test]
fn the_longest_game_is_solved_unless_its_positions_pass_the_cap() {
    on_small_stack(|| {
        let game = doors(500, 1, false);
        for cfr in trainers(&game) {
            let mut cfr = cfr.iterations(1).memory(8 << 20);
            assert!(matches!(cfr.train(&Limits::none()), Err(Error::OutOfMemory { .. })));
            cfr = cfr.memory(usize::MAX);
            cfr.train(&Limits::none()).unwrap();
            assert_eq!(cfr.strategy().information_sets(), 1000);
        }
    });
}

#[test]
fn one_legal_move_and_thousands() {
    on_small_stack(|| {
        for width in [1, sized(300, 3000)] {
            let game = doors(1, width, false);
            let [cfr, _] = trainers(&game);
            let mut cfr = cfr.iterations(10);
            cfr.train(&Limits::none()).unwrap();
            let assessment = best_response(&game).against(&cfr.strategy()).unwrap();
            assert!(assessment.value() > 0.99 && assessment.information_sets() == 2);

            let limits = Limits::nodes(u64::from(width) * 3 + 10);
            let [best, mixed] = searches(1 << 20).map(|mut it| it.search(&game, &limits).unwrap());
            assert_eq!((*best.best_move(), best.score()), (width - 1, Score::estimate(1.0)));
            assert!(*mixed.best_move() < width && mixed.score().is_some());
        }
    });
}

#[test]
fn no_move_is_an_error() {
    on_small_stack(|| {
        let game = doors(1, 0, false);
        for mut search in searches(1 << 20) {
            assert!(matches!(search.search(&game, &Limits::nodes(9)), Err(Error::NoMoves { .. })));
        }
        for mut cfr in trainers(&game) {
            assert!(matches!(cfr.train(&Limits::nodes(9)), Err(Error::NoMoves { .. })));
        }
    });
}

#[test]
fn a_search_stays_under_any_cap() {
    on_small_stack(|| {
        let game = doors(12, 4, false);
        for cap in [0, 1000, 20_000, 1 << 20] {
            for mut search in searches(cap) {
                let heap = allocation_counter::measure(|| {
                    search.search(&game, &Limits::nodes(sized(3000, 100_000))).unwrap();
                });
                assert!(heap.bytes_current <= cap as i64 + 2000, "{heap:?} over {cap}");
                assert_wins(&mut search);
            }
        }
    });
}

#[test]
fn a_panic_at_any_point_leaves_a_search_or_a_trainer_sound() {
    on_small_stack(|| {
        let game = doors(2, 3, false);
        for plays in [1, 2, 7] {
            for mut search in searches(1 << 20) {
                PLAYS_BEFORE_PANIC.set(plays);
                catch_unwind(AssertUnwindSafe(|| assert_wins(&mut search))).unwrap_err();
                assert_wins(&mut search);
            }
            for cfr in trainers(&game) {
                let mut cfr = cfr.iterations(30);
                PLAYS_BEFORE_PANIC.set(plays);
                catch_unwind(AssertUnwindSafe(|| cfr.train(&Limits::none()))).unwrap_err();
                cfr.train(&Limits::none()).unwrap();
                assert_wins(&mut cfr.strategy());
            }
        }
    });
}
