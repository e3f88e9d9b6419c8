//! Which sections of the large blocks are open. A section is known by any op in it, so it outlasts a change of its ends.

use rustc_hash::FxHashSet;

use crate::ir::{Ir, OpId};

/// How many of the places that the selection has gone to stay open. Going through a thousand hits must not open them all.
const VISITED: usize = 4;

#[derive(Default)]
pub struct OpenSections {
    /// Whether every op is shown, with no sections.
    pub is_off: bool,
    /// Those that the user has opened.
    opened: Vec<OpId>,
    /// Those that were opened to show an op, the latest last.
    visited: Vec<Vec<OpId>>,
}

impl OpenSections {
    pub fn new(opened: Option<Vec<OpId>>) -> Self {
        Self { is_off: opened.is_none(), opened: opened.unwrap_or_default(), visited: Vec::new() }
    }

    /// For [`View::open_sections`](crate::layout::View::open_sections).
    pub fn ops(&self) -> Option<FxHashSet<OpId>> {
        (!self.is_off).then(|| self.opened.iter().chain(self.visited.iter().flatten()).copied().collect())
    }

    pub fn open(&mut self, op: OpId) {
        self.opened.push(op);
    }

    pub fn visit(&mut self, ops: Vec<OpId>) {
        self.visited.push(ops);
        self.visited.drain(..self.visited.len().saturating_sub(VISITED));
    }

    pub fn close(&mut self, ops: &[OpId]) {
        self.opened.retain(|op| !ops.contains(op));
        self.visited.iter_mut().for_each(|visited| visited.retain(|op| !ops.contains(op)));
    }

    pub fn map(&self, counterpart: &dyn Fn(OpId) -> Option<OpId>) -> Self {
        let map = |ops: &Vec<OpId>| ops.iter().filter_map(|&op| counterpart(op)).collect();
        Self { is_off: self.is_off, opened: map(&self.opened), visited: self.visited.iter().map(map).collect() }
    }

    /// The same after the text of `old` has been edited into that of `new`. Ops before the edit are counted from the
    /// start, and those after it from the end.
    pub fn carry_over(&self, old: &Ir, new: &Ir) -> Self {
        if self.opened.is_empty() && self.visited.is_empty() {
            return Self { is_off: self.is_off, ..Self::default() };
        }
        let [before, after] = [old, new].map(|ir| ir.all_ops().collect::<Vec<_>>());
        let same = before.iter().zip(&after).take_while(|&(&a, &b)| old.op_name(a) == new.op_name(b)).count();
        self.map(&|op| {
            let at = before.iter().position(|&other| other == op)?;
            after.get(if at < same { at } else { (at + after.len()).saturating_sub(before.len()).max(same) }).copied()
        })
    }
}
