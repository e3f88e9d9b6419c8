//! Serialises an array of plain records as one run of bytes.

use bytemuck::{CheckedBitPattern, NoUninit};
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serializer};

pub fn serialize<T: NoUninit, S: Serializer>(records: &[T], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_bytes(bytemuck::cast_slice(records))
}

pub fn deserialize<'de, T: CheckedBitPattern, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<T>, D::Error> {
    let bytes = <&[u8]>::deserialize(deserializer)?;
    let mut records = Vec::with_capacity(bytes.len() / size_of::<T>());
    for record in bytes.chunks(size_of::<T>()) {
        records.push(bytemuck::checked::try_pod_read_unaligned(record).map_err(D::Error::custom)?);
    }
    Ok(records)
}
