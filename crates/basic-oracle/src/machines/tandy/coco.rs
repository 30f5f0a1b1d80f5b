//! A 32K NTSC Color Computer 2 with Color BASIC 1.2 and Extended BASIC 1.1, and with Disk BASIC 1.1 if asked.
//! The Dragon is another [`Make`] of the same board.

use basic_chips::cpu::{Bus, Mc6809};
use basic_chips::tandy::{Port, Sam};

use super::cassette::Cassette;
use super::disk::Disk;
use super::sam_clock::{SamClock, TICKS_PER_CYCLE};
use super::{CLOCK_HZ, PLAIN_KEYS, Places, SHIFTED_KEYS, Tandy};
use crate::emulator::{Emulator, Milestone, code_at};
use crate::error::Result;
use crate::generate::grammars;
use crate::keys::{Chord, Controls, Keyboard};
use crate::listing::Listing;
use crate::memory::Memory;
use crate::roms::{self, Dumps};
use crate::spec::{Fittings, Original, Span, Spec, span};

pub const SPEC: Spec = Spec {
    name: "coco",
    clock_hz: CLOCK_HZ,
    keyboard: Some(&Keyboard {
        plain: PLAIN_KEYS,
        shifted: SHIFTED_KEYS,
        shift: Chord::of([(7, 6)]),
        arrows: [Chord::of([(3, 3)]), Chord::of([(4, 3)]), Chord::of([(5, 3)]), Chord::of([(6, 3)])],
        break_key: Chord::of([(2, 6)]),
    }),
    neutral_font: None,
    has_disk_basic: true,
    image_extension: "cas",
    grammars: grammars!("common", "microsoft", "functions", "tandy", "coco"),
    seeds: &[(r"(RND *\([^:\n]*)TIMER", "${1}4321"), (r"PEEK *\( *(27[45]|&H11[23]) *\)", "(83)")],
    power_on,
    spans,
    text: |memory| PLACES.text(memory),
    ignored: |memory| PLACES.cursor(memory),
};

const DSKCON: u16 = 0xd75f;
/// Each ROM has a copy of the loop that runs statements. Disk BASIC uses its own, and Color BASIC's runs once a program
/// has taken over the hook that leads to the others.
const OTHER_LINE_STARTS: [u16; 2] = [0xc8de, 0xadbe];
const TIMER: u16 = 0x112;
/// It holds the address of the first graphics page, which Disk BASIC moves up.
const GRPRAM: u16 = 0xbc;
const ALL_PAGES_SIZE: u16 = 8 * 0x600;

const LINE_CYCLES: u64 = 57;
/// A joystick's axis at one end, at rest and at the other end, on the converter's scale.
const AXIS_LEVELS: [u8; 3] = [0, 32, 63];
const BRANCH_TO_ITSELF_CYCLES: u64 = 3;

// The four ports of the two PIAs.
const KEY_ROWS: usize = 0;
const KEY_STROBE: usize = 1;
const CONVERTER: usize = 2;

/// What differs between the machines that have this board.
pub(super) struct Make {
    pub places: Places,
    /// Where the ROM first prints `OK`.
    pub print_ok: u16,
    /// Where lines start in the ROM's other copies of the main loop.
    pub other_line_starts: &'static [u16],
    /// The lines in a field of the picture.
    pub lines: u64,
}

const MAKE: Make = Make { places: PLACES, print_ok: 0xac76, other_line_starts: &OTHER_LINE_STARTS, lines: 262 };

/// The pages that PCLEAR has reserved count too, once one is drawn on.
fn spans(memory: &Memory) -> Vec<Span> {
    let [program, screen, variables] = PLACES.spans(memory);
    let (first, text) = (first_page(memory), memory.big_word(PLACES.txttab));
    let graphics = span("graphics", first, text.saturating_sub(1).min(first.saturating_add(ALL_PAGES_SIZE)));
    let is_drawn_on = memory.slice(graphics.1.clone()).iter().any(|&byte| byte != 0);
    [program, screen].into_iter().chain(is_drawn_on.then_some(graphics)).chain([variables]).collect()
}

