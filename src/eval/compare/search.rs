//! Looks for an input on which two programs differ, a few runs at a time.

use std::rc::Rc;

use fastrand::Rng;

use super::pair::{Output, Pair};
use super::shrink::Shrinker;
use super::trial::{Bench, Difference, Finding, Trial};
use super::verdict::{Counterexample, Input, Verdict};
use crate::eval::data::{Scalar, Stop, StopKind, Value, ValueType, limit};
use crate::eval::draw::{self, Drawer, Style};
use crate::eval::machine::State;
use crate::eval::record::Record;
use crate::ir::Context;

/// Inputs of at most this many bits in all are tried in full.
const COUNTED_BITS: u64 = 16;
const MOST_TRIALS: u64 = 2_500;
/// The sizes that a `?` takes in turn; with `None`, each has its own.
const SIZES: [Option<i64>; 7] = [Some(2), Some(1), Some(3), None, Some(4), Some(0), Some(7)];
const STYLES: u64 = 10;

/// How much work a comparison may take. A unit is about what one element of one op takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Effort {
    /// For one run of one program. If the programs need more, they are not checked.
    pub run: u64,
    /// After this much, it stops drawing inputs, once it has tried one of each kind or has done the work of three runs.
    pub total: u64,
}

impl Effort {
    /// For whole functions: a few seconds.
    pub const FUNCTION: Effort = Effort { run: 500_000_000, total: 100_000_000 };
    /// For one step.
    pub const STEP: Effort = Effort { run: 500_000_000, total: 30_000_000 };
    /// For one step, in runs so short that a user does not notice them.
    pub const BACKGROUND: Effort = Effort { run: 2_000_000, total: 30_000_000 };
}

pub struct Search {
    pub pair: Pair,
    effort: Effort,
    constants: Option<Vec<Scalar>>,
    /// How many inputs there are, if they are few enough to be tried in full.
    all: Option<u64>,
    pub drawn: u64,
    valid: u64,
    pub work: u64,
    /// The most that a trial has taken which came to an end.
    longest: u64,
    trial: Option<Trial>,
    rounding: Option<(f64, String)>,
    /// Why the first input that the first program refuses is refused.
    invalid: Option<Stop>,
    /// The first limit that the first program has reached. Other inputs may stay within it.
    too_large: Option<Stop>,
    /// What has kept an input from being judged, and in how many trials.
    unknown: Option<(Stop, bool, u64)>,
    /// With the work at which shrinking ends.
    found: Option<(Shrinker, Difference, u64)>,
}

fn bits(ty: &ValueType) -> Option<u64> {
    let Some(numbers) = ty.numbers() else { return (*ty == ValueType::Nothing).then_some(0) };
    let each = u64::from(numbers.element.width()) * numbers.element.parts() as u64;
    numbers.static_shape()?.into_iter().try_fold(each, |bits, size| bits.checked_mul(size as u64))
}

impl Search {
    pub fn new(pair: Pair, effort: Effort) -> Self {
        let bits = pair.programs[0].inputs().iter().try_fold(0u64, |sum, slot| sum.checked_add(bits(&slot.ty)?));
        Search {
            pair,
            effort,
            constants: None,
            all: bits.filter(|&bits| bits <= COUNTED_BITS).map(|bits| 1 << bits),
            drawn: 0,
            valid: 0,
            work: 0,
            longest: 0,
            trial: None,
            rounding: None,
            invalid: None,
            too_large: None,
            unknown: None,
            found: None,
        }
    }

    /// Runs each program about once. `None` if it must be called again.
    pub fn advance(&mut self, contexts: [&Context; 2]) -> Option<Verdict> {
        let mut trial = match self.trial.take() {
            Some(trial) => trial,
            None => match self.next_inputs(contexts) {
                Some(inputs) => Trial::new(inputs),
                None => return Some(self.verdict(contexts)),
            },
        };
        // An input that keeps a loop going far longer than the others did is passed over.
        let patience = if self.valid == 0 { self.effort.run } else { self.effort.run.min(200_000 + 16 * self.longest) };
        let start = self.work;
        let finding = trial.advance(&mut Bench {
            pair: &self.pair,
            contexts,
            work: &mut self.work,
            limits: [patience, self.effort.run],
        });
        match (finding, &mut self.found) {
            (None, _) => self.trial = Some(trial),
            (Some(Finding::Differs(difference)), Some(found)) => {
                found.0.accept(trial.inputs);
                found.1 = difference;
            }
            (Some(_), Some(_)) => {}
            (Some(Finding::Differs(difference)), None) => {
                self.found = Some((Shrinker::new(trial.inputs), difference, self.work + self.effort.total));
            }
            (Some(Finding::Invalid(stop)), None) => _ = self.invalid.get_or_insert(stop),
            (Some(Finding::Unknown(stop, false)), None) if stop.kind == StopKind::Limit => {
                self.all = None;
                self.too_large.get_or_insert(stop);
            }
            (Some(Finding::Unknown(stop, is_after)), None) => self.unknown.get_or_insert((stop, is_after, 0)).2 += 1,
            (Some(finding), None) => {
                self.valid += 1;
                self.longest = if self.drawn <= STYLES { self.longest.max(self.work - start) } else { self.longest };
                if let Finding::Rounding(size, words) = finding
                    && self.rounding.as_ref().is_none_or(|worst| size > worst.0)
                {
                    self.rounding = Some((size, words));
                }
            }
        }
        None
    }

