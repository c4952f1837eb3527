//! What the example prints, and a game against a person.

use std::collections::HashSet;
use std::fmt::Display;
use std::io::{BufRead, Read};

use plywise::equilibrium::{Assessment, Strategy};
use plywise::hidden::InformationSets;
use plywise::prelude::*;
use serde_json::{Map, json};

use crate::cards::Poker;
use crate::common::{Result, count, say};
use crate::liars_dice::LiarsDice;

/// A game that can be shown to a person.
pub trait Shown: InformationSets<Move: Display> {
    /// The position as `player` sees it, or with `None`, as it is.
    fn shown_to(&self, player: Option<Player>) -> String;
}

impl Shown for Poker {
    fn shown_to(&self, player: Option<Player>) -> String {
        self.describe(player)
    }
}

impl Shown for LiarsDice {
    fn shown_to(&self, player: Option<Player>) -> String {
        self.describe(player)
    }
}

pub fn progress(iterations: u64, assessment: &Assessment, json: bool) {
    let exploitability = assessment.exploitability();
    if json {
        say!("{}", json!({ "iterations": iterations, "exploitability": exploitability }));
    } else {
        say!("{:>20}: exploitable by {exploitability:.6}", count(iterations, "iteration"));
    }
}

pub fn result(iterations: u64, assessment: &Assessment, json: bool) {
    let (sets, value) = (assessment.information_sets() as u64, assessment.value());
    let exploitability = assessment.exploitability();
    if json {
        let line = json!({
            "iterations": iterations, "information_sets": sets,
            "exploitability": exploitability, "value": value
        });
        return say!("{line}");
    }
    say!("\n{} after {}", count(sets, "information set"), count(iterations, "iteration"));
    say!("A perfect opponent wins {exploitability:.6} a game. The first player gets {value:.6}.");
}

/// Prints the strategy's mix in each information set.
pub fn list<G: Shown>(start: &G, strategy: &mut Strategy, json: bool) -> Result {
    let (mut waiting, mut listed) = (vec![start.clone()], HashSet::new());
    while let Some(game) = waiting.pop() {
        for mv in game.legal_moves().iter().rev() {
            let mut child = game.clone();
            child.play(mv);
            waiting.push(child);
        }
        let Turn::Player(player) = game.turn() else { continue };
        let seen = game.shown_to(Some(player));
        if !listed.insert(seen.clone()) {
            continue;
        }
        let report = strategy.search(&game, &Limits::none())?;
        if json {
            let shares: Map<_, _> =
                report.shares().map(|(mv, share)| (mv.to_string(), share.into())).collect();
            say!("{}", json!({ "player": player, "sees": seen, "shares": shares }));
        } else {
            let shares: Vec<_> =
                report.shares().map(|(mv, share)| format!("{mv} {:.1}%", 100.0 * share)).collect();
            say!("{seen}: {}", shares.join(", "));
        }
    }
    Ok(())
}

/// Plays hands in alternate seats until the input ends, and returns what the person has won.
pub fn play<G: Shown>(
    start: &G,
    strategy: &mut Strategy,
    seed: u64,
    mut input: impl BufRead,
) -> Result<f32> {
    // The strategy draws from `seed` itself, and must not echo the deal.
    let (mut dealer, mut total) = (Rng::new(!seed), 0.0);
    for person in [0, 1].into_iter().cycle() {
        say!("\nYou are {}.", ["first", "second"][person]);
        let mut game = start.clone();
        let outcome = loop {
            let mv = match game.turn() {
                Turn::Over(outcome) => break outcome,
                Turn::Chance => dealer.roll(&game)?,
                Turn::Player(player) if player == person => match ask(&game, person, &mut input)? {
                    Some(mv) => mv,
                    None => return Ok(total),
                },
                Turn::Player(_) => {
                    let mv = strategy.search(&game, &Limits::none())?.best_move().clone();
                    say!("The bot says {mv}.");
                    mv
                }
            };
            game.play(&mv);
        };
        let won = match outcome {
            Outcome::Win(winner) => [-1.0, 1.0][usize::from(winner == person)],
            _ => game.points(person),
        };
        total += won;
        say!("It was {}. You get {won:+}, and have {total:+}.", game.shown_to(None));
    }
    Ok(total)
}

/// `None` when the person leaves.
fn ask<G: Shown>(game: &G, person: Player, input: &mut impl BufRead) -> Result<Option<G::Move>> {
    const LONGEST_LINE: u64 = 1000;
    let moves = game.legal_moves();
    let names: Vec<_> = moves.iter().map(ToString::to_string).collect();
    loop {
        say!("You see {}. Type {} or quit.", game.shown_to(Some(person)), names.join(", "));
        let mut line = Vec::new();
        let length = input.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line)?;
        let word = String::from_utf8_lossy(&line).trim().to_lowercase();
        let word = if word == "check" { "call" } else { &word };
        let mut meant = (0..moves.len()).filter(|&place| names[place].starts_with(word));
        match (word, meant.next(), meant.next()) {
            _ if length == 0 => return Ok(None),
            ("q" | "quit", ..) => return Ok(None),
            (_, Some(place), None) if !word.is_empty() => return Ok(Some(moves[place].clone())),
            _ => say!("`{word}` is not one of the moves."),
        }
    }
}
