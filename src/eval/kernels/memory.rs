//! The tensor, memref and bufferization dialects. Where they have the same op, a memref's result shares its buffer.

use super::loops::{affine_map, atomic_function, evaluate};
use super::shapes::indices_along;
use crate::eval::call::{all, lacks, lookup, one};
use crate::eval::data::{
    Done, Element, Memory, Scalar, Tensor, Value, View, apply, axes, count, ensure, other_axes, undefined, unsupported,
};
use crate::eval::machine::{Call, Kernel, Values, kernels};
use crate::ir::{AffineExpr, Attr};

kernels! {
    Moves: extract insert extract_slice insert_slice collapse_shape expand_shape;
    Control: empty generate pad_by_region pack unpack;
    Effect: store copy dealloc get_global atomic_rmw realloc transpose_view reshape_view reinterpret metadata
        to_tensor to_buffer;
}

pub fn view_of(value: &Value) -> Done<View> {
    match value {
        Value::Tensor(tensor) => Ok(tensor.view()),
        Value::Memory(memory) => Ok(memory.view.clone()),
        _ => Err(undefined("needs a tensor or a memref")),
    }
}

pub fn read(value: &Value, view: &View) -> Done<Tensor> {
    match value {
        Value::Tensor(tensor) => tensor.read(view),
        Value::Memory(memory) => memory.read(view),
        _ => Err(undefined("needs a tensor or a memref")),
    }
}

pub fn write(value: &mut Value, view: &View, source: &Tensor) -> Done {
    match value {
        Value::Tensor(tensor) => tensor.write(view, source),
        Value::Memory(memory) => memory.write(view, source),
        _ => Err(undefined("needs a tensor or a memref")),
    }
}

/// What `view` shows of operand 0.
fn viewed(call: &Call, view: View) -> Values {
    count(&view.shape)?;
    match call.operand(0)? {
        Value::Memory(memory) => one(memory.with_view(view)),
        other => one(read(other, &view)?),
    }
}

/// The element of operand `source` that the operands after it name, through the op's map if it has one.
fn element_view(call: &Call, source: usize) -> Done<View> {
    let index = if call.has("map") {
        evaluate(call, affine_map(call, "map")?, &mut (source + 1))?
    } else {
        call.indices(source + 1)?
    };
    view_of(call.operand(source)?)?.element(&index)
}

fn extract(call: &mut Call) -> Values {
    one(read(call.operand(0)?, &element_view(call, 0)?)?)
}

/// Writes operand 0 into operand 1, and gives that.
fn update(call: &mut Call, view: &View) -> Values {
    let mut target = std::mem::replace(&mut call.operands[1], Value::Nothing);
    call.spend(count(&view.shape)? as u64)?;
    write(&mut target, view, call.tensor(0)?)?;
    one(target)
}

fn insert(call: &mut Call) -> Values {
    update(call, &element_view(call, 1)?)
}

fn store(call: &mut Call) -> Values {
    insert(call).map(|_| Vec::new())
}

fn atomic_rmw(call: &mut Call) -> Values {
    let view = element_view(call, 1)?;
    let old = call.memory(1)?.read(&view)?;
    let new = match atomic_function(call.int("kind")?)? {
        (Some(function), mode) => apply(function, &old, call.tensor(0)?, mode)?,
        _ => call.tensor(0)?.clone(),
    };
    call.memory(1)?.write(&view, &new)?;
    one(old)
}

fn slice_view(call: &Call, source: usize) -> Done<View> {
    let [offsets, sizes, strides] =
        call.mixed_sizes(["static_offsets", "static_sizes", "static_strides"], source + 1)?;
    view_of(call.operand(source)?)?.slice(&offsets, &sizes, &strides)
}

/// The result type may leave out dimensions of size 1.
fn extract_slice(call: &mut Call) -> Values {
    let view = slice_view(call, 0)?;
    let mut wanted = call.result_type(0)?.shape.iter().flatten().peekable();
    let sizes = call.ints("static_sizes")?;
    let is_kept =
        |&axis: &usize| wanted.next_if(|dim| sizes[axis] != 1 || **dim == Some(1)).is_some() || sizes[axis] != 1;
    viewed(call, view.along(&(0..sizes.len()).filter(is_kept).collect::<Vec<_>>()))
}

fn insert_slice(call: &mut Call) -> Values {
    update(call, &slice_view(call, 1)?)
}

/// How many dimensions each group of the reassociation has.
fn group_sizes(call: &Call, rank: usize) -> Done<Vec<usize>> {
    let size =
        |&group| call.context().as_ints(group).map(|members| members.len()).ok_or_else(|| lacks("reassociation"));
    let sizes: Vec<_> = call.list("reassociation")?.iter().map(size).collect::<Done<_>>()?;
    ensure(sizes.is_empty() || sizes.iter().sum::<usize>() == rank, "has groups that do not fit its rank")
        .map(|()| sizes)
}

