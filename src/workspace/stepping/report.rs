//! What the stepper adds to a selection: why each pattern does or does not match there, and where the op came from.

use super::{Breakpoint, Event, Miss, Moment, Report, Update, VerdictRow, update};
use crate::draw::{Mark, MarkKind};
use crate::ir::OpId;
use crate::layout::Target;
use crate::rewrite::{Mismatch, Move, Outcome, Pattern, StepKind, Timeline, Verdict};
use crate::source::shortened;
use crate::source::{LineIndex, Span};
use crate::workspace::{Marks, Response, TextMark, Workspace};

/// How many characters of a clause are quoted, and of the text on each side of it.
const QUOTE_LIMIT: usize = 120;
const CONTEXT_LIMIT: usize = 24;

impl Workspace {
    /// Whenever `responses` tell of the selection, adds the report on it, and all marks.
    pub(in crate::workspace) fn annotate(&mut self, responses: &mut Vec<Response>) {
        let Some(at) = responses.iter().rposition(|response| matches!(response, Response::Selected { .. })) else {
            return;
        };
        let op = self.selected_op();
        if !op.is_some_and(|op| self.stepper.gathered.contains(&op)) {
            self.stepper.gathered.clear();
        }
        let is_op = matches!(self.selection, Some(Target::Op(_))) && self.stepper.goal.is_none();
        let report = op.filter(|&op| is_op && self.ir[op].block().is_some()).and_then(|op| self.report(op));

        // The moment is brought into sight once, and not again with each selection.
        let kept = &mut self.stepper.marks;
        let (reveal_graph, reveal_text) = (kept.reveal_graph.take(), kept.reveal_text.take());
        let mut marks = Marks { reveal_graph, reveal_text, ..kept.clone() };
        let stepper = &self.stepper;
        let flag = |op: OpId, kind, label: &str| Mark { target: Target::Op(op), kind, label: label.to_owned() };
        let paused = stepper.breakpoints.iter().filter_map(|breakpoint| match *breakpoint {
            Breakpoint::Op(op) => Some(flag(op, MarkKind::Error, "breakpoint")),
            Breakpoint::Pattern(_) => None,
        });
        let gathered = stepper.gathered.iter().map(|&op| flag(op, MarkKind::Selected, ""));
        let own = paused.chain(gathered).chain(stepper.offered.iter().cloned());
        self.light(&mut marks, own.filter(|mark| self.exists(mark.target)));
        if let Some(VerdictRow { name, spans, miss: Some(miss), .. }) = report.as_ref().and_then(|r| r.verdicts.first())
        {
            marks.patterns.extend(spans.iter().map(|&span| TextMark { span, kind: MarkKind::Error }));
            self.light(
                &mut marks,
                miss.edge.map(|target| Mark { target, kind: MarkKind::Error, label: String::new() }),
            );
            let culprit =
                miss.culprit.as_ref().map(|link| link.target).filter(|&target| Some(target) != self.selection);
            self.light(
                &mut marks,
                culprit.map(|target| Mark { target, kind: MarkKind::Error, label: format!("stops {name}") }),
            );
        }
        responses.insert(at, Response::Marks(marks));
        responses.push(update(Update::Report(report.map(Box::new))));
    }

    fn report(&mut self, op: OpId) -> Option<Report> {
        let mut timeline = self.stepper.timeline.take()?;
        let shown = &self.shown;
        let verdicts = timeline.why(&mut self.ir, op, &|ir, op| Some(shown.line(shown.name(ir, op)?)));
        let report = Report {
            op,
            verdicts: verdicts.into_iter().map(|verdict| self.verdict_row(op, verdict)).collect(),
            elsewhere: self.elsewhere(op),
            history: self.history(&timeline, op),
            breakpoint: self.stepper.breakpoints.contains(&Breakpoint::Op(op)),
            gathered: self.gathered().len(),
        };
        self.stepper.timeline = Some(timeline);
        Some(report)
    }

