//! Attributes and properties: how custom syntax spells each, and its default.

use super::record::Ods;
use super::types::built_type;
use super::{field, variables};
use crate::tablegen::Record;
use std::collections::BTreeMap;

pub(super) const WRAPPERS: &[&str] = &["baseAttr", "baseProperty"];

pub(super) fn fields(attrs: &[(String, Record)], format: &str, enums: &mut BTreeMap<String, String>) -> String {
    let (mut plain, mut defaulted) = (Vec::new(), String::new());
    for (name, attr) in attrs {
        // Formats that are written by hand later need the kinds too.
        let is_spelled = format.is_empty() || variables(format).any(|variable| variable == name);
        let kind = if is_spelled { kind(*attr, enums) } else { "any".into() };
        let word = if kind == "any" { name.clone() } else { format!("{name}:{kind}") };
        match default(*attr) {
            Some(default) => defaulted += &format!("  attr {word} = {default}\n"),
            None => plain.push(word),
        }
    }
    field("attrs", plain) + &defaulted
}

/// The enum behind an attribute, and the dialect attribute that holds it if it is not a plain integer.
pub(super) fn as_enum(attr: Record) -> Option<(Record, Option<Record>)> {
    attr.layers(WRAPPERS).find_map(|layer| match layer.record("enum") {
        Some(info) => Some((info, Some(layer).filter(|layer| layer.is("AttrDef")))),
        None => layer.records("enumerants").next().map(|_| (layer, None)),
    })
}

/// The attribute that holds an enum, with `{}` for the case.
pub(super) fn enum_template(def: Record) -> Option<String> {
    let (dialect, mnemonic) = def.full_mnemonic()?.split_once('.').map(|(a, b)| (a.to_string(), b.to_string()))?;
    match def.text("assemblyFormat").split_whitespace().collect::<String>().as_str() {
        "$value" => Some(format!("#{dialect}<{mnemonic} {{}}>")),
        "`<`$value`>`" => Some(format!("#{dialect}.{mnemonic}<{{}}>")),
        _ => None,
    }
}

fn kind(attr: Record, enums: &mut BTreeMap<String, String>) -> String {
    if let Some((info, def)) = as_enum(attr) {
        return match def {
            Some(def) if def.has_angle_syntax() => def.full_mnemonic().map(|name| format!("#{name}")),
            _ if attr
                .layers(WRAPPERS)
                .any(|layer| layer.is("NamedEnumProp") || layer.is("NamedEnumPropWithAttrForm")) =>
            {
                None
            }
            _ => declare_enum(info, def, enums),
        }
        .unwrap_or("unknown".into());
    }
    let is = |name: &str| attr.layers(WRAPPERS).any(|layer| layer.name() == name || layer.is(name));
    let storage = attr.text("storageType");
    let def =
        attr.layers(WRAPPERS).find(|layer| layer.is("AttrDef")).or_else(|| attr.definition_of("AttrDef", storage));
    if let Some((def, name)) = def.and_then(|def| Some((def, def.full_mnemonic()?))) {
        return match def.text("assemblyFormat").get(..3) {
            _ if def.has_angle_syntax() => format!("#{name}"),
            Some("`[`" | "`{`") => format!("#{}{{}}>", name.replacen('.', "<", 1)),
            _ => "unknown".into(),
        };
    }
    let class = storage.rsplit("::").next().unwrap_or_default();
    match class {
        _ if is("SymbolNameAttr") => "symbol",
        _ if is("UnitProp") || is("_cls_UnitProp") => "unit",
        _ if attr.is("Property") => "unknown",
        "UnitAttr" => "unit",
        "StringAttr" => "string",
        "SymbolRefAttr" | "FlatSymbolRefAttr" => "symref",
        "TypeAttr" => "type",
        "ArrayAttr" => "list",
        "DictionaryAttr" => "dict",
        "BoolAttr" => "i1",
        "DenseBoolArrayAttr" => "[i1]",
        "IntegerAttr" | "FloatAttr" => return value_type(attr).unwrap_or("any".into()),
        _ => match class.strip_prefix("Dense").and_then(|rest| rest.strip_suffix("ArrayAttr")) {
            Some(element) if !element.is_empty() => return format!("[{}]", element.to_lowercase()),
            _ => "any",
        },
    }
    .into()
}

