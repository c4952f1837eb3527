//! Positions and their solutions, read from FEN and EPD.

use std::str::FromStr;

use cozy_chess::util::{parse_san_move, parse_uci_move};
use cozy_chess::{Board, Move};
use plywise::Score;
use plywise::text::{self, Caption};

use crate::rules::{Chess, FIFTY_MOVES};

/// A position, with what is known of its solution.
#[derive(Debug, Default)]
pub struct Problem {
    pub name: String,
    pub game: Chess,
    pub best_moves: Vec<Move>,
    bad_moves: Vec<Move>,
    /// The mover mates in this many moves, or is mated if it is negative.
    mate: Option<i16>,
}

impl Problem {
    /// `None` if the record asks for nothing.
    pub fn is_solved_by(&self, line: &[Move], score: Option<Score>) -> Option<bool> {
        let is_posed = self.best_moves.len() + self.bad_moves.len() > 0 || self.mate.is_some();
        let is_good = |mv| self.best_moves.is_empty() || self.best_moves.contains(mv);
        let mates_within = |moves: i16| {
            let plies = score.and_then(if moves > 0 { Score::win_in } else { Score::loss_in });
            plies.is_some_and(|plies| plies <= 2 * u32::from(moves.unsigned_abs()))
        };
        is_posed.then(|| {
            line.first().is_some_and(|mv| is_good(mv) && !self.bad_moves.contains(mv))
                && self.mate.is_none_or(mates_within)
        })
    }

    /// Obeys one operation of EPD. Those that say nothing of the position are skipped.
    fn apply(&mut self, operation: &str) -> Result<(), String> {
        let (opcode, operand) = operation.trim().split_once(' ').unwrap_or_default();
        let board = &mut self.game.0;
        let mate = |moves: &str| match moves.parse() {
            Ok(0) | Err(_) => Err(format!("{moves:?} is not a number of moves to mate")),
            Ok(moves) => Ok(Some(moves)),
        };
        match opcode {
            "id" => {
                let quoted = operand.strip_prefix('"').and_then(|id| id.strip_suffix('"'));
                self.name = quoted.unwrap_or(operand.trim_matches('"')).replace("\\\"", "\"");
            }
            "dm" => self.mate = mate(operand)?,
            "hmvc" => board.set_halfmove_clock(read_clock(operand).ok_or("`hmvc` takes a number")?),
            "bm" | "am" => {
                for word in operand.split([' ', ',']).filter(|word| !word.is_empty()) {
                    match (opcode, word.strip_prefix('#')) {
                        ("bm", Some(moves)) => self.mate = mate(moves)?,
                        ("bm", None) => self.best_moves.push(read_move(board, word)?),
                        _ => self.bad_moves.push(read_move(board, word)?),
                    }
                }
            }
            _ => {}
        }
        Ok(())
    }
}

/// One FEN or EPD record a line, perhaps under a title.
#[derive(Debug)]
pub struct Problems(pub Vec<Problem>);

impl FromStr for Problems {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let lines = (1..).zip(text::lines(text.trim_start_matches('\u{feff}')).map(str::trim));
        let records = lines.filter(|(_, line)| !line.is_empty() && !line.starts_with('#'));
        let mut records = records.peekable();
        let caption = records.next_if(|(_, line)| !line.contains('/') && text.contains('/'));
        let problems = records.map(|(number, line)| {
            read_problem(line, number).map_err(|error| format!("line {number}: {error}"))
        });
        let problems = problems.collect::<Result<Vec<_>, _>>()?;
        if let Some((number, line)) = caption {
            check_caption(line, &problems).map_err(|error| format!("line {number}: {error}"))?;
        }
        if problems.is_empty() { Err("there is no position".into()) } else { Ok(Self(problems)) }
    }
}

/// A line above the records may be a title, or agree with them on who moves.
fn check_caption(line: &str, problems: &[Problem]) -> Result<(), &'static str> {
    match Caption::of(line.split('#').next().unwrap_or(line)) {
        Caption::Title => Ok(()),
        Caption::First(side) | Caption::Next(side) => {
            let mover = |it: &Problem| ["white", "black"][it.game.0.side_to_move() as usize];
            let agrees = problems.iter().all(|problem| side.eq_ignore_ascii_case(mover(problem)));
            agrees.then_some(()).ok_or("this names another side to move than a record's `w` or `b`")
        }
        _ => Err("this is neither a title nor a record; start it with `#` to have it skipped"),
    }
}

pub fn read_problem(line: &str, number: usize) -> Result<Problem, String> {
    let line = line.split_whitespace().collect::<Vec<_>>().join(" ");
    let operations = split_operations(&line);
    let words: Vec<&str> = operations[0].split_whitespace().collect();
    let (position, rest) = words.split_at_checked(4).ok_or("a position has four fields")?;
    // The number of the move changes nothing.
    let clocks: Vec<u8> = rest.iter().take(2).map_while(|word| read_clock(word)).collect();
    let fen = format!("{} {} 1", position.join(" "), clocks.first().unwrap_or(&0));
    let game = Chess(Board::from_str(&fen).map_err(|error| error.to_string())?);
    let mut problem = Problem { name: format!("line {number}"), game, ..Problem::default() };
    problem.apply(&rest[clocks.len()..].join(" "))?;
    operations[1..].iter().try_for_each(|operation| problem.apply(operation))?;
    Ok(problem)
}

/// Splits at each `;` that is not inside a pair of quotes.
fn split_operations(record: &str) -> Vec<&str> {
    let is_quote = |at: usize| record[at..].starts_with('"') && !record[..at].ends_with('\\');
    let last_quote = record.rmatch_indices('"').map(|(at, _)| at).find(|&at| is_quote(at));
    let (mut operations, mut start, mut is_quoted) = (Vec::new(), 0, false);
    for (at, symbol) in record.match_indices([';', '"']) {
        if is_quote(at) {
            is_quoted = !is_quoted && Some(at) != last_quote;
        } else if symbol == ";" && !is_quoted {
            operations.push(&record[start..at]);
            start = at + 1;
        }
    }
    operations.push(&record[start..]);
    operations
}

/// A position whose clock has run out is one where nobody claimed the draw, so a move is still due.
fn read_clock(word: &str) -> Option<u8> {
    word.parse::<u64>().ok().map(|plies| plies.min(u64::from(FIFTY_MOVES) - 1) as u8)
}

/// Reads `Ra8#`, `Ra1-a8` or `a1a8`.
pub fn read_move(board: &Board, word: &str) -> Result<Move, String> {
    let plain = word.trim_end_matches(['!', '?', '+', '#']).replace('0', "O");
    let plain = if plain.starts_with('O') { plain } else { plain.replace('-', "") };
    let by_squares = || parse_uci_move(board, &plain).ok().filter(|&mv| board.is_legal(mv));
    let mv = parse_san_move(board, &plain).ok().or_else(by_squares);
    mv.ok_or_else(|| format!("{word:?} is not a legal move"))
}
