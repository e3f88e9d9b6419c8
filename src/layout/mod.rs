//! IR and view options to a flat [`Scene`] of boxes, ports and edge paths.
//!
//! Three passes go over the tree of regions:
//!
//! 1. `plan`, from the outside in, ranks each block and decides how each use is shown: as an edge, a chip or a stub.
//! 2. `measure`, from the inside out, sizes each node (`shape`) and arranges each block and region (`layered`).
//! 3. `emit` writes the scene, joining the pieces of each edge that crosses a frame.
//!
//! `listing` takes the place of the first, and of a part of the second, for the control-flow view.
//! They recurse only on the nesting of regions, which the reader limits.

mod describe;
mod emit;
mod focus;
mod geometry;
mod index;
mod layered;
mod listing;
mod measure;
pub mod metrics;
mod plan;
mod scene;
mod scopes;
mod shape;
mod target;
mod tween;

pub(crate) use describe::{Describer, hue};
pub use focus::{Focus, Reach};
pub use geometry::{Curve, Point, Rect, along, curves};
pub use listing::Spelled;
pub use scene::{Alias, Edge, Hue, Key, NONE, Node, NodeKind, Port, Scene, Text, Tone};
pub use scopes::scopes_of;
pub use target::{Hit, Target};
pub use tween::Tween;

use std::rc::Rc;

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use crate::dialect::Dialects;
use crate::ir::{Ir, OpId};

/// How to draw. The simplifications that keep a real graph readable are on by default.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Options {
    /// Show constants, and their broadcasts, as chips on their users.
    pub chips: bool,
    /// Show long edges, and those of a value with very many users, as named stubs.
    pub stubs: bool,
    /// Put the arguments of a function just above their first use, not in a row at the top.
    pub arguments_at_first_use: bool,
    /// Show an op that only wraps another as that other.
    pub unwrap: bool,
    /// Show each block as its text, and only branches as edges.
    pub control_flow: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self { chips: true, stubs: true, arguments_at_first_use: true, unwrap: true, control_flow: false }
    }
}

/// What to lay out, and how.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct View {
    /// The op to show. The root of a part gets no frame of its own.
    pub root: OpId,
    pub options: Options,
    /// Ops whose fold is the opposite of the usual. Regions are open, unless the text leaves them implicit.
    pub toggled: FxHashSet<OpId>,
    /// Leaves out every other op, and shows its results as stubs. See [`Focus::ops`].
    pub only: Option<Rc<FxHashSet<OpId>>>,
    /// Shows each name scope as one box, except for these. See [`scopes_of`].
    pub open_scopes: Option<FxHashSet<String>>,
}

impl View {
    pub fn new(root: OpId) -> Self {
        Self { root, options: Options::default(), toggled: FxHashSet::default(), only: None, open_scopes: None }
    }

    fn shows(&self, op: OpId) -> bool {
        self.only.as_ref().is_none_or(|only| only.contains(&op))
    }

    /// The scope of its own block whose box stands for `op`.
    pub fn folded_scope<'a>(&self, ir: &'a Ir, op: OpId) -> Option<&'a str> {
        let scopes = scopes::folded(ir, self, ir[op].block().filter(|_| op != self.root)?);
        scopes.into_iter().find_map(|(scope, ops)| ops.contains(&op).then_some(scope))
    }

    /// Whether the regions of `op` are hidden.
    pub fn is_folded(&self, ir: &Ir, op: OpId) -> bool {
        op != self.root && describe::has_implicit_body(ir, op) != self.toggled.contains(&op)
    }
}

/// Lays out `view`. The same IR and view always give the same scene.
pub fn layout(ir: &Ir, dialects: &Dialects, view: &View) -> Scene {
    layout_with_text(ir, dialects, view, Spelled { text: "", spans: &|_| None })
}

/// The same, where the control-flow view quotes each op from its text instead of summing it up.
pub fn layout_with_text(ir: &Ir, dialects: &Dialects, view: &View, spelled: Spelled) -> Scene {
    if view.options.control_flow {
        return listing::listing(ir, dialects, view, spelled);
    }
    let describer = Describer::new(ir, dialects, view.options);
    let (plan, stubbed) = plan::plan(&describer, view);
    let mut words = describe::Words::new(&describer);
    let measured = measure::Measurer { words: &mut words, stubbed: &stubbed, spelled: None }.block(plan);
    emit::emit(&measured, words, view)
}
