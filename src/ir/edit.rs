//! The one door for changes. Each is recorded as an [`Edit`](super::Edit).

use super::arena::Operand;
use super::history::{Made, Swap};
use super::{
    AttrId, BlockId, Def, Ir, NamedAttr, NewOp, OpId, Origin, RegionId, Successor, TypeId, TypeSource, Use, ValueId,
};

impl Ir {
    /// Makes an op in `block`, before `next` or at the end. Its results get names that nothing else has.
    pub fn create_op(&mut self, new: NewOp, block: BlockId, next: Option<OpId>) -> OpId {
        self.create_op_with_regions(new, 0, block, next)
    }

    /// The same for an op with that many regions, which have no blocks yet.
    pub fn create_op_with_regions(&mut self, new: NewOp, regions: usize, block: BlockId, next: Option<OpId>) -> OpId {
        new.operands.iter().for_each(|&value| self.name_for_use(value, Some(block)));
        let op = self.allocate_op(new, Origin::Created);
        let regions = (0..regions).map(|_| self.new_region()).collect();
        self.set_regions(op, regions);
        let results = self[op].results.clone();
        for (&value, name) in results.iter().zip(self.fresh_names(results.len())) {
            self.values[value].name = Some(name);
        }
        self.apply(Swap::Create { made: Made::Op(op), next_number: self.next_number + u64::from(!results.is_empty()) });
        self.apply(Swap::Position { op, position: Some((block, next)), is_move: false });
        self.set_linked(op, true);
        op
    }

    /// Erases an op and all that is inside it. The caller sees to it that nothing outside uses its results.
    pub fn erase_op(&mut self, op: OpId) {
        if self[op].block.is_some() && !self.is_erased(op) {
            self.drop_uses_within(op);
            self.apply(Swap::Position { op, position: None, is_move: false });
        }
    }

    /// Moves `op` into `block`, before `next` or to the end. The caller sees to it that `block` is not inside `op`.
    pub fn move_op(&mut self, op: OpId, block: BlockId, next: Option<OpId>) {
        let Some(from) = self[op].block else { return };
        if from == block && (next == Some(op) || next == self[op].next) {
            return;
        }
        self.apply(Swap::Position { op, position: Some((block, next)), is_move: true });
        self.name_for_move(op, self[from].region != self[block].region);
    }

    /// Makes an operand use `value`. The use goes to the front of that value's list.
    pub fn set_operand(&mut self, at: Use, value: ValueId) {
        self.apply(Swap::Operand { at, value, previous: None });
        self.name_for_use(value, self[at.op].block);
    }

    /// Gives `op` other operands and successors, in any number.
    pub fn set_operands(&mut self, op: OpId, operands: &[ValueId], successors: Vec<Successor>) {
        self.set_linked(op, false);
        let list = operands.iter().map(|&value| Operand::unwritten(value)).collect();
        self.apply(Swap::Operands { op, operands: list, successors: successors.into() });
        self.set_linked(op, true);
        operands.iter().for_each(|&value| self.name_for_use(value, self[op].block));
    }

    /// Sets a property if `op` has one of that name or `as_property` asks for it, and otherwise an attribute.
    pub fn set_attr(&mut self, op: OpId, attr: NamedAttr, as_property: bool) {
        let mut properties = self[op].properties;
        let mut attributes = self[op].attributes;
        let has = |dict| self.context.entries(dict).iter().any(|entry| entry.name == attr.name);
        let is_property = has(properties) || (as_property && !has(attributes));
        let dict = if is_property { &mut properties } else { &mut attributes };
        *dict = self.context.dict([self.context.entries(*dict), &[attr]].concat());
        self.set_attr_dictionaries(op, properties, attributes);
    }

    /// Replaces all properties and attributes of `op`.
    pub fn set_attr_dictionaries(&mut self, op: OpId, properties: AttrId, attributes: AttrId) {
        self.apply(Swap::Attrs { op, properties, attributes, location: self[op].location });
    }

    /// Gives `op` another location, or none.
    pub fn set_location(&mut self, op: OpId, location: Option<AttrId>) {
        self.apply(Swap::Attrs { op, properties: self[op].properties, attributes: self[op].attributes, location });
    }

    /// Changes the type of a result or an argument in place.
    pub fn set_type(&mut self, value: ValueId, ty: TypeId) {
        self.apply(Swap::Type { value, ty: Some(ty), source: TypeSource::Definition });
    }

    /// Makes a block that is in no region yet. [`Ir::move_block`] puts it into one.
    pub fn create_block(&mut self) -> BlockId {
        let block = self.new_block(None);
        self.blocks[block].is_created = true;
        self.apply(Swap::Create { made: Made::Block(block), next_number: self.next_number });
        block
    }

    /// Moves `block` into `region`, before `next` or to the end. The caller sees to it that `region` is not inside it.
    pub fn move_block(&mut self, block: BlockId, region: RegionId, next: Option<BlockId>) {
        let is_other_region = self[block].region != Some(region);
        let others = self[region].blocks.iter().filter(|&&other| other != block);
        let index = others.take_while(|&&other| Some(other) != next).count() as u32;
        if next != Some(block) {
            let label = if is_other_region { Some(self.fresh_label()) } else { self[block].label };
            self.apply(Swap::Block { block, position: Some((region, index)), label, is_move: true });
        }
        if is_other_region {
            self.name_block_for_move(block);
        }
    }

    /// Erases a block and its ops. The caller sees to it that nothing else uses it or its values.
    pub fn erase_block(&mut self, block: BlockId) {
        let Some(region) = self[block].region else { return };
        for op in self.ops_in(block).collect::<Vec<_>>() {
            self.drop_uses_within(op);
        }
        // The text of any other block can simply be left out.
        let is_move = self[region].blocks.first() == Some(&block) && !self[block].is_created;
        if self[block].header.is_some() {
            self.erased_blocks.insert(block);
        }
        self.apply(Swap::Block { block, position: None, label: self[block].label, is_move });
    }

    /// Gives `block` one more argument, at `index` or at the end.
    pub fn insert_argument(&mut self, block: BlockId, index: usize, ty: Option<TypeId>) -> ValueId {
        let value = self.new_value(ty);
        self.values[value].name = self.fresh_names(1).next();
        self.values[value].def = Def::Argument(block, index as u32);
        self.apply(Swap::Create { made: Made::Argument(value), next_number: self.next_number + 1 });
        let mut args = self[block].args.clone();
        args.insert(index.min(args.len()), value);
        self.apply(Swap::Arguments { block, args });
        value
    }

    /// Takes an argument from its block. The caller sees to it that nothing uses it.
    pub fn erase_argument(&mut self, value: ValueId) {
        if let Def::Argument(block, _) = self[value].def {
            let args = self[block].args.iter().copied().filter(|&other| other != value).collect();
            self.apply(Swap::Arguments { block, args });
        }
    }

    fn drop_uses_within(&mut self, root: OpId) {
        let nested: Vec<_> = if self[root].regions.is_empty() { Vec::new() } else { self.walk(root).skip(1).collect() };
        std::iter::once(root).chain(nested).for_each(|op| self.set_linked(op, false));
    }

    fn set_linked(&mut self, op: OpId, linked: bool) {
        self.operand_uses(op).for_each(|at| self.apply(Swap::Link { at, linked, previous: None }));
    }
}
