//! "Copy as test" in the page.

use super::session::Session;
use crate::patterns::split::{Part, split};
use crate::workspace::context::Context;
use crate::workspace::reproducer::{TestMaker, beside_test};
use crate::workspace::snapshot::Editable;

/// For the pattern of that name at the selected op, or else for the step that is shown. `patterns` is their text.
pub(super) fn make(
    session: &mut Session,
    pattern: Option<&str>,
    patterns: &str,
    cx: &mut Context,
) -> Result<String, String> {
    if session.destination.is_some() || session.attempt.is_some() {
        return Err("a run is under way".into());
    }
    let argument = |part: &Part| {
        let unnamed = format!("patterns.{}", part.language().extension());
        let name = beside_test(if part.name.is_empty() { &unnamed } else { part.name });
        format!("--{} {name}", if part.is_helper { "helpers" } else { "patterns" })
    };
    let parts = split(patterns);
    let arguments = parts.iter().filter(|part| part.is_helper || part.has_patterns()).map(argument);
    let tables = (1..=cx.store.tables().own.len()).map(|number| format!("--dialect %S/table-{number}.dialect"));
    let arguments = arguments.chain(tables).collect();
    let op = cx.selected_op();
    let Editable { ir, source, dialects } = cx.store.edit();
    let maker = TestMaker { source, ir, dialects, timeline: &mut session.timeline, arguments };
    match pattern {
        Some(name) => maker.at_op(name, op.ok_or("no op is selected")?),
        None => maker.of_step(session.moment.step),
    }
}
