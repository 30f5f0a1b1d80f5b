//! An MC-10 with Microcolor BASIC 1.0 and the 16K pack.

use basic_chips::cpu::{Bus, Mc6803};

use super::cassette::Cassette;
use super::{CLOCK_HZ, PLAIN_KEYS, Places, SHIFTED_KEYS, Tandy};
use crate::emulator::{Emulator, Milestone, code_at};
use crate::error::Result;
use crate::generate::grammars;
use crate::keys::{Chord, Controls, Keyboard};
use crate::listing::Listing;
use crate::memory::Memory;
use crate::roms::{self, Dumps};
use crate::spec::{Fittings, Original, Spec};

pub const SPEC: Spec = Spec {
    name: "mc10",
    clock_hz: CLOCK_HZ,
    keyboard: Some(&Keyboard {
        plain: {
            let mut keys = PLAIN_KEYS;
            (keys[0], keys[6]) = ("@HPX08", "FNV\r6.");
            keys
        },
        shifted: SHIFTED_KEYS,
        shift: Chord::of([(7, 6)]),
        // CONTROL with W, Z, A and S.
        arrows: [with_control(7, 2), with_control(2, 3), with_control(1, 0), with_control(3, 2)],
        break_key: Chord::of([(2, 6)]),
    }),
    neutral_font: None,
    has_disk_basic: false,
    image_extension: "c10",
    grammars: grammars!("common", "microsoft", "tandy", "mc10"),
    seeds: &[(r"PEEK *\( *(9|10) *\)", "(83)")],
    power_on,
    spans: |memory| PLACES.spans(memory).into(),
    text: |memory| PLACES.text(memory),
    ignored: |memory| PLACES.cursor(memory),
};

const SCREEN: u16 = 0x4000;

// The 6803's own registers.
const KEY_STROBE: u16 = 2;
/// It reads the cassette, and the row of SHIFT, CONTROL and BREAK.
const PORT_2: u16 = 3;
const TIMER_STATUS: u16 = 8;
const COUNTER_HIGH: u16 = 9;
const COUNTER_LOW: u16 = 10;
const COMPARE_HIGH: u16 = 11;
const COMPARE_LOW: u16 = 12;
// Flags in the timer's status. Each is enabled as an interrupt by the bit three places lower.
const OVERFLOWED: u8 = 0x20;
const COMPARED: u8 = 0x40;

const fn with_control(line: u8, bit: u8) -> Chord {
    Chord::of([(0, 6), (line, bit)])
}

#[derive(Clone)]
struct Mc10 {
    cpu: Mc6803,
    board: Board,
}

#[derive(Clone)]
struct Board {
    memory: Memory,
    keys: Chord,
    cassette: Cassette,
    clock: u64,
    counter: u16,
    timer_flags: u8,
    /// A flag can be cleared only after it has been read.
    flags_seen: u8,
}

fn power_on(dumps: &Dumps, _: Fittings) -> Result<Box<dyn Original>> {
    let mut memory = Memory::zeroed();
    memory.store(0xe000, dumps.find(&roms::MC10_BASIC)?);
    memory.set_big_word(COMPARE_HIGH, 0xffff);
    let (keys, cassette) = Default::default();
    let board = Board { memory, keys, cassette, clock: 0, counter: 0, timer_flags: 0, flags_seen: 0 };
    let mut mc10 = Mc10 { cpu: Mc6803::default(), board };
    mc10.cpu.reset(&mut mc10.board);
    mc10.run_until(|mc10| mc10.cpu.pc == PLACES.wait_for_command)?;
    Ok(Box::new(mc10))
}

const PLACES: Places = Places {
    console_in: 0xf865,
    wait_for_command: 0xe27a,
    link_lines: 0xe2eb,
    line_started: 0xe53a,
    read_leader: 0xff4e,
    read_block: 0xfec1,
    write_block: 0xfcc0,
    blktyp: 0x4275,
    cbufad: 0x4278,
    txttab: 0x93,
    vartab: 0x95,
    aryend: 0x99,
    curlin: 0xe2,
    curpos: 0x4280,
    key_table: 0x4231,
    screen: SCREEN,
};

impl Tandy for Mc10 {
    const RAM_END: u16 = 0x9000;

