//! A Dragon 32: the Color Computer's board with PAL timing, another ROM, and the keyboard's rows in another order.

use super::Places;
use super::coco::{self, Make};
use crate::error::Result;
use crate::generate::grammars;
use crate::keys::{Chord, Keyboard};
use crate::memory::Memory;
use crate::roms::{self, Dumps};
use crate::spec::{Fittings, Original, Spec};

pub const SPEC: Spec = Spec {
    name: "dragon",
    clock_hz: 888_625.0,
    keyboard: Some(&Keyboard {
        plain: ["08@HPX\r", "19AIQY", "2:BJRZ", "3;CKS", "4,DLT", "5-EMU", "6.FNV", "7/GOW "],
        shifted: ["~(", "!)", "\"*", "#+", "$<", "%=", "&>", "'?"],
        shift: Chord::of([(7, 6)]),
        arrows: [Chord::of([(3, 5)]), Chord::of([(4, 5)]), Chord::of([(5, 5)]), Chord::of([(6, 5)])],
        break_key: Chord::of([(2, 6)]),
    }),
    has_disk_basic: false,
    grammars: grammars!("common", "microsoft", "functions", "tandy", "coco"),
    power_on,
    ..coco::SPEC
};

const MAKE: Make = Make {
    places: Places {
        console_in: 0xb505,
        wait_for_command: 0x837a,
        link_lines: 0x83e7,
        line_started: 0x84c1,
        read_leader: 0xbdeb,
        read_block: 0xb93e,
        write_block: 0xb999,
        ..coco::PLACES
    },
    print_ok: 0x8374,
    other_line_starts: &[],
    lines: 312,
};

fn power_on(dumps: &Dumps, _: Fittings) -> Result<Box<dyn Original>> {
    let mut memory = Memory::zeroed();
    memory.store(0x8000, dumps.find(&roms::DRAGON_BASIC)?);
    coco::start(&MAKE, memory, None)
}
