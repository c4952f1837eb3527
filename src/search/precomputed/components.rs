//! Tarjan's strongly connected components, with a stack of its own.

use super::graph::{PositionGraph, PositionIndex, Role};
use crate::{Budget, Error};

const UNSEEN: u32 = 0;
/// Above every number, so that a finished component lowers nobody's link.
const FINISHED: u32 = u32::MAX;

/// The largest sets of positions that all lead to each other. Each comes after all that it leads
/// to.
pub(super) struct Components {
    members: Vec<PositionIndex>,
    /// Where each component starts, and lastly where they all end.
    starts: Vec<u32>,
}

struct TarjanFrame {
    id: PositionIndex,
    next_child: usize,
    /// The lowest number of an unfinished position that this one is known to lead to.
    link: u32,
}

impl Components {
    pub(super) fn find(graph: &PositionGraph, budget: &mut Budget) -> Result<Self, Error> {
        let mut found = Self { members: Vec::with_capacity(graph.len()), starts: vec![0] };
        // An unfinished position's number is its place in `unfinished`, from 1.
        let mut numbers = vec![UNSEEN; graph.len()];
        let mut unfinished = vec![0];
        numbers[0] = 1;
        let mut path = vec![TarjanFrame { id: 0, next_child: 0, link: 1 }];
        while let Some(frame) = path.last_mut() {
            budget.spend()?;
            if let Some(&child) = graph.children(frame.id).get(frame.next_child) {
                frame.next_child += 1;
                if numbers[child as usize] == UNSEEN {
                    unfinished.push(child);
                    let number = unfinished.len() as u32;
                    numbers[child as usize] = number;
                    path.push(TarjanFrame { id: child, next_child: 0, link: number });
                } else {
                    frame.link = frame.link.min(numbers[child as usize]);
                }
                continue;
            }
            let (number, link) = (numbers[frame.id as usize], frame.link);
            path.pop();
            if link == number {
                for member in unfinished.drain(number as usize - 1..) {
                    numbers[member as usize] = FINISHED;
                    found.members.push(member);
                }
                found.starts.push(found.members.len() as u32);
            } else if let Some(parent) = path.last_mut() {
                parent.link = parent.link.min(link);
            }
        }
        Ok(found)
    }

    /// The nearest chance position that lies on a cycle.
    pub(super) fn recurring_chance(&self, graph: &PositionGraph) -> Option<PositionIndex> {
        let cyclic = self.iter().filter(|members| graph.is_cyclic(members));
        cyclic.flatten().copied().filter(|&id| matches!(graph.role(id), Role::Chance { .. })).min()
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &[PositionIndex]> {
        self.starts.windows(2).map(|ends| &self.members[ends[0] as usize..ends[1] as usize])
    }
}
