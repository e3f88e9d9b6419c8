//! The constraints of a dialect: those that have a name, and those of each op.

use super::classes::{attr_word, cpp_name};
use super::predicates::Predicates;
use super::record::Ods;
use super::{Entry, Table, entries};
use crate::dialect::constraint::Constraint;
use crate::dialect::ods::is_base_file;
use crate::sort::Sort;
use crate::tablegen::{Record, RecordId};
use indexmap::IndexMap;
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::BTreeSet;

pub(super) struct Constraints<'p> {
    predicates: &'p mut Predicates,
    /// The first name of each constraint that is more than a word.
    names: FxHashMap<Constraint, String>,
    kept: FxHashSet<RecordId>,
    /// What `requires` says of each constraint, since many ops share one.
    texts: FxHashMap<RecordId, Option<String>>,
}

/// Whether a table can keep it: MLIR's own are always there.
fn has_own_name(record: Record) -> bool {
    let is_builtin = record.file().is_none_or(is_base_file);
    let is_other = ["Interface", "Variadic", "Optional", "DerivedAttr"].iter().any(|class| record.is(class));
    !record.is_anonymous() && !is_builtin && !is_other && record.name().starts_with(char::is_alphabetic)
}

/// `record`, and the constraints that it is made of.
fn with_parts<'a>(records: impl Iterator<Item = Record<'a>>) -> Vec<Record<'a>> {
    let mut open: Vec<_> = records.collect();
    let mut seen = FxHashSet::default();
    let mut found = Vec::new();
    while let Some(record) = open.pop() {
        if seen.insert(record.id) {
            found.push(record);
            open.extend(
                ["baseType", "baseAttr", "elementAttr", "enum"].iter().filter_map(|field| record.record(field)),
            );
            open.extend(record.records("allowedTypes"));
        }
    }
    found
}

impl<'p> Constraints<'p> {
    /// Adds to `table` the named constraints that `ops` use, and all others in the files of those.
    pub fn declare(dialect: Record, ops: &[Record], predicates: &'p mut Predicates, table: &mut Table) -> Self {
        let records = dialect.all;
        let used = ops.iter().flat_map(|op| ["arguments", "results"].map(|dag| entries(*op, dag))).flatten();
        let used: Vec<_> = with_parts(used.map(|entry| entry.1)).into_iter().filter(|it| has_own_name(*it)).collect();
        let is_own = |def: &Record| def.record("dialect").is_some_and(|own| own.id == dialect.id);
        let own = records.instances("AttrOrTypeDef").filter(is_own).chain(ops.iter().copied());
        let mut files: BTreeSet<_> = used.iter().copied().chain(own).filter_map(Record::file).collect();
        records.instances("Dialect").filter_map(Record::file).for_each(|file| _ = files.remove(file));
        files.extend(dialect.file());
        files.retain(|file| !is_base_file(file));
        table.sources.extend(files.iter().map(|file| file.to_string()));
        let is_in_files = |record: &Record| has_own_name(*record) && record.file().is_some_and(|it| files.contains(it));
        let mut kept = used;
        kept.extend(records.instances("TypeConstraint").chain(records.instances("AttrConstraint")).filter(is_in_files));
        // Lines of their own give these.
        kept.retain(|record| !record.is("EnumInfo") && !record.is("EnumCase") && !record.is("Property"));
        let (constants, kept): (Vec<_>, Vec<_>) = kept.into_iter().partition(|record| record.is("ConstantAttr"));

        let mut kept: Vec<_> = kept.into_iter().map(|record| (record, predicates.of(record))).collect();
        // So each comes after those that it names.
        kept.order_by_key(|(record, constraint)| (constraint.size(), record.name()));
        kept.dedup_by_key(|(record, _)| record.id);
        let mut this = Constraints {
            predicates,
            names: FxHashMap::default(),
            kept: FxHashSet::default(),
            texts: FxHashMap::default(),
        };
        for (record, constraint) in kept {
            let name = record.name();
            let head = match () {
                () if record.is("Attr") => attr_word(name, record),
                () if record.is("AttrConstraint") => format!("{name}:"),
                () => name.into(),
            };
            let line = format!("constraint {head} = {}", this.text(&constraint));
            table.constraints.entry((constraint.size(), name.into())).or_insert(line);
            this.kept.insert(record.id);
            if constraint.size() > 1 {
                this.names.entry(constraint).or_insert(name.into());
            }
        }
        table.classes.extend(constants.into_iter().filter_map(constant_line));
        this
    }

    fn text(&self, constraint: &Constraint) -> String {
        let name_of = |part: &Constraint| self.names.get(part).cloned();
        name_of(constraint).unwrap_or_else(|| constraint.text(&name_of))
    }

    pub fn of(&mut self, record: Record) -> Constraint {
        self.predicates.of(record)
    }

    fn required(&mut self, record: Record) -> Option<String> {
        let constraint = self.of(record);
        let is_itself = |it: &Record| self.kept.contains(&it.id) && it.get("predicate") == record.get("predicate");
        match record.layers(&["baseType", "baseAttr"]).find(is_itself) {
            _ if matches!(constraint, Constraint::Any | Constraint::Unknown) => None,
            Some(named) if constraint.size() > 1 => Some(named.name().into()),
            _ => Some(self.text(&constraint)),
        }
    }

    /// The `requires` lines for these operands, results and attributes.
    pub fn fields<'a>(&mut self, entries: impl Iterator<Item = &'a Entry<'a>>) -> String {
        let mut groups = IndexMap::<String, Vec<&str>>::new();
        for (name, record) in entries.filter(|(_, record)| !record.is("Property")) {
            let text = self.texts.get(&record.id).cloned().unwrap_or_else(|| self.required(*record));
            self.texts.entry(record.id).or_insert_with(|| text.clone());
            text.into_iter().for_each(|text| groups.entry(text).or_default().push(name));
        }
        groups.iter().map(|(text, names)| format!("  requires {} = {text}\n", names.join(" "))).collect()
    }
}

/// For a `ConstantAttr` whose value is a literal or the case of an enum.
fn constant_line(constant: Record) -> Option<String> {
    let attr = constant.record("attr").filter(|attr| !attr.is_anonymous())?;
    let value = constant.text("value");
    let is_word = |text: &str| text.chars().all(|c| c.is_alphanumeric() || "_:.-".contains(c));
    let value = match value.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
        Some(text) => is_word(text).then(|| value.to_owned())?,
        None => (is_word(value) && !value.is_empty()).then(|| cpp_name(value))?,
    };
    Some(format!("constant {} {} {value}", constant.name(), attr.name()))
}
