//! The TableGen that stands in for a dialect's ODS files, made from its table.

use super::guarded;
use super::predicate::{in_mlir, predicate, quoted};
use crate::dialect::bundled::is_ods_file;
use crate::dialect::classes::{Argument, AttrClass, Classes, Content, EnumClass, OpClass, ParameterSyntax, Presence};
use crate::dialect::constraint::{Constraint, Named};
use crate::dialect::{Arity, Dialects, EnumStorage, OpDef, Slot, SlotType};
use crate::source::shortened;
use std::fmt::Write;

/// A file that has ops gives all of its dialect, and any other file all but the ops.
pub(super) fn file(path: &str, dialects: &Dialects) -> Option<String> {
    let sections = || dialects.classes.iter().rev().filter(|classes| !classes.ops.is_empty());
    let has_ops =
        |it: &&Classes| dialects.includes.iter().any(|(file, of)| *of == it.dialect && is_ods_file(path, file, of));
    let is_source = |it: &&Classes| lines(it, "source").flatten().any(|file| is_ods_file(path, file, &it.dialect));
    let with_ops = sections().map(|it| &**it).find(has_ops);
    let classes = with_ops.or_else(|| sections().map(|it| &**it).find(is_source))?;
    let dialect = lines(classes, "dialect-record").flatten().next().unwrap_or(&classes.dialect);
    let generator = Generator { classes, dialect };
    let mut text = "include \"irscope/Tables.td\"\n".to_owned();
    text += &guarded(&format!("{}_declarations", classes.dialect), &generator.declarations());
    if with_ops.is_some() {
        let ops = classes.ops.iter().filter_map(|class| Some(generator.op(class, dialects.op(&class.op)?)));
        text += &guarded(&format!("{}_ops", classes.dialect), &ops.collect::<String>());
    }
    Some(text)
}

/// The words of each line with that keyword.
fn lines<'a>(classes: &'a Classes, key: &'a str) -> impl Iterator<Item = Vec<&'a str>> {
    classes.record_lines.iter().filter(move |line| line.0 == key).map(|line| line.1.split_whitespace().collect())
}

/// A def, unless a real file or the table of another dialect has made it.
fn def(class: &str, name: &str, rest: &str) -> String {
    let end = if rest.ends_with('}') { "" } else { ";" };
    format!("if !not(!exists<{class}>(\"{name}\")) then def {name} : {rest}{end}\n")
}

/// `let cppNamespace` for a C++ class, and the class's own name.
fn namespace(class: &str) -> (String, &str) {
    let (namespace, own) = class.rsplit_once("::").unwrap_or(("", class));
    (format!("let cppNamespace = {};", quoted(&in_mlir(namespace))), own)
}

struct Generator<'a> {
    classes: &'a Classes,
    /// The name of its record.
    dialect: &'a str,
}

