//! What a step has done, for the driver, for its checks and for provenance.

use super::Deferred;
use crate::ir::{BlockId, Ir, OpId, TypeId, Use, ValueId};

/// What the worklist must hear of, if the step is kept.
#[derive(Clone, Copy, Debug)]
pub(in crate::rewrite) enum Notice {
    Visit(OpId),
    Erased(OpId),
}

#[derive(Debug, Default)]
pub(in crate::rewrite) struct Record {
    /// Without the root.
    pub matched: Vec<OpId>,
    pub created: Vec<OpId>,
    /// Outermost ops only.
    pub erased: Vec<OpId>,
    pub moved: Vec<OpId>,
    /// Those that a pattern has said it changed in place.
    pub modified: Vec<OpId>,
    pub deferred: Deferred,
    /// With the value that was used before.
    pub rewired: Vec<(Use, ValueId)>,
    /// With the type that it had before.
    pub retyped: Vec<(ValueId, Option<TypeId>)>,
    /// Ops whose list of operands, or the type of an operand or result, was changed in place.
    pub reshaped: Vec<OpId>,
    /// Blocks that lost their last op, with that op.
    pub unended: Vec<(BlockId, OpId)>,
    /// Whether blocks or branches have changed, and dominance with them.
    pub has_changed_blocks: bool,
    pub notices: Vec<Notice>,
}

impl Record {
    /// Empties it, and keeps its room for the next step.
    pub fn clear(&mut self) {
        let Record {
            matched,
            created,
            erased,
            moved,
            modified,
            deferred,
            rewired,
            retyped,
            reshaped,
            unended,
            has_changed_blocks,
            notices,
        } = self;
        for ops in [matched, created, erased, moved, modified, reshaped] {
            ops.clear();
        }
        if !deferred.is_empty() {
            *deferred = Deferred::default();
        }
        rewired.clear();
        retyped.clear();
        unended.clear();
        notices.clear();
        *has_changed_blocks = false;
    }

    /// Whether the step has done no more than to erase ops, none of them the last of its block.
    pub fn has_only_erased(&self) -> bool {
        let Record { created, moved, rewired, reshaped, unended, .. } = self;
        created.is_empty() && moved.is_empty() && rewired.is_empty() && reshaped.is_empty() && unended.is_empty()
    }

    /// Asks for a visit to `op`, and then to the ops around it but the outermost.
    pub(super) fn visit(&mut self, ir: &Ir, mut op: OpId) {
        while let Some(parent) = ir.parent(op) {
            self.notices.push(Notice::Visit(op));
            op = parent;
        }
    }

    pub(super) fn note_leaving(&mut self, ir: &Ir, op: OpId) {
        if let (None, Some(block)) = (ir[op].next(), ir[op].block()) {
            self.unended.push((block, op));
            self.has_changed_blocks = true;
        }
    }
}
