//! Dense constants.

use super::Api;
use super::casts::{is_dense, is_splat};
use super::handles::Sort;
use super::native::{Lacking, Written};
use super::numbers::{number_of, number_value};
use crate::cpp::{self, Machine, Result, Runtime, Value, fault, unsupported};
use crate::ir::{Attr, AttrId, Context, Elements, Number, Type, TypeId};

fn elements(context: &Context, attr: AttrId) -> Result<Elements<'_>> {
    context.elements(attr).map_or_else(
        || {
            unsupported(format!(
                "needs the elements of {}, which are not plain numbers",
                context.attr_preview(attr, 40)
            ))
        },
        Ok,
    )
}

fn count(context: &Context, ty: TypeId) -> Result<usize> {
    let count = context.shaped(ty).and_then(|shaped| shaped.element_count());
    count.map_or_else(
        || fault(format!("makes or reads a constant of type {}, whose shape is not static", context.quoted_type(ty))),
        |count| Ok(usize::try_from(count).unwrap_or(usize::MAX)),
    )
}

/// An element as the C++ type `wanted`. MLIR asserts that the two are of one kind and size.
fn element_as(machine: &mut Machine<Api>, number: Number, ty: TypeId, wanted: &cpp::Type) -> Result<Value> {
    let width = match machine.ir()[ty] {
        Type::Integer { width, .. } => width,
        Type::Float(kind) => kind.width(),
        _ => 64,
    };
    let class = if let cpp::Type::Class(class) = wanted {
        machine.program.definition_of(*class).class.name.as_str()
    } else {
        ""
    };
    let value = match (number, wanted) {
        (Number::Int(value), cpp::Type::Int(int)) if u32::from(int.bits) == width.next_multiple_of(8) => {
            Value::long(value as i64)
        }
        (Number::Int(value), cpp::Type::Bool) if width == 1 => Value::Bool(value != 0),
        (Number::Float(bits), cpp::Type::Float) if width == 32 => Value::Double(f64::from_bits(bits)),
        (Number::Float(bits), cpp::Type::Double) if width == 64 => Value::Double(f64::from_bits(bits)),
        (Number::Int(_), _) if matches!(class, "APInt" | "APSInt") => number_value(&machine.host, number, ty)?,
        (Number::Float(_), _) if class == "APFloat" => number_value(&machine.host, number, ty)?,
        (Number::Int(_), _) if class.ends_with("Attr") && class != "FloatAttr" || class == "Attribute" => {
            machine.context().attr(Attr::Number(number, ty)).into()
        }
        (Number::Float(_), _) if matches!(class, "FloatAttr" | "TypedAttr" | "Attribute") => {
            machine.context().attr(Attr::Number(number, ty)).into()
        }
        _ => {
            let ty = machine.context().quoted_type(ty);
            return fault(format!("reads elements of type {ty} as `{}`", machine.type_name(wanted)));
        }
    };
    machine.convert(value, wanted)
}

/// The first `most` elements.
fn values(machine: &mut Machine<Api>, attr: AttrId, wanted: &cpp::Type, most: usize) -> Result<Value> {
    let context = &machine.ir().context;
    let ty = context.type_of(attr).or_fault("reads the elements of an attribute that has none")?;
    let element = context.element_type(ty);
    // A splat of an empty type still has its one value.
    let is_splat_value = most == 1 && context.elements(attr).is_some_and(|it| it.is_splat());
    let count = if is_splat_value { 1 } else { count(context, ty)?.min(most) };
    if let Type::Complex(part) = context[element] {
        return complex_values(machine, attr, part, wanted, count);
    }
    machine.charge(count)?;
    let numbers: Vec<_> =
        if count == 0 { Vec::new() } else { elements(&machine.ir().context, attr)?.stored().take(count).collect() };
    let mut items =
        numbers.into_iter().map(|number| element_as(machine, number, element, wanted)).collect::<Result<Vec<_>>>()?;
    items.resize(count, items.first().cloned().unwrap_or_default());
    Ok(Value::aggregate(cpp::Type::Container(cpp::Container::View, wanted.clone().into()), items))
}

/// A number, or the one that a constant repeats, with its type.
pub(super) fn scalar(context: &Context, attr: AttrId) -> Result<Option<(Number, TypeId)>> {
    if let Attr::Number(number, ty) = context[attr] {
        return Ok(Some((number, ty)));
    }
    let is_number = |ty: &TypeId| matches!(context[*ty], Type::Integer { .. } | Type::Index | Type::Float(_));
    match context.type_of(attr).map(|ty| context.element_type(ty)).filter(is_number) {
        Some(ty) if is_dense(context, attr) && is_splat(context, attr) => {
            Ok(elements(context, attr)?.stored().next().map(|number| (number, ty)))
        }
        _ => Ok(None),
    }
}

