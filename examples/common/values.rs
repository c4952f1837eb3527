//! The values of flags, as people type them.

use std::fmt::Display;
use std::str::FromStr;
use std::time::Duration;

use plywise::Limits;

pub fn number<T: FromStr<Err: Display>>(text: &str) -> Result<T, String> {
    text.trim().parse().map_err(|error| format!("`{text}`: {error}"))
}

/// `1000000`, or the same in groups of three: `1,000,000`, `1_000_000` or `1 000 000`.
pub fn count(text: &str) -> Result<u64, String> {
    let groups: Vec<&str> =
        text.trim().split(|c: char| c.is_whitespace() || ",_".contains(c)).collect();
    let is_grouped =
        (1..=3).contains(&groups[0].len()) && groups[1..].iter().all(|group| group.len() == 3);
    number(&if is_grouped { groups.concat() } else { text.to_owned() })
}

pub fn fraction(text: &str) -> Result<f64, String> {
    let fraction = number(text).ok().filter(|fraction| (0.0..=1.0).contains(fraction));
    fraction.ok_or_else(|| format!("`{text}` is not a number from 0 to 1"))
}

/// `2ms`, `1.5 s` or `1h 30m`.
pub fn time(text: &str) -> Result<Duration, String> {
    humantime::parse_duration(text.trim()).map_err(|error| format!("`{text}`: {error}"))
}

/// `10+0.1` or `40/60`, as fastchess writes a clock: moves, seconds and an increment. The times may have
/// units, as in `1m+500ms`.
pub fn clock(text: &str) -> Result<Limits, String> {
    let seconds = |text: &str| match text.trim().parse() {
        Ok(seconds) => {
            Duration::try_from_secs_f64(seconds).map_err(|error| format!("`{text}`: {error}"))
        }
        Err(_) => time(text),
    };
    let (moves, rest) = text.split_once('/').unwrap_or(("0", text));
    let (left, increment) = rest.split_once('+').unwrap_or((rest, "0"));
    Ok(Limits::clock(seconds(left)?, seconds(increment)?).with_moves_to_go(number(moves)?))
}

/// `-5,0` or `3/16`.
pub fn pair<T: FromStr<Err: Display>>(text: &str) -> Result<(T, T), String> {
    let (first, second) = text.split_once([',', '/']).ok_or("expected two numbers")?;
    Ok((number(first)?, number(second)?))
}

/// `4` or `3x5`.
pub fn size(text: &str) -> Result<(usize, usize), String> {
    let (rows, columns) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    let size = number(rows).ok().zip(number(columns).ok());
    Ok(size.ok_or("write a side, such as 4, or rows and columns, such as 3x5")?)
}