impl Generator<'_> {
    fn content(&self, class: &str) -> Option<&Content> {
        self.classes.definitions.iter().rev().find(|it| it.class == class).map(|it| &it.content)
    }

    fn enum_class(&self, class: &str) -> Option<&EnumClass> {
        self.classes.enums.iter().find(|it| it.class == class)
    }

    fn declarations(&self) -> String {
        let body =
            format!("Dialect {{ let name = {}; {} }}", quoted(&self.classes.dialect), namespace(&self.classes.class).0);
        let mut out = def("Dialect", self.dialect, &body);
        out.extend(lines(self.classes, "enum-record").filter_map(|words| self.enumeration(&words)));
        out.extend(self.classes.constraints.iter().map(|(head, named)| self.constraint(head, named)));
        for words in lines(self.classes, "constant") {
            if let [name, attr, value] = words[..] {
                let (class, value) = match value.strip_prefix('"') {
                    Some(text) => ("ConstantStrAttr", text.trim_end_matches('"')),
                    None => ("ConstantAttr", value),
                };
                let constant = def("Constraint", name, &format!("{class}<!cast<Attr>(\"{attr}\"), {}>", quoted(value)));
                let is_buildable =
                    format!("!and(!exists<Attr>(\"{attr}\"), !initialized(!cast<Attr>(\"{attr}\").constBuilderCall))");
                _ = write!(out, "if {is_buildable} then {constant}");
            }
        }
        out
    }

    /// From `RECORD CLASS iN SYMBOL=RECORD...`
    fn enumeration(&self, words: &[&str]) -> Option<String> {
        let [name, class, ty, records @ ..] = words else { return None };
        let known = self.enum_class(class)?;
        let is_attr = matches!(self.content(&format!("{class}Attr")), Some(Content::Enum(_, EnumStorage::Integer(_))));
        let width: u32 = ty.strip_prefix('i')?.parse().ok()?;
        let kind = if known.separator.is_some() { "Bit" } else { "Int" };
        let mut out = String::new();
        let mut cases = Vec::new();
        for case in &known.cases {
            let [symbol, text] = [&case.symbol, &case.text].map(|text| quoted(text));
            let value = match kind {
                "Bit" => format!("BitEnumAttrCaseBase<I<{width}>, {symbol}, {}, {text}>", case.value),
                _ => format!("IntEnumAttrCaseBase<I<{width}>, {symbol}, {text}, {}>", case.value),
            };
            let record = records.iter().find_map(|it| it.strip_prefix(&case.symbol)?.strip_prefix('='));
            out.extend(record.map(|record| def("EnumCase", record, &value)));
            cases.push(value);
        }
        let (namespace, own) = namespace(class);
        let separator =
            known.separator.as_ref().map(|it| format!("let separator = {};", quoted(it))).unwrap_or_default();
        let lets = format!("{namespace} let genSpecializedAttr = {is_attr}; {separator}");
        Some(
            out + &def(
                "EnumInfo",
                name,
                &format!("{kind}EnumAttr<I<{width}>, \"{own}\", \"{own}\", [{}]> {{ {lets} }}", cases.join(", ")),
            ),
        )
    }

    fn constraint(&self, head: &Argument, named: &Named) -> String {
        let name = &named.name;
        let pred = predicate(&named.constraint, name);
        let summary = quoted(&shortened(&named.constraint.text(&|_| None), 80));
        let body = match (&named.constraint, &head.attr) {
            (Constraint::Class(class), attr)
                if attr.as_ref().is_none_or(|attr| attr.presence == Presence::Required)
                    && let Some(definition) = self.definition(class) =>
            {
                definition
            }
            (_, None) => format!("Type<{pred}, {summary}>"),
            (_, Some(attr)) if attr.storage.is_empty() => format!("AttrConstraint<{pred}, {summary}>"),
            (_, Some(attr)) => self.attr(name, attr, None, Some((&pred, &summary))),
        };
        def("Constraint", name, &body)
    }

    /// The `TypeDef`, `AttrDef` or `EnumAttr` of a class.
    fn definition(&self, class: &str) -> Option<String> {
        let (_, own) = namespace(class);
        let (kind, mnemonic, format, parameters) = match self.content(class)? {
            Content::Enum(_, EnumStorage::Integer(_)) => return None,
            Content::Enum(of, EnumStorage::Text(before, _)) => {
                let record = lines(self.classes, "enum-record").find(|words| words.get(1) == Some(&of.as_str()))?[0];
                let format = if before.ends_with('<') { "`<` $value `>`" } else { "$value" };
                let mnemonic = quoted(before.trim_end_matches([' ', '<']).split_once(['.', '<'])?.1);
                let lets = format!("let cppClassName = \"{own}\"; let assemblyFormat = \"{format}\";");
                return Some(format!("EnumAttr<{}, {record}, {mnemonic}> {{ {lets} }}", self.dialect));
            }
            Content::Parameters { name, syntax, parameters } => {
                let format = match syntax {
                    _ if parameters.is_empty() => "",
                    ParameterSyntax::Keyed | ParameterSyntax::Sparse => {
                        "let assemblyFormat = \"`<` struct(params) `>`\";"
                    }
                    ParameterSyntax::Ordered => "let assemblyFormat = \"`<` params `>`\";",
                    ParameterSyntax::Custom => "let hasCustomAssemblyFormat = true;",
                };
                (if name.starts_with('!') { "Type" } else { "Attr" }, name.split_once('.')?.1, format, parameters)
            }
        };
        let parameters: Vec<_> = parameters.iter().map(|(name, ty)| format!("{}:${name}", quoted(ty))).collect();
        Some(format!(
            "{kind}Def<{}, \"{own}\"> {{ let cppClassName = \"{own}\"; let cppType = \"{}\"; let mnemonic = {}; {format} \
             let parameters = (ins {}); }}",
            self.dialect,
            in_mlir(class),
            quoted(mnemonic),
            parameters.join(", ")
        ))
    }

    /// An attribute of that class. `default` is the text of its default, and `own` its predicate and summary.
    fn attr(&self, name: &str, attr: &AttrClass, default: Option<&str>, own: Option<(&str, &str)>) -> String {
        let number = attr.value_type.to_uppercase().replace("INDEX", "Index");
        let has_builder = |known: &[&str]| known.contains(&number.trim_start_matches(['S', 'U']));
        let like = match attr.storage.as_str() {
            "IntegerAttr" if has_builder(&["I1", "I8", "I16", "I32", "I64", "Index"]) => format!("{number}Attr"),
            "FloatAttr" if has_builder(&["F32", "F64"]) => format!("{number}Attr"),
            "ArrayAttr" if ["I32", "I64", "F32", "F64"].contains(&&*number) => format!("{number}ArrayAttr"),
            "ArrayAttr" if number == "I1" => "BoolArrayAttr".into(),
            "IntegerAttr" => "APIntAttr".into(),
            "StringAttr" => "StrAttr".into(),
            "DenseIntElementsAttr" => "AnyIntElementsAttr".into(),
            "Attribute" => "AnyAttr".into(),
            storage @ ("BoolAttr" | "UnitAttr" | "TypeAttr" | "ArrayAttr" | "DictionaryAttr" | "ElementsAttr"
            | "SymbolRefAttr" | "FlatSymbolRefAttr" | "AffineMapAttr" | "DenseBoolArrayAttr"
            | "DenseI8ArrayAttr" | "DenseI16ArrayAttr" | "DenseI32ArrayAttr" | "DenseI64ArrayAttr"
            | "DenseF32ArrayAttr" | "DenseF64ArrayAttr") => storage.into(),
            _ => String::new(),
        };
        let storage = in_mlir(&attr.storage);
        let base = match own {
            None if !like.is_empty() => like,
            Some((pred, summary)) if !like.is_empty() => format!("IrscopeTableAttr<{like}, {pred}, {summary}>"),
            _ => {
                let isa = predicate(&Constraint::Class(attr.storage.clone()), name);
                let (pred, summary) = own.map_or((isa, quoted(&attr.storage)), |own| (own.0.into(), own.1.into()));
                let calls = match self.content(&attr.storage) {
                    Some(Content::Enum(..)) => {
                        format!("\"{storage}::get($_builder.getContext(), $0)\", \"$_self.getValue()\"")
                    }
                    _ => "?, \"$_self\"".into(),
                };
                let returns = if attr.returns.contains("::") { in_mlir(&attr.returns) } else { attr.returns.clone() };
                format!(
                    "IrscopeTableAttr<AnyAttr, {pred}, {summary}, {}, {}, {calls}>",
                    quoted(&storage),
                    quoted(&returns)
                )
            }
        };
        let value = || {
            let text = default.or(attr.fallback.as_deref()).and_then(|text| self.default_in_cpp(text, attr));
            quoted(&text.unwrap_or_else(|| format!("default_of_{name}_from_its_td_file()")))
        };
        match attr.presence {
            Presence::Required => base,
            Presence::Optional if base == "UnitAttr" => base,
            Presence::Optional => format!("OptionalAttr<{base}>"),
            Presence::Defaulted if default.is_some() => format!("DefaultValuedAttr<{base}, {}>", value()),
            Presence::Defaulted => format!("DefaultValuedOptionalAttr<{base}, {}>", value()),
        }
    }

    fn default_in_cpp(&self, text: &str, attr: &AttrClass) -> Option<String> {
        let bare = |text: &str| text.split(" : ").next().unwrap_or_default().trim().to_owned();
        if let Some(Content::Enum(class, storage)) = self.content(&attr.storage) {
            let case = self.enum_class(class)?.cases.iter().find(|case| match storage {
                EnumStorage::Integer(_) => bare(text) == case.value.to_string(),
                EnumStorage::Text(before, after) => text == format!("{before}{}{after}", case.text),
            })?;
            return Some(format!("{}::{}", in_mlir(class), case.symbol));
        }
        Some(match text.as_bytes().first()? {
            b'"' | b'{' => text.into(),
            b'[' => {
                format!("{{{}}}", text.trim_matches(['[', ']']).split(',').map(bare).collect::<Vec<_>>().join(", "))
            }
            b'a' if !text.contains(':') => "{}".into(),
            b't' | b'f' | b'-' | b'0'..=b'9' => bare(text),
            _ => return None,
        })
    }

    fn op(&self, class: &OpClass, op: &OpDef) -> String {
        let value = |slot: &Slot| {
            let required =
                op.requires.iter().find(|(vars, _)| op.var(&slot.name).is_some_and(|var| vars.contains(&var)));
            let ty = match (&slot.ty, required.map(|it| &it.1)) {
                (SlotType::Fixed(ty), _) if ty == "index" => "Index".into(),
                (SlotType::Fixed(ty), _) if ["i1", "i8", "i16", "i32", "i64", "f16", "f32", "f64"].contains(&&**ty) => {
                    ty.to_uppercase()
                }
                (_, Some(Constraint::Named(named))) => named.name.clone(),
                _ => "AnyType".into(),
            };
            match slot.arity {
                Arity::One => format!("{ty}:${}", slot.name),
                Arity::Optional => format!("Optional<{ty}>:${}", slot.name),
                Arity::Variadic => format!("Variadic<{ty}>:${}", slot.name),
            }
        };
        let argument = |it: &Argument| match &it.attr {
            None => op.operands.iter().find(|slot| slot.name == it.name).map(value),
            Some(attr) => {
                let default = op.attr(&it.name).and_then(|attr| attr.default.as_deref());
                Some(format!("{}:${}", self.attr(&it.name, attr, default, None), it.name))
            }
        };
        let arguments: Vec<_> = match op.arguments.is_empty() {
            true => op.operands.iter().map(value).collect(),
            false => op.arguments.iter().filter_map(argument).collect(),
        };
        let others = |slots: &[Slot], kind: &str| {
            let other = |slot: &Slot| match slot.arity {
                Arity::One => format!("Any{kind}:${}", slot.name),
                _ => format!("Variadic{kind}<Any{kind}>:${}", slot.name),
            };
            slots.iter().map(other).collect::<Vec<_>>().join(", ")
        };
        let traits = op.implements.iter().map(|name| {
            let (space, own) = name.rsplit_once("::").unwrap_or(("", name));
            let kind = if space.contains("Trait") { "Trait" } else { "Interface" };
            format!("IrscopeTable{kind}<{}, {}>", quoted(&in_mlir(space)), quoted(own))
        });
        let body = format!(
            "Op<{}, {}, [{}]> {{ {} let arguments = (ins {}); let results = (outs {}); let regions = (region {}); \
             let successors = (successor {}); }}",
            self.dialect,
            quoted(class.op.split_once('.').map_or("", |(_, name)| name)),
            traits.collect::<Vec<_>>().join(", "),
            namespace(&class.class).0,
            arguments.join(", "),
            op.results.iter().map(value).collect::<Vec<_>>().join(", "),
            others(&op.regions, "Region"),
            others(&op.successors, "Successor"),
        );
        def("Op", &class.record, &body)
    }
}
