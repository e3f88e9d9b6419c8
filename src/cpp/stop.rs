//! The ways in which reading or running C++ stops short.

use crate::source::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StopKind {
    /// The code may be right, but it needs something that the interpreter lacks.
    Unsupported,
    /// A compiled program would crash, fail an assertion or do something undefined.
    Fault,
    /// It went over a limit on steps, depth or memory.
    Limit,
}

/// `words` follow a subject such as "the pattern": "needs `f`, which is not defined".
#[derive(Clone, Debug)]
pub struct Stop {
    pub kind: StopKind,
    pub words: String,
    /// The innermost place in the user's own code.
    pub span: Option<Span>,
}

pub type Result<T> = std::result::Result<T, Box<Stop>>;

fn stop<T>(kind: StopKind, words: String) -> Result<T> {
    Err(Box::new(Stop { kind, words, span: None }))
}

#[cold]
pub fn unsupported<T>(words: impl Into<String>) -> Result<T> {
    stop(StopKind::Unsupported, words.into())
}

#[cold]
pub fn fault<T>(words: impl Into<String>) -> Result<T> {
    stop(StopKind::Fault, words.into())
}

#[cold]
pub fn over_limit<T>(words: impl Into<String>) -> Result<T> {
    stop(StopKind::Limit, words.into())
}

/// The span of built-in text, which the user cannot look at.
pub const NOWHERE: Span = Span { start: u32::MAX, end: u32::MAX };

pub trait Placed {
    /// Puts a stop at `span`, unless it has a place.
    fn at(self, span: Span) -> Self;
}

impl<T> Placed for Result<T> {
    fn at(mut self, span: Span) -> Self {
        if let Err(stop) = &mut self
            && span != NOWHERE
        {
            stop.span.get_or_insert(span);
        }
        self
    }
}
