//! The CRC-32 by which a link, and a step in it, is known to be the same.

pub(super) fn checksum(bytes: &[u8]) -> String {
    let mut crc = flate2::Crc::new();
    crc.update(bytes);
    format!("{:08x}", crc.sum())
}
