//! Monte Carlo tree search.

mod abort;
mod amaf;
mod back_up;
mod grow;
mod history;
mod kept;
mod leaf_value;
mod margin;
mod move_ids;
mod node;
mod playout;
mod priors;
mod proof_positions;
mod prove;
pub(super) mod puct;
mod rave;
mod rollout;
mod select;
mod standings;
mod threads;
mod tree;
mod trust;
mod worker;

use std::fmt;

use self::history::MoveHistory;
use self::kept::TreeKey;
use self::standings::{Findings, MoveStandings};
use self::threads::{MctsThreads, work_together};
use self::tree::{MctsTree, ROOT};
use self::worker::{Knowledge, MctsTask, MctsWorker};
use crate::core::key;
use crate::eval::Blind;
use crate::runtime::threads::HandOver;
use crate::search::Rollout;
use crate::search::common::{Played, ProgressCallback, Request, TimeManager, best, root_player};
use crate::{Analyze, Error, Evaluator, Game, Limits, Player, Report, Rng, Search, Turn};

const DEFAULT_EXPLORATION: f32 = 0.7;
const DEFAULT_MEMORY: usize = 256 << 20;

/// Monte Carlo tree search: plays many quick games, called playouts, and grows a tree towards the
/// moves that win them. It needs no evaluator, and each team plays for itself.
///
/// ```
/// # use plywise::prelude::*;
/// # #[derive(Clone, Hash)] struct Nim { sticks: u8, mover: Player }
/// # impl Game for Nim {
/// #     type Move = u8;
/// #     fn players(&self) -> usize { 2 }
/// #     fn turn(&self) -> Turn {
/// #         if self.sticks == 0 { Turn::Over(Outcome::Loss(self.mover)) } else { Turn::Player(self.mover) }
/// #     }
/// #     fn moves(&self, moves: &mut Moves<u8>) { moves.extend(1..=self.sticks.min(3)) }
/// #     fn play(&mut self, take: &u8) { self.sticks -= take; self.mover = 1 - self.mover }
/// # }
/// let report = Mcts::new(1).search(&Nim { sticks: 15, mover: 0 }, &Limits::nodes(100_000))?;
/// assert_eq!(*report.best_move(), 3);
/// assert!(report.is_proven());
/// # Ok::<(), plywise::Error>(())
/// ```
///
/// # What it learns
///
/// A playout tells about every move in it, not only the first. So the search keeps statistics on
/// equal moves wherever they are played, and with them steers both the tree (RAVE) and the later
/// playouts. It measures how well they predict results in this game, and falls back on UCT where
/// they do not. It also notes which moves win on the spot, and takes a wide win as better evidence
/// than a narrow one. All this lasts until [`Search::reset`].
///
/// It works best if a move says what it does: a cell rather than a place in a list. With no
/// playouts, as with [`leaves`](Self::leaves) alone, or with over 15 players or 32,768 moves, the
/// search is plain UCT.
///
/// # Limits
///
/// It needs a time limit, a node limit, a stop or a number of [`playouts`](Self::playouts), and
/// returns [`Error::NoLimit`] otherwise. A node is one move played, in the tree or beyond it, so a
/// playout costs as many nodes as it is long; a look for a move that ends the game is free. A depth
/// limit ends every playout at that depth. A report's depth is the length of its line.
///
/// # Scores
///
/// A score is the mean result of the move's playouts, from −1 for a loss to 1 for a win. At
/// [`Outcome::Points`](crate::Outcome::Points) the team with the most points wins. A player or a
/// team with no rival maximises its points instead, and its score is their mean. So does every team
/// with [`expected_points`](Self::expected_points).
///
/// [`Report::shares`] has each move's share of the visits, among the moves that are not proven lost.
/// A proven report gives it all to its move. In an analysis, the first report has the shares.
///
/// Where the tree reaches the end of the game it proves results, and the search ends once the root
/// is proven. "Win in 7" then means that the move forces a win within 7 moves, though a quicker one
/// may exist; a loss may likewise come sooner than stated. Among three or more teams a proof assumes
/// that each prefers winning alone to a shared win, that to a draw, and a draw to a loss.
///
/// [`Analyze::analyze`] shares half of its playouts equally among the moves, and grows a wider
/// tree, so that each has a fair score. A move that no playout reached has none.
///
/// # Keeping the tree
///
/// Another search of the same position, with the same depth limit, goes on with the same tree, so
/// many short calls add up to a long one. [`Search::observe`] keeps the part below the move played.
/// A proven win or loss is kept even without that. Any other position starts a new tree. None of
/// this takes longer for a larger tree.
#[derive(Clone)]
pub struct Mcts<G: Game, L = Blind, P = Blind, R = Blind> {
    /// One for each thread. The first runs on the caller's.
    workers: Vec<MctsWorker<G::Move, L, P, R>>,
    hand_over: Option<MctsThreads<G, L, P, R>>,
    options: MctsOptions,
    played: Played,
}

