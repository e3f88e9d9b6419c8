//! Tells MLIR bytecode from other files. `syntax` reads it.

use super::decode::GZIP;
use flate2::read::MultiGzDecoder;
use std::io::Read;

const MAGIC: &[u8; 4] = b"ML\xefR";

/// Whether the file is bytecode, perhaps gzipped, or an `Exported` that JAX has serialized.
pub(crate) fn is_bytecode(bytes: &[u8]) -> bool {
    let mut head = [0; MAGIC.len()];
    let is_packed = bytes.starts_with(GZIP) && MultiGzDecoder::new(bytes).read_exact(&mut head).is_ok();
    is_packed && head == *MAGIC || bytecode_in(bytes).is_some()
}

/// The bytecode that a file is or holds.
pub(crate) fn bytecode_in(bytes: &[u8]) -> Option<&[u8]> {
    [Some(bytes), exported_module(bytes)].into_iter().flatten().find(|bytes| bytes.starts_with(MAGIC))
}

/// The field `mlir_module_serialized`, if `bytes` are the flatbuffer of a `jax.export.Exported`.
fn exported_module(bytes: &[u8]) -> Option<&[u8]> {
    /// Where the table of offsets has that field.
    const SLOT: usize = 30;
    let word = |at: usize| Some(u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?));
    let half = |at: usize| Some(usize::from(u16::from_le_bytes(*bytes.get(at..)?.first_chunk()?)));
    let follow = |at: usize| at.checked_add(word(at)? as usize);
    let root = follow(0)?;
    let offsets = root.checked_add_signed((word(root)? as i32 as isize).checked_neg()?)?;
    half(offsets).filter(|&length| length > SLOT)?;
    let vector = follow(root + half(offsets + SLOT)?)?;
    let length = word(vector)? as usize;
    bytes.get(vector + 4..)?.get(..length)
}
