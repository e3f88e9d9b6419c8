//! One run of the patterns on one reading: where on its timeline the user is, and how they get elsewhere.

use std::rc::Rc;

use super::checks::Checks;
use super::lines::Attempt;
use super::protocol::{Goal, Moment};
use super::settings::Settings;
use super::step::StepView;
use crate::ir::{Ir, OpId};
use crate::layout::Target;
use crate::rewrite::{Progress, Step, Timeline};
use crate::source::Span;
use crate::workspace::context::Context;
use crate::workspace::messages::Camera;
use crate::workspace::snapshot::{Store, Version};
use crate::workspace::view;

/// One slice of work is this many turns, or fewer if they take this long. A turn makes one step, or visits this many
/// ops in search of one.
const TURNS: usize = 2_000;
const SLICE_MILLISECONDS: f64 = 50.0;
const VISITS: usize = 50;
/// The worker hears nothing while it prepares a step, so a text of more bytes than this is not worked on unasked.
const LARGEST_PREPARED: usize = 4 << 20;

/// The time in milliseconds, if the shell has a way to tell.
pub(super) type Clock = Option<fn() -> f64>;

/// Where the slices that are still to come lead.
#[derive(Clone, Copy)]
pub(super) enum Destination {
    Moment(Moment),
    /// The end or a breakpoint, other than that of the step that the run starts at.
    End {
        passing: Option<usize>,
    },
}

pub(super) struct Route {
    /// The title and the root of each, and where the text names that.
    steps: Vec<(String, Option<Span>)>,
    matched: bool,
}

pub(super) struct Session {
    pub timeline: Timeline,
    pub moment: Moment,
    pub destination: Option<Destination>,
    pub attempt: Option<Attempt>,
    clock: Clock,
    branch: Branch,
}

/// What has been worked out for the steps of the timeline. A choice makes other steps, and so another branch.
#[derive(Default)]
struct Branch {
    /// The step of the moment that was last shown.
    step: Option<StepView>,
    /// The version that is shown, and those on either side of it.
    versions: Vec<Rc<Version>>,
    checks: Checks,
}

impl Branch {
    /// Makes the IR, which must be `step` steps along, the store's present version.
    fn check_out(&mut self, store: &mut Store, step: usize) {
        match self.versions.iter().find(|version| version.step == step) {
            Some(version) => store.check_out(version.clone()),
            None => {
                store.commit(step);
                self.versions.push(store.version().clone());
            }
        }
    }
}

impl Session {
    /// `timeline` and the IR are at step 0.
    pub fn new(timeline: Timeline, clock: Clock, store: &Store) -> Self {
        let versions = Some(store.version().clone()).filter(|version| version.step == 0).into_iter().collect();
        Session {
            timeline,
            moment: Moment::default(),
            destination: None,
            attempt: None,
            clock,
            branch: Branch { versions, ..Branch::default() },
        }
    }

    pub fn step(&self) -> Option<&StepView> {
        self.branch.step.as_ref()
    }

    pub fn checks(&self) -> &Checks {
        &self.branch.checks
    }

    /// Does a slice of checking, unless a run is under way.
    pub fn check(&mut self, insists: bool, cx: &mut Context) {
        let Session { timeline, moment, destination: None, attempt: None, clock, branch } = self else { return };
        if insists {
            branch.checks.insist(*moment);
        }
        if branch.checks.advance(timeline, cx.store.edit().ir, *moment, *clock) {
            cx.resend_selection();
        }
    }

    fn turns(&self) -> impl Iterator<Item = usize> + use<> {
        let deadline = self.clock.map(|now| (now, now() + SLICE_MILLISECONDS));
        (0..TURNS).take_while(move |&turn| turn == 0 || deadline.is_none_or(|(now, deadline)| now() < deadline))
    }

    /// Finds the next steps, or the end, so that they can be listed before they are taken.
    fn look_ahead(&mut self, store: &mut Store) {
        let ir = store.edit().ir;
        let position = self.timeline.position();
        if self.timeline.end().is_none() && self.timeline.steps().len() < position + TURNS / 4 {
            self.timeline.seek(ir, usize::MAX);
            self.turns().find(|_| self.timeline.advance(ir, VISITS) == Progress::Ended);
            self.timeline.seek(ir, position);
        }
    }

    /// The driver's steps up to the moment, in words that outlast an edit of the patterns.
    pub fn route(&self, ir: &Ir) -> Route {
        let steps = self.timeline.steps().iter().take(self.moment.step).take_while(|step| !step.manual);
        Route { steps: steps.map(|step| self.landmark(step, ir)).collect(), matched: self.moment.matched }
    }

    fn landmark(&self, step: &Step, ir: &Ir) -> (String, Option<Span>) {
        (format!("{} {}", self.timeline.title(step.kind), ir.op_name(step.root)), ir[step.root].name_span())
    }

    /// Goes from step 0 as far as the steps are those of `route`.
    pub fn follow(&mut self, route: &Route, ir: &mut Ir) {
        let mut step = 0;
        while step < route.steps.len()
            && self.timeline.step(ir)
            && self.landmark(&self.timeline.steps()[step], ir) == route.steps[step]
        {
            step += 1;
        }
        self.moment = Moment { step, matched: route.matched && step > 0 && step == route.steps.len() };
    }

