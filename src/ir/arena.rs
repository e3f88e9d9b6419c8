//! The arenas, and the questions that can be asked of them.

use super::history::Original;
use super::{Attr, AttrId, Context, Edit, Name, NamedAttr, Type, TypeId};
use crate::source::Span;
use rustc_hash::{FxHashMap, FxHashSet};
use slotmap::{SecondaryMap, SlotMap, new_key_type};
use std::iter::successors;
use std::ops::{Index, Range};

new_key_type! {
    /// The key of an [`Op`] in its [`Ir`].
    pub struct OpId;
    /// The key of a [`Block`] in its [`Ir`].
    pub struct BlockId;
    /// The key of a [`Region`] in its [`Ir`].
    pub struct RegionId;
    /// The key of a [`Value`] in its [`Ir`].
    pub struct ValueId;
}

/// The IR of one text.
#[derive(Clone, Debug, Default)]
pub struct Ir {
    /// Its names, types and attributes.
    pub context: Context,
    pub(super) ops: SlotMap<OpId, Op>,
    pub(super) blocks: SlotMap<BlockId, Block>,
    pub(super) regions: SlotMap<RegionId, Region>,
    pub(super) values: SlotMap<ValueId, Value>,
    pub(super) parts: Vec<Part>,
    pub(super) log: Vec<Edit>,
    /// Written ops that an edit has touched, as they were read.
    pub(super) originals: SecondaryMap<OpId, Original>,
    /// Blocks with a label in the text that an edit has erased at some time.
    pub(super) erased_blocks: FxHashSet<BlockId>,
    /// The values whose type an edit has changed at some time, with the type that they had first.
    pub(super) original_types: FxHashMap<ValueId, Option<TypeId>>,
    /// No block of the text is called `^bbN` with this number or a higher one.
    pub(super) first_free_label: u64,
    /// No value has this number, or a higher one, as its name.
    pub(super) next_number: u64,
    /// Values whose name, as it was read, another value has too in a region nested in their own.
    pub(super) shadowed: FxHashSet<(ValueId, Name)>,
}

/// A stretch of the text with names of its own: the whole file, what stands between `// -----` lines, or one dump.
#[derive(Clone, Debug)]
pub struct Part {
    /// Where it is in the text.
    pub span: Span,
    /// The header of a dump.
    pub title: Option<String>,
    /// The outermost module, which is implicit unless the part is one written module.
    pub root: OpId,
    /// Values that are used but not defined.
    pub outside: Vec<ValueId>,
}

/// How the text spells an op.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// `"a.b"(%x) : (i1) -> ()`
    Generic,
    /// Custom syntax that a table describes.
    Custom,
    /// Custom syntax, read by its structure alone. Attributes may be missing, and operands out of order.
    Inferred,
}

/// Where an op comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    /// Spelled in the text.
    Written {
        /// From the first result to the end of the location.
        span: Span,
        /// The op's name as it is spelled.
        name: Span,
        /// Which reader took it.
        form: Form,
    },
    /// Meant by the text without being spelled, like the terminator of an `scf.for`.
    Implicit,
    /// Made by an edit.
    Created,
}

/// An operation. Index an [`Ir`] with an [`OpId`] to get one.
#[derive(Clone, Debug)]
pub struct Op {
    pub(super) name: Name,
    pub(super) operands: Box<[Operand]>,
    pub(super) results: Box<[ValueId]>,
    pub(super) regions: Box<[RegionId]>,
    pub(super) successors: Box<[Successor]>,
    pub(super) properties: AttrId,
    pub(super) attributes: AttrId,
    pub(super) location: Option<AttrId>,
    pub(super) origin: Origin,
    pub(super) block: Option<BlockId>,
    pub(super) previous: Option<OpId>,
    pub(super) next: Option<OpId>,
    /// Grows along the block.
    pub(super) order: u64,
}

#[derive(Clone, Debug)]
pub(super) struct Operand {
    pub value: ValueId,
    /// Where the text names it; empty if it does not.
    pub span: Span,
    pub previous: Option<Use>,
    pub next: Option<Use>,
}

impl Operand {
    /// One that the text does not name, and that is in no use list yet.
    pub fn unwritten(value: ValueId) -> Self {
        Operand { value, span: Span::default(), previous: None, next: None }
    }
}

/// A block that an op may branch to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Successor {
    /// In the op's own region.
    pub block: BlockId,
    /// The operands of the op that become the block's arguments, where that is known.
    pub operands: Range<u32>,
}

