//! The text that the control-flow view quotes.

use crate::ir::OpId;
use crate::source::Span;

/// The text of some IR, and where its ops are.
#[derive(Clone, Copy)]
pub struct Spelled<'a> {
    /// As it was read, or as it was printed after edits.
    pub text: &'a str,
    /// The whole op and its name, unless the text leaves it implicit.
    pub spans: &'a dyn Fn(OpId) -> Option<[Span; 2]>,
}
