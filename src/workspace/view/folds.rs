//! Which ops with regions are folded, and which is shown alone.

use rustc_hash::{FxHashMap, FxHashSet};

use super::sections::OpenSections;
use crate::analysis::symbol_name;
use crate::ir::{Ir, OpId};
use crate::syntax::Parsed;

/// What an op with regions is known by from one reading to the next: the nearest symbol, its own name, and how many
/// such ops come before it.
type Identity = (String, String, usize);

#[derive(Default)]
pub struct Folds {
    /// The op that is shown alone, if any.
    pub entered: Option<OpId>,
    /// The ops whose fold is the opposite of the usual.
    pub toggled: FxHashSet<OpId>,
    pub sections: OpenSections,
    /// The op that was shown alone until an error in the text hid it.
    awaited: Option<Identity>,
}

fn identities(ir: &Ir) -> Vec<(OpId, Identity)> {
    let mut counts = FxHashMap::default();
    let identify = |op: OpId| {
        let symbol = [op].into_iter().chain(ir.ancestors(op)).find_map(|it| symbol_name(ir, it)).unwrap_or_default();
        let count = counts.entry((symbol, ir.op_name(op))).or_insert(0);
        *count += 1;
        (op, (symbol.into(), ir.op_name(op).into(), *count))
    };
    ir.all_ops().filter(|&op| !ir[op].regions().is_empty()).map(identify).collect()
}

impl Folds {
    pub fn toggle(&mut self, op: OpId) {
        if !self.toggled.remove(&op) {
            self.toggled.insert(op);
        }
    }

    pub fn enter(&mut self, op: Option<OpId>) {
        self.entered = op;
        self.awaited = None;
    }

    /// The same for another IR, in which `counterpart` finds the ops.
    pub fn map(&self, counterpart: impl Fn(OpId) -> Option<OpId>) -> Folds {
        let toggled = self.toggled.iter().filter_map(|&op| counterpart(op)).collect();
        let sections = self.sections.map(&counterpart);
        Folds { entered: self.entered.and_then(counterpart), toggled, sections, awaited: None }
    }

    /// The same after the text of `old` has been edited into that of `new`.
    pub fn carry_over(&self, old: &Ir, new: &Parsed) -> Folds {
        let sections = self.sections.carry_over(old, &new.ir);
        if self.entered.is_none() && self.toggled.is_empty() && self.awaited.is_none() {
            return Folds { sections, ..Folds::default() };
        }
        let before = identities(old);
        let after = identities(&new.ir);
        let by_identity: FxHashMap<_, _> = after.iter().map(|(op, identity)| (identity, *op)).collect();
        let positions: FxHashMap<_, _> = before.iter().enumerate().map(|(at, (op, _))| (*op, at)).collect();
        let folds = self.map(|op| {
            let at = *positions.get(&op)?;
            // A symbol that is being renamed keeps its position.
            let is_renamed = before.len() == after.len() && !new.has_errors();
            by_identity.get(&before[at].1).copied().or_else(|| is_renamed.then(|| after[at].0))
        });
        let wanted = self.entered.and_then(|op| Some(&before[*positions.get(&op)?].1)).or(self.awaited.as_ref());
        let entered = folds.entered.or_else(|| by_identity.get(wanted?).copied());
        Folds { entered, awaited: wanted.filter(|_| entered.is_none() && new.has_errors()).cloned(), sections, ..folds }
    }
}
