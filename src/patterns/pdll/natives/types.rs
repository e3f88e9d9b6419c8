//! Constraints on types.

use super::{Answer, Fact, Query, Witness, about, decide, fact};
use crate::dialect::broadcast;
use crate::ir::{Attr, Dim, Number, Shaped, ShapedKind, Type, TypeId};
use crate::rewrite::Bound;

impl Query<'_> {
    pub(super) fn tensor(&self, index: usize) -> Result<&Shaped, Fact> {
        let ty = self.ty(index)?;
        let tensor = self.ir.context.shaped(ty).filter(|shaped| shaped.kind == ShapedKind::Tensor);
        tensor.ok_or(about(Witness::Type(ty), "{it} is not a tensor"))
    }

    pub(super) fn dims(&self, index: usize) -> Result<&[Dim], Fact> {
        let ty = self.ty(index)?;
        let shaped = self.ir.context.shaped(ty).ok_or(about(Witness::Type(ty), "{it} has no shape"))?;
        shaped.shape.as_deref().ok_or(about(Witness::Type(ty), "{it} is unranked"))
    }

    pub(super) fn sizes(&self, index: usize) -> Result<Vec<u64>, Fact> {
        let sizes = self.dims(index)?.iter().map(|&dim| size(dim)).collect::<Option<_>>();
        sizes.ok_or(about(Witness::Type(self.ty(index)?), "{it} has a dynamic dimension"))
    }

    fn give_i64(&mut self, number: u64) -> Answer {
        let attr = self.ir.context.int(number as i64, 64);
        self.give_attr(attr)
    }
}

fn size(dim: Dim) -> Option<u64> {
    match dim {
        Dim::Static(size) | Dim::Scalable(size) => Some(size),
        Dim::Dynamic => None,
    }
}

pub(super) fn same_type(query: &mut Query) -> Answer {
    decide(query.ty(0)? == query.ty(1)?, None, "both are {0}", "{0} is not {1}")
}

pub(super) fn compatible_types(query: &mut Query) -> Answer {
    if query.ty(0)? == query.ty(1)? {
        return Ok(fact("both are {0}"));
    }
    let (lhs, rhs) = (query.tensor(0)?, query.tensor(1)?);
    let agree = |(a, b): (&Dim, &Dim)| a == b || *a == Dim::Dynamic || *b == Dim::Dynamic;
    match (&lhs.shape, &rhs.shape) {
        _ if lhs.element != rhs.element => Err(fact("{0} and {1} differ in element type")),
        (Some(a), Some(b)) if a.len() != b.len() => Err(fact("{0} and {1} differ in rank")),
        (Some(a), Some(b)) if !a.iter().zip(b).all(agree) => Err(fact("{0} and {1} differ in a static size")),
        _ => Ok(fact("{0} and {1} could be equal at run time")),
    }
}

pub(super) fn has_static_shape(query: &mut Query) -> Answer {
    query.sizes(0).map(|_| fact("{0} has a static shape"))
}

pub(super) fn has_element_type(query: &mut Query) -> Answer {
    let element = query.ir.context.element_type(query.ty(0)?);
    let (yes, no) = ("the element type of {0} is {it}", "the element type of {0} is {it}, not {1}");
    decide(element == query.ty(1)?, Some(Witness::Type(element)), yes, no)
}

pub(super) fn has_element_kind(query: &mut Query) -> Answer {
    let element = query.ir.context.element_type(query.ty(0)?);
    let kind = match query.ir[element] {
        Type::Integer { .. } => Some("integer"),
        Type::Index => Some("index"),
        Type::Float(_) => Some("float"),
        Type::Complex(_) => Some("complex"),
        Type::Quantized(_) => Some("quantized"),
        _ => None,
    };
    let holds = query.any_name(query.attr(1)?, &|name| Some(name) == kind);
    let (yes, no) = ("the element type of {0} is {it}", "the element type of {0} is {it}, which is not {1}");
    decide(holds, Some(Witness::Type(element)), yes, no)
}

pub(super) fn are_broadcastable(query: &mut Query) -> Answer {
    broadcast_shape(query).map(|_| fact("{0} and {1} broadcast"))
}

pub(super) fn broadcast_type(query: &mut Query) -> Answer {
    let (shape, element) = (broadcast_shape(query)?, query.tensor(0)?.element);
    let ty = query.ir.context.tensor(shape, element);
    query.give_type(ty)
}

fn broadcast_shape(query: &Query) -> Result<Option<Box<[Dim]>>, Fact> {
    let (Some(lhs), Some(rhs)) = (&query.tensor(0)?.shape, &query.tensor(1)?.shape) else { return Ok(None) };
    broadcast(lhs, rhs).map(Some).ok_or(fact("the shapes of {0} and {1} do not broadcast"))
}

pub(super) fn rank_of(query: &mut Query) -> Answer {
    query.give_i64(query.dims(0)?.len() as u64)
}

pub(super) fn dim_of(query: &mut Query) -> Answer {
    let dim = *query.dims(0)?.get(query.index(1)?).ok_or(fact("{0} has no dimension {1}"))?;
    query.give_i64(size(dim).ok_or(fact("dimension {1} of {0} is dynamic"))?)
}

pub(super) fn shape_of(query: &mut Query) -> Answer {
    let values: Box<[Number]> = query.sizes(0)?.into_iter().map(|size| Number::Int(size.into())).collect();
    let context = &mut query.ir.context;
    let element = context.integer(64);
    let ty = context.tensor(Some([Dim::Static(values.len() as u64)].into()), element);
    let shape = context.attr(Attr::Dense { ty, values });
    query.results[1] = Some(Bound::Type(ty));
    query.give_attr(shape)
}

pub(super) fn element_type_of(query: &mut Query) -> Answer {
    query.give_type(query.ir.context.element_type(query.ty(0)?))
}

pub(super) fn with_element_type(query: &mut Query) -> Answer {
    let (ty, element) = (query.ty(0)?, query.ty(1)?);
    if query.ir.context.shaped(ty).is_some_and(|shaped| !can_hold(query, shaped.kind, element)) {
        return Err(fact("{1} cannot be the element type of {0}"));
    }
    let ty = query.ir.context.with_element_type(ty, element);
    query.give_type(ty)
}

fn can_hold(query: &Query, kind: ShapedKind, element: TypeId) -> bool {
    match &query.ir[element] {
        Type::Integer { .. } | Type::Float(_) | Type::Index => true,
        Type::Complex(_) => kind != ShapedKind::Vector,
        Type::Quantized(_) | Type::Opaque(_) => kind == ShapedKind::Tensor,
        Type::Shaped(inner) => match inner.kind {
            ShapedKind::Vector => kind != ShapedKind::Vector,
            ShapedKind::MemRef => kind == ShapedKind::MemRef,
            ShapedKind::Tensor => false,
        },
        _ => false,
    }
}
