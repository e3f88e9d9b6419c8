//! Writes down the way to a step, and walks it again.

use super::places::Places;
use super::state::{Choice, History, Stop};
use crate::dialect::Dialects;
use crate::ir::Ir;
use crate::rewrite::{Move, Step, StepKind, Timeline};
use crate::sort::Sort;

/// How many cleanups on each side of the expected one are tried for the text that a stop names.
const REACH: usize = 32;

/// Where [`replay`] has left the timeline.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Replayed {
    pub step: usize,
    /// Whether each choice could be made, and the IR is what it was when the history was written.
    pub is_exact: bool,
}

fn is_pattern(step: &Step) -> bool {
    step.kind.pattern().is_some()
}

struct Walker<'a> {
    timeline: &'a mut Timeline,
    ir: &'a mut Ir,
    source: &'a str,
    dialects: &'a Dialects,
}

/// The way to `step`, with all choices of the timeline, later ones too. The timeline ends up where it was.
pub fn record(timeline: &mut Timeline, ir: &mut Ir, source: &str, dialects: &Dialects, step: usize) -> History {
    let position = timeline.position();
    let picked = timeline.steps().iter().enumerate().filter(|(_, step)| step.manual);
    let picked: Vec<_> = picked.map(|(index, step)| (index, step.kind, step.root)).collect();
    let mut walker = Walker { timeline, ir, source, dialects };
    let mut history = History::default();
    for (index, kind, root) in picked {
        let (at, places) = walker.stop(index);
        let root = places.of_op(root).unwrap_or_default();
        history.choices.push(Choice { at, kind: kind.word().into(), pattern: walker.pattern(kind), root });
    }
    if step > 0 {
        history.step = walker.stop(step).0;
    }
    timeline.seek(ir, position);
    history
}

/// Makes the choices of `history` on a timeline that has none, and goes to its step or the nearest there is.
pub fn replay(timeline: &mut Timeline, ir: &mut Ir, source: &str, dialects: &Dialects, history: &History) -> Replayed {
    let mut walker = Walker { timeline, ir, source, dialects };
    let missed = history.choices.iter().filter(|choice| !walker.choose(choice)).count();
    let is_exact = walker.reach(&history.step) && missed == 0;
    Replayed { step: timeline.position(), is_exact }
}

impl Walker<'_> {
    fn places_at(&mut self, position: usize) -> Places {
        self.timeline.seek(self.ir, position);
        Places::new(self.source, self.ir, self.dialects)
    }

    fn pattern(&self, kind: StepKind) -> Option<String> {
        kind.pattern().map(|_| self.timeline.title(kind).to_owned())
    }

    fn stop(&mut self, position: usize) -> (Stop, Places) {
        let places = self.places_at(position);
        let steps = &self.timeline.steps()[..self.timeline.position()];
        let patterns = steps.iter().filter(|step| is_pattern(step)).count();
        let cleanups = steps.iter().rev().take_while(|step| !is_pattern(step)).count();
        // The user's own text needs no hash.
        let hash = if position == 0 { String::new() } else { places.hash.clone() };
        (Stop { patterns, cleanups, hash }, places)
    }

    /// Goes as near to `stop` as there is a step. Tells whether that is the very place.
    fn reach(&mut self, stop: &Stop) -> bool {
        self.timeline.seek(self.ir, 0);
        let mut patterns = 0;
        while patterns < stop.patterns && self.timeline.step(self.ir) {
            patterns += usize::from(is_pattern(&self.timeline.steps()[self.timeline.position() - 1]));
        }
        let first = self.timeline.position();
        let mut cleanups = 0;
        while cleanups < stop.cleanups.saturating_add(REACH)
            && self.timeline.step(self.ir)
            && !is_pattern(&self.timeline.steps()[first + cleanups])
        {
            cleanups += 1;
        }
        let expected = first + stop.cleanups.min(cleanups);
        let mut near: Vec<_> = (expected.saturating_sub(REACH).max(first)..=first + cleanups).collect();
        near.order_by_key(|position| position.abs_diff(expected));
        let found = near.into_iter().find(|&at| stop.hash.is_empty() || self.places_at(at).hash == stop.hash);
        self.timeline.seek(self.ir, found.unwrap_or(expected));
        found.is_some() && patterns == stop.patterns
    }

    fn choose(&mut self, choice: &Choice) -> bool {
        let is_there = self.reach(&choice.at);
        let root = self.places_at(self.timeline.position()).op(choice.root);
        let moves = self.timeline.moves(self.ir);
        let is_meant = |it: &Move| {
            Some(it.root) == root && it.kind.word() == choice.kind && self.pattern(it.kind) == choice.pattern
        };
        let chosen = moves.into_iter().find(is_meant);
        chosen.is_some_and(|chosen| self.timeline.choose(self.ir, chosen).is_ok()) && is_there
    }
}
