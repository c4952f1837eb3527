//! Sorts the lines of a text into its board, its labels and its titles.

use super::clean::{clean, split_comment};
use super::label::{last_label, names_goal, without_call, without_name};
use super::rows::{check_brackets, drop_rules, is_rule};
use super::word::{BRACKETS, before, has_words, is_mark, last_line, written};
use super::{Notation, Refusal, Result, blame, is_any, refuse, shown, words};
use crate::Player;
use crate::text::ParseErrorKind::{Cell, Empty, Illegal, Label, Shape, TooLarge};
use crate::text::{Caption, ParseError};

const MOST_BYTES: usize = 1 << 20;
/// Two boards of the largest size, drawn with every rule, have a third as many.
const MOST_WORDS_AND_MARKS: usize = 10_000;

#[derive(Default)]
pub struct Sections<'a> {
    text: &'a str,
    /// The lines of the board. There is at least one.
    pub lines: Vec<&'a str>,
    /// The value of `goal:`, and the lines that go on with it.
    goal: Vec<&'a str>,
    /// The title nearest to the board.
    pub title: &'a str,
    /// Each side that `next:` or a caption names, and whether it is said to have started.
    pub turns: Vec<(&'a str, bool)>,
    labels: Vec<(&'static str, &'a str)>,
    /// Whether a name stands before the board, or a part of it.
    is_named: bool,
    has_begun: bool,
    is_in_goal: bool,
}

/// Sorts `text`, and lets `interpret` make a position of it.
pub fn read<T>(
    text: &str,
    notation: &Notation,
    interpret: fn(&Sections) -> Result<T>,
) -> std::result::Result<T, ParseError> {
    if text.len() > MOST_BYTES {
        let message = format!("the text has {} bytes; the limit is {MOST_BYTES}", text.len());
        return Err(ParseError::new(TooLarge, message));
    }
    let cleaned = clean(text);
    let mut sections = Sections { text: &cleaned, ..Sections::default() };
    let position = sections.sort(notation).and_then(|()| interpret(&sections));
    position.map_err(|refusal| sections.blame_skipped(refusal, text, notation).placed_in(&cleaned))
}

