//! Judges one input.
//!
//! The second program must refine the first: where the first gives poison or has undefined behaviour, it may do anything.
//! A difference counts as rounding if running both again, with rounding errors made on purpose, moves that element as far.

use std::collections::BTreeMap;
use std::rc::Rc;

use fastrand::Rng;

use super::pair::{Outcome, Output, Pair};
use crate::eval::data::{Element, Scalar, Stop, StopKind, Tensor, Value, ordinal, shape_text, subscript};
use crate::eval::machine::State;
use crate::ir::Context;

/// How often both programs are run with noise before a difference is taken to be real.
const NOISY_ROUNDS: u64 = 12;
/// A difference may be this many times what noise was seen to do.
const MARGIN: f64 = 4.0;

pub enum Finding {
    Same,
    /// The largest error in units of the last place, and in words.
    Rounding(f64, String),
    Differs(Difference),
    /// The first program is not defined on this input.
    Invalid(Stop),
    /// With whether it is the second program that could not be run.
    Unknown(Stop, bool),
}

#[derive(Clone)]
pub struct Difference {
    pub words: String,
    pub place: Option<Output>,
    pub stop: Option<Stop>,
}

/// What a trial needs from its search.
pub struct Bench<'a> {
    pub pair: &'a Pair,
    pub contexts: [&'a Context; 2],
    pub work: &'a mut u64,
    /// For one run of each program.
    pub limits: [u64; 2],
}

pub struct Trial {
    pub inputs: Vec<Value>,
    doubt: Option<Doubt>,
}

/// Elements that differ, while it is open whether rounding explains them.
struct Doubt {
    places: Vec<Output>,
    globals: BTreeMap<String, Tensor>,
    open: Vec<Gap>,
    worst: (f64, String),
    rounds: u64,
}

struct Gap {
    tensor: usize,
    index: usize,
    values: [Scalar; 2],
    /// The farthest that noise has moved either.
    spread: f64,
    /// The shape, and the element type in each program.
    like: Rc<(Vec<i64>, [Element; 2])>,
}

impl Bench<'_> {
    fn run(&mut self, side: usize, inputs: &[Value], prepare: impl FnOnce(&mut State)) -> Result<Outcome, Stop> {
        self.pair.run(side, self.contexts, inputs, (self.work, self.limits[side]), prepare).0
    }
}

fn refines(before: Scalar, after: Scalar, elements: [Element; 2]) -> bool {
    match (before, after) {
        (Scalar::Poison, _) => true,
        (_, Scalar::Poison) => false,
        (Scalar::Int(a), Scalar::Int(b)) => {
            a == b || elements[0].width() == elements[1].width() && a == elements[0].wrap(b)
        }
        _ => before.real().to_bits() == after.real().to_bits() || before.is_nan() && after.is_nan(),
    }
}

impl Gap {
    /// In units of the last place, or for integers in ones.
    fn size(&self) -> f64 {
        let [a, b] = self.values.map(Scalar::real);
        let narrowest = self.like.1.iter().filter_map(|it| it.float_kind()).min_by_key(|kind| kind.mantissa_bits());
        match narrowest {
            _ if !a.is_finite() || !b.is_finite() => f64::INFINITY,
            Some(kind) => (ordinal(kind, a) - ordinal(kind, b)).abs() as f64,
            None => (a - b).abs(),
        }
    }

    /// Whether it is too small for noise to be needed: the last place, or an underflow. Zeros of two signs are not.
    fn is_last_place(&self) -> bool {
        let [a, b] = self.values.map(Scalar::real);
        let is_tiny = |element: &Element| {
            let Some((kind, bits @ 7..)) = element.float_kind().and_then(|it| Some((it, it.mantissa_bits()?))) else {
                return false;
            };
            self.size() <= 1.0 || [a, b].iter().all(|it| it.is_finite() && ordinal(kind, it.abs()) >> bits == 0)
        };
        a != b && self.like.1.iter().all(is_tiny)
    }

    fn words(&self, name: &str) -> String {
        let subscript = subscript(&self.like.0, self.index);
        format!("{name}{subscript} is {}", self.numbers())
    }

    fn numbers(&self) -> String {
        let [before, after] = [0, 1].map(|side| self.like.1[side].text(self.values[side]));
        format!("{before} before and {after} after")
    }
}

fn differs(words: String, place: Option<Output>) -> Option<Finding> {
    Some(Finding::Differs(Difference { words, place, stop: None }))
}

impl Trial {
    pub fn new(inputs: Vec<Value>) -> Self {
        Trial { inputs, doubt: None }
    }

