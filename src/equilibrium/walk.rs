//! Moves through a game's tree, numbers the information sets on the way, and checks that the game
//! is one that can be solved. It keeps its own stack, so it can stop anywhere and go on later.

use std::ops::Range;

use super::OTHER_GAME;
use super::table::{NO_MOVE, RegretTable, Sequence};
use crate::core::error::{Fault, place_after};
use crate::core::{chance, key};
use crate::hidden::{Full, InformationSets, MemoryCap, draw};
use crate::runtime::heap;
use crate::{Error, Game, Moves, Outcome, Player, Rng, Turn};

const LONGEST_GAME: usize = 1000;
/// Sums of points may differ by this share of their size, which rounding explains.
const ROUNDING: f64 = 1e-5;

pub(super) struct TreeWalk<G: Game> {
    start: Box<G>,
    /// The positions from the start to the one in hand.
    pub line: Vec<OpenPosition<G>>,
    pub registry: Registry,
    /// Room for positions, which is used again. It keeps a large position off the stack.
    spare: Vec<Box<G>>,
    /// Whether [`step`](Self::step) has to turn back from an ending.
    is_at_ending: bool,
}

pub(super) struct OpenPosition<G: Game> {
    pub game: Box<G>,
    /// Never empty, and without the chance moves that never happen.
    pub moves: Moves<G::Move>,
    /// The index of the move that is being followed.
    pub taken: usize,
    pub chooser: Chooser,
    reach: Reach,
}

#[derive(Clone, Copy)]
pub(super) enum Chooser {
    Chance { total_weight: f64 },
    Player { player: Player, first: Sequence },
}

/// How a position was reached.
#[derive(Clone, Copy)]
pub(super) struct Reach {
    /// The probability of the chance moves.
    pub chance: f64,
    pub sequences: [Sequence; 2],
}

pub(super) enum Reached {
    /// `payoff` is player 0's.
    Ending {
        reach: Reach,
        payoff: f64,
    },
    Chance,
    Choice {
        player: Player,
        parent: Sequence,
        sequences: Range<usize>,
        is_first_visit: bool,
    },
}

/// The part of a walk that needs no game type.
pub(super) struct Registry {
    pub table: RegretTable,
    pub memory: MemoryCap,
    /// For each set, what it looked like when this walk first came to it.
    first_visits: Vec<Option<FirstVisit>>,
    /// Both players' points together, at the first ending.
    points_sum: Option<f64>,
}

#[derive(Clone, Copy)]
struct FirstVisit {
    parent: Sequence,
    moves_hash: u32,
}

/// Why a position cannot be taken. The walk adds the place.
enum Refusal {
    Fault(Fault),
    Full,
    OtherGame,
    OtherMoves,
    Forgets,
    NotFinite,
    NotZeroSum { sum: f64, earlier: f64 },
}

impl<G: InformationSets> TreeWalk<G> {
    pub fn new(start: Box<G>, table: RegretTable, cap: usize) -> Self {
        let mut memory = MemoryCap::new(usize::MAX);
        _ = memory.take(table.heap_bytes());
        memory.cap = cap;
        Self {
            start,
            line: Vec::new(),
            registry: Registry { table, memory, first_visits: Vec::new(), points_sum: None },
            spare: Vec::new(),
            is_at_ending: false,
        }
    }

    pub fn into_start(self) -> Box<G> {
        self.start
    }

    pub fn check_start(&self) -> Result<(), Error> {
        let cause = match self.start.players() {
            2 if self.start.team(0) == self.start.team(1) => "its two players are one team".into(),
            2 if self.start.repetition_draws() => "it draws by repetition".into(),
            2 => return Ok(()),
            players => format!("it needs two players, and has {players}"),
        };
        Err(Error::UnsuitableGame { cause: format!("{cause}; try `InformationSetMcts`") })
    }

    /// Goes to the next position of the whole tree, depth first. After `None` it starts again.
    #[inline]
    pub fn step(&mut self) -> Result<Option<Reached>, Error> {
        if std::mem::take(&mut self.is_at_ending) {
            loop {
                let Some(last) = self.line.last_mut() else { return Ok(None) };
                if last.take_next() {
                    break;
                }
                self.ascend();
            }
        }
        let reached = self.descend()?;
        self.is_at_ending = matches!(reached, Reached::Ending { .. });
        Ok(Some(reached))
    }

