//! What patterns call things: records, C++ classes, and the arguments of an op as its accessors and builders have them.

use super::attrs::{WRAPPERS, as_enum, default_text, enum_template, enum_width, value_type};
use super::constraints::Constraints;
use super::field;
use super::record::Ods;
use crate::dialect::constraint::{Constraint, Part};
use crate::ir::Signedness;
use crate::tablegen::Record;
use std::collections::BTreeSet;

/// A C++ name or type as one word, without the namespaces that go without saying. Empty if it cannot be one word.
pub(super) fn cpp_name(text: &str) -> String {
    let mut name = text.replace("const ", "").replace('&', "");
    for namespace in ["mlir::", "llvm::", "std::"] {
        name = name.replace(&format!("::{namespace}"), namespace);
    }
    let pieces = name.split_inclusive(['<', ',']).map(|piece| {
        let piece = piece.trim().trim_start_matches("::");
        ["mlir::", "llvm::", "std::"].iter().find_map(|it| piece.strip_prefix(it)).unwrap_or(piece).replace(" >", ">")
    });
    Some(pieces.collect::<String>()).filter(|name| !name.contains([' ', '\n', '/'])).unwrap_or_default()
}

fn qualified(namespace: &str, class: &str) -> String {
    cpp_name(&format!("{namespace}::{class}"))
}

/// The namespace of an op's class, as a `records` line has it.
pub(super) fn namespace(op: Record) -> String {
    qualified(op.text("cppNamespace"), "")
}

/// An anonymous op has no class, and the number in its name depends on who read the file.
pub(super) fn record_name(op: Record) -> String {
    if op.is_anonymous() { format!("anonymous_{}", op.text("opName").replace('.', "_")) } else { op.name().into() }
}

pub(super) fn fields(
    op: Record,
    arguments: &[(String, Record)],
    traits: &[Record],
    constraints: &mut Constraints,
) -> String {
    let word = |(name, record): &(String, Record)| match record.is("TypeConstraint") {
        true => name.clone(),
        false => attr_word(name, *record),
    };
    let has_attrs = arguments.iter().any(|(_, record)| !record.is("TypeConstraint"));
    let mut out = field("arguments", arguments.iter().filter(|_| has_attrs).map(word));
    for (name, attr) in arguments.iter().filter(|(_, attr)| attr.int("isOptional") != 0) {
        out.extend(default_text(*attr).map(|default| format!("  fallback {name} = {default}\n")));
    }
    let mut names: BTreeSet<_> = traits.iter().filter_map(|record| trait_name(*record)).collect();
    // mlir-tblgen adds the interface for effects that stand at an operand or a result.
    let variables = ["arguments", "results"].into_iter().flat_map(|dag| op.dag(dag));
    if variables.flat_map(|(variable, _)| variable.records("decorators")).any(|it| it.is("MemoryEffect")) {
        names.insert("MemoryEffectOpInterface".into());
    }
    out += &derived_fields(op);
    out + &field("infer", inference(op, arguments, &names, constraints)) + &field("implements", names)
}

/// The `DerivedAttr`s whose C++ only counts a group of operands or results, or takes the element type of its first.
fn derived_fields(op: Record) -> String {
    const FORMS: [(&str, &str, &str); 2] = [
        ("counts", "autorange=getODS", ");returnstd::distance(range.begin(),range.end());"),
        ("element-types", "returngetElementTypeOrSelf(*getODS", ").begin());"),
    ];
    let attrs =
        op.fields().filter_map(|(name, value)| Some((name, op.all.of(value).filter(|it| it.is("DerivedAttr"))?)));
    let bodies: Vec<_> =
        attrs.map(|(name, attr)| (name, attr.text("body").split_whitespace().collect::<String>())).collect();
    let group = |call: &str| {
        let (kind, index) = call.split_once('(')?;
        let entries = super::entries(op, if kind == "Operands" { "arguments" } else { "results" });
        entries.into_iter().filter(|it| it.1.is("TypeConstraint")).nth(index.parse().ok()?).map(|it| it.0)
    };
    let line = |(key, before, after): (&str, &str, &str)| {
        let word = |(name, body): &(&str, String)| {
            let body = body.replace("::mlir::", "").replace("mlir::", "");
            Some(format!("{name}={}", group(body.strip_prefix(before)?.strip_suffix(after)?)?))
        };
        field(key, bodies.iter().filter_map(word))
    };
    FORMS.map(line).concat()
}

