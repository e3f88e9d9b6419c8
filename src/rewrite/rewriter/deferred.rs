//! The rewriter during a dialect conversion.
//!
//! As in MLIR, an op that is replaced or erased stays in the IR until the conversion is committed, and its users still
//! use it. Where a value is needed in another type, an `unrealized_conversion_cast` stands in until then.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::{Done, InsertionPoint, Refusal, Rewriter};
use crate::ir::{BlockId, Def, Ir, NewOp, OpId, TypeId, ValueId};
use crate::rewrite::PatternId;

pub(in crate::rewrite) const CAST: &str = "builtin.unrealized_conversion_cast";

/// What stands for each result of an op. An erased op has nothing for any.
type Replacements = Vec<Option<ValueId>>;

/// What is put off until the commit. Each entry has the pattern that made it, whose type converter applies.
#[derive(Clone, Debug, Default)]
pub(in crate::rewrite) struct Deferred {
    pub replaced: IndexMap<OpId, (Replacements, Option<PatternId>), FxBuildHasher>,
    /// The casts to a type that a pattern has wanted.
    pub casts: IndexMap<OpId, Option<PatternId>, FxBuildHasher>,
}

impl Deferred {
    pub fn is_empty(&self) -> bool {
        self.replaced.is_empty() && self.casts.is_empty()
    }

    pub fn push(&mut self, later: &Deferred) {
        self.replaced.extend(later.replaced.iter().map(|(op, entry)| (*op, entry.clone())));
        self.casts.extend(&later.casts);
    }

    /// Takes back the last [`Deferred::push`].
    pub fn pop(&mut self, later: &Deferred) {
        self.replaced.truncate(self.replaced.len().saturating_sub(later.replaced.len()));
        self.casts.truncate(self.casts.len().saturating_sub(later.casts.len()));
    }

    /// `value`, then what has replaced it in any of `all`, and so on.
    pub fn replacements<const N: usize>(all: [&Deferred; N], ir: &Ir, value: ValueId) -> impl Iterator<Item = ValueId> {
        let next = move |&value: &ValueId| {
            let Def::Result(op, index) = ir[value].def() else { return None };
            *all.iter().find_map(|deferred| deferred.replaced.get(&op))?.0.get(index as usize)?
        };
        // Two ops may have been replaced by each other.
        std::iter::successors(Some(value), next).take(1 + all.iter().map(|it| it.replaced.len()).sum::<usize>())
    }

    /// Whether `op`, or one around it, will be gone after the commit.
    pub fn will_erase(&self, ir: &Ir, op: OpId) -> bool {
        !self.replaced.is_empty() && [op].into_iter().chain(ir.ancestors(op)).any(|op| self.replaced.contains_key(&op))
    }
}

impl Rewriter<'_> {
    /// Whether it is the rewriter of a dialect conversion.
    pub fn is_converting(&self) -> bool {
        self.pending.is_some()
    }

    fn all_deferred(&self) -> impl Iterator<Item = &Deferred> {
        self.pending.into_iter().chain([&self.record.deferred])
    }

    /// Notes that `values` take the place of the results of `op` at the commit.
    pub fn defer_replacement(&mut self, op: OpId, values: Vec<Option<ValueId>>) -> Done {
        self.require_op(op)?;
        values.iter().flatten().try_for_each(|&value| self.require_value(value))?;
        if self.all_deferred().any(|deferred| deferred.replaced.contains_key(&op)) {
            return Err(Refusal::new(Some(op), format!("replaces or erases {} a second time", self.ir.op_name(op))));
        }
        self.record.deferred.replaced.insert(op, (values, self.pattern));
        Ok(())
    }

    fn replacements(&self, value: ValueId) -> impl Iterator<Item = ValueId> {
        Deferred::replacements([self.pending.unwrap_or(&self.record.deferred), &self.record.deferred], self.ir, value)
    }

    /// What a conversion pattern is given for `value`: the latest that has replaced it, as that type if one is wanted.
    pub fn remapped(&mut self, value: ValueId, wanted: Option<TypeId>) -> Done<ValueId> {
        let latest = self.replacements(value).last().unwrap_or(value);
        let Some(ty) = wanted else { return Ok(latest) };
        let is_cast = |op: &OpId| self.all_deferred().any(|deferred| deferred.casts.contains_key(op));
        let casts = self.ir.uses(latest).map(|at| at.op).filter(is_cast).map(|cast| self.ir[cast].results()[0]);
        let has_type = |&value: &ValueId| self.ir[value].ty() == Some(ty);
        if let Some(found) = self.replacements(value).filter(has_type).last().or_else(|| { casts }.find(has_type)) {
            return Ok(found);
        }
        let cast = self.create_cast(latest, ty)?;
        self.record.deferred.casts.insert(cast, self.pattern);
        Ok(self.ir[cast].results()[0])
    }

    /// Casts `value` to `ty` directly after its definition.
    pub(in crate::rewrite) fn create_cast(&mut self, value: ValueId, ty: TypeId) -> Done<OpId> {
        let point = match self.ir[value].def() {
            Def::Result(op, _) => self.after(op)?,
            Def::Argument(block, _) => InsertionPoint { block, next: self.ir[block].first() },
            Def::Outside => self.before(self.root)?,
        };
        let new =
            NewOp { operands: vec![value], result_types: vec![Some(ty)], ..NewOp::new(self.ir.context.name(CAST)) };
        let outer = self.insertion_point.replace(point);
        let cast = self.create(new);
        self.insertion_point = outer;
        cast
    }

    /// Gives argument `index` of `block` another type. Its users see the old one, through a cast, until the commit.
    pub fn convert_argument(&mut self, block: BlockId, index: usize, ty: TypeId) -> Done {
        let Some(&argument) = self.ir[block].args().get(index) else {
            return Err(Refusal::new(self.ir.block_owner(block), "converts an argument that its block does not have"));
        };
        let Some(old) = self.ir[argument].ty().filter(|&old| old != ty) else { return Ok(()) };
        let uses: Vec<_> = self.ir.uses(argument).collect();
        self.set_type(argument, ty)?;
        let cast = self.create_cast(argument, old)?;
        self.replace_uses(&uses, self.ir[cast].results()[0])?;
        self.defer_replacement(cast, vec![Some(argument)])
    }

    /// Erases ops whether or not they use each other.
    pub(in crate::rewrite) fn erase_together(&mut self, ops: &[OpId]) {
        for &op in ops {
            if !self.ir.is_erased(op) {
                self.record.erased.push(op);
                self.ir.erase_op(op);
            }
        }
    }
}
