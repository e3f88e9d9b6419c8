//! What the page asks to have shared, saved or opened, and what it gets.

use serde::{Deserialize, Serialize};

use crate::draw::{Mark, Removal};
use crate::ir::OpId;
use crate::link::State;
use crate::source::Position;

#[derive(Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Transfer {
    /// Reads the fragment of a permalink.
    Decode(String),
    Restore(Box<State>),
    /// Restores a [`Transferred::Handover`], which the page already shows, so that nothing moves there.
    TakeOver(Box<State>),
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
    /// For one HTML file.
    Html,
    /// With a number that tells the page whether it is still of use.
    Draft(u32),
    /// For the full worker, which is to go on from there.
    Handover,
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
    Handover(Box<State>),
    /// The shell is to add the files of the site, and make a [`Transferred::File`] of it.
    Html(Box<State>),
    File(Format, String),
}

/// A [`Viewport`](crate::link::Viewport) with a key in place of its place.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct OpViewport {
    pub from: Option<OpId>,
    pub x: i32,
    pub y: i32,
    pub zoom: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Format {
    Svg,
    /// Comes as SVG, for the page to paint.
    Png,
    Dot,
    Json,
    /// A saved document.
    Document,
    Html,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Export {
    pub format: Format,
    pub only_selection: bool,
    pub dark: bool,
    /// What the page has lit besides the selection.
    pub marks: Vec<Mark>,
    pub removal: Option<Removal>,
}

impl Export {
    /// In the light theme, with no marks.
    pub fn new(format: Format, only_selection: bool) -> Self {
        Export { format, only_selection, dark: false, marks: Vec::new(), removal: None }
    }
}
