//! The ROM's routines that machine code calls: the `table` of them by address, and our `stand_ins` for them.

mod stand_ins;
mod table;

use basic_vm::sinclair::{Code, Error, Result};

pub use self::stand_ins::Next;
use self::table::{MISSING, ROUTINES};
use super::addresses::is_scratch;
use super::firmware::Firmware;
use super::rom;
use crate::rom::{EntryPoint, Rom};

pub const ROM: Rom = Rom {
    areas: &[0..=rom::SIZE - 1],
    dumps: &[crate::rom::Dump::sized(0x4000)],
    unfollowed: &[],
    gap: |address| rom::LAYOUT.gap(address, is_scratch),
    entry_points: &{
        let mut all = [EntryPoint::missing(0, ""); ROUTINES.len() + MISSING.len()];
        let mut index = 0;
        while index < all.len() {
            all[index] = match index.checked_sub(ROUTINES.len()) {
                None => EntryPoint::supported(ROUTINES[index].0, ROUTINES[index].1),
                Some(index) => EntryPoint::missing(MISSING[index].0, MISSING[index].1),
            };
            assert!(index == 0 || index >= ROUTINES.len() || ROUTINES[index - 1].0 < ROUTINES[index].0, "out of order");
            index += 1;
        }
        all
    },
};

/// Stands in for the routine at which the processor has arrived.
pub fn call(firmware: &mut Firmware) -> Result<Next> {
    let mut cpu = firmware.board.cpu.clone();
    firmware.basic.import_stack();
    let Ok(index) = ROUTINES.binary_search_by_key(&cpu.pc, |routine| routine.0) else {
        return Err(Error::new(Code::Nonsense, ROM.missing(cpu.pc).unwrap_or_default()));
    };
    let (_, _, cycles, routine) = ROUTINES[index];
    cpu.return_from_subroutine(firmware);
    firmware.basic.spend(cycles);
    let next = routine(firmware, &mut cpu)?;
    firmware.basic.export_stack();
    firmware.board.cpu = cpu;
    Ok(next)
}
