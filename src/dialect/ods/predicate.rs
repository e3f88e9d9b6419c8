//! A [`Constraint`] as the TableGen of an ODS predicate.

use crate::dialect::constraint::{Constraint, Part, WORDS};
use crate::ir::Signedness;

/// A TableGen string.
pub(super) fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\"").replace(['\n', '\r'], " "))
}

/// A name that a table has, in its C++ namespace.
pub(super) fn in_mlir(name: &str) -> String {
    format!("::mlir::{name}").trim_end_matches(':').into()
}

/// What only C++ can tell becomes a call that nothing defines, so a pattern that needs it says that it cannot run.
pub(super) fn predicate(constraint: &Constraint, owner: &str) -> String {
    let cpp = |text: String| format!("CPred<{}>", quoted(&text));
    let isa = |class: &str| cpp(format!("::llvm::isa<{}>($_self)", in_mlir(class)));
    let cast = |class: &str| format!("::llvm::cast<{}>($_self)", in_mlir(class));
    let all = |parts: &[Constraint]| parts.iter().map(|it| predicate(it, owner)).collect::<Vec<_>>().join(", ");
    match constraint {
        Constraint::Any => cpp("true".into()),
        Constraint::Unknown => cpp(format!("{owner}_from_its_td_file($_self)")),
        Constraint::Named(named) => format!("{}.predicate", named.name),
        Constraint::Not(inner) => format!("Neg<{}>", predicate(inner, owner)),
        Constraint::All(parts) => format!("And<[{}]>", all(parts)),
        Constraint::Either(parts) => format!("Or<[{}]>", all(parts)),
        Constraint::Class(class) => isa(class),
        Constraint::Is("container") => "HasValueSemanticsPred".into(),
        Constraint::Is("ranked") => "HasRankPred".into(),
        Constraint::Is("static") => "HasStaticShapePred".into(),
        Constraint::Is(word) => isa(WORDS.iter().find(|it| it.0 == *word).map_or("", |it| it.1)),
        Constraint::Float(kind) => format!("{}.predicate", kind.name().to_uppercase()),
        Constraint::Integer(None, None) => isa("IntegerType"),
        Constraint::Integer(signedness, width) => {
            let sign = signedness.map_or("", |it| match it {
                Signedness::Signless => "Signless",
                Signedness::Signed => "Signed",
                Signedness::Unsigned => "Unsigned",
            });
            cpp(format!("$_self.is{sign}Integer({})", width.map(|it| it.to_string()).unwrap_or_default()))
        }
        Constraint::Text(text) => {
            let equal = cpp(format!("{}.getValue() == \"{text}\"", cast("StringAttr")));
            format!("And<[{}, {equal}]>", isa("StringAttr"))
        }
        Constraint::Compare(measure, relation, number) => {
            let value = match *measure {
                "rank" => cast("ShapedType") + ".getRank()",
                "count" => cast("ShapedType") + ".getNumElements()",
                "value" => cast("IntegerAttr") + ".getInt()",
                _ => format!(
                    "(::llvm::isa<::mlir::ArrayAttr>($_self) ? int64_t({}.size()) : {}.size())",
                    cast("ArrayAttr"),
                    cast("DenseArrayAttr")
                ),
            };
            cpp(format!("{value} {} {number}", if *relation == "=" { "==" } else { relation }))
        }
        Constraint::Part(part, inner) => {
            let inner = predicate(inner, owner);
            let each = |range: String| {
                let prefix = quoted(&format!("::llvm::all_of({range}, [&](auto item) {{ return "));
                format!("Concat<{prefix}, SubstLeaves<\"$_self\", \"item\", {inner}>, \"; }})\">")
            };
            let subject = match part {
                Part::Members => return each(cast("TupleType") + ".getTypes()"),
                Part::Items => return each(cast("ArrayAttr")),
                Part::Element => cast("ShapedType") + ".getElementType()",
                Part::Component => cast("ComplexType") + ".getElementType()",
                Part::Storage => cast("quant::QuantizedType") + ".getStorageType()",
                Part::Type => cast("TypedAttr") + ".getType()",
                Part::Held => cast("TypeAttr") + ".getValue()",
            };
            format!("SubstLeaves<\"$_self\", {}, {inner}>", quoted(&subject))
        }
    }
}
