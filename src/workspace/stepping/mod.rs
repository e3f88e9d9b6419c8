//! Stepping through rewrites: where on the timeline the document is, and how it gets elsewhere.
//!
//! `present` shows a moment, and `report` tells of the selected op.

mod diff;
mod present;
mod protocol;
mod report;
mod restore;
mod stills;

pub use diff::DiffLine;
pub use protocol::*;

use std::rc::Rc;

use super::shown::Shown;
use super::{Marks, Pick, Response, TextKind, Workspace};
use crate::draw::Mark;
use crate::ir::{Ir, OpId};
use crate::layout::Target;
use crate::rewrite::{Move, Options, Patterns, Progress, Step, Timeline};
use crate::source::Span;

/// One slice of work is this many turns, or fewer if they take this long. A turn makes one step, or visits this many
/// ops in search of one.
const TURNS: usize = 2_000;
const SLICE_MILLISECONDS: f64 = 50.0;
const VISITS: usize = 50;

#[derive(Default)]
pub(super) struct Stepper {
    /// The time in milliseconds, if the shell has a way to tell.
    clock: Option<fn() -> f64>,
    text: String,
    /// Of `text`.
    offsets: Shown,
    patterns: Rc<Patterns>,
    options: Options,
    /// `None` while the text gives no IR.
    timeline: Option<Timeline>,
    moment: Moment,
    /// Where the slices that are still to come lead.
    goal: Option<Errand>,
    /// Of the step that was last shown.
    outline: Option<present::Outline>,
    /// Those of the moment. The selection adds its own.
    pub marks: Marks,
    manual: bool,
    /// The places that manual mode offers.
    offered: Vec<Mark>,
    breakpoints: Vec<Breakpoint>,
    gathered: Vec<OpId>,
    pub stills: Vec<Rc<stills::Still>>,
}

#[derive(Clone, Copy)]
enum Errand {
    Reach(Moment),
    /// A run passes the breakpoint of the step that it starts at.
    Run {
        passing: Option<usize>,
    },
}

impl Stepper {
    fn turns(&self) -> impl Iterator<Item = usize> + use<> {
        let deadline = self.clock.map(|now| (now, now() + SLICE_MILLISECONDS));
        (0..TURNS).take_while(move |&turn| turn == 0 || deadline.is_none_or(|(now, deadline)| now() < deadline))
    }

    /// Finds the next steps, or the end, so that they can be listed before they are taken.
    fn look_ahead(&self, timeline: &mut Timeline, ir: &mut Ir) {
        let position = timeline.position();
        if timeline.end().is_none() && timeline.steps().len() < position + TURNS / 4 {
            timeline.seek(ir, usize::MAX);
            self.turns().find(|_| timeline.advance(ir, VISITS) == Progress::Ended);
            timeline.seek(ir, position);
        }
    }

    fn has_breakpoint(&self, timeline: &Timeline, step: &Step) -> bool {
        self.breakpoints.iter().any(|breakpoint| match breakpoint {
            Breakpoint::Pattern(name) => step.kind.pattern().is_some() && timeline.title(step.kind) == name,
            Breakpoint::Op(op) => step.matched.contains(op) || step.erased.contains(op),
        })
    }

    /// Does a slice of work. Gives the moment at which the errand ends, if it does.
    fn travel(&self, timeline: &mut Timeline, ir: &mut Ir, errand: Errand) -> Option<Moment> {
        if let Errand::Reach(moment) = errand {
            timeline.seek(ir, moment.step.max(timeline.position()));
        }
        for _ in self.turns() {
            if let Errand::Reach(moment) = errand
                && timeline.position() >= moment.step
            {
                return Some(Moment { matched: moment.matched && moment.step > 0, ..moment });
            }
            match (timeline.advance(ir, VISITS), errand) {
                (Progress::Ended, _) => return Some(Moment::applied(timeline.position())),
                (Progress::Stepped, Errand::Run { passing }) => {
                    let (number, step) = (timeline.position(), &timeline.steps()[timeline.position() - 1]);
                    let matched = passing != Some(number) && self.has_breakpoint(timeline, step);
                    if matched || step.problem.is_some() {
                        return Some(Moment { step: number, matched });
                    }
                }
                _ => {}
            }
        }
        None
    }
}

fn update(update: Update) -> Response {
    Response::Stepping(update)
}

