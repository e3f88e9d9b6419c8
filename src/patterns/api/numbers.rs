//! `APInt` of up to 64 bits and `APFloat` of up to `f64`. Most of their arithmetic is in the prelude.

use super::Api;
use super::handles::{FromValue, Sort};
use super::native::Lacking;
use crate::cpp::{Handle, Result, Value, fault, unsupported};
use crate::ir::{Attr, AttrId, FloatKind, Number, Type, TypeId};

#[derive(Clone, Copy)]
pub(super) struct ApInt {
    bits: u64,
    width: u32,
}

impl ApInt {
    fn new(bits: u64, width: u32) -> Result<Self> {
        match width {
            0..=64 => Ok(ApInt { bits: bits & u64::MAX.checked_shr(64 - width).unwrap_or(0), width }),
            _ => unsupported(format!("needs an `APInt` of {width} bits, and irscope's have up to 64")),
        }
    }

    /// The bits of another operand: a number, or an `APInt` that is as wide.
    fn bits_of(self, api: &Api, other: &Value) -> Result<u64> {
        match other {
            // An `APSInt`, which holds its bits first.
            Value::Aggregate(object)
                if let Some(bits) = object.items.first().filter(|it| Sort::ApInt.of(it).is_some()) =>
            {
                self.bits_of(api, bits)
            }
            _ if let Some(number) = Sort::ApInt.of(other) => match number.extra {
                width if width == self.width => Ok(number.id),
                width => fault(format!("combines an `APInt` of {} bits with one of {width}", self.width)),
            },
            _ => api.get(other).map(|number: i64| number as u64),
        }
    }

    fn combined(self, api: &Api, other: &Value, combine: fn(u64, u64) -> u64) -> Result<Self> {
        ApInt::new(combine(self.bits, self.bits_of(api, other)?), self.width)
    }

    pub fn signed(self) -> i64 {
        (self.bits as i64).checked_shl(64 - self.width).map_or(0, |high| high >> (64 - self.width))
    }
}

impl FromValue for ApInt {
    fn from_value(_: &Api, value: &Value) -> Result<Self> {
        Sort::ApInt.require(value).map(|handle| ApInt { bits: handle.id, width: handle.extra })
    }
}

impl From<ApInt> for Value {
    fn from(number: ApInt) -> Value {
        Sort::ApInt.handle(number.bits, number.width).into()
    }
}

fn float_kind(api: &Api, ty: TypeId) -> Result<FloatKind> {
    let kind = if let Type::Float(kind) = api.rewriter.ir[ty] { Some(kind) } else { None };
    kind.filter(|kind| kind.is_ieee()).or_unsupported("needs an `APFloat` that is wider than `f64`")
}

fn ap_float(api: &Api, value: f64, ty: TypeId) -> Result<Handle> {
    Ok(Sort::ApFloat.handle(float_kind(api, ty)?.round(value).to_bits(), ty.0))
}

/// The `APInt` or `APFloat` for a number of the scalar type `ty`.
pub(super) fn number_value(api: &Api, number: Number, ty: TypeId) -> Result<Value> {
    let width = if let Type::Integer { width, .. } = api.rewriter.ir[ty] { width } else { 64 };
    let (class, handle) = match number {
        Number::Int(value) => ("APInt", Value::from(ApInt::new(value as u64, width)?).handle().unwrap_or_default()),
        Number::Float(bits) => ("APFloat", ap_float(api, f64::from_bits(bits), ty)?),
    };
    Ok(Handle { class: api.library.program.builtin_class(class).unwrap_or_default(), ..handle }.into())
}

