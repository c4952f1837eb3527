//! The rules of information sets and dealers. What a player remembers depends on the line that was
//! played, so this follows lines, where the other checks follow positions.

use std::collections::hash_map::Entry;
use std::collections::{HashMap, HashSet};

use super::dealer::{self, Dealer, WORLDS, keys};
use super::explore::ExploreOptions;
use super::probe::{Probe, after, possible_moves, require};
use super::shorten::replay;
use super::violation::Breach;
use super::{Rule, Violation};
use crate::hidden::InformationSets;
use crate::{Game, Moves, Player, Rng, Turn};

/// Returns whether it saw every line.
pub(super) fn check<G: InformationSets>(
    probe: &mut Probe<G>,
    start: &G,
    dealer: Option<Dealer<G>>,
    options: ExploreOptions,
) -> Result<bool, Violation<G::Move>> {
    let mut secrets = Secrets {
        start,
        dealer,
        rng: Rng::new(options.seed),
        lines: vec![Line { before: None, set: None }],
        sets: HashMap::new(),
        positions: HashSet::new(),
        worlds: Vec::new(),
        twin: None,
        spent: 0,
    };
    let is_whole = secrets.breadth_first(probe, options)?;
    if is_whole {
        secrets.check_worlds_are_possible(probe)?;
    } else {
        secrets.play_games(probe, options)?;
    }
    Ok(is_whole)
}

struct Secrets<'a, G: Game> {
    start: &'a G,
    dealer: Option<Dealer<G>>,
    rng: Rng,
    lines: Vec<Line<G::Move>>,
    sets: HashMap<(Player, Vec<u8>), FirstSeen<G::Move>>,
    /// The keys of the positions seen.
    positions: HashSet<u64>,
    /// The key of each dealt world, and the line that it was dealt for.
    worlds: Vec<(u64, usize)>,
    /// The other line, when it takes two to break a rule.
    twin: Option<usize>,
    spent: u64,
}

struct Line<M> {
    /// The line that is one move shorter, and that move.
    before: Option<(usize, M)>,
    /// Who moves at its end, and in which set: the number of the set's first line.
    set: Option<(Player, usize)>,
}

struct FirstSeen<M> {
    line: usize,
    key: u64,
    moves: Moves<M>,
    has_met_another: bool,
}

type Checked<G, T = ()> = Result<T, Violation<<G as Game>::Move>>;

