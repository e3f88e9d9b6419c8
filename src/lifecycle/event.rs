//! What the life cycle is told, and what it has the page do. `H` is the browser's handle on files.

use crate::link::State;
use crate::workspace::sharing::Purpose;
use crate::workspace::{FileKind, Request, Response, TextKind};

pub enum Event<H> {
    /// The page has loaded, or its fragment has changed.
    Navigated(Address),
    /// The user's answer about a file on another host.
    Consented(bool),
    /// Picked, dropped or pasted.
    FilesChosen(H),
    LibraryChosen(Remote),
    DraftChosen(DraftChoice),
    /// Outside the editors.
    Pasted(String),
    /// Over the whole text of the IR's editor, which already shows it.
    PastedOver(String),
    /// The page that embeds this one has given it a text or a file. The state has its name, and the patterns.
    HostOpened(Box<State>, Vec<u8>),
    /// The file that `irscope-playground` serves.
    FileChanged(Remote),
    /// Answers [`Effect::Fetch`] and [`Effect::ReadFiles`]. An error is a whole sentence.
    Arrived(Ticket, Result<Vec<Input<H>>, String>),
    /// Answers [`Effect::LoadDraft`].
    DraftLoaded(Ticket, Option<Draft>),

    Typed(TextKind),
    /// Typed, deleted or undone, so that nothing is left of that text.
    Overwritten(TextKind),
    Elapsed(Timer),
    Renamed(String),
    TableRemoved(usize),
    Undo(Undo),

    Request(Request),
    Capture(Purpose),
    /// The worker has started, or has answered the job that it was posted.
    Answered(Vec<Response>),
    /// The viewer has handed back this message, which only the full worker can answer.
    NeedsFullWorker(H),
    /// Answers [`Effect::LoadFullWorker`], with whether it listens.
    FullWorkerLoaded(bool),
    WorkerDied,
    /// Its script could not be fetched.
    WorkerMissing,
    Cancel,
    /// Has a worker that was stopped read the text again.
    Redraw,
}

/// To be carried out in order.
pub enum Effect<H> {
    Post(Job<H>),
    /// Ends the worker, even in the middle of a job, and starts another of its kind.
    RestartWorker,
    /// Starts the full worker beside the viewer. Unless the user waits for it, the first graph comes first.
    LoadFullWorker {
        is_awaited: bool,
    },
    /// Ends the viewer. Jobs go to the full worker from now on.
    UseFullWorker,
    /// For the feature that it concerns.
    Deliver(Response),
    Announce(Change),
    Notify(Option<Notice>),
    /// Starts it again if it is running.
    StartTimer(Timer),

    Fetch(Ticket, Vec<Remote>),
    ReadFiles(Ticket, H),
    /// Reports changes of that file from now on, or of none.
    Watch(Option<Remote>),

    /// Puts the texts in the editors and gives each feature its settings.
    Restore(Box<State>),
    SetText(TextKind, String),
    ClearUndoHistory,

    LoadDraft(Ticket, DraftChoice),
    /// Later saves go to the draft with that id, or to a new one.
    SwitchDraft(Option<String>),
    /// Saves what the editors have.
    SaveDraft(SaveReason),
    /// Saves the step, the selection and the viewport with the texts.
    SaveView(Box<State>),

    ClearAddress,
    /// Shows a link from Share. A reload then gives [`Address::Shared`].
    ShowLink(String),
    /// Sends the texts to the page that embeds this one.
    TellHost,
}

/// Work for the worker.
pub enum Job<H> {
    Request(Request),
    /// Opens a file, whose bytes never pass through the page.
    Open(H),
    /// The message that the last worker handed back.
    Again(H),
    /// Reads what that editor has when the job is posted.
    Read(TextKind),
    /// Completes the state that the page has when the job is posted.
    Capture(Purpose),
}

/// What every feature is told of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    /// Another text is on its way to the worker, so the timeline is about to start over.
    Text,
    /// What the worker has said so far no longer holds: it was restarted, or is being given another document.
    Reset,
    /// The step, the selection or the picture.
    View,
    /// The full worker is taking over from the viewer, with what a link would hold.
    Worker,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Timer {
    /// Runs until typing has paused.
    Typing,
    /// Runs until the view has rested long enough to be saved.
    View,
}

/// What the fragment of the address names.
pub enum Address {
    Nothing,
    Link(String),
    /// A link that this tab put there itself before it was reloaded. The tab's draft is newer.
    Shared(String),
    /// An earlier entry of the browser's history, with the id of the draft that it showed, if it had one.
    Visited(Option<String>),
    Example(Vec<Remote>),
    File(Remote),
    /// With a sentence that says why.
    Invalid(String),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Remote {
    pub name: String,
    pub url: String,
    /// `None` if the file is of this page's origin.
    pub host: Option<String>,
}

/// Where a text comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Source {
    /// The example of a first visit.
    Sample,
    Example,
    Library,
    Url,
    Link,
    Host,
    File,
    Paste,
    Draft,
}

/// Numbers the user's choices, so that one whose data is slow to come replaces no later one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ticket {
    pub(super) number: u32,
    pub(super) source: Source,
}

pub struct Input<H> {
    pub(super) name: String,
    pub(super) kind: FileKind,
    pub(super) contents: Contents<H>,
}

pub(super) enum Contents<H> {
    Bytes(Vec<u8>),
    Handle(H),
}

impl<H> Input<H> {
    pub fn new(name: String, bytes: Vec<u8>) -> Self {
        Input { kind: FileKind::of(&name, &bytes), name, contents: Contents::Bytes(bytes) }
    }

    /// A file that the worker can read by itself, if its first bytes show that it is IR.
    pub fn unread(name: String, head: &[u8], handle: H) -> Option<Self> {
        let kind = FileKind::of(&name, head);
        (kind == FileKind::Ir).then(|| Input { name, kind, contents: Contents::Handle(handle) })
    }
}

#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
pub enum DraftChoice {
    /// This tab's, or else the one that was changed last.
    Latest,
    /// This tab's.
    Own,
    /// The one that this tab had before the present one.
    Previous,
    Id(String),
}

#[derive(serde::Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Draft {
    pub id: String,
    pub state: Box<State>,
    /// For each table of the state, whether the user opened it.
    pub own_tables: Vec<bool>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
pub enum SaveReason {
    /// The text can be had again from where it came, so the draft may make way for newer ones.
    Opened,
    /// No file has this text, so the draft stays until the user deletes it.
    Created,
    /// The same holds after an edit.
    Edited,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Table {
    pub text: String,
    /// The user opened it, so it stays for their next IR. One that came with a link goes with that link's text.
    pub is_own: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Notice {
    pub text: String,
    pub undo: Option<Undo>,
}

/// What the Undo button of a notice brings back.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Undo {
    Patterns(String),
    Tables(Vec<Table>),
    PreviousDraft,
}
