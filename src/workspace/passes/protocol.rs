//! What the page asks of a pass log, and what it is told. Steps are the runs of passes, counted from 1.

use serde::{Deserialize, Serialize};

use crate::layout::Target;
use crate::workspace::diff_line::DiffLine;
use crate::workspace::feature;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Command {
    Go(usize),
    /// To the next step that the filter lets through, or the one before.
    Next {
        backward: bool,
    },
    Filter(Filter),
    /// Compares each step with this one, or again with what its pass started from.
    CompareWith(Option<usize>),
    /// Compares the same two steps the other way round.
    Swap,
    /// Finds the steps at which the hits of the search, or else the selected op, come and go.
    Trace,
    /// Makes the IR of this step the user's text.
    Adopt,
    /// Surveys some more runs. Send it while [`Status::surveyed`] is less than [`Status::steps`].
    Resume,
    /// Looks for the first pass that changes the result, or does the next slice of that. Send it again while
    /// [`Bisected::conclusion`] is `None`.
    Bisect,
    /// Ends that, and forgets what it has found.
    EndBisection,
}

impl feature::Command for Command {
    fn supersedes(&self, earlier: &Self) -> bool {
        matches!((earlier, self), (Command::Go(_), Command::Go(_)))
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Filter {
    /// Each word must be in the pass's name or flag; one with an `@`, in its anchor.
    pub words: String,
    pub hides_unchanged: bool,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Status {
    pub step: usize,
    pub steps: usize,
    pub surveyed: usize,
    pub base: Option<usize>,
    /// Those around the present one that the filter lets through, and how many it lets through in all.
    pub rows: Vec<RunRow>,
    pub listed: usize,
    pub detail: Detail,
    pub chart: Chart,
    pub trace: Option<Trace>,
    pub bisected: Option<Bisected>,
}

/// How far the search for the first pass that changes the result is.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Bisected {
    /// How many states of the log have been compared, and how many slices that has taken.
    pub compared: usize,
    pub slices: usize,
    pub conclusion: Option<String>,
    /// Of the counterexample: each input as `%x = 1`, and the function with all inputs as they can be evaluated.
    pub inputs: Vec<String>,
    pub evaluation: Option<(String, Vec<String>)>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct RunRow {
    pub step: usize,
    pub name: String,
    pub flag: String,
    /// Such as `@main`, or empty for the whole module.
    pub anchor: String,
    pub failed: bool,
    /// Ops added, removed and altered. The outer `None` is for a run that is not surveyed yet.
    pub counts: Option<Option<[usize; 3]>>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Detail {
    pub row: RunRow,
    /// If the step is a file, the name of the one that it is compared with.
    pub compared_file: Option<String>,
    /// What the log lacks for this step.
    pub gaps: Vec<String>,
    /// What the compiler printed before the dump.
    pub messages: String,
    pub counts: Option<[usize; 3]>,
    /// The first of the ops that differ.
    pub rows: Vec<ChangeRow>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ChangeRow {
    /// Before and after.
    pub lines: [Option<DiffLine>; 2],
    /// Such as `moved` or `attribute axis: 0 → 1`.
    pub how: String,
    pub target: Option<Target>,
    /// How many ops it tells of: its own, and those inside that the text leaves implicit.
    pub ops: usize,
}

/// The number of ops of the commonest dialects, at steps spread over the log.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Chart {
    pub dialects: Vec<String>,
    pub bars: Vec<(usize, Vec<usize>)>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Trace {
    /// The search, or the op's name.
    pub subject: String,
    /// Such as `Made by`, each with its step.
    pub events: Vec<(String, RunRow)>,
}
