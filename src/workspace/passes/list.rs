//! The runs of a log as the page lists and charts them. Steps are counted from 1.

use super::protocol::{Chart, Filter, RunRow};
use crate::dialect::Dialects;
use crate::passes::{Event, EventKind, Log, Outcome, Run, Survey};
use crate::sort::Sort;

/// How much IR one slice of the survey reads, in bytes.
const SLICE: usize = 1 << 20;
const CHART_BARS: usize = 120;
const CHART_DIALECTS: usize = 7;

pub(super) struct RunList {
    pub log: Log,
    pub survey: Survey,
    pub filter: Filter,
}

impl RunList {
    pub fn new(log: Log) -> Self {
        RunList { log, survey: Survey::default(), filter: Filter::default() }
    }

    pub fn run(&self, step: usize) -> &Run {
        &self.log.runs()[step - 1]
    }

    /// The nearest step that there is.
    pub fn clamp(&self, step: usize) -> usize {
        step.clamp(1, self.log.runs().len())
    }

    pub fn survey_more(&mut self, dialects: &Dialects) {
        let mut bytes = 0;
        while let Some(more) = (bytes < SLICE).then(|| self.survey.advance(&self.log, dialects)).flatten() {
            bytes += more;
        }
    }

    pub fn row(&self, step: usize) -> RunRow {
        let Run { name, flag, anchor, other_anchors, outcome, .. } = self.run(step);
        RunRow {
            step,
            name: name.clone(),
            flag: flag.clone(),
            anchor: anchor.iter().chain(other_anchors).map(ToString::to_string).collect::<Vec<_>>().join(" or "),
            failed: *outcome == Outcome::Failed,
            counts: self.survey.effects.get(step - 1).map(|effect| effect.counts),
        }
    }

    /// A row for each run that an event names, with the words that go before it.
    pub fn event_rows(&self, events: &[Event]) -> Vec<(String, RunRow)> {
        let verb = |kind| match kind {
            EventKind::Made => "Made by",
            EventKind::AlreadyThere => "Already there before",
            EventKind::FirstSeen => "First seen after",
            EventKind::Removed => "Removed by",
            EventKind::AlreadyGone => "Already gone before",
            EventKind::Gone => "Gone after",
            EventKind::LastSeen => "Last seen after",
            EventKind::StillThere => "Still there after",
        };
        let rows = events
            .iter()
            .flat_map(|event| [verb(event.kind)].into_iter().chain(std::iter::repeat("or by")).zip(&event.runs));
        rows.map(|(verb, index)| (verb.into(), self.row(index + 1))).collect()
    }

    fn is_idle(&self, step: usize) -> bool {
        self.survey.effects.get(step - 1).is_some_and(|effect| effect.changed() == Some(false))
    }

    /// The steps that the filter lets through.
    pub fn listed(&self) -> Vec<usize> {
        let words = self.filter.words.to_lowercase();
        let admits = |&step: &usize| {
            let run = self.run(step);
            let has = |text: &str, word| text.to_lowercase().contains(word);
            let fits = |word| match str::strip_prefix(word, '@') {
                // A pass on the whole module runs on every function.
                Some(symbol) => run
                    .anchor
                    .as_ref()
                    .is_none_or(|anchor| has(&anchor.symbol_path, symbol) || has(&anchor.symbol, symbol)),
                None => has(&run.name, word) || has(&run.flag, word),
            };
            let is_hidden = self.filter.hides_unchanged && self.is_idle(step) && run.outcome != Outcome::Failed;
            !is_hidden && words.split_whitespace().all(fits)
        };
        (1..=self.log.runs().len()).filter(admits).collect()
    }

    pub fn chart(&self) -> Chart {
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
}
