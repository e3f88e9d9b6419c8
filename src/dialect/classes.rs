//! What patterns call the ops, attributes, types and enums of a dialect: their TableGen records and C++ classes.
//!
//! A C++ name has its namespaces, but for `mlir`, `llvm` and `std`.

use super::constraint::Named;
use super::def::EnumStorage;
use super::table::{first_word, read_enum_storage};
use std::sync::Arc;

/// The names of one dialect.
#[derive(Clone, Debug, Default)]
pub(crate) struct Classes {
    pub dialect: String,
    /// Such as `arith::ArithDialect`.
    pub class: String,
    /// Other names for that.
    pub aliases: Vec<String>,
    pub ops: Vec<OpClass>,
    pub enums: Vec<EnumClass>,
    pub definitions: Vec<DefinitionClass>,
    /// Each comes after those that it names. One of attributes has their class, as an argument does.
    pub constraints: Vec<(Argument, Arc<Named>)>,
    /// The classes with these prefixes are never builtin types.
    pub dialect_types: Vec<String>,
    /// The keyword and the rest of each line that only serves to give its records to TableGen.
    pub record_lines: Vec<(String, String)>,
}

#[derive(Clone, Debug)]
pub(crate) struct OpClass {
    /// Such as `arith.addi`.
    pub op: String,
    /// Such as `Arith_AddIOp`.
    pub record: String,
    /// Such as `arith::AddIOp`.
    pub class: String,
}

#[derive(Clone, Debug)]
pub(crate) struct EnumClass {
    pub class: String,
    /// What stands between the cases of an enum of flags.
    pub separator: Option<String>,
    pub cases: Vec<EnumCase>,
}

#[derive(Clone, Debug)]
pub(crate) struct EnumCase {
    /// Its name in C++.
    pub symbol: String,
    /// Its name in IR.
    pub text: String,
    pub value: i64,
}

/// The class of one of a dialect's own attributes or types.
#[derive(Clone, Debug)]
pub(crate) struct DefinitionClass {
    pub class: String,
    pub content: Content,
}

#[derive(Clone, Debug)]
pub(crate) enum Content {
    /// An attribute that holds a case of the enum of that class.
    Enum(String, EnumStorage),
    /// `name` begins with `#` or `!`. Each parameter has a name and a C++ type.
    Parameters { name: String, syntax: ParameterSyntax, parameters: Vec<(String, String)> },
}

/// How the parameters stand between `<` and `>`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ParameterSyntax {
    /// `a = 1, b = 2`
    Keyed,
    /// The same, without the parameters that are zero.
    Sparse,
    /// `1, 2`
    Ordered,
    /// In a way that only the dialect's C++ knows.
    Custom,
}

/// An operand or an attribute, among all that an op declares.
#[derive(Clone, Debug, Default)]
pub(crate) struct Argument {
    pub name: String,
    /// `None` for an operand.
    pub attr: Option<AttrClass>,
}

/// How C++ sees an attribute of an op.
#[derive(Clone, Debug, Default)]
pub(crate) struct AttrClass {
    /// The class of the attribute, such as `IntegerAttr`.
    pub storage: String,
    /// What its accessor gives, such as `uint64_t`. Empty if that is not known.
    pub returns: String,
    /// The type of its number, or of each in its list.
    pub value_type: String,
    pub presence: Presence,
    /// What its accessor gives when it is absent, for one that MLIR does not fill in.
    pub fallback: Option<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Presence {
    #[default]
    Required,
    Optional,
    /// It has a default, which the table may lack.
    Defaulted,
}

/// What a `DerivedAttr` tells of a group of operands or results.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Derived {
    Count,
    /// That of its first value.
    ElementType,
}

/// The C++ class that ODS gives the op of that record, without its namespace.
pub(crate) fn class_of_record(record: &str) -> &str {
    record.split_once('_').filter(|(prefix, _)| !prefix.is_empty()).map_or(record, |(_, class)| class)
}

