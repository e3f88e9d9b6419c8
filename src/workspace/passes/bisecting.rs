//! The search for the first pass that changes the result, a slice at a time.

use super::protocol::Bisected;
use crate::dialect::Dialects;
use crate::eval::Effort;
use crate::passes::{Bisection, Log};

/// A few hundredths of a second.
const SLICE: u64 = 5_000_000;
/// An input of more numbers is no text for a field or a link.
const MOST_NUMBERS: usize = 4096;

pub(super) struct Bisecting {
    bisection: Bisection,
    pub status: Bisected,
}

impl Bisecting {
    pub fn new(log: &Log, dialects: &Dialects) -> Self {
        Bisecting { bisection: Bisection::new(log, dialects), status: Bisected::default() }
    }

    /// Gives the step of the pass, when it has just been found.
    pub fn advance(&mut self, log: &Log, dialects: &Dialects) -> Option<usize> {
        let goes_on = self.bisection.advance(log, dialects, Effort::FUNCTION, SLICE);
        self.status.compared = self.bisection.tried.len();
        self.status.slices += 1;
        self.status.conclusion = (!goes_on).then(|| self.bisection.conclusion(log));
        let (run, verdict, function) = self.bisection.culprit().filter(|_| !goes_on)?;
        let inputs = &verdict.counterexample()?.inputs;
        let texts: Vec<_> = inputs.iter().map(|input| input.value.text(MOST_NUMBERS)).collect();
        let is_whole = inputs
            .iter()
            .all(|input| input.value.tensor().is_some_and(|it| it.count() <= MOST_NUMBERS || it.is_uniform()));
        self.status.inputs = inputs.iter().map(|input| format!("{} = {}", input.name, input.value.text(16))).collect();
        self.status.evaluation = is_whole.then(|| (function.clone(), texts));
        Some(run + 1)
    }
}
