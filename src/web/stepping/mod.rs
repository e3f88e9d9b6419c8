//! The stepping side of the page: its state, and how that changes. `bar`, `drawer` and `report` show it.

mod bar;
mod drawer;
mod report;

pub(super) use bar::scrubber;
pub(super) use drawer::{Following, counts, diff_line};

use gloo::timers::callback::Timeout;
use yew::html::Scope;
use yew::prelude::*;

use super::app::{App, Msg};
use super::files;
use super::motion::prefers_stillness;
use super::panes::{self, Pane};
use super::widgets::with_code;
use crate::draw::MarkKind;
use crate::layout::Target;
use crate::rewrite::Options;
use crate::source::Span;
use crate::workspace::stepping::{Command, Goal, Moment, Report, Status, Update};
use crate::workspace::{Pick, Request, TextKind, TextMark};

/// How long a step is shown as matched before it is applied, and as applied while playing, in milliseconds.
const MATCHED_BEAT: u32 = 650;
const APPLIED_BEAT: u32 = 850;

pub(super) enum Action {
    Command(Command),
    /// Shows the next step as matched, and after a beat as applied.
    Step,
    Play,
    BeatOver,
    /// Shows the other view of the step.
    Flip,
    Options(Options),
    Drawer(bool),
    /// Lights places in the patterns, and something in the IR, while the pointer is on a row.
    Point(Vec<Span>, Option<Target>),
    /// Goes to an offset in the patterns.
    Show(u32),
    Copy,
    Download,
    Copied(bool),
}

#[derive(Default)]
pub(super) struct Stepper {
    pub status: Status,
    pub report: Option<Box<Report>>,
    pub options: Options,
    pub manual: bool,
    playing: bool,
    /// Runs until the view is due to move on.
    beat: Option<Timeout>,
    /// `None` until the user has opened or closed the drawer, or begun to step.
    pub drawer: Option<bool>,
}

impl From<Action> for Msg {
    fn from(action: Action) -> Msg {
        Msg::Stepping(action)
    }
}

fn go(goal: Goal) -> Action {
    Action::Command(Command::Go(goal))
}

impl Stepper {
    /// What a restarted worker must be told.
    pub fn settings(&self) -> [Request; 2] {
        [Command::Options(self.options.clone()), Command::Manual(self.manual)].map(Request::Stepping)
    }

    /// The timeline is about to start over.
    pub fn halt(&mut self) {
        (self.playing, self.beat) = (false, None);
    }

    /// The worker is gone, and the timeline with it.
    pub fn reset(&mut self) {
        self.halt();
        (self.status, self.report) = (Status::default(), None);
    }

    fn can_step(&self) -> bool {
        self.status.moment.position() < self.status.found || self.status.end.is_none()
    }
}

impl App {
    fn command(&mut self, command: Command) {
        self.send(Request::Stepping(command));
    }

    fn start_beat(&mut self, link: &Scope<Self>, milliseconds: u32) {
        let link = link.clone();
        self.stepper.beat = Some(Timeout::new(milliseconds, move || link.send_message(Action::BeatOver)));
    }

    /// Stops playing, and completes a step that is in its beat. Tells whether there was one.
    fn settle(&mut self) -> bool {
        let was_playing = std::mem::take(&mut self.stepper.playing);
        let was_stepping = self.stepper.beat.take().is_some() && !was_playing;
        if was_stepping {
            self.command(Command::Go(Goal::Apply));
        }
        was_stepping
    }

