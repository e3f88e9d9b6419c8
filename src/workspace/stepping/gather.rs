//! The ops that are selected together, to make a pattern or a file of.

use crate::draw::{Mark, MarkKind};
use crate::ir::OpId;
use crate::layout::Target;
use crate::workspace::context::Context;
use crate::workspace::messages::Pick;
use crate::workspace::view::{ViewState, mark};

/// Adds `op` to the ops that are selected together, or takes it out.
pub(super) fn gather(op: OpId, cx: &mut Context) {
    if !cx.store.ir().is_live(op) {
        return;
    }
    let op = cx.labels().describer.face(op);
    let selection = &mut cx.view.selection;
    selection.gathered = selection.ops(cx.store.ir()).into_iter().collect();
    if !selection.gathered.shift_remove(&op) {
        selection.gathered.insert(op);
    }
    let pick = selection.gathered.last().map_or(Pick::Nothing, |&op| Pick::Graph(Target::Op(op)));
    cx.select(pick);
}

pub(super) fn gather_inputs(cx: &mut Context) {
    let ir = cx.store.ir();
    let ops = cx.view.selection.ops(ir);
    let producers = ops.iter().flat_map(|&op| ir[op].operands()).filter_map(|value| ir[value].defining_op());
    cx.view.selection.gathered = ops.iter().copied().chain(producers).collect();
    cx.resend_selection();
}

pub(super) fn gathered_marks(view: &ViewState) -> impl Iterator<Item = Mark> {
    view.selection.gathered.iter().map(|&op| mark(Target::Op(op), MarkKind::Selected, ""))
}

/// The selected op, if a pattern could be rooted there.
pub(super) fn selected_root(cx: &Context) -> Option<OpId> {
    let ir = cx.store.ir();
    cx.selected_op().filter(|&op| cx.view.selection.target(ir) == Some(Target::Op(op)) && ir[op].block().is_some())
}
