//! Othello on bitboards: a game with passes, which the points decide.
//!
//! A player who cannot place a disc has one move, [`Move::PASS`], so no search needs to know that
//! passes exist.

pub(crate) mod common;
#[cfg(test)]
#[path = "../tests/common/mod.rs"]
mod testing;

use std::hash::{Hash, Hasher};
use std::process::ExitCode;
use std::str::FromStr;
use std::{fmt, mem};

use clap::Parser;
use plywise::prelude::*;
use plywise::text::ParseErrorKind::{Ambiguous, Cell, Label, Shape};
use plywise::text::{self, Caption, ParseError};
use serde_json::json;

use self::common::{Effort, SearchKind, Shared, Table};

/// A position. Black (`X`) is player 0, and bit 0 is a1, the top left square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Othello {
    mine: u64,
    theirs: u64,
    /// Where the mover may play. `turn`, `moves` and the evaluators all ask, so it is found once.
    playable: u64,
    mover: Player,
}

/// A square from 0 (a1) to 63 (h8), or the pass.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move(pub u8);

impl Move {
    /// The only move of a player who can flip nothing.
    pub const PASS: Self = Self(64);
}

impl Othello {
    #[inline]
    fn new(mine: u64, theirs: u64, mover: Player) -> Self {
        Self { mine, theirs, playable: playable(mine, theirs), mover }
    }

    /// Shows `visit` the mover's moves, from a1 to h8.
    #[inline]
    pub fn each_move(&self, mut visit: impl FnMut(Move)) {
        let mut squares = self.playable;
        if squares == 0 {
            visit(Move::PASS);
        }
        while squares != 0 {
            visit(Move(squares.trailing_zeros() as u8));
            squares &= squares - 1;
        }
    }

    /// Turns a value for the mover into one for `player`.
    #[inline]
    fn seen_by(&self, player: Player, value: i32) -> f32 {
        (if player == self.mover { value } else { -value }) as f32
    }

    /// The mover's lead if the game ended now, with the empty squares going to the winner.
    #[inline]
    fn margin(&self) -> i32 {
        let lead = count(self.mine) - count(self.theirs);
        lead + lead.signum() * count(!(self.mine | self.theirs))
    }
}

impl Default for Othello {
    fn default() -> Self {
        Self::new(1 << 28 | 1 << 35, 1 << 27 | 1 << 36, 0)
    }
}

impl Hash for Othello {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.mover, self.mine, self.theirs).hash(state);
    }
}

impl Game for Othello {
    type Move = Move;

    fn players(&self) -> usize {
        2
    }

    #[inline]
    fn turn(&self) -> Turn {
        if self.playable == 0 && playable(self.theirs, self.mine) == 0 {
            Turn::Over(Outcome::Points)
        } else {
            Turn::Player(self.mover)
        }
    }

    #[inline]
    fn moves(&self, moves: &mut Moves<Move>) {
        self.each_move(|mv| moves.push(mv));
    }

    #[inline]
    fn play(&mut self, &mv: &Move) {
        let gained = match mv {
            Move::PASS => 0,
            Move(square) => 1 << square | flipped(self.mine, self.theirs, square),
        };
        *self = Self::new(self.theirs & !gained, self.mine | gained, 1 - self.mover);
    }

    fn points(&self, player: Player) -> f32 {
        count(if player == self.mover { self.mine } else { self.theirs }) as f32
    }
}

#[inline]
fn count(squares: u64) -> i32 {
    squares.count_ones() as i32
}

/// The empty squares at the end of a run of their discs that starts next to one of mine.
#[inline]
fn playable(mine: u64, theirs: u64) -> u64 {
    // Without the a and h columns, no run can wrap around the board's edge.
    let inner = theirs & 0x7e7e_7e7e_7e7e_7e7e;
    let ends = |step: u32, theirs: u64| {
        let (mut up, mut down) = (theirs & mine << step, theirs & mine >> step);
        for _ in 0..5 {
            up |= theirs & up << step;
            down |= theirs & down >> step;
        }
        up << step | down >> step
    };
    (ends(1, inner) | ends(7, inner) | ends(8, theirs) | ends(9, inner)) & !(mine | theirs)
}

