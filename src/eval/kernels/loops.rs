//! The counted loops of scf and affine, and affine's arithmetic. A parallel loop takes its turns in order.

use super::reduce::identity;
use crate::eval::call::{all, lacks, one};
use crate::eval::data::{
    Done, Function, Mode, Reading, Scalar, Tensor, Value, apply, each_index, ensure, undefined, unsupported,
};
use crate::eval::machine::{Call, Kernel, Values, kernels};
use crate::eval::program::Instruction;
use crate::ir::AffineMap;

kernels! {
    Control: for_loop parallel forall affine_for affine_if affine_parallel;
    Bits: affine_apply delinearize linearize;
}

/// Visits every point from `lower` up to `upper`.
fn each_point([lower, upper, steps]: &[Vec<i64>; 3], mut visit: impl FnMut(Vec<Value>) -> Done) -> Done {
    ensure(steps.iter().all(|&step| step > 0), "has a step that is not positive")?;
    ensure(lower.len() == steps.len() && upper.len() == steps.len(), "has the wrong number of bounds")?;
    let turns =
        |axis: usize| (i128::from(upper[axis]) - i128::from(lower[axis]) - 1).div_euclid(steps[axis].into()) + 1;
    let shape: Vec<_> = (0..steps.len()).map(|axis| turns(axis).clamp(0, i64::MAX.into()) as i64).collect();
    each_index(&shape, |index| {
        let at = |axis: usize| Tensor::index(lower[axis].wrapping_add(index[axis].wrapping_mul(steps[axis]))).into();
        visit((0..index.len()).map(at).collect())
    })
}

fn for_loop(call: &mut Call) -> Values {
    let element = call.tensor(0)?.element();
    let read = element.with_sign(call.flag("unsignedCmp"));
    let bound = |index: usize| call.index(index).map(|value| read.wrap(value.into()));
    let [mut counter, limit, step] = [bound(0)?, bound(1)?, bound(2)?];
    ensure(step > 0, "has a step that is not positive")?;
    let mut values = call.operands.split_off(3);
    while counter < limit {
        values.insert(0, Tensor::splat(element, &[], Scalar::Int(counter))?.into());
        values = call.invoke(0, values)?;
        counter += step;
    }
    Ok(values)
}

fn terminator<'a>(call: &Call<'_, 'a>) -> Done<&'a Instruction> {
    call.region(0)?.terminator().ok_or_else(|| undefined("has an empty body"))
}

fn parallel(call: &mut Call) -> Values {
    let mut results = call.operands.split_off(call.operands.len().saturating_sub(call.instruction.results.len()));
    let bounds = call.indices(0)?;
    let rank = bounds.len() / 3;
    let reductions = &terminator(call)?.regions;
    each_point(&[0, 1, 2].map(|at| bounds[at * rank..][..rank].to_vec()), |point| {
        for ((result, value), region) in results.iter_mut().zip(call.invoke(0, point)?).zip(reductions) {
            *result = call.machine.run_region(region, vec![result.clone(), value])?.pop().unwrap_or(Value::Nothing);
        }
        Ok(())
    })?;
    Ok(results)
}

fn forall(call: &mut Call) -> Values {
    let bounds = call.mixed(["staticLowerBound", "staticUpperBound", "staticStep"], 0)?;
    let shared = call.operands.split_off(call.operands.len().saturating_sub(call.instruction.results.len()));
    let mut results = shared.clone();
    let updates = terminator(call)?.regions.iter().flat_map(|region| region.instructions()).collect::<Vec<_>>();
    let args = call.region(0)?.blocks[0].args.get(bounds[0].len()..).unwrap_or_default();
    each_point(&bounds, |point| {
        call.invoke(0, [point, shared.clone()].concat())?;
        for &instruction in &updates {
            let target =
                instruction.operands.get(1).and_then(|dest| args.iter().position(|arg| arg.index == dest.index));
            let result =
                target.and_then(|at| results.get_mut(at)).ok_or_else(|| unsupported("has an unknown update"))?;
            let mut operands = call.machine.operands(instruction)?;
            operands[1] = std::mem::replace(result, Value::Nothing);
            let row = instruction.row.map_err(unsupported)?;
            let mut update = Call { machine: call.machine, instruction, row, operands, successor: None };
            *result = update.compute()?.pop().unwrap_or(Value::Nothing);
        }
        Ok(())
    })?;
    Ok(results)
}

pub fn affine_map<'a>(call: &Call<'_, 'a>, name: &'static str) -> Done<&'a AffineMap> {
    call.attr(name).and_then(|attr| call.context().affine_map(attr)).ok_or_else(|| lacks(name))
}

/// The results of `map` on the operands from `first` on. `first` moves past those that it takes.
pub fn evaluate(call: &Call, map: &AffineMap, first: &mut usize) -> Done<Vec<i64>> {
    let end = *first + map.dims as usize + map.symbols as usize;
    let inputs: Vec<_> = (std::mem::replace(first, end)..end).map(|at| call.index(at)).collect::<Done<_>>()?;
    let (dims, symbols) = inputs.split_at(map.dims as usize);
    let results: Option<_> = map.results.iter().map(|expr| expr.evaluate(dims, symbols)).collect();
    results.ok_or_else(|| undefined("overflows, or divides by less than 1"))
}

