//! What depends on the ROMs that are fitted to the board.

use basic_time::Cycles;
use basic_vm::microsoft::Version;

use super::costs::OwnCosts;
use super::layout::{FIRQ_HOOK, RESET, SYNTAX_ERROR};
use super::{Coco, Firmware, SPEC, costs, entry_points, layout};
use crate::rom::Dump;
use crate::spec::Spec;
use crate::tandy::{CHIP, Costs, FIELD, Layout, Mark, RomBytes, Routine};

/// One set of ROMs, and the television standard that it was sold for.
pub(crate) struct Edition {
    pub spec: &'static Spec,
    pub version: Version,
    pub has_disk: bool,
    pub greeting: &'static str,
    pub layout: &'static Layout,
    pub costs: &'static Costs,
    pub own_costs: &'static OwnCosts,
    pub drivers: Drivers,
    /// The time from one field interrupt to the next.
    pub field: Cycles,
    /// The routines that machine code may call, and those of them that wait for a key.
    pub routines: &'static [Routine<Coco>],
    pub key_waits: &'static [u16],
    pub rom: &'static RomBytes,
    /// The high byte of the first graphics page's address.
    pub first_page: u8,
    pub usr_table: u16,
    pub warm_start: u16,
    /// Where `EXEC` and `USR` go until they are told otherwise.
    pub illegal_call: u16,
    /// What a cold start sets for the devices: runs of bytes, with the address of each.
    pub settings: &'static [(u16, &'static [u8])],
    /// The address of the count of the delay that lets the tape's motor reach its speed.
    pub motor_delay: u16,
    /// What `PCLEAR` wants left between the program and the strings.
    pub program_margin: u16,
    /// Whether the sound is turned off while the joysticks are measured.
    pub mutes_for_joysticks: bool,
    /// Where the jump in RAM leads that interrupts go through.
    pub irq_handler: u16,
    /// The same for the hook for output, where that is what brings back the text screen. Otherwise the hook only
    /// returns, and the ROM does so after it.
    pub print_handler: Option<u16>,
    /// Where the hook for statements returns to.
    pub after_statement_hook: u16,
    /// The other jumps in RAM, each with the routine that it leads to. A later one takes the place of an earlier.
    pub hooks: &'static [&'static [(u16, u16)]],
    /// For the statements and the functions of each ROM: how many keywords it has, their table, and their routines.
    pub keyword_pointers: &'static [(u8, u16, u16)],
    /// The errors, in the order of their numbers.
    pub errors: &'static str,
}

/// The work that each ROM does in its own way.
#[derive(Clone, Copy)]
pub(crate) struct Drivers {
    /// Which inputs of the PIA the keyboard's [rows](crate::tandy::keyboard) are wired to.
    pub wiring: fn(u8) -> u8,
    pub scan: fn(&mut Firmware) -> u8,
    pub scan_if_any: fn(&mut Firmware) -> Option<u8>,
    pub blink: fn(&mut Firmware),
    pub print_on_printer: fn(&mut Firmware, u8),
    /// The start of the main loop while a program has the hook for statements. It is told whether the last statement
    /// has jumped there.
    pub between_statements: fn(&mut Firmware, bool),
}

/// The edition of a Color Computer 2, with or without its disk cartridge.
pub(super) fn fitted(has_disk: bool) -> &'static Edition {
    if has_disk { &DISK } else { &EXTENDED }
}

static EXTENDED: Edition = Edition {
    spec: &SPEC,
    version: Version::Coco,
    has_disk: false,
    greeting: "EXTENDED COLOR BASIC 1.1\rAS BASIC-RUN REMEMBERS IT\r\r",
    layout: &layout::SHARED,
    costs: &costs::SHARED,
    own_costs: &costs::OWN,
    drivers: Drivers {
        wiring: |rows| rows,
        scan: |firmware| firmware.scan_keys(),
        scan_if_any: |firmware| firmware.scan_keys_if_any(),
        blink: |firmware| firmware.blink_cursor(),
        print_on_printer: |firmware, code| firmware.print_on_printer(code),
        between_statements: |firmware, has_jumped| firmware.between_statements(has_jumped),
    },
    field: FIELD,
    routines: entry_points::ROUTINES,
    key_waits: &entry_points::WAITS_FOR_KEY,
    rom: &ROM,
    first_page: 0x06,
    usr_table: 0x13e,
    warm_start: 0x80c0,
    illegal_call: layout::ILLEGAL_CALL,
    settings: &[
        (layout::TAPE_SETTINGS, &[18, 24, 10, 0, 128]),
        (layout::BLINK_COUNT, &[11]),
        (layout::PRINTER_DELAYS, &[0, 88, 0, 1]),
        (layout::PRINTER_SETTINGS, &[16, 112, 132, 0]),
        (layout::DOWNLOAD_SETTINGS, &[44, 5]),
        (layout::CAPITALS, &[0xff]),
        (layout::DEBOUNCE, &1118_u16.to_be_bytes()),
    ],
    motor_delay: layout::ZERO,
    program_margin: 256,
    mutes_for_joysticks: true,
    irq_handler: 0x894c,
    print_handler: Some(0x8273),
    after_statement_hook: 0xada1,
    hooks: &[EXTENDED_HOOKS],
    keyword_pointers: &[
        (53, 0xaa66, 0xab67),
        (20, 0xab1a, 0xaa29),
        (25, 0x8183, 0x813c),
        (14, 0x821e, 0x8168),
        NO_KEYWORDS,
        NO_KEYWORDS,
    ],
    errors: "NF SN RG OD FC OV OM UL BS DD /0 ID TM OS LS ST CN FD AO DN IO FM NO IE DS UF NE",
};

