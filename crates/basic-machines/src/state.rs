//! A machine as bytes: CBOR with named fields, so that a later release can add a field with a default.

use serde::{Serialize, de::DeserializeOwned};

/// Bytes that are not a saved machine.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the saved machine cannot be read: {0}")]
pub struct StateError(pub(crate) String);

pub(crate) fn encode(machine: &impl Serialize) -> Vec<u8> {
    let mut bytes = Vec::new();
    ciborium::into_writer(machine, &mut bytes).expect("plain data always encodes into memory");
    bytes
}

pub(crate) fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, StateError> {
    ciborium::from_reader(bytes).map_err(|error| StateError(error.to_string()))
}
