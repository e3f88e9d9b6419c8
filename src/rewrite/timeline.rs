//! A run of patterns on one IR, which can be walked in both directions and forked.

use std::rc::Rc;

use super::cse::KnownOps;
use super::driver::Driver;
use super::engine::Engine;
use super::explanation::Binding;
use super::pattern::{Legality, Patterns};
use super::rewriter::Deferred;
use super::stage::{DriverKind, Stage};
use super::step::{End, EndKind, Move, Options, Skipped, Step, StepKind};
use crate::analysis::Dominance;
use crate::dialect::Dialects;
use crate::ir::{Changes, Ir, OpId, Origin};

/// The history of a run, and the driver that extends it.
///
/// Every method takes the IR that [`Timeline::new`] was given, which nothing else may edit meanwhile. A run depends
/// only on the text, the patterns, the options and the moves picked by hand, so those are enough to replay it.
pub struct Timeline {
    pub(super) engine: Engine,
    branch: Branch,
    position: usize,
}

/// Steps, and how to go on after them.
#[derive(Default)]
struct Branch {
    steps: Vec<Step>,
    driver: Driver,
    end: Option<End>,
    /// The futures that choices have set aside, each with the position at which it leaves.
    forks: Vec<(usize, Branch)>,
}

/// What came of [`Timeline::advance`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    /// One more step is in force.
    Stepped,
    /// No step yet; call again.
    Searching,
    /// See [`Timeline::end`].
    Ended,
}

impl Timeline {
    /// A run at step 0. No step is sought until it is asked for.
    pub fn new(ir: &mut Ir, dialects: &Dialects, patterns: Rc<Patterns>, options: Options) -> Self {
        Timeline { engine: Engine::new(ir, dialects, patterns, options), branch: Branch::default(), position: 0 }
    }

    /// The patterns that it runs.
    pub fn patterns(&self) -> &Patterns {
        &self.engine.patterns
    }

    /// The switches that it runs with.
    pub fn options(&self) -> &Options {
        &self.engine.options
    }

    /// The steps found so far, in force or not.
    pub fn steps(&self) -> &[Step] {
        &self.branch.steps
    }

    /// With what they have put off, in a dialect conversion.
    pub(super) fn steps_in_force(&mut self) -> (&mut [Step], &Deferred) {
        (&mut self.branch.steps[..self.position], &self.engine.pending)
    }

    /// How many steps are in force.
    pub fn position(&self) -> usize {
        self.position
    }

    /// Why there is nothing after the last of [`Timeline::steps`], once that is known.
    pub fn end(&self) -> Option<&End> {
        self.branch.end.as_ref()
    }

    /// The pattern's name, or words for one of the driver's own steps.
    pub fn title(&self, kind: StepKind) -> &str {
        self.engine.title(kind)
    }

    /// Goes one step forward, looking at no more than `visits` ops to find it.
    pub fn advance(&mut self, ir: &mut Ir, visits: usize) -> Progress {
        let Branch { steps, driver, end, .. } = &mut self.branch;
        if self.position < steps.len() {
            self.seek(ir, self.position + 1);
            return Progress::Stepped;
        } else if end.is_some() {
            return Progress::Ended;
        }
        match driver.next(&mut self.engine, ir, steps, visits) {
            Ok(Some(step)) => {
                steps.push(step);
                self.position += 1;
                Progress::Stepped
            }
            Ok(None) => Progress::Searching,
            Err(reason) => {
                *end = Some(reason);
                Progress::Ended
            }
        }
    }

    /// Goes one step forward; false at the end.
    pub fn step(&mut self, ir: &mut Ir) -> bool {
        std::iter::repeat_with(|| self.advance(ir, usize::MAX)).find(|&it| it != Progress::Searching)
            == Some(Progress::Stepped)
    }

    /// Goes to the state after `position` steps, or after the last one found.
    pub fn seek(&mut self, ir: &mut Ir, position: usize) {
        let steps = &mut self.branch.steps;
        let position = position.min(steps.len());
        let pending = &mut self.engine.pending;
        for step in steps[position.min(self.position)..self.position].iter_mut().rev() {
            ir.undo(&mut step.edits);
            step.deferred.iter().for_each(|deferred| pending.pop(deferred));
        }
        for step in &mut steps[self.position..position.max(self.position)] {
            ir.redo(&mut step.edits);
            step.deferred.iter().for_each(|deferred| pending.push(deferred));
        }
        self.position = position;
        let next = steps.get(position).map(|step| step.stage).or(self.branch.driver.stage);
        self.engine.stage = next.or(steps.last().map(|step| step.stage)).unwrap_or(0);
        self.engine.dominance = Dominance::default();
    }

    /// Takes back every step and frees what they made.
    pub fn abandon(mut self, ir: &mut Ir) {
        self.seek(ir, 0);
        self.branch.discard(ir);
    }

    /// What the last step in force changed.
    pub fn changes(&self, ir: &Ir) -> Changes {
        self.steps()[..self.position].last().map(|step| Changes::of(ir, &step.edits)).unwrap_or_default()
    }