#[derive(Clone, Copy, Debug)]
struct MctsOptions {
    seed: u64,
    threads: usize,
    exploration: f32,
    memory: usize,
    playout_cap: Option<u32>,
    playouts: Option<u64>,
    expected_points: bool,
}

impl<G: Game> Mcts<G> {
    /// A search whose random numbers depend on `seed` alone.
    pub fn new(seed: u64) -> Self {
        let options = MctsOptions {
            seed,
            threads: 1,
            exploration: DEFAULT_EXPLORATION,
            memory: DEFAULT_MEMORY,
            playout_cap: None,
            playouts: None,
            expected_points: false,
        };
        Self::with(Knowledge { leaves: None, priors: None, rollout: None }, options)
    }
}

impl<G: Game, L, P, R> Mcts<G, L, P, R> {
    /// Values each new leaf with `evaluator` instead of playing on at random. To play a few random
    /// moves first, also set [`playout_cap`](Self::playout_cap).
    ///
    /// A win is worth the larger end of [its range](Evaluator::range), or with no range the largest
    /// estimate seen so far and at least 1; a loss is worth the opposite. A tight range plays best.
    /// A player with no rival maximises the evaluator's values, [`Evaluator::finished`] included.
    #[must_use]
    pub fn leaves<E: Evaluator<G>>(mut self, evaluator: E) -> Mcts<G, E, P, R> {
        let Knowledge { priors, rollout, .. } = self.workers.swap_remove(0).knowledge;
        Mcts::with(Knowledge { leaves: Some(evaluator), priors, rollout }, self.options)
    }

    /// Explores the moves that `evaluator` likes sooner and more, which pays where there are many.
    ///
    /// Moves are ranked by [`Evaluator::priority`], then by the estimate after each, which costs a
    /// node. The move of rank r waits until its position has had r² playouts.
    #[must_use]
    pub fn priors<E: Evaluator<G>>(mut self, evaluator: E) -> Mcts<G, L, E, R> {
        let Knowledge { leaves, rollout, .. } = self.workers.swap_remove(0).knowledge;
        Mcts::with(Knowledge { leaves, priors: Some(evaluator), rollout }, self.options)
    }

    /// Has `rollout` play the players' moves beyond the tree, one at a time or all at once. A move
    /// that is not legal makes the search return [`Error::IllegalMove`].
    ///
    /// [`Rollout::finish`] is not used with a depth limit, a [`playout_cap`](Self::playout_cap) or
    /// [`leaves`](Self::leaves), which all end a playout early.
    #[must_use]
    pub fn rollout<S: Rollout<G>>(mut self, rollout: S) -> Mcts<G, L, P, S> {
        let Knowledge { leaves, priors, .. } = self.workers.swap_remove(0).knowledge;
        Mcts::with(Knowledge { leaves, priors, rollout: Some(rollout) }, self.options)
    }

    /// With `true`, each team plays for the most [points](Game::points) of its own, whoever wins, and
    /// a score is their mean. So losing by 1 is better than losing by 26. With
    /// [`leaves`](Self::leaves), the evaluator's values take the place of the points.
    ///
    /// Nothing is then proven between rivals.
    #[must_use]
    pub fn expected_points(mut self, enabled: bool) -> Self {
        self.options.expected_points = enabled;
        self.reseed();
        self
    }

    /// Ends each call after this many playouts, with [`StopReason::Nodes`](crate::StopReason::Nodes),
    /// unless a limit ends it first.
    #[must_use]
    pub fn playouts(mut self, playouts: u64) -> Self {
        self.options.playouts = Some(playouts);
        self
    }

    /// Ends a playout this many moves beyond the tree, chance included. The default is 1,000, or 0
    /// with [`leaves`](Self::leaves).
    ///
    /// With no evaluator such a playout is a draw, or is worth a lone player's points so far.
    #[must_use]
    pub fn playout_cap(mut self, moves: u32) -> Self {
        self.options.playout_cap = Some(moves);
        self
    }

