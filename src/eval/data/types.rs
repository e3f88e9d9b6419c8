//! Types as the evaluator sees them. Those of two texts can be compared.

use super::element::Element;
use super::quantization::Quantization;
use crate::ir::{Context, Dim, ShapedKind, Type, TypeId};

#[derive(Clone, Debug, PartialEq)]
pub enum ValueType {
    Numbers(Numbers),
    Tuple(Vec<ValueType>),
    /// `none` or a token, which has no content.
    Nothing,
    /// As it is spelled.
    Unknown(String),
}

/// A scalar, vector, tensor or memref type.
#[derive(Clone, Debug, PartialEq)]
pub struct Numbers {
    /// As it is stored.
    pub element: Element,
    pub quantization: Option<Quantization>,
    /// `None` if it is unranked, and `None` inside for a `?`.
    pub shape: Option<Vec<Option<i64>>>,
    pub is_memory: bool,
    /// Whether it is a memref with strides or an offset of its own.
    pub has_layout: bool,
}

impl ValueType {
    pub fn of(context: &Context, ty: Option<TypeId>) -> Self {
        let Some(ty) = ty else { return ValueType::Unknown("that the text does not give".into()) };
        match &context[ty] {
            Type::Tuple(members) => ValueType::Tuple(members.iter().map(|&it| Self::of(context, Some(it))).collect()),
            Type::None => ValueType::Nothing,
            Type::Opaque(text) if text.0.ends_with("hlo.token") => ValueType::Nothing,
            _ => Numbers::of(context, ty).map_or_else(|| Self::Unknown(context.type_preview(ty, 60)), Self::Numbers),
        }
    }

    pub fn numbers(&self) -> Option<&Numbers> {
        if let ValueType::Numbers(numbers) = self { Some(numbers) } else { None }
    }

    pub fn quantization(&self) -> Option<&Quantization> {
        self.numbers()?.quantization.as_ref()
    }

    pub fn is_memory(&self) -> bool {
        self.numbers().is_some_and(|numbers| numbers.is_memory)
    }
}

impl Numbers {
    fn of(context: &Context, ty: TypeId) -> Option<Self> {
        let scalar = context.element_type(ty);
        let quantization =
            if let Type::Quantized(it) = &context[scalar] { Quantization::of(context, it) } else { None };
        let element = quantization.as_ref().map(|it| it.storage).or_else(|| Element::of(context, scalar))?;
        let mut numbers =
            Numbers { element, quantization, shape: Some(Vec::new()), is_memory: false, has_layout: false };
        if let Some(shaped) = context.shaped(ty) {
            let size = |dim: &Dim| match *dim {
                Dim::Static(size) => Some(Some(i64::try_from(size).ok()?)),
                Dim::Dynamic => Some(None),
                Dim::Scalable(_) => None,
            };
            numbers.shape = match &shaped.shape {
                Some(dims) => Some(dims.iter().map(size).collect::<Option<_>>()?),
                None => None,
            };
            numbers.is_memory = shaped.kind == ShapedKind::MemRef;
            numbers.has_layout = shaped.parameters.iter().any(|&attr| {
                context.affine_map(attr).is_some()
                    || context.attr_parameters(attr).is_some_and(|it| &*it.name == "strided")
            });
        }
        Some(numbers)
    }

    /// The type that ops compute in.
    pub fn expressed(&self) -> Element {
        self.quantization.as_ref().map_or(self.element, |it| Element::Float(it.expressed))
    }

    pub fn static_shape(&self) -> Option<Vec<i64>> {
        self.shape.as_ref()?.iter().copied().collect()
    }

    pub fn admits(&self, shape: &[i64]) -> bool {
        let fits = |(dim, size): (&Option<i64>, &i64)| dim.is_none_or(|dim| dim == *size);
        self.shape.as_ref().is_none_or(|dims| dims.len() == shape.len() && dims.iter().zip(shape).all(fits))
    }
}
