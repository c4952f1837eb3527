use std::hash::Hash;

use super::Hidden;
use super::dealing::{self, NO_WORLD};
use super::score_sums::ScoreSums;
use super::share::Share;
use crate::core::error::{Fault, require};
use crate::core::key;
use crate::core::ranking::rank_by_key;
use crate::search::common::root_player;
use crate::{Analyze, Budget, Error, Limits, Report, Rng, Search, StopReason, Turn};

const DEFAULT_WORLDS: usize = 100;
/// A world's nodes in the first round of a search that only a stop can end.
const FIRST_ROUND_NODES: u64 = 1000;

/// Plays a game with hidden information without peeking: deals worlds that fit what the player
/// knows, has another search score every move in each, and takes the best mean. [`Hidden`] has an
/// example.
///
/// Inside a world everybody sees everything. So it cannot bluff, keep a secret, or spend a move on
/// finding something out, and it expects to play its later moves knowing more than it will.
///
/// # Limits
///
/// A depth limit holds in each world. Time and nodes are shared equally among the worlds, and a try
/// at dealing is one node. Where a share is too small to score every move, there are fewer worlds
/// with larger shares. With no limit but a [`Stop`](crate::Stop), it deals round after round with
/// ever larger shares, and answers from the last finished round.
///
/// # Scores
///
/// A score is a mean over the worlds, so it is never proven or a forced result, and a line is one
/// move long. See [`win_value`](Self::win_value). The seed chooses among moves that are equal.
///
/// [`Report::shares`] is the mean of the inner search's shares, which for most searches says in how
/// many of the worlds each move was the best.
///
/// # Progress
///
/// [`search_with_progress`](Search::search_with_progress) shows the best move after each world, and
/// in later rounds after each round.
#[derive(Clone, Debug)]
pub struct Sampling<S> {
    search: S,
    rng: Rng,
    /// Apart from `rng`, so that a tie changes no deal.
    ties: Rng,
    worlds: usize,
    win_value: Option<f32>,
}

/// The caller's progress callback, if there is one.
type Listener<'a, M> = Option<&'a mut dyn FnMut(&Report<M>)>;

/// One call's work so far.
struct SamplingState<M> {
    budget: Budget,
    /// Breaks the ties, in the same way for each report of the call.
    tie_seed: u64,
    /// Who moves in every world.
    turn: Option<Turn>,
    /// `None` until a world has been dealt.
    sums: Option<ScoreSums<M>>,
    /// What ended the search of some world of this round before its depth.
    cut_by: Option<StopReason>,
    is_short_of_nodes: bool,
}

impl<S> Sampling<S> {
    /// Scores the moves in each world with `search`. The deals, and the choice among equal moves,
    /// depend on `seed` alone.
    pub fn new(search: S, seed: u64) -> Self {
        let (rng, ties) = generators(seed);
        Self { search, rng, ties, worlds: DEFAULT_WORLDS, win_value: None }
    }

    /// Deals this many worlds for a move, unless a limit comes first. The default is 100.
    ///
    /// It must be at least 1, or the search returns [`Error::Invalid`].
    #[must_use]
    pub fn worlds(mut self, worlds: usize) -> Self {
        self.worlds = worlds;
        self
    }

    /// Sets what a forced win in one world adds to a mean; a forced loss adds the opposite. The
    /// default is 1 while every estimate is within −1 to 1, and else twice the largest in size.
    ///
    /// It must be finite and positive, or the search returns [`Error::Invalid`].
    #[must_use]
    pub fn win_value(mut self, value: f32) -> Self {
        self.win_value = Some(value);
        self
    }

    /// Like [`Search::search`], for a program that does not have the real position, as when the
    /// opponent is a person or a server.
    ///
    /// # Errors
    ///
    /// Those of the inner search; [`Error::LimitReached`] if the limits run out before any world is
    /// dealt; and [`Error::Invalid`] if a million tries in a row fail before the first world, or if
    /// worlds differ in who is to move or in the legal moves.
    pub fn search_view<G: Hidden>(
        &mut self,
        view: &mut G::View,
        limits: &Limits,
    ) -> Result<Report<G::Move>, Error>
    where
        S: Analyze<G>,
    {
        let state = self.sample::<G>(view, None, limits.start(), None)?;
        self.reports(&state, 1).pop().ok_or(Error::LimitReached)
    }

