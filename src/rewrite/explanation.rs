//! How a pattern says why it does or does not match.

use super::bound::Bound;
use crate::ir::{Ir, OpId};
use crate::source::Span;

/// The line of an op in the text that the reader sees.
pub type LineOf<'a> = &'a dyn Fn(&Ir, OpId) -> Option<u32>;

/// The clause at which a pattern stops matching.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Mismatch {
    /// In the text of the patterns.
    pub clause: Span,
    /// The call in the pattern that leads to `clause`, when that is in a constraint or a function.
    pub call: Option<Span>,
    /// What was found, and what was wanted.
    pub sentence: String,
    /// The op that is in the way.
    pub culprit: Option<OpId>,
    /// The operand of the culprit, if it is a use that is in the way.
    pub operand: Option<u32>,
    /// How many of the pattern's checks were passed, and how many it has.
    pub passed: usize,
    /// How many checks the pattern has.
    pub checks: usize,
}

/// A variable of a pattern, and what it stands for in one match.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Binding {
    /// As the pattern has it.
    pub name: String,
    /// Its definition in the patterns.
    pub span: Span,
    /// Its value in this match.
    pub bound: Bound,
}

/// One attempt of a pattern at an op.
#[derive(Debug, Default)]
pub struct Explanation {
    /// `None` if it matches.
    pub mismatch: Option<Mismatch>,
    /// Its variables, as far as it came.
    pub bindings: Vec<Binding>,
}
