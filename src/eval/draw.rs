//! Inputs that are drawn from a seed.

use fastrand::Rng;

use super::call::lookup;
use super::data::{
    Complex, Done, Element, Numbers, Scalar, Tensor, Value, ValueType, count, from_ordinal, limit, ordinal, unsupported,
};
use super::program::Program;
use super::rows::Class;
use crate::ir::Context;

/// What kind of numbers are drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// Whole numbers from -8 to 8, on which arithmetic is exact.
    Small,
    /// 0 to 3, or a permutation. These are likely to be valid as indices and sizes.
    Indices,
    /// Floats from -1 to 1, and integers from 0 to 7.
    Unit,
    /// Above 0 and at most 1; the smaller the larger the tensor is, so that the sums of a deep model stay finite.
    Positive,
    /// Of either sign and of many magnitudes.
    Wide,
    /// Each input is one edge value. Trials go through their combinations in order.
    Corner(u64),
    Edges,
    /// Small, but for one edge value.
    OneEdge,
    /// The program's own constants, and their neighbours.
    NearConstants,
    AnyBits,
    /// The bits of all inputs together, taken from this number.
    Counted(u64),
}

pub struct Drawer<'a> {
    pub random: Rng,
    pub style: Style,
    /// The size of every `?`; or `None`, and each gets its own.
    pub size: Option<i64>,
    pub constants: &'a [Scalar],
}

/// Some of the numbers in the constants of `program`.
pub fn constants(program: &Program, context: &Context) -> Vec<Scalar> {
    let constants = program.instructions().filter(|it| it.row.is_ok_and(|row| row.class == Class::Constant));
    let elements = constants.take(16).filter_map(|it| context.elements(lookup(context, it.dictionaries, "value")?));
    elements.flat_map(|it| it.stored().take(4)).map(Scalar::from).collect()
}

fn edges(element: Element) -> Vec<Scalar> {
    let Some(kind) = element.float_kind() else {
        let (least, most) = element.range();
        let width = i128::from(element.width());
        let middle = 1i128 << (width - 1);
        return [0, 1, -1, 2, least, most, least + 1, most - 1, middle, width, width - 1].map(Scalar::Int).into();
    };
    let largest = element.largest_finite();
    let smallest_normal = from_ordinal(kind, 1 << kind.mantissa_bits().unwrap_or(0));
    let sizes = [0.0, 1.0, f64::INFINITY, largest, from_ordinal(kind, 1), 0.5];
    sizes
        .into_iter()
        .flat_map(|size| [size, -size])
        .chain([f64::NAN, smallest_normal, 2.0])
        .map(Scalar::Float)
        .collect()
}

