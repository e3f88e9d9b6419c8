//! The order in which a dialect conversion tries its patterns.
//!
//! MLIR prefers the pattern with the shortest way to legal ops, as far as patterns declare what they create. Only then
//! does the benefit count. Among equals the one that was added last comes first, unless some pattern is for any op.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::pattern::{Action, PatternId, Patterns};
use crate::sort::Sort;

/// A longer chain of patterns counts as this long.
const DEEPEST: u32 = 64;

/// Sorts `added`. The patterns that can never give legal ops, which MLIR does not try, come last.
pub(super) fn sort(patterns: &Patterns, added: &mut [PatternId], mut action: impl FnMut(&str) -> Option<Action>) {
    let mut actions = FxHashMap::default();
    for pattern in added.iter().map(|&id| &patterns[id]) {
        for name in pattern.root_name.iter().chain(&pattern.generated_ops) {
            actions.entry(name.as_str()).or_insert_with(|| action(name));
        }
    }
    let mut graph = Graph { patterns, by_root: FxHashMap::default(), depths: FxHashMap::default() };
    let (any_op, mut rooted): (Vec<_>, Vec<_>) = added.iter().partition(|&&id| patterns[id].root_name.is_none());
    rooted.retain(|&id| actions[graph.root(id)] != Some(Action::Legal));
    if any_op.is_empty() {
        graph.add_those_that_can_succeed(rooted, |name| matches!(actions[name], Some(Action::Legal | Action::Dynamic)));
    } else {
        rooted.into_iter().for_each(|id| graph.add(id));
    }

    // MLIR lists a pattern for a trait once for each op that has it, which lifts it above those for one op.
    let group = |id: PatternId| match (patterns[id].is_by_trait, patterns[id].root_name.is_some()) {
        (true, _) => 0,
        (_, true) => 1,
        _ => 2,
    };
    let tried = graph.by_root.values().chain([&any_op]).flat_map(|list| list.iter().copied().zip(0..));
    let places: FxHashMap<PatternId, usize> = tried.collect();
    let depths: FxHashMap<_, _> = added.iter().map(|&id| (id, graph.pattern_depth(id, 0))).collect();
    added.order_by_key(|&id| {
        (group(id), !places.contains_key(&id), depths[&id], Reverse(patterns[id].benefit), places.get(&id).copied())
    });
}

/// Of sorted patterns, those that apply at one op, in the order in which they are tried. The next of those for any op
/// goes first if its benefit is higher than that of the next other one.
pub(super) fn merged(patterns: &Patterns, sorted: Vec<PatternId>) -> Vec<PatternId> {
    let (any_op, own): (Vec<_>, Vec<_>) = sorted.into_iter().partition(|&id| patterns[id].is_for_any_op());
    let mut any_op = any_op.into_iter().peekable();
    let mut merged = Vec::new();
    for id in own {
        merged.extend(std::iter::from_fn(|| any_op.next_if(|&other| patterns[other].benefit > patterns[id].benefit)));
        merged.push(id);
    }
    merged.extend(any_op);
    merged
}

struct Graph<'p> {
    patterns: &'p Patterns,
    by_root: FxHashMap<&'p str, Vec<PatternId>>,
    /// How many patterns it takes at least to legalize an op.
    depths: FxHashMap<&'p str, u32>,
}

impl<'p> Graph<'p> {
    fn root(&self, id: PatternId) -> &'p str {
        self.patterns[id].root_name().unwrap_or_default()
    }

    fn add(&mut self, id: PatternId) {
        self.by_root.entry(self.root(id)).or_default().push(id);
    }

    /// Takes `all` from the end. One that creates an op with no pattern yet is taken again once that has one.
    fn add_those_that_can_succeed(&mut self, all: Vec<PatternId>, may_be_legal: impl Fn(&str) -> bool) {
        let patterns = self.patterns;
        let mut stack = all;
        let mut waiting = Vec::new();
        while let Some(id) = stack.pop() {
            if !patterns[id].generated_ops.iter().all(|name| may_be_legal(name) || self.by_root.contains_key(&**name)) {
                waiting.insert(0, id);
                continue;
            }
            self.add(id);
            let root = self.root(id);
            stack.extend(
                waiting.extract_if(.., |&mut other| patterns[other].generated_ops.iter().any(|name| name == root)),
            );
        }
    }

    fn pattern_depth(&mut self, id: PatternId, level: u32) -> u32 {
        let patterns = self.patterns;
        1 + patterns[id].generated_ops.iter().map(|name| self.op_depth(name, level)).max().unwrap_or(0)
    }

    fn op_depth(&mut self, name: &'p str, level: u32) -> u32 {
        if let Some(&known) = self.depths.get(name) {
            return known;
        } else if level == DEEPEST {
            return 0;
        }
        // A way that comes back to this op adds nothing.
        self.depths.insert(name, 0);
        let own = self.by_root.get(name).cloned().unwrap_or_default();
        let depth = own.into_iter().map(|id| self.pattern_depth(id, level + 1)).min().unwrap_or(0);
        self.depths.insert(name, depth);
        depth
    }
}
