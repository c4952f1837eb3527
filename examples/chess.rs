//! Chess, by an adapter over the `cozy-chess` crate: quiescence, check extensions and repetition.
//!
//! The fifty-move rule is left to whoever runs the game. Its clock would have to be part of the
//! key, and then no position would ever repeat.

mod common;
#[cfg(test)]
#[path = "../tests/common/mod.rs"]
mod testing;

use std::hash::{Hash, Hasher};
use std::process::ExitCode;
use std::str::FromStr;

use clap::Parser;
use common::{Effort, Shared, progress_bar, say};
use cozy_chess::util::{display_san_move, parse_san_move};
use cozy_chess::{self as cozy, BitBoard, Board, Color, Move, Piece, Rank, Square};
use plywise::Error;
use plywise::prelude::*;
use serde_json::json;

/// White is player 0.
#[derive(Clone, Debug, Default)]
struct Chess(Board);

impl Hash for Chess {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.key());
    }
}

impl Game for Chess {
    type Move = Move;

    fn players(&self) -> usize {
        2
    }

    fn turn(&self) -> Turn {
        let board = &self.0;
        let mover = board.side_to_move() as Player;
        let minors = board.pieces(Piece::Knight) | board.pieces(Piece::Bishop);
        let lacks_material = board.occupied().len() == 2 + minors.len().min(1);
        match board.generate_moves(|_| true) {
            true if !lacks_material => Turn::Player(mover),
            false if !board.checkers().is_empty() => Turn::Over(Outcome::Loss(mover)),
            _ => Turn::Over(Outcome::Draw),
        }
    }

    fn moves(&self, moves: &mut Moves<Move>) {
        self.0.generate_moves(|of_one_piece| {
            moves.extend(of_one_piece);
            false
        });
    }

    fn play(&mut self, &mv: &Move) {
        self.0.play_unchecked(mv);
    }

    fn key(&self) -> u64 {
        self.0.hash()
    }

    fn repetition_draws(&self) -> bool {
        true
    }

    fn skip_turn(&mut self) -> bool {
        let board = &self.0;
        // With only king and pawns, having to move often loses.
        let pieces = board.colors(board.side_to_move()) - board.pieces(Piece::Pawn);
        let skipped = board.null_move().filter(|_| pieces.len() > 1);
        skipped.map(|skipped| self.0 = skipped).is_some()
    }
}

/// Material and the squares that it stands on, in hundredths of a pawn.
#[derive(Clone, Copy)]
struct Material;

fn worth(piece: Piece) -> i32 {
    [100, 300, 320, 500, 900, 0][piece as usize]
}

/// `square` is seen from the piece's own side. `officers` counts all but kings and pawns.
fn placement(piece: Piece, square: Square, officers: u32) -> i32 {
    let (file, rank) = (square.file() as i32, square.rank() as i32);
    let centrality = file.min(7 - file) + rank.min(7 - rank);
    match piece {
        Piece::Pawn if officers > 6 => rank * rank + 2 * rank * file.min(7 - file),
        Piece::Pawn => 3 * rank * rank,
        Piece::Knight => 8 * centrality,
        Piece::Bishop => 5 * centrality,
        Piece::Rook if rank == 6 => 20,
        Piece::Rook | Piece::Queen => 2 * centrality,
        Piece::King if officers > 6 => -10 * centrality - 15 * rank,
        Piece::King => 10 * centrality,
    }
}

/// Whether `mv` takes a lesser piece that is defended.
fn is_losing(board: &Board, mv: Move) -> bool {
    let worth_on = |square| board.piece_on(square).map_or(0, worth);
    worth_on(mv.from) > worth_on(mv.to) + 50 && {
        let (to, blockers) = (mv.to, board.occupied() ^ mv.from.bitboard());
        let or_queens = |piece| board.pieces(piece) | board.pieces(Piece::Queen);
        let guards = cozy::get_pawn_attacks(to, board.side_to_move()) & board.pieces(Piece::Pawn)
            | cozy::get_knight_moves(to) & board.pieces(Piece::Knight)
            | cozy::get_bishop_moves(to, blockers) & or_queens(Piece::Bishop)
            | cozy::get_rook_moves(to, blockers) & or_queens(Piece::Rook);
        !guards.is_disjoint(board.colors(!board.side_to_move()))
    }
}

