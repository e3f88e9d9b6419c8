//! The one selection that text, graph and inspector share.

use indexmap::IndexSet;

use crate::ir::{Ir, OpId};
use crate::layout::Target;
use crate::workspace::snapshot::Snapshot;
use crate::workspace::targets::{exists, op_of};

/// How many rows a list has that began with `rows`, after the user has asked for more so many times.
pub fn longer(rows: usize, times: u32) -> usize {
    rows.saturating_mul(4usize.saturating_pow(times))
}

#[derive(Default)]
pub struct Selection {
    target: Option<Target>,
    /// The ops that are selected together, for a pattern or an export. The target is at one of them.
    pub gathered: IndexSet<OpId>,
    /// The ops whose references were followed to a symbol, and that symbol.
    pub jumps: Vec<(OpId, OpId)>,
    /// How many times the user has asked for more rows about it.
    pub more: u32,
}

impl Selection {
    pub fn new(target: Option<Target>) -> Self {
        Selection { target, ..Selection::default() }
    }

    pub fn target(&self, ir: &Ir) -> Option<Target> {
        self.target.filter(|&target| exists(ir, target))
    }

    /// The op at which the selection is.
    pub fn op(&self, ir: &Ir) -> Option<OpId> {
        op_of(ir, self.target(ir)?)
    }

    /// The gathered ops, or else the selected one.
    pub fn ops(&self, ir: &Ir) -> Vec<OpId> {
        let live: Vec<_> = self.gathered.iter().copied().filter(|&op| ir.is_live(op)).collect();
        if live.is_empty() { self.op(ir).into_iter().collect() } else { live }
    }

    /// A move from an op to a symbol that it names is noted, so that it can be taken back.
    pub fn move_to(&mut self, snapshot: &Snapshot, target: Option<Target>) {
        let from = self.op(snapshot.ir());
        self.target = target;
        self.more = 0;
        if let Some((from, to)) = from.zip(self.op(snapshot.ir()))
            && snapshot.symbols().references_to(to).any(|reference| reference.op == from)
        {
            self.jumps.push((from, to));
        }
    }

    /// What a step has erased is not selected again by going back. Selecting any other op ends a gathering.
    pub fn drop_erased(&mut self, ir: &Ir) {
        self.target = self.target(ir);
        if !self.op(ir).is_some_and(|op| self.gathered.contains(&op)) {
            self.gathered.clear();
        }
    }
}
