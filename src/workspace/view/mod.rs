//! How the IR is looked at, and the picture that follows from that. Every feature may read and change it.

mod call_graph;
mod colors;
mod counts;
mod folds;
mod marks;
mod picture;
mod sections;
mod selection;
mod state;

pub use colors::ColorBy;
pub use counts::Count;
pub(super) use counts::{exactly, tally};
pub(super) use folds::Folds;
pub(super) use marks::{MARK_LIMIT, mark, text_marks};
pub(super) use picture::{draw, prepare, scene};
pub(super) use sections::OpenSections;
pub(super) use selection::{Selection, longer};
pub(super) use state::{Carried, ViewState, first_part};