/// From each square, the four rays that lead to higher bits.
static RAYS: [[u64; 4]; 64] = {
    let mut rays = [[0; 4]; 64];
    let mut pair = 0_i32;
    while pair < 64 * 64 {
        let (from, to) = (pair / 64, pair % 64);
        let (down, right) = (to / 8 - from / 8, to % 8 - from % 8);
        if to > from && (down == 0 || right == 0 || down == right.abs()) {
            let direction = if down == 0 { 3 } else { 1 + right.signum() };
            rays[from as usize][direction as usize] |= 1 << to;
        }
        pair += 1;
    }
    rays
};

#[inline]
fn flipped(mine: u64, theirs: u64, square: u8) -> u64 {
    let upwards = |mine: u64, theirs: u64, square: u8| {
        RAYS[usize::from(square & 63)].iter().fold(0, |flips, ray| {
            let stops = ray & !theirs;
            let anchor = stops & stops.wrapping_neg() & mine;
            flips | (ray & anchor.saturating_sub(1))
        })
    };
    // The other four rays lead upwards on the board turned by half a circle.
    upwards(mine, theirs, square)
        | upwards(mine.reverse_bits(), theirs.reverse_bits(), 63 - square).reverse_bits()
}

/// Corners, the squares that give corners away, and mobility. Its values are whole numbers that
/// fit an `i16`, and one player's is the negative of the other's.
#[derive(Clone, Copy, Debug, Default)]
pub struct Positional;

const CORNERS: u64 = 0x8100_0000_0000_0081;

impl Evaluator<Othello> for Positional {
    #[inline]
    fn evaluate(&mut self, game: &Othello, player: Player) -> f32 {
        let open = CORNERS & !(game.mine | game.theirs);
        let beside = (open << 1 | open >> 1) & 0x4200_0000_0000_0042;
        let diagonal = beside << 8 | beside >> 8;
        let adjacent = beside | open << 8 | open >> 8;
        let lead = |squares: u64| count(game.mine & squares) - count(game.theirs & squares);
        let mobility = count(game.playable) - count(playable(game.theirs, game.mine));
        let value = 40 * lead(CORNERS) - 16 * lead(diagonal) - 6 * lead(adjacent) + 4 * mobility;
        game.seen_by(player, value)
    }

    /// Any win is better than any estimate.
    #[inline]
    fn finished(&mut self, game: &Othello, player: Player) -> f32 {
        game.seen_by(player, 1000 * game.margin().signum() + game.margin())
    }
}

/// For solving endings: a finished game is worth its margin in discs.
#[derive(Clone, Copy, Debug, Default)]
pub struct Endgame;

impl Evaluator<Othello> for Endgame {
    #[inline]
    fn evaluate(&mut self, game: &Othello, player: Player) -> f32 {
        Positional.evaluate(game, player) / 4.0
    }

    #[inline]
    fn finished(&mut self, game: &Othello, player: Player) -> f32 {
        game.seen_by(player, game.margin())
    }

    /// A move that leaves few replies has a small subtree, and tends to be good too.
    #[inline]
    fn priority(&mut self, game: &Othello, mv: &Move) -> i32 {
        let mut next = *game;
        next.play(mv);
        -count(next.playable) - count(next.playable & CORNERS)
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::PASS => f.pad("pass"),
            Self(square) => f.pad(&format!("{}{}", char::from(b'a' + square % 8), square / 8 + 1)),
        }
    }
}

