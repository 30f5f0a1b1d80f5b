//! Memory and chips as a cold start leaves them.

use basic_chips::tandy::{Port, Sam};
use basic_time::Cycles;
use basic_vm::Ram;
use basic_vm::microsoft::Basic;

use super::channels::Files;
use super::edition::Edition;
use super::hooks::MainLoop;
use super::layout::*;
use super::{Coco, Firmware};
use crate::config::Config;
use crate::machine::Machine;
use crate::tandy::{Computer, KEEPS_PROGRAM, RETURN};

const ROOM_FOR_STRINGS: u16 = 200;
/// Four graphics pages lie before the program.
const PAGES_LENGTH: u16 = 0x1800;
/// A program starts just as an interrupt returns, which is this long after the field's pulse.
const FIELD_PHASE: Cycles = Cycles(102);

pub(crate) fn power_on(edition: &'static Edition, config: &Config) -> Box<dyn Machine> {
    let board = Coco::new(edition, config.ram.unwrap_or(edition.spec.ram_sizes[0]));
    let mut basic = Basic::new(edition.version);
    board.cold_start(&mut basic);
    Computer::switch_on(board, basic, config)
}

impl Coco {
    /// The board at time zero.
    pub(super) fn new(edition: &'static Edition, kilobytes: u16) -> Self {
        let [rows, columns, converter, video] = [Port::default(); 4];
        let mut coco = Self {
            edition,
            ram_end: kilobytes * 1024,
            rows,
            columns,
            converter,
            video,
            sam: Sam::default(),
            next_field: edition.field - FIELD_PHASE,
            next_line: Cycles::ZERO,
            fast_cycles: Default::default(),
            main_loop: MainLoop::Extended,
            files: Default::default(),
            format: Default::default(),
        };
        coco.reset_chips();
        coco
    }

    pub(super) fn reset_chips(&mut self) {
        self.rows = Port::new(0x00, 0x00, 0x34);
        self.columns = Port::new(0xff, 0x00, 0x35);
        self.converter = Port::new(0xfe, 0x02, 0x34);
        self.video = Port::new(0xf8, 0x00, 0x37);
        self.sam = Sam::default();
        self.sam.show(0, SCREEN);
    }

    fn cold_start(&self, basic: &mut Basic) {
        let edition = self.edition;
        let first_page = u16::from(edition.first_page) << 8;
        let top = self.ram_end - 2;
        basic.cold_start(first_page + PAGES_LENGTH + 1, top, ROOM_FOR_STRINGS);
        let ram = &mut basic.ram;
        for (address, word) in [
            (WARM_VECTOR, edition.warm_start),
            (TOP_OF_RAM, top),
            (EXEC_ADDRESS, edition.illegal_call),
            (USR_TABLE, edition.usr_table),
            (PAGE_START, first_page),
            (PAGE_END, first_page + 0x600),
        ] {
            ram.set_array(address, word.to_be_bytes());
        }
        for (address, byte) in
            [(WARM_FLAG, KEEPS_PROGRAM), (FOREGROUND, 3), (ROW_BYTES, 16), (FIRST_PAGE, edition.first_page)]
        {
            ram[address] = byte;
        }
        edition.settings.iter().for_each(|&(address, bytes)| ram.write_all(address, bytes));
        ram.set_array(KEY_TABLE, [0xff; 8]);
        (0..10).for_each(|number| ram.set_array(edition.usr_table + 2 * number, edition.illegal_call.to_be_bytes()));
        (FIRST_HOOK..HOOKS_END).for_each(|address| ram[address] = RETURN);
        let handlers = edition.print_handler.map(|handler| (PRINT_HOOK, handler));
        for (hook, routine) in
            edition.hooks.concat().into_iter().chain([(IRQ_HOOK, edition.irq_handler)]).chain(handlers)
        {
            ram.set_array(hook, jump_to(routine));
        }
        for (at, &(count, words, routines)) in (KEYWORD_POINTERS..).step_by(5).zip(edition.keyword_pointers) {
            ram.write_all(at, &[&[count][..], &words.to_be_bytes(), &routines.to_be_bytes()].concat());
        }
        if edition.has_disk {
            Files::default().publish(ram);
        }
        reset_pen_and_voice(ram);
    }
}

impl Firmware<'_> {
    /// The reset button, which keeps the program unless it has been told not to.
    pub(super) fn reset_button(&mut self) {
        self.board.see_pulses(self.parts.clock.now());
        self.board.reset_chips();
        self.follow_clock_rate();
        self.follow_sound();
        self.clear_screen();
        if self.basic.ram[WARM_FLAG] != KEEPS_PROGRAM {
            self.basic.ram.write_all(0, &[0; SCREEN as usize]);
            self.board.cold_start(self.basic);
            self.clear_screen();
            self.board.edition.greeting.bytes().for_each(|code| self.print_on_screen(code));
        }
    }
}

/// What `RUN` puts back: `PLAY "V15T2O3L4"` and `DRAW "A0BM128,96"`, unscaled.
pub(super) fn reset_pen_and_voice(ram: &mut Ram) {
    let voice = [(VOLUME_HIGH, 0xba), (VOLUME_LOW, 0x42), (TEMPO, 2), (OCTAVE, 2), (NOTE_LENGTH, 4), (DOTS, 0)];
    voice.into_iter().chain([(ANGLE, 0), (SCALE, 0)]).for_each(|(address, byte)| ram[address] = byte);
    ram.set_array(PEN_X, [0, 128]);
    ram.set_array(PEN_Y, [0, 96]);
}
