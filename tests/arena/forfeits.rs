//! Bots that misbehave, and games that do not end.

use plywise::Error;
use plywise::arena::{Arena, Ending, Results, Verdict};
use plywise::prelude::*;

use crate::toys::{Dice, Duel, Nim, Rule, Throw, nth};

fn against<S: Search<Nim>>(build: impl Fn() -> S + Sync) -> Results {
    Arena::new(Nim(30, 0))
        .contender("faulty", build, Limits::none())
        .contender("sound", || nth(0), Limits::none())
        .games(10)
        .threads(2)
        .run()
        .unwrap()
}

#[test]
fn an_error_a_panic_or_an_illegal_move_forfeits_with_its_reason() {
    struct Deaf;
    impl Search<Nim> for Deaf {
        fn search(&mut self, _: &Nim, _: &Limits) -> Result<Report<u8>, Error> {
            Ok(Report::new(1))
        }
        fn observe(&mut self, _: &Nim, _: &u8) {
            panic!("cannot listen");
        }
    }
    let cases = [
        (against(|| Rule(|_: &Nim| Err(Error::other("no idea")))), "no idea"),
        (
            against(|| Rule(|game: &Nim| panic!("{} players", game.players()))),
            "panicked: 2 players",
        ),
        (against(|| Rule(|_: &Nim| Ok(9))), "9 is not a legal move"),
        (against(|| Deaf), "panicked: cannot listen"),
        (against(|| -> Random { panic!("cannot be built") }), "panicked: cannot be built"),
    ];
    for (results, cause) in cases {
        let faulty = results.standing("faulty").unwrap();
        assert_eq!((faulty.forfeits(), faulty.losses()), (10, 10), "{cause}");
        assert_eq!(results.standing("sound").unwrap().wins(), 10);
        for record in results.records() {
            let Ending::Forfeit { player, reason, .. } = record.ending() else { panic!("{cause}") };
            assert!(record.contender(*player) == 0 && reason.contains(cause), "{reason}");
            assert_eq!(record.replay(&Nim(30, 0)).unwrap().moves().len(), record.length());
        }
        assert!(results.to_string().contains(cause), "{results}");
    }
}

#[test]
fn a_search_that_panicked_is_replaced_and_the_match_goes_on() {
    let fragile = || {
        let mut is_broken = false;
        Rule(move |game: &Dice| {
            is_broken |= game.turns_left == 5 && game.die == Some(6);
            assert!(!is_broken);
            Ok(Throw::Keep)
        })
    };
    let arena = Arena::new(Dice::new(1)).contender("fragile", fragile, Limits::none());
    let results = arena.games(60).threads(1).run().unwrap();
    for record in results.records() {
        let opens_with_six = record.replay(&Dice::new(1)).unwrap().moves()[0] == Throw::Roll(6);
        assert_eq!(*record.ending() != Ending::Rules, opens_with_six);
    }
    assert!((1..30).contains(&results.standings()[0].forfeits()));
}

/// Two players step round a ring of six for ever.
#[derive(Clone, Hash)]
struct Ring {
    place: usize,
    repetition_draws: bool,
}

impl Game for Ring {
    type Move = ();

    fn players(&self) -> usize {
        2
    }

    fn turn(&self) -> Turn {
        Turn::Player(self.place % 2)
    }

    fn moves(&self, moves: &mut Moves<()>) {
        moves.push(());
    }

    fn play(&mut self, (): &()) {
        self.place = (self.place + 1) % 6;
    }

    fn repetition_draws(&self) -> bool {
        self.repetition_draws
    }
}

#[test]
fn an_endless_game_is_drawn_by_the_cap_or_by_its_third_repetition() {
    let ring = |repetition_draws| {
        Arena::new(Ring { place: 0, repetition_draws })
            .contender("a", || nth(0), Limits::none())
            .contender("b", || nth(0), Limits::none())
            .games(2)
    };
    let cases = [
        (ring(false), Ending::MoveCap, 10_000),
        (ring(false).move_cap(25), Ending::MoveCap, 25),
        (ring(true), Ending::Repetition, 12),
    ];
    for (arena, ending, length) in cases {
        let results = arena.run().unwrap();
        assert_eq!(results.standings()[0].draws(), 2);
        assert!(results.records().iter().all(|r| *r.ending() == ending && r.length() == length));
        assert_eq!(results.to_string().contains("cap"), ending == Ending::MoveCap);
    }
}

#[test]
fn one_player_keeps_its_points_at_the_cap_and_a_game_may_end_on_it() {
    for (cap, ending, points) in [(4, Ending::MoveCap, 6.0), (10, Ending::Rules, 15.0)] {
        let results = Dice::new(1).arena().games(1).move_cap(cap).run().unwrap();
        let three = &results.records()[1];
        assert_eq!((three.ending(), three.points(0)), (&ending, points));
        assert_eq!(three.verdict(0), Verdict::Loss);
    }
}

#[test]
fn broken_rules_end_the_run_and_are_nobodys_forfeit() {
    for threads in [1, 2] {
        let error = Duel::with_odds([0.0; 5]).arena().threads(threads).run().unwrap_err();
        assert!(matches!(error, Error::BadWeights { .. }), "{error}");
    }
}