impl fmt::Display for Othello {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [mine, theirs] = if self.mover == 0 { ['X', 'O'] } else { ['O', 'X'] };
        for square in 0..64 {
            let disc = match (self.mine >> square & 1, self.theirs >> square & 1) {
                (1, _) => mine,
                (_, 1) => theirs,
                _ => '-',
            };
            write!(f, "{disc}{}", if square % 8 == 7 { '\n' } else { ' ' })?;
        }
        write!(f, "{mine}")
    }
}

/// One position, as [`Positions`] reads it.
impl FromStr for Othello {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        match text.parse::<Positions>()?.0[..] {
            [game] => Ok(game),
            ref games => {
                let message = format!(
                    "there are {} positions, and only `--solve` takes several",
                    games.len()
                );
                Err(ParseError::new(Shape, message))
            }
        }
    }
}

/// At least one position, as in an `.obf` file. Each is 64 squares row by row, then the mover, who
/// ends a line. A title may come first, and `;`, `#` or `%` starts a comment.
#[derive(Debug)]
pub struct Positions(pub Vec<Othello>);

impl FromStr for Positions {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let lines = text::lines(text.trim_start_matches('\u{feff}'));
        let lines = (1..).zip(lines.filter_map(|line| line.split([';', '#', '%']).next()));
        let mut lines = lines.filter(|(_, line)| !line.trim().is_empty()).peekable();
        let caption = lines.next_if(|(_, line)| is_in_words(line));
        let named = caption.map(|(number, line)| named_mover(number, line)).transpose()?.flatten();
        let (mut games, mut cells, mut first_line) = (Vec::new(), Vec::new(), 1);
        for (number, line) in lines {
            if cells.is_empty() {
                first_line = number;
            }
            read_cells(number, line, &mut cells)?;
            if cells.len() > 64 {
                games.push(position(first_line, &mem::take(&mut cells), named)?);
            }
        }
        if !cells.is_empty() || games.is_empty() {
            games.push(position(first_line, &cells, named)?);
        }
        Ok(Self(games))
    }
}

/// A whole board with a slip of the pen is not.
fn is_in_words(line: &str) -> bool {
    line.chars().any(|c| c.is_alphabetic() && !"XxOo".contains(c))
        && (line.matches(['X', 'x', 'O', 'o']).count() < 4
            || line.matches(|c| "XxOo-._".contains(c)).count() < 56)
}

/// Who moves by the line above the positions, unless it is only a title.
fn named_mover(number: usize, line: &str) -> Result<Option<Player>, ParseError> {
    let message = match Caption::of(line) {
        Caption::Title => return Ok(None),
        Caption::First(side) | Caption::Next(side) => match &*side.to_lowercase() {
            "x" | "black" => return Ok(Some(0)),
            "o" | "white" => return Ok(Some(1)),
            _ => "name the mover as X, O, Black or White",
        },
        _ => "this is neither a title nor a position; start it with `#` to have it skipped",
    };
    Err(ParseError::new(Label, message).with_place(number, 1))
}

fn read_cells(
    number: usize,
    line: &str,
    cells: &mut Vec<Option<Player>>,
) -> Result<(), ParseError> {
    for (column, symbol) in (1..).zip(line.chars()) {
        match symbol {
            'X' | 'x' => cells.push(Some(0)),
            'O' | 'o' => cells.push(Some(1)),
            '-' | '.' | '_' => cells.push(None),
            _ if symbol == ',' || symbol.is_whitespace() => {}
            _ => {
                let error = ParseError::new(Cell, format!("{symbol:?} is not X, O or -"));
                return Err(error.with_place(number, column));
            }
        }
    }
    Ok(())
}

