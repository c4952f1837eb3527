//! Sorts the lines of a text into its board, its labels and its titles.

use super::clean::{clean, split_comment};
use super::rows::Brackets;
use super::word::{BRACKETS, before, has_words, is_mark, is_prose, width, written};
use super::{Fault, Result, Style, blame, fault, is_any, is_vacant, number, shown, words};
use crate::Player;
use crate::text::ParseErrorKind::{Cell, Empty, Illegal, Label, Shape, TooLarge};
use crate::text::{Caption, ParseError};

const MOST_BYTES: usize = 1 << 20;
/// Two boards of the largest size, drawn with every rule, have a third as many.
const MOST_WORDS_AND_MARKS: usize = 10_000;
/// The labels of all games, so that one meant for another game is not taken for a title.
const LABELS: [&str; 3] = ["goal", "next", "score"];
/// What may follow the word `goal` in its label.
const NOUNS: [&str; 5] = ["state", "board", "position", "configuration", "peg"];
/// What the name of a board may be made of.
const NAMES: [&str; 7] = ["start", "initial", "board", "state", "position", "puzzle", "moves"];

#[derive(Default)]
pub struct Page<'a> {
    text: &'a str,
    /// The lines of the board. There is at least one.
    pub lines: Vec<&'a str>,
    /// The value of `goal:`, and the lines that go on with it.
    goal: Vec<&'a str>,
    /// The title nearest to the board.
    pub title: &'a str,
    /// The sides that `next:` and captions name, and whether each is said to have started or to be next.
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
    style: &Style,
    interpret: fn(&Page) -> Result<T>,
) -> std::result::Result<T, ParseError> {
    if text.len() > MOST_BYTES {
        let message = format!("the text has {} bytes; the limit is {MOST_BYTES}", text.len());
        return Err(ParseError::new(TooLarge, message));
    }
    let mut page = Page { text: &clean(text), ..Page::default() };
    page.sort(style).and_then(|()| interpret(&page)).map_err(|fault| {
        let Fault { address, kind, message } = page.blame_skipped(fault, text, style);
        let error = ParseError::new(kind, message);
        page.place(address).into_iter().fold(error, |error, at| error.with_place(at.0, at.1))
    })
}

