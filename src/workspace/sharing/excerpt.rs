//! Some ops as a text of their own.

use rustc_hash::FxHashSet;

use crate::dialect::Trait;
use crate::ir::OpId;
use crate::layout::Target;
use crate::syntax;
use crate::workspace::labels::Labels;
use crate::workspace::reproducer::{alias_definitions, op_text};
use crate::workspace::snapshot::Snapshot;
use crate::workspace::targets::value_of;
use crate::workspace::view::ViewState;

/// The function that the selection is in, or else the one that is shown alone.
pub(super) fn selected_function(labels: &Labels, view: &ViewState) -> Option<OpId> {
    let op = view.selection.op(labels.ir).or(view.folds.entered).filter(|&op| labels.ir.is_live(op))?;
    [op].into_iter().chain(labels.ir.ancestors(op)).find(|&op| labels.describer.has(op, Trait::Function))
}

/// Several gathered ops, or an op with regions, as they are. Anything else comes with its direct neighbours.
pub(super) fn selected_ops(labels: &Labels, view: &ViewState) -> Vec<OpId> {
    let ir = labels.ir;
    let gathered = view.selection.ops(ir);
    let selection = view.selection.target(ir);
    let values: Vec<_> = match selection {
        Some(Target::Op(op)) if gathered.len() == 1 && ir[op].regions().is_empty() => {
            ir[labels.wrapper(op)].results().to_vec()
        }
        Some(Target::Op(_)) | None => return gathered.into_iter().map(|op| labels.wrapper(op)).collect(),
        Some(target) => value_of(ir, target).into_iter().collect(),
    };
    let inputs = selection.into_iter().flat_map(|it| if let Target::Op(op) = it { Some(op) } else { None });
    let inputs = inputs.flat_map(|op| labels.inputs(op).map(|(_, value)| value));
    let producers = inputs.chain(values.iter().copied()).filter_map(|value| ir[value].defining_op());
    let users = values.iter().flat_map(|&value| ir.uses(value)).map(|at| at.op);
    let own = gathered.into_iter().filter(|&op| ir[op].regions().is_empty());
    producers.chain(users).chain(own).map(|op| labels.wrapper(op)).collect()
}

/// `ops` as they are at this step, after the aliases that they use. Their other inputs are left undefined.
pub(super) fn excerpt(snapshot: &Snapshot, ops: &[OpId]) -> String {
    let ir = snapshot.ir();
    let chosen = ops.iter().copied().collect::<FxHashSet<_>>();
    let printed = syntax::print(snapshot.source(), ir, snapshot.dialects());
    let is_outermost = |op: &OpId| chosen.contains(op) && !ir.ancestors(*op).any(|outer| chosen.contains(&outer));
    let body: String = ir.all_ops().filter(is_outermost).filter_map(|op| op_text(&printed, op)).collect();
    alias_definitions(&printed.text, &body) + &body
}
