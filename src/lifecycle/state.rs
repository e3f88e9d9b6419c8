//! The state of the life cycle, and the small moves that opening, editing and answering share.

use super::event::{Change, Effect, Job, Notice, Remote, SaveReason, Source, Table, Ticket, Undo};
use super::queue::Queue;
use crate::link::State;
use crate::workspace::explore::{ColorBy, Question};
use crate::workspace::running;
use crate::workspace::sharing::Transfer;
use crate::workspace::stepping::Command;
use crate::workspace::{Request, TextKind};

/// Gives the patterns and the features' settings as the page has them, without the IR.
pub type Settings<'a> = &'a dyn Fn() -> State;

/// What is fixed when the page loads.
#[derive(Default)]
pub struct Setup {
    /// The files that a first visit shows.
    pub sample: Vec<Remote>,
    /// In another page, or as one HTML file. Neither keeps drafts.
    pub is_embedded: bool,
    pub is_read_only: bool,
    /// The first worker is the full one, as in an HTML file.
    pub has_no_viewer: bool,
}

pub struct Lifecycle<H> {
    pub(super) setup: Setup,
    pub(super) document: OpenDocument,
    pub(super) choice: Choice,
    pub(super) worker: Worker<H>,
    pub(super) full_worker: FullWorker,
    pub(super) revisions: Revisions,
    pub(super) effects: Vec<Effect<H>>,
}

/// All of the document but its texts, which the editors hold.
#[derive(Default)]
pub(super) struct OpenDocument {
    /// Empty until something is open.
    pub name: String,
    pub tables: Vec<Table>,
    /// The `.td` files and the folders that were opened, for later files that they include or that include them.
    pub includes: Vec<crate::source::Source>,
    pub patterns: Patterns,
    /// What an address names can be had from there again, so it gets a draft only when it is edited or shared.
    pub has_draft: bool,
    /// The editors, or their undo history, have text that the embedding page did not supply and nobody typed.
    pub is_private: bool,
    /// The editors with typing that the worker has not been given.
    pub typing: Vec<TextKind>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Patterns {
    /// Those of a first visit, which the user did not ask for.
    Sample,
    /// As a file, a link or an example has them.
    #[default]
    Opened,
    Typed,
}

/// The last thing that the user has chosen to open.
#[derive(Default)]
pub(super) struct Choice {
    pub tickets: u32,
    /// The number of the last ticket that is for a document, not just for patterns or tables.
    pub latest: u32,
    pub stage: Stage,
    /// The file that the address names, to be watched once it is open.
    pub file: Option<Remote>,
}

#[derive(Default)]
pub(super) enum Stage {
    #[default]
    Done,
    /// The user is being asked about a file on another host.
    Consent(Remote),
    /// Its bytes are on their way. If none come, this link is opened instead.
    Loading(Option<String>),
    /// The worker is unpacking a link or a saved document.
    Decoding(Source),
    /// The worker has it. The page changes only when that has answered, and then all at once.
    Reading(Opening),
}

pub(super) struct Opening {
    pub name: String,
    pub source: Source,
    /// The name and text of patterns that replace the present ones.
    pub patterns: Option<(String, String)>,
    pub tables: Vec<Table>,
    /// The editor already has the text, and the worker only cleans it up.
    pub is_in_place: bool,
    /// If this fails, the worker will not have what the editors have.
    pub has_diverged: bool,
}

pub(super) struct Worker<H> {
    pub queue: Queue<H>,
    pub status: WorkerStatus,
    /// The editor shows a step or a pass in place of the user's text.
    pub shows_step: bool,
    pub has_log: bool,
}

/// The worker that does more than view. It is fetched once it is likely to be needed, and never before a first graph that can do without.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FullWorker {
    Unasked,
    Loading,
    /// It listens, and is yet to take the viewer's place.
    Loaded,
    /// It could not be fetched. The next request that needs it tries again.
    Missing,
    /// From now on, no other is started.
    Running,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum WorkerStatus {
    /// It has the document, or will once its queue is done.
    Current,
    /// It is new, and is given the document unless another is about to be opened.
    Empty,
    /// The same, but only at the user's next move, since this very text may have ended the last one.
    Stopped,
}

/// Each change of the IR's text gets the next number.
#[derive(Default)]
pub(super) struct Revisions {
    pub editor: u32,
    /// That with which the present document began.
    pub opened: u32,
    /// That which the worker has read.
    pub read: u32,
    /// That which its IR is of. It keeps the last IR while the text gives none.
    pub parsed: u32,
    pub drawn: Option<u32>,
    /// Counts the saves, so that a view that the worker was slow to capture overwrites nothing newer.
    pub saved: u32,
}

impl<H> Lifecycle<H> {
    pub fn new(setup: Setup) -> Self {
        Lifecycle {
            full_worker: if setup.has_no_viewer { FullWorker::Running } else { FullWorker::Unasked },
            setup,
            document: OpenDocument::default(),
            choice: Choice::default(),
            worker: Worker { queue: Queue::default(), status: WorkerStatus::Empty, shows_step: false, has_log: false },
            revisions: Revisions::default(),
            effects: Vec::new(),
        }
    }

