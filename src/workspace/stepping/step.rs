//! One step, seen from both of its sides.

use std::rc::Rc;

use super::pattern_text::PatternText;
use super::protocol::{BindingRow, Detail, StepRow};
use crate::draw::{MarkKind, Removal};
use crate::ir::{Changes, Ir, OpId};
use crate::layout::Target;
use crate::patterns;
use crate::rewrite::{Binding, Bound, Move, Step, StepKind, Timeline};
use crate::sort::Sort;
use crate::source::{Files, Span, shortened};
use crate::workspace::context::Context;
use crate::workspace::diff_line::{DiffLine, diff_lines};
use crate::workspace::labels::Labels;
use crate::workspace::messages::{Marks, TextMark};
use crate::workspace::snapshot::{Snapshot, Version};
use crate::workspace::view::{MARK_LIMIT, mark};

/// What can be known of a step only before it is applied.
pub(super) struct Matched {
    bindings: Vec<BindingRow>,
    /// The root, then the ops around it, the nearest in the picture first.
    neighbours: Vec<OpId>,
    before: Rc<Version>,
}

pub(super) struct StepView {
    /// From 1.
    pub number: usize,
    /// The place of the change, before and after it: the root and what replaces it, or twice an op that stays.
    pub anchor: Option<[OpId; 2]>,
    kind: StepKind,
    root: OpId,
    /// The head of its pattern, in the editor's offsets.
    head: Option<Span>,
    matched: Vec<OpId>,
    bindings: Vec<BindingRow>,
    changes: Changes,
    diff: Vec<DiffLine>,
    /// Where the step breaks the IR.
    fault: Option<Target>,
    is_doubtful: bool,
}

fn neighbours(ir: &Ir, root: OpId) -> Vec<OpId> {
    let users = ir[root].results().iter().flat_map(|&value| ir.uses(value).take(8)).map(|at| at.op);
    let producers = ir[root].operands().take(8).filter_map(|value| ir[value].defining_op());
    let beside = [ir[root].next(), ir[root].previous(), ir.parent(root)];
    [root].into_iter().chain(users).chain(producers).chain(beside.into_iter().flatten()).collect()
}

/// `end` is that of the pattern.
pub(super) fn binding_row(
    labels: &Labels,
    text: &PatternText,
    files: &Files,
    Binding { name, span, bound, .. }: Binding,
    end: u32,
) -> BindingRow {
    let names = |op: OpId| labels.ir[op].results().iter().take(3).map(|&it| labels.value_name(it)).collect::<Vec<_>>();
    let (target, note) = match (&bound, bound.values()) {
        (&Bound::Op(op), _) => (Some(Target::Op(op)), names(op).join(", ")),
        (Bound::Value(_), &[value]) => (Some(Target::Value(value)), labels.type_text(value, 80)),
        (_, values) => (values.first().map(|&value| Target::Value(value)), String::new()),
    };
    let mentions =
        patterns::mentions(files, span, end).into_iter().filter_map(|span| text.range(files, span)).collect();
    BindingRow { name, value: shortened(&bound.describe(labels.ir), 120), note, target, mentions }
}

impl Matched {
    /// The timeline and the snapshot are now just after the step.
    pub fn finish(self, timeline: &Timeline, patterns: &PatternText, snapshot: &Snapshot) -> StepView {
        let ir = snapshot.ir();
        let number = timeline.position();
        let step = &timeline.steps()[number - 1];
        let changes = timeline.changes(ir);
        let replaced = changes.added.last().filter(|_| !ir.is_live(step.root)).map(|&new| [step.root, new]);
        StepView {
            number,
            anchor: replaced.or_else(|| self.neighbours.into_iter().find(|&op| ir.is_live(op)).map(|op| [op; 2])),
            kind: step.kind,
            root: step.root,
            head: step
                .kind
                .pattern()
                .and_then(|id| patterns.range(timeline.patterns().files(), timeline.patterns()[id].head)),
            matched: step.matched.clone(),
            bindings: self.bindings,
            changes,
            diff: diff_lines(self.before.text.printed_text().unwrap_or(snapshot.source()), snapshot.text()),
            is_doubtful: step.is_doubtful(),
            fault: step
                .problem
                .as_ref()
                .map(|at| at.operand.map_or(Target::Op(at.op), |index| Target::Use(at.op, index))),
        }
    }
}

