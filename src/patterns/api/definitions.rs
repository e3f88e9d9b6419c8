//! The enums, attributes and types that a dialect defines.

use super::Api;
use super::accessors::camel_case;
use super::catalog::Tag;
use super::handles::{Sort, is_null};
use super::native::{Lacking, Rest, Through, Written, class_of};
use crate::cpp::{Call, ClassId, Handle, Machine, Result, Runtime, Symbol, Type, Value, fault, unsupported};
use crate::dialect::EnumStorage;
use crate::dialect::classes::{Content, DefinitionClass, EnumClass, ParameterSyntax};
use crate::ir::{Attr, AttrId, Context, Parameter, ParameterValue, Parameters, TypeId};

fn without_spaces(text: &str) -> String {
    text.split_whitespace().collect()
}

fn parameters(context: &Context, handle: Handle) -> Option<&Parameters> {
    match handle.sort {
        sort if sort == Sort::Type as u8 => context.type_parameters(TypeId(handle.id as u32)),
        sort if sort == Sort::Attr as u8 => context.attr_parameters(AttrId(handle.id as u32)),
        _ => None,
    }
}

impl EnumClass {
    fn value_of(&self, text: &str) -> Option<i64> {
        let case = |text: &str| {
            self.cases.iter().find(|case| case.text == text.trim().trim_matches('"')).map(|case| case.value)
        };
        if self.separator.is_none() {
            case(text)
        } else {
            text.split([',', '|']).try_fold(0, |bits, it| Some(bits | case(it)?))
        }
    }

    fn text_of(&self, value: i64) -> Option<String> {
        let exact = self.cases.iter().find(|case| case.value == value).map(|case| case.text.clone());
        let Some(separator) = self.separator.as_ref().filter(|_| exact.is_none()) else { return exact };
        let bits: Vec<_> =
            self.cases.iter().filter(|case| case.value.count_ones() == 1 && case.value & value != 0).collect();
        let is_whole = bits.iter().fold(0, |all, case| all | case.value) == value;
        is_whole.then(|| bits.iter().map(|case| &*case.text).collect::<Vec<_>>().join(separator))
    }
}

/// The case that an attribute holds, and the class of its enum.
fn case_in(api: &Api, attr: AttrId, class: &str, storage: &EnumStorage) -> Option<Handle> {
    let context = &api.rewriter.ir.context;
    let (Tag::Enum(found), id) = api.library.catalog.named(class)? else { return None };
    let value = match (storage, &context[attr]) {
        (EnumStorage::Integer(_), _) => context.as_int(attr).filter(|&value| found.text_of(value).is_some())?,
        (EnumStorage::Text(before, after), Attr::Opaque { text, .. }) => {
            let text = without_spaces(&text.0);
            found.value_of(text.strip_prefix(&without_spaces(before))?.strip_suffix(&without_spaces(after))?)?
        }
        _ => return None,
    };
    Some(Handle { class: api.library.program.plain_class(*id), id: value as u64, ..Handle::default() })
}

pub(super) fn is_of_definition(api: &Api, handle: Handle, definition: &DefinitionClass) -> bool {
    match &definition.content {
        Content::Enum(class, storage) => {
            handle.sort == Sort::Attr as u8 && case_in(api, AttrId(handle.id as u32), class, storage).is_some()
        }
        Content::Parameters { name, .. } => {
            let is_of_sort = name.starts_with('!') == (handle.sort == Sort::Type as u8);
            is_of_sort && parameters(&api.rewriter.ir.context, handle).is_some_and(|it| name.get(1..) == Some(&it.name))
        }
    }
}

