use std::fs;

use plywise::games::sliding::{Goal, SlidingPuzzle};
use plywise::prelude::*;
use plywise::text::{ParseErrorKind, decode};

use crate::common::reference_data;
use crate::parse;

#[test]
fn every_usual_encoding_gives_the_same_text() {
    let text = "Bob’s café\r\n1\u{a0}2\r\n3 0";
    let marked = format!("\u{feff}{text}");
    let mut files = vec![b"Bob\x92s caf\xe9\r\n1\xa02\r\n3 0".to_vec()];
    for text in [text, &marked] {
        files.push(text.into());
        files.push(text.encode_utf16().flat_map(u16::to_le_bytes).collect());
        files.push(text.encode_utf16().flat_map(u16::to_be_bytes).collect());
    }
    for bytes in files {
        assert_eq!(decode(&bytes).unwrap(), text, "{bytes:?}");
    }
}

#[test]
fn a_drawn_board_needs_no_byte_order_mark() {
    // The low byte of `─` is zero, like the high byte of ASCII.
    let text = "───────\n│1│2│\n───────\n│3│ │\n───────\n";
    for unit in [u16::to_le_bytes, u16::to_be_bytes] {
        let bytes: Vec<u8> = text.encode_utf16().flat_map(unit).collect();
        assert_eq!(decode(&bytes).unwrap(), text);
    }
}

#[test]
fn damaged_files_are_refused_with_the_place() {
    let cases: [(&[u8], _, &str); 6] = [
        (b"\xef\xbb\xbf12\r\n3\xff", (2, 2), "invalid UTF-8"),
        (b"\xc3\xa9\xe9", (1, 2), "invalid UTF-8"),
        (b"\xff\xfe1\x00\n\x002", (2, 1), "cut short"),
        (b"\xfe\xff\x001\xd8\x00\x002", (1, 2), "invalid UTF-16"),
        (b"\xff\xfe\x00\x001\x00\x00\x00", (1, 1), "not plain text"),
        (b"PK\x03\x04\x14\x00\x00\x00\x08\x00", (1, 6), "not plain text"),
    ];
    for (bytes, place, cause) in cases {
        let error = decode(bytes).unwrap_err();
        assert_eq!(error.kind(), ParseErrorKind::Encoding);
        assert_eq!(error.line().zip(error.column()), Some(place), "{error}");
        assert!(error.to_string().contains(cause), "{error}");
    }
}

fn numbers(text: &str) -> Vec<usize> {
    text.split_whitespace().map(|number| number.parse().unwrap()).collect()
}

#[test]
fn the_princeton_puzzles_parse() {
    let Some(folder) = reference_data("algs4-8puzzle") else { return };
    let paths: Vec<_> = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    assert_eq!(paths.len(), 44);
    for path in paths {
        let text = decode(&fs::read(&path).unwrap()).unwrap();
        let (board, numbers) = (parse::<SlidingPuzzle>(&text), numbers(&text));
        assert_eq!((board.rows(), &*board.tiles()), (numbers[0], &numbers[1..]), "{path:?}");
        let is_unsolvable = path.file_name().unwrap().to_string_lossy().contains("unsolvable");
        assert_eq!(board.may_be_solvable(), !is_unsolvable, "{path:?}");
    }
}

#[test]
fn korfs_puzzles_parse() {
    let Some(path) = reference_data("korf100/korf100.tsv") else { return };
    let table = fs::read_to_string(path).unwrap();
    let rows: Vec<_> = table.lines().filter(|line| !line.starts_with('#')).collect();
    assert_eq!(rows.len(), 100);
    for tiles in rows.iter().map(|row| row.split('\t').nth(1).unwrap()) {
        let board: SlidingPuzzle = parse(&format!("{tiles}\ngoal: blank first"));
        assert_eq!((board.tiles(), board.goal()), (numbers(tiles), Goal::BlankFirst));
        assert!(board.may_be_solvable());
    }
}
