//! The C++ that `mlir-tblgen -gen-pass-decls` makes of a `Passes.td`: the options of each pass, at their defaults.

use std::fmt::Write;

use crate::tablegen::{Record, Records};

pub(super) fn declarations(records: &Records) -> String {
    let mut text = String::new();
    for pass in records.instances("PassBase").filter(|pass| pass.is_def()) {
        let name = pass.name();
        let fields: String = pass.records("options").map(field).collect();
        let copies: String =
            pass.records("options").map(|it| format!("{0} = options.{0}; ", it.text("cppName"))).collect();
        _ = writeln!(
            text,
            "struct {name}Options {{\n{fields}}};\nnamespace impl {{\ntemplate <typename Derived> struct {name}Base : Pass {{\n  \
             using Base = {name}Base;\n{fields}  {name}Base() {{}}\n  {name}Base({name}Options options) {{ {copies}}}\n}};\n}}"
        );
    }
    text
}

fn field(option: Record) -> String {
    let (ty, name) = (option.text("type"), option.text("cppName"));
    match option.text("defaultValue") {
        _ if option.is("ListOption") => format!("  SmallVector<{ty}> {name};\n"),
        "" => format!("  {ty} {name};\n"),
        default => format!("  {ty} {name} = {default};\n"),
    }
}
