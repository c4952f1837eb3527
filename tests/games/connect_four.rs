use std::collections::HashSet;
use std::fs;

use plywise::games::connect_four::{Column, ConnectFour, Threats};
use plywise::prelude::*;

use crate::common::{reference_data, sized};
use crate::{after, is_over, parse, perft, positions_by_ply, random_game};

#[test]
fn perft_counts() {
    // Seven moves in one column are the only lines that are missing at depth 7.
    let counts: Vec<_> =
        (0..=sized(7, 8)).map(|depth| perft(&ConnectFour::default(), depth)).collect();
    assert_eq!(counts, [1, 7, 49, 343, 2401, 16807, 117649, 823536, 5673234][..counts.len()]);
}

#[test]
fn positions_by_ply_are_as_published() {
    // John Tromp's counts: all positions, and the finished ones.
    let totals = [1, 7, 49, 238, 1120, 4263, 16422, 54859, 184275, 558186];
    let totals = &totals[..sized(8, 10)];
    let finished = [0, 0, 0, 0, 0, 0, 0, 728, 1892, 19412];
    let mut keys = HashSet::new();
    for (ply, games) in (0..totals.len()).zip(positions_by_ply(ConnectFour::default())) {
        assert_eq!(games.len(), totals[ply]);
        assert_eq!(games.iter().filter(|&game| is_over(game)).count(), finished[ply]);
        keys.extend(games.iter().map(Game::key));
    }
    assert_eq!(keys.len(), totals.iter().sum::<usize>());
}

#[test]
fn moves_go_from_the_centre_outwards_and_skip_full_columns() {
    let moves = |text| -> String {
        parse::<ConnectFour>(text).legal_moves().iter().map(Column::to_string).collect()
    };
    assert_eq!(moves("[]"), "4352617");
    assert_eq!(moves("333333"), "452617");
    assert_eq!(Column::from_index(6).map(Column::index), Some(6));
    assert_eq!(Column::from_index(7), None);
}

type Cell = (usize, usize);

fn all_lines() -> Vec<[Cell; 4]> {
    let mut lines = Vec::new();
    for (column, row) in (0..7).flat_map(|column| (0..6).map(move |row| (column, row))) {
        for (right, up) in [(1, 0), (0, 1), (1, 1), (1, -1)] {
            let line = [0, 1, 2, 3].map(|step| (column + right * step, row + up * step));
            if line[3].0 < 7 && (0..6).contains(&line[3].1) {
                lines.push(line.map(|(column, row): (i32, i32)| (column as usize, row as usize)));
            }
        }
    }
    assert_eq!(lines.len(), 69);
    lines
}

/// `Threats` as its documentation describes it, cell by cell.
fn plain_threats(game: &ConnectFour, lines: &[[Cell; 4]], mover: Player) -> i32 {
    let disc = |(column, row): Cell| game.disc(column, row);
    let threats = |player| -> HashSet<Cell> {
        let owned =
            |line: &[Cell; 4]| line.iter().filter(|&&cell| disc(cell) == Some(player)).count();
        let threes = lines.iter().filter(|line| owned(line) == 3);
        threes.flatten().copied().filter(|&cell| disc(cell).is_none()).collect()
    };
    let is_playable = |&&(column, row): &&Cell| row == 0 || disc((column, row - 1)).is_some();
    if threats(mover).iter().any(|cell| is_playable(&cell)) {
        return 2000;
    }
    if threats(1 - mover).iter().filter(is_playable).count() > 1 {
        return -2000;
    }
    let worth = |player| {
        let placement = lines.iter().flatten().filter(|&&cell| disc(cell) == Some(player)).count();
        let of_threat = |&(_, row): &Cell| if row % 2 == player { 40 } else { 16 };
        placement as i32 + threats(player).iter().map(of_threat).sum::<i32>()
    };
    worth(mover) - worth(1 - mover)
}

#[test]
fn wins_and_threats_agree_with_a_scan_of_all_lines() {
    let lines = all_lines();
    for game in (0..sized(100, 500)).flat_map(|seed| random_game(ConnectFour::default(), seed, 43))
    {
        let has_four = |player| {
            lines.iter().any(|line| line.iter().all(|&(c, r)| game.disc(c, r) == Some(player)))
        };
        let expected = match (0..2).find(|&player| has_four(player)) {
            Some(winner) => Turn::Over(Outcome::Win(winner)),
            None if game.plies() == 42 => Turn::Over(Outcome::Draw),
            None => Turn::Player(game.plies() as usize % 2),
        };
        assert_eq!(game.turn(), expected, "{game}");
        if let Turn::Player(mover) = expected {
            let value = plain_threats(&game, &lines, mover) as f32;
            let views = [mover, 1 - mover].map(|p| Threats::default().evaluate(&game, p));
            assert_eq!(views, [value, -value], "{game}");
        }
    }
}

#[test]
fn cells_and_bitboards_show_the_same_discs() {
    let game: ConnectFour = parse("4471");
    assert_eq!([game.bitboard(0), game.bitboard(1)], [1 << 21 | 1 << 42, 1 << 22 | 1]);
    let cells = [(3, 0), (3, 1), (3, 2), (2, 7), (70, 0)];
    assert_eq!(cells.map(|(c, r)| game.disc(c, r)), [Some(0), Some(1), None, None, None]);
}

#[test]
fn a_win_with_the_last_disc_is_no_draw() {
    let games =
        (0..20_000).filter_map(|seed| random_game(ConnectFour::default(), seed, 43).nth(41));
    let lines = all_lines();
    let mut endings = HashSet::new();
    for game in games.filter(|game| !is_over(game)) {
        let full = after(&game, &game.legal_moves()[0]);
        let is_won = lines.iter().any(|line| line.iter().all(|&(c, r)| full.disc(c, r) == Some(1)));
        assert_eq!(full.turn(), Turn::Over(if is_won { Outcome::Win(1) } else { Outcome::Draw }));
        endings.insert(is_won);
    }
    assert_eq!(endings.len(), 2, "both endings must occur");
}

#[test]
fn pons_positions_parse_and_are_unfinished() {
    let Some(folder) = reference_data("connect4") else { return };
    for set in ["L1_R1", "L1_R2", "L1_R3", "L2_R1", "L2_R2", "L3_R1"] {
        let text = fs::read_to_string(folder.join(format!("Test_{set}"))).unwrap();
        assert_eq!(text.lines().count(), 1000);
        for (columns, _score) in text.lines().map(|line| line.split_once(' ').unwrap()) {
            assert_eq!(parse::<ConnectFour>(columns).turn(), Turn::Player(columns.len() % 2));
        }
    }
}
