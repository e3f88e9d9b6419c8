//! What the page asks of an evaluation, and what it is told.

use serde::{Deserialize, Serialize};

pub use crate::link::Evaluation;
use crate::workspace::feature;
use crate::workspace::messages::Link;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Command {
    /// Evaluates that from now on, whenever the IR changes; or nothing any more.
    Set(Option<Evaluation>),
    /// Does another slice of the work. Send it while [`Status::progress`] is set.
    Resume,
    Stop,
}

impl feature::Command for Command {
    fn supersedes(&self, earlier: &Self) -> bool {
        matches!((earlier, self), (_, Command::Set(_)) | (Command::Resume, _))
    }
}

#[derive(Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Update {
    Status(Box<Status>),
    /// What the selected op takes and gives, or the selected value holds.
    Selected(Vec<ValueRow>),
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Status {
    /// The names of those that can be evaluated, and of the one that is.
    pub functions: Vec<String>,
    pub function: String,
    /// The first few, and how many there are.
    pub arguments: Vec<Argument>,
    pub argument_count: usize,
    /// While it runs: at which op of the function's body, of how many.
    pub progress: Option<(usize, usize)>,
    pub results: Vec<ValueRow>,
    /// Why there are no results, with the op at fault.
    pub stop: Option<(String, Option<Link>)>,
    pub first_nan: Option<Link>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Argument {
    pub name: String,
    pub ty: String,
    /// The start of the value that it got.
    pub value: String,
    /// What is wrong with the text that was given for it.
    pub problem: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ValueRow {
    pub name: String,
    /// Its numbers, or the first of them.
    pub text: String,
    /// Such as `the last of 4`.
    pub note: String,
    pub heat: Option<HeatMap>,
}

/// A tensor as a small picture. Its last dimension runs across, and all others down. A cell may stand for many elements.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct HeatMap {
    pub columns: usize,
    /// Row by row, in hundredths of the greatest magnitude; `None` where there is a NaN or poison.
    pub cells: Vec<Option<i8>>,
    /// Its shape and range, in words.
    pub summary: String,
}
