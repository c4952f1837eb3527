//! What `Difficulty` asks of the search inside it.

use std::time::Duration;

use plywise::Error;
use plywise::games::connect_four::{Column, ConnectFour};
use plywise::prelude::*;
use plywise::search::Difficulty;

#[derive(Default)]
struct Spy {
    limits: Vec<Limits>,
    observed: usize,
    seed: u64,
}

impl Search<ConnectFour> for Spy {
    fn search(&mut self, game: &ConnectFour, limits: &Limits) -> Result<Report<Column>, Error> {
        self.limits.push(limits.clone());
        Ok(Report::new(game.legal_moves()[0]))
    }
    fn observe(&mut self, _: &ConnectFour, _: &Column) {
        self.observed += 1;
    }
    fn reset(&mut self, seed: u64) {
        self.seed = seed;
    }
}

#[test]
fn it_slips_and_cuts_the_limits_as_documented() {
    let (game, mut spy) = (ConnectFour::default(), Spy::default());
    let limits = Limits::depth(12).with_nodes(6400).with_time(Duration::from_secs(64));
    let mut weak = Difficulty::new(&mut spy, 0.25, 1);
    (0..1600).for_each(|_| drop(weak.search(&game, &limits)));
    weak.observe(&game, &game.legal_moves()[0]);
    weak.reset(7);
    // It slips 9 times in 16, and four standard errors are 80.
    assert!(spy.limits.len().abs_diff(700) < 80, "{}", spy.limits.len());
    let asked = &spy.limits[0];
    assert_eq!((asked.max_depth(), asked.max_nodes()), (Some(3), Some(100)));
    assert_eq!((asked.max_time(), spy.observed, spy.seed), (Some(Duration::from_secs(1)), 1, 7));
}

#[test]
fn random_choices_follow_the_seed_of_the_last_reset() {
    let searches: [Box<dyn Search<ConnectFour>>; 2] =
        [Box::new(Random::new(0)), Box::new(Difficulty::new(Spy::default(), 0.0, 0))];
    for mut search in searches {
        let mut moves = |seed| {
            search.reset(seed);
            [(); 20].map(|()| search.search(&ConnectFour::default(), &Limits::none()).unwrap())
        };
        assert_eq!(moves(1), moves(1));
        assert_ne!(moves(1), moves(2));
    }
}
