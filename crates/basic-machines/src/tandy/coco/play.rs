//! `PLAY`.

use basic_syntax::strings::{Change, PlayCommand, Setting};
use basic_time::Cycles;
use basic_vm::microsoft::Error;

use super::layout::{DOTS, NOTE_LEFT, NOTE_LENGTH, NOTE_STEP, OCTAVE, TEMPO, VOLUME_HIGH, VOLUME_LOW};
use super::script::Script;
use super::sound::{MIDDLE, Tone};
use super::{Firmware, Task, costs};
use crate::tandy::{Activity, Arguments, CLOCK_HZ, out_of_range};

/// The time that an undotted note has, in steps of its tempo times its length.
const NOTE_TIME: u16 = 255;
/// The two lowest octaves need a delay loop that counts in 16 bits.
const LOW_NOTES: u16 = 24;
/// The semitones for which the original takes one turn more than would be nearest.
const FLAT_NOTES: [u16; 7] = [12, 13, 15, 35, 36, 55, 59];

/// The cycles in a quarter of a note's wave, for the semitones from the lowest C. The delay loop is turned as often as
/// comes nearest to equal temperament.
fn quarter(semitone: u16) -> Cycles {
    const CONCERT_A: f64 = 33.0;
    let (fixed, turn) = if semitone < LOW_NOTES {
        (costs::LOW_NOTE_QUARTER, costs::SHARED.delay_turn)
    } else {
        (costs::HIGH_NOTE_QUARTER, costs::SHORT_DELAY_TURN)
    };
    let wave = CLOCK_HZ / (440.0 * ((f64::from(semitone) - CONCERT_A) / 12.0).exp2());
    let turns = ((wave - costs::NEXT_WAVE_OF_NOTE.0 as f64) / 4.0 - fixed.0 as f64) / turn.0 as f64;
    fixed + turn * (turns.round().max(1.0) as u64 + u64::from(FLAT_NOTES.contains(&semitone)))
}

impl Firmware<'_> {
    pub(super) fn play(&mut self, mut arguments: Arguments) -> Result<(), Error> {
        let script = Script::new(arguments.text()?);
        self.charge(costs::PLAY);
        self.listen_to(0);
        self.begin(Activity::Task(Task::Play(script)));
        Ok(())
    }

    /// Obeys the next command of the tune.
    pub(super) fn resume_play(&mut self, mut script: Script) -> Result<(), Error> {
        let Some(command) = self.next_command(&mut script, PlayCommand::read)? else {
            self.enable_sound(false);
            return Ok(());
        };
        self.charge(costs::play_command(&command));
        let mut tone = None;
        match command {
            PlayCommand::Separator(_) => {}
            PlayCommand::Execute(name) => self.call_string(&mut script, name)?,
            PlayCommand::Set(setting, change, dots) => self.change(&script, setting, change, dots)?,
            PlayCommand::Note(semitone, _) => tone = Some(self.note(semitone)?),
            PlayCommand::Numbered(amount) => {
                tone = Some(self.amount(&script, amount).and_then(|semitone| self.note(semitone))?)
            }
            PlayCommand::Pause(amount) => match self.amount(&script, amount)? {
                0 => return Err(out_of_range("a pause's length runs from 1 to 255", 0)),
                length => tone = Some(self.start_note(0, length, 0, [MIDDLE; 2])),
            },
        }
        self.keep(Task::Play(script));
        tone.into_iter().for_each(|tone| self.keep(Task::Tone(tone)));
        Ok(())
    }

    fn change(&mut self, script: &Script, setting: Setting, change: Change, dots: u8) -> Result<(), Error> {
        let ram = &self.basic.ram;
        let (old, allowed, rule) = match setting {
            Setting::Octave => (ram[OCTAVE].wrapping_add(1), 1..=5, "an octave runs from 1 to 5"),
            Setting::Volume => ((ram[VOLUME_HIGH] / 4).wrapping_sub(MIDDLE / 4), 0..=31, "a volume runs from 0 to 31"),
            Setting::Length => (ram[NOTE_LENGTH], 1..=255, "a note's length runs from 1 to 255"),
            Setting::Tempo => (ram[TEMPO], 1..=255, "a tempo runs from 1 to 255"),
        };
        let new = match change {
            Change::Increase => i16::from(old) + 1,
            Change::Decrease => i16::from(old) - 1,
            Change::Double => i16::from(old) * 2,
            Change::Halve if old == 0 => -1,
            Change::Halve => i16::from(old) / 2,
            Change::To(amount) => self.amount(script, amount)?.into(),
        };
        let new = u8::try_from(new).ok().filter(|new| allowed.contains(new)).ok_or_else(|| out_of_range(rule, new))?;
        let ram = &mut self.basic.ram;
        match setting {
            Setting::Octave => ram[OCTAVE] = new - 1,
            Setting::Volume => (ram[VOLUME_HIGH], ram[VOLUME_LOW]) = (MIDDLE + 4 * new, MIDDLE - 4 * new),
            Setting::Length => (ram[NOTE_LENGTH], ram[DOTS]) = (new, dots),
            Setting::Tempo => ram[TEMPO] = new,
        }
        Ok(())
    }

    fn note(&mut self, semitone: u8) -> Result<Tone, Error> {
        if !(1..=12).contains(&semitone) {
            return Err(out_of_range("a note runs from 1 (C) to 12 (B)", semitone));
        }
        let ram = &self.basic.ram;
        Ok(self.start_note(semitone - 1, ram[NOTE_LENGTH], ram[DOTS], ram.array(VOLUME_HIGH)))
    }

    /// Each dot adds half of the undotted time.
    fn start_note(&mut self, semitone: u8, length: u8, dots: u8, [high, low]: [u8; 2]) -> Tone {
        self.charge(costs::START_NOTE + costs::DOTTED_NOTE * u64::from(dots != 0));
        self.catch_up();
        self.set_word(NOTE_STEP, u16::from(length) * u16::from(self.basic.ram[TEMPO]));
        self.set_word(NOTE_LEFT, u16::from(dots.wrapping_add(2)) * NOTE_TIME / 2);
        let quarter = quarter(u16::from(self.basic.ram[OCTAVE]) * 12 + u16::from(semitone));
        Tone { high, low, quarter, is_note: true, phase: 0 }
    }
}
