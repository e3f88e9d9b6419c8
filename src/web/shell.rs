//! The top bar and the three panes.

use web_sys::HtmlInputElement;
use yew::html::Scope;
use yew::prelude::*;

use super::app::{App, Msg};
use super::commands::{KEYS, LIBRARIES, OPEN_FILE, PALETTE, SHOW_EXAMPLES, SWITCHES, THEMES};
use super::editor::Problems;
use super::graph::Graph;
use super::inspector::{Inspector, spoken};
use super::intake;
use super::panes::Pane;
use super::sharing::embedding;
use super::widgets::{Icon, Menu, counted, menu_heading, menu_item, tab, with_code};
use crate::layout::Target;
use crate::source::Severity;
use crate::workspace::{Drawing, Link, Pick, Request, TextKind};

impl App {
    pub fn page(&self, link: &Scope<Self>) -> Html {
        // An embed offers only the panes that were asked for.
        let front = |pane, label: &str| {
            let is_offered = self.panes.is_open(pane) || embedding().is_none();
            is_offered.then(|| tab(label.into(), self.panes.front == pane, link.callback(move |_| Msg::Front(pane))))
        };
        let splitter = |pane| self.panes.splitter(pane, link.callback(move |width| Msg::Resize(pane, width)));
        html! {
            <div class="app">
                {if embedding().is_some() { self.embedded_bar(link) } else { self.top_bar(link) }}
                <div class="pane-bar pane-tabs" role="tablist" aria-label="Panes">
                    {for front(Pane::Text, "Text")}
                    {for front(Pane::Graph, "Graph")}
                    {for front(Pane::Inspector, "Inspector")}
                </div>
                <main class="panes">
                    {self.panes.pane(Pane::Text, self.text_pane(link))}
                    {splitter(Pane::Text)}
                    {self.panes.pane(Pane::Graph, self.graph_pane(link))}
                    {splitter(Pane::Inspector)}
                    {self.panes.pane(Pane::Inspector, self.inspector_pane(link))}
                </main>
                if let Some(status) = &self.log.status {
                    {self.log_timeline(status, link)}
                } else if self.wants_timeline() {
                    {self.timeline(link)}
                }
                <p class="spoken" id="selection" aria-live="polite">{self.inspection.as_deref().map(spoken)}</p>
                {self.sharing_panels(link)}
                if let Some(notice) = &self.notice {
                    <div class="notice" role="alert">
                        <p>{with_code(notice)}</p>
                        {Icon::Close.button("Dismiss", link.callback(|_| Msg::DismissNotice))}
                    </div>
                }
                if self.dragging {
                    <div class="drop-hint">{"Drop MLIR, a pass log or its folder, two files to compare, patterns (.pdll) or a dialect table"}</div>
                }
            </div>
        }
    }

    fn top_bar(&self, link: &Scope<Self>) -> Html {
        let picked = link.batch_callback(|event: Event| {
            let input = event.target_unchecked_into::<HtmlInputElement>();
            let files = input.files().as_ref().map(intake::chosen);
            // So that choosing the same file again is a change.
            input.set_value("");
            files
        });
        let pane_button = |pane, icon: Icon, label| {
            let (pressed, onclick) = (self.panes.is_open(pane).to_string(), link.callback(move |_| Msg::Toggle(pane)));
            html! {
                <button class="button square wide-only" title={label} aria-label={label} aria-pressed={pressed} {onclick}>
                    {icon.view()}
                </button>
            }
        };
        html! {
            <header class="topbar">
                <h1><img src="icon.svg" width="22" height="22" alt="" /><span>{"irscope"}</span></h1>
                <button class="button" aria-haspopup="dialog" onclick={SHOW_EXAMPLES.callback(link)}>{"Examples"}</button>
                <button class="button" onclick={OPEN_FILE.callback(link)}>{"Open"}</button>
                {self.recent_menu(link)}
                <input type="file" multiple=true hidden=true ref={&self.file_input} onchange={picked} />
                <span class="file-name clipped" title={self.name.clone()}>{&self.name}</span>
                {self.search_box(link)}
                {self.view_menu(link)}
                {self.export_menu(link)}
                {self.share_button(link)}
                {pane_button(Pane::Text, Icon::LeftPane, "Show the text")}
                {pane_button(Pane::Inspector, Icon::RightPane, "Show the inspector")}
                <span class="palette-button">{Icon::Command.button(PALETTE.title, PALETTE.callback(link))}</span>
                <span class="wide-only">{Icon::Help.button(KEYS.title, KEYS.callback(link))}</span>
            </header>
        }
    }

    fn view_menu(&self, link: &Scope<Self>) -> Html {
        html! {
            <Menu label="View" right=true>
                {menu_heading("Graph")}
                {self.items(link, SWITCHES)}
                {self.color_choices(link)}
                {menu_heading("Theme")}
                {self.items(link, THEMES)}
            </Menu>
        }
    }

