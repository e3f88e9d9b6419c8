//! The one facade of the core. The command line and the JavaScript API call [`batch`], which does a whole job at once.
//! The worker holds a [`Workspace`], which answers the page's [`Request`]s.
//!
//! A workspace has three parts:
//!
//! - The `Snapshot` is the text, its IR and the dialect tables, with a revision. It is read-only. Only the `Store`
//!   around it makes another, so whatever is kept under a revision never needs to be thrown away by hand.
//! - The `view` is how that IR is looked at: the selection, folds and focus, from which the picture follows.
//! - The features (`explore`, `stepping`, `passes`, `running`, `reproducer`) each own their state, in a folder of their own. To add one,
//!   implement `Feature` and name it in the list in `features.rs`.
//!
//! A request changes some of these, and `reply` then tells the page what differs from what it last heard. Offsets in
//! messages are UTF-16 offsets into the text that the editor shows; everywhere else they are bytes.

pub mod batch;
mod cache;
mod context;
mod diff_line;
mod dispatch;
pub mod explore;
mod feature;
mod features;
mod inspector;
mod kind;
mod labels;
mod messages;
#[cfg(feature = "full")]
mod ods;
mod open;
mod packed;
pub mod passes;
mod reply;
pub mod reproducer;
pub mod running;
pub mod sharing;
mod sizes;
mod snapshot;
pub mod stepping;
mod tables;
mod targets;
mod text_map;
mod view;

pub use dispatch::{NeedsTables, Workspace};
pub use features::{Request, Response};
pub use inspector::{Attribute, Inspection, Row, Section};
pub use kind::{FileKind, HEAD_BYTES, file_stem};
pub use messages::{Camera, Drawing, Finder, Link, Marks, Pick, Problem, TextKind, TextMark};
pub use sizes::{Sizes, Total};
