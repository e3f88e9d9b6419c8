//! Runs rewrite patterns one step at a time, as MLIR's greedy driver would run them. It knows no pattern language.
//!
//! [`Patterns`] come from a front end in [`patterns`](crate::patterns). A [`Timeline`] runs them on an
//! [`Ir`](crate::ir::Ir): each attempt records reversible edits, which are undone if it fails and are the history if it
//! is kept.
//!
//! ```
//! use irscope::rewrite::{Options, Patterns, Timeline};
//! let dialects = irscope::dialect::Dialects::default();
//! let patterns = Patterns::compile("Pattern Drop => erase op<toy.debug>;", &dialects);
//! let mut ir = irscope::syntax::parse(r#""toy.debug"() : () -> ()"#.into(), &dialects).ir;
//! let mut timeline = Timeline::new(&mut ir, &dialects, patterns.into(), Options::default());
//! while timeline.step(&mut ir) {}
//! assert_eq!(timeline.title(timeline.steps()[0].kind), "Drop");
//! ```

mod bound;
mod cleanup;
mod cse;
mod driver;
mod engine;
mod explanation;
mod loops;
mod pattern;
mod rewriter;
mod step;
mod timeline;
mod verify;
mod why;
mod worklist;

pub use bound::Bound;
pub(crate) use bound::value_text;
pub use explanation::{Binding, Explanation, LineOf, Mismatch};
pub(crate) use pattern::Order;
pub use pattern::{Failure, Pattern, PatternId, Patterns, Program, Runner};
pub use rewriter::{InsertionPoint, Mapping, Refusal, Rewriter};
pub use step::{End, EndKind, Move, Options, Skipped, Step, StepKind};
pub use timeline::{Progress, Timeline};
pub use why::{Outcome, Verdict};
