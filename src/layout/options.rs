//! The switches of the picture.

use serde::{Deserialize, Serialize};

/// How to draw. The simplifications that keep a real graph readable are on by default.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Options {
    /// Show constants, and their broadcasts, as chips on their users.
    pub chips: bool,
    /// Show long edges, and those of a value with very many users, as named stubs.
    pub stubs: bool,
    /// Put the arguments of a function just above their first use, not in a row at the top.
    pub arguments_at_first_use: bool,
    /// Show an op that only wraps another as that other.
    pub unwrap: bool,
    /// Show each block as its text, and only branches as edges.
    pub control_flow: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self { chips: true, stubs: true, arguments_at_first_use: true, unwrap: true, control_flow: false }
    }
}
