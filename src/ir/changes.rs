//! What differs between two states of the IR.

use super::history::{Made, Swap};
use super::{Edit, Ir, OpId, Use};
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

/// The net effect of a step. No op is in more than one of `added`, `removed` and the rest.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Changes {
    /// Ops that were not there before.
    pub added: Vec<OpId>,
    /// With the ops that were inside them.
    pub removed: Vec<OpId>,
    /// Operands that use another value.
    pub rewired: Vec<Use>,
    /// Ops whose attributes, types, successors or blocks differ; in a diff, also their names.
    pub changed: Vec<OpId>,
    /// Ops that stand in another place.
    pub moved: Vec<OpId>,
}

impl Changes {
    /// Whether nothing differs.
    pub fn is_empty(&self) -> bool {
        *self == Changes::default()
    }

    /// The ops that stay, but changed, moved or with other operands. Each comes once.
    pub fn altered(&self) -> impl ExactSizeIterator<Item = OpId> + use<> {
        let rewired = self.rewired.iter().map(|at| at.op);
        let ops = self.changed.iter().chain(&self.moved).copied().chain(rewired);
        ops.collect::<IndexSet<_, FxBuildHasher>>().into_iter()
    }

    /// How many ops were added, removed and altered.
    pub fn counts(&self) -> [usize; 3] {
        [self.added.len(), self.removed.len(), self.altered().len()]
    }

    /// The effect of `edits`, which must be the latest in force.
    pub fn of(ir: &Ir, edits: &[Edit]) -> Self {
        type Set<T> = IndexSet<T, FxBuildHasher>;
        let (mut added, mut placed, mut rewired) = (Set::default(), Set::default(), Set::default());
        let (mut changed, mut moved) = (Set::default(), Set::default());
        for edit in edits {
            match edit.0 {
                Swap::Create { made: Made::Op(op), .. } => _ = added.insert(op),
                Swap::Position { op, is_move: true, .. } => _ = moved.insert(op),
                Swap::Position { op, .. } => placed.extend(ir.walk(op)),
                Swap::Block { block, is_move, position, .. } => {
                    placed.extend(ir.ops_in(block).flat_map(|op| ir.walk(op)));
                    if is_move {
                        moved.extend(ir.ops_in(block));
                        changed.extend(
                            ir.block_owner(block).into_iter().chain(position.and_then(|(region, _)| ir[region].op())),
                        );
                    }
                }
                Swap::Operand { at, .. } => _ = rewired.insert(at),
                Swap::Attrs { op, .. } | Swap::Operands { op, .. } => _ = changed.insert(op),
                Swap::Type { value, .. } => {
                    changed.extend(ir[value].defining_op().or_else(|| ir.block_owner(ir.defining_block(value)?)))
                }
                Swap::Arguments { block, .. } => changed.extend(ir.block_owner(block)),
                Swap::Create { .. } | Swap::Link { .. } | Swap::Name { .. } => {}
            }
        }
        let stays = |op: &OpId| !added.contains(op) && ir.is_live(*op);
        Changes {
            added: added.iter().copied().filter(|&op| ir.is_live(op)).collect(),
            removed: placed.into_iter().filter(|op| !added.contains(op) && !ir.is_live(*op)).collect(),
            rewired: rewired
                .into_iter()
                .filter(|at| stays(&at.op) && ir[at.op].operand(at.index as usize).is_some())
                .collect(),
            changed: changed.into_iter().filter(stays).collect(),
            moved: moved.into_iter().filter(stays).collect(),
        }
    }
}
