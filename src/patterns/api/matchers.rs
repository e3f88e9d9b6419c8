//! The matchers of constants, such as `m_Zero`. Nearly every pattern has one, so they are not interpreted.

use bytemuck::Contiguous;

use super::Api;
use super::elements::scalar;
use super::native::{Lacking, class_of};
use super::numbers::number_value;
use super::ops::defining_op;
use crate::cpp::{Handle, Machine, Result, Runtime, Type, Value};
use crate::ir::{AttrId, Number, OpId, ValueId};

/// What a `__ConstantMatcher` asks of a constant.
#[derive(Clone, Copy, PartialEq, PartialOrd, Contiguous)]
#[repr(i64)]
enum Test {
    /// That it is of the class of the variable that it is bound to, if there is one.
    Class,
    Integer,
    Zero,
    NonZero,
    One,
    Float,
    AnyZeroFloat,
    PosZeroFloat,
    NegZeroFloat,
    OneFloat,
    NaN,
    PosInfinity,
    NegInfinity,
}

impl Test {
    fn is_for_floats(self) -> bool {
        self >= Test::Float
    }

    /// `bits` are those of an `APInt`, or of an `f64`.
    fn passes(self, bits: u64) -> bool {
        let float = f64::from_bits(bits);
        match self {
            Test::Class | Test::Integer | Test::Float => true,
            Test::Zero | Test::PosZeroFloat => bits == 0,
            Test::NonZero => bits != 0,
            Test::One => bits == 1,
            Test::AnyZeroFloat => float == 0.0,
            Test::NegZeroFloat => float == 0.0 && float.is_sign_negative(),
            Test::OneFloat => float == 1.0,
            Test::NaN => float.is_nan(),
            Test::PosInfinity => float == f64::INFINITY,
            Test::NegInfinity => float == f64::NEG_INFINITY,
        }
    }
}

fn matches(machine: &mut Machine<Api>, matcher: &Value, attr: Option<AttrId>) -> Result<bool> {
    let (Some(attr), [test, bound]) = (attr, matcher.items()) else { return Ok(false) };
    let place = if let Value::Pointer(place) = bound { Some(place) } else { None };
    let test =
        Test::from_integer(machine.host.get(test)?).or_unsupported("makes a matcher that irscope does not have")?;
    let found = match (test, place) {
        (Test::Class, None) => return Ok(true),
        (Test::Class, Some(place)) => {
            let class = class_of(&place.read(Value::ty)?)?;
            let handle = Handle { class, ..machine.host.get(&attr.into())? };
            machine.is_instance(handle, class)?.then(|| handle.into())
        }
        (test, _) => number_that_passes(&machine.host, test, attr)?,
    };
    let is_match = found.is_some();
    place.zip(found).map_or(Ok(()), |(place, found)| machine.assign(place, found)).map(|()| is_match)
}

/// As an `APInt` or an `APFloat`.
fn number_that_passes(api: &Api, test: Test, attr: AttrId) -> Result<Option<Value>> {
    let is_wanted = |found: &(Number, _)| matches!(found.0, Number::Float(_)) == test.is_for_floats();
    let Some((number, ty)) = scalar(&api.rewriter.ir.context, attr)?.filter(is_wanted) else { return Ok(None) };
    Ok(Some(number_value(api, number, ty)?).filter(|value| value.handle().is_some_and(|it| test.passes(it.id))))
}

fn matcher(machine: &Machine<Api>, test: Test, bound: Value) -> Value {
    let class = machine.program.builtin_class("__ConstantMatcher").unwrap_or_default();
    Value::aggregate(Type::Class(class), vec![test.into_integer().into(), bound])
}

fn matches_value(machine: &mut Machine<Api>, matcher: &Value, value: ValueId) -> Result<bool> {
    let constant = defining_op(&mut machine.host, value).map(|op| machine.constant_of(op)).transpose()?;
    matches(machine, matcher, constant.flatten())
}

natives! {
    "auto m_Constant(auto bound = nullptr)" => |m, bound: Value| matcher(m, Test::Class, bound);
    "auto m_ConstantInt(APInt *bound)" => |m, bound: Value| matcher(m, Test::Integer, bound);
    "auto m_Zero()" => |m| matcher(m, Test::Zero, Value::Null);
    "auto m_NonZero()" => |m| matcher(m, Test::NonZero, Value::Null);
    "auto m_One()" => |m| matcher(m, Test::One, Value::Null);
    "auto m_ConstantFloat(APFloat *bound)" => |m, bound: Value| matcher(m, Test::Float, bound);
    "auto m_AnyZeroFloat()" => |m| matcher(m, Test::AnyZeroFloat, Value::Null);
    "auto m_PosZeroFloat()" => |m| matcher(m, Test::PosZeroFloat, Value::Null);
    "auto m_NegZeroFloat()" => |m| matcher(m, Test::NegZeroFloat, Value::Null);
    "auto m_OneFloat()" => |m| matcher(m, Test::OneFloat, Value::Null);
    "auto m_NaNFloat()" => |m| matcher(m, Test::NaN, Value::Null);
    "auto m_PosInfFloat()" => |m| matcher(m, Test::PosInfinity, Value::Null);
    "auto m_NegInfFloat()" => |m| matcher(m, Test::NegInfinity, Value::Null);

    "bool matchPattern(Value value, __ConstantMatcher matcher)" => |m, value: ValueId, matcher: Value| matches_value(m, &matcher, value)?;
    "bool __ConstantMatcher::match(Value value)" => |m, matcher: Value, value: ValueId| matches_value(m, &matcher, value)?;
    "bool __ConstantMatcher::match(Attribute attr)" => |m, matcher: Value, attr: Option<AttrId>| matches(m, &matcher, attr)?;
    "bool __ConstantMatcher::match(Operation *op)" => |m, matcher: Value, op: OpId| {
        let constant = m.constant_of(op)?;
        matches(m, &matcher, constant)?
    };
}
