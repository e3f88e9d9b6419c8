//! `isa`, `cast` and `dyn_cast`, and what class a handle is of.

use super::Api;
use super::catalog::{CORE_TRAITS, Tag};
use super::definitions::is_of_definition;
use super::handles::{Sort, is_null, op_of};
use super::native::{Lacking, Written, class_of};
use crate::cpp::{ClassId, Handle, Machine, Result, Runtime, Value, fault, unsupported};
use crate::ir::{Attr, AttrId, Context, Def, Ir, Location, OpId, ShapedKind, Type, TypeId, ValueId};

pub(super) enum Test {
    Any(Sort),
    Value(fn(Def) -> bool),
    Type(fn(&Type) -> bool),
    /// By the start of its text.
    TypeText(&'static str),
    Float(&'static str),
    Attr(fn(&Context, AttrId) -> bool),
    /// By the text of its element type.
    DenseArray(&'static str),
}

fn is_shaped(ty: &Type, kind: ShapedKind, is_ranked: Option<bool>) -> bool {
    matches!(ty, Type::Shaped(it) if it.kind == kind && is_ranked.is_none_or(|ranked| ranked == it.shape.is_some()))
}

fn is_text(context: &Context, attr: AttrId, start: &str) -> bool {
    matches!(&context[attr], Attr::Opaque { text, .. } if text.0.starts_with(start))
}

pub(super) fn is_dense(context: &Context, attr: AttrId) -> bool {
    matches!(context[attr], Attr::Dense { .. }) || is_text(context, attr, "dense<")
}

fn element(context: &Context, attr: AttrId) -> &Type {
    context.type_of(attr).map_or(&Type::None, |ty| &context[context.element_type(ty)])
}

fn is_integer(ty: &Type) -> bool {
    matches!(ty, Type::Integer { .. } | Type::Index)
}

pub(super) fn is_splat(context: &Context, attr: AttrId) -> bool {
    let is_one = |text: &str| !text.contains(['[', '"']);
    context
        .elements(attr)
        .map_or(matches!(&context[attr], Attr::Opaque { text, .. } if is_one(&text.0)), |it| it.is_splat())
}

/// The classes of MLIR itself that `isa` can ask for. A class comes before its bases.
pub(super) const BUILTIN_CLASSES: &[(&str, Test)] = &[
    ("OpState", Test::Any(Sort::Op)),
    ("Operation", Test::Any(Sort::Op)),
    ("OpResult", Test::Value(|def| matches!(def, Def::Result(..)))),
    ("BlockArgument", Test::Value(|def| !matches!(def, Def::Result(..)))),
    ("Value", Test::Any(Sort::Value)),
    ("RankedTensorType", Test::Type(|ty| is_shaped(ty, ShapedKind::Tensor, Some(true)))),
    ("UnrankedTensorType", Test::Type(|ty| is_shaped(ty, ShapedKind::Tensor, Some(false)))),
    ("TensorType", Test::Type(|ty| is_shaped(ty, ShapedKind::Tensor, None))),
    ("MemRefType", Test::Type(|ty| is_shaped(ty, ShapedKind::MemRef, Some(true)))),
    ("UnrankedMemRefType", Test::Type(|ty| is_shaped(ty, ShapedKind::MemRef, Some(false)))),
    ("BaseMemRefType", Test::Type(|ty| is_shaped(ty, ShapedKind::MemRef, None))),
    ("VectorType", Test::Type(|ty| is_shaped(ty, ShapedKind::Vector, None))),
    ("ShapedType", Test::Type(|ty| matches!(ty, Type::Shaped(_)))),
    ("IntegerType", Test::Type(|ty| matches!(ty, Type::Integer { .. }))),
    ("IndexType", Test::Type(|ty| *ty == Type::Index)),
    ("NoneType", Test::Type(|ty| *ty == Type::None)),
    ("ComplexType", Test::Type(|ty| matches!(ty, Type::Complex(_)))),
    ("TupleType", Test::Type(|ty| matches!(ty, Type::Tuple(_)))),
    ("FunctionType", Test::Type(|ty| matches!(ty, Type::Function { .. }))),
    ("Float32Type", Test::Float("f32")),
    ("Float64Type", Test::Float("f64")),
    ("Float16Type", Test::Float("f16")),
    ("BFloat16Type", Test::Float("bf16")),
    ("FloatTF32Type", Test::Float("tf32")),
    ("Float80Type", Test::Float("f80")),
    ("Float128Type", Test::Float("f128")),
    ("Float8E5M2Type", Test::Float("f8E5M2")),
    ("Float8E4M3Type", Test::Float("f8E4M3")),
    ("Float8E3M4Type", Test::Float("f8E3M4")),
    ("Float8E4M3FNType", Test::Float("f8E4M3FN")),
    ("Float8E5M2FNUZType", Test::Float("f8E5M2FNUZ")),
    ("Float8E4M3FNUZType", Test::Float("f8E4M3FNUZ")),
    ("Float8E4M3B11FNUZType", Test::Float("f8E4M3B11FNUZ")),
    ("Float8E8M0FNUType", Test::Float("f8E8M0FNU")),
    ("Float6E2M3FNType", Test::Float("f6E2M3FN")),
    ("Float6E3M2FNType", Test::Float("f6E3M2FN")),
    ("Float4E2M1FNType", Test::Float("f4E2M1FN")),
    ("FloatType", Test::Type(|ty| matches!(ty, Type::Float(_)))),
    ("quant::UniformQuantizedPerAxisType", Test::Type(|ty| matches!(ty, Type::Quantized(it) if it.axis.is_some()))),
    (
        "quant::UniformQuantizedType",
        Test::Type(
            |ty| matches!(ty, Type::Quantized(it) if it.axis.is_none() && it.scales.len() == 1 && !it.spelling.0.contains('{')),
        ),
    ),
    (
        "quant::UniformQuantizedSubChannelType",
        Test::Type(|ty| matches!(ty, Type::Quantized(it) if it.axis.is_none() && it.spelling.0.contains('{'))),
    ),
    ("quant::AnyQuantizedType", Test::TypeText("!quant.any")),
    ("quant::CalibratedQuantizedType", Test::TypeText("!quant.calibrated")),
    ("quant::QuantizedType", Test::TypeText("!quant.")),
    ("Type", Test::Any(Sort::Type)),
    ("DenseIntElementsAttr", Test::Attr(|context, attr| is_dense(context, attr) && is_integer(element(context, attr)))),
    (
        "DenseFPElementsAttr",
        Test::Attr(|context, attr| is_dense(context, attr) && matches!(element(context, attr), Type::Float(_))),
    ),
    ("SplatElementsAttr", Test::Attr(|context, attr| is_dense(context, attr) && is_splat(context, attr))),
    (
        "DenseStringElementsAttr",
        Test::Attr(|context, attr| is_dense(context, attr) && matches!(element(context, attr), Type::Opaque(_))),
    ),
    (
        "DenseIntOrFPElementsAttr",
        Test::Attr(|context, attr| is_dense(context, attr) && !matches!(element(context, attr), Type::Opaque(_))),
    ),
    ("DenseElementsAttr", Test::Attr(is_dense)),
    ("DenseResourceElementsAttr", Test::Attr(|context, attr| is_text(context, attr, "dense_resource"))),
    ("SparseElementsAttr", Test::Attr(|context, attr| is_text(context, attr, "sparse"))),
    ("ElementsAttr", Test::Attr(|context, attr| context.type_of(attr).is_some_and(|ty| context.shaped(ty).is_some()))),
    (
        "IntegerAttr",
        Test::Attr(|context, attr| matches!(context[attr], Attr::Number(_, ty) if is_integer(&context[ty]))),
    ),
    (
        "BoolAttr",
        Test::Attr(|context, attr| matches!(context[attr], Attr::Number(_, ty) if context.type_preview(ty, 4) == "i1")),
    ),
    (
        "FloatAttr",
        Test::Attr(|context, attr| matches!(context[attr], Attr::Number(_, ty) if !is_integer(&context[ty]))),
    ),
    ("StringAttr", Test::Attr(|context, attr| matches!(context[attr], Attr::String(_)))),
    (
        "TypedAttr",
        Test::Attr(|context, attr| context.type_of(attr).is_some() || matches!(context[attr], Attr::String(_))),
    ),
    ("UnitAttr", Test::Attr(|_, attr| attr == AttrId::UNIT)),
    ("TypeAttr", Test::Attr(|context, attr| matches!(context[attr], Attr::Type(_)))),
    ("ArrayAttr", Test::Attr(|context, attr| matches!(context[attr], Attr::Array(_)))),
    ("DictionaryAttr", Test::Attr(|context, attr| matches!(context[attr], Attr::Dict(_)))),
    ("FlatSymbolRefAttr", Test::Attr(|context, attr| matches!(&context[attr], Attr::Symbol(path) if path.len() == 1))),
    ("SymbolRefAttr", Test::Attr(|context, attr| matches!(context[attr], Attr::Symbol(_)))),
    ("DenseI64ArrayAttr", Test::DenseArray("i64")),
    ("DenseI32ArrayAttr", Test::DenseArray("i32")),
    ("DenseI16ArrayAttr", Test::DenseArray("i16")),
    ("DenseI8ArrayAttr", Test::DenseArray("i8")),
    ("DenseBoolArrayAttr", Test::DenseArray("i1")),
    ("DenseF32ArrayAttr", Test::DenseArray("f32")),
    ("DenseF64ArrayAttr", Test::DenseArray("f64")),
    ("DenseArrayAttr", Test::Attr(|context, attr| matches!(context[attr], Attr::DenseArray { .. }))),
    ("AffineMapAttr", Test::Attr(|context, attr| context.affine_map(attr).is_some())),
    ("UnknownLoc", Test::Attr(|context, attr| context[attr] == Attr::Location(Location::Unknown))),
    ("NameLoc", Test::Attr(|context, attr| matches!(context[attr], Attr::Location(Location::Named { .. })))),
    ("FusedLoc", Test::Attr(|context, attr| matches!(context[attr], Attr::Location(Location::Fused { .. })))),
    ("FileLineColLoc", Test::Attr(|context, attr| matches!(context[attr], Attr::Location(Location::File { .. })))),
    ("CallSiteLoc", Test::Attr(|context, attr| matches!(context[attr], Attr::Location(Location::CallSite { .. })))),
    ("Location", Test::Attr(|context, attr| matches!(context[attr], Attr::Location(_)))),
    ("Attribute", Test::Any(Sort::Attr)),
    ("AffineExpr", Test::Any(Sort::AffineExpr)),
];

impl Test {
    fn holds(&self, api: &Api, handle: Handle) -> Result<bool> {
        let context = &api.rewriter.ir.context;
        let is = |sort: Sort| handle.sort == sort as u8;
        let (ty, attr) = (TypeId(handle.id as u32), AttrId(handle.id as u32));
        Ok(match self {
            Test::Any(sort) => is(*sort),
            Test::Value(test) => is(Sort::Value) && test(api.rewriter.ir[api.get::<ValueId>(&handle.into())?].def()),
            Test::Type(test) => is(Sort::Type) && test(&context[ty]),
            Test::TypeText(start) => is(Sort::Type) && context.type_preview(ty, 20).starts_with(start),
            Test::Float(name) => is(Sort::Type) && matches!(context[ty], Type::Float(kind) if kind.name() == *name),
            Test::Attr(test) => is(Sort::Attr) && test(context, attr),
            Test::DenseArray(name) => {
                is(Sort::Attr)
                    && matches!(context[attr], Attr::DenseArray { element, .. } if context.type_preview(element, 8) == *name)
            }
        })
    }
}

fn has_trait(api: &Api, op: OpId, name: &str) -> Result<bool> {
    let ir: &Ir = api.rewriter.ir;
    let op = ir.op_name(op);
    let def = api.rewriter.dialects.op(op);
    let flag = CORE_TRAITS.iter().find(|it| it.0 == name).and_then(|it| it.1);
    match def.zip(flag) {
        _ if let Some(def) = def.filter(|_| api.library.catalog.op_class(op).is_some()) => {
            let is_listed = def.implements.iter().any(|own| own == name);
            // mlir-tblgen adds it where it can infer the types, by rules that the tables have only in part.
            if !is_listed && name == "InferTypeOpInterface" && super::can_infer(def) && !def.results.is_empty() {
                return unsupported(format!("asks whether {op} has `{name}`, which no table says"));
            }
            Ok(is_listed)
        }
        Some((def, flag)) => Ok(def.has(flag)),
        None => unsupported(format!("asks whether {op} has `{name}`, which no table says")),
    }
}

pub(super) fn is_instance(api: &Api, handle: Handle, tag: u32) -> Result<bool> {
    let ir = &*api.rewriter.ir;
    // The op that a pass is run on is whatever the pass takes it for.
    if api.registry.is_some() && handle.sort == Sort::Op as u8 {
        return Ok(true);
    }
    let op = || (handle.sort == Sort::Op as u8).then(|| op_of(api, handle)).transpose();
    Ok(match api.library.catalog.tag(tag) {
        Some(Tag::Builtin(number)) => BUILTIN_CLASSES[*number].1.holds(api, handle)?,
        Some(Tag::Op(name)) => op()?.is_some_and(|op| ir.op_name(op) == &**name),
        Some(Tag::Trait(name)) => op()?.map_or(Ok(false), |op| has_trait(api, op, name))?,
        Some(Tag::Definition(definition)) => is_of_definition(api, handle, definition),
        Some(Tag::Dialect(name)) => {
            handle.sort == Sort::Name as u8 && ir.context.as_str(AttrId(handle.id as u32)) == Some(name)
        }
        Some(Tag::Enum(_)) | None => false,
    })
}

pub(super) fn dynamic_class(api: &Api, handle: Handle) -> Option<ClassId> {
    let catalog = &api.library.catalog;
    let own = match handle.sort {
        sort if sort == Sort::Op as u8 => catalog.op_class(api.rewriter.ir.op_name(op_of(api, handle).ok()?)),
        sort if sort == Sort::Attr as u8 || sort == Sort::Type as u8 => {
            let context = &api.rewriter.ir.context;
            let is_type = sort == Sort::Type as u8;
            let id = handle.id as u32;
            let is_dialects =
                if is_type { context.type_parameters(TypeId(id)) } else { context.attr_parameters(AttrId(id)) };
            is_dialects
                .and_then(|_| catalog.definitions().find(|it| is_of_definition(api, handle, it.0)))
                .map(|it| it.1)
        }
        _ => None,
    };
    let builtin =
        || BUILTIN_CLASSES.iter().position(|it| it.1.holds(api, handle).unwrap_or(false)).map(|it| catalog.builtin(it));
    Some(api.library.program.plain_class(own.or_else(builtin)?))
}

/// What is cast: an optional stands for its value.
fn subject(value: &Value) -> Result<Handle> {
    match value {
        Value::Null => Ok(Handle::null(ClassId::default())),
        Value::Pointer(place) => place.get()?.handle().or_unsupported("casts a pointer to something of its own"),
        _ => value
            .handle()
            .or(value.items().first().and_then(Value::handle))
            .or_unsupported("casts something that is no part of the IR"),
    }
}

/// `value` as the first of `classes` that it is of.
fn first_cast(
    machine: &mut Machine<Api>,
    value: &Value,
    classes: impl Iterator<Item = Result<ClassId>>,
) -> Result<Option<Handle>> {
    let handle = subject(value)?;
    for class in classes {
        let class = class?;
        if machine.is_instance(handle, class)? {
            return Ok(Some(Handle { class, ..handle }));
        }
    }
    Ok(None)
}

fn dyn_cast(machine: &mut Machine<Api>, value: &Value, written: &Written, allows_null: bool) -> Result<Value> {
    let class = class_of(written.first())?;
    let is_absent = is_null(value) || matches!(value, Value::Aggregate(it) if it.items.is_empty());
    let cast = if allows_null && is_absent { None } else { first_cast(machine, value, [Ok(class)].into_iter())? };
    Ok(cast.unwrap_or(Handle::null(class)).into())
}

fn cast(machine: &mut Machine<Api>, value: &Value, written: &Written) -> Result<Value> {
    match dyn_cast(machine, value, written, false)? {
        failed if is_null(&failed) => fault(format!(
            "casts {} to {}, which it is not",
            machine.describe(value),
            machine.type_name(written.first())
        )),
        cast => Ok(cast),
    }
}

natives! {
    "bool isa(auto value)" => |m, value: Value, written: Written| first_cast(m, &value, written.classes())?.is_some();
    "bool isa_and_nonnull(auto value)" => |m, value: Value, written: Written| {
        !is_null(&value) && first_cast(m, &value, written.classes())?.is_some()
    };
    "auto cast(auto value)" => |m, value: Value, written: Written| cast(m, &value, &written)?;
    "auto cast_or_null(auto value)" => |m, value: Value, written: Written| {
        if is_null(&value) { dyn_cast(m, &value, &written, true)? } else { cast(m, &value, &written)? }
    };
    "auto dyn_cast(auto value)" => |m, value: Value, written: Written| dyn_cast(m, &value, &written, false)?;
    "auto dyn_cast_or_null(auto value)" => |m, value: Value, written: Written| dyn_cast(m, &value, &written, true)?;
    // As the first of the template arguments that it is, or without any as the first parameter of `function`.
    "auto __cast_for(auto value, auto function)" => |m, value: Value, function: Value, written: Written| {
        let classes = if written.0.is_empty() { m.parameter_types(&function)?.into_iter().take(1).collect() } else { written.0 };
        match classes.first() {
            Some(crate::cpp::Type::Class(_)) => first_cast(m, &value, classes.iter().map(class_of))?.into(),
            _ => value,
        }
    };
    "auto __cast_for_parameter(auto value, auto function, unsigned index)" => |m, value: Value, function: Value, index: usize| {
        match m.parameter_types(&function)?.get(index) {
            Some(&crate::cpp::Type::Class(class)) => first_cast(m, &value, [Ok(class)].into_iter())?.into(),
            _ => value,
        }
    };
    "unsigned __arity(auto function)" => |m, function: Value| m.parameter_types(&function)?.len();
    "auto __view_as(auto value)" => |m, handle: Handle, written: Written| {
        m.convert(Handle { class: ClassId::default(), ..handle }.into(), written.first())?
    };
}
