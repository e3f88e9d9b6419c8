//! Opening a document: from the user's choice, over its bytes, to the moment when it replaces the present one.

use super::event::{
    Address, Change, Draft, DraftChoice, Effect, Input, Job, Remote, SaveReason, Source, Table, Ticket, Undo,
};
use super::inputs::{Sorted, could_be_ir};
use super::queue::Reads;
use super::state::{Lifecycle, Opening, Patterns, Settings, Stage, WorkerStatus};
use crate::link::State;
use crate::patterns::Language;
use crate::workspace::sharing::Transfer;
use crate::workspace::stepping::Command;
use crate::workspace::{FileKind, Request, TextKind};

const PASTED: &str = "Pasted text";

impl<H> Lifecycle<H> {
    /// The last choice wins: whatever was on its way is given up.
    fn choose(&mut self, ticket: Ticket) {
        self.choice.latest = ticket.number;
        self.choice.file.take_if(|_| ticket.source != Source::Url);
        if matches!(std::mem::take(&mut self.choice.stage), Stage::Reading(_)) || self.worker.queue.is_reading() {
            self.restart_worker(WorkerStatus::Empty);
        }
    }

    fn choose_new(&mut self, source: Source) -> Ticket {
        let ticket = self.ticket(source);
        self.choose(ticket);
        ticket
    }

    pub(super) fn navigate(&mut self, address: Address) {
        if self.awaits_consent().is_some() {
            self.choice.stage = Stage::Done;
        }
        match address {
            Address::Nothing => self.fall_back(),
            Address::Link(fragment) => self.decode_link(fragment),
            Address::Shared(fragment) => {
                self.load_draft(DraftChoice::Own);
                self.choice.stage = Stage::Loading(Some(fragment));
            }
            Address::Visited(_) if self.setup.is_embedded => {}
            Address::Visited(Some(id)) => self.load_draft(DraftChoice::Id(id)),
            Address::Visited(None) => self.fetch(Source::Sample, self.setup.sample.clone()),
            Address::Example(files) => self.fetch(Source::Example, files),
            Address::File(remote) if remote.host.is_some() => {
                self.choose_new(Source::Url);
                self.document.is_private = true;
                self.choice.stage = Stage::Consent(remote);
            }
            Address::File(remote) => self.fetch(Source::Url, vec![remote]),
            Address::Invalid(reason) => self.refuse(reason),
        }
    }

    pub(super) fn consent(&mut self, is_given: bool) {
        let Some(remote) = self.awaits_consent().cloned() else { return };
        self.choice.stage = Stage::Done;
        if is_given { self.fetch(Source::Url, vec![remote]) } else { self.fall_back() }
    }

    pub(super) fn fetch(&mut self, source: Source, files: Vec<Remote>) {
        let ticket = self.choose_new(source);
        self.document.is_private |= source == Source::Url;
        self.choice.stage = Stage::Loading(None);
        self.choice.file = files.first().filter(|_| source == Source::Url).cloned();
        self.emit(Effect::Fetch(ticket, files));
    }

    pub(super) fn load_draft(&mut self, which: DraftChoice) {
        let ticket = self.choose_new(Source::Draft);
        self.choice.stage = Stage::Loading(None);
        self.emit(Effect::LoadDraft(ticket, which));
    }

    fn decode_link(&mut self, fragment: String) {
        self.choose_new(Source::Link);
        self.decode(Request::Transfer(Transfer::Decode(fragment)), Source::Link);
    }

    /// Has the worker unpack a link or a saved document, which leaves its own document alone.
    fn decode(&mut self, request: Request, source: Source) {
        self.choice.stage = Stage::Decoding(source);
        self.worker.queue.push_reading(Job::Request(request), Reads::Choice);
    }

    pub(super) fn refuse(&mut self, reason: String) {
        self.notify(reason, None);
        self.fall_back();
    }

    /// An empty page takes up the user's last draft.
    pub(super) fn fall_back(&mut self) {
        let is_empty = self.document.name.is_empty() && matches!(self.choice.stage, Stage::Done);
        if is_empty && !self.setup.is_embedded {
            self.load_draft(DraftChoice::Latest);
        }
    }

