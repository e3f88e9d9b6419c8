//! Checks, between the user's requests, whether the steps change what the IR computes.

use super::protocol::{CheckKind, CheckStatus, Finding, Moment};
use crate::draw::MarkKind;
use crate::eval::{Check, Effort, StopKind, Verdict};
use crate::ir::Ir;
use crate::layout::Target;
use crate::rewrite::{Timeline, Verdicts};
use crate::workspace::context::Context;
use crate::workspace::targets::exists;
use crate::workspace::view::mark;

/// A slice ends after this long, or without a clock, after this many turns. A step waits for no more than one slice.
const SLICE_MILLISECONDS: f64 = 8.0;
const TURNS: usize = 100;
const TURN_WORK: u64 = 200_000;
/// The steps on each side of the present one whose marks are sent.
const REACH: usize = 60;

/// For the steps of one branch of a timeline.
#[derive(Default)]
pub(super) struct Checks {
    /// By the index of the step, each with its words.
    marks: Vec<Option<(CheckKind, String)>>,
    known: Verdicts,
    job: Option<Job>,
    /// The whole verdict on the step of that index, which is the one that is shown. It may hold large tensors.
    shown: Option<(usize, Verdict)>,
    /// The steps that the user wants checked however large they are.
    insisted: Vec<usize>,
}

struct Job {
    index: usize,
    check: Check,
    fingerprint: Option<u64>,
}

impl Checks {
    fn verdict(&self, moment: Moment) -> Option<&Verdict> {
        self.shown.as_ref().filter(|shown| shown.0 + 1 == moment.step).map(|shown| &shown.1)
    }

    /// The step that is shown, or else the nearest that has no mark.
    fn next(&self, moment: Moment, steps: usize) -> Option<usize> {
        let shown = moment.step.checked_sub(1).filter(|_| self.verdict(moment).is_none());
        let is_open = |index: &usize| self.marks.get(*index).is_none_or(Option::is_none);
        let ahead = (moment.step..steps).find(is_open);
        let behind = (0..moment.step.min(steps)).rfind(is_open);
        shown.or(ahead.into_iter().chain(behind).min_by_key(|index| index.abs_diff(moment.step)))
    }

    /// Checks the step that is shown again, in runs as long as it needs.
    pub fn insist(&mut self, moment: Moment) {
        self.insisted.extend(moment.step.checked_sub(1));
        self.shown = None;
        self.job = None;
    }

    /// Leaves the timeline where it is. Tells whether the step that is shown has got a counterexample.
    pub fn advance(
        &mut self,
        timeline: &mut Timeline,
        ir: &mut Ir,
        moment: Moment,
        clock: Option<fn() -> f64>,
    ) -> bool {
        let had_verdict = self.verdict(moment).is_some();
        let position = timeline.position();
        let steps = timeline.steps().len();
        let deadline = clock.map(|now| (now, now() + SLICE_MILLISECONDS));
        self.marks.resize(steps, None);
        self.job.take_if(|job| !had_verdict && moment.step > 0 && job.index + 1 != moment.step);
        for _ in (0..TURNS).take_while(|&turn| turn == 0 || deadline.is_none_or(|(now, deadline)| now() < deadline)) {
            let Some(mut job) = self.job.take().or_else(|| Some(self.start(self.next(moment, steps)?, timeline, ir)))
            else {
                break;
            };
            let Some(verdict) =
                self.known.get(job.fingerprint).or_else(|| job.check.advance([&ir.context; 2], TURN_WORK))
            else {
                self.job = Some(job);
                continue;
            };
            self.known.keep(job.fingerprint, &verdict);
            self.marks[job.index] = Some((kind(&verdict), verdict.to_string()));
            if job.index + 1 == moment.step {
                self.shown = Some((job.index, verdict));
            }
        }
        if timeline.position() != position {
            timeline.seek(ir, position);
        }
        !had_verdict && self.verdict(moment).and_then(Verdict::counterexample).is_some()
    }

    fn start(&self, index: usize, timeline: &mut Timeline, ir: &mut Ir) -> Job {
        timeline.seek(ir, index + 1);
        let check = timeline.check(ir, if self.insisted.contains(&index) { Effort::STEP } else { Effort::BACKGROUND });
        Job { index, fingerprint: check.fingerprint(), check }
    }

    pub fn status(&self, moment: Moment, steps: usize, cx: &Context) -> CheckStatus {
        let marked = || self.marks.iter().zip(1..).filter_map(|(mark, number)| Some((number, mark.as_ref()?)));
        let differing = || marked().filter(|(_, mark)| mark.0 == CheckKind::Differs).map(|(number, _)| number);
        let near = marked().filter(|(number, _): &(usize, _)| number.abs_diff(moment.step) <= REACH);
        CheckStatus {
            is_busy: self.job.is_some() || self.next(moment, steps).is_some(),
            checked: marked().count(),
            differing: differing().count(),
            next_differing: differing().find(|&number| number > moment.step).or(differing().next()),
            marks: near.map(|(number, (kind, words))| (number, *kind, words.clone())).collect(),
            shown: self.verdict(moment).map(|verdict| self.finding(verdict, moment, cx)),
        }
    }

    fn finding(&self, verdict: &Verdict, moment: Moment, cx: &Context) -> Finding {
        let stop = if let Verdict::NotChecked(stop, _) = verdict { Some(stop) } else { None };
        let inputs = verdict.counterexample().into_iter().flat_map(|it| &it.inputs);
        Finding {
            step: moment.step,
            kind: kind(verdict),
            words: verdict.to_string(),
            inputs: inputs.map(|input| format!("{} = {}", input.name, input.value.text(16))).collect(),
            culprit: stop
                .and_then(|stop| stop.op)
                .filter(|&op| cx.store.ir().is_live(op))
                .map(|op| cx.labels().link(op)),
            can_insist: stop.is_some_and(|stop| stop.kind == StopKind::Limit)
                && !self.insisted.contains(&(moment.step - 1)),
        }
    }

    /// Has the counterexample of the step drawn, on the graph before it or after.
    pub fn light(&self, moment: Moment, cx: &mut Context) {
        let Some(counterexample) = self.verdict(moment).and_then(Verdict::counterexample) else { return };
        let side = usize::from(!moment.matched);
        let failing = counterexample
            .failing_op
            .filter(|_| !moment.matched)
            .map(|op| mark(Target::Op(op), MarkKind::Error, "fails"));
        let output = counterexample.outputs[side].map(|value| mark(Target::Value(value), MarkKind::Error, ""));
        let marks = failing.into_iter().chain(output).filter(|mark| exists(cx.store.ir(), mark.target));
        cx.reply.marks.light(cx.store, marks);
        cx.reply.counterexample = Some((counterexample.clone(), side));
    }
}

fn kind(verdict: &Verdict) -> CheckKind {
    match verdict {
        Verdict::Same { .. } => CheckKind::Same,
        Verdict::Rounding { .. } => CheckKind::Rounding,
        Verdict::Differs(_) => CheckKind::Differs,
        Verdict::NotChecked(..) => CheckKind::NotChecked,
    }
}
