//! What ops compute. Folding and the constraints of patterns share it.

mod arith;
mod constants;

pub(crate) use arith::CONSTANT;
pub use arith::fold;
pub(crate) use constants::{constant, elementwise};
