//! The questions that the page asks about the IR, and the answers.

use crate::analysis::{Access, Broadcast, Fate, TrailOptions};
use crate::draw::Mark;
use crate::ir::{OpId, ValueId};
use crate::layout::{Focus, Hue, Tone};
use crate::patterns::Hint;
use crate::source::Span;
use crate::workspace::{Link, TextMark};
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
    ColorBy(ColorBy),
    CallGraph(bool),
    /// Shows only what an op has to do with, or everything again.
    Focus(Option<Focus>),
    Scopes(Scopes),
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

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum ColorBy {
    /// What kind of work an op does.
    #[default]
    Kind,
    ElementType,
    Shape,
    Size,
    Dialect,
    /// The value of this attribute on the op, or else on the nearest op around it.
    Attribute(String),
}

impl ColorBy {
    /// What a link calls it. The usual choice has the empty name.
    pub fn name(&self) -> String {
        match self {
            ColorBy::Kind => String::new(),
            ColorBy::ElementType => "element_type".into(),
            ColorBy::Shape => "shape".into(),
            ColorBy::Size => "size".into(),
            ColorBy::Dialect => "dialect".into(),
            ColorBy::Attribute(name) => format!("attribute:{name}"),
        }
    }

    /// The usual choice, if the name is not known.
    pub fn named(name: &str) -> Self {
        let attribute = ColorBy::Attribute(name.strip_prefix("attribute:").unwrap_or_default().into());
        let all = [ColorBy::ElementType, ColorBy::Shape, ColorBy::Size, ColorBy::Dialect, attribute];
        all.into_iter().find(|choice| choice.name() == name).unwrap_or_default()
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

/// What the inspector says of the selection beyond its operands and results.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Details {
    /// The value that can be followed, and whose type is explained.
    pub value: Option<ValueId>,
    /// The op that the picture can be narrowed to.
    pub focus: Option<OpId>,
    pub type_facts: Vec<(String, String)>,
    pub broadcast: Option<Broadcast>,
    /// For a resource or memref, wherever it goes.
    pub accesses: Vec<(Access, Link)>,
    /// For a symbol, the ops that refer to it, and how many there are.
    pub references: Option<(Vec<Link>, usize)>,
    pub back: Option<Link>,
    /// What the verifier objects to.
    pub findings: Vec<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Summary {
    pub ops: Vec<Count>,
    pub types: Vec<Count>,
    /// The attributes that the picture can be coloured by, the most telling first.
    pub attributes: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Count {
    pub label: String,
    pub count: usize,
    /// Finds what was counted. Empty if no query can.
    pub query: String,
}
