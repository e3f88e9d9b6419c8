//! Where a document comes from and where it goes: links, drafts, exports, and the page that embeds this one.
//!
//! Each edit is written to the present draft, and whatever replaces the text starts a new one first. What the address
//! names can be had from there again, so it becomes a draft only at its first edit.

mod address;
mod embedded;
mod platform;
mod view;

pub(super) use platform::{Embedding, copy, embedding};

use gloo::events::EventListener;
use gloo::timers::callback::Timeout;
use gloo::utils::{document, window};
use wasm_bindgen_futures::JsFuture;
use yew::NodeRef;
use yew::html::Scope;

use super::app::{App, Msg};
use super::camera::Lookout;
use super::files;
use super::widgets::{Shared, dismissal};
use crate::link::State;
use crate::workspace::Request;
use crate::workspace::sharing::{Format, Purpose, Transfer, Transferred};
use crate::workspace::stepping::Command;
use address::Address;
use platform::{Notification, Platform, Recent};

/// Up to this size a text is stored at each keystroke, and its step and selection too. A larger one waits for a pause.
const SMALL_TEXT: usize = 1 << 20;
/// How long the view must rest before the draft takes it in, in milliseconds.
const VIEW_PAUSE: u32 = 400;

pub(super) enum Errand {
    /// Opens what the address names.
    Navigate,
    /// The user's answer about a file on another host.
    Allow(bool),
    /// Files that the address names, with the number of that opening.
    Fetched(u32, Origin, Vec<(String, Result<Vec<u8>, String>)>),
    Capture(Purpose),
    Copy(&'static str, String),
    Copied(Option<&'static str>),
    Close,
    Reopen(String),
    Forget(String),
    Platform(Notification),
}

impl From<Errand> for Msg {
    fn from(errand: Errand) -> Msg {
        Msg::Sharing(errand)
    }
}

/// Why files are fetched.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Origin {
    FirstVisit,
    Example,
    Url,
}

/// What the Share panel shows.
struct Offer {
    fragment: String,
    function: Option<String>,
    is_function: bool,
    /// What was last put on the clipboard.
    copied: Option<&'static str>,
    _dismissal: [EventListener; 3],
}

pub(super) struct Sharing {
    pub platform: Platform,
    pub lookout: Shared<Lookout>,
    tables: Vec<String>,
    /// Whether the text is as the address or the host page gave it.
    is_given: bool,
    /// Set while such a text is put in, which is no edit.
    is_receiving: bool,
    /// Whether the patterns are still those of a first visit, which the user did not ask for.
    pub has_sample_patterns: bool,
    /// Of both texts, when they were last looked at.
    size: usize,
    /// Counts the changes of text and draft, so that a late answer from the worker overwrites nothing newer.
    changes: u32,
    /// Counts what was asked to be opened, so that a slow fetch replaces nothing later.
    openings: u32,
    view_pause: Option<Timeout>,
    recent: Vec<Recent>,
    offer: Option<Offer>,
    panel: NodeRef,
    /// A file on another host that the user has yet to allow.
    asking: Option<address::Remote>,
    _address: EventListener,
}

impl Sharing {
    /// What a restarted worker must be told.
    pub fn settings(&self) -> Request {
        Request::Transfer(Transfer::Tables(self.tables.clone()))
    }

    pub fn new(link: &Scope<App>) -> Self {
        let navigate = link.callback(|()| Errand::Navigate);
        navigate.emit(());
        Sharing {
            platform: Platform::new(link.callback(Errand::Platform)),
            lookout: Shared::default(),
            tables: Vec::new(),
            is_given: true,
            is_receiving: false,
            has_sample_patterns: false,
            size: 0,
            changes: 0,
            openings: 0,
            view_pause: None,
            recent: Vec::new(),
            offer: None,
            panel: NodeRef::default(),
            asking: None,
            _address: EventListener::new(&window(), "hashchange", move |_| navigate.emit(())),
        }
    }

