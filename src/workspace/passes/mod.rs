//! Stepping through a pass log. The user's text stays the log; the IR of a step is read when it is shown.

mod comparison;
mod present;
mod protocol;
mod trace;

pub use protocol::*;

use super::{Camera, Response, Workspace};
use crate::link::Pass;
use crate::passes::{Log, Outcome, Run, Survey};
use crate::sort::Sort;

/// How much IR one slice of the survey reads, in bytes.
const SLICE: usize = 1 << 20;
/// How many steps are listed on each side of the present one.
const ROW_REACH: usize = 100;
/// A log of more bytes than this stays in the document, since an editor would take several times its size.
const LARGEST_EDITABLE: usize = 32 << 20;
/// What stands for it as the user's text.
pub(super) const WITHHELD: &str = "// This pass log is too large to edit or to keep as a draft. Open its file again.\n";
const CHART_BARS: usize = 120;
const CHART_DIALECTS: usize = 7;

pub(super) struct Passes {
    pub log: Log,
    survey: Survey,
    step: usize,
    base: Option<usize>,
    filter: Filter,
    detail: Detail,
    trace: Option<Trace>,
}

/// What the page is given as the user's text.
pub(super) fn editable(log: &Log) -> &str {
    if log.text().len() > LARGEST_EDITABLE { WITHHELD } else { log.text() }
}

impl Passes {
    fn run(&self, step: usize) -> &Run {
        &self.log.runs()[step - 1]
    }

    fn row(&self, step: usize) -> RunRow {
        let Run { name, flag, anchor, outcome, .. } = self.run(step);
        RunRow {
            step,
            name: name.clone(),
            flag: flag.clone(),
            anchor: anchor.as_ref().map(ToString::to_string).unwrap_or_default(),
            failed: *outcome == Outcome::Failed,
            counts: self.survey.effects.get(step - 1).map(|effect| effect.counts),
        }
    }

    fn is_idle(&self, step: usize) -> bool {
        self.survey.effects.get(step - 1).is_some_and(|effect| effect.changed() == Some(false))
    }

    /// The steps that the filter lets through.
    fn listed(&self) -> Vec<usize> {
        let words = self.filter.words.to_lowercase();
        let admits = |&step: &usize| {
            let run = self.run(step);
            let has = |text: &str, word| text.to_lowercase().contains(word);
            let fits = |word| match str::strip_prefix(word, '@') {
                // A pass on the whole module runs on every function.
                Some(symbol) => run.anchor.as_ref().is_none_or(|anchor| has(&anchor.symbol, symbol)),
                None => has(&run.name, word) || has(&run.flag, word),
            };
            let is_hidden = self.filter.hides_unchanged && self.is_idle(step) && run.outcome != Outcome::Failed;
            !is_hidden && words.split_whitespace().all(fits)
        };
        (1..=self.log.runs().len()).filter(admits).collect()
    }

    fn chart(&self) -> Chart {
        let Survey { effects, dialects, .. } = &self.survey;
        let stride = self.log.runs().len().div_ceil(CHART_BARS);
        let sampled: Vec<_> = effects.iter().zip(1..).step_by(stride).collect();
        let count = |ops: &[usize], dialect: usize| ops.get(dialect).copied().unwrap_or(0);
        let mut order: Vec<_> = (0..dialects.len()).collect();
        order.order_by_key(|&at| std::cmp::Reverse(sampled.iter().map(|it| count(&it.0.ops, at)).max()));
        let others = order.split_off(order.len().min(CHART_DIALECTS));
        // In the order of their coming, so that a lowering reads from the bottom up.
        order.order();
        let bar = |ops: &[usize]| {
            let rest = (!others.is_empty()).then(|| others.iter().map(|&at| count(ops, at)).sum());
            order.iter().map(|&at| count(ops, at)).chain(rest).collect()
        };
        let names = order.iter().map(|&at| dialects[at].clone());
        Chart {
            dialects: names.chain((!others.is_empty()).then(|| "others".into())).collect(),
            bars: sampled.iter().map(|&(effect, step)| (step, bar(&effect.ops))).collect(),
        }
    }

