//! The op that a pass ran on, and how to find it in a reading.

use std::fmt;

use super::dump::find_op;
use super::outline::{Outline, Path, kind_of};
use crate::analysis::{Side, symbol_name};
use crate::ir::OpId;
use crate::syntax::Parsed;

/// An op that passes run on, such as a function. It is displayed as `@main`, or by its path where that name is not
/// unique.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Anchor {
    /// The op's name without its dialect, which the text may leave out.
    pub kind: String,
    /// Its symbol; for a module without one, that of the first op in it.
    pub symbol: String,
    /// Such as `@kernels::@main`. An op without a symbol is its kind and its number, as in `module 2::@main`.
    pub symbol_path: String,
    pub(super) is_unique: bool,
    pub(super) path: Path,
}

impl fmt::Display for Anchor {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self.is_unique && !self.symbol.is_empty() {
            true => write!(out, "@{}", self.symbol),
            false => out.write_str(&self.symbol_path),
        }
    }
}

/// The outline of a text that a log has put together.
pub(super) fn outline_of(text: &str) -> Outline {
    Outline::new(text, find_op(text, 0..text.len(), 0).map_or(0..0, |extent| extent.op))
}

/// The op that `anchor` names in the program that `parsed` is a reading of, or else all of it.
pub fn anchored<'a>(parsed: &'a Parsed, anchor: Option<&Anchor>) -> Option<Side<'a>> {
    let ir = &parsed.ir;
    let whole = Side::parts(parsed).find(|side| ir.walk(side.root).nth(1).is_some()).or(Side::parts(parsed).next())?;
    let Some(anchor) = anchor else { return Some(whole) };
    let outline = outline_of(&parsed.text);
    let range = outline.find(&anchor.path).map(|index| &outline.items[index].range);
    let is_meant = |&op: &OpId| match range {
        Some(range) => ir[op].span().is_some_and(|span| range.contains(&(span.start as usize))),
        None => kind_of(ir.op_name(op)) == anchor.kind && symbol_name(ir, op) == Some(&anchor.symbol),
    };
    Some(Side { root: ir.walk(whole.root).find(is_meant).unwrap_or(whole.root), ..whole })
}

/// The op that `parsed` is a dump of, without the module that reading has put around it.
pub(crate) fn dumped_op(parsed: &Parsed) -> Option<Side<'_>> {
    let whole = Side::parts(parsed).next()?;
    let root = parsed.ir.walk(whole.root).find(|&op| parsed.ir[op].span().is_some());
    Some(Side { root: root.unwrap_or(whole.root), ..whole })
}
