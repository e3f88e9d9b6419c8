//! The CRC-32 by which a link, and a step in it, is known to be the same.

/// flate2 has one too, whose tables would add 16 kB to the download up to the first graph.
pub(super) fn checksum(bytes: &[u8]) -> String {
    let shift = |crc: u32, _| (crc >> 1) ^ ((crc & 1) * 0xedb8_8320);
    let table: [u32; 256] = std::array::from_fn(|byte| (0..8).fold(byte as u32, shift));
    let crc = bytes.iter().fold(!0u32, |crc, &byte| (crc >> 8) ^ table[usize::from(crc as u8 ^ byte)]);
    format!("{:08x}", !crc)
}
