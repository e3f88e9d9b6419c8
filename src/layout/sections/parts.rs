//! Cuts a sequence into a few parts, and each part that is opened into a few more, down to its ops.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::sequence::Sequence;
use crate::ir::OpId;
use crate::sort::Sort;

/// So many boxes fit a window.
const MOST_PARTS: usize = 10;
/// A part of up to so many steps opens to its ops.
const LEAF: usize = 64;
const SHORTEST_PIECE: usize = 9;
/// Short copies open together, up to about so many steps.
const BATCH: usize = 24;
const DEEPEST: usize = 12;

#[derive(Clone)]
pub(super) struct Part {
    pub steps: Range<usize>,
    /// The steps of one copy, if it is made of copies.
    pub period: Option<usize>,
    /// Whether its ops are shown.
    pub is_open: bool,
    /// The first copy of the outermost repeat that it is in.
    pub first_copy: Option<Range<usize>>,
}

fn plain(steps: Range<usize>) -> Part {
    Part { steps, period: None, is_open: false, first_copy: None }
}

impl Sequence<'_, '_> {
    /// All its steps, with the parts around each of `opened` open.
    pub fn parts(&self, opened: &FxHashSet<OpId>) -> Vec<Part> {
        let mut wanted: Vec<usize> = opened.iter().filter_map(|&op| self.step_of(op)).collect();
        wanted.order();
        let mut parts = Vec::new();
        for part in self.divide(0..self.kinds.len()) {
            self.expand(part, &wanted, 0, &mut parts);
        }
        parts
    }

    fn expand(&self, part: Part, wanted: &[usize], depth: usize, parts: &mut Vec<Part>) {
        let is_wanted = |steps: &Range<usize>| {
            wanted.get(wanted.partition_point(|&step| step < steps.start)).is_some_and(|step| steps.contains(step))
        };
        let Range { start, end } = part.steps;
        let first_copy = part.first_copy.clone().or(part.period.map(|period| start..start + period));
        let expand = |inner: Part, parts: &mut Vec<Part>| {
            self.expand(Part { first_copy: first_copy.clone(), ..inner }, wanted, depth + 1, parts)
        };
        if !is_wanted(&part.steps) {
            // A box for one op would only hide its name.
            parts.push(Part { is_open: end - start == 1, ..part });
        } else if let Some(period) = part.period {
            let batch = period * (BATCH / period).max(1);
            let mut closed = start;
            for steps in (start..end).step_by(batch).map(|at| at..end.min(at + batch)).filter(is_wanted) {
                parts.extend((closed < steps.start).then_some(Part { steps: closed..steps.start, ..part.clone() }));
                closed = steps.end;
                expand(plain(steps), parts);
            }
            parts.extend((closed < end).then_some(Part { steps: closed..end, ..part.clone() }));
        } else if end - start <= LEAF || depth >= DEEPEST {
            parts.push(Part { is_open: true, ..part });
        } else {
            // So little is better cut into its layers than searched for smaller repeats.
            let inside =
                if end - start <= 2 * LEAF { self.pieces(part.steps, MOST_PARTS) } else { self.divide(part.steps) };
            for inner in inside {
                expand(inner, parts);
            }
        }
    }

    /// The repeats, and what lies between them in pieces.
    fn divide(&self, steps: Range<usize>) -> Vec<Part> {
        let mut parts = Vec::new();
        self.add_repeats(steps, 2, &mut parts);
        if parts.len() > MOST_PARTS + 2 {
            let chunks = parts.chunks(parts.len().div_ceil(MOST_PARTS));
            let join = |chunk: &[Part]| match chunk {
                [first, .., last] => plain(first.steps.start..last.steps.end),
                _ => chunk[0].clone(),
            };
            return chunks.map(join).collect();
        }
        self.cut(parts, MOST_PARTS)
    }

    /// A short repeat is outvoted by the long ones, so what they leave is searched again.
    fn add_repeats(&self, steps: Range<usize>, rounds: usize, parts: &mut Vec<Part>) {
        let repeats = if rounds > 0 { self.repeats(steps.clone()) } else { Vec::new() };
        if repeats.is_empty() {
            return parts.extend((!steps.is_empty()).then(|| plain(steps)));
        }
        let mut at = steps.start;
        for repeat in repeats {
            self.add_repeats(at..repeat.steps.start, rounds - 1, parts);
            at = repeat.steps.end;
            parts.push(Part { period: Some(repeat.period), ..plain(repeat.steps) });
        }
        self.add_repeats(at..steps.end, rounds - 1, parts);
    }

    /// One copy in up to `most` pieces.
    pub fn pieces(&self, steps: Range<usize>, most: usize) -> Vec<Part> {
        self.cut(vec![plain(steps)], most)
    }

    /// Cuts the longest part that can be cut, until there are `most`.
    fn cut(&self, mut parts: Vec<Part>, most: usize) -> Vec<Part> {
        let longest = LEAF.max(parts.iter().map(|part| part.steps.len()).sum::<usize>() / MOST_PARTS / 2);
        while parts.len() < most {
            let plains = parts.iter().enumerate().filter(|(_, part)| part.period.is_none());
            let cuts =
                plains.filter_map(|(index, part)| Some((part.steps.len(), index, self.waist(&part.steps, longest)?)));
            let Some((_, index, at)) = cuts.max() else { break };
            let end = std::mem::replace(&mut parts[index].steps.end, at);
            parts.insert(index + 1, plain(at..end));
        }
        parts
    }

    /// Where the fewest values cross, and of such places the nearest to the middle. Up to `longest` steps, a part is
    /// cut only where a single value crosses.
    fn waist(&self, steps: &Range<usize>, longest: usize) -> Option<usize> {
        let margin = SHORTEST_PIECE.max(steps.len() / 8);
        let middle = steps.start + steps.len() / 2;
        let places = steps.start + margin..=steps.end.checked_sub(margin)?;
        let best = places.min_by_key(|&at| (self.crossing[at], at.abs_diff(middle)))?;
        (steps.len() > longest || self.crossing[best] <= 1).then_some(best)
    }
}