    pub fn go(&mut self, goal: Goal, settings: &Settings, cx: &mut Context) {
        let now = self.moment;
        self.destination = Some(match goal {
            Goal::At(moment) => Destination::Moment(moment),
            Goal::Match => Destination::Moment(Moment { step: now.position() + 1, matched: true }),
            Goal::Step => Destination::Moment(Moment::applied(now.position() + 1)),
            Goal::Apply if !now.matched => return,
            Goal::Apply => Destination::Moment(Moment::applied(now.step)),
            Goal::Back => Destination::Moment(Moment::applied(now.step.saturating_sub(1))),
            Goal::Run => Destination::End { passing: now.matched.then_some(now.step) },
        });
        self.resume(settings, cx);
    }

    /// Does a slice of the way to the destination, and shows that if it is reached.
    pub fn resume(&mut self, settings: &Settings, cx: &mut Context) {
        let Some(destination) = self.destination else { return };
        let reached = self.advance(destination, settings, cx.store);
        self.moment = reached.unwrap_or(Moment::applied(self.timeline.position()));
        if reached.is_some() {
            self.show(settings, cx);
        }
    }

    fn advance(&mut self, destination: Destination, settings: &Settings, store: &mut Store) -> Option<Moment> {
        let reading = store.reading();
        let ir = store.edit().ir;
        let turns = self.turns();
        let timeline = &mut self.timeline;
        if let Destination::Moment(moment) = destination {
            timeline.seek(ir, moment.step.max(timeline.position()));
        }
        for _ in turns {
            if let Destination::Moment(moment) = destination
                && timeline.position() >= moment.step
            {
                return Some(Moment { matched: moment.matched && moment.step > 0, ..moment });
            }
            match (timeline.advance(ir, VISITS), destination) {
                (Progress::Ended, _) => return Some(Moment::applied(timeline.position())),
                (Progress::Stepped, Destination::End { passing }) => {
                    let number = timeline.position();
                    let step = &timeline.steps()[number - 1];
                    let matched = passing != Some(number) && settings.breakpoints.stop_at(step, timeline, reading);
                    if matched || step.problem.is_some() {
                        return Some(Moment { step: number, matched });
                    }
                }
                _ => {}
            }
        }
        None
    }

    /// Shows where the timeline is after a choice was made or taken back.
    pub fn show_new_branch(&mut self, settings: &Settings, cx: &mut Context) {
        self.branch = Branch::default();
        self.moment = Moment::applied(self.timeline.position());
        self.show(settings, cx);
    }

    /// Brings the IR to the moment, and shows it.
    pub fn show(&mut self, settings: &Settings, cx: &mut Context) {
        let position = self.moment.position();
        let shown = cx.store.version().clone();
        // Going back one step undoes the one that was shown, so that is the place to hold still.
        let undone = self.step().filter(|step| step.number == position + 1).and_then(|step| step.anchor);
        let undone = undone.map(|[before, after]| [after, before]);
        if self.step().map_or(0, |step| step.number) != self.moment.step {
            self.branch.step = (self.moment.step > 0).then(|| self.view_step(settings, cx));
        }
        self.seek(cx.store, position);
        self.branch.versions.retain(|version| version.step.abs_diff(position) <= 1);
        self.look_ahead(cx.store);
        self.destination = None;

        let is_back = position < shown.step;
        let is_uncovered = self.focus().is_some_and(|op| cx.view.uncover(cx.store, op));
        if is_uncovered || cx.store.revision() != shown.revision {
            // After a jump over several steps, no one place has changed.
            let applied = self.step().and_then(|step| step.anchor).filter(|_| position == shown.step + 1);
            cx.redraw(Camera::Morph(if is_back { undone } else { applied }));
        }
        cx.resend_selection();
        cx.reply.marks.reveal(cx.store, self.focus());
        if let Some([_, op]) = undone.filter(|_| is_back && !self.moment.matched) {
            cx.reply.marks.reveal_graph = Some(Target::Op(op));
        }
    }

    fn seek(&mut self, store: &mut Store, position: usize) {
        self.timeline.seek(store.edit().ir, position);
        self.branch.check_out(store, position);
    }

    fn view_step(&mut self, settings: &Settings, cx: &mut Context) -> StepView {
        let number = self.moment.step;
        self.seek(cx.store, number - 1);
        let matched = StepView::begin(&mut self.timeline, settings.patterns(), cx);
        self.seek(cx.store, number);
        matched.finish(&self.timeline, settings.patterns(), cx.store)
    }

    /// The op to bring into sight.
    pub fn focus(&self) -> Option<OpId> {
        self.step()?.focus(self.moment.matched)
    }

    /// Works out the next step, or the one before, while the user looks at this one.
    pub fn prepare(&mut self, backward: bool, cx: &mut Context) {
        let here = self.moment.position();
        let wanted = if backward { here.checked_sub(1) } else { Some(here + 1) };
        let is_worthwhile = cx.store.source().len() <= LARGEST_PREPARED && self.destination.is_none();
        if let Some(position) = wanted.filter(|&position| is_worthwhile && position <= self.timeline.steps().len()) {
            self.seek(cx.store, position);
            cx.store.findings();
            view::prepare(cx.store, cx.view);
            self.seek(cx.store, here);
        }
    }
}
