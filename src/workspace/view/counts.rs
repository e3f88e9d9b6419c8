//! Counting ops and types, for the legend and the summary.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use serde::{Deserialize, Serialize};
use std::hash::Hash;

use crate::sort::Sort;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Count {
    pub label: String,
    pub count: usize,
    /// Finds what was counted. Empty if no query can.
    pub query: String,
}

/// How often each item occurs, the most frequent first.
pub fn tally<T: Hash + Eq>(items: impl Iterator<Item = T>) -> Vec<(T, usize)> {
    let mut counts = IndexMap::<T, usize, FxBuildHasher>::default();
    items.for_each(|item| *counts.entry(item).or_default() += 1);
    let mut counts: Vec<_> = counts.into_iter().collect();
    counts.order_by_key(|&(_, count)| std::cmp::Reverse(count));
    counts
}

/// A filter for exactly that text.
pub fn exactly(filter: &str, text: &str) -> String {
    if text.contains([' ', '"']) {
        format!("{filter}:=\"{}\"", text.replace('"', "\\\""))
    } else {
        format!("{filter}:={text}")
    }
}