fn complex_values(
    machine: &mut Machine<Api>,
    attr: AttrId,
    part: TypeId,
    wanted: &cpp::Type,
    count: usize,
) -> Result<Value> {
    let inner = if let cpp::Type::Class(class) = wanted {
        machine.program.class(*class).arguments.first().cloned()
    } else {
        None
    };
    let inner = inner.or_unsupported("reads complex elements as something else than `std::complex`")?;
    machine.charge(count)?;
    let element = |index: usize| {
        let parts = [0, 1].map(|half| {
            elements(&machine.ir().context, attr).map(|it| it.get(2 * index + half).unwrap_or(Number::Int(0)))
        });
        let parts =
            parts.into_iter().map(|number| element_as(machine, number?, part, &inner)).collect::<Result<_>>()?;
        machine.construct(wanted, parts)
    };
    Ok(Value::list((0..count).map(element).collect::<Result<Vec<_>>>()?))
}

/// A complex constant is kept as its text.
fn complex_dense(machine: &mut Machine<Api>, ty: TypeId, part: TypeId, items: &[Value]) -> Result<AttrId> {
    let [item] = items else { return unsupported("makes a complex constant that is no splat") };
    let [real, imaginary] = item.items() else {
        return unsupported("makes a complex constant of something else than `std::complex`");
    };
    let mut text = String::from("dense<(");
    for (value, after) in [(real, ","), (imaginary, ")> : ")] {
        machine.ir().context.writer().write_number(&mut text, number_of(&machine.host, value, part)?, part);
        text += after;
    }
    text += &machine.context().type_text(ty);
    machine.parse_attribute(&text)
}

fn dense(machine: &mut Machine<Api>, ty: TypeId, given: &Value) -> Result<AttrId> {
    let items = if given.is_range() { given.items() } else { std::slice::from_ref(given) };
    let context = &machine.ir().context;
    let element = context.element_type(ty);
    if let Type::Complex(part) = context[element] {
        return complex_dense(machine, ty, part, items);
    } else if !matches!(context[element], Type::Integer { .. } | Type::Index | Type::Float(_)) {
        return unsupported(format!("makes a constant whose elements are {}", context.quoted_type(element)));
    }
    let count = count(context, ty)?;
    if items.len() != 1 && items.len() != count {
        return fault(format!("makes a constant of type {} from {} values", context.quoted_type(ty), items.len()));
    }
    let number = |item: &Value| number_of(&machine.host, &item.clone().load()?, element);
    let values = items.iter().take(count).map(number).collect::<Result<_>>()?;
    machine.charge(items.len())?;
    Ok(machine.context().attr(Attr::Dense { ty, values }))
}

/// The same elements under another type. A large constant stays the text that it is.
fn retyped(machine: &mut Machine<Api>, attr: AttrId, ty: TypeId) -> Result<AttrId> {
    let context = &machine.ir().context;
    let old = context.type_of(attr).unwrap_or(ty);
    let is_splat = context.elements(attr).is_some_and(|elements| elements.is_splat());
    if context.element_type(old) != context.element_type(ty) || count(context, ty)? != count(context, old)? && !is_splat
    {
        return fault(format!(
            "reshapes a constant of type {} to {}",
            context.quoted_type(old),
            context.quoted_type(ty)
        ));
    }
    let new = match &context[attr] {
        Attr::Opaque { text, .. } if !text.0.contains('[') => Attr::Opaque { text: text.clone(), ty: Some(ty) },
        _ if count(context, ty)? == 0 => Attr::Dense { ty, values: Box::default() },
        _ => Attr::Dense { ty, values: elements(context, attr)?.stored().collect() },
    };
    machine.charge(if let Attr::Dense { values, .. } = &new { values.len() } else { 1 })?;
    Ok(machine.context().attr(new))
}

impl Machine<'_, Api<'_, '_>> {
    /// A number attribute as a constant of rank 0. Any other stays as it is.
    pub(in crate::patterns) fn as_tensor(&mut self, attr: AttrId) -> Result<AttrId> {
        let Attr::Number(_, element) = self.ir()[attr] else { return Ok(attr) };
        let ty = self.context().tensor(Some(Box::default()), element);
        dense(self, ty, &Sort::Attr.handle(attr.0.into(), 0).into())
    }
}

natives! {
    "Attribute __dense(Type type, auto values)" => |m, ty: TypeId, given: Value| dense(m, ty, &given)?;
    "auto ElementsAttr::getValues()" => |m, attr: AttrId, wanted: Written| values(m, attr, wanted.first(), usize::MAX)?;
    "auto ElementsAttr::getSplatValue()" => |m, attr: AttrId, wanted: Written| {
        if !elements(m.context(), attr)?.is_splat() {
            return fault(format!("asks for the splat value of {}, which is no splat", m.context().attr_preview(attr, 40)));
        }
        values(m, attr, wanted.first(), 1)?.item(0)?
    };
    "bool ElementsAttr::__has_values()" => |m, attr: AttrId, wanted: Written| match values(m, attr, wanted.first(), 1) {
        Err(stop) if stop.kind != cpp::StopKind::Fault && m.context().elements(attr).is_some_and(|it| !it.is_complex()) => return Err(stop),
        first => first.is_ok(),
    };
    "DenseElementsAttr DenseElementsAttr::reshape(ShapedType type)" => |m, attr: AttrId, ty: TypeId| retyped(m, attr, ty)?;
}
