//! The ops, types and attributes of the whole IR, counted.

use rustc_hash::FxHashSet;

use super::protocol::Summary;
use crate::dialect::Dialects;
use crate::ir::{Attr, AttrId, Ir, Name};
use crate::query::SEARCHED;
use crate::sort::Sort;
use crate::workspace::messages::Finder;
use crate::workspace::sizes::{Sizes, Total};
use crate::workspace::view::{Count, exactly, tally};

/// The most rows of any list.
const ROWS: usize = 200;
const SIZE_ROWS: usize = 30;
/// The most attributes that the picture offers to be coloured by.
const OFFERED_ATTRIBUTES: usize = 10;

pub(super) fn summary(ir: &Ir, dialects: &Dialects) -> Summary {
    let values =
        ir.all_ops().flat_map(|op| ir[op].results().iter().chain(ir.blocks_of(op).flat_map(|block| ir[block].args())));
    let count = |filter, label: String, count| Count { query: exactly(filter, &label), label, count };
    let ops = tally(ir.all_ops().map(|op| ir[op].name())).into_iter().take(ROWS);
    let types = tally(values.filter_map(|&value| ir[value].ty())).into_iter().take(ROWS);
    let sizes = Sizes::new(ir, dialects, SIZE_ROWS);
    let finder = |total: &Total| {
        let [bytes, flops] = total.figures();
        let note = format!("×{} · {bytes}{}{flops}", total.count, if flops.is_empty() { "" } else { " · " });
        Finder { label: total.name.clone(), note, query: total.query.clone() }
    };
    // Of scalars alone there is nothing to say.
    let has_tensors = !sizes.largest.is_empty();
    let lists = sizes.lists().into_iter().filter(|(_, rows)| has_tensors && !rows.is_empty());
    let [results, flops] = sizes.total.figures();
    let [arguments, _] = sizes.arguments.figures();
    let unknown =
        if sizes.unknown_values == 0 { String::new() } else { crate::source::count(sizes.unknown_values, "value") };
    let totals =
        [("Arguments", arguments), ("All results", results), ("Arithmetic", flops), ("Of unknown size", unknown)];
    let totals = totals.into_iter().filter(|(_, figure)| has_tensors && !figure.is_empty());
    Summary {
        totals: totals.map(|(title, figure)| (title.into(), figure)).collect(),
        sizes: lists.map(|(title, rows)| (title.into(), rows.iter().map(finder).collect())).collect(),
        ops: ops.map(|(name, number)| count("op", ir[name].into(), number)).collect(),
        types: types.map(|(ty, number)| count("type", ir.context.type_preview(ty, SEARCHED), number)).collect(),
        attributes: telling_attributes(ir),
    }
}

/// Attributes with short values, by how many kinds of op have them: `device` comes before one op's `padding`.
fn telling_attributes(ir: &Ir) -> Vec<String> {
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
