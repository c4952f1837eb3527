use plywise::Error;
use plywise::prelude::*;
use plywise::tree::{Next, perft, walk};
use proptest::prelude::*;

use crate::common::seeded;
use crate::graph::{Graph, Shape, graphs};
use crate::tree;

/// The same game, played in place.
#[derive(Clone, Hash)]
struct InPlace(Graph, Vec<usize>);

impl Game for InPlace {
    type Move = usize;

    fn players(&self) -> usize {
        self.0.players()
    }
    fn turn(&self) -> Turn {
        self.0.turn()
    }
    fn moves(&self, moves: &mut Moves<usize>) {
        self.0.moves(moves);
    }
    fn play(&mut self, edge: &usize) {
        self.1.push(self.0.at);
        self.0.play(edge);
    }
    fn undo() -> Option<fn(&mut Self, &usize)> {
        Some(|game, _| game.0.at = game.1.pop().unwrap())
    }
}

/// One forced move after another, down to 0.
#[derive(Clone, Hash)]
pub struct Countdown(pub u32);

impl Game for Countdown {
    type Move = ();

    fn players(&self) -> usize {
        1
    }
    fn turn(&self) -> Turn {
        if self.0 == 0 { Turn::Over(Outcome::Win(0)) } else { Turn::Player(0) }
    }
    fn moves(&self, moves: &mut Moves<()>) {
        moves.push(());
    }
    fn play(&mut self, (): &()) {
        self.0 -= 1;
    }
}

fn recurse(game: &Graph, height: usize, depth: u32, seen: &mut Vec<(usize, usize)>) {
    seen.push((game.at, height));
    for &edge in game.legal_moves().iter().filter(|_| depth > 0) {
        recurse(
            &game.child(edge),
            height + 1,
            depth - u32::from(game.turn() != Turn::Chance),
            seen,
        );
    }
}

fn listed<G: Game>(game: &G, depth: u32, name: impl Fn(&G) -> usize) -> Vec<(usize, usize)> {
    let mut seen = Vec::new();
    let count = walk(game, &Limits::depth(depth), |position, height| {
        seen.push((name(position), height));
        Next::Descend
    });
    assert_eq!(count.unwrap(), seen.len() as u64);
    seen
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_walk_sees_what_recursion_sees(
        (game, _) in graphs(Shape { chance: true, cycles: true, hints: false }),
        depth in 0..5u32,
    ) {
        let mut expected = Vec::new();
        recurse(&game, 0, depth, &mut expected);
        let in_place = InPlace(game.clone(), vec![]);
        prop_assert_eq!(&listed(&game, depth, |game| game.at), &expected);
        prop_assert_eq!(&listed(&in_place, depth, |game| game.0.at), &expected);
        let length = depth as usize;
        let lines = expected.iter().filter(|seen| seen.1 == length).count() as u64;
        prop_assert_eq!([perft(&game, length)?, perft(&in_place, length)?], [lines; 2]);
    }
}

#[test]
#[cfg_attr(debug_assertions, ignore = "needs --release")]
fn a_million_moves_need_no_stack_and_more_than_two_are_refused() {
    let count = |moves| walk(&Countdown(moves), &Limits::none(), |_, _| Next::Descend);
    assert_eq!(count(1_000_000).unwrap(), 1_000_001);
    assert_eq!(perft(&Countdown(1_000_000), 1_000_000).unwrap(), 1);
    assert!(matches!(count(u32::MAX), Err(Error::TooDeep { cap: 2_000_000, .. })));
}

/// Goes on for ever, and says that each position owns a MiB.
#[derive(Clone, Hash)]
struct Heavy;

impl Game for Heavy {
    type Move = ();

    fn players(&self) -> usize {
        1
    }
    fn turn(&self) -> Turn {
        Turn::Player(0)
    }
    fn moves(&self, moves: &mut Moves<()>) {
        moves.push(());
    }
    fn play(&mut self, (): &()) {}
    fn heap_bytes(&self) -> Option<usize> {
        Some(1 << 20)
    }
}

#[test]
fn a_line_is_refused_once_its_positions_own_512_mib() {
    let result = walk(&Heavy, &Limits::nodes(10_000), |_, _| Next::Descend);
    assert!(matches!(result, Err(Error::TooDeep { cap: 511, .. })), "{result:?}");
}

#[test]
fn the_visitor_and_the_limits_end_a_walk() {
    let game = tree("((1,2),(3,4))");
    let until_3 = |game: &_, _| if *game == tree("3") { Next::Stop } else { Next::Descend };
    assert_eq!(walk(&game, &Limits::none(), until_3).unwrap(), 6);

    let count = |limits| walk(&game, &limits, |_, _| Next::Descend);
    assert_eq!(count(Limits::nodes(7)).unwrap(), 7);
    assert!(matches!(count(Limits::nodes(6)), Err(Error::LimitReached)));
    let stop = Stop::new();
    stop.stop();
    assert!(matches!(count(Limits::none().with_stop(&stop)), Err(Error::LimitReached)));
}
