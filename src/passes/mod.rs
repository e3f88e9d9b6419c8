//! The index of a pass log, and the module at each of its steps. docs/passes.md has the rules.
//!
//! Nothing is parsed to make the index: dumps, and the ops with symbols in them, are found by the indentation that
//! MLIR prints. Only [`Survey`], a trace and whoever shows a step read any IR.
//!
//! `dump` finds the dumps, `placement` says which op of the program each one shows, `runs` pairs them into runs of
//! passes, and `rebuild` puts the program together as it was at any point.
//!
//! ```
//! let text = "// -----// IR Dump After CSE (cse) //----- //\nmodule {\n}\n";
//! let log = irscope::passes::Log::new(text.into(), 1).unwrap();
//! assert_eq!(log.runs()[0].flag, "cse");
//! assert_eq!(log.module(&log.runs()[0]), "module {\n}\n");
//! ```

mod anchor;
mod bisect;
mod dump;
mod failure;
mod files;
mod header;
mod lines;
mod log;
mod messages;
mod outline;
mod placement;
mod program;
mod rebuild;
mod restart;
mod runs;
mod schedule;
mod similarity;
mod survey;
mod trace;

pub use anchor::{Anchor, anchored};
pub use bisect::Bisection;
pub use failure::culprit;
pub use files::join;
pub use log::Log;
pub use runs::{Outcome, Run};
pub use survey::{Effect, Survey};
pub use trace::{Event, EventKind, trace_hits, trace_op};

pub(crate) use anchor::dumped_op;
pub(crate) use log::{FEWEST_DUMPS, may_be_log};
pub(crate) use survey::is_fully_read;
