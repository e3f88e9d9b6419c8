//! From paired ops to paired blocks and values, and so to what has changed.

use rustc_hash::{FxHashMap, FxHashSet};

use super::definitions::Definitions;
use super::fingerprint::Fingerprints;
use super::op_map::OpMap;
use super::side::Side;
use super::{align, matching};
use crate::ir::{BlockId, Changes, Def, OpId, Use, ValueId};
use crate::syntax::{self, Parsed};

thread_local! {
    /// Stands in for a part that only one text has. It is made once, and outlives every diff.
    static EMPTY: &'static Parsed = Box::leak(Box::new(syntax::parse(String::new(), &Default::default())));
}

/// Which op became which, and what happened to the rest.
pub struct Diff<'a> {
    pub(super) old: Fingerprints<'a>,
    pub(super) new: Fingerprints<'a>,
    /// The partner of each old op, and of each new one.
    new_ops: OpMap<OpId>,
    old_ops: OpMap<OpId>,
    /// From old to new.
    blocks: FxHashMap<BlockId, BlockId>,
    arguments: FxHashMap<ValueId, ValueId>,
    /// `removed` has keys of the old side, and all else those of the new.
    pub changes: Changes,
}

impl<'a> Diff<'a> {
    /// Pairs the ops of both sides, and finds what changed.
    pub fn new(old: Side<'a>, new: Side<'a>) -> Self {
        Self::with_definitions([old, new], [old, new].map(Definitions::new))
    }

    /// The same for dumps of a pass log. The dump of a function has no resources, so a blob counts only where both
    /// sides have it.
    pub fn of_dumps(old: Side<'a>, new: Side<'a>) -> Self {
        let [mut before, mut after] = [old, new].map(Definitions::new);
        before.resources.retain(|key, _| after.resources.contains_key(key));
        after.resources.retain(|key, _| before.resources.contains_key(key));
        after.external = before.external;
        Self::with_definitions([old, new], [before, after])
    }

    /// A diff for each part of two texts, in order. A part that only one has is compared with an empty module.
    pub fn of_parts(old: &'a Parsed, new: &'a Parsed) -> Vec<Self> {
        let empty: &Parsed = EMPTY.with(|empty| *empty);
        let padded = |parsed| Side::parts(parsed).chain(std::iter::repeat_with(|| Side::parts(empty)).flatten());
        let count = old.ir.parts().len().max(new.ir.parts().len());
        padded(old).zip(padded(new)).take(count).map(|(old, new)| Diff::new(old, new)).collect()
    }

    /// How many ops were added, removed and altered in all of `diffs`.
    pub fn total(diffs: &[Diff]) -> [usize; 3] {
        let counts = diffs.iter().map(|diff| diff.changes.counts());
        counts.fold([0; 3], |total, counts| [0, 1, 2].map(|at| total[at] + counts[at]))
    }

    /// The old and the new.
    pub fn sides(&self) -> [Side<'a>; 2] {
        [&self.old, &self.new].map(|side| Side { text: side.text, ir: side.ir, root: side.ops[0] })
    }

    fn with_definitions([old, new]: [Side<'a>; 2], [before, after]: [Definitions<'a>; 2]) -> Self {
        let old = Fingerprints::new(old, before);
        let new = Fingerprints::new(new, after);
        let [new_ops, old_ops] = matching::pair(&old, &new);
        let mut diff = Diff {
            old,
            new,
            new_ops,
            old_ops,
            blocks: FxHashMap::default(),
            arguments: FxHashMap::default(),
            changes: Changes::default(),
        };
        diff.pair_blocks();
        diff.changes = diff.find_changes();
        diff
    }

    /// What an op of the old side became.
    pub fn heir(&self, old: OpId) -> Option<OpId> {
        self.new_ops.get(old).copied()
    }

    /// What an op of the new side was.
    pub fn source(&self, new: OpId) -> Option<OpId> {
        self.old_ops.get(new).copied()
    }

    /// What a value of the old side became.
    pub fn value_heir(&self, old: ValueId) -> Option<ValueId> {
        match self.old.ir[old].def() {
            Def::Result(op, index) => self.new.ir[self.heir(op)?].results().get(index as usize).copied(),
            Def::Argument(..) | Def::Outside => self.arguments.get(&old).copied(),
        }
    }

