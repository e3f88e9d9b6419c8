//! The scene of a view, and the lists that the page shows around it.

use super::call_graph::call_graph;
use super::state::ViewState;
use crate::dialect::Trait;
use crate::ir::{OpId, Part};
use crate::layout::{Scene, Spelled, View, layout_with_text};
use crate::workspace::labels::Labels;
use crate::workspace::messages::{Camera, Drawing, Link};
use crate::workspace::snapshot::Snapshot;

/// The most entries in the outline.
const OUTLINE_LIMIT: usize = 500;

fn lay_out(snapshot: &Snapshot, view: &View) -> Scene {
    let ir = snapshot.ir();
    let spans = &|op| Some([snapshot.map().op(ir, op)?, snapshot.map().name(ir, op)?]);
    layout_with_text(ir, snapshot.dialects(), view, Spelled { text: snapshot.text(), spans })
}

/// Lays out ahead of time, for when `snapshot` comes to be shown.
pub fn prepare(snapshot: &Snapshot, state: &ViewState) {
    if let Some(view) = state.layout_view(snapshot) {
        state.prepared_scenes.get((snapshot.revision(), view.clone()), || lay_out(snapshot, &view));
    }
}

/// In the usual colours.
pub fn scene(labels: &Labels, state: &ViewState, view: &View) -> Scene {
    if cfg!(feature = "full") && state.is_call_graph {
        return call_graph(labels, view.root, state.options);
    }
    let prepared = state.prepared_scenes.peek(&(labels.snapshot.revision(), view.clone()));
    prepared.map_or_else(|| lay_out(labels.snapshot, view), |scene| Scene::clone(&scene))
}

/// `None` before the first reading.
pub fn draw(labels: &Labels, state: &ViewState, camera: Camera) -> Option<Drawing> {
    let ir = labels.ir;
    let view = state.layout_view(labels.snapshot)?;
    let part = state.part.min(ir.parts().len() - 1);
    let title = |(index, part): (usize, &Part)| {
        let name = part.title.clone().or_else(|| ir.walk(part.root).nth(1).map(|op| labels.short_name(op)));
        format!("{}. {}", index + 1, name.as_deref().unwrap_or("empty"))
    };
    let unused = |op: OpId| if labels.is_unused_symbol(op) { " (unused)" } else { "" };
    let link = |op: OpId| Link { label: labels.short_name(op) + unused(op), ..labels.link(op) };
    let mut path: Vec<Link> = [view.root].into_iter().chain(ir.ancestors(view.root)).map(link).collect();
    path.reverse();
    let is_listed = |&op: &OpId| {
        !ir[op].regions().is_empty() && (labels.describer.has(op, Trait::Function) || ir.attr(op, "sym_name").is_some())
    };
    let root = ir.parts()[part].root;
    Some(Drawing {
        scene: scene(labels, state, &view),
        camera,
        op_pairs: Vec::new(),
        ops: ir.walk(root).count(),
        step: labels.snapshot.version().step,
        parts: ir.parts().iter().enumerate().map(title).collect(),
        part,
        path,
        outline: ir.walk(root).skip(1).filter(is_listed).take(OUTLINE_LIMIT).map(link).collect(),
    })
}
