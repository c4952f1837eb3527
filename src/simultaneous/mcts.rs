use std::fmt;

use super::regret_tree::RegretTree;
use super::{InTurns, Simultaneous};
use crate::core::key;
use crate::eval::Blind;
use crate::hidden::{
    InformationSets, Playout, PlayoutLists, PlayoutOptions, draw, root_choice, time_manager,
};
use crate::search::Rollout;
use crate::search::common::Request;
use crate::{
    Budget, Error, Game, Limits, Moves, Player, Report, Rng, Score, Search, StopReason, Turn,
};

const DEFAULT_MEMORY: usize = 256 << 20;
/// Were a set to come round again, the tree alone would never end a playout.
const LONGEST_PATH: usize = 1000;

/// Monte Carlo tree search for [simultaneous](super) moves. Each player chooses by regret matching,
/// so the search mixes its play where it must. It draws its move by the seed, and
/// [`Report::shares`] has the probabilities.
///
/// With two players of whom one wins what the other loses, the mix nears an equilibrium. With more,
/// nothing is promised.
///
/// Playouts begin at the last position without [secrets](Simultaneous::information_set), which is
/// usually this turn's. Where moves stay secret for many turns, few playouts come by the real
/// position, and if none does, the move is random and has no score.
///
/// # Limits
///
/// It needs a time limit, a node limit, a stop or a number of [`playouts`](Self::playouts), and
/// returns [`Error::NoLimit`] otherwise. A node is one player's move, or one of chance. A depth
/// limit counts whole turns from this one.
///
/// Another search from the same position goes on with the same tree, so short calls add up, as long
/// as each has room for a playout. Progress is shown whenever the playouts have doubled.
#[derive(Clone)]
pub struct SimultaneousMcts<S: Simultaneous, R = Blind> {
    options: PlayoutOptions,
    memory: usize,
    playouts: Option<u64>,
    rollout: R,
    rng: Rng,
    lists: PlayoutLists<S::Move>,
    /// With the hash of the position at which its playouts begin, and of their depth.
    kept: Option<(u64, RegretTree)>,
}

/// The real position, as far as its player knows it.
struct Situation<S: Simultaneous> {
    origin: InTurns<S>,
    /// The players' moves that a playout may make.
    depth: Option<u32>,
    player: Player,
    /// In the game that starts at the origin.
    set: Vec<u8>,
    moves: Moves<S::Move>,
}

impl<S: Simultaneous> SimultaneousMcts<S> {
    /// A search whose random numbers depend on `seed` alone. Against people, take a seed that they
    /// cannot guess.
    pub fn new(seed: u64) -> Self {
        Self {
            options: PlayoutOptions::default(),
            memory: DEFAULT_MEMORY,
            playouts: None,
            rollout: Blind,
            rng: Rng::new(seed),
            lists: PlayoutLists::new(),
            kept: None,
        }
    }
}

impl<S: Simultaneous, R> SimultaneousMcts<S, R> {
    /// Plays beyond the tree with `rollout`, instead of at random. [`Rollout::finish`] is not used
    /// with a depth limit or a [`playout_cap`](Self::playout_cap).
    #[must_use]
    pub fn rollout<N: Rollout<InTurns<S>>>(self, rollout: N) -> SimultaneousMcts<S, N> {
        let Self { options, memory, playouts, rng, lists, .. } = self;
        let options = PlayoutOptions { has_rollout: true, ..options };
        SimultaneousMcts { options, memory, playouts, rollout, rng, lists, kept: None }
    }

    /// Has each team play for the most [points](Simultaneous::points) of its own on average, instead
    /// of for a win.
    #[must_use]
    pub fn expected_points(mut self, enabled: bool) -> Self {
        self.options.expected_points = enabled;
        Self { kept: None, ..self }
    }

    /// Ends each call after this many playouts, with [`StopReason::Nodes`], unless a limit ends it
    /// first.
    #[must_use]
    pub fn playouts(mut self, playouts: u64) -> Self {
        self.playouts = Some(playouts);
        self
    }

    /// Ends a playout this many nodes beyond the tree. The default is 1,000. Such a playout is a
    /// draw, or where points count, is worth the points so far.
    #[must_use]
    pub fn playout_cap(mut self, moves: u32) -> Self {
        self.options.cap = Some(moves);
        Self { kept: None, ..self }
    }

    /// Caps the tree at this many bytes; the default is 256 MiB. A full tree stops growing, and
    /// playouts go on. The first turn is kept whatever the cap.
    #[must_use]
    pub fn memory(self, bytes: usize) -> Self {
        Self { memory: bytes, kept: None, ..self }
    }
}

