//! Makes dialect tables from the records of ODS. Only facts are kept: no prose and no C++.

mod attrs;
mod classes;
mod constraints;
mod predicates;
mod record;
mod traits;
mod types;

use super::table::{MAGIC, VERSION};
use crate::sort::Sort;
use crate::tablegen::{Record, Records, Value};
use constraints::Constraints;
use predicates::Predicates;
use record::Ods;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

/// An operand, attribute, result, region or successor, with its constraint.
type Entry<'a> = (String, Record<'a>);

#[derive(Default)]
struct Table {
    includes: BTreeSet<String>,
    /// The files that have its types, attributes and constraints.
    sources: BTreeSet<String>,
    /// The line that declares each named constraint, by its size and name.
    constraints: BTreeMap<(usize, String), String>,
    /// The line that declares each enum, by its name.
    enums: BTreeMap<String, String>,
    /// The lines that name C++ classes.
    classes: BTreeSet<String>,
    /// The record of each op, by the namespace of its class and by its name.
    records: BTreeMap<String, BTreeMap<String, String>>,
    /// The fields of each op, by its name.
    ops: BTreeMap<String, String>,
}

/// Gathers the ops of one or more ODS files.
#[derive(Default)]
pub struct Importer {
    tables: BTreeMap<String, Table>,
}

impl Importer {
    /// Takes the output of `llvm-tblgen --dump-json`.
    pub fn add(&mut self, dump: &str) -> Result<(), String> {
        match self.add_records(&Records::from_json(dump)?) {
            0 => Err("the dump defines no op; run `llvm-tblgen --dump-json` on the file that has the ops".into()),
            _ => Ok(()),
        }
    }

    /// Takes the records of a `.td` file, and gives the number of its ops. One is left out if an error in the file hides
    /// what its arguments or results are.
    pub fn add_records(&mut self, records: &Records) -> usize {
        let mut dialects = BTreeMap::<_, Vec<Record>>::new();
        for op in records.instances("Op").filter(|op| !op.is_built_in() && is_readable(*op)) {
            op.record("opDialect").into_iter().for_each(|dialect| dialects.entry(dialect.id).or_default().push(op));
        }
        let mut predicates = Predicates::new(records);
        for (dialect, ops) in &mut dialects {
            let dialect = records.get(*dialect);
            let table = self.tables.entry(dialect.text("name").into()).or_default();
            ops.order_by_key(|op| op.name());
            table.classes.extend(classes::declarations(dialect));
            let mut constraints = Constraints::declare(dialect, ops, &mut predicates, table);
            for &op in ops.iter() {
                let name = op.text("opName");
                table.includes.extend(op.file().map(String::from));
                let fields = op_fields(op, &mut table.enums, &mut constraints);
                table.ops.insert(name.into(), fields);
                table.records.entry(classes::namespace(op)).or_default().insert(name.into(), classes::record_name(op));
            }
        }
        dialects.values().map(Vec::len).sum()
    }

    /// The name of each dialect so far, and how many ops it has.
    pub fn dialects(&self) -> impl Iterator<Item = (&str, usize)> {
        self.tables.iter().map(|(name, table)| (name.as_str(), table.ops.len()))
    }

    /// The text of one table, with a section for each dialect.
    pub fn table(&self) -> String {
        let sections: String = self.tables.iter().map(|(name, table)| write_section(name, table)).collect();
        format!("{MAGIC} {VERSION}\n{sections}")
    }
}

fn is_readable(op: Record) -> bool {
    let is_known =
        |value: &Value| op.all.of(value).is_some_and(|it| !it.is("OpVariable") || it.record("constraint").is_some());
    let is_whole =
        |dag: &&str| op.get(dag) != Some(&Value::Unknown) && op.args(dag).iter().all(|arg| is_known(&arg.value));
    let is_word = |text: &str| !text.is_empty() && !text.contains(|c: char| c.is_whitespace() || c == '=');
    ["arguments", "results", "regions", "successors"].iter().all(is_whole)
        && is_word(op.text("opName"))
        && op.record("opDialect").is_some_and(|dialect| is_word(dialect.text("name")))
}

