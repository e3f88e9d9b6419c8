//! Whether a value may be used at an op.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::dialect::{Dialects, Trait};
use crate::ir::{BlockId, Ir, OpId, RegionId, ValueId};

/// Why a value may not be used where it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Violation {
    /// The definition comes later, or not on every path to the use.
    NotDominated,
    /// The definition is in a region that does not hold the use.
    OutOfScope,
    /// The definition is outside this op, which is isolated from above.
    Isolated(OpId),
}

/// Dominator trees, made as they are needed. Start anew when blocks or branches change; other edits do no harm.
#[derive(Clone, Debug, Default)]
pub struct Dominance {
    regions: FxHashSet<RegionId>,
    /// For each reachable block, the interval that its subtree takes in a walk of the dominator tree.
    intervals: FxHashMap<BlockId, (usize, usize)>,
}

impl Dominance {
    /// What is wrong with `user` using `value`. Order counts only in regions that a table says are not graphs.
    pub fn violation(&mut self, ir: &Ir, dialects: &Dialects, value: ValueId, user: OpId) -> Option<Violation> {
        let home = ir.defining_block(value)?;
        let mut at = user;
        while ir[ir[at].block()?].region() != ir[home].region() {
            at = ir.parent(at)?;
            if ir[at].block().is_none() {
                return Some(Violation::OutOfScope);
            }
        }
        let crossed = ir.ancestors(user).take_while(|&outer| at != user && Some(outer) != ir.parent(at));
        if let Some(isolated) =
            crossed.into_iter().find(|&op| dialects.op_has(ir.op_name(op), Trait::IsolatedFromAbove))
        {
            return Some(Violation::Isolated(isolated));
        }
        if self.precedes(ir, home, ir[value].defining_op(), at) {
            return None;
        }
        let owner = dialects.op(ir.op_name(ir.parent(at)?))?;
        (!owner.has(Trait::GraphRegion)).then_some(Violation::NotDominated)
    }

    /// Whether `first` runs before `second` on every path, where `second` may be nested deeper.
    pub fn dominates(&mut self, ir: &Ir, first: OpId, second: OpId) -> bool {
        let Some(home) = ir[first].block() else { return false };
        let beside = |&op: &OpId| ir[op].block().is_some_and(|block| ir[block].region() == ir[home].region());
        let at = std::iter::once(second).chain(ir.ancestors(second)).find(beside);
        at.is_some_and(|at| self.precedes(ir, home, Some(first), at))
    }

    /// `op`, or else the start of `home`, against `at`, which is in the same region.
    fn precedes(&mut self, ir: &Ir, home: BlockId, op: Option<OpId>, at: OpId) -> bool {
        let (Some(block), Some(region)) = (ir[at].block(), ir[home].region()) else { return false };
        if block == home {
            return op.is_none_or(|op| ir.is_before(op, at));
        }
        if self.regions.insert(region) {
            self.number(ir, region);
        }
        match (self.intervals.get(&home), self.intervals.get(&block)) {
            (Some(outer), Some(inner)) => outer.0 <= inner.0 && inner.1 <= outer.1,
            (_, inner) => inner.is_none(),
        }
    }

    /// Iterates to a fixed point in reverse postorder, as Cooper, Harvey and Kennedy do.
    fn number(&mut self, ir: &Ir, region: RegionId) {
        let blocks = reachable_blocks(ir, region);
        let index: FxHashMap<BlockId, usize> = blocks.iter().copied().zip(0..).collect();
        let mut predecessors = vec![Vec::new(); blocks.len()];
        for (from, &block) in blocks.iter().enumerate() {
            successors(ir, block).filter_map(|to| index.get(&to)).for_each(|&to| predecessors[to].push(from));
        }
        // A block's first predecessor comes before it, so every parent does.
        let mut parents: Vec<usize> = predecessors.iter().map(|from| from.first().copied().unwrap_or(0)).collect();
        let mut changed = true;
        while std::mem::take(&mut changed) {
            // A way up that another predecessor of the same block has taken leads to `common` too.
            let mut climbed_for = vec![0; blocks.len()];
            for block in 1..blocks.len() {
                let mut common = parents[block];
                for mut other in predecessors[block].iter().copied() {
                    while other != common && (other < common || climbed_for[other] != block) {
                        if other > common {
                            climbed_for[other] = block;
                            other = parents[other];
                        } else {
                            common = parents[common];
                        }
                    }
                }
                changed |= std::mem::replace(&mut parents[block], common) != common;
            }
        }
        let mut sizes = vec![1; blocks.len()];
        (1..blocks.len()).rev().for_each(|block| sizes[parents[block]] += sizes[block]);
        let mut free = vec![0; blocks.len()];
        for (at, &block) in blocks.iter().enumerate() {
            let start = if at == 0 { 0 } else { free[parents[at]] };
            if at > 0 {
                free[parents[at]] += sizes[at];
            }
            free[at] = start + 1;
            self.intervals.insert(block, (start, start + sizes[at]));
        }
    }
}

fn successors(ir: &Ir, block: BlockId) -> impl Iterator<Item = BlockId> {
    ir[block].last().into_iter().flat_map(|op| ir[op].successors()).map(|successor| successor.block)
}

/// The blocks that control can reach from the entry of `region`, in reverse postorder.
pub fn reachable_blocks(ir: &Ir, region: RegionId) -> Vec<BlockId> {
    let Some(&entry) = ir[region].blocks().first() else { return Vec::new() };
    let mut seen = FxHashSet::from_iter([entry]);
    let (mut order, mut stack) = (Vec::new(), vec![(entry, successors(ir, entry))]);
    while let Some((block, rest)) = stack.last_mut() {
        match rest.find(|&next| ir[next].region() == Some(region) && seen.insert(next)) {
            Some(next) => stack.push((next, successors(ir, next))),
            None => {
                order.push(*block);
                stack.pop();
            }
        }
    }
    order.reverse();
    order
}
