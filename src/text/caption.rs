//! The rule for titles, which every reader follows.

/// What a line of words beside a position says. A reader may skip a title. It must obey or refuse
/// any other line, or it would answer for another position than the one that was meant.
///
/// Goals and turns are known by their usual English words, in either case.
///
/// ```
/// use plywise::text::Caption;
///
/// assert_eq!(Caption::of("Puzzle 3, solved in 20 moves"), Caption::Title);
/// assert_eq!(Caption::of("Yesterday's was 1 2 3 4 0 5 7 8 6"), Caption::Board);
/// assert_eq!(Caption::of("Move the tower to peg B"), Caption::Goal);
/// assert_eq!(Caption::of("White to play and win"), Caption::Next("White"));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Caption<'a> {
    /// It says nothing about the position.
    Title,
    /// It holds cells: three numbers in a row, nested lists, or a whole board of a bundled game.
    Board,
    /// It speaks of a goal.
    Goal,
    /// It says who makes the game's first move. A word that names none of your sides, such as
    /// `opponent` or the `second` of `MAX moves second`, is to be refused.
    First(&'a str),
    /// It says whose turn it is, likewise.
    Next(&'a str),
}

const GOALS: &str = "goal target objective destination spiral";
const SIDES: &str = "x o red yellow white black crosses noughts chance min max";
const ROLES: &str = "player opponent computer";
const FIRSTS: &str = "first starts begins root";
const NEXTS: &str = "move moves play plays turn next current mover go goes";
const REVERSALS: &str = "not t second last after";

impl<'a> Caption<'a> {
    /// Sorts one line, which has lost its comment.
    pub fn of(line: &'a str) -> Self {
        match line {
            _ if holds_board(line) => Self::Board,
            _ if names_goal(line) => Self::Goal,
            _ => turn(line).unwrap_or(Self::Title),
        }
    }
}

fn is_in(list: &str, word: &str) -> bool {
    list.split(' ').any(|known| known.eq_ignore_ascii_case(word))
}

/// Each word, with the one before it.
fn pairs(line: &str) -> impl Iterator<Item = (&str, &str)> {
    let words = line.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    [""].into_iter().chain(words.clone()).zip(words)
}

fn holds_board(line: &str) -> bool {
    let (mut numbers, mut cells, mut pegs) = (0, 0, 0);
    let fields = line.split(|c: char| c.is_whitespace() || ",;|=[](){}\"'".contains(c));
    let has_cells = fields.filter(|field| !field.is_empty()).any(|field| {
        let is_made_of = |symbols: &str| field.chars().all(|c| symbols.contains(c));
        // A date is one number, and a time of day is none.
        let is_number = field == "-1" || is_made_of("0123456789./") && !is_made_of("./");
        numbers = if is_number { numbers + 1 } else { 0 };
        cells = match is_made_of("xoXO._-*/") {
            true if !is_made_of("._-*/") => cells + field.len() - field.matches('/').count(),
            true => cells + field.split('/').count(),
            false => (cells + 1) * usize::from(is_number),
        };
        pegs += usize::from(is_in("a: b: c:", field));
        numbers == 3 || cells >= 9 || pegs == 3 || field.split(':').any(is_packed_puzzle)
    });
    let is_list = |list: &str| list.starts_with('[') || list.matches(',').count() >= 8;
    has_cells || line.split_once('[').is_some_and(|(_, list)| is_list(list))
}

/// Whether it is each tile once and a blank, as `123/4_5/786` is.
fn is_packed_puzzle(field: &str) -> bool {
    let cells = field.len() - field.matches('/').count();
    (cells == 9 && !field.contains('9') || (6..=10).contains(&cells) && field.contains(['0', '_']))
        && ('1'..='9').take(cells - 1).all(|tile| field.contains(tile))
}

fn names_goal(line: &str) -> bool {
    pairs(line).any(|(before, word)| {
        is_in(GOALS, word)
            || is_in("final end", before) && is_in("state", word)
            || is_in("blank", before) && is_in("first", word)
            || is_in("to onto", before) && ["B", "C", "D"].contains(&word)
            || is_in("to onto middle centre center second", before) && is_in("peg rod pole", word)
    })
}

/// The side that stands nearest to the last word about turns.
fn turn(line: &str) -> Option<Caption<'_>> {
    let names_player = |word: &str| {
        word.get(..7).is_some_and(|stem| is_in("minimiz minimis maximiz maximis", stem))
    };
    // The words of `3 x 3` and `20 moves` belong to their numbers.
    let words = || {
        let is_counted =
            |before: &str, word| before.parse::<u32>().is_ok() && is_in("x moves", word);
        pairs(line).filter(move |&(before, word)| !is_counted(before, word)).map(|pair| pair.1)
    };
    let find = |is_wanted: fn(&str) -> bool| words().enumerate().filter(move |w| is_wanted(w.1));
    let cue = find(|word| is_in(FIRSTS, word) || is_in(NEXTS, word)).last();
    let (at, cue) = cue.or_else(|| find(names_player).next())?;
    let distance = |side: &(usize, &str)| side.0.abs_diff(at);
    let sides = find(|word| is_in(SIDES, word)).chain(find(names_player));
    let roles = find(|word| is_in(ROLES, word));
    let (place, side) = sides.min_by_key(distance).or_else(|| roles.min_by_key(distance))?;
    let phrase = at.min(place).saturating_sub(1)..=at.max(place) + 1;
    let reversal = find(|word| is_in(REVERSALS, word)).find(|word| phrase.contains(&word.0));
    let side = reversal.map_or(side, |word| word.1);
    Some(if is_in(FIRSTS, cue) { Caption::First(side) } else { Caption::Next(side) })
}
