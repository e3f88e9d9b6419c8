//! Which ops are left when the picture is narrowed to what one op has to do with.

use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

use super::{Describer, Options};
use crate::dialect::Dialects;
use crate::ir::{BlockId, Def, Ir, OpId};

/// An op, and how much around it to show.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Focus {
    pub op: OpId,
    pub reach: Reach,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Reach {
    /// Up to so many edges upward, and as many downward.
    Within(u32),
    /// All that it is computed from.
    Backward,
    /// All that is computed from it.
    Forward,
    /// Every path between it and this op, whichever comes first.
    Between(OpId),
}

type Neighbours = FxHashMap<OpId, Vec<OpId>>;

impl Focus {
    /// The ops in reach and those around them, for [`View::only`](super::View::only).
    ///
    /// Each result of an op counts as computed from all its operands and all that its regions yield. Calls and memory
    /// are not followed.
    pub fn ops(self, ir: &Ir, dialects: &Dialects) -> FxHashSet<OpId> {
        let describer = Describer::new(ir, dialects, Options::default());
        // A wrapper and what is in it are one box, and so one step.
        let unit = |op: OpId| ir.parent(op).filter(|&parent| describer.wrapped(parent).is_some()).unwrap_or(op);
        let mut up = Neighbours::default();
        let mut down = Neighbours::default();
        dependencies(ir, ir.ancestors(self.op).last().unwrap_or(self.op), |from, to| {
            let from = unit(from);
            let to = unit(to);
            up.entry(to).or_default().push(from);
            down.entry(from).or_default().push(to);
        });
        let start = unit(self.op);
        let within = |neighbours: &Neighbours, from, steps| {
            FxHashSet::from_iter(reached(&[from], steps, &|op| neighbours.get(&op).cloned().unwrap_or_default()))
        };
        let all = |neighbours, from| within(neighbours, from, u32::MAX);
        let mut ops = match self.reach {
            Reach::Within(steps) => &within(&up, start, steps) | &within(&down, start, steps),
            Reach::Backward => all(&up, start),
            Reach::Forward => all(&down, start),
            Reach::Between(end) => {
                let end = unit(end);
                let paths = &(&all(&down, start) & &all(&up, end)) | &(&all(&down, end) & &all(&up, start));
                paths.into_iter().chain([start, end]).collect()
            }
        };
        for op in ops.clone() {
            ops.extend(ir.ancestors(op));
            if describer.wrapped(op).is_some() {
                ops.extend(ir.walk(op));
            }
        }
        ops
    }
}

/// Calls `found` with each op under `root` that hands a value to another, and that other.
fn dependencies(ir: &Ir, root: OpId, mut found: impl FnMut(OpId, OpId)) {
    let mut branches = FxHashMap::<BlockId, Vec<OpId>>::default();
    for op in ir.walk(root) {
        ir[op].successors().iter().for_each(|successor| branches.entry(successor.block).or_default().push(op));
    }
    for op in ir.walk(root) {
        for value in ir[op].operands() {
            match ir[value].def() {
                Def::Result(from, _) => found(from, op),
                Def::Argument(block, _) => match branches.get(&block) {
                    Some(branches) => branches.iter().for_each(|&branch| found(branch, op)),
                    None => {
                        let owner = ir.block_owner(block).filter(|&owner| ir[owner].operands().len() > 0);
                        owner.into_iter().for_each(|owner| found(owner, op));
                    }
                },
                Def::Outside => {}
            }
        }
        if !ir[op].results().is_empty() {
            let ends = ir.blocks_of(op).filter_map(|block| ir[block].last());
            ends.filter(|&end| ir[end].successors().is_empty()).for_each(|end| found(end, op));
        }
    }
}

/// `start` and the ops up to `steps` moves from there, the nearer ones first.
pub(crate) fn reached(start: &[OpId], steps: u32, next: &dyn Fn(OpId) -> Vec<OpId>) -> Vec<OpId> {
    let mut seen: FxHashSet<_> = start.iter().copied().collect();
    let mut all = start.to_vec();
    let mut front = 0..all.len();
    for _ in 0..steps {
        for at in front.clone() {
            let neighbours = next(all[at]);
            all.extend(neighbours.into_iter().filter(|&op| seen.insert(op)));
        }
        front = front.end..all.len();
        if front.is_empty() {
            break;
        }
    }
    all
}
