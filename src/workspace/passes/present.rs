//! Shows one step of a log: its IR, and how that differs from what came before.

use super::comparison::Comparison;
use super::{Detail, Passes};
use crate::analysis::{Diff, Side};
use crate::draw::{Mark, MarkKind};
use crate::ir::OpId;
use crate::layout::Target;
use crate::passes::{Outcome, anchored, culprit, dumped_op, is_fully_read};
use crate::syntax::{self, Parsed};
use crate::workspace::shown::Shown;
use crate::workspace::{Camera, Marks, Response, Workspace};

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
        let diffs = old.as_ref().and_then(|old| match anchor {
            Some(_) => Some(vec![Diff::of_dumps(dumped_op(old)?, anchored(&new, anchor)?)]),
            None => Some(log.compare(old, &new)),
        });
        let Comparison { changes, removed, focus, counts, rows } =
            diffs.as_ref().map(|diffs| Comparison::new(diffs, anchor.is_none())).unwrap_or_default();
        let is_read = is_fully_read(&new) && old.as_ref().is_some_and(is_fully_read);
        let counts = Some(counts).filter(|_| is_read);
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

        let messages = messages.into();
        passes.detail = Detail { row: passes.row(passes.step), gaps, messages, counts, rows, compared_file: None };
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
