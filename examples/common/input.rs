use std::fmt::Display;
use std::io::Read;
use std::path::Path;
use std::str::FromStr;

use super::Result;

/// More than any reader accepts, so that an endless stream is refused rather than swallowed.
const MOST_BYTES: u64 = 16 << 20;

/// What `--board` gave, or else the words that came with no flag.
pub fn board_source(flag: &Option<String>, words: &[String]) -> Option<String> {
    flag.clone().or_else(|| (!words.is_empty()).then(|| words.join(" ")))
}

/// Parses `source`: a file's path, `-` for standard input, or the text itself.
pub fn read_board<T: FromStr<Err: Display>>(source: &str) -> Result<T> {
    if source == "-" || Path::new(source).exists() {
        let name = if source == "-" { "standard input" } else { source };
        return read_file(source)?.parse().map_err(|error| format!("{name}: {error}").into());
    }
    source.parse().map_err(|error| format!("`{source}` is not a file, and as text: {error}").into())
}

/// The text of a file, or of standard input for `-`, in any encoding that editors save.
pub fn read_file(path: &str) -> Result<String> {
    let mut bytes = Vec::new();
    let read = match path {
        "-" => std::io::stdin().take(MOST_BYTES + 1).read_to_end(&mut bytes),
        _ => std::fs::File::open(path)
            .and_then(|file| file.take(MOST_BYTES + 1).read_to_end(&mut bytes)),
    };
    if read.map_err(|error| format!("{path}: {error}"))? as u64 > MOST_BYTES {
        return Err(format!("{path}: longer than {MOST_BYTES} bytes").into());
    }
    plywise::text::decode(&bytes).map_err(|error| format!("{path}: {error}").into())
}
