//! Shows one step of a log: its IR, and how that differs from what came before.

use super::{ChangeRow, Detail, Passes};
use crate::analysis::{Diff, Row, Side};
use crate::draw::{Mark, MarkKind};
use crate::ir::{Changes, OpId};
use crate::layout::Target;
use crate::passes::{Outcome, anchored, culprit};
use crate::source::LineIndex;
use crate::syntax::{self, Parsed};
use crate::workspace::shown::Shown;
use crate::workspace::stepping::DiffLine;
use crate::workspace::{Camera, Marks, Response, Workspace};

const ROW_LIMIT: usize = 300;
/// In characters.
const MESSAGE_LIMIT: usize = 4000;

/// What a step did, with the names of the ops that it removed.
#[derive(Default)]
struct Comparison {
    changes: Changes,
    removed: Vec<(OpId, String)>,
    /// An op at the place of the first change.
    focus: Option<OpId>,
    counts: Option<[usize; 3]>,
    rows: Vec<ChangeRow>,
}

fn compare(old: Side, new: Side) -> Comparison {
    let diff = Diff::new(old, new);
    let (rows, lines) = (diff.rows(), [old, new].map(|side| LineIndex::new(side.text)));
    // The old side may be one function without its module. Its lines are counted as if it were in this one.
    let first_line =
        |side: usize, it: Side| it.ir[it.root].span().map_or(1, |span| lines[side].position(span.start).line);
    let skipped = [first_line(1, new).saturating_sub(first_line(0, old)), 0];
    let row = |&row: &Row| {
        let sides = diff.lines(row);
        let line = |side: usize| {
            let (span, words) = sides[side].as_ref()?;
            let twin = sides[1 - side].as_ref().map(|(_, words)| &words[..]);
            Some(DiffLine::new(
                side == 1,
                (skipped[side] + lines[side].position(span.start).line) as usize,
                words,
                twin,
            ))
        };
        let differences = row.new.map(|op| diff.differences(op)).unwrap_or_default();
        let how: Vec<_> =
            row.moved.then(|| "moved".into()).into_iter().chain(differences.iter().map(ToString::to_string)).collect();
        // An implicit terminator has no line.
        sides.iter().any(Option::is_some).then(|| ChangeRow {
            lines: [0, 1].map(line),
            how: how.join("; "),
            target: row.new.map(Target::Op),
        })
    };
    let has_own_node = |op: &OpId| new.ir[*op].regions().is_empty();
    let touched = rows.iter().filter_map(|row| row.new);
    let beside_removed = || {
        let &first = diff.changes.removed.first()?;
        std::iter::successors(Some(first), |&op| old.ir[op].next().or(old.ir.parent(op))).find_map(|op| diff.heir(op))
    };
    Comparison {
        removed: diff.changes.removed.iter().map(|&op| (op, old.ir.op_name(op).into())).collect(),
        focus: touched.clone().find(has_own_node).or(touched.clone().next()).or_else(beside_removed),
        counts: Some(diff.changes.counts()),
        rows: rows.iter().filter_map(row).take(ROW_LIMIT).collect(),
        changes: diff.changes,
    }
}

impl Passes {
    fn gaps(&self, has_before: bool) -> Vec<String> {
        let run = self.run(self.step);
        let gaps = [
            (!has_before && run.outcome != Outcome::File, "The IR before this pass is not in the log."),
            (run.outcome == Outcome::Unknown, "The IR after this pass is not in the log. This is the IR before it."),
            (
                run.outcome == Outcome::NextDump,
                "The log has no dump after this pass. This is the next one that it has.",
            ),
            (run.outcome == Outcome::CutShort, "The log ends in the middle of this dump."),
            (
                !self.log.is_whole(run),
                "The rest of the module is not known yet: only what has been dumped so far is shown.",
            ),
        ];
        gaps.into_iter().filter(|(applies, _)| *applies).map(|(_, gap)| gap.into()).collect()
    }
}

