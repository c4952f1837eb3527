//! Equal moves are chosen by the seed, so that an opponent cannot count on one of them.

use plywise::hidden::{Hidden, Sampling};
use plywise::prelude::*;

/// Three doors, which all lead to a draw.
#[derive(Clone, Hash)]
struct Doors(bool);

impl Game for Doors {
    type Move = usize;
    fn players(&self) -> usize {
        1
    }
    fn turn(&self) -> Turn {
        if self.0 { Turn::Over(Outcome::Draw) } else { Turn::Player(0) }
    }
    fn moves(&self, moves: &mut Moves<usize>) {
        moves.extend(0..3);
    }
    fn play(&mut self, _: &usize) {
        self.0 = true;
    }
}

impl Hidden for Doors {
    type View = ();
    fn view(&self, _: Player) {}
    fn deal((): &mut (), _: &mut Rng) -> Option<Self> {
        Some(Self(false))
    }
}

fn sampling(seed: u64) -> impl Search<Doors> {
    Sampling::new(Minimax::default(), seed).worlds(2)
}

fn choice(search: &mut impl Search<Doors>, limits: &Limits) -> usize {
    *search.search(&Doors(false), limits).unwrap().best_move()
}

/// Of 300 fair choices, 100 go to each door, give or take 8.
#[track_caller]
fn assert_fair(mut choose: impl FnMut(u64) -> usize) {
    let mut counts = [0; 3];
    (0..300).for_each(|number| counts[choose(number)] += 1);
    assert!(counts.iter().all(|count| (70..130).contains(count)), "{counts:?}");
}

#[test]
fn each_tied_move_is_as_likely_across_seeds_and_across_calls() {
    // Without nodes no world is dealt, and all moves tie.
    for limits in [Limits::none(), Limits::nodes(0)] {
        assert_fair(|seed| choice(&mut sampling(seed), &limits));
        let mut search = sampling(1);
        assert_fair(|_| choice(&mut search, &limits));
    }
}

#[test]
fn a_reset_repeats_the_choices_of_its_seed() {
    let choices = |search: &mut _| [0; 20].map(|_| choice(search, &Limits::none()));
    let mut used = sampling(1);
    let first = choices(&mut used);
    used.reset(2);
    let second = choices(&mut used);
    assert!(second == choices(&mut sampling(2)) && second != first);
}
