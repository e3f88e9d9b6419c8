//! Computes arith ops whose operands are constants. What is undefined or poison is left alone.

use super::constants::elementwise;
use crate::ir::{AttrId, Ir, Number, OpId, Type};

/// The op that holds a constant, and its attribute.
pub(crate) const CONSTANT: (&str, &str) = ("arith.constant", "value");

/// An integer of `width` bits, which an op may read either way.
#[derive(Clone, Copy)]
struct Bits {
    signed: i128,
    unsigned: i128,
    width: u32,
}

#[derive(Clone, Copy)]
enum Rule {
    Integers(fn(Bits, Bits) -> Option<i128>),
    Floats(fn(f64, f64) -> f64),
    /// The result type does the rest, by wrapping or rounding.
    FromInteger(fn(Bits) -> i128),
    FromFloat(fn(f64) -> f64),
    CompareIntegers,
    CompareFloats,
    Select,
}

const RULES: &[(&str, Rule)] = &[
    ("arith.addi", Rule::Integers(|a, b| Some(a.signed + b.signed))),
    ("arith.subi", Rule::Integers(|a, b| Some(a.signed - b.signed))),
    ("arith.muli", Rule::Integers(|a, b| Some(a.signed * b.signed))),
    ("arith.divsi", Rule::Integers(|a, b| divides(a, b).then(|| a.signed / b.signed))),
    ("arith.remsi", Rule::Integers(|a, b| divides(a, b).then(|| a.signed % b.signed))),
    ("arith.floordivsi", Rule::Integers(|a, b| divides(a, b).then(|| floor_div(a.signed, b.signed)))),
    ("arith.ceildivsi", Rule::Integers(|a, b| divides(a, b).then(|| -floor_div(-a.signed, b.signed)))),
    ("arith.divui", Rule::Integers(|a, b| a.unsigned.checked_div(b.unsigned))),
    ("arith.remui", Rule::Integers(|a, b| a.unsigned.checked_rem(b.unsigned))),
    ("arith.ceildivui", Rule::Integers(|a, b| (a.unsigned + b.unsigned - 1).checked_div(b.unsigned))),
    ("arith.andi", Rule::Integers(|a, b| Some(a.signed & b.signed))),
    ("arith.ori", Rule::Integers(|a, b| Some(a.signed | b.signed))),
    ("arith.xori", Rule::Integers(|a, b| Some(a.signed ^ b.signed))),
    ("arith.shli", Rule::Integers(|a, b| Some(a.signed << shift(b)?))),
    ("arith.shrsi", Rule::Integers(|a, b| Some(a.signed >> shift(b)?))),
    ("arith.shrui", Rule::Integers(|a, b| Some(a.unsigned >> shift(b)?))),
    ("arith.minsi", Rule::Integers(|a, b| Some(a.signed.min(b.signed)))),
    ("arith.maxsi", Rule::Integers(|a, b| Some(a.signed.max(b.signed)))),
    ("arith.minui", Rule::Integers(|a, b| Some(a.unsigned.min(b.unsigned)))),
    ("arith.maxui", Rule::Integers(|a, b| Some(a.unsigned.max(b.unsigned)))),
    ("arith.addf", Rule::Floats(|a, b| a + b)),
    ("arith.subf", Rule::Floats(|a, b| a - b)),
    ("arith.mulf", Rule::Floats(|a, b| a * b)),
    ("arith.divf", Rule::Floats(|a, b| a / b)),
    ("arith.maximumf", Rule::Floats(|a, b| if a.is_nan() || !b.is_nan() && a.total_cmp(&b).is_ge() { a } else { b })),
    ("arith.minimumf", Rule::Floats(|a, b| if a.is_nan() || !b.is_nan() && a.total_cmp(&b).is_le() { a } else { b })),
    ("arith.negf", Rule::FromFloat(|a| -a)),
    ("arith.extf", Rule::FromFloat(|a| a)),
    ("arith.extsi", Rule::FromInteger(|a| a.signed)),
    ("arith.trunci", Rule::FromInteger(|a| a.signed)),
    ("arith.index_cast", Rule::FromInteger(|a| a.signed)),
    ("arith.sitofp", Rule::FromInteger(|a| a.signed)),
    ("arith.extui", Rule::FromInteger(|a| a.unsigned)),
    ("arith.index_castui", Rule::FromInteger(|a| a.unsigned)),
    ("arith.uitofp", Rule::FromInteger(|a| a.unsigned)),
    ("arith.cmpi", Rule::CompareIntegers),
    ("arith.cmpf", Rule::CompareFloats),
    ("arith.select", Rule::Select),
];