    /// Sets how much the search explores: higher searches wider, lower searches deeper. The default is
    /// 0.7. In plain UCT it is c in the bound `mean + c · spread · √(ln N / n)`, where the spread runs
    /// from the lowest result seen to the highest.
    ///
    /// It must be finite and not negative, or the search returns [`Error::Invalid`].
    #[must_use]
    pub fn exploration(mut self, exploration: f32) -> Self {
        self.options.exploration = exploration;
        self
    }

    /// Caps the tree and the moves' statistics at this many bytes; the default is 256 MiB. A full
    /// tree stops growing, and playouts go on improving its scores.
    ///
    /// Memory is taken as the tree grows, and a tree that the system gives no more is full. The
    /// root's moves are kept whatever the cap, and heap memory that moves own is not counted.
    #[must_use]
    pub fn memory(mut self, bytes: usize) -> Self {
        self.options.memory = bytes;
        self.start_afresh();
        self
    }

    /// Searches on this many threads; 0 means one for each core. Call it after
    /// [`leaves`](Self::leaves), [`priors`](Self::priors) and [`rollout`](Self::rollout), whose
    /// arguments it clones, or the search returns [`Error::Invalid`].
    ///
    /// Each thread grows a tree of its own, with an equal share of the nodes, the playouts and the
    /// memory, and their results are pooled. They last for one call. Where none can be started,
    /// the caller's thread does all the work. A panic on any of them reaches the caller.
    #[must_use]
    pub fn threads(mut self, threads: usize) -> Self
    where
        G: Game<Move: Send> + Send,
        L: Evaluator<G> + Clone + Send,
        P: Evaluator<G> + Clone + Send,
        R: Rollout<G> + Clone + Send,
    {
        self.options.threads = crate::runtime::threads::count(threads);
        self.start_afresh();
        self.workers.truncate(1);
        while self.workers.len() < self.options.threads {
            self.workers.push(self.workers[0].clone());
        }
        self.hand_over = HandOver::new(threads, work_together::<G, L, P, R> as _);
        self.reseed();
        self
    }

    /// The playouts that the kept tree rests on, from all calls. A thread's count stops growing at
    /// `u32::MAX`.
    pub fn playouts_so_far(&self) -> u64 {
        let threads = self.findings_about(self.workers[0].kept.key);
        threads.map(|findings| u64::from(findings.tree[ROOT].visits)).sum()
    }

    /// The evaluator that was given to [`leaves`](Self::leaves).
    pub fn evaluator(&self) -> Option<&L> {
        self.workers[0].knowledge.leaves.as_ref()
    }

    /// That evaluator, to change it. The search forgets its tree, whose scores rest on it.
    pub fn evaluator_mut(&mut self) -> Option<&mut L> {
        self.reseed();
        // The other threads clone it again when they next work.
        self.workers[1..].iter_mut().for_each(|helper| helper.knowledge.leaves = None);
        self.workers[0].knowledge.leaves.as_mut()
    }

    fn with(knowledge: Knowledge<L, P, R>, options: MctsOptions) -> Self {
        let mut search = Self {
            workers: vec![MctsWorker::new(knowledge)],
            hand_over: None,
            options,
            played: Played::default(),
        };
        search.reseed();
        search
    }

    fn reseed(&mut self) {
        for (number, worker) in (0..).zip(&mut self.workers) {
            worker.kept.key = None;
            worker.history = MoveHistory::default();
            worker.rng = Rng::new(self.options.seed ^ key::mix(number));
        }
    }

    /// Also gives the memory back.
    fn start_afresh(&mut self) {
        self.reseed();
        self.workers.iter_mut().for_each(|worker| worker.kept.tree = MctsTree::new());
    }

    fn findings_about(
        &self,
        tree_key: Option<TreeKey>,
    ) -> impl Iterator<Item = Findings<'_, G::Move>> {
        let workers = self.workers.iter();
        workers
            .filter(move |w| tree_key.is_some() && w.kept.key == tree_key)
            .map(MctsWorker::findings)
    }
}

