//! The view as a link has it: with places in the text, which last, for keys, which do not.

use super::protocol::OpViewport;
use crate::ir::Ir;
use crate::layout::{Focus, Reach, has_sections};
use crate::link::{self, Place, Places, State, Viewport};
use crate::sort::Sort;
use crate::workspace::context::Context;
use crate::workspace::messages::Pick;
use crate::workspace::snapshot::Snapshot;
use crate::workspace::view::{Carried, Folds, OpenSections, first_part};

fn places_in(snapshot: &Snapshot) -> Places {
    match cfg!(feature = "full") {
        true => Places::new(snapshot.source(), snapshot.ir(), snapshot.dialects()),
        false => Places::as_read(snapshot.source(), snapshot.ir()),
    }
}

fn is_large(ir: &Ir) -> bool {
    ir.parts().iter().any(|part| has_sections(ir, part.root))
}

pub(super) fn save_view(state: &mut State, viewport: Option<OpViewport>, cx: &Context) {
    let ir = cx.store.ir();
    let view = &cx.view;
    let places = places_in(cx.store);
    state.part = (ir.parts().len() > 1).then_some(view.part);
    state.entered = view.folds.entered.and_then(|op| places.of_op(op));
    state.folds = ir.all_ops().filter(|op| view.folds.toggled.contains(op)).flat_map(|op| places.of_op(op)).collect();
    state.selection = view.selection.target(ir).and_then(|target| places.of(ir, target));
    state.gathered = view.selection.gathered.iter().filter_map(|&op| places.of_op(op)).collect();
    state.focus = view.focus.and_then(|Focus { op, reach }| {
        let place = places.of_op(op)?;
        Some(match reach {
            Reach::Within(steps) => link::Focus::Within(place, steps),
            Reach::Backward => link::Focus::Backward(place),
            Reach::Forward => link::Focus::Forward(place),
            Reach::Between(end) => link::Focus::Between(place, places.of_op(end)?),
        })
    });
    state.scopes = view.open_scopes.as_ref().map(|open| open.iter().cloned().collect());
    state.scopes.iter_mut().for_each(|scopes| scopes.order());
    let opened = view.folds.sections.ops().filter(|_| is_large(ir));
    state.sections =
        opened.map(|ops| ir.all_ops().filter(|op| ops.contains(op)).flat_map(|op| places.of_op(op)).collect());
    state.viewport = viewport.and_then(|OpViewport { from, x, y, zoom }| {
        let from = if let Some(op) = from { Some(places.of_op(op)?) } else { None };
        Some(Viewport { from, x, y, zoom })
    });
}

/// In other IR than the link was made from, the same place may be another op, so places count only if `is_exact`.
pub(super) fn restore_view(state: &State, is_exact: bool, cx: &mut Context) -> Option<OpViewport> {
    let ir = cx.store.ir();
    let places = is_exact.then(|| places_in(cx.store));
    let op = |place: Place| places.as_ref()?.op(place);
    let mut folds = Folds::default();
    folds.entered = state.entered.and_then(op);
    folds.toggled = state.folds.iter().copied().filter_map(op).collect();
    // A state that says nothing of sections showed every op. If it had no large block, one that is typed later may fold.
    let opened = state.sections.as_ref().map(|places| places.iter().copied().filter_map(op).collect());
    folds.sections = OpenSections::new(opened.or_else(|| (!is_large(ir)).then(Vec::new)));
    let selection = state.selection.and_then(|place| places.as_ref()?.target(ir, place));
    cx.view.take_up(Carried { selection, folds });
    cx.view.selection.gathered = state.gathered.iter().copied().filter_map(op).collect();
    cx.view.part = state.part.unwrap_or_else(|| first_part(ir));
    cx.view.is_call_graph = state.call_graph;
    cx.view.open_scopes = state.scopes.as_ref().map(|open| open.iter().cloned().collect());
    cx.view.focus = state.focus.and_then(|focus| {
        let (place, reach) = match focus {
            link::Focus::Within(place, steps) => (place, Reach::Within(steps)),
            link::Focus::Backward(place) => (place, Reach::Backward),
            link::Focus::Forward(place) => (place, Reach::Forward),
            link::Focus::Between(place, end) => (place, Reach::Between(op(end)?)),
        };
        Some(Focus { op: op(place)?, reach })
    });
    cx.reply.selection = Some(selection.map_or(Pick::Nothing, Pick::Link));
    let Viewport { from, x, y, zoom } = state.viewport?;
    let from = if let Some(place) = from { Some(op(place)?) } else { None };
    Some(OpViewport { from, x, y, zoom })
}
