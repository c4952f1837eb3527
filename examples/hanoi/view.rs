//! The towers on a terminal.

use crossterm::style::{Color, Stylize};
use plywise::games::hanoi::{Hanoi, Transfer};

use crate::common::solitaire::{PuzzleView, Response};
use crate::common::{Key, Result};

/// More would not fit a window, and their hints would be slow.
const MOST_DISCS_DRAWN: usize = 12;
const COLOURS: [u8; 6] = [203, 215, 227, 114, 75, 141];

pub struct Pegs {
    /// The peg whose top disc is in the hand.
    lifted: Option<usize>,
}

impl Pegs {
    pub fn new(tower: &Hanoi) -> Result<Self> {
        if tower.discs() > MOST_DISCS_DRAWN {
            return Err(format!("at most {MOST_DISCS_DRAWN} discs can be played or watched").into());
        }
        Ok(Self { lifted: None })
    }
}

impl PuzzleView for Pegs {
    type Puzzle = Hanoi;
    const TITLE: &str = "Towers of Hanoi";
    const KEYS: (&str, &str) = ("a b c…", "lift, then drop");

    fn picture(&self, tower: &Hanoi) -> String {
        draw(tower, self.lifted, |disc, text| {
            text.with(Color::AnsiValue(COLOURS[(disc - 1) % COLOURS.len()])).to_string()
        })
    }

    fn press(&mut self, tower: &Hanoi, key: Key) -> Response<Transfer> {
        let by_letter =
            (0..tower.pegs()).find(|&peg| key == Key::Char(letter(peg).to_ascii_lowercase()));
        let Some(peg) = by_letter.or(key.choice(tower.pegs())) else { return Response::NotMine };
        match self.lifted.take() {
            None if tower.stacks()[peg].is_empty() => {
                Response::Say(format!("Peg {} is empty.", letter(peg)))
            }
            None => {
                self.lifted = Some(peg);
                Response::Say(format!("From {} to which peg?", letter(peg)))
            }
            Some(from) if from == peg => Response::Say(String::new()),
            Some(from) => match tower.transfer(from, peg) {
                Some(mv) => Response::Play(mv),
                None => Response::Say("A disc cannot go on a smaller one.".to_owned()),
            },
        }
    }

    fn describe(_: &Hanoi, mv: &Transfer) -> String {
        in_words(*mv)
    }

    fn clear(&mut self) {
        self.lifted = None;
    }
}

pub fn in_words(mv: Transfer) -> String {
    format!("disc {} from {} to {}", mv.disc(), letter(mv.from()), letter(mv.to()))
}

/// A picture with no colour, or the discs' numbers if there are too many to draw.
pub fn plain(tower: &Hanoi) -> String {
    if tower.discs() > MOST_DISCS_DRAWN {
        tower.to_string()
    } else {
        draw(tower, None, |_, text| text)
    }
}

fn letter(peg: usize) -> char {
    char::from(b'A' + peg as u8)
}

fn draw(tower: &Hanoi, lifted: Option<usize>, paint: fn(usize, String) -> String) -> String {
    let width = (2 * tower.discs() + 1).max(9);
    let mut stacks = tower.stacks();
    let in_hand = lifted.and_then(|peg| stacks[peg].pop());
    let slot = |disc: Option<usize>, bare: &str| match disc {
        Some(disc) => paint(disc, format!("{:^width$}", "▆".repeat(2 * disc + 1))),
        None => format!("{bare:^width$}"),
    };
    let across = |part: &dyn Fn(usize) -> String| {
        (0..tower.pegs()).map(part).collect::<Vec<_>>().join(" ").trim_end().to_owned()
    };
    let mut lines = vec![across(&|peg| slot(in_hand.filter(|_| lifted == Some(peg)), ""))];
    for level in (0..tower.discs().max(1)).rev() {
        lines.push(across(&|peg| slot(stacks[peg].get(level).copied(), "│")));
    }
    lines.push(across(&|_| "▔".repeat(width)));
    let label =
        |peg| format!("{}{}", letter(peg), if peg == tower.goal() { " (goal)" } else { "" });
    lines.push(across(&|peg| slot(None, &label(peg))));
    lines.join("\n")
}
