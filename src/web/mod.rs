//! The playground: yew components, the canvas, and the bridge to the worker.
//!
//! The page is a list of features (`features.rs`), each with its own state, messages, commands and views. `page` has
//! the `Feature` trait. `app` lays out the slots that features fill, feeds events to [`lifecycle`](crate::lifecycle),
//! and carries out its effects.
//!
//! | To | Do |
//! | --- | --- |
//! | Add a panel | Implement `Feature` in a new module, fill a `Slot` in its `view`, and add a line to `features.rs` |
//! | Ask the worker something | `page.send(request)`, and take the answer in `Feature::receive` |
//! | Handle a click | `page.callback(\|_\| MyAction::…)`, with an `Action` whose `apply` changes the feature |
//! | Read another feature | `page.get::<Inspector>()`. The two must not import each other |
//! | Carry something in links and drafts | A field of `link::State`, and `Feature::save` and `restore` |
//! | Add a command, a key or a menu item | A `Command` in the feature's `commands` |
//! | Open a new kind of file | `workspace::FileKind`, and its arm in `lifecycle/inputs.rs` |
//! | Add an example | static/examples/index.json |
//!
//! `widgets` has the icons, buttons and menus, and `Shared`, which makes large properties cheap to compare.

mod address;
mod app;
mod checks;
mod dialogs;
mod drafts;
mod embed;
mod explore;
mod features;
mod files;
mod graph;
mod inspector;
mod intake;
mod notice;
mod page;
mod panes;
mod passes;
mod platform;
mod reproducer;
mod running;
mod sharing;
mod stepping;
mod texts;
mod theme;
mod widgets;

/// Starts the page.
pub fn run_app() {
    console_error_panic_hook::set_once();
    if let Some(loading) = gloo::utils::document().get_element_by_id("loading") {
        loading.remove();
    }
    yew::Renderer::<app::App>::new().render();
}
