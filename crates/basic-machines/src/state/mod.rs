//! A machine as bytes: CBOR, in a schema that each family keeps in its `saved` module, apart from its working types.

mod version_1;

use serde::{Serialize, de::DeserializeOwned};

pub use self::version_1::migrate_version_1;

/// Bytes that are not a saved machine.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the saved machine cannot be read: {0}")]
pub struct StateError(pub(crate) String);

/// A web page saves no states. In its build this always panics, so the compiler drops the schemas as unreachable.
fn require_states() {
    if cfg!(without_states) {
        panic!("this build has no saved states");
    }
}

pub(crate) fn encode(machine: &impl Serialize) -> Vec<u8> {
    require_states();
    let mut bytes = Vec::new();
    ciborium::into_writer(machine, &mut bytes).expect("plain data always encodes into memory");
    bytes
}

pub(crate) fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, StateError> {
    require_states();
    ciborium::from_reader(bytes).map_err(|error| StateError(error.to_string()))
}
