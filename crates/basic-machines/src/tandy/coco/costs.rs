//! The processor cycles that Color BASIC 1.2 and Extended BASIC 1.1 spend on the machine's own work, counted instruction
//! by instruction. Drawing has its costs beside it.

use basic_syntax::Keyword;
use basic_syntax::strings::{Change, PlayCommand, Reading, Setting};
use basic_time::Cycles;

use crate::tandy::Costs;

pub const SHARED: Costs = Costs {
    // The delay loop, $A7D3.
    delay_turn: Cycles(8),
    // The part of CHROUT for the screen, $A30A.
    print: Cycles(40),
    print_capital: Cycles(33),
    print_sign: Cycles(30),
    print_small: Cycles(37),
    print_block: Cycles(23),
    print_backspace: Cycles(20),
    print_return: Cycles(15),
    return_cell: Cycles(19),
    scroll: Cycles(5053),
    // Filling the screen, $A92A.
    fill: Cycles(10),
    fill_cell: Cycles(13),
    // The part of CHROUT for the printer, $A2BF.
    printer: Cycles(946),
    // Printing a string, $B99C.
    message_character: Cycles(50),
    message: Cycles(255),
    // Describing the device, $A35F.
    carriage: Cycles(70),
    // PRINT@, $A554.
    print_at: Cycles(82),
    // CLS, $A910.
    cls: Cycles(21),
    cls_colour: Cycles(31),
    cls_black: Cycles(14),
    // SET, $A880; RESET, $A8B1; POINT, $A8F5.
    find_block: Cycles(98),
    block_bit: Cycles(7),
    set: Cycles(84),
    set_colour: Cycles(7),
    reset: Cycles(30),
    reset_block: Cycles(8),
    point: Cycles(41),
    point_dark: Cycles(9),
    point_lit: Cycles(23),
    // INKEY$, $A564.
    inkey_empty: Cycles(45),
    inkey_key: Cycles(44),
    inkey_scan: Cycles(8),
    // The check for BREAK, $ADEB.
    check_break: Cycles(24),
    keep_key: Cycles(14),
    // EXEC, $A53E.
    exec: Cycles(11),
    exec_address: Cycles(13),
    // Reading a line, $A390.
    begin_line: Cycles(24),
    edit_key: Cycles(174),
    end_line: Cycles(45),
    // Finding a line, $AD01, or the end of one, $AEEB; and reading its number, $AF67.
    find_line: Cycles(39),
    line_passed: Cycles(27),
    character_passed: Cycles(42),
    line_number_digit: Cycles(95),
    // The prompt, $AC73.
    prompt: Cycles(30),
};

/// The costs that differ between editions, of work that the MC-10 does not have.
pub struct OwnCosts {
    /// CHROUT, from its hook to its part for the screen.
    pub choose_screen: Cycles,
    /// Closing all files, and putting back the settings of `PLAY` and `DRAW` for `RUN`.
    pub close_all: Cycles,
    pub run: Cycles,
    /// What these take beyond what the interpreter counts for any function or statement.
    pub timer: Cycles,
    pub set_timer: Cycles,
    pub ppoint: Cycles,
    pub usr: Cycles,
    /// Entering and leaving JOYIN; and selecting an axis and storing its value.
    pub measure_axes: Cycles,
    pub axis: Cycles,
    /// Six guesses and the comparison with the last value, what more a guess takes that was too high, and another try.
    pub measurement: Cycles,
    pub lower_guess: Cycles,
    pub count_try: Cycles,
}

pub const OWN: OwnCosts = OwnCosts {
    // CHROUT, $A285.
    choose_screen: Cycles(24),
    // CLOSE, $A426, and Extended BASIC's hook in RUN, $829C.
    close_all: Cycles(92),
    run: Cycles(56),
    // TIMER, $8968 and $8960; PPOINT, $9339; USR, $892C.
    timer: Cycles(15),
    set_timer: Cycles(23),
    ppoint: Cycles::ZERO,
    usr: Cycles(15),
    // JOYIN, $A9DE, whose call to turn the sound off takes 5 more than `SWITCH_SOUND`.
    measure_axes: Cycles(17 + 5),
    axis: Cycles(92),
    measurement: Cycles(255),
    lower_guess: Cycles(4),
    count_try: Cycles(9),
};

