//! How much arithmetic an op does, as far as its table and its shapes tell.

use crate::dialect::rules::{Axes, Terms};
use crate::dialect::{OpDef, Trait};
use crate::ir::{Ir, OpId, ParameterValue, ValueId};

fn shape(ir: &Ir, value: ValueId) -> Option<Vec<u64>> {
    ir.context.shaped(ir[value].ty()?).map_or(Some(Vec::new()), |shaped| Some(shaped.static_shape()?.to_vec()))
}

fn product(sizes: &[u64]) -> Option<u64> {
    sizes.iter().try_fold(1u64, |all, &size| all.checked_mul(size))
}

/// The operations of one run of `op`: two for each term of a product or a convolution, and one for each element of an
/// elementwise op. `None` for any other op, and where a shape is not static.
pub fn arithmetic(ir: &Ir, def: &OpDef, op: OpId) -> Option<u64> {
    let Some(terms) = &def.terms else {
        let computes = def.has(Trait::Elementwise) && !def.has(Trait::Cast) && !def.has(Trait::Reshapes);
        let ty = ir[*ir[op].results().first().filter(|_| computes)?].ty()?;
        return ir.context.shaped(ty).map_or(Some(1), |shaped| shaped.element_count());
    };
    // On buffers, the last operand takes the result.
    let result = shape(ir, ir[op].results().first().copied().or(ir[op].operands().next_back())?)?;
    let operand = |index: usize| shape(ir, ir[op].operand(index)?);
    let terms = match terms {
        Terms::Matrices => {
            // (M × K) (K × N) / (M × N), however each is transposed.
            let matrix = |shape: &[u64]| product(shape.get(shape.len().checked_sub(2)?..)?).map(u128::from);
            let square = (matrix(&operand(0)?)? * matrix(&operand(1)?)?).checked_div(matrix(&result)?)?;
            u64::try_from(square.isqrt()).ok().filter(|&root| u128::from(root).pow(2) == square)?
        }
        Terms::Of { operand: index, axes, is_rest } => {
            let shape = operand(*index)?;
            let axes = axes_of(ir, op, axes)?;
            let is_named =
                |at: usize| axes.iter().any(|&axis| axis == at as i64 || axis == at as i64 - shape.len() as i64);
            product(&(0..shape.len()).filter(|&at| is_named(at) != *is_rest).map(|at| shape[at]).collect::<Vec<_>>())?
        }
    };
    product(&result)?.checked_mul(terms)?.checked_mul(2)
}

fn axes_of(ir: &Ir, op: OpId, axes: &Axes) -> Option<Vec<i64>> {
    let context = &ir.context;
    match axes {
        Axes::Fixed(axis) => Some(vec![*axis]),
        Axes::Parameter(attr, key) => match context.attr_parameters(ir.attr(op, attr)?)?.get(context, key) {
            Some(ParameterValue::Attr(list)) => context.as_ints(*list),
            Some(_) => None,
            None => Some(Vec::new()),
        },
        Axes::Letter(attr, letter) => {
            let text = context.attr_preview(ir.attr(op, attr)?, 200);
            let lists = text.split('[').filter_map(|rest| Some(rest.split_once(']')?.0));
            let axis = lists.filter_map(|list| list.split(',').position(|word| word.trim() == letter)).next()?;
            Some(vec![axis as i64])
        }
    }
}

/// `96 FLOP`, `1.5 GFLOP`
pub fn arithmetic_text(operations: u64) -> String {
    let power = operations.max(1).ilog10() / 3;
    let number = format!("{:.1}", operations as f64 / 1000u64.pow(power) as f64);
    format!("{} {}FLOP", number.trim_end_matches(".0"), ["", "k", "M", "G", "T", "P", "E"][power as usize])
}
