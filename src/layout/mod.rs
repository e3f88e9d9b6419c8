//! IR and view options to a flat [`Scene`] of boxes, ports and edge paths.
//!
//! Three passes go over the tree of regions:
//!
//! 1. `plan`, from the outside in, ranks each block and decides how each use is shown: as an edge, a chip or a stub.
//!    `scopes` and `sections` say which ops share a box, and `groups` puts it in their place.
//! 2. `measure`, from the inside out, sizes each node (`shape`) and arranges each block and region (`layered`).
//! 3. `emit` writes the scene, joining the pieces of each edge that crosses a frame.
//!
//! `listing` takes the place of the first, and `lines` of a part of the second, for the control-flow view.
//! They recurse only on the nesting of regions, which the reader limits.

mod describe;
mod emit;
mod flat;
mod focus;
mod geometry;
mod groups;
mod index;
mod layered;
mod lines;
mod listing;
mod measure;
pub mod metrics;
mod options;
mod plan;
mod scene;
mod scopes;
mod sections;
mod shape;
mod spelled;
mod subject;
mod target;
mod tween;
mod view;

pub(crate) use describe::{Describer, hue};
pub(crate) use focus::reached;
pub use focus::{Focus, Reach};
pub use geometry::{Curve, Point, Rect, along, curves};
pub use options::Options;
pub use scene::{Alias, Edge, Hue, Key, NONE, Node, NodeKind, Port, Scene, Text, Tone};
pub use scopes::scopes_of;
pub use sections::has_sections;
pub use spelled::Spelled;
pub use target::{Hit, Target};
pub use tween::Tween;
pub use view::View;

use crate::dialect::Dialects;
use crate::ir::Ir;

/// Lays out `view`. The same IR and view always give the same scene.
pub fn layout(ir: &Ir, dialects: &Dialects, view: &View) -> Scene {
    layout_with_text(ir, dialects, view, Spelled { text: "", spans: &|_| None })
}

/// The same, where the control-flow view quotes each op from its text instead of summing it up.
pub fn layout_with_text(ir: &Ir, dialects: &Dialects, view: &View, spelled: Spelled) -> Scene {
    if view.options.control_flow {
        return listing::listing(ir, dialects, view, spelled);
    }
    let mut describer = Describer::new(ir, dialects, view.options);
    describer.is_large = ir.walk(view.root).nth(sections::LARGE).is_some();
    let (plan, stubbed) = plan::plan(&describer, view);
    let mut words = describe::Words::new(&describer);
    let measured = measure::Measurer { words: &mut words, stubbed: &stubbed, spelled: None }.block(plan);
    emit::emit(&measured, words, view)
}
