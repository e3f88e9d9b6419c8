//! Which ops must come along so that some chosen ones are valid in a function of their own.

use indexmap::IndexMap;
use rustc_hash::FxHashSet;

use crate::dialect::rules::FlowEnd;
use crate::dialect::{Dialects, Trait, Var};
use crate::ir::{Ir, OpId, Type, ValueId};
use crate::layout::reached;
use crate::syntax::Printed;

/// The traits and interfaces that check the op around an op.
const PARENT_TRAITS: [&str; 3] =
    ["OpTrait::HasParent", "ParallelCombiningOpInterface", "transform::StructuredOpPredicateOpTrait"];

/// `ops`, those up to `back` edges before them, and those up to `forward` edges after them.
///
/// An op with regions counts as using what they use. So a value that is used inside a loop leads to the whole loop.
pub fn within_reach(ir: &Ir, ops: &[OpId], back: u32, forward: u32) -> Vec<OpId> {
    let producers = |op: OpId| free_values(ir, op).into_iter().filter_map(|value| ir[value].defining_op()).collect();
    let users = |op: OpId| {
        let beside = |user: OpId| outward(ir, user).find(|&outer| ir.parent(outer) == ir.parent(op)).unwrap_or(user);
        ir[op].results().iter().flat_map(|&value| ir.uses(value)).map(|at| beside(at.op)).collect()
    };
    let after = reached(ops, forward, &users).split_off(ops.len());
    [reached(ops, back, &producers), after].concat()
}

/// `op` and the ops around it.
pub(super) fn outward(ir: &Ir, op: OpId) -> impl Iterator<Item = OpId> {
    [op].into_iter().chain(ir.ancestors(op))
}

/// The values that `op` or the ops in it use, and that are not defined in its regions.
pub(super) fn free_values(ir: &Ir, op: OpId) -> Vec<ValueId> {
    let is_inside = |value: ValueId| {
        let owner = ir.defining_block(value).and_then(|block| ir.block_owner(block));
        owner.is_some_and(|owner| outward(ir, owner).any(|outer| outer == op))
    };
    ir.walk(op).flat_map(|inner| ir[inner].operands()).filter(|&value| !is_inside(value)).collect()
}

/// Ops of one function that become the body of another.
pub(super) struct Body {
    /// None is inside another, and each comes after those whose results it uses.
    pub ops: Vec<OpId>,
    /// The op that they are all in and cannot do without, as an island needs its graph. It is written anew around them.
    pub frame: Option<OpId>,
}

#[derive(Default)]
pub(super) struct Cut {
    /// By the function or module that they are from.
    pub bodies: IndexMap<OpId, Body>,
    /// Functions, other symbols and modules, which are taken as they are.
    pub whole: Vec<OpId>,
}

pub(super) struct Cutter<'a> {
    pub ir: &'a Ir,
    pub dialects: &'a Dialects,
    pub printed: &'a Printed,
}

