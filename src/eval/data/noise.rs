//! Rounding errors made on purpose. How far they move a result tells how far rounding alone can move it.

use fastrand::Rng;

use super::element::{Complex, Scalar, from_ordinal, ordinal};
use super::pointwise::map;
use super::stop::Done;
use super::tensor::Tensor;
use crate::ir::FloatKind;

/// Whether it has so few digits that a sum or product of such numbers, if it is one too, is exact.
fn is_short_float(kind: FloatKind, value: f64) -> bool {
    let bound = (2u64 << kind.mantissa_bits().unwrap_or(0)) as f64;
    !value.is_finite() || (value * 4.0).fract() == 0.0 && value.abs() * 16.0 < bound
}

/// Whether arithmetic on it needs no rounding.
pub fn is_short(tensor: &Tensor) -> bool {
    let is_short = |kind| tensor.words().iter().all(|&word| is_short_float(kind, f64::from_bits(word)));
    tensor.element().float_kind().is_none_or(is_short)
}

/// Moves finite floats by up to two units in the last place: all of them, or only those that are not short.
pub fn jitter(tensor: &Tensor, random: &mut Rng, moves_all: bool) -> Done<Tensor> {
    let Some(kind) = tensor.element().float_kind() else { return Ok(tensor.clone()) };
    let mut moved = |value: f64| match value {
        _ if !value.is_finite() || !moves_all && is_short_float(kind, value) => value,
        _ => Some(from_ordinal(kind, ordinal(kind, value) + random.i128(-2..=2)))
            .filter(|it| it.is_finite())
            .unwrap_or(value),
    };
    map([tensor], tensor.element(), |[scalar]| match scalar {
        Scalar::Float(value) => Scalar::Float(moved(value)),
        Scalar::Complex(value) => Scalar::Complex(Complex::new(moved(value.re), moved(value.im))),
        other => other,
    })
}
