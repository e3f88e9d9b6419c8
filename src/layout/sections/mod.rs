//! The overview of a large block: its ops, in written order, cut into sections that one box each stands for.
//!
//! `sequence` lists the ops and how they are wired, `repeats` finds the stretches that follow themselves, `parts` cuts
//! the rest where few values cross, and `caption` says what a box holds. A section is a stretch of the text, so
//! sections feed each other in no cycle that the ops do not have.

mod caption;
mod parts;
mod repeats;
mod sequence;

use rustc_hash::{FxHashMap, FxHashSet};

use super::describe::clip;
use super::subject::{Group, GroupKind};
use super::{Describer, View};
use crate::analysis::symbol_name;
use crate::dialect::{Dialects, Trait};
use crate::ir::{BlockId, Def, Ir, OpId, ValueId};
use crate::source::count;
use parts::Part;
use sequence::Sequence;

/// A block with more ops than this, not counting symbols, is large.
pub(super) const LARGE: usize = 200;

fn is_large(ir: &Ir, block: BlockId) -> bool {
    ir.ops_in(block).filter(|&op| symbol_name(ir, op).is_none()).nth(LARGE).is_some()
}

/// Whether a block under `root` is large enough to be shown in sections.
pub fn has_sections(ir: &Ir, root: OpId) -> bool {
    ir.walk(root).flat_map(|op| ir.blocks_of(op)).any(|block| is_large(ir, block))
}

/// How a block is shown in sections.
#[derive(Default)]
pub(super) struct Sections {
    /// The folded ones, and the chains that prepare a parameter in the open ones.
    pub groups: Vec<Group>,
    /// For the ops of an open copy, how each differs from its like in the first.
    pub notes: FxHashMap<OpId, String>,
}

pub(super) fn of(describer: &Describer, view: &View, block: BlockId) -> Sections {
    let ir = describer.ir;
    let mut sections = Sections::default();
    let Some(opened) = view.opened() else { return sections };
    if !is_large(ir, block) {
        let functions = lesser_functions(ir, block);
        sections.groups.extend(is_closed(&functions, opened).then(|| functions_group(ir, functions)));
        return sections;
    }
    let sequence = Sequence::new(describer, block);
    for part in sequence.parts(opened) {
        if !part.is_open {
            sections.groups.push(sequence.group(&part));
            continue;
        }
        let chains = closed_chains(&sequence, &part, opened);
        sections.groups.extend(chains.into_iter().map(|chain| chain_group(describer, chain)));
        if let Some(first_copy) = &part.first_copy {
            let note = |step| Some((sequence.op(step), sequence.difference(step, first_copy)?));
            sections.notes.extend(part.steps.clone().filter_map(note));
        }
    }
    sections
}

fn closed_chains(sequence: &Sequence, part: &Part, opened: &FxHashSet<OpId>) -> Vec<(ValueId, Vec<OpId>)> {
    let chains = sequence.ops_of(&part.steps).iter().filter_map(|&op| parameter_chain(sequence.describer, op));
    chains.filter(|(_, ops)| is_closed(ops, opened)).collect()
}

fn is_closed(ops: &[OpId], opened: &FxHashSet<OpId>) -> bool {
    !ops.is_empty() && !ops.iter().any(|op| opened.contains(op))
}

/// The small functions that stand beside a large one, if there are several.
fn lesser_functions(ir: &Ir, block: BlockId) -> Vec<OpId> {
    let functions = ir.ops_in(block).filter(|&op| symbol_name(ir, op).is_some() && !ir[op].regions().is_empty());
    let (large, small): (Vec<_>, Vec<_>) = functions.partition(|&op| has_sections(ir, op));
    if large.is_empty() || small.len() < 2 { Vec::new() } else { small }
}

fn functions_group(ir: &Ir, members: Vec<OpId>) -> Group {
    const NAMED: usize = 8;
    let names =
        members.iter().take(NAMED).map(|&op| clip(&format!("@{}", symbol_name(ir, op).unwrap_or_default()), 16));
    let lines: Vec<_> = names.chain((members.len() > NAMED).then(|| "…".into())).collect();
    Group::new(GroupKind::Functions, count(members.len(), "function"), lines.join("\n"), members)
}

/// Whether `op` only gives its first operand another shape or type.
fn prepares(describer: &Describer, op: OpId) -> bool {
    let ir = describer.ir;
    let is_constant = |value: ValueId| ir[value].defining_op().is_some_and(|op| describer.chip_constant(op).is_some());
    ir[op].results().len() == 1
        && [Trait::Repeats, Trait::Cast, Trait::Reshapes].into_iter().any(|wanted| describer.has(op, wanted))
        && ir[op].operands().skip(1).all(is_constant)
}

