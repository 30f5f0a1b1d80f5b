//! Which routine carries out each keyword, and those that are too small for a file of their own.

use basic_number::microsoft::Accumulator;
use basic_syntax::Keyword;
use basic_vm::microsoft::{Code, Error, Event};

use super::boot::reset_pen_and_voice;
use super::layout::{BACKGROUND, FOREGROUND, TIMER};
use super::{Firmware, costs};
use crate::tandy::Arguments;

/// The input of the sound switch that the tape is wired to.
const TAPE_SOUND: u8 = 1;

impl Firmware<'_> {
    pub(super) fn statement(&mut self, keyword: Keyword, mut arguments: Arguments) -> Result<(), Error> {
        match keyword {
            Keyword::Pset => self.pset(FOREGROUND, arguments),
            Keyword::Preset => self.pset(BACKGROUND, arguments),
            Keyword::Line => self.line(arguments),
            Keyword::Circle => self.circle(arguments),
            Keyword::Paint => self.paint(arguments),
            Keyword::Draw => self.draw(arguments),
            Keyword::Get | Keyword::Put if !arguments.at_mark(b'#') => {
                self.get_or_put(keyword == Keyword::Put, arguments)
            }
            Keyword::Color => self.color(arguments),
            Keyword::Pcls => self.pcls(arguments),
            Keyword::Pmode => self.pmode(arguments),
            Keyword::Screen => self.screen(arguments),
            Keyword::Pclear => self.pclear(arguments),
            Keyword::Pcopy => self.pcopy(arguments),
            Keyword::Sound => self.sound(arguments),
            Keyword::Play => self.play(arguments),
            Keyword::Using => self.begin_format(arguments),
            Keyword::Print => self.print_formatted(arguments),
            Keyword::Timer => self.set_timer(arguments),
            Keyword::Exec => self.exec(arguments),
            Keyword::Def => self.define_usr(arguments),
            Keyword::Edit => self.edit(arguments),
            Keyword::Del => self.delete(arguments),
            Keyword::Renum => self.renumber(arguments),
            Keyword::Open => self.open(arguments),
            Keyword::Close => self.close(arguments),
            Keyword::Cload if arguments.mark(b'M') => self.load_code(arguments),
            Keyword::Cload => self.load_program(arguments),
            Keyword::Csave if arguments.mark(b'M') => self.save_code(arguments),
            Keyword::Csave => self.save_program(arguments),
            Keyword::Skipf => self.skip_file(arguments),
            Keyword::Dload => Err(Error::device("IO", "DLOAD needs another computer on the serial port")),
            Keyword::Motor | Keyword::Audio => {
                self.switch(keyword, arguments.word(Keyword::On));
                Ok(())
            }
            _ => self.disk_statement(keyword, arguments),
        }
    }

    pub(super) fn value_of(&mut self, keyword: Keyword, arguments: Arguments) -> Result<(), Error> {
        match keyword {
            Keyword::Ppoint => self.ppoint(arguments),
            Keyword::Joystk => self.joystk(arguments),
            Keyword::Usr => self.usr(arguments),
            Keyword::Pos => self.pos(arguments),
            Keyword::Eof => self.eof(arguments),
            Keyword::Free => self.free(arguments),
            Keyword::Loc | Keyword::Lof => self.record_number(keyword, arguments),
            Keyword::Cvn => self.cvn(arguments),
            Keyword::MknS => self.mkn(arguments),
            Keyword::Timer => {
                self.catch_up();
                self.charge(self.board.edition.own_costs.timer);
                let count = self.number_from_low_word(self.basic.ram.word_be(TIMER));
                self.basic.set_number(count);
                Ok(())
            }
            _ => Err(Code::Syntax.into()),
        }
    }

    /// Looks at whether the statement has ended, as the ROM does before each part that may be left out.
    pub(super) fn goes_on(&mut self, arguments: &Arguments) -> bool {
        let at_colon = arguments.is_empty() && self.basic.ram[self.basic.text_pointer()] == b':';
        self.charge(if at_colon { costs::LOOK_AT_COLON } else { costs::LOOK_AT_OTHER });
        !arguments.is_empty()
    }

    /// Extended BASIC starts such a number at the far end of the mantissa, two bytes lower than Color BASIC does.
    pub(super) fn number_from_low_word(&mut self, word: u16) -> Accumulator {
        self.charge(costs::NORMALISE_BYTE * 2 * u64::from(word != 0));
        self.basic.calculate(|arithmetic, cycles| arithmetic.from_u16(word, cycles))
    }

    fn set_timer(&mut self, mut arguments: Arguments) -> Result<(), Error> {
        let count = self.basic.address(arguments.number()?)?;
        self.charge(self.board.edition.own_costs.set_timer);
        self.catch_up();
        self.set_word(TIMER, count);
        Ok(())
    }

    /// `MOTOR` and `AUDIO`. The motor is given time to reach its speed.
    fn switch(&mut self, keyword: Keyword, on: bool) {
        self.charge(costs::ON_OR_OFF);
        match (keyword, on) {
            (Keyword::Audio, true) => self.listen_to(TAPE_SOUND),
            (Keyword::Audio, false) => self.enable_sound(false),
            _ => self.run_motor(on),
        }
    }

    pub(super) fn run_motor(&mut self, on: bool) {
        self.charge(costs::SWITCH_SOUND);
        self.board.converter.set_line(on);
        if on {
            self.delay(self.basic.ram.word_be(self.board.edition.motor_delay));
        }
    }

    /// What the ROM does to the devices when a program starts, fails or ends.
    pub(super) fn on_event(&mut self, event: Event) {
        match event {
            Event::Run => {
                self.charge(self.board.edition.own_costs.run);
                reset_pen_and_voice(&mut self.basic.ram);
            }
            Event::Error => {
                self.run_motor(false);
                self.enable_sound(false);
            }
            Event::Clear | Event::Break => return,
            _ => {}
        }
        if event != Event::Error || self.board.edition.has_disk {
            self.close_all().unwrap_or_else(|error| self.host.note(&error.to_string()));
        }
    }
}
