//! Completion and hover for an editor of DRR, from the records of the text as far as it can be read.

use std::collections::BTreeSet;

use crate::ir::Ir;
use crate::patterns::assist::Completion;
use crate::tablegen::{Record, Records};

const DIRECTIVES: [(&str, &str); 6] = [
    ("replaceWithValue", "Replaces the result with a value that is there already."),
    ("returnType", "Gives the result types of a new op."),
    ("location", "Gives the location of a new op."),
    ("either", "Matches two operands in either order."),
    ("variadic", "Matches the values of a variadic operand one by one."),
    ("addBenefit", "Adds to the benefit, which starts as the number of ops matched."),
];
const KEYWORDS: [&str; 9] =
    ["def", "class", "include", "foreach", "Pat", "Pattern", "Constraint", "CPred", "NativeCodeCall"];

/// What may be written in a pattern. `before` is the text up to the word.
pub(in crate::patterns) fn complete(before: &str, records: &Records, ir: &Ir) -> Vec<Completion> {
    if before.ends_with('$') {
        let pattern = before.rsplit("def ").next().unwrap_or(before);
        let names =
            pattern.split('$').skip(1).filter_map(|it| it.split(|c: char| !c.is_alphanumeric() && c != '_').next());
        let names: BTreeSet<_> = names.filter(|name| name.starts_with(char::is_alphabetic)).collect();
        return names.into_iter().map(|name| Completion::new(name, "variable", "", "")).collect();
    }
    let open: BTreeSet<_> = ir.all_ops().map(|op| ir.op_name(op)).collect();
    let named = records.iter().filter(|record| record.is_def() && !record.is_anonymous());
    let mut items: Vec<_> = named.filter_map(|record| item(record, &open)).collect();
    items.extend(DIRECTIVES.map(|(name, doc)| Completion::new(name, "keyword", "", doc)));
    items.extend(KEYWORDS.map(|name| Completion::new(name, "keyword", "", "")));
    items
}

/// What the record or directive of that name is.
pub(in crate::patterns) fn describe(name: &str, records: &Records) -> Option<Completion> {
    let directive = DIRECTIVES.iter().find(|it| it.0 == name).map(|it| Completion::new(name, "keyword", "", it.1));
    directive.or_else(|| item(records.named(name)?, &BTreeSet::new()))
}

/// `open` are the names of the ops in the IR.
fn item(record: Record, open: &BTreeSet<&str>) -> Option<Completion> {
    let (name, summary) = (record.name(), record.text("summary"));
    if record.is("Op") {
        let op = format!("{}.{}", record.record("opDialect")?.text("name"), record.text("opName"));
        let arguments = record.args("arguments").iter().map(|it| format!("${}", it.name.as_deref().unwrap_or("_")));
        let doc = format!("`{op}` takes `{}`", arguments.collect::<Vec<_>>().join(", "));
        Some(Completion::new(name, "op", if open.contains(&*op) { "in this IR" } else { "" }, &doc))
    } else if record.is("NativeCodeCall") {
        Some(Completion::new(name, "function", "", &format!("`{}`", record.text("expression").trim())))
    } else {
        let kinds = [("TypeConstraint", "type"), ("AttrConstraint", "attribute"), ("Constraint", "constraint")];
        let kind = kinds.into_iter().find(|kind| record.is(kind.0))?.1;
        Some(Completion::new(name, "function", kind, summary))
    }
}
