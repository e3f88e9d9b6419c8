//! MLIR's greedy driver, top-down, turned inside out so that it can stop after any step or any number of visits.

use indexmap::IndexMap;

use super::cleanup::unreachable;
use super::conversion::Conversion;
use super::cse::KnownOps;
use super::engine::{Attempt, Engine};
use super::loops::LoopDetector;
use super::stage::DriverKind;
use super::step::{End, EndKind, Move, Step};
use super::worklist::Worklist;
use crate::eval;
use crate::ir::{Ir, OpId};
use crate::source::{count, listed};

const MAX_SWEEPS: u32 = 10;
/// Keeps the history of a runaway within a few hundred megabytes, however large its steps are.
const MAX_EDITS: usize = 5_000_000;
/// How many of the last steps say who is to blame for reaching a limit.
const RECENT_STEPS: usize = 1_000;

#[derive(Debug, Default)]
enum Phase {
    #[default]
    BetweenSweeps,
    /// The ops that are yet to be searched for unreachable blocks, the next one last.
    Pruning(Vec<OpId>),
    Visiting,
}

/// The driver's state after the last step of a timeline.
#[derive(Default)]
pub(super) struct Driver {
    /// `None` until it starts, in whichever stage the IR is then.
    pub stage: Option<usize>,
    /// How often this stage has run before. A conversion in a loop runs again as long as it changes anything.
    round: usize,
    conversion: Conversion,
    phase: Phase,
    sweeps: u32,
    changed: bool,
    edits: usize,
    worklist: Worklist,
    known: KnownOps,
    loops: LoopDetector,
}

impl Driver {
    /// Visits at most `visits` ops, and gives the next step if it comes to one. `steps` are all in force.
    pub fn next(
        &mut self,
        engine: &mut Engine,
        ir: &mut Ir,
        steps: &mut [Step],
        visits: usize,
    ) -> Result<Option<Step>, End> {
        engine.stage = *self.stage.get_or_insert(engine.stage);
        let is_conversion = engine.stage().driver.is_conversion();
        let found =
            if is_conversion { self.conversion.find(engine, ir, visits) } else { self.find(engine, ir, visits) };
        let again = self.changed && is_conversion && self.round < engine.stage().repeats;
        if found.as_ref().is_err_and(|end| !end.kind.is_failure()) && (again || engine.stage + 1 < engine.stages.len())
        {
            let (stage, round) = if again { (engine.stage, self.round + 1) } else { (engine.stage + 1, 0) };
            *self = Driver { stage: Some(stage), round, edits: self.edits, ..Driver::default() };
            return Ok(None);
        }
        let Some(mut attempt) = found? else { return Ok(None) };
        let Attempt { kind, root, .. } = attempt;
        if steps.len() >= engine.options.limit || self.edits >= MAX_EDITS {
            attempt.roll_back(ir);
            return Err(limit(engine, ir, steps, root));
        }
        if !is_conversion && self.loops.is_due(steps.len(), self.worklist.len()) && kind.pattern().is_some() {
            ir.undo(&mut attempt.edits);
            let period = self.loops.period(ir, &engine.dialects, steps, Move { kind, root });
            ir.redo(&mut attempt.edits);
            if let Some(period) = period {
                attempt.roll_back(ir);
                return Err(endless(engine, &steps[steps.len() - period..], root));
            }
        }
        let step = engine.keep(ir, attempt, &mut self.worklist);
        self.changed = true;
        self.edits += step.edits.len();
        Ok(Some(step))
    }