/// The position that begins on the line `number`, whose mover may have been `named` above.
fn position(
    number: usize,
    cells: &[Option<Player>],
    named: Option<Player>,
) -> Result<Othello, ParseError> {
    let refuse = |kind, message: String| Err(ParseError::new(kind, message).with_place(number, 1));
    let mover = match (cells.get(64..), named) {
        (Some(&[Some(mover)]), Some(named)) if mover != named => {
            return refuse(Ambiguous, "the line above the position names another mover".into());
        }
        (Some(&[Some(mover)]), _) | (Some([]), Some(mover)) => mover,
        _ => {
            let found = cells.len();
            return refuse(
                Shape,
                format!("expected 64 squares, then X or O to move; found {found} symbols"),
            );
        }
    };
    let discs = |owner| (0..64).filter(|&at| cells[at] == Some(owner)).map(|at| 1 << at).sum();
    Ok(Othello::new(discs(mover), discs(1 - mover), mover))
}

/// Plays Othello between two searches, or solves an ending.
#[derive(Parser)]
struct Args {
    /// 64 squares (X, O or -) and the mover: as text, a file, or - for standard input
    #[arg(allow_hyphen_values = true)]
    position: Option<String>,
    /// Score every move by its final margin, which is quick up to about 18 empty squares. It
    /// takes any number of positions, as in an .obf file
    #[arg(long, requires = "position")]
    solve: bool,
    /// The search that plays X
    #[arg(long, default_value_t = SearchKind::Engine)]
    black: SearchKind,
    /// The search that plays O
    #[arg(long, default_value_t = SearchKind::AlphaBeta)]
    white: SearchKind,
    #[command(flatten)]
    effort: Effort,
    #[command(flatten)]
    shared: Shared,
}

impl Args {
    fn show(&self, text: impl fmt::Display, json: serde_json::Value) {
        let line: &dyn fmt::Display = if self.shared.json { &json } else { &text };
        common::print_line(format_args!("{line}"));
    }
}

fn main() -> ExitCode {
    common::run(|args: Args| {
        let Some(source) = &args.position else { return watch(Othello::default(), &args) };
        if !args.solve {
            return watch(common::read_board(source)?, &args);
        }
        let Positions(games) = common::read_board(source)?;
        for (number, game) in (1..).zip(&games) {
            if games.len() > 1 && !args.shared.json {
                let gap = if number > 1 { "\n" } else { "" };
                common::print_line(format_args!("{gap}Position {number} of {}", games.len()));
            }
            solve(game, &args).map_err(|error| format!("position {number}: {error}"))?;
        }
        Ok(())
    })
}

fn watch(mut game: Othello, args: &Args) -> common::Result {
    let seed = args.shared.seed;
    let mut black = args.black.build(Positional, seed);
    let mut white = args.white.build(Positional, seed.wrapping_add(1));
    let limits = args.effort.or(Limits::nodes(50_000));
    play_out(&mut game, &mut [&mut black, &mut white], &limits, seed, |mv, after| {
        let (mover, x, o) = (["O", "X"][after.mover], after.points(0), after.points(1));
        let json = json!({ "player": mover, "move": mv.to_string(), "discs": [x as u8, o as u8] });
        args.show(format_args!("{mover} {mv:<4} {x:>2}:{o}"), json);
    })?;
    let (black, white, margin) = (args.black, args.white, Endgame.finished(&game, 0) as i32);
    let json = json!({ "position": game.to_string(), "margin": margin });
    args.show(format_args!("\n{game}\n\nX ({black}) ends {margin:+} against O ({white})."), json);
    Ok(())
}

fn solve(game: &Othello, args: &Args) -> common::Result {
    let limits = args.effort.or(Limits::none());
    let spinner = common::spinner("solving");
    let reports = Solver::new(Endgame).analyze(game, &limits, usize::MAX)?;
    drop(spinner);
    let mut table = Table::new(&["move", "margin", "proven", "line"]);
    let mut moves = Vec::new();
    for report in &reports {
        let margin = report.score().map(Score::value);
        let line: Vec<String> = report.line().iter().map(Move::to_string).collect();
        let shown = margin.map_or("?".to_owned(), |margin| format!("{margin:+}"));
        table.row(&[&line[0], &shown, &report.is_proven(), &line.join(" ")]);
        moves.push(json!({ "margin": margin, "proven": report.is_proven(), "line": line }));
    }
    let nodes = reports[0].nodes();
    let json = json!({ "position": game.to_string(), "moves": moves, "nodes": nodes });
    args.show(format_args!("{game} to move\n\n{table}\n\n{nodes} nodes"), json);
    Ok(())
}

