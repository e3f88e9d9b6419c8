//! Reductions over dimensions and over windows. Each takes its elements in row-major order.

use super::control::is_true;
use crate::eval::call::{all, one};
use crate::eval::data::{
    Done, Element, Scalar, Tensor, Value, View, axes, axis, binary, convert, count, each_index, ensure, other_axes,
    pick, undefined, unsupported,
};
use crate::eval::machine::{Call, Kernel, Values, kernels};

kernels! {
    Control: reduce reduce_window select_and_scatter map;
    Combines: reduce_by mean arg_extreme cumulative_sum;
}

/// Sliding windows, with an entry for each dimension.
pub struct Windows {
    pub sizes: Vec<i64>,
    pub strides: Vec<i64>,
    pub dilations: Vec<i64>,
    /// Before, after and between the elements.
    pub padding: Vec<[i64; 3]>,
}

impl Windows {
    /// From StableHLO's attributes; `names` are those of the dilations of the input and of the window.
    pub fn of(call: &Call, sizes: Vec<i64>, names: [&'static str; 2]) -> Done<Self> {
        let rank = sizes.len();
        let edges = call.ints_or("padding", 0, 2 * rank)?;
        let padding = edges.chunks(2).zip(call.ints_or(names[0], 1, rank)?).map(|(it, step)| [it[0], it[1], step - 1]);
        Ok(Windows {
            sizes,
            strides: call.ints_or("window_strides", 1, rank)?,
            dilations: call.ints_or(names[1], 1, rank)?,
            padding: padding.collect(),
        })
    }

    /// With a first and a last dimension along which nothing slides.
    pub fn framed(self) -> Self {
        let frame = |list: Vec<i64>| [&[1], &list[..], &[1]].concat();
        let padding = [&[[0; 3]], &self.padding[..], &[[0; 3]]].concat();
        Windows { sizes: frame(self.sizes), strides: frame(self.strides), dilations: frame(self.dilations), padding }
    }

    /// In a padded tensor: the first element of each window, and the elements of the first window.
    pub fn views(&self, padded: &Tensor) -> Done<[View; 2]> {
        let lists = [&self.sizes, &self.strides, &self.dilations];
        ensure(lists.iter().all(|it| it.len() == padded.rank() && it.iter().all(|&n| n > 0)), "has a wrong window")?;
        let mut starts = padded.view();
        let mut window = padded.view();
        for (axis, size) in padded.shape().iter().enumerate() {
            let room = size - (self.sizes[axis] - 1) * self.dilations[axis] - 1;
            starts.shape[axis] = if room < 0 { 0 } else { room / self.strides[axis] + 1 };
            starts.strides[axis] *= self.strides[axis];
            window.shape[axis] = self.sizes[axis];
            window.strides[axis] *= self.dilations[axis];
        }
        count(&window.shape).map(|_| [starts, window])
    }
}

/// Computes all results side by side: `kept` shows the first element of each, and `reduced` those of the first.
fn fold(
    inputs: &[Tensor],
    inits: &[Tensor],
    [kept, reduced]: &[View; 2],
    mut combine: impl FnMut(Vec<Tensor>) -> Done<Vec<Tensor>>,
) -> Done<Vec<Tensor>> {
    let mut results: Vec<_> = inits.iter().map(|init| init.broadcast_to(&kept.shape)).collect::<Done<_>>()?;
    each_index(&reduced.shape, |index| {
        let view = kept.at(reduced.offset_of(index));
        let mut args = std::mem::take(&mut results);
        for (input, init) in inputs.iter().zip(inits) {
            args.push(convert(&input.read(&view)?, init.element())?);
        }
        results = combine(args)?;
        Ok(())
    })?;
    Ok(results)
}

fn split_views(tensor: &Tensor, reduced: &[usize]) -> [View; 2] {
    let kept = other_axes(reduced, tensor.rank());
    [tensor.view().along(&kept), tensor.view().along(&other_axes(&kept, tensor.rank()))]
}

/// Folds with a function of two numbers, from its identity.
pub fn fold_by(call: &mut Call, name: &str, input: &Tensor, views: &[View; 2]) -> Done<Tensor> {
    call.spend(count(&views[1].shape)? as u64 * (count(&views[0].shape)? as u64 + 50))?;
    let init = Tensor::splat(input.element(), &[], identity(name, input.element()))?;
    let combine = |pair: Vec<Tensor>| Ok(vec![binary(name, &pair[0], &pair[1])?]);
    Ok(fold(std::slice::from_ref(input), &[init], views, combine)?.swap_remove(0))
}

pub fn identity(function: &str, element: Element) -> Scalar {
    match function {
        "multiply" => Scalar::Int(1),
        "and" => Scalar::Int(-1),
        "maximum" => element.extremes()[0],
        "minimum" => element.extremes()[1],
        "maxnum" | "minnum" => Scalar::Float(f64::NAN),
        _ => Scalar::Int(0),
    }
}

/// The result keeps each reduced dimension, with size 1.
pub fn reduce_axes(call: &mut Call, name: &str, input: &Tensor, reduced: &[usize]) -> Done<Tensor> {
    let mut shape = input.shape().to_vec();
    reduced.iter().for_each(|&axis| shape[axis] = 1);
    fold_by(call, name, input, &split_views(input, reduced))?.reshape(&shape)
}

pub fn mean_axes(call: &mut Call, input: &Tensor, reduced: &[usize]) -> Done<Tensor> {
    let terms = Tensor::of_ints(input.element(), &[], [pick(input.shape(), reduced).iter().product()])?;
    binary("divide", &reduce_axes(call, "add", input, reduced)?, &terms)
}

fn reduce_named_axes(call: &mut Call, reduce: impl FnOnce(&mut Call, &Tensor, &[usize]) -> Done<Tensor>) -> Values {
    let input = call.tensor(0)?.clone();
    let named: Vec<_> = call.tensor(1)?.ints()?.into_iter().map(|it| axis(it, input.rank())).collect::<Done<_>>()?;
    let kept = other_axes(&named, input.rank());
    let reduced = other_axes(&kept, input.rank());
    let result = if reduced.is_empty() { input } else { reduce(call, &input, &reduced)? };
    one(if call.flag("keep_dims") { result } else { result.reshape(&pick(result.shape(), &kept))? })
}

fn reduce_by(call: &mut Call) -> Values {
    let name = call.row.option("function").unwrap_or("add");
    reduce_named_axes(call, |call, input, reduced| reduce_axes(call, name, input, reduced))
}

fn mean(call: &mut Call) -> Values {
    reduce_named_axes(call, mean_axes)
}

/// The first index of the greatest element, or of the least.
fn arg_extreme(call: &mut Call) -> Values {
    call.spend(call.tensor(0)?.count() as u64 * 4)?;
    let input = call.tensor(0)?;
    let [kept, line] = split_views(input, &[axis(call.index(1)?, input.rank())?]);
    ensure(line.shape[0] > 0, "has no elements to choose from")?;
    let wanted = if call.row.has("least") { std::cmp::Ordering::Less } else { std::cmp::Ordering::Greater };
    let mut indices = Vec::new();
    each_index(&kept.shape, |index| {
        let at = |place: i64| input.get((kept.offset_of(index) + place * line.strides[0]) as usize);
        let beats = |a, b| match (at(a), at(b)) {
            (Scalar::Int(a), Scalar::Int(b)) => a.cmp(&b) == wanted,
            (a, b) => a.real().partial_cmp(&b.real()) == Some(wanted),
        };
        // Which index a NaN gives is not specified.
        let is_open = (0..line.shape[0]).any(|place| at(place).real().is_nan());
        let best = (1..line.shape[0]).fold(0, |best, place| if beats(place, best) { place } else { best });
        indices.push(if is_open { Scalar::Poison } else { Scalar::Int(best.into()) });
        Ok(())
    })?;
    one(Tensor::new(call.element()?, &kept.shape, indices)?)
}

fn cumulative_sum(call: &mut Call) -> Values {
    let input = call.tensor(0)?;
    let [kept, line] = split_views(input, &[axis(call.index(1)?, input.rank())?]);
    let mut result = input.clone();
    let mut sum = Tensor::splat(input.element(), &kept.shape, Scalar::Int(0))?;
    for step in 0..line.shape[0] {
        let view = kept.at(line.strides[0] * if call.flag("reverse") { line.shape[0] - 1 - step } else { step });
        let next = binary("add", &sum, &input.read(&view)?)?;
        result.write(&view, if call.flag("exclusive") { &sum } else { &next })?;
        sum = next;
    }
    one(result)
}

/// The inputs, and the initial values in the types that the region computes in.
fn inputs_and_inits(call: &Call) -> Done<(Vec<Tensor>, Vec<Tensor>)> {
    let half = call.operands.len() / 2;
    let init = |at: usize| convert(call.tensor(half + at)?, call.result_type(at)?.element);
    let is_converted = |at: usize| {
        let [operand, result] = [&call.instruction.operands, &call.instruction.results]
            .map(|it| it.get(at).and_then(|it| it.ty.quantization()));
        operand != result
    };
    if (0..half).any(is_converted) {
        return Err(unsupported("cannot be evaluated between different quantized types"));
    }
    Ok((call.tensors(0..half.max(1))?, (0..half).map(init).collect::<Done<_>>()?))
}

fn fold_by_region(call: &mut Call, inputs: &[Tensor], inits: &[Tensor], views: &[View; 2]) -> Values {
    let region = call.region(0)?;
    all(fold(inputs, inits, views, |args| call.machine.run_on_elements(region, &views[0].shape, &args))?)
}

fn reduce(call: &mut Call) -> Values {
    let (inputs, inits) = inputs_and_inits(call)?;
    let views = split_views(&inputs[0], &axes(&call.ints("dimensions")?, inputs[0].rank())?);
    fold_by_region(call, &inputs, &inits, &views)
}

fn windows(call: &Call) -> Done<Windows> {
    Windows::of(
        call,
        call.ints_or("window_dimensions", 1, call.shape(0)?.len())?,
        ["base_dilations", "window_dilations"],
    )
}

fn reduce_window(call: &mut Call) -> Values {
    let (inputs, inits) = inputs_and_inits(call)?;
    let windows = windows(call)?;
    let padded: Vec<_> =
        inputs.iter().zip(&inits).map(|(it, init)| it.pad(init.only()?, &windows.padding)).collect::<Done<_>>()?;
    let views = windows.views(padded.first().ok_or_else(|| undefined("has no initial value"))?)?;
    fold_by_region(call, &padded, &inits, &views)
}

fn select_and_scatter(call: &mut Call) -> Values {
    let operand = call.tensor(0)?.clone();
    let element = call.result_type(0)?.element;
    let source = convert(call.tensor(1)?, element)?;
    let mut result = convert(call.tensor(2)?, element)?.broadcast_to(operand.shape())?;
    let windows = windows(call)?;
    let places = Tensor::of_ints(Element::INDEX, operand.shape(), 0..operand.count() as i64)?;
    let places = places.pad(Scalar::Poison, &windows.padding)?;
    let [starts, window] = windows.views(&places)?;
    ensure(starts.shape == source.shape(), "has a source of the wrong shape")?;
    let at = |place: i64| View::of(&[]).at(place);
    each_index(&starts.shape, |index| {
        let mut selected = None;
        call.spend(count(&window.shape)? as u64 + 50)?;
        for scalar in places.read(&window.at(starts.offset_of(index)))?.scalars() {
            let Scalar::Int(place) = scalar else { continue };
            let next = at(place as i64);
            let keeps = match &selected {
                Some(best) => {
                    is_true(call.invoke(0, vec![operand.read(best)?.into(), operand.read(&next)?.into()])?.first())?
                }
                None => false,
            };
            selected = if keeps { selected } else { Some(next) };
        }
        let Some(place) = selected else { return Ok(()) };
        let args = vec![result.read(&place)?.into(), source.read(&source.view().element(index)?)?.into()];
        let sum = call.invoke(1, args)?;
        result.write(&place, sum.first().and_then(Value::tensor).ok_or_else(|| undefined("yields no number"))?)
    })?;
    one(result)
}

fn map(call: &mut Call) -> Values {
    let inputs = call.all_tensors()?;
    let shape = call.shape(0)?.to_vec();
    all(call.machine.run_on_elements(call.region(0)?, &shape, &inputs)?)
}
