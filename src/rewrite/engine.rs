//! Patterns linked to one IR: what applies at an op, and applying it.
//!
//! A match is a transaction. A pattern runs against the edit log, and the [`Attempt`] is then kept or rolled back.

use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::cleanup::{Cleanup, unreachable};
use super::cse::KnownOps;
use super::explanation::{Explanation, LineOf};
use super::pattern::{Failure, Legality, Order, Pattern, PatternId, Patterns, Runner};
use super::rewriter::{Deferred, Record, Refusal, Rewriter};
use super::stage::{Candidates, Stage};
use super::step::{End, EndKind, Move, Options, Skipped, Step, StepKind};
use super::verify::Verifier;
use super::worklist::Worklist;
use crate::analysis::{Dominance, is_dead};
use crate::dialect::Dialects;
use crate::eval;
use crate::ir::{Edit, Ir, OpId};
use crate::source::Diagnostic;

/// A step whose edits are in force, and that is not in the history yet.
pub(super) struct Attempt {
    pub kind: StepKind,
    pub root: OpId,
    pub edits: Vec<Edit>,
    record: Box<Record>,
    tied_with: Vec<PatternId>,
}

impl Attempt {
    pub fn roll_back(mut self, ir: &mut Ir) {
        ir.undo(&mut self.edits);
        ir.discard(self.edits);
    }

    pub fn deferred(&self) -> &Deferred {
        &self.record.deferred
    }

    pub fn modified_and_created(&self) -> Vec<OpId> {
        [&self.record.modified[..], &self.record.created].concat()
    }
}

pub(super) struct Engine {
    pub patterns: Rc<Patterns>,
    pub dialects: Dialects,
    pub options: Options,
    pub dominance: Dominance,
    pub enabled: Vec<bool>,
    /// For each pattern that came to something missing, the first place where it did.
    pub skipped: Vec<Skipped>,
    pub assumption: Option<Diagnostic>,
    pub runners: Vec<Box<dyn Runner>>,
    /// The number of the stage that the IR is in.
    pub stage: usize,
    pub stages: Vec<Candidates>,
    /// What the conversion steps in force have put off.
    pub pending: Deferred,
    /// An empty record from an earlier attempt, so that most need no memory of their own.
    spare: Option<Box<Record>>,
    sound: FxHashSet<u64>,
    is_tree_order_open: bool,
}

impl Engine {
    pub fn new(ir: &mut Ir, dialects: &Dialects, patterns: Rc<Patterns>, options: Options) -> Self {
        let all = patterns.all();
        let enabled: Vec<_> =
            all.iter().map(|it| it.missing.is_none() && !options.disabled.contains(&it.name)).collect();
        let merged =
            all.iter().zip(&enabled).filter(|(it, is_on)| **is_on && matches!(it.order, Order::DecisionTree { .. }));
        let mut runners: Vec<_> = patterns.programs.iter().map(|program| program.clone().link(ir, dialects)).collect();
        let candidates = |stage: Stage| {
            let rewriter = &mut Rewriter::new(ir, dialects, OpId::default());
            let order = patterns.in_order(&stage, |name| runners[stage.program].action(stage.index, name, rewriter));
            Candidates::new(rewriter.ir, &patterns, stage, order, &enabled)
        };
        let stages = patterns.stages().into_iter().map(candidates).collect();
        Engine {
            dialects: dialects.clone(),
            options,
            dominance: Dominance::default(),
            skipped: Vec::new(),
            assumption: None,
            runners,
            stage: 0,
            stages,
            pending: Deferred::default(),
            spare: None,
            sound: FxHashSet::default(),
            is_tree_order_open: merged.count() > 2,
            enabled,
            patterns,
        }
    }

    pub fn stage(&self) -> &Stage {
        &self.stages[self.stage].stage
    }

    /// With those that are switched off.
    pub fn stage_patterns(&self) -> &[PatternId] {
        &self.stages[self.stage].all
    }

    pub fn candidates(&self, ir: &Ir, op: OpId) -> Rc<[PatternId]> {
        self.stages[self.stage].at(ir, op)
    }

