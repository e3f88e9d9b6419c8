//! What the page remembers of the timeline, and how that changes.

use gloo::timers::callback::Timeout;
use yew::prelude::*;

use crate::draw::MarkKind;
use crate::layout::Target;
use crate::lifecycle::FullWorker;
use crate::rewrite::Options;
use crate::source::Span;
use crate::web::graph::prefers_reduced_motion;
use crate::web::page::{Action, LifecycleEvent, Page};
use crate::web::panes;
use crate::web::platform::embedding;
use crate::web::texts::{TextAction, Texts};
use crate::web::widgets::with_code;
use crate::workspace::stepping::{Command, Goal, Moment, Report, Status, Update};
use crate::workspace::{Pick, Request, TextKind, TextMark};

/// How long a step is shown as matched before it is applied, and as applied while playing, in milliseconds.
const MATCHED_BEAT: u32 = 650;
const APPLIED_BEAT: u32 = 850;

pub(in crate::web) enum StepAction {
    Command(Command),
    /// Shows the next step as matched, and after a beat as applied.
    Step,
    Play,
    BeatOver,
    /// Shows the other view of the step.
    Flip,
    Options(Options),
    Drawer(bool),
    /// Narrows the list of patterns.
    Filter(String),
    /// Lights places in the patterns, and something in the IR, while the pointer is on a row.
    Point(Vec<Span>, Option<Target>),
    /// Goes to an offset in the patterns.
    Show(u32),
}

#[derive(Default)]
pub(in crate::web) struct Stepper {
    pub status: Status,
    pub report: Option<Box<Report>>,
    pub options: Options,
    pub manual: bool,
    is_after_edit: bool,
    /// The status is still the viewer's.
    pub(super) is_changing_workers: bool,
    pub(super) filter: String,
    pub(super) playing: bool,
    /// Runs until the view is due to move on.
    beat: Option<Timeout>,
    /// `None` until the user has opened or closed the drawer, or begun to step.
    pub drawer: Option<bool>,
}

pub(in crate::web) fn go(goal: Goal) -> StepAction {
    StepAction::Command(Command::Go(goal))
}

impl Stepper {
    /// An embedded playground shows the drawer only if its address asks for it.
    pub fn new() -> Self {
        Stepper { drawer: embedding().map(|embedding| embedding.has_pane("steps")), ..Stepper::default() }
    }

    /// The timeline is about to start over.
    pub fn halt(&mut self) {
        self.is_after_edit = true;
        self.playing = false;
        self.beat = None;
    }

    /// The worker is gone, and the timeline with it.
    pub fn reset(&mut self) {
        self.halt();
        self.status = Status::default();
        self.report = None;
    }

    /// Whether there are patterns, and the worker that runs them has yet to tell of them.
    pub fn is_loading(&self, page: &Page) -> bool {
        let is_coming = match page.lifecycle().full_worker() {
            FullWorker::Running => self.is_changing_workers,
            other => other != FullWorker::Missing,
        };
        is_coming && page.get::<Texts>().editor(TextKind::Patterns).length() > 0
    }

    pub(super) fn can_step(&self) -> bool {
        if let Some(lines) = &self.status.lines {
            return lines.at < lines.count;
        }
        self.status.moment.position() < self.status.found || self.status.end.is_none()
    }

    fn start_beat(&mut self, page: &Page, milliseconds: u32) {
        let on_end = page.callback(|()| StepAction::BeatOver);
        self.beat = Some(Timeout::new(milliseconds, move || on_end.emit(())));
    }

    /// Stops playing, and completes a step that is in its beat. Tells whether there was one.
    fn finish_step(&mut self, page: &Page) -> bool {
        let was_playing = std::mem::take(&mut self.playing);
        let was_stepping = self.beat.take().is_some() && !was_playing;
        if was_stepping {
            send(page, Command::Go(Goal::Apply));
        }
        was_stepping
    }

