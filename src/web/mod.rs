//! The playground: yew components, the canvas, and the bridge to the worker. Only this module knows the browser.
//!
//! `app` owns the page's state. It turns what the user does into [`Request`](crate::workspace::Request)s, and applies
//! the [`Response`](crate::workspace::Response)s in `App::apply`. `shell` lays that state out; the other components
//! are functions of their properties, except `graph`, which keeps its own camera.
//!
//! # Where a feature plugs in
//!
//! | To | Use |
//! | --- | --- |
//! | Ask the document something | `Msg::Send(request)`, or `self.bridge.send`; answer it in `App::apply` |
//! | Read or set the patterns | `self.texts.patterns.editor`; `App::commit` runs once typing in a tab has paused |
//! | Say something after the worker restarted | `App::greet` sends it all that it must know |
//! | Add a bar at the bottom | The end of `App::page` in `shell.rs`; styles go in a new file of www/style |
//! | Add a section to the inspector | The children of `<Inspector>` in `App::inspector_pane` |
//! | Carry something in links and drafts | A field of `link::State`; `App::state` and `App::restore` in `sharing` |
//! | Add a command, a key or a menu item | A row of `commands/list.rs` |
//! | Add an example | static/examples/index.json |
//! | Outline ops, colour text, show a step's text | Nothing here: see `Response::Marks` and `ReadOnlyText` |
//!
//! `widgets` has the icons, buttons and menus, and `Shared`, which makes large properties cheap to compare.

mod app;
mod bridge;
mod camera;
mod canvas;
mod commands;
mod editor;
mod explore;
mod files;
mod graph;
mod headless;
mod inspector;
mod intake;
mod minimap;
mod motion;
mod navigation;
mod panes;
mod passes;
mod sharing;
mod shell;
mod stepping;
mod widgets;
mod worker;

/// Starts the page.
pub fn run_app() {
    console_error_panic_hook::set_once();
    if let Some(loading) = gloo::utils::document().get_element_by_id("loading") {
        loading.remove();
    }
    yew::Renderer::<app::App>::new().render();
}

/// Starts the worker, unless it is the JavaScript API that has loaded this module.
pub fn run_worker() {
    console_error_panic_hook::set_once();
    if !headless::offer() {
        worker::serve();
    }
}
