//! Ops that give elements another shape or order, and those that tell of a shape.

use super::numbers::activate;
use crate::eval::call::{all, one};
use crate::eval::data::{
    Done, Element, Scalar, Tensor, View, axes, axis, count, ensure, map, other_axes, pick, undefined, unsupported,
};
use crate::eval::machine::{Call, Kernel, Values, kernels};

kernels! {
    Moves: reshape expand_dims squeeze broadcast_in_dim broadcast broadcast_to fill splat transpose reverse concatenate
        stack unstack split tile from_elements space_to_depth depth_to_space space_to_batch batch_to_space;
    Combines: iota range one_hot;
    Shape: shape rank size dim;
}

/// One size may be -1, and takes what is left.
fn reshape(call: &mut Call) -> Values {
    let tensor = call.tensor(0)?;
    let mut shape = call.result_shape()?;
    if let Some(open) = shape.iter().position(|&size| size == -1).filter(|_| call.row.has("infers-size")) {
        shape[open] = 1;
        shape[open] =
            tensor.count().checked_div(count(&shape)?).ok_or_else(|| undefined("cannot infer a size"))? as i64;
    }
    one(tensor.reshape(&shape)?)
}

fn with_unit_dim(tensor: &Tensor, number: i64) -> Done<Tensor> {
    let mut shape = tensor.shape().to_vec();
    shape.insert(axis(number, shape.len() + 1)?, 1);
    tensor.reshape(&shape)
}

fn expand_dims(call: &mut Call) -> Values {
    one(with_unit_dim(call.tensor(0)?, call.int("axis")?)?)
}

fn squeeze(call: &mut Call) -> Values {
    let tensor = call.tensor(0)?;
    let named = if call.has("squeeze_dims") { call.ints("squeeze_dims")? } else { Vec::new() };
    let mut dropped: Vec<_> = named.iter().map(|&number| axis(number, tensor.rank())).collect::<Done<_>>()?;
    ensure(dropped.iter().all(|&axis| tensor.shape()[axis] == 1), "squeezes a dimension whose size is not 1")?;
    dropped.extend((0..tensor.rank()).filter(|&axis| named.is_empty() && tensor.shape()[axis] == 1));
    one(tensor.reshape(&pick(tensor.shape(), &other_axes(&dropped, tensor.rank())))?)
}

fn broadcast_in_dim(call: &mut Call) -> Values {
    let tensor = call.tensor(0)?;
    let shape = call.result_shape()?;
    one(tensor.read(&tensor.view().broadcast(&shape, &axes(&call.ints("broadcast_dimensions")?, shape.len())?)?)?)
}

fn broadcast(call: &mut Call) -> Values {
    one(call.tensor(0)?.broadcast_to(&[&call.ints("broadcast_sizes")?, call.shape(0)?].concat())?)
}

fn broadcast_to(call: &mut Call) -> Values {
    one(call.tensor(0)?.broadcast_to(&call.result_shape()?)?)
}

fn fill(call: &mut Call) -> Values {
    one(call.tensor(1)?.reshape(&[])?.broadcast_to(&call.result_shape()?)?)
}

fn splat(call: &mut Call) -> Values {
    one(call.tensor(0)?.broadcast_to(&call.sized_shape(1)?)?)
}

fn transpose(call: &mut Call) -> Values {
    let tensor = call.tensor(0)?;
    one(tensor.transpose(&axes(&call.ints("permutation")?, tensor.rank())?)?)
}

pub fn reversed(tensor: &Tensor, axes: &[usize]) -> Done<Tensor> {
    let mut view = tensor.view();
    for &axis in axes {
        view.offset += (view.shape[axis] - 1) * view.strides[axis];
        view.strides[axis] *= -1;
    }
    tensor.read(&view)
}

fn reverse(call: &mut Call) -> Values {
    one(reversed(call.tensor(0)?, &axes(&call.ints("dimensions")?, call.shape(0)?.len())?)?)
}

fn concatenate(call: &mut Call) -> Values {
    let axis_operands = usize::from(call.row.option("dimension") == Some("%last"));
    let tensors = call.tensors(0..call.operands.len().saturating_sub(axis_operands))?;
    let joined = Tensor::concatenate(&tensors, axis(call.int("dimension")?, call.shape(0)?.len())?)?;
    one(activate(call, joined)?)
}

fn stack(call: &mut Call) -> Values {
    let number = call.int_or("axis", 0)?;
    let layers: Vec<_> = call.all_tensors()?.iter().map(|it| with_unit_dim(it, number)).collect::<Done<_>>()?;
    one(Tensor::concatenate(&layers, axis(number, call.shape(0)?.len() + 1)?)?)
}

