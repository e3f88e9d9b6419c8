//! What comes back from the worker, and what happens when it ends.

use super::event::{Change, Effect, Job, SaveReason, Timer};
use super::queue::Reads;
use super::state::{FullWorker, Lifecycle, Settings, Stage, WorkerStatus};
use crate::workspace::sharing::{Purpose, Transferred};
use crate::workspace::{Request, Response};

impl<H> Lifecycle<H> {
    pub(super) fn answered(&mut self, mut responses: Vec<Response>, settings: Settings) {
        let job = self.worker.queue.answered();
        if job.is_obsolete {
            responses.retain(|response| matches!(response, Response::Transferred(Transferred::File(..))));
        } else if matches!(job.reads, Reads::Editor | Reads::State) {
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
                Response::PictureFirst => {
                    self.forget_answers();
                    self.worker.queue.push_first(Job::Request(Request::CatchUp));
                }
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
        if self.full_worker == FullWorker::Unasked && !self.document.name.is_empty() {
            self.foresee_full_worker(&settings().patterns);
        }
        if changes_view {
            self.emit(Effect::Announce(Change::View));
            self.emit(Effect::StartTimer(Timer::View));
        }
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
