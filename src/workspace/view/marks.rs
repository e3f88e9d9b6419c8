//! Lights things in the graph and in the text alike.

use crate::draw::{Mark, MarkKind, Removal};
use crate::ir::{Changes, OpId, Use};
use crate::layout::Target;
use crate::sort::Sort;
use crate::workspace::labels::Labels;
use crate::workspace::messages::{Marks, TextMark};
use crate::workspace::snapshot::Snapshot;
use crate::workspace::targets::value_of;

/// The most ranges that a selection lights in the text.
const SELECTION_LIMIT: usize = 5000;
/// The most marks of one kind.
pub const MARK_LIMIT: usize = 200;

pub fn mark(target: Target, kind: MarkKind, label: &str) -> Mark {
    Mark { target, kind, label: label.to_owned() }
}

impl Marks {
    /// Adds marks to the graph, and the same to the text.
    pub(in crate::workspace) fn light(&mut self, snapshot: &Snapshot, new: impl IntoIterator<Item = Mark>) {
        let ir = snapshot.ir();
        let map = snapshot.map();
        for mark in new.into_iter().take(MARK_LIMIT) {
            let is_whole = matches!(mark.kind, MarkKind::Added | MarkKind::Matched);
            let span = match mark.target {
                Target::Op(op) if is_whole && ir[op].regions().is_empty() => map.op(ir, op),
                target => map.target(ir, target),
            };
            self.ir.extend(span.map(|span| map.mark(span, mark.kind)));
            self.graph.push(mark);
        }
    }

    /// `removal` has the names of the removed ops, and the op to show them next to.
    pub(in crate::workspace) fn light_changes(
        &mut self,
        snapshot: &Snapshot,
        changes: &Changes,
        removal: Option<Removal>,
    ) {
        let Changes { added, rewired, changed, moved, .. } = changes;
        for (ops, kind, label) in [
            (added, MarkKind::Added, "new"),
            (changed, MarkKind::Changed, "changed"),
            (moved, MarkKind::Changed, "moved"),
        ] {
            self.light(snapshot, ops.iter().map(|&op| mark(Target::Op(op), kind, label)));
        }
        let uses = rewired.iter().map(|&Use { op, index }| mark(Target::Use(op, index), MarkKind::Changed, ""));
        self.light(snapshot, uses);
        self.removal = removal;
    }

    /// Has both panes bring `op` into sight.
    pub(in crate::workspace) fn reveal(&mut self, snapshot: &Snapshot, op: Option<OpId>) {
        self.reveal_graph = op.map(Target::Op);
        self.reveal_text = self.reveal_graph.and_then(|target| snapshot.map().start_of(snapshot.ir(), target));
    }
}

/// Lights `target`, the definitions of its inputs, and the uses of its results.
pub fn text_marks(labels: &Labels, target: Target) -> Vec<TextMark> {
    let ir = labels.ir;
    let map = labels.snapshot.map();
    let mut lit = vec![(target, MarkKind::Selected)];
    let mut defined = Vec::new();
    match target {
        Target::Op(op) => {
            for (at, value) in labels.inputs(op) {
                lit.extend([Target::Use(at.op, at.index), Target::Value(value)].map(|t| (t, MarkKind::Input)));
            }
            defined.extend(ir[labels.wrapper(op)].results());
            lit.extend(defined.iter().map(|&value| (Target::Value(value), MarkKind::User)));
        }
        Target::Value(value) => defined.push(value),
        Target::Use(..) => {
            defined.extend(value_of(ir, target));
            lit.extend(defined.iter().map(|&value| (Target::Value(value), MarkKind::Input)));
        }
    }
    let uses = defined.into_iter().flat_map(|value| ir.uses(value)).map(|at| Target::Use(at.op, at.index));
    let lit = lit.into_iter().chain(uses.map(|user| (user, MarkKind::User))).take(SELECTION_LIMIT);
    let mut marks: Vec<_> = lit.filter_map(|(target, kind)| Some(map.mark(map.target(ir, target)?, kind))).collect();
    marks.order_by_key(|mark| mark.span);
    marks.dedup_by_key(|mark| mark.span);
    marks
}
