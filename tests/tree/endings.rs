//! Lines that end in a dead end, or only after very many moves.

use plywise::prelude::*;
use plywise::tree::{Next, Tracer, perft, walk};
use plywise::{Error, eval};

use crate::walks::Countdown;

/// Take two or three, and leave nothing. One left over is a dead end.
#[derive(Clone, Hash)]
struct Pile(u8);

impl Game for Pile {
    type Move = u8;

    fn players(&self) -> usize {
        1
    }
    fn turn(&self) -> Turn {
        if self.0 == 0 { Turn::Over(Outcome::Win(0)) } else { Turn::Player(0) }
    }
    fn moves(&self, moves: &mut Moves<u8>) {
        moves.extend([2, 3].into_iter().filter(|&taken| taken <= self.0));
    }
    fn play(&mut self, taken: &u8) {
        self.0 -= taken;
    }
}

#[test]
fn a_walk_backs_out_of_a_dead_end() {
    let mut seen = Vec::new();
    walk(&Pile(6), &Limits::none(), |pile, _| {
        seen.push(pile.0);
        Next::Descend
    })
    .unwrap();
    assert_eq!(seen, [6, 4, 2, 0, 1, 3, 1, 0]);
    assert_eq!([1, 2, 3, 4].map(|length| perft(&Pile(6), length).unwrap()), [2, 4, 1, 0]);
    assert_eq!(walk(&Pile(1), &Limits::none(), |_, _| Next::Descend).unwrap(), 1);
}

#[test]
fn a_trace_shows_a_dead_end_as_a_loss() {
    for mut tracer in [Tracer::minimax(eval::Blind), Tracer::alpha_beta(eval::Blind)] {
        let trace = tracer.trace(&Pile(3), &Limits::none()).unwrap();
        let values: Vec<_> = trace.nodes().iter().map(|node| node.value().unwrap()).collect();
        assert_eq!(values, [Score::win(1), Score::loss(1), Score::win(1)]);
        assert_eq!(trace.to_string().lines().count(), 3);
        roxmltree::Document::parse(&trace.to_svg()).unwrap();
    }
}

#[test]
fn a_line_of_990_moves_overflows_no_stack_that_windows_gives() {
    let run = || {
        let line = Countdown(990);
        assert_eq!(walk(&line, &Limits::none(), |_, _| Next::Descend).unwrap(), 991);
        for tracer in [Tracer::minimax(eval::Blind), Tracer::alpha_beta(eval::Blind)] {
            match tracer.node_cap(1000).trace(&line, &Limits::none()) {
                Ok(trace) => {
                    assert_eq!(trace.report().score(), Some(Score::win(990)));
                    assert_eq!(trace.to_string().lines().count(), 991);
                    roxmltree::Document::parse(&trace.to_svg()).unwrap();
                }
                Err(error) => assert!(matches!(error, Error::TooDeep { .. }), "{error}"),
            }
        }
    };
    std::thread::Builder::new().stack_size(1 << 20).spawn(run).unwrap().join().unwrap();
}
