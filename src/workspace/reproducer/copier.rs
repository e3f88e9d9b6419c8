//! "Copy as MLIR" in the page.

use serde::{Deserialize, Serialize};

use super::slicer::slice;
use crate::ir::OpId;
use crate::workspace::context::Context;
use crate::workspace::feature::{self, Feature};

/// Which ops to write as a file.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum Command {
    Selection,
    Focus,
}

impl feature::Command for Command {}

#[derive(Default)]
pub struct Copier;

impl Feature for Copier {
    type Command = Command;
    type Update = String;

    fn handle(&mut self, command: Command, cx: &mut Context) -> Option<String> {
        let (ir, dialects) = (cx.store.ir(), cx.store.dialects());
        let ops: Vec<OpId> = match (command, cx.view.focused(cx.store)) {
            (Command::Selection, _) => cx.view.selection.ops(ir),
            (Command::Focus, None) => Vec::new(),
            (Command::Focus, Some((focus, shown))) => {
                // A focus has the ops around its own too. A loop is part of the computation, but a function or a graph is not.
                let around: Vec<_> = ir.ancestors(focus.op).collect();
                let is_frame = |op: OpId| ir[op].operands().len() == 0 && around.contains(&op);
                ir.all_ops().filter(|&op| shown.contains(&op) && !is_frame(op)).collect()
            }
        };
        let text = slice(cx.store.source(), ir, dialects, &ops);
        text.map_err(|reason| cx.notify(format!("Not copied: {reason}."))).ok()
    }
}
