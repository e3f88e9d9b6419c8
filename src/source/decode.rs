//! The bytes of a file to text.

use super::{Diagnostic, Span};
use flate2::read::MultiGzDecoder;
use std::borrow::Cow;
use std::io::Read;

/// The most input that is read, before and after gunzip.
pub const MAX_INPUT_BYTES: usize = 256 << 20;

/// The most invalid bytes that get a warning each.
const MAX_INVALID_BYTES: usize = 100;

pub(super) const GZIP: &[u8] = b"\x1f\x8b";

/// The page has the browser's, and leaves what that cannot unpack to the full worker.
const HAS_GUNZIP: bool = cfg!(feature = "full") || !cfg!(feature = "web");

/// Files that people take for MLIR text: where the signature stands, the signature, and what to say.
const BINARY_FORMATS: &[(usize, &[u8], &str)] = &[
    (0, b"ML\xefR", "this is MLIR bytecode, where text is needed; convert it with `irscope print FILE`"),
    (0, b"BC\xc0\xde", "this is LLVM bitcode, not MLIR; convert it with `mlir-translate --import-llvm FILE`"),
    (
        4,
        b"TFL3",
        "this is a TFLite flatbuffer, not MLIR; convert it with `flatbuffer_translate --tflite-flatbuffer-to-mlir FILE`",
    ),
    (
        0,
        b"\x03\x02\x23\x07",
        "this is a SPIR-V binary, not MLIR; convert it with `mlir-translate --no-implicit-module --deserialize-spirv FILE`",
    ),
    (0, b"PK\x03\x04", "this is a zip archive, not MLIR text; unpack it with `unzip FILE`"),
    (0, b"\x28\xb5\x2f\xfd", "this is compressed with zstd; unpack it with `zstd -d FILE`"),
    (0, b"\xfd7zXZ\0", "this is compressed with xz; unpack it with `xz -d FILE`"),
    (4, b"1AY&SY", "this is compressed with bzip2; unpack it with `bzip2 -d FILE`"),
    (257, b"ustar", "this is a tar archive, not MLIR text; unpack it with `tar -xf FILE`"),
];

const UNKNOWN_BINARY: &str = "this is a binary file, or UTF-16 without a byte order mark. Save a text as UTF-8; \
    import a model first, as with `tf-mlir-translate --graphdef-to-mlir FILE` or `iree-import-onnx FILE`";

/// The text of a file: unpacked if it is gzip, and read as UTF-8 unless it starts with the byte order mark of UTF-16.
///
/// What could be recovered is always returned. With an error it may be nothing.
pub fn decode(bytes: Vec<u8>) -> (String, Vec<Diagnostic>) {
    let (bytes, mut diagnostics) = unpack(bytes.into());
    let text = to_text(&bytes);
    if let Some(message) = binary_format(&bytes, &text) {
        return (String::new(), vec![Diagnostic::error(Span::default(), message)]);
    }
    if matches!(text, Cow::Owned(_)) {
        diagnostics.extend(invalid_bytes(&text));
    }
    if !text.contains('\n') && text.trim_end().contains('\r') {
        let message = "the lines end with a carriage return alone; save the file with LF or CRLF line ends";
        diagnostics.push(Diagnostic::error(Span::default(), message));
    }
    // Most files are their own text, and a copy would double the memory that a large one takes.
    if matches!(text, Cow::Borrowed(same) if same.len() == bytes.len()) {
        return (String::from_utf8(bytes.into_owned()).unwrap_or_default(), diagnostics);
    }
    (text.into_owned(), diagnostics)
}

pub(crate) fn is_gzip(bytes: &[u8]) -> bool {
    bytes.starts_with(GZIP)
}

/// The bytes after gunzip, if they need it. Of too many, none are left.
pub(crate) fn unpack(bytes: Cow<[u8]>) -> (Cow<[u8]>, Vec<Diagnostic>) {
    let mut diagnostics = Vec::new();
    let bytes = if HAS_GUNZIP && is_gzip(&bytes) { gunzip(&bytes, &mut diagnostics).into() } else { bytes };
    if bytes.len() > MAX_INPUT_BYTES {
        return (Cow::default(), vec![Diagnostic::error(Span::default(), too_large())]);
    }
    (bytes, diagnostics)
}

/// With the standard library's decoders. `encoding_rs` would add 125 kB, gzipped, to each of the site's two modules.
fn to_text(bytes: &[u8]) -> Cow<'_, str> {
    let utf16 = |body: &[u8], unit: fn([u8; 2]) -> u16| {
        // A last byte that is alone becomes half a surrogate pair, and so is replaced.
        let units = body.chunks(2).map(|pair| pair.try_into().map_or(0xd800, unit));
        String::from_utf16_lossy(&units.collect::<Vec<_>>()).into()
    };
    match bytes {
        [0xff, 0xfe, body @ ..] => utf16(body, u16::from_le_bytes),
        [0xfe, 0xff, body @ ..] => utf16(body, u16::from_be_bytes),
        [0xef, 0xbb, 0xbf, body @ ..] | body => String::from_utf8_lossy(body),
    }
}

/// A warning at each place where [`decode`] has replaced bytes.
pub(crate) fn invalid_bytes(text: &str) -> impl Iterator<Item = Diagnostic> {
    let message = "this byte is not valid in the file's encoding, and is read as U+FFFD; save the file as UTF-8";
    let places = text.match_indices(char::REPLACEMENT_CHARACTER).take(MAX_INVALID_BYTES);
    places.map(move |(at, mark)| Diagnostic::warning(Span::new(at, at + mark.len()), message))
}

fn gunzip(packed: &[u8], diagnostics: &mut Vec<Diagnostic>) -> Vec<u8> {
    let mut bytes = Vec::new();
    if let Err(error) = MultiGzDecoder::new(packed).take(MAX_INPUT_BYTES as u64 + 1).read_to_end(&mut bytes) {
        diagnostics.push(Diagnostic::error(Span::default(), format!("the gzip data is truncated or damaged: {error}")));
    }
    bytes
}

/// What to say of input over [`MAX_INPUT_BYTES`].
pub fn too_large() -> String {
    format!("the input is larger than the limit of {} MiB", MAX_INPUT_BYTES >> 20)
}

/// What to say of `bytes`, which read as `text`, if they are no text at all.
fn binary_format(bytes: &[u8], text: &str) -> Option<&'static str> {
    let head = || text.chars().take(4096);
    let controls = head().filter(|c| matches!(c, '\0'..'\t' | '\x0e'..'\x1b')).count();
    let is_binary = controls > 0 || head().any(|c| c == char::REPLACEMENT_CHARACTER);
    let signed =
        |(at, signature, _): &&(usize, &[u8], &str)| bytes.get(*at..).is_some_and(|b| b.starts_with(signature));
    let known = BINARY_FORMATS.iter().find(signed).filter(|_| is_binary).map(|(_, _, message)| *message);
    known.or((controls * 32 > head().count()).then_some(UNKNOWN_BINARY))
}