/// Operand number `index` of `op`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Use {
    /// The user.
    pub op: OpId,
    /// From 0.
    pub index: u32,
}

/// The blocks that an op holds between one pair of braces.
#[derive(Clone, Debug)]
pub struct Region {
    pub(super) op: Option<OpId>,
    pub(super) blocks: Vec<BlockId>,
    pub(super) span: Option<Span>,
}

/// Arguments, and ops in order.
#[derive(Clone, Debug, Default)]
pub struct Block {
    pub(super) region: Option<RegionId>,
    pub(super) args: Vec<ValueId>,
    pub(super) first: Option<OpId>,
    pub(super) last: Option<OpId>,
    pub(super) label: Option<Name>,
    pub(super) header: Option<Span>,
    pub(super) body: Option<Span>,
    pub(super) is_elided: bool,
    pub(super) is_created: bool,
    /// How many of the edits in force have moved it.
    pub(super) moves: i32,
}

/// Where a value is defined.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Def {
    /// That result of that op.
    Result(OpId, u32),
    /// That argument of that block.
    Argument(BlockId, u32),
    /// Used by the text but not defined in it.
    Outside,
}

/// `%base`, or `%base#member` in a group of results. `base` includes the `%`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ValueName {
    /// Such as `%0`.
    pub base: Name,
    /// The number after `#`.
    pub member: Option<u32>,
}

/// How well the text vouches for a type. A better claim replaces a worse one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum TypeSource {
    /// A lone type after an op that no table describes.
    Weak,
    /// A signature or `%value : type` in such an op.
    Strong,
    /// An op that is read exactly uses the value as that type.
    Use,
    /// Generic form or a table says so.
    Definition,
}

/// A result, a block argument, or an input from outside the text.
#[derive(Clone, Debug)]
pub struct Value {
    pub(super) def: Def,
    pub(super) ty: Option<TypeId>,
    pub(super) type_source: TypeSource,
    pub(super) name: Option<ValueName>,
    pub(super) span: Span,
    pub(super) location: Option<AttrId>,
    pub(super) first_use: Option<Use>,
}

impl Op {
    /// Its full name. [`Ir::op_name`] gives the text.
    pub fn name(&self) -> Name {
        self.name
    }

    /// In the op's real order, those passed to successors included.
    pub fn operands(&self) -> impl ExactSizeIterator<Item = ValueId> + DoubleEndedIterator + Clone + use<'_> {
        self.operands.iter().map(|operand| operand.value)
    }

    /// `None` if it has too few.
    pub fn operand(&self, index: usize) -> Option<ValueId> {
        self.operands.get(index).map(|operand| operand.value)
    }

    /// Where the text that was read names this operand.
    pub fn operand_span(&self, index: usize) -> Option<Span> {
        self.operands.get(index).map(|operand| operand.span).filter(|span| !span.is_empty())
    }

    /// The values that it defines.
    pub fn results(&self) -> &[ValueId] {
        &self.results
    }

    /// In written order.
    pub fn regions(&self) -> &[RegionId] {
        &self.regions
    }

    /// The blocks that it may branch to.
    pub fn successors(&self) -> &[Successor] {
        &self.successors
    }

    /// The dictionary in `<{...}>`.
    pub fn properties(&self) -> AttrId {
        self.properties
    }

    /// The dictionary in `{...}`.
    pub fn attributes(&self) -> AttrId {
        self.attributes
    }

    /// An [`Attr::Location`].
    pub fn location(&self) -> Option<AttrId> {
        self.location
    }

    /// Whether it is written, implicit or made by an edit.
    pub fn origin(&self) -> Origin {
        self.origin
    }

    /// The whole op in the text that was read.
    pub fn span(&self) -> Option<Span> {
        if let Origin::Written { span, .. } = self.origin { Some(span) } else { None }
    }

    /// Where the text has its name, if it is written.
    pub fn name_span(&self) -> Option<Span> {
        if let Origin::Written { name, .. } = self.origin { Some(name) } else { None }
    }

    /// Whether it was read by structure alone.
    pub fn is_inferred(&self) -> bool {
        matches!(self.origin, Origin::Written { form: Form::Inferred, .. })
    }

    /// `None` for the root of a part and for an erased op.
    pub fn block(&self) -> Option<BlockId> {
        self.block
    }

    pub(crate) fn previous(&self) -> Option<OpId> {
        self.previous
    }

    /// The op after it in its block.
    pub fn next(&self) -> Option<OpId> {
        self.next
    }
}

