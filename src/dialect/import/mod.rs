//! Makes dialect tables from ODS, as `llvm-tblgen --dump-json` prints it. Only facts are kept: no prose and no C++.

mod attrs;
mod classes;
mod constraints;
mod record;
mod traits;
mod types;

use super::rules::Accepted;
use super::table::{MAGIC, VERSION};
use record::{Record, Records};
use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

#[derive(Default)]
struct Table {
    includes: BTreeSet<String>,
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
        let records = Records::parse(dump)?;
        if records.instances("Op").next().is_none() {
            return Err("the dump defines no op; run `llvm-tblgen --dump-json` on the file that has the ops".into());
        }
        for op in records.instances("Op") {
            let Some(dialect) = op.record("opDialect") else { continue };
            let table = self.tables.entry(dialect.text("name").into()).or_default();
            table.includes.extend(op.file().map(String::from));
            let fields = op_fields(op, &mut table.enums);
            table.ops.insert(op.text("opName").into(), fields);
            table.records.entry(classes::namespace(op)).or_default().insert(op.text("opName").into(), op.name().into());
        }
        for dialect in records.instances("Dialect") {
            if let Some(table) = self.tables.get_mut(dialect.text("name")) {
                table.classes.extend(classes::declarations(dialect));
            }
        }
        Ok(())
    }

    /// The text of one table, with a section for each dialect.
    pub fn table(&self) -> String {
        let sections: String = self.tables.iter().map(|(name, table)| write_section(name, table)).collect();
        format!("{MAGIC} {VERSION}\n{sections}")
    }
}

fn write_section(name: &str, table: &Table) -> String {
    let mut out = format!("\ndialect {name}\n");
    out += field("include", table.includes.iter().cloned()).trim_start();
    table.enums.values().for_each(|line| _ = writeln!(out, "{line}"));
    table.classes.iter().for_each(|line| _ = writeln!(out, "{line}"));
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
fn entries<'a>(op: Record<'a>, dag: &str) -> Vec<(String, Record<'a>)> {
    let entry = |(index, (record, name)): (usize, (Record<'a>, &str))| {
        let name = if name.is_empty() { format!("{}{index}", dag.trim_end_matches('s')) } else { name.into() };
        (name, record.record("constraint").filter(|_| record.is("OpVariable")).unwrap_or(record))
    };
    op.dag(dag).enumerate().map(entry).collect()
}

fn op_fields(op: Record, enums: &mut BTreeMap<String, String>) -> String {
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
    out += &classes::fields(op, &entries(op, "arguments"), &traits::flatten(op));
    let mut accepts = BTreeMap::<_, Vec<String>>::new();
    for (name, constraint) in operands.iter().chain(&results) {
        accepts.entry(constraints::accepted(*constraint)).or_default().push(name.clone());
    }
    for (accepted, names) in accepts.into_iter().filter(|(it, _)| *it != Accepted::ANY && it.containers != 0) {
        _ = writeln!(out, "  accepts {} = {}", names.join(" "), accepted.text(" "));
    }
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
    out + &field("format", Some(format).filter(|format| !format.is_empty()))
}

/// The `$names` of a format, in order.
fn variables(format: &str) -> impl Iterator<Item = &str> {
    format.split('$').skip(1).filter_map(|rest| rest.split(|c: char| !c.is_alphanumeric() && c != '_').next())
}
