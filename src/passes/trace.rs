//! Which pass made this, and which took it away?
//!
//! A trace goes through the program as it is at the start and at the end of every run. A change between two runs is
//! the work of a pass that is still running around them, as the inliner is.

use super::log::Log;
use super::runs::Run;
use super::survey::is_fully_read;
use crate::dialect::Dialects;
use crate::ir::OpId;
use crate::query;
use crate::sort::Sort;
use crate::syntax::Parsed;

/// What the log shows of the traced thing at some run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum EventKind {
    /// That run made it.
    Made,
    /// It was there when the run started, and no pass in the log made it.
    AlreadyThere,
    /// It is there after the run, and the log does not show the IR before.
    FirstSeen,
    /// That run removed it.
    Removed,
    /// It was gone when the run started, and no pass in the log removed it.
    AlreadyGone,
    /// It is gone after the run, and the log does not show the IR before.
    Gone,
    /// It is there after the run, beyond which the log cannot be read.
    LastSeen,
    /// It is there after the last run on its program.
    StillThere,
}

/// One finding of a trace.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Event {
    /// What happened.
    pub kind: EventKind,
    /// An index of [`Log::runs`]; or several, where it can have been any of them.
    pub runs: Vec<usize>,
}

/// The runs on one program, and the states in which they start and end.
struct Timeline<'a> {
    log: &'a Log,
    runs: Vec<(usize, &'a Run)>,
    states: Vec<usize>,
}

impl<'a> Timeline<'a> {
    fn new(log: &'a Log, compilation: usize) -> Self {
        let runs: Vec<_> = log.runs().iter().enumerate().filter(|(_, run)| run.compilation == compilation).collect();
        let ends = |run: &Run| [run.before_dump.map(|_| run.before), Some(run.after)];
        let mut states: Vec<_> = runs.iter().flat_map(|(_, run)| ends(run)).flatten().collect();
        states.order();
        states.dedup();
        Timeline { log, runs, states }
    }

    fn text(&self, state: usize) -> String {
        self.log.history.rebuild(state, &[]).unwrap_or_default()
    }

    /// Who made what `state` has and the one before it lacks, or removed what it lacks. `is_read` says that the state
    /// before it is known.
    fn cause(&self, state: usize, appears: bool, is_read: bool) -> Event {
        let event = |[made, removed]: [EventKind; 2], runs| Event { kind: if appears { made } else { removed }, runs };
        let by = [EventKind::Made, EventKind::Removed];
        let ending = self.runs.iter().find(|(_, run)| run.after == state && run.before < state);
        if let Some(&(index, run)) = ending {
            return match is_read && self.log.has_before(run) {
                true => event(by, run.shared_with.iter().copied().chain([index]).collect()),
                false => event([EventKind::FirstSeen, EventKind::Gone], vec![index]),
            };
        }
        let later = self.runs.iter().filter(|(_, run)| run.before >= state);
        let &(index, next) = later.min_by_key(|(_, run)| run.before).unwrap_or(&self.runs[0]);
        let could_have = |run: &Run| {
            let is_running = state < run.after || !run.has_result;
            is_read && run.before < state && is_running && run.is_around(next)
        };
        match self.runs.iter().filter(|(_, run)| could_have(run)).max_by_key(|(_, run)| run.before) {
            Some(&(outer, _)) => event(by, vec![outer]),
            None => event([EventKind::AlreadyThere, EventKind::AlreadyGone], vec![index]),
        }
    }

    fn last_run_by(&self, state: usize, kind: EventKind) -> Event {
        let &(index, _) =
            self.runs.iter().rfind(|(_, run)| run.after <= state && run.has_result).unwrap_or(&self.runs[0]);
        Event { kind, runs: vec![index] }
    }

    /// Follows `op` from the state at `position` for as long as it is there.
    fn follow(&self, mut position: usize, mut op: OpId, backward: bool, dialects: &Dialects) -> Event {
        // Reading the same text gives the same keys.
        let mut text = self.text(self.states[position]);
        let mut here = self.log.read(text.clone(), dialects);
        loop {
            let state = self.states[position];
            let next = if backward { position.checked_sub(1) } else { Some(position + 1) };
            let Some(next) = next.filter(|&next| next < self.states.len()) else {
                return if backward {
                    self.cause(state, true, false)
                } else {
                    self.last_run_by(state, EventKind::StillThere)
                };
            };
            let next_text = self.text(self.states[next]);
            if next_text != text {
                let there = self.log.read(next_text.clone(), dialects);
                op = match self.counterpart(&here, &there, op, backward) {
                    Some(found) => found,
                    None if backward => return self.cause(state, true, is_fully_read(&there)),
                    None if is_fully_read(&there) => return self.cause(self.states[next], false, true),
                    None => return self.last_run_by(state, EventKind::LastSeen),
                };
                here = there;
                text = next_text;
            }
            position = next;
        }
    }

    /// Compares from the earlier to the later, as a step is shown.
    fn counterpart(&self, here: &Parsed, there: &Parsed, op: OpId, backward: bool) -> Option<OpId> {
        match backward {
            true => self.log.compare(there, here).iter().find_map(|diff| diff.source(op)),
            false => self.log.compare(here, there).iter().find_map(|diff| diff.heir(op)),
        }
    }
}

/// Where `op` comes from and where it goes. It is an op of what [`Log::read`] makes of the module after `run`.
pub fn trace_op(log: &Log, run: &Run, op: OpId, dialects: &Dialects) -> [Event; 2] {
    let timeline = Timeline::new(log, run.compilation);
    let position = timeline.states.partition_point(|&state| state < run.after);
    [true, false].map(|backward| timeline.follow(position, op, backward, dialects))
}

/// Where the hits of a query come and go, over the whole log. The error is that of the query.
pub fn trace_hits(log: &Log, query: &str, dialects: &Dialects) -> Result<Vec<Event>, String> {
    let mut events = Vec::new();
    for runs in log.runs().chunk_by(|a, b| a.compilation == b.compilation) {
        let timeline = Timeline::new(log, runs[0].compilation);
        let mut previous = None;
        let mut had_hits = false;
        let mut was_read = false;
        for &state in &timeline.states {
            let text = timeline.text(state);
            if previous.as_ref() == Some(&text) {
                continue;
            }
            let mut parsed = log.read(text.clone(), dialects);
            let has_hits = !query::find(&mut parsed.ir, dialects, query)?.is_empty();
            let is_read = is_fully_read(&parsed);
            if has_hits != had_hits && (has_hits || is_read) {
                events.push(timeline.cause(state, has_hits, was_read));
                had_hits = has_hits;
            } else if had_hits && !has_hits && was_read {
                events.push(timeline.last_run_by(state - 1, EventKind::LastSeen));
            }
            previous = Some(text);
            was_read = is_read;
        }
        if had_hits && was_read {
            events.push(timeline.last_run_by(usize::MAX, EventKind::StillThere));
        }
    }
    Ok(events)
}