    fn next_inputs(&mut self, contexts: [&Context; 2]) -> Option<Vec<Value>> {
        let [before, after] = &self.pair.programs;
        if let Some((shrinker, _, end)) = &mut self.found {
            self.work += shrinker.inputs.iter().map(|it| it.size() as u64).sum::<u64>();
            return shrinker.propose(|at| &before.inputs()[at].ty).filter(|_| self.work < *end);
        }
        let is_hopeless = self.unknown.as_ref().is_some_and(|it| it.2 >= 2 * STYLES || it.0.kind == StopKind::Limit);
        let enough = if self.drawn >= STYLES { self.effort.total } else { self.effort.total.max(3 * self.effort.run) };
        let is_spent = self.work >= if self.valid == 0 && self.too_large.is_some() { self.effort.run } else { enough };
        if is_hopeless || is_spent || self.drawn >= self.all.unwrap_or(MOST_TRIALS) {
            return None;
        }
        let smallest = |ty: &ValueType| {
            ty.numbers()?.shape.as_ref()?.iter().try_fold(1u64, |it, dim| it.checked_mul(dim.unwrap_or(1) as u64))
        };
        if before.inputs().iter().filter_map(|slot| smallest(&slot.ty)).fold(0, u64::saturating_add)
            > self.effort.run / 2
        {
            self.unknown = Some((limit("its inputs are too large"), false, 1));
            return None;
        }
        let turn = self.drawn / STYLES;
        let styles = [
            Style::Small,
            Style::Indices,
            Style::Positive,
            Style::Corner(turn),
            Style::Unit,
            Style::OneEdge,
            Style::Edges,
            Style::Wide,
            Style::NearConstants,
            Style::AnyBits,
        ];
        // An odd factor takes every number once, in an order that is still varied if the work runs out.
        let counted = self.all.map(|all| Style::Counted(self.drawn.wrapping_mul(40_503) % all));
        let constants = self.constants.get_or_insert_with(|| {
            [draw::constants(before, contexts[0]), draw::constants(after, contexts[1])].concat()
        });
        let mut drawer = Drawer {
            random: Rng::with_seed(self.drawn),
            style: counted.unwrap_or(styles[(self.drawn % STYLES) as usize]),
            size: SIZES[(self.drawn % SIZES.len() as u64) as usize],
            constants,
        };
        self.drawn += 1;
        let inputs = drawer.inputs(before).map_err(|stop| self.unknown = Some((stop, false, 1))).ok()?;
        self.work += inputs.iter().map(|it| 2 * it.size() as u64).sum::<u64>();
        Some(inputs)
    }

    fn verdict(&mut self, contexts: [&Context; 2]) -> Verdict {
        if let Some((Shrinker { inputs, .. }, difference, _)) = self.found.take() {
            return Verdict::Differs(Rc::new(self.counterexample(contexts, inputs, difference)));
        }
        let too_large =
            self.too_large.take().filter(|_| self.valid == 0 && (self.invalid.is_none() || self.drawn < STYLES));
        match (
            self.unknown.take().or(too_large.map(|stop| (stop, false, 1))),
            self.invalid.take(),
            self.rounding.take(),
        ) {
            (Some((stop, is_after, _)), ..) => Verdict::NotChecked(stop, is_after),
            (_, Some(stop), _) if self.valid == 0 => Verdict::NotChecked(
                Stop { message: format!("no input was found on which it is defined: {}", stop.message), ..stop },
                false,
            ),
            (.., Some((_, error))) => Verdict::Rounding { inputs: self.valid, error },
            _ => Verdict::Same { inputs: self.valid, are_all: self.all == Some(self.drawn) },
        }
    }

    fn counterexample(
        &mut self,
        contexts: [&Context; 2],
        inputs: Vec<Value>,
        difference: Difference,
    ) -> Counterexample {
        let records = [0, 1].map(|side| {
            let record = |state: &mut State| state.record = Some(Record::default());
            self.pair
                .run(side, contexts, &inputs, (&mut self.work, self.effort.run), record)
                .1
                .record
                .unwrap_or_default()
        });
        let output = if let Some(Output::Result(at)) = difference.place { self.pair.outputs.get(at) } else { None };
        Counterexample {
            inputs: self
                .pair
                .input_names
                .iter()
                .cloned()
                .zip(inputs)
                .map(|(name, value)| Input { name, value })
                .collect(),
            difference: difference.words,
            outputs: output.map_or([None; 2], |output| output.1),
            failing_op: difference.stop.and_then(|stop| stop.op),
            is_reachable: self.pair.is_reachable,
            records,
        }
    }
}
