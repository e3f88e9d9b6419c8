//! Constants made from numbers, and from other constants.

use crate::ir::{Attr, AttrId, Context, Number, Type, TypeId};

/// A constant of the scalar or shaped type `ty`; one value is a splat.
pub(crate) fn constant(context: &mut Context, values: &[Number], ty: TypeId) -> Option<AttrId> {
    let element = context.element_type(ty);
    let values: Box<[Number]> = values.iter().map(|&value| context.fit(value, element)).collect::<Option<_>>()?;
    let attr = if element == ty { Attr::Number(*values.first()?, ty) } else { Attr::Dense { ty, values } };
    Some(context.attr(attr))
}

/// The constant of type `ty` whose every element is `compute` of the same element of each of `inputs`.
pub(crate) fn elementwise(
    context: &mut Context,
    inputs: &[AttrId],
    ty: TypeId,
    compute: impl Fn(&[Number]) -> Option<Number>,
) -> Option<AttrId> {
    if matches!(context[context.element_type(ty)], Type::Float(kind) if !kind.is_ieee()) {
        return None;
    }
    let real = |&input: &AttrId| context.elements(input).filter(|elements| !elements.is_complex());
    let inputs: Vec<_> = inputs.iter().map(real).collect::<Option<_>>()?;
    let element = |index: usize| {
        let numbers: Vec<_> = inputs.iter().map(|elements| elements.get(index)).collect::<Option<_>>()?;
        let is_nan = |number: &Number| number.as_float().is_some_and(f64::is_nan);
        // The sign of a fresh NaN depends on the processor, and a run must not. MLIR's is positive.
        let result = compute(&numbers)?;
        Some(if is_nan(&result) && !numbers.iter().any(is_nan) { Number::Float(0x7ff8 << 48) } else { result })
    };
    let count = inputs.iter().map(|elements| elements.stored().len()).max()?;
    let values: Vec<_> = (0..count).map(element).collect::<Option<_>>()?;
    constant(context, &values, ty)
}
