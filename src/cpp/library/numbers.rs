//! `<cmath>` and `<limits>`.

use super::Native;
use crate::cpp::run::Call;
use crate::cpp::stop::{Result, unsupported};
use crate::cpp::types::Type;
use crate::cpp::value::Value;

/// The result is a `float` if every argument is one.
fn real(call: &Call, compute: fn(f64, f64) -> f64) -> Result<Value> {
    let result = compute(call.float(0), call.float(1));
    let is_single = call.arguments.iter().all(|argument| matches!(argument, Value::Float(_)));
    Ok(if is_single { Value::Float(result as f32) } else { Value::Double(result) })
}

/// One of lowest, min, max and epsilon.
fn limit(call: &Call) -> Result<Value> {
    let which = call.index(0).min(3);
    Ok(match *call.ty(0) {
        Type::Float => Value::Float([f32::MIN, f32::MIN_POSITIVE, f32::MAX, f32::EPSILON][which]),
        Type::Double => Value::Double([f64::MIN, f64::MIN_POSITIVE, f64::MAX, f64::EPSILON][which]),
        Type::Bool => Value::Bool(which == 2),
        Type::Int(ty) => {
            let least = if ty.is_signed { -1i64 << (ty.bits - 1) } else { 0 };
            Value::Int(ty.wrap([least, least, !least, 0][which]), ty)
        }
        _ => return unsupported("needs `numeric_limits` of a type that is no number"),
    })
}

pub(super) const NATIVES: &[Native] = &[
    ("auto __limit(int which)", |_, call| limit(call)),
    ("auto sqrt(auto x)", |_, call| real(call, |x, _| x.sqrt())),
    ("auto exp(auto x)", |_, call| real(call, |x, _| x.exp())),
    ("auto exp2(auto x)", |_, call| real(call, |x, _| x.exp2())),
    ("auto log(auto x)", |_, call| real(call, |x, _| x.ln())),
    ("auto log2(auto x)", |_, call| real(call, |x, _| x.log2())),
    ("auto log10(auto x)", |_, call| real(call, |x, _| x.log10())),
    ("auto sin(auto x)", |_, call| real(call, |x, _| x.sin())),
    ("auto cos(auto x)", |_, call| real(call, |x, _| x.cos())),
    ("auto tan(auto x)", |_, call| real(call, |x, _| x.tan())),
    ("auto tanh(auto x)", |_, call| real(call, |x, _| x.tanh())),
    ("auto floor(auto x)", |_, call| real(call, |x, _| x.floor())),
    ("auto ceil(auto x)", |_, call| real(call, |x, _| x.ceil())),
    ("auto round(auto x)", |_, call| real(call, |x, _| x.round())),
    ("auto rint(auto x)", |_, call| real(call, |x, _| x.round_ties_even())),
    ("auto trunc(auto x)", |_, call| real(call, |x, _| x.trunc())),
    ("auto fabs(auto x)", |_, call| real(call, |x, _| x.abs())),
    ("auto pow(auto x, auto y)", |_, call| real(call, f64::powf)),
    ("auto fmod(auto x, auto y)", |_, call| real(call, |x, y| x % y)),
    ("auto copysign(auto x, auto y)", |_, call| real(call, f64::copysign)),
    ("bool signbit(double x)", |_, call| Ok(call.float(0).is_sign_negative().into())),
    ("int popcount(uint64_t x)", |_, call| Ok(call.int(0).count_ones().into())),
    ("unsigned Log2_64(uint64_t x)", |_, call| Ok((63 - i64::from(call.int(0).leading_zeros())).into())),
];
