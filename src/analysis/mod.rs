//! Read-only questions about the IR. A rule is applied only where a dialect table states it.
//!
//! ```
//! use irscope::analysis::{Diff, Side};
//!
//! let read = |text: &str| irscope::syntax::parse(text.into(), &Default::default());
//! let (old, new) = (read("%a = my.make\nmy.log %a\nmy.use %a"), read("%b = my.make\nmy.use %b"));
//! let diff = Diff::new(Side::parts(&old).next().unwrap(), Side::parts(&new).next().unwrap());
//! assert_eq!(diff.changes.counts(), [0, 1, 0]);
//! ```

mod arguments;
mod arithmetic;
mod diff;
mod dominance;
mod effects;
mod links;
mod names;
mod sharding;
mod symbols;
mod trail;
mod types;
mod verify;

pub use crate::dialect::broadcast;
pub use arguments::{argument_attrs, argument_name};
pub use arithmetic::{arithmetic, arithmetic_text};
pub use diff::{Diff, Difference, Row, Side, Word};
pub(crate) use dominance::{Dominance, Violation, reachable_blocks};
pub use effects::{Effects, effects};
pub(crate) use effects::{is_dead, is_removable};
pub(crate) use names::symbols_named_in;
pub use names::{Named, named_at, rename};
pub use sharding::{resharding, sharding, sharding_text};
pub(crate) use symbols::wrapped_callee;
pub use symbols::{Reference, Symbols, symbol_name};
pub use trail::{Access, Fate, Hop, TrailOptions, access, trail, trail_of_inputs};
pub use types::{Broadcast, explain_broadcast, explain_type, size_in_bytes};
pub(crate) use types::{bytes_text, conversion, is_dynamic, is_memory};
pub(crate) use verify::verify_signature;
pub use verify::{Finding, verify};
