//! The records that a file defines.

use super::names::{Name, Names};
use super::text::Text;
use super::value::{DagArg, RecordId, Value};
use crate::source::{Diagnostic, Files, Span};
use rustc_hash::FxHashMap;
use std::fmt;
use std::rc::Rc;

/// All that a file and its includes define, with what was wrong in them.
#[derive(Clone, Debug, Default)]
pub struct Records {
    /// What the spans refer to. A file may be there twice, so tell files apart by name, or use [`Files::adopt`].
    pub files: Files,
    /// Each error is followed by notes with its chain of instantiation.
    pub diagnostics: Vec<Diagnostic>,
    /// The paths of the includes that were not found. Each has an error too.
    pub missing: Vec<String>,
    pub(super) names: Names,
    pub(super) all: Vec<Rc<RecordData>>,
    pub(super) defs: FxHashMap<Name, RecordId>,
}

#[derive(Clone, Debug)]
pub(super) struct RecordData {
    pub name: Text,
    pub origin: Origin,
    pub superclasses: Rc<[Name]>,
    pub fields: Vec<(Name, Value)>,
    pub span: Span,
    pub defms: Vec<Span>,
    pub flaw: Option<Rc<Diagnostic>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Origin {
    NamedDef,
    AnonymousDef,
    /// `Class<...>` as a value.
    Instance,
}

/// One of [`Records`].
#[derive(Clone, Copy)]
pub struct Record<'a> {
    /// The records that it is among.
    pub all: &'a Records,
    /// Which it is.
    pub id: RecordId,
}

impl Records {
    /// Every record, in the order of definition. A def comes before the instances that its fields make.
    pub fn iter(&self) -> impl Iterator<Item = Record<'_>> {
        self.since(0)
    }

    pub(super) fn since(&self, first: usize) -> impl Iterator<Item = Record<'_>> {
        (first..self.all.len()).map(|index| self.get(RecordId(index as u32)))
    }

    /// The records that derive from `class`, in the order of definition.
    pub fn instances<'a>(&'a self, class: &str) -> impl Iterator<Item = Record<'a>> + use<'a> {
        let class = self.names.find(class);
        self.iter().filter(move |record| class.is_some_and(|class| record.data().superclasses.contains(&class)))
    }

    /// The def of that name.
    pub fn named(&self, name: &str) -> Option<Record<'_>> {
        Some(self.get(*self.defs.get(&self.names.find(name)?)?))
    }

    /// The record of an id that came from these records.
    pub fn get(&self, id: RecordId) -> Record<'_> {
        Record { all: self, id }
    }

    /// The record that `value` is.
    pub fn of(&self, value: &Value) -> Option<Record<'_>> {
        if let Value::Record(id) = value { Some(self.get(*id)) } else { None }
    }

    /// `value` as TableGen prints it, with a record as its name.
    pub fn show(&self, value: &Value) -> String {
        let joined = |items: &mut dyn Iterator<Item = String>| items.collect::<Vec<_>>().join(", ");
        let arg = |arg: &DagArg| match &arg.name {
            Some(name) => format!("{}:${name}", self.show(&arg.value)),
            None => self.show(&arg.value),
        };
        match value {
            Value::Unset | Value::Unknown => "?".into(),
            Value::Int(number) => number.to_string(),
            Value::Bits(bits) => {
                let mut bits = bits.iter().rev().map(|bit| self.show(&bit.map_or(Value::Unset, Value::from)));
                format!("{{ {} }}", joined(&mut bits))
            }
            Value::Text(text) => format!("\"{text}\""),
            Value::List(items) => format!("[{}]", joined(&mut items.iter().map(|item| self.show(item)))),
            Value::Dag(dag) if dag.args.is_empty() => format!("({})", arg(&dag.operator)),
            Value::Dag(dag) => format!("({} {})", arg(&dag.operator), joined(&mut dag.args.iter().map(arg))),
            Value::Record(id) => self.get(*id).name().into(),
        }
    }
}

impl<'a> Record<'a> {
    pub(super) fn data(self) -> &'a RecordData {
        &self.all.all[self.id.0 as usize]
    }

    /// `anonymous_N` if it has none of its own.
    pub fn name(self) -> &'a str {
        &self.data().name
    }

    /// Whether it is a `def` without a name, or a class used as a value.
    pub fn is_anonymous(self) -> bool {
        self.data().origin != Origin::NamedDef
    }

    /// Whether a `def` made it, with or without a name.
    pub fn is_def(self) -> bool {
        self.data().origin != Origin::Instance
    }

    /// All the classes that it derives from. Each comes after its own.
    pub fn superclasses(self) -> impl DoubleEndedIterator<Item = &'a str> {
        self.data().superclasses.iter().map(|class| self.all.names.text(*class))
    }

    /// Whether it derives from `class`.
    pub fn is(self, class: &str) -> bool {
        self.all.names.find(class).is_some_and(|class| self.data().superclasses.contains(&class))
    }

    /// Its whole `def`. Equal uses of a class as a value are one record, which has the place of the first.
    pub fn span(self) -> Span {
        self.data().span
    }

    /// The `defm` statements that led to it, from the innermost.
    pub fn instantiated_at(self) -> &'a [Span] {
        &self.data().defms
    }

    /// The first error in making it or an instance in its fields. Some of its values may then be unknown or missing.
    pub fn flaw(self) -> Option<&'a Diagnostic> {
        self.data().flaw.as_deref()
    }

    /// In the order of their declaration.
    pub fn fields(self) -> impl Iterator<Item = (&'a str, &'a Value)> {
        self.data().fields.iter().map(|(name, value)| (self.all.names.text(*name), value))
    }

    /// The value of a field, if it has that field.
    pub fn get(self, field: &str) -> Option<&'a Value> {
        let field = self.all.names.find(field)?;
        self.data().fields.iter().find(|(name, _)| *name == field).map(|(_, value)| value)
    }

    /// A string field without white space around it; empty if it is missing or unset. [`Record::get`] has its places.
    pub fn text(self, field: &str) -> &'a str {
        self.get(field).and_then(Value::as_text).map_or("", |text| text.trim())
    }

    /// An `int` or `bit` field; 0 if it is missing or unset.
    pub fn int(self, field: &str) -> i64 {
        self.get(field).and_then(Value::as_int).unwrap_or_default()
    }

    /// The items of a list field.
    pub fn items(self, field: &str) -> &'a [Value] {
        self.get(field).map_or(&[], Value::items)
    }

    /// The strings in a list field.
    pub fn texts(self, field: &str) -> impl Iterator<Item = &'a str> + use<'a> {
        self.items(field).iter().filter_map(|item| Some(item.as_text()?.as_str()))
    }

    /// The record in a field.
    pub fn record(self, field: &str) -> Option<Record<'a>> {
        self.all.of(self.get(field)?)
    }

    /// The records in a list field.
    pub fn records(self, field: &str) -> impl Iterator<Item = Record<'a>> + use<'a> {
        self.items(field).iter().filter_map(move |item| self.all.of(item))
    }

    /// The arguments of a dag field.
    pub fn args(self, field: &str) -> &'a [DagArg] {
        self.get(field).and_then(Value::as_dag).map_or(&[], |dag| &dag.args)
    }
}

impl fmt::Debug for Record<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.name())
    }
}
