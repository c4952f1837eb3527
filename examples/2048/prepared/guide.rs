//! What the solved formations say of a real board: which slides are worth a thought.

use plywise::tables::Tablebase;

use super::board::{Board, ranks, slides, turned, walls_from, walls_in};
use super::numbering::FormationNumbering;
use super::walled::Walled;

pub type FormationTable = Tablebase<Walled, FormationNumbering>;

/// The first table that knows a board decides.
pub struct Guide(Vec<SolvedFormation>);

struct SolvedFormation {
    table: FormationTable,
    /// For each symmetry, the walls that it turns into those of the table.
    images: [Board; 8],
}

impl Guide {
    pub fn new(tables: Vec<FormationTable>) -> Self {
        Self(tables.into_iter().map(SolvedFormation::new).collect())
    }

    /// For each of the board's `slides`, whether it is best; or `None` if no table knows.
    #[inline]
    pub fn advice(&self, board: Board) -> Option<[bool; 4]> {
        self.0.iter().find_map(|solved| solved.advice(board))
    }
}

impl SolvedFormation {
    fn new(table: FormationTable) -> Self {
        let walls = walls_in(table.numbering().formation.shape);
        let images = std::array::from_fn(|symmetry| {
            let mut images = (0..8).map(|other| turned(walls, other));
            images.find(|&image| turned(image, symmetry) == walls).expect("it has an inverse")
        });
        Self { table, images }
    }

    #[inline]
    fn advice(&self, board: Board) -> Option<[bool; 4]> {
        let (walls, symmetry) = self.walls_on(board)?;
        let board = board | walls;
        let chance = |slid| if slid == board { 0.0 } else { self.chance(turned(slid, symmetry)) };
        let chances = slides(board).map(chance);
        let best = chances.into_iter().fold(0.0, f64::max);
        (best >= self.table.numbering().formation.least_chance)
            .then(|| chances.map(|it| it == best))
    }

    /// The large tiles, if they stand in the formation and act as walls; and the symmetry.
    #[inline]
    fn walls_on(&self, board: Board) -> Option<(Board, usize)> {
        let formation = &self.table.numbering().formation;
        let (least, walls, symmetry) =
            (formation.least_wall..=formation.target).rev().find_map(|least| {
                let walls = walls_from(board, least);
                Some((least, walls, self.images.iter().position(|&image| image == walls)?))
            })?;
        let tiles = |board| ranks(board).into_iter().map(|rank| 1_u32 << rank & !1);
        // No wall may be about to merge, with another or with what the small tiles add up to.
        let are_distinct = tiles(board & walls).sum::<u32>().count_ones() == formation.walls();
        let are_safe = least == formation.target || tiles(board & !walls).sum::<u32>() < 1 << least;
        (are_distinct && are_safe).then_some((walls, symmetry))
    }

    /// Of success, just after a slide.
    #[inline]
    fn chance(&self, board: Board) -> f64 {
        let outside = || f64::from(self.table.numbering().formation.is_reached(board));
        self.table.expected_value(&Walled { board, is_spawning: true }, 0).unwrap_or_else(outside)
    }
}
