//! Every reachable position as a number, with the positions that follow it.

use std::collections::hash_map::Entry;
use std::collections::{HashMap, VecDeque};

use crate::core::chance;
use crate::core::error::Fault;
use crate::core::scale::Scale;
use crate::runtime::heap::{self, HeapSampler};
use crate::{Budget, Error, Evaluator, Game, Moves, Outcome, Player, Score, Turn};

/// A position's place in breadth-first order. The start is 0.
pub(super) type PositionIndex = u32;

#[derive(Clone, Copy, Debug)]
pub(super) struct Caps {
    pub(super) positions: usize,
    pub(super) bytes: usize,
}

impl Caps {
    pub(super) const MOST_POSITIONS: usize = 2_000_000_000;
}

/// Who decides what follows a position.
#[derive(Clone, Copy)]
pub(super) enum Role {
    Team(Player),
    Chance { first_weight: usize },
    Over,
}

#[derive(Default)]
pub(super) struct PositionGraph {
    ids: HashMap<u64, PositionIndex>,
    roles: Vec<Role>,
    /// Where each position's children start, and lastly where they all end.
    starts: Vec<usize>,
    /// In move order, without the chance moves that never happen.
    children: Vec<PositionIndex>,
    weights: Vec<f32>,
    /// Empty unless the game draws by repetition.
    repetition_keys: Vec<u64>,
}

/// The positions that are yet to be opened, each with the heap memory that it owns.
struct Waiting<G> {
    positions: VecDeque<(G, usize)>,
    heap_bytes: usize,
    sampler: HeapSampler,
}

impl<G: Game> Waiting<G> {
    fn push(&mut self, mut game: G, caps: Caps) {
        let heap_bytes = self.sampler.position(&game);
        self.heap_bytes = self.heap_bytes.saturating_add(heap_bytes);
        if heap_bytes > 0 && heap::is_worth_trimming(self.heap_bytes, caps.bytes) {
            heap::trim(&mut game);
        }
        self.positions.push_back((game, heap_bytes));
    }

    fn pop(&mut self) -> Option<G> {
        let (game, heap_bytes) = self.positions.pop_front()?;
        self.heap_bytes = self.heap_bytes.saturating_sub(heap_bytes);
        Some(game)
    }

    /// The queue's spare capacity is included.
    fn bytes(&self) -> u64 {
        let inline = self.positions.len() as u64 * 2 * size_of::<(G, usize)>() as u64;
        inline.saturating_add(self.heap_bytes as u64)
    }
}

impl PositionGraph {
    /// Also returns, for each player, a score for each position that is right for finished ones.
    pub(super) fn explore<G: Game>(
        start: &G,
        evaluator: &mut impl Evaluator<G>,
        scale: Scale,
        caps: Caps,
        budget: &mut Budget,
    ) -> Result<(Self, Vec<Vec<Score>>), Error> {
        let mut graph = Self::empty();
        let mut endings = vec![Vec::new(); start.players()];
        let mut waiting =
            Waiting { positions: VecDeque::new(), heap_bytes: 0, sampler: HeapSampler::default() };
        let mut moves = Moves::new();
        graph.admit(start.clone(), &mut waiting, caps)?;
        while let Some(game) = waiting.pop() {
            budget.spend()?;
            let id = graph.roles.len() as PositionIndex;
            let role =
                graph.list(&game, &mut moves).map_err(|fault| graph.blame(start, id, fault))?;
            for (player, scores) in endings.iter_mut().enumerate() {
                let score = match game.turn() {
                    Turn::Over(outcome) => scale.outcome(evaluator, &game, outcome, player, 0),
                    Turn::Player(mover) if moves.is_empty() => {
                        scale.outcome(evaluator, &game, Outcome::Loss(mover), player, 0)
                    }
                    _ => Ok(Score::DRAW),
                };
                scores.push(score.map_err(|fault| graph.blame(start, id, fault))?);
            }
            for mv in &moves {
                budget.spend()?;
                let mut child = game.clone();
                child.play(mv);
                let child = graph.admit(child, &mut waiting, caps)?;
                graph.children.push(child);
            }
            graph.close(role, start.repetition_draws().then(|| game.repetition_key()));
        }
        Ok((graph, endings))
    }

    fn list<G: Game>(&mut self, game: &G, moves: &mut Moves<G::Move>) -> Result<Role, Fault> {
        possible_moves(game, moves)?;
        Ok(match game.turn() {
            Turn::Over(_) => Role::Over,
            Turn::Player(_) if moves.is_empty() => Role::Over,
            Turn::Player(mover) => Role::Team(game.team(mover)),
            Turn::Chance => {
                let first_weight = self.weights.len();
                self.weights.extend(moves.iter().map(|mv| game.weight(mv)));
                Role::Chance { first_weight }
            }
        })
    }

