//! A page without a browser: it carries out the effects, with a real workspace as its worker. Nothing arrives or is
//! answered until the test says so.

use std::collections::{BTreeMap, VecDeque};

use irscope::dialect::Dialects;
use irscope::lifecycle::{
    Address, Draft, DraftChoice, Effect, Event, Input, Job, Lifecycle, Notice, Remote, SaveReason, Setup, Timer,
};
use irscope::link::State;
use irscope::workspace::sharing::Transfer;
use irscope::workspace::stepping::{Command, Update};
use irscope::workspace::{NeedsTables, Request, Response, TextKind, Workspace};

/// The names and texts of files.
pub type Files = Vec<(String, String)>;

pub struct Page {
    pub lifecycle: Lifecycle<Files>,
    pub ir: String,
    pub patterns: String,
    /// How many ops the graph has, with the module, and how many steps the timeline.
    pub ops: usize,
    pub steps: usize,
    pub notice: Option<Notice>,
    pub drafts: BTreeMap<String, (State, SaveReason)>,
    draft: String,
    switches: usize,
    pub told_host: Vec<String>,
    pub restarts: usize,
    worker: Workspace,
    pub has_full_worker: bool,
    pub is_offline: bool,
    /// What the viewer could not answer.
    handed_back: Option<Request>,
    /// `Some(None)` while the worker starts.
    posted: Option<Option<Request>>,
    /// Files, drafts and the full worker on their way.
    pub arriving: VecDeque<Event<Files>>,
}

/// A file of the site whose URL is its text.
pub fn remote(name: &str, text: &str) -> Remote {
    Remote { name: name.into(), url: text.into(), host: None }
}

impl Page {
    pub fn new(is_embedded: bool) -> Self {
        let sample = vec![remote("sample.mlir", "t.sample"), remote("sample.pdll", "Pattern => erase op<t.sample>;")];
        Page {
            lifecycle: Lifecycle::new(Setup { sample, is_embedded, ..Setup::default() }),
            ir: String::new(),
            patterns: String::new(),
            ops: 0,
            steps: 0,
            notice: None,
            drafts: BTreeMap::new(),
            draft: String::new(),
            switches: 0,
            told_host: Vec::new(),
            restarts: 0,
            worker: Workspace::default(),
            has_full_worker: false,
            is_offline: false,
            handed_back: None,
            posted: Some(None),
            arriving: VecDeque::new(),
        }
    }

    /// After a first visit.
    pub fn visited() -> Self {
        let mut page = Page::new(false);
        page.complete(Event::Navigated(Address::Nothing));
        page
    }

    /// After a link without patterns, and so with the viewer alone.
    pub fn viewing(ir: &str) -> Self {
        let mut page = Page::new(false);
        page.complete(Event::Navigated(Address::Link(irscope::link::to_fragment(&State::new(ir)))));
        page
    }

    pub fn send(&mut self, event: Event<Files>) {
        let mut settings = State::default();
        settings.patterns = self.patterns.clone();
        for effect in self.lifecycle.update(event, &|| settings.clone()) {
            self.run(effect);
        }
    }

    /// Sends an event, and lets all that follows happen.
    pub fn complete(&mut self, event: Event<Files>) {
        self.send(event);
        self.settle();
    }

    pub fn settle(&mut self) {
        while self.arrive() || self.answer() {}
        self.send(Event::Elapsed(Timer::Typing));
        while self.answer() {}
    }

    pub fn arrive(&mut self) -> bool {
        self.arriving.pop_front().map(|event| self.send(event)).is_some()
    }

    pub fn answer(&mut self) -> bool {
        let Some(request) = self.posted.take() else { return false };
        if !self.has_full_worker && request.as_ref().is_some_and(Request::needs_full_worker) {
            self.handed_back = request;
            self.send(Event::NeedsFullWorker(Vec::new()));
            return true;
        }
        // The viewer runs no patterns.
        let request = match request {
            _ if self.has_full_worker => request,
            Some(Request::Stepping(Command::Patterns(_))) => None,
            Some(Request::Transfer(Transfer::Restore(mut state))) => {
                state.patterns.clear();
                Some(Request::Transfer(Transfer::Restore(state)))
            }
            request => request,
        };
        let responses = request.map(|request| self.ask_worker(request)).unwrap_or_default();
        self.send(Event::Answered(responses));
        true
    }

