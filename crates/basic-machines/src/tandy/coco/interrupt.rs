//! The field interrupt, which counts `TIMER` up and `SOUND` and `PLAY` down.

use basic_time::Cycles;

use super::layout::{IRQ_HOOK, NOTE_LEFT, NOTE_STEP, SOUND_LEFT, TIMER, jump_to};
use super::{Coco, Firmware, Task, costs};
use crate::tandy::{Activity, Processor};

/// The bits of a port's control register that enable its interrupt, and that select its data.
const INTERRUPT_ENABLED: u8 = 0x01;
const DATA_SELECTED: u8 = 0x04;

impl Coco {
    /// Whether an interrupt is enabled that the ROM's handler does not acknowledge. It acknowledges by reading the data
    /// of the field's port, and never reads that of the line's. The processor is then interrupted for ever.
    #[inline]
    pub(super) fn has_unanswered_interrupt(&self) -> bool {
        self.rows.interrupt_enabled() || self.columns.interrupt_enabled() && !self.columns.selects_data()
    }

    /// Puts the PIA's controls back so that the ROM's handler answers every interrupt.
    pub(super) fn restore_interrupts(&mut self) {
        self.rows.write_control(self.rows.control() & !INTERRUPT_ENABLED);
        self.columns.write_control(self.columns.control() | DATA_SELECTED);
    }
}

impl Firmware<'_> {
    #[inline]
    pub(super) fn irq_is_hooked(&self) -> bool {
        self.basic.ram.array(IRQ_HOOK) != jump_to(self.board.edition.irq_handler)
    }

    pub(super) fn take_interrupt(&mut self) {
        self.board.see_pulses(self.parts.clock.now());
        let was_playing = self.basic.ram.word_be(NOTE_LEFT) != 0;
        if self.irq_is_hooked() || self.board.has_unanswered_interrupt() {
            let has_returned = self.run_handler(self.board.processor(self.basic.stack_pointer()));
            if !has_returned && !self.irq_is_hooked() {
                self.host.note(
                    "the program has enabled an interrupt that BASIC never answers, which locks the real machine up too; \
                     BREAK frees this one",
                );
            }
        } else {
            self.board.columns.forget_edge();
            self.board.rows.forget_edge();
            let cycles =
                costs::INTERRUPT + costs::DISK_INTERRUPT * u64::from(self.board.edition.has_disk) + self.count_field();
            self.parts.clock.pass(cycles);
        }
        // The handler does not go back into the loop of a note that is over, so the rest of that work is never done.
        if was_playing && self.basic.ram.word_be(NOTE_LEFT) == 0 && self.is_holding_note() {
            self.basic.set_now(self.parts.clock.accounted());
        }
    }

    fn is_holding_note(&self) -> bool {
        let is_note = |activity: &_| matches!(activity, Activity::Task(Task::Tone(tone)) if tone.is_note);
        self.parts.activities.iter().any(is_note)
    }

    /// Extended BASIC's part of the handler. Returns its cycles.
    pub(super) fn count_field(&mut self) -> Cycles {
        self.set_word(TIMER, self.basic.ram.word_be(TIMER).wrapping_add(1));
        let left = self.basic.ram.word_be(NOTE_LEFT);
        if left == 0 {
            return costs::COUNT_FIELD + self.count_sound();
        }
        let left = left.saturating_sub(self.basic.ram.word_be(NOTE_STEP));
        self.set_word(NOTE_LEFT, left);
        costs::COUNT_FIELD + costs::COUNT_NOTE + costs::END_NOTE * u64::from(left == 0)
    }

    /// Color BASIC's part.
    pub(super) fn count_sound(&mut self) -> Cycles {
        let left = self.basic.ram.word_be(SOUND_LEFT);
        self.set_word(SOUND_LEFT, left.saturating_sub(1));
        costs::TEST_SOUND + costs::COUNT_SOUND * u64::from(left != 0)
    }
}