impl Cutter<'_> {
    pub fn has(&self, op: OpId, wanted: Trait) -> bool {
        self.dialects.op_has(self.ir.op_name(op), wanted)
    }

    /// Whether it can be written again with only some of its ops.
    pub fn is_module(&self, op: OpId) -> bool {
        self.ir[op].block().is_none() || self.has(op, Trait::SymbolTable) && !self.ir[op].is_inferred()
    }

    /// `op`, or else the outermost op around it that is no module.
    pub fn member(&self, op: OpId) -> OpId {
        self.ir.ancestors(op).filter(|&outer| !self.is_module(outer)).last().unwrap_or(op)
    }

    fn is_symbol_or_module(&self, op: OpId) -> bool {
        self.is_module(op) || self.ir[op].results().is_empty() && self.ir.attr(op, "sym_name").is_some()
    }

    fn is_terminator(&self, op: OpId) -> bool {
        let data = &self.ir[op];
        // Without a table, this is all that tells one.
        let looks_so = data.next().is_none() && data.results().is_empty() && data.regions().is_empty();
        let is_unknown =
            self.dialects.op(self.ir.op_name(op)).is_none() && !self.ir.parent(op).is_some_and(|it| self.is_module(it));
        self.has(op, Trait::Terminator)
            || !data.successors().is_empty()
            || is_unknown && looks_so && data.operands().len() > 0
    }

    /// Whether the op is valid only inside the one that it is in.
    fn needs_parent(&self, op: OpId) -> bool {
        let (ir, data) = (self.ir, &self.ir[op]);
        let Some(def) = self.dialects.op(ir.op_name(op)) else { return false };
        // Such an op asks the op around it where it is, as `linalg.index` does.
        let is_position = data.operands().len() == 0
            && !def.has(Trait::ConstantLike)
            && matches!(data.results(), &[only] if ir[only].ty().is_some_and(|ty| ir[ty] == Type::Index))
            && ir.parent(op).is_some_and(|parent| !self.is_symbol_or_module(parent));
        is_position || !def.parents.is_empty() || def.implements.iter().any(|name| PARENT_TRAITS.contains(&&**name))
    }

    /// Whether another op like it can be written around any ops: it takes nothing, and gives what its block does.
    fn can_frame(&self, op: OpId) -> bool {
        let ir = self.ir;
        let blocks: Vec<_> = ir.blocks_of(op).collect();
        let is_plain = matches!(blocks[..], [only] if ir[only].args().is_empty()
            && ir[only].last().is_some_and(|end| self.has(end, Trait::ReturnLike)));
        is_plain && ir[op].operands().len() == 0 && !self.needs_parent(op) && !self.is_symbol_or_module(op)
    }

    /// The ops that hand values back to `op` or take them from it, as the two halves of `NextIteration` do.
    fn partners(&self, op: OpId) -> Vec<OpId> {
        let ir = self.ir;
        let origin = |op: OpId| {
            let def = self.dialects.op(ir.op_name(op))?;
            let mut ends = def.flows.iter().flat_map(|flow| &flow.to);
            let slot = ends
                .find_map(|end| if let FlowEnd::Origin(Var::Operand(slot)) = end.place { Some(slot) } else { None })?;
            ir[ir[op].operand(def.operand_ranges(ir, op)?.get(slot)?.start)?].defining_op()
        };
        let users = ir[op].results().iter().flat_map(|&value| ir.uses(value)).map(|at| at.op);
        users.filter(|&user| origin(user) == Some(op)).chain(origin(op)).collect()
    }

    /// The nearest op, from `op` outward, that has a text of its own.
    fn written(&self, op: OpId) -> OpId {
        let ir = self.ir;
        let has_lines =
            |op: OpId| ir[op].block().is_none_or(|block| ir[block].body().is_some() || self.is_module_body(op));
        outward(ir, op)
            .find(|&op| self.printed.ops.contains_key(op) && has_lines(op))
            .or(outward(ir, op).last())
            .unwrap_or(op)
    }

    fn is_module_body(&self, op: OpId) -> bool {
        self.ir.parent(op).is_some_and(|parent| self.is_module(parent))
    }

    pub fn cut(&self, chosen: &[OpId]) -> Cut {
        let ir = self.ir;
        let mut ops: FxHashSet<_> = chosen.iter().map(|&op| self.written(op)).collect();
        // A function ends with a terminator of its own, so one that is chosen alone stands for what it is given.
        let ends: Vec<_> = ops.extract_if(|&op| self.is_terminator(op)).collect();
        if ops.is_empty() {
            ops.extend(ends.iter().flat_map(|&end| ir[end].operands()).filter_map(|value| ir[value].defining_op()));
            ops.retain(|&op| !self.is_terminator(op));
        }
        if ops.is_empty() {
            ops.extend(ends.iter().filter_map(|&end| ir.parent(end)).map(|op| self.written(op)));
        }
        let mut cut = Cut::default();
        loop {
            ops.extend(ops.clone().into_iter().flat_map(|op| self.partners(op)));
            cut.bodies.clear();
            cut.whole.clear();
            for op in ir.all_ops().filter(|op| ops.contains(op) && !ir.ancestors(*op).any(|outer| ops.contains(&outer)))
            {
                match ir.ancestors(op).find(|&outer| self.is_symbol_or_module(outer)) {
                    Some(home) if !self.is_symbol_or_module(op) => {
                        cut.bodies.entry(home).or_insert(Body { ops: Vec::new(), frame: None }).ops.push(op);
                    }
                    _ => cut.whole.push(op),
                }
            }
            let more: Vec<_> = cut.bodies.values_mut().flat_map(|body| self.settle(body)).collect();
            if more.is_empty() {
                break;
            }
            ops.extend(more);
        }
        for body in cut.bodies.values_mut() {
            body.ops = in_order_of_use(ir, &body.ops);
        }
        cut
    }

    /// Gives `body` its frame. If that is not enough, gives the ops around its own that must be taken in their place.
    fn settle(&self, body: &mut Body) -> Vec<OpId> {
        let ir = self.ir;
        let needy = body.ops.iter().filter(|&&op| self.needs_parent(op) || self.is_terminator(op));
        let Some(parent) = needy.filter_map(|&op| ir.parent(op)).next() else { return Vec::new() };
        let child = |&op: &OpId| outward(ir, op).find(|&outer| ir.parent(outer) == Some(parent));
        let children: Option<Vec<_>> = body.ops.iter().map(child).collect();
        match children.filter(|all| self.can_frame(parent) && !all.iter().any(|&op| self.is_terminator(op))) {
            Some(children) => {
                body.frame = Some(parent);
                children.into_iter().zip(&body.ops).filter(|(child, op)| child != *op).map(|(child, _)| child).collect()
            }
            None => vec![self.written(parent)],
        }
    }
}

/// The written order, but where blocks are written before those that they are reached from.
fn in_order_of_use(ir: &Ir, ops: &[OpId]) -> Vec<OpId> {
    let mut waiting: FxHashSet<_> = ops.iter().copied().collect();
    let mut ordered = Vec::new();
    let mut stack: Vec<_> = ops.iter().rev().map(|&op| (op, false)).collect();
    while let Some((op, is_ready)) = stack.pop() {
        if is_ready {
            ordered.push(op);
        } else if waiting.remove(&op) {
            stack.push((op, true));
            let producers = free_values(ir, op).into_iter().rev().filter_map(|value| ir[value].defining_op());
            stack.extend(producers.map(|producer| (producer, false)));
        }
    }
    ordered
}
