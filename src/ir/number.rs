//! Integers and floats, and how they wrap and round in a type.

use super::{Context, Signedness, Type, TypeId};

/// The value of a numeric attribute, or of one element.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Number {
    /// As MLIR prints it: signed, except in `i1` and `uiN`.
    Int(i128),
    /// The bits of an `f64`, so that `-0.0` is not `0.0` and a NaN is itself.
    Float(u64),
}

impl Number {
    /// A float of that value.
    pub fn float(value: f64) -> Self {
        Number::Float(value.to_bits())
    }

    /// `None` for a float, or an integer that does not fit.
    pub fn as_int(self) -> Option<i64> {
        match self {
            Number::Int(value) => value.try_into().ok(),
            Number::Float(_) => None,
        }
    }

    /// `None` for an integer.
    pub fn as_float(self) -> Option<f64> {
        match self {
            Number::Float(bits) => Some(f64::from_bits(bits)),
            Number::Int(_) => None,
        }
    }
}

impl Context {
    /// `number` as a value of the scalar type `ty`: an integer wraps, a float rounds, and an integer may become a
    /// float. `None` for a float in an integer type, or if `ty` holds no numbers.
    pub fn fit(&self, number: Number, ty: TypeId) -> Option<Number> {
        let wrap = |value: i128, width: u32, unsigned: bool| match 128u32.saturating_sub(width) {
            128 => 0,
            spare if unsigned => ((value as u128) << spare >> spare) as i128,
            spare => value << spare >> spare,
        };
        Some(match (number, &self[ty]) {
            (Number::Int(value), Type::Index) => Number::Int(wrap(value, 64, false)),
            (Number::Int(value), &Type::Integer { width, signedness }) => {
                let is_bool = width == 1 && signedness == Signedness::Signless;
                Number::Int(wrap(value, width, is_bool || signedness == Signedness::Unsigned))
            }
            (Number::Int(value), Type::Float(kind)) => Number::float(kind.round(value as f64)),
            (Number::Float(bits), Type::Float(kind)) => Number::float(kind.round(f64::from_bits(bits))),
            _ => return None,
        })
    }

    /// The number of the scalar type `ty` that has these bits.
    pub fn number_from_bits(&self, bits: u64, ty: TypeId) -> Option<Number> {
        match self[ty] {
            Type::Float(kind) => kind.decode(bits).map(Number::float),
            _ => self.fit(Number::Int(bits.into()), ty),
        }
    }

    /// The low 64 bits of `number` as a value of the scalar type `ty`.
    pub fn bits_of(&self, number: Number, ty: TypeId) -> Option<u64> {
        match (number, &self[ty]) {
            (Number::Float(bits), Type::Float(kind)) => kind.encode(f64::from_bits(bits)),
            (Number::Int(value), _) => Some(value as u64),
            _ => None,
        }
    }

    /// A literal such as `-1`, `0x7F`, `1.5e3` or `true`, as a value of the scalar type `ty`.
    pub(crate) fn parse_number(&self, literal: &str, ty: TypeId) -> Option<Number> {
        let (is_negative, digits) =
            literal.strip_prefix('-').map_or((false, literal), |rest| (true, rest.trim_start()));
        let digits = match digits {
            "true" => "1",
            "false" => "0",
            digits => digits,
        };
        let hex = digits.strip_prefix("0x").map(|digits| u128::from_str_radix(digits, 16).ok());
        let number = match (&self[ty], hex) {
            (Type::Float(_), Some(bits)) => return self.number_from_bits(bits?.try_into().ok()?, ty),
            (Type::Float(_), None) => Number::float(digits.parse::<f64>().ok()? * if is_negative { -1.0 } else { 1.0 }),
            (kind, _) => {
                let size = hex.unwrap_or_else(|| digits.parse().ok())?;
                let value = if matches!(kind, Type::Integer { width: 129.., .. }) {
                    size.try_into().ok()?
                } else {
                    size as i128
                };
                Number::Int(if is_negative { value.wrapping_neg() } else { value })
            }
        };
        self.fit(number, ty)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn integers_wrap() {
        let mut context = Context::default();
        let (i8, i1) = (context.integer(8), context.integer(1));
        assert_eq!(context.fit(Number::Int(255), i8), Some(Number::Int(-1)));
        assert_eq!(context.fit(Number::Int(-1), i1), Some(Number::Int(1)));
        assert_eq!(context.fit(Number::float(1.0), i8), None);
    }
}
