//! Traits, effects, and the rules by which one type follows from another.

use super::field;
use super::record::Ods;
use crate::tablegen::Record;
use std::collections::BTreeSet;

/// MLIR's name for a trait or interface, and the table's.
const NAMES: &[(&str, &str)] = &[
    ("AttrSizedOperandSegments", "OperandSegments"),
    ("AttrSizedResultSegments", "ResultSegments"),
    ("CastOpInterface", "Cast"),
    ("ConstantLike", "ConstantLike"),
    ("Elementwise", "Elementwise"),
    ("Elementwise", "SameShape"),
    ("FunctionOpInterface", "Function"),
    ("HasOnlyGraphRegion", "GraphRegion"),
    ("IsCommutative", "Commutative"),
    ("IsIsolatedFromAbove", "IsolatedFromAbove"),
    ("IsTerminator", "Terminator"),
    ("NoTerminator", "NoTerminator"),
    ("ResultsBroadcastableShape", "Broadcastable"),
    ("ReturnLike", "ReturnLike"),
    ("SameOperandsAndResultType", "CompatibleTypes"),
    ("SingleBlock", "SingleBlock"),
    ("SymbolOpInterface", "Symbol"),
    ("SymbolTable", "SymbolTable"),
    ("ViewLikeOpInterface", "View"),
];

type Entries<'a> = [(String, Record<'a>)];

pub(super) fn fields(op: Record, operands: &Entries, results: &Entries, attrs: &Entries) -> String {
    let traits = flatten(op);
    let short_names: Vec<_> = traits.iter().map(|record| short_name(*record)).collect();
    let has = |name: &str| short_names.contains(&name);
    let names = NAMES.iter().filter(|(theirs, _)| has(theirs)).map(|(_, ours)| *ours);
    let effects = effects(op, &traits, has("HasRecursiveMemoryEffects"));
    let mut out = field("traits", effects.into_iter().chain(names).map(String::from));

    let is_known =
        |name: &&str| [operands, results, attrs].iter().any(|list| list.iter().any(|entry| entry.0 == *name));
    let same = |names: Vec<&str>| if names.len() > 1 { format!("  same {}\n", names.join(" ")) } else { String::new() };
    let mut rules = BTreeSet::new();
    for (record, short_name) in traits.iter().zip(&short_names) {
        let (source, target) = (record.text("lhs"), record.text("rhs"));
        rules.insert(match *short_name {
            "SameOperandsAndResultType" => same(operands.iter().chain(results).map(|entry| &*entry.0).collect()),
            "SameOperandsAndResultElementType" => {
                field("same-element", operands.iter().chain(results).map(|entry| entry.0.clone()))
            }
            "SameTypeOperands" => same(operands.iter().map(|entry| &*entry.0).collect()),
            _ if record.is("AllTypesMatch") => same(record.texts("values").filter(is_known).collect()),
            _ if record.is("TypesMatchWith") && is_known(&source) && is_known(&target) => {
                match transform(&record.text("transformer").replace(char::is_whitespace, "")) {
                    Some("same") => same(vec![source, target]),
                    Some(transform) => format!("  derive {target} = {transform} {source}\n"),
                    None => continue,
                }
            }
            "SingleBlockImplicitTerminator" => field("terminator", terminator(op, record.text("trait"))),
            _ => continue,
        });
    }
    out.extend(rules);
    let declaration = op.text("extraClassDeclaration").split_once("getDefaultDialect").map(|(_, rest)| rest);
    let default_dialect = declaration.and_then(|rest| rest.split('}').next()?.split('"').nth(1));
    // Where the method is in a C++ file, it gives the op's own dialect by custom.
    let declares = |record: &Record| record.texts("alwaysOverriddenMethods").any(|name| name == "getDefaultDialect");
    let own = op.record("opDialect").filter(|_| traits.iter().any(declares)).map(|dialect| dialect.text("name"));
    let default_dialect = default_dialect.or(own);
    out + &field("default-dialect", default_dialect.filter(|name| !name.is_empty()).map(String::from))
}

fn short_name(record: Record<'_>) -> &str {
    let name = record.text("trait").split('<').next().unwrap_or_default();
    name.strip_suffix("::Trait").unwrap_or(name).rsplit(':').next().unwrap_or_default()
}

