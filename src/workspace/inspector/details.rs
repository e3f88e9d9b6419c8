//! What the inspector says of types, memory and symbols.

use super::protocol::Details;
use crate::analysis::{self, Access, TrailOptions, symbol_name};
use crate::ir::{Ir, OpId, ValueId};
use crate::layout::Target;
use crate::sort::Sort;
use crate::workspace::labels::Labels;
use crate::workspace::messages::Link;
use crate::workspace::targets::value_of;
use crate::workspace::view::Selection;

/// The most rows of any list.
const ROWS: usize = 200;

pub(super) fn details(labels: &Labels, selection: &Selection, target: Target) -> Details {
    let ir = labels.ir;
    let op = if let Target::Op(op) = target { Some(op) } else { None };
    let only_result = op.and_then(|op| if let &[value] = ir[op].results() { Some(value) } else { None });
    // Of a wrapped op, the value that others use is its wrapper's.
    let value = value_of(ir, target).or_else(|| only_result.and(ir[labels.wrapper(op?)].results().first().copied()));
    let ty = value.and_then(|value| ir[value].ty());
    let facts = ty.map(|ty| analysis::explain_type(&ir.context, ty)).unwrap_or_default();
    let is_about = |finding: &&analysis::Finding| match target {
        Target::Op(op) => finding.op == op,
        Target::Use(op, index) => finding.op == op && finding.operand == Some(index),
        Target::Value(_) => false,
    };
    Details {
        value,
        focus: focus_candidate(ir, target),
        type_facts: facts.into_iter().map(|(name, fact)| (name.into(), fact)).collect(),
        broadcast: op.and_then(|op| analysis::explain_broadcast(ir, labels.snapshot.dialects(), op)),
        accesses: value
            .filter(|_| ty.is_some_and(|ty| analysis::is_memory(&ir.context, ty)))
            .map(|it| accesses(labels, it))
            .unwrap_or_default(),
        references: op
            .filter(|&op| symbol_name(ir, op).is_some() && ir.parent(op).is_some())
            .map(|op| references(labels, op)),
        back: selection
            .jumps
            .last()
            .filter(|&&(from, to)| Some(to) == op && ir.is_live(from))
            .map(|&(from, _)| labels.link(from)),
        findings: labels.snapshot.findings().iter().filter(is_about).map(|finding| finding.message.clone()).collect(),
    }
}

fn accesses(labels: &Labels, value: ValueId) -> Vec<(Access, Link)> {
    let hops = analysis::trail(
        labels.ir,
        labels.snapshot.dialects(),
        value,
        TrailOptions { backward: false, through: true, casts: true },
    );
    let accesses =
        hops.iter().filter_map(|hop| Some((analysis::access(labels.ir, labels.snapshot.dialects(), hop), hop.at?)));
    let mut accesses: Vec<_> = accesses.filter(|(access, _)| *access != Access::None).collect();
    // Should the list be cut, it is the reads that go.
    accesses.order_by_key(|(access, _)| *access == Access::Read);
    accesses.into_iter().take(ROWS).map(|(access, at)| (access, labels.user_link(at))).collect()
}

fn references(labels: &Labels, symbol: OpId) -> (Vec<Link>, usize) {
    let symbols = labels.snapshot.symbols();
    let all = || symbols.references_to(symbol);
    let link = |reference: &analysis::Reference| {
        let link = labels.link(reference.op);
        Link { place: format!("{} · {}", &labels.ir[reference.attribute], link.place), ..link }
    };
    (all().take(ROWS).map(link).collect(), all().count())
}

/// The op to put the focus on: the selected one, or the first user of a selected argument.
fn focus_candidate(ir: &Ir, target: Target) -> Option<OpId> {
    match target {
        Target::Op(op) | Target::Use(op, _) => Some(op),
        Target::Value(value) => ir[value].defining_op().or_else(|| Some(ir.uses(value).last()?.op)),
    }
}