impl<'r> Machine<'_, Api<'r, '_>> {
    fn tag_of(&self, class: ClassId) -> Option<&'r Tag> {
        self.host.library.catalog.tag(self.program.definition_of(class).tag)
    }

    fn content(&self, class: ClassId) -> Result<&'r Content> {
        let content = if let Some(Tag::Definition(found)) = self.tag_of(class) { Some(&found.content) } else { None };
        content.or_unsupported("uses an attribute or a type that no table describes")
    }

    fn enum_class(&self, class: ClassId) -> Result<&'r EnumClass> {
        if let Some(Tag::Enum(found)) = self.tag_of(class) {
            Ok(found)
        } else {
            unsupported("needs the names of an enum that no table has")
        }
    }

    fn case(&self, class: ClassId, attr: AttrId) -> Result<Handle> {
        let case = if let Content::Enum(held, storage) = self.content(class)? {
            case_in(&self.host, attr, held, storage)
        } else {
            None
        };
        case.map_or_else(
            || {
                unsupported(format!(
                    "reads {}, which is no case that the table has",
                    self.ir().context.attr_preview(attr, 60)
                ))
            },
            Ok,
        )
    }

    fn enum_attr(&mut self, class: ClassId, value: i64) -> Result<Handle> {
        let Content::Enum(held, storage) = self.content(class)? else {
            return unsupported("uses an attribute as an enum");
        };
        let Some((Tag::Enum(found), _)) = self.host.library.catalog.named(held) else {
            return unsupported(format!("needs `{held}`"));
        };
        let text =
            found.text_of(value).or_fault(&format!("makes an attribute of {value}, which is no case of `{held}`"))?;
        let attr = match storage {
            EnumStorage::Integer(width) => self.context().int(value, *width),
            EnumStorage::Text(before, after) => self.parse_attribute(&format!("{before}{text}{after}"))?,
        };
        Ok(Handle { class, ..Sort::Attr.handle(attr.0.into(), 0) })
    }

    /// A parameter as the C++ type that its table gives.
    fn parameter_value(&mut self, value: &ParameterValue, ty: &Type) -> Result<Value> {
        let context = &self.ir().context;
        let items = |attr| if let Attr::Array(items) = &context[attr] { Some(items.to_vec()) } else { None };
        let found: Value = match (value, ty) {
            (_, Type::Container(crate::cpp::Container::Optional, inner)) => self.parameter_value(value, inner)?,
            (ParameterValue::List(items), Type::Container(_, element)) => Value::list(
                items.iter().map(|item| self.parameter_value(&item.value, element)).collect::<Result<Vec<_>>>()?,
            ),
            (&ParameterValue::Attr(attr), Type::Container(_, element)) if let Some(items) = items(attr) => {
                let items = items.into_iter().map(|item| self.parameter_value(&ParameterValue::Attr(item), element));
                Value::list(items.collect::<Result<Vec<_>>>()?)
            }
            (&ParameterValue::Attr(attr), Type::Int(_) | Type::Bool) if let Some(number) = context.as_int(attr) => {
                number.into()
            }
            (&ParameterValue::Attr(attr), Type::String) if let Some(text) = context.as_str(attr) => text.into(),
            (&ParameterValue::Attr(attr), &Type::Class(class)) => {
                let held = if let Attr::Type(ty) = context[attr] { Value::from(ty).handle() } else { None };
                let mut handles = held.into_iter().chain(Value::from(attr).handle());
                handles.find(|&it| self.is_instance(it, class).unwrap_or(false)).or_unsupported(UNREAD)?.into()
            }
            (&ParameterValue::Keyword(word), &Type::Class(class)) => {
                let value = self.enum_class(class)?.value_of(&context[word]).or_unsupported(UNREAD)?;
                Handle { class, id: value as u64, ..Handle::default() }.into()
            }
            _ => return unsupported(UNREAD),
        };
        self.convert(found, ty)
    }

    /// How a parameter is written. An empty list or a null is left out.
    fn parameter_text(&mut self, value: &Value) -> Result<Option<String>> {
        let value = value.clone().load()?;
        Ok(Some(match &value {
            _ if is_null(&value) => return Ok(None),
            Value::Aggregate(list) if value.is_range() => {
                let items = list
                    .items
                    .iter()
                    .map(|item| Ok(self.nested_text(item)?.unwrap_or_default()))
                    .collect::<Result<Vec<_>>>()?;
                return Ok((!items.is_empty()).then(|| format!("[{}]", items.join(", "))));
            }
            Value::Int(..) => self.text(&value),
            _ if Sort::ApFloat.of(&value).is_some_and(|float| float.id == 0) => "0".into(),
            Value::Bool(holds) => holds.to_string(),
            Value::String(text) => {
                let attr = self.context().string(text);
                self.context().attr_text(attr)
            }
            _ if Sort::Type.of(&value).is_some() => self.ir().context.type_text(self.host.get(&value)?),
            _ if Sort::Attr.of(&value).is_some() => self.ir().context.attr_text(self.host.get(&value)?),
            Value::Handle(case) if case.sort == 0 => {
                self.enum_class(case.class)?.text_of(case.id as i64).or_unsupported(UNREAD)?
            }
            _ => return unsupported("gives an attribute or a type a parameter that irscope cannot write"),
        }))
    }

    fn nested_text(&mut self, item: &Value) -> Result<Option<String>> {
        if item.is_range() {
            unsupported("gives an attribute or a type a list of lists")
        } else {
            self.parameter_text(item)
        }
    }

    fn make_definition(&mut self, class: ClassId, arguments: &[Value]) -> Result<Value> {
        let Content::Parameters { name, syntax, parameters } = self.content(class)? else { return unsupported(UNREAD) };
        let has_context =
            arguments.first().is_some_and(|first| first.clone().load().is_ok_and(|it| Sort::Context.of(&it).is_some()));
        let arguments = &arguments[usize::from(has_context)..];
        if arguments.len() != parameters.len() || *syntax == ParameterSyntax::Custom && !parameters.is_empty() {
            return unsupported(format!(
                "makes a `{}` in a way that only its dialect's C++ knows",
                self.class_name(class)
            ));
        }
        let mut written = Vec::new();
        for ((key, _), argument) in parameters.iter().zip(arguments) {
            match (self.parameter_text(argument)?, syntax) {
                (Some(text), ParameterSyntax::Sparse) if text == "0" => {}
                (Some(text), ParameterSyntax::Keyed | ParameterSyntax::Sparse) => {
                    written.push(format!("{} = {text}", snake_case(key)))
                }
                (Some(text), _) => written.push(text.trim_matches(['[', ']']).to_owned()),
                (None, _) => {}
            }
        }
        let text = if parameters.is_empty() { name.clone() } else { format!("{name}<{}>", written.join(", ")) };
        let made: Value =
            if name.starts_with('!') { self.parse_type(&text)?.into() } else { self.parse_attribute(&text)?.into() };
        self.convert(made, &Type::Class(class))
    }
}