// After `POKE 65495,0`: how many 256ths of its usual time each kind of work takes. They depend on how often the work
// touches RAM, and are measured with `oracle --profile --stopwatch`.
/// The interpreter's work, and any that is not listed here.
pub const TICKS_WITH_FAST_ROM: u64 = 188;
/// The output hook, which brings back the text screen; and then a character on it, with any scrolling.
pub const PRINT_HOOK_PACE: u64 = 149;
pub const PRINT_PACE: u64 = 169;
/// A scan of the keyboard that finds nothing.
pub const SCAN_PACE: u64 = 181;

pub fn pace(keyword: Keyword) -> Option<u64> {
    Some(match keyword {
        Keyword::Cls => 157,
        Keyword::Joystk => 164,
        Keyword::Pcls => 170,
        Keyword::Pcopy => 172,
        Keyword::Using | Keyword::Print => 177,
        Keyword::Draw => 179,
        Keyword::Get | Keyword::Put => 180,
        Keyword::Circle => 181,
        Keyword::Line | Keyword::Pset | Keyword::Preset | Keyword::Ppoint => 184,
        Keyword::Paint => 186,
        _ => return None,
    })
}

// GETCCH, $00A5, and the branch after it: looking again at the character that the interpreter has reached.
pub const LOOK_AT_COLON: Cycles = Cycles(29);
pub const LOOK_AT_OTHER: Cycles = Cycles(38);

// The output hook at $0167, if it only returns; if it leads to Extended BASIC's $8273; and what Disk BASIC's $CC1C adds.
pub const EMPTY_HOOK: Cycles = Cycles(13);
pub const PRINT_HOOK: Cycles = Cycles(24);
pub const DISK_PRINT_HOOK: Cycles = Cycles(12);

// The hook at $019A: calling it from $AD9E, and the jump and `LEAS` by which it usually leads to Extended BASIC's loop.
pub const CALL_HOOK: Cycles = Cycles(8);
pub const JUMP: Cycles = Cycles(4);
pub const DROP_RETURN: Cycles = Cycles(5);
// What Color BASIC's loop, $ADA1, saves on Extended BASIC's: in calling the check for BREAK, on each statement, and on
// each line; and the `ANDCC` before them.
pub const SHORT_CALL: Cycles = Cycles(1);
pub const TEST_FOR_TAPE: Cycles = Cycles(23);
pub const TEST_FOR_TRACE: Cycles = Cycles(7);
pub const UNMASK: Cycles = Cycles(3);

/// Disk BASIC's look at the keyboard in its main loop, $C8B4, and its hook in describing a device, $C893.
pub const DISK_QUICK_LOOK: Cycles = Cycles(19);
pub const DISK_CARRIAGE_HOOK: Cycles = Cycles(13);

// Files: a byte to the tape's buffer, $A290, and a byte from it, $A176.
pub const WRITE_BYTE: Cycles = Cycles(110);
pub const READ_BYTE: Cycles = Cycles(190);

// The disk drive. These are estimates: finding a file on a disk that is turning, and waiting half a turn for a sector.
pub const DISK_ACCESS: Cycles = Cycles(450_000);
pub const DISK_SECTOR: Cycles = Cycles(90_000);

/// Moving the mantissa up by a byte while making a number of it, in $BA1C.
pub const NORMALISE_BYTE: Cycles = Cycles(52);
/// Telling ON from OFF in MOTOR, $A7BD, and AUDIO, $A990.
pub const ON_OR_OFF: Cycles = Cycles(9);
/// POS, $86AC.
pub const POS: Cycles = Cycles(93);
/// DEF USR, $890F.
pub const DEF_USR: Cycles = Cycles(100);

// The interrupt handlers: Disk BASIC's, $D8AF; Extended BASIC's, $894C and $9C3E; and Color BASIC's, $A9B3.
/// Stacking the registers, the jump in RAM, acknowledging the pulse, and returning.
pub const INTERRUPT: Cycles = Cycles(51);
pub const ACKNOWLEDGE: Cycles = Cycles(13);
pub const DISK_INTERRUPT: Cycles = Cycles(12);
pub const COUNT_FIELD: Cycles = Cycles(39);
pub const COUNT_NOTE: Cycles = Cycles(14);
pub const END_NOTE: Cycles = Cycles(26);
pub const TEST_SOUND: Cycles = Cycles(10);
pub const COUNT_SOUND: Cycles = Cycles(11);

