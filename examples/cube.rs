//! The 2×2×2 cube: solve a scramble in the fewest face turns, or map all its positions.

#[path = "common/mod.rs"]
#[allow(clippy::duplicate_mod)]
mod common;

use std::fmt;
use std::process::ExitCode;
use std::str::FromStr;

use clap::Parser;
use plywise::prelude::*;
use plywise::puzzle::{Bidirectional, PuzzleMap, Reversible};
use plywise::text::{self, ParseError, ParseErrorKind};
use serde_json::json;

use common::{Effort, Result, Shared, Table, count, grouped, say};

/// A face's number is twice its axis, plus 1 for the positive end. It is also the face's colour.
const FACES: [char; 6] = ['L', 'R', 'D', 'U', 'B', 'F'];

/// One to three clockwise quarter turns of a face.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Twist {
    face: u8,
    quarters: u8,
}

/// The turns of R, U and F. The other faces do the same to a cube that is held differently.
const TWISTS: [Twist; 9] = {
    let (mut twists, mut at) = ([Twist { face: 0, quarters: 0 }; 9], 0);
    while at < 9 {
        twists[at as usize] = Twist { face: at / 3 * 2 + 1, quarters: at % 3 + 1 };
        at += 1;
    }
    twists
};

/// The colour of each sticker. A sticker's number is three times its corner, plus the axis that it
/// faces along. A corner has a bit for each axis, which is set at the positive end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Cube([u8; 24]);

const fn face_of(sticker: usize) -> usize {
    let (corner, axis) = (sticker / 3, sticker % 3);
    2 * axis + (corner >> axis & 1)
}

/// Where a clockwise quarter turn of `face` takes a sticker.
const fn turned(sticker: usize, face: usize) -> usize {
    let (corner, facing, axis, end) = (sticker / 3, sticker % 3, face / 2, face % 2);
    if corner >> axis & 1 != end {
        return sticker;
    }
    // Seen from the face, the positive end of `from` goes to the positive end of `to`.
    let (from, to) = ((axis + 1 + end) % 3, (axis + 2 - end) % 3);
    let corner = end << axis | (corner >> from & 1) << to | (!corner >> to & 1) << from;
    3 * corner + if facing == axis { axis } else { from + to - facing }
}

/// By face and quarter turns, the sticker that comes to each place.
const SOURCES: [[[u8; 24]; 4]; 6] = {
    let (mut sources, mut at) = ([[[0; 24]; 4]; 6], 0);
    while at < 6 * 24 {
        let (face, sticker) = (at / 24, at % 24);
        let (mut place, mut quarters) = (sticker, 0);
        while quarters < 4 {
            sources[face][quarters][place] = sticker as u8;
            (place, quarters) = (turned(place, face), quarters + 1);
        }
        at += 1;
    }
    sources
};

impl Cube {
    pub(crate) const SOLVED: Self = {
        let (mut colours, mut sticker) = ([0; 24], 0);
        while sticker < 24 {
            colours[sticker] = face_of(sticker) as u8;
            sticker += 1;
        }
        Self(colours)
    };

    /// The cube after any turns. The colours are then renamed, so that the corner which R, U and F
    /// leave alone is at home.
    pub(crate) fn after(twists: &[Twist]) -> Self {
        let mut cube = Self::SOLVED;
        twists.iter().for_each(|twist| cube.play(twist));
        let mut names = [0; 6];
        for (axis, &colour) in (0..3).zip(&cube.0) {
            (names[usize::from(colour)], names[usize::from(colour ^ 1)]) = (2 * axis, 2 * axis + 1);
        }
        Self(cube.0.map(|colour| names[usize::from(colour)]))
    }
}

impl Game for Cube {
    type Move = Twist;

    fn players(&self) -> usize {
        1
    }

    fn turn(&self) -> Turn {
        if *self == Self::SOLVED { Turn::Over(Outcome::Win(0)) } else { Turn::Player(0) }
    }

    fn moves(&self, moves: &mut Moves<Twist>) {
        moves.extend(TWISTS);
    }