impl Workspace {
    /// Gives the document a clock in milliseconds, so that a slice of a run ends in time however slow the patterns are.
    pub fn with_clock(mut self, clock: fn() -> f64) -> Self {
        self.stepper.clock = Some(clock);
        self
    }

    pub(super) fn command(&mut self, command: Command) -> Vec<Response> {
        let stepper = &mut self.stepper;
        match command {
            Command::Patterns(text) => {
                (stepper.offsets, stepper.text) = (Shown::unrelated(&text), text);
                self.start_over()
            }
            Command::Options(options) => {
                stepper.options = options;
                self.start_over()
            }
            Command::Go(goal) => self.go(goal),
            Command::Resume => stepper.goal.map(|errand| self.pursue(errand)).unwrap_or_default(),
            Command::Prepare { backward } => {
                self.prepare(backward);
                Vec::new()
            }
            Command::Stop if stepper.goal.is_none() => Vec::new(),
            Command::Stop => self.present(false),
            Command::Manual(manual) => {
                stepper.manual = manual;
                stepper.moment = Moment::applied(stepper.moment.position());
                self.present(false)
            }
            Command::Choose(action) => self.choose(action),
            Command::Unfork => {
                let Some(timeline) = &mut stepper.timeline else { return Vec::new() };
                timeline.unfork(&mut self.ir);
                (stepper.moment, stepper.outline) = (Moment::applied(timeline.position()), None);
                self.present(true)
            }
            Command::Break(breakpoint) => {
                if stepper.breakpoints.extract_if(.., |other| *other == breakpoint).count() == 0 {
                    stepper.breakpoints.push(breakpoint);
                }
                self.refresh()
            }
            Command::Adopt => self.adopt(),
            Command::Gather(op) => self.gather(op),
            Command::GatherInputs => self.gather_inputs(),
            Command::Sketch => self.sketch(),
            Command::Complete { ticket, offset } => {
                let Stepper { text, offsets, .. } = stepper;
                let mut found = crate::patterns::pdll::complete(text, offsets.byte(offset), &self.ir, &self.dialects);
                found.from = offsets.range(Span { start: found.from, end: found.from }).start;
                vec![update(Update::Completions(ticket, found))]
            }
            Command::Describe { ticket, offset } => {
                let Stepper { text, offsets, .. } = stepper;
                let hint = crate::patterns::pdll::describe(text, offsets.byte(offset), &self.ir, &self.dialects);
                vec![update(Update::Hint(
                    ticket,
                    hint.map(|hint| crate::patterns::Hint { span: offsets.range(hint.span), ..hint }),
                ))]
            }
        }
    }

    /// The IR has been read anew, and all keys into the old one are void.
    pub(super) fn reset_stepper(&mut self) -> Vec<Response> {
        let stepper = &mut self.stepper;
        stepper.breakpoints.retain(|breakpoint| matches!(breakpoint, Breakpoint::Pattern(_)));
        (stepper.timeline, stepper.marks) = (None, Marks::default());
        stepper.gathered.clear();
        let problems = self.new_timeline(true);
        self.mark_moment();
        vec![problems, self.status()]
    }

    /// The text no longer reads as the IR that is shown, so there is nothing to step through.
    pub(super) fn suspend_stepper(&mut self) -> Response {
        if let Some(timeline) = self.stepper.timeline.take() {
            timeline.abandon(&mut self.ir);
        }
        self.stepper.stills.clear();
        (self.stepper.moment, self.stepper.goal, self.stepper.outline) = (Moment::default(), None, None);
        self.status()
    }

    /// Compiles the patterns too, since more dialect tables may have come. Gives their problems.
    fn new_timeline(&mut self, has_ir: bool) -> Response {
        let stepper = &mut self.stepper;
        if let Some(timeline) = stepper.timeline.take() {
            timeline.abandon(&mut self.ir);
        }
        stepper.stills.clear();
        stepper.patterns = Patterns::compile(&stepper.text, &self.dialects).into();
        let problems = Response::Problems(TextKind::Patterns, stepper.offsets.problems(stepper.patterns.diagnostics()));
        if !has_ir {
            return problems;
        }
        let mut timeline =
            Timeline::new(&mut self.ir, &self.dialects, stepper.patterns.clone(), stepper.options.clone());
        stepper.look_ahead(&mut timeline, &mut self.ir);
        (stepper.timeline, stepper.moment) = (Some(timeline), Moment::default());
        (stepper.goal, stepper.outline) = (None, None);
        problems
    }

