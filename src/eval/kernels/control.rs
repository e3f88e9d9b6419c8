//! Calls, branches, conditions, and values that only pass through.

use crate::eval::call::one;
use crate::eval::data::{Done, Scalar, Value, ensure, undefined, unsupported};
use crate::eval::machine::{Call, Kernel, Values, kernels};

kernels! {
    Yield: end;
    Branch: branch branch_if switch;
    Bits: identity same_type;
    Control: call condition case index_switch while_loop while_passing nothing tuple tuple_member;
    Effect: unreachable;
}

pub fn is_true(value: Option<&Value>) -> Done<bool> {
    match value.and_then(Value::tensor).ok_or_else(|| undefined("has no condition"))?.only()? {
        Scalar::Poison => Err(undefined("branches on poison")),
        scalar => Ok(scalar.is_true()),
    }
}

/// The machine ends the region by itself.
fn end(_: &mut Call) -> Values {
    Ok(Vec::new())
}

fn unreachable(_: &mut Call) -> Values {
    Err(undefined("is reached"))
}

fn jump(call: &mut Call, successor: usize) -> Values {
    call.successor = Some(successor);
    Ok(Vec::new())
}

fn branch(call: &mut Call) -> Values {
    jump(call, 0)
}

fn branch_if(call: &mut Call) -> Values {
    jump(call, usize::from(!is_true(call.operands.first())?))
}

/// 0 for the default, or one more than the place of the case that operand 0 is.
fn chosen_case(call: &Call) -> Done<usize> {
    let flag = call.index(0)?;
    let cases = if call.has("cases") { call.exact_ints("cases")? } else { Vec::new() };
    let element = call.tensor(0)?.element();
    Ok(cases.iter().position(|&case| element.wrap(case.into()) == flag.into()).map_or(0, |place| place + 1))
}

fn switch(call: &mut Call) -> Values {
    jump(call, chosen_case(call)?)
}

fn index_switch(call: &mut Call) -> Values {
    call.invoke(chosen_case(call)?, Vec::new())
}

fn identity(call: &mut Call) -> Values {
    call.operands.truncate(call.instruction.results.len());
    Ok(std::mem::take(&mut call.operands))
}

/// A cast whose meaning is known only if it changes no more than how the same numbers are held.
fn same_type(call: &mut Call) -> Values {
    let instruction = call.instruction;
    let [from, to] = [&instruction.operands, &instruction.results].map(|slots| {
        slots
            .iter()
            .map(|it| it.ty.numbers().map(|it| (it.element, it.is_memory, &it.quantization)))
            .collect::<Vec<_>>()
    });
    if from == to { identity(call) } else { Err(unsupported("cannot be evaluated between these types")) }
}

fn call(call: &mut Call) -> Values {
    let args = std::mem::take(&mut call.operands);
    call.invoke(0, args)
}

fn condition(call: &mut Call) -> Values {
    let body = usize::from(!is_true(call.operands.first())?);
    call.invoke(body, call.operands[1..].into())
}

/// An index that is out of range takes the last branch.
fn case(call: &mut Call) -> Values {
    let last = call.bodies().saturating_sub(1);
    let body = usize::try_from(call.index(0)?).map_or(last, |index| index.min(last));
    call.invoke(body, call.operands[1..].into())
}

fn while_loop(call: &mut Call) -> Values {
    let mut values = std::mem::take(&mut call.operands);
    while is_true(call.invoke(0, values.clone())?.first())? {
        values = call.invoke(1, values)?;
    }
    Ok(values)
}

/// The first region passes values on, to the second or out of the loop.
fn while_passing(call: &mut Call) -> Values {
    let mut values = std::mem::take(&mut call.operands);
    loop {
        values = call.invoke(0, values)?;
        let goes_on = is_true(values.first())?;
        values.remove(0);
        if !goes_on {
            return Ok(values);
        }
        values = call.invoke(1, values)?;
    }
}

fn nothing(call: &mut Call) -> Values {
    Ok(vec![Value::Nothing; call.instruction.results.len()])
}

fn tuple(call: &mut Call) -> Values {
    one(Value::Tuple(std::mem::take(&mut call.operands).into()))
}

fn tuple_member(call: &mut Call) -> Values {
    let Value::Tuple(members) = call.operand(0)? else { return Err(undefined("needs a tuple")) };
    let index = call.int("index")?;
    ensure((0..members.len() as i64).contains(&index), "names a member that is not there")?;
    one(members[index as usize].clone())
}
