//! Finds the stretches of a sequence in which the same kinds of step follow themselves.
//!
//! Windows of a few lengths each vote for the distance to their last occurrence. One scan for each of the winning
//! distances then finds its runs, so the whole takes linear time.

use std::cmp::Reverse;
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::sequence::Sequence;
use crate::sort::Sort;

/// Short windows find short periods, and long ones see past what repeats inside a layer.
const WINDOWS: [usize; 4] = [2, 8, 32, 128];
const PERIODS_PER_WINDOW: usize = 4;
/// Fewer steps than this are not worth a box of their own.
const SHORTEST: usize = 24;

/// Whole copies, one after another.
pub(super) struct Repeat {
    pub steps: Range<usize>,
    pub period: usize,
}

fn likely_periods(kinds: &[u64]) -> Vec<usize> {
    const BASE: u64 = 0x9e37_79b9_7f4a_7c15;
    let mut periods = Vec::new();
    for window in WINDOWS {
        let leaving = BASE.wrapping_pow(window as u32);
        let mut last_seen = FxHashMap::default();
        let mut votes = vec![0u32; kinds.len() / 2 + 1];
        let mut hash = 0u64;
        for (at, &kind) in kinds.iter().enumerate() {
            let left = at.checked_sub(window).map_or(0, |first| kinds[first].wrapping_mul(leaving));
            hash = hash.wrapping_mul(BASE).wrapping_add(kind).wrapping_sub(left);
            if let Some(count) = last_seen.insert(hash, at).and_then(|before| votes.get_mut(at - before)) {
                *count += 1;
            }
        }
        for _ in 0..PERIODS_PER_WINDOW {
            let best = (1..votes.len()).rev().max_by_key(|&period| votes[period]).filter(|&period| votes[period] > 0);
            let Some(period) = best else { break };
            votes[period] = 0;
            periods.extend((!periods.contains(&period)).then_some(period));
        }
    }
    periods
}

impl Sequence<'_, '_> {
    /// The repeats within `steps`, in order. Of two that overlap, the one that saves more steps wins.
    pub fn repeats(&self, steps: Range<usize>) -> Vec<Repeat> {
        let kinds = &self.kinds[steps.clone()];
        let mut runs = Vec::new();
        for period in likely_periods(kinds) {
            let mut start = 0;
            for at in 0..=kinds.len() - period {
                if kinds.get(at + period) != Some(&kinds[at]) {
                    let length = at + period - start;
                    runs.extend((length >= SHORTEST.max(2 * period)).then_some((start..at + period, period)));
                    start = at + 1;
                }
            }
        }
        runs.order_by_key(|(run, period)| Reverse((run.len() / period - 1) * period));
        let mut is_taken = vec![false; kinds.len()];
        let mut repeats = Vec::new();
        for (run, period) in runs {
            let start = run.clone().find(|&at| !is_taken[at]).unwrap_or(run.end);
            let free = (start..run.end).take_while(|&at| !is_taken[at]).count();
            let length = free - free % period;
            if length >= SHORTEST.max(2 * period) {
                // A run can begin anywhere in its first copy. A layer ends where the fewest values cross.
                let starts = (start..=start + free - length).rev();
                let start = starts.min_by_key(|start| self.crossing[steps.start + start + period]).unwrap_or(start);
                is_taken[start..start + length].fill(true);
                repeats.push(Repeat { steps: steps.start + start..steps.start + start + length, period });
            }
        }
        repeats.order_by_key(|repeat| repeat.steps.start);
        repeats
    }
}
