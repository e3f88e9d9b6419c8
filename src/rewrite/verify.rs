//! Checks the ops that one step touched, and only those.

use std::cell::LazyCell;
use std::hash::{Hash, Hasher};

use rustc_hash::{FxHashMap, FxHashSet, FxHasher};

use super::bound::value_text;
use super::rewriter::Record;
use crate::analysis::{Dominance, Finding, Violation, verify_signature};
use crate::dialect::{Arity, Dialects, OpDef, Slot, Trait, TypeRule, broadcast};
use crate::ir::{Dim, Edit, Ir, OpId, TypeId, Use, ValueId};
use crate::source::Severity;

pub(super) struct Verifier<'a> {
    pub ir: &'a mut Ir,
    pub dialects: &'a Dialects,
    pub dominance: &'a mut Dominance,
    /// The [`signature`] of each new op that was found well formed.
    pub sound: &'a mut FxHashSet<u64>,
}

impl Verifier<'_> {
    /// The first thing broken by the step whose `edits` are in force, and that had matched the ops `matched`.
    pub fn check(&mut self, record: &Record, matched: &[OpId], edits: &mut [Edit]) -> Option<Finding> {
        if record.has_only_erased() {
            return None;
        }
        let problem = self.changed_type(record).or_else(|| self.bad_use(record, matched, edits));
        problem.or_else(|| self.misshapen_op(record, matched)).or_else(|| self.misplaced_terminator(record))
    }

    fn changed_type(&self, record: &Record) -> Option<Finding> {
        let ir = &*self.ir;
        // Its table says whether the new types fit.
        let is_retyped_on_purpose = |op| {
            record.modified.contains(&op) && record.reshaped.contains(&op) && self.dialects.op(ir.op_name(op)).is_some()
        };
        // An operand may be set twice in one step, and only what it was at first counts.
        let firsts = LazyCell::new(|| record.rewired.iter().rev().copied().collect::<FxHashMap<_, _>>());
        record.rewired.iter().find_map(|&(at, old)| {
            let new = ir[at.op].operand(at.index as usize)?;
            let was = record.retyped.iter().find(|it| it.0 == old).map_or(ir[old].ty(), |it| it.1)?;
            let is = ir[new].ty()?;
            if was == is
                || firsts.get(&at) != Some(&old)
                || ir[old].type_is_guess()
                || ir[new].type_is_guess()
                || !ir.is_live(at.op)
                || is_retyped_on_purpose(at.op)
                || self.still_broadcasts(at.op, was, is)
                || self.takes_any_size(at.op, was, is)
            {
                return None;
            }
            let (user, was, is) = (ir.op_name(at.op), ir.context.quoted_type(was), ir.context.quoted_type(is));
            let message = format!("operand {} of {user} changes type, from {was} to {is}", at.index);
            let severity = if self.surely_refuses(at.op) { Severity::Error } else { Severity::Warning };
            Some(Finding { severity, ..Finding::error(at.op, Some(at.index), message) })
        })
    }

    /// Whether its table is enough to tell that `op` cannot take an operand of another type. Else only its own verifier can.
    fn surely_refuses(&self, op: OpId) -> bool {
        let hands_on = |def: &OpDef| !def.flows.is_empty() || def.has(Trait::Terminator);
        self.dialects.op(self.ir.op_name(op)).is_some_and(hands_on)
            || verify_signature(self.ir, self.dialects, op).is_some()
    }

    /// A size may become known or unknown, for an op that hands no value on and whose table ties no types together.
    fn takes_any_size(&self, op: OpId, was: TypeId, is: TypeId) -> bool {
        let context = &self.ir.context;
        let Some((def, (was, is))) =
            self.dialects.op(self.ir.op_name(op)).zip(context.shaped(was).zip(context.shaped(is)))
        else {
            return false;
        };
        let agree = |a: &Dim, b: &Dim| a == b || [a, b].contains(&&Dim::Dynamic);
        let shapes = was.shape.as_ref().zip(is.shape.as_ref());
        let is_free = def.flows.is_empty()
            && !def.has(Trait::Terminator)
            && !def.type_rules.iter().any(|rule| matches!(rule, TypeRule::Same(_)));
        is_free
            && (was.kind, was.element, &was.parameters) == (is.kind, is.element, &is.parameters)
            && shapes.is_none_or(|(a, b)| a.len() == b.len() && a.iter().zip(b).all(|(a, b)| agree(a, b)))
    }

    /// An op that broadcasts takes an operand of another shape, as long as all still give the shape of its result.
    fn still_broadcasts(&self, op: OpId, was: TypeId, is: TypeId) -> bool {
        let (ir, context) = (&*self.ir, &self.ir.context);
        let shape = |value: ValueId| context.shaped(ir[value].ty()?)?.shape.as_deref();
        let all = || ir[op].operands().try_fold(Box::default(), |all: Box<[_]>, value| broadcast(&all, shape(value)?));
        self.dialects.op_has(ir.op_name(op), Trait::Broadcastable)
            && context.element_type(was) == context.element_type(is)
            && all().is_some_and(|all| ir[op].results().iter().all(|&result| shape(result) == Some(&all)))
    }

    fn bad_use(&mut self, record: &Record, matched: &[OpId], edits: &mut [Edit]) -> Option<Finding> {
        let ir = &*self.ir;
        let within_moved = record.moved.iter().flat_map(|&op| ir.walk(op));
        let uses = (record.rewired.iter().map(|&(at, _)| at))
            .chain(
                record
                    .created
                    .iter()
                    .chain(&record.reshaped)
                    .copied()
                    .chain(within_moved)
                    .flat_map(|op| operands(ir, op)),
            )
            .chain(record.moved.iter().flat_map(|&op| ir[op].results()).flat_map(|&value| ir.uses(value)));
        let (at, violation) = first_violation(ir, self.dialects, self.dominance, uses)?;

        // A fault that was there already, and that the step only passes on, is not the step's.
        self.ir.undo(edits);
        let ir = &*self.ir;
        let before = std::iter::once(at).chain(matched.iter().flat_map(|&op| operands(ir, op)));
        let inherited = first_violation(ir, self.dialects, &mut Dominance::default(), before).is_some();
        self.ir.redo(edits);

        let ir = &*self.ir;
        let (user, value) = (ir.op_name(at.op), value_text(ir, ir[at.op].operand(at.index as usize)?));
        let how = match violation {
            Violation::NotDominated => "before its definition".to_owned(),
            Violation::OutOfScope => "outside the region that defines it".to_owned(),
            Violation::Isolated(op) => format!("inside {}, which is isolated from above", ir.op_name(op)),
        };
        let message = format!("{user} uses {value} (operand {}) {how}", at.index);
        (!inherited).then_some(Finding::error(at.op, Some(at.index), message))
    }

    fn misshapen_op(&mut self, record: &Record, matched: &[OpId]) -> Option<Finding> {
        let (ir, dialects) = (&*self.ir, self.dialects);
        record.created.iter().chain(&record.reshaped).filter(|&&op| ir.is_live(op)).find_map(|&op| {
            let signature = Some(signature(ir, op)).filter(|signature| !self.sound.contains(signature))?;
            let def = dialects.op(ir.op_name(op))?;
            let needs = [
                (&def.regions, ir[op].regions().len(), "region"),
                (&def.successors, ir[op].successors().len(), "successors"),
            ];
            let is_lacking = |(slots, count, _): &(&Vec<Slot>, usize, _)| {
                slots.iter().filter(|slot| slot.arity == Arity::One).count() > *count
            };
            if let Some((.., lack)) = needs.into_iter().find(is_lacking) {
                return Some(Finding::error(op, None, format!("the new {} lacks its {lack}", ir.op_name(op))));
            }
            let finding = verify_signature(ir, dialects, op).map(|it| Finding { severity: Severity::Error, ..it });
            self.sound.extend(finding.is_none().then_some(signature));
            finding.filter(|_| matched.iter().all(|&old| old == op || verify_signature(ir, dialects, old).is_none()))
        })
    }

    fn misplaced_terminator(&self, record: &Record) -> Option<Finding> {
        let ir = &*self.ir;
        let is_terminator = |op: OpId| self.dialects.op_has(ir.op_name(op), Trait::Terminator);
        let problem = |op, message| Some(Finding::error(op, None, message));
        for &(block, last) in record.unended.iter().filter(|&&(_, last)| is_terminator(last)) {
            // An op that no table describes may be a terminator, if the step has put it there.
            let may_end =
                |op| is_terminator(op) || record.created.contains(&op) && self.dialects.op(ir.op_name(op)).is_none();
            if let Some(owner) = ir.block_owner(block).filter(|&owner| ir.is_live(owner))
                && !ir[block].last().is_some_and(may_end)
            {
                return problem(
                    owner,
                    format!("a block of {} loses its terminator, {}", ir.op_name(owner), ir.op_name(last)),
                );
            }
        }
        let placed = record.created.iter().chain(&record.moved).filter(|&&op| ir.is_live(op));
        let pairs = placed.flat_map(|&op| [ir[op].previous().zip(Some(op)), Some(op).zip(ir[op].next())]).flatten();
        let (end, after) = pairs.into_iter().find(|&(first, _)| is_terminator(first))?;
        problem(after, format!("{} comes after the terminator {}", ir.op_name(after), ir.op_name(end)))
    }
}

/// A hash of what decides whether an op is well formed. Of a typed attribute, that is only the type.
fn signature(ir: &Ir, op: OpId) -> u64 {
    let mut hasher = FxHasher::default();
    (ir[op].name(), ir[op].operands().len(), ir[op].regions().len(), ir[op].successors().len()).hash(&mut hasher);
    ir[op].operands().chain(ir[op].results().iter().copied()).for_each(|value| ir[value].ty().hash(&mut hasher));
    ir.attrs(op).for_each(|attr| (attr.name, ir.context.type_of(attr.value).ok_or(attr.value)).hash(&mut hasher));
    hasher.finish()
}

fn operands(ir: &Ir, op: OpId) -> impl Iterator<Item = Use> + use<> {
    (0..ir[op].operands().len() as u32).map(move |index| Use { op, index })
}

fn first_violation(
    ir: &Ir,
    dialects: &Dialects,
    dominance: &mut Dominance,
    mut uses: impl Iterator<Item = Use>,
) -> Option<(Use, Violation)> {
    uses.find_map(|at| {
        let violation = dominance.violation(ir, dialects, ir[at.op].operand(at.index as usize)?, at.op)?;
        ir.is_live(at.op).then_some((at, violation))
    })
}