fn unstack(call: &mut Call) -> Values {
    let tensor = call.tensor(0)?;
    let axis = axis(call.int_or("axis", 0)?, tensor.rank())?;
    ensure(tensor.shape()[axis] as usize == call.instruction.results.len(), "has the wrong number of results")?;
    let others = other_axes(&[axis], tensor.rank());
    all((0..tensor.shape()[axis])
        .map(|at| tensor.read(&tensor.view().part(axis, at, 1)?.along(&others)))
        .collect::<Done<_>>()?)
}

/// Into equal parts, or those of `sizes`.
fn split(call: &mut Call) -> Values {
    let tensor = call.tensor(usize::from(!call.has("sizes")))?;
    let axis = axis(call.int("axis")?, tensor.rank())?;
    let whole = tensor.shape()[axis];
    let parts = call.instruction.results.len();
    let mut sizes = call.ints_or("sizes", whole / parts.max(1) as i64, parts)?;
    if let Some(open) = sizes.iter().position(|&size| size == -1) {
        sizes[open] += whole - sizes.iter().sum::<i64>();
    }
    ensure(sizes.iter().sum::<i64>() == whole, "has parts that do not add up")?;
    let part = |at: usize| tensor.read(&tensor.view().part(axis, sizes[..at].iter().sum(), sizes[at])?);
    all((0..parts).map(part).collect::<Done<_>>()?)
}

fn tile(call: &mut Call) -> Values {
    let tensor = call.tensor(0)?;
    let multiples = call.ints_or("multiples", 1, tensor.rank())?;
    let pairs = || multiples.iter().zip(tensor.shape());
    let shape = pairs().flat_map(|(&times, &size)| [times, size]).collect();
    let strides = tensor.view().strides.into_iter().flat_map(|stride| [0, stride]).collect();
    let tiled: Vec<_> = pairs().map(|(times, size)| times * size).collect();
    one(tensor.read(&View { shape, offset: 0, strides })?.reshape(&tiled)?)
}

fn from_elements(call: &mut Call) -> Values {
    let scalars: Vec<_> = call.all_tensors()?.iter().map(Tensor::only).collect::<Done<_>>()?;
    one(Tensor::new(call.result_type(0)?.element, &call.result_shape()?, scalars)?)
}

fn image_and_block(call: &Call) -> Done<([i64; 4], i64)> {
    if call.word("data_format").is_some_and(|format| format != "NHWC") {
        return Err(unsupported("can be evaluated only in the format NHWC"));
    }
    let shape = call.shape(0)?.try_into().map_err(|_| undefined("needs an operand of rank 4"))?;
    Ok((shape, call.int("block_size")?.clamp(1, 1 << 13)))
}

fn space_to_depth(call: &mut Call) -> Values {
    let ([n, h, w, c], block) = image_and_block(call)?;
    let blocks = call.tensor(0)?.reshape(&[n, h / block, block, w / block, block, c])?;
    one(blocks.transpose(&[0, 1, 3, 2, 4, 5])?.reshape(&[n, h / block, w / block, c * block * block])?)
}

fn depth_to_space(call: &mut Call) -> Values {
    let ([n, h, w, c], block) = image_and_block(call)?;
    let blocks = call.tensor(0)?.reshape(&[n, h, w, block, block, c / block / block])?;
    one(blocks.transpose(&[0, 1, 3, 2, 4, 5])?.reshape(&[n, h * block, w * block, c / block / block])?)
}

/// The sizes of the blocks, their product, and the padding or (with `sign` -1) the cropping of every dimension.
fn blocks_and_edges(call: &Call, sign: i64) -> Done<(Vec<i64>, i64, Vec<[i64; 3]>)> {
    let blocks = call.ints("blocks")?;
    let rank = call.shape(0)?.len();
    ensure(blocks.len() < rank && blocks.iter().all(|&size| size > 0), "has wrong block sizes")?;
    let mut padding = vec![[0; 3]; rank];
    for (sides, pair) in padding[1..].iter_mut().zip(call.ints_or("edges", 0, 2 * blocks.len())?.chunks(2)) {
        ensure(pair[0] >= 0 && pair[1] >= 0, "has negative padding")?;
        *sides = [sign * pair[0], sign * pair[1], 0];
    }
    let product = count(&blocks)? as i64;
    Ok((blocks, product, padding))
}

