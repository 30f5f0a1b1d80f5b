//! The files in a `.zip` or a `.gz`.

use std::io::{Cursor, Read};

use flate2::read::MultiGzDecoder;
use zip::ZipArchive;

use super::{ENOUGH_TO_TELL, check_kind, check_size, most_bytes};
use crate::limits::{self, MOST_TAPE_FILES, MOST_UNPACKED_BYTES};
use crate::{Cause, ReadError};

const ZIP: &[u8] = b"PK\x03\x04";
const GZIP: &[u8] = b"\x1f\x8b\x08";
/// Collections are sometimes archives of archives. Deeper nesting is refused.
const DEEPEST: usize = 2;

/// Is given each file's name, and its bytes or the reason why there are none.
pub(crate) type Visitor<'a> = dyn FnMut(&str, Result<&[u8], ReadError>) + 'a;

pub(crate) fn is(bytes: &[u8]) -> bool {
    bytes.starts_with(ZIP) || bytes.starts_with(GZIP)
}

/// Unpacks the files of an archive one at a time. Pictures and documents are passed over without being unpacked.
pub(crate) fn unpack(bytes: &[u8], name: &str, visit: &mut Visitor) -> Result<(), Cause> {
    Unpacker { visit, room: MOST_UNPACKED_BYTES, files: 0 }.archive(bytes, name, 1)
}

struct Unpacker<'a, 'b> {
    visit: &'a mut Visitor<'b>,
    /// How many more bytes may be unpacked.
    room: usize,
    files: usize,
}

impl Unpacker<'_, '_> {
    fn archive(&mut self, bytes: &[u8], name: &str, depth: usize) -> Result<(), Cause> {
        if bytes.starts_with(GZIP) {
            let stem = name.rsplit_once('.').filter(|(_, extension)| extension.eq_ignore_ascii_case("gz"));
            return self.file(MultiGzDecoder::new(bytes), stem.map_or(name, |(stem, _)| stem), 0, depth);
        }
        let mut zip = ZipArchive::new(Cursor::new(bytes)).map_err(|error| Cause::Archive(error.to_string()))?;
        self.files += zip.len();
        if self.files > MOST_TAPE_FILES {
            return Err(Cause::Archive(format!("it has more than {MOST_TAPE_FILES} files")));
        }
        for index in 0..zip.len() {
            let name = zip.name_for_index(index).unwrap_or_default().to_owned();
            // macOS keeps each file's icon and other metadata under the same name in this folder.
            if name.ends_with('/') || name.starts_with("__MACOSX/") {
                continue;
            }
            match zip.by_index(index) {
                Ok(file) => {
                    let size = usize::try_from(file.size()).unwrap_or(usize::MAX);
                    self.file(file, &name, size, depth)?;
                }
                Err(error) => (self.visit)(&name, Err(Cause::Archive(error.to_string()).into())),
            }
        }
        Ok(())
    }

    /// `stated_size` is what the archive says, which may be too little.
    fn file(&mut self, packed: impl Read, name: &str, stated_size: usize, depth: usize) -> Result<(), Cause> {
        let mut bytes = Vec::new();
        let outcome = read_within_limits(packed, stated_size, self.room, &mut bytes);
        self.room = self.room.checked_sub(bytes.len()).ok_or(limits::TOO_MUCH_UNPACKED)?;
        match outcome {
            Ok(()) if is(&bytes) && depth < DEEPEST => return self.archive(&bytes, name, depth + 1),
            Ok(()) if is(&bytes) => (self.visit)(name, Err(Cause::Archive("it lies within two others".into()).into())),
            _ => (self.visit)(name, outcome.map(|()| &bytes[..]).map_err(ReadError::from)),
        }
        Ok(())
    }
}

fn read_within_limits(
    mut packed: impl Read,
    stated_size: usize,
    room: usize,
    bytes: &mut Vec<u8>,
) -> Result<(), Cause> {
    let mut read_to = |bytes: &mut Vec<u8>, end: usize| {
        let more = end.saturating_sub(bytes.len()) as u64;
        packed.by_ref().take(more).read_to_end(bytes).map_err(|error| Cause::Archive(error.to_string()))
    };
    read_to(bytes, ENOUGH_TO_TELL)?;
    check_kind(bytes)?;
    check_size(bytes, stated_size)?;
    if stated_size > room {
        return Err(limits::TOO_MUCH_UNPACKED);
    }
    read_to(bytes, most_bytes(bytes).min(room) + 1)?;
    check_size(bytes, bytes.len())
}
