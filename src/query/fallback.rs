//! What to try when a query finds nothing.

use super::Hit;
use super::terms::{QUALITIES, Quality};
use crate::dialect::Dialects;
use crate::ir::{Ir, OpId};
use crate::source::Span;

/// The innermost ops in whose text `query` begins, as it is: for words copied from the editor, such as
/// `%r = arith.addf`. `span_of` tells where an op is in `text`.
pub fn find_copied(ir: &Ir, text: &str, span_of: &dyn Fn(OpId) -> Option<Span>, query: &str) -> Vec<Hit> {
    let query = query.trim();
    let is_several_words = query.contains(char::is_whitespace) || query.contains("(%");
    let starts = text.match_indices(query).take_while(|_| is_several_words);
    let mut places: Vec<(u32, Option<OpId>)> = starts.map(|(at, _)| (at as u32, None)).collect();
    if places.is_empty() {
        return Vec::new();
    }
    for (op, span) in ir.all_ops().filter_map(|op| Some((op, span_of(op)?))) {
        let first = places.partition_point(|&(at, _)| at < span.start);
        places[first..].iter_mut().take_while(|(at, _)| *at < span.end).for_each(|(_, found)| *found = Some(op));
    }
    let mut hits: Vec<_> = places.into_iter().filter_map(|(_, op)| op.map(Hit::Op)).collect();
    hits.dedup();
    hits
}

/// The names of the ops in `ir` that do the kind of work which `query` names: `stablehlo.dot_general` for `matmul`.
pub fn suggestions<'a>(ir: &'a Ir, dialects: &Dialects, query: &str) -> Vec<&'a str> {
    const SHORTEST: usize = 3;
    let word = query.trim().trim_start_matches("op:").rsplit('.').next().unwrap_or_default().to_ascii_lowercase();
    let mut names = Vec::new();
    for &(kind, quality) in QUALITIES.iter().filter(|_| word.len() >= SHORTEST) {
        let Quality::Has(wanted) = quality else { continue };
        // What any op of that kind is called in the tables counts too.
        let is_called = |name: &str| name.to_ascii_lowercase().ends_with(&word) && dialects.op_has(name, wanted);
        let stem = word.trim_end_matches(['1', '2', '3', 'd', '_']);
        if word.contains(kind)
            || (stem.len() >= SHORTEST && kind.starts_with(stem))
            || dialects.op_names().any(is_called)
        {
            for name in ir.all_ops().map(|op| ir.op_name(op)).filter(|name| dialects.op_has(name, wanted)) {
                names.extend((!names.contains(&name)).then_some(name));
            }
        }
    }
    names
}
