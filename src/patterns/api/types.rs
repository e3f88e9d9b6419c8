//! Types.

use std::rc::Rc;

use super::Api;
use super::native::{Lacking, nth};
use crate::cpp::{Machine, Result, Runtime, fault};
use crate::ir::{AttrId, Dim, Quantized, Shaped, ShapedKind, Signedness, Type, TypeId};

/// `ShapedType::kDynamic`
const DYNAMIC: i64 = i64::MIN;
/// In the order of `IntegerType::SignednessSemantics`.
const SIGNEDNESS: [Signedness; 3] = [Signedness::Signless, Signedness::Signed, Signedness::Unsigned];
/// As the prelude numbers them.
const KINDS: [ShapedKind; 3] = [ShapedKind::Tensor, ShapedKind::MemRef, ShapedKind::Vector];
/// Types inside types are written and compared by recursion.
const MAX_TYPE_TEXT: usize = 1 << 16;

impl Machine<'_, Api<'_, '_>> {
    pub(in crate::patterns) fn parse_type(&mut self, text: &str) -> Result<TypeId> {
        self.charge(text.len())?;
        crate::syntax::parse_type(self.host.rewriter.ir, text)
            .or_else(|problem| fault(format!("makes a type that is not valid: {problem}")))
    }

    /// Interns a type that holds others.
    fn composite(&mut self, ty: Type) -> Result<TypeId> {
        let ty = self.context().ty(ty);
        let text = self.context().type_preview(ty, MAX_TYPE_TEXT);
        self.require_shallow(&text).map(|()| ty)
    }

    pub(super) fn require_shallow(&mut self, text: &str) -> Result<()> {
        let steps = text.bytes().map(|byte| i32::from(b"<([{".contains(&byte)) - i32::from(b")]}".contains(&byte)));
        let closes = text.as_bytes().windows(2).map(|pair| i32::from(pair[1] == b'>' && pair[0] != b'-'));
        let depths = steps.zip([0].into_iter().chain(closes)).scan(0, |depth, (step, close)| {
            *depth += step - close;
            Some(*depth)
        });
        self.charge(text.len() / 8)?;
        match depths.max().unwrap_or(0) > crate::syntax::MAX_NESTING as i32 / 2 || text.ends_with('…') {
            true => crate::cpp::over_limit("makes a type or an attribute that is too large or too deeply nested"),
            false => Ok(()),
        }
    }

    fn shaped(&self, ty: TypeId) -> Result<&Shaped> {
        self.ir().context.shaped(ty).or_fault("uses a type that has no shape as a `ShapedType`")
    }

    fn dims(&self, ty: TypeId) -> Result<&[Dim]> {
        let unranked =
            || fault(format!("asks for the shape of {}, which has no rank", self.ir().context.quoted_type(ty)));
        self.shaped(ty)?.shape.as_deref().map_or_else(unranked, Ok)
    }

    fn quantized(&self, ty: TypeId) -> Result<&Quantized> {
        if let Type::Quantized(it) = &self.ir()[ty] {
            Ok(it)
        } else {
            fault("uses a type that is not quantized as one")
        }
    }
}

fn size(dim: &Dim) -> i64 {
    if let Dim::Static(size) | Dim::Scalable(size) = dim { *size as i64 } else { DYNAMIC }
}

fn dim(size: i64) -> Result<Dim> {
    match size {
        DYNAMIC => Ok(Dim::Dynamic),
        0.. => Ok(Dim::Static(size as u64)),
        _ => fault(format!("makes a type with a size of {size}; an unknown size is `ShapedType::kDynamic`")),
    }
}

fn dims(sizes: Option<Vec<i64>>) -> Result<Option<Box<[Dim]>>> {
    sizes.map(|sizes| sizes.into_iter().map(dim).collect()).transpose()
}

fn make_shaped(machine: &mut Machine<Api>, shaped: Shaped) -> Result<TypeId> {
    match machine.ir()[shaped.element] {
        Type::Shaped(Shaped { kind: ShapedKind::Tensor, .. }) => fault("makes a type whose elements are tensors"),
        Type::Integer { .. } | Type::Float(_) if shaped.parameters.is_empty() => {
            Ok(machine.context().ty(Type::Shaped(shaped)))
        }
        _ => machine.composite(Type::Shaped(shaped)),
    }
}

