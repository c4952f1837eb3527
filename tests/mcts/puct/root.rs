//! Gumbel root selection, temperature and noise.

use plywise::prelude::*;
use plywise::search::{PolicyValue, Positions, Predictions, Puct};

use super::{shares, think};
use crate::graph::{Graph, choice, over};

/// Each move leads to endless play of a fixed worth.
fn bandit(worths: &[f32]) -> Graph {
    let arms = worths.iter().zip(1..).map(|(&worth, at)| choice(1, &[at]).worth(worth));
    let root = choice(0, &Vec::from_iter(1..=worths.len()));
    Graph::new([root].into_iter().chain(arms).collect())
}

/// Has this `policy` at the root, and knows each position's worth.
fn network(policy: &[f32]) -> impl PolicyValue<Graph> + Clone {
    |batch: &Positions<Graph>, out: &mut Predictions| {
        for (game, moves) in batch.iter() {
            out.push(
                policy[..moves.len()].iter().copied(),
                game.node().estimates[..2].iter().copied(),
            );
        }
        Ok(())
    }
}

/// How often each move is played, over many seeds.
fn frequencies<const N: usize>(mut search: impl Search<Graph>, game: &Graph) -> [f32; N] {
    let mut frequencies = [0.0; N];
    for seed in 0..1000 {
        search.reset(seed);
        frequencies[*think(&mut search, game).best_move()] += 1e-3;
    }
    frequencies
}

#[track_caller]
fn assert_near<const N: usize>(found: [f32; N], expected: [f32; N], tolerance: f32) {
    let is_near = found.iter().zip(expected).all(|(one, other)| (one - other).abs() < tolerance);
    assert!(is_near, "{found:?} is not {expected:?}");
}

/// The counterexample of the paper on Gumbel search: the policy is worth 0.2, but a search that
/// tries the two likeliest moves never sees the only good one.
#[test]
fn two_playouts_improve_on_the_policy() {
    let (game, policy) = (bandit(&[0.0, 0.0, 1.0]), [0.5, 0.3, 0.2]);
    let search = Puct::new(network(&policy), 0).playouts(1 + 2).temperature(1.0);
    assert_eq!(frequencies::<3>(search.clone(), &game)[2], 0.0);
    // It is played whenever it is among two moves drawn without replacement.
    let drawn = 0.2 + 0.5 * 0.2 / 0.5 + 0.3 * 0.2 / 0.7;
    assert_near([frequencies::<3>(search.gumbel(true), &game)[2]], [drawn], 0.05);
}

#[test]
fn halving_gives_each_phase_an_equal_part_of_the_playouts() {
    let game = bandit(&[0.0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7]);
    for batch in [1, 32] {
        let mut search =
            Puct::new(network(&[1.0; 8]), 0).playouts(1 + 3 * 16).batch(batch).gumbel(true);
        assert_eq!(*think(&mut search, &game).best_move(), 7);
        let visits = (0..8).map(|mv| {
            let mut search = search.clone();
            search.observe(&game, &mv);
            search.playouts_so_far()
        });
        assert_eq!(Vec::from_iter(visits), [2, 2, 2, 2, 2 + 4, 2 + 4, 2 + 4 + 8, 2 + 4 + 8]);
    }
}

#[test]
fn the_improved_policy_is_the_networks_between_equal_values_and_leans_to_the_better() {
    let improved = |worths: &[f32]| {
        let mut search = Puct::new(network(&[5.0, 3.0, 2.0]), 0).playouts(20).gumbel(true);
        shares::<3>(&think(&mut search, &bandit(worths)))
    };
    assert_near(improved(&[0.4; 3]), [0.5, 0.3, 0.2], 1e-5);
    let [first, second, third] = improved(&[0.4, 0.4, 0.6]);
    assert!(third > 0.4 && (first / second - 5.0 / 3.0).abs() < 1e-4);
}

#[test]
fn when_every_candidate_is_lost_the_other_moves_get_their_turn() {
    let mut children = vec![1; 40];
    children[39] = 2;
    let game =
        Graph::new(vec![choice(0, &children), over(Outcome::Loss(0)), choice(1, &[2]).worth(-0.9)]);
    for playouts in [40, 100] {
        let mut search = Puct::new(network(&[1.0; 40]), 0).playouts(playouts).gumbel(true);
        assert_eq!(Vec::from_iter(think(&mut search, &game).shares()), [(&39, 1.0)]);
    }
}

#[test]
fn a_temperature_draws_by_a_power_of_the_shares() {
    let game = bandit(&[0.0; 3]);
    let search = Puct::new(network(&[5.0, 3.0, 2.0]), 0).playouts(11).batch(1);
    let shares = shares::<3>(&think(&mut search.clone(), &game));
    assert_near(frequencies(search.clone(), &game), [1.0, 0.0, 0.0], 1e-3);
    assert_near(frequencies(search.clone().temperature(1.0), &game), shares, 0.05);
    let total: f32 = shares.iter().map(|share| share * share).sum();
    assert_near(
        frequencies(search.temperature(0.5), &game),
        shares.map(|it| it * it / total),
        0.05,
    );
}

#[test]
fn noise_replaces_its_share_of_the_policy_once_for_each_root() {
    // With a single playout, the shares are the policy itself.
    let (game, search) = (bandit(&[0.0; 3]), Puct::new(network(&[1.0, 0.0, 0.0]), 0).playouts(1));
    let mut search = search.noise(0.25);
    let noisy = shares::<3>(&think(&mut search, &game));
    assert!(noisy[0] > 0.75 && noisy[1] > 0.0 && noisy[2] > 0.0, "{noisy:?}");
    assert_eq!(shares(&search.search(&game, &Limits::nodes(0)).unwrap()), noisy);
    search.reset(1);
    assert_ne!(shares(&think(&mut search, &game)), noisy);
}
