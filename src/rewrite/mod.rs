//! Runs rewrite patterns one step at a time, as MLIR's greedy and conversion drivers would. It knows no pattern language.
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
mod check;
mod cleanup;
mod commit;
mod conversion;
mod cse;
mod driver;
mod engine;
mod explanation;
mod inspection;
mod legalization_order;
mod loops;
mod pattern;
mod rewriter;
mod stage;
mod step;
mod timeline;
mod verify;
mod why;
mod worklist;

pub use bound::Bound;
pub(crate) use bound::value_text;
pub use check::Verdicts;
pub use explanation::{Binding, Explanation, Line, LineOf, Mismatch, Variable};
pub use inspection::Inspection;
pub(crate) use pattern::Order;
pub use pattern::{Action, Failure, Legality, Materialization, Pattern, PatternId, Patterns, Program, Runner};
pub use rewriter::{InsertionPoint, Mapping, Refusal, Rewriter};
pub(crate) use stage::Member;
pub use stage::{DriverKind, Stage};
pub use step::{End, EndKind, Move, Options, Skipped, Step, StepKind};
pub use timeline::{Progress, Timeline};
pub use why::{Outcome, Verdict};