    fn pair_blocks(&mut self) {
        let old = self.old.ir;
        let new = self.new.ir;
        let mut taken = FxHashSet::default();
        for (before, &after) in self.new_ops.iter() {
            for (&from, &to) in old[before].regions().iter().zip(new[after].regions()) {
                let blocks = old[from].blocks();
                let others = new[to].blocks();
                // Blocks go by what they hold, and failing that by their place.
                let by_content = blocks.iter().skip(1).filter_map(|&block| {
                    let homes = old.ops_in(block).filter_map(|op| new[*self.new_ops.get(op)?].block());
                    Some((block, homes.filter(|&home| new[home].region() == Some(to)).last()?))
                });
                let by_place = blocks.iter().copied().zip(others.iter().copied());
                let same_count = by_place.clone().filter(|_| blocks.len() == others.len());
                for (block, other) in by_place.take(1).chain(by_content).chain(same_count) {
                    if !self.blocks.contains_key(&block) && taken.insert(other) {
                        self.blocks.insert(block, other);
                    }
                }
            }
        }
        for (&block, &other) in &self.blocks {
            let before = old[block].args();
            let after = new[other].args();
            // With more or fewer arguments, those at the end that kept their types are taken to be the same.
            let is_alike = |(a, b): &(&ValueId, &ValueId)| self.old.type_of(**a) == self.new.type_of(**b);
            let head = before.iter().zip(after).take_while(is_alike).count();
            let tail = before[head..].iter().rev().zip(after[head..].iter().rev()).take_while(is_alike).count();
            let pairs = before[..before.len() - tail].iter().zip(&after[..after.len() - tail]);
            self.arguments
                .extend(pairs.chain(before.iter().rev().zip(after.iter().rev()).take(tail)).map(|(a, b)| (*a, *b)));
        }
    }

    /// Values from outside a side go by their names. Of those that only one side names, the first use settles it.
    fn pair_outside_values(&mut self) {
        let by_name = |side: &Fingerprints| -> FxHashMap<_, _> {
            let operands = side.ops.iter().flat_map(|&op| side.ir[op].operands());
            let outside = operands.filter(|&value| side.is_outside(value));
            outside.filter_map(|value| Some((side.ir.value_name(value)?, value))).collect()
        };
        let new_values = by_name(&self.new);
        let mut taken = FxHashSet::default();
        for (name, before) in by_name(&self.old) {
            if let Some(&after) = new_values.get(&name) {
                self.arguments.insert(before, after);
                taken.insert(after);
            }
        }
        for (before, after) in self.new.ops.iter().filter_map(|&op| Some((*self.old_ops.get(op)?, op))) {
            for (a, b) in self.old.ir[before].operands().zip(self.new.ir[after].operands()) {
                if self.old.is_outside(a)
                    && self.new.is_outside(b)
                    && !self.arguments.contains_key(&a)
                    && taken.insert(b)
                {
                    self.arguments.insert(a, b);
                }
            }
        }
    }

    /// Whether the blocks that the op keeps are in the same order.
    pub(super) fn has_same_block_order(&self, before: OpId, after: OpId) -> bool {
        let mut places = self.new.ir.blocks_of(after);
        let mut kept = self.old.ir.blocks_of(before).filter_map(|block| self.blocks.get(&block));
        kept.all(|&block| places.any(|other| other == block))
    }

    pub(super) fn has_same_successors(&self, before: OpId, after: OpId) -> bool {
        let old = self.old.ir[before].successors().iter().map(|to| self.blocks.get(&to.block).copied());
        old.eq(self.new.ir[after].successors().iter().map(|to| Some(to.block)))
    }

    pub(super) fn rewired(&self, before: OpId, after: OpId) -> impl Iterator<Item = u32> {
        let kept = move |index: u32| self.value_heir(self.old.ir[before].operand(index as usize)?);
        self.new.ir[after].operands().zip(0..).filter(move |&(value, index)| kept(index) != Some(value)).map(|it| it.1)
    }

    fn find_changes(&mut self) -> Changes {
        self.pair_outside_values();
        let old = &self.old;
        let new = &self.new;
        let mut changes = Changes::default();
        changes.removed.extend(old.ops.iter().filter(|&&op| self.heir(op).is_none()));
        for &op in &new.ops {
            let Some(source) = self.source(op) else {
                changes.added.push(op);
                continue;
            };
            if old.of(source).label != new.of(op).label
                || !self.has_same_successors(source, op)
                || !self.has_same_block_order(source, op)
            {
                changes.changed.push(op);
            }
            changes.rewired.extend(self.rewired(source, op).map(|index| Use { op, index }));
        }
        for block in new.ops.iter().flat_map(|&op| new.ir.blocks_of(op)) {
            let kept = new.ir.ops_in(block).filter_map(|op| Some((op, self.source(op)?)));
            let (stayed, came): (Vec<_>, Vec<_>) = kept
                .partition(|&(_, source)| old.ir[source].block().and_then(|it| self.blocks.get(&it)) == Some(&block));
            let places: Vec<_> = stayed.iter().map(|&(_, source)| old.index[source]).collect();
            let overtaking = align::out_of_order(&places).into_iter().map(|at| stayed[at]);
            changes.moved.extend(came.into_iter().chain(overtaking).map(|(op, _)| op));
        }
        changes
    }
}
