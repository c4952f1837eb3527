//! What the network is asked, and how often.

use std::cell::Cell;

use plywise::StopReason;
use plywise::games::connect_four::ConnectFour;
use plywise::games::twenty48::Twenty48;
use plywise::prelude::*;
use plywise::search::{PolicyValue, Positions, Predictions, Puct};

use super::think;
use crate::after;
use crate::games::{Digits, nim};
use crate::networks::{Uniform, Untrained};

fn untrained<G: Game>() -> Puct<G, Untrained> {
    Puct::new(Untrained::default(), 1)
}

#[test]
fn one_tree_fills_batches_with_at_most_one_position_a_playout() {
    for gumbel in [false, true] {
        let mut search = untrained().playouts(800).gumbel(gumbel);
        let report = think(&mut search, &ConnectFour::default());
        assert_eq!((search.playouts_so_far(), report.stop_reason()), (800, StopReason::Nodes));
        let network = search.network();
        assert!(network.keys().len() <= 800 && !network.has_seen_any_twice());
        assert_eq!(network.batches.iter().map(Vec::len).max(), Some(32));
        assert!(network.batches.len() <= 32, "{}", network.batches.len());
    }
}

#[test]
fn a_position_is_predicted_once_however_it_is_reached() {
    let mut search = untrained();
    let report = search.search(&nim(15), &Limits::nodes(1_000_000)).unwrap();
    assert_eq!((*report.best_move(), report.score()), (3, Some(Score::win(7))));
    assert!(search.playouts_so_far() > 100 && search.network().keys().len() < 2 * 15);
    assert!(!search.network().has_seen_any_twice());
}

#[test]
fn the_tree_and_the_predictions_last_through_a_game_with_dice() {
    let (mut search, mut game, mut rng) =
        (untrained().playouts(200), Twenty48::default(), Rng::new(1));
    let mut kept = 0;
    for _ in 0..30 {
        let mv = match game.turn() {
            Turn::Chance => rng.roll(&game).unwrap(),
            _ => {
                kept += search.playouts_so_far();
                *think(&mut search, &game).best_move()
            }
        };
        search.observe(&game, &mv);
        game.play(&mv);
    }
    assert!(kept > 0 && !search.network().has_seen_any_twice());
}

#[test]
fn calls_add_up_and_a_move_keeps_its_share_of_the_tree() {
    let (mut search, game) = (untrained().playouts(300), ConnectFour::default());
    think(&mut search, &game);
    let report = think(&mut search, &game);
    assert_eq!(search.playouts_so_far(), 600);
    let (mv, share) = report.shares().next().unwrap();
    search.observe(&game, mv);
    let kept = (599.0 * share).round() as u64;
    assert_eq!(search.playouts_so_far(), kept);
    think(&mut search, &after(&game, mv));
    assert_eq!(search.playouts_so_far(), kept + 300);
}

#[test]
fn a_reset_or_a_changed_network_forgets_every_prediction() {
    let (mut search, game) = (untrained().playouts(100).temperature(1.0), ConnectFour::default());
    let first = (think(&mut search, &game), search.network().keys());
    search.reset(1);
    assert_eq!(think(&mut search, &game), first.0);
    assert_eq!(search.network().keys(), first.1.repeat(2));
    search.network_mut().batches.clear();
    think(&mut search, &game);
    assert_eq!((search.playouts_so_far(), search.network().keys()), (100, first.1));
}

#[test]
fn the_tree_stays_within_its_memory_and_the_playouts_go_on() {
    for bytes in [0, 5_000, 50_000] {
        let (game, mut search) =
            (Digits::endless(), untrained().playouts(2000).batch(4).memory(bytes));
        think(&mut search, &game);
        assert_eq!(search.playouts_so_far(), 2000);
        // A node has at least 64 bytes. Beside them are the root's moves and the batch.
        assert!(game.live_moves() <= bytes / 2 / 64 + 20, "{bytes}: {}", game.live_moves());
    }
}

#[test]
fn a_depth_limit_keeps_the_network_from_deeper_positions() {
    let deepest = Cell::new(0);
    let note = |game: &ConnectFour, _| {
        deepest.set(deepest.get().max(game.plies()));
        0.0
    };
    let mut search = Puct::new(Uniform(note), 1).playouts(500);
    search.search(&ConnectFour::default(), &Limits::depth(2)).unwrap();
    assert_eq!((deepest.get(), search.playouts_so_far()), (2, 500));
}

#[test]
fn a_stop_during_a_batch_makes_it_the_last() {
    let (stop, mut calls) = (Stop::new(), 0);
    let network = |batch: &Positions<ConnectFour>, out: &mut Predictions| {
        calls += 1;
        if calls == 5 {
            stop.stop();
        }
        Uniform(eval::Blind).predict(batch, out)
    };
    let report =
        Puct::new(network, 1).search(&ConnectFour::default(), &Limits::none().with_stop(&stop));
    assert_eq!((report.unwrap().stop_reason(), calls), (StopReason::Stopped, 5));
}

#[test]
fn progress_changes_nothing() {
    let (search, game) =
        (untrained().playouts(600).gumbel(true).temperature(1.0), ConnectFour::default());
    let mut shown = Vec::new();
    let watched = search
        .clone()
        .search_with_progress(&game, &Limits::none(), &mut |it| shown.push(it.nodes()));
    assert_eq!(watched.unwrap(), think(&mut search.clone(), &game));
    assert!(shown.len() >= 3 && shown.is_sorted(), "{shown:?}");
}

#[test]
fn a_network_can_be_called_by_hand_and_logits_of_any_size_give_their_softmax() {
    let (batch, mut out) = (Positions::from_iter([nim(2), nim(9)]), Predictions::default());
    Uniform(eval::Blind).predict(&batch, &mut out).unwrap();
    out.push_logits([1e4, f32::NEG_INFINITY, 1e4 - 1.0], [0.5]);
    let policies: Vec<_> = out.iter().map(|(policy, _)| policy).collect();
    assert_eq!(policies, [&[1.0; 2][..], &[1.0; 3], &[1.0, 0.0, (-1f32).exp()]]);
    assert_eq!(out.iter().last().unwrap().1, [0.5]);
}