fn collapse_shape(call: &mut Call) -> Values {
    let source = view_of(call.operand(0)?)?;
    let mut view = View::of(&[]).at(source.offset);
    let mut dims = 0..;
    for size in group_sizes(call, source.shape.len())? {
        let group = source.along(&dims.by_ref().take(size).collect::<Vec<_>>());
        let merged = group.merged();
        ensure(merged.shape.len() <= 1 || count(&source.shape)? == 0, "collapses dimensions that are not contiguous")?;
        view.shape.push(group.shape.iter().product());
        view.strides.push(merged.strides.last().copied().unwrap_or(1));
    }
    viewed(call, view)
}

fn expand_shape(call: &mut Call) -> Values {
    let source = view_of(call.operand(0)?)?;
    let [shape] = call.mixed_sizes(["static_output_shape"], 1)?;
    ensure(count(&shape)? == count(&source.shape)?, "has sizes that do not multiply to those of its operand")?;
    let mut view = View::of(&shape).at(source.offset);
    let mut first = 0;
    for ((size, &whole), &stride) in group_sizes(call, shape.len())?.into_iter().zip(&source.shape).zip(&source.strides)
    {
        let group = &shape[first..first + size];
        ensure(group.iter().product::<i64>() == whole, "has sizes that do not multiply to those of its operand")?;
        view.strides
            .splice(first..first + size, View::of(group).strides.into_iter().map(|it| it.saturating_mul(stride)));
        first += size;
    }
    viewed(call, view)
}

/// A new tensor or memref, whose elements are not defined unless it copies an operand.
fn empty(call: &mut Call) -> Values {
    let ty = call.result_type(0)?;
    let copied = call.operands.iter().filter_map(Value::tensor).find(|tensor| tensor.rank() > 0).cloned();
    let tensor = copied.map_or_else(|| Tensor::splat(ty.element, &call.sized_shape(0)?, Scalar::Poison), Ok)?;
    call.spend(tensor.count() as u64)?;
    if ty.is_memory { one(Memory::new(tensor, !ty.has_layout)) } else { one(tensor) }
}

/// What the region yields for each index of `shape`.
fn from_region(call: &mut Call, shape: &[i64]) -> Done<Tensor> {
    let indices: Vec<_> =
        (0..shape.len()).map(|axis| indices_along(Element::INDEX, shape, axis)).collect::<Done<_>>()?;
    call.spend((count(shape)? * (1 + shape.len())) as u64)?;
    call.machine.run_on_elements(call.region(0)?, shape, &indices)?.pop().ok_or_else(|| undefined("yields nothing"))
}

fn generate(call: &mut Call) -> Values {
    one(from_region(call, &call.sized_shape(0)?)?)
}

fn pad_by_region(call: &mut Call) -> Values {
    let source = call.tensor(0)?.clone();
    let [low, high] = call.mixed_sizes(["static_low", "static_high"], 1)?;
    ensure(low.iter().chain(&high).all(|&edge| edge >= 0), "has negative padding")?;
    let shape: Vec<_> =
        source.shape().iter().zip(low.iter().zip(&high)).map(|(size, (low, high))| size + low + high).collect();
    let mut padded = from_region(call, &shape)?;
    padded.write(&padded.view().window(&low, source.shape())?, &source)?;
    one(padded)
}

/// A view of the packed tensor that has the unpacked order, and the unpacked shape with its padding.
fn unpacked_view(call: &Call, packed: &Tensor) -> Done<(View, Vec<i64>)> {
    let positions = call.ints("inner_dims_pos")?;
    let rank = packed.rank().saturating_sub(positions.len());
    let tiled = axes(&positions, rank)?;
    let permutation =
        if call.has("outer_dims_perm") { axes(&call.ints("outer_dims_perm")?, rank)? } else { Vec::new() };
    let outer = [&permutation[..], &other_axes(&permutation, rank)].concat();
    let groups = (0..rank).map(|axis| {
        let places =
            [outer.iter().position(|&it| it == axis), tiled.iter().position(|&it| it == axis).map(|at| rank + at)];
        places.into_iter().flatten().collect::<Vec<_>>()
    });
    let groups: Vec<_> = groups.collect();
    let shape = groups.iter().map(|group| group.iter().map(|&axis| packed.shape()[axis]).product()).collect();
    Ok((packed.view().along(&groups.concat()), shape))
}

