//! Takes the page's commands, and keeps a session that fits the snapshot and the settings.

use std::rc::Rc;

use super::gather::{gather, gather_inputs, gathered_marks, selected_root};
use super::lines::Attempt;
use super::pattern_text::PatternText;
use super::protocol::{Command, Moment, Update};
use super::session::{Clock, Route, Session};
use super::settings::Settings;
use super::{report, status};
use crate::draw::{Mark, MarkKind};
use crate::ir::OpId;
use crate::layout::Target;
use crate::link::{self, History, State};
use crate::patterns::{self, Hint};
use crate::rewrite::{Move, Patterns, Step, Timeline};
use crate::source::Span;
use crate::syntax;
use crate::workspace::cache::Cache;
use crate::workspace::context::Context;
use crate::workspace::feature::Feature;
use crate::workspace::snapshot::{Editable, Origin, Reading, Revision};
use crate::workspace::targets::exists;
use crate::workspace::view::{MARK_LIMIT, mark};

#[derive(Default)]
pub struct Stepper {
    pub clock: Clock,
    settings: Settings,
    /// What the session is of: the reading, if it is of the user's text, and the revision of the settings.
    basis: (Option<Reading>, u64),
    /// `None` while the user's text gives no IR.
    session: Option<Session>,
    /// The steps that manual mode offers.
    moves: Cache<(Revision, u64), Vec<Move>>,
    /// The ops that a conversion has yet to legalize, and those that it has replaced.
    converted: Cache<(Revision, u64), [Vec<OpId>; 2]>,
    /// The way to where the user was when they began to edit the patterns.
    route: Option<Route>,
    is_status_due: bool,
    /// Set from the first slice of checking on. The page hears of it with every answer, as any request may drop a slice.
    is_checking: bool,
}

impl Feature for Stepper {
    type Command = Command;
    type Update = Update;

    fn handle(&mut self, command: Command, cx: &mut Context) -> Option<Update> {
        let PatternText { text, map, .. } = self.settings.patterns();
        match command {
            Command::Complete { ticket, offset } => {
                let mut found = patterns::complete(text, map.byte(offset), cx.store.ir(), cx.store.dialects());
                found.from = map.range(Span { start: found.from, end: found.from }).start;
                return Some(Update::Completions(ticket, found));
            }
            Command::Describe { ticket, offset } => {
                let hint = patterns::describe(text, map.byte(offset), cx.store.ir(), cx.store.dialects());
                return Some(Update::Hint(ticket, hint.map(|hint| Hint { span: map.range(hint.span), ..hint })));
            }
            Command::Sketch(language) => {
                let ir = cx.store.ir();
                let made = patterns::sketch(text, language, &cx.view.selection.ops(ir), ir, cx.store.dialects());
                return made.map_err(|reason| cx.notify(reason)).ok().map(Update::Sketched);
            }
            Command::Test(pattern) => {
                let test = super::test::make(self.session.as_mut()?, pattern.as_deref(), text, cx);
                return test.map_err(|reason| cx.notify(format!("No test was made: {reason}."))).ok().map(Update::Test);
            }
            Command::Gather(op) => gather(op, cx),
            Command::GatherInputs => gather_inputs(cx),
            Command::Patterns(text) => {
                // While a pattern is half typed, the steps may be others for a moment.
                self.route = self.route.take().or_else(|| Some(self.session.as_ref()?.route(cx.store.ir())));
                self.settings.set_patterns(text);
            }
            Command::Options(options) => {
                self.route = None;
                self.settings.set_options(options);
            }
            Command::Break(breakpoint) => {
                self.settings.breakpoints.toggle(breakpoint, cx.store.reading());
                self.is_status_due = true;
                cx.resend_selection();
            }
            Command::Manual(is_manual) => {
                self.settings.is_manual = is_manual;
                self.drive(command, cx);
            }
            command => self.drive(command, cx),
        }
        None
    }