    fn sample<G: Hidden>(
        &mut self,
        view: &mut G::View,
        turn: Option<Turn>,
        budget: Budget,
        mut listener: Listener<'_, G::Move>,
    ) -> Result<SamplingState<G::Move>, Error>
    where
        S: Analyze<G>,
    {
        self.check_options()?;
        let limits = budget.remaining();
        let has_only_a_stop = limits.can_interrupt()
            && (limits.max_depth(), limits.max_time(), limits.max_nodes()) == (None, None, None);
        let mut nodes = has_only_a_stop.then_some(FIRST_ROUND_NODES);
        let tie_seed = self.ties.next_u64();
        let mut state = SamplingState {
            budget,
            tie_seed,
            turn,
            sums: None,
            cut_by: None,
            is_short_of_nodes: false,
        };
        self.round(view, nodes, &mut state, &mut listener)?;
        while has_only_a_stop && state.is_short_of_nodes && state.budget.spend().is_ok() {
            let finished = state.sums.take();
            (state.cut_by, state.is_short_of_nodes) = (None, false);
            nodes = nodes.map(|nodes| nodes.saturating_mul(4));
            self.round(view, nodes, &mut state, &mut None)?;
            if state.budget.stop_reason().is_some() {
                state.sums = finished;
            } else {
                self.show(&state, &mut listener);
            }
        }
        Ok(state)
    }

    /// Deals and searches the worlds, each with `nodes` if that is given.
    fn round<G: Hidden>(
        &mut self,
        view: &mut G::View,
        nodes: Option<u64>,
        state: &mut SamplingState<G::Move>,
        listener: &mut Listener<'_, G::Move>,
    ) -> Result<(), Error>
    where
        S: Analyze<G>,
    {
        let mut least = Share::default();
        for worlds_left in (1..=self.worlds).rev() {
            let Some(world) = self.deal::<G>(view, state)? else { break };
            let moves = world.legal_moves();
            let sums = state.sums.get_or_insert_with(|| ScoreSums::new(&moves));
            if *state.turn.get_or_insert(world.turn()) != world.turn() || !sums.is_about(&moves) {
                return Err(UNFIT_WORLD);
            }
            let (share, limits) = least.of(state.budget.remaining(), worlds_left);
            let limits = nodes.into_iter().fold(limits, Limits::with_nodes);
            let reports = self.search.analyze(&world, &limits, usize::MAX)?;
            let is_counted = sums.add(&reports);
            if !is_counted {
                least = share.doubled();
            }
            let spent = reports.iter().map(Report::nodes).max().unwrap_or(0);
            state.budget.charge(spent);
            state.is_short_of_nodes |= nodes.is_some_and(|nodes| spent >= nodes);
            let reason = reports.first().map(Report::stop_reason);
            let cut_by = reason.filter(|r| !matches!(r, StopReason::Proven | StopReason::Depth));
            state.cut_by = cut_by.or(state.cut_by);
            if is_counted {
                self.show(state, listener);
            }
        }
        Ok(())
    }

    /// `None` when the limits run out, or when worlds are too rare to find another.
    fn deal<G: Hidden>(
        &mut self,
        view: &mut G::View,
        state: &mut SamplingState<G::Move>,
    ) -> Result<Option<Box<G>>, Error> {
        match dealing::deal(view, &mut self.rng, &mut state.budget) {
            Ok(None) if state.sums.is_none() => Err(NO_WORLD),
            dealt => Ok(dealt.ok().flatten()),
        }
    }

