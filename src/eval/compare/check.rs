//! A comparison on its way to a verdict.

use std::hash::{DefaultHasher, Hash, Hasher};

use super::pair::Pair;
use super::search::{Effort, Search};
use super::verdict::Verdict;
use crate::eval::data::Stop;
use crate::ir::Context;

/// A comparison that can be paused. It needs only the contexts of its IR, which may be edited meanwhile.
pub struct Check {
    search: Option<Search>,
    /// The same with more of the program around it, for a counterexample that the program can reach.
    wider: Option<Search>,
    verdict: Option<Verdict>,
}

impl Check {
    pub(super) fn new(pair: Pair, wider: Option<Pair>, effort: Effort) -> Self {
        Check {
            search: Some(Search::new(pair, effort)),
            wider: wider.map(|pair| Search::new(pair, effort)),
            verdict: None,
        }
    }

    pub(crate) fn settled(verdict: Verdict) -> Self {
        Check { search: None, wider: None, verdict: Some(verdict) }
    }

    /// Of a step that changes no value.
    pub(crate) fn unchanged() -> Self {
        Check::settled(Verdict::Same { inputs: 0, are_all: false })
    }

    /// How many inputs it has drawn so far.
    pub fn inputs(&self) -> u64 {
        self.search.as_ref().map_or(0, |search| search.drawn)
    }

    pub(super) fn refused(stop: Stop, is_after: bool) -> Self {
        Check::settled(Verdict::NotChecked(stop, is_after))
    }

    /// Equal for checks in one context that try the same programs on the same inputs.
    pub fn fingerprint(&self) -> Option<u64> {
        let mut hasher = DefaultHasher::new();
        self.search.as_ref()?.pair.programs.each_ref().map(|program| program.fingerprint).hash(&mut hasher);
        Some(hasher.finish())
    }

    /// Does about that much work, and at least one run. `contexts` are those of the two programs.
    pub fn advance(&mut self, contexts: [&Context; 2], work: u64) -> Option<Verdict> {
        let Some(search) = &mut self.search else { return self.verdict.clone() };
        let pause = search.work.saturating_add(work);
        let found = loop {
            match search.advance(contexts) {
                None if search.work >= pause => return None,
                None => {}
                Some(verdict) => break verdict,
            }
        };
        let differs = found.counterexample().is_some();
        if differs || self.verdict.is_none() {
            self.verdict = Some(found);
        }
        self.search = self.wider.take().filter(|_| differs);
        self.verdict.clone().filter(|_| self.search.is_none())
    }

    /// Goes on to the verdict.
    pub fn finish(&mut self, contexts: [&Context; 2]) -> Verdict {
        loop {
            if let Some(verdict) = self.advance(contexts, u64::MAX) {
                return verdict;
            }
        }
    }
}
