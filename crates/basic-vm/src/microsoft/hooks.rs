//! The points at which a ROM jumps through RAM, so that a program's machine code can take over.
//!
//! The machine watches its own vectors and switches a hook on. The interpreter then calls
//! [`Devices::hook`] there, with its phase already set to go on as if nothing were hooked. The machine may
//! [suspend](Basic::suspend) it, run the code, and [resume](Basic::resume) it where the code has jumped back to.

use basic_time::Cycles;

use super::basic::{Basic, Ending, Phase};
use super::devices::Devices;
use super::error::Error;
use super::hook_kinds::{Hook, Hooks};
use super::op::{Instruction, Op, Site, SlowOp, Unit};

/// Where in its loop the interpreter goes on, at the text pointer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Resume {
    /// The pointer is on a separator, and the check for BREAK or [`Hook::Between`] comes next.
    BeforeBreakCheck,
    /// The pointer is on a separator, which is passed.
    AfterBreakCheck,
    /// The statement that follows the pointer is run, without [`Hook::Statement`].
    Statement,
}

impl Basic {
    /// Switches hooks on and off. They are not saved, since the machine can tell them from its vectors.
    #[inline]
    pub fn set_hooks(&mut self, hooks: Hooks) {
        self.hooks = hooks;
        if hooks.stop_at_statements() {
            self.fast_until = Cycles::ZERO;
        }
        if !hooks.operand && !self.hooked_operands.is_empty() && !matches!(self.phase, Phase::Within(_)) {
            self.hooked_operands.clear();
        }
    }

    /// Drops whatever the interpreter was doing, a trapped error included, and goes on from the text pointer.
    pub fn resume(&mut self, resume: Resume) {
        let (pointer, separator) = (self.text_pointer(), self.statement_site().unit.address());
        self.abandon_statement();
        self.phase = match resume {
            Resume::BeforeBreakCheck => Phase::Resuming,
            Resume::AfterBreakCheck => Phase::Polled(pointer),
            Resume::Statement => {
                let is_unmoved = Unit::Statement(separator).start(self.tables()) == pointer;
                let unit =
                    if is_unmoved { Unit::Statement(separator) } else { Unit::Redirected { separator, pointer } };
                self.site = Site::start_of(unit, self.line);
                Phase::Within(self.site)
            }
        };
    }

    /// The error that [`Hook::Error`] was called for, until it is reported or dropped.
    pub fn trapped_error(&self) -> Option<&Error> {
        if let Phase::Trapped(error) = &self.phase { Some(error) } else { None }
    }

    /// Ends the program in an error, without [`Hook::Error`].
    pub fn report_error(&mut self, error: Error) {
        self.phase = Phase::Trapped(error);
    }

    /// What this version prints for an error between `?` and `ERROR`.
    pub fn error_name<'e>(&self, error: &'e Error) -> &'e str {
        error.name(self.rules)
    }

    pub(super) fn hook_between(&mut self, devices: &mut dyn Devices, separator: u16) {
        let has_jumped = std::mem::take(&mut self.has_jumped);
        self.phase = Phase::Polled(separator);
        self.set_text_pointer(separator);
        self.call_hook(devices, Hook::Between { has_jumped });
    }

    pub(super) fn hook_statement(&mut self, devices: &mut dyn Devices, site: Site) {
        (self.site, self.phase) = (site, Phase::Within(site));
        self.set_text_pointer(site.unit.start(self.tables()));
        self.call_hook(devices, Hook::Statement);
    }

    pub(super) fn hook_error(&mut self, devices: &mut dyn Devices, error: Error) {
        self.phase = Phase::Trapped(error);
        self.call_hook(devices, Hook::Error);
    }

    fn call_hook(&mut self, devices: &mut dyn Devices, hook: Hook) {
        self.publish_variables();
        devices.hook(self, hook);
    }

    /// Whether a hook has itself failed.
    pub(super) fn has_failed(&self) -> bool {
        matches!(self.phase, Phase::Ending(Ending::Failed(_)))
    }
}

/// Whether the statement that the last of these instructions ends is one that [`Hook::Between`] calls a jump.
pub(super) fn ends_in_jump(code: &[Instruction]) -> bool {
    let mut ops = code.iter().rev().map(|each| each.op).filter(|op| !matches!(op, Op::Slow(SlowOp::Profile(..))));
    match ops.next() {
        Some(Op::Goto(_)) => matches!(
            ops.next(),
            Some(Op::For { .. } | Op::Next { .. } | Op::Slow(SlowOp::NextIndirect | SlowOp::Run { has_line: true }))
        ),
        last => matches!(last, Some(Op::Gosub { .. } | Op::Next { .. } | Op::Slow(SlowOp::NextIndirect))),
    }
}
