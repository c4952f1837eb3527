//! Networks that fail or talk nonsense, games that break their contract, and bad options.

use std::cell::Cell;

use plywise::Error;
use plywise::learn::SelfPlay;
use plywise::prelude::*;
use plywise::search::{PolicyValue, Positions, Predictions, Puct};

use super::think;
use crate::games::nim;
use crate::graph::{Graph, chance, choice};
use crate::networks::{Uniform, Untrained};

/// Position 4 comes only after the moves 1, 0 and 1, of which chance makes the second.
fn game() -> Graph {
    Graph::new(vec![
        choice(0, &[1, 2]),
        choice(1, &[1]),
        chance(&[(3, 1.0)]),
        choice(1, &[1, 4]),
        choice(0, &[1, 1]),
    ])
}

/// Has `answer` speak for position 4.
fn flawed(answer: impl Fn(&mut Predictions)) -> impl PolicyValue<Graph> {
    move |batch: &Positions<Graph>, out: &mut Predictions| {
        for (game, moves) in batch.iter() {
            if game.at == 4 { answer(out) } else { out.push(moves.iter().map(|_| 1.0), [0.0; 2]) }
        }
        Ok(())
    }
}

#[test]
fn a_bad_prediction_names_its_position_and_its_flaw() {
    let (nan, infinity) = (f32::NAN, f32::INFINITY);
    let cases: [(&[f32], &[f32], &str); 10] = [
        (&[1.0], &[0.0; 2], "the policy's length is 1, not 2"),
        (&[1.0; 3], &[0.0], "the policy's length is 3, not 2"),
        (&[1.0; 2], &[0.0], "the values' length is 1, not 2"),
        (&[1.0; 2], &[0.0, nan], "the value for player 1 is NaN"),
        (&[1.0; 2], &[-infinity, 0.0], "the value for player 0 is -inf"),
        (&[1.0, nan], &[0.0; 2], "the probability of 1 is NaN"),
        (&[infinity, 1.0], &[0.0; 2], "the probability of 0 is inf"),
        (&[2.0, -0.5], &[0.0; 2], "the probability of 1 is -0.5; for logits"),
        (&[0.0; 2], &[0.0; 2], "the probabilities sum to 0"),
        (&[f32::MAX; 2], &[0.0; 2], "the probabilities sum to inf"),
    ];
    for (policy, values, flaw) in cases {
        let network = flawed(|out| out.push(policy.iter().copied(), values.iter().copied()));
        let error = Puct::new(network, 1).search(&game(), &Limits::nodes(1000)).unwrap_err();
        assert!(matches!(error, Error::BadPrediction { .. }));
        assert!(
            error.to_string().starts_with(&format!("bad prediction after [1, 0, 1]: {flaw}")),
            "{error}"
        );
    }
}

#[test]
fn a_prediction_too_few_or_too_many_is_refused() {
    for given in [0, 2] {
        let network = flawed(|out| (0..given).for_each(|_| out.push([1.0; 2], [0.0; 2])));
        let error =
            Puct::new(network, 1).batch(1).search(&game(), &Limits::nodes(1000)).unwrap_err();
        assert!(
            error.to_string().contains(&format!("after [1, 0, 1]: a batch of 1 got {given}")),
            "{error}"
        );
    }
}

#[test]
fn the_place_takes_in_the_root_rolls_beyond_the_tree_and_the_game_of_self_play() {
    let search =
        || Puct::new(flawed(|out| out.push_logits([f32::NAN; 2], [0.0; 2])), 1).playouts(50);
    let error = |game: &Graph| search().search(game, &Limits::none()).unwrap_err().to_string();
    assert!(error(&game().at(4)).contains("in the given position"));
    let mut nodes = game().nodes.to_vec();
    nodes[2] = chance(&[(1, 0.0), (4, 1.0)]);
    assert!(error(&Graph::new(nodes)).contains("after [1, 1]"));

    let mut search = search();
    let mut episodes = SelfPlay::new(game().at(2)).shard(3, 4).play(&mut search);
    let error = episodes.next().unwrap().unwrap_err().to_string();
    assert!(error.contains("in game 2, after [0, 1]") && episodes.next().is_none(), "{error}");
}

#[test]
fn the_networks_own_error_reaches_the_caller_and_the_search_stays_usable() {
    for failing_call in 1..6 {
        let calls = Cell::new(0);
        let network = |batch: &Positions<_>, out: &mut Predictions| {
            calls.set(calls.get() + 1);
            if calls.get() == failing_call {
                return Err(Error::other(std::io::Error::other("no device")));
            }
            Untrained::default().predict(batch, out)
        };
        let mut search = Puct::new(network, 1).playouts(200);
        let Err(Error::Other(error)) = search.search(&nim(99), &Limits::none()) else { panic!() };
        assert_eq!(error.downcast::<std::io::Error>().unwrap().to_string(), "no device");
        let fresh = think(&mut Puct::new(Untrained::default(), 1).playouts(200), &nim(99));
        assert_eq!(think(&mut search, &nim(99)), fresh);
    }
}

#[test]
fn a_broken_game_is_reported_with_its_place() {
    for (node, message) in [
        (choice(1, &[]), "there is no move after [0, 0]"),
        (choice(2, &[0]), "no such player after [0, 0]"),
        (chance(&[(0, -1.0)]), "bad chance weights after [0, 0]"),
    ] {
        let game = Graph::new(vec![choice(0, &[1]), chance(&[(2, 1.0)]), node]);
        let error =
            Puct::new(Untrained::default(), 1).search(&game, &Limits::nodes(99)).unwrap_err();
        assert!(error.to_string().contains(message), "{error}");
    }
}

#[test]
fn options_out_of_range_are_named() {
    let new = || Puct::new(Uniform(eval::Blind), 1);
    assert!(matches!(new().search(&nim(9), &Limits::depth(3)), Err(Error::NoLimit)));
    for (mut search, option) in [
        (new().batch(0), "batch"),
        (new().batch(usize::MAX), "batch"),
        (new().exploration(-1.0), "exploration"),
        (new().noise(1.5), "noise"),
        (new().temperature(f32::NAN), "temperature"),
        (new().gumbel(true), "playouts"),
    ] {
        let error = search.search(&nim(9), &Limits::nodes(9)).unwrap_err();
        assert!(matches!(error, Error::Invalid { name, .. } if name.contains(option)), "{error}");
    }
    let first = |run: SelfPlay<_>, mut search| {
        run.play(&mut search).next().unwrap().unwrap_err().to_string()
    };
    let run = || SelfPlay::new(nim(9));
    assert!(first(run(), new().gumbel(false)).contains("playouts"));
    for (run, cause) in [
        (run().shard(0, 2), "shard"),
        (run().starts([]), "starts"),
        (run().move_cap(0), "move cap"),
        (run().starts([nim(1), nim(0)]), "over"),
    ] {
        assert!(first(run, new().playouts(9)).contains(cause));
    }
}
