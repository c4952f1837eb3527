use super::{ParseError, ParseErrorKind};

/// Turns the bytes of a saved file into text, without its byte-order mark.
///
/// It reads UTF-8, and UTF-16 in either byte order. UTF-16 needs no mark if it is mostly ASCII.
/// Bytes with no mark and no UTF-8 sequence beyond ASCII are read as Windows-1252.
///
/// ```
/// assert_eq!(plywise::text::decode(b"\xff\xfe4\x005\x00")?, "45");
/// # Ok::<(), plywise::text::ParseError>(())
/// ```
///
/// # Errors
///
/// [`ParseErrorKind::Encoding`], with the place, if the text is damaged or the file is not text.
pub fn decode(bytes: &[u8]) -> Result<String, ParseError> {
    let (pairs, _) = bytes.as_chunks();
    let plain_units = |unit: fn([u8; 2]) -> u16| {
        let symbols = pairs.iter().filter_map(|&pair| u8::try_from(unit(pair)).ok());
        symbols.filter(|byte| byte.is_ascii_alphanumeric() || b" \t\r\n.,-_".contains(byte)).count()
    };
    let (little, big) = (plain_units(u16::from_le_bytes), plain_units(u16::from_be_bytes));
    let is_utf16 = 8 * little.max(big) > pairs.len();
    let text = match bytes {
        [0xef, 0xbb, 0xbf, rest @ ..] => utf8(rest)?,
        [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes)?,
        [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes)?,
        _ if is_utf16 && little >= big => utf16(bytes, u16::from_le_bytes)?,
        _ if is_utf16 => utf16(bytes, u16::from_be_bytes)?,
        _ if bytes.utf8_chunks().all(|chunk| chunk.valid().is_ascii()) => windows_1252(bytes),
        _ => utf8(bytes)?,
    };
    match text.split_once('\0') {
        Some((before, _)) => Err(error_after(before, "a zero byte, so this is not plain text")),
        None => Ok(text),
    }
}

fn utf8(bytes: &[u8]) -> Result<String, ParseError> {
    match bytes.utf8_chunks().next() {
        None => Ok(String::new()),
        Some(chunk) if chunk.invalid().is_empty() => Ok(chunk.valid().to_owned()),
        Some(chunk) => Err(error_after(chunk.valid(), "invalid UTF-8")),
    }
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String, ParseError> {
    let (pairs, rest) = bytes.as_chunks();
    let mut text = String::new();
    for decoded in char::decode_utf16(pairs.iter().map(|&pair| unit(pair))) {
        text.push(decoded.map_err(|_| error_after(&text, "invalid UTF-16"))?);
    }
    if rest.is_empty() { Ok(text) } else { Err(error_after(&text, "UTF-16 that is cut short")) }
}

fn windows_1252(bytes: &[u8]) -> String {
    // Only the bytes from 0x80 to 0x9f differ from their code points.
    const FROM_0X80: &str = "€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8d}Ž\u{8f}\u{90}‘’“”•–—˜™š›œ\u{9d}žŸ";
    let special = |byte: u8| FROM_0X80.chars().nth(byte.checked_sub(0x80)?.into());
    bytes.iter().map(|&byte| special(byte).unwrap_or(byte.into())).collect()
}

fn error_after(before: &str, cause: &str) -> ParseError {
    ParseError::new(ParseErrorKind::Encoding, format!("{cause}; save the file as UTF-8 text"))
        .after(before)
}
