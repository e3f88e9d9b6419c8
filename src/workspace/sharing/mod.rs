//! A document on its way out, as a link, a file or a picture, and on its way back in.
//!
//! The page knows the texts and options, and the document knows the step and the places. So the page starts a
//! [`State`], and [`Transfer::Capture`] completes it. A link comes in two moves, [`Transferred::Opened`] and then
//! [`Transfer::Restore`], so that the page has the texts even if reading them ends the worker.

mod excerpt;
mod export;

pub use export::{Export, Format};

use serde::{Deserialize, Serialize};

use super::{Camera, FEWEST_DUMPS, NeedsTables, Pick, Request, Response, Workspace};
use crate::dialect::Dialects;
use crate::ir::OpId;
use crate::link::{self, Place, Places, State, Viewport};
use crate::passes::Log;
use crate::source::Position;
use crate::syntax;

#[derive(Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Transfer {
    /// Reads the fragment of a permalink.
    Decode(String),
    Restore(Box<State>),
    /// Gives a new worker the dialect tables that the user loaded into the last.
    Tables(Vec<String>),
    Capture(Box<State>, Option<OpViewport>, Purpose),
    Export(Export),
    /// Selects what is at a line and column of the text that is shown.
    SelectAt(Option<Position>),
}

/// What a state is captured for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Purpose {
    Share,
    /// A link to the selected function alone, as it is at this step.
    ShareFunction,
    /// A link for a new tab.
    Open,
    Save,
    /// With a number that tells the page whether it is still of use.
    Draft(u32),
}

#[derive(Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Transferred {
    /// A link or a saved document has been read, or why not.
    Opened {
        state: Result<Box<State>, String>,
        is_link: bool,
    },
    /// Follows the picture of a restored state.
    Restored(Option<OpViewport>),
    /// The user's own dialect tables are now these.
    Tables(Vec<String>),
    Link {
        purpose: Purpose,
        fragment: String,
        /// The selected function, if there is more than it.
        function: Option<String>,
    },
    Draft(u32, Box<State>),
    File(Format, String),
}

/// A [`Viewport`] with a key in place of its place.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct OpViewport {
    pub from: Option<OpId>,
    pub x: i32,
    pub y: i32,
    pub zoom: f32,
}

/// The answer to a link or a saved document.
pub(super) fn opened(state: Result<State, link::Error>, is_link: bool) -> Vec<Response> {
    let what = if is_link { "link" } else { "saved document" };
    let state = state.map(Box::new).map_err(|error| format!("This {what} {error}."));
    vec![Response::Transferred(Transferred::Opened { state, is_link })]
}

impl Workspace {
    pub(super) fn transfer(&mut self, transfer: Transfer) -> Result<Vec<Response>, NeedsTables> {
        Ok(match transfer {
            Transfer::Decode(fragment) => opened(link::from_fragment(&fragment), true),
            Transfer::Restore(state) => {
                // A table amends others and cannot be taken out, so other tables mean a new start.
                if !self.own_tables.is_empty() {
                    (self.dialects, self.own_tables) = (Dialects::default(), Vec::new());
                    self.asked.clear();
                    self.table_failures.clear();
                }
                let names = self.missing_tables(&[&state.ir, &state.patterns]);
                if !names.is_empty() {
                    return Err(NeedsTables { names, request: Request::Transfer(Transfer::Restore(state)) });
                }
                self.restore(*state)
            }
            Transfer::Tables(tables) => {
                self.adopt_tables(tables);
                Vec::new()
            }
            Transfer::Capture(state, sight, purpose) => {
                vec![Response::Transferred(self.capture(*state, sight, purpose))]
            }
            Transfer::Export(export) => vec![self.export(export)],
            Transfer::SelectAt(position) => {
                let target = position.and_then(|position| self.at(self.shown.offset(position)?));
                self.select(target.map_or(Pick::Nothing, Pick::Link))
            }
        })
    }