static DISK: Edition = Edition {
    version: Version::CocoDisk,
    has_disk: true,
    greeting: "DISK EXTENDED COLOR BASIC 1.1\rAS BASIC-RUN REMEMBERS IT\r\r",
    first_page: 0x0e,
    usr_table: 0x95f,
    warm_start: 0xc0e7,
    irq_handler: 0xd8af,
    print_handler: Some(0xcc1c),
    hooks: &[EXTENDED_HOOKS, DISK_HOOKS],
    keyword_pointers: &[
        (53, 0xaa66, 0xab67),
        (20, 0xab1a, 0xaa29),
        (25, 0x8183, 0xcf0a),
        (14, 0x821e, 0xcf32),
        (20, 0xc192, 0xc238),
        (6, 0xc219, 0xc24e),
        NO_KEYWORDS,
        NO_KEYWORDS,
    ],
    errors: "NF SN RG OD FC OV OM UL BS DD /0 ID TM OS LS ST CN FD AO DN IO FM NO IE DS UF NE \
             BR DF OB WP FN FS AE FO SE VF ER",
    ..EXTENDED
};

const NO_KEYWORDS: (u8, u16, u16) = (0, 0, SYNTAX_ERROR);

#[rustfmt::skip]
const EXTENDED_HOOKS: &[(u16, u16)] = &[
    (0x0a8, 0xaa1a), (FIRQ_HOOK, 0xa0f6), (0x11d, 0x8489), (0x16a, 0x8cf1), (0x176, 0x8286), (0x179, 0x8e90),
    (0x18b, 0x8846), (0x191, 0x88f0), (0x194, 0x829c), (0x197, 0x87e5), (0x19a, 0x82b9), (0x1a3, 0x8304),
];

#[rustfmt::skip]
const DISK_HOOKS: &[(u16, u16)] = &[
    (0x15e, 0xc44b), (0x161, 0xc888), (0x164, 0xc893), (0x16a, 0xc5bc), (0x16d, 0xc848), (0x170, 0xc84b),
    (0x173, 0xcae9), (0x176, 0xcaf9), (0x17c, 0xcd35), (0x17f, 0xc8a9), (0x182, 0xc6e4), (0x185, 0xcae4),
    (0x188, 0xc90c), (0x18b, 0xced2), (0x18e, 0xc6e4), (0x191, 0xc265), (0x194, 0xca3e), (0x19a, 0xc8b0),
    (0x1a0, 0xc2b2),
];

const EXTENDED_MARK: Mark = (0, *b"EX");
const COLOR_MARK: Mark = (CHIP - 2, RESET.to_be_bytes());
const DISK_MARK: Mark = (0, *b"DK");

/// A file may hold one chip, or Extended BASIC and those that follow it in memory, or several editions of Disk BASIC.
pub(super) const DUMPS: &[Dump] = &[
    Dump { size: CHIP, marks: &[EXTENDED_MARK] },
    Dump { size: CHIP, marks: &[COLOR_MARK] },
    Dump { size: CHIP, marks: &[DISK_MARK] },
    Dump { size: 2 * CHIP, marks: &[EXTENDED_MARK] },
    Dump { size: 3 * CHIP, marks: &[EXTENDED_MARK] },
    Dump { size: 3 * CHIP, marks: &[DISK_MARK] },
];

/// Disk BASIC's bytes are seen only if it is fitted.
pub(super) static ROM: RomBytes = RomBytes {
    chips: &[(0x8000, EXTENDED_MARK), (0xa000, COLOR_MARK), (0xc000, DISK_MARK)],
    known: KNOWN_BYTES,
    keyword_tables: &[
        (0xaa66, 0x80, 0xb4),
        (0xab1a, 0xff80, 0xff93),
        (0x8183, 0xb5, 0xcd),
        (0x821e, 0xff94, 0xffa1),
        (0xc192, 0xce, 0xe1),
        (0xc219, 0xffa2, 0xffa7),
    ],
};

const KNOWN_BYTES: &[(u16, &[u8])] = &[
    // The letters and digits that tell which BASIC this is.
    (0x8000, b"EX"),
    (0x80fd, b"1.1"),
    (0xa153, b"1.2"),
    (0xc000, b"DK"),
    (0xc153, b"1.1"),
    // The addresses of the documented routines.
    (0xa000, &0xa1cb_u16.to_be_bytes()),
    (0xa002, &0xa282_u16.to_be_bytes()),
    (0xa004, &0xa77c_u16.to_be_bytes()),
    (0xa006, &0xa70b_u16.to_be_bytes()),
    (0xa008, &0xa7f4_u16.to_be_bytes()),
    (0xa00a, &0xa9de_u16.to_be_bytes()),
    (0xa00c, &0xa7d8_u16.to_be_bytes()),
    (0xc004, &0xd75f_u16.to_be_bytes()),
    (0xc006, &layout::SECTOR_REQUEST.to_be_bytes()),
    // The processor's vectors.
    (0xbff2, &0x0100_u16.to_be_bytes()),
    (0xbff4, &0x0103_u16.to_be_bytes()),
    (0xbff6, &FIRQ_HOOK.to_be_bytes()),
    (0xbff8, &layout::IRQ_HOOK.to_be_bytes()),
    (0xbffa, &0x0106_u16.to_be_bytes()),
    (0xbffc, &0x0109_u16.to_be_bytes()),
    (0xbffe, &RESET.to_be_bytes()),
];
