//! The ops of a block as a sequence of steps, with what kind each is and where its operands come from.

use std::hash::Hasher;
use std::ops::Range;

use rustc_hash::{FxHashMap, FxHasher};

use crate::dialect::Trait;
use crate::ir::{BlockId, Name, OpId};
use crate::layout::{Describer, NONE};

/// A use that is more steps than this from its definition says nothing of where a layer ends: training keeps values
/// from every layer for the way back.
const NEAR: usize = 64;

/// A step is an op that would have a box, with the chips that are written before it.
pub(super) struct Sequence<'d, 'a> {
    pub describer: &'d Describer<'a>,
    /// All but the terminator.
    ops: Vec<OpId>,
    /// For each step and for the end, where it begins in `ops` and in `sources`.
    starts: Vec<[u32; 2]>,
    /// For each operand, the step that gives it, or `NONE`.
    sources: Vec<u32>,
    step_of: FxHashMap<OpId, u32>,
    /// Equal for steps whose ops have the same names, inside their regions too.
    pub kinds: Vec<u64>,
    /// For each step and for the end, how many steps before it have a near use from it on.
    pub crossing: Vec<i32>,
    /// How many steps have each name.
    pub counts: FxHashMap<Name, u32>,
}

impl<'d, 'a> Sequence<'d, 'a> {
    pub fn new(describer: &'d Describer<'a>, block: BlockId) -> Self {
        let ir = describer.ir;
        let mut ops: Vec<OpId> = ir.ops_in(block).collect();
        ops.pop_if(|&mut last| {
            let is_bare = ir[last].results().is_empty() && ir[last].regions().is_empty();
            is_bare || describer.has(last, Trait::Terminator)
        });
        let mut starts = vec![[0, 0]];
        let mut sources = Vec::new();
        let mut step_of = FxHashMap::default();
        let mut kinds = Vec::new();
        let mut counts = FxHashMap::default();
        let mut last_near_use = Vec::new();
        step_of.reserve(ops.len());
        for (index, &op) in ops.iter().enumerate().filter(|&(_, &op)| describer.chip_constant(op).is_none()) {
            let step = kinds.len();
            let mut kind = FxHasher::default();
            for inner in ir.walk(op) {
                std::hash::Hash::hash(&(ir[inner].name(), ir[inner].operands().len()), &mut kind);
                for value in ir[inner].operands() {
                    let source = ir[value].defining_op().and_then(|op| step_of.get(&op).copied());
                    sources.push(source.unwrap_or(NONE));
                    if let Some(source) = source.filter(|&source| step - source as usize <= NEAR) {
                        last_near_use[source as usize] = step;
                    }
                }
            }
            step_of.insert(op, step as u32);
            *counts.entry(ir[describer.face(op)].name()).or_default() += 1;
            kinds.push(kind.finish());
            last_near_use.push(step);
            starts.push([index as u32 + 1, sources.len() as u32]);
        }
        let mut crossing = vec![0; kinds.len() + 1];
        for (step, &last) in last_near_use.iter().enumerate() {
            crossing[step + 1] += 1;
            crossing[last + 1] -= 1;
        }
        for step in 1..crossing.len() {
            crossing[step] += crossing[step - 1];
        }
        Self { describer, ops, starts, sources, step_of, kinds, crossing, counts }
    }

    pub fn op(&self, step: usize) -> OpId {
        self.ops[self.starts[step + 1][0] as usize - 1]
    }

    /// A chip belongs to the step that follows it.
    pub fn step_of(&self, op: OpId) -> Option<usize> {
        let ir = self.describer.ir;
        let block = ir[*self.ops.first()?].block();
        let own = Some(op).filter(|&op| ir.is_live(op) && ir[op].block() == block);
        std::iter::successors(own, |&op| ir[op].next()).find_map(|op| Some(*self.step_of.get(&op)? as usize))
    }

    pub fn ops_of(&self, steps: &Range<usize>) -> &[OpId] {
        &self.ops[self.starts[steps.start][0] as usize..self.starts[steps.end][0] as usize]
    }

    /// For each operand of `step`, which step from `first` on gives it, counted from there.
    pub fn wiring(&self, step: usize, first: usize) -> impl Iterator<Item = Option<usize>> {
        let sources = &self.sources[self.starts[step][1] as usize..self.starts[step + 1][1] as usize];
        sources.iter().map(move |&source| (source as usize).checked_sub(first).filter(|_| source != NONE))
    }
}
