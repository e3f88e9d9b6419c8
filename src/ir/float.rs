//! MLIR's float types, and how a value is rounded to each.
//!
//! One routine serves every format, since `rustc_apfloat` lacks ten of the eighteen. The tests hold it to that library.

/// One of MLIR's float types.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FloatKind(u8);

/// Which bit patterns of a format are not finite numbers.
#[derive(Clone, Copy, PartialEq)]
enum Specials {
    /// Those of the highest exponent, as in IEEE 754.
    Ieee,
    /// All ones is NaN, and there is no infinity.
    AllOnes,
    /// What would be -0 is NaN, and there is no infinity.
    NegativeZero,
    None,
}

#[derive(Clone, Copy)]
enum Format {
    Binary {
        mantissa: u32,
        bias: i32,
        specials: Specials,
    },
    /// Eight bits of exponent and nothing else.
    PowerOfTwo,
    /// More than an `f64` holds.
    Wide,
}

const fn binary(mantissa: u32, bias: i32, specials: Specials) -> Format {
    Format::Binary { mantissa, bias, specials }
}

const FLOATS: &[(&str, u32, Format)] = &[
    ("f32", 32, binary(23, 127, Specials::Ieee)),
    ("f64", 64, binary(52, 1023, Specials::Ieee)),
    ("f16", 16, binary(10, 15, Specials::Ieee)),
    ("bf16", 16, binary(7, 127, Specials::Ieee)),
    ("tf32", 19, binary(10, 127, Specials::Ieee)),
    ("f80", 80, Format::Wide),
    ("f128", 128, Format::Wide),
    ("f8E5M2", 8, binary(2, 15, Specials::Ieee)),
    ("f8E4M3", 8, binary(3, 7, Specials::Ieee)),
    ("f8E3M4", 8, binary(4, 3, Specials::Ieee)),
    ("f8E4M3FN", 8, binary(3, 7, Specials::AllOnes)),
    ("f8E5M2FNUZ", 8, binary(2, 16, Specials::NegativeZero)),
    ("f8E4M3FNUZ", 8, binary(3, 8, Specials::NegativeZero)),
    ("f8E4M3B11FNUZ", 8, binary(3, 11, Specials::NegativeZero)),
    ("f8E8M0FNU", 8, Format::PowerOfTwo),
    ("f6E2M3FN", 6, binary(3, 1, Specials::None)),
    ("f6E3M2FN", 6, binary(2, 3, Specials::None)),
    ("f4E2M1FN", 4, binary(1, 1, Specials::None)),
];

fn exponent_of(value: f64) -> i32 {
    (value.to_bits() >> 52 & 0x7ff) as i32 - 1023
}

impl FloatKind {
    /// `f32`
    pub const F32: FloatKind = FloatKind(0);
    /// `f64`
    pub const F64: FloatKind = FloatKind(1);

    /// The type of that name, such as `bf16`.
    pub fn from_name(name: &str) -> Option<Self> {
        FLOATS.iter().position(|float| float.0 == name).map(|index| FloatKind(index as u8))
    }