/// A number of C++, an `APInt`, an `APFloat` or an attribute, as a number of the scalar type `ty`.
pub(super) fn number_of(api: &Api, value: &Value, ty: TypeId) -> Result<Number> {
    let context = &api.rewriter.ir.context;
    let mismatch =
        |what: String| fault(format!("gives {what} where a number of type {} is needed", context.quoted_type(ty)));
    let number = match value {
        // An `APSInt`, which holds its bits first.
        Value::Aggregate(object) if let Some(bits) = object.items.first().filter(|it| Sort::ApInt.of(it).is_some()) => {
            return number_of(api, bits, ty);
        }
        _ if let Some(float) = Sort::ApFloat.of(value) => match TypeId(float.extra) {
            own if own == ty => Number::Float(float.id),
            own => return mismatch(format!("an `APFloat` of {}", context.quoted_type(own))),
        },
        _ if let Some(integer) = Sort::ApInt.of(value) => match context[ty] {
            Type::Integer { width, .. } if width != integer.extra => {
                return mismatch(format!("an `APInt` of {} bits", integer.extra));
            }
            _ => return context.number_from_bits(integer.id, ty).map_or_else(|| mismatch("an `APInt`".into()), Ok),
        },
        _ if Sort::Attr.of(value).is_some() => match context[api.get::<AttrId>(value)?] {
            Attr::Number(number, own) if own == ty => number,
            _ => return mismatch(context.attr_preview(api.get(value)?, 60)),
        },
        _ if let Some((integer, own)) = value.integer() => Number::Int(own.widen(integer)),
        _ => Number::float(
            value.as_f64().or_unsupported("makes a constant of something that irscope cannot take as a number")?,
        ),
    };
    context.fit(number, ty).map_or_else(|| mismatch("a number of another kind".into()), Ok)
}

natives! {
    "APInt::APInt(unsigned width, uint64_t value, bool isSigned = false, bool implicitTrunc = false)" =>
        |_, width: i64, value: i64| ApInt::new(value as u64, width as u32)?;
    "APInt::APInt()" => |_| ApInt::new(0, 1)?;
    "unsigned APInt::getBitWidth()" => |_, number: ApInt| number.width;
    "uint64_t APInt::getZExtValue()" => |_, number: ApInt| number.bits as i64;
    "int64_t APInt::getSExtValue()" => |_, number: ApInt| number.signed();
    "bool APInt::isZero()" => |_, number: ApInt| number.bits == 0;
    "bool APInt::isOne()" => |_, number: ApInt| number.bits == 1;
    "bool APInt::isPowerOf2()" => |_, number: ApInt| number.bits.is_power_of_two();
    "unsigned APInt::logBase2()" => |_, number: ApInt| 63 - i64::from(number.bits.leading_zeros());
    "uint64_t APInt::__unsigned(auto other)" => |m, number: ApInt, other: Value| number.bits_of(&m.host, &other)? as i64;
    "bool APInt::operator==(auto other)" => |m, number: ApInt, other: Value| number.bits == number.bits_of(&m.host, &other)?;
    "APInt APInt::operator+(auto other)" => |m, number: ApInt, other: Value| number.combined(&m.host, &other, u64::wrapping_add)?;
    "APInt APInt::operator-(auto other)" => |m, number: ApInt, other: Value| number.combined(&m.host, &other, u64::wrapping_sub)?;
    "APInt APInt::operator*(auto other)" => |m, number: ApInt, other: Value| number.combined(&m.host, &other, u64::wrapping_mul)?;
    "APInt APInt::operator&(auto other)" => |m, number: ApInt, other: Value| number.combined(&m.host, &other, |a, b| a & b)?;
    "APInt APInt::operator|(auto other)" => |m, number: ApInt, other: Value| number.combined(&m.host, &other, |a, b| a | b)?;
    "APInt APInt::operator^(auto other)" => |m, number: ApInt, other: Value| number.combined(&m.host, &other, |a, b| a ^ b)?;

    "APFloat __float(Type type, double value)" => |m, ty: TypeId, value: f64| ap_float(&m.host, value, ty)?;
    "APFloat __float_from_bits(Type type, APInt bits)" => |m, ty: TypeId, bits: ApInt| {
        ap_float(&m.host, float_kind(&m.host, ty)?.decode(bits.bits).unwrap_or(f64::NAN), ty)?
    };
    "double APFloat::convertToDouble()" => |_, float: Value| f64::from_bits(Sort::ApFloat.require(&float)?.id);
    "FloatType APFloat::getSemantics()" => |_, float: Value| TypeId(Sort::ApFloat.require(&float)?.extra);
    "APInt APFloat::bitcastToAPInt()" => |m, float: Value| {
        let float = Sort::ApFloat.require(&float)?;
        let kind = float_kind(&m.host, TypeId(float.extra))?;
        ApInt::new(kind.encode(f64::from_bits(float.id)).unwrap_or(0), kind.width())?
    };
}
