//! The page's life cycle, with no browser in it: which document is open, which draft it is saved to, and what the
//! worker has been told. [`Lifecycle::update`] takes an [`Event`] and gives the [`Effect`]s that `web` carries out.
//!
//! Four rules hold:
//!
//! - The last choice wins. Name, texts, tables and draft change together, and late answers about others are dropped.
//! - Each edit is saved to the present draft, and whatever replaces a text switches to another draft first.
//! - The editors and this state are the truth. The worker can be ended at any time, and a new one told all of it.
//! - The page that embeds this one hears only of text that it supplied or that was typed.

mod answer;
mod edit;
mod event;
mod handover;
mod inputs;
mod open;
mod queue;
mod state;

pub use event::{
    Address, Change, Draft, DraftChoice, Effect, Event, Input, Job, Notice, Remote, SaveReason, Table, Ticket, Timer,
    Undo,
};
pub use state::{FullWorker, Lifecycle, Settings, Setup};

use crate::workspace::Request;
use crate::workspace::stepping::Command;
use event::Source;
use state::{Patterns, Stage, WorkerStatus};

impl<H> Lifecycle<H> {
    pub fn update(&mut self, event: Event<H>, settings: Settings) -> Vec<Effect<H>> {
        let is_import = matches!(event, Event::FilesChosen(_) | Event::LibraryChosen(_) | Event::Pasted(_));
        if is_import && self.setup.is_read_only {
            return Vec::new();
        }
        let is_choice = matches!(
            event,
            Event::Navigated(_) | Event::DraftChosen(_) | Event::PastedOver(_) | Event::HostOpened(..) | Event::Undo(_)
        );
        if is_import || is_choice || matches!(event, Event::Redraw) {
            self.emit(Effect::Notify(None));
        }
        self.handle(event, settings);
        self.change_workers(settings);
        if self.worker.status == WorkerStatus::Empty && matches!(self.choice.stage, Stage::Done) {
            self.sync_worker(settings);
        }
        self.effects.extend(self.worker.queue.next(self.revisions.editor).map(Effect::Post));
        std::mem::take(&mut self.effects)
    }

    fn handle(&mut self, event: Event<H>, settings: Settings) {
        match event {
            Event::Navigated(address) => self.navigate(address),
            Event::Consented(is_given) => self.consent(is_given),
            Event::FilesChosen(files) => {
                let ticket = self.ticket(Source::File);
                self.emit(Effect::ReadFiles(ticket, files));
            }
            Event::LibraryChosen(file) => {
                let ticket = self.ticket(Source::Library);
                self.emit(Effect::Fetch(ticket, vec![file]));
            }
            Event::DraftChosen(which) => self.load_draft(which),
            Event::Pasted(text) => self.pasted(text, settings),
            Event::PastedOver(text) => self.pasted_over(text, settings),
            Event::HostOpened(state, bytes) => self.host_opened(*state, bytes, settings),
            Event::FileChanged(file) => {
                let is_reloading = self.choice.file.as_ref() == Some(&file);
                if is_reloading || matches!(self.choice.stage, Stage::Done) {
                    self.fetch(Source::Url, vec![file]);
                }
            }
            Event::Arrived(ticket, inputs) => self.arrived(ticket, inputs, settings),
            Event::DraftLoaded(ticket, draft) => self.draft_loaded(ticket, draft),

            Event::Typed(kind) => self.typed(kind),
            Event::Overwritten(kind) => self.overwritten(kind),
            Event::Elapsed(Timer::Typing) if self.document.typing.is_empty() => {}
            Event::Elapsed(Timer::Typing) | Event::Redraw => self.sync_worker(settings),
            Event::Elapsed(Timer::View) => self.save_view(),
            Event::Renamed(name) => {
                self.document.name = name;
                self.save(SaveReason::Edited);
            }
            Event::TableRemoved(index) => self.remove_table(index),
            Event::Undo(Undo::Patterns(text)) => self.replace_patterns(text, Patterns::Typed, settings),
            Event::Undo(Undo::Tables(tables)) => {
                self.set_tables(tables);
                self.save(SaveReason::Opened);
            }
            Event::Undo(Undo::PreviousDraft) => self.load_draft(DraftChoice::Previous),

            Event::Request(request) => self.request(request, settings),
            Event::Capture(purpose) => {
                self.sync_worker(settings);
                self.worker.queue.push(Job::Capture(purpose));
            }
            Event::Answered(responses) => self.answered(responses, settings),
            Event::NeedsFullWorker(message) => self.handed_back(message),
            Event::FullWorkerLoaded(true) => self.full_worker = FullWorker::Loaded,
            Event::FullWorkerLoaded(false) => self.full_worker_missing(),
            Event::WorkerDied => self.stop("irscope failed on this input and has restarted", true),
            Event::WorkerMissing => self.worker_missing(),
            Event::Cancel => self.stop("Cancelled", false),
        }
    }

    fn request(&mut self, request: Request, settings: Settings) {
        // The worker would take these to be about the text that it is about to have.
        let is_pointing =
            matches!(request, Request::Hover(_) | Request::Select(_) | Request::Fold(_) | Request::Enter(_));
        if is_pointing && self.opening().is_some() {
            return;
        }
        if request.is_awaited() {
            self.sync_worker(settings);
        } else if self.worker.status != WorkerStatus::Current || !self.document.typing.is_empty() {
            return;
        }
        if matches!(request, Request::Stepping(Command::Break(_))) && !self.document.has_draft {
            // Without a draft, a reload would forget it.
            self.save(SaveReason::Opened);
        }
        self.send(request);
    }
}