    pub(super) fn draft_loaded(&mut self, ticket: Ticket, draft: Option<Draft>) {
        if ticket.number != self.choice.latest {
            return;
        }
        match (draft, std::mem::take(&mut self.choice.stage)) {
            (Some(Draft { id, state, own_tables }), _) => {
                self.restore(*state, Some(id));
                self.document.patterns = Patterns::Typed;
                self.document.tables.iter_mut().zip(own_tables).for_each(|(table, is_own)| table.is_own = is_own);
                self.emit(Effect::ClearAddress);
            }
            (None, Stage::Loading(Some(fragment))) => self.decode_link(fragment),
            (None, _) if self.document.name.is_empty() => self.fetch(Source::Sample, self.setup.sample.clone()),
            (None, _) => self.notify("That draft is no longer in this browser.", None),
        }
    }

    pub(super) fn host_opened(&mut self, state: State, bytes: Vec<u8>, settings: Settings) {
        self.choose_new(Source::Host);
        if FileKind::of(&state.name, &bytes) == FileKind::SavedDocument {
            return self.decode(Request::Open(bytes), Source::Host);
        }
        match str::from_utf8(&bytes).ok().filter(|text| !text.contains('\0')) {
            // A text is shown as the host has it, so that its lines and columns hold.
            Some(text) => self.decoded(State { ir: text.into(), ..state }, Source::Host),
            None => {
                let patterns = Some((String::new(), state.patterns));
                let opening = Opening { patterns, ..self.new_opening(&state.name, Source::Host) };
                self.read(Job::Request(Request::Open(bytes)), opening, settings);
            }
        }
    }

    pub(super) fn decoded(&mut self, state: State, source: Source) {
        self.restore(state, None);
        if source == Source::Host && std::mem::take(&mut self.document.is_private) {
            self.emit(Effect::ClearUndoHistory);
        }
        self.save_opened(source);
    }

    /// The page takes the texts before the worker does, so that it has them even if reading them ends the worker.
    fn restore(&mut self, state: State, draft: Option<String>) {
        if self.worker.queue.is_reading() {
            self.restart_worker(WorkerStatus::Empty);
        }
        self.worker.queue.make_obsolete();
        self.forget_answers();
        self.begin_document(state.name.clone(), draft);
        self.document.typing.clear();
        self.document.patterns = Patterns::Opened;
        self.document.tables = state.tables.iter().map(|text| Table { text: text.clone(), is_own: false }).collect();
        self.emit(Effect::Watch(None));
        self.emit(Effect::Restore(state.clone().into()));
        self.worker.status = WorkerStatus::Current;
        self.send(Request::Transfer(Transfer::Restore(state.into())));
    }

    fn save_opened(&mut self, source: Source) {
        match source {
            Source::File => self.save(SaveReason::Opened),
            Source::Paste => self.save(SaveReason::Created),
            _ => {}
        }
    }

    pub(super) fn pasted(&mut self, text: String, settings: Settings) {
        let is_plausible = could_be_ir(&text);
        let input = Input::new(PASTED.into(), text.into());
        if input.kind == FileKind::Ir && !is_plausible {
            return self
                .notify("What you pasted is not IR, so your text stays. To search for it, press `/` first.", None);
        }
        let ticket = self.ticket(Source::Paste);
        self.arrived(ticket, Ok(vec![input]), settings);
    }

    /// The paste is a document at once, whatever the worker makes of it.
    pub(super) fn pasted_over(&mut self, text: String, settings: Settings) {
        self.choose_new(Source::Paste);
        self.worker.queue.make_obsolete();
        self.begin_document(PASTED.into(), None);
        self.emit(Effect::Watch(None));
        if self.has_sample_patterns() {
            self.emit(Effect::SetText(TextKind::Patterns, String::new()));
            self.document.patterns = Patterns::Opened;
            self.document.typing.push(TextKind::Patterns);
        }
        self.drop_foreign_tables();
        self.save(SaveReason::Created);
        let kind = FileKind::of(PASTED, text.as_bytes());
        if kind == FileKind::Ir {
            let opening = Opening { is_in_place: true, has_diverged: true, ..self.new_opening(PASTED, Source::Paste) };
            return self.read(Job::Request(Request::Open(text.into())), opening, settings);
        }
        self.document.typing.push(TextKind::Ir);
        if kind == FileKind::SavedDocument {
            self.decode(Request::Open(text.into()), Source::Paste);
        }
        self.sync_worker(settings);
    }

    pub(super) fn arrived(&mut self, ticket: Ticket, inputs: Result<Vec<Input<H>>, String>, settings: Settings) {
        if ticket.number < self.choice.latest {
            return;
        }
        if ticket.number == self.choice.latest {
            self.choice.stage = Stage::Done;
        }
        match inputs.and_then(Sorted::new) {
            Ok(sorted) => self.open(ticket, sorted, settings),
            Err(reason) if ticket.source == Source::Sample => self.notify(reason, None),
            Err(reason) => self.refuse(reason),
        }
    }

