//! What the inspector says of an op, a value or a use. It follows from the snapshot and the selection alone.

mod details;
mod protocol;
mod rows;

pub use protocol::{Attribute, Details, Inspection, Row, Section};
pub(super) use rows::inspect;
