//! Functions applied to each element of tensors.

use super::element::{Element, Scalar};
use super::functions::{Fault, Function};
use super::stop::{Done, undefined, unsupported};
use super::tensor::Tensor;

/// Whether an op takes the bits of an integer as signed.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Reading {
    #[default]
    AsTyped,
    Signed,
    Unsigned,
}

impl Reading {
    pub fn of(self, element: Element) -> Element {
        if self == Reading::AsTyped { element } else { element.with_sign(self == Reading::Unsigned) }
    }
}

/// How an op treats integers.
#[derive(Clone, Copy, Debug, Default)]
pub struct Mode {
    pub reading: Reading,
    /// `nsw` and `nuw`: a result that wraps when read that way is poison.
    pub no_signed_wrap: bool,
    pub no_unsigned_wrap: bool,
    /// A division or a shift that drops bits gives poison.
    pub is_exact: bool,
    /// Dividing by zero gives a value that the implementation picks, in place of undefined behaviour.
    pub never_traps: bool,
    /// The sum of booleans is their "or".
    pub saturates_booleans: bool,
}

/// Stretches tensors to one shape, as NumPy does.
pub fn broadcast_together(tensors: &[&Tensor]) -> Done<Vec<Tensor>> {
    let mut shape = vec![1; tensors.iter().map(|tensor| tensor.rank()).max().unwrap_or(0)];
    for tensor in tensors {
        for (size, &own) in shape.iter_mut().rev().zip(tensor.shape().iter().rev()).filter(|(_, own)| **own != 1) {
            *size = own;
        }
    }
    tensors.iter().map(|tensor| tensor.broadcast_to(&shape)).collect()
}

/// `compute` of the same element of each tensor, after broadcasting. It is given poison too.
pub fn map<const N: usize>(
    tensors: [&Tensor; N],
    element: Element,
    mut compute: impl FnMut([Scalar; N]) -> Scalar,
) -> Done<Tensor> {
    let stretched;
    let mut tensors = tensors;
    if tensors.iter().any(|tensor| tensor.shape() != tensors[0].shape()) {
        stretched = broadcast_together(&tensors)?;
        tensors = std::array::from_fn(|index| &stretched[index]);
    }
    let count = tensors[0].count().min(if tensors.iter().all(|it| it.is_splat()) { 1 } else { usize::MAX });
    Tensor::new(element, tensors[0].shape(), (0..count).map(|index| compute(tensors.map(|it| it.get(index)))))
}

/// To another element type. A number that becomes a boolean is true unless it is 0.
pub fn convert(tensor: &Tensor, element: Element) -> Done<Tensor> {
    match element {
        _ if tensor.element() == element => Ok(tensor.clone()),
        Element::BOOL => {
            map([tensor], element, |[it]| if it == Scalar::Poison { it } else { Scalar::Int(it.is_true().into()) })
        }
        _ => map([tensor], element, |[it]| it),
    }
}

pub fn unary(name: &str, a: &Tensor) -> Done<Tensor> {
    binary(name, a, a)
}

pub fn binary(name: &str, a: &Tensor, b: &Tensor) -> Done<Tensor> {
    let function = Function::named(name).ok_or_else(|| unsupported(format!("uses the unknown function `{name}`")))?;
    apply(function, a, b, Mode { saturates_booleans: true, ..Mode::default() })
}

/// The result has the element type of `a`.
pub fn apply(function: &Function, a: &Tensor, b: &Tensor, mode: Mode) -> Done<Tensor> {
    let element = a.element();
    let lacking = |kind: &str| unsupported(format!("cannot be evaluated on {kind}"));
    match element {
        Element::Float(kind) => {
            let compute = function.floats.ok_or_else(|| lacking("floats"))?;
            let compute = |a: f64, b: f64| match compute(a, b) {
                // The sign of a fresh NaN depends on the processor, and a result must not.
                result if result.is_nan() && function.rounds => {
                    if a.is_nan() {
                        a
                    } else if b.is_nan() {
                        b
                    } else {
                        kind.round(f64::NAN)
                    }
                }
                result if result.is_nan() && !a.is_nan() && !b.is_nan() => kind.round(f64::NAN),
                result => kind.round(result),
            };
            if a.shape() != b.shape() || b.element() != element || a.has_poison() || b.has_poison() {
                return map([a, b], element, |pair| {
                    strictly(pair, |[a, b]| Scalar::Float(compute(a.real(), b.real())))
                });
            }
            let word = |&a: &u64, &b: &u64| compute(f64::from_bits(a), f64::from_bits(b)).to_bits();
            let words = match (a.words(), b.words()) {
                ([a], all) => all.iter().map(|b| word(a, b)).collect(),
                (all, [b]) => all.iter().map(|a| word(a, b)).collect(),
                (left, right) => left.iter().zip(right).map(|(a, b)| word(a, b)).collect(),
            };
            Ok(Tensor::from_words(element, a.shape().into(), words, Vec::new()))
        }
        Element::Complex(_) => {
            let compute = function.complexes.ok_or_else(|| lacking("complex numbers"))?;
            map([a, b], element, |pair| strictly(pair, |[a, b]| Scalar::Complex(compute(a.complex(), b.complex()))))
        }
        Element::Int { .. } => {
            function.ints.ok_or_else(|| lacking("integers"))?;
            let mut trap = None;
            let result = map([a, b], element, |pair| match on_integers(function, pair, element, mode) {
                Ok(value) => Scalar::Int(value),
                Err(Fault::Undefined(words)) if !mode.never_traps => {
                    trap = Some(words);
                    Scalar::Poison
                }
                Err(_) => Scalar::Poison,
            });
            trap.map_or(result, |words| Err(undefined(words)))
        }
    }
}

fn strictly(pair: [Scalar; 2], compute: impl FnOnce([Scalar; 2]) -> Scalar) -> Scalar {
    if pair.contains(&Scalar::Poison) { Scalar::Poison } else { compute(pair) }
}

fn on_integers(function: &Function, pair: [Scalar; 2], element: Element, mode: Mode) -> Result<i128, Fault> {
    let on_ints = function.ints.ok_or(Fault::Poison)?;
    let compute = |read: Element, a: i128, b: i128| on_ints(read.wrap(a), read.wrap(b), element.width());
    let read = mode.reading.of(element);
    let (a, b) = match pair {
        [Scalar::Int(a), Scalar::Int(b)] => (a, b),
        // A divisor that is poison might be 0.
        [_, Scalar::Int(b)] => return compute(read, 1, b).and(Err(Fault::Poison)),
        _ => return compute(read, 1, 0).map_err(|_| Fault::Undefined("divides by poison")).and(Err(Fault::Poison)),
    };
    let result = compute(read, a, b)?;
    let wraps = |is_unsigned| {
        let read = element.with_sign(is_unsigned);
        compute(read, a, b).is_ok_and(|exact| read.wrap(exact) != exact)
    };
    let drops_bits = || match function.name {
        "shift_right" => result << read.wrap(b).clamp(0, 63) != read.wrap(a),
        _ => result.wrapping_mul(read.wrap(b)) != read.wrap(a),
    };
    if mode.no_signed_wrap && wraps(false) || mode.no_unsigned_wrap && wraps(true) || mode.is_exact && drops_bits() {
        return Err(Fault::Poison);
    }
    Ok(if mode.saturates_booleans && element == Element::BOOL { result.min(1) } else { result })
}
