//! The structural difference of two pieces of IR. Names of values and blocks, locations and spelling do not count.
//!
//! `fingerprint` makes ops of separate readings comparable, `matching` pairs them, `changes` finds
//! what differs between the partners, and `describe` puts that in words.

mod align;
mod changes;
mod definitions;
mod describe;
mod fingerprint;
mod matching;
mod op_map;
mod repair;
mod side;

pub use changes::Diff;
pub use describe::{Difference, Row, Word};
pub use side::Side;