pub(super) fn flatten(op: Record<'_>) -> Vec<Record<'_>> {
    const MOST: usize = 1000;
    let mut traits: Vec<_> = op.records("traits").collect();
    let mut next = 0;
    while let Some(&record) = traits.get(next).filter(|_| next < MOST) {
        traits.extend(record.records("traits").chain(record.records("baseInterfaces")));
        next += 1;
    }
    traits
}

fn effects(op: Record, traits: &[Record], is_recursive: bool) -> Option<&'static str> {
    let declared: Vec<_> =
        traits.iter().filter(|record| record.text("trait").contains("MemoryEffectOpInterface")).collect();
    if declared.iter().any(|record| !record.is("SideEffectsTraitBase") || record.flaw().is_some()) {
        return Some("ComputedEffects");
    }
    let decorators =
        |dag| op.dag(dag).flat_map(|(variable, _)| variable.records("decorators")).filter(|d| d.is("MemoryEffect"));
    let on_op = declared.iter().flat_map(|record| record.records("effects"));
    let effects: Vec<_> = on_op.chain(decorators("arguments")).map(|effect| (effect, false)).collect();
    let effects: Vec<_> = effects.into_iter().chain(decorators("results").map(|effect| (effect, true))).collect();
    let is_harmless = |(effect, on_result): &(Record, bool)| {
        effect.text("effect").ends_with("Read") || (*on_result && effect.text("effect").ends_with("Allocate"))
    };
    let has_flawed_variable = ["arguments", "results"]
        .iter()
        .flat_map(|dag| op.dag(dag))
        .any(|(variable, _)| variable.is("OpVariable") && variable.flaw().is_some());
    match effects[..] {
        // An error in the file may hide an effect.
        _ if has_flawed_variable || (op.flaw().is_some() && (is_recursive || !effects.is_empty())) => None,
        [] if is_recursive => Some("RecursiveEffects"),
        [] => (!declared.is_empty()).then_some("Pure"),
        _ => (!is_recursive && effects.iter().all(is_harmless)).then_some("ReadOnly"),
    }
}

/// What the C++ of a `TypesMatchWith` does, where it has a usual shape.
fn transform(cpp: &str) -> Option<&'static str> {
    let cpp = cpp.trim_start_matches(':');
    let is_cast = cpp.trim_start_matches("llvm::").trim_start_matches("mlir::").starts_with("cast<");
    let method = cpp.split_once("($_self)").filter(|_| is_cast).map(|(_, method)| method);
    let makes_i1 = cpp.contains("IntegerType::get(") && cpp.ends_with(",1))");
    Some(match method {
        Some("") => "same",
        Some(".getElementType()") => "element",
        Some(".getPointeeType()" | ".getValueType()") => "inner",
        Some(".getInputs()") => "inputs",
        Some(".getResults()") => "results",
        Some(clone) if makes_i1 && (clone.starts_with(".clone(") || clone.starts_with(".cloneWith({}")) => "bool",
        _ if cpp == "$_self" => "same",
        _ if cpp.ends_with("I1SameShape($_self)") || cpp == "getUnaryOpResultType($_self)" => "bool",
        _ if cpp.ends_with("getElementTypeOrSelf($_self)") => "element",
        _ if cpp.ends_with("getPointeeType($_self)") => "inner",
        _ if cpp.starts_with("SmallVector<Type") && cpp.ends_with(".getElementType())") => "element",
        _ => return None,
    })
}

/// The name of the op whose C++ class `SingleBlockImplicitTerminator<...>` names.
fn terminator(op: Record, cpp: &str) -> Option<String> {
    let class = cpp.split_once('<')?.1.split_once('>')?.0.rsplit("::").next()?;
    let dialect = op.record("opDialect")?;
    let is_it = |other: &Record| {
        other.name().split_once('_').map_or(other.name(), |(_, class)| class) == class
            && other.record("opDialect").is_some_and(|other| other.name() == dialect.name())
    };
    // The file of an extension may lack the op; `YieldOp` is then `yield` by convention.
    let name =
        op.all.instances("Op").find(is_it).map(|op| op.text("opName")).or((class == "YieldOp").then_some("yield"));
    Some(format!("{}.{}", dialect.text("name"), name?))
}
