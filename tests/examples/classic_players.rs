//! The tic-tac-toe levels against every possible opponent. The expected figures were computed by a
//! separate program.

use std::collections::{BTreeSet, HashMap};

use clap::ValueEnum;
use plywise::games::tic_tac_toe::TicTacToe;
use plywise::prelude::*;

use crate::levels::{Level, OnScored, Scored};

/// The moves that a player may choose.
type Choices<'a> = Box<dyn FnMut(&TicTacToe) -> Vec<u8> + 'a>;

fn choices(level: Level) -> Choices<'static> {
    match level.analyzer(0) {
        Some(analyzer) => best_moves(analyzer, level.limits()),
        None => Box::new(|game| game.legal_moves().to_vec()),
    }
}

fn best_moves<'a>(mut analyzer: impl Analyze<TicTacToe> + 'a, limits: Limits) -> Choices<'a> {
    Box::new(move |game| {
        let reports = analyzer.analyze(game, &limits, usize::MAX).unwrap();
        let best = reports.iter().filter(|report| report.score() == reports[0].score());
        best.map(|report| *report.best_move()).collect()
    })
}

/// Wins, draws and losses from one position on.
#[derive(Clone, Copy, Default)]
struct Prospects {
    /// Over every move of the opponent and every tied move of the player.
    games: [u32; 3],
    /// Against a random opponent.
    chances: [f64; 3],
    /// The chance of losing to the opponent that exploits the player best.
    worst_loss: f64,
}

fn prospects(
    game: TicTacToe,
    seat: Player,
    choices: &mut Choices<'_>,
    known: &mut HashMap<TicTacToe, Prospects>,
) -> Prospects {
    if let Some(&prospects) = known.get(&game) {
        return prospects;
    }
    let mut sum = Prospects::default();
    if let Turn::Over(outcome) = game.turn() {
        let results = [Outcome::Win(seat), Outcome::Draw, Outcome::Win(1 - seat)];
        sum.games = results.map(|result| u32::from(result == outcome));
        sum.chances = sum.games.map(f64::from);
        sum.worst_loss = sum.chances[2];
        return sum;
    }
    let is_players_turn = game.turn() == Turn::Player(seat);
    let moves = if is_players_turn { choices(&game) } else { game.legal_moves().to_vec() };
    let share = 1.0 / moves.len() as f64;
    for mv in moves {
        let child = prospects(after(game, &[mv]), seat, choices, known);
        for result in 0..3 {
            sum.games[result] += child.games[result];
            sum.chances[result] += share * child.chances[result];
        }
        sum.worst_loss = match is_players_turn {
            true => sum.worst_loss + share * child.worst_loss,
            false => sum.worst_loss.max(child.worst_loss),
        };
    }
    known.insert(game, sum);
    sum
}

fn after(mut game: TicTacToe, moves: &[u8]) -> TicTacToe {
    moves.iter().for_each(|mv| game.try_play(mv).unwrap());
    game
}

fn from_the_start(mut choices: Choices<'_>, seat: Player) -> Prospects {
    prospects(TicTacToe::default(), seat, &mut choices, &mut HashMap::new())
}

/// `chances` are those of a win, of a loss, and of a loss in the worst case.
#[track_caller]
fn check(choices: Choices<'_>, seat: Player, games: [u32; 3], chances: [f64; 3]) {
    let found = from_the_start(choices, seat);
    assert_eq!(found.games, games);
    let found = [found.chances[0], found.chances[2], found.worst_loss];
    assert!((0..3).all(|i| (found[i] - chances[i]).abs() < 1e-12), "{found:?}, not {chances:?}");
}

#[test]
fn simple_is_random_play() {
    let simple = || choices(Level::Simple);
    check(simple(), 0, [131_184, 46_080, 77_904], [737. / 1260., 121. / 420., 887. / 945.]);
    check(simple(), 1, [77_904, 46_080, 131_184], [121. / 420., 737. / 1260., 191. / 192.]);
}

