//! Pass logs, and the structural diff.

mod blame;
mod diff;
mod logs;
mod mutations;
mod seeded;

use irscope::analysis::{Diff, Side};
use irscope::dialect::Dialects;
use irscope::syntax::{self, Parsed};

fn read(text: &str) -> Parsed {
    let parsed = syntax::parse(text.into(), &Dialects::bundled_for(&[text]));
    assert!(!parsed.has_errors(), "{:?} in {text}", parsed.diagnostics);
    parsed
}

/// A line for each op that differs.
fn differences(old: &str, new: &str) -> Vec<String> {
    let old = read(old);
    let new = read(new);
    let diff = Diff::new(Side::parts(&old).next().unwrap(), Side::parts(&new).next().unwrap());
    let rows = diff.rows().into_iter().map(|row| match (row.old, row.new) {
        (Some(_), Some(op)) => {
            let how = diff.differences(op).iter().map(|it| format!("; {it}")).collect::<String>();
            format!("~ {}{}{how}", new.ir.op_name(op), if row.moved { "; moved" } else { "" })
        }
        (None, Some(op)) => format!("+ {}", new.ir.op_name(op)),
        (op, _) => format!("- {}", old.ir.op_name(op.unwrap())),
    });
    rows.collect()
}

const NONE: [&str; 0] = [];
