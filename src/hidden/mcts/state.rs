//! The search of one information set, which lasts from call to call.

use super::MctsSettings;
use super::descent::Descent;
use super::root::RootRecords;
use super::worlds::SharedWorlds;
use crate::core::error::require;
use crate::core::key;
use crate::hidden::dealing::{self, NO_WORLD};
use crate::hidden::{Hidden, InformationSets, Playout, PlayoutLists};
use crate::search::Rollout;
use crate::{Budget, Error, Game, Moves, Player, Report, Rng, Score, StopReason, Turn};

/// The shared worlds may take one part in this many of the memory.
const WORLDS_SHARE: usize = 4;

/// What decides whether a search can go on from an earlier one.
#[derive(Clone, PartialEq)]
pub(super) struct Question<M> {
    pub player: Player,
    pub set: Vec<u8>,
    pub moves: Moves<M>,
    pub depth: Option<u32>,
}

#[derive(Clone)]
pub(super) struct SetSearch<G: Game> {
    pub question: Question<G::Move>,
    pub root: RootRecords,
    descent: Descent,
    worlds: SharedWorlds<G>,
    /// With a world's number, it decides the dice and the rollout's luck in that world.
    dice: u64,
    dealer: Rng,
    lists: PlayoutLists<G::Move>,
    /// What the last playout was worth to each player.
    values: Vec<f64>,
}

impl<G: Hidden + InformationSets> SetSearch<G> {
    pub fn new(question: Question<G::Move>, settings: &MctsSettings, rng: &mut Rng) -> Self {
        let (for_worlds, has_rollout) =
            (settings.memory / WORLDS_SHARE, settings.playout.has_rollout);
        Self {
            root: RootRecords::new(question.moves.len(), rng),
            descent: Descent::new(question.player, has_rollout, settings.memory - for_worlds),
            question,
            worlds: SharedWorlds::new(for_worlds),
            dice: rng.next_u64(),
            dealer: Rng::new(rng.next_u64()),
            lists: PlayoutLists::new(),
            values: Vec::new(),
        }
    }

    /// One playout. It counts for nothing if the budget ends it, with [`Error::LimitReached`].
    pub fn play_out(
        &mut self,
        view: &mut G::View,
        rollout: &mut impl Rollout<G>,
        settings: &MctsSettings,
        budget: &mut Budget,
    ) -> Result<(), Error> {
        let exploration = f64::from(settings.exploration);
        let first = self.root.select(exploration * self.descent.tree.spread());
        let mut rng = Rng::new(self.dice ^ key::mix(self.root.playouts_of(first)));
        // Each move's nth playout takes place in the nth world.
        let number = self.root.playouts_of(first).try_into().unwrap_or(usize::MAX);
        let world = match self.worlds.get(number) {
            Some(world) => Box::new(world.clone()),
            None => self.deal(view, budget)?,
        };
        let (options, depth, players) = (settings.playout, self.question.depth, world.players());
        let mut playout = Playout::new(world, options, depth, &mut self.lists, &mut rng, budget);
        self.descent.run(&mut playout, &self.question.moves[first], rollout, exploration)?;

        self.values.clear();
        for player in 0..players {
            self.values.push(playout.value(player)?);
        }
        self.descent.credit(&self.values, |player| self.worlds.luck(number, player));
        self.worlds.add(number, &self.values);
        self.root.add(first, self.values[self.question.player], self.worlds.get(number).is_some());
        Ok(())
    }

    fn deal(&mut self, view: &mut G::View, budget: &mut Budget) -> Result<Box<G>, Error> {
        let world = dealing::deal::<G>(view, &mut self.dealer, budget)?.ok_or(NO_WORLD)?;
        let Question { player, ref set, ref moves, .. } = self.question;
        let fits = world.turn() == Turn::Player(player)
            && player < world.players()
            && world.legal_moves() == *moves
            && world.information_set(player).as_ref() == set;
        let expected = "like the real one in who is to move, in the list of moves and in the \
                        information set; `check::hidden` finds the cause";
        require(fits, "every world from `Hidden::deal`", expected)?;
        self.worlds.offer(&world, moves.len());
        Ok(world)
    }

    /// Reports on the `count` best moves.
    pub fn reports(&self, count: usize, budget: &Budget) -> Vec<Report<G::Move>> {
        let (root, moves) = (&self.root, &self.question.moves);
        let report = |index: usize| {
            let report = Report::new(moves[index].clone())
                .with_nodes(budget.nodes())
                .with_stop_reason(budget.stop_reason().unwrap_or(StopReason::Nodes));
            let score = Score::estimate(root.estimate(index) as f32);
            score.into_iter().fold(report, |report, score| report.with_score(score).with_depth(1))
        };
        let ranking = root.ranking();
        let shares = ranking.iter().map(|&it| (moves[it].clone(), root.playouts_of(it) as f32));
        let best = report(ranking[0]).with_shares(shares);
        [best].into_iter().chain(ranking[1..].iter().map(|&it| report(it))).take(count).collect()
    }
}
