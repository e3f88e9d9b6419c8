//! MLIR's dialect conversion driver: every op that is not legal is legalized by patterns, and then all is committed.

use std::collections::VecDeque;

use super::commit::commit;
use super::engine::{Attempt, Engine};
use super::pattern::{Failure, Legality, PatternId};
use super::stage::DriverKind;
use super::step::{End, EndKind, Move, StepKind};
use crate::ir::{Ir, OpId};

/// How many patterns may be applied to what others have made, in all and one inside another, for one op of the input.
const MAX_ATTEMPTS: usize = 10_000;
const MAX_DEPTH: usize = 32;
/// How many of the patterns that were tried a message names.
const QUOTED_PATTERNS: usize = 8;

#[derive(Default)]
pub(super) struct Conversion {
    /// The ops of the input that are yet to be visited, the next one last. `None` before the start.
    waiting: Option<Vec<OpId>>,
    /// The rest of the steps that legalize the latest op. They have been made once, and taken back.
    prepared: VecDeque<Attempt>,
    is_committed: bool,
}

impl Conversion {
    pub fn find(&mut self, engine: &mut Engine, ir: &mut Ir, visits: usize) -> Result<Option<Attempt>, End> {
        let waiting = self.waiting.get_or_insert_with(|| {
            let mut ops: Vec<_> = ir.all_ops().filter(|&op| ir[op].block().is_some()).collect();
            ops.reverse();
            ops
        });
        for _ in 0..visits {
            if let Some(mut attempt) = self.prepared.pop_front() {
                ir.redo(&mut attempt.edits);
                return Ok(Some(attempt));
            }
            match waiting.pop() {
                Some(op) => self.prepared = legalize_input(engine, ir, op)?.into(),
                None if std::mem::replace(&mut self.is_committed, true) => {
                    let message = "the conversion is complete".to_owned();
                    return Err(End { kind: EndKind::Done, message, span: None, op: None });
                }
                None => self.prepared.extend(commit(engine, ir)?),
            }
        }
        Ok(None)
    }
}

/// The steps that make `op` legal, taken back again. None if it may stay as it is.
fn legalize_input(engine: &mut Engine, ir: &mut Ir, op: OpId) -> Result<Vec<Attempt>, End> {
    let skipped_before = engine.skipped.len();
    let mut search = Search { engine, ir, applied: Vec::new(), active: Vec::new(), attempts: 0, dead_ends: Vec::new() };
    let outcome = search.legalize(op);
    let Search { mut applied, dead_ends, .. } = search;
    // The ops that patterns have made on the way may be gone.
    engine.skipped[skipped_before..].iter_mut().for_each(|skipped| skipped.op = op);
    for attempt in applied.iter_mut().rev() {
        engine.pending.pop(attempt.deferred());
        ir.undo(&mut attempt.edits);
    }
    let may_stay = |legality| legality == Legality::Unknown && engine.stage().driver == DriverKind::PartialConversion;
    match outcome {
        Ok(Legality::Legal) => Ok(applied),
        Ok(legality) if may_stay(legality) => Ok(Vec::new()),
        Ok(_) => Err(failed_to_legalize(engine, ir, op, &dead_ends)),
        Err(end) => {
            applied.into_iter().for_each(|attempt| ir.discard(attempt.edits));
            Err(End { op: Some(op), ..end })
        }
    }
}

struct Search<'s> {
    engine: &'s mut Engine,
    ir: &'s mut Ir,
    /// All in force.
    applied: Vec<Attempt>,
    /// The patterns whose results are being legalized. As in MLIR, none applies to its own.
    active: Vec<PatternId>,
    attempts: usize,
    /// The patterns that matched the op of the input, each with the name of an op that it left illegal.
    dead_ends: Vec<(PatternId, String)>,
}

impl Search<'_> {
    /// What `op` is after trying.
    fn legalize(&mut self, op: OpId) -> Result<Legality, End> {
        let legality = self.engine.legality(self.ir, op, !self.active.is_empty())?;
        if legality == Legality::Legal || self.active.len() >= MAX_DEPTH {
            return Ok(legality);
        }
        for &id in self.engine.candidates(self.ir, op).iter() {
            self.attempts += 1;
            if !self.active.contains(&id) && self.attempts <= MAX_ATTEMPTS && self.apply(id, op)? {
                return Ok(Legality::Legal);
            }
        }
        Ok(legality)
    }

    /// Applies a pattern and legalizes all that it has made or changed, or else changes nothing.
    fn apply(&mut self, id: PatternId, op: OpId) -> Result<bool, End> {
        let attempt = match self.engine.try_pattern(self.ir, id, op) {
            Ok(attempt) => attempt,
            Err(failure) => {
                return self
                    .engine
                    .fail(self.ir, Move { kind: StepKind::Pattern(id), root: op }, failure)
                    .map(|()| false);
            }
        };
        let before = self.applied.len();
        let mut touched = attempt.modified_and_created();
        touched.extend((!touched.contains(&op)).then_some(op));
        self.engine.pending.push(attempt.deferred());
        self.applied.push(attempt);
        self.active.push(id);
        let mut stuck = None;
        for op in touched {
            if self.legalize(op)? != Legality::Legal {
                stuck = Some(self.ir.op_name(op).to_owned());
                break;
            }
        }
        self.active.pop();
        let Some(stuck) = stuck else { return Ok(true) };
        self.dead_ends.extend(self.active.is_empty().then_some((id, stuck)));
        for attempt in self.applied.drain(before..).rev() {
            self.engine.pending.pop(attempt.deferred());
            attempt.roll_back(self.ir);
        }
        Ok(false)
    }
}

fn failed_to_legalize(engine: &mut Engine, ir: &mut Ir, op: OpId, dead_ends: &[(PatternId, String)]) -> End {
    let name = ir.op_name(op).to_owned();
    let patterns = engine.patterns.clone();
    let mut tried = engine.stage_patterns().to_vec();
    tried.retain(|&id| patterns[id].root_name().is_none_or(|root| root == name));
    let mut message = format!("failed to legalize operation '{name}'");
    let mut span = None;
    for &id in tried.iter().take(QUOTED_PATTERNS) {
        let reason = match (&patterns[id].missing, dead_ends.iter().find(|it| it.0 == id)) {
            (Some(missing), _) => format!("cannot run: {missing}"),
            _ if !engine.enabled[id] => "is switched off".to_owned(),
            (_, Some((_, stuck))) => format!("matches, but leaves '{stuck}', which cannot be legalized"),
            _ => match (
                engine.try_pattern(ir, id, op).map(|it| it.roll_back(ir)),
                engine.explain(ir, id, op, &|_, _| None).mismatch,
            ) {
                (Err(Failure::Unsupported(refusal)), _) => format!("cannot run here: it {}", refusal.words),
                (_, Some(mismatch)) => {
                    span = span.or(Some(mismatch.clause));
                    format!("does not match: {}", mismatch.sentence)
                }
                _ => "was not tried, since too many others were".to_owned(),
            },
        };
        message += &format!("\n  `{}` {reason}", patterns[id].name);
    }
    match tried.len() {
        0 => message += ": no pattern is for this op",
        count if count > QUOTED_PATTERNS => message += &format!("\n  and {} more", count - QUOTED_PATTERNS),
        _ => {}
    }
    let span = span.or(tried.first().map(|&id| patterns[id].head)).or(Some(engine.stage().span));
    End { kind: EndKind::Illegal, message, span, op: Some(op) }
}
