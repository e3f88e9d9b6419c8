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
        if ir[user].block() == Some(home) && ir[value].defining_op().is_none_or(|op| ir.is_before(op, user)) {
            return None;
        }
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

    fn number(&mut self, ir: &Ir, region: RegionId) {
        let Walk { preorder: blocks, came_from, .. } = Walk::of(ir, region);
        let index: FxHashMap<BlockId, usize> = blocks.iter().copied().zip(0..).collect();
        let mut predecessors = vec![Vec::new(); blocks.len()];
        for (from, &block) in blocks.iter().enumerate() {
            successors(ir, block).filter_map(|to| index.get(&to)).for_each(|&to| predecessors[to].push(from));
        }
        let parents = immediate_dominators(&came_from, &predecessors);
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

/// By Lengauer and Tarjan's simple method, since iterating to a fixed point is quadratic in loops with two entries.
/// Blocks are numbered in the preorder of a walk, so each comes after its dominator.
fn immediate_dominators(came_from: &[usize], predecessors: &[Vec<usize>]) -> Vec<usize> {
    let count = came_from.len();
    let mut forest = Forest { semi: (0..count).collect(), least: (0..count).collect(), above: vec![None; count] };
    let mut dominators = vec![0; count];
    let mut waiting = vec![Vec::new(); count];
    for block in (1..count).rev() {
        for &from in &predecessors[block] {
            let least = forest.least_on_path(from);
            forest.semi[block] = forest.semi[block].min(forest.semi[least]);
        }
        waiting[forest.semi[block]].push(block);
        let parent = came_from[block];
        forest.above[block] = Some(parent);
        for other in std::mem::take(&mut waiting[parent]) {
            let least = forest.least_on_path(other);
            dominators[other] = if forest.semi[least] < forest.semi[other] { least } else { parent };
        }
    }
    for block in 1..count {
        if dominators[block] != forest.semi[block] {
            dominators[block] = dominators[dominators[block]];
        }
    }
    dominators
}

/// The part of the walk's tree that has been looked at.
struct Forest {
    /// The semidominator of each block.
    semi: Vec<usize>,
    /// The block with the least one, from each block up to just below what is `above` it.
    least: Vec<usize>,
    above: Vec<Option<usize>>,
}

impl Forest {
    /// It shortens the path on the way.
    fn least_on_path(&mut self, block: usize) -> usize {
        let path: Vec<_> = std::iter::successors(Some(block), |&at| self.above[at]).collect();
        for step in path.windows(2).rev().skip(1) {
            if self.semi[self.least[step[1]]] < self.semi[self.least[step[0]]] {
                self.least[step[0]] = self.least[step[1]];
            }
            self.above[step[0]] = self.above[step[1]];
        }
        self.least[block]
    }
}

/// The blocks that control can reach from the entry of a region, depth first.
#[derive(Default)]
struct Walk {
    preorder: Vec<BlockId>,
    /// For each of those, the index of the one that it was first reached from.
    came_from: Vec<usize>,
    postorder: Vec<BlockId>,
}

impl Walk {
    fn of(ir: &Ir, region: RegionId) -> Self {
        let Some(&entry) = ir[region].blocks().first() else { return Walk::default() };
        let mut walk = Walk { preorder: vec![entry], came_from: vec![0], postorder: Vec::new() };
        let mut seen = FxHashSet::from_iter([entry]);
        let mut stack = vec![(0, successors(ir, entry))];
        while let Some((at, rest)) = stack.last_mut() {
            match rest.find(|&next| ir[next].region() == Some(region) && seen.insert(next)) {
                Some(next) => {
                    walk.came_from.push(*at);
                    stack.push((walk.preorder.len(), successors(ir, next)));
                    walk.preorder.push(next);
                }
                None => {
                    walk.postorder.push(walk.preorder[*at]);
                    stack.pop();
                }
            }
        }
        walk
    }
}

/// The blocks that control can reach from the entry of `region`, in reverse postorder.
pub fn reachable_blocks(ir: &Ir, region: RegionId) -> Vec<BlockId> {
    Walk::of(ir, region).postorder.into_iter().rev().collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A block dominates another if that cannot be reached without it.
    #[test]
    fn dominators_agree_with_their_definition() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..300 {
            let count = random.usize(2..12);
            let edges: Vec<_> = (0..count).map(|_| [random.usize(1..count), random.usize(1..count)]).collect();
            let blocks =
                edges.iter().zip(0..).map(|([a, b], n)| format!("^b{n}: \"t.br\"()[^b{a}, ^b{b}] : () -> ()\n"));
            let text = format!("\"t.f\"() ({{\n{}}}) : () -> ()", blocks.collect::<String>());
            let ir = crate::syntax::parse(text, &Dialects::default()).ir;
            let ops: Vec<_> = ir.all_ops().filter(|&op| ir.op_name(op) == "t.br").collect();
            let mut dominance = Dominance::default();
            for left_out in 1..count {
                let mut reached = vec![0];
                for at in 0..count {
                    let next = reached.get(at).map_or([0; 2], |&block| edges[block]);
                    for block in next {
                        reached.extend((block != left_out && !reached.contains(&block)).then_some(block));
                    }
                }
                for block in (0..count).filter(|&block| block != left_out) {
                    let dominates = dominance.dominates(&ir, ops[left_out], ops[block]);
                    assert_eq!(dominates, !reached.contains(&block), "{left_out} and {block} in {edges:?}");
                }
            }
        }
    }
}
