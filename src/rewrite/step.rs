//! One entry of the history, and the ways in which a run ends.

use serde::{Deserialize, Serialize};

use super::pattern::PatternId;
use super::rewriter::Deferred;
use crate::analysis::Finding;
use crate::ir::{Edit, OpId};
use crate::source::Span;

/// What a step does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum StepKind {
    /// That pattern is applied.
    Pattern(PatternId),
    /// An unused op without effects is erased.
    Dead,
    /// The blocks of an op that no branch leads to are erased.
    Unreachable,
    /// An op on constants is computed, or one that changes nothing gives way to its operand.
    Fold,
    /// A pure op gives way to an equal one.
    Cse,
    /// A dialect conversion ends: the ops that it has replaced go, and casts are made where types still differ.
    Commit,
}

impl StepKind {
    /// `pattern`, `dead`, `fold`, `cse` or `commit`.
    pub fn word(self) -> &'static str {
        match self {
            StepKind::Pattern(_) => "pattern",
            StepKind::Dead | StepKind::Unreachable => "dead",
            StepKind::Fold => "fold",
            StepKind::Cse => "cse",
            StepKind::Commit => "commit",
        }
    }

    /// `None` for the driver's own steps.
    pub fn pattern(self) -> Option<PatternId> {
        if let StepKind::Pattern(id) = self { Some(id) } else { None }
    }
}

/// A step that could be taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Move {
    /// What it would do.
    pub kind: StepKind,
    /// Where.
    pub root: OpId,
}

/// A step that was taken. It keeps its edits, and nothing else of the IR.
#[derive(Debug)]
#[non_exhaustive]
pub struct Step {
    /// What it did.
    pub kind: StepKind,
    /// Where.
    pub root: OpId,
    /// Picked by hand, not by the driver.
    pub manual: bool,
    /// The root first.
    pub matched: Vec<OpId>,
    /// The ops that it made.
    pub created: Vec<OpId>,
    /// Without the ops that were inside them.
    pub erased: Vec<OpId>,
    /// Patterns of the same benefit that match here too, where MLIR's choice among them is not defined.
    pub tied_with: Box<[PatternId]>,
    /// What it has newly broken.
    pub problem: Option<Box<Finding>>,
    /// Its place among [`Patterns::stages`](super::Patterns::stages).
    pub stage: usize,
    pub(super) edits: Vec<Edit>,
    pub(super) deferred: Option<Box<Deferred>>,
}

impl Step {
    /// Whether only a dialect's own verifier could tell that its `problem` is one.
    pub(crate) fn is_doubtful(&self) -> bool {
        self.problem.as_deref().is_some_and(Finding::is_doubtful)
    }
}

/// A pattern that could not be run to its end at some op, since it came to something that irscope lacks.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Skipped {
    /// Which one.
    pub pattern: PatternId,
    /// Where.
    pub op: OpId,
    /// The place in the patterns that it came to.
    pub span: Span,
    /// What is lacking, in words that follow the pattern's name.
    pub reason: String,
}

/// The ways in which a run ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum EndKind {
    /// Nothing matches any more.
    Done,
    /// The last of ten sweeps still changed something. MLIR stops there too, and keeps the IR.
    Sweeps,
    /// Patterns undo each other.
    Loop,
    /// It reached a limit of docs/limits.md.
    Limit,
    /// A step could not be made, and was rolled back.
    Refused,
    /// A dialect conversion cannot legalize an op.
    Illegal,
}

/// Why a run goes no further.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct End {
    /// Which way.
    pub kind: EndKind,
    /// In words, with the patterns at fault.
    pub message: String,
    /// The place to blame in the patterns.
    pub span: Option<Span>,
    /// The op to look at in the last state.
    pub op: Option<OpId>,
}

impl EndKind {
    /// Whether a compiler would hang or crash here.
    pub fn is_failure(self) -> bool {
        !matches!(self, EndKind::Done | EndKind::Sweeps)
    }
}

/// The switches of the driver.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Options {
    /// Compute ops on constants, and drop those that change nothing.
    pub fold: bool,
    /// Merge pure ops that are equal.
    pub cse: bool,
    /// The most steps that a run takes.
    pub limit: usize,
    /// The names of patterns that are switched off.
    pub disabled: Vec<String>,
}

impl Default for Options {
    fn default() -> Self {
        Options { fold: false, cse: false, limit: 100_000, disabled: Vec::new() }
    }
}
