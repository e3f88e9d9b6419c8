//! The commands of the timeline. In a pass log, `passes` has others of the same names and keys.

use super::state::{StepAction, Stepper, go};
use crate::ir::OpId;
use crate::web::page::{Command, Group, Msg, Page};
use crate::web::reproducer::copy_test;
use crate::web::texts::TextAction;
use crate::workspace::stepping::{self, Breakpoint, Goal, Moment};

pub(super) const GROUPS: &[Group] =
    &[("Go to", GO_TO), ("Timeline", TIMELINE), ("Selection", SELECTION), ("This IR", THIS_IR)];

const GO_TO: &[Command] = &[Command::new("Timeline", |_| {
    Some(Msg::run(|page| page.focus(".timeline :is([aria-selected=true], .timeline-bar :enabled)", "")))
})
.on("5")];

const TIMELINE: &[Command] = &[
    Command::new("Step", |page| rewriting(page, StepAction::Step)).on(". F10"),
    Command::new("Back", |page| rewriting(page, go(Goal::Back))).on(", Shift+F10"),
    Command::new("Run", |page| rewriting(page, go(Goal::Run))).on("> F8"),
    Command::new("To the start", |page| rewriting(page, go(Goal::At(Moment::default())))).on("<"),
    Command::new("Play or pause", |page| rewriting(page, StepAction::Play)).on("P"),
    Command::new("Matched or applied", |page| rewriting(page, StepAction::Flip)).on("M"),
    Command::new("Copy the step as a test", |page| {
        let has_pattern = page.get::<Stepper>().status.detail.as_ref()?.row.kind.pattern().is_some();
        rewriting(page, copy_test(None)).filter(|_| has_pattern)
    })
    .hint("The smallest function that shows it, for lit and FileCheck"),
    Command::new("Manual mode on or off", |page| {
        rewriting(page, StepAction::Command(stepping::Command::Manual(!page.get::<Stepper>().manual)))
    }),
];

const SELECTION: &[Command] = &[
    Command::new("Make a pattern", |page| {
        let Stepper { report, status, .. } = &*page.get::<Stepper>();
        report.as_ref().and(rewriting(page, StepAction::Command(stepping::Command::Sketch(status.language))))
    }),
    Command::new("Add inputs", |page| at_op(page, |_| stepping::Command::GatherInputs))
        .hint("To what a pattern is made of"),
    Command::new("Set or clear a breakpoint", |page| at_op(page, |op| stepping::Command::Break(Breakpoint::Op(op)))),
];

pub(super) const THIS_IR: &[Command] = &[
    Command::new("Continue from here", |page| {
        rewriting(page, StepAction::Command(stepping::Command::Adopt)).filter(|_| position(page) > 0)
    })
    .hint("Make it your text; Undo brings the old one back"),
    Command::new("Copy", |page| rewriting(page, TextAction::Copy(position(page)))),
    Command::new("Download", |page| rewriting(page, TextAction::Download(position(page)))),
];

fn rewriting(page: &Page, message: impl Into<Msg>) -> Option<Msg> {
    (!page.lifecycle().is_log()).then(|| message.into())
}

fn position(page: &Page) -> usize {
    page.get::<Stepper>().status.moment.position()
}

fn at_op(page: &Page, command: fn(OpId) -> stepping::Command) -> Option<Msg> {
    rewriting(page, StepAction::Command(command(page.get::<Stepper>().report.as_ref()?.op)))
}
