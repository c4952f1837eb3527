//! The rules about two positions that share a key, a symmetric key or a repetition key.

use std::collections::HashMap;

use super::Rule;
use super::fingerprint::Fingerprint;
use super::graph::SeenGraph;
use super::probe::{Edge, Examined, Probe, after};
use super::violation::Breach;
use crate::Game;

/// A position may have hundreds of moves that all lead to the same place.
const MOST_SIBLINGS: usize = 8;

/// A breach, and the moves to the other position if it takes two.
pub(super) type Finding<M> = (Breach, Option<Vec<M>>);

/// Compares `game`, examined as `seen`, with the first position in `graph` with each of its keys.
pub(super) fn compare<G: Game>(
    probe: &mut Probe<'_, G>,
    graph: &SeenGraph<G::Move>,
    game: &G,
    seen: &Examined<G::Move>,
) -> Result<(), Finding<G::Move>> {
    let finding = |rule, what, line_id| Err((Breach { rule, what }, Some(graph.line(line_id))));
    if let Some((line_id, twin)) = graph.get(seen.key)
        && let Some((rule, name)) =
            probe.mismatch(&twin.fingerprint, &seen.fingerprint, Rule::PartialKey)
    {
        probe.check_repeatable(game).map_err(|breach| (breach, None))?;
        let what = format!("the position differs in {name}, but not in its key, from the one");
        return finding(rule, what, *line_id);
    }
    if let Some(symmetry) = &seen.symmetry
        && let Some((line_id, twin)) = graph.get_symmetric(symmetry.key)
        && let Some((player, own, other)) =
            twin.symmetry.as_ref().and_then(|twin| symmetry.difference(twin))
        && twin.key != seen.key
        && probe.enforces(Rule::BadSymmetricKey)
    {
        let what = format!(
            "player {player}'s estimate is {own}, but {other} in the position with the same \
             symmetric key"
        );
        return finding(Rule::BadSymmetricKey, what, *line_id);
    }
    if let Some((line_id, twin)) = seen.repetition_key.and_then(|key| graph.get_repeated(key))
        && let Some(name) = twin.fingerprint.difference_in_choice(&seen.fingerprint)
        && twin.key != seen.key
        && probe.enforces(Rule::BadRepetition)
    {
        let what =
            format!("the position differs in {name}, but not in its repetition key, from the one");
        return finding(Rule::BadRepetition, what, *line_id);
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
            let [one, other] =
                pair.map(|mv| Fingerprint::of(&after(game, mv), &mut probe.estimators));
            Ok(probe.mismatch(&one, &other, Rule::PartialKey).is_some())
        });
        differ.unwrap_or(true)
    })
}