    pub fn name(&self) -> &str {
        &self.document.name
    }

    pub fn tables(&self) -> &[Table] {
        &self.document.tables
    }

    pub fn has_sample_patterns(&self) -> bool {
        self.document.patterns == Patterns::Sample
    }

    /// Whether nothing about the texts may reach the page that embeds this one.
    pub fn is_private(&self) -> bool {
        self.document.is_private
    }

    /// Whether a step or a pass is shown in place of the user's text.
    pub fn shows_step(&self) -> bool {
        self.worker.shows_step
    }

    pub fn is_log(&self) -> bool {
        self.worker.has_log
    }

    pub fn full_worker(&self) -> FullWorker {
        self.full_worker
    }

    /// A file on another host that the user has yet to allow.
    pub fn awaits_consent(&self) -> Option<&Remote> {
        if let Stage::Consent(remote) = &self.choice.stage { Some(remote) } else { None }
    }

    /// Whether the user is waiting for something that can be cancelled.
    pub fn is_busy(&self) -> bool {
        self.worker.queue.is_busy() || matches!(self.choice.stage, Stage::Loading(_))
    }

    /// Whether the next request makes the worker read the text again.
    pub fn is_stopped(&self) -> bool {
        self.worker.status == WorkerStatus::Stopped
    }

    /// Whether offsets from the worker hold for the text in that editor.
    pub fn offsets_hold(&self, kind: TextKind) -> bool {
        match kind {
            TextKind::Ir => self.revisions.read == self.revisions.editor,
            TextKind::Patterns => !self.document.typing.contains(&kind),
        }
    }

    /// Tells apart the texts that graphs are drawn of. Keys of ops hold only between graphs of one.
    pub fn drawn_revision(&self) -> Option<u32> {
        self.revisions.drawn
    }

    /// Whether the graph is of another text than the editor's. One that is just catching up with typing is not.
    pub fn is_graph_stale(&self) -> bool {
        let Revisions { editor, opened, read, parsed, drawn, .. } = self.revisions;
        let is_catching_up = !self.document.typing.is_empty() || self.worker.queue.is_reading();
        drawn.is_none_or(|drawn| drawn < opened || read != parsed || (drawn != editor && !is_catching_up))
    }

    pub(super) fn emit(&mut self, effect: Effect<H>) {
        self.effects.push(effect);
    }

    pub(super) fn notify(&mut self, text: impl Into<String>, undo: Option<Undo>) {
        self.emit(Effect::Notify(Some(Notice { text: text.into(), undo })));
    }

    pub(super) fn send(&mut self, request: Request) {
        self.worker.queue.push(Job::Request(request));
    }

    pub(super) fn ticket(&mut self, source: Source) -> Ticket {
        self.choice.tickets += 1;
        Ticket { number: self.choice.tickets, source }
    }

    pub(super) fn opening(&mut self) -> Option<&mut Opening> {
        if let Stage::Reading(opening) = &mut self.choice.stage { Some(opening) } else { None }
    }