    fn find(&mut self, engine: &mut Engine, ir: &mut Ir, visits: usize) -> Result<Option<Attempt>, End> {
        let end = |kind, message: &str| Err(End { kind, message: message.to_owned(), span: None, op: None });
        let is_top_down = engine.stage().driver == DriverKind::TopDown;
        for _ in 0..visits {
            match &mut self.phase {
                Phase::BetweenSweeps if self.sweeps > 0 && !self.changed => {
                    let more = if self.sweeps > 1 { " any more" } else { "" };
                    return end(EndKind::Done, &format!("no pattern matches{more}"));
                }
                Phase::BetweenSweeps if self.sweeps == MAX_SWEEPS => {
                    return end(EndKind::Sweeps, "the IR still changed in the tenth sweep, which is where MLIR stops");
                }
                Phase::BetweenSweeps => {
                    let holders = self.worklist.fill(ir, is_top_down);
                    self.phase = Phase::Pruning(holders);
                    self.sweeps += 1;
                    self.changed = false;
                }
                Phase::Pruning(holders) => match holders.pop() {
                    Some(op) => {
                        if let Some(cleanup) = unreachable(ir, op).filter(|_| ir.is_live(op)) {
                            return engine.apply_cleanup(ir, cleanup, op);
                        }
                    }
                    None => {
                        if self.changed {
                            self.worklist.fill(ir, is_top_down);
                        }
                        self.loops = LoopDetector::new(self.worklist.len());
                        self.phase = Phase::Visiting;
                        self.known = KnownOps::default();
                    }
                },
                Phase::Visiting => match self.worklist.pop() {
                    // An op goes unannounced if it is inside one that is taken out of the IR.
                    Some(op) if !ir.is_live(op) => {}
                    Some(op) => {
                        if let Some(cleanup) = engine.cleanup(ir, op, &mut self.known) {
                            return engine.apply_cleanup(ir, cleanup, op);
                        } else if let Some(attempt) = engine.apply_best(ir, op)? {
                            return Ok(Some(attempt));
                        }
                    }
                    None => self.phase = Phase::BetweenSweeps,
                },
            }
        }
        Ok(None)
    }
}

/// The patterns of `steps` in order of appearance, each with how often it fired.
fn tally(steps: &[Step]) -> IndexMap<usize, usize> {
    let mut tally = IndexMap::new();
    steps.iter().filter_map(|step| step.kind.pattern()).for_each(|id| *tally.entry(id).or_insert(0) += 1);
    tally
}

fn blame(engine: &Engine, kind: EndKind, ids: &[usize], root: OpId, message: impl Fn(&str) -> String) -> End {
    let names: Vec<_> = ids.iter().map(|&id| format!("`{}`", engine.patterns[id].name)).collect();
    End {
        kind,
        message: message(&listed(&names)),
        span: ids.first().map(|&id| engine.patterns[id].head),
        op: Some(root),
    }
}

fn endless(engine: &Engine, turn: &[Step], root: OpId) -> End {
    let ids: Vec<_> = tally(turn).into_keys().collect();
    let deed = if ids.len() == 1 { "matches its own result" } else { "undo each other" };
    let period = if turn.len() == 1 { "step".to_owned() } else { count(turn.len(), "step") };
    blame(engine, EndKind::Loop, &ids, root, |names| {
        format!("{names} {deed} without end: the same IR comes back every {period}")
    })
}

fn limit(engine: &Engine, ir: &mut Ir, steps: &[Step], root: OpId) -> End {
    let mut tally = tally(&steps[steps.len().saturating_sub(RECENT_STEPS)..]);
    tally.sort_by(|_, a, _, b| b.cmp(a));
    let ids: Vec<_> = tally.into_keys().take(3).collect();
    let reached = match steps.len() >= engine.options.limit {
        true => format!("stopped at the limit of {}", count(steps.len(), "step")),
        false => format!("stopped at the limit of {MAX_EDITS} edits"),
    };
    let would_fold = eval::IS_BUILT_IN && !engine.options.fold && eval::fold_op(ir, root).is_some();
    let hint = if would_fold {
        " at an op that could be folded; MLIR folds first, so switch folding on (`--fold`)"
    } else {
        ""
    };
    blame(engine, EndKind::Limit, &ids, root, |names| match names {
        "" => reached.clone(),
        names => format!("{reached}, with {names} still firing{hint}"),
    })
}