    pub fn act(&mut self, link: &Scope<Self>, action: Action) {
        let moment = self.stepper.status.moment;
        let position = self.log.status.as_ref().map_or(moment.position(), |status| status.step);
        match action {
            Action::Command(command) => {
                if let Command::Manual(manual) = command {
                    (self.stepper.manual, self.stepper.drawer) = (manual, Some(true));
                }
                if !matches!(command, Command::Break(_)) {
                    self.settle();
                }
                self.command(command);
            }
            // Each press is one whole step, however fast they come.
            Action::Step if self.settle() || moment.matched || prefers_stillness() => {
                self.command(Command::Go(Goal::Step))
            }
            Action::Step => {
                self.command(Command::Go(Goal::Match));
                self.start_beat(link, MATCHED_BEAT);
            }
            Action::Play if self.stepper.playing => _ = self.settle(),
            Action::Play => {
                self.stepper.playing = true;
                self.act(link, Action::BeatOver);
            }
            Action::BeatOver => {
                let goal = if self.stepper.playing && !moment.matched { Goal::Match } else { Goal::Apply };
                self.stepper.beat = None;
                self.command(Command::Go(goal));
            }
            Action::Flip => self.act(link, go(Goal::At(Moment { matched: !moment.matched, ..moment }))),
            Action::Options(options) => {
                self.stepper.options = options.clone();
                self.act(link, Action::Command(Command::Options(options)));
            }
            Action::Drawer(open) => self.stepper.drawer = Some(open),
            Action::Point(spans, target) => {
                let marks: Vec<_> = spans.into_iter().map(|span| TextMark { span, kind: MarkKind::Selected }).collect();
                self.texts.patterns.editor.set_marks("hover", &marks);
                self.send(Request::Hover(target.map_or(Pick::Nothing, Pick::Link)));
            }
            Action::Show(offset) => {
                self.texts.front = TextKind::Patterns;
                self.panes.show(Pane::Text);
                // Once the editor is in front, and so can scroll.
                link.send_future(async move { Msg::GoTo(offset) });
            }
            Action::Copy => {
                let written = super::sharing::copy(&self.texts.ir.editor.shown_text());
                link.send_future(async { Action::Copied(wasm_bindgen_futures::JsFuture::from(written).await.is_ok()) });
            }
            Action::Copied(true) => self.notice = Some(format!("Copied the IR after step {position}.")),
            Action::Copied(false) => {
                self.notice = Some("The browser did not allow copying. Download the IR instead.".into())
            }
            Action::Download => {
                let name = format!("{}.step-{}.mlir", self.name.split('.').next().unwrap_or_default(), position);
                files::download(&name, "text/plain", &self.texts.ir.editor.shown_text());
            }
        }
    }

    pub fn stepped(&mut self, link: &Scope<Self>, update: Update) {
        match update {
            Update::Status(status) => {
                let has_moved = status.moment != self.stepper.status.moment;
                let head = status.detail.as_ref().and_then(|detail| detail.head).filter(|_| has_moved);
                head.inspect(|head| self.texts.patterns.editor.scroll_to(head.start));
                self.stepper.status = *status;
                self.carry_on(link, has_moved);
            }
            Update::Report(report) => self.stepper.report = report,
            Update::Sketched(text) => {
                let offset = self.texts.patterns.editor.append(&text);
                self.commit(TextKind::Patterns);
                self.act(link, Action::Show(offset));
            }
            Update::Completions(ticket, completions) => self.texts.patterns.editor.answer(ticket, &completions),
            Update::Hint(ticket, hint) => self.texts.patterns.editor.answer(ticket, &hint),
        }
    }

    /// Asks for the next slice of a run, or sets the next beat of playing.
    fn carry_on(&mut self, link: &Scope<Self>, has_moved: bool) {
        let Stepper { status, playing, drawer, .. } = &mut self.stepper;
        if status.moment.step > 0 {
            drawer.get_or_insert_with(|| !panes::are_tabs());
        }
        let row = status.detail.as_ref().map(|detail| &detail.row);
        let pauses = row.is_some_and(|row| if status.moment.matched { row.breakpoint } else { row.problem.is_some() });
        let beat = if status.moment.matched { MATCHED_BEAT } else { APPLIED_BEAT };
        if has_moved && !status.running {
            for backward in [false, true] {
                self.bridge.send(Request::Stepping(Command::Prepare { backward }));
            }
        }
        if status.running {
            self.bridge.send(Request::Stepping(Command::Resume));
        } else if *playing && (pauses && has_moved || !self.stepper.can_step()) {
            self.settle();
        } else if self.stepper.playing {
            self.start_beat(link, beat);
        }
    }
}

/// A message as a sentence, with what is in backticks set as code.
fn prose(message: &str) -> Html {
    let mut text = format!("{}.", message.trim_end_matches('.'));
    let starts_with_word =
        text.split(' ').next().is_some_and(|word| word.bytes().all(|b| b.is_ascii_lowercase() || b == b','));
    if let Some(first) = text.get_mut(..1).filter(|_| starts_with_word) {
        first.make_ascii_uppercase();
    }
    with_code(&text)
}

/// Handlers that light `spans` in the patterns and `target` in the IR while the pointer is on something.
fn pointing(link: &Scope<App>, spans: &[Span], target: Option<Target>) -> (Callback<MouseEvent>, Callback<MouseEvent>) {
    let spans = spans.to_vec();
    (link.callback(move |_| Action::Point(spans.clone(), target)), link.callback(|_| Action::Point(Vec::new(), None)))
}
