//! The rules by which a builder or `inferReturnTypes` works out the type of a result. A table names one with `infer`.

mod by_operand;

use super::broadcast;
use crate::ir::{Attr, AttrId, Context, Dim, Shaped, Type, TypeId};

/// What a rule is given for one name.
pub(crate) enum Input {
    Operands(Vec<TypeId>),
    Attr(Option<AttrId>),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct ShapeRule(pub fn(&mut Context, &[Input]) -> Option<TypeId>);

pub(super) const SHAPE_RULES: &[(&str, ShapeRule)] = &[
    ("same", ShapeRule(|context, inputs| type_of(context, inputs.first()?))),
    ("most-specific", ShapeRule(most_specific)),
    ("broadcast", ShapeRule(|context, inputs| broadcast_all(context, inputs, None))),
    ("broadcast-bool", ShapeRule(broadcast_bool)),
    ("broadcast-complex", ShapeRule(broadcast_complex)),
    ("bool", ShapeRule(bool_like)),
    ("typed-like", ShapeRule(typed_like)),
    ("select", ShapeRule(select)),
    ("reduce-to-one", ShapeRule(reduce_to_one)),
    ("reduce", ShapeRule(reduce)),
    ("concat", ShapeRule(concat)),
    ("transpose", ShapeRule(transpose)),
    ("slice", ShapeRule(slice)),
    ("sizes", ShapeRule(sizes)),
    ("pad", ShapeRule(pad)),
    ("magnitude", ShapeRule(magnitude)),
    ("complex", ShapeRule(complex)),
    ("tuple", ShapeRule(|context, inputs| Some(context.ty(Type::Tuple(types(inputs).collect()))))),
    ("member", ShapeRule(member)),
    ("dimension-size", ShapeRule(dimension_size)),
    ("extents", ShapeRule(extents)),
    ("expressed", ShapeRule(expressed)),
    ("transpose-by", ShapeRule(by_operand::transpose)),
    ("reshape-by", ShapeRule(by_operand::reshape)),
    ("expand-by", ShapeRule(by_operand::expand)),
    ("reduce-by", ShapeRule(by_operand::reduce)),
    ("fill", ShapeRule(by_operand::fill)),
    ("range", ShapeRule(by_operand::range)),
    ("gather", ShapeRule(by_operand::gather)),
];

fn types(inputs: &[Input]) -> impl Iterator<Item = TypeId> {
    inputs.iter().flat_map(|input| if let Input::Operands(types) = input { &types[..] } else { &[] }).copied()
}

fn type_of(context: &Context, input: &Input) -> Option<TypeId> {
    match input {
        Input::Operands(types) => types.first().copied(),
        Input::Attr(attr) if let Attr::Type(ty) = context[(*attr)?] => Some(ty),
        Input::Attr(attr) => context.type_of((*attr)?),
    }
}

fn integers(context: &Context, input: &Input) -> Option<Vec<i64>> {
    let &Input::Attr(Some(attr)) = input else { return None };
    context.as_int(attr).map(|only| vec![only]).or_else(|| context.as_ints(attr))
}

fn axis(context: &Context, input: &Input) -> Option<usize> {
    usize::try_from(*integers(context, input)?.first()?).ok()
}

/// The first input with the shape that `change` makes of its own. One without a rank stays as it is.
fn reshaped(
    context: &mut Context,
    inputs: &[Input],
    change: impl FnOnce(&Context, &[Dim]) -> Option<Vec<Dim>>,
) -> Option<TypeId> {
    let first = context.shaped(types(inputs).next()?)?.clone();
    let shape = first.shape.as_ref().map_or(Some(None), |shape| change(context, shape).map(|it| Some(it.into())))?;
    Some(context.ty(Type::Shaped(Shaped { shape, ..first })))
}

/// Each size is the fixed one that any input has.
fn most_specific(context: &mut Context, inputs: &[Input]) -> Option<TypeId> {
    let mut ranked = types(inputs).filter_map(|ty| context.shaped(ty)).filter(|shaped| shaped.shape.is_some());
    let Some(mut result) = ranked.next().cloned() else { return types(inputs).next() };
    for other in ranked {
        for (dim, &size) in result.shape.iter_mut().flatten().zip(other.shape.iter().flatten()) {
            *dim = if *dim == Dim::Dynamic { size } else { *dim };
        }
    }
    Some(context.ty(Type::Shaped(result)))
}

fn broadcast_all(context: &mut Context, inputs: &[Input], element: Option<TypeId>) -> Option<TypeId> {
    let first = types(inputs).next()?;
    // An attribute may say which axes the smaller operand has. Only the last ones are understood.
    if let Some(axes @ Input::Attr(Some(_))) = inputs.last() {
        let rank = types(inputs).filter_map(|ty| Some(context.shaped(ty)?.shape.as_ref()?.len())).max()? as i64;
        integers(context, axes)?.into_iter().rev().zip(1..).all(|(axis, back)| axis == rank - back).then_some(())?;
    }
    let element = element.unwrap_or(context.element_type(first));
    let Some(kind) = types(inputs).find_map(|ty| Some(context.shaped(ty)?.kind)) else { return Some(element) };
    let mut shape: Option<Box<[Dim]>> = Some(Box::default());
    for shaped in types(inputs).filter_map(|ty| context.shaped(ty)) {
        shape = shape.zip(shaped.shape.as_ref()).map_or(Some(None), |(all, own)| broadcast(&all, own).map(Some))?;
    }
    Some(context.ty(Type::Shaped(Shaped { kind, shape, element, parameters: Box::default() })))
}

fn broadcast_bool(context: &mut Context, inputs: &[Input]) -> Option<TypeId> {
    let element = context.integer(1);
    broadcast_all(context, inputs, Some(element))
}

fn broadcast_complex(context: &mut Context, inputs: &[Input]) -> Option<TypeId> {
    let ty = broadcast_all(context, inputs, None)?;
    complex(context, &[Input::Operands(vec![ty])])
}

fn bool_like(context: &mut Context, inputs: &[Input]) -> Option<TypeId> {
    let element = context.integer(1);
    Some(context.with_element_type(types(inputs).next()?, element))
}

/// The shape of the first, with the type of the second as its elements.
fn typed_like(context: &mut Context, inputs: &[Input]) -> Option<TypeId> {
    let element = type_of(context, inputs.get(1)?)?;
    Some(context.with_element_type(types(inputs).next()?, element))
}

/// All broadcast, and the elements are those of the last.
fn select(context: &mut Context, inputs: &[Input]) -> Option<TypeId> {
    let element = context.element_type(types(inputs).last()?);
    broadcast_all(context, inputs, Some(element))
}

fn reduce_to_one(context: &mut Context, inputs: &[Input]) -> Option<TypeId> {
    reshaped(context, inputs, |context, shape| {
        let mut shape = shape.to_vec();
        *shape.get_mut(axis(context, inputs.get(1)?)?)? = Dim::Static(1);
        Some(shape)
    })
}

fn reduce(context: &mut Context, inputs: &[Input]) -> Option<TypeId> {
    reshaped(context, inputs, |context, shape| {
        let axes = integers(context, inputs.get(1)?)?;
        Some(shape.iter().zip(0..).filter(|(_, axis)| !axes.contains(axis)).map(|(dim, _)| *dim).collect())
    })
}

fn concat(context: &mut Context, inputs: &[Input]) -> Option<TypeId> {
    let axis = axis(context, inputs.get(1)?)?;
    let size =
        |ty| if let Dim::Static(size) = context.shaped(ty)?.shape.as_ref()?.get(axis)? { Some(*size) } else { None };
    let total = types(inputs).try_fold(0u64, |total, ty| total.checked_add(size(ty)?));
    let merged = most_specific(context, inputs)?;
    reshaped(context, &[Input::Operands(vec![merged])], |_, shape| {
        let mut shape = shape.to_vec();
        *shape.get_mut(axis)? = total.map_or(Dim::Dynamic, Dim::Static);
        Some(shape)
    })
}

fn transpose(context: &mut Context, inputs: &[Input]) -> Option<TypeId> {
    reshaped(context, inputs, |context, shape| {
        integers(context, inputs.get(1)?)?
            .into_iter()
            .map(|from| shape.get(usize::try_from(from).ok()?).copied())
            .collect()
    })
}

/// The sizes that `size` makes of the same place in each of the three attributes at the end.
fn by_axis(context: &mut Context, inputs: &[Input], size: fn(Dim, [i128; 3]) -> Option<Dim>) -> Option<TypeId> {
    reshaped(context, inputs, |context, shape| {
        let [a, b, c] = inputs.last_chunk::<3>()?.each_ref().map(|input| integers(context, input));
        let numbers = a?.into_iter().zip(b?).zip(c?).map(|((a, b), c)| [a, b, c].map(i128::from));
        shape.iter().zip(numbers).map(|(&dim, numbers)| size(dim, numbers)).collect()
    })
}

fn slice(context: &mut Context, inputs: &[Input]) -> Option<TypeId> {
    by_axis(context, inputs, |_, [start, limit, stride]| {
        u64::try_from((limit - start + stride - 1).checked_div(stride)?).ok().map(Dim::Static)
    })
}

fn pad(context: &mut Context, inputs: &[Input]) -> Option<TypeId> {
    by_axis(context, inputs, |dim, [low, high, interior]| {
        let Dim::Static(size) = dim else { return Some(dim) };
        let between = (i128::from(size) - 1).max(0).checked_mul(interior)?;
        u64::try_from(between.checked_add(i128::from(size) + low + high)?).ok().map(Dim::Static)
    })
}

fn sizes(context: &mut Context, inputs: &[Input]) -> Option<TypeId> {
    let size = |size| u64::try_from(size).map_or(Dim::Dynamic, Dim::Static);
    reshaped(context, inputs, |context, _| Some(integers(context, inputs.get(1)?)?.into_iter().map(size).collect()))
}

/// Complex elements become their parts.
fn magnitude(context: &mut Context, inputs: &[Input]) -> Option<TypeId> {
    let ty = types(inputs).next()?;
    let Type::Complex(part) = context[context.element_type(ty)] else { return Some(ty) };
    Some(context.with_element_type(ty, part))
}

fn complex(context: &mut Context, inputs: &[Input]) -> Option<TypeId> {
    let ty = types(inputs).next()?;
    let element = context.ty(Type::Complex(context.element_type(ty)));
    Some(context.with_element_type(ty, element))
}

fn member(context: &mut Context, inputs: &[Input]) -> Option<TypeId> {
    let Type::Tuple(members) = &context[types(inputs).next()?] else { return None };
    members.get(axis(context, inputs.get(1)?)?).copied()
}

fn extents(context: &mut Context, inputs: &[Input]) -> Option<TypeId> {
    let shape = context.shaped(types(inputs).next()?)?.shape.as_ref();
    let rank = shape.map_or(Dim::Dynamic, |shape| Dim::Static(shape.len() as _));
    let element = context.ty(Type::Index);
    Some(context.tensor(Some([rank].into()), element))
}

fn expressed(context: &mut Context, inputs: &[Input]) -> Option<TypeId> {
    let ty = types(inputs).next()?;
    let Type::Quantized(quantized) = &context[context.element_type(ty)] else { return None };
    Some(context.with_element_type(ty, quantized.expressed?))
}

fn dimension_size(context: &mut Context, _: &[Input]) -> Option<TypeId> {
    let element = context.integer(32);
    Some(context.tensor(Some(Box::default()), element))
}