    /// Runs `rewrite`, which is given the runners too. If it fails, the IR is as it was.
    pub fn transact(
        &mut self,
        ir: &mut Ir,
        Move { kind, root }: Move,
        rewrite: impl FnOnce(&mut Rewriter, &mut [Box<dyn Runner>]) -> Result<(), Failure>,
    ) -> Result<Attempt, Failure> {
        let mut rewriter = Rewriter::with_record(ir, &self.dialects, root, self.spare.take().unwrap_or_default());
        rewriter.pattern = kind.pattern();
        if kind.pattern().is_some() && self.stages[self.stage].stage.driver.is_conversion() {
            rewriter.pending = Some(&self.pending);
        }
        let outcome = rewrite(&mut rewriter, &mut self.runners);
        let Rewriter { ir, mut record, .. } = rewriter;
        if let Err(failure) = outcome {
            if !ir.pending_edits().is_empty() {
                let mut edits = ir.take_edits();
                ir.undo(&mut edits);
                ir.discard(edits);
            }
            record.clear();
            self.spare = Some(record);
            return Err(failure);
        }
        Ok(Attempt { kind, root, edits: ir.take_edits(), record, tied_with: Vec::new() })
    }

    /// Runs `work` with the runner of a pattern, its index there and the rewriter that the stage gives it.
    fn run_pattern(
        &mut self,
        ir: &mut Ir,
        id: PatternId,
        root: OpId,
        work: impl FnOnce(&mut dyn Runner, usize, &mut Rewriter) -> Result<(), Failure>,
    ) -> Result<Attempt, Failure> {
        let Pattern { program, index, .. } = self.patterns[id];
        let step = Move { kind: StepKind::Pattern(id), root };
        self.transact(ir, step, |rewriter, runners| work(&mut *runners[program], index, rewriter))
    }

    pub fn try_pattern(&mut self, ir: &mut Ir, id: PatternId, root: OpId) -> Result<Attempt, Failure> {
        self.run_pattern(ir, id, root, |runner, index, rewriter| runner.match_and_rewrite(index, rewriter))
    }

    /// How the match goes, and all that the pattern has changed meanwhile, which is still in force.
    pub fn trace(&mut self, ir: &mut Ir, id: PatternId, root: OpId, line_of: LineOf) -> (Explanation, Vec<Edit>) {
        let mut explanation = Explanation::default();
        let attempt = self.run_pattern(ir, id, root, |runner, index, rewriter| {
            explanation = runner.explain(index, rewriter, line_of);
            Ok(())
        });
        (explanation, attempt.map(|attempt| attempt.edits).unwrap_or_default())
    }

    pub fn explain(&mut self, ir: &mut Ir, id: PatternId, root: OpId, line_of: LineOf) -> Explanation {
        let (mut explanation, mut edits) = self.trace(ir, id, root, line_of);
        ir.undo(&mut edits);
        ir.discard(edits);
        explanation.forget_discarded(ir);
        explanation
    }

    /// What the target of the conversion says of `op`. Its own casts, and what it has replaced, are legal.
    pub fn legality(&mut self, ir: &mut Ir, op: OpId, is_new: bool) -> Result<Legality, End> {
        if !ir.is_live(op) || self.pending.will_erase(ir, op) || self.pending.casts.contains_key(&op) {
            return Ok(Legality::Legal);
        }
        let Stage { program, index, span, .. } = *self.stage();
        let mut legality = Legality::Unknown;
        let step = Move { kind: StepKind::Commit, root: op };
        let outcome = self.transact(ir, step, |rewriter, runners| {
            legality = runners[program].legality(index, is_new, rewriter)?;
            Err(Failure::NoMatch)
        });
        match outcome {
            // Without this, no pattern of the conversion could be seen at work.
            Err(Failure::Unsupported(refusal)) => {
                let message = format!(
                    "the conversion target {}; the ops that it cannot decide on, such as {}, are taken to be legal, so the real pass may refuse some of these steps",
                    refusal.words,
                    ir.op_name(op)
                );
                self.assumption.get_or_insert(Diagnostic::warning(refusal.span.unwrap_or(span), message));
                Ok(Legality::Legal)
            }
            Err(Failure::Refused(refusal) | Failure::Limit(refusal)) => Err(End {
                kind: EndKind::Refused,
                message: format!("the conversion target {}", refusal.words),
                span: refusal.span.or(Some(span)),
                op: Some(op),
            }),
            _ => Ok(legality),
        }
    }

