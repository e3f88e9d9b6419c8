//! A few ops as a valid file of their own, and a pattern's work on them as a lit test.
//!
//! `cut` decides which ops can stand together, and `slicer` writes them. `shrink` looks for the fewest on which a pattern
//! still does the same, and `lit` makes a test of those.

mod copier;
mod cut;
#[cfg(feature = "full")]
mod lit;
mod rename;
#[cfg(feature = "full")]
mod shrink;
mod slicer;
mod text;

pub use copier::Command;
pub(super) use copier::Copier;
pub use cut::within_reach;
#[cfg(feature = "full")]
pub use lit::{TestMaker, beside_test, quoted_argument};
pub use slicer::slice;
pub(super) use text::{alias_definitions, op_text};