    pub fn type_ir(&mut self, text: &str) {
        self.ir += text;
        self.send(Event::Typed(TextKind::Ir));
    }

    pub fn saved(&self) -> Option<&State> {
        self.drafts.get(&self.draft).map(|(state, _)| state)
    }

    fn ask_worker(&mut self, request: Request) -> Vec<Response> {
        self.worker.handle(request).unwrap_or_else(|NeedsTables { names, request }| {
            for name in names {
                self.worker.add_table(name, Ok(Dialects::bundled_table(name).unwrap().into()));
            }
            self.ask_worker(request)
        })
    }

    fn state(&self) -> State {
        let mut state = State::new(&self.ir);
        state.name = self.lifecycle.name().into();
        state.patterns = self.patterns.clone();
        state.tables = self.lifecycle.tables().iter().map(|table| table.text.clone()).collect();
        state
    }

    fn run(&mut self, effect: Effect<Files>) {
        let inputs = |files: Files| Ok(files.into_iter().map(|(name, text)| Input::new(name, text.into())).collect());
        match effect {
            Effect::Post(job) => {
                assert!(self.posted.is_none(), "a busy worker hears nothing");
                self.posted = Some(Some(match job {
                    Job::Request(request) => request,
                    Job::Open(_) => unreachable!("this page reads its files itself"),
                    Job::Again(_) => self.handed_back.take().unwrap(),
                    Job::Read(TextKind::Ir) => Request::Edit(self.ir.clone()),
                    Job::Read(TextKind::Patterns) => Request::Stepping(Command::Patterns(self.patterns.clone())),
                    Job::Capture(purpose) => Request::Transfer(Transfer::Capture(self.state().into(), None, purpose)),
                }));
            }
            Effect::RestartWorker => {
                self.worker = Workspace::default();
                self.posted = Some(None);
                self.restarts += 1;
            }
            Effect::LoadFullWorker { .. } => self.arriving.push_back(Event::FullWorkerLoaded(!self.is_offline)),
            Effect::UseFullWorker => {
                self.worker = Workspace::default();
                self.posted = None;
                self.has_full_worker = true;
            }
            Effect::Deliver(Response::Drawing(drawing)) => self.ops = drawing.ops,
            Effect::Deliver(Response::Stepping(Update::Status(status))) => self.steps = status.found,
            Effect::Notify(notice) => self.notice = notice,
            Effect::Fetch(ticket, files) => {
                let files = files.into_iter().map(|file| (file.name, file.url)).collect();
                self.arriving.push_back(Event::Arrived(ticket, inputs(files)));
            }
            Effect::ReadFiles(ticket, files) => self.arriving.push_back(Event::Arrived(ticket, inputs(files))),
            Effect::Restore(state) => {
                self.ir = state.ir;
                self.patterns = state.patterns;
            }
            Effect::SetText(TextKind::Ir, text) => self.ir = text,
            Effect::SetText(TextKind::Patterns, text) => self.patterns = text,
            Effect::LoadDraft(ticket, choice) => {
                let found = match choice {
                    DraftChoice::Id(id) => self.drafts.get_key_value(&id),
                    _ => self.drafts.last_key_value(),
                };
                let draft = found.map(|(id, (state, _))| Draft {
                    id: id.clone(),
                    state: state.clone().into(),
                    own_tables: Vec::new(),
                });
                self.arriving.push_back(Event::DraftLoaded(ticket, draft));
            }
            Effect::SwitchDraft(id) => {
                self.switches += 1;
                self.draft = id.unwrap_or(format!("{:03}", self.switches));
            }
            Effect::SaveDraft(reason) => _ = self.drafts.insert(self.draft.clone(), (self.state(), reason)),
            Effect::TellHost => self.told_host.push(self.ir.clone() + &self.patterns),
            _ => {}
        }
    }
}
