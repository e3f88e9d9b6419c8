//! Shows one step of a log: its IR, and how that differs from what came before.

use rustc_hash::FxHashSet;

use super::comparison::Comparison;
use super::list::RunList;
use super::protocol::Detail;
use crate::analysis::{Diff, Side};
use crate::draw::{MarkKind, Removal};
use crate::ir::{Changes, OpId};
use crate::layout::Target;
use crate::passes::{Log, Outcome, Run, anchored, culprit, dumped_op, is_fully_read};
use crate::query::{self, Hit};
use crate::source::{Diagnostic, LineIndex, Severity, listed};
use crate::syntax::Parsed;
use crate::workspace::context::Context;
use crate::workspace::messages::{Camera, Marks};
use crate::workspace::snapshot::{Editable, Origin};
use crate::workspace::view::{Carried, first_part, mark};

/// A step, and the one that it is compared with if not with what its pass started from.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Position {
    pub step: usize,
    pub base: Option<usize>,
}

/// What was worked out for the step that is shown.
pub(super) struct Shown {
    pub position: Position,
    pub detail: Detail,
    pub marks: Marks,
}

/// Puts the IR of a step in the store. With `is_first`, what is there now is of another text.
pub(super) fn show(
    list: &RunList,
    position: Position,
    is_first: bool,
    traced: Option<&str>,
    cx: &mut Context,
) -> Shown {
    let log = &list.log;
    let run = list.run(position.step);
    let dialects = cx.store.dialects();
    let new = log.read(log.module(run), dialects);
    let base = position.base.map(|base| list.run(base));
    let before = base.map_or_else(|| log.before(run), |base| Some(log.module(base)));
    let mut gaps = gaps(log, run, base.is_some(), before.is_some());
    let old = before.filter(|_| base.is_some() || run.has_result).map(|text| log.read(text, dialects));
    let anchor = run.anchor.as_ref().filter(|_| base.is_none());
    let diffs = old.as_ref().and_then(|old| match anchor {
        Some(_) => Some(vec![Diff::of_dumps(dumped_op(old)?, anchored(&new, anchor)?)]),
        None => Some(log.compare(old, &new)),
    });
    let comparison = diffs.map(|diffs| Comparison::new(&diffs, anchor.is_none())).unwrap_or_default();
    let earlier = position.base.or(position.step.checked_sub(1)).filter(|&step| step > 0).map(|step| list.run(step));
    let compared_file = earlier.filter(|_| run.outcome == Outcome::File).map(|file| file.name.clone());
    let mut is_complete = false;
    if let Some(old) = &old {
        let names = compared_file.as_deref().map_or(["The IR before", "This IR"], |file| [file, &run.name]);
        let unread: Vec<_> = [old, &new].into_iter().zip(names).filter_map(|(it, name)| unread(it, name)).collect();
        is_complete = unread.is_empty();
        gaps.extend(unread);
        // The new text's notes are among its problems. The old text is not shown.
        let notes = old.diagnostics.iter().filter(|it| it.severity == Severity::Note);
        gaps.extend(notes.map(|note| format!("{}: {}.", names[0], note.message)));
        let [before, after] = [old, &new].map(|parsed| parsed.ir.parts().len());
        gaps.extend((before != after).then(|| format!("The files have {before} and {after} parts.")));
    }

    let ran_on = anchored(&new, run.anchor.as_ref());
    let failure = ran_on.filter(|_| run.outcome == Outcome::Failed).map(|side| culprit(side, log.messages(run)));
    let ran_on = ran_on.filter(|_| run.anchor.is_some()).map(|side| side.root);
    let failed = failure.as_ref().map(|(op, _)| *op);
    let notes = failure.map(|(op, message)| Diagnostic::error(new.ir[op].name_span().unwrap_or_default(), message));
    let carried = if is_first { Carried::default() } else { carry_over(&new, cx) };
    cx.replace_ir(new, Origin::Derived, notes.into_iter().collect(), carried);
    if is_first {
        cx.view.part = first_part(cx.store.ir());
        cx.view.is_call_graph = false;
    }
    cx.redraw(if is_first { Camera::Start } else { Camera::Follow });

    // The view stays with what the user has selected or is tracing, and else goes to the change.
    let traced = traced.and_then(|subject| traced_op(subject, &comparison.changes, cx));
    let revealed = cx.selected_op().or(traced).or(failed).or(comparison.focus).or(ran_on);
    if let Some(op) = revealed {
        cx.view.uncover(cx.store, op);
    }
    cx.reply.marks.reveal(cx.store, revealed);
    let Comparison { changes, removed, focus, counts, rows } = comparison;
    let mut marks = Marks::default();
    marks.light_changes(cx.store, &changes, focus.map(|beside| Removal { beside, ops: removed }));
    marks.light(cx.store, failed.map(|op| mark(Target::Op(op), MarkKind::Error, "fails here")));
    let row = list.row(position.step);
    let counts = is_complete.then_some(counts);
    Shown {
        position,
        marks,
        detail: Detail { row, compared_file, gaps, messages: log.messages(run).into(), counts, rows },
    }
}