    fn start_over(&mut self) -> Vec<Response> {
        let mut responses = vec![self.new_timeline(self.stepper.timeline.is_some())];
        responses.extend(self.present(false));
        responses
    }

    fn go(&mut self, goal: Goal) -> Vec<Response> {
        let now = self.stepper.moment;
        self.pursue(match goal {
            Goal::At(moment) => Errand::Reach(moment),
            Goal::Match => Errand::Reach(Moment { step: now.position() + 1, matched: true }),
            Goal::Step => Errand::Reach(Moment::applied(now.position() + 1)),
            Goal::Apply if !now.matched => return Vec::new(),
            Goal::Apply => Errand::Reach(Moment::applied(now.step)),
            Goal::Back => Errand::Reach(Moment::applied(now.step.saturating_sub(1))),
            Goal::Run => Errand::Run { passing: now.matched.then_some(now.step) },
        })
    }

    fn pursue(&mut self, errand: Errand) -> Vec<Response> {
        let Some(mut timeline) = self.stepper.timeline.take() else { return Vec::new() };
        let reached = self.stepper.travel(&mut timeline, &mut self.ir, errand);
        self.stepper.moment = reached.unwrap_or(Moment::applied(timeline.position()));
        (self.stepper.timeline, self.stepper.goal) = (Some(timeline), Some(errand));
        if reached.is_some() { self.present(false) } else { vec![self.status()] }
    }

    fn choose(&mut self, action: Move) -> Vec<Response> {
        let stepper = &mut self.stepper;
        let Some(timeline) = &mut stepper.timeline else { return Vec::new() };
        if let Err(refusal) = timeline.choose(&mut self.ir, action) {
            return vec![Response::Notice(format!("Not applied: {}.", refusal.message))];
        }
        (stepper.moment, stepper.outline) = (Moment::applied(timeline.position()), None);
        self.present(true)
    }

    fn adopt(&mut self) -> Vec<Response> {
        let step = self.stepper.moment.position();
        let text = self.printed();
        let mut responses = vec![Response::Text(text.clone())];
        responses.extend(self.edit(text));
        let notice = format!("The IR after step {step} is now your text. Undo in the editor brings the old one back.");
        responses.push(Response::Notice(notice));
        responses
    }

    /// The ops that a pattern would be made from.
    pub(super) fn gathered(&self) -> Vec<OpId> {
        let live: Vec<_> = self.stepper.gathered.iter().copied().filter(|&op| self.ir.is_live(op)).collect();
        if live.is_empty() { self.selected_op().into_iter().collect() } else { live }
    }

    fn gather(&mut self, op: OpId) -> Vec<Response> {
        if !self.ir.is_live(op) {
            return Vec::new();
        }
        let (mut gathered, op) = (self.gathered(), self.describer().face(op));
        if gathered.extract_if(.., |other| *other == op).count() == 0 {
            gathered.push(op);
        }
        let pick = gathered.last().map_or(Pick::Nothing, |&op| Pick::Graph(Target::Op(op)));
        self.stepper.gathered = gathered;
        self.select(pick)
    }

    fn gather_inputs(&mut self) -> Vec<Response> {
        let mut gathered: indexmap::IndexSet<_> = self.gathered().into_iter().collect();
        let operands = gathered.iter().flat_map(|&op| self.ir[op].operands());
        let producers: Vec<_> = operands.filter_map(|value| self.ir[value].defining_op()).collect();
        gathered.extend(producers);
        self.stepper.gathered = gathered.into_iter().collect();
        self.refresh()
    }

    fn sketch(&mut self) -> Vec<Response> {
        let text = &self.stepper.text;
        let pattern = match crate::patterns::pdll::sketch(&self.ir, &self.dialects, &self.gathered(), text) {
            Ok(pattern) => pattern,
            Err(reason) => return vec![Response::Notice(reason)],
        };
        let gap = if text.is_empty() {
            ""
        } else if text.ends_with('\n') {
            "\n"
        } else {
            "\n\n"
        };
        let include = if text.contains("prelude.pdll\"") { "" } else { "#include \"prelude.pdll\"\n\n" };
        vec![update(Update::Sketched(format!("{gap}{include}{pattern}")))]
    }
}
