//! The Dragon 32: the CoCo's board with PAL timing and a parallel port, and its BASIC built as one ROM.

mod costs;
mod drivers;
mod entry_points;
mod layout;

use basic_syntax::Model;
use basic_time::Cycles;
use basic_vm::microsoft::Version;

use self::layout::{ILLEGAL_CALL, IRQ_HANDLER, PAST_STATEMENT_HOOK, RESET, SYNTAX_ERROR, WARM_START};
use super::edition::Edition;
use super::layout::{ALL_ROWS, FIRQ_HOOK, IRQ_HOOK, PRINTER_SETTINGS, ROM_START};
use super::{boot, saved};
use crate::machine::Entry;
use crate::rom::{Dump, Rom};
use crate::spec::Spec;
use crate::tandy::{CHIP, CHRGET, Computer, JUMP, LINE, Mark, RARE_HOOK, RomBytes};

/// A PAL field of 312 lines.
const FIELD: Cycles = LINE.times(312);

pub(crate) const ENTRY: Entry = Entry {
    spec: &SPEC,
    build: |config| boot::power_on(&EDITION, config),
    restore: |bytes| Computer::restore(bytes, |board, now| saved::restore(|_| &EDITION, board, now)),
};

static SPEC: Spec = Spec {
    model: Model::Dragon,
    title: "Dragon 32",
    summary: "Extended BASIC, 6809 at 0.89 MHz, 50 Hz, 32 by 16 text, 256 by 192 graphics, 6-bit sound",
    // A sixteenth of its crystal's 14.218 MHz.
    clock_hz: 888_625.0,
    frame_cycles: Some(FIELD.0),
    // It sends 7.109 million pixels a second, and square ones would come at 7.375 million.
    pixel_aspect: 7.375 / 7.109,
    ram_sizes: &[32],
    has_disk_option: false,
    disk_memory: None,
    has_artifact_colour: false,
    rom: Rom {
        areas: &[ROM_START..=0xbfff],
        entry_points: &entry_points::ENTRY_POINTS,
        dumps: &[
            Dump { size: 2 * CHIP, marks: &[LOW_MARK] },
            Dump { size: CHIP, marks: &[LOW_MARK] },
            Dump { size: CHIP, marks: &[HIGH_MARK] },
        ],
        gap: |address| ROM.gap(address, &basic_syntax::DRAGON),
        unfollowed: &[
            (0x9f..=0xa5, CHRGET),
            (0xa8..=0xaa, CHRGET),
            (0x120..=0x133, "a pointer to BASIC's keywords"),
            (0x15e..=0x166, RARE_HOOK),
            (0x16d..=0x18d, RARE_HOOK),
            (0x194..=0x199, RARE_HOOK),
            (0x19d..=0x1a8, RARE_HOOK),
            (0xff40..=0xff4b, "a register of the disk controller"),
            (0xffdf..=0xffdf, "the switch to a Dragon 64's upper half"),
        ],
    },
    ..super::SPEC
};

static EDITION: Edition = Edition {
    spec: &SPEC,
    version: Version::Dragon,
    has_disk: false,
    greeting: "DRAGON 32 BASIC 1.0\rAS BASIC-RUN REMEMBERS IT\r\r",
    layout: &layout::SHARED,
    costs: &costs::SHARED,
    own_costs: &costs::OWN,
    drivers: drivers::DRIVERS,
    field: FIELD,
    routines: entry_points::ROUTINES,
    key_waits: &entry_points::WAITS_FOR_KEY,
    rom: &ROM,
    first_page: 0x06,
    usr_table: 0x134,
    warm_start: WARM_START,
    illegal_call: ILLEGAL_CALL,
    settings: &[
        (layout::BLINK_COUNT, &[drivers::BLINK_PERIOD]),
        (layout::TAPE_SETTINGS, &[0, 128, 18, 10, 18]),
        (layout::MOTOR_DELAY, &55900_u16.to_be_bytes()),
        (layout::DEBOUNCE, &1118_u16.to_be_bytes()),
        (PRINTER_SETTINGS, &[16, 116, 132]),
        (layout::PRINTER_WRAPS, &[0xff]),
        (layout::CAPITALS, &[0xff]),
        (layout::LINE_ENDING, &[1, b'\r', b'\n', b' ']),
        (ALL_ROWS, &[0xff]),
    ],
    motor_delay: layout::MOTOR_DELAY,
    program_margin: 200,
    mutes_for_joysticks: false,
    irq_handler: IRQ_HANDLER,
    print_handler: None,
    after_statement_hook: PAST_STATEMENT_HOOK,
    hooks: &[&[(0x0a8, 0xbb26), (FIRQ_HOOK, 0xb469)]],
    keyword_pointers: &[(78, 0x8033, 0x8154), (34, 0x81ca, 0x8250), (0, 0, SYNTAX_ERROR), (0, 0, SYNTAX_ERROR)],
    errors: "NF SN RG OD FC OV OM UL BS DD /0 ID TM OS LS ST CN UF FD AO DN IO FM NO IE DS NE",
};

const LOW_MARK: Mark = (0, [JUMP, 0xbb]);
const HIGH_MARK: Mark = (CHIP - 2, RESET.to_be_bytes());

static ROM: RomBytes = RomBytes {
    chips: &[(0x8000, LOW_MARK), (0xa000, HIGH_MARK)],
    known: &[
        // The first byte, which tells a Dragon from a CoCo.
        (0x8000, &[JUMP]),
        // The addresses of the documented routines, where the CoCo has its own.
        (0xa000, &0x8006_u16.to_be_bytes()),
        (0xa002, &0xb54a_u16.to_be_bytes()),
        (0xa004, &0x8021_u16.to_be_bytes()),
        (0xa006, &0xb93e_u16.to_be_bytes()),
        (0xa008, &0xb999_u16.to_be_bytes()),
        (0xa00a, &0x8012_u16.to_be_bytes()),
        (0xa00c, &0x801b_u16.to_be_bytes()),
        // The processor's vectors.
        (0xbff2, &0x0100_u16.to_be_bytes()),
        (0xbff4, &0x0103_u16.to_be_bytes()),
        (0xbff6, &FIRQ_HOOK.to_be_bytes()),
        (0xbff8, &IRQ_HOOK.to_be_bytes()),
        (0xbffa, &0x0106_u16.to_be_bytes()),
        (0xbffc, &0x0109_u16.to_be_bytes()),
        (0xbffe, &RESET.to_be_bytes()),
    ],
    keyword_tables: &[(0x8033, 0x80, 0xcd), (0x81ca, 0xff80, 0xffa1)],
};