#[test]
fn medium_wins_or_blocks_and_can_be_forked() {
    let medium = || choices(Level::Medium);
    check(medium(), 0, [27_456, 16_704, 1888], [20_311. / 22_680., 11. / 840., 7. / 15.]);
    check(medium(), 1, [15_968, 17_600, 6432], [529. / 756., 691. / 11_340., 89. / 96.]);
}

#[test]
fn the_one_ply_histogram_loses_only_as_the_second_player() {
    let histogram = || choices(Level::OnePlyHistogram);
    check(histogram(), 0, [144, 8, 0], [95. / 96., 0., 0.]);
    check(histogram(), 1, [640, 304, 16], [166. / 189., 4. / 945., 1.]);
}

#[test]
fn the_two_ply_histogram_never_loses() {
    let histogram = || choices(Level::TwoPlyHistogram);
    check(histogram(), 0, [144, 24, 0], [63. / 64., 0., 0.]);
    check(histogram(), 1, [608, 496, 0], [818. / 945., 0., 0.]);
}

#[test]
#[cfg_attr(debug_assertions, ignore = "needs --release")]
fn impossible_is_perfect_play_that_also_hurries() {
    // Valued by points, a late win is as good as an early one.
    let unhurried = || best_moves(OnScored(Engine::<Scored>::default()), Limits::none());
    check(unhurried(), 0, [27_456, 3584, 0], [75_257. / 77_760., 0., 0.]);
    check(unhurried(), 1, [5856, 3584, 0], [2645. / 3402., 0., 0.]);

    let (mut perfect, mut impossible) = (unhurried(), choices(Level::Impossible));
    for game in open_boards() {
        let (perfect, chosen) = (perfect(&game), impossible(&game));
        assert!(chosen.iter().all(|mv| perfect.contains(mv)), "{game}");
        let Turn::Player(mover) = game.turn() else { unreachable!() };
        let wins = |mv: &u8| after(game, &[*mv]).turn() == Turn::Over(Outcome::Win(mover));
        assert_eq!(chosen.iter().all(wins), perfect.iter().any(wins), "{game}");
    }
}

#[test]
fn the_precomputed_table_plays_as_impossible_does() {
    let (mut table, mut impossible) = (choices(Level::Precomputed), choices(Level::Impossible));
    for game in open_boards() {
        assert_eq!(
            BTreeSet::from_iter(table(&game)),
            BTreeSet::from_iter(impossible(&game)),
            "{game}"
        );
    }
}

fn open_boards() -> Vec<TicTacToe> {
    let mut known = HashMap::new();
    prospects(TicTacToe::default(), 0, &mut choices(Level::Simple), &mut known);
    assert_eq!(known.len(), 5478 - 958);
    known.into_keys().collect()
}

#[test]
fn opposite_corners_and_a_fork_beat_the_one_ply_histogram() {
    let mut histogram = choices(Level::OnePlyHistogram);
    let line = [0, 4, 8, 2, 6, 3, 7];
    for reply in [1, 3, 5] {
        assert!(histogram(&after(TicTacToe::default(), &line[..reply])).contains(&line[reply]));
    }
    assert_eq!(after(TicTacToe::default(), &line).turn(), Turn::Over(Outcome::Win(0)));
    // Whatever the tie-break: the centre is its only first reply, and every second one loses.
    assert_eq!(histogram(&after(TicTacToe::default(), &[0])), [4]);
    let corners = after(TicTacToe::default(), &line[..3]);
    assert_eq!(prospects(corners, 1, &mut histogram, &mut HashMap::new()).worst_loss, 1.0);
}

#[test]
fn in_play_each_level_picks_every_tied_move_and_no_other() {
    for &level in Level::value_variants() {
        for moves in [&[0][..], &[0, 4, 8], &[0, 1, 4, 8, 6], &[4, 0, 1, 7]] {
            let game = after(TicTacToe::default(), moves);
            let mut search = level.search(0);
            let mut pick = |seed| {
                search.reset(seed);
                *search.search(&game, &level.limits()).unwrap().best_move()
            };
            let picked: BTreeSet<u8> = (0..100).map(&mut pick).collect();
            assert_eq!(picked, choices(level)(&game).into_iter().collect(), "{level:?}\n{game}");
        }
    }
}