    /// Numbers `game`, and queues it if it is new.
    fn admit<G: Game>(
        &mut self,
        game: G,
        waiting: &mut Waiting<G>,
        caps: Caps,
    ) -> Result<PositionIndex, Error> {
        let (id, is_new) = self.number(game.key(), game.players(), waiting.bytes(), caps)?;
        if is_new {
            waiting.push(game, caps);
        }
        Ok(id)
    }

    fn number(
        &mut self,
        key: u64,
        players: usize,
        waiting_bytes: u64,
        caps: Caps,
    ) -> Result<(PositionIndex, bool), Error> {
        let count = self.ids.len();
        // The later passes' share, and spare capacity, are included.
        let bytes = (count as u64 * (96 + 12 * players as u64)) + self.children.len() as u64 * 24;
        if bytes.saturating_add(waiting_bytes) > caps.bytes as u64 {
            return Err(Error::OutOfMemory { bytes: caps.bytes });
        }
        match self.ids.entry(key) {
            Entry::Occupied(known) => Ok((*known.get(), false)),
            Entry::Vacant(_) if count >= caps.positions => {
                Err(Error::TooManyPositions { cap: caps.positions })
            }
            Entry::Vacant(new) => Ok((*new.insert(count as PositionIndex), true)),
        }
    }

    pub(super) fn len(&self) -> usize {
        self.roles.len()
    }

    pub(super) fn find(&self, key: u64) -> Option<PositionIndex> {
        self.ids.get(&key).copied()
    }

    /// The positions in which a player is to move, and whose repetition key passes `test`.
    pub(super) fn with_repetition_key(&self, test: impl Fn(u64) -> bool) -> Vec<PositionIndex> {
        let passing = (0..).zip(&self.repetition_keys).filter(|&(_, &key)| test(key));
        passing.map(|(id, _)| id).filter(|&id| matches!(self.role(id), Role::Team(_))).collect()
    }

    pub(super) fn role(&self, id: PositionIndex) -> Role {
        self.roles[id as usize]
    }

    pub(super) fn children(&self, id: PositionIndex) -> &[PositionIndex] {
        &self.children[self.starts[id as usize]..self.starts[id as usize + 1]]
    }

    /// The weights of a chance position's children, followed by those of others.
    pub(super) fn weights_from(&self, first_weight: usize) -> &[f32] {
        &self.weights[first_weight..]
    }

    /// Whether play can stay for ever within a strongly connected component.
    pub(super) fn is_cyclic(&self, members: &[PositionIndex]) -> bool {
        members.len() > 1 || self.children(members[0]).contains(&members[0])
    }

    #[cold]
    pub(super) fn blame<G: Game>(&self, start: &G, id: PositionIndex, fault: Fault) -> Error {
        fault.after(&self.moves_to(start, id))
    }

    /// The fewest moves that lead to `target`.
    #[cold]
    pub(super) fn moves_to<G: Game>(&self, start: &G, target: PositionIndex) -> Vec<G::Move> {
        replay(start, &self.path_to(target))
    }

    /// The index of each move on the way.
    fn path_to(&self, mut target: PositionIndex) -> Vec<usize> {
        // Positions were numbered in the order of their first mention.
        let mut first_mentions = vec![0];
        for (edge, &child) in self.children.iter().enumerate() {
            if child as usize == first_mentions.len() {
                first_mentions.push(edge);
            }
        }
        let mut indices = Vec::new();
        while target != 0 {
            let edge = first_mentions[target as usize];
            let parent = self.starts.partition_point(|&first| first <= edge) - 1;
            indices.push(edge - self.starts[parent]);
            target = parent as PositionIndex;
        }
        indices.reverse();
        indices
    }

    /// Records a position whose children have just been added.
    fn close(&mut self, role: Role, repetition_key: Option<u64>) {
        self.repetition_keys.extend(repetition_key);
        self.roles.push(role);
        self.starts.push(self.children.len());
    }

    fn empty() -> Self {
        Self { starts: vec![0], ..Self::default() }
    }
}

/// The moves with these indices. They come from the game itself, so they are legal even if its keys
/// collide.
pub(super) fn replay<G: Game>(start: &G, indices: &[usize]) -> Vec<G::Move> {
    let (mut game, mut moves, mut line) = (start.clone(), Moves::new(), Vec::new());
    for &index in indices {
        let listed = possible_moves(&game, &mut moves);
        let Some(mv) = moves.get(index).filter(|_| listed.is_ok()) else { break };
        game.play(mv);
        line.push(mv.clone());
    }
    line
}

/// Fills `moves` with those that can happen. Only a lone player may have none, and has then lost.
fn possible_moves<G: Game>(game: &G, moves: &mut Moves<G::Move>) -> Result<(), Fault> {
    moves.clear();
    let turn = game.turn();
    if matches!(turn, Turn::Over(_)) {
        return Ok(());
    }
    game.moves(moves);
    if turn == Turn::Chance {
        chance::total_weight(game, moves)?;
        moves.retain(|mv| game.weight(mv) > 0.0);
    }
    if moves.is_empty() && game.players() > 1 { Err(Fault::NoMoves) } else { Ok(()) }
}