fn pack(call: &mut Call) -> Values {
    let mut packed = call.tensor(1)?.clone();
    call.spend(packed.count() as u64)?;
    let source = call.tensor(0)?;
    let (view, shape) = unpacked_view(call, &packed)?;
    let has_fill = call.ints("operandSegmentSizes")?.get(2) == Some(&1);
    let padding: Vec<_> = shape.iter().zip(source.shape()).map(|(padded, size)| [0, padded - size, 0]).collect();
    ensure(padding.iter().all(|it| it[1] == 0 || it[1] > 0 && has_fill), "has tiles that do not divide its shape")?;
    packed.write(&view, &source.pad(if has_fill { call.tensor(2)?.only()? } else { Scalar::Poison }, &padding)?)?;
    one(packed)
}

fn unpack(call: &mut Call) -> Values {
    call.spend(call.tensor(0)?.count() as u64)?;
    let (view, shape) = unpacked_view(call, call.tensor(0)?)?;
    let padded = call.tensor(0)?.read(&view)?.reshape(&shape)?;
    one(padded.read(&padded.view().window(&vec![0; shape.len()], call.shape(1)?)?)?)
}

fn contents(call: &mut Call) -> Done<Tensor> {
    let tensor = read(call.operand(0)?, &view_of(call.operand(0)?)?)?;
    call.spend(tensor.size() as u64).map(|()| tensor)
}

/// Into a memref; a tensor as the destination only gives the shape.
fn copy(call: &mut Call) -> Values {
    let source = contents(call)?;
    ensure(source.shape() == call.shape(1)?, "has shapes that differ")?;
    match call.memory(1) {
        Ok(target) => target.write(&target.view, &source).map(|()| Vec::new()),
        Err(_) => one(source),
    }
}

fn to_tensor(call: &mut Call) -> Values {
    one(contents(call)?)
}

fn to_buffer(call: &mut Call) -> Values {
    one(Memory::new(contents(call)?, !call.result_type(0)?.has_layout))
}

fn dealloc(call: &mut Call) -> Values {
    call.memory(0)?.free().map(|()| Vec::new())
}

fn realloc(call: &mut Call) -> Values {
    let old = contents(call)?;
    let growth: Vec<_> = call.sized_shape(1)?.iter().zip(old.shape()).map(|(new, old)| [0, new - old, 0]).collect();
    call.memory(0)?.free()?;
    one(Memory::new(old.pad(Scalar::Poison, &growth)?, true))
}

fn get_global(call: &mut Call) -> Values {
    let context = call.context();
    let global = call.instruction.global.ok_or_else(|| unsupported("cannot be evaluated: its global is not here"))?;
    let name =
        lookup(context, global, "sym_name").and_then(|name| context.as_str(name)).ok_or_else(|| lacks("name"))?;
    if let Some((_, memory)) = call.machine.state.globals.get(name) {
        return one(memory.clone());
    }
    let initial = match lookup(context, global, "initial_value").ok_or_else(|| lacks("initial_value"))? {
        attr if context[attr] == Attr::Unit => Tensor::splat(call.element()?, &call.result_shape()?, Scalar::Poison)?,
        attr => Tensor::of_attr(context, attr)?,
    };
    let memory = Memory::new(initial.clone(), true);
    call.machine.state.globals.insert(name.into(), (initial, memory.clone()));
    one(memory)
}

fn transpose_view(call: &mut Call) -> Values {
    let source = view_of(call.operand(0)?)?;
    let dim = |expr: &AffineExpr| if let AffineExpr::Dim(dim) = expr { i64::from(*dim) } else { i64::MAX };
    let order: Vec<_> = affine_map(call, "permutation")?.results.iter().map(dim).collect();
    viewed(call, source.along(&axes(&order, source.shape.len())?))
}

fn reshape_view(call: &mut Call) -> Values {
    let source = view_of(call.operand(0)?)?;
    let shape = read(call.operand(1)?, &view_of(call.operand(1)?)?)?.ints()?;
    ensure(count(&shape)? == count(&source.shape)?, "changes the number of elements")?;
    viewed(call, View::of(&shape).at(source.offset))
}

fn with_true_strides<'c>(call: &'c Call) -> Done<&'c Memory> {
    let memory = Some(call.memory(0)?).filter(|memory| memory.has_true_strides);
    memory.ok_or_else(|| unsupported("cannot be evaluated on an argument or an allocation that has a layout"))
}

fn reinterpret(call: &mut Call) -> Values {
    with_true_strides(call)?;
    let [offsets, shape, strides] = call.mixed_sizes(["static_offsets", "static_sizes", "static_strides"], 1)?;
    ensure(offsets.len() == 1 && shape.len() == strides.len(), "has lists of the wrong length")?;
    viewed(call, View { shape, offset: offsets[0], strides })
}

fn metadata(call: &mut Call) -> Values {
    let memory = with_true_strides(call)?;
    let View { shape, offset, strides } = &memory.view;
    let numbers = all([offset].into_iter().chain(shape).chain(strides).map(|&it| Tensor::index(it)).collect())?;
    Ok([vec![memory.with_view(View::of(&[]))], numbers].concat())
}
