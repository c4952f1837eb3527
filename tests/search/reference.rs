//! The meaning of a value, written out with none of the library's search code.

use plywise::prelude::*;

use crate::graph::{Graph, Labels};

/// Ordered by its derive: a later loss and a sooner win are better.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum Value {
    Loss(u32),
    Estimate(f32),
    Win(std::cmp::Reverse<u32>),
}

impl Value {
    pub fn score(self) -> Score {
        match self {
            Self::Loss(moves) => Score::loss(moves),
            Self::Estimate(value) => Score::estimate(value).unwrap(),
            Self::Win(moves) => Score::win(moves.0),
        }
    }
}

pub fn leaf(game: &Graph, labels: &Labels, player: Player, ply: u32) -> Value {
    let (low, high) = labels.range.clone().unwrap().into_inner();
    let result = |won| if won { Value::Win(std::cmp::Reverse(ply)) } else { Value::Loss(ply) };
    match game.turn() {
        Turn::Over(Outcome::Win(winner)) => result(game.teams[winner] == game.teams[player]),
        Turn::Over(Outcome::Loss(loser)) => result(game.teams[loser] != game.teams[player]),
        Turn::Over(Outcome::Draw) => Value::Estimate(0.0),
        _ => Value::Estimate(game.node().estimates[player].clamp(low, high)),
    }
}

fn extreme(values: impl Iterator<Item = Value>, highest: bool) -> Value {
    values.reduce(|best, value| if (value > best) == highest { value } else { best }).unwrap()
}

pub fn mean(children: &[(f32, Value)], labels: &Labels) -> Value {
    let (low, high) = labels.range.clone().unwrap().into_inner();
    let values = || children.iter().map(|child| child.1);
    if values().all(|value| matches!(value, Value::Win(_))) {
        return extreme(values(), false);
    }
    if values().all(|value| matches!(value, Value::Loss(_))) {
        return extreme(values(), true);
    }
    let number = |value| match value {
        Value::Loss(_) => low,
        Value::Estimate(value) => value,
        Value::Win(_) => high,
    };
    let sum: f64 =
        children.iter().map(|&(weight, value)| f64::from(weight) * f64::from(number(value))).sum();
    let total: f64 = children.iter().map(|child| f64::from(child.0)).sum();
    Value::Estimate((sum / total) as f32)
}

fn possible(game: &Graph) -> impl Iterator<Item = (f32, Graph)> {
    game.node()
        .edges
        .iter()
        .filter(|edge| edge.1 > 0.0)
        .map(|&(child, weight)| (weight, game.at(child)))
}

/// Minimax, with quiescence and extensions wherever the graph has those hints.
pub fn value(game: &Graph, labels: &Labels, player: Player, depth: u32, ply: u32) -> Value {
    match game.turn() {
        Turn::Chance if depth > 0 => {
            let children: Vec<_> = possible(game)
                .map(|(weight, child)| (weight, value(&child, labels, player, depth, ply)))
                .collect();
            mean(&children, labels)
        }
        Turn::Player(mover) => {
            let depth = depth + u32::from(game.node().is_forcing);
            let after =
                |edge| value(&game.child(edge), labels, player, depth.saturating_sub(1), ply + 1);
            let is_ally = game.teams[mover] == game.teams[player];
            if depth > 0 {
                extreme((0..game.node().edges.len()).map(after), is_ally)
            } else {
                extreme(
                    game.node()
                        .noisy
                        .iter()
                        .copied()
                        .map(after)
                        .chain([leaf(game, labels, player, ply)]),
                    is_ally,
                )
            }
        }
        _ => leaf(game, labels, player, ply),
    }
}

/// The score of each root move.
pub fn move_scores(game: &Graph, labels: &Labels, depth: u32) -> Vec<Score> {
    let Turn::Player(player) = game.turn() else { panic!("not a root") };
    (0..game.node().edges.len())
        .map(|edge| value(&game.child(edge), labels, player, depth - 1, 1).score())
        .collect()
}

/// Maxⁿ: a value for each player.
pub fn selfish_values(game: &Graph, labels: &Labels, depth: u32, ply: u32) -> Vec<Value> {
    let players = 0..game.teams.len();
    match game.turn() {
        Turn::Chance if depth > 0 => {
            let children: Vec<_> = possible(game)
                .map(|(weight, child)| (weight, selfish_values(&child, labels, depth, ply)))
                .collect();
            players
                .map(|player| {
                    mean(
                        &children
                            .iter()
                            .map(|child| (child.0, child.1[player]))
                            .collect::<Vec<_>>(),
                        labels,
                    )
                })
                .collect()
        }
        Turn::Player(mover) if depth > 0 => (0..game.node().edges.len())
            .map(|edge| selfish_values(&game.child(edge), labels, depth - 1, ply + 1))
            .reduce(|best, values| if values[mover] > best[mover] { values } else { best })
            .unwrap(),
        _ => players.map(|player| leaf(game, labels, player, ply)).collect(),
    }
}
