//! Hanoi by search and by rule.

use plywise::games::hanoi::{Hanoi, Steps};
use plywise::prelude::*;
use plywise::puzzle::{AStar, Bfs, IdaStar, Iddfs};

use crate::common::sized;
use crate::{distances_from, solved_cost, zero};

/// The Frame–Stewart numbers, from one disc.
pub const FOUR_PEGS: [u64; 15] = [1, 3, 5, 9, 13, 17, 25, 33, 41, 49, 65, 81, 97, 113, 129];
const FIVE_PEGS: [u64; 7] = [1, 3, 5, 7, 11, 15, 19];

#[test]
fn search_gives_the_frame_stewart_numbers() {
    let three_pegs: Vec<u64> = (1..=10).map(|discs| (1 << discs) - 1).collect();
    for (pegs, lengths) in [(3, &three_pegs[..]), (4, &FOUR_PEGS[..9]), (5, &FIVE_PEGS)] {
        for (discs, &length) in (1..=sized(6, 10)).zip(lengths) {
            let tower = Hanoi::new(discs, pegs).unwrap();
            assert_eq!(solved_cost(Bfs::new(), &tower), length);
            if discs <= 4 {
                assert_eq!(solved_cost(Iddfs::new(), &tower), length);
                assert_eq!(solved_cost(IdaStar::new(zero), &tower), length);
            }
        }
    }
    assert_eq!(solved_cost(Bfs::new(), &Hanoi::new(0, 3).unwrap()), 0);
}

#[test]
fn any_start_takes_what_the_recursion_says() {
    let all = distances_from(&Hanoi::new(5, 3).unwrap().with_goal(0).unwrap());
    assert_eq!(all.len(), 243);
    for (tower, _) in all {
        // The largest disc out of place moves once, after the others gather on the third peg.
        let (mut target, mut moves) = (0, 0);
        for disc in (1..=5).rev() {
            let peg = tower.peg_of(disc).unwrap();
            if peg != target {
                (target, moves) = (3 - peg - target, moves + (1 << (disc - 1)));
            }
        }
        assert_eq!(solved_cost(AStar::new(zero), &tower), moves);
        assert_eq!(Hanoi::from_stacks(&tower.stacks()).unwrap().with_goal(0).unwrap(), tower);
    }
}

#[test]
fn the_rule_gives_the_known_steps() {
    let text = |discs| Steps::new(discs).unwrap().map(|mv| mv.to_string()).collect::<Vec<_>>();
    assert_eq!(text(3).join(" "), "1AC 2AB 1CB 3AC 1BA 2BC 1AC");
    assert_eq!(text(4).join(" "), "1AB 2AC 1BC 3AB 1CA 2CB 1AB 4AC 1BC 2BA 1CA 3BC 1AB 2AC 1BC");
    for discs in 0..=14 {
        let (mut tower, mut steps) = (Hanoi::new(discs, 3).unwrap(), 0);
        for mv in Steps::new(discs).unwrap() {
            tower.try_play(&mv).unwrap();
            steps += 1;
        }
        assert_eq!((tower.is_solved(), steps), (true, (1 << discs) - 1));
    }
}

/// Move `index` of the recursive solution, as its disc and its two pegs.
fn recursive_move(discs: usize, index: u64, from: usize, to: usize) -> (usize, usize, usize) {
    let (half, spare) = ((1 << (discs - 1)) - 1, 3 - from - to);
    match index.checked_sub(half) {
        None => recursive_move(discs - 1, index, from, spare),
        Some(0) => (discs, from, to),
        Some(rest) => recursive_move(discs - 1, rest - 1, spare, to),
    }
}

#[test]
fn any_move_of_64_discs_comes_at_once() {
    let mut rng = Rng::new(1);
    for discs in [63, 64] {
        let steps = Steps::new(discs).unwrap();
        let total = steps.remaining();
        let random = (0..1000).map(|_| rng.next_u64() % total);
        for index in random.chain([0, total / 2, total - 1]) {
            let mv = steps.get(index).unwrap();
            assert_eq!((mv.disc(), mv.from(), mv.to()), recursive_move(discs, index, 0, 2));
            if let Ok(n) = usize::try_from(index) {
                let mut rest = steps.clone();
                assert_eq!((rest.nth(n), rest.next()), (Some(mv), steps.get(index + 1)));
            }
        }
        assert_eq!((steps.get(total), steps.clone().last()), (None, steps.get(total - 1)));
    }
}

#[test]
fn bad_towers_are_refused_with_their_cause() {
    let message = |stacks: &[&[usize]]| Hanoi::from_stacks(stacks).unwrap_err().to_string();
    assert!(message(&[&[1], &[]]).contains("from 3 to 8 pegs, not 2"));
    assert!(message(&[&[], &[1, 2], &[]]).contains("disc 2 lies on the smaller disc 1 on peg B"));
    assert!(message(&[&[1], &[], &[1]]).contains("twice, again on peg C"));
    assert!(message(&[&[3, 1], &[], &[]]).contains("disc 2 is missing"));
    assert!(Steps::new(65).unwrap_err().to_string().contains("at most 64 discs"));
}
