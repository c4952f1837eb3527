//! A stable sort for the moves at the root.
//!
//! The standard sort is long, and is compiled anew for each game, evaluator and order. That would be an
//! eighth of the code of a user's build. This one is compiled once.

use std::cmp::Ordering;

pub(crate) fn rank_by<T>(items: &mut [T], compare: impl Fn(&T, &T) -> Ordering) {
    let partners = swap_partners(items.len(), &|one, other| compare(&items[one], &items[other]));
    for (place, partner) in partners.into_iter().enumerate() {
        items.swap(place, partner);
    }
}

pub(crate) fn rank_by_key<T, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K) {
    rank_by(items, |one, other| key(one).cmp(&key(other)));
}

/// For each place in turn, the place to swap it with.
fn swap_partners(len: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut partners: Vec<usize> = (0..len).collect();
    partners.sort_by(|&one, &other| compare(one, other));
    for place in 0..len {
        // An item from an earlier place has since been swapped away.
        while partners[place] < place {
            partners[place] = partners[partners[place]];
        }
    }
    partners
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Rng;

    #[test]
    fn it_agrees_with_the_standard_stable_sort() {
        let mut rng = Rng::new(1);
        for len in 0..100 {
            let mut items: Vec<_> = (0..len).map(|place| (rng.below(9), place)).collect();
            let mut expected = items.clone();
            expected.sort_by_key(|item| item.0);
            rank_by_key(&mut items, |item| item.0);
            assert_eq!(items, expected);
        }
    }
}
