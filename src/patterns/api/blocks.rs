//! `Block` and `Region`.

use super::Api;
use crate::cpp::Machine;
use crate::ir::{BlockId, RegionId, TypeId, ValueId};

fn note_change(machine: &mut Machine<Api>, block: BlockId) {
    machine.ir().block_owner(block).into_iter().for_each(|op| machine.note_change(op));
}

natives! {
    "ArrayRef<Operation> Block::getOperations()" => |m, block: BlockId| m.ir().ops_in(block).collect::<Vec<_>>();
    "Operation *Block::__first()" => |m, block: BlockId| m.ir()[block].first();
    "Operation *Block::__last()" => |m, block: BlockId| m.ir()[block].last();
    "ArrayRef<BlockArgument> Block::getArguments()" => |m, block: BlockId| m.ir()[block].args().to_vec();
    "Region *Block::getParent()" => |m, block: BlockId| m.ir()[block].region();
    "Operation *Block::getParentOp()" => |m, block: BlockId| m.ir().block_owner(block);
    "BlockArgument Block::insertArgument(unsigned index, Type type, Location location)" =>
        |m, block: BlockId, index: usize, ty: TypeId| {
        note_change(m, block);
        m.host.rewriter.insert_argument(block, index, ty)?
    };
    "void __erase_argument(Block *block, Value argument)" => |m, block: BlockId, argument: ValueId| {
        note_change(m, block);
        m.host.rewriter.erase_argument(argument)?
    };
    "Block *__new_block()" => |m| m.host.rewriter.ir.create_block();
    "void __move_block(Block *block, Region *region, Block *before)" =>
        |m, block: BlockId, region: RegionId, next: Option<BlockId>| m.host.rewriter.move_block(block, region, next)?;
    "void __erase_block(Block *block)" => |m, block: BlockId| m.host.rewriter.erase_block(block)?;
    "Block *__split_block(Block *block, Operation *first)" =>
        |m, block: BlockId, first: Option<crate::ir::OpId>| m.host.rewriter.split_block(block, first)?;

    "ArrayRef<Block> Region::getBlocks()" => |m, region: RegionId| m.ir()[region].blocks().to_vec();
    "Operation *Region::getParentOp()" => |m, region: RegionId| m.ir()[region].op();
}
