//! Operands, results, regions and successors: how many there are, and the type that ODS fixes for them.

use super::record::Ods;
use crate::tablegen::Record;

pub(super) fn slot(name: &str, constraint: Record) -> String {
    let arity = match constraint {
        _ if ["Variadic", "VariadicRegion", "VariadicSuccessor"].iter().any(|class| constraint.is(class)) => "*",
        _ if constraint.is("Optional") => "?",
        _ => "",
    };
    let base = constraint.layers(&["baseType"]).find(|ty| !ty.is("Variadic") && !ty.is("Optional"));
    let ty = base.and_then(|base| {
        built_type(base, &base.text("builderCall").replace([' ', '\n', '\r', ';'], "")).or(named_type(base))
    });
    format!("{name}{arity}{}", ty.map(|ty| format!(":{ty}")).unwrap_or_default())
}

fn named_type(ty: Record) -> Option<String> {
    let def = Some(ty).filter(|ty| ty.is("TypeDef")).or_else(|| ty.definition_of("TypeDef", ty.text("cppType")))?;
    def.has_angle_syntax().then_some(format!("!{}<>", def.full_mnemonic()?))
}

/// The text of the type that a C++ builder call makes, where the call has a usual shape.
pub(super) fn built_type(ty: Record, call: &str) -> Option<String> {
    let (function, arguments) = call.strip_suffix(')')?.split_once('(')?;
    if function.ends_with("::get") && arguments.is_empty() {
        return None;
    }
    let arguments = arguments.trim_start_matches("$_builder.getContext()").trim_start_matches(',');
    let function = function.trim_start_matches("$_builder.");
    let class = function.strip_prefix("getType<").and_then(|rest| rest.strip_suffix('>'));
    let class = class.or(function.strip_suffix("::get")).or(function.strip_prefix("get"))?;
    let short = class.rsplit("::").next()?.strip_suffix("Type")?;
    // A dialect may have its own `NoneType`.
    let is_builtin = !class.trim_start_matches(':').trim_start_matches("mlir::").contains("::");
    Some(match if is_builtin { short } else { "" } {
        "Index" => "index".into(),
        "None" => "none".into(),
        "BFloat16" | "BF16" => "bf16".into(),
        "Integer" => match arguments.split_once(',') {
            None => format!("i{}", arguments.parse::<u32>().ok()?),
            Some((width, signed)) => format!("{}i{width}", if signed.ends_with("true") { "s" } else { "u" }),
        },
        "Vector" if arguments.len() < 200 => {
            let (shape, element) = arguments.strip_prefix('{')?.split_once("},")?;
            format!("vector<{}x{}>", shape.replace(',', "x"), built_type(ty, element)?)
        }
        short if short.starts_with(['I', 'F']) && short[1..].parse::<u32>().is_ok() => short.to_lowercase(),
        _ => {
            let name = ty.definition_of("TypeDef", class).or_else(|| {
                let dialect = ty.record("dialect")?.name();
                let is_named = |def: &Record| def.text("cppClassName").strip_suffix("Type") == Some(short);
                ty.all
                    .instances("TypeDef")
                    .find(|def| is_named(def) && def.record("dialect").is_some_and(|d| d.name() == dialect))
            });
            let name = name?.full_mnemonic()?;
            match arguments {
                "" | "0" => format!("!{name}"),
                number if number.parse::<u32>().is_ok() => format!("!{name}<{number}>"),
                // A type of the same dialect goes without its prefix.
                inner if inner.len() < 200 => format!("!{name}<{}>", built_type(ty, inner)?.rsplit('.').next()?),
                _ => return None,
            }
        }
    })
    .filter(|text: &String| !text.contains('('))
}
