//! Builders, the rewriter, and `IRMapping`.

use super::Api;
use super::handles::{FromValue, Sort};
use super::native::Lacking;
use crate::cpp::{Handle, Machine, Result, Runtime, Value, fault, unsupported};
use crate::ir::{AttrId, BlockId, OpId, RegionId, TypeId, Use, ValueId};
use crate::rewrite::{InsertionPoint, Mapping, Refusal, Rewriter};

/// A builder of this run. The rewriter is number 0.
#[derive(Clone, Copy, Default)]
pub(in crate::patterns) struct BuilderId(usize);

impl FromValue for BuilderId {
    fn from_value(_: &Api, value: &Value) -> Result<Self> {
        Ok(BuilderId(Sort::Builder.require(value)?.id as usize))
    }
}

struct MappingId(usize);

impl FromValue for MappingId {
    fn from_value(api: &Api, value: &Value) -> Result<Self> {
        let number = Some(Sort::Mapping.require(value)?.id as usize).filter(|&it| it < api.run.mappings.len());
        number.map(MappingId).or_unsupported("keeps an `IRMapping` from one attempt to the next")
    }
}

impl Machine<'_, Api<'_, '_>> {
    /// The rewriter, as a class that every parameter takes.
    pub(in crate::patterns) fn rewriter_value(&self) -> Value {
        let class = self.program.builtin_class("ConversionPatternRewriter").unwrap_or_default();
        Handle { class, ..Sort::Builder.handle(0, 0) }.into()
    }

    pub(in crate::patterns) fn context_value(&mut self) -> Result<Value> {
        self.typed(Sort::Context.handle(0, 0), "MLIRContext *")
    }

    /// Runs `work` with the rewriter at the insertion point of `builder`.
    pub(super) fn with_builder<T>(&mut self, builder: BuilderId, work: impl FnOnce(&mut Rewriter) -> T) -> T {
        let Api { rewriter, run, .. } = &mut self.host;
        run.uses_of_builders += 1;
        let Some(own) = builder.0.checked_sub(1).and_then(|at| run.builders.get_mut(at)) else { return work(rewriter) };
        std::mem::swap(own, &mut rewriter.insertion_point);
        let result = work(rewriter);
        std::mem::swap(own, &mut rewriter.insertion_point);
        result
    }

    fn point(&mut self, builder: BuilderId) -> Option<InsertionPoint> {
        self.with_builder(builder, |rewriter| rewriter.insertion_point)
    }

    fn new_builder(&mut self, like: Option<BuilderId>, location: Option<AttrId>) -> Result<Handle> {
        self.charge(16)?;
        let point = like.and_then(|like| self.point(like));
        self.host.run.builders.push(point);
        Ok(Sort::Builder.handle(self.host.run.builders.len() as u64, location.map_or(0, |it| it.0)))
    }

    fn with_mapping<T>(
        &mut self,
        builder: BuilderId,
        MappingId(number): MappingId,
        work: impl FnOnce(&mut Rewriter, &mut Mapping) -> std::result::Result<T, Refusal>,
    ) -> Result<T> {
        let mut mapping = std::mem::take(&mut self.host.run.mappings[number]);
        let before = self.host.rewriter.created().len();
        let result = self.with_builder(builder, |rewriter| work(rewriter, &mut mapping));
        self.host.run.mappings[number] = mapping;
        self.charge_for_ops(self.host.rewriter.created().len() - before)?;
        Ok(result?)
    }

    /// An op takes far more memory than a step does, so the limit on steps limits ops to a few hundred thousand.
    pub(super) fn charge_for_ops(&mut self, count: usize) -> Result<()> {
        (0..count).try_for_each(|_| self.charge(100))
    }

    fn require_conversion(&self) -> Result<()> {
        if self.host.rewriter.is_converting() {
            Ok(())
        } else {
            unsupported("is a conversion pattern outside a conversion")
        }
    }
}

fn replace(machine: &mut Machine<Api>, op: OpId, values: Vec<Option<ValueId>>) -> Result<()> {
    let rewriter = &mut *machine.host.rewriter;
    let results = rewriter.ir[op].results().to_vec();
    match values.iter().copied().collect::<Option<Vec<_>>>() {
        Some(values) => Ok(rewriter.replace(op, &values)?),
        None if values.len() != results.len() => fault("replaces an op with a null value"),
        None if rewriter.is_converting() => Ok(rewriter.defer_replacement(op, values)?),
        // Null will do for a result that nothing uses.
        None => {
            results
                .iter()
                .zip(values)
                .try_for_each(|(&old, new)| new.map_or(Ok(()), |new| rewriter.replace_all_uses(old, new)))?;
            Ok(rewriter.erase(op)?)
        }
    }
}

