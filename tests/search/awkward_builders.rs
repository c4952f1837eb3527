//! Tablebases, books and self-play meet games that are too deep, too wide or too large, each on a
//! 2 MB stack.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::time::Duration;

use plywise::Error;
use plywise::eval::Blind;
use plywise::learn::SelfPlay;
use plywise::prelude::*;
use plywise::search::Puct;
use plywise::tables::{Book, Numbering, Tablebase};

use crate::common::sized;
use crate::corridor::{Corridor, Dice, ENDLESS, Guide, Small, on_small_stack};
use crate::estimate;
use crate::graph::{Graph, chance, choice, over};

type Large = Corridor<65536>;

/// What a table of all of `game` says of it, which must be the same on one thread and on two.
fn tabled<const N: usize>(game: &Corridor<N>) -> Result<Option<Score>, Error> {
    let value = |threads| {
        let builder = Tablebase::builder(game.clone(), Blind).threads(threads);
        Ok(builder.build(&Limits::none())?.value(game, 0))
    };
    let (alone, together): (Result<_, Error>, _) = (value(1), value(2));
    assert_eq!(format!("{alone:?}"), format!("{together:?}"));
    alone
}

#[test]
fn a_tablebase_holds_a_game_of_any_depth_width_or_size() {
    on_small_stack(|| {
        // This is too far for a distance in two bytes.
        let moves = sized(40_000, 200_000);
        assert_eq!(tabled(&Small::new(moves, 1)).unwrap(), Some(Score::win(moves)));
        let moves = sized(200, 5000);
        assert_eq!(tabled(&Large::new(moves, 1)).unwrap(), Some(Score::win(moves)));
        // With points or dice, a win is the top of the range.
        let wide = Small::new(2, sized(5000, 100_000));
        let large = Large::new(moves, 2).with(Dice::Alternate);
        assert_eq!([tabled(&wide).unwrap(), tabled(&large).unwrap()], [Some(estimate(1.0)); 2]);
    });
}

#[test]
fn to_a_tablebase_endless_chance_is_a_draw_and_an_endless_game_is_too_large() {
    on_small_stack(|| {
        assert_eq!(tabled(&Large::new(4, 2).with(Dice::Endless)).unwrap(), Some(Score::DRAW));
        assert!(matches!(tabled(&Small::new(ENDLESS, 3)), Err(Error::OutOfMemory { .. })));
    });
}

/// It numbers only the start, so the builder has to play through all the rest.
struct OnlyTheStart(Box<Large>);

impl Numbering<Large> for OnlyTheStart {
    fn description(&self) -> String {
        "the start".into()
    }
    fn count(&self) -> u64 {
        1
    }
    fn number(&self, game: &Large) -> Option<u64> {
        (game.left == self.0.left).then_some(0)
    }
    fn position(&self, _: u64) -> Option<Large> {
        Some(*self.0.clone())
    }
}

#[test]
fn a_tablebase_plays_through_eight_large_positions_and_no_more() {
    on_small_stack(|| {
        let value = |left, dice| {
            let start = Box::new(Large::new(left, 2).with(dice));
            Tablebase::new(OnlyTheStart(start.clone())).map(|table| table.value(&start, 0))
        };
        assert_eq!(value(8, Dice::Alternate).unwrap(), Some(estimate(1.0)));
        for (left, dice) in [(10, Dice::Alternate), (4, Dice::Endless), (ENDLESS, Dice::None)] {
            assert!(matches!(value(left, dice), Err(Error::BadNumbering { .. })));
        }
    });
}

fn book<const N: usize>(game: &Corridor<N>, moves: u32) -> Result<Book<Corridor<N>>, Error> {
    let search = &mut Engine::new(Guide::default()).memory(1 << 20);
    Book::builder("corridor", Corridor::code).build(game, moves, search, &Limits::nodes(100))
}

#[test]
fn a_book_holds_a_game_of_any_depth_width_or_size() {
    fn check<const N: usize>(game: &Corridor<N>, positions: u32, win_in: u32) {
        let book = book(game, u32::MAX).unwrap();
        let expected = (positions as usize, Some(Score::win(win_in)));
        assert_eq!((book.positions(), book.value(game, 0)), expected);
    }
    on_small_stack(|| {
        let (moves, doors) = sized((10_000, 1000), (200_000, 20_000));
        check(&Small::new(moves, 1), moves, moves);
        check(&Small::new(2, doors), 1 + doors, 2);
        check(&Large::new(200, 1), 200, 200);
        check(&Large::new(200, 1).with(Dice::Alternate), 100, 100);
    });
}

#[test]
fn a_book_claims_nothing_of_endless_play_or_endless_chance() {
    on_small_stack(|| {
        assert_eq!(book(&Large::new(ENDLESS, 3), 2).unwrap().positions(), 0);
        // The same roll comes again and again.
        assert_eq!(book(&Large::new(4, 1).with(Dice::Endless), 2).unwrap().positions(), 0);
        // After a wrong door, each leads somewhere new.
        let refusal = book(&Large::new(4, 2).with(Dice::Endless), 2);
        assert!(matches!(refusal, Err(Error::TooDeep { .. })));
    });
}