impl Evaluator<Chess> for Material {
    fn evaluate(&mut self, Chess(board): &Chess, player: Player) -> f32 {
        let officers = board.occupied().len() - board.pieces(Piece::Pawn).len() - 2;
        let total = |color: Color| {
            let mut total = 0;
            for piece in Piece::ALL {
                for square in board.colored_pieces(color, piece) {
                    total += worth(piece) + placement(piece, square.relative_to(color), officers);
                }
            }
            // A lone king is mated with the help of the other.
            if board.colors(!color).len() == 1 {
                let [own, lone] = [color, !color].map(|color| board.king(color));
                total -= 5 * (own.file() as i32 - lone.file() as i32).abs();
                total -= 5 * (own.rank() as i32 - lone.rank() as i32).abs();
            }
            total
        };
        let color = Color::index(player);
        (total(color) - total(!color)) as f32
    }

    /// The largest gain first, and by the smallest piece. A losing capture is no gain.
    fn priority(&mut self, Chess(board): &Chess, mv: &Move) -> i32 {
        let is_capture = board.colors(!board.side_to_move()).has(mv.to);
        let victim = if is_capture { board.piece_on(mv.to) } else { None };
        match victim.map_or(0, worth) + mv.promotion.map_or(0, worth) {
            0 => 0,
            _ if mv.promotion.is_none() && is_losing(board, *mv) => 0,
            gain => gain - board.piece_on(mv.from).map_or(0, |piece| piece as i32),
        }
    }

    /// Captures and promotions to a queen, unless they lose material at once.
    fn noisy_moves(&mut self, Chess(board): &Chess, moves: &mut Moves<Move>) {
        let mover = board.side_to_move();
        let last_rank = Rank::Eighth.relative_to(mover).bitboard();
        board.generate_moves(|mut of_one_piece| {
            let is_pawn = of_one_piece.piece == Piece::Pawn;
            of_one_piece.to &=
                board.colors(!mover) | if is_pawn { last_rank } else { BitBoard::EMPTY };
            moves.extend(of_one_piece.into_iter().filter(|&mv| {
                matches!(mv.promotion, None | Some(Piece::Queen)) && !is_losing(board, mv)
            }));
            false
        });
    }

    fn is_forcing(&mut self, Chess(board): &Chess) -> bool {
        !board.checkers().is_empty()
    }
}

// The adapter ends here. The rest is the program.

const CLASSICS: &str = r#"
4kb1r/p2n1ppp/4q3/4p1B1/4P3/1Q6/PPP2PPP/2KR4 w k - bm Qb8+; id "Opera game";
kbK5/pp6/1P6/8/8/8/8/R7 w - - bm Ra6; id "Morphy's problem";
5r1k/6pp/7N/3Q4/8/8/8/6K1 w - - bm Qg8+; id "Smothered mate";
1r2k1r1/pbppnp1p/1b3P2/8/Q7/B1PB1q2/P4PPP/3R2K1 w - - bm Qxd7+; id "Evergreen game";
rn1qkbnr/ppp2p1p/3p2p1/4p3/2B1P1b1/2N2N2/PPPP1PPP/R1BQK2R w KQkq - bm Nxe5; id "Legal's trap";
"#;

/// A position, with its best moves if they are known.
#[derive(Debug)]
struct Problem {
    name: String,
    game: Chess,
    best_moves: Vec<Move>,
}

/// One FEN or EPD record a line, perhaps under a title.
#[derive(Debug)]
pub struct Problems(Vec<Problem>);

impl FromStr for Problems {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let lines =
            (1..).zip(plywise::text::lines(text.trim_start_matches('\u{feff}')).map(str::trim));
        let records = lines.filter(|(_, line)| !line.is_empty() && !line.starts_with('#'));
        let mut records = records.peekable();
        records.next_if(|(_, line)| !line.contains('/') && text.contains('/'));
        let problems = records.map(|(number, line)| {
            read_problem(line, number).map_err(|error| format!("line {number}: {error}"))
        });
        let problems = problems.collect::<Result<Vec<_>, _>>()?;
        if problems.is_empty() { Err("there is no position".into()) } else { Ok(Self(problems)) }
    }
}

fn read_problem(line: &str, number: usize) -> Result<Problem, String> {
    let words: Vec<&str> = line.split_whitespace().collect();
    let (position, rest) = words.split_at_checked(4).ok_or("a position has four fields")?;
    let clocks = rest.iter().take(2).take_while(|word| word.parse::<u16>().is_ok()).count();
    let (clocks, operations) = rest.split_at(clocks);
    let fen = [position, clocks, &["0", "1"][clocks.len()..]].concat().join(" ");
    let board = Board::from_str(&fen).map_err(|error| error.to_string())?;
    let (mut name, mut best_moves) = (format!("line {number}"), Vec::new());
    for operation in operations.join(" ").split(';') {
        match operation.trim().split_once(' ') {
            Some(("id", id)) => name = id.trim_matches('"').to_owned(),
            Some(("bm", moves)) => {
                for mv in moves.split(' ') {
                    let illegal = |_| format!("{mv:?} is not a legal move");
                    let plain = mv.trim_end_matches([',', '!', '?']).replace('0', "O");
                    best_moves.push(parse_san_move(&board, &plain).map_err(illegal)?);
                }
            }
            _ => {}
        }
    }
    Ok(Problem { name, game: Chess(board), best_moves })
}

