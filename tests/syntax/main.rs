//! Reading and printing. Each test is a small text and what is expected of it.

mod attributes;
mod bytecode;
mod custom;
mod damage;
mod edits;
mod generic;
mod input;
mod printing;
mod structure;
mod tables;
mod untidy;

use expect_test::Expect;
use irscope::dialect::Dialects;
use irscope::ir::{Ir, OpId, Origin, ValueId};
use irscope::source::LineIndex;
use irscope::syntax::{self, Parsed};
use std::fmt::Write;

fn read(text: &str) -> (Parsed, Dialects) {
    let dialects = Dialects::bundled_for(&[text]);
    (syntax::read(text.into(), &dialects), dialects)
}

/// A value as `%name@LINE`, by the line that defines it.
fn reference(ir: &Ir, lines: &LineIndex, value: ValueId) -> String {
    let name = ir.value_name(value).unwrap_or("_".into());
    ir[value].span().map_or_else(|| name.clone(), |span| format!("{name}@{}", lines.position(span.start).line))
}

fn typed(ir: &Ir, values: &[ValueId]) -> String {
    let one = |&value: &ValueId| {
        let ty = ir[value].ty().map_or("?".into(), |ty| ir.context.type_text(ty));
        format!("{}: {ty}", ir.value_name(value).unwrap_or("_".into()))
    };
    values.iter().map(one).collect::<Vec<_>>().join(", ")
}

/// One line for each op and block. `~` marks an inferred op and `+` an implicit one.
fn describe_op(out: &mut String, ir: &Ir, lines: &LineIndex, op: OpId, depth: usize) {
    let data = &ir[op];
    let mark = match data.origin() {
        Origin::Implicit => "+",
        _ if data.is_inferred() => "~",
        _ => "",
    };
    let operands: Vec<_> = data.operands().map(|value| reference(ir, lines, value)).collect();
    write!(out, "{:depth$}{mark}{}({})", "", ir.op_name(op), operands.join(", ")).unwrap();
    for successor in data.successors() {
        write!(out, " {}{:?}", &ir[ir[successor.block].label().unwrap()], successor.operands).unwrap();
    }
    for attr in ir.attrs(op).filter(|attr| !matches!(&ir[attr.name], "function_type" | "operandSegmentSizes")) {
        write!(out, " {}={}", &ir[attr.name], ir.context.attr_text(attr.value)).unwrap();
    }
    writeln!(out, "{}{}", if data.results().is_empty() { "" } else { " -> " }, typed(ir, data.results())).unwrap();
    for block in ir.blocks_of(op) {
        if !ir[block].args().is_empty() || ir.blocks_of(op).count() > 1 {
            writeln!(out, "{:depth$} ^({})", "", typed(ir, ir[block].args())).unwrap();
        }
        ir.ops_in(block).for_each(|inner| describe_op(out, ir, lines, inner, depth + 2));
    }
}

fn describe(parsed: &Parsed) -> String {
    let (ir, lines, mut out) = (&parsed.ir, LineIndex::new(&parsed.text), String::new());
    for root in ir.parts().iter().map(|part| part.root) {
        match ir[root].origin() {
            Origin::Implicit => ir
                .blocks_of(root)
                .flat_map(|block| ir.ops_in(block))
                .for_each(|op| describe_op(&mut out, ir, &lines, op, 0)),
            _ => describe_op(&mut out, ir, &lines, root, 0),
        }
    }
    for diagnostic in &parsed.diagnostics {
        let at = lines.position(diagnostic.span.start);
        let invalid = if diagnostic.invalid { " (invalid)" } else { "" };
        writeln!(out, "{}:{}: {}{invalid}: {}", at.line, at.col, diagnostic.severity, diagnostic.message).unwrap();
    }
    out
}

/// Reads `text`, compares what was read, and sees that it prints back byte for byte.
#[track_caller]
fn check_with(dialects: &Dialects, text: &str, expected: Expect) {
    let parsed = syntax::read(text.strip_prefix('\n').unwrap_or(text).into(), dialects);
    expected.assert_eq(&describe(&parsed));
    assert_eq!(syntax::print(&parsed.text, &parsed.ir, dialects).text, parsed.text);
}

#[track_caller]
fn check(text: &str, expected: Expect) {
    check_with(&Dialects::bundled_for(&[text]), text, expected);
}
