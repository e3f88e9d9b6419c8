//! What the page asks of a document, and what it is told.

use serde::{Deserialize, Serialize};

use super::explore::{Answer, Question};
use super::sharing::{Transfer, Transferred};
use super::stepping::{Command, Goal, Update};
use super::{Inspection, Link, passes};
use crate::draw::{Mark, MarkKind, Removal};
use crate::ir::OpId;
use crate::layout::{Options, Scene, Target};
use crate::source::{Diagnostic, Position, Severity, Span};

#[derive(Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Request {
    /// The bytes of a file or a paste: IR in any encoding, or a dialect table.
    Open(#[serde(with = "serde_bytes")] Vec<u8>),
    /// The names and bytes of several files of IR.
    OpenTogether(Vec<(String, serde_bytes::ByteBuf)>),
    /// A new text, to be seen from its start, with the problems met in decoding it.
    Replace {
        text: String,
        problems: Vec<Diagnostic>,
    },
    /// The text after some typing. The view stays as it is.
    Edit(String),
    Options(Options),
    /// Shows another part of the file.
    Part(usize),
    /// Shows one op alone, or the whole part again.
    Enter(Option<OpId>),
    /// Folds or unfolds an op.
    Fold(OpId),
    Select(Pick),
    Hover(Pick),
    Stepping(Command),
    Passes(passes::Command),
    Explore(Question),
    Transfer(Transfer),
}

impl Request {
    /// The text that will be read, whose dialects must be loaded first.
    pub(super) fn text(&self) -> Option<&str> {
        match self {
            Request::Replace { text, .. } | Request::Edit(text) | Request::Stepping(Command::Patterns(text)) => {
                Some(text)
            }
            _ => None,
        }
    }

    /// Whether the user asked for it, and so waits for the answer.
    pub fn is_awaited(&self) -> bool {
        !matches!(self, Request::Hover(_) | Request::Stepping(Command::Prepare { .. }))
    }

    /// Whether `earlier` need not be sent once this request follows it directly.
    pub fn supersedes(&self, earlier: &Request) -> bool {
        use Request::{Edit, Hover, Options, Select, Stepping};
        matches!(
            (earlier, self),
            (Hover(_), _)
                | (Stepping(Command::Prepare { .. }), Stepping(Command::Go(_)) | Edit(_) | Select(_))
                | (Edit(_), Edit(_))
                | (Select(_), Select(_))
                | (Request::Explore(Question::Find(_)), Request::Explore(Question::Find(_)))
                | (Options(_), Options(_))
                | (Request::Passes(passes::Command::Go(_)), Request::Passes(passes::Command::Go(_)))
                | (Stepping(Command::Patterns(_)), Stepping(Command::Patterns(_)))
                | (Stepping(Command::Go(Goal::At(_))), Stepping(Command::Go(Goal::At(_))))
        )
    }
}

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

#[derive(Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Response {
    /// The user's text is now this.
    Text(#[serde(with = "utf8")] String),
    /// Show this text, read-only, in place of the user's; or the user's again.
    ReadOnlyText(Option<String>),
    Problems(TextKind, Vec<Problem>),
    Drawing(Box<Drawing>),
    Selected {
        inspection: Option<Box<Inspection>>,
        marks: Vec<TextMark>,
        /// Scroll the IR's editor to this offset.
        reveal_text: Option<u32>,
        reveal_graph: bool,
    },
    Hovered {
        target: Option<Target>,
        marks: Vec<TextMark>,
        /// What the picture abbreviates, in full.
        tooltip: String,
    },
    /// Replaces all marks other than those of the selection.
    Marks(Marks),
    Stepping(Update),
    /// `None` once the text is no pass log.
    Passes(Option<Box<passes::Status>>),
    Explored(Answer),
    Transferred(Transferred),
    Notice(String),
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
}

/// Bytes enter and leave WebAssembly several times faster than a string does.
mod utf8 {
    use serde::{Deserializer, Serializer, de::Error};

    pub(super) fn serialize<S: Serializer>(text: &str, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_bytes(text.as_bytes())
    }

    pub(super) fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<String, D::Error> {
        String::from_utf8(serde_bytes::deserialize(deserializer)?).map_err(D::Error::custom)
    }
}