impl<S: Simultaneous, R: Rollout<InTurns<S>>> SimultaneousMcts<S, R> {
    fn run(
        &mut self,
        game: &InTurns<S>,
        request: Request<'_, S::Move>,
    ) -> Result<Report<S::Move>, Error> {
        let Request { limits, mut progress, .. } = request;
        // A mixed strategy has no one best move that could settle.
        let mut budget = time_manager(game, limits).even_limits(limits).start();
        let situation = Situation::of(game, limits)?;
        if !limits.can_interrupt() && self.playouts.is_none() {
            return Err(Error::NoLimit);
        }
        let hash = key::hash(&(situation.origin.state(), situation.depth));
        // It is put back only if all goes well.
        let kept = self.kept.take().filter(|kept| kept.0 == hash);
        let mut tree = kept.map_or_else(|| RegretTree::new(self.memory), |kept| kept.1);
        let fraction = self.rng.fraction();
        for _ in 0..self.playouts.unwrap_or(u64::MAX) {
            match self.play_out(&situation, &mut tree, &mut budget) {
                Err(Error::LimitReached) => break,
                played => played?,
            }
            if let Some(show) = progress.as_mut().filter(|_| tree.playouts.is_power_of_two()) {
                show(&situation.report(&tree, fraction, &budget)?);
            }
        }
        let report = situation.report(&tree, fraction, &budget)?;
        self.kept = Some((hash, tree));
        progress.into_iter().for_each(|show| show(&report));
        Ok(report)
    }

    /// One playout, which adds at most one set for each player to the tree.
    fn play_out(
        &mut self,
        Situation { origin, depth, .. }: &Situation<S>,
        tree: &mut RegretTree,
        budget: &mut Budget,
    ) -> Result<(), Error> {
        let players = origin.players();
        let (learner, mut additions) = ((tree.playouts % players as u64) as Player, 0);
        // Even a playout that is cut off at once must bring a limit nearer.
        budget.spend()?;
        let is_choice_first = origin.turn() != Turn::Chance;
        let mut playout = Playout::new(
            Box::new(origin.clone()),
            self.options,
            *depth,
            &mut self.lists,
            &mut self.rng,
            budget,
        );
        tree.start_playout();
        for length in 0.. {
            let Some(player) = playout.next_player()? else { break };
            let edges = {
                let (set, count) = (playout.game.information_set(player), playout.moves.len());
                let mut edges = tree.find(player, set.as_ref(), count)?;
                if edges.is_none() && additions < players {
                    additions += 1;
                    let is_root = is_choice_first && length < players;
                    edges = tree.add(player, set.as_ref(), count, is_root);
                }
                edges
            };
            let Some(edges) = edges.filter(|_| length < LONGEST_PATH.max(players)) else {
                playout.finish(&mut self.rollout)?;
                break;
            };
            let index = tree.choose(edges, player == learner, playout.rng);
            playout.play_listed(index)?;
        }
        tree.learn(playout.value(learner)?);
        Ok(())
    }
}

impl<S: Simultaneous> Situation<S> {
    fn of(game: &InTurns<S>, limits: &Limits) -> Result<Self, Error> {
        let (player, moves) = root_choice(game, limits)?;
        // Starting afresh keeps the sets short in a long game.
        let (open, since) = game.last_open();
        let origin = InTurns::new(open.state().clone());
        let (mut replay, mut own_turns) = (origin.clone(), 0u32);
        for index in since {
            own_turns += u32::from(replay.turn() == game.turn());
            replay.play_index(index);
        }
        let turns = limits.max_depth().map(|depth| depth.saturating_add(own_turns));
        let depth = turns.map(|turns| turns.saturating_mul(game.players() as u32));
        let set = replay.information_set(player).as_ref().to_vec();
        Ok(Self { origin, depth, player, set, moves })
    }

    /// `fraction` draws the move.
    fn report(
        &self,
        tree: &RegretTree,
        fraction: f64,
        budget: &Budget,
    ) -> Result<Report<S::Move>, Error> {
        let count = self.moves.len();
        let (shares, value) = match tree.find(self.player, &self.set, count)? {
            Some(edges) => tree.strategy(edges),
            None => (vec![1.0 / count as f64; count], None),
        };
        let report = Report::new(self.moves[draw(shares.iter().copied(), fraction)].clone())
            .with_shares(self.moves.iter().cloned().zip(shares.iter().map(|&it| it as f32)))
            .with_nodes(budget.nodes())
            .with_stop_reason(budget.stop_reason().unwrap_or(StopReason::Nodes));
        let score = value.and_then(|value| Score::estimate(value as f32));
        Ok(score.into_iter().fold(report, |report, score| report.with_score(score).with_depth(1)))
    }
}

// `observe` is left out: the moves that it shows may be hidden.
impl<S: Simultaneous, R: Rollout<InTurns<S>>> Search<InTurns<S>> for SimultaneousMcts<S, R> {
    fn search(&mut self, game: &InTurns<S>, limits: &Limits) -> Result<Report<S::Move>, Error> {
        self.run(game, Request::best_move(limits))
    }

    fn search_with_progress(
        &mut self,
        game: &InTurns<S>,
        limits: &Limits,
        progress: &mut dyn FnMut(&Report<S::Move>),
    ) -> Result<Report<S::Move>, Error> {
        self.run(game, Request::with_progress(limits, progress))
    }

    fn reset(&mut self, seed: u64) {
        (self.rng, self.kept) = (Rng::new(seed), None);
    }
}

impl<S: Simultaneous, R> fmt::Debug for SimultaneousMcts<S, R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SimultaneousMcts").field("options", &self.options).finish_non_exhaustive()
    }
}
