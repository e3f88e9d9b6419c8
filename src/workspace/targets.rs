//! What can be selected: an op, a value or a use.

use super::text_map::TextMap;
use crate::ir::{Ir, OpId, ValueId};
use crate::layout::Target;
use crate::source::Span;

/// The page's keys may be of an earlier reading, or of ops that a step has erased.
pub(super) fn exists(ir: &Ir, target: Target) -> bool {
    match target {
        Target::Op(op) => ir.is_live(op),
        Target::Use(op, index) => ir.is_live(op) && ir[op].operand(index as usize).is_some(),
        Target::Value(value) => ir.get_value(value).is_some() && owner(ir, value).is_none_or(|op| ir.is_live(op)),
    }
}

/// The op that has `value` as a result or as an argument of one of its blocks.
pub(super) fn owner(ir: &Ir, value: ValueId) -> Option<OpId> {
    ir[value].defining_op().or_else(|| ir.block_owner(ir.defining_block(value)?))
}

/// The op at which `target` is.
pub(super) fn op_of(ir: &Ir, target: Target) -> Option<OpId> {
    match target {
        Target::Op(op) | Target::Use(op, _) => Some(op),
        Target::Value(value) => owner(ir, value),
    }
}

pub(super) fn value_of(ir: &Ir, target: Target) -> Option<ValueId> {
    match target {
        Target::Op(_) => None,
        Target::Value(value) => Some(value),
        Target::Use(op, index) => ir[op].operand(index as usize),
    }
}

/// The name at `offset`, or else the innermost op there.
pub(super) fn at(ir: &Ir, map: &TextMap, offset: u32) -> Option<Target> {
    let covers = |span: Option<Span>| span.is_some_and(|span| span.start <= offset && offset <= span.end);
    let mut found = None;
    for op in ir.all_ops().filter(|&op| covers(map.op(ir, op))) {
        let operand = (0..ir[op].operands().len() as u32).find(|&index| covers(map.operand(ir, op, index)));
        let arguments = ir.blocks_of(op).flat_map(|block| ir[block].args());
        let value = ir[op].results().iter().chain(arguments).find(|&&value| covers(map.value(ir, value)));
        match operand.map(|index| Target::Use(op, index)).or(value.map(|&value| Target::Value(value))) {
            Some(name) => found = Some(name),
            None if matches!(found, None | Some(Target::Op(_))) => found = Some(Target::Op(op)),
            None => {}
        }
    }
    // In the indentation of a line, the op on that line is meant, not the one around it.
    let line = map.line_at(offset);
    let starts_in_line = |op: OpId| map.op(ir, op).is_some_and(|span| line.contains(span.start));
    match found {
        Some(Target::Op(op)) if starts_in_line(op) => found,
        Some(Target::Op(_)) | None => ir.all_ops().find(|&op| starts_in_line(op)).map(Target::Op).or(found),
        name => name,
    }
}