impl<G: Game, L: Evaluator<G>, P: Evaluator<G>, R: Rollout<G>> Mcts<G, L, P, R> {
    fn run(
        &mut self,
        game: &G,
        request: Request<'_, G::Move>,
    ) -> Result<Vec<Report<G::Move>>, Error> {
        let manager = TimeManager::new(game, request.limits);
        manager.run(request, &mut |request| self.grow(game, request))
    }

    fn grow(
        &mut self,
        game: &G,
        request: Request<'_, G::Move>,
    ) -> Result<Vec<Report<G::Move>>, Error> {
        let Request { limits, count, mut progress } = request;
        let budget = limits.start();
        let player = root_player(game, limits)?;
        if !limits.can_interrupt() && self.options.playouts.is_none() {
            return Err(Error::NoLimit);
        }
        self.check_options()?;
        let tree_key = TreeKey::of(game, &self.played, limits.max_depth());
        let repetition = self.played.repetition(game);
        let task = MctsTask { options: self.options, tree_key, player, repetition, count };
        let interim = progress.as_mut().map(|show| &mut **show as ProgressCallback<'_, G::Move>);
        let work_done = match self.hand_over {
            Some(HandOver { function, .. }) => {
                function(&mut self.workers, game, task, budget, interim)?
            }
            None => self.workers[0].work(game, task, budget, interim)?,
        };
        self.agree_on_a_win(tree_key, game.team(player));
        let threads = self.findings_about(Some(tree_key));
        let reports = MoveStandings::new(game, player, threads, work_done).analysis(count);
        if let Some(progress) = progress {
            progress(&reports[0]);
        }
        Ok(reports)
    }

    /// Where the worth of a win grows with the estimates seen, values every proof by the latest.
    fn agree_on_a_win(&mut self, tree_key: TreeKey, team: Player) {
        let workers = || self.workers.iter().filter(|worker| worker.kept.key == Some(tree_key));
        let win = workers().map(|worker| worker.kept.seen.largest).fold(0.0, f64::max);
        for worker in self.workers.iter_mut().filter(|worker| worker.kept.key == Some(tree_key)) {
            if worker.kept.seen.averaged_at < win {
                worker.kept.tree.revalue(team, win);
            }
        }
    }

    fn check_options(&self) -> Result<(), Error> {
        let (name, expected) = if !(0.0..f32::INFINITY).contains(&self.options.exploration) {
            ("`Mcts::exploration`", "finite and not negative")
        } else if self.workers.len() != self.options.threads {
            ("`Mcts::threads`", "called after `leaves`, `priors` and `rollout`")
        } else {
            return Ok(());
        };
        Err(Error::Invalid { name, expected })
    }
}

impl<G: Game, L: Evaluator<G>, P: Evaluator<G>, R: Rollout<G>> Search<G> for Mcts<G, L, P, R> {
    fn search(&mut self, game: &G, limits: &Limits) -> Result<Report<G::Move>, Error> {
        self.run(game, Request::best_move(limits)).map(best)
    }

    fn search_with_progress(
        &mut self,
        game: &G,
        limits: &Limits,
        progress: &mut dyn FnMut(&Report<G::Move>),
    ) -> Result<Report<G::Move>, Error> {
        self.run(game, Request::with_progress(limits, progress)).map(best)
    }

    fn observe(&mut self, before: &G, mv: &G::Move) {
        let old = TreeKey::of(before, &self.played, None);
        self.played.observe(before, mv);
        // It is called only for a move of the tree, which is legal.
        let mut new = || {
            let mut after = before.clone();
            after.play(mv);
            TreeKey::of(&after, &self.played, None)
        };
        for worker in &mut self.workers {
            worker.kept.follow(old, mv, &mut new);
            if before.turn() != Turn::Chance {
                worker.history.observe(mv);
            }
        }
    }

    fn reset(&mut self, seed: u64) {
        self.options.seed = seed;
        self.played = Played::default();
        self.reseed();
    }
}

impl<G: Game, L: Evaluator<G>, P: Evaluator<G>, R: Rollout<G>> Analyze<G> for Mcts<G, L, P, R> {
    fn analyze(
        &mut self,
        game: &G,
        limits: &Limits,
        count: usize,
    ) -> Result<Vec<Report<G::Move>>, Error> {
        self.run(game, Request::analysis(limits, count))
    }
}

impl<G: Game, L, P, R> fmt::Debug for Mcts<G, L, P, R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Mcts")
            .field("options", &self.options)
            .field("playouts_so_far", &self.playouts_so_far())
            .finish_non_exhaustive()
    }
}
