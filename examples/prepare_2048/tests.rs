use std::collections::HashMap;

use plywise::games::twenty48::{Direction, Move, Twenty48};

use super::prepared::board::{Board, packed, ranks, slides, turned, walls_from};
use super::prepared::{Guided, Prepared, Walled, downgraded};
use super::*;

const SMALL: Formation = TOY.formations[0];

/// The chance of success after a slide, by plain recursion.
fn chance(board: Board, numbering: &FormationNumbering, known: &mut HashMap<Board, f64>) -> f64 {
    let game = Walled { board, is_spawning: true };
    if numbering.number(&game).is_none() {
        return f64::from(SMALL.is_reached(board));
    } else if let Some(&chance) = known.get(&board) {
        return chance;
    }
    let (spawns, mut sum) = (game.legal_moves(), 0.0);
    for &spawned in spawns.iter() {
        let slid = slides(spawned).into_iter().filter(|&slid| slid != spawned);
        let best = slid.map(|slid| chance(slid, numbering, known)).fold(0.0, f64::max);
        sum += f64::from(game.weight(&spawned)) * best;
    }
    *known.entry(board).or_insert(sum / (5 * spawns.len()) as f64)
}

#[test]
fn walled_boards_slide_like_real_ones_until_walls_meet() {
    let packed = |game: &Twenty48| packed(game.ranks());
    let (mut game, mut before) = (Twenty48::default(), 0);
    let mut random = Random::new(1);
    play_out(&mut game, &mut [&mut random], &Limits::none(), 1, |mv, game| {
        if let Move::Slide(direction) = *mv {
            assert_eq!(slides(before)[direction as usize], packed(game));
        }
        before = packed(game);
    })
    .unwrap();
    assert_eq!(slides(0x11ff)[0], 0x02ff);
    let images: std::collections::HashSet<_> =
        (0..8).map(|symmetry| turned(0x21, symmetry)).collect();
    assert_eq!(images.len(), 8);
}

#[test]
fn a_formation_has_no_gaps_and_its_table_equals_plain_recursion() {
    let table = FormationTable::builder(FormationNumbering::new(SMALL), SMALL);
    let (table, mut known) = (table.build(&Limits::none()).unwrap(), HashMap::new());
    let (numbering, mut best) = (table.numbering(), 0.0_f64);
    for number in 0..numbering.count() {
        // The only numbers with no position are those of boards that have reached the goal.
        let Some(game) = numbering.position(number) else { continue };
        assert_eq!(numbering.number(&game), Some(number));
        let expected = chance(game.board, numbering, &mut known);
        assert!((table.expected_value(&game, 0).unwrap() - expected).abs() < 1e-4);
        best = best.max(expected);
    }
    assert!(known.len() > 1000 && best > 0.9);
}

#[test]
fn a_prepared_player_plays_and_its_formations_narrow_the_choice_in_any_corner() {
    let folder = tempfile::tempdir().unwrap();
    let missing = Prepared::load(folder.path()).err().unwrap();
    assert!(missing.to_string().contains("holds no finished player"));
    let out = folder.path().to_str().unwrap();
    prepare(&Args::parse_from(["", "--toy", "--time", "50ms", "--json", "--out", out])).unwrap();
    let prepared = Prepared::load(folder.path()).unwrap();

    // Merging the 8s upwards builds the 16 beside the walls; so it does in the mirror image.
    let guided = |board: &str| {
        let board = packed(board.parse::<Twenty48>().unwrap().ranks());
        Guided { game: Walled { board, is_spawning: false }, guide: prepared.guide }
    };
    for board in [
        "4096 2048 1024 512/256 128 64 32/16384 8 2 4/2 8 4 2",
        "512 1024 2048 4096/32 64 128 256/4 2 8 16384/2 4 8 2",
    ] {
        let guided = guided(board);
        assert_eq!(guided.game.legal_moves().len(), 2);
        assert_eq!(guided.legal_moves()[..], [slides(guided.game.board)[Direction::Up as usize]]);
    }
    // Two of these large tiles can merge, so they are no walls.
    let merging = guided("4096 4096 1024 512/256 128 64 32/16384 8 2 4/2 8 4 2");
    assert_eq!(merging.legal_moves().len(), 4);

    let mut player = prepared.player(1.0);
    let game: Twenty48 = "2 2 . ./. . . ./. . 4 ./. . . .".parse().unwrap();
    let report = player.search(&game, &Limits::nodes(300)).unwrap();
    assert!(game.legal_moves().contains(report.best_move()) && report.nodes() <= 300);

    // Their only slides merge the two largest tiles.
    for board in [
        "32768 32768 2 4/2 4 8 16/4 8 16 32/8 16 32 64",
        "32768 32768 2 4/8 16 32 64/128 256 512 1024/2048 4096 8192 16384",
    ] {
        let game: Twenty48 = board.parse().unwrap();
        let report = player.search(&game, &Limits::depth(2)).unwrap();
        assert!(game.legal_moves().contains(report.best_move()));
    }

    let mut game = Twenty48::default();
    play_out(&mut game, &mut [&mut player], &Limits::depth(1), 1, |_, _| {}).unwrap();
    assert!(matches!(player.search(&game, &Limits::none()), Err(plywise::Error::GameOver)));
}

#[test]
fn downgrading_keeps_every_slide_and_invents_none() {
    let mut rng = Rng::new(1);
    for _ in 0..2000 {
        let tiles = [0, 2, 4, 8, 16, 8192, 16384, 32768, 65536];
        let rows = [(); 4].map(|()| [(); 4].map(|()| tiles[rng.below(tiles.len())]));
        let game: Twenty48 = format!("{rows:?}").parse().unwrap();
        let board = downgraded(game.ranks()).unwrap();
        let is_legal = |direction| game.legal_moves().contains(&Move::Slide(direction));
        assert_eq!(slides(board).map(|slid| slid != board), Direction::ALL.map(is_legal), "{game}");
    }
}

#[test]
fn walls_stand_for_every_tile_from_a_rank_up() {
    let board = 0x0f1e_2d3c_4b5a_6978;
    for least in 1..=15 {
        let walls = ranks(board).map(|rank| if rank >= least { 15 } else { 0 });
        assert_eq!(walls_from(board, least), packed(walls));
    }
}
