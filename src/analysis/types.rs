//! A type in words.

use crate::dialect::{Dialects, Trait, broadcast};
use crate::ir::{Attr, Context, Dim, Ir, OpId, Quantized, ShapedKind, Signedness, Type, TypeId};

/// How many scales of a per-axis type are listed, and characters of an encoding.
const LISTED_SCALES: usize = 4;
const LONGEST_PARAMETER: usize = 300;

pub(super) fn dims_text(dims: &[Dim], separator: &str) -> String {
    let one = |dim: &Dim| match dim {
        Dim::Static(size) => size.to_string(),
        Dim::Scalable(size) => format!("[{size}]"),
        Dim::Dynamic => "?".into(),
    };
    dims.iter().map(one).collect::<Vec<_>>().join(separator)
}

/// Whether `ty` is shaped, and its rank or a size is known only at run time.
pub fn is_dynamic(context: &Context, ty: TypeId) -> bool {
    context.shaped(ty).is_some_and(|shaped| shaped.static_shape().is_none())
}

fn bits(context: &Context, ty: TypeId) -> Option<u64> {
    match &context[ty] {
        Type::Integer { width, .. } => Some((*width).into()),
        Type::Float(kind) => Some(kind.width().into()),
        Type::Index => Some(64),
        Type::Complex(part) => bits(context, *part)?.checked_mul(2),
        Type::Quantized(quantized) => Some(quantized.storage?.0.into()),
        Type::Shaped(shaped) => {
            // A boolean takes a byte; narrower numbers are packed.
            let element = bits(context, shaped.element).map(|bits| if bits == 1 { 8 } else { bits })?;
            shaped.element_count()?.checked_mul(element)
        }
        _ => None,
    }
}

/// The size of a value of that type, with `index` as 64 bits.
pub fn size_in_bytes(context: &Context, ty: TypeId) -> Option<u64> {
    bits(context, ty).map(|bits| bits.div_ceil(8))
}

/// The element types from which and to which `op` turns its one operand, if they differ.
pub fn conversion(ir: &Ir, op: OpId) -> Option<[TypeId; 2]> {
    let (1, &[result], []) = (ir[op].operands().len(), ir[op].results(), ir[op].regions()) else { return None };
    let [from, to] = [ir[ir[op].operand(0)?].ty()?, ir[result].ty()?].map(|ty| ir.context.element_type(ty));
    let is_call = || ir.attrs(op).any(|attr| matches!(ir[attr.value], Attr::Symbol(_)));
    let are_numbers = [from, to].iter().all(|&ty| bits(&ir.context, ty).is_some());
    (from != to && are_numbers && !is_call()).then_some([from, to])
}

/// `96 B`, `1.5 MiB`
pub fn bytes_text(bytes: u64) -> String {
    let power = (bytes.max(1).ilog2() / 10) as usize;
    let number = format!("{:.1}", bytes as f64 / (1u64 << (10 * power)) as f64);
    format!("{} {}", number.trim_end_matches(".0"), ["B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"][power])
}

/// Whether a value of that type is a handle to something that ops read and write.
pub fn is_memory(context: &Context, ty: TypeId) -> bool {
    let is_resource = context.type_parameters(context.element_type(ty)).is_some_and(|it| it.name.ends_with("resource"));
    is_resource || context.shaped(ty).is_some_and(|shaped| shaped.kind == ShapedKind::MemRef)
}

