//! The tests of the `sokoban` example, which includes this file.

#[path = "../common/mod.rs"]
#[allow(clippy::duplicate_mod)]
mod testing;

use super::*;

type Grid = Vec<Vec<char>>;
type Place = (usize, usize);

/// The rules one step at a time, with no pruning: the player, and the sorted boxes.
fn step(
    grid: &Grid,
    (player, boxes): &(Place, Vec<Place>),
    way: usize,
) -> Option<(Place, Vec<Place>)> {
    let onward = |(row, column): Place| {
        let (row, column) =
            (row.wrapping_add_signed(WAYS[way].0), column.wrapping_add_signed(WAYS[way].1));
        (grid[row][column] != '#').then_some((row, column))
    };
    let (player, mut boxes) = (onward(*player)?, boxes.clone());
    if let Ok(at) = boxes.binary_search(&player) {
        boxes[at] = onward(player).filter(|to| !boxes.contains(to))?;
        boxes.sort_unstable();
    }
    Some((player, boxes))
}

/// Checks the example's steps by those rules, and its pushes against a search that uses them.
fn assert_optimal(drawing: &Drawing) {
    let grid: Grid = drawing.rows.iter().map(|row| row.chars().collect()).collect();
    let find = |marks: &str| -> Vec<Place> {
        let places =
            (0..grid.len()).flat_map(|row| (0..grid[row].len()).map(move |column| (row, column)));
        places.filter(|&(row, column)| marks.contains(grid[row][column])).collect()
    };
    let (start, goals) = ((find("@+")[0], find("$*")), find(".*+"));
    let successors = |state: &(Place, Vec<Place>)| {
        let next = (0..4).filter_map(|way| step(&grid, state, way));
        next.map(|next| (next.clone(), u64::from(next.1 != state.1))).collect::<Vec<_>>()
    };
    let fewest = pathfinding::prelude::dijkstra(&start, successors, |state| state.1 == goals);

    let level = drawing.level().unwrap();
    let solution = AStar::new(pushes_needed).solve(&level.start(), &Limits::none()).unwrap();
    assert_eq!(solution.cost(), fewest.unwrap().1, "line {}", drawing.first_line);
    let end = level.steps(solution.moves()).chars().fold(start, |state, letter| {
        let next = step(&grid, &state, "lurd".find(letter.to_ascii_lowercase()).unwrap()).unwrap();
        assert_eq!(next.1 != state.1, letter.is_uppercase());
        next
    });
    assert_eq!(end.1, goals);
    let whole = plywise::puzzle::PuzzleMap::new(&level.start()).unwrap();
    let counted = count_solutions(&level, solution.cost(), &Limits::none());
    assert_eq!(counted.unwrap(), whole.solution_count(&level.start()).unwrap());
}

fn level(text: &str) -> Result<Level, ParseError> {
    drawings(text)?[0].level()
}

#[test]
fn solutions_have_the_fewest_pushes() {
    assert_optimal(&drawings(SAMPLE).unwrap()[0]);
    let Some(path) = testing::reference_data("sokoban/microban.xsb") else { return };
    let text = std::fs::read_to_string(path).unwrap();
    let all = drawings(&text).unwrap();
    assert_eq!(all.iter().filter(|drawing| drawing.level().is_ok()).count(), 155);
    let is_small =
        |drawing: &&Drawing| drawing.level().unwrap().boxes.len() <= testing::sized(2, 3);
    all.iter().filter(is_small).take(testing::sized(4, 60)).for_each(assert_optimal);
}

#[test]
fn solutions_are_counted_by_their_pushes() {
    // Two boxes, in either order; and one box, whichever way the player walks round to it.
    for (text, pushes, solutions) in
        [("#######\n#.$@$.#\n#######", 2, 2), ("######\n#    #\n# $.@#\n#    #\n######", 1, 1)]
    {
        assert_eq!(
            count_solutions(&level(text).unwrap(), pushes, &Limits::none()).unwrap(),
            solutions
        );
    }
}

#[test]
fn the_estimate_never_overestimates() {
    testing::checker().heuristic(&level(SAMPLE).unwrap().start(), pushes_needed).unwrap();
}

#[test]
fn titles_and_comments_are_skipped_and_mistakes_are_placed() {
    let text = "########\r\n\r\nLevel #1\r\n#####\r\n#@$.# ; easy\r\n#####\r\nTitle: A\r\n######\r#@$-.#\r######";
    assert_eq!(drawings(text).unwrap().iter().map(|it| it.first_line).collect::<Vec<_>>(), [4, 8]);
    for (text, place, words) in [
        ("#####\n#@x.#\n#####", (2, 3), "'x'"),
        ("5#|#@$.#|5#", (1, 1), "'5'"),
        ("#####\n# $.#\n#####", (1, 1), "no player"),
        ("######\n#@$.@#\n######", (2, 5), "second player"),
        ("#####\n#@$.\n#####", (2, 4), "gap"),
        ("######\n#@$$.#\n######", (1, 1), "boxes number 2"),
        ("######\n#@$#.#\n######", (2, 5), "cannot get"),
    ] {
        let error = level(text).err().unwrap();
        assert_eq!((error.line(), error.column()), (Some(place.0), Some(place.1)), "{error}");
        assert!(error.message().contains(words), "{error}");
    }
}
