//! Computes ops whose operands are constants. What is undefined, poison or quantized is left alone.

use super::compile::{self, row_of};
use super::data::{Scalar, Tensor, Value, ValueType};
use super::rows::{Class, Row};
use super::run::Execution;
use crate::ir::{AttrId, Ir, Number, OpId, ValueId};

const WORK: u64 = 50_000_000;
/// A result that is no splat may have this many elements, or twice those of the operands.
const SMALL: usize = 1024;

/// What an op folds to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Folded {
    /// One of its operands.
    Operand(ValueId),
    /// The name of the op that holds a constant in its attribute `value`, and that constant for each result.
    Constants(String, Vec<AttrId>),
}

/// What `op` can be replaced by, as its dialect would fold it.
pub fn fold_op(ir: &mut Ir, op: OpId) -> Option<Folded> {
    let row = row_of(ir, op).ok()?;
    if let Some(operand) = unchanged_operand(ir, op, row) {
        return Some(Folded::Operand(operand));
    }
    let name = row.option("constant").filter(|name| !name.is_empty())?;
    let constants = constants(ir, op, row)?;
    let dialect = ir.op_name(op).split('.').next().unwrap_or_default();
    Some(Folded::Constants(name.replace('*', &format!("{dialect}.constant")), constants))
}

fn constant_of(ir: &Ir, value: ValueId) -> Option<AttrId> {
    let op = ir[value].defining_op()?;
    ir.attr(op, "value").filter(|_| row_of(ir, op).is_ok_and(|row| row.class == Class::Constant))
}

fn unchanged_operand(ir: &Ir, op: OpId, row: &Row) -> Option<ValueId> {
    let (&[result], Some(operand)) = (ir[op].results(), ir[op].operand(0)) else { return None };
    let ty = ir[result].ty().filter(|&ty| ir[operand].ty() == Some(ty) && operand != result)?;
    // Such as a sharding, which would be lost with the op.
    if ir.attrs(op).any(|attr| ir[attr.name].contains('.')) {
        return None;
    }
    let context = &ir.context;
    let is_static = || context.shaped(ty).is_none_or(|shaped| shaped.static_shape().is_some());
    let second = || constant_of(ir, ir[op].operand(1)?);
    let is_unchanged = match (row.option("keeps"), row.option("neutral")) {
        (Some("type"), _) => true,
        (Some("shape"), _) => is_static(),
        (Some(_), _) => {
            context.as_ints(ir.attr(op, "permutation").or_else(second)?)?.into_iter().zip(0..).all(|(a, b)| a == b)
        }
        (None, neutral) => {
            let neutral = neutral?;
            let number = context.as_number(second()?)?;
            let is_scalar =
                context.shaped(context.type_of(second()?)?).is_none_or(|it| it.shape.as_deref() == Some(&[]));
            let activation = ir.attr(op, "fused_activation_function").and_then(|it| context.as_str(it));
            let is_neutral = matches!(
                (neutral, Scalar::from(number)),
                ("0", Scalar::Int(0)) | ("1", Scalar::Int(1) | Scalar::Float(1.0))
            );
            let is_plain = [operand, ir[op].operand(1)?]
                .iter()
                .all(|&it| ValueType::of(context, ir[it].ty()).quantization().is_none());
            is_neutral
                && is_plain
                && activation.is_none_or(|it| it == "NONE")
                && (is_static() || is_scalar || !row.has("broadcasts"))
        }
    };
    is_unchanged.then_some(operand)
}

fn constants(ir: &mut Ir, op: OpId, row: &Row) -> Option<Vec<AttrId>> {
    let is_pure = matches!(
        row.class,
        Class::Pointwise | Class::Rounds | Class::Moves | Class::Combines | Class::Shape | Class::Bits
    );
    let is_known = |(at, value): (usize, ValueId)| {
        let is_nothing = || ValueType::of(&ir.context, ir[value].ty()) == ValueType::Nothing;
        row.class == Class::Shape && at == 0 || constant_of(ir, value).is_some() || at > 0 && is_nothing()
    };
    if !is_pure || ir[op].operands().len() == 0 || !ir[op].operands().enumerate().all(is_known) {
        return None;
    }
    let mut inputs: Vec<_> = Vec::new();
    ir[op].operands().for_each(|value| inputs.extend(Some(value).filter(|value| !inputs.contains(value))));
    let args: Vec<_> = inputs.iter().map(|&value| argument(ir, value)).collect::<Option<_>>()?;
    let results = ir[op].results().to_vec();
    let is_plain = |&value: &ValueId| {
        let ty = ValueType::of(&ir.context, ir[value].ty());
        ty.numbers().is_some_and(|it| it.quantization.is_none() && !it.is_memory && it.static_shape().is_some())
    };
    if results.is_empty() || !results.iter().all(is_plain) {
        return None;
    }
    let largest = SMALL.max(2 * args.iter().map(Value::size).sum::<usize>());
    let program = compile::ops(ir, op, &inputs, &[op], &results);
    let values = Execution::new(&program, WORK).finish(&program, &ir.context, args).ok()?;
    let constant = |(value, result): (Value, ValueId)| {
        let tensor = value.tensor()?;
        let count = if tensor.is_uniform() { 1 } else { Some(tensor.count()).filter(|&count| count <= largest)? };
        let number = |scalar| match scalar {
            Scalar::Int(value) => Some(Number::Int(value)),
            Scalar::Float(value) => Some(Number::float(value)),
            _ => None,
        };
        let numbers: Vec<_> = tensor.scalars().take(count).map(number).collect::<Option<_>>()?;
        let ty = ir[result].ty()?;
        super::constants::constant(&mut ir.context, &numbers, ty)
    };
    values.into_iter().zip(results).map(constant).collect()
}

/// A constant's value; or for any other value of a static shape, poison of that shape.
fn argument(ir: &Ir, value: ValueId) -> Option<Value> {
    let numbers = match ValueType::of(&ir.context, ir[value].ty()) {
        ValueType::Numbers(numbers) => numbers,
        other => return (other == ValueType::Nothing).then_some(Value::Nothing),
    };
    let tensor = match constant_of(ir, value) {
        Some(attr) => Tensor::of_attr(&ir.context, attr).ok().filter(|_| numbers.quantization.is_none())?,
        None => Tensor::splat(numbers.element, &numbers.static_shape()?, Scalar::Poison).ok()?,
    };
    Some(tensor.into())
}
