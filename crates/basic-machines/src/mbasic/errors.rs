//! BASIC-80's errors for files, under the names that it prints for them.

use basic_vm::microsoft::Error;

use crate::host::FileError;

pub(super) const FIELD_OVERFLOW: u8 = 50;
pub(super) const BAD_FILE_NUMBER: u8 = 52;
pub(super) const FILE_NOT_FOUND: u8 = 53;
pub(super) const BAD_FILE_MODE: u8 = 54;
pub(super) const FILE_ALREADY_OPEN: u8 = 55;
const DISK_IO_ERROR: u8 = 57;
pub(super) const FILE_ALREADY_EXISTS: u8 = 58;
pub(super) const DISK_FULL: u8 = 61;
pub(super) const INPUT_PAST_END: u8 = 62;
pub(super) const BAD_RECORD_NUMBER: u8 = 63;
pub(super) const BAD_FILE_NAME: u8 = 64;
pub(super) const DIRECT_STATEMENT_IN_FILE: u8 = 66;

/// The error for what the host has said of a file.
pub(super) fn disk_error(name: &str, error: FileError) -> Error {
    Error::numbered(
        if error == FileError::NotFound { FILE_NOT_FOUND } else { DISK_IO_ERROR },
        format!("\"{name}\": {error}"),
    )
}
