use super::TicTacToe;
use super::rules::LINES;
use crate::eval::{Term, Weighted};
use crate::{Evaluator, Player};

const NAMES: [&str; 6] =
    ["own threes", "rival threes", "rival twos", "own twos", "rival ones", "own ones"];

/// The histogram heuristic: a weighted count of the lines that hold only one player's marks.
///
/// | form | own threes | rival threes | rival twos | own twos | rival ones | own ones |
/// |---|---|---|---|---|---|---|
/// | [one ply](Self::one_ply), the default | 128 | 0 | −63 | 31 | −15 | 7 |
/// | [two plies](Self::two_ply) | 256 | −128 | −63 | 31 | −15 | 7 |
///
/// It is not antisymmetric. It values finished boards by the same formula, though searches do not
/// ask: for them a win outranks any estimate.
///
/// ```
/// use plywise::Evaluator;
/// use plywise::games::tic_tac_toe::Histogram;
///
/// let game = "X../.O./...".parse()?;
/// assert_eq!(Histogram::one_ply().evaluate(&game, 1), -9.0);
/// assert_eq!(Histogram::one_ply().explain(&game, 1)[4].to_string(), "own ones: 7 × 3 = 21");
/// # Ok::<(), plywise::text::ParseError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Histogram {
    weights: [i16; NAMES.len()],
}

impl Histogram {
    /// The form for a search of depth 1, which values the board after the player's own move.
    pub fn one_ply() -> Self {
        Self { weights: [128, 0, -63, 31, -15, 7] }
    }

    /// The form for a search of depth 2, which values the board after the reply. It never loses.
    pub fn two_ply() -> Self {
        Self { weights: [256, -128, -63, 31, -15, 7] }
    }

    /// The terms of the estimate for `player`, in the order of the table, but for a weight of 0.
    pub fn explain(&self, game: &TicTacToe, player: Player) -> Vec<Term> {
        let terms = (0..NAMES.len()).filter(|&term| self.weights[term] != 0);
        let sum = terms.fold(Weighted::new(), |sum, term| {
            sum.feature(NAMES[term], self.weights[term].into(), move |game, player| {
                counts(game, player)[term].into()
            })
        });
        sum.explain(game, player)
    }
}

impl Default for Histogram {
    fn default() -> Self {
        Self::one_ply()
    }
}

impl Evaluator<TicTacToe> for Histogram {
    #[inline]
    fn evaluate(&mut self, game: &TicTacToe, player: Player) -> f32 {
        let terms = self.weights.into_iter().zip(counts(game, player));
        terms.map(|(weight, count)| weight * count).sum::<i16>().into()
    }
}

/// How many lines there are of each kind in [`NAMES`].
#[inline]
fn counts(game: &TicTacToe, player: Player) -> [i16; NAMES.len()] {
    let histogram = |marks: u16, blockers: u16| {
        let mut lines_with = [0; 4];
        for line in LINES {
            lines_with[(marks & line).count_ones() as usize] += i16::from(blockers & line == 0);
        }
        lines_with
    };
    let (own, rival) = (game.marks(player), game.marks(player ^ 1));
    let (own, rival) = (histogram(own, rival), histogram(rival, own));
    [own[3], rival[3], rival[2], own[2], rival[1], own[1]]
}
