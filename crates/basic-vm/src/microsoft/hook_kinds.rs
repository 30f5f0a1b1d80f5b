//! The kinds of hook that a machine can ask for.

/// Which kinds of [`Hook`] the machine wants to be called for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Hooks {
    /// [`Hook::Between`].
    pub between: bool,
    /// [`Hook::Statement`].
    pub statement: bool,
    /// [`Hook::Error`].
    pub error: bool,
    /// [`Devices::operand`](super::Devices::operand) at each operand. Each `THEN` is handed to the machine too, as a
    /// command whose argument is the condition, with the text pointer on the keyword.
    pub operand: bool,
}

impl Hooks {
    pub(super) fn stop_at_statements(self) -> bool {
        self.between || self.statement || self.operand
    }
}

/// Where the interpreter stands when it calls [`Devices::hook`](super::Devices::hook). Its variables have been published.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hook {
    /// In place of the check for BREAK and of its cost, with the text pointer on the separator.
    Between {
        /// Whether the last statement jumped back into the ROM's loop and did not return to it: `FOR`, `NEXT`,
        /// `GOSUB`, or `RUN` with a line.
        has_jumped: bool,
    },
    /// Before a statement that no `THEN` or `ELSE` guards, with the text pointer on the byte before it.
    Statement,
    /// Before [an error](super::Basic::trapped_error) is reported, with the text pointer where it was raised.
    Error,
}