const UNREAD: &str = "needs a parameter of an attribute or a type whose syntax only its dialect's C++ knows";

fn snake_case(name: &str) -> String {
    name.chars()
        .flat_map(|c| c.is_ascii_uppercase().then_some('_').into_iter().chain([c.to_ascii_lowercase()]))
        .collect()
}

/// The accessor of a parameter, if the object has one of that name.
pub(super) fn parameter(machine: &mut Machine<Api>, name: Symbol, call: &Call) -> Option<Result<Value>> {
    let handle = call.object().ok()?.handle()?;
    let Tag::Definition(found) = machine.tag_of(handle.class)? else { return None };
    let Content::Parameters { syntax, parameters: declared, .. } = &found.content else { return None };
    let index = declared.iter().position(|it| name.as_str().strip_prefix("get") == Some(&camel_case(&it.0)))?;
    let context = &machine.ir().context;
    let written: Vec<Parameter> = parameters(context, handle)?.entries.to_vec();
    let key_of = |entry: &Parameter| {
        declared.iter().position(|it| entry.key.is_some_and(|key| camel_case(&context[key]) == camel_case(&it.0)))
    };
    let is_keyed = written.iter().all(|entry| key_of(entry).is_some());
    let found = match syntax {
        _ if is_keyed => written.iter().find(|entry| key_of(entry) == Some(index)).map(|entry| entry.value.clone()),
        ParameterSyntax::Ordered if written.len() == declared.len() && !declared[index].1.starts_with("ArrayRef") => {
            Some(written[index].value.clone())
        }
        ParameterSyntax::Ordered if declared.len() == 1 => Some(ParameterValue::List(written.into())),
        _ => return Some(unsupported(UNREAD)),
    };
    Some(machine.type_named(&declared[index].1).and_then(|ty| match found {
        Some(value) => machine.parameter_value(&value, &ty),
        // What is left out is empty, or zero where a dialect's own parser reads it.
        None if matches!(syntax, ParameterSyntax::Custom | ParameterSyntax::Sparse)
            || !matches!(ty, Type::Int(_) | Type::Bool) =>
        {
            machine.construct(&ty, Vec::new())
        }
        None => unsupported(format!("needs the default of `{}`", declared[index].0)),
    }))
}

natives! {
    "static auto __EnumAttr::get(MLIRContext *context, int64_t value)" =>
        |m, class: Through, _context: Value, value: i64| m.enum_attr(class.0, value)?;
    "static auto __IntegerEnumAttr::get(MLIRContext *context, int64_t value)" =>
        |m, class: Through, _context: Value, value: i64| m.enum_attr(class.0, value)?;
    "auto __EnumAttr::getValue()" => |m, class: Through, attr: AttrId| m.case(class.0, attr)?;
    "auto __IntegerEnumAttr::getValue()" => |m, class: Through, attr: AttrId| m.case(class.0, attr)?;
    "static auto __DialectAttr::get(...)" => |m, class: Through, rest: Rest| m.make_definition(class.0, &rest.0)?;
    "static auto __DialectType::get(...)" => |m, class: Through, rest: Rest| m.make_definition(class.0, &rest.0)?;
    "StringRef __stringify(auto value)" => |m, case: Handle| match m.enum_class(case.class)?.text_of(case.id as i64) {
        Some(text) => text,
        None => return fault("asks for the name of a value that is no case of its enum"),
    };
    "auto symbolizeEnum(auto written)" => |m, written: Value, wanted: Written| {
        let class = class_of(wanted.first())?;
        let found = m.enum_class(class)?;
        let value = written.as_str().map_or(written.integer().map(|it| it.0), |text| found.value_of(text));
        let case = value.filter(|&value| found.text_of(value).is_some());
        Value::optional(case.map(|value| Handle { class, id: value as u64, ..Handle::default() }.into()))
    };
}
