//! The graph pane: the drawing with what is lit in it, the bar above it, and the switches of the View menu.

mod camera;
mod canvas;
mod minimap;
mod motion;
mod navigation;
mod view;

pub(super) use motion::prefers_reduced_motion;

use std::cell::RefCell;

use yew::prelude::*;

use super::inspector::Inspector;
use super::page::{Action, Command, Feature, Group, LifecycleEvent, Msg, Page, Slot};
use super::panes::{Pane, PaneAction};
use super::texts::Texts;
use super::theme::Appearance;
use super::widgets::{Icon, Menu, Shared, counted, menu_heading, menu_item};
use crate::draw::{Mark, MarkKind, Removal};
use crate::layout::{Options, Rect, Target};
use crate::lifecycle::Change;
use crate::link::State;
use crate::workspace::sharing::{OpViewport, Transferred};
use crate::workspace::{Drawing, Link, Marks, Pick, Request, Response, TextKind};
use camera::CameraHandle;
use view::GraphView;

const KEYS: &[Command] = &[
    Command::listed("Select the middle op; fold or unfold", "Enter"),
    Command::listed("Walk to an operand or a user", "↑ ↓"),
    Command::listed("Walk to a neighbour", "← →"),
    Command::listed("Pan", "Shift+Arrows"),
    Command::press("Zoom in", "+", focus),
    Command::press("Zoom out", "-", focus),
    Command::press("Actual size", "0", focus),
    Command::press("Fit", "F", focus),
    Command::press("Centre the selection", "C", focus),
    Command::listed("Return from a stub's jump", "Alt+←"),
    Command::press("Select nothing", "Escape", focus),
];

const SWITCHES: &[Command] = &[
    Command::choice("Constants as chips", |page| flip(page, |it| &mut it.chips))
        .hint("On their users, with their broadcasts"),
    Command::choice("Long edges as stubs", |page| flip(page, |it| &mut it.stubs)).hint("By name; whole when selected"),
    Command::choice("Arguments at first use", |page| flip(page, |it| &mut it.arguments_at_first_use))
        .hint("Not in a row at the top"),
    Command::choice("Hide wrappers", |page| flip(page, |it| &mut it.unwrap)).hint("Show an island as the op in it"),
    Command::choice("Control flow", |page| flip(page, |it| &mut it.control_flow))
        .hint("Blocks as their text, and only branches as edges"),
];

const GO_TO: &[Command] = &[
    Command::new("Graph", |_| Some(focus(""))).on("3"),
    Command::new("Inspector", |_| Some(PaneAction::Focus(Pane::Inspector, "").into())).on("4"),
];

fn focus(keys: &'static str) -> Msg {
    PaneAction::Focus(Pane::Graph, keys).into()
}

fn flip(page: &Page, field: fn(&mut Options) -> &mut bool) -> (bool, Msg) {
    let mut options = page.get::<Graph>().options;
    *field(&mut options) ^= true;
    (!*field(&mut options), SetOptions(options).into())
}

/// The marks that are lit while that is selected.
type Lit = (Option<Target>, Shared<Vec<Mark>>);

#[derive(Default)]
pub(super) struct Graph {
    options: Options,
    drawing: Option<Shared<Drawing>>,
    /// Of the text that the drawing is of.
    revision: Option<u32>,
    hovered: Option<Target>,
    tooltip: AttrValue,
    /// Those of the present step or pass.
    marks: Vec<Mark>,
    /// Hits of the search, trails and errors.
    overlay: Vec<Mark>,
    lit: RefCell<Option<Lit>>,
    removal: Option<Shared<Removal>>,
    /// The view brings each new one into sight.
    reveal: Option<Shared<Target>>,
    camera: Shared<CameraHandle>,
}

struct SetOptions(Options);

impl Action for SetOptions {
    type Feature = Graph;

    fn apply(self, graph: &mut Graph, page: &Page) {
        graph.options = self.0;
        page.send(Request::Options(self.0));
    }
}

impl Graph {
    pub fn bounds(&self) -> Option<Rect> {
        Some(self.drawing.as_ref()?.scene.bounds())
    }

    pub fn viewport(&self) -> Option<OpViewport> {
        self.camera.viewport(&self.drawing.as_ref()?.scene)
    }

    pub fn has_several_functions(&self) -> bool {
        self.drawing.as_ref().is_some_and(|drawing| drawing.outline.len() > 1)
    }

    pub fn set_overlay(&mut self, marks: Vec<Mark>) {
        if self.overlay != marks {
            self.overlay = marks;
            self.lit.take();
        }
    }

    /// The step's marks are on top. The selected hit is left out, so that it stands out from the rest.
    fn lit(&self, selection: Option<Target>) -> Shared<Vec<Mark>> {
        let mut lit = self.lit.borrow_mut();
        lit.take_if(|(known, _)| *known != selection);
        let is_kept = |mark: &&Mark| mark.kind != MarkKind::Matched || Some(mark.target) != selection;
        let gather = || Shared::new(self.overlay.iter().filter(is_kept).chain(&self.marks).cloned().collect());
        lit.get_or_insert_with(|| (selection, gather())).1.clone()
    }

    /// What is lit besides the selection, for an export.
    pub fn marks(&self, selection: Option<Target>) -> (Vec<Mark>, Option<Removal>) {
        (self.lit(selection).to_vec(), self.removal.as_deref().cloned())
    }

    fn set_marks(&mut self, marks: Marks) {
        self.marks = marks.graph;
        self.lit.take();
        self.reveal = marks.reveal_graph.map(Shared::new);
        self.removal = marks.removal.map(Shared::new);
    }