fn notation(start: &Chess, line: &[Move]) -> Vec<String> {
    let mut game = start.clone();
    let name_and_play = |mv: &Move| {
        let name = display_san_move(&game.0, *mv).to_string();
        game.play(mv);
        name
    };
    line.iter().map(name_and_play).collect()
}

/// Finds the best move in chess positions, or plays them out.
#[derive(Parser)]
struct Args {
    /// FEN or EPD records: as text, a file, or - for standard input [default: five classics]
    positions: Option<String>,
    /// Play each position to its end
    #[arg(long)]
    play: bool,
    /// Use no null moves, which see deeper but can miss that having to move loses
    #[arg(long)]
    no_null_moves: bool,
    #[command(flatten)]
    effort: Effort,
    #[command(flatten)]
    shared: Shared,
}

fn main() -> ExitCode {
    common::run(|args: Args| {
        let Problems(problems) = common::read_board(args.positions.as_deref().unwrap_or(CLASSICS))?;
        let mut engine = Engine::new(Material).null_moves(!args.no_null_moves);
        if args.play {
            engine = engine.random_ties(args.shared.seed);
        }
        let limits = args.effort.or(Limits::nodes(if args.play { 100_000 } else { 1_000_000 }));
        let bar = progress_bar(problems.len() as u64, "positions");
        let mut solved = 0;
        for Problem { name, game, best_moves } in &problems {
            engine.reset(args.shared.seed);
            let (line, result) = if args.play {
                play(game, &mut engine, &limits)?
            } else {
                let report = engine.search(game, &limits).map_err(|e| format!("{name}: {e}"))?;
                (report.line().to_vec(), report.score().map_or("?".into(), |s| s.to_string()))
            };
            let is_best = line.first().is_some_and(|mv| best_moves.contains(mv));
            let is_solved = (!best_moves.is_empty()).then_some(is_best);
            solved += usize::from(is_best);
            let line = notation(game, &line);
            bar.suspend(|| {
                if args.shared.json {
                    let row =
                        json!({ "id": name, "result": result, "line": line, "solved": is_solved });
                    say!("{row}");
                } else {
                    let mark = if is_solved == Some(false) { "  (missed)" } else { "" };
                    say!("{name:<16} {result:>10}  {}{mark}", line.join(" "));
                }
            });
            bar.inc(1);
        }
        bar.finish_and_clear();
        let posed = problems.iter().filter(|problem| !problem.best_moves.is_empty()).count();
        if posed > 0 && !args.shared.json {
            say!("\nSolved {solved} of {posed}.");
        }
        Ok(())
    })
}

/// The moves and the result of a game of `search` against itself.
fn play(
    start: &Chess,
    search: &mut dyn Search<Chess>,
    limits: &Limits,
) -> Result<(Vec<Move>, String), Error> {
    let (mut line, fifty_moves) = (Vec::new(), Stop::new());
    let limits = limits.clone().with_stop(&fifty_moves);
    let outcome = play_out(&mut start.clone(), &mut [search], &limits, 0, |&mv, after| {
        line.push(mv);
        if after.0.halfmove_clock() >= 100 {
            fifty_moves.stop();
        }
    });
    let result = match outcome {
        Ok(Outcome::Loss(loser)) => ["0-1", "1-0"][loser],
        Ok(_) | Err(Error::LimitReached) => "1/2-1/2",
        Err(error) => return Err(error),
    };
    Ok((line, result.to_owned()))
}

#[cfg(test)]
mod tests {
    use plywise::arena::Arena;

    use super::testing::{checker, reference_data};
    use super::*;

    type Bot = Engine<Chess, Material>;

    fn position(fen: &str) -> Chess {
        read_problem(fen, 1).unwrap().game
    }

    fn solved(problems: &[Problem], nodes: u64) -> usize {
        let is_solved = |problem: &&Problem| {
            let mut engine = Engine::new(Material).null_moves(true);
            let report = engine.search(&problem.game, &Limits::nodes(nodes));
            problem.best_moves.contains(report.unwrap().best_move())
        };
        problems.iter().filter(is_solved).count()
    }

    fn win_at_chess() -> Option<Vec<Problem>> {
        let text = std::fs::read_to_string(reference_data("chess/wac.epd")?).unwrap();
        Some(Problems::from_str(&text).unwrap().0)
    }

