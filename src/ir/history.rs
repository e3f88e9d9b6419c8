//! The record of a change, and how it is undone and redone exactly, the order of use lists included.

use super::arena::Operand;
use super::{
    AttrId, BlockId, Def, Ir, Name, OpId, Origin, RegionId, Successor, TypeId, TypeSource, Use, ValueId, ValueName,
};
use std::mem::{replace, swap as exchange};

/// One reversible change. It holds the state that is not current, so undoing and redoing are the same swap.
#[derive(Clone, Debug)]
pub struct Edit(pub(super) Swap);

#[derive(Clone, Debug)]
pub(super) enum Swap {
    /// Marks the making of something, and swaps the counter for names so that a replay names alike.
    Create {
        made: Made,
        next_number: u64,
    },
    /// Where an op stands: in which block and before which op, or nowhere. `is_move` counts it as out of its
    /// written place.
    Position {
        op: OpId,
        position: Option<(BlockId, Option<OpId>)>,
        is_move: bool,
    },
    /// Whether an operand is in its value's use list, and behind which use.
    Link {
        at: Use,
        linked: bool,
        previous: Option<Use>,
    },
    Operand {
        at: Use,
        value: ValueId,
        previous: Option<Use>,
    },
    /// All operands and successors of an op. None of the operands is in a use list at that moment.
    Operands {
        op: OpId,
        operands: Box<[Operand]>,
        successors: Box<[Successor]>,
    },
    Attrs {
        op: OpId,
        properties: AttrId,
        attributes: AttrId,
        location: Option<AttrId>,
    },
    Name {
        value: ValueId,
        name: Option<ValueName>,
        next_number: u64,
    },
    Type {
        value: ValueId,
        ty: Option<TypeId>,
        source: TypeSource,
    },
    /// Where a block stands and what it is called. `is_move` counts the regions concerned as rearranged.
    Block {
        block: BlockId,
        position: Option<(RegionId, u32)>,
        label: Option<Name>,
        is_move: bool,
    },
    Arguments {
        block: BlockId,
        args: Vec<ValueId>,
    },
}

/// What an edit has allocated, and [`Ir::discard`] frees.
#[derive(Clone, Copy, Debug)]
pub(super) enum Made {
    Op(OpId),
    Block(BlockId),
    Argument(ValueId),
    Label,
}

/// A written op as it was read, kept from its first edit on so that printing can tell what differs.
#[derive(Clone, Debug)]
pub(crate) struct Original {
    pub operands: Box<[ValueId]>,
    pub properties: AttrId,
    pub attributes: AttrId,
    pub location: Option<AttrId>,
    /// How many of the edits in force have moved it.
    pub moves: i32,
    /// How many have changed its number of operands, its successors, or the blocks or arguments in its regions.
    pub rearrangements: i32,
}

impl Ir {
    /// The edits made since the last call, oldest first.
    pub fn take_edits(&mut self) -> Vec<Edit> {
        // The log keeps its room for the next step, and the history gets none to spare.
        self.log.drain(..).collect()
    }

    /// The edits that [`Ir::take_edits`] would give.
    pub fn pending_edits(&self) -> &[Edit] {
        &self.log
    }

    /// Takes back `edits`, which must be the latest in force.
    pub fn undo(&mut self, edits: &mut [Edit]) {
        edits.iter_mut().rev().for_each(|edit| self.swap(&mut edit.0, -1));
    }

    /// Makes `edits` again, which must be the last that were undone.
    pub fn redo(&mut self, edits: &mut [Edit]) {
        edits.iter_mut().for_each(|edit| self.swap(&mut edit.0, 1));
    }

    /// Frees what undone `edits` created, when they will never be redone.
    pub fn discard(&mut self, edits: Vec<Edit>) {
        for edit in edits {
            match edit.0 {
                Swap::Create { made: Made::Op(op), .. } => {
                    let Some(op) = self.ops.remove(op) else { continue };
                    op.results.iter().for_each(|&value| _ = self.values.remove(value));
                    op.regions.iter().for_each(|&region| _ = self.regions.remove(region));
                }
                Swap::Create { made: Made::Block(block), .. } => _ = self.blocks.remove(block),
                Swap::Create { made: Made::Argument(value), .. } => _ = self.values.remove(value),
                _ => {}
            }
        }
    }

    pub(crate) fn original(&self, op: OpId) -> Option<&Original> {
        self.originals.get(op)
    }

    /// The type that `value` had before any edit.
    pub(crate) fn original_type(&self, value: ValueId) -> Option<TypeId> {
        self.original_types.get(&value).copied().unwrap_or_else(|| self[value].ty)
    }