    #[inline]
    fn play(&mut self, twist: &Twist) {
        let sources = &SOURCES[usize::from(twist.face)][usize::from(twist.quarters)];
        self.0 = std::array::from_fn(|place| self.0[usize::from(sources[place])]);
    }
}

impl Reversible for Cube {
    fn goals(&self) -> Vec<Self> {
        vec![Self::SOLVED]
    }

    /// Every turn can be taken back by another.
    fn predecessors(&self, mut visit: impl FnMut(Self)) {
        for twist in &TWISTS {
            let mut earlier = *self;
            earlier.play(twist);
            visit(earlier);
        }
    }
}

/// Turns in the usual notation, such as `R U' F2`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Scramble(pub(crate) Vec<Twist>);

impl Scramble {
    /// Random turns, with no face twice in a row.
    pub(crate) fn random(length: usize, rng: &mut Rng) -> Self {
        let mut axis = rng.below(3);
        let twist = |_| {
            axis = (axis + 1 + rng.below(2)) % 3;
            TWISTS[3 * axis + rng.below(3)]
        };
        Self((0..length).map(twist).collect())
    }
}

/// Reads all six faces, and `x`, `y` and `z` for turns of the whole cube. `//` starts a comment.
impl FromStr for Scramble {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let mut twists = Vec::new();
        for (line, text) in (1..).zip(text::lines(text)) {
            let mut marks = (1..).zip(text.split("//").next().unwrap_or("").chars()).peekable();
            while let Some((column, letter)) = marks.next() {
                if letter.is_whitespace() || ",\u{feff}".contains(letter) {
                    continue;
                }
                let axis = "xyz".find(letter);
                let face = FACES.iter().position(|&face| face == letter);
                let Some(face) = face.or(axis.map(|axis| 2 * axis + 1)).map(|face| face as u8)
                else {
                    let message = format!(
                        "`{letter}` is not a turn; write R, U, F, L, D or B in capitals, or x, y or z, \
                         and then perhaps 2 or '"
                    );
                    return Err(
                        ParseError::new(ParseErrorKind::Cell, message).with_place(line, column)
                    );
                };
                let is_half = marks.next_if(|mark| mark.1 == '2').is_some();
                let is_back = marks.next_if(|mark| "'’′`´".contains(mark.1)).is_some();
                let quarters = if is_half { 2 } else { 1 + 2 * u8::from(is_back) };
                twists.push(Twist { face, quarters });
                twists.extend(axis.map(|_| Twist { face: face - 1, quarters: 4 - quarters }));
            }
        }
        if twists.is_empty() {
            return Err(ParseError::new(
                ParseErrorKind::Empty,
                "there are no turns, such as `R U' F2`",
            ));
        }
        Ok(Self(twists))
    }
}

impl fmt::Display for Scramble {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let word = |&Twist { face, quarters }: &Twist| {
            format!("{}{}", FACES[usize::from(face)], ["", "2", "'"][usize::from(quarters - 1)])
        };
        f.pad(&self.0.iter().map(word).collect::<Vec<_>>().join(" "))
    }
}

/// Solves the 2x2x2 cube in the fewest face turns. A half turn counts as one.
#[derive(Parser)]
struct Args {
    /// Turns such as "R U' F2", a file of them, or - for standard input [default: a random scramble]
    scramble: Vec<String>,
    /// Map every position too, and count the scramble's shortest solutions
    #[arg(long)]
    map: bool,
    #[command(flatten)]
    effort: Effort,
    #[command(flatten)]
    shared: Shared,
}

fn main() -> ExitCode {
    common::run(|args: Args| {
        let scramble = match common::board_source(&None, &args.scramble) {
            Some(source) => common::read_board(&source)?,
            None => Scramble::random(25, &mut Rng::new(args.shared.seed)),
        };
        let (cube, limits) = (Cube::after(&scramble.0), args.effort.or(Limits::none()));
        let (solution, time) =
            common::timed("solving", || Bidirectional::new().solve(&cube, &limits));
        let solution = solution?;
        let (turns, length) = (Scramble(solution.moves().to_vec()), solution.cost());
        if args.shared.json {
            let line = json!({
                "scramble": scramble.to_string(),
                "solution": turns.to_string(),
                "length": length,
                "nodes": solution.nodes(),
                "seconds": time.as_secs_f64(),
            });
            say!("{line}");
        } else {
            say!("Scramble: {scramble}\nSolution: {turns}");
            let (length, nodes) = (count(length, "turn"), count(solution.nodes(), "node"));
            say!("Solved in {length} (optimal): {nodes}, {time:.1?}");
        }
        if args.map { show_map(&cube, &limits, &args) } else { Ok(()) }
    })
}

