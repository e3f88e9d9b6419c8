//! A document on its way out, as a link, a file or a picture, and on its way back in.
//!
//! The page knows the texts and options, and the workspace knows the step and the places. So the page starts a
//! [`State`](crate::link::State), and [`Transfer::Capture`] completes it. A link comes in two moves,
//! [`Transferred::Opened`] and then [`Transfer::Restore`], so that the page has the texts even if reading them ends the
//! worker.

mod excerpt;
mod export;
mod places;
mod protocol;
mod transfer;

pub use protocol::{Export, Format, OpViewport, Purpose, Transfer, Transferred};
pub(super) use transfer::handle;
pub(crate) use transfer::opened;
