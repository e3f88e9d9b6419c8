//! Whether two pieces of IR compute the same: the functions of two texts, or what a rewrite step took out and put in.
//!
//! This is testing, and proves nothing. `site` and `functions` make a `pair` of programs. `search` draws inputs for it, a
//! `trial` judges each, and `shrink` simplifies one that shows a difference.

mod check;
mod functions;
mod pair;
mod search;
mod shrink;
mod site;
mod trial;
mod verdict;

pub use check::Check;
pub use functions::{check_functions, common_functions};
pub use search::Effort;
pub(crate) use site::{Change, check_change};
pub use verdict::{Counterexample, Input, Verdict};
