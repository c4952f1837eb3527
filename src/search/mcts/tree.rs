//! The nodes' memory. Discarding any amount of it takes constant time.

use std::ops::{Index, IndexMut};

use super::node::{MctsNode, NONE, NodeId};

pub(super) const ROOT: NodeId = 0;

/// Siblings are chained, so any free node fits anywhere and nothing ever has to be compacted. They
/// are made and reused in order, which keeps most chains adjacent in memory.
#[derive(Clone)]
pub(super) struct MctsTree<M> {
    nodes: Vec<MctsNode<M>>,
    most_nodes: usize,
    /// The discarded chain that is being reused.
    reusing: NodeId,
    /// Other discarded chains. Their descendants are found only as they are reused.
    discarded: Vec<NodeId>,
    is_full: bool,
}

impl<M> MctsTree<M> {
    pub(super) fn new() -> Self {
        Self {
            nodes: Vec::new(),
            most_nodes: 0,
            reusing: NONE,
            discarded: Vec::new(),
            is_full: false,
        }
    }

    pub(super) fn cap(&mut self, bytes: usize) {
        self.most_nodes = (bytes / size_of::<MctsNode<M>>()).min(NodeId::MAX as usize);
    }

    /// Leaves only a fresh root, which needs some move to hold.
    pub(super) fn restart(&mut self, any_move: M) {
        if std::mem::needs_drop::<M>() && !self.nodes.is_empty() {
            // Dropping every move now would take time in proportion to the tree.
            self.discard(self[ROOT].first_child);
            self[ROOT] = MctsNode::new(any_move, 1.0);
        } else {
            self.nodes.clear();
            self.nodes.push(MctsNode::new(any_move, 1.0));
            self.discarded.clear();
            self.reusing = NONE;
        }
        self.is_full = false;
    }

    /// Makes a descendant of the root the root.
    pub(super) fn advance(&mut self, child: NodeId) {
        self.discard(self[ROOT].first_child);
        self.nodes.swap(ROOT as usize, child as usize);
        self[child].first_child = NONE;
        self[child].next_sibling = std::mem::replace(&mut self[ROOT].next_sibling, NONE);
        self.is_full = false;
    }

    #[inline]
    pub(super) fn is_full(&self) -> bool {
        self.is_full
    }

    /// Gives a leaf all of `children`, or none if they do not fit. The root's always fit.
    pub(super) fn expand(&mut self, parent: NodeId, children: impl Iterator<Item = MctsNode<M>>) {
        let (mut first, mut last, mut count) = (NONE, NONE, 0);
        for child in children {
            let Some(id) = self.store(child, parent == ROOT) else {
                self.discard(first);
                self.is_full = true;
                return;
            };
            if last == NONE {
                first = id;
            } else {
                self[last].next_sibling = id;
            }
            last = id;
            count += 1;
        }
        let parent = &mut self[parent];
        parent.first_child = first;
        parent.first_untried = first;
        parent.unproven_children = count;
    }

    /// Visits the children up to `end`, or all if that is `NONE`. Each stretch that lies side by side
    /// is walked as a slice, so that the processor need not wait for one link before the next.
    #[inline(always)]
    pub(super) fn scan_children(
        &self,
        parent: NodeId,
        end: NodeId,
        mut visit: impl FnMut(NodeId, &MctsNode<M>),
    ) {
        let mut next = self[parent].first_child;
        while next != end {
            for (id, child) in (next..).zip(&self.nodes[next as usize..]) {
                visit(id, child);
                next = child.next_sibling;
                if next != id + 1 || next == end {
                    break;
                }
            }
        }
    }

    /// As [`scan_children`](Self::scan_children), to change them all.
    #[inline(always)]
    pub(super) fn update_children(
        &mut self,
        parent: NodeId,
        mut update: impl FnMut(&mut MctsNode<M>),
    ) {
        let mut next = self[parent].first_child;
        while next != NONE {
            for (id, child) in (next..).zip(&mut self.nodes[next as usize..]) {
                update(child);
                next = child.next_sibling;
                if next != id + 1 {
                    break;
                }
            }
        }
    }

    #[inline]
    pub(super) fn children(&self, parent: NodeId) -> impl Iterator<Item = (NodeId, &MctsNode<M>)> {
        let mut next = self[parent].first_child;
        std::iter::from_fn(move || {
            (next != NONE).then(|| {
                let node = &self[next];
                (std::mem::replace(&mut next, node.next_sibling), node)
            })
        })
    }

    // Out of line, the node is built field by field and read back whole, which stalls the processor.
    #[inline(always)]
    fn store(&mut self, node: MctsNode<M>, must_fit: bool) -> Option<NodeId> {
        if self.reusing == NONE {
            self.reusing = self.discarded.pop().unwrap_or(NONE);
        }
        let id = self.reusing;
        if id != NONE {
            let old = std::mem::replace(&mut self[id], node);
            self.reusing = old.next_sibling;
            self.discard(old.first_child);
            Some(id)
        } else if self.nodes.len() < self.nodes.capacity().min(self.most_nodes)
            || self.grow()
            || must_fit
        {
            self.nodes.push(node);
            Some((self.nodes.len() - 1) as NodeId)
        } else {
            None
        }
    }

    /// Makes room for more nodes, unless the cap or the system forbids it. The steps are few and
    /// large, as some systems copy the tree at each.
    #[cold]
    fn grow(&mut self) -> bool {
        const FIRST_NODES: usize = 1 << 10;
        let len = self.nodes.len();
        let steps = std::iter::successors(Some(self.most_nodes), |nodes| Some(nodes / 8));
        let capacity = steps.take_while(|&nodes| nodes > len.max(FIRST_NODES)).last();
        let missing = capacity.unwrap_or(self.most_nodes).saturating_sub(len);
        missing > 0 && self.nodes.try_reserve_exact(missing).is_ok()
    }

    #[inline]
    fn discard(&mut self, chain: NodeId) {
        if chain != NONE {
            self.discarded.push(chain);
        }
    }
}

impl<M> Index<NodeId> for MctsTree<M> {
    type Output = MctsNode<M>;

    #[inline]
    fn index(&self, id: NodeId) -> &MctsNode<M> {
        &self.nodes[id as usize]
    }
}

impl<M> IndexMut<NodeId> for MctsTree<M> {
    #[inline]
    fn index_mut(&mut self, id: NodeId) -> &mut MctsNode<M> {
        &mut self.nodes[id as usize]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_full_tree_reuses_what_a_move_leaves_behind() {
        let children = |count| (0..count).map(|mv| MctsNode::new(mv, 1.0));
        let mut tree = MctsTree::<u8>::new();
        tree.cap(9 * size_of::<MctsNode<u8>>());
        tree.restart(0);
        tree.expand(ROOT, children(2));
        tree.expand(1, children(2));
        tree.expand(2, children(4));
        tree.expand(3, children(1));
        assert!(tree.is_full() && tree[3].first_child == NONE);

        // The old root, the other move and its four children are free.
        tree.advance(1);
        tree.expand(3, children(6));
        assert!(!tree.is_full() && tree.children(3).map(|(_, child)| child.mv).eq(0..6));
        assert_eq!(tree.nodes.len(), 9);

        let mut moves = Vec::new();
        tree.update_children(3, |child| child.mv += 1);
        tree.scan_children(3, NONE, |_, child| moves.push(child.mv));
        assert_eq!(moves, [1, 2, 3, 4, 5, 6]);
    }
}
