//! The frame of the page, with the slots that the features fill.

use yew::prelude::*;

use crate::web::dialogs::{KEYS, PALETTE};
use crate::web::page::{Page, Slot};
use crate::web::panes::Panes;
use crate::web::platform::{embedding, icon_url};
use crate::web::widgets::{Icon, Menu};

pub(super) fn view(page: &Page) -> Html {
    html! {
        <div class="app">
            if embedding().is_none() { {top_bar(page)} }
            {page.get::<Panes>().layout(page)}
            {page.slot(Slot::Timeline)}
            {page.slot(Slot::Floating)}
        </div>
    }
}

fn top_bar(page: &Page) -> Html {
    let name = page.lifecycle().name().to_owned();
    html! {
        <header class="topbar">
            <h1><img src={icon_url()} width="22" height="22" alt="" /><span>{"irscope"}</span></h1>
            {page.slot(Slot::TopBarStart)}
            <span class="file-name clipped" title={name.clone()}>{name}</span>
            {page.slot(Slot::TopBarMiddle)}
            <Menu label="View" right=true>{page.slot(Slot::ViewMenu)}</Menu>
            {page.slot(Slot::TopBarEnd)}
            <span class="palette-button">{Icon::Command.button(PALETTE.title, PALETTE.callback(page))}</span>
            <span class="wide-only">{Icon::Help.button(KEYS.title, KEYS.callback(page))}</span>
        </header>
    }
}
