//! The Recent, Export and Share controls, and the question about a file on another host.

use web_sys::HtmlInputElement;
use yew::html::Scope;
use yew::prelude::*;

use super::platform::Recent;
use super::{Errand, Offer, address};
use crate::link::{LONG_LINK, OVERLONG_LINK};
use crate::web::app::App;
use crate::web::commands::{Command, EXPORT, EXPORT_SELECTION};
use crate::web::widgets::{Icon, Menu, counted, menu_heading, menu_item};
use crate::workspace::sharing::Purpose;

/// Markdown, the element and a plain iframe, each with its label.
fn snippets(name: &str, fragment: &str) -> [(&'static str, String); 3] {
    let site = address::site().replace('&', "&amp;");
    let escape = |c: char| if "\\[]<>`*_&".contains(c) { format!("\\{c}") } else { c.escape_debug().to_string() };
    let label: String = name.chars().map(escape).collect();
    let frame = "title=\"irscope\" width=\"100%\" height=\"480\" loading=\"lazy\" style=\"border:1px solid #8884\"";
    [
        ("Markdown", format!("[{label} in irscope](<{}>)", address::url(fragment))),
        ("Embed", format!("<script src=\"{site}embed.js\" defer></script>\n<ir-scope link=\"{fragment}\"></ir-scope>")),
        ("iframe", format!("<iframe src=\"{site}?embed#{fragment}\" {frame}></iframe>")),
    ]
}

impl App {
    pub fn recent_menu(&self, link: &Scope<Self>) -> Html {
        let row = |Recent { id, name, about }: &Recent| {
            let (opened, forgotten) = (id.clone(), id.clone());
            let forget = link.callback(move |event: MouseEvent| {
                event.stop_propagation();
                Errand::Forget(forgotten.clone())
            });
            html! {
                <div class="recent">
                    {menu_item(name, about, None, link.callback(move |_| Errand::Reopen(opened.clone())))}
                    <button class="button square" role="menuitem" title="Delete this draft" aria-label={format!("Delete {name}")} onclick={forget}>
                        {Icon::Close.view()}
                    </button>
                </div>
            }
        };
        html! {
            if !self.sharing.recent.is_empty() {
                <Menu label="Recent">
                    {menu_heading("Kept in this browser")}
                    {for self.sharing.recent.iter().map(row)}
                </Menu>
            }
        }
    }

    pub fn export_menu(&self, link: &Scope<Self>) -> Html {
        let row = |(whole, part): (&'static Command, &'static Command)| {
            html! {
                <div class="export">
                    {self.items(link, std::slice::from_ref(whole))}
                    if self.inspection.is_some() {
                        <button class="button outlined" role="menuitem" aria-label={format!("Selection as {}", part.title)}
                            onclick={part.callback(link)}>{"Selection"}</button>
                    }
                </div>
            }
        };
        let save = link.callback(|_| Errand::Capture(Purpose::Save));
        html! {
            <Menu label="Export" right=true>
                {menu_heading("The graph as it is shown")}
                {for EXPORT.iter().zip(EXPORT_SELECTION).map(row)}
                {menu_heading("Everything")}
                {menu_item("Saved document", "One file that opens to this state", None, save)}
            </Menu>
        }
    }

    pub fn share_button(&self, link: &Scope<Self>) -> Html {
        html! {
            <button class="button outlined share" aria-haspopup="dialog" onclick={link.callback(|_| Errand::Capture(Purpose::Share))}>
                {"Share"}
            </button>
        }
    }

    /// What floats over the page.
    pub fn sharing_panels(&self, link: &Scope<Self>) -> Html {
        html! {
            <>
                {for self.sharing.offer.as_ref().map(|offer| self.share_panel(offer, link))}
                if let Some(remote) = &self.sharing.asking {
                    <dialog class="panel question" role="alertdialog" aria-label="Load a file from another host" oncancel={link.callback(|_| Errand::Allow(false))}>
                        <h2>{"Load a file from "}<strong>{remote.host.clone()}</strong>{"?"}</h2>
                        <code>{&remote.url}</code>
                        <p class="muted">{"That host will see the request. None of your own work is sent."}</p>
                        <div class="actions">
                            <button class="button primary" onclick={link.callback(|_| Errand::Allow(true))}>{"Load"}</button>
                            <button class="button outlined" autofocus=true onclick={link.callback(|_| Errand::Allow(false))}>{"Cancel"}</button>
                        </div>
                    </dialog>
                }
            </>
        }
    }

    fn share_panel(&self, offer: &Offer, link: &Scope<Self>) -> Html {
        let url = address::url(&offer.fragment);
        let length = url.len();
        let copy = |(label, text): (&'static str, String)| {
            html! {
                <button class="button outlined" aria-label={format!("Copy {label}")} onclick={link.callback(move |_| Errand::Copy(label, text.clone()))}>
                    if offer.copied == Some(label) { {Icon::Check.view()} }
                    {label}
                </button>
            }
        };
        let capture = |label: String, purpose| {
            html! { <button class="button outlined" onclick={link.callback(move |_| Errand::Capture(purpose))}>{label}</button> }
        };
        let warning = match length {
            _ if !address::fits(&offer.fragment) => "No browser opens a link this long.",
            _ if length > OVERLONG_LINK => "Many trackers and chats refuse a link this long.",
            _ if length > LONG_LINK => "Some chat and mail programs cut a link of over 2,000 characters.",
            _ => "",
        };
        let held = match (&offer.function, offer.is_function) {
            (Some(function), true) => format!("{function} as it is at this step"),
            _ => "the IR, the step and the view".into(),
        };
        let tables = match self.sharing.tables.len() {
            0 => String::new(),
            count => format!(" and {}", counted(count, "dialect table")),
        };
        let onfocus = |event: FocusEvent| event.target_unchecked_into::<HtmlInputElement>().select();
        html! {
            <section class="panel share-panel" role="dialog" aria-label="Permalink" tabindex="-1" ref={&self.sharing.panel}>
                <header>
                    <h2 role="status">{offer.copied.map_or("Permalink".into(), |what| format!("{what} copied"))}</h2>
                    <span class="muted spacer">{counted(length, "character")}</span>
                    {Icon::Close.button("Close", link.callback(|_| Errand::Close))}
                </header>
                if address::fits(&offer.fragment) {
                    <input type="text" readonly=true aria-label="Link" value={url.clone()} {onfocus} />
                }
                <p class="muted">{format!("The link itself holds {held}, with your patterns{tables}. Nothing is uploaded.")}</p>
                if !warning.is_empty() { <p class="caution">{Icon::Warning.view()}{warning}</p> }
                if length > OVERLONG_LINK {
                    <div class="actions">
                        {capture("Save as a document".into(), Purpose::Save)}
                        if let Some(function) = offer.function.as_ref().filter(|_| !offer.is_function) {
                            {capture(format!("Only {function}"), Purpose::ShareFunction)}
                        } else if !offer.is_function {
                            <span class="muted">{"or select a function, to link to it alone"}</span>
                        }
                    </div>
                }
                if address::fits(&offer.fragment) {
                    <div class="actions">
                        <span class="muted">{"Copy as"}</span>
                        {copy(("Link", url))}
                        {for snippets(&self.name, &offer.fragment).map(copy)}
                    </div>
                }
            </section>
        }
    }
}
