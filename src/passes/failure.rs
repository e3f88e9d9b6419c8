//! The op that a failed pass complains of.

use crate::analysis::Side;
use crate::ir::{Attr, Location, OpId};

/// The op that the first error in `messages` is about, and that error. Where the messages do not single out one op, it
/// is the root.
pub fn culprit(Side { ir, root, .. }: Side, messages: &str) -> (OpId, String) {
    let Some((place, error)) = messages.lines().find_map(|line| line.split_once("error: ")) else {
        return (root, "the pass failed".into());
    };
    let current =
        messages.split_once("see current operation:").map(|(_, rest)| rest.trim_start().lines().next().unwrap_or(rest));
    let name = current.and_then(|op| op.split('"').nth(1)).or_else(|| error.split('\'').nth(1));
    let is_there = |&op: &OpId| match ir[op].location().map(|location| &ir[location]) {
        Some(Attr::Location(Location::File { file, line, col, .. })) => {
            place == format!("{}:{line}:{col}: ", &ir[*file])
        }
        _ => false,
    };
    let has_types = |&op: &OpId| {
        let types = |values: &mut dyn Iterator<Item = _>| {
            values
                .filter_map(|value: crate::ir::ValueId| ir[value].ty())
                .map(|ty| ir.context.type_text(ty))
                .collect::<Vec<_>>()
                .join(", ")
        };
        let operands = types(&mut ir[op].operands());
        let results = types(&mut ir[op].results().iter().copied());
        let signature = current.and_then(|op| op.split_once(&format!(" : ({operands}) -> ")));
        signature.is_some_and(|(_, rest)| rest.trim_start_matches('(').starts_with(&results))
    };
    let mut suspects: Vec<_> = ir.walk(root).collect();
    let clues: [&dyn Fn(&OpId) -> bool; 3] = [&|&op| Some(ir.op_name(op)) == name, &is_there, &has_types];
    for clue in clues {
        if suspects.iter().any(clue) {
            suspects.retain(clue);
        }
    }
    (if let [only] = suspects[..] { only } else { root }, error.into())
}
