//! The address space of the two ROMs: our stand-ins for their routines, and the few bytes that programs look up.

mod basic_calls;
mod entry_points;
mod image;
mod interpreter_calls;
mod kernal_calls;
mod list_calls;
mod memory_calls;
mod number_calls;
mod operand_calls;
mod wedge_calls;

use basic_vm::microsoft::Error;

use self::entry_points::ENTRIES;
pub use self::image::{BASIC_VECTORS, KERNAL_VECTORS, KEY_TABLES, TRAP, usual_routine};
pub use self::interpreter_calls::{LOAD_ERROR, VERIFY_ERROR, numbered_error};
use super::address::is_scratch;
use super::board::Firmware;
use super::dumps;
use crate::rom::{EntryPoint, Gap, Rom};

/// The interrupt handler, and the later stages at which programs join it.
pub const SERVICE_INTERRUPT: u16 = 0xEA31;
const BLINK_CURSOR: u16 = 0xEA34;
const TEND_MOTOR: u16 = 0xEA61;
const SCAN_KEYS: u16 = 0xEA7B;
const ACKNOWLEDGE: u16 = 0xEA7E;
const LEAVE_INTERRUPT: u16 = 0xEA81;

pub const DECODE_KEY: u16 = 0xEB48;
pub const OUTPUT: u16 = 0xF1CA;
pub const TEST_STOP: u16 = 0xF6ED;
pub const ILLEGAL_QUANTITY: u16 = 0xB248;
/// Where machine code returns to from `SYS` and from `USR`.
pub const AFTER_SYS: u16 = 0xE147;
pub const AFTER_USR: u16 = 0xAFE3;
/// The return address that an interrupt or a statement finds on the stack. Reaching it gives BASIC the processor back.
pub const RESUME_BASIC: u16 = 0xA7EA;
/// Where it returns to from a hook on the input vector, on those for files, and on that for errors.
pub const AFTER_INPUT: u16 = 0xA565;
pub const AFTER_FILE_CALL: u16 = 0xE1C4;
pub const AFTER_LOAD: u16 = 0xE178;
pub const AFTER_ERROR: u16 = 0xA436;
/// Where a line that is being read takes its next character.
const CONTINUE_LINE: u16 = 0xA562;
/// Where a line that has been typed at the prompt is taken up.
pub const OBEY_LINE: u16 = 0xA486;
/// Where `LIST` prints a character and goes on to the next.
pub const LIST_CHARACTER: u16 = 0xA6F3;

pub const ROM: Rom = Rom {
    areas: &[0xA000..=0xBFFF, 0xE000..=0xFFFF],
    entry_points: &ENTRY_POINTS,
    dumps: dumps::FILES,
    unfollowed: &[],
    gap,
};

fn gap(address: u16) -> Option<Gap> {
    let is_unknown = ROM.areas.iter().any(|area| area.contains(&address)) && image::byte(address).is_none();
    is_unknown.then_some(Gap::Rom).or(is_scratch(address).then_some(Gap::Scratch))
}

const ENTRY_POINTS: [EntryPoint; ENTRIES.len()] = {
    let mut points = [EntryPoint::missing(0, ""); ENTRIES.len()];
    let mut index = 0;
    while index < points.len() {
        let (address, name, routine) = ENTRIES[index];
        points[index] = EntryPoint { address, name, supported: routine.is_some() };
        index += 1;
    }
    points
};

/// Where the processor goes after one of our routines.
pub enum Next {
    Return,
    Jump(u16),
    /// Into the same routine again, once something has happened.
    Wait,
    /// Back to what an interrupt or a hook broke into.
    Resume,
    /// To the interpreter, leaving all machine code behind.
    Interpret,
    /// To the screen editor, for a command.
    ReadCommand,
}

pub type Outcome = Result<Next, Error>;
type Routine = fn(&mut Firmware) -> Outcome;

/// Our stand-in for the routine at an address.
pub fn routine(address: u16) -> Option<Routine> {
    ENTRIES[ENTRIES.binary_search_by_key(&address, |entry| entry.0).ok()?].2
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn entry_points_are_in_order_and_all_trap() {
        assert!(ENTRY_POINTS.is_sorted_by(|a, b| a.address < b.address));
        assert!(ENTRY_POINTS.iter().all(|entry| image::byte(entry.address).is_none()));
        assert!(
            KERNAL_VECTORS
                .into_iter()
                .all(|address| ENTRY_POINTS.iter().any(|entry| entry.address == address && entry.supported))
        );
    }
}
