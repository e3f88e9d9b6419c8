//! Changes to blocks and regions.

use super::{Done, InsertionPoint, Refusal, Rewriter};
use crate::ir::{BlockId, OpId, RegionId, TypeId, ValueId};
use crate::rewrite::bound::value_text;
use crate::source::count;

impl Rewriter<'_> {
    /// Makes a block with arguments of those types in `region`, before `next` or at the end.
    pub fn create_block(&mut self, region: RegionId, next: Option<BlockId>, types: &[Option<TypeId>]) -> Done<BlockId> {
        let block = self.ir.create_block();
        types.iter().for_each(|&ty| _ = self.ir.insert_argument(block, usize::MAX, ty));
        self.move_block(block, region, next).map(|()| block)
    }

    /// Moves `block` into `region`, before `next` or to the end.
    pub fn move_block(&mut self, block: BlockId, region: RegionId, next: Option<BlockId>) -> Done {
        self.require_block(block)?;
        let owner = self.ir[region].op();
        owner.map_or(Ok(()), |owner| self.require_op(owner))?;
        if std::iter::successors(owner, |&op| self.ir.parent(op)).any(|op| self.ir[op].block() == Some(block)) {
            return Err(Refusal::new(owner, "moves a block into itself"));
        }
        self.ir.move_block(block, region, next);
        self.record.has_changed_blocks = true;
        self.record.moved.extend(self.ir.ops_in(block));
        Ok(())
    }

    /// Moves all blocks of `from` into `region`, before `next` or to the end.
    pub fn inline_region(&mut self, from: RegionId, region: RegionId, next: Option<BlockId>) -> Done {
        self.ir[from].blocks().to_vec().into_iter().try_for_each(|block| self.move_block(block, region, next))
    }

    /// Moves the ops of `block` to `to`, with `values` in place of its arguments, and erases it.
    pub fn inline_block(&mut self, block: BlockId, to: InsertionPoint, values: &[ValueId]) -> Done {
        self.require_block(block)?;
        let args = self.ir[block].args().to_vec();
        if args.len() != values.len() {
            let words = format!(
                "inlines a block that has {} with {}",
                count(args.len(), "argument"),
                count(values.len(), "value")
            );
            return Err(Refusal::new(self.ir.block_owner(block), words));
        }
        args.iter().zip(values).try_for_each(|(&arg, &value)| self.replace_all_uses(arg, value))?;
        self.ir.ops_in(block).collect::<Vec<_>>().into_iter().try_for_each(|op| self.move_op(op, to))?;
        if let Some(point) = self.insertion_point.as_mut().filter(|point| point.block == block) {
            *point = InsertionPoint { next: point.next.or(to.next), ..to };
        }
        self.erase_block(block)
    }

    /// Moves the ops from `first` on into a new block after theirs. Without `first`, the new block is empty.
    pub fn split_block(&mut self, block: BlockId, first: Option<OpId>) -> Done<BlockId> {
        let region =
            self.ir[block].region().ok_or_else(|| Refusal::new(None, "splits a block that is in no region"))?;
        let next = self.ir[region].blocks().iter().skip_while(|&&other| other != block).nth(1).copied();
        let rest = self.create_block(region, next, &[])?;
        let ops: Vec<_> = std::iter::successors(first, |&op| self.ir[op].next()).collect();
        ops.into_iter().try_for_each(|op| self.move_op(op, InsertionPoint { block: rest, next: None }))?;
        Ok(rest)
    }

    /// Erases the ops of `block`, last to first, and then the block.
    pub fn erase_block(&mut self, block: BlockId) -> Done {
        self.require_block(block)?;
        while let Some(last) = self.ir[block].last() {
            self.erase_now(last)?;
        }
        self.ir[block].args().iter().try_for_each(|&arg| self.require_unused(arg))?;
        self.ir.erase_block(block);
        self.record.has_changed_blocks = true;
        Ok(())
    }

    /// Erases blocks that only use each other. This is for the start of a sweep, which fills the worklist afterwards.
    pub(in crate::rewrite) fn erase_unreachable(&mut self, blocks: &[BlockId]) {
        for &block in blocks {
            self.record.erased.extend(self.ir.ops_in(block));
            self.ir.erase_block(block);
        }
    }

    /// Gives `block` one more argument, at `index` or at the end.
    pub fn insert_argument(&mut self, block: BlockId, index: usize, ty: TypeId) -> Done<ValueId> {
        self.require_block(block).map(|()| self.ir.insert_argument(block, index, Some(ty)))
    }

    /// Erases a block argument that nothing uses.
    pub fn erase_argument(&mut self, argument: ValueId) -> Done {
        self.require_value(argument)?;
        self.require_unused(argument).map(|()| self.ir.erase_argument(argument))
    }

    fn require_unused(&self, argument: ValueId) -> Done {
        let Some(at) = self.ir.uses(argument).next() else { return Ok(()) };
        let name = value_text(self.ir, argument);
        Err(Refusal::new(
            Some(at.op),
            format!("erases {name} while it is still operand {} of {}", at.index, self.ir.op_name(at.op)),
        ))
    }
}
