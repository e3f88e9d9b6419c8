//! Which panes are open, and how wide.

use web_sys::Element;
use yew::prelude::*;

use super::page::{Action, Command, Feature, Group, Msg, Page, Slot};
use super::platform::embedding;
use super::widgets::{Icon, tab};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Pane {
    Text,
    Graph,
    Inspector,
}

const NARROWEST: i32 = 200;

/// Whether the screen is so narrow that it shows one pane at a time, as in www/style/shell.css.
pub(super) fn are_tabs() -> bool {
    gloo::utils::document_element().client_width() < 820
}

/// The graph takes what the panes at its sides leave. A narrow screen shows only the pane in front.
pub(super) struct Panes {
    front: Pane,
    closed: [bool; 3],
    widths: [Option<i32>; 3],
}

pub(super) enum PaneAction {
    Front(Pane),
    Toggle(Pane),
    Resize(Pane, i32),
    /// With keys to press there.
    Focus(Pane, &'static str),
}

impl Action for PaneAction {
    type Feature = Panes;

    fn apply(self, panes: &mut Panes, page: &Page) {
        match self {
            PaneAction::Front(pane) => panes.front = pane,
            PaneAction::Toggle(pane) => panes.closed[pane as usize] ^= true,
            PaneAction::Resize(pane, width) => panes.widths[pane as usize] = Some(width.max(NARROWEST)),
            PaneAction::Focus(pane, keys) => {
                panes.show(pane);
                page.focus(if pane == Pane::Inspector { ".inspector" } else { ".scene" }, keys);
            }
        }
    }
}

const TOGGLES: &[Command] = &[
    Command::choice("Text pane", |page| toggle(page, Pane::Text)),
    Command::choice("Inspector pane", |page| toggle(page, Pane::Inspector)),
];

fn toggle(page: &Page, pane: Pane) -> (bool, Msg) {
    (page.get::<Panes>().is_open(pane), PaneAction::Toggle(pane).into())
}

impl Feature for Panes {
    fn view(&self, slot: Slot, page: &Page) -> Html {
        let button = |pane, icon: Icon, label| {
            let onclick = page.callback(move |_| PaneAction::Toggle(pane));
            html! {
                <button class="button square wide-only" title={label} aria-label={label} aria-pressed={self.is_open(pane).to_string()} {onclick}>
                    {icon.view()}
                </button>
            }
        };
        html! {
            if slot == Slot::TopBarEnd {
                {button(Pane::Text, Icon::LeftPane, "Show the text")}
                {button(Pane::Inspector, Icon::RightPane, "Show the inspector")}
            }
        }
    }

    fn commands(&self) -> &'static [Group] {
        &[("Page", TOGGLES)]
    }
}

impl Panes {
    /// An embedded playground has the panes that its address asks for.
    pub fn new() -> Self {
        let mut panes = Self { front: Pane::Graph, closed: [embedding().is_some(); 3], widths: [None; 3] };
        for (pane, name) in [(Pane::Inspector, "inspector"), (Pane::Text, "text"), (Pane::Graph, "graph")] {
            if embedding().is_some_and(|embedding| embedding.has_pane(name)) {
                panes.show(pane);
            }
        }
        panes
    }

    fn is_open(&self, pane: Pane) -> bool {
        !self.closed[pane as usize]
    }

    /// Opens a pane, and on a narrow screen brings it to the front.
    pub fn show(&mut self, pane: Pane) {
        self.closed[pane as usize] = false;
        self.front = pane;
    }

    pub fn layout(&self, page: &Page) -> Html {
        let front = |pane, label: Html| {
            let is_offered = self.is_open(pane) || embedding().is_none();
            is_offered.then(|| tab(label, self.front == pane, page.callback(move |_| PaneAction::Front(pane))))
        };
        let splitter = |pane| self.splitter(pane, page.callback(move |width| PaneAction::Resize(pane, width)));
        html! {
            <>
                <div class="pane-bar pane-tabs" role="tablist" aria-label="Panes">
                    {for front(Pane::Text, html! { <>{"Text"}{page.slot(Slot::TextPaneTab)}</> })}
                    {for front(Pane::Graph, "Graph".into())}
                    {for front(Pane::Inspector, "Inspector".into())}
                </div>
                <main class="panes">
                    {self.pane(Pane::Text, page.slot(Slot::TextPane))}
                    {splitter(Pane::Text)}
                    {self.pane(Pane::Graph, page.slot(Slot::GraphPane))}
                    {splitter(Pane::Inspector)}
                    {self.pane(Pane::Inspector, page.slot(Slot::InspectorPane))}
                </main>
            </>
        }
    }

    /// A pane around `content`.
    fn pane(&self, pane: Pane, content: Html) -> Html {
        let (class, label) = match pane {
            Pane::Text => ("pane-text", "Text"),
            Pane::Graph => ("pane-graph", "Graph"),
            Pane::Inspector => ("pane-inspector", "Inspector"),
        };
        let class = classes!("pane", class, self.closed_class(pane), (self.front == pane).then_some("front"));
        let style = self.widths[pane as usize].map(|width| format!("--width: {width}px"));
        html! { <section {class} {style} aria-label={label}>{content}</section> }
    }

    fn closed_class(&self, pane: Pane) -> Option<&'static str> {
        self.closed[pane as usize].then_some("closed")
    }

    /// The handle between a side pane and the graph.
    fn splitter(&self, pane: Pane, on_resize: Callback<i32>) -> Html {
        let is_left = pane == Pane::Text;
        // The pane's width if the handle were `by` pixels further right.
        let moved = move |handle: &Element, by: i32| {
            let pane = if is_left { handle.previous_element_sibling() } else { handle.next_element_sibling() };
            pane.map(|pane| pane.client_width() + if is_left { by } else { -by })
        };
        let onpointerdown = |event: PointerEvent| {
            event.prevent_default();
            let _ = event.target_unchecked_into::<Element>().set_pointer_capture(event.pointer_id());
        };
        let onpointermove = on_resize.filter_reform(move |event: PointerEvent| {
            let handle = Some(event.target_unchecked_into::<Element>());
            let handle = handle.filter(|handle| handle.has_pointer_capture(event.pointer_id()))?;
            moved(&handle, event.client_x() - handle.get_bounding_client_rect().left() as i32)
        });
        let onkeydown = on_resize.filter_reform(move |event: KeyboardEvent| match event.key().as_str() {
            "ArrowLeft" => moved(&event.target_unchecked_into(), -32),
            "ArrowRight" => moved(&event.target_unchecked_into(), 32),
            _ => None,
        });
        html! {
            <div
                class={classes!("splitter", self.closed_class(pane))}
                role="separator"
                aria-orientation="vertical"
                aria-label={if is_left { "Resize the text" } else { "Resize the inspector" }}
                // www/platform/keyboard.ts keeps this true, in percent of the page's width.
                aria-valuenow={if is_left { "31" } else { "80" }}
                tabindex="0"
                {onpointerdown}
                onpointermove={move |event| { onpointermove.emit(event); }}
                onkeydown={move |event| { onkeydown.emit(event); }}
            />
        }
    }
}