    fn status(&self) -> Response {
        let listed = self.listed();
        let middle = listed.partition_point(|&step| step < self.step);
        let near = listed.iter().skip(middle.saturating_sub(ROW_REACH)).take(2 * ROW_REACH);
        Response::Passes(Some(Box::new(Status {
            step: self.step,
            steps: self.log.runs().len(),
            surveyed: self.survey.effects.len(),
            base: self.base,
            rows: near.map(|&step| self.row(step)).collect(),
            listed: listed.len(),
            detail: Detail { row: self.row(self.step), ..self.detail.clone() },
            chart: self.chart(),
            trace: self.trace.clone(),
        })))
    }
}

impl Workspace {
    /// Shows `pass`, or the step that is most likely wanted: a failure, the second of two files, or the first.
    pub(super) fn open_log(&mut self, log: Log, pass: Option<Pass>) -> Vec<Response> {
        let is_wanted =
            |(at, run): (usize, &Run)| run.outcome == Outcome::Failed || run.outcome == Outcome::File && at > 0;
        let wanted = log.runs().iter().enumerate().position(is_wanted).map_or(1, |at| at + 1);
        let within = |step: usize| step.clamp(1, log.runs().len());
        let (step, base) = pass.map_or((wanted, None), |pass| (within(pass.step), pass.base.map(within)));
        let (survey, filter, detail) = Default::default();
        let mut responses = vec![self.suspend_stepper()];
        (self.selection, self.entered, self.step, self.explorer.is_call_graph) = (None, None, 0, false);
        self.toggled.clear();
        responses.extend(self.show_run(Passes { log, survey, step, base, filter, detail, trace: None }, Camera::Start));
        responses
    }

    /// The text is no log any more.
    pub(super) fn close_log(&mut self) -> Vec<Response> {
        self.passes.take().map(|_| vec![Response::ReadOnlyText(None), Response::Passes(None)]).unwrap_or_default()
    }

    pub(super) fn own_text(&self) -> &str {
        self.passes.as_ref().map_or(&self.source, |passes| passes.log.text())
    }

    pub(super) fn present_pass(&self) -> Option<Pass> {
        self.passes.as_ref().map(|passes| Pass { step: passes.step, base: passes.base })
    }

    pub(super) fn browse(&mut self, command: Command) -> Vec<Response> {
        let Some(mut passes) = self.passes.take() else { return Vec::new() };
        let (shown, last) = ((passes.step, passes.base), passes.log.runs().len());
        match command {
            Command::Go(step) => passes.step = step.clamp(1, last),
            Command::Next { backward } => {
                let mut listed = passes.listed().into_iter();
                let next =
                    if backward { listed.rfind(|&it| it < passes.step) } else { listed.find(|&it| it > passes.step) };
                passes.step = next.unwrap_or(passes.step);
            }
            Command::Filter(filter) => passes.filter = filter,
            Command::CompareWith(base) => passes.base = base.map(|step| step.clamp(1, last)),
            Command::Swap => {}
            Command::Trace => match self.trace(&passes) {
                Ok(trace) => passes.trace = Some(trace),
                Err(reason) => {
                    self.passes = Some(passes);
                    return vec![Response::Notice(reason)];
                }
            },
            Command::Resume => {
                let mut bytes = 0;
                while let Some(more) =
                    (bytes < SLICE).then(|| passes.survey.advance(&passes.log, &self.dialects)).flatten()
                {
                    bytes += more;
                }
            }
            Command::Adopt => {
                let undo =
                    if editable(&passes.log) == WITHHELD { "" } else { " Undo in the editor brings the log back." };
                let notice = format!("The IR after step {} is now your text.{undo}", passes.step);
                let mut responses = vec![Response::Text(self.source.clone()), Response::Passes(None)];
                responses.extend(self.edit(self.source.clone()));
                responses.push(Response::Notice(notice));
                return responses;
            }
        }
        if shown != (passes.step, passes.base) {
            return self.show_run(passes, Camera::Follow);
        }
        vec![self.passes.insert(passes).status()]
    }
}
