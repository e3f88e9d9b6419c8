//! What a link holds. The names of the fields are the format: never change one.

use serde::{Deserialize, Serialize};

use crate::passes::{FEWEST_DUMPS, Log};
use crate::{layout, rewrite, source};

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// A document and how it is looked at. Places are in the IR's text as it is at the step that is shown.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct State {
    /// Of the document, such as its file's.
    #[serde(skip_serializing_if = "is_default")]
    pub name: String,
    /// The text before any step.
    pub ir: String,
    /// In DRR, C++ or PDLL. It may be [several files](crate::patterns::split).
    #[serde(skip_serializing_if = "is_default")]
    pub patterns: String,
    /// The texts of the user's own dialect tables.
    #[serde(skip_serializing_if = "is_default")]
    pub tables: Vec<String>,
    /// The simplifications of the picture.
    #[serde(skip_serializing_if = "is_default")]
    pub view: layout::Options,
    /// How the patterns are run.
    #[serde(skip_serializing_if = "is_default")]
    pub driver: rewrite::Options,
    /// The way to the step that is shown.
    #[serde(skip_serializing_if = "is_default")]
    pub history: History,
    /// Where in it the view is, if `ir` is a pass log.
    #[serde(skip_serializing_if = "is_default")]
    pub pass: Option<Pass>,
    /// Whether every step that could be taken is offered.
    #[serde(skip_serializing_if = "is_default")]
    pub manual: bool,
    /// Which part of the file is shown, from 0. Without it, the first that has ops.
    #[serde(skip_serializing_if = "is_default")]
    pub part: Option<usize>,
    /// The op that is shown alone.
    #[serde(skip_serializing_if = "is_default")]
    pub entered: Option<Place>,
    /// The ops whose fold is the opposite of the usual.
    #[serde(skip_serializing_if = "is_default")]
    pub folds: Vec<Place>,
    /// What is selected.
    #[serde(skip_serializing_if = "is_default")]
    pub selection: Option<Place>,
    /// The ops that are selected together, if there are several.
    #[serde(skip_serializing_if = "is_default")]
    pub gathered: Vec<Place>,
    /// Where a run pauses.
    #[serde(skip_serializing_if = "is_default")]
    pub breakpoints: Breakpoints,
    /// Where the picture is looked at.
    #[serde(skip_serializing_if = "is_default")]
    pub viewport: Option<Viewport>,
    /// The text of the search box.
    #[serde(skip_serializing_if = "is_default")]
    pub query: String,
    /// What ops are coloured by, if not by their kind.
    #[serde(skip_serializing_if = "is_default")]
    pub color: String,
    /// Whether the call graph is shown in place of the ops.
    #[serde(skip_serializing_if = "is_default")]
    pub call_graph: bool,
    /// What the picture is narrowed to.
    #[serde(skip_serializing_if = "is_default")]
    pub focus: Option<Focus>,
    /// The name scopes that are unfolded, if ops are grouped by them.
    #[serde(skip_serializing_if = "is_default")]
    pub scopes: Option<Vec<String>>,
    /// An op of each section that is open, if large blocks are shown in sections.
    #[serde(skip_serializing_if = "is_default")]
    pub sections: Option<Vec<Place>>,
    /// The function whose values are shown, and its inputs.
    #[serde(skip_serializing_if = "is_default")]
    pub evaluation: Option<Evaluation>,
}

/// Where a run pauses.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Breakpoints {
    /// By name.
    #[serde(skip_serializing_if = "is_default")]
    pub patterns: Vec<String>,
    /// In the text before any step, since a step may have erased them.
    #[serde(skip_serializing_if = "is_default")]
    pub written: Vec<Place>,
    /// Ops that a step has made, in the text at the step that is shown.
    #[serde(skip_serializing_if = "is_default")]
    pub made: Vec<Place>,
}

/// A function and the inputs that it is evaluated on.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Evaluation {
    /// Without the `@`. If no function has that name, it is `@main` or the first, and all its inputs are drawn.
    #[serde(skip_serializing_if = "is_default")]
    pub function: String,
    /// For each argument, as the user wrote it. One that is blank or missing is drawn.
    #[serde(skip_serializing_if = "is_default")]
    pub inputs: Vec<String>,
    /// What they are drawn from.
    #[serde(skip_serializing_if = "is_default")]
    pub seed: u32,
    /// Whether only positive floats are drawn.
    #[serde(skip_serializing_if = "is_default")]
    pub positive: bool,
}