natives! {
    "Type __type(StringRef text)" => |m, text: Rc<str>| m.parse_type(&text)?;
    "StringRef __type_text(Type type)" => |m, ty: TypeId| m.context().type_preview(ty, MAX_TYPE_TEXT);
    "unsigned Type::getIntOrFloatBitWidth()" => |m, ty: TypeId| match m.ir()[ty] {
        Type::Integer { width, .. } => width,
        Type::Float(kind) => kind.width(),
        _ => return fault(format!("asks for the width of {}, which is no integer or float", m.context().quoted_type(ty))),
    };
    // A width of 0 and a signedness of -1 stand for any.
    "bool Type::__is_integer(unsigned width, int signedness)" => |m, ty: TypeId, wanted: i64, sign: usize| {
        matches!(m.ir()[ty], Type::Integer { width, signedness }
            if (wanted == 0 || wanted == i64::from(width)) && SIGNEDNESS.get(sign).is_none_or(|&it| it == signedness))
    };
    "IntegerType __integer_type(unsigned width, int signedness)" => |m, width: i64, sign: usize| {
        let width = Some(width as u32).filter(|&width| width < 1 << 24).or_fault("makes an integer type that is too wide")?;
        m.context().ty(Type::Integer { width, signedness: *nth(SIGNEDNESS.iter(), sign, "signedness")? })
    };
    "unsigned FloatType::getFPMantissaWidth()" => |m, ty: TypeId| {
        let bits = if let Type::Float(kind) = m.ir()[ty] { kind.mantissa_bits() } else { None };
        bits.or_unsupported("needs the precision of a float that is wider than `f64`")? + 1
    };

    "bool ShapedType::hasRank()" => |m, ty: TypeId| m.shaped(ty)?.shape.is_some();
    "int64_t ShapedType::getRank()" => |m, ty: TypeId| m.dims(ty)?.len();
    "ArrayRef<int64_t> ShapedType::getShape()" => |m, ty: TypeId| m.dims(ty)?.iter().map(size).collect::<Vec<_>>();
    "int64_t ShapedType::getDimSize(unsigned index)" => |m, ty: TypeId, index: usize| size(nth(m.dims(ty)?.iter(), index, "dimension")?);
    "Type ShapedType::getElementType()" => |m, ty: TypeId| m.shaped(ty)?.element;
    "bool ShapedType::hasStaticShape()" => |m, ty: TypeId| m.shaped(ty)?.shape.as_ref().is_some_and(|it| !it.contains(&Dim::Dynamic));
    "int64_t ShapedType::getNumElements()" => |m, ty: TypeId| {
        if m.dims(ty)?.contains(&Dim::Dynamic) {
            return fault(format!("asks how many elements {} has, whose shape is not static", m.context().quoted_type(ty)));
        }
        m.dims(ty)?.iter().map(size).fold(1, i64::wrapping_mul)
    };
    "ArrayRef<Attribute> ShapedType::__parameters()" => |m, ty: TypeId| m.shaped(ty)?.parameters.to_vec();
    "ArrayRef<bool> VectorType::getScalableDims()" =>
        |m, ty: TypeId| m.dims(ty)?.iter().map(|dim| matches!(dim, Dim::Scalable(_))).collect::<Vec<_>>();
    "ShapedType ShapedType::cloneWith(optional<ArrayRef<int64_t>> shape, Type elementType)" =>
        |m, ty: TypeId, sizes: Option<Vec<i64>>, element: TypeId| {
        let old = m.shaped(ty)?.clone();
        make_shaped(m, Shaped { shape: dims(sizes)?.or(old.shape.clone()), element, ..old })?
    };
    "Type __shaped(int kind, optional<ArrayRef<int64_t>> shape, Type element, ArrayRef<Attribute> parameters = {})" =>
        |m, kind: usize, sizes: Option<Vec<i64>>, element: TypeId, parameters: Vec<Option<AttrId>>| {
        let kind = *nth(KINDS.iter(), kind, "kind")?;
        make_shaped(m, Shaped { kind, shape: dims(sizes)?, element, parameters: parameters.into_iter().flatten().collect() })?
    };
    "Type __element_type_or_self(Type type)" => |m, ty: TypeId| m.context().element_type(ty);
    "optional<SmallVector<int64_t>> __broadcast(ArrayRef<int64_t> a, ArrayRef<int64_t> b)" => |_, a: Vec<i64>, b: Vec<i64>| {
        let [a, b] = [a, b].map(|sizes| sizes.into_iter().map(|size| dim(size).unwrap_or(Dim::Dynamic)).collect::<Vec<_>>());
        crate::dialect::broadcast(&a, &b).map(|shape| shape.iter().map(size).collect::<Vec<_>>())
    };

    // The part of a complex type, the members of a tuple, or with `results` those of a function.
    "ArrayRef<Type> Type::__inner(bool results = false)" => |m, ty: TypeId, wants_results: bool| match &m.ir()[ty] {
        Type::Complex(part) => vec![*part],
        Type::Function { results, .. } if wants_results => results.to_vec(),
        Type::Tuple(types) | Type::Function { inputs: types, .. } => types.to_vec(),
        _ => Vec::new(),
    };
    "static ComplexType ComplexType::get(Type element)" => |m, part: TypeId| m.composite(Type::Complex(part))?;
    "static TupleType TupleType::get(MLIRContext *context, TypeRange types = {})" =>
        |m, _context: crate::cpp::Value, types: Vec<TypeId>| m.composite(Type::Tuple(types.into()))?;
    "static FunctionType FunctionType::get(MLIRContext *context, TypeRange inputs, TypeRange results)" =>
        |m, _context: crate::cpp::Value, inputs: Vec<TypeId>, results: Vec<TypeId>| {
        m.composite(Type::Function { inputs: inputs.into(), results: results.into() })?
    };

    "Type quant::QuantizedType::getExpressedType()" => |m, ty: TypeId| m.quantized(ty)?.expressed;
    "unsigned quant::QuantizedType::getStorageTypeIntegralWidth()" =>
        |m, ty: TypeId| m.quantized(ty)?.storage.or_unsupported("needs the storage of a quantized type that has none")?.0;
    "bool quant::QuantizedType::isSigned()" =>
        |m, ty: TypeId| m.quantized(ty)?.storage.is_some_and(|it| it.1 != Signedness::Unsigned);
    "ArrayRef<double> quant::QuantizedType::__scales()" =>
        |m, ty: TypeId| m.quantized(ty)?.scales.iter().map(|it| f64::from_bits(it.0)).collect::<Vec<_>>();
    "ArrayRef<int64_t> quant::QuantizedType::__zero_points()" =>
        |m, ty: TypeId| m.quantized(ty)?.scales.iter().map(|it| it.1).collect::<Vec<_>>();
    "int32_t quant::UniformQuantizedPerAxisType::getQuantizedDimension()" => |m, ty: TypeId| m.quantized(ty)?.axis;
}
