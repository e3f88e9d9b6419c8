//! What the features of the page share: the life cycle, a way to reach each other, and a way to send messages.

use std::any::{Any, TypeId};
use std::cell::{Cell, Ref, RefCell, RefMut};

use wasm_bindgen::{JsValue, UnwrapThrowExt};
use yew::prelude::*;

use super::platform::focus_on;
use super::widgets::menu_item;
use crate::lifecycle::{self, Change, Lifecycle};
use crate::link::State;
use crate::workspace::{Request, Response};

/// Its handle on files is a `File`, or the promise of an array of them.
pub(super) type LifecycleEvent = lifecycle::Event<JsValue>;

/// A part of the page with state of its own. `features::all` lists them.
pub(super) trait Feature: Any {
    /// What it puts in that place of the page.
    fn view(&self, _: Slot, _: &Page) -> Html {
        Html::default()
    }

    /// Its rows of the palette, the shortcut sheet and the menus.
    fn commands(&self) -> &'static [Group] {
        &[]
    }

    /// Takes an answer of the worker that is meant for it, and gives back any other.
    fn receive(&mut self, response: Response, _: &Page) -> Option<Response> {
        Some(response)
    }

    fn changed(&mut self, _: Change, _: &Page) {}

    /// Adds its settings to what links and drafts hold.
    fn save(&self, _: &mut State) {}

    fn restore(&mut self, _: &State) {}
}

/// A message to one feature.
pub(super) trait Action: 'static {
    type Feature: Feature;

    fn apply(self, feature: &mut Self::Feature, page: &Page);
}

/// A place in the page. What several features put in one stands in the order of their list.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Slot {
    /// The top bar before the document's name, and after it.
    TopBarStart,
    TopBarMiddle,
    ViewMenu,
    TopBarEnd,
    /// Under the search box, while it has a query.
    SearchMenu,
    TextPane,
    /// After the word on the text pane's tab, which a narrow screen has.
    TextPaneTab,
    AboveEditor,
    GraphPane,
    GraphBar,
    OverGraph,
    InspectorPane,
    /// Stays on top of the inspector whatever is selected.
    InspectorPinned,
    /// Right under the name of the selection.
    InspectorActions,
    /// `<section>`s before the operands, and after the results.
    InspectorLead,
    InspectorSections,
    /// The bar at the bottom.
    Timeline,
    /// Panels and notices that float over the page.
    Floating,
}

pub(super) enum Msg {
    Lifecycle(LifecycleEvent),
    /// Runs while no feature is borrowed.
    Run(Box<dyn FnOnce(&Page)>),
}

impl Msg {
    pub fn run(work: impl FnOnce(&Page) + 'static) -> Self {
        Msg::Run(Box::new(work))
    }
}

impl From<LifecycleEvent> for Msg {
    fn from(event: LifecycleEvent) -> Self {
        Msg::Lifecycle(event)
    }
}

impl From<Request> for Msg {
    fn from(request: Request) -> Self {
        LifecycleEvent::Request(request).into()
    }
}

impl<A: Action> From<A> for Msg {
    fn from(action: A) -> Self {
        Msg::run(|page| action.apply(&mut page.get_mut(), page))
    }
}

/// Sends messages to the page, from timers and listeners. They are handled in order, after the present one.
#[derive(Clone)]
pub(super) struct Sender(pub Callback<Msg>);

impl Sender {
    pub fn send(&self, message: impl Into<Msg>) {
        self.0.emit(message.into());
    }

    pub fn send_future<M: Into<Msg>>(&self, message: impl Future<Output = M> + 'static) {
        let sender = self.clone();
        wasm_bindgen_futures::spawn_local(async move { sender.send(message.await) });
    }

    pub fn callback<E: 'static, M: Into<Msg>>(&self, message: impl Fn(E) -> M + 'static) -> Callback<E> {
        self.boxed_callback(Box::new(move |event| message(event).into()))
    }

    /// Its code is in the download once for each kind of event, and not for each handler.
    fn boxed_callback<E: 'static>(&self, message: Box<dyn Fn(E) -> Msg>) -> Callback<E> {
        self.0.reform(message)
    }

    /// For an event that gives no message, or several.
    pub fn batch_callback<E, I>(&self, messages: impl Fn(E) -> I + 'static) -> Callback<E>
    where
        I: IntoIterator<Item: Into<Msg>>,
    {
        let sender = self.clone();
        Callback::from(move |event| messages(event).into_iter().for_each(|message| sender.send(message)))
    }
}

pub(super) type Entry = (TypeId, Box<RefCell<dyn Feature>>);

pub(super) fn entry<F: Feature>(feature: F) -> Entry {
    (TypeId::of::<F>(), Box::new(RefCell::new(feature)))
}

pub(super) struct Page {
    sender: Sender,
    features: Vec<Entry>,
    lifecycle: RefCell<Lifecycle<JsValue>>,
    /// Made once, so that components that take it see no change.
    pub on_request: Callback<Request>,
    /// The selector of what takes the focus after the next rendering, and keys to press there.
    focusing: Cell<Option<(&'static str, &'static str)>>,
}

impl std::ops::Deref for Page {
    type Target = Sender;

    fn deref(&self) -> &Sender {
        &self.sender
    }
}

impl Page {
    pub fn new(sender: Sender, features: Vec<Entry>, lifecycle: Lifecycle<JsValue>) -> Self {
        let on_request = sender.callback(|request: Request| request);
        Page { sender, features, lifecycle: lifecycle.into(), on_request, focusing: Cell::new(None) }
    }

