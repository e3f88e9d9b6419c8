//! "Why not?": how each pattern fares at one op.

use super::cleanup::Cleanup;
use super::engine::Engine;
use super::explanation::{LineOf, Mismatch};
use super::pattern::{Failure, Order, PatternId, Patterns};
use super::timeline::Timeline;
use crate::ir::{Ir, OpId};
use crate::sort::Sort;
use crate::source::did_you_mean;

/// How a pattern fares at an op.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Outcome {
    /// It matches, and the driver would apply it.
    Wins,
    /// It matches, but something else comes first.
    Loses,
    /// It does not match.
    Fails(Mismatch),
    /// It is switched off, or needs something that irscope lacks.
    Off,
}

/// One pattern at one op.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Verdict {
    /// Which one.
    pub pattern: PatternId,
    /// How it fares.
    pub outcome: Outcome,
    /// The same in words.
    pub sentence: String,
}

impl Timeline {
    /// Every pattern that could be rooted at `op`: those that match, then the nearest miss first. A pattern whose
    /// root's name looks like a slip for that of `op` counts too.
    pub fn why(&mut self, ir: &mut Ir, op: OpId, line_of: LineOf) -> Vec<Verdict> {
        if !ir.is_live(op) || ir[op].block().is_none() {
            return Vec::new();
        }
        let engine = &mut self.engine;
        let patterns = engine.patterns.clone();
        let choice = Choice::at(engine, ir, op);
        let mut verdicts = Vec::new();
        for (id, pattern) in patterns.all().iter().enumerate() {
            let name = ir.op_name(op);
            let is_slip = |root: &str| engine.dialects.op(root).is_none() && !did_you_mean(root, [name]).is_empty();
            if pattern.root_name().is_some_and(|root| root != name && !is_slip(root)) {
                continue;
            }
            let (outcome, sentence) = match (engine.explain(ir, id, op, line_of).mismatch, &pattern.missing) {
                (Some(mismatch), _) => {
                    let sentence = mismatch.sentence.clone();
                    (Outcome::Fails(mismatch), sentence)
                }
                (_, Some(missing)) => (Outcome::Off, format!("cannot run: {missing}")),
                _ if !engine.enabled[id] => (Outcome::Off, "matches, but is switched off".to_owned()),
                _ if !engine.stage_patterns().contains(&id) => (Outcome::Off, out_of_stage(engine, id)),
                _ => choice.verdict(engine, ir, id, op),
            };
            verdicts.push(Verdict { pattern: id, outcome, sentence });
        }
        verdicts.order_by_key(|verdict| match &verdict.outcome {
            Outcome::Wins => (0, 0),
            Outcome::Loses | Outcome::Off => (1, 0),
            Outcome::Fails(miss) => (2, miss.checks.saturating_sub(miss.passed) * 1000 / miss.checks.max(1)),
        });
        verdicts
    }
}

fn out_of_stage(engine: &Engine, id: PatternId) -> String {
    match engine.stages.iter().position(|stage| stage.all.contains(&id)) {
        Some(own) => {
            format!("matches, but runs in stage {} of its pass, and this is stage {}", own + 1, engine.stage + 1)
        }
        None => "matches, but its file never adds it to a set of patterns".to_owned(),
    }
}

/// What the driver would do at an op.
struct Choice {
    cleanup: Option<Cleanup>,
    winner: Option<PatternId>,
    tied: Vec<PatternId>,
}

impl Choice {
    fn at(engine: &mut Engine, ir: &mut Ir, op: OpId) -> Self {
        let candidates = engine.candidates(ir, op);
        let first = candidates.iter().position(|&id| engine.matches(ir, id, op) == Ok(true));
        let (winner, tied) = first.and_then(|first| engine.break_tie(ir, &candidates[first..], op).ok()).unzip();
        Choice { cleanup: engine.cleanup_alone(ir, op), winner, tied: tied.unwrap_or_default() }
    }

    /// How a pattern fares that is switched on, and has not failed to match.
    fn verdict(&self, engine: &mut Engine, ir: &mut Ir, id: PatternId, op: OpId) -> (Outcome, String) {
        let failure = engine.try_pattern(ir, id, op).map(|attempt| attempt.roll_back(ir)).err();
        let patterns = &engine.patterns;
        match (failure, &self.cleanup, self.winner.filter(|&winner| winner != id)) {
            (Some(Failure::Unsupported(refusal)), ..) => {
                (Outcome::Off, format!("cannot run here: it {}", refusal.words))
            }
            (_, Some(cleanup), _) => {
                let fate = match cleanup {
                    Cleanup::Fold(_) => "folded",
                    Cleanup::Cse(_) => "merged with an equal one",
                    _ => "unused, and so erased",
                };
                (Outcome::Loses, format!("matches, but the op is {fate} before any pattern sees it"))
            }
            (.., Some(winner)) if self.tied.contains(&id) => {
                let name = &patterns[winner].name;
                (
                    Outcome::Loses,
                    format!("matches, and ties with `{name}`: irscope applies that one, and MLIR may apply either"),
                )
            }
            (.., Some(winner)) => {
                let reason = why_it_wins(patterns, winner, id);
                (Outcome::Loses, format!("matches, but loses to `{}`, which {reason}", patterns[winner].name))
            }
            (Some(Failure::Refused(refusal) | Failure::Limit(refusal)), ..) => {
                (Outcome::Wins, format!("matches, but is rolled back, since it {}", refusal.words))
            }
            _ if !self.tied.is_empty() => {
                (Outcome::Wins, format!("matches, and is applied here, but {}", patterns.describe_tie(&self.tied)))
            }
            _ => (Outcome::Wins, "matches, and is the one that the driver applies here".to_owned()),
        }
    }
}

fn why_it_wins(patterns: &Patterns, winner: PatternId, loser: PatternId) -> String {
    let (high, low) = (patterns[winner].benefit, patterns[loser].benefit);
    match (&patterns[winner].order, &patterns[loser].order) {
        _ if high > low => format!("has a higher benefit ({high} against {low})"),
        (Order::DecisionTree { .. }, _) if winner > loser => {
            "has the same benefit, comes later and checks nothing more".to_owned()
        }
        (Order::DecisionTree { .. }, _) => "has the same benefit and comes first".to_owned(),
        (_, Order::DecisionTree { .. }) => "has the same benefit and is not PDLL, which MLIR tries last".to_owned(),
        _ if patterns[loser].root_name().is_none() && patterns[winner].root_name().is_some() => {
            "has the same benefit and is for this op alone".to_owned()
        }
        _ => "has the same benefit and is added first".to_owned(),
    }
}

impl Patterns {
    /// Words for [`Step::tied_with`](super::Step::tied_with).
    pub fn describe_tie(&self, tied: &[PatternId]) -> String {
        let names: Vec<_> = tied.iter().map(|&id| format!("`{}`", self[id].name)).collect();
        format!(
            "ties with {}, and MLIR may choose otherwise; give them different benefits",
            crate::source::listed(&names)
        )
    }

    /// The ops at which some pattern matches, in written order. As in the driver, the outermost module is never one.
    pub fn roots(&self, ir: &mut Ir) -> Vec<OpId> {
        let mut engine = Engine::new(ir, &self.dialects, self.clone().into(), Default::default());
        let mut ops: Vec<_> = ir.all_ops().filter(|&op| ir[op].block().is_some()).collect();
        ops.retain(|&op| {
            (0..engine.stages.len()).any(|stage| {
                engine.stage = stage;
                engine.candidates(ir, op).iter().any(|&id| engine.matches(ir, id, op) == Ok(true))
            })
        });
        ops
    }
}
