//! The addresses and costs that each of the two ROMs fills in.

/// What each ROM writes to a flag once a reset would keep the program.
pub(crate) const KEEPS_PROGRAM: u8 = 0x55;

/// Where the ROM keeps the things that both machines have.
pub(crate) struct Layout {
    pub screen: u16,
    /// The address at which the next character will go.
    pub cursor: u16,
    /// Whether the screen scrolls when that is anywhere past its end, and not only just past it.
    pub scrolls_beyond_screen: bool,
    /// The key that the check for BREAK has kept for `INKEY$`.
    pub last_key: u16,
    /// The count of the delay that lets a key stop bouncing.
    pub debounce: u16,
    /// Where `EXEC` goes if it is not told.
    pub exec_address: u16,
    /// Not zero while the accumulator holds a string.
    pub value_type: u16,
    /// The exponent, four bytes of mantissa and the sign; and apart from them, the rounding byte.
    pub accumulator: u16,
    pub rounding: u16,
    /// Where the ROM has the text of its prompt.
    pub prompt_text: u16,
    pub line_buffer: u16,
    /// The most characters that a typed line may have.
    pub line_length: usize,
    /// The last code that the line editor accepts.
    pub last_typable: u8,
    /// Four bytes: the width of a zone, the last zone, the width of the paper, and the column.
    pub printer_ruling: u16,
    /// Two words: the counts of the delays for half a bit and for half a carriage return.
    pub printer_delays: u16,
}

/// The cycles of the routines that both ROMs have. Each runs from its entry to its return.
pub(crate) struct Costs {
    /// One turn of the delay loop.
    pub delay_turn: u64,
    /// Any character sent to the screen, even one that does nothing.
    pub print: u64,
    /// What more is spent on a letter, a digit or sign, a small letter, a block and a backspace.
    pub print_capital: u64,
    pub print_sign: u64,
    pub print_small: u64,
    pub print_block: u64,
    pub print_backspace: u64,
    pub print_return: u64,
    /// Each cell that a return blanks.
    pub return_cell: u64,
    /// Moving fifteen rows up.
    pub scroll: u64,
    pub fill: u64,
    pub fill_cell: u64,
    /// Sending a character to the printer, but for the delays.
    pub printer: u64,
    /// Measuring and fetching each character of a message, and all else that printing one or a number takes.
    pub message_character: u64,
    pub message: u64,
    pub carriage: u64,
    pub print_at: u64,
    pub cls: u64,
    pub cls_colour: u64,
    pub cls_black: u64,
    /// Finding the cell of a block, and each step to the bit in it.
    pub find_block: u64,
    pub block_bit: u64,
    pub set: u64,
    pub set_colour: u64,
    pub reset: u64,
    pub reset_block: u64,
    pub point: u64,
    pub point_dark: u64,
    pub point_lit: u64,
    /// `INKEY$` with no key and with one, but for making the string, and calling the scan if no key has been kept.
    pub inkey_empty: u64,
    pub inkey_key: u64,
    pub inkey_scan: u64,
    /// The check for BREAK, but for looking at the keyboard, and what more it spends on keeping a key.
    pub check_break: u64,
    pub keep_key: u64,
    pub exec: u64,
    pub exec_address: u64,
    pub begin_line: u64,
    /// Fetching a key for the line editor, but for the wait, and telling what to do with it.
    pub edit_key: u64,
    pub end_line: u64,
    /// Printing `OK`, but for the characters.
    pub prompt: u64,
}