    /// Whether any edit, in force or not, has changed the type of a value.
    pub(crate) fn has_retyped_values(&self) -> bool {
        !self.original_types.is_empty()
    }

    /// The ops that were read and that some edit, in force or not, has touched.
    pub(crate) fn touched_ops(&self) -> impl Iterator<Item = OpId> {
        self.originals.keys()
    }

    pub(crate) fn erased_blocks(&self) -> impl Iterator<Item = BlockId> {
        self.erased_blocks.iter().copied().filter(|&block| self[block].region.is_none())
    }

    pub(super) fn apply(&mut self, mut swap: Swap) {
        match swap {
            Swap::Position { op, .. } | Swap::Attrs { op, .. } | Swap::Operand { at: Use { op, .. }, .. } => {
                self.keep_original(op);
            }
            Swap::Type { value, .. } => _ = self.original_types.entry(value).or_insert(self.values[value].ty),
            _ => {}
        }
        self.swap(&mut swap, 1);
        self.log.push(Edit(swap));
    }

    fn keep_original(&mut self, op: OpId) -> Option<&mut Original> {
        let data = Some(&self.ops[op]).filter(|data| data.origin != Origin::Created)?;
        Some(self.originals.entry(op)?.or_insert_with(|| Original {
            operands: data.operands().collect(),
            properties: data.properties,
            attributes: data.attributes,
            location: data.location,
            moves: 0,
            rearrangements: 0,
        }))
    }

    fn count_rearrangement(&mut self, op: Option<OpId>, direction: i32) {
        if let Some(original) = op.and_then(|op| self.keep_original(op)) {
            original.rearrangements += direction;
        }
    }

    fn swap(&mut self, swap: &mut Swap, direction: i32) {
        match swap {
            Swap::Create { next_number, .. } => exchange(next_number, &mut self.next_number),
            Swap::Position { op, position, is_move } => {
                if let Some((block, next)) = replace(position, self.unlink_op(*op)) {
                    self.link_op(*op, block, next);
                }
                if *is_move && let Some(original) = self.originals.get_mut(*op) {
                    original.moves += direction;
                }
            }
            Swap::Link { at, linked, previous } => {
                if *linked {
                    self.link_use(*at, *previous);
                } else {
                    *previous = self.unlink_use(*at);
                }
                *linked = !*linked;
            }
            Swap::Operand { at, value, previous } => {
                let behind = replace(previous, self.unlink_use(*at));
                exchange(value, &mut self.operand_mut(*at).value);
                self.link_use(*at, behind);
            }
            Swap::Operands { op, operands, successors } => {
                self.count_rearrangement(Some(*op), direction);
                exchange(operands, &mut self.ops[*op].operands);
                exchange(successors, &mut self.ops[*op].successors);
            }
            Swap::Attrs { op, properties, attributes, location } => {
                exchange(properties, &mut self.ops[*op].properties);
                exchange(attributes, &mut self.ops[*op].attributes);
                exchange(location, &mut self.ops[*op].location);
            }
            Swap::Name { value, name, next_number } => {
                exchange(name, &mut self.values[*value].name);
                exchange(next_number, &mut self.next_number);
            }
            Swap::Type { value, ty, source } => {
                exchange(ty, &mut self.values[*value].ty);
                exchange(source, &mut self.values[*value].type_source);
            }
            Swap::Block { block, position, label, is_move } => {
                let from = self.unlink_block(*block);
                if *is_move {
                    for (region, _) in from.into_iter().chain(*position) {
                        self.count_rearrangement(self[region].op, direction);
                    }
                    self.blocks[*block].moves += direction;
                }
                if let Some((region, index)) = replace(position, from) {
                    self.blocks[*block].region = Some(region);
                    self.regions[region].blocks.insert(index as usize, *block);
                }
                exchange(label, &mut self.blocks[*block].label);
            }
            Swap::Arguments { block, args } => {
                self.count_rearrangement(self.block_owner(*block), direction);
                exchange(args, &mut self.blocks[*block].args);
                for (&value, index) in self.blocks[*block].args.iter().zip(0..) {
                    self.values[value].def = Def::Argument(*block, index);
                }
            }
        }
    }

    fn unlink_block(&mut self, block: BlockId) -> Option<(RegionId, u32)> {
        let region = self.blocks[block].region.take()?;
        let index = self[region].blocks.iter().position(|&other| other == block)?;
        self.regions[region].blocks.remove(index);
        Some((region, index as u32))
    }
}