fn first_page(memory: &Memory) -> u16 {
    u16::from(memory[GRPRAM]) << 8
}

#[derive(Clone)]
struct Coco {
    cpu: Mc6809,
    board: Board,
}

#[derive(Clone)]
struct Board {
    make: &'static Make,
    memory: Memory,
    ports: [Port; 4],
    sam: Sam,
    controls: Controls,
    cassette: Cassette,
    disk: Option<Disk>,
    clock: SamClock,
    /// When the next sync pulses come, in the clock's ticks.
    next_line: u64,
    next_field: u64,
}

fn power_on(dumps: &Dumps, Fittings { disk, .. }: Fittings) -> Result<Box<dyn Original>> {
    let mut memory = Memory::zeroed();
    memory.store(0x8000, dumps.find(&roms::EXTENDED_BASIC)?);
    memory.store(0xa000, dumps.find(&roms::COLOR_BASIC)?);
    if disk.is_some() {
        memory.store(0xc000, dumps.find(&roms::DISK_BASIC)?);
    }
    start(&MAKE, memory, disk)
}

/// Starts a machine whose ROMs are in `memory`.
pub(super) fn start(make: &'static Make, mut memory: Memory, disk: Option<&[u8]>) -> Result<Box<dyn Original>> {
    memory.store(0xffe0, &memory.read(0xbfe0, 32));
    let (ports, sam, controls, cassette, clock) = Default::default();
    let board = Board {
        make,
        memory,
        ports,
        sam,
        controls,
        cassette,
        disk: disk.map(Disk::new),
        clock,
        next_line: 0,
        next_field: 0,
    };
    let mut coco = Coco { cpu: Mc6809::default(), board };
    coco.cpu.reset(&mut coco.board);
    coco.run_until(|coco| coco.cpu.pc == make.print_ok)?;
    let first_page = first_page(&coco.board.memory);
    coco.board.memory.0[first_page.into()..Coco::RAM_END.into()].fill(0);
    coco.run_until(|coco| coco.cpu.pc == make.places.wait_for_command)?;
    Ok(Box::new(coco))
}

pub(super) const PLACES: Places = Places {
    console_in: 0xa171,
    wait_for_command: 0xac7c,
    link_lines: 0xace9,
    line_started: 0x82dc,
    read_leader: 0xa780,
    read_block: 0xa70b,
    write_block: 0xa7f4,
    blktyp: 0x7c,
    cbufad: 0x7e,
    txttab: 0x19,
    vartab: 0x1b,
    aryend: 0x1f,
    curlin: 0x68,
    curpos: 0x88,
    key_table: 0x152,
    screen: 0x400,
};

impl Tandy for Coco {
    const RAM_END: u16 = 0x8000;

    fn places(&self) -> &'static Places {
        &self.board.make.places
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
        self.board.wait(2 + 3); // LDA, and the rest of RTS
    }
}

impl Emulator for Coco {
    fn load(&mut self, listing: &Listing) -> Result<()> {
        self.enter(listing)?;
        self.run_to_first_line()?;
        // The line is held until a field interrupt has returned, so that every run has the same phase.
        while self.interrupt() == 0 {
            self.board.wait(BRANCH_TO_ITSELF_CYCLES);
        }
        self.run_to_first_line()?;
        self.board.memory.set_big_word(TIMER, 0);
        Ok(())
    }

    fn milestone(&self) -> Option<Milestone> {
        let places = self.places();
        let pc =
            if self.board.make.other_line_starts.contains(&self.cpu.pc) { places.line_started } else { self.cpu.pc };
        places.milestone(pc, &self.board.memory, &self.board.cassette)
    }

    fn step(&mut self) -> u32 {
        self.places().follow(self.cpu.pc, self.clock(), &self.board.memory, &mut self.board.cassette);
        if let (DSKCON, Some(disk)) = (self.cpu.pc, &mut self.board.disk) {
            disk.operate(&mut self.board.memory);
            self.cpu.return_from_subroutine(&mut self.board);
        }
        self.cpu.step(&mut self.board)
    }

    fn interrupt(&mut self) -> u32 {
        let board = &mut self.board;
        board.note_edges();
        if !board.ports[KEY_ROWS].interrupts() && !board.ports[KEY_STROBE].interrupts() {
            return 0;
        }
        self.cpu.irq(board)
    }

