//! Finds an earlier op that computes the same as the one being visited.

use std::hash::{BuildHasher, Hash, Hasher};

use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::analysis::{Dominance, Effects, effects};
use crate::dialect::{Dialects, Trait};
use crate::ir::{Ir, OpId, RegionId};

/// The ops visited so far, by what they computed then and in which region. An entry is checked before it is trusted,
/// so edits need not keep the table up.
#[derive(Clone, Debug, Default)]
pub(super) struct KnownOps(FxHashMap<(u64, Option<RegionId>), Vec<OpId>>);

impl KnownOps {
    pub fn equivalent(&mut self, ir: &Ir, dialects: &Dialects, dominance: &mut Dominance, op: OpId) -> Option<OpId> {
        let data = &ir[op];
        // What an inferred op's syntax says beyond its operands is not known, so two may differ unseen.
        let is_opaque = data.is_inferred() || data.results().iter().any(|&value| ir[value].ty().is_none());
        if is_opaque || data.results().is_empty() || !data.regions().is_empty() || !data.successors().is_empty() {
            return None;
        }
        let def = dialects.op(ir.op_name(op))?;
        if def.has(Trait::Terminator) || def.has(Trait::HiddenBody) || effects(ir, dialects, op) != Effects::Pure {
            return None;
        }
        let may_isolate = |&op: &OpId| dialects.op(ir.op_name(op)).is_none_or(|def| def.has(Trait::IsolatedFromAbove));
        let head =
            |op: OpId| (ir[op].name(), ir[op].properties(), ir[op].attributes(), ir.ancestors(op).find(may_isolate));
        let types = |op: OpId| ir[op].results().iter().map(|&value| ir[value].ty());
        let mut hasher = FxBuildHasher.build_hasher();
        head(op).hash(&mut hasher);
        data.operands().for_each(|value| value.hash(&mut hasher));
        types(op).for_each(|ty| ty.hash(&mut hasher));

        let key = |op: OpId| (hasher.finish(), ir[op].block().and_then(|block| ir[block].region()));
        let buckets = [op].into_iter().chain(ir.ancestors(op)).filter_map(|around| self.0.get(&key(around)));
        let equivalent = buckets.flat_map(|bucket| bucket.iter().rev().copied()).find(|&other| {
            ir.is_live(other)
                && dominance.dominates(ir, other, op)
                && head(other) == head(op)
                && ir[other].operands().eq(data.operands())
                && types(other).eq(types(op))
        });
        if equivalent.is_none() {
            let bucket = self.0.entry(key(op)).or_default();
            bucket.extend((!bucket.contains(&op)).then_some(op));
        }
        equivalent
    }
}
