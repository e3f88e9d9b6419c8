//! A pass may run several drivers, one after another, each with patterns of its own. Each such run is a stage.

use std::cmp::Reverse;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::legalization_order;
use super::pattern::{Action, Order, PatternId, Patterns};
use crate::ir::{Ir, Name, OpId};
use crate::sort::Sort;
use crate::source::Span;

/// One run of a driver.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Stage {
    /// Which driver.
    pub driver: DriverKind,
    /// The call that runs it.
    pub span: Span,
    /// How often a loop runs it again.
    pub(crate) repeats: usize,
    /// In the order in which they were added.
    pub(crate) members: Vec<Member>,
    /// The program that knows its target, and its number there.
    pub(crate) program: usize,
    pub(crate) index: usize,
}

/// The drivers of MLIR.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum DriverKind {
    /// `applyPatternsGreedily`, visiting the first op first.
    #[default]
    TopDown,
    /// The same, visiting the last op first.
    BottomUp,
    /// `applyPartialConversion`
    PartialConversion,
    /// `applyFullConversion`
    FullConversion,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Member {
    /// By its index in the program of the stage.
    Pattern(usize),
    /// All patterns that are tied to no stage, such as those of a DRR file.
    Unstaged,
    /// The one of those that has this name.
    Named(String),
}

impl DriverKind {
    /// Whether it is one of the two conversions.
    pub fn is_conversion(self) -> bool {
        matches!(self, DriverKind::PartialConversion | DriverKind::FullConversion)
    }
}

impl Patterns {
    /// In order; at least one. Patterns that no stage takes are in every greedy one, or else in one before the others.
    pub fn stages(&self) -> Vec<Stage> {
        let mut stages = self.stages.clone();
        let is_taken = stages.iter().any(|stage| stage.members.contains(&Member::Unstaged));
        if stages.is_empty() || !is_taken && self.all().iter().any(|pattern| !pattern.is_staged) {
            if stages.iter().all(|stage| stage.driver.is_conversion()) {
                stages.insert(0, Stage::default());
            }
            let greedy = stages.iter_mut().filter(|stage| !stage.driver.is_conversion());
            greedy.for_each(|stage| stage.members.push(Member::Unstaged));
        }
        stages
    }

    /// The patterns of `stage`, in the order in which MLIR tries them. `action` is that of its target.
    pub(super) fn in_order(&self, stage: &Stage, action: impl FnMut(&str) -> Option<Action>) -> Vec<PatternId> {
        let first = self.all().iter().position(|pattern| pattern.program == stage.program).unwrap_or(0);
        let mut unstaged: Vec<_> = (0..self.all().len()).filter(|&id| !self[id].is_staged).collect();
        unstaged
            .order_by_key(|&id| (self[id].program, if let Order::Added { rank } = self[id].order { rank } else { 0 }));
        let mut order = Vec::<PatternId>::new();
        for member in &stage.members {
            match member {
                Member::Pattern(index) => order.push(first + index),
                Member::Unstaged => order.extend(&unstaged),
                Member::Named(name) => order.extend(unstaged.iter().filter(|&&id| self[id].name == *name)),
            }
        }
        let mut order: Vec<_> = order.into_iter().collect::<indexmap::IndexSet<_>>().into_iter().collect();
        if stage.driver.is_conversion() {
            legalization_order::sort(self, &mut order, action);
            return order;
        }
        order.order_by_key(|&id| {
            let is_merged = matches!(self[id].order, Order::DecisionTree { .. });
            (Reverse(self[id].benefit), if is_merged { 2 } else { usize::from(self[id].is_for_any_op()) })
        });
        order
    }
}

/// The patterns of a stage, by the ops of one IR that they are tried at.
pub(super) struct Candidates {
    pub stage: Stage,
    pub all: Vec<PatternId>,
    by_root: FxHashMap<Name, Rc<[PatternId]>>,
    any_root: Rc<[PatternId]>,
}

impl Candidates {
    pub fn new(ir: &mut Ir, patterns: &Patterns, stage: Stage, all: Vec<PatternId>, enabled: &[bool]) -> Self {
        let mut root_of = |id: PatternId| patterns[id].root_name().map(|name| ir.context.name(name));
        let rooted: Vec<_> = all.iter().filter(|&&id| enabled[id]).map(|&id| (id, root_of(id))).collect();
        let at = |root| {
            let ids = rooted.iter().filter(|it| it.1.is_none() || it.1 == root).map(|it| it.0).collect();
            Rc::from(if stage.driver.is_conversion() { legalization_order::merged(patterns, ids) } else { ids })
        };
        let by_root = rooted.iter().filter_map(|it| Some((it.1?, at(it.1)))).collect();
        let any_root = at(None);
        Candidates { stage, all, by_root, any_root }
    }

    pub fn at(&self, ir: &Ir, op: OpId) -> Rc<[PatternId]> {
        self.by_root.get(&ir[op].name()).unwrap_or(&self.any_root).clone()
    }
}
