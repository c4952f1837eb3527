//! Tic-tac-toe with the histogram heuristic, under minimax and alpha-beta.

use plywise::prelude::*;

/// The rows, the columns and the diagonals. Cells are numbered from 0, row by row.
const LINES: [[usize; 3]; 8] =
    [[0, 1, 2], [3, 4, 5], [6, 7, 8], [0, 3, 6], [1, 4, 7], [2, 5, 8], [0, 4, 8], [2, 4, 6]];

/// One position. X is player 0 and starts, and O is player 1.
#[derive(Clone, Debug, Default, Hash)]
pub struct TicTacToe {
    cells: [Option<Player>; 9],
    mover: Player,
}

impl TicTacToe {
    /// How many cells of `line` hold the player's mark.
    fn marks(&self, line: [usize; 3], player: Player) -> usize {
        line.into_iter().filter(|&cell| self.cells[cell] == Some(player)).count()
    }
}

impl Game for TicTacToe {
    /// The cell to mark.
    type Move = usize;

    fn players(&self) -> usize {
        2
    }

    fn turn(&self) -> Turn {
        let last_mover = 1 - self.mover;
        if LINES.into_iter().any(|line| self.marks(line, last_mover) == 3) {
            Turn::Over(Outcome::Win(last_mover))
        } else if self.cells.contains(&None) {
            Turn::Player(self.mover)
        } else {
            Turn::Over(Outcome::Draw)
        }
    }

    fn moves(&self, moves: &mut Moves<usize>) {
        moves.extend((0..9).filter(|&cell| self.cells[cell].is_none()));
    }

    fn play(&mut self, &cell: &usize) {
        self.cells[cell] = Some(self.mover);
        self.mover = 1 - self.mover;
    }
}

/// The histogram heuristic: it counts the lines that only one player can still complete.
#[derive(Debug)]
pub struct Histogram;

impl Evaluator<TicTacToe> for Histogram {
    fn evaluate(&mut self, game: &TicTacToe, player: Player) -> f32 {
        let value = |line| match (game.marks(line, player), game.marks(line, 1 - player)) {
            (2, 0) => 31.0,
            (1, 0) => 7.0,
            (0, 1) => -15.0,
            (0, 2) => -63.0,
            _ => 0.0,
        };
        LINES.into_iter().map(value).sum()
    }
}

fn main() -> Result<(), plywise::Error> {
    let mut game = TicTacToe::default();

    // Both searches find the same move and score. Alpha-beta looks at fewer positions.
    for depth in [1, 2, 4, 9] {
        let limits = Limits::depth(depth);
        print_report("minimax", &Minimax::new(Histogram).search(&game, &limits)?);
        print_report("alpha-beta", &AlphaBeta::new(Histogram).search(&game, &limits)?);
    }

    // Alpha-beta plays both sides, and looks two moves ahead.
    let mut search = AlphaBeta::new(Histogram);
    while let Turn::Player(_) = game.turn() {
        let report = search.search(&game, &Limits::depth(2))?;
        game.play(report.best_move());
    }
    println!();
    print_board(&game);
    println!("{:?}", game.turn());
    Ok(())
}

fn print_report(name: &str, report: &Report<usize>) {
    let (depth, cell, nodes) = (report.depth(), report.best_move(), report.nodes());
    let score = report.score().expect("these searches always give a score");
    println!("{name:>10}, depth {depth}: cell {cell}, score {score}, {nodes} positions");
}

fn print_board(game: &TicTacToe) {
    let symbols = game.cells.map(|cell| cell.map_or(".", |player| ["X", "O"][player]));
    for row in symbols.chunks(3) {
        println!("{}", row.join(" "));
    }
}
