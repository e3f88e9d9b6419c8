//! Pairs dumps into runs of passes, and finds what a pass left where it has no dump of its own.

use rustc_hash::{FxHashMap, FxHashSet};

use super::anchor::Anchor;
use super::dump::Dump;
use super::header::When;
use super::lines::is_name_byte;
use super::messages::diagnostics;
use super::outline::Path;
use super::placement::{Placement, place};
use super::rebuild::{History, Update};
use crate::sort::Sort;

/// One run of one pass.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Run {
    /// Such as `Canonicalizer`.
    pub name: String,
    /// Such as `canonicalize`. The name stands in where the log has no flags.
    pub flag: String,
    /// The op that it ran on, unless that is the whole module.
    pub anchor: Option<Anchor>,
    /// Other ops of that name that it may have run on, where the log does not settle it.
    pub other_anchors: Vec<Anchor>,
    /// How it ended, and whether the log shows that.
    pub outcome: Outcome,
    /// Whether the log has the IR after it.
    pub has_result: bool,
    /// The indices of the runs whose work the log does not tell apart from its own.
    pub shared_with: Vec<usize>,
    pub(super) path: Path,
    /// The states of the [`History`] at its start and its end.
    pub(super) before: usize,
    pub(super) after: usize,
    /// Its own dumps.
    pub(super) before_dump: Option<usize>,
    pub(super) after_dump: Option<usize>,
    /// The first dump of the same program.
    pub(super) compilation: usize,
    pub(super) messages: String,
    is_inliner: bool,
}

/// How a [`Run`] ended, as far as the log tells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// It has a dump of its own.
    Done,
    /// Its header is marked `Failed`.
    Failed,
    /// The log has no dump after the pass, so the dumps before the next passes stand in for it.
    NextDump,
    /// Nothing shows what the pass left, and the IR before it stands in.
    Unknown,
    /// The log ends in the middle of the dump.
    CutShort,
    /// No pass, but a file to compare with the one before it.
    File,
}

impl Run {
    /// Whether `other` ran on an op inside the one that this ran on.
    pub(super) fn is_around(&self, other: &Run) -> bool {
        self.compilation == other.compilation && is_inside(&other.path, &self.path)
    }
}

fn is_inside(inner: &[u64], outer: &[u64]) -> bool {
    inner.len() > outer.len() && inner.starts_with(outer)
}

/// Gives the runs in the order in which they end.
pub(super) fn find_runs(text: String, dumps: Vec<Dump>) -> (History, Vec<Run>) {
    let placements = place(&text, &dumps);
    let partners = pair(&dumps, &placements);
    let mut finder = Finder {
        text: &text,
        dumps: &dumps,
        placements: &placements,
        partners: &partners,
        updates: Vec::new(),
        states: Vec::new(),
        runs: Vec::new(),
        inliners: Vec::new(),
    };
    (0..dumps.len()).for_each(|at| finder.visit(at));
    let Finder { updates, mut runs, .. } = finder;
    let history = History::new(text, dumps, updates);
    share_with_inliners(&history, &mut runs);
    (history, runs)
}

/// For each dump, the other one of the same run. Threads interleave their dumps, so pairs need not nest.
fn pair(dumps: &[Dump], placements: &[Placement]) -> Vec<Option<usize>> {
    let mut partners = vec![None; dumps.len()];
    let mut open = FxHashMap::default();
    for (at, (dump, placement)) in dumps.iter().zip(placements).enumerate() {
        let key = (placement.compilation, &dump.header.name, &placement.path);
        let befores: &mut Vec<usize> = open.entry(key).or_default();
        if dump.header.when == When::Before {
            befores.push(at);
        } else if let Some(before) = befores.pop() {
            partners[before] = Some(at);
            partners[at] = Some(before);
        }
    }
    partners
}

struct Finder<'a> {
    text: &'a str,
    dumps: &'a [Dump],
    placements: &'a [Placement],
    partners: &'a [Option<usize>],
    updates: Vec<Update>,
    /// The state after each dump so far.
    states: Vec<usize>,
    runs: Vec<Run>,
    /// The Before dumps of inliners that have no After, each with the dump that shows their result.
    inliners: Vec<(usize, usize)>,
}