    /// The variables of a pattern that matches here. Those of a step are found at the position before it.
    pub fn bindings(&mut self, ir: &mut Ir, Move { kind, root }: Move) -> Vec<Binding> {
        let id = kind.pattern().filter(|&id| id < self.patterns().all().len() && ir.is_live(root));
        id.map(|id| self.engine.explain(ir, id, root, &|_, _| None).bindings).unwrap_or_default()
    }

    /// The number of the stage that the next step is in, and that stage.
    pub fn stage(&self) -> (usize, &Stage) {
        (self.engine.stage, self.engine.stage())
    }

    /// During a dialect conversion, the ops that its target calls illegal and that nothing has replaced yet.
    pub fn illegal_ops(&mut self, ir: &mut Ir) -> Vec<OpId> {
        let driver = self.engine.stage().driver;
        let mut ops: Vec<_> = ir.all_ops().filter(|&op| driver.is_conversion() && ir[op].block().is_some()).collect();
        ops.retain(|&op| match self.engine.legality(ir, op, ir[op].origin() == Origin::Created) {
            Ok(Legality::Unknown) => driver == DriverKind::FullConversion,
            legality => legality == Ok(Legality::Illegal),
        });
        ops
    }

    /// During a dialect conversion, the ops that it has replaced or erased, which stay in the IR until it is committed.
    pub fn replaced_ops(&self, ir: &Ir) -> Vec<OpId> {
        self.engine.pending.replaced.keys().copied().filter(|&op| ir.is_live(op)).collect()
    }

    /// The patterns that have come to something that irscope lacks, each at the first op where it did.
    pub fn skipped(&self) -> &[Skipped] {
        &self.engine.skipped
    }

    /// Set if the target of a conversion could not be run, and the run has gone on without its answer.
    pub fn assumption(&self) -> Option<&crate::source::Diagnostic> {
        self.engine.assumption.as_ref()
    }

    /// Every step that could be taken here, in written order.
    pub fn moves(&mut self, ir: &mut Ir) -> Vec<Move> {
        let ops: Vec<_> = ir.all_ops().filter(|&op| ir[op].block().is_some()).collect();
        let mut known = KnownOps::default();
        let mut moves = Vec::new();
        ops.into_iter().for_each(|op| self.engine.moves_at(ir, op, &mut known, &mut moves));
        moves
    }

    /// Takes a step of the caller's choice. The steps that followed are set aside, and the driver starts a new sweep.
    /// On an error nothing has changed.
    pub fn choose(&mut self, ir: &mut Ir, chosen: Move) -> Result<(), End> {
        let Some(attempt) = self.engine.apply_move(ir, chosen)? else {
            return Err(End {
                kind: EndKind::Refused,
                message: "that step cannot be taken here".to_owned(),
                span: None,
                op: None,
            });
        };
        let step = self.engine.keep(ir, attempt, &mut Default::default());
        let future = self.split_off();
        self.branch.forks.push((self.position, future));
        self.branch.steps.push(Step { manual: true, ..step });
        self.position += 1;
        Ok(())
    }

    /// The position of the latest choice.
    pub fn fork(&self) -> Option<usize> {
        self.branch.forks.last().map(|&(position, _)| position)
    }

    /// Goes back to before the latest choice, and restores the steps that it set aside.
    pub fn unfork(&mut self, ir: &mut Ir) {
        let Some((position, Branch { steps, driver, end, forks })) = self.branch.forks.pop() else { return };
        self.seek(ir, position);
        self.split_off().discard(ir);
        self.branch.steps.extend(steps);
        self.branch.forks.extend(forks);
        self.branch.driver = driver;
        self.branch.end = end;
    }

    fn split_off(&mut self) -> Branch {
        let Branch { steps, driver, end, forks } = &mut self.branch;
        let earlier = forks.partition_point(|&(position, _)| position < self.position);
        Branch {
            steps: steps.split_off(self.position),
            driver: std::mem::take(driver),
            end: end.take(),
            forks: forks.split_off(earlier),
        }
    }

    /// The index of the step that made `op`.
    pub fn made_by(&self, op: OpId) -> Option<usize> {
        self.steps().iter().position(|step| step.created.contains(&op))
    }

    /// The index of the step that erases `op`, among those found so far.
    pub fn erased_by(&self, op: OpId) -> Option<usize> {
        self.steps().iter().position(|step| step.erased.contains(&op))
    }

    /// How many edits the history holds, which is what its memory grows with.
    pub fn edits(&self) -> usize {
        self.steps().iter().map(|step| step.edits.len()).sum()
    }
}

impl Branch {
    fn discard(self, ir: &mut Ir) {
        let mut branches = vec![self];
        while let Some(Branch { steps, forks, .. }) = branches.pop() {
            steps.into_iter().for_each(|step| ir.discard(step.edits));
            branches.extend(forks.into_iter().map(|(_, branch)| branch));
        }
    }
}
