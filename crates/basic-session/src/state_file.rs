//! A saved state: a whole machine in a file.
//!
//! ```text
//! 0                  16        18       22       26
//! "basic-run state\n" | version | length | CRC-32 | body
//! ```
//!
//! Numbers are little-endian, and the length and checksum are those of the body. It is deflated, and holds a line of
//! JSON, the [`Heading`], and then what [`Machine::save`] gave. Versions 1 and 2 differ only in that last part.

use basic_machines::{Machine, Model};
use basic_syntax::Dialect;
use miniz_oxide::inflate::decompress_to_vec_with_limit;
use serde::{Deserialize, Serialize};

use crate::error::SessionError;

const SIGNATURE: &[u8; 16] = b"basic-run state\n";
const VERSION: u16 = 2;
/// The usual level of deflating, from 0 to 10.
const COMPRESSION: u8 = 6;
/// No saved state is longer than this, packed or unpacked.
pub const MOST_STATE_BYTES: usize = 64 << 20;

/// What a state file holds.
pub struct State {
    pub machine: Box<dyn Machine>,
    pub has_disk: bool,
    pub tape_position: usize,
}

impl State {
    pub fn dialect(&self) -> &'static Dialect {
        let dialect = Dialect::of(self.machine.spec().model);
        if self.has_disk { dialect.with_disk() } else { dialect }
    }
}

/// What is known of a run apart from its machine's own state.
#[derive(Serialize, Deserialize)]
struct Heading {
    machine: Model,
    /// Whether it has a disk drive and its BASIC.
    disk: bool,
    /// How many files of the tape have gone by.
    tape_position: usize,
}

/// The bytes of a state file.
pub fn encode(machine: &dyn Machine, has_disk: bool, tape_position: usize) -> Vec<u8> {
    let heading = Heading { machine: machine.spec().model, disk: has_disk, tape_position };
    let heading = format!("{}\n", serde_json::json!(heading));
    let body = miniz_oxide::deflate::compress_to_vec(&[heading.into_bytes(), machine.save()].concat(), COMPRESSION);
    let (length, checksum) = (body.len() as u32, crc32fast::hash(&body));
    [&SIGNATURE[..], &VERSION.to_le_bytes(), &length.to_le_bytes(), &checksum.to_le_bytes(), &body].concat()
}

/// The state that these bytes hold.
pub fn decode(bytes: &[u8]) -> Result<State, SessionError> {
    let (version, body) = checked_body(bytes).map_err(SessionError::Unreadable)?;
    let plain = decompress_to_vec_with_limit(body, MOST_STATE_BYTES).map_err(|_| damaged())?;
    let (Heading { machine: model, disk, tape_position }, saved) = split(&plain).ok_or_else(damaged)?;
    let machine = match version {
        1 => basic_machines::restore(model, &basic_machines::migrate_version_1(model, saved)?)?,
        _ => basic_machines::restore(model, saved)?,
    };
    Ok(State { machine, has_disk: disk, tape_position })
}

/// The machine that a state is of. Only its heading is unpacked.
pub fn model(bytes: &[u8]) -> Result<Model, SessionError> {
    const LONGEST_HEADING: usize = 1024;
    let (_, body) = checked_body(bytes).map_err(SessionError::Unreadable)?;
    let start = decompress_to_vec_with_limit(body, LONGEST_HEADING).unwrap_or_else(|cut_short| cut_short.output);
    split(&start).map(|(heading, _)| heading.machine).ok_or_else(damaged)
}

fn damaged() -> SessionError {
    SessionError::Unreadable("the saved state is damaged: its contents make no sense".into())
}

/// Whether a file that begins with these bytes is a saved state.
pub fn is_state(start: &[u8]) -> bool {
    start.starts_with(SIGNATURE)
}

/// The version and the body.
fn checked_body(bytes: &[u8]) -> Result<(u16, &[u8]), String> {
    let rest = bytes.strip_prefix(SIGNATURE).ok_or("this is not a saved state; --save-state makes one")?;
    let [v0, v1, l0, l1, l2, l3, c0, c1, c2, c3, ref body @ ..] = *rest else {
        return Err("the saved state is cut short within its header".into());
    };
    let (version, length) = (u16::from_le_bytes([v0, v1]), u32::from_le_bytes([l0, l1, l2, l3]) as usize);
    if !(1..=VERSION).contains(&version) {
        Err(format!("the saved state is of version {version}, and this basic-run reads versions up to {VERSION}"))
    } else if body.len() < length {
        Err(format!("the saved state is cut short: {} bytes are missing", length - body.len()))
    } else if body.len() > length {
        Err(format!("the saved state is damaged: it is {} bytes too long", body.len() - length))
    } else if crc32fast::hash(body) != u32::from_le_bytes([c0, c1, c2, c3]) {
        Err("the saved state is damaged: its checksum is wrong".into())
    } else {
        Ok((version, body))
    }
}

fn split(plain: &[u8]) -> Option<(Heading, &[u8])> {
    let end = plain.iter().position(|&byte| byte == b'\n')?;
    Some((serde_json::from_slice(&plain[..end]).ok()?, &plain[end + 1..]))
}
