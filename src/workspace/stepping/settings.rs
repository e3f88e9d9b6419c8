//! What the user has set for stepping. It outlasts any one run.

use super::pattern_text::PatternText;
use super::protocol::Breakpoint;
use crate::ir::OpId;
use crate::link::{self, Place, Places};
use crate::rewrite::{Options, Step, Timeline};
use crate::source::LineIndex;
use crate::workspace::cache::Keyed;
use crate::workspace::snapshot::{Reading, Snapshot};

#[derive(Default)]
pub(super) struct Settings {
    patterns: PatternText,
    options: Options,
    /// Counts the changes of those two, each of which starts the run over.
    revision: u64,
    pub is_manual: bool,
    pub breakpoints: Breakpoints,
}

impl Settings {
    pub fn patterns(&self) -> &PatternText {
        &self.patterns
    }

    pub fn options(&self) -> &Options {
        &self.options
    }

    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn set_patterns(&mut self, text: String) {
        self.patterns = PatternText::new(text);
        self.revision += 1;
    }

    pub fn set_options(&mut self, options: Options) {
        self.options = options;
        self.revision += 1;
    }
}

#[derive(Default)]
pub(super) struct Breakpoints {
    /// By name.
    pub patterns: Vec<String>,
    ops: Keyed<Reading, Vec<OpId>>,
}

fn toggle<T: PartialEq>(list: &mut Vec<T>, item: T) {
    if list.extract_if(.., |other| *other == item).count() == 0 {
        list.push(item);
    }
}

impl Breakpoints {
    pub fn toggle(&mut self, breakpoint: Breakpoint, reading: Reading) {
        match breakpoint {
            Breakpoint::Pattern(name) => toggle(&mut self.patterns, name),
            Breakpoint::Op(op) => toggle(self.ops.get_mut(reading), op),
        }
    }

    pub fn ops(&self, reading: Reading) -> &[OpId] {
        self.ops.get(reading).map_or(&[], Vec::as_slice)
    }

    pub fn save(&self, snapshot: &Snapshot) -> link::Breakpoints {
        let mut saved = link::Breakpoints { patterns: self.patterns.clone(), ..Default::default() };
        let ops = self.ops(snapshot.reading());
        if !ops.is_empty() {
            let lines = LineIndex::new(snapshot.source());
            let places = Places::new(snapshot.source(), snapshot.ir(), snapshot.dialects());
            for &op in ops {
                match snapshot.ir()[op].name_span().map(|name| lines.position(name.start)) {
                    Some(at) => saved.written.push(Place { line: at.line, col: at.col, ..Place::default() }),
                    None => saved.made.extend(places.of_op(op)),
                }
            }
        }
        saved
    }

    /// Adds the ops at those places of the snapshot's text.
    pub fn add_ops(&mut self, wanted: &[Place], snapshot: &Snapshot) {
        if !wanted.is_empty() {
            let places = Places::new(snapshot.source(), snapshot.ir(), snapshot.dialects());
            self.ops.get_mut(snapshot.reading()).extend(wanted.iter().filter_map(|&place| places.op(place)));
        }
    }

    pub fn stop_at(&self, step: &Step, timeline: &Timeline, reading: Reading) -> bool {
        let is_named = |name: &String| step.kind.pattern().is_some() && timeline.title(step.kind) == name;
        self.patterns.iter().any(is_named)
            || self.ops(reading).iter().any(|op| step.matched.contains(op) || step.erased.contains(op))
    }
}