    /// Plays the move that the last position has taken, or begins at the start. The new position
    /// joins the line unless it is an ending. After an error the walk is where it was.
    #[inline]
    pub fn descend(&mut self) -> Result<Reached, Error> {
        if self.spare.is_empty() {
            self.add_spare().map_err(|Full| self.registry.memory.error())?;
        }
        let (last_spare, depth) = (self.spare.len() - 1, self.line.len());
        let game = &mut *self.spare[last_spare];
        game.clone_from(self.line.last().map_or(&self.start, |last| &last.game));
        let start = Reach { chance: 1.0, sequences: [NO_MOVE; 2] };
        let reach = self.line.last().map_or(start, |last| last.play_taken(game));
        let reached = match game.turn() {
            Turn::Over(outcome) => points(game, outcome)
                .and_then(|points| self.registry.payoff(points))
                .map(|payoff| Reached::Ending { reach, payoff }),
            _ if depth == LONGEST_GAME => return Err(Error::TooDeep { cap: LONGEST_GAME }),
            turn => self.open(turn, reach),
        };
        reached.map_err(|refusal| refusal.error(self.place(), self.registry.memory))
    }

    #[inline]
    pub fn ascend(&mut self) {
        self.spare.extend(self.line.pop().map(|last| last.game));
    }

    /// Makes room for a line that is one move longer than any before, by the last position's size.
    #[cold]
    fn add_spare(&mut self) -> Result<(), Full> {
        let (memory, depth) = (&mut self.registry.memory, self.line.len());
        memory.reserve(&mut self.line, 1)?;
        memory.reserve(&mut self.spare, depth + 1)?;
        let model = self.line.last().map_or(&self.start, |last| &last.game);
        let moves = self.line.last().map_or(0, |last| size_of_val(&*last.moves));
        memory.take(heap::footprint(&**model) + moves)?;
        self.spare.push(model.clone());
        Ok(())
    }

    /// Adds the position in the last spare room to the line.
    #[inline]
    fn open(&mut self, turn: Turn, reach: Reach) -> Result<Reached, Refusal> {
        let (last_spare, mut moves) = (self.spare.len() - 1, Moves::new());
        let game = &*self.spare[last_spare];
        game.moves(&mut moves);
        let (chooser, reached) = match turn {
            Turn::Player(2..) => return Err(Refusal::Fault(Fault::NoSuchPlayer)),
            Turn::Player(_) if moves.is_empty() => return Err(Refusal::Fault(Fault::NoMoves)),
            Turn::Player(player) => {
                let parent = reach.sequences[player];
                let visit = FirstVisit { parent, moves_hash: key::hash(&*moves) as u32 };
                let set = game.information_set(player);
                let (sequences, is_first_visit) =
                    self.registry.enter(player, set.as_ref(), moves.len(), visit)?;
                let chooser = Chooser::Player { player, first: sequences.start as Sequence };
                (chooser, Reached::Choice { player, parent, sequences, is_first_visit })
            }
            _ => {
                let total_weight = chance::total_weight(game, &moves).map_err(Refusal::Fault)?;
                moves.retain(|mv| game.weight(mv) > 0.0);
                (Chooser::Chance { total_weight }, Reached::Chance)
            }
        };
        let game = self.spare.swap_remove(last_spare);
        self.line.push(OpenPosition { game, moves, taken: 0, chooser, reach });
        Ok(reached)
    }

    #[cold]
    fn place(&self) -> String {
        place_after(&self.line.iter().map(|it| &it.moves[it.taken]).collect::<Vec<_>>())
    }
}

/// Each player's, with a win as 1 and a loss as −1.
#[inline]
fn points<G: Game>(game: &G, outcome: Outcome) -> Result<[f64; 2], Refusal> {
    match outcome {
        Outcome::Win(2..) | Outcome::Loss(2..) => Err(Refusal::Fault(Fault::NoSuchPlayer)),
        Outcome::Win(0) | Outcome::Loss(1) => Ok([1.0, -1.0]),
        Outcome::Win(_) | Outcome::Loss(_) => Ok([-1.0, 1.0]),
        Outcome::Draw => Ok([0.0; 2]),
        Outcome::Points => Ok([0, 1].map(|player| f64::from(game.points(player)))),
    }
}

