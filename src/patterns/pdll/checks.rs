//! What two patterns check in common. MLIR merges all patterns into one decision tree, and that shows in which of
//! two equals wins and in one of its faults.

use std::hash::{BuildHasher, Hash};

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::clauses::{Body, Matcher, Part, Test};
use super::traps;
use crate::rewrite::Pattern;
use crate::source::Diagnostic;

/// For each clause, a key that is the same wherever the same question is asked of the same place.
fn keys(matcher: &Matcher) -> Vec<u64> {
    fn key(parts: impl Hash) -> u64 {
        FxBuildHasher.hash_one(parts)
    }
    let mut places = vec![0; matcher.slots];
    let keys = matcher.clauses.iter().map(|clause| {
        let details = match clause.test {
            Test::Name { op, name } | Test::Attribute { op, name, .. } => key((places[op], name)),
            Test::Count { op, side, count, at_least } => key((places[op], side, count, at_least)),
            Test::Get { op, side, part, .. } => key((places[op], side, part)),
            Test::TypeOf { of: from, .. } | Test::Producer { value: from, .. } => places[from],
            Test::User { value, .. } => places[value],
            Test::IsResult { value, op, part } => key((places[value], places[op], part)),
            Test::Load { literal, .. } => key(literal),
            Test::Same { found, wanted } => key((places[found].min(places[wanted]), places[found].max(places[wanted]))),
            Test::Call(ref call) => {
                key((call.native.name, call.negated, call.arguments.iter().map(|&a| places[a]).collect::<Vec<_>>()))
            }
        };
        let whole = key((std::mem::discriminant(&clause.test), details));
        let outputs = if let Test::Call(call) = &clause.test { call.native.results } else { 1 };
        if let Some(to) = clause.test.output() {
            (0..outputs).for_each(|offset| places[to + offset] = key((whole, offset)));
        }
        whole
    });
    keys.collect()
}

fn keys_where(matcher: &Matcher, wanted: fn(&Test) -> bool) -> FxHashSet<u64> {
    matcher.clauses.iter().zip(keys(matcher)).filter(|(clause, _)| wanted(&clause.test)).map(|(_, key)| key).collect()
}

/// For each pattern, the later ones of the same benefit that check nothing more, and so win a tie with it.
pub(super) fn tie_winners(patterns: &[Pattern], bodies: &[Body]) -> Vec<Vec<usize>> {
    let is_check =
        |test: &Test| !matches!(test, Test::Load { .. } | Test::TypeOf { .. } | Test::Get { part: Part::All, .. });
    let checks: Vec<_> = bodies.iter().map(|body| keys_where(&body.matcher, is_check)).collect();
    let wins = |id: usize, later: usize| {
        patterns[later].benefit == patterns[id].benefit && checks[later].is_subset(&checks[id])
    };
    (0..patterns.len()).map(|id| (id + 1..patterns.len()).filter(|&later| wins(id, later)).collect()).collect()
}

/// Warns where patterns of different shapes take a result from the same call.
pub(super) fn shared_calls(patterns: &[Pattern], bodies: &[Body], warnings: &mut Vec<Diagnostic>) {
    let is_shape = |test: &Test| matches!(test, Test::Name { .. } | Test::Count { .. });
    let shapes: Vec<_> = bodies.iter().map(|body| keys_where(&body.matcher, is_shape)).collect();
    let mut first_caller = FxHashMap::default();
    for (id, body) in bodies.iter().enumerate() {
        for (clause, key) in body.matcher.clauses.iter().zip(keys(&body.matcher)) {
            if let (Test::Call(call), Some(_)) = (&clause.test, clause.test.output()) {
                let first = *first_caller.entry(key).or_insert(id);
                if shapes[first] != shapes[id] {
                    let span = clause.site.call.unwrap_or(clause.site.span);
                    warnings.push(traps::shared_call(call.native.name, &patterns[first].name, span));
                    break;
                }
            }
        }
    }
}
