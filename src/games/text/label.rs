//! Finds what is written beside a board: a label with its value, or the board's name.

use super::word::{after, before, is_mark, is_prose, written};
use super::{Notation, is_any, is_vacant, number, words};
use crate::text::Caption;

/// The labels of all games, so that one meant for another game is not taken for a title.
const LABELS: [&str; 3] = ["goal", "next", "score"];
/// What may follow the word `goal` in its label.
const NOUNS: [&str; 5] = ["state", "board", "position", "configuration", "peg"];
/// What the name of a board may be made of.
const NAMES: [&str; 7] = ["start", "initial", "board", "state", "position", "puzzle", "moves"];

/// The name, the label and the value of `score: 120`, of `Goal state =`, or of a misspelling.
pub fn last_label<'a>(
    line: &'a str,
    notation: &Notation,
) -> Option<(&'a str, &'static str, &'a str)> {
    let with_sign = line.rmatch_indices([':', '=']).find_map(|(at, _)| {
        let mut names = words(line[..at].rsplit(is_mark).next()?).rev();
        let last = names.next()?;
        let first = names.next().filter(|word| !is_vacant(word)).unwrap_or(last);
        let phrase = &line[before(first, line).len()..at];
        let goal = [phrase, last].into_iter().find(|name| names_goal(name, notation));
        let label = goal.map(|_| "goal").or(LABELS.into_iter().find(|l| resembles(last, l)))?;
        Some((goal.unwrap_or(last), label, &line[at + 1..]))
    });
    // A label that starts its line needs no sign, if nothing follows or what does is no prose.
    with_sign.or_else(|| {
        if names_goal(written(line), notation) {
            return Some((written(line), "goal", after(written(line), line)));
        }
        let name = words(line).next()?;
        let label = LABELS.into_iter().find(|label| is_any(name, &[label]))?;
        let value = after(name, line);
        let is_value = words(value).count() == 1 || is_any(words(value).next()?, &["blank", "peg"]);
        (is_value || number(written(value)).is_some()).then_some((name, label, value))
    })
}

/// `Goal state`, `goal_board`, `target` and the like, in a game that has goals.
pub fn names_goal(name: &str, notation: &Notation) -> bool {
    let name = name.to_ascii_lowercase().replace([' ', '_'], "");
    let stem = NOUNS.iter().find_map(|noun| name.strip_suffix(noun)).unwrap_or(&name);
    notation.labels == ["goal"] && (is_any(stem, &["goal", "target"]) || name == "finalstate")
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
pub fn without_name<'a>(line: &'a str, notation: &Notation) -> Option<&'a str> {
    let (name, value) = line.split_once([':', '='])?;
    let is_list = without_call(value).trim_start().trim_start_matches('(').starts_with(['[', '{']);
    let is_known = NAMES.iter().any(|known| name.to_ascii_lowercase().contains(known))
        && notation.first_prose(without_call(value)).is_none();
    let is_name = is_list && words(name).count() == 1 && is_prose(name, "")
        || is_known && (is_list || Caption::of(value) == Caption::Board);
    (is_name && Caption::of(name) == Caption::Title).then_some(value)
}

/// Takes numpy's `array(` and `dtype=int64)` from around a list.
pub fn without_call(line: &str) -> &str {
    let is_call =
        |name: &str| is_any(name.rsplit('.').next().unwrap_or(name), &["array", "tensor"]);
    let call = line.find("([").filter(|&at| is_call(&line[..at]));
    let list = &line[call.unwrap_or(0)..];
    words(list).find(|word| is_any(word, &["dtype"])).map_or(list, |word| before(word, list))
}
