//! What the user has set for stepping. It outlasts any one run.

use super::pattern_text::PatternText;
use super::protocol::Breakpoint;
use crate::ir::OpId;
use crate::rewrite::{Options, Step, Timeline};
use crate::workspace::cache::Keyed;
use crate::workspace::snapshot::Reading;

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

    pub fn stop_at(&self, step: &Step, timeline: &Timeline, reading: Reading) -> bool {
        let is_named = |name: &String| step.kind.pattern().is_some() && timeline.title(step.kind) == name;
        self.patterns.iter().any(is_named)
            || self.ops(reading).iter().any(|op| step.matched.contains(op) || step.erased.contains(op))
    }
}