    /// Users often ask at an op in the middle of a match, so this tells them where to ask.
    fn elsewhere(&self, op: OpId) -> String {
        let (patterns, name) = (self.stepper.patterns.all(), self.ir.op_name(op));
        let is_rooted = |pattern: &Pattern| pattern.root_name().is_none_or(|root| root == name);
        match patterns.iter().find(|pattern| pattern.op_names().any(|other| other == name)) {
            _ if patterns.is_empty() || patterns.iter().any(is_rooted) => String::new(),
            Some(pattern) => {
                let root = pattern.root_name().unwrap_or_default();
                format!(
                    "No pattern is rooted here. `{}` reaches such an op from a `{root}`; select that to ask why not",
                    pattern.name
                )
            }
            None => "No pattern names this op".to_owned(),
        }
    }

    fn verdict_row(&self, root: OpId, Verdict { pattern: id, outcome, sentence, .. }: Verdict) -> VerdictRow {
        let pattern = &self.stepper.patterns[id];
        let (spans, miss) = match &outcome {
            &Outcome::Fails(Mismatch { clause, call, culprit, operand, passed, checks, .. }) => {
                let quote = quote(&self.stepper.text, clause, call);
                let spans = [clause].into_iter().chain(call).collect();
                let edge = culprit.zip(operand).map(|(op, index)| Target::Use(op, index));
                (spans, Some(Miss { quote, culprit: culprit.map(|op| self.link(op)), edge, passed, checks }))
            }
            _ => (vec![pattern.head], None),
        };
        let can_apply = matches!(outcome, Outcome::Wins | Outcome::Loses);
        VerdictRow {
            name: pattern.name.clone(),
            sentence: shortened(&sentence, 600),
            action: can_apply.then_some(Move { kind: StepKind::Pattern(id), root }),
            wins: matches!(outcome, Outcome::Wins),
            spans: spans.into_iter().map(|span| self.stepper.offsets.range(span)).collect(),
            miss,
        }
    }

    fn history(&self, timeline: &Timeline, op: OpId) -> Vec<Event> {
        let (made, erased) = (timeline.made_by(op), timeline.erased_by(op));
        let lines = made.map(|_| LineIndex::new(&self.source));
        let origin = |&old: &OpId| {
            let written = self.ir[old].name_span().zip(lines.as_ref());
            let place = match (timeline.made_by(old), written) {
                (Some(index), _) => format!(" from step {}", index + 1),
                (_, Some((span, lines))) => format!(" on line {} of your text", lines.position(span.start).line),
                _ => String::new(),
            };
            format!("`{}`{place}", self.ir.op_name(old))
        };
        let event = |index: usize, verb: &str, matched: bool| {
            let step = &timeline.steps()[index];
            Event {
                verb: verb.to_owned(),
                moment: Moment { step: index + 1, matched },
                title: timeline.title(step.kind).to_owned(),
                replaced: step.erased.iter().filter(|_| !matched).take(8).map(origin).collect(),
            }
        };
        made.map(|index| event(index, "Made in", false))
            .into_iter()
            .chain(erased.map(|index| event(index, "Goes in", true)))
            .collect()
    }
}

/// The clause with the words around it, or if it is in a Constraint, after the call that leads there.
fn quote(text: &str, clause: Span, call: Option<Span>) -> [String; 3] {
    let words = |span: Span| shortened(&span.of(text).split_whitespace().collect::<Vec<_>>().join(" "), QUOTE_LIMIT);
    if let Some(call) = call {
        return [format!("{} › ", words(call)), words(clause), String::new()];
    }
    let line = text[..clause.start as usize].rsplit('\n').next().unwrap_or_default().trim_start();
    let near = line.char_indices().nth_back(CONTEXT_LIMIT).map(|(cut, _)| &line[cut..]);
    let before = near.map_or(line.to_owned(), |near| format!("…{}", &near[near.find([' ', '(']).unwrap_or(0)..]));
    let after = text[clause.end as usize..].lines().next().unwrap_or_default();
    [before, words(clause), shortened(after, CONTEXT_LIMIT)]
}
