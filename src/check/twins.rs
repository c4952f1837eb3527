//! The rules about two positions that share a key, a symmetric key or a repetition key.

use std::collections::HashMap;

use super::Rule;
use super::map::Map;
use super::probe::{Edge, Probe, View, after};
use super::traits::Traits;
use super::violation::Breach;
use crate::Game;

/// A position may have hundreds of moves that all lead to the same place.
const MOST_SIBLINGS: usize = 8;

/// A breach, and the moves to the other position if it takes two.
pub(super) type Charge<M> = (Breach, Option<Vec<M>>);

/// Holds `game`, seen as `view`, to the first position in `map` with each of its keys.
pub(super) fn compare<G: Game>(
    probe: &mut Probe<'_, G>,
    map: &Map<G::Move>,
    game: &G,
    view: &View<G::Move>,
) -> Result<(), Charge<G::Move>> {
    let charge = |rule, what, trail| Err((Breach { rule, what }, Some(map.line(trail))));
    if let Some((trail, twin)) = map.get(view.key)
        && let Some((rule, name)) = probe.mismatch(&twin.traits, &view.traits, Rule::PartialKey)
    {
        probe.steady(game).map_err(|breach| (breach, None))?;
        let what = format!("the position differs in {name}, but not in its key, from the one");
        return charge(rule, what, *trail);
    }
    if let Some(likeness) = &view.likeness
        && let Some((trail, twin)) = map.get_symmetric(likeness.key)
        && let Some((player, own, other)) =
            twin.likeness.as_ref().and_then(|twin| likeness.difference(twin))
        && twin.key != view.key
        && probe.enforces(Rule::BadSymmetricKey)
    {
        let what = format!(
            "player {player}'s estimate is {own}, but {other} in the position with the same \
             symmetric key"
        );
        return charge(Rule::BadSymmetricKey, what, *trail);
    }
    if let Some((trail, twin)) = view.repetition_key.and_then(|key| map.get_repeated(key))
        && let Some(name) = twin.traits.difference_in_choice(&view.traits)
        && twin.key != view.key
        && probe.enforces(Rule::BadRepetition)
    {
        let what =
            format!("the position differs in {name}, but not in its repetition key, from the one");
        return charge(Rule::BadRepetition, what, *trail);
    }
    Ok(())
}

/// Two moves of `game` that lead to one key, and yet to positions that deserve a closer look.
pub(super) fn unlike_siblings<'e, G: Game>(
    probe: &mut Probe<'_, G>,
    game: &G,
    edges: &'e [Edge<G::Move>],
) -> Option<[&'e G::Move; 2]> {
    let mut firsts = HashMap::with_capacity(edges.len());
    let pairs = edges.iter().map(|edge| [*firsts.entry(edge.key).or_insert(&edge.mv), &edge.mv]);
    pairs.filter(|[first, mv]| first != mv).take(MOST_SIBLINGS).find(|pair| {
        let differ = probe.guard(|probe| {
            let [one, other] = pair.map(|mv| Traits::of(&after(game, mv), &mut probe.advisers));
            Ok(probe.mismatch(&one, &other, Rule::PartialKey).is_some())
        });
        differ.unwrap_or(true)
    })
}