impl Workspace {
    pub(super) fn show_run(&mut self, mut passes: Passes, camera: Camera) -> Vec<Response> {
        let (log, run) = (&passes.log, passes.run(passes.step));
        let new = syntax::parse(log.module(run), &self.dialects);
        let (before, anchor) = match passes.base {
            Some(base) => (Some(log.module(passes.run(base))), None),
            None => (log.before(run), run.anchor.as_ref()),
        };
        let is_known = passes.base.is_some() || !matches!(run.outcome, Outcome::Unknown | Outcome::CutShort);
        let gaps = passes.gaps(before.is_some());
        let old = before.filter(|_| is_known).map(|text| syntax::parse(text, &self.dialects));
        let sides = old.as_ref().and_then(|old| anchored(old, anchor)).zip(anchored(&new, anchor));
        let Comparison { changes, removed, focus, counts, rows } =
            sides.map(|(old, new)| compare(old, new)).unwrap_or_default();
        let (messages, ran_on) = (log.messages(run), anchored(&new, run.anchor.as_ref()));
        let failure = ran_on.filter(|_| run.outcome == Outcome::Failed).map(|side| culprit(side, messages));
        let ran_on = ran_on.filter(|_| run.anchor.is_some()).map(|side| side.root);

        let heirs = if camera == Camera::Follow { self.follow(&new) } else { Vec::new() };
        let mut diagnostics = new.diagnostics.clone();
        diagnostics.extend(failure.as_ref().map(|(op, message)| {
            crate::source::Diagnostic::error(new.ir[*op].name_span().unwrap_or_default(), message.clone())
        }));
        let mut responses = vec![Response::ReadOnlyText(Some(new.text.clone()))];
        self.shown = Shown::as_read(&new.text).into();
        (self.source, self.ir, self.diagnostics) = (new.text, new.ir, new.diagnostics);
        self.part = self.first_part();
        self.explorer.forget_keys();
        responses.push(self.verified(diagnostics));

        // The view stays with what the user has selected, and else goes to the change.
        let failed = failure.map(|(op, _)| op);
        let sight = self.selected_op().or(failed).or(focus).or(ran_on);
        sight.inspect(|&op| _ = self.uncover(op));
        responses.extend(self.redraw(camera));
        if let Some(Response::Drawing(drawing)) = responses.iter_mut().find(|it| matches!(it, Response::Drawing(_))) {
            drawing.op_pairs = heirs;
        }
        let reveal_text = sight.and_then(|op| self.shown.name(&self.ir, op)).map(|span| self.shown.range(span).start);
        let mut marks = Marks { reveal_graph: sight.map(Target::Op), reveal_text, ..Marks::default() };
        self.mark_changes(&changes, removed, focus, &mut marks);
        self.light(
            &mut marks,
            failed.map(|op| Mark { target: Target::Op(op), kind: MarkKind::Error, label: "fails here".into() }),
        );
        self.stepper.marks = marks;

        let messages = messages.chars().take(MESSAGE_LIMIT).collect();
        passes.detail = Detail { row: passes.row(passes.step), gaps, messages, counts, rows };
        responses.push(self.passes.insert(passes).status());
        responses
    }

    /// Carries the selection, the folds and the entered op over to `new`. Gives each op with what it becomes there.
    fn follow(&mut self, new: &Parsed) -> Vec<[OpId; 2]> {
        let old = self.ir.parts().get(self.part).map(|part| Side { text: &self.source, ir: &self.ir, root: part.root });
        let Some((old, new)) = old.zip(anchored(new, None)) else { return Vec::new() };
        let diff = Diff::new(old, new);
        let first = self.selected_op();
        self.selection = self.selection.and_then(|target| match target {
            Target::Op(op) => diff.heir(op).map(Target::Op),
            Target::Use(op, index) => diff.heir(op).map(|op| Target::Use(op, index)),
            Target::Value(value) => diff.value_heir(value).map(Target::Value),
        });
        self.entered = self.entered.and_then(|op| diff.heir(op));
        self.toggled = self.toggled.iter().filter_map(|&op| diff.heir(op)).collect();
        first
            .into_iter()
            .chain(old.ir.walk(old.root).filter(|&op| old.ir[op].regions().is_empty()))
            .filter_map(|op| Some([op, diff.heir(op)?]))
            .collect()
    }
}
