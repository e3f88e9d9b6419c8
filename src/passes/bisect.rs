//! Finds the first pass that changes what the program computes.

use rustc_hash::FxHashSet;

use super::log::Log;
use super::runs::Outcome;
use crate::analysis::symbol_name;
use crate::dialect::Dialects;
use crate::eval::{self, Check, Effort, Stop, StopKind, Verdict};
use crate::syntax::Parsed;

/// A log may show its functions one by one before it shows the whole module. This many of those states are kept.
const MOST_ORIGINALS: usize = 16;

/// A search by halving, which can be paused. Each function is compared with the first that the log shows of it.
pub struct Bisection {
    originals: Vec<Parsed>,
    /// The runs that may still be the first, in order.
    candidates: Vec<usize>,
    probe: Option<Probe>,
    /// The runs whose IR has been compared, in that order, each with the verdict on its worst function and that one's name.
    pub tried: Vec<(usize, Verdict, String)>,
}

/// The comparison of the IR after one run.
struct Probe {
    run: usize,
    parsed: Parsed,
    /// With the original that each is against, and the name of its function.
    checks: Vec<(usize, Check, String)>,
    worst: Option<(Verdict, String)>,
}

impl Bisection {
    /// Reads the first states of the log, and compares nothing yet.
    pub fn new(log: &Log, dialects: &Dialects) -> Self {
        let runs = log.runs();
        // Of several compilations in one log, the first is searched.
        let count = runs.iter().take_while(|run| !log.starts_another_program(run)).count();
        let first_whole = runs[..count].iter().position(|run| log.is_whole(run)).unwrap_or(count - 1);
        let mut paths = FxHashSet::default();
        let mut texts = Vec::new();
        let mut first_candidate = 0;
        for (index, run) in runs[..=first_whole].iter().enumerate() {
            if paths.insert(&run.path) && texts.len() < MOST_ORIGINALS || index == first_whole {
                let before = log.history.rebuild(run.before, &[]).filter(|_| log.has_before(run));
                first_candidate += usize::from(index == 0 && before.is_none());
                texts.push(before.unwrap_or_else(|| log.module(run)));
            }
        }
        let is_shown = |&index: &usize| runs[index].has_result && runs[index].outcome != Outcome::Failed;
        Bisection {
            originals: texts.into_iter().map(|text| log.read(text, dialects)).collect(),
            candidates: (first_candidate..count).filter(is_shown).collect(),
            probe: None,
            tried: Vec::new(),
        }
    }

    /// Does about that much work. False once there is no more to do.
    pub fn advance(&mut self, log: &Log, dialects: &Dialects, effort: Effort, work: u64) -> bool {
        let Some(probe) = &mut self.probe else {
            // Unless the last IR that can be evaluated differs, there is nothing to look for.
            let next = if self.culprit().is_some() {
                self.candidates.get(self.candidates.len() / 2)
            } else {
                self.candidates.last()
            };
            self.probe = next.map(|&run| self.probe(run, log.read(log.module(&log.runs()[run]), dialects), effort));
            return self.probe.is_some();
        };
        if let Some((original, check, name)) = probe.checks.last_mut() {
            let Some(verdict) = check.advance([&self.originals[*original].ir.context, &probe.parsed.ir.context], work)
            else {
                return true;
            };
            if probe.worst.as_ref().is_none_or(|worst| verdict.rank() > worst.0.rank()) {
                probe.worst = Some((verdict, std::mem::take(name)));
            }
            probe.checks.pop();
            return true;
        }
        let run = probe.run;
        let nothing = Stop::new(StopKind::Unsupported, "it has errors, or no function of the first IR");
        let (verdict, name) = probe.worst.take().unwrap_or((Verdict::NotChecked(nothing, true), String::new()));
        self.candidates.retain(|&other| match verdict {
            Verdict::Differs(_) => other < run,
            Verdict::NotChecked(..) => other != run,
            _ => other > run,
        });
        self.tried.push((run, verdict, name));
        self.probe = None;
        true
    }

    fn probe(&self, run: usize, parsed: Parsed, effort: Effort) -> Probe {
        let mut seen = FxHashSet::default();
        let mut checks = Vec::new();
        for (index, original) in
            self.originals.iter().enumerate().filter(|(_, it)| !it.has_errors() && !parsed.has_errors())
        {
            for pair in eval::common_functions(&original.ir, &parsed.ir).into_iter().filter(|pair| seen.insert(pair[1]))
            {
                let name = symbol_name(&parsed.ir, pair[1]).unwrap_or_default().into();
                checks.push((index, eval::check_functions([&original.ir, &parsed.ir], pair, effort), name));
            }
        }
        Probe { run, parsed, checks, worst: None }
    }

    /// The earliest run that is known to have changed the result, with the verdict and the name of the function.
    pub fn culprit(&self) -> Option<&(usize, Verdict, String)> {
        self.tried.iter().filter(|it| it.1.counterexample().is_some()).min_by_key(|it| it.0)
    }

    /// What has been found, in a sentence or two.
    pub fn conclusion(&self, log: &Log) -> String {
        let title = |run: usize| format!("{} ({})", log.runs()[run].flag, run + 1);
        let sound = self.tried.iter().filter(|it| it.1.rank() <= 1).max_by_key(|it| it.0);
        let end = self.culprit().map_or(usize::MAX, |it| it.0);
        let unchecked =
            self.tried.iter().filter(|it| it.1.rank() == 2 && sound.is_none_or(|sound| it.0 > sound.0) && it.0 < end);
        let unchecked = unchecked.min_by_key(|it| it.0);
        let doubt = unchecked
            .map(|(run, verdict, _)| format!(" From {} on, the IR is {verdict}.", title(*run)))
            .unwrap_or_default();
        match (self.culprit(), sound) {
            (Some((run, verdict, name)), _) if unchecked.is_some() => {
                format!("The result has changed by the end of {}: @{name} {verdict}.{doubt}", title(*run))
            }
            (Some((run, verdict, name)), _) => {
                format!("{} is the first pass that changes the result: @{name} {verdict}.", title(*run))
            }
            (None, Some((run, verdict, _))) => {
                format!("Compared with the first IR, that after {} shows: {verdict}.{doubt}", title(*run))
            }
            (None, None) => format!("No two states of the log could be compared.{doubt}"),
        }
    }
}
