use std::fmt;

use super::Twenty48;
use super::board::{LineTable, transpose};
use super::outlook::Outlook;
use super::terms::{LINE_VALUES, chance_of_living, of_rows, sum_without_table, value_of};
use crate::{Evaluator, Game, Player, Turn};

/// The strong hand-made evaluator: it likes rows and columns that only rise or only fall, empty
/// cells and tiles that can merge, and dislikes large tiles that have not merged yet.
///
/// The terms are those of Robert Xiao's 2048-ai, with other weights. A dead board is worth 0, and
/// one that the coming tile may kill is worth its chance of living times the usual value.
#[derive(Clone, Copy)]
pub struct Monotone {
    line_values: &'static LineTable<f32>,
}

impl Default for Monotone {
    fn default() -> Self {
        Self { line_values: &LINE_VALUES }
    }
}

impl fmt::Debug for Monotone {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Monotone")
    }
}

impl Evaluator<Twenty48> for Monotone {
    #[inline(always)]
    fn evaluate(&mut self, game: &Twenty48, _: Player) -> f32 {
        if matches!(game.turn(), Turn::Over(_)) {
            return 0.0;
        }
        let board = game.board;
        let sum = if board.is_narrow() {
            of_rows(self.line_values, board.nibbles)
                + of_rows(self.line_values, transpose(board.nibbles))
        } else {
            sum_without_table(board)
        };
        if game.spawns == 1 { value_of(sum) * chance_of_living(board) } else { value_of(sum) }
    }

    #[inline(always)]
    fn look_ahead(&mut self, game: &Twenty48, _: Player) -> Option<f32> {
        (game.board.stays_narrow() && game.spawns <= 1).then(
            #[inline(always)]
            || {
                let outlook = Outlook::new(game.board, self.line_values);
                if game.spawns == 0 {
                    outlook.after_best_slide()
                } else {
                    outlook.after_any_spawn()
                }
            },
        )
    }

    /// The score plays no part in the value.
    #[inline]
    fn symmetric_key(&mut self, game: &Twenty48) -> u64 {
        Twenty48 { score: 0, ..*game }.key()
    }
}