fn space_to_batch(call: &mut Call) -> Values {
    let (blocks, product, padding) = blocks_and_edges(call, 1)?;
    let padded = call.tensor(0)?.pad(Scalar::Int(0), &padding)?;
    let (spatial, rest) = padded.shape()[1..].split_at(blocks.len());
    let outer: Vec<_> = spatial.iter().zip(&blocks).map(|(size, block)| size / block).collect();
    let pairs: Vec<_> = outer.iter().zip(&blocks).flat_map(|(&size, &block)| [size, block]).collect();
    let split = padded.reshape(&[&padded.shape()[..1], &pairs, rest].concat())?;
    let inner: Vec<_> = (1..=blocks.len()).map(|at| 2 * at).collect();
    let moved = split.transpose(&[&inner[..], &other_axes(&inner, split.rank())].concat())?;
    one(moved.reshape(&[&[padded.shape()[0] * product], &outer[..], rest].concat())?)
}

fn batch_to_space(call: &mut Call) -> Values {
    let (blocks, product, cropping) = blocks_and_edges(call, -1)?;
    let tensor = call.tensor(0)?;
    let batch = [tensor.shape()[0] / product];
    let split = tensor.reshape(&[&blocks[..], &batch, &tensor.shape()[1..]].concat())?;
    let rank = blocks.len();
    let pairs = (0..rank).flat_map(|at| [rank + 1 + at, at]);
    let order: Vec<_> = [rank].into_iter().chain(pairs).chain(2 * rank + 1..split.rank()).collect();
    let grown = tensor.shape()[1..].iter().enumerate().map(|(at, size)| size * blocks.get(at).unwrap_or(&1));
    let shape: Vec<_> = batch.into_iter().chain(grown).collect();
    one(split.transpose(&order)?.reshape(&shape)?.pad(Scalar::Int(0), &cropping)?)
}

/// Each element is its own index along `axis`.
pub fn indices_along(element: Element, shape: &[i64], axis: usize) -> Done<Tensor> {
    count(shape)?;
    let line = Tensor::of_ints(element, &shape[axis..=axis], 0..shape[axis])?;
    line.read(&line.view().broadcast(shape, &[axis])?)
}

fn iota(call: &mut Call) -> Values {
    let shape = call.result_shape()?;
    one(indices_along(call.element()?, &shape, axis(call.int("iota_dimension")?, shape.len())?)?)
}

fn range(call: &mut Call) -> Values {
    let [start, limit, delta] = [call.tensor(0)?.only()?, call.tensor(1)?.only()?, call.tensor(2)?.only()?];
    let steps = (limit.real() - start.real()) / delta.real();
    ensure(steps.is_finite() && steps >= 0.0, "has a step that does not lead to its limit")?;
    let shape = [steps.ceil() as i64];
    let at = |index: usize| match (start, delta) {
        (Scalar::Int(start), Scalar::Int(delta)) => Scalar::Int(start + index as i128 * delta),
        _ => Scalar::Float(start.real() + index as f64 * delta.real()),
    };
    one(Tensor::new(call.element()?, &shape, (0..count(&shape)?).map(at))?)
}

fn one_hot(call: &mut Call) -> Values {
    let number = call.int_or("axis", -1)?;
    let indices = with_unit_dim(call.tensor(0)?, number)?;
    let axis = axis(number, indices.rank())?;
    let mut shape = indices.shape().to_vec();
    shape[axis] = call.index(1)?;
    let [on, off] = [call.tensor(2)?.only()?, call.tensor(3)?.only()?];
    let places = indices_along(Element::INDEX, &shape, axis)?;
    one(map([&indices, &places], call.element()?, |[index, place]| if index == place { on } else { off })?)
}

fn shape(call: &mut Call) -> Values {
    let of = |at: usize| {
        let shape = call.shape(at)?;
        Tensor::of_ints(call.result_type(at)?.element, &[shape.len() as i64], shape.iter().copied())
    };
    all((0..call.operands.len()).map(of).collect::<Done<_>>()?)
}

fn number(call: &Call, value: i64) -> Values {
    one(Tensor::of_ints(call.element()?, &[], [value])?)
}

fn rank(call: &mut Call) -> Values {
    number(call, call.shape(0)?.len() as i64)
}

fn size(call: &mut Call) -> Values {
    number(call, call.shape(0)?.iter().product())
}

fn dim(call: &mut Call) -> Values {
    let shape = call.shape(0)?;
    let size = usize::try_from(call.int("dimension")?).ok().and_then(|axis| shape.get(axis));
    number(call, *size.ok_or_else(|| undefined("names a dimension that is not there"))?)
}
