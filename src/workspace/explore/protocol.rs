//! The questions that the page asks about the IR, and the answers.

use crate::analysis::{Fate, TrailOptions};
use crate::draw::Mark;
use crate::ir::ValueId;
use crate::layout::{Focus, Hue, Tone};
use crate::patterns::Hint;
use crate::source::Span;
use crate::workspace::feature;
use crate::workspace::messages::{Finder, Link, TextMark};
use crate::workspace::view::{ColorBy, Count};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Question {
    /// Lights all hits of a query; an empty one lights nothing.
    Find(String),
    /// Selects the next hit, or the one before.
    NextHit {
        backward: bool,
    },
    /// Shows the trail of a value until another is asked for, or none.
    Follow(Option<(ValueId, TrailOptions)>),
    /// Lists more of the trail.
    MoreStops,
    /// Lists more of the selection's operands, results and users.
    MoreRows,
    ColorBy(ColorBy),
    CallGraph(bool),
    /// Shows only what an op has to do with, or everything again.
    Focus(Option<Focus>),
    Scopes(Scopes),
    /// The same for the sections of large blocks.
    Sections(Scopes),
    /// Returns from a symbol to the op whose reference led there.
    Back,
    /// What is named at an offset in the IR's editor.
    Describe {
        ticket: u32,
        offset: u32,
    },
    Definition(u32),
    /// Asks for a new name for what is at that offset, or gives it.
    Rename(u32, Option<String>),
}

impl Question {
    /// Whether it takes the cargo feature `full`. The others only get about in the picture and the text.
    pub fn is_analysis(&self) -> bool {
        use Question::{Back, Definition, Describe, MoreRows, Scopes, Sections};
        !matches!(self, MoreRows | Scopes(_) | Sections(_) | Back | Describe { .. } | Definition(_))
    }
}

impl feature::Command for Question {
    fn supersedes(&self, earlier: &Self) -> bool {
        matches!((earlier, self), (Question::Find(_), Question::Find(_)))
    }
}

#[derive(Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Answer {
    /// What is lit besides the selection and the step, and the lists that go with it.
    Overlay(Box<Overlay>),
    Summary(Summary),
    /// Of the picture, when it is coloured by something else than the kind of op.
    Legend(Vec<(Tone, Count)>),
    Hint {
        ticket: u32,
        hint: Option<Hint>,
    },
    /// The offset and present name of what may be renamed.
    NameWanted(u32, String),
    /// Replacements to make in the user's text, in order.
    Edits(Vec<(Span, String)>),
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Overlay {
    pub graph: Vec<Mark>,
    pub text: Vec<TextMark>,
    pub hits: usize,
    /// Which hit is selected.
    pub hit: Option<usize>,
    pub query_error: Option<String>,
    /// Ops that a query without hits may have meant.
    pub suggestions: Vec<Finder>,
    pub trail: Option<Trail>,
    pub is_call_graph: bool,
    pub narrowing: Narrowing,
}

/// What to do with the name scopes of the ops' locations. `Request::Fold` unfolds one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Scopes {
    Off,
    FoldAll,
    /// Folds the innermost open scope of the selected op.
    FoldSelected,
}

/// What the picture leaves out.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Narrowing {
    pub focused: Option<Focused>,
    pub has_scopes: bool,
    pub is_grouped: bool,
    /// Whether large blocks are shown in sections. `None` if there is none, or something else narrows the picture.
    pub in_sections: Option<bool>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Focused {
    pub focus: Focus,
    /// Of its op.
    pub name: String,
    /// How many are left, with those around them.
    pub ops: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Trail {
    pub value: ValueId,
    pub name: String,
    pub options: TrailOptions,
    /// Each after the one that led to it.
    pub stops: Vec<Stop>,
    /// How many are left out.
    pub more: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Stop {
    pub link: Link,
    /// How many times the value has been passed on before.
    pub depth: usize,
    pub value: String,
    pub ty: String,
    pub hue: Hue,
    pub fate: Fate,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Summary {
    pub ops: Vec<Count>,
    pub types: Vec<Count>,
    /// The bytes and the arithmetic of the whole, in words.
    pub totals: Vec<(String, String)>,
    /// Each list with its title.
    pub sizes: Vec<(String, Vec<Finder>)>,
    /// The attributes that the picture can be coloured by, the most telling first.
    pub attributes: Vec<String>,
}