    fn places(&self) -> &'static Places {
        &PLACES
    }

    fn memory(&mut self) -> &mut Memory {
        &mut self.board.memory
    }

    fn cassette(&mut self) -> &mut Cassette {
        &mut self.board.cassette
    }

    fn jump(&mut self, address: u16) {
        self.cpu.pc = address;
    }

    fn answer(&mut self, character: u8) {
        self.cpu.a = character;
        self.cpu.return_from_subroutine(&mut self.board);
        self.board.spend(2 + 5); // LDAA and RTS
    }
}

impl Emulator for Mc10 {
    fn load(&mut self, listing: &Listing) -> Result<()> {
        self.enter(listing)?;
        self.run_to_first_line()
    }

    fn milestone(&self) -> Option<Milestone> {
        PLACES.milestone(self.cpu.pc, &self.board.memory, &self.board.cassette)
    }

    fn step(&mut self) -> u32 {
        PLACES.follow(self.cpu.pc, self.board.clock, &self.board.memory, &mut self.board.cassette);
        let cycles = self.cpu.step(&mut self.board);
        self.board.spend(cycles)
    }

    fn interrupt(&mut self) -> u32 {
        let vector = match self.board.timer_flags & self.board.memory[TIMER_STATUS] << 3 {
            0 => return 0,
            OVERFLOWED => Mc6803::TIMER_OVERFLOW_VECTOR,
            _ => Mc6803::OUTPUT_COMPARE_VECTOR,
        };
        let cycles = self.cpu.irq(&mut self.board, vector);
        self.board.spend(cycles)
    }

    fn clock(&self) -> u64 {
        self.board.clock
    }

    fn hold(&mut self, controls: Controls) {
        self.board.keys = controls.keys;
    }

    fn take_drive_use(&mut self) -> bool {
        std::mem::take(&mut self.board.cassette.is_used)
    }

    fn dump(&self) -> Memory {
        self.board.memory.only(&[0x80..0x100, SCREEN.into()..Self::RAM_END.into()])
    }

    fn pc(&self) -> u16 {
        self.cpu.pc
    }

    fn stack_pointer(&self) -> u16 {
        self.cpu.sp
    }

    fn describe(&self) -> String {
        let Mc6803 { a, b, x, sp, pc, cc, .. } = self.cpu;
        format!("{}  A={a:02X} B={b:02X} X={x:04X} SP={sp:04X} CC={cc:02X}", code_at(&self.board.memory, pc))
    }
}

impl Board {
    fn spend(&mut self, cycles: u32) -> u32 {
        self.clock += u64::from(cycles);
        for (flag, count) in [(COMPARED, self.memory.big_word(COMPARE_HIGH)), (OVERFLOWED, 0xffff)] {
            if u32::from(count.wrapping_sub(self.counter).wrapping_sub(1)) < cycles {
                self.timer_flags |= flag;
            }
        }
        self.counter = self.counter.wrapping_add(cycles as u16);
        cycles
    }

    fn clear_flag(&mut self, flag: u8) {
        self.timer_flags &= !(flag & self.flags_seen);
        self.flags_seen &= !flag;
    }

    fn keys_down(&self) -> u8 {
        self.keys.sense(self.memory[KEY_STROBE])
    }

    fn read_register(&mut self, address: u16) -> u8 {
        match address {
            PORT_2 => 0xe9 | u8::from(self.cassette.is_high(self.clock)) << 4 | self.keys_down() >> 5 & 2,
            TIMER_STATUS => {
                self.flags_seen = self.timer_flags;
                self.timer_flags | self.memory[TIMER_STATUS] & 0x1f
            }
            COUNTER_HIGH => {
                self.clear_flag(OVERFLOWED);
                (self.counter >> 8) as u8
            }
            COUNTER_LOW => self.counter as u8,
            _ => self.memory[address],
        }
    }
}

impl Bus for Board {
    #[inline]
    fn read(&mut self, address: u16) -> u8 {
        match address {
            ..0x20 => self.read_register(address),
            Mc10::RAM_END..0xc000 => self.keys_down() | 0xc0,
            _ => self.memory[address],
        }
    }

    #[inline]
    fn write(&mut self, address: u16, value: u8) {
        match address {
            COUNTER_HIGH => self.counter = 0xfff8,
            COMPARE_HIGH | COMPARE_LOW => {
                self.clear_flag(COMPARED);
                self.memory[address] = value;
            }
            ..0x20 | 0x80..0x100 | SCREEN..Mc10::RAM_END => self.memory[address] = value,
            _ => {}
        }
    }
}