/// The facts of a type, each with its name.
pub fn explain_type(context: &Context, ty: TypeId) -> Vec<(&'static str, String)> {
    let mut facts = Vec::new();
    let element = context.element_type(ty);
    if let Some(shaped) = context.shaped(ty) {
        facts.push(("Rank", shaped.shape.as_ref().map_or("unknown".into(), |dims| dims.len().to_string())));
        if let Some(dims) = shaped.shape.as_deref().filter(|dims| !dims.is_empty()) {
            let varying: Vec<_> =
                (0..dims.len()).filter(|&at| !matches!(dims[at], Dim::Static(_))).map(|at| at.to_string()).collect();
            let how = if varying.is_empty() {
                "static".into()
            } else {
                format!("dynamic in dimension {}", varying.join(", "))
            };
            facts.push(("Shape", format!("{}, {how}", dims_text(dims, " × "))));
        }
        facts.push((
            "Element",
            if let Type::Quantized(_) = context[element] { "quantized".into() } else { context.quoted_type(element) },
        ));
        for &parameter in &shaped.parameters {
            let text = context.attr_preview(parameter, LONGEST_PARAMETER);
            let is_strided = context.attr_parameters(parameter).is_some_and(|it| &*it.name == "strided");
            facts.push(match shaped.kind {
                ShapedKind::MemRef if is_strided || context.affine_map(parameter).is_some() => ("Layout", text),
                ShapedKind::MemRef => ("Memory space", text),
                _ => ("Encoding", text),
            });
        }
    }
    facts.extend(size_in_bytes(context, ty).map(|bytes| ("Size", bytes_text(bytes))));
    match &context[element] {
        Type::Quantized(quantized) => explain_quantized(context, quantized, &mut facts),
        Type::Opaque(_) if is_memory(context, element) => {
            let inside = context.type_parameters(element).and_then(|parameters| parameters.first_type(context));
            facts.push(("Holds", inside.map_or("a value of unknown type".into(), |ty| context.quoted_type(ty))));
        }
        _ => {}
    }
    facts
}

fn explain_quantized(context: &Context, quantized: &Quantized, facts: &mut Vec<(&'static str, String)>) {
    let stored = |(bits, signedness)| format!("{}{bits}", if signedness == Signedness::Unsigned { "u" } else { "i" });
    facts.extend(quantized.storage.map(|storage| ("Stored as", stored(storage))));
    facts.extend(quantized.expressed.map(|ty| ("Stands for", context.quoted_type(ty))));
    facts.extend(quantized.axis.map(|axis| ("Axis", format!("{axis}, with {} scales", quantized.scales.len()))));
    let list = |text: fn(&(u64, i64)) -> String| {
        let more = if quantized.scales.len() > LISTED_SCALES { ", …" } else { "" };
        quantized.scales.iter().take(LISTED_SCALES).map(text).collect::<Vec<_>>().join(", ") + more
    };
    if !quantized.scales.is_empty() {
        facts.push(("Scale", list(|(scale, _)| (f64::from_bits(*scale) as f32).to_string())));
        facts.push(("Zero point", list(|(_, zero)| zero.to_string())));
    }
}

/// How the shapes of an op's operands combine, dimension by dimension from the last.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub struct Broadcast {
    /// For each operand, its size in each dimension of the result (empty if it has none) and whether that is stretched.
    pub operands: Vec<Vec<(String, bool)>>,
    /// The dimensions that they give together.
    pub result: Vec<String>,
}

/// `None` unless `op` is elementwise or broadcasts, and has ranked operands whose shapes differ and do broadcast.
pub fn explain_broadcast(ir: &Ir, dialects: &Dialects, op: OpId) -> Option<Broadcast> {
    dialects.op(ir.op_name(op)).filter(|def| def.has(Trait::Broadcastable) || def.has(Trait::Elementwise))?;
    let shape = |value| {
        ir[value as crate::ir::ValueId]
            .ty()
            .and_then(|ty| ir.context.shaped(ty).map_or(Some(&[][..]), |shaped| shaped.shape.as_deref()))
    };
    let shapes: Vec<&[Dim]> = ir[op].operands().map(shape).collect::<Option<_>>()?;
    let all = shapes.iter().try_fold(Box::default(), |all: Box<[Dim]>, dims| broadcast(&all, dims))?;
    let row = |dims: &&[Dim]| {
        let padded = std::iter::repeat_n(None, all.len() - dims.len()).chain(dims.iter().map(Some));
        let cell = |(dim, full): (Option<&Dim>, &Dim)| {
            (
                dim.map(|dim| dims_text(&[*dim], "")).unwrap_or_default(),
                dim.is_none_or(|dim| *dim == Dim::Static(1)) && *full != Dim::Static(1),
            )
        };
        padded.zip(&all).map(cell).collect()
    };
    let result = all.iter().map(|dim| dims_text(&[*dim], "")).collect();
    shapes.iter().any(|dims| **dims != *all).then(|| Broadcast { operands: shapes.iter().map(row).collect(), result })
}