fn show_map(cube: &Cube, limits: &Limits, args: &Args) -> Result {
    // Nothing can be reached from a solved cube, since the game is over.
    let start = Cube::after(&TWISTS[..1]);
    let (map, time) = common::timed("mapping", || PuzzleMap::builder().build(&start, limits));
    let map = map?;
    let (positions, solutions) = (map.positions() as u64, map.solution_count(cube)?);
    if args.shared.json {
        let line = json!({
            "positions": positions,
            "counts": map.counts(),
            "solutions": solutions,
            "seconds": time.as_secs_f64(),
        });
        say!("{line}");
    } else {
        let mut table = Table::new(&["turns", "positions"]);
        for (turns, &positions) in map.counts().iter().enumerate() {
            table.row(&[&turns, &grouped(positions as u64)]);
        }
        say!("\n{table}\n\nMapped {} in {time:.1?}.", count(positions, "position"));
        say!("The scramble has {} in R, U and F.", count(solutions, "shortest solution"));
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn twists(text: &str) -> Vec<Twist> {
        text.parse::<Scramble>().unwrap().0
    }

    /// How often the turns must be repeated to solve the cube again.
    fn order(text: &str) -> usize {
        (1..).find(|&times| Cube::after(&twists(text).repeat(times)) == Cube::SOLVED).unwrap()
    }

    #[test]
    fn sequences_have_their_known_orders() {
        let sequences = ["R", "U2", "R U", "R U'", "R U R' U'", "R2 U2", "L D' L' D", "x", "R L'"];
        assert_eq!(sequences.map(order), [4, 2, 15, 9, 6, 3, 6, 1, 1]);
        // U takes the front of the corner up, front and right to the left face.
        assert_eq!(FACES[face_of(turned(3 * 0b111 + 2, 3))], 'L');
        assert_eq!(order("y R y' B'"), 1);
    }

    #[test]
    fn a_solution_solves_the_cube_as_it_is_held() {
        for text in ["R", "L D2 B'", "x R U y2 F' D z' L", "RUR’U’,F2' // a comment"] {
            let scramble = twists(text);
            let solution = Bidirectional::new().solve(&Cube::after(&scramble), &Limits::none());
            let solution = solution.unwrap();
            assert!((1..=5).contains(&solution.cost()), "{text}");
            assert_eq!(
                Cube::after(&[&scramble, solution.moves()].concat()),
                Cube::SOLVED,
                "{text}"
            );
        }
    }

    #[test]
    fn a_bad_turn_is_placed() {
        for (text, column) in [("R u", 3), ("R3", 2), ("R U''", 5), ("Rw", 2), ("(R U)2", 1)] {
            assert_eq!(text.parse::<Scramble>().unwrap_err().column(), Some(column), "{text}");
        }
        assert_eq!(" \n".parse::<Scramble>().unwrap_err().kind(), ParseErrorKind::Empty);
    }

    #[test]
    #[ignore = "takes half a minute without optimisation"]
    fn the_map_has_the_published_size_and_agrees_with_the_search() {
        let map = plywise::puzzle::PuzzleMap::new(&Cube::after(&twists("R"))).unwrap();
        assert_eq!((map.positions(), map.counts().len() - 1), (3_674_160, 11));
        let mut search = Bidirectional::new();
        for cube in map.iter().step_by(36_007).chain(map.hardest().take(5)) {
            let length = search.solve(cube, &Limits::none()).unwrap().cost();
            assert_eq!(Some(length as u32), map.distance(cube).unwrap());
        }
    }
}
