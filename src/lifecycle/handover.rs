//! From the viewer to the full worker. The viewer goes on working until the other has loaded, and stays if that fails.

use super::event::{Change, Effect, Job};
use super::queue::Reads;
use super::state::{FullWorker, Lifecycle, Opening, Settings, WorkerStatus};
use crate::link::State;
use crate::workspace::sharing::{Purpose, Transfer};
use crate::workspace::stepping::Command;
use crate::workspace::{Request, TextKind};

const MISSING: &str = "Part of irscope could not be fetched: you are offline, or there is a newer release";

impl<H> Lifecycle<H> {
    /// A graph from a link or in an embed is often only looked at. Without patterns, it waits until a request needs more.
    pub(super) fn foresee_full_worker(&mut self, patterns: &str) {
        let is_own_work = self.document.has_draft && !self.setup.is_embedded;
        if self.full_worker == FullWorker::Unasked && (is_own_work || !patterns.is_empty()) {
            self.load_full_worker(false);
        }
    }

    fn load_full_worker(&mut self, is_awaited: bool) {
        if matches!(self.full_worker, FullWorker::Unasked | FullWorker::Missing) {
            self.full_worker = FullWorker::Loading;
            self.emit(Effect::LoadFullWorker { is_awaited });
        }
    }

    /// The job stays posted, so that those after it wait too.
    pub(super) fn handed_back(&mut self, message: H) {
        self.worker.queue.handed_back = Some(message);
        self.load_full_worker(true);
    }

    pub(super) fn full_worker_missing(&mut self) {
        self.full_worker = FullWorker::Missing;
        if self.worker.queue.handed_back.take().is_some() {
            if self.worker.queue.is_reading() {
                return self.stop(MISSING, false);
            }
            self.worker.queue.answered();
        }
        self.notify(format!("{MISSING}. The graph still works."), None);
        self.emit(Effect::Announce(Change::View));
    }

    pub(super) fn worker_missing(&mut self) {
        self.notify(format!("{MISSING}. Reload the page to go on."), None);
    }

    /// Changes to a full worker that has loaded, as soon as the viewer is between two jobs.
    pub(super) fn change_workers(&mut self, settings: Settings) {
        if self.full_worker != FullWorker::Loaded {
            return;
        }
        if let Some(message) = self.worker.queue.handed_back.take() {
            return self.pass_on(message, settings);
        }
        if !self.worker.queue.is_idle() {
            return;
        }
        if self.worker.status != WorkerStatus::Current {
            self.start_worker();
        } else {
            self.sync_worker(settings);
            self.worker.queue.push(Job::Capture(Purpose::Handover));
        }
    }

    /// Tells the full worker what the viewer knew, and goes on with the job that that handed back.
    fn pass_on(&mut self, message: H, settings: Settings) {
        let job = self.worker.queue.answered();
        if job.reads == Reads::Nothing && !job.is_obsolete && self.opening().is_none() {
            // The selection and the view stay as they are, so the viewer is first asked for them.
            self.worker.queue.push_front(Job::Again(message), job);
            return self.worker.queue.push_first(Job::Capture(Purpose::Handover));
        }
        let earlier = self.start_worker();
        self.forget_answers();
        if let Some(opening) = self.opening() {
            // Its text is in this job or still in the queue.
            opening.has_diverged = true;
            let Opening { tables, patterns, .. } = opening;
            let tables = tables.clone();
            let patterns = patterns.clone();
            self.send_settings(&settings(), &tables);
            self.worker.queue.push(match patterns {
                Some((_, text)) => Job::Request(Request::Stepping(Command::Patterns(text))),
                None => Job::Read(TextKind::Patterns),
            });
        } else if job.reads != Reads::State {
            self.worker.status = WorkerStatus::Empty;
            self.sync_worker(settings);
        }
        // The editor's text is being read as it is now.
        let is_needed = !job.is_obsolete && job.reads != Reads::Editor;
        self.worker.queue.take_over(is_needed.then_some((Job::Again(message), job)), earlier);
    }

    pub(super) fn hand_over(&mut self, state: Box<State>) {
        let earlier = self.start_worker();
        self.send(Request::Transfer(Transfer::TakeOver(state)));
        self.worker.queue.take_over(None, earlier);
        self.emit(Effect::Announce(Change::Worker));
    }
}