impl<G: Game> OpenPosition<G> {
    /// Turns to its next move, if it has one.
    #[inline]
    pub fn take_next(&mut self) -> bool {
        let has_next = self.taken + 1 < self.moves.len();
        self.taken += usize::from(has_next);
        has_next
    }

    /// Draws the index of a chance move.
    pub fn roll(&self, rng: &mut Rng) -> usize {
        let weights = self.moves.iter().map(|mv| f64::from(self.game.weight(mv)));
        draw(weights.clone(), weights.sum::<f64>() * rng.fraction())
    }

    /// Plays the move that it has taken on a `copy` of its position.
    #[inline]
    fn play_taken(&self, copy: &mut G) -> Reach {
        let (mv, mut reach) = (&self.moves[self.taken], self.reach);
        match self.chooser {
            Chooser::Chance { total_weight } => {
                reach.chance *= f64::from(self.game.weight(mv)) / total_weight;
            }
            Chooser::Player { player, first } => {
                reach.sequences[player] = first + self.taken as Sequence;
            }
        }
        copy.play(mv);
        reach
    }
}

impl Registry {
    /// The sequences of a set, and whether the walk is there for the first time.
    fn enter(
        &mut self,
        player: Player,
        bytes: &[u8],
        moves: usize,
        visit: FirstVisit,
    ) -> Result<(Range<usize>, bool), Refusal> {
        let set = match self.table.sets.find(player, bytes) {
            Some(set) => set,
            None => self.table.add(player, bytes, moves, &mut self.memory)?,
        };
        if set >= self.first_visits.len() {
            let missing = self.table.sets.len() - self.first_visits.len();
            self.memory.reserve(&mut self.first_visits, missing)?;
            self.first_visits.resize(self.table.sets.len(), None);
        }
        let (sequences, first) = (self.table.sequences(set), self.first_visits[set]);
        if sequences.len() != moves && first.is_none() {
            // The set was in the table before this walk, so it came from a resumed strategy.
            return Err(Refusal::OtherGame);
        }
        if sequences.len() != moves || first.is_some_and(|it| it.moves_hash != visit.moves_hash) {
            return Err(Refusal::OtherMoves);
        }
        if first.is_some_and(|first| first.parent != visit.parent) {
            return Err(Refusal::Forgets);
        }
        self.first_visits[set] = Some(visit);
        Ok((sequences, first.is_none()))
    }

    #[inline]
    fn payoff(&mut self, [first, second]: [f64; 2]) -> Result<f64, Refusal> {
        let sum = first + second;
        if !sum.is_finite() {
            return Err(Refusal::NotFinite);
        }
        let earlier = *self.points_sum.get_or_insert(sum);
        if (sum - earlier).abs() > ROUNDING * (1.0 + first.abs() + second.abs()) {
            return Err(Refusal::NotZeroSum { sum, earlier });
        }
        Ok((first - second) / 2.0)
    }
}

impl From<Full> for Refusal {
    fn from(_: Full) -> Self {
        Self::Full
    }
}

impl Refusal {
    #[cold]
    fn error(self, place: String, memory: MemoryCap) -> Error {
        let cause = match self {
            Self::Fault(fault) => return fault.at(place),
            Self::Full => return memory.error(),
            Self::OtherGame => return OTHER_GAME,
            Self::OtherMoves => format!(
                "the moves {place} differ from those of another position in the same information \
                 set; list the same moves in the same order, or tell the positions apart"
            ),
            Self::Forgets => format!(
                "the player to move {place} has forgotten something that it saw or did; \
                 `information_set` must hold all of that"
            ),
            Self::NotFinite => format!("the points {place} are not finite"),
            Self::NotZeroSum { sum, earlier } => format!(
                "it is not zero-sum: the points add up to {sum} {place}, and elsewhere to {earlier}; \
                 if only the winner matters, end with `Outcome::Win`"
            ),
        };
        Error::UnsuitableGame { cause }
    }
}
