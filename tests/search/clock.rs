//! Searches on a game clock. How well they use it is measured in the proving ground.

use std::cell::RefCell;
use std::time::Duration;

use plywise::prelude::*;
use plywise::search::Puct;
use plywise::{Error, StopReason};

use crate::corridor::{ENDLESS, Guide, Small, every_search};
use crate::networks::Uniform;

const HOUR: Duration = Duration::from_secs(3600);

fn searches(guide: &Guide) -> Vec<(&'static str, Box<dyn Search<Small>>)> {
    let mut searches = every_search(guide);
    searches.push(("Puct", Box::new(Puct::new(Uniform(guide.clone()), 1))));
    searches
}

#[test]
fn a_forced_move_is_not_searched() {
    let (forced, free) = (Small::new(201, 9), Small::new(200, 9));
    let limits = Limits::clock(HOUR, HOUR).with_nodes(300);
    for (name, mut search) in searches(&Guide::default()) {
        let mut nodes = |game| search.search(game, &limits).unwrap().nodes();
        assert_eq!(nodes(&forced), 0, "{name}");
        assert!(nodes(&free) > 100, "{name}");
    }
}

#[test]
fn a_clock_alone_ends_every_search_for_lack_of_time() {
    // However fast the machine, no search can finish this game, or its playouts, in time.
    let game = Small::new(ENDLESS, 30);
    let slow = Guide::calling(|| std::thread::sleep(Duration::from_millis(1)));
    for left in [Duration::ZERO, Duration::from_millis(30)] {
        for (name, mut search) in searches(&slow) {
            let report = search.search(&game, &Limits::clock(left, Duration::ZERO));
            assert_eq!(report.unwrap().stop_reason(), StopReason::Time, "{name}");
        }
    }
}

#[test]
fn the_other_limits_still_hold() {
    let stop = Stop::new();
    stop.stop();
    let clock = || Limits::clock(1000 * HOUR, Duration::ZERO);
    for (limits, reason) in [
        (clock().with_stop(&stop), StopReason::Stopped),
        (clock().with_nodes(50), StopReason::Nodes),
        (clock().with_time(Duration::ZERO), StopReason::Time),
    ] {
        for (name, mut search) in searches(&Guide::default()) {
            let report = search.search(&Small::new(200, 9), &limits).unwrap();
            assert_eq!(report.stop_reason(), reason, "{name}");
        }
    }
}

#[test]
fn progress_and_analysis_work_on_a_clock() {
    let (game, limits) = (Small::new(200, 3), Limits::clock(HOUR, HOUR).with_depth(3));
    let (mut engine, mut depths) = (Engine::new(Guide::default()), Vec::new());
    engine.search_with_progress(&game, &limits, &mut |report| depths.push(report.depth())).unwrap();
    assert_eq!(depths, [1, 2, 3]);
    assert_eq!(engine.analyze(&game, &limits, usize::MAX).unwrap().len(), 3);
}

#[test]
fn a_search_that_knows_no_clock_is_given_a_share_of_it() {
    let share = |limits: Limits| {
        assert!(limits.start().remaining().time_left().is_none());
        limits.max_time().unwrap()
    };
    let sudden_death = share(Limits::clock(HOUR, Duration::ZERO));
    assert!((HOUR / 100..HOUR / 10).contains(&sudden_death));
    assert!(share(Limits::clock(HOUR, HOUR / 60)) > sudden_death);
    // The increment comes only after the move.
    assert!(share(Limits::clock(HOUR, 10 * HOUR)) < HOUR);
    let last_move = share(Limits::none().with_moves_to_go(1).with_clock(HOUR, Duration::ZERO));
    assert!((HOUR / 2..HOUR).contains(&last_move));
    assert_eq!(Limits::none().with_moves_to_go(5).max_time(), None);
}

#[test]
fn play_out_runs_a_clock_for_each_player() {
    struct Spy<'a>(&'a RefCell<Vec<(u64, Option<u32>)>>);
    impl Search<Small> for Spy<'_> {
        fn search(&mut self, _: &Small, limits: &Limits) -> Result<Report<u32>, Error> {
            let hours = limits.time_left().unwrap().div_duration_f64(HOUR).round() as u64;
            self.0.borrow_mut().push((hours, limits.moves_to_go()));
            Ok(Report::new(0))
        }
    }
    let (seen, limits) = (RefCell::default(), Limits::clock(10 * HOUR, HOUR).with_moves_to_go(2));
    play_out(&mut Small::new(6, 1), &mut [&mut Spy(&seen)], &limits, 0, |_, _| {}).unwrap();
    let each = [(10, Some(2)), (11, Some(1)), (22, Some(2))];
    assert_eq!(seen.into_inner(), each.map(|clock| [clock; 2]).concat());
}
