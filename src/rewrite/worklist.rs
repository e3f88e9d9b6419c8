//! The stack of ops that the driver has yet to visit.

use slotmap::SecondaryMap;

use super::rewriter::Notice;
use crate::ir::{Ir, OpId};

#[derive(Clone, Debug, Default)]
pub(super) struct Worklist {
    /// `None` where an op was taken off.
    stack: Vec<Option<OpId>>,
    places: SecondaryMap<OpId, u32>,
}

impl Worklist {
    /// Starts over with every op but the outermost, so that they pop in written order, or else from the last to the
    /// first. Gives those that have several blocks, the first one last.
    pub fn fill(&mut self, ir: &Ir, is_top_down: bool) -> Vec<OpId> {
        self.places.clear();
        self.stack.clear();
        let mut ops: Vec<_> = ir.all_ops().collect();
        ops.reverse();
        let is_branching = |&op: &OpId| !ir[op].regions().is_empty() && ir.blocks_of(op).nth(1).is_some();
        let branching = ops.iter().copied().filter(is_branching).collect();
        if !is_top_down {
            ops = ir.parts().iter().flat_map(|part| ir.walk_post_order(part.root)).collect();
        }
        for op in ops {
            // MLIR adds the ops around an op with it, so going up, each lies just above the first op inside it.
            let mut next = Some(op);
            while let Some(op) = next.filter(|&op| ir[op].block().is_some() && !self.places.contains_key(op)) {
                self.notify(Notice::Visit(op));
                next = if is_top_down { None } else { ir.parent(op) };
            }
        }
        branching
    }

    /// An op that is on the stack keeps its place.
    pub fn notify(&mut self, notice: Notice) {
        match notice {
            Notice::Visit(op) if !self.places.contains_key(op) => {
                self.places.insert(op, self.stack.len() as u32);
                self.stack.push(Some(op));
            }
            Notice::Visit(_) => {}
            Notice::Erased(op) => {
                if let Some(place) = self.places.remove(op) {
                    self.stack[place as usize] = None;
                }
            }
        }
    }

    pub fn pop(&mut self) -> Option<OpId> {
        let op = std::iter::from_fn(|| self.stack.pop()).flatten().next()?;
        self.places.remove(op);
        Some(op)
    }

    pub fn len(&self) -> usize {
        self.places.len()
    }
}
