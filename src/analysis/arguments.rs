//! What a function says of its arguments.

use super::symbol_name;
use crate::ir::{Attr, AttrId, Def, Ir, Location, OpId, ValueId};

/// The function that has `value` as an argument, and its number there.
fn function_of(ir: &Ir, value: ValueId) -> Option<(OpId, usize)> {
    let Def::Argument(block, index) = ir[value].def() else { return None };
    let owner = ir.block_owner(block).filter(|&owner| ir.blocks_of(owner).next() == Some(block))?;
    symbol_name(ir, owner).map(|_| (owner, index as usize))
}

/// The dictionary of attributes of a function's argument.
pub fn argument_attrs(ir: &Ir, value: ValueId) -> Option<AttrId> {
    let (function, index) = function_of(ir, value)?;
    let Attr::Array(dicts) = &ir[ir.attr(function, "arg_attrs")?] else { return None };
    dicts.get(index).copied()
}

/// What the source calls a function's argument, as its location tells: `w1` for `loc("w1")`.
pub fn argument_name(ir: &Ir, value: ValueId) -> Option<&str> {
    let Attr::Location(Location::Named { name, .. }) = ir[ir[value].location()?] else { return None };
    function_of(ir, value).map(|_| &ir[name]).filter(|name| !name.is_empty())
}