fn write_section(name: &str, table: &Table) -> String {
    let mut out = format!("\ndialect {name}\n");
    out += field("include", table.includes.iter().cloned()).trim_start();
    out += field("source", table.sources.difference(&table.includes).cloned()).trim_start();
    table.enums.values().for_each(|line| _ = writeln!(out, "{line}"));
    table.classes.iter().for_each(|line| _ = writeln!(out, "{line}"));
    table.constraints.values().for_each(|line| _ = writeln!(out, "{line}"));
    for (namespace, records) in &table.records {
        let records: String = records.iter().map(|(op, record)| format!(" {op}={record}")).collect();
        _ = writeln!(
            out,
            "records {}{records}",
            if namespace.is_empty() { "::" } else { namespace.trim_end_matches(':') }
        );
    }
    let mut families = indexmap::IndexMap::<&str, Vec<&str>>::new();
    table.ops.iter().for_each(|(name, fields)| families.entry(fields).or_default().push(name));
    families.iter().for_each(|(fields, names)| _ = write!(out, "\nop {}\n{fields}", names.join(" ")));
    out
}

/// A line of an op; nothing if there are no words.
fn field(key: &str, words: impl IntoIterator<Item = String>) -> String {
    let words: Vec<_> = words.into_iter().collect();
    if words.is_empty() { String::new() } else { format!("  {key} {}\n", words.join(" ")) }
}

/// The entries of a dag, each with its name and without the wrapper that gives it a description or effects.
fn entries<'a>(op: Record<'a>, dag: &str) -> Vec<Entry<'a>> {
    let entry = |(index, (record, name)): (usize, (Record<'a>, &str))| {
        let constraint = record.record("constraint").filter(|_| record.is("OpVariable")).unwrap_or(record);
        let usual = if constraint.is("Variadic") { "results" } else { "result" };
        let name = match name {
            "" if dag == "results" && op.args(dag).len() == 1 && op.dag("arguments").all(|it| it.1 != usual) => {
                usual.into()
            }
            "" => format!("{}{index}", dag.trim_end_matches('s')),
            _ => name.into(),
        };
        (name, constraint)
    };
    op.dag(dag).enumerate().map(entry).collect()
}

fn op_fields(op: Record, enums: &mut BTreeMap<String, String>, constraints: &mut Constraints) -> String {
    let (operands, attrs): (Vec<_>, Vec<_>) =
        entries(op, "arguments").into_iter().partition(|(_, record)| record.is("TypeConstraint"));
    let (results, successors) = (entries(op, "results"), entries(op, "successors"));
    let format = op.text("assemblyFormat").split_whitespace().collect::<Vec<_>>().join(" ");
    let slots = |slots: &[(String, Record)]| slots.iter().map(|(name, ty)| types::slot(name, *ty)).collect::<Vec<_>>();

    let mut out = field("operands", slots(&operands)) + &field("results", slots(&results));
    out += &attrs::fields(&attrs, &format, enums);
    out += &field("regions", slots(&entries(op, "regions")));
    out += &field("successors", slots(&successors));
    out += &traits::fields(op, &operands, &results, &attrs);
    out += &classes::fields(op, &entries(op, "arguments"), &traits::flatten(op), constraints);
    out += &constraints.fields(operands.iter().chain(&results).chain(&attrs));
    for (key, effects) in [("reads", &["Read"][..]), ("writes", &["Write", "Free"])] {
        let has = |effect: Record| effects.iter().any(|name| effect.text("effect").ends_with(name));
        let touched = op.dag("arguments").filter(|(variable, name)| {
            variable.records("decorators").any(has) && operands.iter().any(|it| it.0 == *name)
        });
        out += &field(key, touched.map(|(_, name)| name.to_string()));
    }
    for (successor, _) in &successors {
        // ODS leaves this to C++, but by custom the operands are the variadic that the format has next.
        let mut names = variables(&format).skip_while(|name| name != successor).skip(1);
        if let Some((name, ty)) = names.next().and_then(|next| operands.iter().find(|(name, _)| name == next))
            && ty.is("Variadic")
        {
            let segments = Some(ty.text("segmentAttrName")).filter(|name| !name.is_empty());
            let by = segments.map(|name| format!(" by {name}")).unwrap_or_default();
            _ = writeln!(out, "  pass {name} to {successor}{by}");
        }
    }
    // A table may define this directive, for ops that share a parser in C++.
    let format =
        if format.is_empty() && op.int("hasCustomAssemblyFormat") != 0 { "custom<OwnParser>()".into() } else { format };
    out + &field("format", Some(format).filter(|format| !format.is_empty()))
}

/// The `$names` of a format, in order.
fn variables(format: &str) -> impl Iterator<Item = &str> {
    format.split('$').skip(1).filter_map(|rest| rest.split(|c: char| !c.is_alphanumeric() && c != '_').next())
}