impl Drawer<'_> {
    /// A value for each input of `program`. One that is the shape of a result gets the sizes in that result's type.
    pub fn inputs(&mut self, program: &Program) -> Done<Vec<Value>> {
        let mut values: Vec<_> = program.inputs().iter().map(|slot| self.value(&slot.ty)).collect::<Done<_>>()?;
        let entry = program.functions[0].body.blocks.iter().take(1).flat_map(|block| &block.instructions);
        for instruction in entry.filter(|_| !matches!(self.style, Style::Counted(_) | Style::Indices)) {
            let fitting = || {
                let operand = instruction.row.ok()?.option("shape")?.strip_prefix('%')?.parse::<usize>().ok()?;
                let input = program
                    .inputs()
                    .iter()
                    .position(|it| Some(it.index) == instruction.operands.get(operand).map(|it| it.index))?;
                let dims = instruction.results.first()?.ty.numbers()?.shape.as_ref()?;
                let sizes = dims.iter().map(|dim| dim.or(self.size).unwrap_or(1));
                let ty = program.inputs()[input].ty.numbers().filter(|ty| ty.admits(&[dims.len() as i64]))?;
                Some((input, Tensor::of_ints(ty.element, &[dims.len() as i64], sizes).ok()?))
            };
            fitting().into_iter().for_each(|(input, shape)| values[input] = shape.into());
        }
        Ok(values)
    }

    fn value(&mut self, ty: &ValueType) -> Done<Value> {
        Ok(match ty {
            ValueType::Numbers(numbers) => self.tensor(numbers)?.into(),
            ValueType::Tuple(members) => Value::Tuple(members.iter().map(|it| self.value(it)).collect::<Done<_>>()?),
            ValueType::Nothing => Value::Nothing,
            ValueType::Unknown(text) => return Err(unsupported(format!("no input can be made of the type {text}"))),
        })
    }

    fn tensor(&mut self, ty: &Numbers) -> Done<Tensor> {
        let dims = ty.shape.clone().unwrap_or_else(|| vec![None; self.random.u8(0..=3).into()]);
        let shape: Vec<_> =
            dims.iter().map(|dim| dim.or(self.size).unwrap_or_else(|| self.random.i64(1..=4))).collect();
        let count = count(&shape).map_err(|stop| limit(format!("an input {}", stop.message)))?;
        let edges = edges(ty.element);
        let odd_one = self.random.u32(..count.max(1) as u32) as usize;
        let scale = (16.0 / shape.iter().rev().skip(1).product::<i64>().max(16) as f64).min(1.0)
            / if shape.len() > 1 { 8.0 } else { 1.0 };
        let stored = if matches!(self.style, Style::Corner(_)) { count.min(1) } else { count };
        // Dimensions and permutations are valid only if they are small, or all different.
        let most = self.random.i128(0..=4);
        let mut number = |index: usize| match self.style {
            Style::Indices if most == 4 => Scalar::Int(((index + odd_one) % count) as i128),
            Style::Indices => Scalar::Int(self.random.i128(0..=most)),
            Style::OneEdge if index == odd_one => self.pick(&edges),
            Style::Positive if ty.element.float_kind().is_some() => Scalar::Float((1.0 - self.random.f64()) * scale),
            _ => self.number(ty.element, &edges),
        };
        let scalars = (0..stored).map(|index| match (ty.element, &ty.quantization) {
            (Element::Complex(_), _) => Scalar::Complex(Complex::new(number(index).real(), number(index).real())),
            (element, Some(it)) => match element.fit(number(index)) {
                Scalar::Int(stored) => Scalar::Int(stored.clamp(it.range.0, it.range.1)),
                other => other,
            },
            _ => number(index),
        });
        Tensor::new(ty.element, &shape, scalars)
    }

    // Not by `usize`, whose draws differ between 32 and 64 bits.
    fn pick(&mut self, choices: &[Scalar]) -> Scalar {
        choices[self.random.u32(..choices.len() as u32) as usize]
    }

    fn number(&mut self, element: Element, edges: &[Scalar]) -> Scalar {
        let random = &mut self.random;
        match (&mut self.style, element.float_kind()) {
            (Style::Small | Style::OneEdge, _) => Scalar::Int(random.i128(-8..=8)),
            (Style::Unit, None) | (Style::Indices, _) => Scalar::Int(random.i128(0..=7)),
            (Style::Positive, _) => Scalar::Int(random.i128(1..=8)),
            (Style::Unit, Some(_)) => Scalar::Float(random.f64() * 2.0 - 1.0),
            (Style::Wide, None) => Scalar::Int((random.i64(..) >> random.u32(64 - element.width()..64)).into()),
            (Style::Wide, Some(_)) => Scalar::Float(libm::scalbn(random.f64() * 2.0 - 1.0, random.i32(-8..=12))),
            (Style::Corner(number), _) => {
                let edge = edges[(*number % edges.len() as u64) as usize];
                *number /= edges.len() as u64;
                edge
            }
            (Style::NearConstants, kind) if !self.constants.is_empty() => {
                let step = random.i128(-1..=1);
                let sign = if random.u32(..4) == 0 { -1 } else { 1 };
                match (element.fit(self.pick(self.constants)), kind) {
                    (Scalar::Int(value), _) => Scalar::Int(sign * value + step),
                    (near, Some(kind)) => Scalar::Float(from_ordinal(kind, sign * ordinal(kind, near.real()) + step)),
                    (other, None) => other,
                }
            }
            (Style::Edges | Style::NearConstants, _) => self.pick(edges),
            (Style::AnyBits, _) => element.decode(random.u64(..)),
            (Style::Counted(bits), _) => {
                let scalar = element.decode(*bits);
                *bits = bits.checked_shr(element.width()).unwrap_or(0);
                scalar
            }
        }
    }
}
