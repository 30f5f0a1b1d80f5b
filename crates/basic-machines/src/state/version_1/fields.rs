//! Takes a CBOR map apart by the names of its fields.

use ciborium::Value;
use serde::de::DeserializeOwned;

use crate::state::StateError;

/// The field at a path such as `board.clock.now`.
pub fn field<'a>(value: &'a Value, path: &str) -> Result<&'a Value, StateError> {
    let child = |parent: &'a Value, name: &str| {
        parent.as_map()?.iter().find(|(key, _)| key.as_text() == Some(name)).map(|(_, child)| child)
    };
    path.split('.').try_fold(value, child).ok_or_else(|| StateError(format!("it has no {path}")))
}

/// The [`field`] at a path, as a Rust value.
pub fn read<T: DeserializeOwned>(value: &Value, path: &str) -> Result<T, StateError> {
    field(value, path)?.deserialized().map_err(|cause| StateError(format!("{path}: {cause}")))
}
