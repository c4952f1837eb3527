use super::sequence_form::{Assessment, SequenceForm};
use super::table::{Method, RegretTable};
use super::walk::{Chooser, OpenPosition, Reached, Registry, TreeWalk};
use super::{DEFAULT_MEMORY, Strategy};
use crate::core::error::require;
use crate::hidden::{InformationSets, mix};
use crate::{Error, Game, Limits, Search};

/// Measures how much a strategy or a bot loses to an opponent who knows how it plays, and replies
/// perfectly without seeing its secrets. It walks the whole game, which must be
/// [one that `Cfr` takes](super#the-games-that-it-takes).
///
/// ```
/// use plywise::equilibrium::BestResponse;
/// use plywise::hidden::InformationSets;
/// use plywise::prelude::*;
///
/// fn weakness<G: InformationSets>(start: G, bot: impl Search<G>) -> Result<f64, plywise::Error> {
///     let assessment = BestResponse::new(start).against_moves(bot, &Limits::nodes(1000), 100)?;
///     Ok(assessment.exploitability())
/// }
/// ```
///
/// A bot is asked in every position that its own play can reach, after it has been
/// [reset](Search::reset) and has [observed](Search::observe) the moves that lead there. So even a
/// bot that peeks is measured as it plays. Its choices are taken to be independent of each other.
#[derive(Clone, Debug)]
#[must_use]
pub struct BestResponse<G> {
    start: Box<G>,
    memory: usize,
    limits: Limits,
}

/// A bot's probability for each move of the last position on a line.
type Policy<'a, G> = &'a mut dyn FnMut(&[OpenPosition<G>]) -> Result<Vec<f64>, Error>;

impl<G: InformationSets> BestResponse<G> {
    /// For the game that begins at `start`.
    pub fn new(start: G) -> Self {
        Self { start: Box::new(start), memory: DEFAULT_MEMORY, limits: Limits::none() }
    }

    /// Caps a measurement at this many bytes; the default is 1 GiB.
    pub fn memory(mut self, bytes: usize) -> Self {
        self.memory = bytes;
        self
    }

    /// Gives a measurement up when the time, the nodes or a stop run out. A node is a position of
    /// the game, and the limits are watched between positions. A depth is [`Error::Invalid`].
    pub fn limits(mut self, limits: Limits) -> Self {
        self.limits = limits;
        self
    }

    /// Measures a strategy exactly.
    ///
    /// # Errors
    ///
    /// [`Error::UnsuitableGame`], [`Error::TooDeep`], [`Error::OutOfMemory`] or
    /// [`Error::LimitReached`]; and those of the strategy's search, if it is for another game.
    pub fn against(&self, strategy: &Strategy) -> Result<Assessment, Error> {
        let (form, Registry { mut table, .. }) = self.walk(&mut |_, _| Ok(()))?;
        for set in 0..table.sets.len() {
            let ((player, bytes), sequences) = (table.sets.get(set), table.sequences(set));
            let probabilities = strategy.probabilities(player, bytes, sequences.len())?;
            table.sums[sequences].copy_from_slice(&probabilities);
        }
        Ok(form.assess(&table))
    }

    /// Measures any bot by the moves that it plays with this many `seeds`, and `limits` for each.
    ///
    /// One seed gives the exact figure for a bot that uses no randomness. For any other, the
    /// opponent also exploits the luck of the draws, so the figure tends to be too high, by less as
    /// the seeds grow.
    ///
    /// # Errors
    ///
    /// Those of [`against`](Self::against) and of the bot; [`Error::IllegalMove`] for its move;
    /// and [`Error::Invalid`] if `seeds` is 0.
    pub fn against_moves(
        &self,
        mut bot: impl Search<G>,
        limits: &Limits,
        seeds: u32,
    ) -> Result<Assessment, Error> {
        require(seeds > 0, "the seeds of `BestResponse::against_moves`", "at least 1")?;
        self.against_policy(&mut |line| {
            let last = &line[line.len() - 1];
            let mut policy = vec![0.0; last.moves.len()];
            // The same seeds throughout a set, so that a fair bot plays alike there.
            let Chooser::Player { first, .. } = last.chooser else { return Ok(policy) };
            for number in 0..seeds {
                lead_up(&mut bot, line, u64::from(first) << 32 | u64::from(number));
                let report = bot.search(&last.game, limits)?;
                policy[place_of(report.best_move(), &last.moves)?] += 1.0;
            }
            Ok(policy)
        })
    }