#[cfg(test)]
mod tests {

    use super::testing::{checker, reference_data, sized};
    use super::*;

    fn after(moves: &str) -> Othello {
        let mut game = Othello::default();
        for name in moves.split(' ') {
            let mv = (0..=64).map(Move).find(|mv| mv.to_string() == name).unwrap();
            game.try_play(&mv).unwrap();
        }
        game
    }

    /// The French federation's endings 1 to 19, each with the margin of every move, best first.
    fn endings() -> Vec<(Othello, Vec<(String, f32)>)> {
        let Some(path) = reference_data("othello/fforum-1-19.obf") else { return Vec::new() };
        let ending = |line: &str| {
            let margins = line.split(';').filter_map(|field| field.trim().split_once(':'));
            let margins = margins.map(|(mv, margin)| (mv.to_lowercase(), margin.parse().unwrap()));
            (line.parse().unwrap(), margins.collect())
        };
        let endings: Vec<_> = std::fs::read_to_string(path).unwrap().lines().map(ending).collect();
        assert_eq!(endings.len(), 19);
        endings
    }

    #[test]
    fn the_rules_and_the_evaluators_pass_the_checker() {
        checker().evaluator(&Othello::default(), Positional).unwrap();
        checker().evaluator(&Othello::default(), Endgame).unwrap();
    }

    #[test]
    fn perft_matches_aart_biks_counts() {
        let perft = |depth| plywise::tree::perft(&Othello::default(), depth).unwrap();
        let counts: Vec<u64> = (1..=sized(8, 9)).map(perft).collect();
        assert_eq!(
            counts,
            [4, 12, 56, 244, 1396, 8200, 55_092, 390_216, 3_005_288][..counts.len()]
        );
    }

    #[test]
    fn a_pass_does_not_end_the_game() {
        let mut game = after("e6 f6 c4 c5 c6 d6 g7 f4 g4 g6 e7 h8 h6 g5 g8 f8");
        assert_eq!(game.turn(), Turn::Player(0));
        let report = Engine::new(Positional).search(&game, &Limits::depth(4)).unwrap();
        assert_eq!(*report.best_move(), Move::PASS);
        game.try_play(&Move::PASS).unwrap();
        let replies: Vec<String> = game.legal_moves().iter().map(Move::to_string).collect();
        assert_eq!(replies, ["c3", "g3", "b4"]);
    }

    #[test]
    fn the_empty_squares_go_to_the_winner() {
        let game = after("e6 f4 e3 f6 g5 d6 e7 f5 c5");
        assert_eq!(game.turn(), Turn::Over(Outcome::Points));
        assert_eq!((game.points(0), Endgame.finished(&game, 0)), (13.0, 64.0));
    }

    #[test]
    fn estimates_are_antisymmetric_and_below_any_win() {
        let mut game = Othello::default();
        play_out(&mut game, &mut [&mut Random::new(1)], &Limits::none(), 0, |_, game| {
            let value = Positional.evaluate(game, 0);
            assert_eq!(value, -Positional.evaluate(game, 1));
            assert!(value.abs() < 1000.0 && value.fract() == 0.0);
            assert_eq!(game.to_string().parse(), Ok(*game));
        })
        .unwrap();
    }

    #[test]
    fn every_position_of_a_game_parses_back_however_it_is_saved() {
        let (mut game, mut rng) = (Othello::default(), Rng::new(1));
        while let Ok(mv) = rng.roll(&game) {
            game.play(&mv);
            let text = game.to_string();
            let titled =
                format!("\u{feff}Ending 1\r\n\r\n# a note\r{}; to move", text.replace('\n', "\r"));
            for saved in [titled, text.replace(' ', ",").to_lowercase(), text.clone()] {
                assert_eq!(saved.parse::<Othello>().unwrap().to_string(), text);
            }
        }
    }