/// It never ends or repeats, and owns this many bytes.
#[derive(Clone, Hash)]
struct Hoard {
    moves: u64,
    bytes: usize,
}

impl Game for Hoard {
    type Move = ();
    fn players(&self) -> usize {
        2
    }
    fn turn(&self) -> Turn {
        Turn::Player(0)
    }
    fn moves(&self, moves: &mut Moves<()>) {
        moves.push(());
    }
    fn play(&mut self, (): &()) {
        self.moves += 1;
    }
    fn heap_bytes(&self) -> Option<usize> {
        Some(self.bytes)
    }
}

#[test]
fn a_book_refuses_positions_that_would_fill_the_memory() {
    let build = |bytes| {
        let start = Hoard { moves: 0, bytes };
        let builder = Book::builder("hoard", |game: &Hoard| game.moves.into());
        builder.build(&start, 2000, &mut Minimax::default(), &Limits::depth(1))
    };
    build(1 << 19).unwrap();
    assert!(build(1 << 20).unwrap_err().to_string().contains("at most 1 GiB"));
}

fn book_of_graph(game: &Graph) -> Result<Book<Graph>, Error> {
    let builder = Book::builder("nodes", |game: &Graph| game.at as u128);
    builder.build(game, 1, &mut Engine::default(), &Limits::depth(2))
}

#[test]
fn a_book_follows_rolls_that_meet_again_or_recur_only_once() {
    let mut nodes: Vec<_> =
        (0..60).map(|at| chance(&[(at + 1, 1.0), (at + 1, 1.0), (0, 1.0)])).collect();
    nodes.extend([choice(0, &[61]), over(Outcome::Win(0))]);
    let game = Graph::new(nodes);
    assert_eq!(book_of_graph(&game).unwrap().value(&game.at(60), 0), Some(Score::win(1)));
}

#[test]
fn a_book_names_a_game_with_no_move_or_with_bad_weights() {
    let build = |start| book_of_graph(&Graph::new(vec![start, over(Outcome::Draw)]));
    assert!(matches!(build(choice(0, &[])), Err(Error::NoMoves { .. })));
    assert!(matches!(build(chance(&[])), Err(Error::NoMoves { .. })));
    assert!(matches!(build(chance(&[(1, f32::NAN)])), Err(Error::BadWeights { .. })));
}

#[test]
fn a_build_that_panics_leaves_its_checkpoint_free_and_sound() {
    let (folder, game) = (tempfile::tempdir().unwrap(), Small::new(4, 3));
    let build = |guide: Guide| {
        let file = |name| folder.path().join(name);
        let table = Tablebase::builder(game.clone(), guide.clone());
        let book = Book::builder("corridor", Small::code).checkpoint(file("book"), Duration::ZERO);
        [
            catch_unwind(AssertUnwindSafe(|| {
                let table = table.checkpoint(file("table"), Duration::ZERO);
                table.build(&Limits::none()).unwrap().value(&game, 0)
            })),
            catch_unwind(AssertUnwindSafe(|| {
                let search = &mut Minimax::new(guide);
                book.build(&game, 2, search, &Limits::none()).unwrap().value(&game, 0)
            })),
        ]
    };
    for result in build(Guide::calling(|| resume_unwind(Box::new("broken")))) {
        assert_eq!(result.unwrap_err().downcast_ref(), Some(&"broken"));
    }
    assert_eq!(
        build(Guide::default()).map(Result::unwrap),
        [Some(estimate(1.0)), Some(Score::win(4))]
    );
}

/// The length and player 0's result of each of two games.
fn self_play<const N: usize>(game: Corridor<N>, move_cap: u32) -> Vec<(usize, f32)> {
    let mut search = Puct::new(Guide::default(), 1).playouts(8).batch(2).temperature(0.0);
    let episodes = SelfPlay::new(game).games(2).move_cap(move_cap).play(&mut search);
    episodes.map(Result::unwrap).map(|it| (it.moves().len(), it.results()[0])).collect()
}

#[test]
fn self_play_finishes_a_game_of_any_depth_width_or_size() {
    on_small_stack(|| {
        let moves = sized(1100, 2000);
        assert_eq!(self_play(Small::new(moves, 1), u32::MAX), [(moves as usize, 1.0); 2]);
        assert_eq!(self_play(Large::new(100, 1).with(Dice::Alternate), 1000), [(100, 1.0); 2]);
        let wide = self_play(Small::new(2, sized(5000, 100_000)), 1000);
        assert!(matches!(wide[..], [(2, 1.0 | -1.0), (2, 1.0 | -1.0)]), "{wide:?}");
    });
}

#[test]
fn self_play_cuts_endless_play_and_endless_chance_short_as_draws() {
    on_small_stack(|| {
        assert_eq!(self_play(Large::new(ENDLESS, 3), 20), [(20, 0.0); 2]);
        assert_eq!(self_play(Large::new(4, 2).with(Dice::Endless), 2000), [(2000, 0.0); 2]);
    });
}
