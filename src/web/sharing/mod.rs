//! The ways out: Share and Export.

mod panel;

use js_sys::Promise;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use yew::prelude::*;

use super::graph::Graph;
use super::inspector::Inspector;
use super::notice::say;
use super::page::{Command, Feature, Group, LifecycleEvent, Msg, Page, Sender, Slot};
use super::platform::fill_tab;
use super::theme::Appearance;
use super::widgets::{Menu, menu_heading, menu_item};
use super::{address, files};
use crate::draw::Theme;
use crate::lifecycle::Change;
use crate::worker::files::error_message;
use crate::workspace::sharing::{Export, Format, Purpose, Transfer, Transferred};
use crate::workspace::{Request, Response};
use panel::{SharePanel, share};

#[wasm_bindgen(raw_module = "./platform.js")]
extern "C" {
    #[wasm_bindgen(js_name = downloadPng)]
    fn download_png(name: &str, svg: &str) -> Promise;
}

const PAGE: &[Command] = &[
    Command::new("Share", |_| Some(share(Purpose::Share))).hint("Copies a link to this state"),
    Command::new("Save as a document", |_| Some(LifecycleEvent::Capture(Purpose::Save).into())),
    Command::new("Save as an HTML file", |_| Some(LifecycleEvent::Capture(Purpose::Html).into()))
        .hint("Opens from disk, offline, and still steps"),
];

const EXPORT: &[Command] = &[
    Command::new("SVG", |page| export(page, Format::Svg, false)).hint("A picture with real text"),
    Command::new("PNG", |page| export(page, Format::Png, false)).hint("A picture for slides and chats"),
    Command::new("DOT", |page| export(page, Format::Dot, false)).hint("For Graphviz"),
    Command::new("JSON", |page| export(page, Format::Json, false)).hint("Ops and values, for scripts"),
];

/// In the order of [`EXPORT`].
const EXPORT_SELECTION: &[Command] = &[
    Command::new("SVG", |page| export(page, Format::Svg, true)),
    Command::new("PNG", |page| export(page, Format::Png, true)),
    Command::new("DOT", |page| export(page, Format::Dot, true)),
    Command::new("JSON", |page| export(page, Format::Json, true)),
];

fn export(page: &Page, format: Format, only_selection: bool) -> Option<Msg> {
    let ask = move |page: &Page| {
        let (marks, removal) = page.get::<Graph>().marks(page.get::<Inspector>().selection().map(|it| it.target));
        let dark = page.get::<Appearance>().theme() == Theme::Dark;
        page.send(Request::Transfer(Transfer::Export(Export { format, only_selection, dark, marks, removal })));
    };
    (!only_selection || page.get::<Inspector>().selection().is_some()).then(|| Msg::run(ask))
}

#[derive(Default)]
pub(super) struct Sharing {
    /// The link that the panel shows, while it is open.
    link: Option<panel::SharedLink>,
}

impl Feature for Sharing {
    fn view(&self, slot: Slot, page: &Page) -> Html {
        match (slot, &self.link) {
            (Slot::TopBarEnd, _) => html! {
                <>
                    {export_menu(page)}
                    <button class="button outlined share" aria-haspopup="dialog" onclick={page.callback(|_| share(Purpose::Share))}>{"Share"}</button>
                </>
            },
            (Slot::Floating, Some(link)) => html! {
                <SharePanel
                    link={link.clone()}
                    name={page.lifecycle().name().to_owned()}
                    tables={page.lifecycle().tables().len()}
                    on_message={page.0.clone()}
                    on_close={page.callback(|()| Msg::run(|page| page.get_mut::<Sharing>().link = None))}
                />
            },
            _ => Html::default(),
        }
    }

    fn commands(&self) -> &'static [Group] {
        &[("Page", PAGE), ("Export", EXPORT), ("Export the selection", EXPORT_SELECTION)]
    }

    fn receive(&mut self, response: Response, page: &Page) -> Option<Response> {
        match response {
            Response::Transferred(Transferred::Link { purpose: Purpose::Open, fragment, .. }) => {
                fill_tab(Some(&address::url(&fragment)));
            }
            Response::Transferred(Transferred::Link { purpose, fragment, function }) => {
                let is_function = purpose == Purpose::ShareFunction;
                self.link = Some(panel::SharedLink::new(panel::Link { fragment, function, is_function }));
                page.focus(".share-panel", "");
            }
            Response::Transferred(Transferred::File(format, text)) => download(format, &text, page),
            response => return Some(response),
        }
        None
    }

    fn changed(&mut self, change: Change, _: &Page) {
        if matches!(change, Change::Text | Change::Reset) {
            self.link = None;
        }
    }
}

fn export_menu(page: &Page) -> Html {
    let row = |(whole, part): (&'static Command, &'static Command)| {
        html! {
            <div class="export">
                {page.menu_items(std::slice::from_ref(whole))}
                if part.message(page).is_some() {
                    <button class="button outlined" role="menuitem" aria-label={format!("Selection as {}", part.title)}
                        onclick={part.callback(page)}>{"Selection"}</button>
                }
            </div>
        }
    };
    let save = page.callback(|_| LifecycleEvent::Capture(Purpose::Save));
    let save_html = page.callback(|_| LifecycleEvent::Capture(Purpose::Html));
    html! {
        <Menu label="Export" right=true>
            {menu_heading("The graph as it is shown")}
            {for EXPORT.iter().zip(EXPORT_SELECTION).map(row)}
            {menu_heading("Everything")}
            {menu_item("HTML file", "Opens in any browser, offline, and still steps", None, save_html)}
            {menu_item("Saved document", "A small file that the playground opens to this state", None, save)}
        </Menu>
    }
}

fn download(format: Format, text: &str, page: &Page) {
    let name = |extension| format!("{}.{extension}", page.file_stem());
    match format {
        Format::Svg => files::download(&name("svg"), "image/svg+xml", text),
        Format::Dot => files::download(&name("dot"), "text/vnd.graphviz", text),
        Format::Json => files::download(&name("json"), "application/json", text),
        Format::Document => files::download(&name("irscope"), "application/octet-stream", text),
        Format::Html => files::download(&name("html"), "text/html", text),
        Format::Png => {
            let painted = JsFuture::from(download_png(&name("png"), text));
            let sender = Sender::clone(page);
            spawn_local(async move {
                if let Err(error) = painted.await {
                    sender.send(say(format!("No PNG was made: {}", error_message(error))));
                }
            });
        }
    }
}
