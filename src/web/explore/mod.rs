//! The page's side of questions about the IR: the search box, trails, colours and renaming.

mod inspector;
mod narrow;
mod search;

pub(super) use inspector::details;

use gloo::timers::callback::Timeout;
use web_sys::HtmlInputElement;
use yew::html::Scope;
use yew::prelude::*;

use super::app::{App, Msg};
use super::commands::COLORS;
use super::widgets::{Icon, Shared, menu_heading, menu_item, tone_style};
use crate::draw::{Mark, MarkKind};
use crate::layout::{Target, Tone};
use crate::link::State;
use crate::workspace::Request;
use crate::workspace::explore::{Answer, ColorBy, Count, Overlay, Question, Summary};

/// How long typing in the search box must pause before the search runs, in milliseconds.
const SEARCH_PAUSE: u32 = 150;

pub(super) enum Exploration {
    /// What is now in the search box.
    Typed(String),
    TypingPaused,
    /// Puts this in the box, and searches at once.
    Query(String),
    Ask(Question),
    CancelRename,
}

type Marks = Shared<Vec<Mark>>;
type Sighted = (Marks, Option<Target>);

#[derive(Default)]
pub(super) struct Explorer {
    pub query: String,
    typing: Option<Timeout>,
    /// Its text is not rendered from `query`, since a late rendering would take back what has been typed since.
    search_box: NodeRef,
    pub overlay: Overlay,
    summary: Shared<Summary>,
    legend: Vec<(Tone, Count)>,
    pub color_by: ColorBy,
    /// The offset and present name of what is being renamed.
    renaming: Option<(u32, String)>,
    /// The step's marks and the selection as last seen, and all the marks that came of them.
    marks: std::cell::RefCell<(Option<Sighted>, Marks)>,
}

impl Explorer {
    /// What a restarted worker must be told.
    pub fn settings(&self) -> [Request; 2] {
        [Question::ColorBy(self.color_by.clone()), Question::Find(self.query.clone())].map(Request::Explore)
    }

    pub fn save(&self, state: &mut State) {
        (state.query, state.color) = (self.query.clone(), self.color_by.name());
        state.call_graph = self.overlay.is_call_graph;
    }

    pub fn restore(&mut self, state: &State) {
        self.set_query(&state.query);
        (self.color_by, self.renaming) = (ColorBy::named(&state.color), None);
    }

    fn set_query(&mut self, query: &str) {
        (self.query, self.typing) = (query.into(), None);
        self.search_box.cast::<HtmlInputElement>().inspect(|input| input.set_value(query));
    }

    /// All that is lit in the graph, `step` on top. The selected hit is left out, so that it stands out from the rest.
    pub fn marks_with(&self, step: &Marks, selection: Option<Target>) -> Marks {
        let (known, all) = &mut *self.marks.borrow_mut();
        let sighted = (step.clone(), selection);
        if known.replace(sighted.clone()) != Some(sighted) {
            let is_kept = |mark: &&Mark| mark.kind != MarkKind::Matched || Some(mark.target) != selection;
            *all = Shared::new(self.overlay.graph.iter().filter(is_kept).chain(step.iter()).cloned().collect());
        }
        all.clone()
    }
}

fn ask(link: &Scope<App>, question: Question) -> Callback<MouseEvent> {
    link.callback(move |_| Msg::Explore(Exploration::Ask(question.clone())))
}

fn search_for(link: &Scope<App>, query: &str) -> Callback<MouseEvent> {
    let query = query.to_owned();
    link.callback(move |_| Msg::Explore(Exploration::Query(query.clone())))
}

impl App {
    pub(super) fn explore(&mut self, link: &Scope<Self>, exploration: Exploration) {
        let explorer = &mut self.explorer;
        let question = match exploration {
            Exploration::Typed(query) => {
                let on_pause = link.callback(|()| Msg::Explore(Exploration::TypingPaused));
                (explorer.query, explorer.typing) =
                    (query, Some(Timeout::new(SEARCH_PAUSE, move || on_pause.emit(()))));
                return;
            }
            Exploration::TypingPaused => return self.settle_search(),
            Exploration::Query(query) => {
                explorer.set_query(&query);
                Question::Find(query)
            }
            Exploration::Ask(Question::NextHit { .. }) if explorer.typing.take().is_some() => {
                Question::Find(explorer.query.clone())
            }
            Exploration::Ask(question) => question,
            Exploration::CancelRename => return self.end_rename(),
        };
        match &question {
            Question::ColorBy(color_by) => explorer.color_by = color_by.clone(),
            Question::Rename(_, Some(_)) => self.end_rename(),
            _ => {}
        }
        self.send(Request::Explore(question));
    }

    /// Tells the worker of typing in the search box that is still waiting for its pause.
    pub(super) fn settle_search(&mut self) {
        if self.explorer.typing.take().is_some() {
            self.send(Request::Explore(Question::Find(self.explorer.query.clone())));
        }
    }

    fn end_rename(&mut self) {
        if let Some((offset, _)) = self.explorer.renaming.take() {
            self.texts.ir.editor.reveal(offset, true);
        }
    }