pub(super) fn value_type(attr: Record) -> Option<String> {
    let ty = attr.layers(WRAPPERS).find_map(|layer| layer.record("valueType"))?;
    built_type(ty, &ty.text("builderCall").replace([' ', '\n'], ""))
        .filter(|ty| !ty.contains(['<', '!']) && ty != "none")
}

fn declare_enum(info: Record, def: Option<Record>, enums: &mut BTreeMap<String, String>) -> Option<String> {
    let storage = match def {
        Some(def) => format!("'{}'", enum_template(def)?),
        None => format!("i{}", enum_width(info)),
    };
    let keyword = if info.is("BitEnumBase") || info.is("BitEnumAttr") { "flags" } else { "enum" };
    let mut next = 0;
    let cases = info
        .records("enumerants")
        .filter(|case| !case.text("str").is_empty() && !case.text("str").contains([' ', '=']))
        .map(|case| {
            let (name, value) = (case.text("str"), case.int("value"));
            let follows = std::mem::replace(&mut next, value.wrapping_add(1)) == value;
            if follows || def.is_some() { name.to_string() } else { format!("{name}={value}") }
        });
    let name = def.map_or(info.text("className"), |def| def.text("cppClassName")).to_string();
    enums.insert(name.clone(), format!("{keyword} {name} {storage} {}", cases.collect::<Vec<_>>().join(" ")));
    Some(name)
}

pub(super) fn enum_width(info: Record) -> i64 {
    match info.int("bitwidth") {
        0 if info.text("underlyingType").contains("64") => 64,
        0 => 32,
        width => width,
    }
}

/// The default that MLIR fills in when it makes the op, if it is a plain constant.
fn default(attr: Record) -> Option<String> {
    default_text(attr).filter(|_| attr.int("isOptional") == 0)
}

/// The attribute that its default value is, if that is a plain constant.
pub(super) fn default_text(attr: Record) -> Option<String> {
    let cpp = Some(attr.text("defaultValue")).filter(|cpp| !cpp.is_empty())?;
    if let Some((info, def)) = as_enum(attr) {
        let symbol = cpp.rsplit("::").next()?;
        let case = info
            .records("enumerants")
            .find(|case| case.text("symbol") == symbol || (cpp == "{}" && case.int("value") == 0))?;
        return match def {
            Some(def) => Some(enum_template(def)?.replace("{}", case.text("str"))),
            None => Some(format!("{} : i{}", case.int("value"), enum_width(info))),
        };
    }
    let kind = kind(attr, &mut BTreeMap::new());
    match (kind.as_str(), cpp) {
        ("i1", "true" | "false") => Some(cpp.into()),
        ("list", "{}") => Some("[]".into()),
        ("dict", "{}") => Some("{}".into()),
        ("string", _) if cpp.starts_with('"') && cpp.ends_with('"') && !cpp.contains('\n') => Some(cpp.into()),
        (_, "{}") if kind.starts_with('[') => Some(format!("array<{}>", kind.trim_matches(['[', ']']))),
        ("list", _) => {
            let ty = value_type(attr.layers(WRAPPERS).find_map(|layer| layer.record("elementAttr"))?)?;
            let items = cpp.strip_prefix('{')?.strip_suffix('}')?.split(',');
            let items = items.map(|item| Some(format!("{} : {ty}", item.trim().parse::<i64>().ok()?)));
            Some(format!("[{}]", items.collect::<Option<Vec<_>>>().filter(|_| ty.starts_with('i'))?.join(", ")))
        }
        _ if kind.starts_with('f') => Some(format!("{:.17e} : {kind}", cpp.trim_end_matches('f').parse::<f64>().ok()?)),
        _ => Some(format!("{} : {}", cpp.parse::<i64>().ok()?, value_type(attr)?)),
    }
}
