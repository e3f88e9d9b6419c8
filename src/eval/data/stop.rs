//! Why an evaluation ends without a result.

use crate::ir::OpId;

/// The ways in which an evaluation stops.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StopKind {
    /// irscope does not know what the op computes.
    Unsupported,
    /// The program has undefined behaviour, or an error such as shapes that do not fit.
    Undefined,
    /// An assertion of the program fails.
    Assertion,
    /// It reached a limit of docs/limits.md.
    Limit,
}

/// An evaluation that has no result.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stop {
    /// Which way.
    pub kind: StopKind,
    /// In words. With an op, they begin with its name.
    pub message: String,
    /// The op at fault.
    pub op: Option<OpId>,
}

pub type Done<T = ()> = Result<T, Stop>;

impl Stop {
    pub(crate) fn new(kind: StopKind, message: impl Into<String>) -> Self {
        Stop { kind, message: message.into(), op: None }
    }

    /// Blames `op`, unless one inside it is blamed already.
    pub(crate) fn at(self, op: OpId, name: &str) -> Self {
        match self.op {
            Some(_) => self,
            None => Stop { message: format!("{name} {}", self.message), op: Some(op), ..self },
        }
    }
}

pub fn unsupported(words: impl Into<String>) -> Stop {
    Stop::new(StopKind::Unsupported, words)
}

pub fn undefined(words: impl Into<String>) -> Stop {
    Stop::new(StopKind::Undefined, words)
}

pub fn limit(words: impl Into<String>) -> Stop {
    Stop::new(StopKind::Limit, words)
}

/// What an op requires of its operands.
pub fn ensure(holds: bool, otherwise: &str) -> Done {
    if holds { Ok(()) } else { Err(undefined(otherwise)) }
}
