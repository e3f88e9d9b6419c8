//! Notices when the driver goes round in a circle, though each turn makes new ops.

use std::hash::{DefaultHasher, Hash, Hasher};

use rustc_hash::{FxHashMap, FxHashSet};

use super::step::{Move, Step};
use crate::analysis::is_removable;
use crate::dialect::Dialects;
use crate::ir::{Def, Ir, OpId};

/// How many earlier states one look compares the present one with.
const CANDIDATES: usize = 16;

/// Comparing states takes time in proportion to the IR. So it is done only when the worklist has not shrunk for a
/// while, which is longer in a larger IR and doubles each time.
#[derive(Debug, Default)]
pub(super) struct LoopDetector {
    patience: usize,
    /// The shortest that the worklist has been, and at which step it became so.
    floor: usize,
    since: usize,
    due: usize,
}

impl LoopDetector {
    /// For a sweep that has this many ops to visit.
    pub fn new(ops: usize) -> Self {
        LoopDetector { patience: (ops / 64).max(4), floor: usize::MAX, since: 0, due: 0 }
    }

    /// Whether it is time to look, after that many steps and with that many ops on the worklist.
    pub fn is_due(&mut self, steps: usize, waiting: usize) -> bool {
        if waiting < self.floor {
            self.floor = waiting;
            self.since = steps;
            self.due = steps + self.patience;
        }
        steps >= self.due
    }

    /// The period of the loop that `next` continues, if it does. `steps` are all in force.
    ///
    /// Unused ops can pile up in a loop without ever being visited, so they do not count. Since they could still
    /// make `HasOneUse` fail in the next turn, the state must have come back twice.
    pub fn period(&mut self, ir: &mut Ir, dialects: &Dialects, steps: &mut [Step], next: Move) -> Option<usize> {
        self.due = 2 * steps.len() - self.since;
        let now = structure(ir, dialects, next.root);
        let (mut at, mut compared, mut equal) = (steps.len(), 0, Vec::new());
        while at > self.since && compared < CANDIDATES && equal.len() < 2 {
            at -= 1;
            ir.undo(&mut steps[at].edits);
            if steps[at].kind == next.kind {
                compared += 1;
                equal.extend((structure(ir, dialects, steps[at].root) == now).then_some(at));
            }
        }
        steps[at..].iter_mut().for_each(|step| ir.redo(&mut step.edits));
        equal.get(1).map(|_| steps.len() - equal[0])
    }
}

/// A hash of the IR without its names and its dead ops, and of the place of `root` in it.
fn structure(ir: &Ir, dialects: &Dialects, root: OpId) -> u64 {
    let mut ops: Vec<_> = ir.all_ops().collect();
    let mut dead = FxHashSet::default();
    for &op in ops.iter().rev() {
        let is_unused = ir[op].results().iter().flat_map(|&value| ir.uses(value)).all(|at| dead.contains(&at.op));
        if is_unused && ir[op].regions().is_empty() && is_removable(ir, dialects, op) {
            dead.insert(op);
        }
    }
    ops.retain(|op| !dead.contains(op));
    let numbers: FxHashMap<OpId, usize> = ops.iter().copied().zip(0..).collect();
    let mut hasher = DefaultHasher::new();
    for op in ops {
        let data = &ir[op];
        (data.name(), data.properties(), data.attributes(), data.block(), op == root).hash(&mut hasher);
        data.results().iter().for_each(|&value| ir[value].ty().hash(&mut hasher));
        for value in data.operands() {
            match ir[value].def() {
                Def::Result(op, index) => (numbers.get(&op), index).hash(&mut hasher),
                _ => value.hash(&mut hasher),
            }
        }
    }
    hasher.finish()
}