impl<G: InformationSets> Secrets<'_, G> {
    /// Returns whether it ran out of lines before it ran out of nodes.
    fn breadth_first(&mut self, probe: &mut Probe<G>, options: ExploreOptions) -> Checked<G, bool> {
        self.visit(probe, self.start, 0)?;
        let mut line = 0;
        while line < self.lines.len() {
            let moves = self.moves_to(line);
            let game = replay(self.start, &moves);
            for mv in &possible_moves(&game) {
                if self.spent >= options.nodes / 2 || moves.len() >= options.move_cap {
                    return Ok(false);
                }
                self.extend(probe, &game, line, mv)?;
            }
            line += 1;
        }
        Ok(true)
    }

    /// Two games with different deals hardly ever share a set, so each branches off the one before.
    /// Every other one changes a chance move and then echoes that game, which gives the same play
    /// with other secrets.
    fn play_games(&mut self, probe: &mut Probe<G>, options: ExploreOptions) -> Checked<G> {
        let mut lines = vec![0];
        for echoes in [false, true].into_iter().cycle() {
            let before = self.moves_to(lines[lines.len() - 1]);
            let rolls: Vec<_> =
                (0..before.len()).filter(|&at| self.lines[lines[at]].set.is_none()).collect();
            let (kept, script) = match rolls.get(self.rng.below(rolls.len())) {
                Some(&roll) if echoes => (roll, &before[..]),
                _ if self.rng.below(8) == 0 => (0, &[][..]),
                _ => (self.rng.below(lines.len()).max(self.rng.below(lines.len())), &[][..]),
            };
            lines.truncate(kept + 1);
            let mut game = replay(self.start, &before[..kept]);
            for at in kept..options.move_cap {
                let moves = possible_moves(&game);
                // A card that is gone gives its place to the card that it displaced.
                let mut echo = [at, kept].into_iter().filter_map(|at| script.get(at));
                let echo = echo.find(|mv| at > kept && moves.contains(mv));
                let Some(mv) = echo.or(moves.get(self.rng.below(moves.len()))) else { break };
                game = self.extend(probe, &game, lines[at], mv)?;
                lines.push(self.lines.len() - 1);
            }
            self.spent += 1;
            if self.spent >= options.nodes {
                break;
            }
        }
        Ok(())
    }

    /// Adds the line that goes on by `mv`, checks its end, and returns that.
    fn extend(
        &mut self,
        probe: &mut Probe<G>,
        game: &G,
        line: usize,
        mv: &G::Move,
    ) -> Checked<G, G> {
        self.lines.push(Line { before: Some((line, mv.clone())), set: None });
        let line = self.lines.len() - 1;
        let child = probe.guard(|_| Ok(after(game, mv))).map_err(|it| self.violation(it, line))?;
        self.visit(probe, &child, line).map(|()| child)
    }

    fn visit(&mut self, probe: &mut Probe<G>, game: &G, line: usize) -> Checked<G> {
        (self.spent, self.twin) = (self.spent + 1, None);
        probe
            .guard(|probe| self.check_set(probe, game, line))
            .map_err(|it| self.violation(it, line))
    }

    fn check_set(&mut self, probe: &Probe<G>, game: &G, line: usize) -> Result<(), Breach> {
        let (Turn::Player(player), moves) = (game.turn(), game.legal_moves()) else {
            return Ok(());
        };
        let (key, bytes) = (game.key(), game.information_set(player).as_ref().to_vec());
        self.positions.insert(key);
        let first = match self.sets.entry((player, bytes)) {
            Entry::Occupied(first) => first.into_mut(),
            Entry::Vacant(vacant) => {
                vacant.insert(FirstSeen { line, key, moves, has_met_another: false });
                self.lines[line].set = Some((player, line));
                return self.check_worlds(probe, game, player, line);
            }
        };
        let (twin, has_same_moves) = (first.line, first.moves == moves);
        let is_second = first.key != key && !std::mem::replace(&mut first.has_met_another, true);
        (self.lines[line].set, self.twin) = (Some((player, twin)), Some(twin));
        let same_set = "the information set is the same as";
        let has_same_past = self.last_choice(line, player) == self.last_choice(twin, player);
        require!(
            probe,
            has_same_past,
            Forgetful,
            "player {player} has another past, yet {same_set}"
        );
        require!(probe, has_same_moves, MixedSet, "the moves are different, yet {same_set}");
        if let Some(deal) = self.dealer.filter(|_| is_second) {
            let pair = [game, &replay(self.start, &self.moves_to(twin))];
            let peeks = dealer::tells_apart(deal, pair, player, &mut self.rng, &mut self.spent);
            let what = "view holds a secret: it deals quite different worlds";
            require!(probe, !peeks, Leak, "player {player}'s {what}, yet {same_set}");
        }
        Ok(())
    }

    fn check_worlds(
        &mut self,
        probe: &Probe<G>,
        game: &G,
        player: Player,
        line: usize,
    ) -> Result<(), Breach> {
        let Some(deal) = self.dealer else { return Ok(()) };
        let (seed, set) = (self.rng.next_u64(), game.information_set(player));
        let worlds = deal(game, player, seed, WORLDS);
        self.spent += WORLDS as u64;
        for world in &worlds {
            let (turn, moves) = (world.turn(), world.legal_moves());
            require!(
                probe,
                turn == game.turn(),
                UnfitWorld,
                "the turn in a dealt world is {turn:?}"
            );
            let is_alike = moves == game.legal_moves();
            require!(probe, is_alike, UnfitWorld, "the moves in a dealt world are {moves:?}");
            if turn == game.turn() && world.information_set(player).as_ref() != set.as_ref() {
                // Views cannot be compared, but equal ones deal alike.
                let has_same_view = keys(&deal(world, player, seed, WORLDS)) == keys(&worlds);
                let what = "a dealt world has another information set";
                require!(probe, !has_same_view, Leak, "{what}, though it has the same view");
                require!(probe, has_same_view, UnfitWorld, "{what}, and another view");
            }
            self.worlds.push((world.key(), line));
        }
        Ok(())
    }

    fn check_worlds_are_possible(&mut self, probe: &Probe<G>) -> Checked<G> {
        // Any other start may hold secrets, which the dealer is right to change.
        if self.start.turn() != Turn::Chance || !probe.enforces(Rule::ImpossibleWorld) {
            return Ok(());
        }
        let impossible = self.worlds.iter().find(|(key, _)| !self.positions.contains(key));
        let Some(&(_, line)) = impossible else { return Ok(()) };
        let what = "a world is dealt that no moves lead to".to_owned();
        Err(Violation::new(Breach { rule: Rule::ImpossibleWorld, what }, self.moves_to(line), None))
    }

    /// The earlier lines, longest first, each with the move that follows it.
    fn past(&self, line: usize) -> impl Iterator<Item = &(usize, G::Move)> {
        std::iter::successors(self.lines[line].before.as_ref(), |it| {
            self.lines[it.0].before.as_ref()
        })
    }

    /// The set in which `player` last moved, and that move.
    fn last_choice(&self, line: usize, player: Player) -> Option<(usize, &G::Move)> {
        self.past(line).find_map(|(earlier, mv)| {
            self.lines[*earlier].set.filter(|set| set.0 == player).map(|set| (set.1, mv))
        })
    }

    fn moves_to(&self, line: usize) -> Vec<G::Move> {
        let mut moves: Vec<_> = self.past(line).map(|(_, mv)| mv.clone()).collect();
        moves.reverse();
        moves
    }

    fn violation(&self, breach: Breach, line: usize) -> Violation<G::Move> {
        let twin = self.twin.filter(|_| breach.rule != Rule::Panic);
        Violation::new(breach, self.moves_to(line), twin.map(|twin| self.moves_to(twin)))
    }
}
