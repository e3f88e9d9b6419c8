//! The control-flow view: each block is its text, a line for each op, and only branches are edges.

use super::describe::Words;
use super::measure::Measurer;
use super::scene::Scene;
use super::spelled::Spelled;
use super::subject::{BlockPlan, Body, Feed, Input, OpPlan, RegionPlan, Subject};
use super::{Describer, Options, View, emit};
use crate::dialect::Dialects;
use crate::ir::{BlockId, Ir, OpId, RegionId};

/// Lays out `view` with each block as its text.
pub(super) fn listing(ir: &Ir, dialects: &Dialects, view: &View, spelled: Spelled) -> Scene {
    let describer = Describer::new(ir, dialects, Options { chips: false, ..view.options });
    let mut blocks = ir.blocks_of(view.root);
    let top = match (blocks.next(), blocks.next()) {
        (Some(block), None) if ir[view.root].block().is_none() => plan_block(&describer, view, block),
        _ => BlockPlan { items: vec![(plan_op(&describer, view, view.root), 0)], arguments_on_top: false },
    };
    let mut words = Words::new(&describer);
    let measured = Measurer { words: &mut words, stubbed: &Default::default(), spelled: Some(spelled) }.block(top);
    emit::emit(&measured, words, view)
}

fn plan_block(describer: &Describer, view: &View, block: BlockId) -> BlockPlan {
    let ir = describer.ir;
    let arguments = ir[block]
        .args()
        .iter()
        .copied()
        .filter(|&value| view.only.is_none() || ir.uses(value).any(|at| view.shows(at.op)));
    let ops = ir.ops_in(block).filter(|&op| super::plan::is_planned(ir, view, op));
    let subjects = arguments.map(Subject::Argument).chain(ops.map(|op| plan_op(describer, view, op)));
    BlockPlan { items: subjects.zip(0..).collect(), arguments_on_top: false }
}

fn plan_op(describer: &Describer, view: &View, op: OpId) -> Subject {
    let ir = describer.ir;
    let wrapped = describer.wrapped(op);
    let input = |user| move |(value, operand)| Input { value, user, operand, feed: Feed::Spelled };
    let inputs = wrapped.into_iter().chain([op]).flat_map(|user| ir[user].operands().zip(0..).map(input(user)));
    let region = |&region: &RegionId| RegionPlan {
        blocks: ir[region].blocks().iter().map(|&block| (block, plan_block(describer, view, block))).collect(),
    };
    let body = match () {
        _ if wrapped.is_some() || ir.blocks_of(op).next().is_none() => Body::None,
        _ if view.is_folded(ir, op) => Body::Folded,
        _ => Body::Open(ir[op].regions().iter().map(region).collect()),
    };
    Subject::Op(OpPlan { op, inputs: inputs.collect(), captures: Vec::new(), body, group: None, note: None })
}
