//! Permalinks and saved documents: one [`State`], as a URL fragment or as a file. docs/formats.md describes both.
//!
//! What one release writes, every later one must read: tests/link keeps samples. A new feature adds an optional field.
//!
//! ```
//! use irscope::link::{self, State};
//! let state = State::new("%0 = toy.constant : f32");
//! assert_eq!(link::from_fragment(&link::to_fragment(&state)), Ok(state));
//! ```

mod checksum;
pub mod html;
mod places;
mod replay;
mod state;

pub(crate) use places::Places;
pub(crate) use replay::{record, replay};
pub use state::{Breakpoints, Choice, Evaluation, Focus, History, Pass, Place, State, Stop, Viewport};

use std::fmt;
use std::io::Write;

use base64::Engine;
use base64::alphabet::URL_SAFE;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use flate2::write::DeflateEncoder;
use flate2::{Compression, Decompress, FlushDecompress, Status};
use serde::{Deserialize, Serialize};

use crate::source::MAX_INPUT_BYTES;
use checksum::checksum;

const VERSION: u32 = 1;
/// Some chat and mail programs cut a longer link.
pub const LONG_LINK: usize = 2_000;
/// Many servers and trackers refuse a longer one.
pub const OVERLONG_LINK: usize = 8_000;
/// Where `irscope-playground` serves, if that port is free.
pub const LOCAL_BASE: &str = "http://127.0.0.1:8080/";

/// Raw deflate has no checksum, so the JSON starts with one of all that follows it.
const CHECK: &[u8] = b"{\"check\":\"";
/// Lenient at the end, so that a cut is found by the inflater, which can tell it from damage.
const BASE64: GeneralPurpose = GeneralPurpose::new(
    &URL_SAFE,
    GeneralPurposeConfig::new()
        .with_encode_padding(false)
        .with_decode_allow_trailing_bits(true)
        .with_decode_padding_mode(DecodePaddingMode::Indifferent),
);

/// Why a link or a saved document does not open. It reads as the rest of a sentence about one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// Its end is missing.
    Cut,
    /// It is not what was written.
    Damaged,
    /// Of that version of the format.
    Newer(u32),
    /// It expands to more than [`MAX_INPUT_BYTES`].
    TooLarge,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Error::Cut => write!(f, "is cut short: its end is missing"),
            Error::Damaged => write!(f, "is damaged: some of its characters have changed"),
            Error::Newer(version) => {
                write!(f, "is from a newer irscope: it has format {version}, and this release reads {VERSION}")
            }
            Error::TooLarge => write!(f, "expands to more than the limit of {} MiB", MAX_INPUT_BYTES >> 20),
        }
    }
}

impl std::error::Error for Error {}

/// What follows the `#` of a permalink.
pub fn to_fragment(state: &State) -> String {
    // Neither a struct of plain fields nor writing to memory can fail.
    let json = serde_json::to_vec(state).unwrap_or_default();
    let fields = json.get(1..).unwrap_or_default();
    let mut encoder = DeflateEncoder::new(Vec::new(), Compression::best());
    _ = [CHECK, checksum(fields).as_bytes(), b"\",", fields].iter().try_for_each(|piece| encoder.write_all(piece));
    format!("v{VERSION}.{}", BASE64.encode(encoder.finish().unwrap_or_default()))
}

/// A permalink to the playground at `base`.
pub fn to_url(state: &State, base: &str) -> String {
    format!("{}#{}", base.split('#').next().unwrap_or(base), to_fragment(state))
}

/// Reads what follows the `#` of a permalink.
pub fn from_fragment(fragment: &str) -> Result<State, Error> {
    serde_json::from_slice(&json_of_fragment(fragment)?).map_err(|_| Error::Damaged)
}