    fn clock(&self) -> u64 {
        self.board.clock.ticks / TICKS_PER_CYCLE
    }

    fn hold(&mut self, controls: Controls) {
        self.board.controls = controls;
    }

    fn take_drive_use(&mut self) -> bool {
        let disk_was_used = self.board.disk.as_mut().is_some_and(|disk| std::mem::take(&mut disk.is_used));
        std::mem::take(&mut self.board.cassette.is_used) || disk_was_used
    }

    fn dump(&self) -> Memory {
        self.board.memory.only(std::slice::from_ref(&(0..Self::RAM_END.into())))
    }

    fn pc(&self) -> u16 {
        self.cpu.pc
    }

    fn stack_pointer(&self) -> u16 {
        self.cpu.s
    }

    fn describe(&self) -> String {
        let Mc6809 { a, b, x, y, u, s, pc, cc, .. } = self.cpu;
        let code = code_at(&self.board.memory, pc);
        format!("{code}  A={a:02X} B={b:02X} X={x:04X} Y={y:04X} U={u:04X} S={s:04X} CC={cc:02X}")
    }
}

impl Board {
    fn wait(&mut self, cycles: u64) {
        self.clock.ticks += TICKS_PER_CYCLE * cycles;
    }

    /// Shows the PIA the video chip's sync pulses up to now.
    fn note_edges(&mut self) {
        let field = self.make.lines * LINE_CYCLES;
        let syncs = [(KEY_ROWS, &mut self.next_line, LINE_CYCLES), (KEY_STROBE, &mut self.next_field, field)];
        for (port, due, period) in syncs {
            if self.clock.ticks >= *due {
                *due += TICKS_PER_CYCLE * period;
                self.ports[port].see_edge();
            }
        }
    }

    /// The level of the joystick axis that the first PIA's two control lines choose. The left joystick stays at rest.
    fn chosen_axis(&self) -> u8 {
        let [up, down, left, right, _] = self.controls.stick.switches();
        let (less, more) = match (self.ports[KEY_STROBE].line(), self.ports[KEY_ROWS].line()) {
            (false, false) => (left, right),
            (false, true) => (up, down),
            (true, _) => (false, false),
        };
        AXIS_LEVELS[1 + usize::from(more) - usize::from(less)]
    }

    fn port_number(address: u16) -> usize {
        usize::from(address >> 4 & 2 | address >> 1 & 1)
    }

    fn read_port(&mut self, address: u16) -> u8 {
        self.note_edges();
        let number = Self::port_number(address);
        if address & 1 != 0 {
            return self.ports[number].control();
        }
        let inputs = match number {
            KEY_ROWS => {
                let [.., fire] = self.controls.stick.switches();
                let rows = self.controls.keys.sense(self.ports[KEY_STROBE].pins(0xff)) & 0x7f & !u8::from(fire);
                rows | u8::from(self.chosen_axis() >= self.ports[CONVERTER].data >> 2) << 7
            }
            CONVERTER => self.cassette.is_high(self.clock.ticks / TICKS_PER_CYCLE).into(),
            _ => 0,
        };
        self.ports[number].read_data(inputs)
    }
}

impl Bus for Board {
    #[inline]
    fn read(&mut self, address: u16) -> u8 {
        let byte = if matches!(address, 0xff00..0xff40) { self.read_port(address) } else { self.memory[address] };
        self.idle(address);
        byte
    }

    #[inline]
    fn write(&mut self, address: u16, value: u8) {
        self.idle(address);
        match address {
            ..Coco::RAM_END => self.memory[address] = value,
            0xff00..0xff40 if address & 1 == 0 => self.ports[Self::port_number(address)].write_data(value),
            0xff00..0xff40 => self.ports[Self::port_number(address)].write_control(value),
            0xffc0..0xffe0 => self.sam.write(address as u8 & 0x1f),
            _ => {}
        }
    }

    #[inline]
    fn idle(&mut self, address: u16) {
        self.clock.cycle(self.sam.rate(), address);
    }
}
