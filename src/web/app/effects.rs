//! Carries out what the life cycle has decided.

use std::cell::Cell;
use std::rc::Rc;

use gloo::timers::callback::Timeout;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};

use super::bridge::Bridge;
use crate::lifecycle::{Effect, FullWorker, Job, Remote, Timer};
use crate::link::State;
use crate::web::drafts::Drafts;
use crate::web::embed::Embed;
use crate::web::graph::Graph;
use crate::web::notice::{self, Notices};
use crate::web::page::{LifecycleEvent, Page, Sender};
use crate::web::platform::after_first_graph;
use crate::web::texts::Texts;
use crate::web::{address, files};
use crate::workspace::sharing::Transfer;
use crate::workspace::stepping::Command;
use crate::workspace::{Request, TextKind};

/// How long typing must pause before the text is read, and the view rest before it is saved, in milliseconds.
const TYPING_PAUSE: u32 = 120;
const VIEW_PAUSE: u32 = 400;
/// Capturing the view of a longer text holds up the worker, so it is done only for a step, and after a longer rest.
const LONG_TEXT: usize = 1 << 20;
const LONG_VIEW_PAUSE: u32 = 5000;

#[wasm_bindgen(raw_module = "./platform.js")]
extern "C" {
    /// Calls `changed` when the file does, if `irscope-playground` serves it, and `stopped` when that has ended.
    fn watch(url: &str, changed: JsValue, stopped: JsValue);

    fn unwatch();
}

pub(super) struct Runner {
    bridge: Bridge,
    /// The full worker, while the viewer still has the document.
    standby: Rc<Cell<Option<Bridge>>>,
    typing: Option<Timeout>,
    view: Option<Timeout>,
    /// Whether a draft may have been saved at a step, which going back to the start must then undo.
    has_shown_step: bool,
}

impl Runner {
    pub fn new(page: &Page) -> Self {
        Runner { bridge: start_worker(page), standby: Rc::default(), typing: None, view: None, has_shown_step: false }
    }

    pub fn run(&mut self, effect: Effect<JsValue>, page: &Page) {
        let texts = || page.get::<Texts>();
        match effect {
            Effect::Post(job) => self.post(job, page),
            Effect::RestartWorker => self.bridge = start_worker(page),
            Effect::LoadFullWorker { is_awaited } => self.load_full_worker(is_awaited, page),
            Effect::UseFullWorker => self.bridge = self.standby.take().unwrap_throw(),
            Effect::Deliver(response) => {
                page.features().try_fold(response, |response, feature| feature.borrow_mut().receive(response, page));
            }
            Effect::Announce(change) => page.features().for_each(|feature| feature.borrow_mut().changed(change, page)),
            Effect::Notify(notice) => {
                notice.iter().for_each(|notice| page.get::<Embed>().tell_of_notice(&notice.text, page));
                page.get_mut::<Notices>().show(notice);
            }
            Effect::StartTimer(timer) => self.start_timer(timer, page),

            Effect::Fetch(ticket, remotes) => {
                page.send_future(async move { LifecycleEvent::Arrived(ticket, files::fetch_all(remotes).await) });
            }
            Effect::ReadFiles(ticket, list) => {
                page.send_future(async move { LifecycleEvent::Arrived(ticket, files::read_all(list.into()).await) });
            }
            Effect::Watch(Some(file)) => watch_file(file, page),
            Effect::Watch(None) => unwatch(),

            Effect::Restore(state) => page.features().for_each(|feature| feature.borrow_mut().restore(&state)),
            Effect::SetText(kind, text) => page.get_mut::<Texts>().set_text(kind, &text),
            Effect::ClearUndoHistory => texts().clear_undo_history(),

            Effect::LoadDraft(ticket, which) => page.get::<Drafts>().load(ticket, &which, page),
            Effect::SwitchDraft(id) => page.get::<Drafts>().switch_to(id.as_deref()),
            Effect::SaveDraft(reason) => page.get::<Drafts>().save(&state_without_ir(page), Some(reason), page),
            Effect::SaveView(mut state) => {
                state.ir = String::new();
                page.get::<Drafts>().save(&state, None, page);
            }

            Effect::ClearAddress => address::clear(),
            Effect::ShowLink(fragment) => address::show_link(&fragment),
            Effect::TellHost => page.get::<Embed>().tell_of_edit(page),
        }
    }

    fn load_full_worker(&self, is_awaited: bool, page: &Page) {
        let standby = self.standby.clone();
        let sender = Sender::clone(page);
        spawn_local(async move {
            if !is_awaited {
                _ = JsFuture::from(after_first_graph()).await;
            }
            standby.set(Some(Bridge::new(&sender, true, LifecycleEvent::FullWorkerLoaded)));
        });
    }

    fn post(&self, job: Job<JsValue>, page: &Page) {
        let text = |kind| page.get::<Texts>().editor(kind).text();
        self.bridge.post(&match job {
            Job::Request(request) => request,
            Job::Open(value) | Job::Again(value) => return self.bridge.post_value(&value),
            Job::Read(TextKind::Ir) => Request::Edit(text(TextKind::Ir)),
            Job::Read(TextKind::Patterns) => Request::Stepping(Command::Patterns(text(TextKind::Patterns))),
            Job::Capture(purpose) => {
                let state = State { ir: text(TextKind::Ir), ..state_without_ir(page) };
                Request::Transfer(Transfer::Capture(state.into(), page.get::<Graph>().viewport(), purpose))
            }
        });
    }

    fn start_timer(&mut self, timer: Timer, page: &Page) {
        let is_long = page.get::<Texts>().editor(TextKind::Ir).length() > LONG_TEXT;
        self.has_shown_step |= page.lifecycle().shows_step();
        let (running, pause) = match timer {
            Timer::View if is_long && !self.has_shown_step => return self.view = None,
            Timer::Typing => (&mut self.typing, TYPING_PAUSE),
            Timer::View => (&mut self.view, if is_long { LONG_VIEW_PAUSE } else { VIEW_PAUSE }),
        };
        let sender = Sender::clone(page);
        *running = Some(Timeout::new(pause, move || sender.send(LifecycleEvent::Elapsed(timer))));
    }
}

fn start_worker(page: &Page) -> Bridge {
    let on_start = |listens| if listens { LifecycleEvent::Answered(Vec::new()) } else { LifecycleEvent::WorkerMissing };
    Bridge::new(page, page.lifecycle().full_worker() == FullWorker::Running, on_start)
}

/// All that the page knows of the document but its IR, which need not pass through WebAssembly's memory.
fn state_without_ir(page: &Page) -> State {
    let lifecycle = page.lifecycle();
    let tables = lifecycle.tables().iter().map(|table| table.text.clone()).collect();
    State { name: lifecycle.name().into(), tables, ..page.settings() }
}

fn watch_file(file: Remote, page: &Page) {
    let url = file.url.clone();
    let stopped = format!("The server has stopped, so {} is no longer reloaded when it changes.", file.name);
    let function = |callback: yew::Callback<()>| Closure::<dyn Fn()>::new(move || callback.emit(())).into_js_value();
    let changed = page.callback(move |()| LifecycleEvent::FileChanged(file.clone()));
    watch(&url, function(changed), function(page.callback(move |()| notice::say(stopped.clone()))));
}