impl StepView {
    /// The timeline and the snapshot are just before the step.
    pub fn begin(timeline: &mut Timeline, patterns: &PatternText, cx: &mut Context) -> Matched {
        let Step { kind, root, .. } = timeline.steps()[timeline.position()];
        let mut bindings = timeline.bindings(cx.store.edit().ir, Move { kind, root });
        bindings.order_by_key(|binding| binding.span);
        let end = kind.pattern().map_or(0, |id| timeline.patterns()[id].span.end);
        let labels = cx.labels();
        Matched {
            bindings: bindings
                .into_iter()
                .map(|binding| binding_row(&labels, patterns, timeline.patterns().files(), binding, end))
                .collect(),
            neighbours: neighbours(labels.ir, root),
            before: cx.store.version().clone(),
        }
    }

    /// The op to bring into sight, before the step if `is_matched` and else after it.
    pub fn focus(&self, is_matched: bool) -> Option<OpId> {
        let Changes { added, changed, moved, .. } = &self.changes;
        let touched = added.last().or(changed.first()).or(moved.first()).copied();
        if is_matched { Some(self.root) } else { touched.or(self.anchor.map(|[_, after]| after)) }
    }

    pub fn detail(&self, row: StepRow, timeline: &Timeline) -> Detail {
        let tied_with = &timeline.steps()[self.number - 1].tied_with;
        let reason = match self.kind {
            StepKind::Dead => "Nothing uses its results, and it has no effect of its own.".into(),
            StepKind::Unreachable => "No branch leads to some of its blocks.".into(),
            StepKind::Fold => "All its operands are constants.".into(),
            StepKind::Cse => "An equal op without effects comes before it.".into(),
            StepKind::Commit => "The conversion is over, so what it has replaced goes, and casts join the rest.".into(),
            _ if tied_with.is_empty() => String::new(),
            _ => format!("It {}.", timeline.patterns().describe_tie(tied_with)),
        };
        Detail {
            row,
            head: self.head,
            bindings: self.bindings.clone(),
            reason,
            counts: self.changes.counts(),
            has_lines: self.kind.pattern().is_some_and(|id| timeline.patterns()[id].has_lines),
            diff: self.diff.clone(),
        }
    }

    pub fn light(&self, is_matched: bool, snapshot: &Snapshot, marks: &mut Marks) {
        marks.patterns.extend(self.head.map(|span| TextMark { span, kind: MarkKind::Matched }));
        if is_matched {
            return self.light_match(snapshot, marks);
        }
        let removed =
            self.changes.removed.iter().take(MARK_LIMIT).map(|&op| (op, snapshot.ir().op_name(op).to_owned()));
        let removal = self.focus(false).map(|beside| Removal { beside, ops: removed.collect() });
        marks.light_changes(snapshot, &self.changes, removal);
        if let Some(fault @ (Target::Op(op) | Target::Use(op, _))) = self.fault {
            let label = if self.is_doubtful { "broken?" } else { "broken" };
            marks.light(snapshot, [mark(fault, MarkKind::Error, ""), mark(Target::Op(op), MarkKind::Error, label)]);
        }
    }

    fn light_match(&self, snapshot: &Snapshot, marks: &mut Marks) {
        let named = self.bindings.iter().filter_map(|row| Some(mark(row.target?, MarkKind::Matched, &row.name)));
        let (kind, label) = match self.kind {
            StepKind::Dead => (MarkKind::Removed, "unused"),
            _ => (MarkKind::Matched, ""),
        };
        let is_named = |op: OpId| self.bindings.iter().any(|row| row.target == Some(Target::Op(op)));
        let unnamed = self.matched.iter().filter(|&&op| !is_named(op));
        marks.light(snapshot, unnamed.map(|&op| mark(Target::Op(op), kind, label)).chain(named));
    }
}