    fn act(&mut self, page: &Page, action: StepAction) {
        let moment = self.status.moment;
        self.is_after_edit = false;
        match action {
            StepAction::Command(command) => {
                if let Command::Manual(manual) = command {
                    self.manual = manual;
                    self.drawer = Some(true);
                }
                if !matches!(command, Command::Break(_)) {
                    self.finish_step(page);
                }
                send(page, command);
            }
            // Each press is one whole step, however fast they come.
            StepAction::Step if self.finish_step(page) || moment.matched || prefers_reduced_motion() => {
                send(page, Command::Go(Goal::Step))
            }
            StepAction::Step => {
                send(page, Command::Go(Goal::Match));
                self.start_beat(page, MATCHED_BEAT);
            }
            StepAction::Play if self.playing => _ = self.finish_step(page),
            StepAction::Play => {
                self.playing = true;
                self.act(page, StepAction::BeatOver);
            }
            StepAction::BeatOver => {
                let goal = if self.playing && (!moment.matched || self.status.lines.is_some()) {
                    Goal::Match
                } else {
                    Goal::Apply
                };
                self.beat = None;
                send(page, Command::Go(goal));
            }
            StepAction::Flip => self.act(page, go(Goal::At(Moment { matched: !moment.matched, ..moment }))),
            StepAction::Options(options) => {
                self.options = options.clone();
                self.act(page, StepAction::Command(Command::Options(options)));
            }
            StepAction::Filter(filter) => self.filter = filter,
            StepAction::Drawer(open) => self.drawer = Some(open),
            StepAction::Point(spans, target) => {
                let marks: Vec<_> = spans.into_iter().map(|span| TextMark { span, kind: MarkKind::Selected }).collect();
                page.get::<Texts>().editor(TextKind::Patterns).set_marks("hover", &marks);
                page.send(Request::Hover(target.map_or(Pick::Nothing, Pick::Link)));
            }
            StepAction::Show(offset) => page.send(TextAction::GoTo(TextKind::Patterns, offset, true)),
        }
    }

    pub(super) fn stepped(&mut self, page: &Page, update: Update) {
        match update {
            Update::Status(status) => {
                let has_moved = status.moment != self.status.moment;
                // An edit of the patterns may move the step, and must not move the text that is being typed.
                let is_following = has_moved && !self.is_after_edit;
                let head = status.detail.as_ref().and_then(|detail| detail.head).filter(|_| is_following);
                let head = status.lines.as_ref().map_or(head, |lines| lines.span);
                if status.lines.is_some() && self.status.lines.is_none() {
                    // The row that was pointed at is about to go.
                    page.send(StepAction::Point(Vec::new(), None));
                    page.send(TextAction::GoTo(TextKind::Patterns, head.unwrap_or_default().start, false));
                }
                head.inspect(|head| page.get::<Texts>().editor(TextKind::Patterns).scroll_to(head.start));
                self.status = *status;
                self.is_changing_workers = false;
                self.schedule_next(page, has_moved);
            }
            Update::Report(report) => self.report = report,
            // The features `checks` and `reproducer` have taken these.
            Update::Checks(_) | Update::Test(_) => {}
            Update::Sketched(text) => {
                let offset = page.get::<Texts>().editor(TextKind::Patterns).append(&text);
                page.send(LifecycleEvent::Typed(TextKind::Patterns));
                self.act(page, StepAction::Show(offset));
            }
            Update::Completions(ticket, completions) => {
                page.get::<Texts>().editor(TextKind::Patterns).answer(ticket, &completions)
            }
            Update::Hint(ticket, hint) => page.get::<Texts>().editor(TextKind::Patterns).answer(ticket, &hint),
        }
    }

    /// Asks for the next slice of a run, or sets the next beat of playing.
    fn schedule_next(&mut self, page: &Page, has_moved: bool) {
        let Stepper { status, playing, drawer, .. } = self;
        if status.moment.step > 0 {
            drawer.get_or_insert_with(|| !panes::are_tabs());
        }
        let row = status.detail.as_ref().map(|detail| &detail.row);
        let pauses = row.is_some_and(|row| if status.moment.matched { row.breakpoint } else { row.problem.is_some() });
        let beat = if status.moment.matched { MATCHED_BEAT } else { APPLIED_BEAT };
        if has_moved && !status.running {
            for backward in [false, true] {
                page.send(Request::Stepping(Command::Prepare { backward }));
            }
        }
        if status.running {
            page.send(Request::Stepping(Command::Resume));
        } else if *playing && (pauses && has_moved || !self.can_step()) {
            self.finish_step(page);
        } else if self.playing {
            self.start_beat(page, beat);
        }
    }
}

impl Action for StepAction {
    type Feature = Stepper;

    fn apply(self, stepper: &mut Stepper, page: &Page) {
        stepper.act(page, self);
    }
}

fn send(page: &Page, command: Command) {
    page.send(Request::Stepping(command));
}

/// A message as a sentence, with what is in backticks set as code.
pub(super) fn prose(message: &str) -> Html {
    let mut text = format!("{}.", message.trim_end_matches('.'));
    let starts_with_word =
        text.split(' ').next().is_some_and(|word| word.bytes().all(|b| b.is_ascii_lowercase() || b == b','));
    if let Some(first) = text.get_mut(..1).filter(|_| starts_with_word) {
        first.make_ascii_uppercase();
    }
    with_code(&text)
}

/// Handlers that light `spans` in the patterns and `target` in the IR while the pointer is on something.
pub(super) fn pointing(
    page: &Page,
    spans: &[Span],
    target: Option<Target>,
) -> (Callback<MouseEvent>, Callback<MouseEvent>) {
    let spans = spans.to_vec();
    (
        page.callback(move |_| StepAction::Point(spans.clone(), target)),
        page.callback(|_| StepAction::Point(Vec::new(), None)),
    )
}
