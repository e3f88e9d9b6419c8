//! Bytes to text (encodings, log prefixes, fences, parts of a file), spans and diagnostics.
//!
//! ```
//! let (text, problems) = irscope::source::decode(b"\xff\xfet\0.\0a\0".to_vec());
//! assert_eq!((text.as_str(), problems.len()), ("t.a", 0));
//! ```

mod bytecode;
mod clean;
mod decode;
mod diagnostic;
mod files;
mod foreign;
mod include;
mod parts;
mod position;
mod suggest;
mod words;

pub(crate) use bytecode::{bytecode_in, is_bytecode};
pub(crate) use clean::{clean, is_caret_line, is_diagnostic, unstyled, without_other_output, without_prefixes};
pub(crate) use decode::is_gzip;
pub use decode::too_large;
pub use decode::{MAX_INPUT_BYTES, decode};
pub(crate) use decode::{invalid_bytes, unpack};
pub use diagnostic::{Diagnostic, Severity};
pub use files::{File, Files, Include, Source};
pub(crate) use foreign::foreign_format;
pub(crate) use include::{find_included, included_paths};
pub(crate) use parts::{dump_header, split_parts};
pub(crate) use position::Utf16Offsets;
pub use position::{LineIndex, Position, Span};
pub(crate) use suggest::did_you_mean;
pub(crate) use words::{count, listed, shortened};
