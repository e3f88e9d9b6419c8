//! One number, and the type that it has.

use crate::ir::{Context, FloatKind, Number, Signedness, Type, TypeId};

pub type Complex = num_complex::Complex64;

/// The type of the numbers in a tensor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Element {
    /// Of at most 64 bits. `index` has 64.
    Int {
        /// In bits.
        width: u32,
        /// True of `uiN` and `i1`.
        is_unsigned: bool,
    },
    /// Any that an `f64` can hold.
    Float(FloatKind),
    /// With the type of each part.
    Complex(FloatKind),
}

/// One element of a tensor.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Scalar {
    /// Signed unless its type is unsigned.
    Int(i128),
    /// Rounded to its type.
    Float(f64),
    /// Both parts rounded.
    Complex(Complex),
    /// Poison, or memory that nothing has written.
    Poison,
}

impl Element {
    pub(crate) const BOOL: Element = Element::Int { width: 1, is_unsigned: true };
    pub(crate) const INDEX: Element = Element::Int { width: 64, is_unsigned: false };

    pub(crate) fn of(context: &Context, ty: TypeId) -> Option<Self> {
        Some(match context[ty] {
            Type::Index => Element::INDEX,
            Type::Integer { width: 1, signedness: Signedness::Signless } => Element::BOOL,
            Type::Integer { width: width @ 1..=64, signedness } => {
                Element::Int { width, is_unsigned: signedness == Signedness::Unsigned }
            }
            Type::Float(kind) if kind.is_ieee() => Element::Float(kind),
            Type::Complex(part) => Element::Complex(Element::of(context, part)?.float_kind()?),
            _ => return None,
        })
    }

    /// How many words hold one element.
    pub(crate) fn parts(self) -> usize {
        1 + usize::from(matches!(self, Element::Complex(_)))
    }

    /// In bits; of one part, if it is complex.
    pub(crate) fn width(self) -> u32 {
        match self {
            Element::Int { width, .. } => width,
            Element::Float(kind) | Element::Complex(kind) => kind.width(),
        }
    }

    pub(crate) fn float_kind(self) -> Option<FloatKind> {
        if let Element::Float(kind) | Element::Complex(kind) = self { Some(kind) } else { None }
    }

    /// The same bits, read with or without a sign.
    pub(crate) fn with_sign(self, is_unsigned: bool) -> Self {
        if let Element::Int { width, .. } = self { Element::Int { width, is_unsigned } } else { self }
    }

    /// `value` modulo the size of an integer type.
    pub(crate) fn wrap(self, value: i128) -> i128 {
        let spare = 64 - self.width();
        match self {
            Element::Int { is_unsigned: true, .. } => ((value as u64) << spare >> spare).into(),
            _ => ((value as i64) << spare >> spare).into(),
        }
    }

    /// The least and the greatest value of an integer type.
    pub(crate) fn range(self) -> (i128, i128) {
        match self {
            Element::Int { width, is_unsigned: true } => (0, (1 << width) - 1),
            _ => (-1 << (self.width() - 1), (1 << (self.width() - 1)) - 1),
        }
    }

    /// The least and the greatest value, which are infinite where the type has infinities.
    pub(crate) fn extremes(self) -> [Scalar; 2] {
        let Some(kind) = self.float_kind() else { return [self.range().0, self.range().1].map(Scalar::Int) };
        let has_infinity = kind.round(f64::INFINITY).is_infinite();
        let most = if has_infinity { f64::INFINITY } else { self.largest_finite() };
        [-most, most].map(Scalar::Float)
    }

    /// 0 for an integer type.
    pub(crate) fn largest_finite(self) -> f64 {
        let Some(kind) = self.float_kind() else { return 0.0 };
        let top = (1u64 << (kind.width() - 1)) - 1;
        let below_infinity = kind.encode(f64::INFINITY).unwrap_or(1).wrapping_sub(1) & top;
        let candidates = [top, top - 1, below_infinity].into_iter().filter_map(|bits| kind.decode(bits));
        candidates.filter(|value| value.is_finite()).fold(0.0, f64::max)
    }