    /// Empty if no world was dealt.
    fn reports<M: Clone + Eq + Hash>(
        &self,
        state: &SamplingState<M>,
        count: usize,
    ) -> Vec<Report<M>> {
        let Some(sums) = &state.sums else { return Vec::new() };
        let best = sums.best(count, self.win_value, Rng::new(state.tie_seed));
        best.into_iter().map(|report| state.stamp(report)).collect()
    }

    fn show<M: Clone + Eq + Hash>(&self, state: &SamplingState<M>, listener: &mut Listener<'_, M>) {
        if let Some(listener) = listener {
            self.reports(state, 1).iter().for_each(listener);
        }
    }

    /// The `count` best moves of the real position, of which only the view is searched.
    fn choose<G: Hidden>(
        &mut self,
        game: &G,
        limits: &Limits,
        count: usize,
        listener: Listener<'_, G::Move>,
    ) -> Result<Vec<Report<G::Move>>, Error>
    where
        S: Analyze<G>,
    {
        let budget = dealing::time_manager(game, limits).even_limits(limits).start();
        let player = root_player(game, limits)?;
        let mut moves = game.legal_moves();
        if moves.is_empty() {
            return Err(Fault::NoMoves.after::<G::Move>(&[]));
        }
        let mut view = game.view(player);
        let state = self.sample::<G>(&mut view, Some(game.turn()), budget, listener)?;
        match &state.sums {
            Some(sums) if sums.is_about(&moves) => Ok(self.reports(&state, count.max(1))),
            Some(_) => Err(UNFIT_WORLD),
            None => {
                // Even the order of the real moves could give something away.
                rank_by_key(&mut moves, key::hash);
                let any_move = &moves[Rng::new(state.tie_seed).below(moves.len())];
                Ok(vec![state.stamp(Report::new(any_move.clone()))])
            }
        }
    }

    fn check_options(&self) -> Result<(), Error> {
        require(self.worlds > 0, "`Sampling::worlds`", "at least 1")?;
        let is_sound = self.win_value.is_none_or(|value| value > 0.0 && value.is_finite());
        require(is_sound, "`Sampling::win_value`", "finite and positive")
    }
}

/// One for the deals, and one for the ties.
fn generators(seed: u64) -> (Rng, Rng) {
    (Rng::new(seed), Rng::new(key::hash(&seed)))
}

const UNFIT_WORLD: Error = Error::Invalid {
    name: "every world from `Hidden::deal`",
    expected: "like the real one in who is to move and in the legal moves",
};

impl<M> SamplingState<M> {
    fn stamp(&self, report: Report<M>) -> Report<M> {
        let stop_reason = self.budget.stop_reason().or(self.cut_by).unwrap_or(StopReason::Depth);
        report.with_nodes(self.budget.nodes()).with_stop_reason(stop_reason)
    }
}

// `observe` is not passed on: it would show the inner search the real position.
impl<G: Hidden, S: Analyze<G>> Search<G> for Sampling<S> {
    fn search(&mut self, game: &G, limits: &Limits) -> Result<Report<G::Move>, Error> {
        Ok(self.analyze(game, limits, 1)?.swap_remove(0))
    }

    fn reset(&mut self, seed: u64) {
        (self.rng, self.ties) = generators(seed);
        self.search.reset(key::mix(!seed));
    }

    fn search_with_progress(
        &mut self,
        game: &G,
        limits: &Limits,
        progress: &mut dyn FnMut(&Report<G::Move>),
    ) -> Result<Report<G::Move>, Error> {
        let mut shown = None;
        let mut show = |report: &Report<G::Move>| progress(shown.insert(report.clone()));
        let report = self.choose(game, limits, 1, Some(&mut show))?.swap_remove(0);
        if shown.as_ref() != Some(&report) {
            progress(&report);
        }
        Ok(report)
    }
}

impl<G: Hidden, S: Analyze<G>> Analyze<G> for Sampling<S> {
    fn analyze(
        &mut self,
        game: &G,
        limits: &Limits,
        count: usize,
    ) -> Result<Vec<Report<G::Move>>, Error> {
        self.choose(game, limits, count, None)
    }
}
