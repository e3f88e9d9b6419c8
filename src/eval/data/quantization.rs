//! Uniformly quantized types: integers that stand for floats.

use fastrand::Rng;

use super::element::{Element, Scalar};
use super::stop::{Done, ensure};
use super::tensor::Tensor;
use crate::ir::{Context, FloatKind, Quantized, Signedness};

#[derive(Clone, Debug, PartialEq)]
pub struct Quantization {
    pub storage: Element,
    pub expressed: FloatKind,
    /// The least and the greatest integer that is stored.
    pub range: (i128, i128),
    pub axis: Option<usize>,
    /// Each with its zero point.
    scales: Vec<(f64, i64)>,
}

impl Quantization {
    /// `None` unless it is uniform, for the whole tensor or along one axis.
    pub fn of(context: &Context, ty: &Quantized) -> Option<Self> {
        let (types, _) = ty.spelling.0.strip_prefix("!quant.uniform<")?.split_once(',')?;
        let (width, signedness) = ty.storage.filter(|(width, _)| (2..=64).contains(width) && !types.contains('{'))?;
        let storage = Element::Int { width, is_unsigned: signedness == Signedness::Unsigned };
        let range = match types.split(['<', '>']).nth(1).and_then(|bounds| bounds.split_once(':')) {
            Some((least, most)) => (least.trim().parse().ok()?, most.trim().parse().ok()?),
            None => storage.range(),
        };
        let expressed = Element::of(context, ty.expressed?)?.float_kind()?;
        let scales: Vec<_> = ty.scales.iter().map(|&(scale, zero)| (f64::from_bits(scale), zero)).collect();
        let axis = ty.axis.map(|axis| axis as usize);
        let is_sound =
            !scales.is_empty() && storage.range().0 <= range.0 && range.0 <= range.1 && range.1 <= storage.range().1;
        is_sound.then_some(Quantization { storage, expressed, range, axis, scales })
    }

    /// `compute` of each element that is not poison, with its scale and zero point.
    fn map(&self, tensor: &Tensor, element: Element, mut compute: impl FnMut(f64, f64, f64) -> f64) -> Done<Tensor> {
        let stride = match self.axis {
            Some(axis) => {
                ensure(tensor.shape().get(axis) == Some(&(self.scales.len() as i64)), "has too few or many scales")?;
                tensor.view().strides[axis] as usize
            }
            None => usize::MAX,
        };
        let scalars = tensor.scalars().enumerate().map(|(index, scalar)| {
            let (scale, zero) = self.scales[index / stride % self.scales.len()];
            match scalar {
                Scalar::Poison => scalar,
                _ => Scalar::Float(compute(scalar.real(), self.expressed.round(scale), zero as f64)),
            }
        });
        Tensor::new(element, tensor.shape(), scalars)
    }

    pub fn dequantize(&self, tensor: &Tensor) -> Done<Tensor> {
        self.map(tensor, Element::Float(self.expressed), |stored, scale, zero| (stored - zero) * scale)
    }

    /// With `noise`, a number between two steps may go to either.
    pub fn quantize(&self, tensor: &Tensor, ties_away: bool, mut noise: Option<&mut Rng>) -> Done<Tensor> {
        self.map(tensor, self.storage, |value, scale, zero| {
            let steps = self.expressed.round(value / scale);
            let stored = match &mut noise {
                Some(random) if (steps - steps.round()).abs() > 0.01 => steps.floor() + f64::from(random.bool()) + zero,
                _ if ties_away => steps.round() + zero,
                _ => self.expressed.round(steps + zero).round_ties_even(),
            };
            stored.clamp(self.range.0 as f64, self.range.1 as f64)
        })
    }
}