    /// `scalar` as a value of this type. An integer wraps, and a float that becomes one is truncated and saturates.
    pub(crate) fn fit(self, scalar: Scalar) -> Scalar {
        match (self, scalar) {
            (_, Scalar::Poison) => Scalar::Poison,
            (Element::Int { .. }, Scalar::Int(value)) => Scalar::Int(self.wrap(value)),
            (Element::BOOL, _) => Scalar::Int(scalar.is_true().into()),
            (Element::Int { .. }, _) => Scalar::Int((scalar.real() as i128).clamp(self.range().0, self.range().1)),
            (Element::Float(kind), _) => Scalar::Float(round(kind, scalar)),
            (Element::Complex(kind), _) => {
                Scalar::Complex(Complex::new(round(kind, scalar), kind.round(scalar.complex().im)))
            }
        }
    }

    /// Of an integer or a float.
    pub(crate) fn encode(self, scalar: Scalar) -> Option<u64> {
        match (self, scalar) {
            (Element::Float(kind), Scalar::Float(value)) => kind.encode(value),
            (_, Scalar::Int(value)) => Some(self.with_sign(true).wrap(value) as u64),
            _ => None,
        }
    }

    /// The integer or float that has the low bits of `bits`.
    pub(crate) fn decode(self, bits: u64) -> Scalar {
        match self.float_kind() {
            Some(kind) => kind.decode(bits & u64::MAX >> (64 - kind.width())).map_or(Scalar::Poison, Scalar::Float),
            None => Scalar::Int(self.wrap(bits.into())),
        }
    }
}

/// The real part, rounded once.
fn round(kind: FloatKind, scalar: Scalar) -> f64 {
    match scalar {
        // An `f64` would round it first. Bits that it cannot hold are kept as one odd bit, which breaks ties rightly.
        Scalar::Int(value) if kind != FloatKind::F64 && value.unsigned_abs() >> 53 != 0 => {
            let size = value.unsigned_abs();
            let odd = (size >> 11 | u128::from(size & 0x7ff != 0)) << 11;
            kind.round((odd as f64).copysign(value as f64))
        }
        _ => kind.round(scalar.real()),
    }
}

impl Scalar {
    /// Its value or its real part; NaN for poison.
    pub fn real(self) -> f64 {
        self.complex().re
    }

    pub(crate) fn complex(self) -> Complex {
        match self {
            Scalar::Int(value) => (value as f64).into(),
            Scalar::Float(value) => value.into(),
            Scalar::Complex(value) => value,
            Scalar::Poison => f64::NAN.into(),
        }
    }

    /// As in a conversion, an imaginary part is ignored.
    pub(crate) fn is_true(self) -> bool {
        self.real() != 0.0
    }

    pub(crate) fn is_nan(self) -> bool {
        matches!(self, Scalar::Float(_) | Scalar::Complex(_)) && self.complex().is_nan()
    }
}

impl From<Number> for Scalar {
    fn from(number: Number) -> Self {
        match number {
            Number::Int(value) => Scalar::Int(value),
            Number::Float(bits) => Scalar::Float(f64::from_bits(bits)),
        }
    }
}

/// How many values of `kind` lie between 0 and `value`, with its sign.
pub fn ordinal(kind: FloatKind, value: f64) -> i128 {
    let size = match kind {
        FloatKind::F32 => (value.abs() as f32).to_bits().into(),
        _ => kind.encode(value.abs()).unwrap_or(0),
    };
    if value < 0.0 { -i128::from(size) } else { size.into() }
}

/// The inverse of [`ordinal`]. Beyond the largest number it gives an infinity or NaN.
pub fn from_ordinal(kind: FloatKind, ordinal: i128) -> f64 {
    let bits = Some(ordinal.unsigned_abs() as u64).filter(|bits| bits >> (kind.width() - 1) == 0);
    bits.and_then(|bits| kind.decode(bits)).unwrap_or(f64::NAN).copysign(ordinal as f64)
}
