//! Copies of ops and regions.

use rustc_hash::FxHashMap;

use super::{Done, InsertionPoint, Refusal, Rewriter};
use crate::ir::{BlockId, NewOp, OpId, RegionId, Successor, Use, ValueId};

/// What stands for each value and block in a copy, as MLIR's `IRMapping`.
#[derive(Clone, Debug, Default)]
pub struct Mapping {
    /// From the original to its copy.
    pub values: FxHashMap<ValueId, ValueId>,
    /// From the original to its copy.
    pub blocks: FxHashMap<BlockId, BlockId>,
}

impl Mapping {
    /// What stands for `value`, or else itself.
    pub fn value(&self, value: ValueId) -> ValueId {
        self.values.get(&value).copied().unwrap_or(value)
    }
}

impl Rewriter<'_> {
    /// Copies `op` to the insertion point, with its regions or with empty ones.
    pub fn clone_op(&mut self, op: OpId, mapping: &mut Mapping, with_regions: bool) -> Done<OpId> {
        self.require_op(op)?;
        let data = &self.ir[op];
        if data.is_inferred() {
            let words = format!(
                "copies {}, whose attributes are not all known since no table has its syntax",
                self.ir.op_name(op)
            );
            return Err(Refusal::new(Some(op), words));
        }
        let new = NewOp {
            name: data.name(),
            operands: data.operands().map(|value| mapping.value(value)).collect(),
            result_types: data.results().iter().map(|&value| self.ir[value].ty()).collect(),
            properties: data.properties(),
            attributes: data.attributes(),
            location: data.location(),
        };
        let retarget =
            |to: &Successor| Successor { block: *mapping.blocks.get(&to.block).unwrap_or(&to.block), ..to.clone() };
        let successors: Vec<_> = data.successors().iter().map(retarget).collect();
        let regions = data.regions().to_vec();
        // What is copied is listed first, since the copy may go inside the original.
        let contents: Vec<_> = regions.iter().filter(|_| with_regions).map(|&region| self.contents(region)).collect();
        let copy = self.create_with_regions(new, regions.len())?;
        if !successors.is_empty() {
            self.set_operands(copy, &self.ir[copy].operands().collect::<Vec<_>>(), successors)?;
        }
        mapping.values.extend(self.ir[op].results().iter().copied().zip(self.ir[copy].results().iter().copied()));
        for (index, blocks) in contents.iter().enumerate() {
            self.clone_blocks(blocks, self.ir[copy].regions()[index], None, mapping)?;
        }
        Ok(copy)
    }

    /// Copies the blocks of `from` into `region`, before `next` or to the end.
    pub fn clone_region(
        &mut self,
        from: RegionId,
        region: RegionId,
        next: Option<BlockId>,
        mapping: &mut Mapping,
    ) -> Done {
        self.clone_blocks(&self.contents(from), region, next, mapping)
    }

    fn contents(&self, region: RegionId) -> Vec<(BlockId, Vec<OpId>)> {
        self.ir[region].blocks().iter().map(|&block| (block, self.ir.ops_in(block).collect())).collect()
    }

    fn clone_blocks(
        &mut self,
        blocks: &[(BlockId, Vec<OpId>)],
        region: RegionId,
        next: Option<BlockId>,
        mapping: &mut Mapping,
    ) -> Done {
        let owner = self.ir[region].op();
        if owner.is_some_and(|owner| self.ir.ancestors(owner).count() >= crate::syntax::MAX_NESTING as usize) {
            return Err(Refusal::new(owner, "nests regions deeper than the limit"));
        }
        for &(block, _) in blocks {
            // As in MLIR, an argument that is mapped already is left out.
            let args: Vec<_> =
                self.ir[block].args().iter().copied().filter(|arg| !mapping.values.contains_key(arg)).collect();
            let copy =
                self.create_block(region, next, &args.iter().map(|&arg| self.ir[arg].ty()).collect::<Vec<_>>())?;
            mapping.blocks.insert(block, copy);
            mapping.values.extend(args.into_iter().zip(self.ir[copy].args().iter().copied()));
        }
        let outer = self.insertion_point;
        let mut copies = Vec::new();
        for (block, ops) in blocks {
            self.insertion_point = Some(InsertionPoint { block: mapping.blocks[block], next: None });
            for &op in ops {
                copies.push(self.clone_op(op, mapping, true)?);
            }
        }
        self.insertion_point = outer;
        // A use that comes before its definition was copied before its value was.
        for op in copies.into_iter().flat_map(|copy| self.ir.walk(copy)).collect::<Vec<_>>() {
            for (value, index) in self.ir[op].operands().zip(0..).collect::<Vec<_>>() {
                if mapping.value(value) != value
                    && self.ir.defining_block(value).is_some_and(|it| mapping.blocks.contains_key(&it))
                    && self.ir[value].defining_op().is_some()
                {
                    self.ir.set_operand(Use { op, index }, mapping.value(value));
                }
            }
        }
        Ok(())
    }
}
