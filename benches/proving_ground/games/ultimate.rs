//! Ultimate tic-tac-toe. A cell names the board of the next move; if that board is won or full, any
//! open board will do. Three boards in a line win, and without them the game is drawn.

use plywise::prelude::*;

const LINES: [[usize; 3]; 8] =
    [[0, 1, 2], [3, 4, 5], [6, 7, 8], [0, 3, 6], [1, 4, 7], [2, 5, 8], [0, 4, 8], [2, 4, 6]];

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
enum Mark {
    #[default]
    Empty,
    Cross,
    Nought,
    /// A board that is full and has no winner.
    Drawn,
}

const MARKS: [Mark; 2] = [Mark::Cross, Mark::Nought];

#[derive(Clone, Default, Hash)]
pub struct Ultimate {
    cells: [[Mark; 9]; 9],
    boards: [Mark; 9],
    forced_board: Option<u8>,
    mover: Player,
    outcome: Option<Outcome>,
}

fn has_line(grid: &[Mark; 9], mark: Mark) -> bool {
    LINES.iter().any(|line| line.iter().all(|&cell| grid[cell] == mark))
}

impl Game for Ultimate {
    /// A board, and a cell of it.
    type Move = (u8, u8);

    fn players(&self) -> usize {
        2
    }

    fn turn(&self) -> Turn {
        self.outcome.map_or(Turn::Player(self.mover), Turn::Over)
    }

    fn moves(&self, moves: &mut Moves<(u8, u8)>) {
        for board in self.forced_board.map_or(0..9, |board| board..board + 1) {
            if self.boards[board as usize] == Mark::Empty {
                for cell in 0..9 {
                    if self.cells[board as usize][cell as usize] == Mark::Empty {
                        moves.push((board, cell));
                    }
                }
            }
        }
    }

    fn play(&mut self, &(board, cell): &(u8, u8)) {
        let (board, mark) = (board as usize, MARKS[self.mover]);
        self.cells[board][cell as usize] = mark;
        if has_line(&self.cells[board], mark) {
            self.boards[board] = mark;
            if has_line(&self.boards, mark) {
                self.outcome = Some(Outcome::Win(self.mover));
            }
        } else if !self.cells[board].contains(&Mark::Empty) {
            self.boards[board] = Mark::Drawn;
        }
        if self.outcome.is_none() && !self.boards.contains(&Mark::Empty) {
            self.outcome = Some(Outcome::Draw);
        }
        self.forced_board = (self.boards[cell as usize] == Mark::Empty).then_some(cell);
        self.mover = 1 - self.mover;
    }
}

/// Counts the lines that `mark` has begun and can still finish. Two marks count four times one.
fn open_lines(grid: &[Mark; 9], mark: Mark) -> i32 {
    let mut total = 0;
    for line in LINES {
        if line.iter().all(|&cell| grid[cell] == mark || grid[cell] == Mark::Empty) {
            total += line.iter().filter(|&&cell| grid[cell] == mark).count().pow(2) as i32;
        }
    }
    total
}

/// Boards won, and open lines on the large board and on the small ones.
pub fn evaluate(game: &Ultimate, player: Player) -> f32 {
    let worth = |mark: Mark| {
        let mut total = 10 * open_lines(&game.boards, mark);
        for board in 0..9 {
            if game.boards[board] == mark {
                total += 20;
            } else if game.boards[board] == Mark::Empty {
                total += open_lines(&game.cells[board], mark);
            }
        }
        total
    };
    (worth(MARKS[player]) - worth(MARKS[1 - player])) as f32
}
