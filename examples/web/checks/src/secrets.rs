//! The searches for games in which a player cannot see the other's move.

use std::fmt::Write;

use plywise::equilibrium::Cfr;
use plywise::hidden::InformationSetMcts;
use plywise::prelude::*;
use plywise::simultaneous::{InTurns, Simultaneous, SimultaneousMcts};

use crate::{Named, Result, play, with_clock};

/// Three times, both show one to three fingers. Player 0 wins an odd sum, and pays an even one.
#[derive(Clone, Default, Hash)]
struct Morra {
    rounds: u8,
    lead: i8,
}

impl Simultaneous for Morra {
    type Move = i8;

    fn players(&self) -> usize {
        2
    }
    fn outcome(&self) -> Option<Outcome> {
        (self.rounds == 3).then_some(Outcome::Points)
    }
    fn moves(&self, _: Player, moves: &mut Moves<i8>) {
        moves.extend(1..=3);
    }
    fn play(&mut self, fingers: &[i8]) {
        let sum = fingers[0] + fingers[1];
        self.lead += if sum % 2 == 1 { sum } else { -sum };
        self.rounds += 1;
    }
    fn points(&self, player: Player) -> f32 {
        f32::from(if player == 0 { self.lead } else { -self.lead })
    }
}

pub fn play_and_train(out: &mut String) -> Result {
    let start = InTurns::new(Morra::default());
    let searches: Vec<Named<_>> = vec![
        ("InformationSetMcts", Box::new(InformationSetMcts::new(0))),
        ("SimultaneousMcts", Box::new(SimultaneousMcts::new(0))),
    ];
    play(out, "morra", start.clone(), searches, 1)?;

    for mut cfr in [Cfr::new(start.clone()), Cfr::sampled(start.clone(), 1)] {
        cfr.train(&with_clock(Limits::nodes(30_000)))?;
        let report = cfr.strategy().search(&start, &Limits::none())?;
        writeln!(out, "morra Cfr {} {report:?}", cfr.iterations_so_far())?;
    }
    Ok(())
}