fn divides(a: Bits, b: Bits) -> bool {
    b.signed != 0 && (a.signed, b.signed) != (-1 << (a.width - 1), -1)
}

fn floor_div(a: i128, b: i128) -> i128 {
    a / b - i128::from(a % b != 0 && (a < 0) != (b < 0))
}

fn shift(amount: Bits) -> Option<u32> {
    u32::try_from(amount.unsigned).ok().filter(|&shift| shift < amount.width)
}

/// By the numbers of `arith::CmpIPredicate`.
fn compare_integers(predicate: i64, a: Bits, b: Bits) -> Option<bool> {
    let order = if predicate < 6 { a.signed.cmp(&b.signed) } else { a.unsigned.cmp(&b.unsigned) };
    Some(match predicate {
        0 => order.is_eq(),
        1 => order.is_ne(),
        2 | 6 => order.is_lt(),
        3 | 7 => order.is_le(),
        4 | 8 => order.is_gt(),
        5 | 9 => order.is_ge(),
        _ => return None,
    })
}

/// By the numbers of `arith::CmpFPredicate`: from 8 on, they hold when either is a NaN.
fn compare_floats(predicate: i64, a: f64, b: f64) -> Option<bool> {
    let Some(order) = a.partial_cmp(&b) else { return Some(predicate >= 8) };
    Some(match predicate {
        0 | 14 => false,
        1 | 8 => order.is_eq(),
        2 | 9 => order.is_gt(),
        3 | 10 => order.is_ge(),
        4 | 11 => order.is_lt(),
        5 | 12 => order.is_le(),
        6 | 13 => order.is_ne(),
        7 | 15 => true,
        _ => return None,
    })
}

/// The constant that `op` comes to.
pub fn fold(ir: &mut Ir, op: OpId) -> Option<AttrId> {
    let constant = |value| {
        let producer = crate::ir::Value::defining_op(&ir[value]).filter(|&op| ir.op_name(op) == CONSTANT.0)?;
        ir.attr(producer, CONSTANT.1)
    };
    let inputs: Vec<_> = ir[op].operands().map(constant).collect::<Option<_>>()?;
    let (&[result], &first) = (ir[op].results(), inputs.first()?) else { return None };
    let &(_, rule) = RULES.iter().find(|(name, _)| *name == ir.op_name(op))?;
    let width = match ir[ir.context.element_type(ir.context.type_of(first)?)] {
        Type::Integer { width: width @ 1..=64, .. } => width,
        Type::Index => 64,
        Type::Float(kind) if kind.is_ieee() => 64,
        _ => return None,
    };
    let ty = ir[result].ty()?;
    let to_float = matches!(ir[ir.context.element_type(ty)], Type::Float(_));
    let predicate = ir.attr(op, "predicate").and_then(|predicate| ir.context.as_int(predicate));
    let bits = |n: i128| Bits { signed: n << (128 - width) >> (128 - width), unsigned: n & ((1 << width) - 1), width };
    elementwise(&mut ir.context, &inputs, ty, |numbers| {
        Some(match (rule, numbers) {
            (Rule::Integers(compute), &[Number::Int(a), Number::Int(b)]) => Number::Int(compute(bits(a), bits(b))?),
            (Rule::Floats(compute), &[a, b]) => Number::float(compute(a.as_float()?, b.as_float()?)),
            (Rule::FromInteger(read), &[Number::Int(a)]) => {
                // Beyond this, going through an f64 would round twice.
                Number::Int(Some(read(bits(a))).filter(|n| !to_float || n.abs() <= 1 << 53)?)
            }
            (Rule::FromFloat(compute), &[a]) => Number::float(compute(a.as_float()?)),
            (Rule::CompareIntegers, &[Number::Int(a), Number::Int(b)]) => {
                Number::Int(compare_integers(predicate?, bits(a), bits(b))?.into())
            }
            (Rule::CompareFloats, &[a, b]) => {
                Number::Int(compare_floats(predicate?, a.as_float()?, b.as_float()?)?.into())
            }
            (Rule::Select, &[Number::Int(0), _, chosen] | &[Number::Int(_), chosen, _]) => chosen,
            _ => return None,
        })
    })
}
