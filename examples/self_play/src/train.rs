//! The loop: the network plays a round of games, while it learns from those of the rounds before.

use std::path::Path;
use std::sync::atomic::{AtomicU32, Ordering};
use std::thread;
use std::time::Instant;

use plywise::Rng;
use plywise::learn::{Episode, SelfPlay};
use plywise::search::Puct;

use crate::checkpoint::{Checkpoint, CurvePoint};
use crate::cli::{Args, Training};
use crate::games::Encoding;
use crate::learner::Learner;
use crate::matrices::Matrices;
use crate::network::Network;
use crate::openings::openings;
use crate::view::TrainingView;
use crate::{Result, exam};

/// The learning rate falls from this, in a straight line, to a twentieth of it.
const FIRST_RATE: f64 = 4e-3;
/// With several for each thread, the one that learns can help once it is done.
const SHARDS_A_THREAD: u32 = 3;
const BATCH: usize = 64;
/// A point of the curve takes a match, so there are at most this many, and this many rounds apart.
const CURVE_POINTS: f64 = 20.0;
const CURVE_ROUNDS: u32 = 10;

/// Trains the network in `file`, or a new one, and saves it there after each round.
pub fn train<G: Encoding>(file: &Path, args: &Args) -> Result<Network<G>> {
    let training = &args.training;
    let mut state = if file.exists() {
        Checkpoint::load(file)?
    } else {
        let rng = &mut Rng::new(args.seed);
        let mut state = Checkpoint::new(Matrices::untrained(training.width, training.blocks, rng)?);
        state.curve.push(measure(&state, args, [f32::NAN; 2])?);
        state.save(file)?;
        state
    };
    let done = |state: &Checkpoint<G>| share_done(training, state.rounds, state.seconds);
    let view = TrainingView::new(file, &state, done(&state))?;
    let mut network = Network::from_matrices(&state.matrices)?;
    let mut learner = Learner::new(&network)?;
    let mut losses = [f32::NAN; 2];
    let (before, started) = (state.seconds, Instant::now());
    while done(&state) < 1.0 {
        let mut rng = Rng::new(args.seed ^ Rng::new(state.rounds.into()).next_u64());
        let run = SelfPlay::new(G::default())
            .starts(openings(training.round_games, &network, &mut rng)?)
            .games(training.round_games)
            .seed(rng.next_u64());
        let rate = FIRST_RATE * (1.0 - 0.95 * done(&state));
        let (episodes, learned) =
            play_round(&run, &network, args, || learner.learn(rate, &mut rng))?;
        learner.remember(&episodes);
        losses = learned?.unwrap_or(losses);
        network = learner.snapshot()?;
        state.matrices.numbers = network.numbers()?;
        state.rounds += 1;
        state.games += episodes.len() as u64;
        state.seconds = before + started.elapsed().as_secs_f64();

        let last = state.curve.last().map_or((0, 0.0), |point| (point.rounds, point.seconds));
        let is_due = state.rounds - last.0 >= CURVE_ROUNDS
            && done(&state) - share_done(training, last.0, last.1) >= 1.0 / CURVE_POINTS;
        if is_due || done(&state) >= 1.0 {
            let point = measure(&state, args, losses)?;
            view.add(&point)?;
            state.curve.push(point);
        }
        state.save(file)?;
        view.advance(done(&state), state.games);
    }
    Ok(network)
}

/// How much of the training is done, from 0 to 1.
fn share_done(training: &Training, rounds: u32, seconds: f64) -> f64 {
    let (done, all) = match training.rounds {
        Some(all) => (rounds.into(), all.into()),
        None => (seconds, training.time.as_secs_f64()),
    };
    if done < all { done / all } else { 1.0 }
}

/// Plays the shards of `run` on every thread. This one first does `learn`.
fn play_round<G: Encoding, T>(
    run: &SelfPlay<G>,
    network: &Network<G>,
    args: &Args,
    learn: impl FnOnce() -> T,
) -> Result<(Vec<Episode<G>>, T)> {
    let (shards, next) = (SHARDS_A_THREAD * args.threads(), AtomicU32::new(1));
    let play = || {
        let mut search =
            Puct::new(network.clone(), 0).playouts(args.training.round_playouts).batch(BATCH);
        let mut episodes = Vec::new();
        let turns = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        for index in turns.take_while(|&index| index <= shards) {
            episodes.extend(run.clone().shard(index, shards).play(&mut search));
        }
        episodes
    };
    thread::scope(|scope| {
        let helpers: Vec<_> = (1..args.threads()).map(|_| scope.spawn(play)).collect();
        let learned = learn();
        let own = play();
        let others =
            helpers.into_iter().flat_map(|helper| helper.join().expect("it does not panic"));
        let mut episodes = others.chain(own).collect::<std::result::Result<Vec<_>, _>>()?;
        episodes.sort_by_key(Episode::number);
        Ok((episodes, learned))
    })
}

fn measure<G: Encoding>(
    state: &Checkpoint<G>,
    args: &Args,
    losses: [f32; 2],
) -> Result<CurvePoint> {
    let Checkpoint { rounds, games, seconds, .. } = *state;
    Ok(CurvePoint {
        rounds,
        games,
        seconds,
        losses,
        score: exam::quick_score(&Network::from_matrices(&state.matrices)?, args)?,
    })
}