    /// Whether the pattern matches, even if its rewrite would then be refused. The IR stays as it is.
    pub fn matches(&mut self, ir: &mut Ir, id: PatternId, root: OpId) -> Result<bool, End> {
        let Pattern { program, index, .. } = self.patterns[id];
        let outcome = self.runners[program].matches(index, ir, root);
        match outcome.unwrap_or_else(|| self.try_pattern(ir, id, root).map(|attempt| attempt.roll_back(ir))) {
            Ok(()) | Err(Failure::Refused(_)) => Ok(true),
            Err(Failure::NoMatch | Failure::Unsupported(_)) => Ok(false),
            Err(limit) => self.fail(ir, Move { kind: StepKind::Pattern(id), root }, limit).map(|()| false),
        }
    }

    /// The end of the run that `failure` means, if it means one.
    pub fn fail(&mut self, ir: &Ir, Move { kind, root }: Move, failure: Failure) -> Result<(), End> {
        let (end, Refusal { words, op, span }, outcome) = match failure {
            Failure::NoMatch => return Ok(()),
            Failure::Unsupported(refusal) => {
                if let Some(pattern) = kind.pattern().filter(|&id| self.skipped.iter().all(|it| it.pattern != id)) {
                    let span = refusal.span.unwrap_or(self.patterns[pattern].head);
                    self.skipped.push(Skipped { pattern, op: root, span, reason: refusal.words });
                }
                return Ok(());
            }
            Failure::Refused(refusal) => (EndKind::Refused, *refusal, "; the step is rolled back"),
            Failure::Limit(refusal) => (EndKind::Limit, *refusal, ""),
        };
        Err(End {
            kind: end,
            message: format!("`{}` {words}{outcome}", self.title(kind)),
            span: span.or(kind.pattern().map(|id| self.patterns[id].head)),
            op: op.filter(|&op| ir.is_live(op)).or(Some(root)),
        })
    }

