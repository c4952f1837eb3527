//! IDA* for the 15-puzzle alone, as a specialist would write it: one board changed in place, and
//! tables for the blank's neighbours and for the change in Manhattan distance.

struct Solver {
    tiles: [u8; 16],
    /// For each cell: up, left, right and down, where they exist, and how many do.
    neighbours: [([u8; 4], u8); 16],
    /// By tile, the cell that it leaves, and the cell that it enters.
    deltas: [[[i8; 16]; 16]; 16],
    path: [u8; 128],
    nodes: u64,
}

fn distance(from: usize, to: usize) -> i32 {
    ((from / 4).abs_diff(to / 4) + (from % 4).abs_diff(to % 4)) as i32
}

/// The blank's cells on a shortest way to the goal with the blank first, and the nodes generated.
pub fn solve(tiles: &[usize]) -> (Vec<u8>, u64) {
    let mut solver = Solver {
        tiles: std::array::from_fn(|cell| tiles[cell] as u8),
        neighbours: [([0; 4], 0); 16],
        deltas: [[[0; 16]; 16]; 16],
        path: [0; 128],
        nodes: 0,
    };
    for from in 0..16 {
        for to in (0..16).filter(|&to| distance(from, to) == 1) {
            let (cells, count) = &mut solver.neighbours[from];
            cells[usize::from(*count)] = to as u8;
            *count += 1;
            for tile in 1..16 {
                solver.deltas[tile][from][to] = (distance(to, tile) - distance(from, tile)) as i8;
            }
        }
    }
    let blank = tiles.iter().position(|&tile| tile == 0).expect("a board has a blank");
    let estimate =
        (0..16).filter(|&cell| cell != blank).map(|cell| distance(cell, tiles[cell])).sum();
    let mut bound = estimate;
    while estimate > 0 && !solver.descend(blank, usize::MAX, estimate, bound) {
        bound += 2;
    }
    (solver.path[..bound as usize].iter().rev().copied().collect(), solver.nodes)
}

impl Solver {
    fn descend(&mut self, blank: usize, previous: usize, estimate: i32, moves_left: i32) -> bool {
        let blank = blank & 15;
        let (cells, count) = self.neighbours[blank];
        for &cell in cells.iter().take(usize::from(count)) {
            let cell = usize::from(cell & 15);
            if cell == previous {
                continue;
            }
            self.nodes += 1;
            let tile = self.tiles[cell];
            let estimate = estimate + i32::from(self.deltas[usize::from(tile & 15)][cell][blank]);
            if estimate < moves_left {
                self.tiles[blank] = tile;
                if estimate == 0 || self.descend(cell, blank, estimate, moves_left - 1) {
                    self.path[moves_left as usize - 1] = cell as u8;
                    return true;
                }
                self.tiles[cell] = tile;
            }
        }
        false
    }
}
