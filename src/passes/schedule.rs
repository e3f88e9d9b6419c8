//! What the order of the dumps of ops of one name says. MLIR takes each of them through the same passes, one op after
//! another on a single thread, and otherwise interleaved.

use super::dump::Dump;
use super::header::When;

#[derive(Clone, Default)]
pub(super) struct Schedule {
    /// The header keys that each op goes through. Empty if the log leaves some dumps out.
    pub pipeline: Vec<u64>,
    /// Whether each op goes through all of them before the next starts.
    pub is_sequential: bool,
    /// Whether each After dump comes directly after its Before.
    pub has_adjacent_pairs: bool,
}

impl Schedule {
    /// `own` are the indices of the dumps of `ops` ops.
    pub fn new(dumps: &[Dump], own: &[usize], ops: usize) -> Self {
        let keys: Vec<_> = own.iter().map(|&at| dumps[at].header.key).collect();
        let is_adjacent = |&at: &usize| {
            dumps[at].header.when == When::Before || at > 0 && dumps[at].header.ends(&dumps[at - 1].header)
        };
        let has_adjacent_pairs = own.iter().all(is_adjacent);
        let length = keys.len() / ops;
        if length > 0 && keys == keys[..length].repeat(ops) {
            return Schedule { pipeline: keys[..length].into(), is_sequential: true, has_adjacent_pairs };
        }
        Schedule { pipeline: interleaved(&keys, ops).unwrap_or_default(), is_sequential: false, has_adjacent_pairs }
    }
}

/// A sequence of which `keys` are `copies` interleaved copies.
fn interleaved(keys: &[u64], copies: usize) -> Option<Vec<u64>> {
    let mut pipeline = Vec::new();
    // How many copies stand before each key of the pipeline, and at its end.
    let mut waiting = vec![copies];
    for &key in keys {
        let at = (0..pipeline.len()).find(|&at| pipeline[at] == key && waiting[at] > 0).unwrap_or(pipeline.len());
        if at == pipeline.len() {
            pipeline.push(key);
            waiting.push(0);
        }
        waiting[at] -= 1;
        waiting[at + 1] += 1;
    }
    (waiting.last() == Some(&copies)).then_some(pipeline)
}
