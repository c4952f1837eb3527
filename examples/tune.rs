//! Tunes a Connect Four evaluator from equal weights, and measures the gain on other openings.

mod common;

use std::collections::HashSet;
use std::process::ExitCode;

use clap::Parser;
use plywise::arena::{Arena, Versus};
use plywise::eval::Weighted;
use plywise::games::connect_four::ConnectFour;
use plywise::learn::Spsa;
use plywise::prelude::*;
use serde_json::json;

use self::common::{Effort, Result, Shared, Table, progress_bar, say};

/// Tunes the weights of a Connect Four evaluator by SPSA.
#[derive(Parser)]
struct Args {
    /// Matches of eight games to tune with
    #[arg(long, default_value_t = 500)]
    iterations: u32,
    #[command(flatten)]
    effort: Effort,
    #[command(flatten)]
    shared: Shared,
}

// A cell is bit 7 × column + row.
const COLUMN: u64 = 0b11_1111;
const ROW: u64 = ((1 << 49) - 1) / 0b111_1111;
const BOARD: u64 = ROW * COLUMN;
const ODD_ROWS: u64 = ROW * 0b01_0101;

/// Things that may matter in Connect Four, all with the weight 1.
fn equal_weights() -> Weighted<ConnectFour> {
    let discs_in = |cells: u64| lead(move |game, player| game.bitboard(player) & cells);
    let columns = |from_edge: u32| COLUMN << (7 * from_edge) | COLUMN << (7 * (6 - from_edge));
    // When the board fills up, the odd rows fall to the first player.
    let own_rows = |player| if player == 0 { ODD_ROWS } else { !ODD_ROWS };
    Weighted::new()
        .feature("discs at the edge", 1.0, discs_in(columns(0)))
        .feature("discs beside the edge", 1.0, discs_in(columns(1)))
        .feature("discs beside the centre", 1.0, discs_in(columns(2)))
        .feature("discs in the centre", 1.0, discs_in(columns(3)))
        .feature("discs in the middle rows", 1.0, discs_in(ROW * 0b00_1100))
        .feature("threats on own rows", 1.0, lead(move |game, p| threats(game, p) & own_rows(p)))
        .feature("threats on other rows", 1.0, lead(move |game, p| threats(game, p) & !own_rows(p)))
}

/// A feature: how many more `cells` the player has than the opponent.
fn lead(cells: impl Fn(&ConnectFour, Player) -> u64) -> impl Fn(&ConnectFour, Player) -> f32 {
    move |game, player| {
        cells(game, player).count_ones() as f32 - cells(game, 1 - player).count_ones() as f32
    }
}

/// The empty cells that would give the player four in a row.
fn threats(game: &ConnectFour, player: Player) -> u64 {
    let discs = game.bitboard(player);
    let along = |step: u32| {
        let [a, b, c] = [1, 2, 3].map(|distance| discs << (distance * step));
        let [x, y, z] = [1, 2, 3].map(|distance| discs >> (distance * step));
        a & b & (c | x) | x & y & (z | a)
    };
    (along(1) | along(6) | along(7) | along(8)) & BOARD & !(discs | game.bitboard(1 - player))
}

/// Every position after four moves, dealt into two halves. Of two mirror images, only one is used.
fn openings(seed: u64) -> [Vec<ConnectFour>; 2] {
    let mut positions = vec![ConnectFour::default()];
    for _ in 0..4 {
        let children = |game: ConnectFour| {
            game.legal_moves().into_iter().map(move |column| {
                let mut child = game;
                child.play(&column);
                child
            })
        };
        positions = positions.into_iter().flat_map(children).collect();
    }
    let mut seen = HashSet::new();
    positions.retain(|game| {
        let cells = |columns: [usize; 7]| columns.map(|c| [0, 1, 2, 3].map(|r| game.disc(c, r)));
        seen.insert(cells([0, 1, 2, 3, 4, 5, 6]).min(cells([6, 5, 4, 3, 2, 1, 0])))
    });
    Rng::new(seed).shuffle(&mut positions);
    [positions.split_off(positions.len() / 2), positions]
}

/// The tuned evaluator, and how it does against the untuned one.
fn tune(args: &Args) -> Result<(Weighted<ConnectFour>, Versus)> {
    let (equal, limits) = (equal_weights(), args.effort.or(Limits::depth(2)));
    let [training, unseen] = openings(args.shared.seed);

    let bar = progress_bar(args.iterations.into(), "tuning");
    let tuned = Spsa::new(ConnectFour::default(), AlphaBeta::new, limits.clone())
        .starts(training)
        .iterations(args.iterations)
        .seed(args.shared.seed)
        .progress(|iteration, _| bar.set_position(iteration.into()))
        .tune(&equal)?;

    let results = Arena::new(ConnectFour::default())
        .contender("tuned", || AlphaBeta::new(tuned.clone()), limits.clone())
        .contender("equal", || AlphaBeta::new(equal.clone()), limits)
        .games(2 * unseen.len() as u64)
        .starts(unseen)
        .run()?;
    bar.finish_and_clear();
    results.warnings().iter().for_each(common::warn);
    Ok((tuned, results.versus("tuned", "equal").ok_or("a contender is missing")?))
}

fn main() -> ExitCode {
    common::run(|args: Args| {
        let (tuned, versus) = tune(&args)?;
        let (wins, draws, losses, elo) =
            (versus.wins(), versus.draws(), versus.losses(), versus.elo());
        if args.shared.json {
            let mut summary = json!({"wins": wins, "draws": draws, "losses": losses});
            summary["elo"] = json!({"value": elo.value(), "low": elo.low(), "high": elo.high()});
            tuned.weights().for_each(|(name, weight)| summary["weights"][name] = json!(weight));
            say!("{summary}");
            return Ok(());
        }
        let mut table = Table::new(&["feature", "before", "after"]);
        for ((name, after), (_, before)) in tuned.weights().zip(equal_weights().weights()) {
            table.row(&[&name, &format!("{before:.2}"), &format!("{after:.2}")]);
        }
        say!("{table}\n\nTuned against equal weights, on openings that tuning did not play:");
        say!("{wins} wins, {draws} draws, {losses} losses: {elo:.0} Elo");
        Ok(())
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    #[cfg_attr(debug_assertions, ignore = "needs --release")]
    fn tuning_gains_100_elo() {
        let (_, versus) = tune(&Args::parse_from(["tune"])).unwrap();
        assert!(versus.elo().low() > 100.0, "{}", versus.elo());
    }

    /// There are 1,120 positions after four moves (OEIS A212693), and 568 up to mirroring.
    #[test]
    fn no_opening_is_in_both_halves() {
        let [training, unseen] = openings(1);
        assert_eq!(training.iter().chain(&unseen).collect::<HashSet<_>>().len(), 568);
        assert_eq!((training.len(), unseen.len()), (284, 284));
    }

    #[test]
    fn a_threat_is_the_empty_cell_of_a_four() {
        let game: ConnectFour = "33445".parse().unwrap();
        assert_eq!((threats(&game, 0), threats(&game, 1)), (1 << 7 | 1 << 35, 0));
    }
}