    fn sync(&mut self, cx: &mut Context) {
        let reading = Some(cx.store.reading()).filter(|_| *cx.store.origin() == Origin::UserText);
        let basis = (reading, self.settings.revision());
        if self.basis == basis {
            return;
        }
        // The edits of a run on an earlier reading went with its IR.
        match self.session.take().filter(|_| self.basis.0 == Some(cx.store.reading())) {
            Some(session) => {
                session.attempt.into_iter().for_each(|attempt| attempt.close(cx));
                session.timeline.abandon(cx.store.edit().ir);
            }
            None => self.route = None,
        }
        self.basis = basis;
        self.is_status_due = true;
        // More dialect tables may have come with the IR, so the patterns are compiled for each reading.
        let patterns = Patterns::compile(&self.settings.patterns().text, cx.store.dialects());
        cx.reply.pattern_problems = Some(self.settings.patterns().problems(&patterns));
        if reading.is_some() {
            let Editable { ir, dialects, .. } = cx.store.edit();
            let timeline = Timeline::new(ir, dialects, patterns.into(), self.settings.options().clone());
            let session = self.session.insert(Session::new(timeline, self.clock, cx.store));
            self.route.iter().for_each(|route| session.follow(route, cx.store.edit().ir));
            session.show(&self.settings, cx);
        }
    }

    fn report(&mut self, cx: &mut Context) -> Vec<Update> {
        let mut updates = Vec::new();
        if std::mem::take(&mut self.is_status_due) {
            let moves = self.moves(cx);
            let of =
                |session| status::status(session, &self.settings, moves.as_deref().map(Vec::as_slice), &cx.labels());
            updates.push(Update::Status(Box::new(self.session.as_ref().map_or_else(status::without_ir, of))));
        }
        if self.is_checking {
            let session = self.session.as_ref().filter(|it| it.destination.is_none() && it.attempt.is_none());
            let status = session.map(|it| it.checks().status(it.moment, it.timeline.steps().len(), cx));
            updates.extend(
                status.or_else(|| self.session.is_none().then(Default::default)).map(|it| Update::Checks(Box::new(it))),
            );
        }
        if let Some(Session { attempt: Some(attempt), timeline, .. }) = &self.session {
            if cx.reply.selection.is_some() {
                attempt.light(timeline, self.settings.patterns(), cx);
                updates.push(Update::Report(None));
            }
        } else if cx.reply.selection.is_some() {
            self.light(cx);
            self.session.iter().filter(|it| it.destination.is_none()).for_each(|it| it.checks().light(it.moment, cx));
            let op = selected_root(cx);
            let session = self.session.as_mut().filter(|session| session.destination.is_none());
            let report =
                op.zip(session).map(|(op, session)| report::report(op, &mut session.timeline, &self.settings, cx));
            report.iter().for_each(|report| report::light_miss(report, cx.store, &mut cx.reply.marks));
            updates.push(Update::Report(report.map(Box::new)));
        }
        updates
    }

    fn save(&mut self, state: &mut State, cx: &mut Context) {
        state.breakpoints = self.settings.breakpoints.save(cx.store);
        let Some(Session { timeline, moment, attempt, .. }) = &mut self.session else {
            return state.history = History::default();
        };
        let mut record = |cx: &mut Context| {
            let Editable { ir, source, dialects } = cx.store.edit();
            History { matched: moment.matched, ..link::record(timeline, ir, source, dialects, moment.step) }
        };
        state.history = match attempt {
            Some(attempt) => attempt.set_aside(cx, record),
            None => record(cx),
        };
    }

    fn restore(&mut self, state: &State, cx: &mut Context) -> bool {
        self.route = None;
        self.settings.set_patterns(state.patterns.clone());
        self.settings.set_options(state.driver.clone());
        self.settings.is_manual = state.manual;
        self.settings.breakpoints = Default::default();
        self.settings.breakpoints.patterns = state.breakpoints.patterns.clone();
        self.settings.breakpoints.add_ops(&state.breakpoints.written, cx.store);
        self.sync(cx);
        let Some(session) = self.session.as_mut().filter(|_| state.history != History::default()) else { return true };
        let Editable { ir, source, dialects } = cx.store.edit();
        let replayed = link::replay(&mut session.timeline, ir, source, dialects, &state.history);
        session.moment = Moment { step: replayed.step, matched: state.history.matched && replayed.step > 0 };
        session.show(&self.settings, cx);
        if replayed.is_exact {
            self.settings.breakpoints.add_ops(&state.breakpoints.made, cx.store);
        }
        replayed.is_exact
    }
}

