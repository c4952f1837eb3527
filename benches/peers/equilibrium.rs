//! The time to an exploitability, the game's building included, beside the `cfr` crate.

#[allow(dead_code)]
#[path = "../../examples/poker/cards.rs"]
mod cards;
#[allow(dead_code)]
#[path = "../../examples/poker/liars_dice.rs"]
mod liars_dice;

use std::convert::Infallible;
use std::time::Duration;

use cfr::{GameTree, NodeType, PlayerNum, RegretParams, SolveMethod, SolveParams};
use plywise::equilibrium::Cfr;
use plywise::hidden::InformationSets;
use plywise::prelude::*;

use crate::race::{Lap, race};

pub fn time_to_exploitability() {
    compare::<_, 10>("Leduc poker", cards::Poker::LEDUC, 0.001);
    compare::<_, 3>("liar's dice", liars_dice::LiarsDice::default(), 0.01);
}

/// Our time includes finding out when to stop. The peer is told its best setting and iterations.
fn compare<G: InformationSets, const SET_BYTES: usize>(name: &str, start: G, target: f64) {
    let peer = Peer::<G, SET_BYTES>(start.clone());
    let setting = quickest_setting(&peer, target);
    let ours = || {
        Lap::of(|| {
            let mut cfr = Cfr::new(start.clone()).target(target);
            cfr.train(&Limits::none()).expect("the game is suitable");
            std::hint::black_box(cfr.strategy());
            cfr.iterations_so_far()
        })
    };
    let Setting { method, regret_name, .. } = setting;
    race(7, ours, || peer.solve(setting).0)
        .print_by_time(&format!("Cfr to {target} on {name}; cfr, {method:?} with {regret_name}"));
}

#[derive(Clone, Copy)]
struct Setting {
    method: SolveMethod,
    regret: RegretParams,
    regret_name: &'static str,
    iterations: u64,
}

/// Tries each setting with ever more iterations, until it reaches `target` or must be slower than
/// one that did.
fn quickest_setting<G: InformationSets, const N: usize>(peer: &Peer<G, N>, target: f64) -> Setting {
    let regrets = [
        ("dcfr", RegretParams::dcfr()),
        ("dcfr_prune", RegretParams::dcfr_prune()),
        ("cfr_plus", RegretParams::cfr_plus()),
        ("lcfr", RegretParams::lcfr()),
        ("vanilla", RegretParams::vanilla()),
    ];
    let (mut best, mut best_time) = (None, Duration::from_secs(10));
    for method in [SolveMethod::Full, SolveMethod::Sampled, SolveMethod::External] {
        for (regret_name, regret) in regrets {
            let mut setting = Setting { method, regret, regret_name, iterations: 16 };
            loop {
                let (lap, exploitability) = peer.solve(setting);
                // Once under way, the exploitability falls about as fast as the time grows, at best.
                if lap.time.mul_f64((exploitability / target / 2.0).max(1.0)) > best_time {
                    break;
                } else if exploitability <= target {
                    (best, best_time) = (Some(setting), lap.time);
                    break;
                }
                let is_far = exploitability > 4.0 * target;
                setting.iterations += setting.iterations / if is_far { 1 } else { 10 };
            }
        }
    }
    best.expect("some setting reaches the target")
}

/// The same rules as the peer's game. Its information sets are arrays, and so cost no allocation.
#[derive(Clone)]
struct Peer<G, const SET_BYTES: usize>(G);

struct Children<G: Game>(G, Moves<G::Move>);

impl<G: InformationSets, const N: usize> Peer<G, N> {
    /// Measuring the exploitability is not timed.
    fn solve(&self, setting: Setting) -> (Lap, f64) {
        let started = std::time::Instant::now();
        let tree = GameTree::from_game(self.clone()).expect("the game is suitable");
        let params = SolveParams { regret: setting.regret, ..SolveParams::default() };
        let solved = tree.solve(setting.method, setting.iterations, 0.0, 1, params);
        let lap = Lap { time: started.elapsed(), count: setting.iterations };
        let info = solved.expect("one thread needs no pool").0.get_info();
        (lap, (info.player_regret(PlayerNum::One) + info.player_regret(PlayerNum::Two)) / 2.0)
    }
}

impl<G: InformationSets, const N: usize> cfr::Game for Peer<G, N> {
    type Action = G::Move;
    type Infoset = [u8; N];
    type ChanceInfoset = Infallible;
    type Chance = Children<G>;
    type Player = Children<G>;

    fn into_node(self) -> NodeType<Self> {
        let (game, moves) = (self.0.clone(), self.0.legal_moves());
        match game.turn() {
            Turn::Over(Outcome::Win(winner)) => NodeType::Terminal([1.0, -1.0][winner]),
            Turn::Over(_) => NodeType::Terminal(game.points(0).into()),
            Turn::Chance => NodeType::Chance(None, Children(game, moves)),
            Turn::Player(player) => {
                let set = self.0.information_set(player).as_ref().try_into().expect("N bytes");
                NodeType::Player(
                    [PlayerNum::One, PlayerNum::Two][player],
                    set,
                    Children(game, moves),
                )
            }
        }
    }
}

impl<G: InformationSets, const N: usize> cfr::Moves<Peer<G, N>> for Children<G> {
    fn len(&self) -> usize {
        self.1.len()
    }

    fn apply(&self, index: usize) -> Peer<G, N> {
        let mut child = self.0.clone();
        child.play(&self.1[index]);
        Peer(child)
    }

    fn action(&self, index: usize) -> G::Move {
        self.1[index].clone()
    }
}

impl<G: InformationSets, const N: usize> cfr::Outcomes<Peer<G, N>> for Children<G> {
    fn len(&self) -> usize {
        self.1.len()
    }

    /// In both games, chance's moves are equally likely.
    fn get(&self, index: usize) -> (f64, Peer<G, N>) {
        (1.0 / self.1.len() as f64, cfr::Moves::apply(self, index))
    }
}
