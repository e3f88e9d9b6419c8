//! What a comparison has found.

use std::fmt;
use std::rc::Rc;

use crate::eval::data::{Stop, Value};
use crate::eval::record::Record;
use crate::ir::{OpId, ValueId};

/// What a comparison has found.
#[derive(Clone, Debug)]
pub enum Verdict {
    /// No input that was tried shows a difference.
    Same {
        /// How many were tried on which the first program is defined. 0 if there was no value to compare.
        inputs: u64,
        /// Whether there are no others.
        are_all: bool,
    },
    /// Results differ, but by no more than rounding explains.
    Rounding {
        /// How many were tried.
        inputs: u64,
        /// The largest error, in words.
        error: String,
    },
    /// An input shows a difference.
    Differs(Rc<Counterexample>),
    /// With the op at fault, if there is one, and whether that is in the second program.
    NotChecked(Stop, bool),
}

/// An input on which two programs differ.
#[derive(Clone, Debug)]
pub struct Counterexample {
    /// One for each input that either program has.
    pub inputs: Vec<Input>,
    /// What differs, such as `%r is 0 before and -1 after`.
    pub difference: String,
    /// The value that differs, in each program.
    pub outputs: [Option<ValueId>; 2],
    /// The op at which the second program fails, if it does.
    pub failing_op: Option<OpId>,
    /// Whether the inputs are the arguments of a public function. If not, the program may never give them these values.
    pub is_reachable: bool,
    /// The values in each program.
    pub records: [Record; 2],
}

/// One input of a counterexample.
#[derive(Clone, Debug)]
pub struct Input {
    /// Such as `%x`.
    pub name: String,
    /// What it holds.
    pub value: Value,
}

impl Verdict {
    /// `same`, `rounding`, `differs` or `not-checked`.
    pub fn word(&self) -> &'static str {
        match self {
            Verdict::Same { .. } => "same",
            Verdict::Rounding { .. } => "rounding",
            Verdict::Differs(_) => "differs",
            Verdict::NotChecked(..) => "not-checked",
        }
    }

    /// `None` unless it differs.
    pub fn counterexample(&self) -> Option<&Rc<Counterexample>> {
        if let Verdict::Differs(counterexample) = self { Some(counterexample) } else { None }
    }

    /// Of two verdicts, the one with the greater rank is the more worth telling.
    pub fn rank(&self) -> u8 {
        match self {
            Verdict::Same { .. } => 0,
            Verdict::Rounding { .. } => 1,
            Verdict::NotChecked(..) => 2,
            Verdict::Differs(_) => 3,
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Verdict::Same { inputs: 0, .. } => f.write_str("changes no value that is used"),
            Verdict::Same { inputs: 1, .. } => f.write_str("no difference in 1 input"),
            Verdict::Same { inputs, are_all: true } => write!(f, "no difference in all {inputs} inputs"),
            Verdict::Same { inputs, .. } => write!(f, "no difference in {inputs} inputs"),
            Verdict::Rounding { inputs, error } => {
                write!(f, "differs by rounding: the largest error in {inputs} inputs is {error}")
            }
            Verdict::Differs(it) if it.is_reachable => write!(f, "differs: {}", it.difference),
            Verdict::Differs(it) => write!(f, "differs, assuming free inputs: {}", it.difference),
            Verdict::NotChecked(stop, _) => write!(f, "not checked: {}", stop.message),
        }
    }
}