impl<'a> Page<'a> {
    /// The value of a labelled line.
    pub fn label(&self, name: &str) -> Option<&'a str> {
        self.labels.iter().find(|label| label.0 == name).map(|label| written(label.1))
    }

    /// Checks `next:`, and lines such as `O to move`, against the player who is to move.
    pub fn check_turn(&self, mover: Player, owner: fn(&str) -> Option<Player>) -> Result<()> {
        for &(side, is_first) in &self.turns {
            let (player, verb) = if is_first { (0, "starts") } else { (mover, "is next") };
            if owner(side) != Some(player) {
                let message = format!("{} {verb}, not {}", ["X", "O"][player], shown(side));
                return Err(fault(side, Label, message));
            }
        }
        Ok(())
    }

    /// A puzzle's start, and the lines of its goal. Without `goal:` those are the lower half, if the
    /// whole is no board, a skipped line parts the halves, and neither has a name.
    pub fn start_and_goal<T>(&self, read: fn(&[&str]) -> Result<T>) -> Result<(T, &[&'a str])> {
        read(&self.lines).map(|start| (start, &self.goal[..])).or_else(|error| {
            let (upper, lower) = self.lines.split_at(self.lines.len().div_ceil(2));
            let is_parted =
                |line: &&str| self.line_of(line) > self.line_of(upper[upper.len() - 1]) + 1;
            match read(upper) {
                Ok(start)
                    if self.goal.is_empty()
                        && !self.is_named
                        && lower.first().is_some_and(is_parted) =>
                {
                    Ok((start, lower))
                }
                _ => Err(error),
            }
        })
    }

    fn place(&self, address: usize) -> Option<(usize, usize)> {
        let above = self.text.get(..address.checked_sub(self.text.as_ptr().addr())?)?;
        Some((above.split('\n').count(), width(above.rsplit('\n').next()?) + 1))
    }

    fn line_of(&self, part: &str) -> usize {
        before(part, self.text).split('\n').count()
    }

    /// A word makes a title of a row, and a `#` a comment of its end. The board is then too short.
    fn blame_skipped(&self, mut fault: Fault, raw_text: &str, style: &Style) -> Fault {
        if ![Shape, Illegal].contains(&fault.kind) {
            return fault;
        }
        let length = words(self.title).count();
        let prose = words(self.title).filter(|word| style.first_prose(word).is_some());
        if let Some(word) = prose.clone().next().filter(|_| 2 * prose.count() < length)
            && self.lines.iter().any(|line| words(line).count() == length)
        {
            return style.not_a_cell(word);
        }
        let is_cells = |comment: &str| style.first_prose(comment).is_none();
        let hides_cells = |line| split_comment(line).1.is_some_and(is_cells);
        if let Some(index) = crate::text::lines(raw_text).position(hides_cells) {
            fault.message += &format!(" (`#` starts a comment in line {})", index + 1);
        } else if fault.kind == Shape && length > 0 {
            fault.message += &format!(" (line {} was read as a title)", self.line_of(self.title));
        }
        fault
    }

    fn sort(&mut self, style: &Style) -> Result<()> {
        let (mut brackets, mut size, mut unwritten) = (Brackets::default(), 0, 0);
        for line in self.text.split('\n').filter(|line| !line.trim_matches(' ').is_empty()) {
            // A spreadsheet may add any number of empty rows, and no board has this many.
            let is_unwritten = line.chars().all(|symbol| ",;\t ".contains(symbol));
            unwritten = if is_unwritten { unwritten + 1 } else { 0 };
            if unwritten > 16 {
                continue;
            }
            size += words(line).count() + line.matches(is_mark).count();
            if size > MOST_WORDS_AND_MARKS {
                let message = format!("the text has over {MOST_WORDS_AND_MARKS} words and marks");
                return Err(fault(line, TooLarge, message));
            }
            if self.add_line(line, false, style)? {
                brackets.pass(line)?;
            }
        }
        brackets.finish()?;
        if !self.has_begun && self.goal.first().is_some_and(|line| has_words(line)) {
            self.lines = self.goal.split_off(1);
        }
        drop_rules(&mut self.lines, style);
        drop_rules(&mut self.goal, style);
        let is_blank = |label: &&(_, &str)| {
            !has_words(label.1) && (label.0 != "goal" || !self.goal.iter().any(|l| has_words(l)))
        };
        if let Some((label, value)) = self.labels.iter().find(is_blank) {
            let line = before(value, self.text).rsplit('\n').next().unwrap_or(value);
            return Err(fault(line, Label, format!("`{label}:` has no value")));
        }
        match style.first_prose(self.title) {
            _ if !self.lines.is_empty() => Ok(()),
            _ if !self.goal.is_empty() => Err(fault(
                self.goal[0],
                Empty,
                "there is only a goal; put `start:` above the start",
            )),
            Some(word) => {
                Err(blame(word, Cell, &format!("is not {}, and no board follows", style.cells)))
            }
            None => Err(fault("", Empty, "the text holds no board")),
        }
    }

    /// Files a line, or the part of one before a label. Returns false for a line of prose.
    fn add_line(&mut self, line: &'a str, is_before_label: bool, style: &Style) -> Result<bool> {
        if let Some((name, label, value)) = last_label(line, style) {
            if !is_any(name, style.labels) && !names_goal(name, style) {
                let known = style.labels.join(":` and `");
                let complaint = format!("is not a label of this game, which has `{known}:`");
                return Err(blame(name, Label, &complaint));
            }
            if self.label(label).is_some() {
                return Err(fault(name, Label, format!("`{label}:` is given twice")));
            }
            self.labels.push((label, value));
            let head = before(name, line).trim_end_matches(' ');
            if has_words(head) || head.contains(BRACKETS) {
                self.add_line(head.strip_suffix([',', ';', '/']).unwrap_or(head), true, style)?;
            }
            if label == "next" {
                self.turns.push((written(value), false));
            } else if label == "goal" {
                self.goal.push(without_call(value));
                self.is_in_goal = !has_words(value) || value.contains(|c: char| c.is_numeric());
                self.is_in_goal |= value.contains(':');
            }
            return Ok(true);
        }
        let line = without_call(match without_name(line, style) {
            Some(board) => {
                (self.is_named, self.is_in_goal) = (true, false);
                board
            }
            None => line,
        });
        if let Some(word) = style.first_prose(line) {
            if is_before_label {
                return Err(blame(word, Label, "stands before a label; start a comment with `#`"));
            }
            if self.add_caption(line, style)? {
                return Ok(false);
            }
        }
        self.has_begun |= !self.is_in_goal && !is_rule(line) && has_words(line);
        if self.is_in_goal { &mut self.goal } else { &mut self.lines }.push(line);
        Ok(true)
    }

    /// Obeys, skips or refuses a line of prose. Returns false for one within the board.
    fn add_caption(&mut self, line: &'a str, style: &Style) -> Result<bool> {
        let caption = Caption::of(line);
        match caption {
            Caption::First(side) | Caption::Next(side) if style.labels.contains(&"next") => {
                self.turns.push((side, caption == Caption::First(side)));
            }
            _ if self.has_begun => return Ok(false),
            // A puzzle has no turns, so `max moves` speaks of none.
            Caption::Title | Caption::First(_) | Caption::Next(_) => {}
            Caption::Board => {
                let complaint = format!("is not {}; start a comment with `#`", style.cells);
                return Err(blame(style.first_prose(line).unwrap_or(line), Cell, &complaint));
            }
            _ => {
                let remedy =
                    if style.labels == ["goal"] { "write `goal:` and the goal, or " } else { "" };
                let message = format!("this line names a goal; {remedy}start a comment with `#`");
                return Err(fault(line, Label, message));
            }
        }
        if !self.has_begun {
            (self.title, self.is_in_goal) = (line, false);
            self.lines.clear();
        }
        Ok(true)
    }
}

