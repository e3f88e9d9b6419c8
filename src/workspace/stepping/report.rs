//! What the stepper adds to a selection: why each pattern does or does not match there, and where the op came from.

use super::pattern_text::PatternText;
use super::protocol::{Event, Miss, Moment, Report, VerdictRow};
use super::settings::Settings;
use crate::draw::MarkKind;
use crate::ir::OpId;
use crate::layout::Target;
use crate::patterns::Language;
use crate::rewrite::{Mismatch, Move, Outcome, Pattern, Patterns, StepKind, Timeline, Verdict};
use crate::source::{Files, LineIndex, Span, shortened};
use crate::workspace::context::Context;
use crate::workspace::labels::Labels;
use crate::workspace::messages::{Marks, TextMark};
use crate::workspace::snapshot::Snapshot;
use crate::workspace::view::mark;

/// How many characters of a clause are quoted, and of the text on each side of it.
const QUOTE_LIMIT: usize = 120;
const CONTEXT_LIMIT: usize = 24;

pub(super) fn report(op: OpId, timeline: &mut Timeline, settings: &Settings, cx: &mut Context) -> Report {
    let version = cx.store.version().clone();
    let map = &version.text;
    let verdicts = timeline.why(cx.store.edit().ir, op, &|ir, op| Some(map.line(map.name(ir, op)?)));
    let labels = cx.labels();
    let row = |verdict: Verdict| verdict_row(op, timeline.patterns(), verdict, settings.patterns(), &labels);
    Report {
        op,
        verdicts: verdicts.into_iter().map(row).collect(),
        elsewhere: elsewhere(timeline.patterns().all(), labels.ir.op_name(op)),
        history: history(timeline, op, cx.store),
        breakpoint: settings.breakpoints.ops(cx.store.reading()).contains(&op),
        gathered: cx.view.selection.ops(labels.ir).len(),
    }
}

/// Marks what stops the pattern that comes nearest to matching.
pub(super) fn light_miss(report: &Report, snapshot: &Snapshot, marks: &mut Marks) {
    let Some(VerdictRow { name, spans, miss: Some(miss), .. }) = report.verdicts.first() else { return };
    marks.patterns.extend(spans.iter().map(|&span| TextMark { span, kind: MarkKind::Error }));
    marks.light(snapshot, miss.edge.map(|target| mark(target, MarkKind::Error, "")));
    let culprit = miss.culprit.as_ref().map(|link| link.target).filter(|&target| target != Target::Op(report.op));
    marks.light(snapshot, culprit.map(|target| mark(target, MarkKind::Error, &format!("stops {name}"))));
}

/// Users often ask at an op in the middle of a match, so this tells them where to ask.
fn elsewhere(patterns: &[Pattern], name: &str) -> String {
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

fn verdict_row(root: OpId, all: &Patterns, verdict: Verdict, patterns: &PatternText, labels: &Labels) -> VerdictRow {
    let Verdict { pattern: id, outcome, sentence, .. } = verdict;
    let pattern = &all[id];
    let attempt = Move { kind: StepKind::Pattern(id), root };
    let (spans, miss) = match &outcome {
        &Outcome::Fails(Mismatch { clause, call, culprit, operand, passed, checks, .. }) => {
            let quote = quote(all.files(), clause, call);
            let spans = [clause].into_iter().chain(call).collect();
            // C++ is not made of checks that could be counted.
            let is_cpp =
                all.files().file_of(pattern.head).is_some_and(|it| Language::of(&it.name, &it.text) == Language::Cpp);
            let progress = (!is_cpp).then_some((passed, checks));
            let edge = culprit.zip(operand).map(|(op, index)| Target::Use(op, index));
            (spans, Some(Miss { quote, culprit: culprit.map(|op| labels.link(op)), edge, progress }))
        }
        _ => (vec![pattern.missing_at.unwrap_or(pattern.head)], None),
    };
    let can_apply = matches!(outcome, Outcome::Wins | Outcome::Loses);
    VerdictRow {
        name: pattern.name.clone(),
        sentence: shortened(&sentence, 600),
        action: can_apply.then_some(attempt),
        attempt: pattern.has_lines.then_some(attempt),
        wins: matches!(outcome, Outcome::Wins),
        spans: spans.into_iter().filter_map(|span| patterns.range(all.files(), span)).collect(),
        miss,
    }
}

fn history(timeline: &Timeline, op: OpId, snapshot: &Snapshot) -> Vec<Event> {
    let ir = snapshot.ir();
    let made = timeline.made_by(op);
    let erased = timeline.erased_by(op);
    let lines = made.map(|_| LineIndex::new(snapshot.source()));
    let origin = |&old: &OpId| {
        let written = ir[old].name_span().zip(lines.as_ref());
        let place = match (timeline.made_by(old), written) {
            (Some(index), _) => format!(" from step {}", index + 1),
            (_, Some((span, lines))) => format!(" on line {} of your text", lines.position(span.start).line),
            _ => String::new(),
        };
        format!("`{}`{place}", ir.op_name(old))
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

/// The clause with the words around it, or if it is in a Constraint, after the call that leads there.
fn quote(files: &Files, clause: Span, call: Option<Span>) -> [String; 3] {
    let words = |span: Span| shortened(&files.text(span).split_whitespace().collect::<Vec<_>>().join(" "), QUOTE_LIMIT);
    if let Some(call) = call {
        return [format!("{} › ", words(call)), words(clause), String::new()];
    }
    let (text, local) = files.file_of(clause).map_or(("", Span::default()), |file| (&*file.text, file.local(clause)));
    let line =
        text.get(..local.start as usize).unwrap_or_default().rsplit('\n').next().unwrap_or_default().trim_start();
    let near = line.char_indices().nth_back(CONTEXT_LIMIT).map(|(cut, _)| &line[cut..]);
    let before = near.map_or(line.to_owned(), |near| format!("…{}", &near[near.find([' ', '(']).unwrap_or(0)..]));
    let after = text.get(local.end as usize..).unwrap_or_default().lines().next().unwrap_or_default();
    [before, words(clause), shortened(after, CONTEXT_LIMIT)]
}
