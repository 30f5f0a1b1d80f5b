//! The places in ROM that a program's code may call. Nearly all are the CoCo's routines at other addresses.

use basic_chips::cpu::Mc6809;
use basic_time::Cycles;

use super::layout::{ILLEGAL_CALL, IRQ_HANDLER, PAST_STATEMENT_HOOK, RESET, SYNTAX_ERROR, WARM_START};
use crate::rom::EntryPoint;
use crate::tandy::coco::{self, Coco, Firmware};
use crate::tandy::routines::Outcome;
use crate::tandy::{After, Board, Routine, entry_points, steering};

pub const WAITS_FOR_KEY: [u16; 6] = [0x852b, 0xb505, 0xb50a, 0xb538, 0xa0ea, 0xb50d];

pub static ENTRY_POINTS: [EntryPoint; ROUTINES.len()] = entry_points(ROUTINES);

#[rustfmt::skip]
pub const ROUTINES: &[Routine<Coco>] = &[
    moved(0x9f, 0x9f), moved(0xa5, 0xa5), moved(0xa1cb, 0x8006), moved(0xa30a, 0x800c), moved(0xa2bf, 0x800f),
    moved(0xa9de, 0x8012), moved(0xa7ca, 0x8015), moved(0xa7eb, 0x8018), moved(0xa7d8, 0x801b), moved(0xa77c, 0x8021),
    moved(0xac46, 0x8344), moved(0xac49, 0x8347), moved(0xac4c, 0x834a), moved(0xac73, 0x8371), moved(0xacef, 0x83ed),
    moved(0xad01, 0x83ff), moved(0xad19, 0x8417), moved(0xad21, 0x841f), moved(0xad26, 0x8424), moved(0xad33, 0x8434),
    moved(0xad9e, 0x849f), moved(0xada1, PAST_STATEMENT_HOOK), moved(0xada3, 0x84a4), moved(0xadc0, 0x84d6),
    moved(0xadc4, 0x84da), moved(0xade4, 0x8514), moved(0xade6, 0x8516), moved(0xade8, 0x8518), moved(0xadeb, 0x851b),
    moved(0xadf0, 0x8520), moved(0xadf4, 0x8524), moved(0xadfb, WAITS_FOR_KEY[0]), moved(0xaea4, 0x85d7),
    moved(0xaea9, 0x85dc), moved(0xaeb4, 0x85e7), moved(0xaebb, 0x85ee), moved(0xaed2, 0x8605), moved(0xaf67, 0x869a),
    moved(0xb141, 0x8872), moved(0xb156, 0x8887), moved(0xb267, 0x89a4), moved(0xb26a, 0x89a7), moved(0xb26d, 0x89aa),
    moved(0xb277, SYNTAX_ERROR), moved(0xb357, 0x8a94), moved(0xb3e9, 0x8b26), moved(0xb3ed, 0x8b2d),
    moved(0xb44a, ILLEGAL_CALL), moved(0xb4f3, 0x8c36), moved(0xb4f4, 0x8c37), moved(0xb70b, 0x8e51),
    moved(0xb73d, 0x8e83), moved(0xb740, 0x8e86), moved(0xb958, 0x90a1), moved(0xb99c, 0x90e5), moved(0xb9ac, 0x90f5),
    moved(0xbc86, 0x9431), moved(0xbcc8, 0x9473), moved(0xbdcc, 0x957a), moved(0x880e, 0x9c3e),
    moved(0x894c, IRQ_HANDLER), moved(0x8955, 0x9d46), moved(0x9542, 0xa8d0), moved(0x95ac, 0xa93a),
    moved(0x96a3, 0xaa31), moved(0x96a5, 0xaa35), moved(0xa027, RESET), moved(0xa0e8, WARM_START),
    moved(0xa7d3, 0xb482), moved(0xa171, WAITS_FOR_KEY[1]), moved(0xa176, WAITS_FOR_KEY[2]),
    moved(0xa1b1, WAITS_FOR_KEY[3]), moved(0xa282, 0xb54a), moved(0xa285, 0xb54d), moved(0xa390, 0xb5c6),
    moved(0xa393, 0xb5c9), moved(0xa70b, 0xb93e), moved(0xa7f4, 0xb999), moved(0xa928, 0xba77), moved(0xa92a, 0xba79),
    moved(0xa92d, 0xba7c), moved(0xa951, 0xbaa0), moved(0xa974, 0xbac3), moved(0xa976, 0xbac5), moved(0xa1cb, 0xbbe5),
    moved(0xa30a, 0xbcab), moved(0xa2bf, 0xbd1a), moved(0xa9de, 0xbd52), moved(0xa7ca, 0xbdcf), moved(0xa7eb, 0xbddc),
    moved(0xa176, WAITS_FOR_KEY[4]), moved(0xa179, WAITS_FOR_KEY[5]),
    Routine::new(0x8009, "blink the cursor", Cycles::ZERO, blink),
    Routine::new(0xbbb5, "blink the cursor", Cycles::ZERO, blink),
    Routine::new(0x84a6, "the main loop, past the check for BREAK", Cycles::ZERO, steering::after_break_check),
    Routine::missing(0x8000, "set up the chips"),
    Routine::missing(0x801e, "write a byte on tape"),
    Routine::missing(0x8024, "read a byte from tape"),
    Routine::missing(0x8027, "read a bit from tape"),
];

/// The routine that the CoCo has at the first address.
const fn moved(from: u16, to: u16) -> Routine<Coco> {
    Routine::moved(coco::entry_points::ROUTINES, from, to)
}

fn blink(firmware: &mut Firmware, _: &mut Mc6809) -> Outcome<Coco> {
    Coco::blink(firmware);
    Ok(After::Return)
}
