//! Rules for ops that take axes or sizes as operands, as TensorFlow's do. What is not constant gives an unknown shape.

use super::{Input, integers, types};
use crate::ir::{Context, Dim, TypeId};

/// The shape and the element type of the first operand.
fn first(context: &Context, inputs: &[Input]) -> Option<(Option<Vec<Dim>>, TypeId)> {
    let shaped = context.shaped(types(inputs).next()?)?;
    Some((shaped.shape.as_deref().map(<[_]>::to_vec), shaped.element))
}

fn tensor(context: &mut Context, shape: Option<Vec<Dim>>, element: TypeId) -> Option<TypeId> {
    Some(context.tensor(shape.map(Into::into), element))
}

fn dim(size: i64) -> Dim {
    u64::try_from(size).map_or(Dim::Dynamic, Dim::Static)
}

/// A negative axis counts from the end.
fn axis_in(axis: i64, rank: usize) -> Option<usize> {
    usize::try_from(if axis < 0 { axis + rank as i64 } else { axis }).ok().filter(|&axis| axis < rank)
}

pub(super) fn transpose(context: &mut Context, inputs: &[Input]) -> Option<TypeId> {
    let (shape, element) = first(context, inputs)?;
    // The axis of a type that is quantized along one would have to move too.
    if context.type_text(element).contains('{') {
        return None;
    }
    let permuted = match shape.zip(integers(context, inputs.get(1)?)) {
        Some((shape, axes)) => {
            Some(axes.iter().map(|&from| Some(shape[axis_in(from, shape.len())?])).collect::<Option<_>>()?)
        }
        None => None,
    };
    tensor(context, permuted, element)
}

pub(super) fn reshape(context: &mut Context, inputs: &[Input]) -> Option<TypeId> {
    const MOST_AXES: u64 = 1000;
    let (shape, element) = first(context, inputs)?;
    let Some(sizes) = integers(context, inputs.get(2)?) else {
        let rank = match context.shaped(types(inputs).nth(1)?)?.shape.as_deref() {
            Some(&[Dim::Static(rank @ ..MOST_AXES)]) => Some(rank as usize),
            _ => None,
        };
        return tensor(context, rank.map(|rank| vec![Dim::Dynamic; rank]), element);
    };
    let product = |dims: &[Dim]| {
        dims.iter().try_fold(1u64, |all, dim| if let Dim::Static(size) = dim { all.checked_mul(*size) } else { None })
    };
    let given: Vec<_> = sizes.iter().filter(|&&size| size >= 0).map(|&size| dim(size)).collect();
    let rest = shape
        .and_then(|shape| product(&shape)?.checked_div(product(&given)?))
        .filter(|_| given.len() + 1 == sizes.len());
    let each = sizes.iter().map(|&size| if size < 0 { rest.map_or(Dim::Dynamic, Dim::Static) } else { dim(size) });
    tensor(context, Some(each.collect()), element)
}

pub(super) fn expand(context: &mut Context, inputs: &[Input]) -> Option<TypeId> {
    let (shape, element) = first(context, inputs)?;
    let expanded = shape.zip(integers(context, inputs.get(1)?)).and_then(|(mut shape, axes)| {
        shape.insert(axis_in(*axes.first()?, shape.len() + 1)?, Dim::Static(1));
        Some(shape)
    });
    tensor(context, expanded, element)
}

pub(super) fn reduce(context: &mut Context, inputs: &[Input]) -> Option<TypeId> {
    let (shape, element) = first(context, inputs)?;
    let keeps = integers(context, inputs.get(2)?).is_some_and(|flag| flag != [0]);
    let axes = integers(context, inputs.get(1)?);
    let reduced = shape.and_then(|shape| {
        let Some(axes) = axes else { return keeps.then(|| vec![Dim::Dynamic; shape.len()]) };
        let axes: Vec<_> = axes.into_iter().map(|axis| axis_in(axis, shape.len())).collect::<Option<_>>()?;
        let kept = |(axis, &size)| if axes.contains(&axis) { keeps.then_some(Dim::Static(1)) } else { Some(size) };
        Some(shape.iter().enumerate().filter_map(kept).collect())
    });
    tensor(context, reduced, element)
}

/// Without constant sizes, TensorFlow looks further at the op that gives them, so there is no answer.
pub(super) fn fill(context: &mut Context, inputs: &[Input]) -> Option<TypeId> {
    let sizes = integers(context, inputs.get(1)?)?;
    tensor(context, Some(sizes.into_iter().map(dim).collect()), first(context, inputs)?.1)
}

pub(super) fn range(context: &mut Context, inputs: &[Input]) -> Option<TypeId> {
    let size = || {
        let [start, limit, step] =
            inputs.last_chunk::<3>()?.each_ref().map(|input| integers(context, input)?.first().copied());
        limit?.checked_sub(start?)?.checked_div(step?)
    };
    tensor(context, Some(vec![size().map_or(Dim::Dynamic, dim)]), first(context, inputs)?.1)
}

pub(super) fn gather(context: &mut Context, inputs: &[Input]) -> Option<TypeId> {
    let (shape, element) = first(context, inputs)?;
    let Some((mut shape, indices)) = shape.zip(first(context, inputs.get(1..)?)?.0) else {
        return tensor(context, None, element);
    };
    let number = |at: usize| integers(context, inputs.get(at)?)?.first().copied();
    let axis = axis_in(number(2)?, shape.len())?;
    let batch = number(3).unwrap_or(0);
    let batch = usize::try_from(if batch < 0 { batch + indices.len() as i64 } else { batch }).ok()?;
    shape.splice(axis..=axis, indices.get(batch..)?.iter().copied());
    tensor(context, Some(shape), element)
}
