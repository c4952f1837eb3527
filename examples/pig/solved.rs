//! `--solve`: optimal play for two, in a table. A roll of 1 can bring a position back, so no search
//! reaches the end of the game, and the table's builder iterates instead.

use plywise::prelude::*;
use plywise::tables::{Numbering, Tablebase};
use serde_json::json;

use crate::common::{Result, count, progress_bar, say};
use crate::{Pig, Race};

/// Numbers the choices by the mover's points, the rival's and the stake. The table's builder passes
/// through the rolls between them.
pub struct Choices {
    goal: u16,
    /// Each pair of banked points with its first number, by falling sum: banked points never fall.
    pairs: Vec<([u16; 2], u64)>,
    /// The same first numbers, by the pair.
    firsts: Vec<u64>,
    count: u64,
}

impl Choices {
    pub fn new(goal: u16) -> Self {
        let mut banked: Vec<_> =
            (0..goal).flat_map(|own| (0..goal).map(move |rival| [own, rival])).collect();
        banked.sort_by_key(|[own, rival]| std::cmp::Reverse(own + rival));
        let mut choices = Self { goal, pairs: Vec::new(), firsts: vec![0; banked.len()], count: 0 };
        for pair in banked {
            let place = choices.place(pair);
            choices.firsts[place] = choices.count;
            choices.pairs.push((pair, choices.count));
            choices.count += u64::from(goal - pair[0]);
        }
        choices
    }

    fn place(&self, [own, rival]: [u16; 2]) -> usize {
        usize::from(own) * usize::from(self.goal) + usize::from(rival)
    }
}

impl Numbering<Pig> for Choices {
    fn description(&self) -> String {
        format!("Pig for two, to {}", self.goal)
    }

    fn count(&self) -> u64 {
        self.count
    }

    /// High stakes come first, so that one pass carries their values down to the low ones.
    fn number(&self, game: &Pig) -> Option<u64> {
        if game.is_rolling || (game.players, game.goal) != (2, self.goal) {
            return None;
        }
        let [own, rival] = [game.mover, 1 - game.mover].map(|who| game.banked[usize::from(who)]);
        Some(self.firsts[self.place([own, rival])] + u64::from(self.goal - 1 - own - game.stake))
    }

    fn position(&self, number: u64) -> Option<Pig> {
        let ([own, rival], first) =
            self.pairs[self.pairs.partition_point(|pair| pair.1 <= number) - 1];
        let stake = self.goal - 1 - own - (number - first) as u16;
        Some(Pig { banked: [own, rival, 0, 0], stake, ..Pig::new(2, self.goal) })
    }

    fn stages(&self) -> Vec<u64> {
        let stages = self.pairs.chunk_by(|([a, b], _), ([c, d], _)| a + b == c + d);
        stages.map(|stage| stage[0].1).collect()
    }
}

pub fn solve(goal: u16) -> Result<Tablebase<Pig, Choices>> {
    let choices = Choices::new(goal);
    let bar = progress_bar(choices.count, "solving");
    let builder = Tablebase::builder(choices, Race).value_bytes(4).memory(4 << 30).threads(0);
    Ok(builder.progress(|now| bar.set_position(now.done())).build(&Limits::none())?)
}

pub fn print(goal: u16, json: bool) -> Result {
    let table = solve(goal)?;
    let positions = table.numbering().count;
    let chance = table.expected_value(&Pig::new(2, goal), 0).ok_or("the start has no value")?;
    if json {
        say!("{}", json!({ "goal": goal, "positions": positions, "first_player_wins": chance }));
    } else {
        let positions = count(positions, "position");
        say!("Pig to {goal} has {positions}. The first player wins with probability {chance:.8}.");
    }
    Ok(())
}
