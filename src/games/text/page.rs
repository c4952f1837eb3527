use super::ParseErrorKind::{Cell, Empty, Illegal, Label, Shape, TooLarge};
use super::line::{CLOSERS, OPENERS};
use super::place::Place;
use super::{Kind, Line, ParseError, Result, Style, Token};

const MOST_BYTES: usize = 1 << 20;

/// The labels of all games, so that one meant for another game is not taken for a title.
const LABELS: [&str; 3] = ["goal", "next", "score"];

/// A text, sorted into the lines of its board, its labels and its title.
pub struct Page {
    /// At least one has a word or a mark.
    pub lines: Vec<Line>,
    /// The title line nearest to the board.
    pub title: Option<Line>,
    labels: Vec<(&'static str, Token)>,
}

impl Page {
    /// Sorts `text`, and lets `interpret` make a position of it.
    pub fn read<T>(text: &str, style: &Style, interpret: fn(&Self) -> Result<T>) -> Result<T> {
        let page = Self::new(text, style)?;
        interpret(&page).map_err(|error| page.blame_title(error, style))
    }

    /// A row with a word in it passes for a title, and then the board is a row short.
    fn blame_title(&self, error: ParseError, style: &Style) -> ParseError {
        let Some(title) = &self.title else { return error };
        let (prose, cells): (Vec<_>, Vec<_>) =
            title.words().partition(|word| is_prose(word, style));
        let is_row_like = cells.len() > prose.len()
            && self.lines.iter().any(|line| line.words().count() == title.words().count());
        match error.kind() {
            Shape | Illegal if is_row_like => style.not_a_cell(prose[0]),
            Shape => {
                let message =
                    format!("{} (line {} was read as a title)", error.message(), title.end.line);
                match error.line().zip(error.column()) {
                    Some((line, column)) => Place { line, column }.error(Shape, message),
                    None => ParseError::new(Shape, message),
                }
            }
            _ => error,
        }
    }

    /// The value of a labelled line.
    pub fn label(&self, name: &str) -> Option<&Token> {
        self.labels.iter().find(|label| label.0 == name).map(|label| &label.1)
    }

    fn new(text: &str, style: &Style) -> Result<Self> {
        if text.len() > MOST_BYTES {
            let message = format!("the text has {} bytes; the limit is {MOST_BYTES}", text.len());
            return Err(ParseError::new(TooLarge, message));
        }
        let mut page = Self { lines: Vec::new(), title: None, labels: Vec::new() };
        let mut has_begun = false;
        for (number, text) in (1..).zip(crate::text::lines(text)) {
            let mut line = Line::new(number, text);
            page.take_labels(&mut line, style)?;
            drop_list_name(&mut line);
            if !has_begun && line.words().any(|word| is_prose(word, style)) {
                page.lines.clear();
                page.title = Some(line);
            } else if !line.tokens.is_empty() {
                has_begun |= !line.is_rule && line.has_words();
                page.lines.push(line);
            }
        }
        drop_rules(&mut page.lines, style);
        // A line of tabs is a row of empty cells only among other rows with tabs.
        let is_blank = |line: &Line| line.tokens.iter().all(|token| token.is_mark("\t"));
        let has_tabs = page.lines.iter().any(|line| line.has_words() && line.has_mark("\t"));
        if !has_tabs || style.shape.is_none() {
            page.lines.retain(|line| !is_blank(line));
        }
        if !page.lines.is_empty() {
            return Ok(page);
        }
        Err(match page.title.iter().flat_map(Line::words).find(|word| is_prose(word, style)) {
            Some(word) => {
                word.error(Cell, format!("{word} is not {}, and no board follows", style.cells))
            }
            None => ParseError::new(Empty, "the text holds no board"),
        })
    }

    /// Moves the labels at the end of `line` into the page.
    fn take_labels(&mut self, line: &mut Line, style: &Style) -> Result<()> {
        let mut has_label = false;
        while let Some(index) = last_label(&line.tokens) {
            let mut value = line.tokens.split_off(index);
            let name = value.remove(0);
            self.add_label(&name, &value, style)?;
            if line.tokens.last().is_some_and(|token| token.is_mark(",;/")) {
                line.tokens.pop();
            }
            line.tokens.extend(value.into_iter().filter(|token| token.is_mark(CLOSERS)));
            has_label = true;
        }
        if !has_label {
            return Ok(());
        }
        if let Some(word) = line.words().last().filter(|word| is_prose(word, style)) {
            let message = format!("{word} stands before a label; start a comment with `#`");
            return Err(word.error(Label, message));
        }
        if !line.has_words() {
            line.tokens.retain(|token| token.is_mark(OPENERS) || token.is_mark(CLOSERS));
        }
        Ok(())
    }

    fn add_label(&mut self, name: &Token, value: &[Token], style: &Style) -> Result<()> {
        let Some(&label) = style.labels.iter().find(|label| name.is_any(&[label])) else {
            let known = style.labels.join(":` and `");
            let message = format!("{name} is not a label of this game, which has `{known}:`");
            return Err(name.error(Label, message));
        };
        if self.label(label).is_some() {
            return Err(name.error(Label, format!("`{label}:` is given twice")));
        }
        let words: Vec<&Token> = value.iter().filter(|token| token.is_word()).collect();
        let first =
            words.first().ok_or_else(|| name.error(Label, format!("{name} has no value")))?;
        let text = words.iter().map(|word| word.text.trim()).collect::<Vec<_>>().join(" ");
        self.labels.push((label, Token { kind: Kind::Word, text, place: first.place }));
        Ok(())
    }
}

fn is_prose(word: &Token, style: &Style) -> bool {
    word.is_prose(style.letters) && !word.is_any(&["peg"])
}

/// Where the last label starts: `score: 120`, a misspelling of it, or `score 120` alone on its line.
fn last_label(tokens: &[Token]) -> Option<usize> {
    let with_colon = tokens.windows(2).rposition(|pair| {
        pair[1].is_mark(":=") && LABELS.iter().any(|label| resembles(&pair[0].text, label))
    });
    with_colon.or_else(|| {
        let mut words = tokens.iter().enumerate().filter(|(_, token)| token.is_word());
        let (index, name) = words.next()?;
        let (_, value) = words.next().filter(|_| name.is_any(&LABELS))?;
        (words.next().is_none() || value.is_any(&["blank"])).then_some(index)
    })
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

/// Removes the name from `board = [` and `"board": [`.
fn drop_list_name(line: &mut Line) {
    let Some(index) = line.tokens.iter().position(Token::is_word) else { return };
    if let [name, sign, opener, ..] = &line.tokens[index..]
        && name.is_prose("")
        && sign.is_mark(":=")
        && opener.is_mark("[{")
    {
        line.tokens.drain(index..index + 2);
    }
}

/// On a board with no bars, `---` or `__ __` may be empty cells instead of a rule.
fn drop_rules(lines: &mut Vec<Line>, style: &Style) {
    let has_bars = lines.iter().any(|line| line.has_mark("|"));
    let is_row = |line: &Line| {
        let Some((rows, columns)) = style.shape else { return false };
        let is_packed = style.most_packed > 0
            && [columns, rows * columns].contains(&line.words().map(Token::width).sum());
        line.words().all(Token::is_empty) && (is_packed || line.words().count() == columns)
    };
    lines.retain(|line| !line.is_rule || !has_bars && is_row(line));
}