impl Stepper {
    /// Handles the commands that move along the timeline.
    fn drive(&mut self, command: Command, cx: &mut Context) {
        let Some(session) = &mut self.session else { return };
        let settings = &self.settings;
        if let Some(attempt) = &mut session.attempt {
            let line = match command {
                Command::Prepare { .. } | Command::Check | Command::Insist | Command::Resume | Command::Stop => return,
                Command::Go(goal) => attempt.line_for(goal),
                Command::Line(line) => Some(line),
                _ => None,
            };
            self.is_status_due = true;
            match line {
                Some(line) => return attempt.seek(line, cx),
                None => session.attempt.take().into_iter().for_each(|attempt| attempt.close(cx)),
            }
        }
        match command {
            Command::Enter(action) if session.destination.is_none() => {
                session.attempt = Attempt::start(&mut session.timeline, action, cx)
            }
            Command::EnterStep if session.moment.step > 0 && session.destination.is_none() => {
                session.moment.matched = true;
                session.show(settings, cx);
                let Step { kind, root, .. } = session.timeline.steps()[session.moment.step - 1];
                session.attempt = Attempt::start(&mut session.timeline, Move { kind, root }, cx);
            }
            Command::Prepare { backward } => return session.prepare(backward, cx),
            Command::Check | Command::Insist => {
                self.is_checking = true;
                return session.check(matches!(command, Command::Insist), cx);
            }
            Command::Resume | Command::Stop if session.destination.is_none() => return,
            Command::Go(goal) => session.go(goal, settings, cx),
            Command::Resume => session.resume(settings, cx),
            Command::Stop => session.show(settings, cx),
            Command::Manual(_) => {
                session.moment = Moment::applied(session.moment.position());
                session.show(settings, cx);
            }
            Command::Choose(action) => match session.timeline.choose(cx.store.edit().ir, action) {
                Ok(()) => session.show_new_branch(settings, cx),
                Err(refusal) => cx.notify(format!("Not applied: {}.", refusal.message)),
            },
            Command::Unfork => {
                session.timeline.unfork(cx.store.edit().ir);
                session.show_new_branch(settings, cx);
            }
            Command::Adopt => {
                let Editable { ir, source, dialects } = cx.store.edit();
                cx.reply.adopted = Some(syntax::print(source, ir, dialects).text);
                let step = session.moment.position();
                cx.notify(format!(
                    "The IR after step {step} is now your text. Undo in the editor brings the old one back."
                ));
            }
            _ => return,
        }
        self.route = None;
        self.is_status_due = true;
    }

    /// In manual mode, every step that could be taken here.
    fn moves(&mut self, cx: &mut Context) -> Option<Rc<Vec<Move>>> {
        let session = self
            .session
            .as_mut()
            .filter(|session| self.settings.is_manual && session.destination.is_none() && session.attempt.is_none())?;
        let key = (cx.store.revision(), self.settings.revision());
        Some(self.moves.get(key, || session.timeline.moves(cx.store.edit().ir)))
    }

    fn conversion_marks(&mut self, cx: &mut Context) -> Vec<Mark> {
        let Some(Session { timeline, destination: None, .. }) = &mut self.session else { return Vec::new() };
        let key = (cx.store.revision(), self.settings.revision());
        let ops = self
            .converted
            .get(key, || [timeline.illegal_ops(cx.store.edit().ir), timeline.replaced_ops(cx.store.ir())]);
        let kinds = ops.iter().zip([(MarkKind::Error, "illegal"), (MarkKind::Removed, "replaced")]);
        kinds
            .flat_map(|(ops, (kind, label))| {
                ops.iter().take(MARK_LIMIT).map(move |&op| mark(Target::Op(op), kind, label))
            })
            .collect()
    }

    /// Marks the present step, the op at which the run fails, breakpoints, the gathered ops and the choices.
    fn light(&mut self, cx: &mut Context) {
        let moves = self.moves(cx);
        let mut own = self.conversion_marks(cx);
        let ir = cx.store.ir();
        let marks = &mut cx.reply.marks;
        if let Some(session) = self.session.as_ref().filter(|session| session.destination.is_none()) {
            let Session { timeline, moment, .. } = session;
            session.step().inspect(|step| step.light(moment.matched, cx.store, marks));
            let failure = timeline.end().filter(|_| moment.position() == timeline.steps().len()).and_then(|end| end.op);
            own.extend(failure.map(|op| mark(Target::Op(op), MarkKind::Error, "stops here")));
        }
        let breakpoints = self.settings.breakpoints.ops(cx.store.reading());
        own.extend(breakpoints.iter().map(|&op| mark(Target::Op(op), MarkKind::Error, "breakpoint")));
        own.extend(gathered_marks(cx.view));
        own.extend(
            self.session.iter().zip(moves).flat_map(|(session, moves)| status::offered(&session.timeline, &moves)),
        );
        marks.light(cx.store, own.into_iter().filter(|mark| exists(ir, mark.target)));
    }
}
