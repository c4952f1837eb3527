//! Guesses a value's heap memory from what it hashes.
//!
//! A string or a slice of integers shows its address, and so whether it lies on the heap. Any other
//! collection shows only a length and then its elements. Where two layouts would hash alike, this
//! takes the larger.

use std::hash::Hash;
use std::mem::discriminant;
use std::ops::Range;

use super::block;
use super::record::{self, Item};

const WORD: usize = size_of::<usize>();
/// The most fields of an element that is recognised by their repeating.
const WIDEST_ELEMENT: usize = 8;
/// A node of the standard B-tree has room for 11 entries, and holds about 8 once there are several.
const NODE_CAPACITY: usize = 11;
const NODE_ENTRIES: usize = 8;
/// What a string hashes after its bytes.
const STRING_END: Item = Item::Number { size: 1, value: 0xff };

#[inline(never)]
pub(super) fn of<T: Hash>(value: &T) -> usize {
    let start = std::ptr::from_ref(value).addr();
    heap_bytes(&record::items(value), start..start + size_of::<T>())
}

fn heap_bytes(mut items: &[Item], inline: Range<usize>) -> usize {
    let (mut heap, mut fields) = (0, Fields::default());
    // The last block of bytes, which the arrays in one vector share.
    let mut last = 0..0;
    while let [first, rest @ ..] = items {
        items = rest;
        match (*first, rest.first()) {
            (Item::Bytes { address, len }, next) => {
                items = &rest[usize::from(next == Some(&STRING_END))..];
                if inline.contains(&address) {
                    fields.add(len);
                } else if address == last.end && len > 0 {
                    heap += block(last.len() + len) - block(last.len());
                    last.end += len;
                } else {
                    heap += block(len);
                    last = address..address + len;
                    fields.add_collection();
                }
            }
            (Item::Word(len), Some(&Item::Bytes { len: bytes, .. })) if is_length(len, bytes) => {}
            // The content of an `Option<Player>`, say.
            (Item::Tag(_), Some(Item::Word(0 | 1))) => {
                fields.add(2 * WORD);
                items = &rest[1..];
            }
            (Item::Word(0), _) => fields.add_empty_collection_or_zero(),
            (Item::Word(_), _) if starts_collection(rest) => fields.add_collection(),
            (Item::Word(len), _) => match Collection::read(len, rest) {
                Some(collection) if !collection.has_better_reading_in(rest) => {
                    heap += collection.bytes;
                    fields.add_collection();
                    items = &rest[collection.items..];
                }
                _ => fields.add(WORD),
            },
            (field, _) => fields.add(field.size()),
        }
    }
    heap + fields.overflow(inline.len())
}

fn is_length(len: usize, bytes: usize) -> bool {
    bytes.is_multiple_of(len) && bytes >= len
}

/// Whether `items` surely start with a collection, so that a length before them is an outer one.
fn starts_collection(items: &[Item]) -> bool {
    match items {
        [Item::Bytes { .. }, ..] | [Item::Word(_), Item::Bytes { .. }, ..] => true,
        [Item::Word(len @ 2..), rest @ ..] => elements(*len, rest).len() >= *len,
        _ => false,
    }
}

/// The start of `items`, up to the next that may be a length, after a length of `len`.
fn elements(len: usize, items: &[Item]) -> &[Item] {
    let (mut tags, mut follows_tag) = (0, false);
    let end = items.iter().position(|item| {
        let is_element = match *item {
            Item::Bytes { .. } => false,
            Item::Word(value) => follows_tag && (value < 2 || tags < len),
            _ => true,
        };
        follows_tag = is_tag(item);
        tags += usize::from(follows_tag);
        !is_element
    });
    &items[..end.unwrap_or(items.len())]
}

fn is_tag(item: &Item) -> bool {
    matches!(item, Item::Tag(_))
}

/// The room taken by all that is no element of an innermost collection.
#[derive(Default)]
struct Fields {
    least: usize,
    likely: usize,
}

impl Fields {
    fn add(&mut self, bytes: usize) {
        self.least += bytes;
        self.likely += bytes;
    }

