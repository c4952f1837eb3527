//! Numbers a game's moves, from their hashes, so that tables can be kept about them.

use std::hash::Hash;

use crate::core::key;
use crate::{Budget, Game, Player, Rng, Turn};

/// A move by one player. Two moves may share an id, which only blurs what is known of them.
pub(super) type MoveId = u16;

#[derive(Clone, Default)]
pub(super) struct MoveIds {
    /// The number of ids: a power of two.
    len: usize,
    players: u16,
    /// A move that stays legal once it is played, like a column of Connect Four, means something
    /// new each time. In such a game it then takes a new id, and this has how far each has moved.
    offsets: Vec<MoveId>,
    /// The offsets that the playout under way has moved.
    moved: Vec<MoveId>,
}

impl MoveIds {
    pub(super) fn new(len: usize, players: usize, moves_stay_legal: bool) -> Self {
        let offsets = vec![0; if moves_stay_legal { len } else { 0 }];
        Self { len, players: players as u16, offsets, moved: Vec::new() }
    }

    #[inline(always)]
    pub(super) fn id<M: Hash>(&self, player: Player, mv: &M) -> MoveId {
        self.id_at(player, self.home(mv))
    }

    /// The id of a move that a playout now makes.
    #[inline(always)]
    pub(super) fn play<M: Hash>(&mut self, player: Player, mv: &M) -> MoveId {
        let home = self.home(mv);
        let id = self.id_at(player, home);
        if let Some(offset) = self.offsets.get_mut(home) {
            *offset = offset.wrapping_add(self.players);
            self.moved.push(home as MoveId);
        }
        id
    }

    /// Goes back to the root, for another playout.
    #[inline]
    pub(super) fn rewind(&mut self) {
        for home in self.moved.drain(..) {
            let offset = &mut self.offsets[usize::from(home)];
            *offset = offset.wrapping_sub(self.players);
        }
    }

    /// Moves the root on by a player's move.
    pub(super) fn observe<M: Hash>(&mut self, mv: &M) {
        self.rewind();
        self.play(0, mv);
        self.moved.clear();
    }

    #[inline(always)]
    fn home<M: Hash>(&self, mv: &M) -> usize {
        (((key::rough_hash(mv) >> 32) * self.len as u64) >> 32) as usize
    }

    #[inline(always)]
    fn id_at(&self, player: Player, home: usize) -> MoveId {
        let offset = self.offsets.get(home).map_or(0, |&offset| usize::from(offset));
        ((home + offset).wrapping_add(player) & self.len.wrapping_sub(1)) as MoveId
    }
}

/// Whether most of a few random moves could be played again at once.
pub(super) fn moves_stay_legal<G: Game>(game: &G, budget: &mut Budget) -> bool {
    const MOVES: usize = 8;
    let (mut game, mut rng) = (Box::new(game.clone()), Rng::new(0));
    let (mut last, mut balance) = (None, 0);
    for _ in 0..MOVES {
        // A broken rule is left for the playouts to name.
        let Some(mv) = rng.roll(&*game).ok().filter(|_| budget.poll(1)) else { break };
        if game.turn() != Turn::Chance
            && let Some(last) = last.replace(mv.clone())
        {
            balance += if game.legal_moves().contains(&last) { 1 } else { -1 };
        }
        game.play(&mv);
    }
    balance > 0
}