    /// `is_current` tells whether offsets in the answer still hold for the editor's text.
    pub(super) fn explored(&mut self, answer: Answer, is_current: bool) {
        let (explorer, editor) = (&mut self.explorer, &self.texts.ir.editor);
        match answer {
            Answer::Overlay(overlay) => {
                if is_current {
                    editor.set_marks("overlay", &overlay.text);
                }
                if explorer.overlay.graph != overlay.graph {
                    explorer.marks.get_mut().0 = None;
                }
                explorer.overlay = *overlay;
            }
            Answer::Summary(summary) => explorer.summary = Shared::new(summary),
            Answer::Legend(legend) => explorer.legend = legend,
            Answer::Hint { ticket, hint } => editor.answer(ticket, &hint),
            Answer::NameWanted(offset, name) => explorer.renaming = Some((offset, name)),
            Answer::Edits(edits) if is_current => editor.replace(&edits),
            Answer::Edits(_) => self.notice = Some("Not renamed: the text changed in the meantime.".into()),
        }
    }

    /// Items for the View menu.
    pub(super) fn color_choices(&self, link: &Scope<Self>) -> Html {
        let choice = |label: &str, color_by: ColorBy| {
            menu_item(label, "", Some(self.explorer.color_by == color_by), ask(link, Question::ColorBy(color_by)))
        };
        let onkeydown = link.batch_callback(|event: KeyboardEvent| {
            let name = event.target_unchecked_into::<HtmlInputElement>().value().trim().to_owned();
            (event.key() == "Enter" && !name.is_empty())
                .then(|| Msg::Explore(Exploration::Ask(Question::ColorBy(ColorBy::Attribute(name)))))
        });
        html! {
            <>
                {menu_heading("Colour by")}
                {self.items(link, COLORS)}
                {for self.explorer.summary.attributes.iter().map(|name| choice(name, ColorBy::Attribute(name.clone())))}
                <div role="menuitem"><input class="field in-menu" placeholder="Another attribute…" aria-label="Colour by this attribute"
                    {onkeydown} onclick={|event: MouseEvent| event.stop_propagation()} /></div>
            </>
        }
    }

    pub(super) fn call_graph_button(&self, link: &Scope<Self>) -> Html {
        let is_on = self.explorer.overlay.is_call_graph;
        html! {
            <button class="button toggle" aria-pressed={is_on.to_string()} onclick={ask(link, Question::CallGraph(!is_on))}>
                {"Call graph"}
            </button>
        }
    }

    /// What the colours mean, when the user has chosen them.
    pub(super) fn color_legend(&self, link: &Scope<Self>) -> Html {
        let title = match &self.explorer.color_by {
            ColorBy::ElementType => "Element type",
            ColorBy::Shape => "Shape",
            ColorBy::Size => "Size of the result",
            ColorBy::Dialect => "Dialect",
            ColorBy::Attribute(name) => name,
            _ => return Html::default(),
        };
        let entry = |(tone, Count { label, count, query }): &(Tone, Count)| {
            html! {
                <button class="op-link" disabled={query.is_empty()} onclick={search_for(link, query)}>
                    <span class="dot" style={tone_style(*tone)} />
                    <code class="clipped" title={label.clone()}>{label}</code>
                    <span class="place">{count}</span>
                </button>
            }
        };
        html! {
            <section class="color-legend" aria-label="Colours">
                <h3>
                    <span class="clipped spacer">{title}</span>
                    {Icon::Close.button("Usual colours", ask(link, Question::ColorBy(ColorBy::Kind)))}
                </h3>
                {for self.explorer.legend.iter().map(entry)}
                if self.explorer.legend.is_empty() { <p class="muted">{"No op here has one"}</p> }
            </section>
        }
    }

    pub(super) fn rename_box(&self, link: &Scope<Self>) -> Html {
        let Some((offset, name)) = self.explorer.renaming.clone() else { return Html::default() };
        let on_done = link.callback(move |name: Option<String>| {
            Msg::Explore(
                name.map_or(Exploration::CancelRename, |name| Exploration::Ask(Question::Rename(offset, Some(name)))),
            )
        });
        html! { <Rename key={offset} {name} {on_done} /> }
    }
}

#[derive(PartialEq, Properties)]
struct RenameProps {
    name: AttrValue,
    /// With the new name, or with none to leave it.
    on_done: Callback<Option<String>>,
}

#[component]
fn Rename(RenameProps { name, on_done }: &RenameProps) -> Html {
    let input = use_node_ref();
    use_effect_with((input.clone(), name.clone()), |(input, name)| {
        if let Some(input) = input.cast::<HtmlInputElement>() {
            input.set_value(name);
            input.select();
            _ = input.focus();
        }
    });
    let done = on_done.clone();
    let onkeydown = move |event: KeyboardEvent| {
        let name = (event.key() == "Enter").then(|| event.target_unchecked_into::<HtmlInputElement>().value());
        if name.is_some() || event.key() == "Escape" {
            // The editor gets the focus back, and must not get the key too.
            event.prevent_default();
            done.emit(name);
        }
    };
    html! {
        <label class="rename">
            {"Rename "}<code class="clipped">{name}</code>{" to"}
            <input class="field" ref={input} spellcheck="false" {onkeydown} />
            {Icon::Close.button("Cancel", on_done.reform(|_| None))}
        </label>
    }
}
