//! One of the two things that a diff compares.

use crate::ir::{Ir, OpId};
use crate::syntax::Parsed;

/// An op with all that is in it, and the text that it was read from.
#[derive(Clone, Copy)]
pub struct Side<'a> {
    /// The whole text.
    pub text: &'a str,
    /// What was read from it.
    pub ir: &'a Ir,
    /// The outermost op to compare.
    pub root: OpId,
}

impl<'a> Side<'a> {
    /// One side for each part of the text.
    pub fn parts(parsed: &'a Parsed) -> impl Iterator<Item = Self> {
        parsed.ir.parts().iter().map(|part| Side { text: &parsed.text, ir: &parsed.ir, root: part.root })
    }

    /// `op`, or if the text leaves it implicit, the nearest op around it that the text spells.
    pub fn written(&self, op: OpId) -> Option<OpId> {
        [op].into_iter().chain(self.ir.ancestors(op)).find(|&op| self.ir[op].span().is_some())
    }
}
