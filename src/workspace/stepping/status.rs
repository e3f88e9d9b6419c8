//! The steps, the patterns and the choices, as the page lists them.

use indexmap::IndexMap;

use super::protocol::{Choice, Ending, PatternRow, Status, StepRow, Tally};
use super::session::Session;
use super::settings::Settings;
use crate::draw::{Mark, MarkKind};
use crate::ir::OpId;
use crate::layout::Target;
use crate::rewrite::{EndKind, Move, StepKind, Timeline};
use crate::workspace::labels::Labels;
use crate::workspace::snapshot::Snapshot;
use crate::workspace::view::{MARK_LIMIT, mark};

/// How many steps are listed on each side of the present one, and how many choices.
const ROW_REACH: usize = 60;
const CHOICE_LIMIT: usize = 200;

pub(super) fn without_ir() -> Status {
    Status {
        end: Some(Ending { kind: EndKind::Done, message: "there is no IR".to_owned(), span: None }),
        ..Status::default()
    }
}

fn step_row(timeline: &Timeline, index: usize, settings: &Settings, snapshot: &Snapshot) -> StepRow {
    let step = &timeline.steps()[index];
    StepRow {
        number: index + 1,
        kind: step.kind,
        title: timeline.title(step.kind).to_owned(),
        root: snapshot.ir().op_name(step.root).to_owned(),
        manual: step.manual,
        breakpoint: settings.breakpoints.stop_at(step, timeline, snapshot.reading()),
        is_doubtful: step.is_doubtful(),
        problem: step.problem.as_ref().map(|problem| problem.effect_and_cause()),
    }
}

/// `moves` are those that manual mode offers.
pub(super) fn status(session: &Session, settings: &Settings, moves: Option<&[Move]>, labels: &Labels) -> Status {
    let Session { timeline, moment, .. } = session;
    let steps = timeline.steps();
    let range = |span| settings.patterns().range(timeline.patterns().files(), span);
    let running = session.destination.is_some();
    let mut fired = vec![Tally::default(); timeline.patterns().all().len()];
    let mut cleanups = [Tally::default(); 3];
    for (index, step) in steps.iter().enumerate() {
        let tally = match step.kind {
            StepKind::Pattern(id) => &mut fired[id],
            StepKind::Fold => &mut cleanups[1],
            StepKind::Cse => &mut cleanups[2],
            StepKind::Commit => continue,
            _ => &mut cleanups[0],
        };
        *tally = Tally { so_far: tally.so_far + usize::from(index < moment.position()), in_all: tally.in_all + 1 };
    }
    let patterns = timeline.patterns().all().iter().zip(fired).zip(0..).map(|((pattern, fired), id)| {
        let head = range(pattern.head).unwrap_or_default();
        let skipped = timeline
            .skipped()
            .iter()
            .find(|it| it.pattern == id)
            .map(|it| (format!("it {}", it.reason), Some(it.span)));
        let missing = pattern.missing.clone().map(|why| (why, pattern.missing_at)).or(skipped);
        PatternRow {
            name: pattern.name.clone(),
            head,
            fired,
            breakpoint: settings.breakpoints.patterns.contains(&pattern.name),
            missing: missing.map(|(why, span)| (why, span.and_then(range).unwrap_or(head))),
            runs: pattern.missing.is_none(),
        }
    });
    let row = |index| step_row(timeline, index, settings, labels.snapshot);
    let choice = |&action: &Move| Choice {
        action,
        title: timeline.title(action.kind).to_owned(),
        root: labels.link(action.root),
    };
    Status {
        moment: *moment,
        found: steps.len(),
        end: timeline.end().map(|end| Ending {
            kind: end.kind,
            message: end.message.clone(),
            span: end.span.and_then(range),
        }),
        running,
        rows: (moment.step.saturating_sub(ROW_REACH)..steps.len().min(moment.step + ROW_REACH)).map(row).collect(),
        detail: session.step().filter(|_| !running).map(|step| step.detail(row(step.number - 1), timeline)),
        patterns: patterns.collect(),
        cleanups,
        choices: moves.map(|moves| (moves.iter().take(CHOICE_LIMIT).map(choice).collect(), moves.len())),
        fork: timeline.fork().map(|position| position + 1),
        lines: session.attempt.as_ref().map(|attempt| attempt.status(timeline, settings.patterns(), labels)),
        assumption: timeline.assumption().map(|it| (it.message.clone(), range(it.span))),
        language: settings.patterns().language,
    }
}

/// A mark on each op that has some of `moves`, with their names.
pub(super) fn offered(timeline: &Timeline, moves: &[Move]) -> Vec<Mark> {
    let mut titles = IndexMap::<OpId, Vec<&str>>::new();
    for action in moves.iter().take(MARK_LIMIT) {
        let title = if action.kind.pattern().is_some() { timeline.title(action.kind) } else { action.kind.word() };
        titles.entry(action.root).or_default().push(title);
    }
    let label = |titles: &[&str]| {
        if titles.len() > 2 { format!("{} +{}", titles[0], titles.len() - 1) } else { titles.join(", ") }
    };
    titles.into_iter().map(|(op, titles)| mark(Target::Op(op), MarkKind::Matched, &label(&titles))).collect()
}