/// The name, the label and the value of `score: 120`, of `Goal state =`, or of a misspelling. A
/// label with a line to itself needs no sign.
fn last_label<'a>(line: &'a str, style: &Style) -> Option<(&'a str, &'static str, &'a str)> {
    let signs = line.rmatch_indices([':', '=']).map(|(at, _)| (at, at + 1));
    let end = before(written(line), line).len() + written(line).len();
    let with_sign = signs.chain([(end, end)]).find_map(|(at, after)| {
        let mut names = words(line[..at].rsplit(is_mark).next()?).rev();
        let last = names.next()?;
        let first = names.next().filter(|word| !is_vacant(word)).unwrap_or(last);
        let phrase = &line[before(first, line).len()..at];
        let name = [phrase, last].into_iter().find(|name| names_goal(name, style));
        match name.map(|name| (name, "goal")) {
            _ if at == after && name != Some(written(line)) => None,
            None => LABELS.into_iter().find(|l| resembles(last, l)).map(|label| (last, label)),
            found => found,
        }
        .map(|(name, label)| (name, label, &line[after..]))
    });
    with_sign.or_else(|| {
        let name = words(line).next()?;
        let label = LABELS.into_iter().find(|label| is_any(name, &[label]))?;
        let value = &line[before(name, line).len() + name.len()..];
        let first = words(value).next()?;
        let is_value = words(value).count() == 1 || is_any(first, &["blank", "peg"]);
        (is_value || number(written(value)).is_some()).then_some((name, label, value))
    })
}

/// `Goal state`, `goal_board`, `target` and the like, in a game that has goals.
fn names_goal(name: &str, style: &Style) -> bool {
    let name = name.to_ascii_lowercase().replace([' ', '_'], "");
    let stem = NOUNS.iter().find_map(|noun| name.strip_suffix(noun)).unwrap_or(&name);
    style.labels == ["goal"] && (is_any(stem, &["goal", "target"]) || name == "finalstate")
}

/// Whether `word` is `label`, but for a letter left out or added, or two that are swapped.
fn resembles(word: &str, label: &str) -> bool {
    let word = word.to_ascii_lowercase().into_bytes();
    let same = word.iter().zip(label.bytes()).take_while(|&(&a, b)| a == b).count();
    match (&word[same..], &label.as_bytes()[same..]) {
        ([], []) => true,
        ([a, b, rest @ ..], [c, d, wanted @ ..]) if (a, b, rest) == (d, c, wanted) => true,
        (rest, wanted) => rest.get(1..) == Some(wanted) || wanted.get(1..) == Some(rest),
    }
}

/// What follows the name in `start: 1 2 3`. Before a list, any one word is a name.
fn without_name<'a>(line: &'a str, style: &Style) -> Option<&'a str> {
    let (name, value) = line.split_once([':', '='])?;
    let is_list = without_call(value).trim_start().trim_start_matches('(').starts_with(['[', '{']);
    let is_known = NAMES.iter().any(|known| name.to_ascii_lowercase().contains(known))
        && style.first_prose(without_call(value)).is_none();
    let is_name = is_list && words(name).count() == 1 && is_prose(name, "")
        || is_known && (is_list || Caption::of(value) == Caption::Board);
    (is_name && Caption::of(name) == Caption::Title).then_some(value)
}

/// Takes numpy's `array(` and `dtype=int64)` from around a list.
fn without_call(line: &str) -> &str {
    let is_call =
        |name: &str| is_any(name.rsplit('.').next().unwrap_or(name), &["array", "tensor"]);
    let call = line.find("([").filter(|&at| is_call(&line[..at]));
    let list = &line[call.unwrap_or(0)..];
    words(list).find(|word| is_any(word, &["dtype"])).map_or(list, |word| before(word, list))
}

/// Single dashes are empty cells, so a rule needs a joint or a longer stroke.
fn is_rule(line: &str) -> bool {
    line.chars().all(|symbol| "-_=+|: \t".contains(symbol))
        && ["--", "-:", "__", "+", "="].iter().any(|stroke| line.contains(stroke))
}

/// Drops the rules of a drawn board, and lines of tabs, unless they can be rows of empty cells.
fn drop_rules(lines: &mut Vec<&str>, style: &Style) {
    let has_bars = lines.iter().any(|line| line.contains('|'));
    let is_row = |line: &str| {
        let Some((rows, columns)) = style.shape.filter(|_| !has_bars) else { return false };
        let is_packed = [columns, rows * columns].contains(&words(line).map(width).sum());
        words(line).all(is_vacant)
            && (is_packed && style.most_packed > 0 || words(line).count() == columns)
    };
    lines.retain(|line| !is_rule(line) || is_row(line));
    let has_tabs = lines.iter().any(|line| has_words(line) && line.contains('\t'));
    lines.retain(|line| has_tabs && style.shape.is_some() || !line.trim_ascii().is_empty());
}
