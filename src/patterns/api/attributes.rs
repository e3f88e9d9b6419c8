//! The builtin attributes, but for dense constants.

use std::rc::Rc;

use super::Api;
use super::handles::{FromValue, Sort};
use super::native::Lacking;
use super::numbers::{number_of, number_value};
use crate::cpp::{Machine, Result, Runtime, Value, fault};
use crate::ir::{Attr, AttrId, Context, Location, NamedAttr, TypeId};

/// How much of a list or a dictionary is looked at to tell how deep it is.
const MAX_ATTR_TEXT: usize = 1 << 20;

/// A `NamedAttribute`. Its name is a string attribute.
#[derive(Clone, Copy)]
pub(super) struct Named(pub AttrId, pub AttrId);

impl Named {
    pub fn entries(context: &mut Context, dict: AttrId) -> Vec<Named> {
        let entries = context.entries(dict).to_vec();
        entries
            .into_iter()
            .map(|entry| {
                let name = context[entry.name].to_owned();
                Named(context.string(&name), entry.value)
            })
            .collect()
    }

    pub fn attr(self, context: &mut Context) -> NamedAttr {
        let name = context.as_str(self.0).unwrap_or("").to_owned();
        NamedAttr { name: context.name(&name), value: self.1 }
    }
}

impl FromValue for Named {
    fn from_value(_: &Api, value: &Value) -> Result<Self> {
        Sort::NamedAttr.require(value).map(|handle| Named(AttrId(handle.extra), AttrId(handle.id as u32)))
    }
}

impl From<Named> for Value {
    fn from(Named(name, value): Named) -> Value {
        Sort::NamedAttr.handle(value.0.into(), name.0).into()
    }
}

impl Machine<'_, Api<'_, '_>> {
    pub(in crate::patterns) fn parse_attribute(&mut self, text: &str) -> Result<AttrId> {
        self.charge(text.len())?;
        let parsed = crate::syntax::parse_attribute(self.host.rewriter.ir, text);
        parsed.or_else(|problem| fault(format!("makes an attribute that is not valid: {problem}")))
    }

    /// Interns an attribute that holds `inner` ones.
    fn holder(&mut self, attr: Attr, mut inner: impl Iterator<Item = AttrId>) -> Result<AttrId> {
        let context = self.context();
        let is_nested = inner.any(|it| matches!(context[it], Attr::Array(_) | Attr::Dict(_) | Attr::Location(_)));
        let attr = context.attr(attr);
        let text = if is_nested { context.attr_preview(attr, MAX_ATTR_TEXT) } else { String::new() };
        self.require_shallow(&text).map(|()| attr)
    }

    pub(super) fn number_attr(&mut self, value: &Value, ty: TypeId) -> Result<AttrId> {
        let number = number_of(&self.host, value, ty)?;
        Ok(self.context().attr(Attr::Number(number, ty)))
    }
}

impl Machine<'_, Api<'_, '_>> {
    /// As `FusedLoc::get`: nested and unknown parts go, and one that is left stands for itself.
    pub(in crate::patterns) fn fused_location(&mut self, locations: &[AttrId]) -> Result<AttrId> {
        let mut parts = indexmap::IndexSet::<AttrId, rustc_hash::FxBuildHasher>::default();
        for &location in locations {
            match &self.ir()[location] {
                Attr::Location(Location::Fused { metadata: None, parts: inner }) => parts.extend(inner.iter().copied()),
                Attr::Location(Location::Unknown) => {}
                _ => _ = parts.insert(location),
            }
        }
        self.charge(parts.len())?;
        Ok(match parts.len() {
            0 | 1 => self.location_of(parts.first().copied()),
            _ => self
                .context()
                .attr(Attr::Location(Location::Fused { metadata: None, parts: parts.into_iter().collect() })),
        })
    }
}

fn number_in(api: &Api, attr: AttrId) -> Result<Value> {
    match api.rewriter.ir[attr] {
        Attr::Number(number, ty) => number_value(api, number, ty),
        _ => fault("asks an attribute that is no number for its value"),
    }
}