impl Finder<'_> {
    fn visit(&mut self, at: usize) {
        while let Some((before, _)) = self.inliners.pop_if(|(_, next)| *next == at) {
            self.end_without_dump(before, Some(at));
        }
        let dump = &self.dumps[at];
        let placement = &self.placements[at];
        if placement.compilation == at {
            self.updates.push(Update { path: Path::new(), source: None });
        }
        let previous = self.updates.len();
        self.updates.extend(placement.absorbed.iter().map(|path| Update { path: path.clone(), source: None }));
        if dump.has_op() {
            self.updates.push(Update { path: placement.dumped(dump).into(), source: Some((at, 0)) });
        }
        self.states.push(self.updates.len());
        let outcome = match dump.header.when {
            When::Before if self.partners[at].is_some() => return,
            When::Before => {
                return match self.next_dump(at) {
                    Some(next) if dump.header.is_inliner() => self.inliners.push((at, next)),
                    next => self.end_without_dump(at, next),
                };
            }
            When::Failed => Outcome::Failed,
            When::After if dump.is_cut => Outcome::CutShort,
            When::After => Outcome::Done,
            When::Of => Outcome::File,
        };
        let before = self.partners[at].map_or(previous, |before| self.states[before]);
        // The diagnostics of a pass come while it runs, and so before its dump.
        let said = at.checked_sub(1).map_or(0, |previous| self.dumps[previous].whole.end)..dump.start;
        self.runs.push(Run {
            has_result: !dump.is_cut,
            before_dump: self.partners[at],
            after_dump: Some(at),
            messages: diagnostics(&self.text[said], outcome == Outcome::Failed),
            ..self.run(at, outcome, before)
        });
    }

    fn run(&self, at: usize, outcome: Outcome, before: usize) -> Run {
        let header = &self.dumps[at].header;
        let placement = &self.placements[at];
        Run {
            name: header.name.clone(),
            flag: header.flag.clone(),
            anchor: placement.anchor.clone(),
            other_anchors: placement.alternatives.clone(),
            outcome,
            has_result: outcome == Outcome::NextDump,
            shared_with: Vec::new(),
            path: placement.path.clone(),
            before,
            after: self.updates.len(),
            before_dump: Some(at),
            after_dump: None,
            compilation: placement.compilation,
            messages: String::new(),
            is_inliner: header.is_inliner(),
        }
    }

    /// The next dump that has all of the op that the pass of `before` ran on, unless another pass has changed it by then.
    fn next_dump(&self, before: usize) -> Option<usize> {
        let Placement { path, compilation, .. } = &self.placements[before];
        let is_inliner = self.dumps[before].header.is_inliner();
        for at in (before + 1..self.dumps.len()).take_while(|&at| self.placements[at].compilation == *compilation) {
            let dump = &self.dumps[at];
            let placement = &self.placements[at];
            let shown = if is_inliner { &placement.path } else { placement.dumped(dump) };
            let has_start = dump.header.when == When::Before || self.partners[at].is_some();
            if path.starts_with(shown) {
                return Some(at).filter(|_| has_start && !dump.is_cut && !self.dumps[before].is_cut);
            } else if !has_start && placement.path.starts_with(path) {
                return None;
            }
        }
        None
    }

    /// Ends the run that starts at `before`, with what the dump `next` has of its op.
    fn end_without_dump(&mut self, before: usize, next: Option<usize>) {
        let path = &self.placements[before].path;
        let source = next.and_then(|next| {
            let dump = &self.dumps[next];
            Some((next, dump.outline(self.text).find(&path[self.placements[next].dumped(dump).len()..])?))
        });
        if let Some((next, _)) = source {
            self.updates.push(Update { path: path.clone(), source });
            // Passes on the ops inside have run by then. Their first dumps show those ops as this pass left them.
            let mut seen = FxHashSet::default();
            let between = (self.states.len()..next).filter(|&at| self.dumps[at].has_op());
            let inner = between.map(|at| (at, &self.placements[at].path)).filter(|(_, it)| is_inside(it, path));
            let firsts: Vec<_> = inner.filter(|(_, inner)| seen.insert(*inner)).collect();
            let updates = firsts.into_iter().rev().map(|(at, it)| Update { path: it.clone(), source: Some((at, 0)) });
            self.updates.extend(updates);
        }
        let outcome = if source.is_some() { Outcome::NextDump } else { Outcome::Unknown };
        let following = self.dumps.get(before + 1);
        // What stands before an After dump belongs to that dump's run.
        let said = following
            .filter(|next| next.header.when != When::Before)
            .is_none()
            .then(|| &self.text[self.dumps[before].whole.end..following.map_or(self.text.len(), |next| next.start)]);
        let messages = diagnostics(said.unwrap_or_default(), false);
        self.runs.push(Run { messages, ..self.run(before, outcome, self.states[before]) });
    }
}

/// An inliner changes a function between the passes that it runs on it. Where one of those passes lacks a dump and a
/// call has gone, the change may be either's.
fn share_with_inliners(history: &History, runs: &mut [Run]) {
    for inliner in 0..runs.len() {
        let outer = &runs[inliner];
        if !outer.is_inliner {
            continue;
        }
        let is_nested = |at: &usize| outer.is_around(&runs[*at]);
        let has_started = |at: &usize| outer.before_dump.is_none() || runs[*at].before >= outer.before;
        let nested: Vec<_> = match outer.outcome {
            Outcome::Unknown => (inliner + 1..runs.len()).take_while(is_nested).collect(),
            _ => (0..inliner).rev().take_while(|at| is_nested(at) && has_started(at)).collect(),
        };
        let is_mixed = |&at: &usize| {
            let run = &runs[at];
            (run.before_dump.is_none() || run.after_dump.is_none()) && loses_a_reference(history, run)
        };
        let mixed: Vec<_> = nested.iter().copied().filter(is_mixed).collect();
        // Without an After dump, the passes that follow the inliner look like those inside it.
        let mut partners = if outer.outcome == Outcome::NextDump { nested } else { mixed.clone() };
        partners.order();
        mixed.iter().for_each(|&at| runs[at].shared_with.push(inliner));
        if runs[inliner].before_dump.is_none() || runs[inliner].outcome == Outcome::NextDump {
            runs[inliner].before = partners.iter().map(|&at| runs[at].before).fold(runs[inliner].before, usize::min);
            runs[inliner].shared_with = partners;
        }
    }
}

/// Whether the op that `run` ran on names some symbol less often afterwards.
fn loses_a_reference(history: &History, run: &Run) -> bool {
    let Some(before) = history.rebuild(run.before, &run.path) else { return false };
    let after = history.rebuild(run.after, &run.path).unwrap_or_default();
    let mut balance = FxHashMap::<&str, isize>::default();
    for (text, sign) in [(&before, 1), (&after, -1)] {
        for rest in text.split('@').skip(1) {
            let length = rest.bytes().take_while(|&byte| is_name_byte(byte) || b"\"-".contains(&byte)).count();
            *balance.entry(&rest[..length]).or_default() += sign;
        }
    }
    balance.values().any(|&lost| lost > 0)
}