    /// Asserts that an engine with `option` beats the plain one at equal nodes.
    fn assert_wins_its_match(option: fn(Bot, bool) -> Bot, nodes: u64) {
        let limits = Limits::nodes(nodes);
        let results = Arena::new(Chess::default())
            .contender("option", || option(Engine::new(Material), true), limits.clone())
            .contender("plain", || Engine::new(Material), limits)
            .move_cap(160)
            .games(200)
            .run()
            .unwrap();
        println!("{results}");
        assert!(results.versus("option", "plain").unwrap().elo().low() > 0.0);
    }

    #[test]
    #[ignore = "takes minutes"]
    fn late_move_reductions_win_their_match() {
        assert_wins_its_match(Engine::late_move_reductions, 40_000);
    }

    #[test]
    #[ignore = "takes minutes"]
    fn null_moves_win_their_match() {
        assert_wins_its_match(Engine::null_moves, 10_000);
    }

    #[test]
    fn the_rules_and_the_evaluator_pass_the_checker() {
        checker().evaluator(&Chess::default(), Material).unwrap();
    }

    #[test]
    #[cfg_attr(debug_assertions, ignore = "needs --release")]
    fn the_classics_are_solved() {
        assert_eq!(solved(&Problems::from_str(CLASSICS).unwrap().0, 300_000), 5);
    }

    #[test]
    #[ignore = "300 million nodes"]
    fn a_million_nodes_solve_265_of_win_at_chess() {
        let Some(problems) = win_at_chess() else { return };
        let solved = solved(&problems, 1_000_000);
        println!("{solved} of {}", problems.len());
        assert!(problems.len() == 300 && solved >= 265, "{solved}");
    }

    #[test]
    #[cfg_attr(debug_assertions, ignore = "needs --release")]
    fn king_and_rook_mate_within_fifty_moves() {
        for (fen, result) in [
            ("8/8/8/4k3/8/8/8/R3K3 w - -", "1-0"),
            ("7K/8/8/8/3k4/8/8/7R b - -", "1-0"),
            ("k7/8/8/8/4K3/8/8/6r1 b - -", "0-1"),
        ] {
            let mut engine = Engine::new(Material).null_moves(true);
            let (line, found) = play(&position(fen), &mut engine, &Limits::nodes(30_000)).unwrap();
            println!("{fen}: {} plies", line.len());
            assert_eq!(found, result, "{fen}");
        }
    }

    #[test]
    fn a_lost_side_finds_perpetual_check() {
        let game = position("6k1/6p1/8/7Q/8/8/qr4PP/7K w - -");
        let report = Engine::new(Material).search(&game, &Limits::depth(5)).unwrap();
        assert_eq!(report.score(), Some(Score::DRAW));
        assert_eq!(notation(&game, report.line())[0], "Qe8+");
    }

    #[test]
    fn stalemate_and_bare_material_are_draws() {
        for fen in ["k7/8/1Q6/8/8/8/8/7K b", "k7/8/8/8/8/8/8/7K w", "k7/8/8/8/8/8/8/6NK w"] {
            assert_eq!(position(&format!("{fen} - -")).turn(), Turn::Over(Outcome::Draw));
        }
        assert_eq!(position("k7/8/8/8/8/8/P7/7K w - -").turn(), Turn::Player(0));
    }

    #[test]
    fn records_read_with_comments_marks_and_any_line_end() {
        let text = "Two\r4k3/8/8/8/8/8/8/4K2R w K - bm 0-0!, Rh8+;\r\n\tk7/8/8/8/8/8/P7/7K b - - 3 9\n# End";
        let Problems(problems) = text.parse().unwrap();
        let best: Vec<_> = problems[0].best_moves.iter().map(Move::to_string).collect();
        assert_eq!(best, ["e1h1", "h1h8"]);
        assert_eq!((&*problems[1].name, problems[1].game.turn()), ("line 3", Turn::Player(1)));
    }

    #[test]
    fn every_position_of_a_game_reads_back_with_any_of_its_moves() {
        let (mut game, mut rng) = (Chess::default(), Rng::new(1));
        for _ in 0..300 {
            let Ok(mv) = rng.roll(&game) else { break };
            let record = format!("{} bm {};", game.0, notation(&game, &[mv])[0]);
            let Problems(problems) = record.parse().unwrap();
            assert_eq!((&problems[0].game.0, &problems[0].best_moves[..]), (&game.0, &[mv][..]));
            game.play(&mv);
        }
    }

    #[test]
    fn bad_records_are_refused_with_their_line() {
        let error = |text| Problems::from_str(text).unwrap_err();
        assert_eq!(error("\n8/8 w"), "line 2: a position has four fields");
        assert!(error("k7/8/8/8/8/8/P7/7K w - - bm Qh5;").contains("\"Qh5\" is not a legal"));
        assert_eq!(error(" \n"), "there is no position");
    }
}
