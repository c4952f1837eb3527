//! What turns a recursion into a [`Search`](crate::Search). It is the same for all three.

use crate::search::common::{Past, Ties};

/// What a textbook search keeps between calls.
#[derive(Clone, Debug)]
pub(super) struct Shell<E> {
    pub(super) evaluator: E,
    pub(super) past: Past,
    pub(super) ties: Ties,
}

/// Gives `$name`, which wraps a [`Shell`], its constructors and its traits. `$forced` says whether
/// its wins hold against any play, and `$score_move` starts its recursion.
macro_rules! textbook_search {
    ($name:ident, forced: $forced:literal, $score_move:expr) => {
        const _: () = {
            use $crate::search::common::{
                Context, Past, Request, RootSearch, Ties, TimeManager, best,
            };
            use $crate::search::textbook::Observer;
            use $crate::{Analyze, Error, Limits, Report, Search};

            impl<E> $name<E> {
                /// A search that values its leaves with `evaluator`.
                pub fn new(evaluator: E) -> Self {
                    let (past, ties) = (Past::default(), Ties::default());
                    Self { shell: Shell { evaluator, past, ties } }
                }

                /// Chooses uniformly among root moves of equal value.
                #[must_use]
                pub fn random_ties(mut self, seed: u64) -> Self {
                    self.shell.ties = Ties::random(seed);
                    self
                }

                /// The evaluator.
                pub fn evaluator(&self) -> &E {
                    &self.shell.evaluator
                }

                /// The evaluator, to change it. The search remembers none of its answers.
                pub fn evaluator_mut(&mut self) -> &mut E {
                    &mut self.shell.evaluator
                }

                fn run<G: Game>(
                    &mut self,
                    game: &G,
                    request: Request<'_, G::Move>,
                ) -> Result<Vec<Report<G::Move>>, Error>
                where
                    E: Evaluator<G>,
                {
                    let manager = TimeManager::new(game, request.limits);
                    manager.run(request, &mut |request| self.deepen(game, request, None))
                }

                pub(crate) fn deepen<'a, G: Game>(
                    &'a mut self,
                    game: &G,
                    request: Request<'_, G::Move>,
                    observer: Option<&'a mut dyn Observer<G::Move>>,
                ) -> Result<Vec<Report<G::Move>>, Error>
                where
                    E: Evaluator<G>,
                {
                    let Shell { evaluator, past, ties } = &mut self.shell;
                    let searcher = &mut TextbookSearcher {
                        context: Context::new(evaluator, past, game, request.limits)?,
                        observer,
                        score_move: $score_move,
                        results_are_forced: $forced,
                    };
                    let root = RootSearch::of(game, &request, ties, None)?;
                    Ok(root.search(None, searcher, game, request)?.1)
                }
            }

            impl Default for $name {
                fn default() -> Self {
                    Self::new(Blind)
                }
            }

            impl<G: Game, E: Evaluator<G>> Search<G> for $name<E> {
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
                    self.shell.past.observe(before, mv);
                }

                fn reset(&mut self, seed: u64) {
                    self.shell.past.clear();
                    self.shell.ties.reset(seed);
                }
            }

            impl<G: Game, E: Evaluator<G>> Analyze<G> for $name<E> {
                fn analyze(
                    &mut self,
                    game: &G,
                    limits: &Limits,
                    count: usize,
                ) -> Result<Vec<Report<G::Move>>, Error> {
                    self.run(game, Request::analysis(limits, count))
                }
            }
        };
    };
}
pub(super) use textbook_search;