fn trait_name(record: Record) -> Option<String> {
    let name = record.text("trait").split('<').next()?.trim_end_matches("::Trait").trim_end_matches("::Impl");
    let is_qualified = name.starts_with("::") || !record.is("NativeTrait") && !record.is("InterfaceTrait");
    let name = if is_qualified { cpp_name(name) } else { qualified(record.text("cppNamespace"), name) };
    (record.is("NativeTrait") || record.is("GenInternalTrait")).then_some(name).filter(|name| !name.is_empty())
}

/// The rule that the op's traits amount to, if it has a builder that leaves out its result type.
fn inference(
    op: Record,
    arguments: &[(String, Record)],
    traits: &BTreeSet<String>,
    constraints: &mut Constraints,
) -> Vec<String> {
    let has = |part: &str| traits.iter().any(|name| name.contains(part));
    let results = super::entries(op, "results");
    let operands: Vec<_> = arguments.iter().filter(|it| it.1.is("TypeConstraint")).map(|it| it.0.clone()).collect();
    let rule = match results[..] {
        [_] if has("FirstAttrDerivedResultType") => {
            let first = arguments.iter().find(|it| !it.1.is("TypeConstraint"));
            return first.map(|(name, _)| vec!["same".into(), name.clone()]).unwrap_or_default();
        }
        [_] if operands.is_empty() => return Vec::new(),
        [_] if has("SameOperandsAndResultTypeResolveRef") => return vec!["same".into(), operands[0].clone()],
        [_] if has("CompatibleOperandsAndResultType") => "most-specific",
        [_] if !has("ResultsBroadcastableShape") => return Vec::new(),
        [(_, result)] if holds_bools(&constraints.of(result), result) => "broadcast-bool",
        [_] if operands.len() == 2 => "broadcast",
        _ => return Vec::new(),
    };
    [rule.to_owned()].into_iter().chain(operands).collect()
}

/// Whether a result's elements are `i1`, apart from a dialect's own types.
fn holds_bools(constraint: &Constraint, result: Record) -> bool {
    fn is_bool(constraint: &Constraint) -> bool {
        let is_foreign = |part: &Constraint| matches!(part, Constraint::Class(_));
        match constraint {
            Constraint::Integer(None | Some(Signedness::Signless), Some(1)) => true,
            Constraint::Part(Part::Element, inner) => is_bool(inner),
            Constraint::All(parts) => parts.iter().any(is_bool),
            Constraint::Either(parts) => {
                parts.iter().any(is_bool) && parts.iter().all(|it| is_bool(it) || is_foreign(it))
            }
            _ => false,
        }
    }
    // A constraint may accept anything, and name in its summary what the op gives.
    is_bool(constraint)
        || [" of 1-bit signless integer values", " of i1"].iter().any(|it| result.text("summary").ends_with(it))
}

pub(super) fn attr_word(name: &str, attr: Record) -> String {
    let is_unit = attr.layers(WRAPPERS).any(|layer| layer.name() == "UnitProp" || layer.name() == "UnitAttr");
    let mark = match (attr.text("defaultValue"), attr.int("isOptional")) {
        _ if is_unit => return format!("{name}?:UnitAttr/bool"),
        ("", 0) => "",
        ("", _) => "?",
        _ => "=",
    };
    if attr.is("Property") {
        return format!("{name}{mark}:Attribute/");
    }
    let storage = Some(cpp_name(attr.text("storageType"))).filter(|it| !it.is_empty()).unwrap_or("Attribute".into());
    let returns = cpp_name(attr.text("returnType"));
    let returns = returns.strip_prefix("optional<").and_then(|it| it.strip_suffix('>')).unwrap_or(&returns);
    let element = attr.layers(WRAPPERS).find_map(|layer| layer.record("elementAttr"));
    match value_type(element.unwrap_or(attr)).filter(|_| as_enum(attr).is_none()) {
        Some(ty) => format!("{name}{mark}:{storage}/{returns}/{ty}"),
        None if returns == storage => format!("{name}{mark}:{storage}"),
        None => format!("{name}{mark}:{storage}/{returns}"),
    }
}