impl Classes {
    /// Takes a line of a table, or gives `None` if `key` is not one of these.
    pub(super) fn declare(&mut self, key: &str, rest: &str) -> Option<Result<(), String>> {
        let (class, more) = first_word(rest);
        Some(match key {
            "dialect-class" => {
                self.class = class.into();
                self.aliases = more.split_whitespace().map(String::from).collect();
                Ok(())
            }
            "dialect-types" => {
                self.dialect_types.extend(rest.split_whitespace().map(String::from));
                Ok(())
            }
            "source" | "dialect-record" | "enum-record" | "constant" => {
                self.record_lines.push((key.into(), rest.into()));
                Ok(())
            }
            "records" => more.split_whitespace().try_for_each(|entry| self.add_op(class, entry)),
            "enum-class" => read_enum_class(class, more).map(|found| self.enums.push(found)),
            "class" => read_content(more)
                .map(|content| self.definitions.push(DefinitionClass { class: class.into(), content })),
            _ => return None,
        })
    }

    fn add_op(&mut self, namespace: &str, entry: &str) -> Result<(), String> {
        let (op, record) = entry.split_once('=').ok_or("expected `records NAMESPACE OP=RECORD...`")?;
        let class = format!("{}::{}", namespace.trim_end_matches(':'), class_of_record(record));
        let class = class.trim_start_matches(':').into();
        self.ops.push(OpClass { op: format!("{}.{op}", self.dialect), record: record.into(), class });
        Ok(())
    }
}

/// `['SEPARATOR'] SYMBOL[:TEXT][=VALUE]...`
fn read_enum_class(class: &str, text: &str) -> Result<EnumClass, String> {
    let (separator, cases) = text.strip_prefix('\'').and_then(|rest| rest.split_once('\'')).unzip();
    let mut next = 0i64;
    let cases = cases.unwrap_or(text).split_whitespace().map(|case| {
        let (names, value) = case.split_once('=').map_or((case, Ok(next)), |(names, value)| (names, value.parse()));
        let value = value.map_err(|_| format!("`{case}` has no integer value"))?;
        let (symbol, text) = names.split_once(':').unwrap_or((names, names));
        next = value.wrapping_add(1);
        Ok(EnumCase { symbol: symbol.into(), text: text.into(), value })
    });
    let cases = cases.collect::<Result<_, String>>()?;
    Ok(EnumClass { class: class.into(), separator: separator.map(String::from), cases })
}

/// `STORAGE ENUM`, or `#NAME SYNTAX PARAMETER:TYPE...`
fn read_content(text: &str) -> Result<Content, String> {
    if !text.starts_with(['#', '!']) {
        return read_enum_storage(text).map(|(storage, class)| Content::Enum(class.trim().into(), storage));
    }
    let (name, rest) = first_word(text);
    let (syntax, parameters) = first_word(rest);
    let syntax = match syntax {
        "keyed" => ParameterSyntax::Keyed,
        "sparse" => ParameterSyntax::Sparse,
        "ordered" | "" => ParameterSyntax::Ordered,
        "custom" => ParameterSyntax::Custom,
        other => return Err(format!("expected `keyed`, `sparse`, `ordered` or `custom`, found `{other}`")),
    };
    let parameters = parameters.split_whitespace().map(|word| word.split_once(':').unwrap_or((word, "")));
    let parameters = parameters.map(|(name, ty)| (name.into(), ty.into())).collect();
    Ok(Content::Parameters { name: name.into(), syntax, parameters })
}

/// `NAME`, or for an attribute `NAME[?|=]:STORAGE[/RETURNS[/TYPE]]`
pub(super) fn read_argument(word: &str) -> Argument {
    let Some((name, classes)) = word.split_once(':') else { return Argument { name: word.into(), attr: None } };
    let presence = match name.chars().last() {
        Some('?') => Presence::Optional,
        Some('=') => Presence::Defaulted,
        _ => Presence::Required,
    };
    let mut parts = classes.split('/');
    let storage = parts.next().unwrap_or_default();
    let returns = parts.next().unwrap_or(storage).into();
    let value_type = parts.next().unwrap_or_default().into();
    let attr = AttrClass { storage: storage.into(), returns, value_type, presence, fallback: None };
    Argument { name: name.trim_end_matches(['?', '=']).into(), attr: Some(attr) }
}