    /// Measures a bot that draws its move from its [shares](crate::Report::shares), by asking for
    /// those once in each position. The shares of [`Mcts`](crate::search::Mcts) are not how it plays,
    /// so measure that with [`against_moves`](Self::against_moves).
    ///
    /// # Errors
    ///
    /// Those of [`against`](Self::against) and of the bot, and [`Error::IllegalMove`] for its move.
    pub fn against_shares(
        &self,
        mut bot: impl Search<G>,
        limits: &Limits,
    ) -> Result<Assessment, Error> {
        self.against_policy(&mut |line| {
            let last = &line[line.len() - 1];
            let mut policy = vec![0.0; last.moves.len()];
            lead_up(&mut bot, line, 0);
            for (mv, share) in bot.search(&last.game, limits)?.shares() {
                policy[place_of(mv, &last.moves)?] += f64::from(share);
            }
            Ok(policy)
        })
    }

    fn against_policy(&self, policy: Policy<'_, G>) -> Result<Assessment, Error> {
        // One for each position on the line. It is empty where the bot is not asked.
        let mut policies: Vec<Vec<f64>> = Vec::new();
        let (mut value, mut payoffs) = (0.0, [vec![0.0], vec![0.0]]);
        let (form, _) = self.walk(&mut |walk, reached| {
            let line = &walk.line[..];
            let is_ending = matches!(reached, Reached::Ending { .. });
            policies.truncate(line.len() - usize::from(!is_ending));
            let own = own_reach(line, &policies);
            payoffs.iter_mut().for_each(|it| it.resize(walk.registry.table.sums.len(), 0.0));
            match reached {
                Reached::Ending { reach, payoff } => {
                    let payoff = reach.chance * payoff;
                    value += own[0] * own[1] * payoff;
                    payoffs[0][reach.sequences[0] as usize] += own[1] * payoff;
                    payoffs[1][reach.sequences[1] as usize] -= own[0] * payoff;
                }
                Reached::Choice { player, .. } if own[player] > 0.0 => {
                    policies.push(mix(policy(line)?.iter().copied()).collect());
                }
                _ => policies.push(Vec::new()),
            }
            Ok(())
        })?;
        Ok(form.respond(value, payoffs))
    }

    /// Shows `visit` every position of the game.
    fn walk(&self, visit: Visitor<'_, G>) -> Result<(SequenceForm, Registry), Error> {
        let name = "`BestResponse::limits`";
        require(self.limits.max_depth().is_none(), name, "without a depth")?;
        let table = RegretTable::new(Method::Discounted);
        let mut walk = TreeWalk::new(self.start.clone(), table, self.memory);
        walk.check_start()?;
        let (mut form, mut budget) = (SequenceForm::default(), self.limits.start());
        while let Some(reached) = form.grow(&mut walk)? {
            budget.spend()?;
            if let Reached::Choice { sequences, is_first_visit: true, .. } = &reached {
                let memory = &mut walk.registry.memory;
                // The lists that grow with the walk may have as much again to spare.
                let bytes = 2 * sequences.len() * SequenceForm::ASSESSING_BYTES;
                memory.take(bytes).map_err(|_| memory.error())?;
            }
            visit(&walk, reached)?;
        }
        Ok((form, walk.registry))
    }
}

type Visitor<'a, G> = &'a mut dyn FnMut(&TreeWalk<G>, Reached) -> Result<(), Error>;

/// For each seat, the probability that the bot makes that seat's moves on the line.
fn own_reach<G: Game>(line: &[OpenPosition<G>], policies: &[Vec<f64>]) -> [f64; 2] {
    let mut reach = [1.0; 2];
    for (position, policy) in line.iter().zip(policies) {
        if let Chooser::Player { player, .. } = position.chooser {
            reach[player] *= policy.get(position.taken).unwrap_or(&0.0);
        }
    }
    reach
}

/// Starts a game for `bot`, and shows it the moves to the last position of `line`.
fn lead_up<G: Game>(bot: &mut impl Search<G>, line: &[OpenPosition<G>], seed: u64) {
    bot.reset(seed);
    for position in &line[..line.len() - 1] {
        bot.observe(&position.game, &position.moves[position.taken]);
    }
}

fn place_of<M: Eq + std::fmt::Debug>(mv: &M, legal: &[M]) -> Result<usize, Error> {
    legal.iter().position(|it| it == mv).ok_or_else(|| Error::illegal_move(mv, legal))
}