impl State {
    /// That IR at step 0, with no patterns.
    pub fn new(ir: impl Into<String>) -> Self {
        State { ir: ir.into(), ..State::default() }
    }

    /// Whether reading its text and laying that out is all that it takes to show it.
    pub(crate) fn is_plain_view(&self) -> bool {
        let has_run = !is_default(&self.history) || !is_default(&self.breakpoints) || self.manual;
        let has_analysis = !self.query.is_empty() || !self.color.is_empty() || self.call_graph || self.focus.is_some();
        !has_run && !has_analysis && self.evaluation.is_none()
    }

    /// The state to hand to others. Of a log it has the dumps and the compiler's diagnostics, and none of the other
    /// lines, which may hold secrets. Those are known in a log of several dumps, and in a text that
    /// [`syntax::read`](crate::syntax::read) has cleaned.
    pub fn without_other_output(self) -> Self {
        let ir = match Log::new(self.ir, FEWEST_DUMPS) {
            Ok(log) => log.dumps_only(),
            Err(text) => source::without_other_output(&text).into_owned(),
        };
        State { ir, ..self }
    }
}

/// An op, by where its name starts; or one of its operands or values.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Place {
    /// From 1.
    pub line: u32,
    /// In bytes, from 1.
    pub col: u32,
    /// For an op that the text leaves implicit: how many ops after that one it comes. Line 0 is before all ops.
    #[serde(skip_serializing_if = "is_default")]
    pub after: u32,
    /// Counts the op's operands, from 0.
    #[serde(skip_serializing_if = "is_default")]
    pub operand: Option<u32>,
    /// Counts the op's results, then the arguments of its blocks.
    #[serde(skip_serializing_if = "is_default")]
    pub value: Option<u32>,
}

/// A run of a pass, counted from 1 in the order in which they end.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Pass {
    /// The run that is shown.
    pub step: usize,
    /// The step that it is compared with, if not with what its pass started from.
    #[serde(skip_serializing_if = "is_default")]
    pub base: Option<usize>,
}

/// How to get from the user's text to the step that is shown.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct History {
    /// In the order in which they were made.
    #[serde(skip_serializing_if = "is_default")]
    pub choices: Vec<Choice>,
    /// The place that is shown.
    pub step: Stop,
    /// Whether that step is shown as matched, and so is not in force yet.
    #[serde(skip_serializing_if = "is_default")]
    pub matched: bool,
}

/// A place on the timeline. It counts pattern steps, since a release may well clean up in other steps than the last.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Stop {
    /// How many steps of patterns come before it.
    pub patterns: usize,
    /// How many of the driver's own steps follow the last of those.
    #[serde(skip_serializing_if = "is_default")]
    pub cleanups: usize,
    /// The CRC-32 of the IR's text there. If it is empty, any text will do.
    #[serde(skip_serializing_if = "is_default")]
    pub hash: String,
}

/// A step that was picked by hand.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Choice {
    /// Where it was made.
    pub at: Stop,
    /// As [`StepKind::word`](rewrite::StepKind::word) has it.
    pub kind: String,
    /// The name of its pattern, if it has one.
    #[serde(skip_serializing_if = "is_default")]
    pub pattern: Option<String>,
    /// In the text as it is at that stop.
    pub root: Place,
}

/// The middle of the picture, measured from an op so that it outlasts a change of the layout.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Viewport {
    /// Without one, `x` and `y` are from the scene's origin.
    #[serde(skip_serializing_if = "is_default")]
    pub from: Option<Place>,
    /// To the right.
    pub x: i32,
    /// Downward.
    pub y: i32,
    /// 1 is life size.
    pub zoom: f32,
}

/// What the picture is narrowed to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Focus {
    /// An op, and how many edges from it.
    Within(Place, u32),
    /// All that an op is computed from.
    Backward(Place),
    /// All that is computed from an op.
    Forward(Place),
    /// The paths between two ops.
    Between(Place, Place),
}
