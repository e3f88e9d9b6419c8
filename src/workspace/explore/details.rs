//! What the inspector says of types, memory and symbols, and the summary of the whole.

use super::{Count, Details, Summary};
use crate::analysis::{self, Access, TrailOptions, symbol_name};
use crate::ir::{Attr, AttrId, Name, OpId, ValueId};
use crate::layout::Target;
use crate::query::SEARCHED;
use crate::sort::Sort;
use crate::workspace::{Link, Workspace};
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashSet};
use std::hash::Hash;

/// The most rows of any list.
const ROWS: usize = 200;
/// The most attributes that the picture offers to be coloured by.
const OFFERED_ATTRIBUTES: usize = 10;

/// How often each item occurs, the most frequent first.
pub(super) fn tally<T: Hash + Eq>(items: impl Iterator<Item = T>) -> Vec<(T, usize)> {
    let mut counts = IndexMap::<T, usize, FxBuildHasher>::default();
    items.for_each(|item| *counts.entry(item).or_default() += 1);
    let mut counts: Vec<_> = counts.into_iter().collect();
    counts.order_by_key(|&(_, count)| std::cmp::Reverse(count));
    counts
}

/// A filter for exactly that text.
pub(super) fn exactly(filter: &str, text: &str) -> String {
    if text.contains([' ', '"']) {
        format!("{filter}:=\"{}\"", text.replace('"', "\\\""))
    } else {
        format!("{filter}:={text}")
    }
}

impl Workspace {
    pub(in crate::workspace) fn details(&self, target: Target) -> Details {
        let (ir, explorer) = (&self.ir, &self.explorer);
        let op = if let Target::Op(op) = target { Some(op) } else { None };
        let only_result = op.and_then(|op| if let &[value] = ir[op].results() { Some(value) } else { None });
        // Of a wrapped op, the value that others use is its wrapper's.
        let value = self.value_of(target).or_else(|| only_result.and(ir[self.wrapper(op?)].results().first().copied()));
        let ty = value.and_then(|value| ir[value].ty());
        let facts = ty.map(|ty| analysis::explain_type(&ir.context, ty)).unwrap_or_default();
        let is_about = |finding: &&analysis::Finding| match target {
            Target::Op(op) => finding.op == op,
            Target::Use(op, index) => finding.op == op && finding.operand == Some(index),
            Target::Value(_) => false,
        };
        Details {
            value,
            focus: self.focus_candidate(target),
            type_facts: facts.into_iter().map(|(name, fact)| (name.into(), fact)).collect(),
            broadcast: op.and_then(|op| analysis::explain_broadcast(ir, &self.dialects, op)),
            accesses: value
                .filter(|_| ty.is_some_and(|ty| analysis::is_memory(&ir.context, ty)))
                .map(|it| self.accesses(it))
                .unwrap_or_default(),
            references: op
                .filter(|&op| symbol_name(ir, op).is_some() && ir.parent(op).is_some())
                .map(|op| self.references(op)),
            back: explorer
                .jumps
                .last()
                .filter(|&&(from, to)| Some(to) == op && ir.is_live(from))
                .map(|&(from, _)| self.link(from)),
            findings: explorer.findings.iter().filter(is_about).map(|finding| finding.message.clone()).collect(),
        }
    }

    fn accesses(&self, value: ValueId) -> Vec<(Access, Link)> {
        let hops = analysis::trail(
            &self.ir,
            &self.dialects,
            value,
            TrailOptions { backward: false, through: true, casts: true },
        );
        let accesses = hops.iter().filter_map(|hop| Some((analysis::access(&self.ir, &self.dialects, hop), hop.at?)));
        let mut accesses: Vec<_> = accesses.filter(|(access, _)| *access != Access::None).collect();
        // Should the list be cut, it is the reads that go.
        accesses.order_by_key(|(access, _)| *access == Access::Read);
        accesses.into_iter().take(ROWS).map(|(access, at)| (access, self.user_link(at))).collect()
    }

    fn references(&self, symbol: OpId) -> (Vec<Link>, usize) {
        let all = || self.explorer.symbols.references_to(symbol);
        let link = |reference: &analysis::Reference| {
            let link = self.link(reference.op);
            Link { place: format!("{} · {}", &self.ir[reference.attribute], link.place), ..link }
        };
        (all().take(ROWS).map(link).collect(), all().count())
    }

    pub(in crate::workspace) fn is_unused_symbol(&self, op: OpId) -> bool {
        self.explorer.symbols.is_unused(&self.ir, op)
    }

    /// The op that the attribute of `op` with that name refers to, if it refers to one.
    pub(in crate::workspace) fn referent(&self, op: OpId, attribute: &str) -> Option<OpId> {
        self.explorer.symbols.targets(&self.ir, op, attribute).into_iter().flatten().next()
    }

    pub(super) fn summary(&self) -> Summary {
        let ir = &self.ir;
        let values = ir
            .all_ops()
            .flat_map(|op| ir[op].results().iter().chain(ir.blocks_of(op).flat_map(|block| ir[block].args())));
        let count = |filter, label: String, count| Count { query: exactly(filter, &label), label, count };
        let ops = tally(ir.all_ops().map(|op| ir[op].name())).into_iter().take(ROWS);
        let types = tally(values.filter_map(|&value| ir[value].ty())).into_iter().take(ROWS);
        Summary {
            ops: ops.map(|(name, number)| count("op", ir[name].into(), number)).collect(),
            types: types.map(|(ty, number)| count("type", ir.context.type_preview(ty, SEARCHED), number)).collect(),
            attributes: self.telling_attributes(),
        }
    }

    /// Attributes with short values, by how many kinds of op have them: `device` comes before one op's `padding`.
    fn telling_attributes(&self) -> Vec<String> {
        let ir = &self.ir;
        let is_short = |value: AttrId| match &ir[value] {
            Attr::String(text) => !text.is_empty(),
            Attr::Opaque { ty, .. } => ty.is_none(),
            attr => matches!(attr, Attr::Unit | Attr::Number(..) | Attr::Symbol(_)),
        };
        let dicts: FxHashSet<(Name, AttrId)> = ir
            .all_ops()
            .flat_map(|op| [ir[op].properties(), ir[op].attributes()].map(|dict| (ir[op].name(), dict)))
            .collect();
        let pairs = dicts.iter().flat_map(|&(op, dict)| {
            ir.context.entries(dict).iter().filter(|it| is_short(it.value)).map(move |it| (&ir[it.name], op))
        });
        let mut names: Vec<_> = tally(pairs.collect::<FxHashSet<_>>().into_iter().map(|(name, _)| name));
        names.retain(|(name, _)| !name.starts_with("sym_") && *name != "value");
        names.order_by_key(|&(name, kinds)| (std::cmp::Reverse(kinds), name));
        names.into_iter().take(OFFERED_ATTRIBUTES).map(|(name, _)| name.into()).collect()
    }
}
