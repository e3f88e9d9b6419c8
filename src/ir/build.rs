//! Putting IR together while a text is read. None of this is recorded as an edit.

use super::arena::Operand;
use super::{
    AttrId, Block, BlockId, Def, Ir, Name, Op, OpId, Origin, Part, Region, RegionId, Successor, TypeId, TypeSource,
    Value, ValueId, ValueName,
};
use crate::source::Span;

/// What an op is made from.
#[derive(Clone, Debug)]
pub struct NewOp {
    /// Its full name.
    pub name: Name,
    /// In the op's real order.
    pub operands: Vec<ValueId>,
    /// One for each result; `None` if unknown.
    pub result_types: Vec<Option<TypeId>>,
    /// A dictionary.
    pub properties: AttrId,
    /// A dictionary.
    pub attributes: AttrId,
    /// An [`Attr::Location`](super::Attr::Location).
    pub location: Option<AttrId>,
}

impl NewOp {
    /// With no operands, results or attributes.
    pub fn new(name: Name) -> Self {
        let (properties, attributes) = (AttrId::EMPTY_DICT, AttrId::EMPTY_DICT);
        Self { name, operands: Vec::new(), result_types: Vec::new(), properties, attributes, location: None }
    }
}

impl Ir {
    /// Makes room for about that many ops, since an arena that grows leaves its old copies behind.
    pub(crate) fn reserve(&mut self, ops: usize) {
        self.ops.reserve(ops + ops / 4);
        self.values.reserve(ops + ops / 2);
        self.context.names.reserve(ops + ops / 8);
    }

    /// Interns the name of a value, and keeps new values from getting its number.
    pub(crate) fn take_value_name(&mut self, text: &str) -> Name {
        if let Some(Ok(number)) = text.strip_prefix('%').map(str::parse::<u32>) {
            self.next_number = self.next_number.max(u64::from(number) + 1);
        }
        self.context.name(text)
    }

    /// Notes that a region nested in that of `value` has another value called `name`.
    pub(crate) fn mark_shadowed(&mut self, value: ValueId, name: Name) {
        self.shadowed.insert((value, name));
    }

    pub(crate) fn mark_elided(&mut self, block: BlockId) {
        self.blocks[block].is_elided = true;
    }

    /// A value without a definition yet.
    pub(crate) fn new_value(&mut self, ty: Option<TypeId>) -> ValueId {
        let (def, span) = (Def::Outside, Span::default());
        self.values.insert(Value {
            def,
            ty,
            type_source: TypeSource::Definition,
            name: None,
            span,
            location: None,
            first_use: None,
        })
    }

    pub(crate) fn name_value(&mut self, value: ValueId, name: ValueName, span: Span) {
        let value = &mut self.values[value];
        value.name = Some(name);
        value.span = span;
    }

    pub(crate) fn set_value_type(&mut self, value: ValueId, ty: Option<TypeId>, source: TypeSource) {
        let value = &mut self.values[value];
        value.ty = ty;
        value.type_source = source;
    }

    pub(crate) fn set_value_location(&mut self, value: ValueId, location: AttrId) {
        self.values[value].location = Some(location);
    }

    /// Hands the uses of a stand-in for a forward reference to the real value, in the way of MLIR's parser.
    pub(crate) fn resolve_placeholder(&mut self, placeholder: ValueId, value: ValueId) {
        while let Some(at) = self[placeholder].first_use {
            self.unlink_use(at);
            self.operand_mut(at).value = value;
            self.link_use(at, None);
        }
    }

    /// An op in no block, whose operands are in no use list yet.
    pub(super) fn allocate_op(&mut self, new: NewOp, origin: Origin) -> OpId {
        let op = self.ops.insert(Op {
            name: new.name,
            operands: new.operands.into_iter().map(Operand::unwritten).collect(),
            results: Box::default(),
            regions: Box::default(),
            successors: Box::default(),
            properties: new.properties,
            attributes: new.attributes,
            location: new.location,
            origin,
            block: None,
            previous: None,
            next: None,
            order: u64::MAX,
        });
        let results = new.result_types.iter().enumerate().map(|(index, &ty)| {
            let value = self.new_value(ty);
            self.values[value].def = Def::Result(op, index as u32);
            value
        });
        self.ops[op].results = results.collect();
        op
    }

    /// Adds an op at the end of `block`. `spans` tells where the text names each operand.
    pub(crate) fn append_op(
        &mut self,
        block: BlockId,
        new: NewOp,
        origin: Origin,
        spans: impl IntoIterator<Item = Span>,
    ) -> OpId {
        let op = self.allocate_op(new, origin);
        for (operand, span) in self.ops[op].operands.iter_mut().zip(spans) {
            operand.span = span;
        }
        self.link_op(op, block, None);
        self.operand_uses(op).for_each(|at| self.link_use(at, None));
        op
    }

    pub(crate) fn set_regions(&mut self, op: OpId, regions: Vec<RegionId>) {
        regions.iter().for_each(|&region| self.regions[region].op = Some(op));
        self.ops[op].regions = regions.into();
    }

    pub(crate) fn set_successors(&mut self, op: OpId, successors: Vec<Successor>) {
        self.ops[op].successors = successors.into();
    }

    pub(crate) fn set_op_location(&mut self, op: OpId, location: AttrId) {
        self.ops[op].location = Some(location);
    }

    pub(crate) fn new_region(&mut self) -> RegionId {
        self.regions.insert(Region { op: None, blocks: Vec::new(), span: None })
    }

    pub(crate) fn set_region_span(&mut self, region: RegionId, span: Span) {
        self.regions[region].span = Some(span);
    }

    pub(crate) fn new_block(&mut self, label: Option<Name>) -> BlockId {
        if let Some(Ok(number)) = label.and_then(|label| self[label].strip_prefix("^bb")).map(str::parse::<u32>) {
            self.first_free_label = self.first_free_label.max(u64::from(number) + 1);
        }
        self.blocks.insert(Block { label, ..Block::default() })
    }

    pub(crate) fn append_block(&mut self, region: RegionId, block: BlockId) {
        self.blocks[block].region = Some(region);
        self.regions[region].blocks.push(block);
    }

    pub(crate) fn set_block_spans(&mut self, block: BlockId, header: Option<Span>, body: Span) {
        let block = &mut self.blocks[block];
        block.header = header;
        block.body = Some(body);
    }

    pub(crate) fn add_argument(&mut self, block: BlockId, ty: Option<TypeId>) -> ValueId {
        let value = self.new_value(ty);
        self.values[value].def = Def::Argument(block, self[block].args.len() as u32);
        self.blocks[block].args.push(value);
        value
    }

    pub(crate) fn add_part(&mut self, part: Part) {
        self.unlink_op(part.root);
        self.ops[part.root].order = 0;
        self.parts.push(part);
    }
}