    /// Leaves the present draft as it is, and has the next change start another.
    fn leave_draft(&mut self) {
        (self.changes, self.view_pause, self.offer) = (self.changes.wrapping_add(1), None, None);
        self.platform.leave_draft();
    }
}

impl App {
    pub fn run_errand(&mut self, link: &Scope<Self>, errand: Errand) {
        match errand {
            Errand::Navigate => self.navigate(link, Address::current()),
            Errand::Allow(is_allowed) => match self.sharing.asking.take().filter(|_| is_allowed) {
                Some(remote) => self.fetch_given(link, Origin::Url, vec![(remote.name, remote.url)]),
                None => self.fall_back(),
            },
            Errand::Fetched(opening, origin, list) if opening == self.sharing.openings => self.receive(origin, list),
            Errand::Fetched(..) => {}
            Errand::Capture(purpose) => {
                if matches!(purpose, Purpose::Share | Purpose::ShareFunction) {
                    platform::expect_copy();
                }
                let sight = self.drawing.as_ref().and_then(|drawing| self.sharing.lookout.sight(&drawing.scene));
                let state = self.state().into();
                self.send(Request::Transfer(Transfer::Capture(state, sight, purpose)));
            }
            Errand::Copy(what, text) => {
                let copied = JsFuture::from(platform::copy(&text));
                link.send_future(async move { Errand::Copied(copied.await.ok().map(|_| what)) });
            }
            Errand::Copied(what) => self.sharing.offer.iter_mut().for_each(|offer| offer.copied = what),
            Errand::Close => self.sharing.offer = None,
            Errand::Reopen(id) => {
                self.settle_draft();
                self.sharing.platform.reopen(&id);
            }
            Errand::Forget(id) => self.sharing.platform.forget(&id),
            Errand::Platform(Notification::Draft(state)) => {
                (self.sharing.is_given, self.notice) = (false, self.notice.take().filter(|_| self.name.is_empty()));
                address::set("");
                self.restore(*state);
            }
            Errand::Platform(Notification::NoDraft) if self.name.is_empty() && self.opening.is_none() => {
                self.fetch_given(link, Origin::FirstVisit, platform::example(None));
            }
            Errand::Platform(Notification::NoDraft) => {}
            Errand::Platform(Notification::Recent(recent)) => self.sharing.recent = recent,
            Errand::Platform(Notification::Notice(notice)) => self.notice = Some(notice),
            Errand::Platform(Notification::FileChanged(name, url)) => {
                self.fetch_given(link, Origin::Url, vec![(name, url)])
            }
            Errand::Platform(Notification::Host(order)) => self.obey(link, order),
        }
    }

    fn navigate(&mut self, link: &Scope<Self>, address: Address) {
        (self.sharing.asking, self.notice) = (None, None);
        match address {
            Address::Plain => self.fall_back(),
            Address::Link(fragment) => self.bridge.send(Request::Transfer(Transfer::Decode(fragment))),
            Address::Example(name) => match platform::example(Some(&name)) {
                list if list.is_empty() => self.refuse(format!("There is no example called “{name}”.")),
                list => self.fetch_given(link, Origin::Example, list),
            },
            Address::File(remote) if remote.host.is_some() => {
                (self.sharing.asking, self.focusing) = (Some(remote), Some((".question", "")))
            }
            Address::File(remote) => self.fetch_given(link, Origin::Url, vec![(remote.name, remote.url)]),
            Address::Unknown(reason) => self.refuse(reason),
        }
    }

    fn refuse(&mut self, reason: String) {
        self.notice = Some(reason);
        self.fall_back();
    }

    /// An empty page takes up the user's last draft, or else shows the first example.
    fn fall_back(&mut self) {
        if self.name.is_empty() {
            self.sharing.platform.resume();
        }
    }

    fn fetch_given(&mut self, link: &Scope<Self>, origin: Origin, list: Vec<(String, String)>) {
        match list.as_slice() {
            [(name, url)] => self.sharing.platform.watch(name, url),
            _ => self.sharing.platform.unwatch(),
        }
        let fetch = |(name, url): (String, String)| async move { (name, files::fetch(&url).await) };
        self.sharing.openings += 1;
        let (opening, all) = (self.sharing.openings, futures_util::future::join_all(list.into_iter().map(fetch)));
        link.send_future(async move { Errand::Fetched(opening, origin, all.await) });
    }

