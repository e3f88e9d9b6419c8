//! The panel that Share opens.

use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::HtmlInputElement;
use yew::prelude::*;

use crate::link::{LONG_LINK, OVERLONG_LINK};
use crate::web::page::{LifecycleEvent, Msg};
use crate::web::widgets::{Icon, Shared, counted, dismissal};
use crate::web::{address, platform};
use crate::workspace::sharing::Purpose;

pub(super) struct Link {
    pub fragment: String,
    /// The selected function, if there is more than it.
    pub function: Option<String>,
    /// Whether the link holds that alone.
    pub is_function: bool,
}

pub(super) type SharedLink = Shared<Link>;

/// Has the worker make a link, which the panel then copies.
pub(super) fn share(purpose: Purpose) -> Msg {
    // An exported file has no address that would mean anything to others.
    if platform::is_standalone() {
        return LifecycleEvent::Capture(Purpose::Html).into();
    }
    Msg::run(move |page| {
        platform::expect_copy();
        page.send(LifecycleEvent::Capture(purpose));
    })
}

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

#[derive(PartialEq, Properties)]
pub(super) struct SharePanelProps {
    pub link: SharedLink,
    pub name: String,
    pub tables: usize,
    pub on_message: Callback<Msg>,
    pub on_close: Callback<()>,
}

#[component]
pub(super) fn SharePanel(SharePanelProps { link, name, tables, on_message, on_close }: &SharePanelProps) -> Html {
    let root = use_node_ref();
    // The label of what was last put on the clipboard.
    let copied = use_state_eq(|| None);
    let set_copied = copied.setter();
    let on_copy = Callback::from(move |(label, text): (&'static str, String)| {
        let written = JsFuture::from(platform::copy(&text));
        let set_copied = set_copied.clone();
        set_copied.set(None);
        spawn_local(async move { set_copied.set(written.await.ok().map(|_| label)) });
    });
    let captured = (root.clone(), on_close.clone(), on_copy.clone());
    use_effect_with(link.clone(), move |link| {
        let (root, on_close, on_copy) = captured;
        on_copy.emit(("Link", address::url(&link.fragment)));
        let listeners = dismissal(root, on_close);
        move || drop(listeners)
    });
    let url = address::url(&link.fragment);
    let length = url.len();
    let copy = |(label, text): (&'static str, String)| {
        html! {
            <button class="button outlined" aria-label={format!("Copy {label}")} onclick={on_copy.reform(move |_| (label, text.clone()))}>
                if *copied == Some(label) { {Icon::Check.view()} }
                {label}
            </button>
        }
    };
    let capture = |label: String, message: fn() -> Msg| {
        html! { <button class="button outlined" onclick={on_message.reform(move |_| message())}>{label}</button> }
    };
    let warning = match length {
        _ if !address::fits(&link.fragment) => "No browser opens a link this long.",
        _ if length > OVERLONG_LINK => "Many trackers and chats refuse a link this long.",
        _ if length > LONG_LINK => "Some chat and mail programs cut a link of over 2,000 characters.",
        _ => "",
    };
    let held = match (&link.function, link.is_function) {
        (Some(function), true) => format!("{function} as it is at this step"),
        _ => "the IR, the step and the view".into(),
    };
    let tables = match *tables {
        0 => String::new(),
        count => format!(" and {}", counted(count, "dialect table")),
    };
    let onfocus = |event: FocusEvent| event.target_unchecked_into::<HtmlInputElement>().select();
    html! {
        <section class="panel share-panel" role="dialog" aria-label="Permalink" tabindex="-1" ref={root}>
            <header>
                <h2 role="status">{copied.map_or("Permalink".into(), |what| format!("{what} copied"))}</h2>
                <span class="muted spacer">{counted(length, "character")}</span>
                {Icon::Close.button("Close", on_close.reform(|_| ()))}
            </header>
            if address::fits(&link.fragment) {
                <input type="text" readonly=true aria-label="Link" value={url.clone()} {onfocus} />
            }
            <p class="muted">{format!("The link itself holds {held}, with your patterns{tables}. Nothing is uploaded.")}</p>
            if address::is_loopback() {
                <div class="only-here">
                    <p>{"This link works only on this machine. To show it to others, send a file."}</p>
                    {capture("Save as an HTML file".into(), || LifecycleEvent::Capture(Purpose::Html).into())}
                </div>
            }
            if !warning.is_empty() { <p class="caution">{Icon::Warning.view()}{warning}</p> }
            if length > OVERLONG_LINK {
                <div class="actions">
                    {capture("Save as a document".into(), || LifecycleEvent::Capture(Purpose::Save).into())}
                    if let Some(function) = link.function.as_ref().filter(|_| !link.is_function) {
                        {capture(format!("Only {function}"), || share(Purpose::ShareFunction))}
                    } else if !link.is_function {
                        <span class="muted">{"or select a function, to link to it alone"}</span>
                    }
                </div>
            }
            if address::fits(&link.fragment) {
                <div class="actions">
                    <span class="muted">{"Copy as"}</span>
                    {copy(("Link", url))}
                    {for snippets(name, &link.fragment).map(copy)}
                </div>
            }
        </section>
    }
}
