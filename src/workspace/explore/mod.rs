//! Questions about the IR as it is shown: find, follow, narrow, and names in the editor.

mod explorer;
mod names;
mod protocol;
mod search;
mod summary;
mod trail;

pub use super::inspector::Details;
pub use super::view::{ColorBy, Count};
pub(super) use explorer::Explorer;
pub use protocol::{Answer, Focused, Narrowing, Overlay, Question, Scopes, Stop, Summary, Trail};