    fn open(&mut self, ticket: Ticket, sorted: Sorted<H>, settings: Settings) {
        let Sorted { document, patterns: files, tables, includes } = sorted;
        let source = ticket.source;
        let is_empty = document.is_none() && files.is_empty() && tables.is_empty() && includes.is_empty();
        let has_ods = includes.iter().any(|(name, text)| Language::of(name, text) == Language::Drr);
        self.keep_includes(includes);
        let may_add =
            document.is_none() && matches!(source, Source::File | Source::Paste) && !self.has_sample_patterns();
        let mut patterns = self.patterns_with(&files, may_add, settings);
        self.document.is_private |= source == Source::File && !is_empty;
        if let Some((name, kind, job)) = document {
            self.choose(ticket);
            match job {
                Job::Request(request) if kind == FileKind::SavedDocument => self.decode(request, source),
                job => {
                    // So that patterns do not stay on with, and go into links to, IR that they have nothing to do with.
                    let none = (source == Source::Example || self.has_sample_patterns()).then(Default::default);
                    let opening = Opening { patterns: patterns.take().or(none), ..self.new_opening(&name, source) };
                    self.read(job, opening, settings);
                }
            }
        }
        if let Some((name, text)) = patterns {
            self.open_patterns(name, text, settings);
        }
        for text in tables {
            self.add_table(Table { text, is_own: source != Source::Url }, settings);
        }
        if has_ods {
            self.import_ods(settings);
        }
    }

    fn new_opening(&self, name: &str, source: Source) -> Opening {
        let tables = self.own_tables();
        Opening { name: name.into(), source, patterns: None, tables, is_in_place: false, has_diverged: false }
    }

    fn read(&mut self, job: Job<H>, mut opening: Opening, settings: Settings) {
        if opening.tables != self.document.tables {
            self.restart_worker(WorkerStatus::Empty);
        }
        let typing = std::mem::take(&mut self.document.typing);
        let is_new = self.worker.status != WorkerStatus::Current;
        if is_new {
            self.send_settings(&settings(), &opening.tables);
        }
        match &opening.patterns {
            Some((_, text)) => self.send(Request::Stepping(Command::Patterns(text.clone()))),
            None if is_new || typing.contains(&TextKind::Patterns) => {
                self.worker.queue.push(Job::Read(TextKind::Patterns))
            }
            None => {}
        }
        opening.has_diverged |= is_new || opening.patterns.is_some() || !typing.is_empty();
        self.emit(Effect::Announce(Change::Text));
        self.worker.queue.push_reading(job, Reads::Choice);
        self.choice.stage = Stage::Reading(opening);
    }

    /// The worker has read what was chosen, and this is its text.
    pub(super) fn opened(&mut self, opening: Opening, text: String, settings: Settings) {
        let Opening { name, source, patterns, tables, is_in_place, .. } = opening;
        if is_in_place && self.revisions.editor != self.revisions.opened {
            // The user has typed on in the paste, and that comes before cleaning it up.
            self.document.typing.push(TextKind::Ir);
            return self.sync_worker(settings);
        }
        if !is_in_place {
            if source == Source::Paste && self.document.has_draft && !self.setup.is_embedded {
                let notice = format!("Opened the pasted text. {} is still under Recent.", self.document.name);
                self.notify(notice, Some(Undo::PreviousDraft));
            }
            self.begin_document(name, None);
            let file = self.choice.file.take().filter(|_| source == Source::Url);
            self.emit(Effect::Watch(file));
        }
        self.document.tables = tables;
        if let Some((name, text)) = patterns {
            if source == Source::File && !name.is_empty() {
                self.announce_patterns(&name, &text, settings);
            }
            self.document.patterns = if source == Source::Sample { Patterns::Sample } else { Patterns::Opened };
            self.document.typing.clear();
            self.foresee_full_worker(&text);
            self.emit(Effect::SetText(TextKind::Patterns, text));
        }
        self.take_text(text);
        self.save_opened(source);
    }

    /// The editor gets the text that the worker has.
    pub(super) fn take_text(&mut self, text: String) {
        self.revisions.read = self.revisions.editor;
        self.revisions.parsed = self.revisions.editor;
        self.worker.shows_step = false;
        self.emit(Effect::SetText(TextKind::Ir, text));
    }
}