fn extreme(values: &[i64], is_least: bool) -> Done<i64> {
    let found = if is_least { values.iter().min() } else { values.iter().max() };
    found.copied().ok_or_else(|| undefined("has a map without results"))
}

fn affine_apply(call: &mut Call) -> Values {
    if call.all_tensors()?.iter().any(Tensor::has_poison) {
        return one(Tensor::splat(call.element()?, &[], Scalar::Poison)?);
    }
    one(Tensor::index(extreme(&evaluate(call, affine_map(call, "map")?, &mut 0)?, call.row.has("least"))?))
}

fn affine_for(call: &mut Call) -> Values {
    let mut next = 0;
    let lower = extreme(&evaluate(call, affine_map(call, "lowerBoundMap")?, &mut next)?, false)?;
    let upper = extreme(&evaluate(call, affine_map(call, "upperBoundMap")?, &mut next)?, true)?;
    let mut values = call.operands.split_off(next);
    each_point(&[vec![lower], vec![upper], call.exact_ints("step")?], |mut args| {
        args.append(&mut values);
        values = call.invoke(0, args)?;
        Ok(())
    })?;
    Ok(values)
}

fn affine_if(call: &mut Call) -> Values {
    let set =
        call.attr("condition").and_then(|attr| call.context().affine_set(attr)).ok_or_else(|| lacks("condition"))?;
    let values = evaluate(call, &set.constraints, &mut 0)?;
    let holds =
        values.iter().zip(&set.is_equality).all(|(&value, &is_equality)| value == 0 || value > 0 && !is_equality);
    call.invoke(usize::from(!holds), Vec::new())
}

/// By the numbers of `arith::AtomicRMWKind`; no function for `assign`.
pub fn atomic_function(kind: i64) -> Done<(Option<&'static Function>, Mode)> {
    const KINDS: &str =
        "add add and - maximum maxnum maximum maximum minimum minnum minimum minimum multiply multiply or xor";
    let name = usize::try_from(kind).ok().and_then(|kind| KINDS.split(' ').nth(kind)).ok_or_else(|| lacks("kind"))?;
    let reading = if kind == 7 || kind == 11 { Reading::Unsigned } else { Reading::Signed };
    Ok((Function::named(name), Mode { reading, ..Mode::default() }))
}

fn affine_parallel(call: &mut Call) -> Values {
    let mut next = 0;
    let mut bound = |map, groups, is_least| {
        let mut values = evaluate(call, affine_map(call, map)?, &mut next)?.into_iter();
        let group = |size: i64| extreme(&values.by_ref().take(size as usize).collect::<Vec<_>>(), is_least);
        call.ints(groups)?.into_iter().map(group).collect::<Done<Vec<_>>>()
    };
    let lower = bound("lowerBoundsMap", "lowerBoundsGroups", false)?;
    let upper = bound("upperBoundsMap", "upperBoundsGroups", true)?;
    let mut reductions = Vec::new();
    for (at, kind) in call.ints("reductions")?.into_iter().enumerate() {
        let (Some(function), mode) = atomic_function(kind)? else { return Err(lacks("reductions")) };
        let element = call.result_type(at)?.element;
        reductions.push((
            function,
            mode,
            Tensor::splat(element, &[], identity(function.name, mode.reading.of(element)))?,
        ));
    }
    each_point(&[lower, upper, call.exact_ints("steps")?], |point| {
        for ((function, mode, result), value) in reductions.iter_mut().zip(call.invoke(0, point)?) {
            *result = apply(function, result, value.tensor().ok_or_else(|| undefined("yields no number"))?, *mode)?;
        }
        Ok(())
    })?;
    all(reductions.into_iter().map(|reduction| reduction.2).collect())
}

/// The sizes of all indices but the first. The operands from `first` on are the dynamic ones.
fn basis(call: &Call, indices: usize, first: usize) -> Done<Vec<i64>> {
    let [mut sizes] = call.mixed(["static_basis"], first)?;
    ensure(sizes.iter().all(|&size| size > 0), "has a basis that is not positive")?;
    ensure(sizes.iter().try_fold(1i64, |product, &size| product.checked_mul(size)).is_some(), "overflows")?;
    Ok(sizes.split_off((sizes.len() + 1).saturating_sub(indices.max(1))))
}

fn delinearize(call: &mut Call) -> Values {
    let mut rest = call.index(0)?;
    let mut indices = Vec::new();
    for size in basis(call, call.instruction.results.len(), 1)?.into_iter().rev() {
        indices.push(rest.rem_euclid(size));
        rest = rest.div_euclid(size);
    }
    all(indices.into_iter().chain([rest]).rev().map(Tensor::index).collect())
}

fn linearize(call: &mut Call) -> Values {
    let dynamic = call.exact_ints("static_basis")?.into_iter().filter(|&size| size == i64::MIN).count();
    let count = call.operands.len().saturating_sub(dynamic);
    let step = |sum: i64, (at, size): (usize, i64)| {
        let index = call.index(at + 1)?;
        ensure(!call.flag("disjoint") || (0..size).contains(&index) && sum >= 0, "has an index outside its basis")?;
        sum.checked_mul(size).and_then(|sum| sum.checked_add(index)).ok_or_else(|| undefined("overflows"))
    };
    one(Tensor::index(basis(call, count, count)?.into_iter().enumerate().try_fold(call.index(0)?, step)?))
}
