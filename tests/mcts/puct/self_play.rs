//! Self-play: its games, its batches, and that a learner can learn from it.

use std::collections::HashMap;

use plywise::Error;
use plywise::games::connect_four::ConnectFour;
use plywise::games::twenty48::Twenty48;
use plywise::learn::{Episode, SelfPlay};
use plywise::prelude::*;
use plywise::search::{PolicyValue, Positions, Predictions, Puct};

use super::think;
use crate::games::{Nim, nim};
use crate::graph::{Graph, Node, choice, over};
use crate::networks::Untrained;

fn untrained<G: Game>(playouts: u64) -> Puct<G, Untrained> {
    Puct::new(Untrained::default(), 0).playouts(playouts)
}

fn play<G: Game>(run: SelfPlay<G>, search: &mut Puct<G, impl PolicyValue<G>>) -> Vec<Episode<G>> {
    let mut episodes: Vec<_> = run.play(search).map(Result::unwrap).collect();
    episodes.sort_by_key(Episode::number);
    episodes
}

/// Everything in the games.
fn text<G: Game>(episodes: &[Episode<G>]) -> Vec<String> {
    episodes.iter().map(|episode| format!("{episode:?} {:?}", episode.samples())).collect()
}

#[test]
fn batches_are_full_and_the_samples_are_those_of_real_games() {
    let mut search = untrained(8);
    let episodes = play(SelfPlay::new(ConnectFour::default()).games(250), &mut search);
    assert!(episodes.iter().map(Episode::number).eq(0..250));
    for episode in &episodes {
        let mut game = ConnectFour::default();
        assert_eq!(episode.moves().len(), episode.samples().len());
        for (sample, mv) in episode.samples().iter().zip(episode.moves()) {
            assert_eq!((sample.position(), sample.report().best_move()), (&game, mv));
            assert_eq!(sample.result(), episode.results()[game.plies() as usize % 2]);
            assert!(sample.report().shares().all(|(mv, _)| game.legal_moves().contains(mv)));
            game.try_play(mv).unwrap();
        }
        let results = match game.turn() {
            Turn::Over(Outcome::Win(winner)) => [[1.0, -1.0], [-1.0, 1.0]][winner],
            Turn::Over(_) => [0.0; 2],
            _ => panic!("{episode:?} is not over"),
        };
        assert_eq!(episode.results(), results);
    }
    let network = search.network();
    let (asked, calls) = (network.keys().len(), network.batches.len());
    assert!(network.batches.iter().all(|batch| batch.len() <= 32));
    assert!(asked * 10 >= calls * 32 * 9, "{asked} positions in {calls} batches");
    assert!(asked <= 8 * episodes.iter().map(|episode| episode.samples().len()).sum::<usize>());
    assert!(!network.has_seen_any_twice());
}

#[test]
fn the_seed_decides_the_games_whatever_the_batches_and_the_shards() {
    fn check<G: Game>(start: G, search: Puct<G, Untrained>) {
        let run = || SelfPlay::new(start.clone()).games(7).seed(5).move_cap(16);
        let whole = text(&play(run(), &mut search.clone()));
        assert_eq!(text(&play(run(), &mut search.clone().batch(1))), whole);
        let shard = |index| play(run().shard(index, 3), &mut search.clone().batch(2));
        let mut shards = [1, 2, 3].map(shard).concat();
        shards.sort_by_key(Episode::number);
        assert_eq!(text(&shards), whole);
        assert_ne!(shards[0].moves(), shards[1].moves());
        assert_ne!(text(&play(run().seed(6), &mut search.clone())), whole);
    }
    check(ConnectFour::default(), untrained(12).gumbel(false).noise(0.25));
    check(Twenty48::default(), untrained(12));
    // Here predictions are forgotten, and which ones depends on the other games.
    check(Twenty48::default(), untrained(40).memory(8000));
}

#[test]
fn every_kind_of_ending_gives_its_results() {
    let results = |teams: &[Player], end: Node, repetition_draws| {
        let game = Graph {
            teams: teams.to_vec(),
            repetition_draws,
            ..Graph::new(vec![choice(0, &[1]), end])
        };
        let episode = play(SelfPlay::new(game).games(1).move_cap(9), &mut untrained(4)).remove(0);
        (episode.moves().len(), episode.results().to_vec())
    };
    let points = |estimates| Node { estimates, ..over(Outcome::Points) };
    assert_eq!(results(&[0, 1, 0], over(Outcome::Win(2)), false), (1, vec![1.0, -1.0, 1.0]));
    assert_eq!(results(&[0, 1, 2], over(Outcome::Loss(1)), false), (1, vec![1.0, -1.0, 1.0]));
    assert_eq!(results(&[0, 1, 2], points([5.0, 5.0, 2.0, 0.0]), false), (1, vec![0.0, 0.0, -1.0]));
    assert_eq!(results(&[0, 0], points([5.0, 2.0, 0.0, 0.0]), false), (1, vec![7.0, 7.0]));
    assert_eq!(results(&[0], choice(0, &[]), false), (1, vec![-1.0]));
    let endless = || choice(0, &[1]).worth(4.0);
    assert_eq!(results(&[0], endless(), false), (9, vec![4.0]));
    assert_eq!(results(&[0, 1], endless(), false), (9, vec![0.0; 2]));
    assert_eq!(results(&[0, 1], endless(), true), (3, vec![0.0; 2]));
}

#[test]
fn starts_are_taken_in_turn_and_an_endless_run_yields_as_it_goes() {
    let (run, mut search) =
        (SelfPlay::new(nim(1)).starts([5, 6, 7].map(nim)).games(u64::MAX), untrained(4));
    for episode in run.play(&mut search).take(300).map(Result::unwrap) {
        assert_eq!(u64::from(episode.samples()[0].position().sticks), 5 + episode.number() % 3);
    }
    assert!(play(SelfPlay::new(nim(5)).games(2).shard(3, 3), &mut search).is_empty());
}

/// A learner with a row for each heap of Nim: a policy, and the mover's value.
#[derive(Default)]
struct Rows(HashMap<u32, ([f32; 3], f32)>);

const BLANK: ([f32; 3], f32) = ([1.0 / 3.0; 3], 0.0);

impl PolicyValue<Nim> for Rows {
    fn predict(&mut self, batch: &Positions<Nim>, out: &mut Predictions) -> Result<(), Error> {
        for (game, takes) in batch.iter() {
            let (policy, own) = *self.0.get(&game.sticks).unwrap_or(&BLANK);
            out.push(
                policy.into_iter().take(takes.len()),
                if game.mover == 0 { [own, -own] } else { [-own, own] },
            );
        }
        Ok(())
    }
}

#[test]
fn a_table_learns_nim_from_four_playouts_a_move() {
    let mut search = Puct::new(Rows::default(), 0).playouts(4);
    for round in 0..20 {
        let run = SelfPlay::new(nim(1)).starts((1..=21).map(nim)).games(42).seed(round);
        for sample in play(run, &mut search).iter().flat_map(Episode::samples) {
            let (policy, own) =
                search.network_mut().0.entry(sample.position().sticks).or_insert(BLANK);
            *own += 0.1 * (sample.result() - *own);
            policy.iter_mut().for_each(|share| *share *= 0.9);
            sample
                .report()
                .shares()
                .for_each(|(&take, share)| policy[take as usize - 1] += 0.1 * share);
        }
    }
    let mut policy_alone = search.playouts(1);
    for sticks in (1..=21).filter(|sticks| sticks % 4 != 0) {
        assert_eq!(*think(&mut policy_alone, &nim(sticks)).best_move(), sticks % 4, "{sticks}");
    }
}