    /// A boxed slice takes two words, and a vector three.
    fn add_collection(&mut self) {
        self.least += 2 * WORD;
        self.likely += 3 * WORD;
    }

    fn add_empty_collection_or_zero(&mut self) {
        self.least += WORD;
        self.likely += 3 * WORD;
    }

    /// What the value has no `room` for lies in a box, or in a collection of collections.
    fn overflow(&self, room: usize) -> usize {
        if self.least > room { block(self.likely - room) } else { 0 }
    }
}

/// An innermost collection whose elements are hashed one by one.
struct Collection {
    len: usize,
    /// The items that it hashes after its length.
    items: usize,
    bytes: usize,
    is_tree: bool,
}

impl Collection {
    /// What `items` start with, if `len` can be its length.
    fn read(len: usize, items: &[Item]) -> Option<Self> {
        let widest = items.len().checked_div(len)?.min(WIDEST_ELEMENT);
        let widths = || (1..=widest).rev().filter(|&width| repeats(&items[..len * width], width));
        let ascends = |&width: &usize| len > 1 && ascends(&items[..len * width], width);
        let tree = widths().find(ascends);
        let regular = tree.or_else(|| widths().next()).map(|width| {
            let element = padded(&items[..width]);
            let bytes = tree.map_or(block(len * element), |_| tree_bytes(len, element));
            Self { len, items: len * width, bytes, is_tree: tree.is_some() }
        });
        let irregular = Self::of_enums(len, items);
        [irregular, regular].into_iter().flatten().max_by_key(|collection| collection.items)
    }

    /// Elements that differ in what they hash, but each take as much room as the largest.
    fn of_enums(len: usize, items: &[Item]) -> Option<Self> {
        let run = elements(len, items);
        if run.len() < len {
            return None;
        }
        let mean = run.iter().map(|item| item.size()).sum::<usize>().div_ceil(len);
        // The last variant runs on into the fields that follow the collection.
        let variants = run.chunk_by(|_, next| !is_tag(next)).rev().skip(1);
        let element = variants.map(padded).fold(mean, usize::max);
        Some(Self { len, items: run.len(), bytes: block(len * element), is_tree: false })
    }

    /// A few numbers before a true length can pass for a length too. Of the readings, the one that
    /// reaches further is right, and then the one that finds a long sorted run.
    fn has_better_reading_in(&self, items: &[Item]) -> bool {
        let rank = |it: &Self, offset: usize| (offset + it.items, it.is_tree && it.len > 2);
        (1..).zip(&items[..self.items.min(3)]).any(|(offset, item)| {
            let Item::Word(len) = *item else { return false };
            Self::read(len, &items[offset..]).is_some_and(|it| rank(&it, offset) > rank(self, 0))
        })
    }
}

/// Whether `items` are elements of `width` numbers, each with the same types.
fn repeats(items: &[Item], width: usize) -> bool {
    let kind = |item: &Item| (discriminant(item), item.size());
    items[..width].iter().all(|item| item.value().is_some())
        && items.iter().zip(&items[width..]).all(|(one, other)| kind(one) == kind(other))
}

/// Whether the elements are sorted, as a B-tree's are. A sorted vector is then overestimated.
fn ascends(items: &[Item], width: usize) -> bool {
    let values = |element: usize| items[element * width..][..width].iter().map(|item| item.value());
    (1..items.len() / width).all(|element| values(element - 1).lt(values(element)))
}

/// The size of a struct with these fields.
fn padded(fields: &[Item]) -> usize {
    let sizes = fields.iter().map(|field| field.size());
    sizes.clone().sum::<usize>().next_multiple_of(sizes.max().unwrap_or(1))
}

fn tree_bytes(len: usize, entry: usize) -> usize {
    let leaf = 2 * WORD + NODE_CAPACITY * entry;
    if len <= NODE_CAPACITY {
        return block(leaf);
    }
    let leaves = len.div_ceil(NODE_ENTRIES).max(2);
    leaves * block(leaf) + leaves.div_ceil(NODE_ENTRIES) * block(leaf + (NODE_CAPACITY + 1) * WORD)
}