// The quick look at the keyboard, $A1C1.
pub const QUICK_LOOK: Cycles = Cycles(19);
pub const QUICK_LOOK_FINDS_NOTHING: Cycles = Cycles(5);

// POLCAT, $A1CB, which scans it.
pub const SCAN: Cycles = Cycles(33);
pub const SCAN_COLUMN: Cycles = Cycles(74);
pub const SCAN_FINDS_NOTHING: Cycles = Cycles(37);
pub const NEW_KEY: Cycles = Cycles(158);
pub const KEY_ROW: Cycles = Cycles(7);
pub const DECODE_LETTER: Cycles = Cycles(42);
pub const DECODE_SIGN: Cycles = Cycles(63);
pub const DECODE_SPECIAL: Cycles = Cycles(57);

// Blinking the cursor, $A199.
pub const BLINK: Cycles = Cycles(38);
pub const NEXT_CURSOR_COLOUR: Cycles = Cycles(23);

// JOYIN, $A9DE.
/// Each of the two select lines that is set high.
pub const RAISE_SELECT_LINE: Cycles = Cycles(2);

// Turning the sound on or off, $A974, and choosing its source, $A9A2.
pub const SWITCH_SOUND: Cycles = Cycles(37);
pub const SELECT_SOUND: Cycles = Cycles(84);

// SOUND, $A94B.
pub const SOUND: Cycles = Cycles(30);
pub const START_SOUND: Cycles = Cycles(32);
pub const SHORT_DELAY_TURN: Cycles = Cycles(5);
pub const SOUND_QUARTER: Cycles = Cycles(23);
pub const NEXT_WAVE_OF_SOUND: Cycles = Cycles(8);

// PLAY, $9A22, and its loops for the low notes, $9B49, and the high ones, $9B64.
pub const LOW_NOTE_QUARTER: Cycles = Cycles(26);
pub const HIGH_NOTE_QUARTER: Cycles = Cycles(25);
pub const NEXT_WAVE_OF_NOTE: Cycles = Cycles(3);
pub const PLAY: Cycles = Cycles(45);
pub const START_NOTE: Cycles = Cycles(105);
pub const DOTTED_NOTE: Cycles = Cycles(17);

// The strings of DRAW and PLAY: their ends, X, and variables in them, $9C1B.
/// Leaving a string that has been read to its end, and one that had nothing left when it was taken up.
pub const END_OF_STRING: Cycles = Cycles(35);
pub const PASS_OVER_STRING: Cycles = Cycles(16);
pub const CALL_STRING: Cycles = Cycles(132);
pub const AMOUNT_FROM_VARIABLE: Cycles = Cycles(40);
pub const NAME_IN_STRING: Cycles = Cycles(94);
pub const NAME_CHARACTER: Cycles = Cycles(5);

/// Fetching a command's characters, $9B98, and working out its numbers, $9BAC.
pub fn reading(work: Reading) -> Cycles {
    let spent = 60 * work.fetched + 36 * work.spaces + 26 * work.put_back + 32 * work.numbers + 65 * work.digits;
    Cycles(u64::from(spent - 20 * work.final_numbers - 4 * work.early_ends))
}

/// Telling a command of PLAY from those that are tried before it, from $9A43 on, and carrying it out, up to the start
/// of any note.
pub fn play_command(command: &PlayCommand) -> Cycles {
    Cycles(match command {
        PlayCommand::Separator(_) => 14,
        PlayCommand::Execute(_) => 27,
        PlayCommand::Pause(_) => 134,
        PlayCommand::Note(_, None) => 118,
        PlayCommand::Note(_, Some(_)) => 110,
        PlayCommand::Numbered(_) => 82,
        PlayCommand::Set(setting, change, dots) => {
            let setting = match setting {
                Setting::Octave => 73,
                Setting::Volume => 104,
                Setting::Length => 111,
                Setting::Tempo => 84,
            };
            let change = match change {
                Change::Increase => 15,
                Change::Decrease => 22,
                Change::Double => 27,
                Change::Halve => 32,
                Change::To(_) => 20,
            };
            setting + change + 35 * u64::from(*dots)
        }
    })
}