    fn pane(&self, page: &Page) -> Html {
        let lifecycle = page.lifecycle();
        let selection = page.get::<Inspector>().selection().map(|inspection| inspection.target);
        let is_stale = self.drawing.is_some() && lifecycle.is_graph_stale();
        let is_unread = lifecycle.is_stopped() && lifecycle.is_graph_stale() && !lifecycle.name().is_empty();
        html! {
            <>
                <div class="pane-bar" inert={is_stale}>
                    {for self.drawing.as_deref().map(|drawing| path_bar(drawing, page))}
                    {page.slot(Slot::GraphBar)}
                    {for self.drawing.as_deref().filter(|_| self.has_several_functions()).map(|drawing| outline(drawing, page))}
                </div>
                if is_stale || is_unread {
                    <div class="floating graph-banner stale-banner" role="status">
                        {Icon::Warning.view()}
                        <span class="clipped">{if is_stale { "This graph is of an earlier text" } else { "This text has not been read" }}</span>
                        if is_unread {
                            <button class="button outlined" onclick={page.callback(|_| LifecycleEvent::Redraw)}>{"Draw it"}</button>
                        }
                    </div>
                } else {
                    {page.slot(Slot::OverGraph)}
                }
                if lifecycle.is_busy() {
                    <div class="progress" role="progressbar" aria-label="Working" />
                    <div class="floating graph-banner working">
                        {"Working…"}<button class="button outlined" onclick={page.callback(|_| LifecycleEvent::Cancel)}>{"Cancel"}</button>
                    </div>
                }
                <GraphView
                    drawing={self.drawing.clone()}
                    revision={self.revision}
                    {is_stale}
                    {selection}
                    hovered={self.hovered}
                    tooltip={&self.tooltip}
                    marks={self.lit(selection)}
                    removal={self.removal.clone()}
                    reveal={self.reveal.clone()}
                    camera={self.camera.clone()}
                    theme={page.get::<Appearance>().theme()}
                    on_request={&page.on_request}
                />
            </>
        }
    }
}

impl Feature for Graph {
    fn view(&self, slot: Slot, page: &Page) -> Html {
        match slot {
            Slot::GraphPane => self.pane(page),
            Slot::ViewMenu => html! { <>{menu_heading("Graph")}{page.menu_items(SWITCHES)}</> },
            _ => Html::default(),
        }
    }

    fn commands(&self) -> &'static [Group] {
        &[("Go to", GO_TO), ("Graph", KEYS), ("View", SWITCHES)]
    }

    fn receive(&mut self, response: Response, page: &Page) -> Option<Response> {
        let texts = page.get::<Texts>();
        match response {
            Response::Drawing(drawing) => {
                texts.editor(TextKind::Ir).set_marks("hover", &[]);
                self.drawing = Some(Shared::new(*drawing));
                self.revision = page.lifecycle().drawn_revision();
                self.hovered = None;
            }
            Response::Hovered { target, marks, tooltip } => {
                texts.current_ir(page).inspect(|editor| editor.set_marks("hover", &marks));
                self.hovered = target;
                self.tooltip = tooltip.into();
            }
            Response::Marks(marks) => {
                if let Some(editor) = texts.current_ir(page) {
                    editor.set_marks("marks", &marks.ir);
                    marks.reveal_text.inspect(|&offset| editor.reveal(offset, false));
                }
                texts.editor(TextKind::Patterns).set_marks("marks", &marks.patterns);
                self.set_marks(marks);
            }
            Response::Transferred(Transferred::Restored(viewport)) => self.camera.wanted.set(viewport),
            response => {
                if let Response::Selected { inspection, reveal_graph: true, .. } = &response {
                    self.reveal = inspection.as_ref().map(|inspection| Shared::new(inspection.target));
                }
                return Some(response);
            }
        }
        None
    }

    fn changed(&mut self, change: Change, _: &Page) {
        if change == Change::Reset {
            self.set_marks(Marks::default());
        }
    }

    fn save(&self, state: &mut State) {
        state.view = self.options;
    }

    fn restore(&mut self, state: &State) {
        self.options = state.view;
    }
}

/// The part picker, and the way down to what is shown.
fn path_bar(drawing: &Drawing, page: &Page) -> Html {
    let part = |(index, name): (usize, &String)| {
        menu_item(name, "", Some(index == drawing.part), page.callback(move |_| Request::Part(index)))
    };
    let crumb = |(depth, step): (usize, &Link)| {
        let op = if let (Target::Op(op), 1..) = (step.target, depth) { Some(op) } else { None };
        let current = (depth + 1 == drawing.path.len()).to_string();
        html! {
            <>
                if depth > 0 { {Icon::ChevronRight.view()} }
                <button class="clipped" aria-current={current} onclick={page.callback(move |_| Request::Enter(op))}>
                    {&step.label}
                </button>
            </>
        }
    };
    html! {
        <>
            if drawing.parts.len() > 1 {
                <Menu label={format!("Part {} of {}", drawing.part + 1, drawing.parts.len())}>
                    {for drawing.parts.iter().enumerate().map(part)}
                </Menu>
            }
            <nav class="breadcrumbs" aria-label="Shown">{for drawing.path.iter().enumerate().map(crumb)}</nav>
            if !drawing.scene.nodes.is_empty() { <span class="op-count">{counted(drawing.ops, "op")}</span> }
        </>
    }
}

fn outline(drawing: &Drawing, page: &Page) -> Html {
    let entry = |entry: &Link| {
        let pick = Pick::Link(entry.target);
        menu_item(&entry.label, "", None, page.callback(move |_| Request::Select(pick)))
    };
    html! { <Menu label="Outline" right=true>{for drawing.outline.iter().map(entry)}</Menu> }
}
