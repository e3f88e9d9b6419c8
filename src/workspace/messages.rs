//! The parts of requests and responses that belong to no one feature.

use serde::{Deserialize, Serialize};

use crate::draw::{Mark, MarkKind, Removal};
use crate::ir::OpId;
use crate::layout::{Scene, Target};
use crate::source::{Position, Severity, Span};

/// What the user points at, and where.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Pick {
    Nothing,
    /// An offset in the IR's editor.
    Text(u32),
    Graph(Target),
    /// From anywhere else, so that both the text and the graph should go there.
    Link(Target),
}

/// A row that selects something when it is clicked.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Link {
    pub target: Target,
    pub label: String,
    /// Such as `operand 1 · line 12`. May be empty.
    pub place: String,
}

/// A row that searches when it is clicked.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Finder {
    pub label: String,
    /// Such as `2 MiB`. May be empty.
    pub note: String,
    pub query: String,
}

/// One of the two texts, and so one of the two editors.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum TextKind {
    Ir,
    Patterns,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Problem {
    pub severity: Severity,
    pub span: Span,
    pub position: Position,
    pub message: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct TextMark {
    pub span: Span,
    pub kind: MarkKind,
}

/// What is lit besides the selection.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Marks {
    pub graph: Vec<Mark>,
    pub removal: Option<Removal>,
    pub ir: Vec<TextMark>,
    pub patterns: Vec<TextMark>,
    /// Bring this into sight in the graph, if it is not.
    pub reveal_graph: Option<Target>,
    /// Scroll the IR's editor to this offset.
    pub reveal_text: Option<u32>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Drawing {
    pub scene: Scene,
    pub camera: Camera,
    /// For [`Camera::Follow`]: ops of the scene before, each with what it is in this one.
    pub op_pairs: Vec<[OpId; 2]>,
    /// How many ops the part has, its module included.
    pub ops: usize,
    pub step: usize,
    /// The name of each part of the file, and which is shown.
    pub parts: Vec<String>,
    pub part: usize,
    /// From the part's module down to the op that is shown.
    pub path: Vec<Link>,
    /// The functions and modules of the part.
    pub outline: Vec<Link>,
}

/// Where to look in a new scene.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Camera {
    /// At its start, at a readable zoom.
    Start,
    /// Keep this op where it is on the screen. If it is not in both scenes, keep what is nearest the middle.
    Keep(Option<OpId>),
    /// Let the old scene turn into the new, with the second op landing where the first is on the screen.
    Morph(Option<[OpId; 2]>),
    /// The scenes are of separate readings. Keep the first of the pairs in place, or else one near the middle.
    Follow,
    /// It is the scene that the page has. It comes again with what another worker, or a second answer, has to add.
    Same,
}
