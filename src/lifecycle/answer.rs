//! What comes back from the worker, and what happens when it ends.

use super::event::{Change, Effect, Job, SaveReason, Timer};
use super::queue::Reads;
use super::state::{Lifecycle, Opening, Settings, Stage, WorkerStatus};
use crate::link::State;
use crate::workspace::sharing::{Purpose, Transfer, Transferred};
use crate::workspace::stepping::Command;
use crate::workspace::{Request, Response, TextKind};

impl<H> Lifecycle<H> {
    pub(super) fn answered(&mut self, mut responses: Vec<Response>, settings: Settings) {
        let job = self.worker.queue.answered();
        if job.is_obsolete {
            responses.retain(|response| matches!(response, Response::Transferred(Transferred::File(..))));
        } else if job.reads == Reads::Editor {
            self.revisions.read = job.revision;
            if responses.iter().any(|response| matches!(response, Response::Drawing(_))) {
                self.revisions.parsed = job.revision;
            }
        }
        let is_choice = job.reads == Reads::Choice && !job.is_obsolete;
        let mut stage = if is_choice { std::mem::take(&mut self.choice.stage) } else { Stage::Done };
        let changes_view = responses.iter().any(|response| matches!(response, Response::Selected { .. }));
        let mut imported = None;
        for response in responses {
            match response {
                Response::Text(text) => match std::mem::take(&mut stage) {
                    Stage::Reading(opening) => self.opened(opening, text, settings),
                    _ => self.continued(text),
                },
                Response::Transferred(Transferred::Opened { state, .. }) => match (state, &stage) {
                    (Ok(state), &Stage::Decoding(source)) => self.decoded(*state, source),
                    (Ok(_), _) => {}
                    (Err(reason), _) => self.notify(reason, None),
                },
                Response::Transferred(Transferred::Draft(saved, state)) => {
                    if saved == self.revisions.saved {
                        self.emit(Effect::SaveView(state));
                    }
                }
                Response::Transferred(Transferred::Handover(state)) => self.hand_over(state),
                Response::Imported(table) => imported = Some(table),
                Response::Notice(text) => self.notify(text, None),
                response => {
                    self.observe(&response);
                    self.emit(Effect::Deliver(response));
                }
            }
        }
        if matches!(stage, Stage::Reading(opening) if opening.has_diverged) {
            self.restart_worker(WorkerStatus::Empty);
        }
        if let Some(table) = imported {
            self.imported(table);
        }
        if is_choice {
            self.fall_back();
        }
        if changes_view {
            self.emit(Effect::Announce(Change::View));
            self.emit(Effect::StartTimer(Timer::View));
        }
    }

    /// Starts the full worker, tells it what the last one knew, and goes on with the job that that handed back.
    pub(super) fn change_to_full_worker(&mut self, message: H, settings: Settings) {
        let job = self.worker.queue.answered();
        if self.setup.lacks_full_worker {
            return self.do_without_full_worker(job.has_patterns);
        }
        if job.reads == Reads::Nothing && !job.has_patterns && !job.is_obsolete && self.opening().is_none() {
            // The step, the selection and the view stay as they are, so the light worker is first asked for them.
            self.worker.queue.push_front(Job::Again(message), job);
            return self.worker.queue.push_front(Job::Capture(Purpose::Handover), job);
        }
        let earlier = std::mem::take(&mut self.worker.queue);
        self.worker.is_full = true;
        self.emit(Effect::RestartWorker);
        if self.worker.shows_step {
            self.revisions.drawn = None;
        }
        self.forget_answers();
        if let Some(opening) = self.opening() {
            // Its text is still in the queue, and its patterns are in this job or the editor.
            opening.has_diverged = true;
            let Opening { tables, patterns, .. } = opening;
            let (tables, patterns) = (tables.clone(), patterns.clone());
            self.send_settings(&settings(), &tables);
            self.worker.queue.push(match patterns {
                Some((_, text)) => Job::Request(Request::Stepping(Command::Patterns(text))),
                None => Job::Read(TextKind::Patterns),
            });
        } else if job.reads == Reads::Nothing {
            self.worker.status = WorkerStatus::Empty;
            self.sync_worker(settings);
        }
        // Patterns have just been sent as they are now.
        let is_needed = !job.is_obsolete && !job.has_patterns;
        self.worker.queue.take_over(is_needed.then_some((Job::Again(message), job)), earlier);
    }

    fn do_without_full_worker(&mut self, has_patterns: bool) {
        if has_patterns {
            // Earlier patterns must not run in the name of those in the editor.
            self.send(Request::Stepping(Command::Patterns(String::new())));
        }
        if !matches!(self.choice.stage, Stage::Loading(_)) {
            self.choice.stage = Stage::Done;
        }
        let text = "This file was made without the part of irscope that reads TableGen, C++ and bytecode, and \
                    evaluates ops. Export a saved document, and open that in the playground.";
        self.notify(text, None);
    }

    fn hand_over(&mut self, state: Box<State>) {
        let earlier = std::mem::take(&mut self.worker.queue);
        self.worker.is_full = true;
        self.emit(Effect::RestartWorker);
        self.worker.queue.push(Job::Request(Request::Transfer(Transfer::Restore(state))));
        self.worker.queue.take_over(None, earlier);
    }

    fn observe(&mut self, response: &Response) {
        match response {
            Response::Drawing(_) => self.revisions.drawn = Some(self.revisions.parsed),
            Response::ReadOnlyText(text) => self.worker.shows_step = text.is_some(),
            Response::Passes(status) => self.worker.has_log = status.is_some(),
            Response::Transferred(Transferred::Link { purpose, fragment, .. }) if *purpose != Purpose::Open => {
                // A reload then has a draft to come back to, which holds all of the document and goes on changing.
                if !self.document.has_draft {
                    self.save(SaveReason::Opened);
                }
                self.save_view();
                self.emit(Effect::ShowLink(fragment.clone()));
            }
            _ => {}
        }
    }

    /// The IR of a step or of a pass has become the user's text. No file has it.
    fn continued(&mut self, text: String) {
        self.begin_document(self.document.name.clone(), None);
        self.take_text(text);
        self.save(SaveReason::Created);
    }

    pub(super) fn save_view(&mut self) {
        let is_settled = self.worker.status == WorkerStatus::Current && self.document.typing.is_empty();
        if self.document.has_draft && !self.setup.is_embedded && is_settled && self.opening().is_none() {
            self.worker.queue.push(Job::Capture(Purpose::Draft(self.revisions.saved)));
        }
    }

    /// Gives up all that is under way. `what` begins the notice.
    pub(super) fn stop(&mut self, what: &str, has_died: bool) {
        let stage = std::mem::take(&mut self.choice.stage);
        self.choice.latest = self.choice.tickets + 1;
        if has_died || self.worker.queue.is_busy() {
            // If it was another text that took too long, the present one can be read again at once.
            let was_other = matches!(stage, Stage::Reading(_) | Stage::Decoding(_));
            let is_safe = was_other && self.revisions.drawn == Some(self.revisions.editor);
            self.worker.queue.is_used |= has_died;
            self.restart_worker(if is_safe { WorkerStatus::Empty } else { WorkerStatus::Stopped });
        }
        if !matches!(stage, Stage::Done) && !self.document.name.is_empty() {
            // It names what was not opened.
            self.emit(Effect::ClearAddress);
        }
        self.notify(format!("{what}. Your text is intact."), None);
    }
}