impl Region {
    /// The op that holds it.
    pub fn op(&self) -> Option<OpId> {
        self.op
    }

    /// The entry block first.
    pub fn blocks(&self) -> &[BlockId] {
        &self.blocks
    }

    /// From `{` to `}`, or the one op that stands in their place; `None` if the text leaves the region implicit.
    pub fn span(&self) -> Option<Span> {
        self.span
    }
}

impl Block {
    /// `None` once erased.
    pub fn region(&self) -> Option<RegionId> {
        self.region
    }

    /// The values that it defines.
    pub fn args(&self) -> &[ValueId] {
        &self.args
    }

    /// `None` if it is empty.
    pub fn first(&self) -> Option<OpId> {
        self.first
    }

    /// Its terminator, if it has one.
    pub fn last(&self) -> Option<OpId> {
        self.last
    }

    /// With its `^`.
    pub fn label(&self) -> Option<Name> {
        self.label
    }

    /// `^label(...):` in the text that was read.
    pub fn header(&self) -> Option<Span> {
        self.header
    }

    /// The stretch of the text in which its ops stand; `None` if a short form leaves no room for more.
    pub fn body(&self) -> Option<Span> {
        self.body
    }

    /// Whether it is new, and has not been put into a region yet.
    pub fn is_detached(&self) -> bool {
        self.is_created && self.moves == 0
    }

    /// Whether an edit has put it where it is.
    pub(crate) fn is_moved(&self) -> bool {
        self.moves > 0
    }

    /// Whether the text has `...` in place of some or all of its ops.
    pub fn is_elided(&self) -> bool {
        self.is_elided
    }
}

impl Value {
    /// Where it is defined.
    pub fn def(&self) -> Def {
        self.def
    }

    /// The op that has it as a result.
    pub fn defining_op(&self) -> Option<OpId> {
        if let Def::Result(op, _) = self.def { Some(op) } else { None }
    }

    /// `None` if the text does not tell.
    pub fn ty(&self) -> Option<TypeId> {
        self.ty
    }

    /// Whether the type was inferred, and not stated by the value's definition.
    pub fn type_is_guess(&self) -> bool {
        self.type_source != TypeSource::Definition
    }

    pub(crate) fn type_source(&self) -> TypeSource {
        self.type_source
    }

    /// As the text has it. [`Ir::value_name`] spells it out.
    pub fn name(&self) -> Option<ValueName> {
        self.name
    }

    /// Where the text that was read defines its `%name`.
    pub fn span(&self) -> Option<Span> {
        Some(self.span).filter(|span| !span.is_empty())
    }

    /// The location of a block argument.
    pub fn location(&self) -> Option<AttrId> {
        self.location
    }

    /// Whether it is an operand of any op.
    pub fn has_uses(&self) -> bool {
        self.first_use.is_some()
    }
}

impl Ir {
    /// In written order.
    pub fn parts(&self) -> &[Part] {
        &self.parts
    }

    /// For keys that come from outside, which may be of another `Ir`.
    pub fn get_op(&self, op: OpId) -> Option<&Op> {
        self.ops.get(op)
    }

    /// `None` for a key that is not, or no longer, of this IR.
    pub fn get_value(&self, value: ValueId) -> Option<&Value> {
        self.values.get(value)
    }

    /// `None` for a key that is not, or no longer, of this IR.
    pub fn get_block(&self, block: BlockId) -> Option<&Block> {
        self.blocks.get(block)
    }

    /// `None` for a key that is not, or no longer, of this IR.
    pub fn get_region(&self, region: RegionId) -> Option<&Region> {
        self.regions.get(region)
    }

    /// The full name, such as `func.return`.
    pub fn op_name(&self, op: OpId) -> &str {
        &self[self[op].name]
    }

    /// `%x` or `%0#1`.
    pub fn value_name(&self, value: ValueId) -> Option<String> {
        let ValueName { base, member } = self[value].name?;
        Some(member.map_or_else(|| self[base].to_string(), |member| format!("{}#{member}", &self[base])))
    }

    /// A property or attribute of `op`.
    pub fn attr(&self, op: OpId, name: &str) -> Option<AttrId> {
        self.context.lookup(self[op].properties, name).or_else(|| self.context.lookup(self[op].attributes, name))
    }