    pub(super) fn save(&mut self, reason: SaveReason) {
        self.document.has_draft = true;
        self.revisions.saved += 1;
        self.emit(Effect::ClearAddress);
        if !self.setup.is_embedded {
            self.emit(Effect::SaveDraft(reason));
        } else if !self.document.is_private {
            self.emit(Effect::TellHost);
        }
    }

    /// Leaves the present draft as it is, for a new one or the one with that id.
    pub(super) fn switch_draft(&mut self, id: Option<String>) {
        self.document.has_draft = id.is_some();
        self.revisions.saved += 1;
        self.emit(Effect::SwitchDraft(id));
    }

    /// The IR's editor has another document's text from now on.
    pub(super) fn begin_document(&mut self, name: String, draft: Option<String>) {
        self.document.name = if name.is_empty() { "Untitled".into() } else { name };
        self.document.typing.retain(|&kind| kind != TextKind::Ir);
        self.revisions.editor += 1;
        self.revisions.opened = self.revisions.editor;
        self.switch_draft(draft);
    }

    /// Ends the worker for a new one, which is the full one if that is there. Gives the queue of the old.
    pub(super) fn start_worker(&mut self) -> Queue<H> {
        let earlier = std::mem::take(&mut self.worker.queue);
        if self.full_worker == FullWorker::Loaded {
            self.full_worker = FullWorker::Running;
            // It has said already that it listens.
            self.worker.queue.answered();
            self.emit(Effect::UseFullWorker);
        } else {
            self.emit(Effect::RestartWorker);
        }
        earlier
    }

    pub(super) fn restart_worker(&mut self, status: WorkerStatus) {
        if self.worker.queue.is_used {
            self.start_worker();
        } else {
            self.worker.queue.clear();
        }
        if self.worker.shows_step {
            self.revisions.drawn = None;
        }
        self.worker.status = status;
        self.forget_answers();
    }

    pub(super) fn forget_answers(&mut self) {
        self.worker.shows_step = false;
        self.worker.has_log = false;
        self.emit(Effect::Announce(Change::Reset));
    }

    /// Tells a new worker all that it must know before it reads a text.
    pub(super) fn send_settings(&mut self, state: &State, tables: &[Table]) {
        let usual = State::default();
        let texts = tables.iter().map(|table| table.text.clone()).collect();
        let requests = [
            (!tables.is_empty(), Request::Transfer(Transfer::Tables(texts))),
            (state.view != usual.view, Request::Options(state.view)),
            (state.driver != usual.driver, Request::Stepping(Command::Options(state.driver.clone()))),
            (state.manual, Request::Stepping(Command::Manual(true))),
            (state.evaluation.is_some(), Request::Running(running::Command::Set(state.evaluation.clone()))),
            (!state.color.is_empty(), Request::Explore(Question::ColorBy(ColorBy::named(&state.color)))),
            (!state.query.is_empty(), Request::Explore(Question::Find(state.query.clone()))),
        ];
        requests.into_iter().filter(|(differs, _)| *differs).for_each(|(_, request)| self.send(request));
        self.worker.status = WorkerStatus::Current;
    }

    /// Gives the worker whatever it lacks of the editors' texts.
    pub(super) fn sync_worker(&mut self, settings: Settings) {
        if self.document.name.is_empty() {
            return;
        }
        let mut kinds = std::mem::take(&mut self.document.typing);
        if let Some(opening) = self.opening() {
            // The worker is about to have another IR, and maybe other patterns.
            opening.has_diverged |= !kinds.is_empty();
            kinds.retain(|&kind| kind == TextKind::Patterns && opening.patterns.is_none());
        } else if self.worker.status != WorkerStatus::Current {
            self.send_settings(&settings(), &self.document.tables.clone());
            kinds = vec![TextKind::Patterns, TextKind::Ir];
        }
        for kind in kinds {
            self.emit(Effect::Announce(Change::Text));
            self.worker.queue.push(Job::Read(kind));
        }
    }
}
