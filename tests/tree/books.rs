//! Opening books.

use std::time::Duration;

use plywise::Error;
use plywise::games::tic_tac_toe::TicTacToe;
use plywise::prelude::*;
use plywise::search::Precomputed;
use plywise::tables::Book;

use crate::graph::{Graph, Labels, chance, choice, over};

pub fn code(game: &TicTacToe) -> u128 {
    let digits = game
        .to_string()
        .into_bytes()
        .into_iter()
        .filter_map(|cell| b".XO".iter().position(|&it| it == cell));
    digits.fold(0, |code, digit| code * 3 + digit as u128)
}

fn start() -> TicTacToe {
    "XO.......".parse().unwrap()
}

pub fn small_book() -> Book<TicTacToe> {
    Book::builder("cells", code)
        .build(&start(), 1, &mut Solver::default(), &Limits::none())
        .unwrap()
}

/// The solver, which counts its searches and triggers `stop` at the `last` of them.
struct Counted {
    searches: u32,
    last: u32,
    stop: Stop,
}

impl Search<TicTacToe> for Counted {
    fn search(&mut self, game: &TicTacToe, limits: &Limits) -> Result<Report<u8>, Error> {
        self.searches += 1;
        if self.searches == self.last {
            self.stop.stop();
        }
        Solver::default().search(game, limits)
    }
}

#[test]
fn a_book_holds_true_values_and_a_stopped_build_searches_only_for_the_rest() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("book");
    let build = |last| {
        let mut search = Counted { searches: 0, last, stop: Stop::new() };
        let limits = Limits::none().with_stop(&search.stop);
        let builder = Book::builder("cells", code).checkpoint(&path, Duration::MAX);
        (builder.build(&start(), 2, &mut search, &limits), search.searches)
    };
    assert!(matches!(build(11), (Err(Error::LimitReached), 11)));
    assert_eq!(Book::load("cells", code, &path).unwrap().positions(), 10);
    // Only the 7 × 6 farthest positions need a search.
    let (book, searches) = build(0);
    assert_eq!((book.unwrap().positions(), searches), (1 + 7 + 42, 32));

    let (book, reference) =
        (Book::load("cells", code, &path).unwrap(), Precomputed::new(&start()).unwrap());
    let mut games = vec![(start(), 0)];
    while let Some((game, moves)) = games.pop() {
        for player in 0..2 {
            assert_eq!(
                book.value(&game, player),
                reference.value(&game, player).filter(|_| moves <= 2)
            );
        }
        for mv in game.legal_moves().iter().filter(|_| moves <= 2) {
            let mut child = game;
            child.play(mv);
            games.push((child, moves + 1));
        }
    }
}

#[test]
fn every_search_answers_from_a_book_at_once() {
    let searches: [Box<dyn Search<TicTacToe>>; 3] = [
        Box::new(Engine::new(small_book())),
        Box::new(Solver::new(small_book())),
        Box::new(Mcts::new(1).leaves(small_book())),
    ];
    for mut search in searches {
        let report = search.search(&start(), &Limits::nodes(1_000_000)).unwrap();
        assert_eq!((report.score(), report.is_proven()), (Some(Score::win(5)), true));
        assert!(report.nodes() < 30, "{report:?}");
    }
    assert!(Solver::new(small_book()).search(&start(), &Limits::none()).unwrap().nodes() < 30);
}

#[test]
fn estimates_are_kept_only_on_request_and_turn_about_the_middle_of_the_range() {
    let nodes = vec![
        choice(0, &[1]),
        chance(&[(2, 1.0), (4, 0.0)]),
        choice(0, &[3]),
        choice(1, &[4]).worth(0.75),
        choice(0, &[5]),
        over(Outcome::Draw),
    ];
    let game = Graph::new(nodes);
    let build = |estimates| {
        let builder = Book::builder("nodes", |game: &Graph| game.at as u128).range(0.0..=1.0);
        let mut search = Minimax::new(Labels::within(0.0..=1.0));
        builder.estimates(estimates).build(&game, 1, &mut search, &Limits::depth(1)).unwrap()
    };
    assert_eq!((build(false).positions(), build(true).positions()), (0, 2));
    let values = [0, 1].map(|player| build(true).value(&game.at(2), player));
    assert_eq!(values, [0.75, 0.25].map(Score::estimate));
}
