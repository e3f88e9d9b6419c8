//! Decides what `%r = a.b %x : T` says of `%r` when `T` may be the type of `%x`.
//!
//! An addition gives a `T` and a comparison does not, and the syntax is the same. So the result gets `T` only where the
//! text shows that ops of that name give their operand's type, and never shows otherwise.

use crate::ir::TypeSource::Weak;
use crate::ir::{Ir, Name, OpId, TypeId, ValueId};
use rustc_hash::FxHashMap;

/// An op of unknown syntax with one result, and the one type that it writes.
pub(in crate::syntax) struct LoneType {
    pub op: OpId,
    pub ty: TypeId,
    /// Whether its operands are one list between commas.
    pub is_plain: bool,
}

/// Gives the results of `ops`, which are in written order, the types that follow.
pub(in crate::syntax) fn settle_lone_types(ir: &mut Ir, ops: &[LoneType]) {
    let written: FxHashMap<OpId, &LoneType> = ops.iter().map(|lone| (lone.op, lone)).collect();
    let is_uniform = |lone: &LoneType| {
        let likely_type = |value: ValueId| ir[value].ty().or_else(|| Some(written.get(&ir[value].defining_op()?)?.ty));
        lone.is_plain && ir[lone.op].operands().all(|value| likely_type(value) == Some(lone.ty))
    };
    let mut gives_written_type = FxHashMap::<Name, bool>::default();
    for lone in ops {
        let result = ir[lone.op].results()[0];
        // A user with more operands may be a choice, whose condition has another type.
        let agrees = |user: &&LoneType| user.ty == lone.ty && ir[user.op].operands().len() <= 2 && is_uniform(user);
        let is_passed_on = || is_uniform(lone) && ir.uses(result).any(|at| written.get(&at.op).is_some_and(agrees));
        if let Some(holds) = ir[result].ty().map(|ty| ty == lone.ty).or_else(|| is_passed_on().then_some(true)) {
            *gives_written_type.entry(ir[lone.op].name()).or_insert(true) &= holds;
        }
    }
    for &LoneType { op, ty, .. } in ops {
        let result = ir[op].results()[0];
        let is_of_no_operand = || ir[op].operands().all(|value| ir[value].ty().is_some_and(|other| other != ty));
        if ir[result].ty().is_none() && gives_written_type.get(&ir[op].name()).copied().unwrap_or_else(is_of_no_operand)
        {
            ir.set_value_type(result, Some(ty), Weak);
        }
    }
}
