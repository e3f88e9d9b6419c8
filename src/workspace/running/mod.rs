//! Evaluating a function, and showing its values or those of a counterexample.
//!
//! `runner` keeps an evaluation that fits the snapshot. `present` turns values into labels and rows.

mod present;
mod protocol;
mod runner;

pub use protocol::*;
pub(super) use runner::Runner;
