//! Slicing and padding, as StableHLO and TensorFlow spell them.

use super::shapes::reversed;
use crate::eval::call::{bounded, one};
use crate::eval::data::{Done, Scalar, Tensor, View, ensure, undefined, unsupported};
use crate::eval::machine::{Call, Kernel, Values, kernels};

kernels! {
    Moves: slice sized_slice strided_slice dynamic_slice dynamic_update_slice pad pad_edges mirror_pad;
}

/// How many steps from `start` stay short of `limit`.
fn steps(start: i64, limit: i64, step: i64) -> i64 {
    ((limit - start + step - step.signum()) / step).max(0)
}

fn slice(call: &mut Call) -> Values {
    let tensor = call.tensor(0)?;
    let starts = call.ints_or("start_indices", 0, tensor.rank())?;
    let limits = call.ints_or("limit_indices", -1, tensor.rank())?;
    let strides = call.ints_or("strides", 1, tensor.rank())?;
    let size = |axis: usize| {
        let is_ordered = (0..=limits[axis]).contains(&starts[axis]) && limits[axis] <= tensor.shape()[axis];
        ensure(is_ordered && strides[axis] > 0, "slices out of bounds")?;
        Ok(steps(starts[axis], limits[axis], strides[axis]))
    };
    let sizes: Vec<_> = (0..tensor.rank()).map(size).collect::<Done<_>>()?;
    one(tensor.read(&tensor.view().slice(&starts, &sizes, &strides)?)?)
}

/// A size of -1 reaches to the end.
fn sized_slice(call: &mut Call) -> Values {
    let tensor = call.tensor(0)?;
    let starts = call.ints_or("begin", 0, tensor.rank())?;
    let mut sizes = call.ints_or("sizes", -1, tensor.rank())?;
    for ((size, start), whole) in sizes.iter_mut().zip(&starts).zip(tensor.shape()).filter(|it| *it.0.0 == -1) {
        *size = whole - start;
    }
    one(tensor.read(&tensor.view().window(&starts, &sizes)?)?)
}

/// Python's subscripts, with a bit in a mask for each `:`, `...`, `None` and single index.
fn strided_slice(call: &mut Call) -> Values {
    if call.flag("offset") {
        return Err(unsupported("cannot be evaluated with `offset`"));
    }
    let tensor = call.tensor(0)?;
    let begins = call.ints("begin")?;
    let ends = call.ints_or("end", 0, begins.len())?;
    let strides = call.ints_or("strides", 1, begins.len())?;
    let is_set = |mask, at: usize| {
        at < 32 && call.exact_ints(mask).is_ok_and(|it| it.first().is_some_and(|it| it >> at & 1 == 1))
    };
    let takes_a_dim = |at: &usize| !is_set("ellipsis_mask", *at) && !is_set("new_axis_mask", *at);
    let spare = tensor.rank().checked_sub((0..begins.len()).filter(takes_a_dim).count());
    let spare = spare.ok_or_else(|| undefined("has more subscripts than dimensions"))?;
    let whole = tensor.view();
    let mut dims = whole.shape.iter().copied().zip(whole.strides.iter().copied());
    let mut kept = Vec::new();
    let mut offset = 0;
    for (at, &step) in strides.iter().enumerate() {
        if is_set("ellipsis_mask", at) {
            kept.extend(dims.by_ref().take(spare));
            continue;
        } else if is_set("new_axis_mask", at) {
            kept.push((1, 0));
            continue;
        }
        let (size, stride) = dims.next().filter(|_| step != 0).ok_or_else(|| undefined("has wrong subscripts"))?;
        let from_end = |index: i64| if index < 0 { index + size } else { index };
        if is_set("shrink_axis_mask", at) {
            ensure((0..size).contains(&from_end(begins[at])) && step > 0, "is out of bounds")?;
            offset += from_end(begins[at]) * stride;
            continue;
        }
        let [first, last] = if step > 0 { [0, size] } else { [size - 1, -1] };
        let within = |index: i64| from_end(index).clamp(first.min(last), first.max(last));
        let start = if is_set("begin_mask", at) { first } else { within(begins[at]) };
        let limit = if is_set("end_mask", at) { last } else { within(ends[at]) };
        offset += start * stride;
        kept.push((steps(start, limit, step), stride * step));
    }
    let (shape, strides) = kept.into_iter().chain(dims).unzip();
    one(tensor.read(&View { shape, offset, strides })?)
}

/// The window of `sizes` at the operands from `first` on, moved so that it fits.
fn clamped_window(call: &Call, first: usize, sizes: &[i64]) -> Done<View> {
    let whole = call.tensor(0)?.view();
    let lists: Vec<_> = call.tensors(first..call.operands.len())?.iter().map(Tensor::ints).collect::<Done<_>>()?;
    let starts = lists.concat();
    ensure(starts.len() == sizes.len(), "has the wrong number of indices")?;
    let room = whole.shape.iter().zip(sizes).map(|(whole, size)| whole - size);
    whole.window(&starts.into_iter().zip(room).map(|(start, room)| start.min(room).max(0)).collect::<Vec<_>>(), sizes)
}

fn dynamic_slice(call: &mut Call) -> Values {
    one(call.tensor(0)?.read(&clamped_window(call, 1, &call.ints("slice_sizes")?)?)?)
}

fn dynamic_update_slice(call: &mut Call) -> Values {
    let window = clamped_window(call, 2, call.shape(1)?)?;
    let mut tensor = call.take_tensor(0)?;
    tensor.write(&window, call.tensor(1)?)?;
    one(tensor)
}

fn pad(call: &mut Call) -> Values {
    let tensor = call.tensor(0)?;
    let low = call.ints_or("edge_padding_low", 0, tensor.rank())?;
    let high = call.ints_or("edge_padding_high", 0, tensor.rank())?;
    let between = call.ints_or("interior_padding", 0, tensor.rank())?;
    let padding: Vec<_> = (0..tensor.rank()).map(|axis| [low[axis], high[axis], between[axis]]).collect();
    one(tensor.pad(call.tensor(1)?.only()?, &padding)?)
}

fn edges(call: &Call) -> Done<Vec<[i64; 3]>> {
    let edges = call.tensor(1)?.ints()?;
    ensure(edges.len() == 2 * call.shape(0)?.len() && edges.iter().all(|&edge| edge >= 0), "has wrong padding")?;
    Ok(edges.chunks(2).map(|pair| [bounded(pair[0]), bounded(pair[1]), 0]).collect())
}

fn pad_edges(call: &mut Call) -> Values {
    let fill = if call.operands.len() > 2 { call.tensor(2)?.only()? } else { Scalar::Int(0) };
    one(call.tensor(0)?.pad(fill, &edges(call)?)?)
}

fn mirror_pad(call: &mut Call) -> Values {
    let skipped = i64::from(call.case("mode", "REFLECT SYMMETRIC")? == "REFLECT");
    let mut tensor = call.tensor(0)?.clone();
    for (axis, [low, high, _]) in edges(call)?.into_iter().enumerate() {
        let mirrored = |start, size| reversed(&tensor.read(&tensor.view().part(axis, start, size)?)?, &[axis]);
        let parts = [mirrored(skipped, low)?, tensor.clone(), mirrored(tensor.shape()[axis] - skipped - high, high)?];
        tensor = Tensor::concatenate(&parts, axis)?;
    }
    one(tensor)
}