/// The JSON of a link's [`State`], once it is known to be whole.
pub(crate) fn json_of_fragment(fragment: &str) -> Result<Vec<u8>, Error> {
    let (version, payload) = fragment.split_once('.').unwrap_or((fragment, ""));
    check_version(version.strip_prefix('v').and_then(|number| number.parse().ok()).ok_or(Error::Damaged)?)?;
    // A link often takes the punctuation after it along, or the dots of whatever cut it.
    let payload = payload.trim_end_matches("%E2%80%A6").trim_end_matches(['.', ',', ';', ')', '=', '…']).as_bytes();
    let whole_bytes = &payload[..payload.len() - usize::from(payload.len() % 4 == 1)];
    let json = inflate(&BASE64.decode(whole_bytes).map_err(|_| Error::Damaged)?, MAX_INPUT_BYTES)?;
    // A changed character can swap two letters throughout, so a missing checksum alone proves nothing.
    let is_whole = match json.strip_prefix(CHECK).and_then(|rest| rest.split_at_checked(8)) {
        Some((sum, rest)) => rest.strip_prefix(b"\",").is_some_and(|fields| checksum(fields).as_bytes() == sum),
        None => starts_with_field(&json, b"\"ir\""),
    };
    if is_whole { Ok(json) } else { Err(Error::Damaged) }
}

fn check_version(version: u32) -> Result<(), Error> {
    match version {
        0 => Err(Error::Damaged),
        1..=VERSION => Ok(()),
        _ => Err(Error::Newer(version)),
    }
}

fn inflate(packed: &[u8], limit: usize) -> Result<Vec<u8>, Error> {
    let mut inflater = Decompress::new(false);
    let mut out = Vec::new();
    loop {
        out.reserve_exact(out.len().max(1 << 16).min(limit + 1 - out.len()));
        let read = inflater.total_in();
        let written = out.len();
        match inflater.decompress_vec(&packed[read as usize..], &mut out, FlushDecompress::None) {
            Err(_) => return Err(Error::Damaged),
            Ok(_) if out.len() > limit => return Err(Error::TooLarge),
            Ok(Status::StreamEnd) => return Ok(out),
            Ok(_) if (read, written) == (inflater.total_in(), out.len()) => return Err(Error::Cut),
            Ok(_) => {}
        }
    }
}

/// The text of a saved document.
pub fn to_document(state: &State) -> String {
    #[derive(Serialize)]
    struct Saved<'a> {
        irscope: u32,
        #[serde(flatten)]
        state: &'a State,
    }
    serde_json::to_string_pretty(&Saved { irscope: VERSION, state }).unwrap_or_default() + "\n"
}

/// Whether `bytes` start as a saved document does.
pub fn is_document(bytes: &[u8]) -> bool {
    starts_with_field(bytes, b"\"irscope\"")
}

fn starts_with_field(json: &[u8], key: &[u8]) -> bool {
    json.trim_ascii_start().strip_prefix(b"{").is_some_and(|inside| inside.trim_ascii_start().starts_with(key))
}

/// Reads a saved document.
pub fn from_document(bytes: &[u8]) -> Result<State, Error> {
    #[derive(Deserialize)]
    struct Header {
        irscope: u32,
    }
    let classify = |error: serde_json::Error| if error.is_eof() { Error::Cut } else { Error::Damaged };
    if bytes.len() > MAX_INPUT_BYTES {
        return Err(Error::TooLarge);
    }
    check_version(serde_json::from_slice::<Header>(bytes).map_err(classify)?.irscope)?;
    serde_json::from_slice(bytes).map_err(classify)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn inflating_stops_at_the_limit() {
        let mut encoder = DeflateEncoder::new(Vec::new(), Compression::fast());
        encoder.write_all(&[b' '; 300_000]).unwrap();
        let packed = encoder.finish().unwrap();
        assert_eq!(inflate(&packed, 300_000).map(|bytes| bytes.len()), Ok(300_000));
        assert_eq!(inflate(&packed, 299_999), Err(Error::TooLarge));
    }
}
