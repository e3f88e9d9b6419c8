//! Constraints on numbers and permutations.

use super::{Answer, Fact, Query, Witness, about, decide, fact};
use crate::eval::{constant, elementwise};
use crate::ir::{Attr, Number, Shaped, ShapedKind, Type};

impl Query<'_> {
    fn number(&self, index: usize) -> Result<Number, Fact> {
        let attr = self.attr(index)?;
        self.ir.context.as_number(attr).ok_or(about(Witness::Attr(attr), "{it} is not one number"))
    }

    fn permutation(&self, index: usize) -> Result<Vec<usize>, Fact> {
        let attr = self.attr(index)?;
        let wrong = about(Witness::Attr(attr), "{it} is not a permutation");
        let is_dense = match self.ir[attr] {
            Attr::DenseArray { element, .. } => matches!(self.ir[element], Type::Integer { width: 64, .. }),
            // Read as signed, as MLIR does here, `true` is -1.
            Attr::Dense { ty, .. } => {
                !matches!(self.ir[self.ir.context.element_type(ty)], Type::Integer { width: 1, .. })
            }
            _ => false,
        };
        let numbers = self.ir.context.as_ints(attr).filter(|_| is_dense).ok_or(wrong)?;
        let mut seen = vec![false; numbers.len()];
        let mut fresh =
            |n: i64| usize::try_from(n).ok().filter(|&n| n < seen.len() && !std::mem::replace(&mut seen[n], true));
        numbers.into_iter().map(|n| fresh(n).ok_or(wrong)).collect()
    }
}

const MIXED: &str = "of {0} and {1}, one is an integer and one a float";

pub(super) fn is_equal(query: &mut Query) -> Answer {
    let holds = match (query.number(0)?, query.number(1)?) {
        (Number::Int(a), Number::Int(b)) => a == b,
        (Number::Float(a), Number::Float(b)) => a == b && !f64::from_bits(a).is_nan(),
        _ => return Err(fact(MIXED)),
    };
    decide(holds, None, "{0} equals {1}", "{0} is not {1}")
}

pub(super) fn is_less(query: &mut Query) -> Answer {
    let holds = match (query.number(0)?, query.number(1)?) {
        (Number::Int(a), Number::Int(b)) => a < b,
        (Number::Float(a), Number::Float(b)) => f64::from_bits(a) < f64::from_bits(b),
        _ => return Err(fact(MIXED)),
    };
    decide(holds, None, "{0} is less than {1}", "{0} is not less than {1}")
}

pub(super) fn sum_of(query: &mut Query) -> Answer {
    combine(query, i128::wrapping_add, |a, b| a + b)
}

pub(super) fn product_of(query: &mut Query) -> Answer {
    combine(query, i128::wrapping_mul, |a, b| a * b)
}

fn combine(query: &mut Query, integers: fn(i128, i128) -> i128, floats: fn(f64, f64) -> f64) -> Answer {
    let inputs = [query.attr(0)?, query.attr(1)?];
    let context = &mut query.ir.context;
    let [lhs, rhs] = inputs.map(|input| {
        context
            .elements(input)
            .and(context.type_of(input))
            .ok_or(about(Witness::Attr(input), "{it} is not a numeric constant"))
    });
    if lhs? != rhs? {
        return Err(fact("{0} and {1} differ in type"));
    }
    let result = elementwise(context, &inputs, lhs?, |numbers| match *numbers {
        [Number::Int(a), Number::Int(b)] => Some(Number::Int(integers(a, b))),
        [a, b] => Some(Number::float(floats(a.as_float()?, b.as_float()?))),
        _ => None,
    });
    query.give_attr(result.ok_or(fact("irscope cannot compute in the type of {0}"))?)
}

pub(super) fn exact_log2(query: &mut Query) -> Answer {
    let no = fact("{0} is not a positive power of two");
    let Number::Int(number @ 1..) = query.number(0)? else { return Err(no) };
    let ty = query.ir.context.type_of(query.attr(0)?).filter(|_| number.count_ones() == 1).ok_or(no)?;
    let exponent = constant(&mut query.ir.context, &[Number::Int(number.trailing_zeros().into())], ty);
    query.give_attr(exponent.ok_or(no)?)
}

pub(super) fn splat_of(query: &mut Query) -> Answer {
    let (number, ty) = (query.number(0)?, query.ty(1)?);
    match query.ir.context.shaped(ty) {
        Some(Shaped { kind: ShapedKind::MemRef, .. }) => return Err(fact("a constant cannot be a {1}")),
        Some(_) => drop(query.sizes(1)?),
        None => {}
    }
    if let Type::Float(kind) = query.ir[query.ir.context.element_type(ty)] {
        let value = number.as_float().or(number.as_int().map(|number| number as f64)).unwrap_or(f64::NAN);
        let is_exact = if kind.width() > 64 { value.is_finite() } else { value.to_bits() == 0 || value == 1.0 };
        if !kind.is_ieee() && !is_exact {
            return Err(fact("irscope cannot round {0} to {1}"));
        }
    }
    let splat = constant(&mut query.ir.context, &[number], ty);
    query.give_attr(splat.ok_or(fact("{0} cannot be a value of {1}"))?)
}

pub(super) fn is_identity_permutation(query: &mut Query) -> Answer {
    decide(query.permutation(0)?.is_sorted(), None, "{0} is the identity", "{0} is not the identity")
}

pub(super) fn compose_permutations(query: &mut Query) -> Answer {
    let (first, second) = (query.permutation(0)?, query.permutation(1)?);
    if first.len() != second.len() {
        return Err(fact("{0} and {1} differ in length"));
    }
    let composed = second.iter().map(|&index| first[index] as i64);
    let composed = match query.ir[query.attr(0)?] {
        Attr::Dense { ty, .. } => {
            query.ir.context.attr(Attr::Dense { ty, values: composed.map(|n| Number::Int(n.into())).collect() })
        }
        _ => query.ir.context.int_array(composed, 64),
    };
    query.give_attr(composed)
}

pub(super) fn permuted_type(query: &mut Query) -> Answer {
    let (tensor, dims, permutation) = (query.tensor(0)?, query.dims(0)?, query.permutation(1)?);
    if permutation.len() != dims.len() {
        return Err(fact("the length of {1} is not the rank of {0}"));
    }
    let permuted = Shaped { shape: Some(permutation.iter().map(|&index| dims[index]).collect()), ..tensor.clone() };
    let ty = query.ir.context.ty(Type::Shaped(permuted));
    query.give_type(ty)
}