    fn cell<F: Feature>(&self) -> &RefCell<dyn Feature> {
        &self.features.iter().find(|(id, _)| *id == TypeId::of::<F>()).expect_throw("a feature is not listed").1
    }

    /// Another feature. Modules do not import each other in a circle, so it is never one that is being changed.
    pub fn get<F: Feature>(&self) -> Ref<'_, F> {
        Ref::map(self.cell::<F>().borrow(), |feature| (feature as &dyn Any).downcast_ref().unwrap_throw())
    }

    pub fn get_mut<F: Feature>(&self) -> RefMut<'_, F> {
        RefMut::map(self.cell::<F>().borrow_mut(), |feature| (feature as &mut dyn Any).downcast_mut().unwrap_throw())
    }

    pub fn features(&self) -> impl Iterator<Item = &RefCell<dyn Feature>> {
        self.features.iter().map(|(_, feature)| &**feature)
    }

    pub fn lifecycle(&self) -> Ref<'_, Lifecycle<JsValue>> {
        self.lifecycle.borrow()
    }

    pub fn update_lifecycle(&self, event: LifecycleEvent) -> Vec<lifecycle::Effect<JsValue>> {
        self.lifecycle.borrow_mut().update(event, &|| self.settings())
    }

    /// The patterns, and what else the features put in links and drafts.
    pub fn settings(&self) -> State {
        let mut state = State::default();
        self.features().for_each(|feature| feature.borrow().save(&mut state));
        state
    }

    /// The document's name without its extensions, to name a download by.
    pub fn file_stem(&self) -> String {
        crate::workspace::file_stem(self.lifecycle().name()).into()
    }

    pub fn slot(&self, slot: Slot) -> Html {
        self.features().map(|feature| feature.borrow().view(slot, self)).collect()
    }

    /// Moves the focus, and presses the first of `keys` there: at once if it can be, since the next key may come
    /// before the next rendering.
    pub fn focus(&self, selector: &'static str, keys: &'static str) {
        self.focusing.set((!focus_on(selector, keys)).then_some((selector, keys)));
    }

    pub fn rendered(&self) {
        if let Some((selector, keys)) = self.focusing.take() {
            focus_on(selector, keys);
        }
    }

    /// Each command with the name of its group.
    pub fn commands(&self) -> impl Iterator<Item = (&'static str, &'static Command)> {
        let groups = self.features().flat_map(|feature| feature.borrow().commands());
        groups.flat_map(|&(group, commands)| commands.iter().map(move |command| (group, command)))
    }

    /// Those of `commands` that can be done now, for a menu.
    pub fn menu_items(&self, commands: &'static [Command]) -> Html {
        let item = |it: &'static Command| menu_item(it.title, it.hint, it.is_checked(self), it.callback(self));
        commands.iter().filter(|command| command.message(self).is_some()).map(item).collect()
    }
}

/// Commands under a heading. Several features may add to one heading.
pub(super) type Group = (&'static str, &'static [Command]);

/// Something that the user can tell the page to do.
pub(super) struct Command {
    pub title: &'static str,
    pub hint: &'static str,
    /// Alternatives, with spaces between them. `Mod` is Ctrl, or ⌘ on a Mac.
    pub keys: &'static str,
    kind: CommandKind,
}

enum CommandKind {
    Send(fn(&Page) -> Option<Msg>),
    Choice(fn(&Page) -> (bool, Msg)),
    Press(fn(&'static str) -> Msg),
    Listed,
}

impl Command {
    /// `message` gives `None` while there is nothing to do it to.
    pub const fn new(title: &'static str, message: fn(&Page) -> Option<Msg>) -> Self {
        Command { title, hint: "", keys: "", kind: CommandKind::Send(message) }
    }

    /// `choice` also tells whether it is in force.
    pub const fn choice(title: &'static str, choice: fn(&Page) -> (bool, Msg)) -> Self {
        Command { title, hint: "", keys: "", kind: CommandKind::Choice(choice) }
    }

    /// A key that the graph or an editor handles itself. `focus` goes there and presses it.
    pub const fn press(title: &'static str, keys: &'static str, focus: fn(&'static str) -> Msg) -> Self {
        Command { title, hint: "", keys, kind: CommandKind::Press(focus) }
    }

    /// A key that the sheet lists, and that would make no sense from the palette.
    pub const fn listed(title: &'static str, keys: &'static str) -> Self {
        Command { title, hint: "", keys, kind: CommandKind::Listed }
    }

    pub const fn on(self, keys: &'static str) -> Self {
        Command { keys, ..self }
    }

    pub const fn hint(self, hint: &'static str) -> Self {
        Command { hint, ..self }
    }

    pub fn message(&self, page: &Page) -> Option<Msg> {
        match self.kind {
            CommandKind::Send(message) => message(page),
            CommandKind::Choice(choice) => Some(choice(page).1),
            CommandKind::Press(focus) => Some(focus(self.keys)),
            CommandKind::Listed => None,
        }
    }

    pub fn is_checked(&self, page: &Page) -> Option<bool> {
        if let CommandKind::Choice(choice) = self.kind { Some(choice(page).0) } else { None }
    }

    /// Whether that key runs it, wherever in the page the focus is.
    pub fn has_global_key(&self, chord: &str) -> bool {
        matches!(self.kind, CommandKind::Send(_)) && !chord.is_empty() && self.keys.split(' ').any(|key| key == chord)
    }

    pub fn run(&self, page: &Page) {
        self.message(page).into_iter().for_each(|message| page.send(message));
    }

    pub fn callback(&'static self, page: &Page) -> Callback<MouseEvent> {
        page.callback(move |_| Msg::run(|page| self.run(page)))
    }
}