/// The lines that name the class of `dialect`, and of its enums, attributes and types.
pub(super) fn declarations(dialect: Record) -> Vec<String> {
    let namespace = dialect.text("cppNamespace");
    let class = Some(dialect.text("cppClassName")).filter(|it| !it.is_empty()).unwrap_or(dialect.name());
    let mut lines = vec![format!("dialect-class {}", qualified(namespace, &class.replace('_', "")))];
    lines.push(format!("dialect-record {}", dialect.name()));
    let is_own = |def: &Record| def.record("dialect").is_some_and(|own| own.name() == dialect.name());
    let is_inside = |info: &Record| {
        !info.is_anonymous() && qualified(info.text("cppNamespace"), "").starts_with(&qualified(namespace, ""))
    };
    // The builtin attributes and types have structure, and every enum is in the builtin dialect's namespace.
    if dialect.text("name") == "builtin" {
        return lines;
    }
    let definitions: Vec<_> = dialect.all.instances("AttrOrTypeDef").filter(is_own).collect();
    let used =
        dialect.all.instances("Op").filter(|op| op.record("opDialect").is_some_and(|it| it.name() == dialect.name()));
    let used = used.flat_map(|op| super::entries(op, "arguments")).filter_map(|(_, attr)| Some(as_enum(attr)?.0));
    let held = definitions.iter().filter_map(|def| def.record("enum"));
    for info in dialect.all.instances("EnumInfo").filter(is_inside).chain(used).chain(held) {
        let class = qualified(info.text("cppNamespace"), info.text("className"));
        lines.push(enum_line(&class, info));
        lines.extend((!info.is_anonymous()).then(|| enum_record_line(&class, info)));
        if info.int("genSpecializedAttr") != 0 {
            lines.push(format!("class {class}Attr i{} {class}", enum_width(info)));
        }
    }
    lines.extend(definitions.into_iter().filter_map(definition_line));
    lines
}

fn enum_line(class: &str, info: Record) -> String {
    let is_flags = info.is("BitEnumBase") || info.is("BitEnumAttr");
    let mut line = format!("enum-class {class}");
    line.extend(is_flags.then(|| format!(" '{}'", info.text("separator"))));
    let mut next = 0;
    for case in info.records("enumerants") {
        let (symbol, text, value) = (case.text("symbol"), case.text("str"), case.int("value"));
        line += &format!(" {symbol}");
        line.extend((text != symbol && !text.contains([' ', '='])).then(|| format!(":{text}")));
        line.extend((std::mem::replace(&mut next, value.wrapping_add(1)) != value).then(|| format!("={value}")));
    }
    line
}

fn enum_record_line(class: &str, info: Record) -> String {
    let named = info.records("enumerants").filter(|case| !case.is_anonymous());
    let cases: String = named.map(|case| format!(" {}={}", case.text("symbol"), case.name())).collect();
    format!("enum-record {} {class} i{}{cases}", info.name(), enum_width(info))
}

fn definition_line(def: Record) -> Option<String> {
    let class = qualified(def.record("dialect")?.text("cppNamespace"), def.text("cppClassName"));
    if let Some((info, template)) = def.record("enum").zip(enum_template(def)) {
        return Some(format!(
            "class {class} '{template}' {}",
            qualified(info.text("cppNamespace"), info.text("className"))
        ));
    }
    let parameters: Vec<_> = def.parameters().collect();
    let format: String = def.text("assemblyFormat").split_whitespace().collect();
    let ordered: Vec<_> = parameters.iter().map(|(name, _)| format!("${name}")).collect();
    let syntax = match format.strip_prefix("`<`").and_then(|rest| rest.strip_suffix("`>`")) {
        _ if parameters.is_empty() && def.int("hasCustomAssemblyFormat") == 0 => "",
        Some("struct(params)") => " keyed",
        Some(inner) if inner == "params" || inner == ordered.join("`,`") => " ordered",
        _ => " custom",
    };
    let sigil = if def.is("TypeDef") { '!' } else { '#' };
    let parameters: String = parameters.iter().map(|(name, ty)| format!(" {name}:{}", cpp_name(ty))).collect();
    Some(format!("class {class} {sigil}{}{syntax}{parameters}", def.full_mnemonic()?))
}