    fn receive(&mut self, origin: Origin, list: Vec<(String, Result<Vec<u8>, String>)>) {
        if let Some((name, Err(reason))) = list.iter().find(|(_, bytes)| bytes.is_err()) {
            self.notice = Some(format!("Could not open {name}: {reason}"));
            // Only once, in case it was the first example that failed.
            if self.sharing.changes == 0 {
                self.sharing.changes += 1;
                self.fall_back();
            }
            return;
        }
        self.settle_draft();
        self.sharing.leave_draft();
        let notice = self.notice.take();
        (self.sharing.is_given, self.sharing.is_receiving) = (true, true);
        if list.len() == 1 && (origin == Origin::Example || self.sharing.has_sample_patterns) {
            self.clear_patterns();
        }
        list.into_iter().for_each(|(name, bytes)| self.load(name, bytes));
        self.sharing.has_sample_patterns = origin == Origin::FirstVisit;
        (self.sharing.is_receiving, self.notice) = (false, notice);
    }

    /// Opens a file or a paste of the user's own.
    pub fn take(&mut self, name: String, bytes: Result<Vec<u8>, String>) {
        if self.make_room(bytes.is_ok().then_some(&name)) {
            self.load(name, bytes);
        }
    }

    pub fn take_file(&mut self, file: gloo::file::File) {
        if self.make_room(Some(&file.name())) {
            self.begin_opening(file.name());
            self.catch_up(true);
            self.bridge.send_file(file);
        }
    }

    fn begin_opening(&mut self, name: String) {
        (self.opening, self.notice) = (Some(name), None);
        self.stepper.halt();
    }

    /// Opens several files of IR as one log.
    pub fn take_together(&mut self, files: Vec<(String, serde_bytes::ByteBuf)>) {
        let names: Vec<_> = files.iter().map(|(name, _)| name.as_str()).collect();
        let folder = |name: &&str| name.split_once('/').map(|(folder, _)| folder.to_owned());
        let name = match names.first().and_then(folder) {
            Some(first) if names.iter().all(|name| folder(name).as_ref() == Some(&first)) => first,
            _ if names.len() == 2 => names.join(" and "),
            _ => format!("{} files", names.len()),
        };
        if self.make_room(Some(&name)) {
            self.begin_opening(name);
            self.send(Request::OpenTogether(files));
        }
    }

    /// Sets the present document aside for a file of that name. Tells whether files may be opened at all.
    fn make_room(&mut self, name: Option<&str>) -> bool {
        if embedding().is_some_and(|embedding| embedding.read_only) {
            return false;
        }
        if let Some(name) = name.filter(|name| !name.ends_with(".dialect")) {
            self.sharing.leave_draft();
            self.sharing.is_given = false;
            if !name.ends_with(".pdll") {
                self.sharing.openings += 1;
                self.sharing.platform.unwatch();
                if self.sharing.has_sample_patterns {
                    self.clear_patterns();
                }
            }
        }
        true
    }

    /// So that patterns do not stay on with, and go into links to, IR that they have nothing to do with.
    fn clear_patterns(&mut self) {
        self.sharing.has_sample_patterns = false;
        self.texts.patterns.editor.set_text("");
        self.send(Request::Stepping(Command::Patterns(String::new())));
    }

    /// The texts and options. The worker knows the rest.
    fn state(&self) -> State {
        self.state_with(self.texts.ir.editor.text())
    }

    fn state_with(&self, ir: String) -> State {
        let mut state = State::new(ir);
        (state.name, state.patterns) = (self.name.clone(), self.texts.patterns.editor.text());
        (state.tables, state.view) = (self.sharing.tables.clone(), self.options);
        (state.driver, state.manual) = (self.stepper.options.clone(), self.stepper.manual);
        self.explorer.save(&mut state);
        state
    }

    fn restore(&mut self, state: State) {
        self.name = if state.name.is_empty() { "Untitled".into() } else { state.name.clone() };
        document().set_title(&format!("{} · irscope", self.name));
        for (tab, text) in [(&mut self.texts.ir, &state.ir), (&mut self.texts.patterns, &state.patterns)] {
            tab.editor.set_text(text);
            tab.typing = None;
        }
        (self.texts.read_only, self.opening, self.options, self.restarted) = (false, None, state.view, false);
        self.stepper.halt();
        (self.stepper.options, self.stepper.manual) = (state.driver.clone(), state.manual);
        self.explorer.restore(&state);
        self.sharing.has_sample_patterns = false;
        (self.sharing.tables, self.sharing.size) = (state.tables.clone(), state.ir.len() + state.patterns.len());
        (self.sharing.changes, self.sharing.view_pause) = (self.sharing.changes.wrapping_add(1), None);
        self.sharing.openings += 1;
        self.sharing.platform.unwatch();
        self.bridge.send(Request::Transfer(Transfer::Restore(state.into())));
    }

