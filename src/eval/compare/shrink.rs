//! Makes the inputs of a counterexample simpler, one proposal at a time.

use std::ops::Range;

use crate::eval::data::{Quantization, Scalar, Tensor, Value, ValueType};

const MOST_PROPOSALS: usize = 300;

pub struct Shrinker {
    /// The simplest inputs that are known to show a difference.
    pub inputs: Vec<Value>,
    /// Stretches of inputs that are still to be tried, the next one last. Each has the number of its next candidate.
    stack: Vec<(usize, Range<usize>, usize)>,
    proposals: usize,
    has_changed: bool,
}

/// The candidate of that number for elements that now begin with `now`. They get less simple.
fn candidate(number: usize, now: Scalar, is_single: bool) -> Option<Scalar> {
    Some(match (number, now) {
        (0..=1, _) => Scalar::Int(number as i128),
        _ if !is_single => return None,
        (2, _) => Scalar::Int(-1),
        (3, _) => Scalar::Int(2),
        (4, Scalar::Int(value)) => Scalar::Int(value / 2),
        (5, Scalar::Int(value)) => Scalar::Int(value - value.signum()),
        (4, Scalar::Float(value)) if value.abs() >= 1.0 => Scalar::Float(value.trunc()),
        (4..=5, Scalar::Float(value)) => Scalar::Float(format!("{value:.0e}").parse().unwrap_or(value)),
        _ => return None,
    })
}

impl Shrinker {
    pub fn new(inputs: Vec<Value>) -> Self {
        Shrinker { inputs, stack: Vec::new(), proposals: 0, has_changed: true }
    }

    /// A simpler input may let an earlier one be simpler too, so it goes over all of them for as long as one changes.
    fn next_stretch(&mut self) -> Option<(usize, Range<usize>, usize)> {
        if self.stack.is_empty() && std::mem::take(&mut self.has_changed) {
            let counts = self.inputs.iter().map(|input| input.tensor().map_or(0, Tensor::count));
            self.stack.extend(counts.enumerate().rev().filter(|it| it.1 > 0).map(|(at, count)| (at, 0..count, 0)));
        }
        self.stack.pop()
    }

    /// Simpler inputs to try, until there are none. `ty` gives the type of an input.
    pub fn propose<'a>(&mut self, ty: impl Fn(usize) -> &'a ValueType) -> Option<Vec<Value>> {
        self.proposals += 1;
        while self.proposals <= MOST_PROPOSALS {
            let (at, range, number) = self.next_stretch()?;
            let tensor = self.inputs[at].tensor()?;
            let Some(simpler) = candidate(number, tensor.get(range.start), range.len() == 1) else {
                let middle = range.start + range.len() / 2;
                self.stack.extend(
                    [(at, middle..range.end, 0), (at, range.start..middle, 0)].into_iter().filter(|_| range.len() > 1),
                );
                continue;
            };
            let simpler = tensor.element().fit(simpler);
            // By its text, since 0.0 equals -0.0.
            let is_there = |index| {
                tensor.get(index) == simpler
                    && tensor.element().text(tensor.get(index)) == tensor.element().text(simpler)
            };
            if number <= 3 && is_there(range.start) && range.clone().all(|index| tensor.get(index) == simpler) {
                continue;
            }
            self.stack.push((at, range.clone(), number + 1));
            let is_stored = |it: &Quantization| (it.range.0 as f64..=it.range.1 as f64).contains(&simpler.real());
            if is_there(range.start) && range.len() == 1 || !ty(at).quantization().is_none_or(is_stored) {
                continue;
            }
            let scalars = tensor
                .scalars()
                .enumerate()
                .map(|(index, scalar)| if range.contains(&index) { simpler } else { scalar });
            let mut inputs = self.inputs.clone();
            inputs[at] = Tensor::new(tensor.element(), tensor.shape(), scalars).ok()?.into();
            return Some(inputs);
        }
        None
    }

    /// The last proposal still shows a difference.
    pub fn accept(&mut self, inputs: Vec<Value>) {
        self.inputs = inputs;
        self.has_changed = true;
        // An integer that could be halved may be halved again.
        if let Some((at, range, 5)) = self.stack.pop()
            && matches!(self.inputs[at].tensor().map(|it| it.get(range.start)), Some(Scalar::Int(_)))
        {
            self.stack.push((at, range, 4));
        }
    }
}