    fn capture(&mut self, mut state: State, sight: Option<OpViewport>, purpose: Purpose) -> Transferred {
        if state.ir == super::passes::WITHHELD && !matches!(purpose, Purpose::Draft(_) | Purpose::ShareFunction) {
            state.ir = self.own_text().into();
        }
        let function = self.selected_function();
        if let (Purpose::ShareFunction, Some(function)) = (purpose, function) {
            (state.ir, state.call_graph) = (self.excerpt(&[function]), false);
        } else if state.ir == self.own_text() {
            self.add_places(&mut state, sight);
        }
        match purpose {
            Purpose::Draft(number) => Transferred::Draft(number, state.into()),
            Purpose::Save => Transferred::File(Format::Document, link::to_document(&state.without_other_output())),
            _ => {
                let function = function.map(|op| self.short_name(op));
                Transferred::Link { purpose, fragment: link::to_fragment(&state.without_other_output()), function }
            }
        }
    }

    fn add_places(&mut self, state: &mut State, sight: Option<OpViewport>) {
        (state.history, state.pass) = (self.record(), self.present_pass());
        let places = Places::new(&self.source, &self.ir, &self.dialects);
        state.part = (self.ir.parts().len() > 1).then_some(self.part);
        state.entered = self.entered.and_then(|op| places.of_op(op));
        state.folds =
            self.ir.all_ops().filter(|op| self.toggled.contains(op)).flat_map(|op| places.of_op(op)).collect();
        state.selection = self.selection.filter(|&it| self.exists(it)).and_then(|target| places.of(&self.ir, target));
        self.save_narrowing(state, &places);
        state.viewport = sight.and_then(|OpViewport { from, x, y, zoom }| {
            let from = if let Some(op) = from { Some(places.of_op(op)?) } else { None };
            Some(Viewport { from, x, y, zoom })
        });
    }

    fn adopt_tables(&mut self, tables: Vec<String>) {
        tables.iter().for_each(|table| _ = self.dialects.add(table));
        self.own_tables = tables;
    }

    fn restore(&mut self, mut state: State) -> Vec<Response> {
        self.adopt_tables(std::mem::take(&mut state.tables));
        self.options = state.view;
        self.prepare_stepper(&state);
        self.explorer.restore(&state);
        let mut responses = self.close_log();
        responses.extend(match Log::new(std::mem::take(&mut state.ir), FEWEST_DUMPS) {
            Ok(log) => {
                self.open_log(log, state.pass).into_iter().filter(|it| !matches!(it, Response::Drawing(_))).collect()
            }
            Err(text) => self.read(syntax::parse(text, &self.dialects)),
        });
        self.stepper.marks.reveal_graph.take_if(|_| state.viewport.is_some());
        (self.entered, self.toggled) = Default::default();
        let (shown, is_exact) = self.replay(&state.history);
        responses.extend(shown.into_iter().filter(|response| !matches!(response, Response::Drawing(_))));

        // In other IR than the link was made from, the same place may be another op.
        let places = is_exact.then(|| Places::new(&self.source, &self.ir, &self.dialects));
        let op = |place: Place| places.as_ref()?.op(place);
        self.part = state.part.unwrap_or_else(|| self.first_part());
        self.entered = state.entered.and_then(op);
        self.toggled = state.folds.iter().copied().filter_map(op).collect();
        self.selection = state.selection.and_then(|place| places.as_ref()?.target(&self.ir, place));
        self.explorer.is_call_graph = state.call_graph;
        self.restore_narrowing(&state, op);
        responses.extend(self.drawing(Camera::Start));
        responses.push(self.selected(self.selection.map(Pick::Link)));

        let sight = state.viewport.and_then(|Viewport { from, x, y, zoom }| {
            let from = if let Some(place) = from { Some(op(place)?) } else { None };
            Some(OpViewport { from, x, y, zoom })
        });
        responses.push(Response::Transferred(Transferred::Restored(sight)));
        if !is_exact {
            let step = self.step;
            responses.push(Response::Notice(format!(
                "This release rewrites differently from the one that this was saved with. Step {step} is the nearest."
            )));
        }
        responses
    }
}