    /// Stores typing that is still waiting for its pause.
    fn settle_draft(&mut self) {
        if self.texts.ir.typing.is_some() || self.texts.patterns.typing.is_some() {
            self.keep(true);
        }
    }

    /// A key has changed a text.
    pub fn typed(&mut self) {
        self.sharing.changes = self.sharing.changes.wrapping_add(1);
        if self.sharing.size <= SMALL_TEXT {
            self.keep(true);
        }
    }

    /// The worker has replaced the user's text.
    pub fn text_replaced(&mut self, length: usize) {
        self.sharing.size = length;
        if !self.sharing.is_given {
            self.sharing.leave_draft();
            self.keep(false);
        }
    }

    /// Writes the texts to the draft. One that `is_edited` is never dropped to make room.
    pub fn keep(&mut self, is_edited: bool) {
        if self.sharing.is_receiving {
            return;
        }
        let (state, ir) = (self.state_with(String::new()), self.texts.ir.editor.js_text());
        let sharing = &mut self.sharing;
        (sharing.is_given, sharing.offer, sharing.changes) = (false, None, sharing.changes.wrapping_add(1));
        sharing.size = ir.length() as usize + state.patterns.len();
        address::set("");
        sharing.platform.keep(&state, &ir, is_edited);
    }

    /// The step, the selection or the picture has changed.
    pub fn view_changed(&mut self, link: &Scope<Self>) {
        let sharing = &mut self.sharing;
        if !sharing.is_given && sharing.size <= SMALL_TEXT && embedding().is_none() {
            let (link, purpose) = (link.clone(), Purpose::Draft(sharing.changes));
            sharing.view_pause = Some(Timeout::new(VIEW_PAUSE, move || link.send_message(Errand::Capture(purpose))));
        }
        self.report_to_host();
    }

    pub fn transferred(&mut self, link: &Scope<Self>, transferred: Transferred) {
        match transferred {
            Transferred::Opened { state, is_link } => {
                self.opening = None;
                let state = match state {
                    Ok(state) => state,
                    Err(reason) => return self.refuse(reason),
                };
                self.settle_draft();
                self.sharing.leave_draft();
                self.sharing.is_given |= is_link;
                self.restore(*state);
                if !self.sharing.is_given {
                    self.keep(false);
                }
            }
            Transferred::Restored(sight) => self.sharing.lookout.wanted.set(sight),
            Transferred::Tables(tables) => {
                self.sharing.tables = tables;
                self.keep(false);
            }
            Transferred::Link { purpose: Purpose::Open, fragment, .. } => {
                _ = window().open_with_url_and_target_and_features(&address::url(&fragment), "_blank", "noopener");
            }
            Transferred::Link { purpose, fragment, function } => {
                address::set(&fragment);
                link.send_message(Errand::Copy("Link", address::url(&fragment)));
                let _dismissal = dismissal(self.sharing.panel.clone(), link.callback(|()| Errand::Close));
                self.focusing = Some((".share-panel", ""));
                let is_function = purpose == Purpose::ShareFunction;
                self.sharing.offer = Some(Offer { fragment, function, is_function, copied: None, _dismissal });
            }
            Transferred::Draft(changes, state) if changes == self.sharing.changes => {
                self.sharing.platform.keep(&state, &state.ir.as_str().into(), false);
            }
            Transferred::Draft(..) => {}
            Transferred::File(format, text) => self.download(format, &text),
        }
    }

    fn download(&self, format: Format, text: &str) {
        let name = |extension| format!("{}.{extension}", self.name.split('.').next().unwrap_or_default());
        match format {
            Format::Svg => files::download(&name("svg"), "image/svg+xml", text),
            Format::Png => self.sharing.platform.download_png(&name("png"), text),
            Format::Dot => files::download(&name("dot"), "text/vnd.graphviz", text),
            Format::Json => files::download(&name("json"), "application/json", text),
            Format::Document => files::download(&name("irscope"), "application/octet-stream", text),
        }
    }
}
