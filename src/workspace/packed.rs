//! Sends a part of a message as one run of bytes. Reading that takes far less code and time than JavaScript objects do.
//!
//! Fields go by position, so this is not for a type that leaves some out, as those of `link` do.

use serde::de::DeserializeOwned;
use serde::{Deserializer, Serialize, Serializer, de, ser};

pub(super) fn serialize<T: Serialize, S: Serializer>(value: &T, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_bytes(&postcard::to_allocvec(value).map_err(ser::Error::custom)?)
}

pub(super) fn deserialize<'de, T: DeserializeOwned, D: Deserializer<'de>>(deserializer: D) -> Result<T, D::Error> {
    let bytes: Vec<u8> = serde_bytes::deserialize(deserializer)?;
    postcard::from_bytes(&bytes).map_err(de::Error::custom)
}
