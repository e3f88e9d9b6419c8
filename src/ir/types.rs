//! Types. The builtin and quantized ones have structure; those of other dialects are their text.

use super::{AttrId, Context, FloatKind, Spelling};

/// An interned [`Type`]. Index the [`Context`] with it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TypeId(pub(crate) u32);

/// The type of a value or an attribute.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Type {
    /// `i32`, `si8`, `ui1`
    Integer {
        /// In bits.
        width: u32,
        /// Its prefix.
        signedness: Signedness,
    },
    /// `f32`, `bf16` and the like.
    Float(FloatKind),
    /// `index`
    Index,
    /// `none`
    None,
    /// A tensor, a memref or a vector.
    Shaped(Shaped),
    /// `complex<f32>`
    Complex(TypeId),
    /// `tuple<i1, f32>`
    Tuple(Box<[TypeId]>),
    /// `(inputs) -> results`
    Function {
        /// Before the arrow.
        inputs: Box<[TypeId]>,
        /// After it.
        results: Box<[TypeId]>,
    },
    /// `!quant.uniform<...>` and its kin.
    Quantized(Box<Quantized>),
    /// `!dialect.name<...>`, with aliases expanded. [`Context::type_parameters`] gives what is inside.
    Opaque(Spelling),
}

/// What an integer type says of its sign.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Signedness {
    /// `iN`
    Signless,
    /// `siN`
    Signed,
    /// `uiN`
    Unsigned,
}

/// Which container a [`Shaped`] type is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ShapedKind {
    /// `tensor<...>`
    Tensor,
    /// `memref<...>`
    MemRef,
    /// `vector<...>`
    Vector,
}

/// A tensor, memref or vector type.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Shaped {
    /// Which of the three.
    pub kind: ShapedKind,
    /// `None` if unranked.
    pub shape: Option<Box<[Dim]>>,
    /// The type of each element.
    pub element: TypeId,
    /// What follows the element type: a tensor's encoding, a memref's layout and memory space.
    pub parameters: Box<[AttrId]>,
}

/// One dimension of a shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Dim {
    /// A size.
    Static(u64),
    /// `?`
    Dynamic,
    /// `[4]` in a vector.
    Scalable(u64),
}

/// A type of the `quant` dialect.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Quantized {
    /// The whole type, as written.
    pub spelling: Spelling,
    /// Bits and signedness of the storage type, if it has one.
    pub storage: Option<(u32, Signedness)>,
    /// The float type that it stands for.
    pub expressed: Option<TypeId>,
    /// The quantized dimension of a per-axis type.
    pub axis: Option<u32>,
    /// The scale, as the bits of an `f64`, and the zero point: one pair, or one for each index along the axis.
    pub scales: Box<[(u64, i64)]>,
}

impl Shaped {
    /// The sizes, if the rank and every dimension are fixed.
    pub fn static_shape(&self) -> Option<Vec<u64>> {
        self.shape.as_ref()?.iter().map(|dim| if let Dim::Static(size) = dim { Some(*size) } else { None }).collect()
    }

    /// `None` unless the shape is static and the count fits.
    pub fn element_count(&self) -> Option<u64> {
        self.static_shape()?.into_iter().try_fold(1, u64::checked_mul)
    }
}

impl Context {
    /// The signless integer type of that width.
    pub fn integer(&mut self, width: u32) -> TypeId {
        self.ty(Type::Integer { width, signedness: Signedness::Signless })
    }

    /// A tensor type without an encoding; unranked without a shape.
    pub fn tensor(&mut self, shape: Option<Box<[Dim]>>, element: TypeId) -> TypeId {
        self.ty(Type::Shaped(Shaped { kind: ShapedKind::Tensor, shape, element, parameters: Box::default() }))
    }

    /// `None` for any other kind of type.
    pub fn shaped(&self, ty: TypeId) -> Option<&Shaped> {
        match &self[ty] {
            Type::Shaped(shaped) => Some(shaped),
            _ => None,
        }
    }

    /// The element type of a shaped type; any other type is its own.
    pub fn element_type(&self, ty: TypeId) -> TypeId {
        self.shaped(ty).map_or(ty, |shaped| shaped.element)
    }

    /// `ty` with another element type; for a type that is not shaped, that element type.
    pub fn with_element_type(&mut self, ty: TypeId, element: TypeId) -> TypeId {
        match self.shaped(ty).cloned() {
            Some(shaped) => self.ty(Type::Shaped(Shaped { element, ..shaped })),
            None => element,
        }
    }
}
