//! Stepping through a pass log. The user's text stays the log; the IR of a step is read when it is shown.

mod bisecting;
mod browser;
mod comparison;
mod list;
mod present;
mod protocol;

pub(super) use browser::LogBrowser;
pub use protocol::*;
