//! The places in RAM that the ROM calls, so that a program can extend it.

use std::ops::RangeInclusive;

use basic_chips::cpu::Mc6803;
use basic_syntax::{Keyword, MC10};
use basic_vm::microsoft::{Error, Hook, Hooks, Resume};

use super::layout::{HOOKS, INNER_RAM, OUTPUT_HOOK, SCAN_HOOK, SHARED, STATEMENT_HOOK};
use super::{Firmware, Mc10, costs};
use crate::tandy::{After, CHRGET, Caller, Hooked, Outcome, Processor, RARE_HOOK, RETURN, routines};

/// What the original obeys and we do not.
pub(super) const UNFOLLOWED: &[(RangeInclusive<u16>, &str)] = &[
    (0xeb..=0xf3, CHRGET),
    (0xf6..=0xf8, CHRGET),
    (0x428b..=0x4296, RARE_HOOK),
    (0x429d..=0x429f, RARE_HOOK),
    (0x42a3..=0x42a8, "a hook for adding keywords"),
    (0x42ac..=0x42ae, RARE_HOOK),
];

/// Where the hook for statements returns to.
pub(super) const DISPATCH: u16 = 0xe549;

impl Firmware<'_> {
    pub(super) fn wanted_hooks(&self) -> Hooks {
        let error = SHARED.error_hooks.into_iter().any(|hook| self.is_hooked(hook));
        Hooks { statement: self.is_hooked(STATEMENT_HOOK), error, ..Hooks::default() }
    }

    /// Follows a change to a byte of RAM that may be one of the system's.
    #[inline]
    pub(super) fn watch_hooks(&mut self, address: u16) {
        if HOOKS.contains(&address) {
            let hook = address - (address - HOOKS.start) % 3;
            if self.basic.ram[hook] != RETURN {
                self.note_if_unfollowed(hook);
            }
            self.basic.set_hooks(self.wanted_hooks());
        } else if INNER_RAM.contains(&address) {
            self.note_if_unfollowed(address);
        }
    }

    pub(super) fn enter_hook(&mut self, hook: Hook) {
        match hook {
            Hook::Error => self.enter_error_hooks(),
            _ => self.enter_statement_hook(),
        }
    }

    /// The hook is given the statement's first byte, unless the statement is empty. The ROM calls it a second time
    /// within `IF` and `ON`, which the interpreter runs as one statement each.
    fn enter_statement_hook(&mut self) {
        let before = self.basic.text_pointer();
        let mut cpu = self.processor_at(STATEMENT_HOOK);
        routines::read_character(self, &mut cpu, before.wrapping_add(1));
        if matches!(cpu.a, 0 | b':') {
            return self.basic.set_text_pointer(before);
        }
        if matches!(MC10.keyword_at(&[cpu.a], 0), Some((Keyword::If | Keyword::On, _))) {
            self.host.note(
                "the program has taken the hook for statements at 17056, which basic-run does not call again after \
                 THEN or for the GOTO or GOSUB of ON",
            );
        }
        Mc10::call(self, &mut cpu, STATEMENT_HOOK, DISPATCH);
        self.call_from_hook(cpu, Caller::StatementHook);
    }

    #[inline]
    pub(super) fn print_through_hook(&mut self, mut code: u8) -> Result<(), Error> {
        if self.is_hooked(OUTPUT_HOOK) {
            self.charge(costs::CALL_HOOK);
            let Hooked::Returned(changed) = self.call_hook(OUTPUT_HOOK, code)? else { return Ok(()) };
            self.skip_hook();
            code = changed;
        }
        self.print_past_hook(code);
        Ok(())
    }

    #[inline]
    fn print_past_hook(&mut self, code: u8) {
        if self.basic.channel() == 0 { self.print_on_screen(code) } else { self.print_on_printer(code) }
    }

    /// A hook that fails is taken out, since the keyboard would otherwise be dead.
    pub(super) fn scan_through_hook(&mut self) -> u8 {
        if self.is_hooked(SCAN_HOOK) {
            self.charge(costs::CALL_HOOK);
            match self.call_hook(SCAN_HOOK, 0) {
                Ok(Hooked::Replaced(key)) => return key,
                Ok(Hooked::Returned(_)) => self.skip_hook(),
                Err(error) => {
                    self.host.note(&format!("the hook at {SCAN_HOOK} has been taken out: {error}"));
                    self.basic.ram.write(SCAN_HOOK, RETURN);
                }
            }
        }
        self.scan_keys()
    }

    /// Takes the call of an empty hook out of the cost of the routine that follows.
    fn skip_hook(&mut self) {
        self.parts.clock.refund(costs::CALL_HOOK + costs::EMPTY_HOOK);
    }
}

pub(super) fn print_past_hook(firmware: &mut Firmware, cpu: &mut Mc6803) -> Outcome<Mc10> {
    firmware.skip_hook();
    firmware.print_past_hook(cpu.a);
    Ok(After::Return)
}

pub(super) fn scan_past_hook(firmware: &mut Firmware, cpu: &mut Mc6803) -> Outcome<Mc10> {
    firmware.skip_hook();
    let key = Some(firmware.scan_keys()).filter(|&key| key != 0).or_else(|| firmware.parts.keyboard.take_typed());
    Mc10::registers(cpu).load_a(key.unwrap_or(0));
    Ok(After::Return)
}

/// The hook for statements has returned. The interpreter reads the statement's first byte again, and pays for that.
pub(super) fn dispatch(firmware: &mut Firmware, _: &mut Mc6803) -> Outcome<Mc10> {
    let before = firmware.basic.text_pointer().wrapping_sub(1);
    let spaces = (0..u8::MAX.into()).take_while(|&back| firmware.basic.ram[before.wrapping_sub(back)] == b' ').count();
    firmware.basic.set_text_pointer(before.wrapping_sub(spaces as u16));
    firmware.parts.clock.refund(costs::EMPTY_HOOK);
    Ok(After::Basic(Resume::Statement))
}
