//! What an op does besides giving its results.

use crate::dialect::{Dialects, Trait};
use crate::ir::{Ir, OpId, ShapedKind, ValueId};

/// What an op does to memory, as far as the tables tell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Effects {
    /// Nothing.
    Pure,
    /// No more than reading memory, or allocating its results.
    ReadOnly,
    /// It may write, or nothing is known of it.
    Any,
}

/// The effects of `op`, those of the ops inside it included.
pub fn effects(ir: &Ir, dialects: &Dialects, op: OpId) -> Effects {
    let may_be_memory = |value: ValueId| {
        ir[value].ty().is_none_or(|ty| ir.context.shaped(ty).is_some_and(|shaped| shaped.kind == ShapedKind::MemRef))
    };
    let (mut worst, mut nested, mut next) = (Effects::Pure, Vec::new(), Some(op));
    while let Some(op) = next {
        let Some(def) = dialects.op(ir.op_name(op)) else { return Effects::Any };
        let is_pure_on_tensors = def.has(Trait::PureOnTensors);
        let recursive = def.has(Trait::RecursiveEffects) || is_pure_on_tensors;
        if is_pure_on_tensors && ir[op].operands().any(may_be_memory) {
            return Effects::Any;
        } else if def.has(Trait::ReadOnly) {
            worst = Effects::ReadOnly;
        } else if !def.has(Trait::Pure) && !recursive {
            return Effects::Any;
        }
        for block in ir.blocks_of(op).filter(|_| recursive) {
            if ir[block].is_elided() {
                return Effects::Any;
            }
            nested.extend(ir.ops_in(block));
        }
        next = nested.pop();
    }
    worst
}

/// Whether `op` is known to be of no consequence but for its results.
pub fn is_removable(ir: &Ir, dialects: &Dialects, op: OpId) -> bool {
    dialects.op(ir.op_name(op)).is_some_and(|def| !def.has(Trait::Terminator) && !def.has(Trait::Symbol))
        && effects(ir, dialects, op) <= Effects::ReadOnly
}

/// Whether `op` is unused, and can be removed.
pub fn is_dead(ir: &Ir, dialects: &Dialects, op: OpId) -> bool {
    // The ops that `...` stands for may use it.
    let may_have_hidden_uses = ir[op].block().is_some_and(|block| ir[block].is_elided());
    ir[op].results().iter().all(|&value| !ir[value].has_uses())
        && !may_have_hidden_uses
        && is_removable(ir, dialects, op)
}