    #[test]
    fn bad_text_is_refused_with_its_cause() {
        let error = |text: &str| text.parse::<Othello>().unwrap_err().to_string();
        assert!(error("--\r\nX O?").contains("line 2, column 4: '?' is not"));
        assert!(error(&"X".repeat(64)).contains("found 64"));
        assert!(error(&"-".repeat(65)).contains("X or O to move"));
    }

    /// The position as a line of an `.obf` file.
    fn record(game: Othello) -> String {
        let symbols = game.to_string().replace([' ', '\n'], "");
        format!("{} {}; A1:+2;", &symbols[..64], &symbols[64..])
    }

    #[test]
    fn a_file_holds_any_number_of_positions() {
        let games = [after("e6"), after("e6 f4"), after("d3")];
        let text = format!(
            "Three\n% a note\n{}\r\n\r\n{}\n{}\n",
            record(games[0]),
            record(games[1]),
            games[2]
        );
        assert_eq!(text.parse::<Positions>().unwrap().0, games);
        assert!(text.parse::<Othello>().unwrap_err().to_string().contains("3 positions"));

        let error = |text: String| text.parse::<Positions>().unwrap_err().to_string();
        let [first, second] = [games[0], games[1]].map(record);
        assert!(error(format!("{first}\n{}\n{first}", &second[1..])).starts_with("line 2"));
        assert!(error(format!("Z{}\n{second}", &first[1..])).contains("'Z' is not"));
    }

    #[test]
    fn a_line_that_names_the_mover_is_obeyed_or_refused() {
        let game = after("e6");
        let squares = &record(game)[..64];
        assert_eq!(format!("White to move\n{squares}").parse(), Ok(game));
        assert_eq!(format!("O to play\n{game}").parse(), Ok(game));
        let kind = |line: &str| format!("{line}\n{game}").parse::<Othello>().unwrap_err().kind();
        assert_eq!(
            [kind("Black to move"), kind("Red to move"), kind("Goal: a1")],
            [Ambiguous, Label, Label]
        );
    }

    #[test]
    fn endings_are_solved_to_the_margins_of_minimax() {
        for seed in 0..20 {
            let (mut game, mut rng) = (Othello::default(), Rng::new(seed));
            while count(game.mine | game.theirs) < 56 {
                game.play(&rng.roll(&game).unwrap());
            }
            let solved = Solver::new(Endgame).search(&game, &Limits::none()).unwrap();
            let plain = Minimax::new(Endgame).search(&game, &Limits::none()).unwrap();
            assert_eq!(solved.score(), plain.score(), "{game}");
        }
    }

    #[test]
    fn the_ffo_endings_have_their_published_margins() {
        for (game, margins) in endings().into_iter().take(sized(2, usize::MAX)) {
            let report = Solver::new(Endgame).search(&game, &Limits::none()).unwrap();
            println!("{:+}: {} nodes", margins[0].1, report.nodes());
            assert!(report.is_proven());
            assert_eq!(report.score().unwrap().value(), margins[0].1, "{game}");
            assert!(margins.contains(&(report.best_move().to_string(), margins[0].1)));
        }
    }

    #[test]
    #[ignore = "slow without --release"]
    fn every_move_of_every_ffo_ending_has_its_published_margin() {
        for (game, margins) in endings() {
            let reports = Solver::new(Endgame).analyze(&game, &Limits::none(), usize::MAX).unwrap();
            assert_eq!(reports.len(), margins.len());
            for report in reports {
                let found = (report.best_move().to_string(), report.score().unwrap().value());
                assert!(report.is_proven() && margins.contains(&found), "{found:?} in\n{game}");
            }
        }
    }
}
