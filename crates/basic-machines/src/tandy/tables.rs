//! The addresses and costs that each ROM of the family fills in.

use basic_time::Cycles;

/// What each ROM writes to a flag once a reset would keep the program.
pub(crate) const KEEPS_PROGRAM: u8 = 0x55;

/// The instructions that hooks are made of, which are the same on both processors.
pub(crate) const JUMP: u8 = 0x7e;
pub(crate) const RETURN: u8 = 0x39;

// What a note calls the places in RAM whose change each ROM obeys and we do not.
pub(crate) const CHRGET: &str = "part of the routine in RAM that reads BASIC's text";
pub(crate) const RARE_HOOK: &str = "one of the ROM's rarer hooks";

/// Where the ROM keeps the things that the whole family has.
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
    /// Whether the code of `USR` may leave a string there.
    pub usr_gives_text: bool,
    /// The exponent, four bytes of mantissa and the sign; and apart from them, the rounding byte.
    pub accumulator: u16,
    pub rounding: u16,
    /// Where the ROM has the text of its prompt.
    pub prompt_text: u16,
    /// What `CLS` prints for a colour that does not exist.
    pub signature: &'static [u8],
    pub line_buffer: u16,
    /// The most characters that a typed line may have.
    pub line_length: usize,
    /// Four bytes: the width of a zone, the last zone, the width of the paper, and the column.
    pub printer_settings: u16,
    /// Two words: the counts of the delays for half a bit and for half a carriage return.
    pub printer_delays: u16,
    /// The routine that the line editor calls for a key, its hook, and where that returns to.
    pub console_in: u16,
    pub input_hook: u16,
    pub past_input_hook: u16,
    /// The two hooks that are called for an error, and the addresses in ROM of their calls and of what follows them.
    pub error_hooks: [u16; 2],
    pub error_routine: [u16; 3],
    /// The number of the running line, the number that was last read from the text, and where `READ` has got to.
    pub current_line: u16,
    pub line_number: u16,
    pub data_pointer: u16,
    /// Like `printer_settings`, for the device that was last asked about, but with the column before the width.
    pub device_settings: u16,
    /// The header of the last file that was found on tape: eight bytes of name, three of kind, entry and address.
    pub tape_header: u16,
    /// The address after the last byte that was loaded from tape.
    pub tape_pointer: u16,
}

/// The cycles of the routines that all the family's ROMs have. Each runs from its entry to its return.
pub(crate) struct Costs {
    /// One turn of the delay loop.
    pub delay_turn: Cycles,
    /// Any character sent to the screen, even one that does nothing.
    pub print: Cycles,
    /// What more is spent on a letter, a digit or sign, a small letter, a block and a backspace.
    pub print_capital: Cycles,
    pub print_sign: Cycles,
    pub print_small: Cycles,
    pub print_block: Cycles,
    pub print_backspace: Cycles,
    pub print_return: Cycles,
    /// Each cell that a return blanks.
    pub return_cell: Cycles,
    /// Moving fifteen rows up.
    pub scroll: Cycles,
    pub fill: Cycles,
    pub fill_cell: Cycles,
    /// Sending a character to the printer, but for the delays.
    pub printer: Cycles,
    /// Measuring and fetching each character of a message, and all else that printing one or a number takes.
    pub message_character: Cycles,
    pub message: Cycles,
    pub carriage: Cycles,
    pub print_at: Cycles,
    pub cls: Cycles,
    pub cls_colour: Cycles,
    pub cls_black: Cycles,
    /// Finding the cell of a block, and each step to the bit in it.
    pub find_block: Cycles,
    pub block_bit: Cycles,
    pub set: Cycles,
    pub set_colour: Cycles,
    pub reset: Cycles,
    pub reset_block: Cycles,
    pub point: Cycles,
    pub point_dark: Cycles,
    pub point_lit: Cycles,
    /// `INKEY$` with no key and with one, but for making the string, and calling the scan if no key has been kept.
    pub inkey_empty: Cycles,
    pub inkey_key: Cycles,
    pub inkey_scan: Cycles,
    /// The check for BREAK, but for looking at the keyboard, and what more it spends on keeping a key.
    pub check_break: Cycles,
    pub keep_key: Cycles,
    pub exec: Cycles,
    pub exec_address: Cycles,
    pub begin_line: Cycles,
    /// Fetching a key for the line editor, but for the wait, and telling what to do with it.
    pub edit_key: Cycles,
    pub end_line: Cycles,
    /// For machine code: finding a line, and each that is passed on the way; passing a character on the way to the end
    /// of a line; and each digit of a line number.
    pub find_line: Cycles,
    pub line_passed: Cycles,
    pub character_passed: Cycles,
    pub line_number_digit: Cycles,
    /// Printing `OK`, but for the characters.
    pub prompt: Cycles,
}