natives! {
    "Attribute __attribute(StringRef text)" => |m, text: Rc<str>| m.parse_attribute(&text)?;
    "bool Attribute::operator==(Attribute other)" =>
        |m, attr: Option<AttrId>, other: Option<AttrId>| attr.zip(other).map_or(attr == other, |(a, b)| m.context().are_equal(a, b));
    "Type TypedAttr::getType()" => |m, attr: AttrId| m.context().type_of(attr).unwrap_or_else(|| m.context().ty(crate::ir::Type::None));

    "Attribute __number(Type type, auto value)" => |m, ty: TypeId, value: Value| m.number_attr(&value, ty)?;
    "auto TypedAttr::__value()" => |m, attr: AttrId| number_in(&m.host, attr)?;
    "APInt IntegerAttr::getValue()" => |m, attr: AttrId| number_in(&m.host, attr)?;
    "APFloat FloatAttr::getValue()" => |m, attr: AttrId| number_in(&m.host, attr)?;

    "StringAttr __string(StringRef text)" => |m, text: Rc<str>| m.charge(text.len()).map(|()| m.context().string(&text))?;
    "StringRef StringAttr::getValue()" => |m, attr: AttrId| m.context().as_str(attr).or_unsupported("reads a string that is not UTF-8")?;
    "static TypeAttr TypeAttr::get(Type type)" => |m, ty: TypeId| m.context().attr(Attr::Type(ty));
    "Type TypeAttr::getValue()" => |m, attr: AttrId| if let Attr::Type(ty) = m.ir()[attr] { Some(ty) } else { None };

    "ArrayAttr __array(ArrayRef<Attribute> items)" =>
        |m, items: Vec<AttrId>| m.holder(Attr::Array(items.as_slice().into()), items.into_iter())?;
    "ArrayRef<Attribute> ArrayAttr::getValue()" =>
        |m, attr: AttrId| if let Attr::Array(items) = &m.ir()[attr] { items.to_vec() } else { Vec::new() };
    "Attribute __dense_array(StringRef element, auto values)" => |m, element: Rc<str>, values: Vec<Value>| {
        let element = m.parse_type(&element)?;
        let values = values.iter().map(|value| number_of(&m.host, value, element)).collect::<Result<_>>()?;
        m.context().attr(Attr::DenseArray { element, values })
    };
    "auto DenseArrayAttr::__values()" => |m, attr: AttrId| {
        let values = if let Attr::DenseArray { values, .. } = &m.ir()[attr] { &values[..] } else { &[] };
        Value::list(values.iter().map(|it| it.as_float().map_or(Value::long(it.as_int().unwrap_or(0)), Value::Double)))
    };

    "NamedAttribute::NamedAttribute(StringRef name, Attribute value)" =>
        |m, name: Rc<str>, value: AttrId| Named(m.context().string(&name), value);
    "StringAttr NamedAttribute::getName()" => |_, named: Named| named.0;
    "Attribute NamedAttribute::getValue()" => |_, named: Named| named.1;
    "DictionaryAttr __dictionary(ArrayRef<NamedAttribute> entries)" => |m, entries: Vec<Named>| {
        let attrs = entries.iter().map(|entry| entry.attr(m.context())).collect();
        m.holder(Attr::Dict(attrs), entries.iter().map(|entry| entry.1))?
    };
    "ArrayRef<NamedAttribute> DictionaryAttr::getValue()" => |m, dict: AttrId| Named::entries(m.context(), dict);
    "Attribute DictionaryAttr::get(StringRef name)" => |m, dict: AttrId, name: Rc<str>| m.context().lookup(dict, &name);

    "SymbolRefAttr __symbol(ArrayRef<StringRef> path)" => |m, path: Vec<Rc<str>>| {
        let path = path.iter().map(|name| m.context().name(name)).collect();
        m.context().attr(Attr::Symbol(path))
    };
    "ArrayRef<StringRef> SymbolRefAttr::__path()" => |m, attr: AttrId| {
        let path = if let Attr::Symbol(path) = &m.ir()[attr] { &path[..] } else { &[] };
        path.iter().map(|&name| &m.ir()[name]).collect::<Vec<_>>()
    };

    "Location __fused(ArrayRef<Location> locations)" => |m, locations: Vec<AttrId>| m.fused_location(&locations)?;
    "Location __named_location(StringRef name, Attribute child)" => |m, name: Rc<str>, child: Option<AttrId>| {
        let named = Location::Named { name: m.context().name(&name), child };
        m.holder(Attr::Location(named), child.into_iter())?
    };
    "StringAttr NameLoc::getName()" => |m, attr: AttrId| match m.ir()[attr] {
        Attr::Location(Location::Named { name, .. }) => Some(m.ir()[name].to_owned()).map(|name| m.context().string(&name)),
        _ => None,
    };
}
