//! Stepping through rewrites.
//!
//! `stepper` takes the page's commands, and keeps a `session` for the present reading and patterns. That moves along the
//! timeline. `step` works out what one step did, `status` lists the steps, and `report` tells of the selected op.
//! `checks` finds out whether the steps change what the IR computes, and `lines` stops a pattern at its lines of C++.
//! Without the cargo feature `full`, `viewer` takes the place of `stepper`.

mod checks;
mod gather;
mod lines;
mod pattern_text;
mod protocol;
mod report;
mod session;
mod settings;
mod status;
mod step;
#[cfg(feature = "full")]
mod stepper;
#[cfg(feature = "full")]
mod test;
#[cfg(not(feature = "full"))]
mod viewer;

pub use super::diff_line::DiffLine;
pub use protocol::*;
#[cfg(feature = "full")]
pub(super) use stepper::Stepper;
#[cfg(not(feature = "full"))]
pub(super) use viewer::Stepper;
