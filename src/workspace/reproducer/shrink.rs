//! Looks for the fewest ops on which a pattern does what it did in the whole program.

use rustc_hash::FxHashSet;

use super::cut::{outward, within_reach};
use super::slicer::Slicer;
use crate::dialect::Dialects;
use crate::eval::{Effort, Verdict};
use crate::ir::{Ir, OpId};
use crate::rewrite::{EndKind, Mismatch, Options, Outcome, PatternId, Patterns, Timeline};
use crate::source::Span;
use crate::syntax;
use crate::workspace::batch::Rewrite;

/// The edges before and after the match that are tried in turn, before the ops around it are.
const REACHES: [(u32, u32); 6] = [(0, 0), (1, 0), (1, 1), (2, 2), (4, 4), (8, 8)];
/// Each op that is tried for removal costs a run.
const MOST_REMOVALS: usize = 200;
/// Enough for any small function, and soon reached by patterns that never end.
const MOST_STEPS: usize = 1000;

/// What the pattern must do again.
pub(super) enum Goal {
    /// It matches. Its step may be rolled back, unless it has to break the IR or to change the result.
    Applies { breaks: bool, differs: bool },
    /// It stops at that clause, for that reason.
    Misses(Span, String),
}

impl Goal {
    pub fn missing(mismatch: &Mismatch) -> Self {
        // A slice may have other names for the values.
        let words = mismatch.sentence.split_whitespace().filter(|word| !word.contains('%'));
        Goal::Misses(mismatch.clause, words.collect())
    }
}

pub(super) struct Subject<'a> {
    pub dialects: &'a Dialects,
    pub patterns: &'a Patterns,
    pub options: &'a Options,
    pub pattern: PatternId,
    /// The name of the op that the pattern is rooted at.
    pub root_name: String,
    pub goal: Goal,
}

/// A text on which the pattern does that.
pub(super) struct Reproducer {
    pub text: String,
    /// With the other patterns switched off that would get in its way.
    pub options: Options,
    pub output: String,
    /// What comes out without the pattern, if it matches.
    pub output_without: Option<String>,
    /// Why the pattern does not match.
    pub miss: Option<String>,
    /// Why the run fails.
    pub failure: Option<String>,
    /// The limit of steps, if the run comes to it.
    pub limit: Option<usize>,
    /// How the pattern breaks the IR, in words that follow its name.
    pub problem: Option<String>,
    /// Set if it changes what the IR computes.
    pub difference: Option<Verdict>,
}

pub(super) fn mismatch(timeline: &mut Timeline, ir: &mut Ir, pattern: PatternId, op: OpId) -> Option<Mismatch> {
    let verdict = timeline.why(ir, op, &|_, _| None).into_iter().find(|verdict| verdict.pattern == pattern)?;
    if let Outcome::Fails(mismatch) = verdict.outcome { Some(mismatch) } else { None }
}

