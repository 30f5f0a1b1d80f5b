//! The places in RAM that the ROM calls, so that a program can extend it.
//!
//! Color BASIC's main loop calls the hook at 410 before each statement. Extended BASIC takes that hook, to run a loop of
//! its own that does not call it. So a program's hook is first called when a statement jumps back to Color BASIC's loop,
//! and is then called for as long as it does not pass control on to Extended BASIC's.

use std::ops::RangeInclusive;

use basic_chips::cpu::Mc6809;
use basic_vm::microsoft::{Hook, Hooks, Resume};

use super::layout::{ALL_ROWS, FIRQ_HOOK, FIRST_HOOK, HOOKS_END, IRQ_HOOK, STATEMENT_HOOK, jump_to};
use super::{Coco, Firmware, costs};
use crate::tandy::{After, CHRGET, Caller, Outcome, Processor, RARE_HOOK, RETURN};

const MORE_RAM: &str = "the switch to the upper half of 64K";

/// What the original obeys and we do not.
pub(super) const UNFOLLOWED: &[(RangeInclusive<u16>, &str)] = &[
    (0x9f..=0xa5, CHRGET),
    (0xa8..=0xaa, CHRGET),
    (0x11d..=0x11f, "the hook for powers"),
    (0x120..=0x13d, "a pointer to BASIC's keywords"),
    (0x15e..=0x166, RARE_HOOK),
    (0x16d..=0x18d, RARE_HOOK),
    (0x194..=0x199, RARE_HOOK),
    (0x19d..=0x1a8, RARE_HOOK),
    (0xff48..=0xff4b, "a register of the disk controller"),
    (0xff90..=0xffbf, "a register of the CoCo 3"),
    (0xffd5..=0xffd5, MORE_RAM),
    (0xffdf..=0xffdf, MORE_RAM),
];

/// Which main loop the ROM would be in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum MainLoop {
    Extended,
    /// Color BASIC's, before it calls the hook.
    Color,
    /// The same, once the hook has returned.
    PastHook,
}

impl Firmware<'_> {
    /// Whether a hook does anything but return or lead where the ROMs have pointed it.
    pub(super) fn is_taken(&self, hook: u16) -> bool {
        let mut usual = self.board.edition.hooks.iter().copied().flatten().filter(|&&(at, _)| at == hook);
        self.basic.ram[hook] != RETURN && !usual.any(|&(_, routine)| self.basic.ram.array(hook) == jump_to(routine))
    }

    pub(super) fn wanted_hooks(&self) -> Hooks {
        let error = self.layout.error_hooks.into_iter().any(|hook| self.is_taken(hook));
        Hooks { between: self.is_taken(STATEMENT_HOOK), error, ..Hooks::default() }
    }

    /// Follows a change to a byte below [`HOOKS_END`].
    pub(super) fn watch_hooks(&mut self, address: u16) {
        match address {
            IRQ_HOOK..FIRQ_HOOK => self.wake(),
            ALL_ROWS => self.basic.set_polling(true),
            FIRST_HOOK..HOOKS_END => {
                let hook = address - (address - FIRST_HOOK) % 3;
                if self.is_taken(hook) {
                    self.note_if_unfollowed(hook);
                }
                if !self.is_taken(STATEMENT_HOOK) {
                    self.board.main_loop = MainLoop::Extended;
                }
                self.basic.set_hooks(self.wanted_hooks());
            }
            _ => self.note_if_unfollowed(address),
        }
    }

    pub(super) fn enter_hook(&mut self, hook: Hook) {
        match hook {
            Hook::Between { has_jumped } => (self.board.edition.drivers.between_statements)(self, has_jumped),
            _ => self.enter_error_hooks(),
        }
    }

    pub(super) fn between_statements(&mut self, has_jumped: bool) {
        match self.board.main_loop {
            _ if has_jumped => {
                self.parts.clock.refund(costs::JUMP + costs::DROP_RETURN);
                self.enter_statement_hook();
            }
            MainLoop::Color => {
                self.charge(costs::CALL_HOOK);
                self.enter_statement_hook();
            }
            MainLoop::PastHook => {
                self.parts.clock.refund(costs::SHORT_CALL);
                self.go_on_in_color_loop();
                if self.check_break() {
                    self.basic.interrupt();
                }
            }
            MainLoop::Extended => {
                if self.check_between_statements() {
                    self.basic.interrupt();
                }
            }
        }
    }

    pub(super) fn enter_statement_hook(&mut self) {
        let mut cpu = self.board.processor(self.basic.stack_pointer());
        cpu.call(self, STATEMENT_HOOK, self.board.edition.after_statement_hook);
        self.call_from_hook(cpu, Caller::Statement);
    }

    /// The interpreter counts the work of Extended BASIC's loop, which also looks for `TRON`, `CLOADM` and `CSAVEM`.
    fn go_on_in_color_loop(&mut self) {
        let starts_line = self.basic.ram[self.basic.text_pointer()] == 0;
        self.parts.clock.refund(costs::TEST_FOR_TAPE + costs::TEST_FOR_TRACE * u64::from(starts_line));
        self.board.main_loop = MainLoop::Color;
    }

    /// Goes back to the start of Color BASIC's loop, after the statement that is running.
    pub(super) fn rejoin_color_loop(&mut self) {
        self.board.main_loop = if self.is_taken(STATEMENT_HOOK) { MainLoop::Color } else { MainLoop::Extended };
    }
}

pub(super) fn color_loop(firmware: &mut Firmware, _: &mut Mc6809) -> Outcome<Coco> {
    firmware.rejoin_color_loop();
    Ok(After::Basic(Resume::BeforeBreakCheck))
}

pub(super) fn color_loop_past_hook(firmware: &mut Firmware, _: &mut Mc6809) -> Outcome<Coco> {
    firmware.board.main_loop = MainLoop::PastHook;
    Ok(After::Basic(Resume::BeforeBreakCheck))
}

pub(super) fn color_loop_past_check(firmware: &mut Firmware, _: &mut Mc6809) -> Outcome<Coco> {
    firmware.parts.clock.refund(costs::UNMASK);
    firmware.go_on_in_color_loop();
    Ok(After::Basic(Resume::AfterBreakCheck))
}

pub(super) fn extended_loop(firmware: &mut Firmware, _: &mut Mc6809) -> Outcome<Coco> {
    firmware.board.main_loop = MainLoop::Extended;
    Ok(After::Basic(Resume::BeforeBreakCheck))
}

/// Stands in for a routine that the ROMs put in a hook, where our own code does that routine's work elsewhere.
pub(super) fn pass(_: &mut Firmware, _: &mut Mc6809) -> Outcome<Coco> {
    Ok(After::Return)
}
