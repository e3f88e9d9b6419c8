//! The stepper of a build without the cargo feature `full`. It runs nothing, and offers what can be done at an op.

use super::gather::{gather, gather_inputs, gathered_marks, selected_root};
use super::pattern_text::PatternText;
use super::protocol::{Command, Report, Status, Update};
use crate::link::State;
use crate::patterns::Language;
use crate::workspace::context::Context;
use crate::workspace::feature::Feature;

pub struct Stepper {
    /// That of a new pattern, until the page has heard of it.
    language: Option<Language>,
}

impl Default for Stepper {
    fn default() -> Self {
        Stepper { language: Some(PatternText::new(String::new()).language) }
    }
}

impl Feature for Stepper {
    type Command = Command;
    type Update = Update;

    fn handle(&mut self, command: Command, cx: &mut Context) -> Option<Update> {
        match command {
            Command::Patterns(text) => self.language = Some(PatternText::new(text).language),
            Command::Describe { ticket, .. } => return Some(Update::Hint(ticket, None)),
            Command::Gather(op) => gather(op, cx),
            Command::GatherInputs => gather_inputs(cx),
            _ => {}
        }
        None
    }

    fn report(&mut self, cx: &mut Context) -> Vec<Update> {
        let status =
            self.language.take().map(|language| Update::Status(Status { language, ..Status::default() }.into()));
        let mut updates = Vec::from_iter(status);
        if cx.reply.selection.is_some() {
            cx.reply.marks.light(cx.store, gathered_marks(cx.view));
            let report = |op| Report {
                op,
                verdicts: Vec::new(),
                elsewhere: String::new(),
                history: Vec::new(),
                breakpoint: false,
                gathered: cx.view.selection.ops(cx.store.ir()).len(),
            };
            updates.push(Update::Report(selected_root(cx).map(report).map(Box::new)));
        }
        updates
    }

    fn restore(&mut self, state: &State, cx: &mut Context) -> bool {
        self.handle(Command::Patterns(state.patterns.clone()), cx);
        true
    }
}
