//! Whether a step changes what the IR computes.

use rustc_hash::FxHashMap;

use super::rewriter::Deferred;
use super::step::StepKind;
use super::timeline::Timeline;
use crate::eval::{self, Change, Check, Effort, Stop, StopKind, Verdict};
use crate::ir::Ir;

impl Timeline {
    /// The comparison of the IR before and after the last step in force.
    pub fn check(&mut self, ir: &mut Ir, effort: Effort) -> Check {
        let (steps, pending) = self.steps_in_force();
        let Some((step, earlier)) = steps.split_last_mut() else { return Check::unchanged() };
        let mut matched = step.matched.clone();
        let mut replaced = Vec::new();
        match (step.kind, &step.deferred) {
            (StepKind::Dead | StepKind::Unreachable, _) => return Check::unchanged(),
            (StepKind::Commit, _) => {
                let conversion = earlier.iter().rev().take_while(|it| it.deferred.is_some());
                matched.extend(conversion.flat_map(|it| &it.created).filter(|&&op| ir.is_live(op)));
            }
            (_, Some(deferred)) if deferred.replaced.is_empty() => {
                let stop = Stop::new(StopKind::Unsupported, "it replaces nothing, so only the commit is checked");
                return Check::settled(Verdict::NotChecked(stop, false));
            }
            (_, Some(deferred)) => replaced.extend(deferred.replaced.iter().map(|(&op, entry)| (op, entry.0.clone()))),
            _ => {}
        }
        let is_midway = step.deferred.is_some();
        let latest =
            |ir: &Ir, value| Deferred::replacements([pending], ir, value).last().filter(|_| is_midway).unwrap_or(value);
        eval::check_change(
            ir,
            Change { edits: &mut step.edits, root: step.root, matched, replaced, latest: &latest },
            effort,
        )
    }
}

/// The verdicts on the steps of one run. A large model has the same step thousands of times, and it is checked once.
#[derive(Default)]
pub struct Verdicts(FxHashMap<u64, Verdict>);

impl Verdicts {
    /// The verdict on an earlier check of the same programs.
    pub fn get(&self, fingerprint: Option<u64>) -> Option<Verdict> {
        self.0.get(&fingerprint?).cloned()
    }

    /// Keeps a verdict under the fingerprint that its check had at first, unless it names ops or values.
    pub fn keep(&mut self, fingerprint: Option<u64>, verdict: &Verdict) {
        if let (Some(fingerprint), Verdict::Same { .. } | Verdict::Rounding { .. }) = (fingerprint, verdict) {
            self.0.insert(fingerprint, verdict.clone());
        }
    }

    /// The verdict on the last step in force.
    pub fn check(&mut self, timeline: &mut Timeline, ir: &mut Ir, effort: Effort) -> Verdict {
        let mut check = timeline.check(ir, effort);
        let fingerprint = check.fingerprint();
        let verdict = self.get(fingerprint).unwrap_or_else(|| check.finish([&ir.context; 2]));
        self.keep(fingerprint, &verdict);
        verdict
    }
}
