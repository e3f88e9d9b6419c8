//! What to lay out.

use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::describe::has_implicit_body;
use super::options::Options;
use crate::ir::{Ir, OpId};

/// What to lay out, and how.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct View {
    /// The op to show. The root of a part gets no frame of its own.
    pub root: OpId,
    pub options: Options,
    /// Ops whose fold is the opposite of the usual. Regions are open, unless the text leaves them implicit.
    pub toggled: FxHashSet<OpId>,
    /// Leaves out every other op, and shows its results as stubs. See [`Focus::ops`](super::Focus::ops).
    pub only: Option<Rc<FxHashSet<OpId>>>,
    /// Shows each name scope as one box, except for these. See [`scopes_of`](super::scopes_of).
    pub open_scopes: Option<FxHashSet<String>>,
    /// Shows each large block as a few sections, of which those that have one of these ops are open. A focus, name scopes
    /// and the control-flow view each take its place.
    pub open_sections: Option<FxHashSet<OpId>>,
}

impl View {
    pub fn new(root: OpId) -> Self {
        Self {
            root,
            options: Options::default(),
            toggled: FxHashSet::default(),
            only: None,
            open_scopes: None,
            open_sections: None,
        }
    }

    pub(super) fn shows(&self, op: OpId) -> bool {
        self.only.as_ref().is_none_or(|only| only.contains(&op))
    }

    /// Whether the regions of `op` are hidden.
    pub fn is_folded(&self, ir: &Ir, op: OpId) -> bool {
        op != self.root && has_implicit_body(ir, op) != self.toggled.contains(&op)
    }
}