    /// Runs each program about once. `None` if it must be called again.
    pub fn advance(&mut self, bench: &mut Bench) -> Option<Finding> {
        let Some(doubt) = &mut self.doubt else { return self.begin(bench) };
        doubt.rounds += 1;
        let mut met = Vec::new();
        for side in 0..2 {
            let noise = |state: &mut State| {
                state.noise = Some(Rng::with_seed(2 * doubt.rounds + side as u64));
                state.work_limit = state.work_limit.saturating_mul(32);
            };
            let Ok(outcome) = bench.run(side, &self.inputs, noise) else { continue };
            met.push(outcome.met);
            let tensors = outcome.aligned(&doubt.globals);
            doubt.open.retain_mut(|gap| {
                let Some((_, tensor)) = tensors.get(gap.tensor).filter(|it| it.1.shape() == gap.like.0) else {
                    return true;
                };
                let noisy = tensor.get(gap.index);
                let moved = (noisy.real() - gap.values[side].real()).abs();
                gap.spread = gap.spread.max(if moved.is_finite() { moved } else { 0.0 });
                let distance = (gap.values[0].real() - gap.values[1].real()).abs();
                let meets_other = noisy != Scalar::Poison && refines(noisy, gap.values[1 - side], gap.like.1);
                !(meets_other || gap.spread > 0.0 && distance <= MARGIN * gap.spread)
            });
        }
        // Flags that allow another formula allow it to overflow elsewhere.
        let is_excused = met.len() == 2 && met[0].approximation && (met[0].overflow || met[1].overflow);
        match doubt.open.first() {
            _ if is_excused => Some(Finding::Same),
            None => Some(Finding::Rounding(doubt.worst.0, doubt.worst.1.clone())),
            Some(gap) if doubt.rounds >= NOISY_ROUNDS => {
                let place = &doubt.places[gap.tensor];
                differs(gap.words(&bench.pair.name(place)), Some(place.clone()))
            }
            Some(_) => None,
        }
    }

    fn begin(&mut self, bench: &mut Bench) -> Option<Finding> {
        let is_the_programs = |stop: &Stop| matches!(stop.kind, StopKind::Undefined | StopKind::Assertion);
        let before = match bench.run(0, &self.inputs, |_| {}) {
            Ok(outcome) => outcome,
            Err(stop) => {
                return Some(if is_the_programs(&stop) {
                    Finding::Invalid(stop)
                } else {
                    Finding::Unknown(stop, false)
                });
            }
        };
        let after = match bench.run(1, &self.inputs, |_| {}) {
            Ok(outcome) => outcome,
            Err(stop) if is_the_programs(&stop) => {
                let words = format!("it is defined before, and after it {}", stop.message);
                return Some(Finding::Differs(Difference { words, place: None, stop: Some(stop) }));
            }
            Err(stop) => return Some(Finding::Unknown(stop, true)),
        };
        let globals =
            before.globals.iter().chain(&after.globals).map(|(name, it)| (name.clone(), it[0].clone())).collect();
        let [old, new] = [&before, &after].map(|outcome| outcome.aligned(&globals));
        if old.len() != new.len() {
            return differs(format!("there are {} values before and {} after", old.len(), new.len()), None);
        }
        let mut open = Vec::new();
        for (tensor, ((place, a), (_, b))) in old.iter().zip(&new).enumerate() {
            if a.shape() != b.shape() {
                let [a, b] = [a, b].map(|it| shape_text(it.shape()));
                return differs(
                    format!("the shape of {} is {a} before and {b} after", bench.pair.name(place)),
                    Some(place.clone()),
                );
            }
            let like = Rc::new((a.shape().to_vec(), [a.element(), b.element()]));
            let count = if a.is_splat() && b.is_splat() { a.count().min(1) } else { a.count() };
            let different = (0..count).filter(|&index| !refines(a.get(index), b.get(index), like.1));
            // More would only take memory.
            let gaps = different.take(1 << 16);
            open.extend(gaps.map(|index| Gap {
                tensor,
                index,
                values: [a.get(index), b.get(index)],
                spread: 0.0,
                like: like.clone(),
            }));
        }
        for zero in [0.0, -0.0].into_iter().filter(|_| before.met.ignored_sign_of_zero) {
            let Some(Ok(other)) =
                (!open.is_empty()).then(|| bench.run(0, &self.inputs, |state| state.zero = Some(zero)))
            else {
                continue;
            };
            let tensors = other.aligned(&globals);
            open.retain(|gap| {
                let tensor = tensors.get(gap.tensor).filter(|it| it.1.shape() == gap.like.0);
                tensor.is_none_or(|it| !refines(it.1.get(gap.index), gap.values[1], gap.like.1))
            });
        }
        let places: Vec<_> = old.into_iter().map(|it| it.0).collect();
        let Some(worst) = open.iter().max_by(|a, b| a.size().total_cmp(&b.size())) else { return Some(Finding::Same) };
        let size = match worst.size() {
            f64::INFINITY => "unbounded".into(),
            size if worst.like.1[0].float_kind().is_some() => format!("{size} ulp"),
            size => size.to_string(),
        };
        let worst = (worst.size(), format!("{size} ({})", worst.numbers()));
        open.retain(|gap| !gap.is_last_place());
        if open.is_empty() {
            return Some(Finding::Rounding(worst.0, worst.1));
        }
        self.doubt = Some(Doubt { places, globals, open, worst, rounds: 0 });
        None
    }
}