    /// Such as `bf16`.
    pub fn name(self) -> &'static str {
        FLOATS[self.0 as usize].0
    }

    /// In bits.
    pub fn width(self) -> u32 {
        FLOATS[self.0 as usize].1
    }

    /// Whether [`Context::fit`](super::Context::fit) rounds to this type exactly. It does for all but `f80` and `f128`,
    /// whose values are kept as an `f64` has them.
    pub fn is_ieee(self) -> bool {
        !matches!(self.format(), Format::Wide)
    }

    /// How many bits follow the point; `None` for `f80` and `f128`.
    pub fn mantissa_bits(self) -> Option<u32> {
        match self.format() {
            Format::Binary { mantissa, .. } => Some(mantissa),
            Format::PowerOfTwo => Some(0),
            Format::Wide => None,
        }
    }

    fn format(self) -> Format {
        FLOATS[self.0 as usize].2
    }

    /// The nearest value of this type, ties to even.
    pub fn round(self, value: f64) -> f64 {
        match self {
            Self::F32 if !value.is_nan() => f64::from(value as f32),
            _ => self.encode(value).and_then(|bits| self.decode(bits)).unwrap_or(value),
        }
    }

    /// The bits of the nearest value of this type. Where there is no infinity, too large a value becomes NaN, and where
    /// there is no NaN either, the largest number.
    pub fn encode(self, value: f64) -> Option<u64> {
        let (mantissa, bias, specials) = match self.format() {
            _ if self == Self::F64 => return Some(value.to_bits()),
            Format::Binary { mantissa, bias, specials } => (mantissa, bias, specials),
            Format::PowerOfTwo if value > 0.0 => return Some((exponent_of(value / 0.75) + 127).clamp(0, 0xff) as u64),
            Format::PowerOfTwo => return Some(0xff),
            Format::Wide => return None,
        };
        let sign_bit = 1 << (self.width() - 1);
        let sign = if value.is_sign_negative() { sign_bit } else { 0 };
        let infinity = (sign_bit - 1) >> mantissa << mantissa;
        let exponent = exponent_of(value).clamp(1 - bias, 2 * bias + 4);
        let units = (value.abs() * 2f64.powi(mantissa as i32 - exponent)).round_ties_even() as u64;
        // The leading one of `units` completes the exponent, and so does a carry.
        let magnitude =
            if value.is_nan() { u64::MAX } else { (((exponent + bias - 1) as u64) << mantissa).saturating_add(units) };
        Some(match specials {
            Specials::Ieee if value.is_nan() => {
                sign | infinity | ((value.to_bits() & ((1 << 52) - 1)) >> (52 - mantissa)).max(1)
            }
            Specials::Ieee => sign | magnitude.min(infinity),
            Specials::None if value.is_nan() => 0,
            Specials::AllOnes | Specials::None => sign | magnitude.min(sign_bit - 1),
            Specials::NegativeZero if magnitude >= sign_bit => sign_bit,
            Specials::NegativeZero if magnitude == 0 => 0,
            Specials::NegativeZero => sign | magnitude,
        })
    }

    /// The value that has these bits.
    pub fn decode(self, bits: u64) -> Option<f64> {
        let (mantissa, bias, specials) = match self.format() {
            _ if self == Self::F64 => return Some(f64::from_bits(bits)),
            Format::Binary { mantissa, bias, specials } => (mantissa, bias, specials),
            Format::PowerOfTwo => {
                return Some(if bits & 0xff == 0xff { f64::NAN } else { 2f64.powi((bits & 0xff) as i32 - 127) });
            }
            Format::Wide => return None,
        };
        let sign_bit = 1 << (self.width() - 1);
        let unsigned = bits & (sign_bit - 1);
        let fraction = bits & ((1 << mantissa) - 1);
        let magnitude = match (specials, unsigned >> mantissa) {
            (Specials::Ieee, exponent) if exponent == (sign_bit - 1) >> mantissa => {
                0x7ff << 52 | fraction << (52 - mantissa)
            }
            (Specials::AllOnes, _) if unsigned == sign_bit - 1 => f64::NAN.to_bits(),
            (Specials::NegativeZero, _) if unsigned == 0 && bits & sign_bit != 0 => return Some(f64::NAN),
            (_, 0) => (fraction as f64 * 2f64.powi(1 - bias - mantissa as i32)).to_bits(),
            (_, exponent) => (exponent + 1023 - bias as u64) << 52 | fraction << (52 - mantissa),
        };
        Some(f64::from_bits(u64::from(bits & sign_bit != 0) << 63 | magnitude))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rounding_to_f32_agrees_with_the_hardware() {
        let mut random = fastrand::Rng::with_seed(1);
        let special = [0.0, -0.0, 1e-46, 1e-40, 3.4028235677973366e38, 1e300, f64::NEG_INFINITY];
        let drawn = (0..20_000).map(|_| (random.f64() - 0.5) * 2f64.powi(random.i32(-160..140)));
        for value in special.into_iter().chain(drawn) {
            assert_eq!(FloatKind::F32.encode(value), Some((value as f32).to_bits().into()), "{value}");
            assert_eq!(FloatKind::F32.round(value).to_bits(), f64::from(value as f32).to_bits(), "{value}");
        }
    }

    #[test]
    fn every_value_of_a_small_type_survives_decoding() {
        for kind in (0..FLOATS.len() as u8).map(FloatKind).filter(|kind| kind.width() <= 16) {
            for bits in 0..1 << kind.width() {
                assert_eq!(kind.encode(kind.decode(bits).unwrap()), Some(bits), "{}", kind.name());
            }
        }
    }

    #[test]
    fn rounding_agrees_with_llvms() {
        use rustc_apfloat::ieee::{BFloat, Double, Float8E4M3FN, Float8E5M2, Half};
        use rustc_apfloat::{Float, FloatConvert};
        fn check<T: Float>(name: &str, value: f64)
        where
            Double: FloatConvert<T>,
        {
            let theirs: T = Double::from_bits(value.to_bits().into()).convert(&mut false).value;
            let ours = FloatKind::from_name(name).unwrap().encode(value);
            assert_eq!(ours, Some(theirs.to_bits() as u64), "{value} in {name}");
        }
        let mut random = fastrand::Rng::with_seed(2);
        // Few significant bits make ties common.
        for value in (0..20_000).map(|_| f64::from(random.i16(..) >> random.u8(..15)) * 2f64.powi(random.i32(-40..12)))
        {
            check::<Half>("f16", value);
            check::<BFloat>("bf16", value);
            check::<Float8E5M2>("f8E5M2", value);
            check::<Float8E4M3FN>("f8E4M3FN", value);
        }
    }

    #[test]
    fn each_type_has_its_largest_value_and_its_own_overflow() {
        let cases = [
            ("f16", 65504.0, f64::INFINITY),
            ("f8E4M3FN", 448.0, f64::NAN),
            ("f8E4M3FNUZ", 240.0, f64::NAN),
            ("f8E5M2FNUZ", 57344.0, f64::NAN),
            ("f8E4M3B11FNUZ", 30.0, f64::NAN),
            ("f6E3M2FN", 28.0, 28.0),
            ("f4E2M1FN", 6.0, 6.0),
        ];
        for (name, largest, beyond) in cases {
            let kind = FloatKind::from_name(name).unwrap();
            assert_eq!(kind.round(largest), largest, "{name}");
            assert_eq!(kind.round(largest * 1.3).to_bits(), beyond.to_bits(), "{name}");
        }
    }
}