natives! {
    "OpBuilder *__builder(OpBuilder *like = nullptr, Attribute location = nullptr)" =>
        |m, like: Option<BuilderId>, location: Option<AttrId>| m.new_builder(like, location)?;
    "Location ImplicitLocOpBuilder::getLoc()" => |_, builder: Handle| AttrId(builder.extra);
    "void OpBuilder::__go(Block *block, Operation *before)" => |m, builder: BuilderId, block: Option<BlockId>, next: Option<OpId>| {
        m.with_builder(builder, |rewriter| rewriter.insertion_point = block.map(|block| InsertionPoint { block, next }))
    };
    "void OpBuilder::restoreInsertionPoint(OpBuilder *saved)" => |m, builder: BuilderId, saved: BuilderId| {
        let point = m.point(saved);
        m.with_builder(builder, |rewriter| rewriter.insertion_point = point)
    };
    "Block *OpBuilder::getInsertionBlock()" => |m, builder: BuilderId| m.point(builder).map(|point| point.block);
    "Operation *OpBuilder::__next()" => |m, builder: BuilderId| m.point(builder).and_then(|point| point.next);
    "Operation *OpBuilder::__clone(Operation *op, IRMapping &mapping, bool withRegions)" =>
        |m, builder: BuilderId, op: OpId, mapping: MappingId, with_regions: bool| {
        m.with_mapping(builder, mapping, |rewriter, mapping| rewriter.clone_op(op, mapping, with_regions))?
    };
    "void __clone_region(Region *from, Region *into, Block *before, IRMapping &mapping)" =>
        |m, from: RegionId, into: RegionId, next: Option<BlockId>, mapping: MappingId| {
        m.with_mapping(BuilderId(0), mapping, |rewriter, mapping| rewriter.clone_region(from, into, next, mapping))?
    };

    "void RewriterBase::replaceOp(Operation *op, ValueRange values)" =>
        |m, _rewriter: BuilderId, op: OpId, values: Vec<Option<ValueId>>| replace(m, op, values)?;
    "void RewriterBase::replaceOp(Operation *op, Operation *replacement)" => |m, _rewriter: BuilderId, op: OpId, new: OpId| {
        let values = m.ir()[new].results().to_vec();
        m.host.rewriter.replace(op, &values)?
    };
    "void RewriterBase::eraseOp(Operation *op)" => |m, _rewriter: BuilderId, op: OpId| m.host.rewriter.erase(op)?;
    "void RewriterBase::finalizeOpModification(Operation *op)" =>
        |m, _rewriter: BuilderId, op: OpId| m.host.rewriter.notify_modified(op);
    "void __replace_uses(ArrayRef<OpOperand> uses, Value value)" =>
        |m, uses: Vec<Use>, value: ValueId| m.host.rewriter.replace_uses(&uses, value)?;
    "void __move_op(Operation *op, Block *block, Operation *before)" => |m, op: OpId, block: BlockId, next: Option<OpId>| {
        m.host.rewriter.move_op(op, InsertionPoint { block, next })?
    };
    "void __inline_block(Block *block, Block *into, Operation *before, ValueRange arguments)" =>
        |m, source: BlockId, block: BlockId, next: Option<OpId>, values: Vec<ValueId>| {
        m.host.rewriter.inline_block(source, InsertionPoint { block, next }, &values)?
    };
    "void Operation::erase()" => |m, op: OpId| {
        if !m.host.rewriter.created().contains(&op) {
            return fault(format!("erases {} behind the rewriter's back; call `rewriter.eraseOp`", m.ir().op_name(op)));
        }
        m.host.rewriter.erase_now(op)?
    };
    "void __note_change(Operation *op)" => |m, op: Option<OpId>| op.into_iter().for_each(|op| m.note_change(op));

    "Value __remapped(Value value, Type wanted)" => |m, value: ValueId, wanted: Option<TypeId>| {
        m.require_conversion()?;
        m.host.rewriter.remapped(value, wanted)?
    };
    "void __convert_argument(Block *block, unsigned index, Type type)" => |m, block: BlockId, index: usize, ty: TypeId| {
        m.require_conversion()?;
        m.host.rewriter.convert_argument(block, index, ty)?
    };

    "IRMapping::IRMapping()" => |m| {
        m.charge(16)?;
        m.host.run.mappings.push(Mapping::default());
        Sort::Mapping.handle(m.host.run.mappings.len() as u64 - 1, 0)
    };
    "void IRMapping::map(Value from, Value to)" => |m, mapping: MappingId, from: ValueId, to: ValueId| {
        _ = m.host.run.mappings[mapping.0].values.insert(from, to)
    };
    "void IRMapping::map(Block *from, Block *to)" => |m, mapping: MappingId, from: BlockId, to: BlockId| {
        _ = m.host.run.mappings[mapping.0].blocks.insert(from, to)
    };
    "Value IRMapping::lookupOrNull(Value from)" =>
        |m, mapping: MappingId, from: ValueId| m.host.run.mappings[mapping.0].values.get(&from).copied();
    "Block *IRMapping::lookupOrNull(Block *from)" =>
        |m, mapping: MappingId, from: BlockId| m.host.run.mappings[mapping.0].blocks.get(&from).copied();
    "void IRMapping::clear()" => |m, mapping: MappingId| m.host.run.mappings[mapping.0] = Mapping::default();
}
