//! Captures and restores a whole state. Each feature adds its own part.

use super::excerpt::{excerpt, selected_function};
use super::export::export;
use super::places::{restore_view, save_view};
use super::protocol::{Format, OpViewport, Purpose, Transfer, Transferred};
use crate::link::{self, State};
use crate::workspace::context::Context;
use crate::workspace::feature::Feature;
use crate::workspace::messages::{Camera, Pick};
use crate::workspace::snapshot::Origin;
use crate::workspace::view::ColorBy;
use crate::workspace::{open, targets};

/// The answer to a link or a saved document.
pub fn opened(state: Result<Box<State>, link::Error>, is_link: bool) -> Transferred {
    let what = if is_link { "link" } else { "saved document" };
    Transferred::Opened { state: state.map_err(|error| format!("This {what} {error}.")), is_link }
}

pub fn handle(transfer: Transfer, features: &mut [&mut dyn Feature], cx: &mut Context) -> Option<Transferred> {
    match transfer {
        Transfer::Decode(_) if !cfg!(feature = "full") => {}
        Transfer::Decode(fragment) => return Some(opened(link::from_fragment(&fragment).map(Box::new), true)),
        Transfer::Restore(state) => return Some(Transferred::Restored(restore(*state, features, cx))),
        Transfer::TakeOver(state) => {
            restore(*state, features, cx);
            cx.redraw(Camera::Same);
            cx.reply.selection = Some(Pick::Nothing);
        }
        Transfer::Capture(state, viewport, purpose) => return Some(capture(*state, viewport, purpose, features, cx)),
        Transfer::Tables(tables) => add_tables(cx, tables),
        Transfer::Export(_) if !cfg!(feature = "full") => {}
        Transfer::Export(wanted) => match export(cx, &wanted) {
            Some(text) => return Some(Transferred::File(wanted.format, text)),
            None => cx.notify("There is nothing to export yet."),
        },
        Transfer::SelectAt(position) => {
            let map = cx.store.map();
            let target = position.and_then(|position| targets::at(cx.store.ir(), map, map.offset(position)?));
            cx.select(target.map_or(Pick::Nothing, Pick::Link));
        }
    }
    None
}

fn add_tables(cx: &mut Context, tables: Vec<String>) {
    for table in tables {
        cx.store.tables_mut().add_own(table);
    }
}

fn capture(
    mut state: State,
    viewport: Option<OpViewport>,
    purpose: Purpose,
    features: &mut [&mut dyn Feature],
    cx: &mut Context,
) -> Transferred {
    let text = open::user_text(features, cx.store);
    if state.ir == text.for_editor && !matches!(purpose, Purpose::Draft(_) | Purpose::ShareFunction) {
        state.ir = text.whole.into();
    }
    let is_shown = state.ir == text.whole && !matches!(cx.store.origin(), Origin::Outdated(_));
    let function = selected_function(&cx.labels(), cx.view);
    if let (Purpose::ShareFunction, Some(function)) = (purpose, function)
        && cfg!(feature = "full")
    {
        state.ir = excerpt(cx.store, &[function]);
        state.call_graph = false;
    } else if is_shown {
        features.iter_mut().for_each(|feature| feature.save(&mut state, cx));
        save_view(&mut state, viewport, cx);
    }
    match purpose {
        // A draft stays in the user's own browser.
        Purpose::Draft(number) => Transferred::Draft(number, state.into()),
        // That is the only other purpose that the viewer is left with.
        _ if purpose == Purpose::Handover || !cfg!(feature = "full") => Transferred::Handover(state.into()),
        Purpose::Html => Transferred::Html(state.without_other_output().into()),
        Purpose::Save => Transferred::File(Format::Document, link::to_document(&state.without_other_output())),
        _ => Transferred::Link {
            purpose,
            fragment: link::to_fragment(&state.without_other_output()),
            function: function.map(|op| cx.labels().short_name(op)),
        },
    }
}

fn restore(mut state: State, features: &mut [&mut dyn Feature], cx: &mut Context) -> Option<OpViewport> {
    add_tables(cx, std::mem::take(&mut state.tables));
    cx.view.options = state.view;
    cx.view.query = state.query.clone();
    cx.view.color_by = ColorBy::named(&state.color);
    open::restore(features, cx, std::mem::take(&mut state.ir));
    let mut is_exact = true;
    for feature in features {
        is_exact &= feature.restore(&state, cx);
    }
    if !is_exact {
        let step = cx.store.version().step;
        cx.notify(format!(
            "This release rewrites differently from the one that this was saved with. Step {step} is the nearest."
        ));
    }
    cx.redraw(Camera::Start);
    restore_view(&state, is_exact, cx)
}