impl Subject<'_> {
    /// `matched` has the root first. The error says why no slice will do.
    pub fn shrink(&self, slicer: &Slicer, matched: &[OpId]) -> Result<Reproducer, String> {
        let ir = slicer.cutter.ir;
        let near = REACHES.into_iter().map(|(back, forward)| within_reach(ir, matched, back, forward));
        let around = matched.iter().take(1).flat_map(|&root| outward(ir, root).skip(1));
        let around = around.flat_map(|outer| [0, 2].map(|steps| within_reach(ir, &[outer], steps, steps)));
        let mut tried = FxHashSet::default();
        let mut attempt = |ops: &[OpId]| {
            let text = slicer.write(ops)?;
            Ok::<_, String>(tried.insert(text.clone()).then(|| self.reproduce(text, false)).flatten())
        };
        let mut reason = "the pattern does not do the same when its ops are taken out of this run".to_owned();
        for mut ops in near.chain(around).map(|ops| slicer.with_constants(&ops)) {
            let Some(mut best) = attempt(&ops).unwrap_or_else(|error| {
                reason = error;
                None
            }) else {
                continue;
            };
            // The farthest go first.
            for index in (1..ops.len()).rev().take(MOST_REMOVALS) {
                let op = ops.remove(index);
                match attempt(&ops) {
                    Ok(Some(smaller)) => best = smaller,
                    _ => ops.insert(index, op),
                }
            }
            return Ok(self.reproduce(best.text.clone(), true).unwrap_or(best));
        }
        Err(reason)
    }

    fn start(&self, text: &str, options: &Options) -> Rewrite {
        let options = Options { limit: options.limit.min(MOST_STEPS), ..options.clone() };
        Rewrite::new(syntax::parse(text.into(), self.dialects), self.dialects, self.patterns.clone(), options)
    }

    /// Runs all patterns on `text`. As long as that misses the goal, those that fire besides this one are switched off.
    fn reproduce(&self, text: String, is_final: bool) -> Option<Reproducer> {
        let own = &self.patterns[self.pattern].name;
        let mut options = self.options.clone();
        options.disabled.retain(|name| name != own && self.patterns.all().iter().any(|pattern| pattern.name == *name));
        loop {
            let mut job = self.start(&text, &options);
            if let Some(reproducer) = self.observe(&mut job, &options, is_final) {
                return Some(Reproducer { text, ..reproducer });
            }
            let fired = job.timeline.steps().iter().filter_map(|step| step.kind.pattern());
            let other =
                fired.map(|id| &self.patterns[id].name).find(|name| *name != own && !options.disabled.contains(name));
            match other {
                Some(other) => options.disabled.push(other.clone()),
                None if options.fold || options.cse => options = Options { fold: false, cse: false, ..options },
                None => return None,
            }
        }
    }

    /// Evaluating is slow, so it is done only if the goal asks for it, or `is_final`.
    fn observe(&self, job: &mut Rewrite, options: &Options, is_final: bool) -> Option<Reproducer> {
        let text = job.parsed.text.clone();
        let miss = self.miss(job)?;
        let wants_check = is_final || matches!(self.goal, Goal::Applies { differs: true, .. });
        let (mut has_fired, mut problem, mut difference) = (false, None, None);
        job.run_with(false, |Rewrite { parsed, timeline, .. }| {
            let Some(step) = timeline.steps().last() else { return };
            let is_own = step.kind.pattern() == Some(self.pattern) && parsed.ir.op_name(step.root) == self.root_name;
            if is_own {
                has_fired = true;
                problem = problem.take().or(step.problem.as_ref().map(|problem| problem.effect_and_cause()));
            }
            if is_own && wants_check && difference.is_none() {
                let verdict = timeline.check(&mut parsed.ir, Effort::STEP).finish([&parsed.ir.context; 2]);
                difference = verdict.counterexample().is_some().then_some(verdict);
            }
        });
        let output = job.output(self.dialects).0;
        let failure = job.failure().map(String::from);
        let limit = job.timeline.end().filter(|end| end.kind == EndKind::Limit).map(|_| job.timeline.options().limit);
        let mut output_without = None;
        if let Goal::Applies { breaks, differs } = self.goal {
            let is_refused = job.timeline.end().is_some_and(|end| end.kind == EndKind::Refused);
            if !(has_fired || is_refused) || breaks && problem.is_none() || differs && difference.is_none() {
                return None;
            }
            let mut off = options.clone();
            off.disabled.push(self.patterns[self.pattern].name.clone());
            let mut other = self.start(&text, &off);
            other.run(false);
            let other_output = other.output(self.dialects).0;
            if skeleton(&other_output) == skeleton(&output) && other.failure().is_some() == failure.is_some() {
                // The patterns that do the same in its place are the next to be switched off.
                if other.timeline.steps().iter().any(|step| step.kind.pattern().is_some()) {
                    *job = other;
                }
                return None;
            }
            output_without = Some(other_output);
        }
        Some(Reproducer {
            text,
            options: options.clone(),
            output,
            output_without,
            miss,
            failure,
            limit,
            problem,
            difference,
        })
    }

    /// Why the pattern does not match, if that is the goal. `None` if the text is of no use.
    fn miss(&self, job: &mut Rewrite) -> Option<Option<String>> {
        let Goal::Misses(clause, words) = &self.goal else { return job.can_start().then_some(None) };
        let ir = &mut job.parsed.ir;
        let roots: Vec<_> = ir.all_ops().filter(|&op| ir.op_name(op) == self.root_name).collect();
        let is_same =
            |found: &Mismatch| matches!(Goal::missing(found), Goal::Misses(at, why) if at == *clause && why == *words);
        let found =
            roots.into_iter().filter_map(|op| mismatch(&mut job.timeline, ir, self.pattern, op)).find(is_same)?;
        job.can_start().then_some(Some(found.sentence))
    }
}

/// The tokens of a text, with each value as the place where it first comes.
fn skeleton(text: &str) -> Vec<Result<&str, usize>> {
    let mut values = indexmap::IndexSet::new();
    let words = syntax::tokens(text).into_iter().map(|token| token.of(text));
    words.map(|word| if word.starts_with('%') { Err(values.insert_full(word).0) } else { Ok(word) }).collect()
}
