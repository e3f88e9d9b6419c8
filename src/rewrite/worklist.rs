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
    /// Starts over with every op but the outermost, so that they pop in written order, or else in the reverse of
    /// post-order. Gives those that have several blocks, the first one last.
    pub fn fill(&mut self, ir: &Ir, is_top_down: bool) -> Vec<OpId> {
        self.places.clear();
        self.stack.clear();
        let mut branching = Vec::new();
        for op in ir.all_ops() {
            let data = &ir[op];
            if !data.regions().is_empty() && ir.blocks_of(op).nth(1).is_some() {
                branching.push(op);
            }
            if data.block().is_some() {
                self.stack.push(Some(op));
            }
        }
        if is_top_down {
            self.stack.reverse();
        } else {
            self.stack = ir.parts().iter().flat_map(|part| ir.walk_post_order(part.root)).map(Some).collect();
            self.stack.retain(|op| op.is_some_and(|op| ir[op].block().is_some()));
        }
        for (place, op) in self.stack.iter().flatten().enumerate() {
            self.places.insert(*op, place as u32);
        }
        branching.reverse();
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
