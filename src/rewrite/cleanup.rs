//! The steps that the driver takes by itself, with no pattern.

use rustc_hash::FxHashSet;

use super::rewriter::{Refusal, Rewriter};
use super::step::StepKind;
use crate::analysis::reachable_blocks;
use crate::eval::Folded;
use crate::ir::{AttrId, BlockId, Ir, NamedAttr, NewOp, OpId};
use crate::syntax;

/// Such a step at some op, with what was found out on the way to it.
pub(super) enum Cleanup {
    Dead,
    Unreachable(Vec<BlockId>),
    Fold(Folded),
    Cse(OpId),
}

impl Cleanup {
    pub fn kind(&self) -> StepKind {
        match self {
            Cleanup::Dead => StepKind::Dead,
            Cleanup::Unreachable(_) => StepKind::Unreachable,
            Cleanup::Fold(_) => StepKind::Fold,
            Cleanup::Cse(_) => StepKind::Cse,
        }
    }

    pub fn apply(self, rewriter: &mut Rewriter) -> Result<(), Refusal> {
        let root = rewriter.root();
        let results: Vec<_> = match self {
            Cleanup::Dead => return rewriter.erase(root),
            Cleanup::Unreachable(blocks) => {
                rewriter.erase_unreachable(&blocks);
                return Ok(());
            }
            Cleanup::Fold(Folded::Operand(operand)) => return rewriter.replace(root, &[operand]),
            Cleanup::Fold(Folded::Constants(name, values)) => {
                let inputs: Vec<_> =
                    rewriter.ir[root].operands().filter_map(|it| rewriter.ir[it].defining_op()).collect();
                inputs.into_iter().for_each(|op| rewriter.note_matched(op));
                let constants = values.into_iter().map(|value| create_constant(rewriter, &name, value));
                let constants: Vec<_> = constants.collect::<Result<_, _>>()?;
                constants.into_iter().map(|op| rewriter.ir[op].results()[0]).collect()
            }
            Cleanup::Cse(equivalent) => {
                rewriter.note_matched(equivalent);
                rewriter.ir[equivalent].results().to_vec()
            }
        };
        rewriter.replace(root, &results)
    }
}

fn create_constant(rewriter: &mut Rewriter, op: &str, value: AttrId) -> Result<OpId, Refusal> {
    let context = &mut rewriter.ir.context;
    let mut new = NewOp::new(context.name(op));
    let attr = NamedAttr { name: context.name("value"), value };
    new.result_types = vec![context.type_of(value)];
    new.location = rewriter.ir[rewriter.root()].location();
    syntax::set_new_attributes(rewriter.ir, rewriter.dialects.op(op), &mut new, &[attr]);
    rewriter.create(new)
}

/// The blocks of `op` that cannot be reached, unless damaged text has the others use their values.
pub(super) fn unreachable(ir: &Ir, op: OpId) -> Option<Cleanup> {
    let mut lost = Vec::new();
    for &region in ir[op].regions().iter().filter(|&&region| ir[region].blocks().len() > 1) {
        let reached: FxHashSet<_> = reachable_blocks(ir, region).into_iter().collect();
        let blocks = ir[region].blocks().iter().copied().filter(|block| !reached.contains(block));
        let values = |block: BlockId| ir.ops_in(block).flat_map(|op| ir[op].results()).chain(ir[block].args());
        let is_reached = |op: OpId| ir[op].block().is_some_and(|block| reached.contains(&block));
        let mut uses = blocks.clone().flat_map(values).flat_map(|&value| ir.uses(value));
        // Ops that are left out may branch anywhere.
        let is_whole = reached.iter().all(|&block| !ir[block].is_elided());
        if is_whole && !uses.any(|at| is_reached(at.op) || ir.ancestors(at.op).any(is_reached)) {
            lost.extend(blocks);
        }
    }
    (!lost.is_empty()).then_some(Cleanup::Unreachable(lost))
}