    fn text_pane(&self, link: &Scope<Self>) -> Html {
        let texts = &self.texts;
        let tab = |kind, name: &str| {
            let errors = texts.get(kind).problems.iter().filter(|problem| problem.severity == Severity::Error).count();
            let label = html! { <>{name} if errors > 0 { <span class="badge mark-error">{errors}</span> }</> };
            tab(label, texts.front == kind, link.callback(move |_| Msg::Tab(kind)))
        };
        let editor =
            |kind| html! { <div class="editor" hidden={texts.front != kind}>{texts.get(kind).editor.view()}</div> };
        html! {
            <>
                <div class="pane-bar">
                    <div class="tabs" role="tablist" aria-label="Texts">
                        {tab(TextKind::Ir, "IR")}
                        {tab(TextKind::Patterns, "Patterns")}
                    </div>
                    <span class="spacer" />
                    if texts.read_only && texts.front == TextKind::Ir {
                        <span class="badge" title="Your own text is kept">{"Read-only"}</span>
                    }
                    if texts.front == TextKind::Patterns {
                        <Menu label="Libraries" right=true>
                            {menu_heading("Replaces your patterns; Undo brings them back")}
                            {self.items(link, LIBRARIES)}
                        </Menu>
                    }
                </div>
                {self.rename_box(link)}
                {editor(TextKind::Ir)}
                {editor(TextKind::Patterns)}
                <Problems problems={texts.get(texts.front).problems.clone()} on_pick={link.callback(Msg::GoTo)} />
            </>
        }
    }

    fn graph_pane(&self, link: &Scope<Self>) -> Html {
        html! {
            <>
                <div class="pane-bar">{for self.drawing.as_deref().map(|drawing| graph_bar(drawing, link, self.call_graph_button(link)))}{self.narrowing_menus(link)}</div>
                {self.focus_banner(link)}
                {self.color_legend(link)}
                if self.bridge.is_busy() {
                    <div class="progress" role="progressbar" aria-label="Working" />
                    <div class="floating graph-banner working">
                        {"Working…"}<button class="button outlined" onclick={link.callback(|_| Msg::Cancel)}>{"Cancel"}</button>
                    </div>
                }
                <Graph
                    drawing={self.drawing.clone()}
                    selection={self.inspection.as_ref().map(|inspection| inspection.target)}
                    hovered={self.hovered}
                    tooltip={&self.tooltip}
                    marks={self.explorer.marks_with(&self.marks, self.inspection.as_ref().map(|inspection| inspection.target))}
                    removal={self.removal.clone()}
                    reveal={self.reveal.clone()}
                    lookout={self.sharing.lookout.clone()}
                    theme={self.theme()}
                    on_request={&self.on_request}
                />
            </>
        }
    }

    /// What the page is for, until the user has brought something of their own.
    fn welcome(&self, link: &Scope<Self>) -> Html {
        html! {
            if self.sharing.has_sample_patterns && self.inspection.is_none() {
                <section class="welcome">
                    <h3>{"See your MLIR, and watch patterns rewrite it"}</h3>
                    <p>{"Press "}<b>{"Step"}</b>{" below to try it, or click an op. Then paste or drop IR of any dialect, or a pass log. It stays on your machine."}</p>
                    <p>
                        <a class="button outlined" href="docs/tutorial.html" target="_blank">{"Tutorial"}</a>
                        <button class="button outlined" onclick={SHOW_EXAMPLES.callback(link)}>{"More examples"}</button>
                    </p>
                </section>
            }
        }
    }

    fn inspector_pane(&self, link: &Scope<Self>) -> Html {
        html! {
            <Inspector inspection={self.inspection.clone()} pinned={self.trail(link)} lead={html! { <>{self.welcome(link)}{self.trace_offer(link)}{self.pattern_verdicts(link)}</> }} on_request={&self.on_request}>
                {self.summary(link)}
                {self.pattern_actions(link)}
            </Inspector>
        }
    }
}

/// The part picker, the way down to what is shown, and the outline.
fn graph_bar(drawing: &Drawing, link: &Scope<App>, call_graph: Html) -> Html {
    let part = |(index, name): (usize, &String)| {
        menu_item(name, "", Some(index == drawing.part), link.callback(move |_| Msg::Send(Request::Part(index))))
    };
    let crumb = |(depth, step): (usize, &Link)| {
        let op = if let (Target::Op(op), 1..) = (step.target, depth) { Some(op) } else { None };
        let current = (depth + 1 == drawing.path.len()).to_string();
        html! {
            <>
                if depth > 0 { {Icon::ChevronRight.view()} }
                <button class="clipped" aria-current={current} onclick={link.callback(move |_| Msg::Send(Request::Enter(op)))}>
                    {&step.label}
                </button>
            </>
        }
    };
    let entry = |entry: &Link| {
        let pick = Pick::Link(entry.target);
        menu_item(&entry.label, "", None, link.callback(move |_| Msg::Send(Request::Select(pick))))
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
            if drawing.outline.len() > 1 {
                {call_graph}
                <Menu label="Outline" right=true>{for drawing.outline.iter().map(entry)}</Menu>
            }
        </>
    }
}
