//! One attempt of a pattern, line by line, with the IR as each line finds it.

use std::rc::Rc;

use super::pattern_text::PatternText;
use super::protocol::{BindingRow, Goal, LineRow, Lines};
use super::step::binding_row;
use crate::draw::MarkKind;
use crate::ir::OpId;
use crate::layout::Target;
use crate::rewrite::{Inspection, Line, Move, Outcome, Timeline, Variable};
use crate::source::{Span, shortened};
use crate::workspace::context::Context;
use crate::workspace::labels::Labels;
use crate::workspace::messages::{Camera, TextMark};
use crate::workspace::snapshot::Version;
use crate::workspace::targets::exists;
use crate::workspace::view::mark;

/// How many lines are listed on each side of the present one.
const REACH: usize = 100;

/// While there is one, the IR has its changes, and the timeline must not move.
pub(super) struct Attempt {
    inspection: Inspection,
    pattern: usize,
    root: OpId,
    /// How it ends, and whether that is well.
    ending: (String, bool),
    before: Rc<Version>,
}

impl Attempt {
    pub fn start(timeline: &mut Timeline, Move { kind, root }: Move, cx: &mut Context) -> Option<Self> {
        let pattern = kind.pattern()?;
        let before = cx.store.version().clone();
        let line_of = |ir: &_, op| Some(before.text.line(before.text.name(ir, op)?));
        let ir = cx.store.edit().ir;
        let verdict = timeline.why(ir, root, &line_of).into_iter().find(|verdict| verdict.pattern == pattern)?;
        let inspection = timeline.inspect(ir, pattern, root, &line_of)?;
        cx.resend_selection();
        cx.reply.marks.reveal(cx.store, Some(root));
        let ends_well = !matches!(verdict.outcome, Outcome::Fails(_));
        Some(Attempt { inspection, pattern, root, ending: (verdict.sentence, ends_well), before })
    }

    /// The line that the buttons of the timeline mean here. `None` if they mean to leave.
    pub fn line_for(&self, goal: Goal) -> Option<usize> {
        let line = self.inspection.line();
        match goal {
            Goal::At(_) => None,
            Goal::Match | Goal::Step => Some(line + 1),
            Goal::Apply => Some(line),
            Goal::Back => Some(line.saturating_sub(1)),
            Goal::Run => Some(usize::MAX),
        }
    }

    pub fn seek(&mut self, line: usize, cx: &mut Context) {
        let edits = self.inspection.edits();
        self.inspection.seek(cx.store.edit().ir, line);
        if self.inspection.edits() != edits {
            match self.inspection.edits() {
                0 => cx.store.check_out(self.before.clone()),
                _ => cx.store.commit(self.before.step + 1),
            }
            cx.redraw(Camera::Morph(None));
        }
        cx.resend_selection();
    }

    /// Does `work` on the IR as the timeline has it.
    pub fn set_aside<T>(&mut self, cx: &mut Context, work: impl FnOnce(&mut Context) -> T) -> T {
        let line = self.inspection.line();
        self.inspection.seek(cx.store.edit().ir, 0);
        let done = work(cx);
        self.inspection.seek(cx.store.edit().ir, line);
        done
    }

    pub fn close(mut self, cx: &mut Context) {
        self.seek(0, cx);
        self.inspection.close(cx.store.edit().ir);
    }

    /// That which is about to run, or after the end, the last.
    fn line(&self) -> Option<&Line> {
        let lines = &self.inspection.explanation.lines;
        lines.get(self.inspection.line()).or(lines.last())
    }

    fn has_ended(&self) -> bool {
        self.inspection.line() == self.inspection.explanation.lines.len()
    }

    /// In the pattern files.
    fn span(&self) -> Option<Span> {
        let end = self.inspection.explanation.mismatch.as_ref().filter(|_| self.has_ended());
        end.map(|miss| miss.clause).or(self.line().map(|line| line.span))
    }

    fn variables(&self, timeline: &Timeline, patterns: &PatternText, labels: &Labels) -> Vec<BindingRow> {
        let files = timeline.patterns().files();
        let end = self.line().map_or(0, |line| line.span.end);
        let row = |Variable { binding, text, .. }: &Variable| {
            let row = binding_row(labels, patterns, files, binding.clone(), end);
            let target = row.target.filter(|&target| exists(labels.ir, target));
            BindingRow { value: shortened(text, 200), note: String::new(), target, ..row }
        };
        self.line().iter().flat_map(|line| &line.variables).map(row).collect()
    }

    pub fn status(&self, timeline: &Timeline, patterns: &PatternText, labels: &Labels) -> Lines {
        let files = timeline.patterns().files();
        let explanation = &self.inspection.explanation;
        let at = self.inspection.line();
        let row = |(index, line): (usize, &Line)| LineRow {
            index,
            number: files.position(line.span).line,
            depth: line.calls.len().saturating_sub(1),
            text: shortened(&files.text(line.span).split_whitespace().collect::<Vec<_>>().join(" "), 120),
        };
        let printed = explanation.lines.get(at).map_or(explanation.console.len(), |line| line.printed);
        Lines {
            title: timeline.patterns()[self.pattern].name.clone(),
            root: labels.ir.op_name(self.root).to_owned(),
            at,
            count: explanation.lines.len(),
            left_out: explanation.lines_left_out,
            rows: explanation
                .lines
                .iter()
                .enumerate()
                .take(at + REACH)
                .skip(at.saturating_sub(REACH))
                .map(row)
                .collect(),
            span: self.span().and_then(|span| patterns.range(files, span)),
            variables: self.variables(timeline, patterns, labels),
            console: explanation.console.get(..printed).unwrap_or_default().to_owned(),
            ending: self.ending.0.clone(),
            ends_well: self.ending.1,
        }
    }

    /// Marks the line, the ops and values of the variables, and what has changed so far.
    pub fn light(&self, timeline: &Timeline, patterns: &PatternText, cx: &mut Context) {
        let kind = if self.has_ended() && !self.ending.1 { MarkKind::Error } else { MarkKind::Matched };
        let span = self.span().and_then(|span| patterns.range(timeline.patterns().files(), span));
        let variables = self.variables(timeline, patterns, &cx.labels());
        let marks = &mut cx.reply.marks;
        marks.patterns.extend(span.map(|span| TextMark { span, kind }));
        marks.light_changes(cx.store, &self.inspection.changes(cx.store.ir()), None);
        marks.light(cx.store, variables.iter().filter_map(|row| Some(mark(row.target?, MarkKind::Matched, &row.name))));
        let culprit = self.inspection.explanation.mismatch.as_ref().and_then(|miss| miss.culprit);
        let culprit = culprit.filter(|&op| self.has_ended() && exists(cx.store.ir(), Target::Op(op)));
        marks.light(cx.store, culprit.map(|op| mark(Target::Op(op), MarkKind::Error, "")));
    }
}