/// An op that the subject of a trace finds, and that this pass has made or changed. Failing that, any hit of the search.
fn traced_op(subject: &str, changes: &Changes, cx: &mut Context) -> Option<OpId> {
    let Editable { ir, dialects, .. } = cx.store.edit();
    let hits = query::find(ir, dialects, subject).ok()?;
    let mut ops = hits.iter().filter_map(|hit| if let Hit::Op(op) = *hit { Some(op) } else { None });
    let touched: FxHashSet<_> = changes.added.iter().chain(&changes.changed).collect();
    ops.clone().find(|op| touched.contains(op)).or_else(|| ops.next().filter(|_| cx.view.query.trim() == subject))
}

/// Why a comparison with `parsed` may miss something.
fn unread(parsed: &Parsed, name: &str) -> Option<String> {
    let Some(error) = parsed.diagnostics.iter().find(|it| it.is_error()) else {
        return (!is_fully_read(parsed))
            .then(|| format!("{name} leaves ops out, so a change among those is not seen."));
    };
    let line = LineIndex::new(&parsed.text).position(error.span.start).line;
    Some(format!("{name} has an error on line {line}: {}. Only what could be read is compared.", error.message))
}

/// What the log lacks for `run`.
fn gaps(log: &Log, run: &Run, has_base: bool, has_before: bool) -> Vec<String> {
    let others = run.shared_with.iter().map(|&index| format!("{} (step {})", log.runs()[index].name, index + 1));
    let shared =
        format!("The log does not tell this pass's work from that of {}.", listed(&others.collect::<Vec<_>>()));
    let is_placed = run.other_anchors.is_empty();
    let gaps = [
        (log.starts_another_program(run), "Another program starts here."),
        (!is_placed, "Several ops have this name, and the log does not tell which one this pass ran on."),
        (is_placed && !has_before && run.outcome != Outcome::File, "The IR before this pass is not in the log."),
        (run.outcome == Outcome::CutShort, "The log ends in the middle of this dump."),
        (
            !run.has_result && run.outcome != Outcome::CutShort,
            "The IR after this pass is not in the log. This is the last that it has.",
        ),
        (
            run.outcome == Outcome::NextDump,
            "The log has no dump after this pass. This is from the next ones that it has.",
        ),
        (!has_base && !run.shared_with.is_empty(), &shared),
        (!log.is_whole(run), "The rest of the module is not known yet: only what has been dumped so far is shown."),
    ];
    gaps.into_iter().filter(|(applies, _)| *applies).map(|(_, gap)| gap.into()).collect()
}

/// The selection and the folds in the keys of `new`. The camera is told what each op becomes there.
fn carry_over(new: &Parsed, cx: &mut Context) -> Carried {
    let ir = cx.store.ir();
    let old = ir.parts().iter().map(|part| Side { text: cx.store.source(), ir, root: part.root });
    let diffs: Vec<_> = old.zip(Side::parts(new)).map(|(old, new)| Diff::of_dumps(old, new)).collect();
    let counterpart = |op: OpId| diffs.iter().find_map(|diff| diff.heir(op));
    let selection = cx.view.selection.target(ir).and_then(|target| match target {
        Target::Op(op) => counterpart(op).map(Target::Op),
        Target::Use(op, index) => counterpart(op).map(|op| Target::Use(op, index)),
        Target::Value(value) => diffs.iter().find_map(|diff| diff.value_heir(value)).map(Target::Value),
    });
    let leaves = ir.parts().get(cx.view.part).into_iter().flat_map(|part| ir.walk(part.root));
    let ops = cx.selected_op().into_iter().chain(leaves.filter(|&op| ir[op].regions().is_empty()));
    cx.reply.op_pairs = ops.filter_map(|op| Some([op, counterpart(op)?])).collect();
    Carried { selection, folds: cx.view.folds.map(counterpart) }
}
