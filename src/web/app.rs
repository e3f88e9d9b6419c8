//! The state of the page, and how it changes.

use gloo::events::{EventListener, EventListenerOptions};
use gloo::timers::callback::Timeout;
use gloo::utils::{document, document_element, window};
use web_sys::MediaQueryList;
use yew::prelude::*;

use super::bridge::Bridge;
use super::commands::{self, Place};
use super::editor::{Editor, EditorEvent};
use super::explore::{Exploration, Explorer};
use super::panes::{Pane, Panes};
use super::passes::LogView;
use super::sharing::{Errand, Sharing};
use super::stepping::{Action, Stepper};
use super::widgets::Shared;
use super::{files, intake};
use crate::draw::{Mark, Removal, Theme};
use crate::layout::{Options, Target};
use crate::workspace::explore::Question;
use crate::workspace::stepping::Command;
use crate::workspace::{Drawing, Inspection, Pick, Problem, Request, Response, TextKind};

/// How long typing must pause before the text is read, in milliseconds.
const TYPING_PAUSE: u32 = 120;

pub(super) enum Msg {
    Send(Request),
    Answered(Vec<Response>),
    WorkerDied,
    /// Gives up what the worker is busy with.
    Cancel,
    Editor(TextKind, EditorEvent),
    TypingPaused(TextKind),
    /// Go to an offset in the editor in front.
    GoTo(u32),
    /// Asks the user for files, or for a folder.
    Pick {
        folder: bool,
    },
    /// Gives an array of files.
    Files(js_sys::Promise),
    /// The name and the URL of a file to open.
    Fetch((String, String)),
    /// A file or a paste. One whose name ends in `.pdll` holds patterns.
    Load {
        name: String,
        bytes: Result<Vec<u8>, String>,
    },
    Dragging(bool),
    Options(Options),
    /// `None` follows the system.
    Theme(Option<Theme>),
    SystemThemeChanged,
    Tab(TextKind),
    Front(Pane),
    Toggle(Pane),
    Resize(Pane, i32),
    DismissNotice,
    Stepping(Action),
    Sharing(Errand),
    Passes(crate::workspace::passes::Command),
    /// One file of IR, which the worker reads by itself.
    LoadFile(gloo::file::File),
    /// The names and bytes of several files of IR.
    LoadTogether(Vec<(String, serde_bytes::ByteBuf)>),
    Explore(Exploration),
    Command(&'static commands::Command),
    Dialog(&'static str),
    /// With keys to press there.
    Focus(Place, &'static str),
}

/// One of the two editor tabs.
pub(super) struct TextTab {
    pub editor: Editor,
    pub problems: Shared<Vec<Problem>>,
    /// Runs from a keystroke until typing has paused.
    pub typing: Option<Timeout>,
}

pub(super) struct Texts {
    pub ir: TextTab,
    pub patterns: TextTab,
    pub front: TextKind,
    /// Whether the IR's editor shows a text that is not the user's.
    pub read_only: bool,
}

impl Texts {
    pub fn get(&self, kind: TextKind) -> &TextTab {
        if kind == TextKind::Ir { &self.ir } else { &self.patterns }
    }

    fn get_mut(&mut self, kind: TextKind) -> &mut TextTab {
        if kind == TextKind::Ir { &mut self.ir } else { &mut self.patterns }
    }
}

pub(super) struct App {
    pub bridge: Bridge,
    /// Made once, so that components that take it see no change.
    pub on_request: Callback<Request>,
    pub texts: Texts,
    pub panes: Panes,
    pub name: String,
    /// The name that the document takes if the file on its way turns out to be IR.
    pub opening: Option<String>,
    pub options: Options,
    pub chosen_theme: Option<Theme>,
    system_is_dark: Option<MediaQueryList>,
    pub drawing: Option<Shared<Drawing>>,
    pub inspection: Option<Shared<Inspection>>,
    pub hovered: Option<Target>,
    pub tooltip: AttrValue,
    pub marks: Shared<Vec<Mark>>,
    pub removal: Option<Shared<Removal>>,
    pub stepper: Stepper,
    pub sharing: Sharing,
    pub log: LogView,
    pub explorer: Explorer,
    /// The graph brings each new one into sight.
    pub reveal: Option<Shared<Target>>,
    pub notice: Option<String>,
    pub dragging: bool,
    /// The worker died, and its successor has not been given the text.
    pub restarted: bool,
    pub file_input: NodeRef,
    /// What takes the focus after the next rendering, as a selector, and keys to press there.
    pub focusing: Option<(&'static str, &'static str)>,
    _listeners: Vec<EventListener>,
}

impl Component for App {
    type Message = Msg;
    type Properties = ();

    fn create(ctx: &Context<Self>) -> Self {
        let link = ctx.link();
        let tab = |kind, language| TextTab {
            editor: Editor::new(language, link.callback(move |event| Msg::Editor(kind, event))),
            problems: Shared::default(),
            typing: None,
        };
        let system_is_dark = window().match_media("(prefers-color-scheme: dark)").ok().flatten();
        let mut listeners = intake::listeners(link);
        listeners.push(key_listener(link.clone()));
        listeners.extend(system_is_dark.as_ref().map(|query| {
            let link = link.clone();
            EventListener::new(query, "change", move |_| link.send_message(Msg::SystemThemeChanged))
        }));
        let (ir, patterns) = (tab(TextKind::Ir, "mlir"), tab(TextKind::Patterns, "pdll"));
        Self {
            bridge: Self::start_worker(ctx),
            on_request: link.callback(Msg::Send),
            texts: Texts { ir, patterns, front: TextKind::Ir, read_only: false },
            panes: Panes::default(),
            name: String::new(),
            opening: None,
            options: Options::default(),
            chosen_theme: None,
            system_is_dark,
            drawing: None,
            inspection: None,
            hovered: None,
            tooltip: AttrValue::default(),
            marks: Shared::default(),
            removal: None,
            stepper: Stepper::default(),
            sharing: Sharing::new(link),
            log: LogView::default(),
            explorer: Explorer::default(),
            reveal: None,
            notice: None,
            dragging: false,
            restarted: false,
            file_input: NodeRef::default(),
            focusing: None,
            _listeners: listeners,
        }
        .embed(link)
    }

    fn update(&mut self, ctx: &Context<Self>, message: Msg) -> bool {
        match message {
            Msg::Send(request) => self.send(request),
            Msg::Answered(responses) if responses.is_empty() && !self.bridge.is_busy() => {
                self.bridge.answered();
                return false;
            }
            Msg::Answered(responses) => {
                let shows = responses.iter().any(|response| matches!(response, Response::Selected { .. }));
                responses.into_iter().for_each(|response| self.apply(ctx.link(), response));
                self.bridge.answered();
                if shows {
                    self.view_changed(ctx.link());
                }
            }
            Msg::WorkerDied | Msg::Cancel => {
                (self.bridge, self.restarted) = (Self::start_worker(ctx), true);
                self.texts.ir.editor.show_read_only(None);
                self.texts.read_only = false;
                self.stepper.reset();
                self.browsed(None);
                self.opening = None;
                let what = if matches!(message, Msg::Cancel) {
                    "Cancelled"
                } else {
                    "irscope failed on this input and has restarted"
                };
                self.notice = Some(format!("{what}. Your text is intact."));
            }
            Msg::Editor(kind, event) => self.edited(ctx, kind, event),
            Msg::TypingPaused(kind) => self.commit(kind),
            Msg::GoTo(offset) => self.texts.get(self.texts.front).editor.reveal(offset, true),
            Msg::Pick { folder } => self.pick(ctx.link(), folder),
            Msg::Files(files) => ctx.link().send_future_batch(intake::read_all(files)),
            Msg::Fetch((name, url)) => {
                ctx.link().send_future(async move { Msg::Load { name, bytes: files::fetch(&url).await } })
            }
            Msg::Load { name, bytes } => self.take(name, bytes),
            Msg::Dragging(dragging) => return std::mem::replace(&mut self.dragging, dragging) != dragging,
            Msg::Options(options) => {
                self.options = options;
                self.send(Request::Options(options));
            }
            Msg::Theme(theme) => {
                self.chosen_theme = theme;
                let name = theme.map_or("system", |theme| if theme == Theme::Dark { "dark" } else { "light" });
                let _ = document_element().set_attribute("data-theme", name);
            }
            Msg::SystemThemeChanged => {}
            Msg::Tab(kind) => self.texts.front = kind,
            Msg::Front(pane) => self.panes.front = pane,
            Msg::Toggle(pane) => self.panes.toggle(pane),
            Msg::Resize(pane, width) => self.panes.resize(pane, width),
            Msg::Stepping(action) => {
                self.act_on_log(action).into_iter().for_each(|action| self.act(ctx.link(), action))
            }
            Msg::Passes(command) => self.browse(command),
            Msg::LoadFile(file) => self.take_file(file),
            Msg::LoadTogether(files) => self.take_together(files),
            Msg::Explore(exploration) => self.explore(ctx.link(), exploration),
            Msg::Command(command) => {
                return command.message(self).is_some_and(|message| Component::update(self, ctx, message));
            }
            Msg::Dialog(name) => self.show_dialog(ctx.link(), name),
            Msg::Focus(place, keys) => self.focus(place, keys),
            Msg::Sharing(errand) => self.run_errand(ctx.link(), errand),
            Msg::DismissNotice => self.notice = None,
        }
        true
    }

    fn view(&self, ctx: &Context<Self>) -> Html {
        self.page(ctx.link())
    }

    fn rendered(&mut self, _: &Context<Self>, _: bool) {
        if let Some((selector, keys)) = self.focusing.take() {
            commands::focus_on(selector, keys);
        }
    }
}

impl App {
    fn start_worker(ctx: &Context<Self>) -> Bridge {
        Bridge::new(ctx.link().callback(Msg::Answered), ctx.link().callback(|()| Msg::WorkerDied))
    }

    pub fn theme(&self) -> Theme {
        let is_dark = self.system_is_dark.as_ref().is_some_and(MediaQueryList::matches);
        self.chosen_theme.unwrap_or(if is_dark { Theme::Dark } else { Theme::Light })
    }

    /// Sends a request, after any typing that the worker has not heard of.
    pub fn send(&mut self, request: Request) {
        let is_hover = matches!(request, Request::Hover(_));
        if is_hover && (self.restarted || self.texts.ir.typing.is_some()) {
            return;
        }
        if !is_hover {
            self.catch_up(matches!(request, Request::Open(_) | Request::Edit(_)));
        }
        self.bridge.send(request);
    }

    /// Tells the worker of all that it has missed.
    pub fn catch_up(&mut self, text_follows: bool) {
        if std::mem::take(&mut self.restarted) {
            self.greet(text_follows);
        }
        for kind in [TextKind::Ir, TextKind::Patterns] {
            if self.texts.get(kind).typing.is_some() {
                self.commit(kind);
            }
        }
    }

    /// Tells a restarted worker what it must know. That waits for the user's next move, since the same text could
    /// well end it again.
    fn greet(&mut self, text_follows: bool) {
        self.bridge.send(Request::Options(self.options));
        self.bridge.send(self.sharing.settings());
        self.stepper
            .settings()
            .into_iter()
            .chain(self.explorer.settings())
            .for_each(|request| self.bridge.send(request));
        if !text_follows {
            self.commit(TextKind::Ir);
        }
        self.commit(TextKind::Patterns);
    }

    /// Hands the text of a tab to the worker.
    pub fn commit(&mut self, kind: TextKind) {
        self.texts.get_mut(kind).typing = None;
        self.stepper.halt();
        self.sharing.has_sample_patterns &= kind == TextKind::Ir;
        self.keep(true);
        let text = self.texts.get(kind).editor.text();
        self.send(if kind == TextKind::Ir { Request::Edit(text) } else { Request::Stepping(Command::Patterns(text)) });
    }

    fn edited(&mut self, ctx: &Context<Self>, kind: TextKind, event: EditorEvent) {
        match (kind, event) {
            (TextKind::Ir, EditorEvent::Replaced) => {
                self.take("Pasted text".into(), Ok(self.texts.ir.editor.text().into()))
            }
            (_, EditorEvent::Edited | EditorEvent::Replaced) => {
                let link = ctx.link().clone();
                let timer = Timeout::new(TYPING_PAUSE, move || link.send_message(Msg::TypingPaused(kind)));
                self.texts.get_mut(kind).typing = Some(timer);
                self.typed();
            }
            (_, EditorEvent::Left) => self.focus(Place::Graph, ""),
            (TextKind::Ir, EditorEvent::Cursor(offset)) => self.send(Request::Select(Pick::Text(offset))),
            (TextKind::Ir, EditorEvent::Hover(offset)) => {
                self.send(Request::Hover(offset.map_or(Pick::Nothing, Pick::Text)))
            }
            (TextKind::Ir, EditorEvent::Describe(ticket, offset)) => {
                self.send(Request::Explore(Question::Describe { ticket, offset }))
            }
            (TextKind::Ir, EditorEvent::Definition(offset)) => {
                self.send(Request::Explore(Question::Definition(offset)))
            }
            (TextKind::Ir, EditorEvent::Rename(offset)) => self.send(Request::Explore(Question::Rename(offset, None))),
            (_, EditorEvent::Complete(ticket, offset)) => {
                self.send(Request::Stepping(Command::Complete { ticket, offset }))
            }
            (_, EditorEvent::Describe(ticket, offset)) => {
                self.send(Request::Stepping(Command::Describe { ticket, offset }))
            }
            (TextKind::Patterns, _) => {}
        }
    }

    pub fn load(&mut self, name: String, bytes: Result<Vec<u8>, String>) {
        self.notice = None;
        match bytes {
            Err(reason) => self.notice = Some(format!("Could not open {name}: {reason}")),
            Ok(bytes) if name.ends_with(".pdll") => {
                self.texts.patterns.editor.set_text(&String::from_utf8_lossy(&bytes));
                self.commit(TextKind::Patterns);
            }
            Ok(bytes) => {
                if !name.ends_with(".dialect") {
                    self.opening = Some(name);
                } else if self.restarted {
                    // A table brings no text for the new worker to read.
                    self.commit(TextKind::Ir);
                }
                self.stepper.halt();
                self.send(Request::Open(bytes));
            }
        }
    }

    fn apply(&mut self, link: &html::Scope<Self>, response: Response) {
        // Offsets are of the text that the worker has, and are no use once the user has typed on.
        let is_current = self.texts.ir.typing.is_none() && !self.bridge.has_edit_waiting();
        let ir_editor = Some(&self.texts.ir.editor).filter(|_| is_current);
        match response {
            Response::Text(text) => {
                self.texts.ir.editor.set_text_after_graph(&text);
                self.texts.read_only = false;
                self.name = self.opening.take().unwrap_or(std::mem::take(&mut self.name));
                document().set_title(&format!("{} · irscope", self.name));
                self.text_replaced(text.len());
                if !is_current {
                    self.commit(TextKind::Ir);
                }
            }
            Response::ReadOnlyText(text) => {
                self.texts.ir.editor.show_read_only(text.as_deref());
                self.texts.read_only = text.is_some();
            }
            Response::Problems(kind, problems) => {
                let tab = self.texts.get_mut(kind);
                if tab.typing.is_none() {
                    tab.editor.set_problems(&problems);
                }
                tab.problems = Shared::new(problems);
            }
            Response::Drawing(drawing) => {
                self.texts.ir.editor.set_marks("hover", &[]);
                (self.drawing, self.hovered) = (Some(Shared::new(*drawing)), None);
            }
            Response::Selected { inspection, marks, reveal_text, reveal_graph } => {
                if let Some(editor) = ir_editor {
                    editor.set_marks("hover", &[]);
                    editor.set_marks("selection", &marks);
                    reveal_text.inspect(|&offset| editor.reveal(offset, false));
                }
                if reveal_graph {
                    self.reveal = inspection.as_ref().map(|inspection| Shared::new(inspection.target));
                }
                self.inspection = inspection.map(|inspection| Shared::new(*inspection));
            }
            Response::Hovered { target, marks, tooltip } => {
                ir_editor.inspect(|editor| editor.set_marks("hover", &marks));
                (self.hovered, self.tooltip) = (target, tooltip.into());
            }
            Response::Marks(marks) => {
                if let Some(editor) = ir_editor {
                    editor.set_marks("marks", &marks.ir);
                    marks.reveal_text.inspect(|&offset| editor.reveal(offset, false));
                }
                self.texts.patterns.editor.set_marks("marks", &marks.patterns);
                (self.marks, self.reveal) = (Shared::new(marks.graph), marks.reveal_graph.map(Shared::new));
                self.removal = marks.removal.map(Shared::new);
            }
            Response::Stepping(update) => self.stepped(link, update),
            Response::Passes(status) => self.browsed(status),
            Response::Explored(answer) => self.explored(answer, is_current),
            Response::Transferred(transferred) => self.transferred(link, transferred),
            Response::Notice(notice) => self.notice = Some(notice),
        }
    }
}

fn key_listener(link: html::Scope<App>) -> EventListener {
    EventListener::new_with_options(
        &document(),
        "keydown",
        EventListenerOptions::enable_prevent_default(),
        move |event| {
            if let Some(command) = commands::for_key(event) {
                event.prevent_default();
                link.send_message(Msg::Command(command));
            }
        },
    )
}