/// If `first` begins to prepare an argument of a function: that, and the ops that hand it on to one another alone.
fn parameter_chain(describer: &Describer, first: OpId) -> Option<(ValueId, Vec<OpId>)> {
    const LONGEST: usize = 6;
    let ir = describer.ir;
    let parameter = ir[first].operand(0).filter(|_| prepares(describer, first))?;
    let Def::Argument(block, _) = ir[parameter].def() else { return None };
    symbol_name(ir, ir.block_owner(block)?)?;
    let next = |&op: &OpId| {
        let mut uses = ir.uses(ir[op].results()[0]);
        let user = uses.next().filter(|_| uses.next().is_none())?.op;

        (ir[op].block() == ir[user].block() && prepares(describer, user)).then_some(user)
    };
    Some((parameter, std::iter::successors(Some(first), next).take(LONGEST).collect()))
}

fn chain_group(describer: &Describer, (parameter, members): (ValueId, Vec<OpId>)) -> Group {
    let ir = describer.ir;
    let mut names: Vec<_> = members.iter().map(|&op| caption::bare_name(ir, op)).collect();
    names.dedup();
    Group::new(GroupKind::Parameter(parameter), describer.value_name(parameter), clip(&names.join(", "), 32), members)
}

impl View {
    /// The ops whose sections are open, if the picture has sections.
    pub(super) fn opened(&self) -> Option<&FxHashSet<OpId>> {
        let is_narrowed = self.only.is_some() || self.open_scopes.is_some() || self.options.control_flow;
        self.open_sections.as_ref().filter(|_| !is_narrowed)
    }

    /// If a box stands for `op` in its own block, what to add to [`open_sections`](Self::open_sections) to open it by as
    /// little as can be. A repeat opens at its first copy, or at the one copy that is unlike the others.
    pub fn key_of_box(&self, ir: &Ir, dialects: &Dialects, op: OpId) -> Option<OpId> {
        let block = ir[op].block().filter(|_| op != self.root)?;
        let opened = self.opened()?;
        if !is_large(ir, block) {
            let functions = lesser_functions(ir, block);
            return (functions.contains(&op) && is_closed(&functions, opened)).then_some(op);
        }
        let describer = Describer::new(ir, dialects, self.options);
        let sequence = Sequence::new(&describer, block);
        for part in sequence.parts(opened) {
            if part.is_open && closed_chains(&sequence, &part, opened).iter().any(|(_, ops)| ops.contains(&op)) {
                return Some(op);
            }
            if !part.is_open && sequence.ops_of(&part.steps).contains(&op) {
                let mut ops = sequence.odd_step(&part).into_iter().chain(part.steps).map(|step| sequence.op(step));
                return Some(ops.find(|&op| !prepares(&describer, op)).unwrap_or(op));
            }
        }
        None
    }

    /// What to add to [`open_sections`](Self::open_sections) for `op` to be seen. Nothing, if it is.
    pub fn keys_to(&self, ir: &Ir, dialects: &Dialects, op: OpId) -> Vec<OpId> {
        let describer = Describer::new(ir, dialects, self.options);
        let first_user = |&op: &OpId| {
            describer.chip_constant(op)?;
            Some(ir.uses(ir[op].results()[0]).last()?.op)
        };
        // A chip is seen on its user.
        let op = ir.parent(op).filter(|&parent| describer.wrapped(parent).is_some()).unwrap_or(op);
        let op = std::iter::successors(Some(op), first_user).take(8).last().unwrap_or(op);
        let around: Vec<_> = [op].into_iter().chain(ir.ancestors(op)).take_while(|&op| op != self.root).collect();
        if around.iter().any(|&op| self.key_of_box(ir, dialects, op).is_some()) { around } else { Vec::new() }
    }

    /// The ops of the smallest open section of its own block that has `op`. Without one, none.
    pub fn open_section(&self, ir: &Ir, dialects: &Dialects, op: OpId) -> Vec<OpId> {
        let Some((block, opened)) = ir[op].block().zip(self.opened()) else { return Vec::new() };
        if !is_large(ir, block) {
            return Some(lesser_functions(ir, block)).filter(|ops| ops.contains(&op)).unwrap_or_default();
        }
        let describer = Describer::new(ir, dialects, self.options);
        let sequence = Sequence::new(&describer, block);
        let parts = sequence.parts(opened);
        let mut open = parts.iter().filter(|part| part.is_open).map(|part| sequence.ops_of(&part.steps));
        open.find(|ops| ops.contains(&op)).unwrap_or_default().to_vec()
    }
}