    /// Of the patterns after `candidates[0]`, those that MLIR has merged with it and that have its benefit.
    fn rivals<'c>(&self, candidates: &'c [PatternId]) -> &'c [PatternId] {
        let first = &self.patterns[candidates[0]];
        let is_merged = matches!(first.order, Order::DecisionTree { .. });
        let count =
            candidates[1..].iter().take_while(|&&id| is_merged && self.patterns[id].benefit == first.benefit).count();
        &candidates[1..=count]
    }

    /// Given that `candidates[0]` matches: the pattern that wins, and those that MLIR might choose in its place.
    pub fn break_tie(
        &mut self,
        ir: &mut Ir,
        candidates: &[PatternId],
        op: OpId,
    ) -> Result<(PatternId, Vec<PatternId>), End> {
        let mut winner = candidates[0];
        let mut tied = Vec::new();
        for &rival in self.rivals(candidates) {
            if self.matches(ir, rival, op)? {
                let Pattern { program, index, .. } = self.patterns[rival];
                let yields = matches!(&self.patterns[winner].order, Order::DecisionTree { yields_to } if yields_to.contains(&index));
                let loser = if yields && program == self.patterns[winner].program {
                    std::mem::replace(&mut winner, rival)
                } else {
                    rival
                };
                tied.extend(self.is_tree_order_open.then_some(loser));
            }
        }
        Ok((winner, tied))
    }

    /// Applies the pattern that MLIR would pick at `root`.
    pub fn apply_best(&mut self, ir: &mut Ir, root: OpId) -> Result<Option<Attempt>, End> {
        let candidates = self.candidates(ir, root);
        for (at, &id) in candidates.iter().enumerate() {
            let (id, tied_with) = match self.rivals(&candidates[at..]) {
                [] => (id, Vec::new()),
                _ if self.matches(ir, id, root)? => self.break_tie(ir, &candidates[at..], root)?,
                _ => continue,
            };
            match self.try_pattern(ir, id, root) {
                Ok(attempt) => return Ok(Some(Attempt { tied_with, ..attempt })),
                Err(failure) => self.fail(ir, Move { kind: StepKind::Pattern(id), root }, failure)?,
            }
        }
        Ok(None)
    }

    /// What comes before any pattern: erasing, folding or merging `op`.
    pub fn cleanup(&mut self, ir: &mut Ir, op: OpId, known: &mut KnownOps) -> Option<Cleanup> {
        if self.stage().driver.is_conversion() {
            return None;
        } else if is_dead(ir, &self.dialects, op) {
            return Some(Cleanup::Dead);
        }
        let folded =
            if eval::IS_BUILT_IN && self.options.fold { eval::fold_op(ir, op).map(Cleanup::Fold) } else { None };
        folded.or_else(|| {
            self.options.cse.then(|| known.equivalent(ir, &self.dialects, &mut self.dominance, op))?.map(Cleanup::Cse)
        })
    }

    /// What [`Engine::cleanup`] would do at `op`, outside a sweep.
    pub fn cleanup_alone(&mut self, ir: &mut Ir, op: OpId) -> Option<Cleanup> {
        let mut known = KnownOps::default();
        if self.options.cse {
            let earlier = ir.all_ops().take_while(|&other| other != op);
            for other in earlier.filter(|&other| ir[other].name() == ir[op].name()) {
                known.equivalent(ir, &self.dialects, &mut self.dominance, other);
            }
        }
        self.cleanup(ir, op, &mut known)
    }

    pub fn apply_cleanup(&mut self, ir: &mut Ir, cleanup: Cleanup, root: OpId) -> Result<Option<Attempt>, End> {
        let step = Move { kind: cleanup.kind(), root };
        match self.transact(ir, step, |rewriter, _| Ok(cleanup.apply(rewriter)?)) {
            Ok(attempt) => Ok(Some(attempt)),
            Err(failure) => self.fail(ir, step, failure).map(|()| None),
        }
    }

    /// Every move at `op`, the driver's own kinds first.
    pub fn moves_at(&mut self, ir: &mut Ir, root: OpId, known: &mut KnownOps, moves: &mut Vec<Move>) {
        let own = self.cleanup(ir, root, known).into_iter().chain(unreachable(ir, root));
        moves.extend(own.map(|cleanup| Move { kind: cleanup.kind(), root }));
        for &id in self.candidates(ir, root).iter() {
            if self.matches(ir, id, root) == Ok(true) {
                moves.push(Move { kind: StepKind::Pattern(id), root });
            }
        }
    }

    /// Makes a move that is picked by hand, if it can be made.
    pub fn apply_move(&mut self, ir: &mut Ir, chosen: Move) -> Result<Option<Attempt>, End> {
        let Move { kind, root } = chosen;
        if !ir.is_live(root) || ir[root].block().is_none() {
            return Ok(None);
        }
        let cleanup = match kind {
            StepKind::Pattern(id) if self.enabled.get(id) == Some(&true) && self.candidates(ir, root).contains(&id) => {
                return self.try_pattern(ir, id, root).map(Some).or_else(|it| self.fail(ir, chosen, it).map(|()| None));
            }
            StepKind::Pattern(_) => None,
            StepKind::Unreachable => unreachable(ir, root),
            _ => self.cleanup_alone(ir, root).filter(|cleanup| cleanup.kind() == kind),
        };
        cleanup.map_or(Ok(None), |cleanup| self.apply_cleanup(ir, cleanup, root))
    }

    /// Makes a step of `attempt`, checks it, and tells the worklist what it has touched.
    pub fn keep(&mut self, ir: &mut Ir, attempt: Attempt, worklist: &mut Worklist) -> Step {
        let Attempt { kind, root, mut edits, mut record, tied_with } = attempt;
        record.notices.iter().for_each(|&notice| worklist.notify(notice));
        if record.has_changed_blocks {
            self.dominance = Dominance::default();
        }
        let matched = [&[root], &record.matched[..]].concat();
        let mut verifier =
            Verifier { ir, dialects: &self.dialects, dominance: &mut self.dominance, sound: &mut self.sound };
        // Until a conversion is committed, old and new ops stand side by side and the IR need not verify.
        let is_midway = self.stages[self.stage].stage.driver.is_conversion() && kind != StepKind::Commit;
        let problem = if is_midway { None } else { verifier.check(&record, &matched, &mut edits).map(Box::new) };
        let created = record.created.clone();
        let erased = record.erased.clone();
        let deferred = is_midway.then(|| Box::new(std::mem::take(&mut record.deferred)));
        deferred.iter().for_each(|deferred| self.pending.push(deferred));
        record.clear();
        self.spare = Some(record);
        let tied_with = tied_with.into();
        Step {
            kind,
            root,
            manual: false,
            matched,
            created,
            erased,
            tied_with,
            problem,
            stage: self.stage,
            edits,
            deferred,
        }
    }

    pub fn title(&self, kind: StepKind) -> &str {
        match kind {
            StepKind::Pattern(id) => &self.patterns[id].name,
            StepKind::Dead => "Erase dead op",
            StepKind::Unreachable => "Erase unreachable blocks",
            StepKind::Fold => "Fold constants",
            StepKind::Cse => "Merge equal ops",
            StepKind::Commit => "Commit the conversion",
        }
    }
}
