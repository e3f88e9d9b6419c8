//! Trails, symbols, types, find and the verifier. Expectations are comments on the lines that they are about.

mod find;
mod names;
mod sizes;
mod trails;
mod types;
mod verify;

use irscope::dialect::Dialects;
use irscope::ir::OpId;
use irscope::source::LineIndex;
use irscope::syntax::{self, Parsed};

fn read(text: &str) -> (Parsed, Dialects) {
    let dialects = Dialects::bundled_for(&[text]);
    let parsed = syntax::parse(text.into(), &dialects);
    assert!(!parsed.has_errors(), "{:?}", parsed.diagnostics);
    (parsed, dialects)
}

/// The line of `op`, or of the op around it if it is implicit.
fn line(parsed: &Parsed, op: OpId) -> usize {
    let span = std::iter::once(op).chain(parsed.ir.ancestors(op)).find_map(|op| parsed.ir[op].name_span());
    LineIndex::new(&parsed.text).position(span.unwrap().start).line as usize
}

/// What follows `marker` on each line that has it, with the line's number.
fn marks<'a>(text: &'a str, marker: &str) -> Vec<(usize, &'a str)> {
    text.lines().zip(1..).filter_map(|(line, number)| Some((number, line.split_once(marker)?.1.trim()))).collect()
}