    /// Properties, then attributes.
    pub fn attrs(&self, op: OpId) -> impl Iterator<Item = NamedAttr> {
        self.context.entries(self[op].properties).iter().chain(self.context.entries(self[op].attributes)).copied()
    }

    /// In MLIR's order: the newest first.
    pub fn uses(&self, value: ValueId) -> impl Iterator<Item = Use> {
        successors(self[value].first_use, |at| self[at.op].operands[at.index as usize].next)
    }

    /// The ops directly in `block`, in order.
    pub fn ops_in(&self, block: BlockId) -> impl Iterator<Item = OpId> {
        successors(self[block].first, |&op| self[op].next)
    }

    /// The blocks of all regions of `op`.
    pub fn blocks_of(&self, op: OpId) -> impl DoubleEndedIterator<Item = BlockId> {
        self[op].regions.iter().flat_map(|&region| self[region].blocks.iter().copied())
    }

    /// The op whose region holds `block`.
    pub fn block_owner(&self, block: BlockId) -> Option<OpId> {
        self[self[block].region?].op
    }

    /// The op directly around `op`.
    pub fn parent(&self, op: OpId) -> Option<OpId> {
        self.block_owner(self[op].block?)
    }

    /// The ops around `op`, innermost first.
    pub fn ancestors(&self, op: OpId) -> impl Iterator<Item = OpId> {
        successors(self.parent(op), |&op| self.parent(op))
    }

    /// The block in which `value` is defined.
    pub fn defining_block(&self, value: ValueId) -> Option<BlockId> {
        match self[value].def {
            Def::Result(op, _) => self[op].block,
            Def::Argument(block, _) => Some(block),
            Def::Outside => None,
        }
    }

    /// Whether `op` exists and neither it nor anything around it is erased.
    pub fn is_live(&self, op: OpId) -> bool {
        // An erased op is in no block, as a root is; but only a root has the order key 0.
        self.outermost(op).is_some_and(|outermost| outermost.order == 0)
    }

    fn outermost(&self, op: OpId) -> Option<&Op> {
        let mut data = self.ops.get(op)?;
        while let Some(owner) = data.block.and_then(|block| self.block_owner(block)) {
            data = &self[owner];
        }
        Some(data)
    }

    /// Whether `op`, or anything around it, has been erased. An op in a new block that is in no region yet is neither
    /// erased nor live.
    pub fn is_erased(&self, op: OpId) -> bool {
        let Some(outermost) = self.outermost(op) else { return true };
        outermost.block.map_or(outermost.order != 0, |block| !self[block].is_detached())
    }

    /// Whether `first` comes before `second`, both being in one block. Takes constant time.
    pub fn is_before(&self, first: OpId, second: OpId) -> bool {
        self[first].order < self[second].order
    }

    /// `root` and all ops inside it, in written order, parents first.
    pub fn walk(&self, root: OpId) -> impl Iterator<Item = OpId> {
        // Only what is to come after the regions of an op goes on the stack.
        let mut next = Some(root);
        let mut stack = Vec::new();
        std::iter::from_fn(move || {
            let op = next.take().or_else(|| stack.pop())?;
            let data = &self[op];
            next = data.next.filter(|_| op != root);
            if !data.regions.is_empty() {
                stack.extend(next.take());
                stack.extend(self.blocks_of(op).rev().filter_map(|block| self[block].first));
            }
            Some(op)
        })
    }

    /// The same ops, each after those inside it.
    pub fn walk_post_order(&self, root: OpId) -> Vec<OpId> {
        let mut ops = Vec::new();
        let mut stack = vec![root];
        while let Some(op) = stack.pop() {
            ops.push(op);
            stack.extend(self.blocks_of(op).flat_map(|block| self.ops_in(block)));
        }
        ops.reverse();
        ops
    }

    /// The live ops of all parts, in written order, parents first.
    pub fn all_ops(&self) -> impl Iterator<Item = OpId> {
        self.parts.iter().flat_map(|part| self.walk(part.root))
    }
}

macro_rules! index {
    ($($key:ty => $field:ident: $output:ty),*) => {$(
        impl Index<$key> for Ir {
            type Output = $output;
            fn index(&self, key: $key) -> &$output {
                &self.$field[key]
            }
        }
    )*};
}

index!(
    OpId => ops: Op, BlockId => blocks: Block, RegionId => regions: Region, ValueId => values: Value,
    Name => context: str, TypeId => context: Type, AttrId => context: Attr
);