impl<'a> Sections<'a> {
    /// The value of a labelled line.
    pub fn label(&self, name: &str) -> Option<&'a str> {
        self.labels.iter().find(|label| label.0 == name).map(|label| written(label.1))
    }

    /// Checks `next:`, and lines such as `O to move`, against the player who is to move.
    pub fn check_turn(&self, mover: Player, owner: fn(&str) -> Option<Player>) -> Result<()> {
        for &(side, is_first) in &self.turns {
            let (player, verb) = if is_first { (0, "starts") } else { (mover, "is next") };
            if owner(side) != Some(player) {
                refuse!(side, Label, "{} {verb}, not {}", ["X", "O"][player], shown(side));
            }
        }
        Ok(())
    }

    /// A puzzle's start, and the lines of its goal. Without `goal:` those are the lower half, if the
    /// whole is no board, an empty line parts the halves, and neither has a name.
    pub fn start_and_goal<T>(&self, read: fn(&[&str]) -> Result<T>) -> Result<(T, &[&'a str])> {
        let whole = read(&self.lines).map(|start| (start, &self.goal[..]));
        let (upper @ [.., last], lower @ [first, ..]) =
            self.lines.split_at(self.lines.len().div_ceil(2))
        else {
            return whole;
        };
        let is_parted = is_unwritten(last) || self.line_of(first) > self.line_of(last) + 1;
        if whole.is_ok() || !is_parted || self.is_named || !self.goal.is_empty() {
            return whole;
        }
        read(upper).map(|start| (start, lower)).or(whole)
    }

    fn line_of(&self, part: &str) -> usize {
        before(part, self.text).split('\n').count()
    }

    /// A word makes a title of a row, and a `#` a comment of its end. The board is then too short.
    fn blame_skipped(&self, mut refusal: Refusal, raw_text: &str, notation: &Notation) -> Refusal {
        if ![Shape, Illegal].contains(&refusal.kind) {
            return refusal;
        }
        let length = words(self.title).count();
        let prose = words(self.title).filter(|word| notation.first_prose(word).is_some());
        if let Some(word) = prose.clone().next().filter(|_| 2 * prose.count() < length)
            && self.lines.iter().any(|line| words(line).count() == length)
        {
            return notation.not_a_cell(word);
        }
        let is_cells = |comment: &str| notation.first_prose(comment).is_none();
        let hides_cells = |line| split_comment(line).1.is_some_and(is_cells);
        if let Some(index) = crate::text::lines(raw_text).position(hides_cells) {
            refusal.message += &format!(" (`#` starts a comment in line {})", index + 1);
        } else if refusal.kind == Shape && length > 0 {
            refusal.message += &format!(" (line {} was read as a title)", self.line_of(self.title));
        }
        refusal
    }

    fn sort(&mut self, notation: &Notation) -> Result<()> {
        let (mut kept, mut size, mut unwritten) = (Vec::new(), 0, 0);
        for line in self.text.split('\n').filter(|line| !line.trim_matches(' ').is_empty()) {
            // A spreadsheet may add any number of empty rows, and no board has this many.
            unwritten = if is_unwritten(line) { unwritten + 1 } else { 0 };
            if unwritten > 16 {
                continue;
            }
            size += words(line).count() + line.matches(is_mark).count();
            if size > MOST_WORDS_AND_MARKS {
                refuse!(line, TooLarge, "the text has over {MOST_WORDS_AND_MARKS} words and marks");
            }
            if self.add_line(line, false, notation)? {
                kept.push(line);
            }
        }
        check_brackets(&kept)?;
        if !self.has_begun && self.goal.first().is_some_and(|line| has_words(line)) {
            self.lines = self.goal.split_off(1);
        }
        drop_rules(&mut self.lines, notation);
        drop_rules(&mut self.goal, notation);
        let is_blank = |label: &&(_, &str)| {
            !has_words(label.1) && (label.0 != "goal" || !self.goal.iter().any(|l| has_words(l)))
        };
        if let Some((label, value)) = self.labels.iter().find(is_blank) {
            refuse!(last_line(before(value, self.text)), Label, "`{label}:` has no value");
        }
        match (self.goal.first(), notation.first_prose(self.title)) {
            _ if !self.lines.is_empty() => Ok(()),
            (Some(goal), _) => {
                refuse!(goal, Empty, "there is only a goal; put `start:` above the start")
            }
            (_, Some(word)) => {
                Err(blame(word, Cell, &format!("is not {}, and no board follows", notation.cells)))
            }
            _ => refuse!("", Empty, "the text holds no board"),
        }
    }

    /// Files a line, or the *head* of one: its part before a label. Returns false for a line of prose.
    fn add_line(&mut self, line: &'a str, is_head: bool, notation: &Notation) -> Result<bool> {
        if let Some((name, label, value)) = last_label(line, notation) {
            if !is_any(name, notation.labels) && !names_goal(name, notation) {
                let known = notation.labels.join(":` and `");
                let complaint = format!("is not a label of this game, which has `{known}:`");
                return Err(blame(name, Label, &complaint));
            }
            if self.label(label).is_some() {
                refuse!(name, Label, "`{label}:` is given twice");
            }
            self.labels.push((label, value));
            let head = before(name, line).trim_end_matches(' ');
            if has_words(head) || head.contains(BRACKETS) {
                self.add_line(head.strip_suffix([',', ';', '/']).unwrap_or(head), true, notation)?;
            }
            if label == "next" {
                self.turns.push((written(value), false));
            } else if label == "goal" {
                self.goal.push(without_call(value));
                self.is_in_goal =
                    !has_words(value) || value.contains(|c: char| c.is_numeric() || c == ':');
            }
            return Ok(true);
        }
        let named = without_name(line, notation);
        self.is_named |= named.is_some();
        self.is_in_goal &= named.is_none();
        let line = without_call(named.unwrap_or(line));
        if let Some(word) = notation.first_prose(line) {
            if is_head {
                return Err(blame(word, Label, "stands before a label; start a comment with `#`"));
            }
            if self.add_caption(line, notation)? {
                return Ok(false);
            }
        }
        self.has_begun |= !self.is_in_goal && !is_rule(line) && has_words(line);
        if self.is_in_goal { &mut self.goal } else { &mut self.lines }.push(line);
        Ok(true)
    }

    /// Obeys, skips or refuses a line of prose. Returns false for one within the board.
    fn add_caption(&mut self, line: &'a str, notation: &Notation) -> Result<bool> {
        let caption = Caption::of(line);
        match caption {
            Caption::First(side) | Caption::Next(side) if notation.labels.contains(&"next") => {
                self.turns.push((side, caption == Caption::First(side)));
            }
            _ if self.has_begun => return Ok(false),
            // A puzzle has no turns, so `max moves` speaks of none.
            Caption::Title | Caption::First(_) | Caption::Next(_) => {}
            Caption::Board => {
                let complaint = format!("is not {}; start a comment with `#`", notation.cells);
                return Err(blame(notation.first_prose(line).unwrap_or(line), Cell, &complaint));
            }
            _ => {
                let has_goals = notation.labels == ["goal"];
                let remedy = if has_goals { "write `goal:` and the goal, or " } else { "" };
                refuse!(line, Label, "this line names a goal; {remedy}start a comment with `#`");
            }
        }
        if !self.has_begun {
            (self.title, self.is_in_goal) = (line, false);
            self.lines.clear();
        }
        Ok(true)
    }
}

/// A spreadsheet's empty row.
fn is_unwritten(line: &str) -> bool {
    line.chars().all(|symbol| ",;\t ".contains(symbol))
}
