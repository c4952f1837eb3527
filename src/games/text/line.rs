use super::place::Place;
use super::{Kind, Token};

pub const OPENERS: &str = "[({";
pub const CLOSERS: &str = "])}";
const MARKS: &str = ",;/|\t:=[({])}";

/// The tokens of a line, without its comment.
pub struct Line {
    pub tokens: Vec<Token>,
    /// The place after its last character.
    pub end: Place,
    /// Whether it looks like the rule between two rows of a drawn board.
    pub is_rule: bool,
}

impl Line {
    pub(super) fn new(number: usize, text: &str) -> Self {
        let is_fence = text.trim_start().starts_with("```");
        let text = if is_fence { "" } else { without_comment(text) };
        let symbols: Vec<char> = text.chars().filter_map(plain).collect();
        Self {
            tokens: tokens(number, &symbols),
            end: Place { line: number, column: symbols.len() + 1 },
            is_rule: is_rule(&symbols),
        }
    }

    pub fn start(&self) -> Place {
        Place { column: 1, ..self.end }
    }

    pub fn words(&self) -> impl Iterator<Item = &Token> + Clone {
        self.tokens.iter().filter(|token| token.is_word())
    }

    pub fn has_words(&self) -> bool {
        self.words().next().is_some()
    }

    pub fn has_mark(&self, marks: &str) -> bool {
        self.tokens.iter().any(|token| token.is_mark(marks))
    }

    /// Its words with nothing between them, in lower case.
    pub fn joined(&self) -> String {
        self.words().map(|word| word.text.to_ascii_lowercase()).collect()
    }
}

/// What a spreadsheet writes in a broken cell starts with `#` too, and must not pass for empty.
fn without_comment(text: &str) -> &str {
    let broken_cells = ["REF!", "N/A", "DIV/0!", "VALUE!", "NAME?", "NUM!"];
    match text.split_once('#') {
        Some((before, rest)) if !broken_cells.iter().any(|cell| rest.starts_with(cell)) => before,
        _ => text,
    }
}

/// The ASCII character that `symbol` stands for, if there is one; `None` if it is invisible.
fn plain(symbol: char) -> Option<char> {
    Some(match symbol {
        '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{fe0f}' | '\u{1a}' => return None,
        '\u{ff01}'..='\u{ff5e}' => char::from((u32::from(symbol) - 0xfee0) as u8),
        '│' | '┃' | '║' | '┆' | '┇' | '┊' | '┋' | '╎' | '╏' | '¦' => '|',
        '\u{2500}'..='\u{2570}' => '+',
        '\u{2010}'..='\u{2015}' | '−' => '-',
        '“' | '”' | '„' => '"',
        '‘' | '’' => '\'',
        '×' | '✕' | '✖' | '✗' | '❌' => 'x',
        '○' | '◯' | '⭕' => 'o',
        _ if symbol != '\t' && symbol.is_whitespace() => ' ',
        _ => symbol,
    })
}

/// Single dashes are empty cells, so a rule needs a joint or a longer stroke.
fn is_rule(symbols: &[char]) -> bool {
    let has_stroke = symbols.windows(2).any(|pair| matches!(pair, ['-', '-' | ':'] | ['_', '_']));
    symbols.iter().all(|&symbol| "-_=+|: \t".contains(symbol))
        && (has_stroke || symbols.contains(&'+') || symbols.contains(&'='))
}

fn tokens(line: usize, symbols: &[char]) -> Vec<Token> {
    let ends_word = |&symbol: &char| symbol == ' ' || MARKS.contains(symbol);
    let length = symbols.iter().filter(|symbol| !symbol.is_whitespace()).count();
    let token = |kind, text: &[char], index: usize| Token {
        kind,
        text: text.iter().collect(),
        place: Place { line, column: index + 1 },
    };
    let (mut tokens, mut index) = (Vec::new(), 0);
    let mut idle_quote = None;
    while let [first, rest @ ..] = &symbols[index..] {
        if *first == ' ' || idle_quote == Some(index) {
            index += 1;
        } else if MARKS.contains(*first) {
            tokens.push(token(Kind::Mark(*first), &[*first], index));
            index += 1;
        } else if let Some(inside) = quoted(*first, rest) {
            // Quotes around a label or a whole line, as spreadsheets write them, group nothing.
            let is_whole_line = tokens.is_empty()
                && inside.iter().filter(|symbol| !symbol.is_whitespace()).count() + 2 == length;
            if idle_quote.is_none_or(|at| at < index) && (is_whole_line || inside.contains(&':')) {
                idle_quote = Some(index + 1 + inside.len());
                index += 1;
            } else {
                tokens.push(token(Kind::Word, inside, index + 1));
                index += inside.len() + 2;
            }
        } else {
            let is_inside = |&at: &usize| !ends_word(&symbols[at]) && idle_quote != Some(at);
            let end = index + (index..symbols.len()).take_while(is_inside).count();
            tokens.push(token(Kind::Word, &symbols[index..end], index));
            index = end;
        }
    }
    tokens
}

/// What stands between the quote `first` and its match in `rest`.
fn quoted(first: char, rest: &[char]) -> Option<&[char]> {
    let rest = matches!(first, '"' | '\'').then_some(rest)?;
    Some(&rest[..rest.iter().position(|&symbol| symbol == first)?])
}
