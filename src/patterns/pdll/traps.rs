//! Warnings about PDLL that does not do what it seems to, here or in MLIR 22. Each says what to write instead.

use super::ast::Name;
use super::clauses::{ConstantText, Part, Side};
use super::graph::{Entries, NodeKind, OpNode, Sort, entries};
use super::host::Host;
use super::lower::Expanded;
use crate::source::{Diagnostic, Span};

pub(super) fn missing_native(name: &str, span: Span) -> Diagnostic {
    let message = format!("`{name}` is C++ that irscope does not have, so this pattern is disabled; the others run");
    Diagnostic::warning(span, message)
}

pub(super) fn maybe_ods(name: &Name) -> Diagnostic {
    let message = format!(
        "`{}` is not defined; if it is a constraint of an included `.td` file it is C++, which cannot run here, so \
         what uses it is disabled",
        name.text
    );
    Diagnostic::warning(name.span, message)
}

pub(super) fn returned_let(Name { text, span }: &Name) -> Diagnostic {
    let message = format!(
        "MLIR 22 evaluates `{text}` again for this `return`, so it is made or matched twice; write its \
         definition in the `return` itself, or make it a parameter"
    );
    Diagnostic::warning(*span, message)
}

pub(super) fn converted_tuple(span: Span) -> Diagnostic {
    let message = "MLIR 22 evaluates this tuple once for each element to convert it, so its ops are made or matched \
                   more than once; in a `return`, give each element its declared name and type, and for a range, \
                   bind the ops with `let` first";
    Diagnostic::warning(span, message)
}

pub(super) fn early_ods_result(op: &str, span: Span) -> Diagnostic {
    let message = format!(
        "with its `.td` file included, MLIR 22 finds only the last result of `{op}`; to use this one in a compiler, \
         drop the `#include` and write its number"
    );
    Diagnostic::warning(span, message)
}

pub(super) fn dialect_literal(literal: &ConstantText, span: Span) -> Option<Diagnostic> {
    let (ConstantText::Attr(text) | ConstantText::Type(text) | ConstantText::Name(text)) = literal;
    let text = text.replace("\\\\", "").replace("\\\"", "");
    let message = "this works here, but `mlir-pdll` 22 reads only builtin types and attributes, and crashes on this or \
                   lets it match anything; bind it from a matched op, or test it with a native constraint";
    text.split('"').step_by(2).any(|bare| bare.contains(['#', '!'])).then(|| Diagnostic::warning(span, message))
}

/// The traps that show only in a whole pattern.
pub(super) fn in_pattern(pattern: &Expanded, host: &Host, warnings: &mut Vec<Diagnostic>) {
    let mut mentions = vec![0; pattern.nodes.len()];
    let mut mention = |slot: usize, span: Span, warnings: &mut Vec<Diagnostic>| {
        mentions[slot] += 1;
        let fix = match (&pattern.nodes[slot].kind, pattern.nodes[slot].sort) {
            (NodeKind::Free { .. }, Sort::TypeRange) => "compare single types instead",
            (NodeKind::Results { .. }, _) => "name the op and write `op.0` at each place",
            _ => return,
        };
        if mentions[slot] == 2 {
            let message =
                format!("this second use must be equal to the first here, but MLIR 22 does not test it; {fix}");
            warnings.push(Diagnostic::warning(span, message));
        }
    };
    for (slot, node) in pattern.nodes.iter().enumerate() {
        match &node.kind {
            &NodeKind::Free { ty: Some(ty) } => mention(ty, node.site.span, warnings),
            NodeKind::Op(op) if slot < pattern.rewrite => {
                for entry in entries(&op.operands).iter().chain(entries(&op.results)) {
                    mention(entry.slot, entry.span, warnings);
                }
                warnings.extend(early_range(pattern, op, Side::Operands, &op.operands, host));
                warnings.extend(early_range(pattern, op, Side::Results, &op.results, host));
            }
            NodeKind::Op(op) => {
                let name = op.name.as_deref().unwrap_or_default();
                let takes_results =
                    |user: &super::graph::Node| matches!(user.kind, NodeKind::Results { op, .. } if op == slot);
                let untyped = op.results.is_none() && op.replaces.is_none() && !host.infers_types(name);
                let is_given = |attr: &str| op.attributes.iter().any(|(name, _)| name == attr);
                let message = if host.needs_region(name) {
                    format!("`{name}` needs a region, and PDLL cannot create one, so the new op will be invalid")
                } else if let Some(attr) = host.missing_attr(name, is_given) {
                    format!("`{name}` needs `{attr}`, which a new op does not inherit; add `{{{attr} = ...}}`")
                } else if untyped && pattern.nodes[slot..].iter().any(takes_results) {
                    format!("this `{name}` gets no results, as its types cannot be inferred; add `-> (t)` with a type")
                } else {
                    continue;
                };
                warnings.push(Diagnostic::warning(node.site.span, message));
            }
            _ => {}
        }
    }
}

fn early_range(pattern: &Expanded, op: &OpNode, side: Side, list: &Option<Entries>, host: &Host) -> Option<Diagnostic> {
    let (_, leading) = entries(list).split_last()?;
    let range = leading.iter().find(|entry| pattern.nodes[entry.slot].sort.is_range())?;
    let noun = if side == Side::Operands { "operands" } else { "results" };
    let message = match pattern.nodes[range.slot].kind {
        _ if op.name.as_ref().is_some_and(|name| host.has_segments(name, side)) => return None,
        NodeKind::Results { part: Part::All, .. } => {
            "an op in this place is the range of its results, and a range stands for all operands from its position \
             on, so this does not match as it reads; write `.0` after the op"
                .to_owned()
        }
        _ => format!("a range stands for all {noun} from its position on, those after it included; put it last"),
    };
    Some(Diagnostic::warning(range.span, message))
}

pub(super) fn shared_call(native: &str, other: &str, span: Span) -> Diagnostic {
    let message = format!(
        "`{other}` calls `{native}` on the same places, and MLIR 22 can compile the two to an invalid matcher; in a \
         compiler, keep them in separate files or reach the argument another way"
    );
    Diagnostic::warning(span, message)
}
