//! The processor cycles of the ROMs' work, counted instruction by instruction in KERNAL 901227-03 and BASIC 901226-01.
//!
//! A routine's cost runs from its first instruction to its return, without the routines that have costs of their own.
//! A pair is indexed by whether a character is shifted.

use basic_time::Cycles;

// Single instructions
pub const JUMP: Cycles = Cycles(3);
pub const JUMP_THROUGH_VECTOR: Cycles = Cycles(5);
pub const CALL: Cycles = Cycles(6);
pub const RETURN: Cycles = Cycles(6);
/// One access to memory by the processor.
pub const ACCESS: Cycles = Cycles(1);

/// The delay that the serial bus uses ($EEB3).
pub const MILLISECOND: Cycles = Cycles(931);

/// The interrupt: its entry ($FF48), its handler ($EA31), UDTIM ($F69B), and the non-maskable one ($FE47).
pub mod interrupt {
    use super::Cycles;

    /// The processor's own response.
    pub const RESPOND: Cycles = Cycles(7);
    /// Saving the registers and jumping through the vector.
    pub const ENTER: Cycles = Cycles(29);
    pub const CALL_CLOCK: Cycles = Cycles(9);
    pub const COUNT_JIFFY: Cycles = Cycles(30);
    pub const CARRY_TO_MIDDLE_BYTE: Cycles = Cycles(7);
    pub const CARRY_TO_HIGH_BYTE: Cycles = Cycles(4);
    pub const READ_STOP_COLUMN: Cycles = Cycles(24);
    /// Added if RUN/STOP is down.
    pub const LOOK_FOR_SHIFT: Cycles = Cycles(23);
    pub const SKIP_CURSOR: Cycles = Cycles(6);
    pub const COUNT_TO_BLINK: Cycles = Cycles(13);
    pub const SHOW_CURSOR: Cycles = Cycles(120);
    pub const HIDE_CURSOR: Cycles = Cycles(69);
    pub const TEND_TAPE_MOTOR: Cycles = Cycles(23);
    pub const ACKNOWLEDGE: Cycles = Cycles(4);
    pub const LEAVE: Cycles = Cycles(22);
    /// A whole interrupt, with no key down and the cursor off.
    pub const IDLE: Cycles = RESPOND
        .plus(ENTER)
        .plus(CALL_CLOCK)
        .plus(COUNT_JIFFY)
        .plus(READ_STOP_COLUMN)
        .plus(SKIP_CURSOR)
        .plus(TEND_TAPE_MOTOR)
        .plus(super::CALL)
        .plus(super::keys::FIND_NONE)
        .plus(super::keys::REMEMBER)
        .plus(super::keys::LEAVE)
        .plus(ACKNOWLEDGE)
        .plus(LEAVE);
    /// Saving the registers and finding what caused a non-maskable interrupt.
    pub const ENTER_NMI: Cycles = Cycles(47);
}

/// The keyboard: SCNKEY ($EA87), decoding ($EB48), taking a key from the buffer ($E5B4), and STOP ($F6ED).
pub mod keys {
    use super::Cycles;

    pub const FIND_NONE: Cycles = Cycles(28);
    pub const SCAN_MATRIX: Cycles = Cycles(1333);
    pub const NOTE_KEY: Cycles = Cycles(19);
    pub const NOTE_MODIFIER: Cycles = Cycles(30);
    pub const CHOOSE_TABLE: Cycles = Cycles(35);
    pub const LOOK_UP: Cycles = Cycles(13);
    pub const START_REPEAT_DELAY: Cycles = Cycles(12);
    pub const ASK_IF_KEY_REPEATS: Cycles = Cycles(34);
    pub const COUNT_TO_REPEAT: Cycles = Cycles(9);
    pub const REMEMBER: Cycles = Cycles(19);
    pub const BUFFER: Cycles = Cycles(20);
    pub const LEAVE: Cycles = Cycles(12);
    pub const TAKE: Cycles = Cycles(22);
    pub const TAKE_PER_KEY_WAITING: Cycles = Cycles(17);
    pub const TEST_STOP: Cycles = Cycles(14);
    /// Added if it is down.
    pub const CLEAR_BUFFER: Cycles = Cycles(15);
}

/// Printing on the screen ($E716), with its routines for a character ($E691) and for the cursor ($E6B6, $E701, $E8A1).
pub mod editor {
    use super::Cycles;

    /// Restoring the registers on the way out. The cost of saving them is in each `RECOGNISE` and each control code.
    pub const LEAVE: Cycles = Cycles(32);
    pub const LEAVE_INSERTING: Cycles = Cycles(4);

    pub const RECOGNISE_TEXT: Cycles = Cycles(66);
    pub const RECOGNISE_LOW_GRAPHIC: Cycles = Cycles(68);
    pub const RECOGNISE_SHIFTED_GRAPHIC: Cycles = Cycles(48);
    pub const RECOGNISE_PI: Cycles = Cycles(49);
    pub const RECOGNISE_QUOTED_CONTROL: [Cycles; 2] = [Cycles(55), Cycles(57)];
    pub const RECOGNISE_INSERTED_CONTROL: [Cycles; 2] = [Cycles(44), Cycles(66)];
    pub const TOGGLE_QUOTES: Cycles = Cycles(9);
    pub const PUT_AT_CURSOR: Cycles = Cycles(60);
    pub const PLACE: Cycles = PUT_AT_CURSOR.plus(Cycles(28));
    pub const REVERSE: Cycles = Cycles(1);
    pub const USE_INSERT: Cycles = Cycles(4);
    pub const ADVANCE: Cycles = Cycles(27);
    pub const ADVANCE_TO_NEW_LINE: Cycles = Cycles(46);
    pub const ADVANCE_TO_JOINED_ROW: Cycles = Cycles(38);
    pub const MAKE_ROOM_TO_JOIN: Cycles = Cycles(13);

    /// Testing for the edge of a row: at neither edge, at the first row's, and at the second's.
    pub const TEST_RIGHT_EDGE: [Cycles; 3] = [Cycles(37), Cycles(28), Cycles(42)];
    /// The same going left: at no edge, and at the second row's.
    pub const TEST_LEFT_EDGE: [Cycles; 2] = [Cycles(37), Cycles(35)];

    pub const RETURN: [Cycles; 2] = [Cycles(60), Cycles(74)];
    pub const RIGHT: Cycles = Cycles(93);
    pub const RIGHT_TO_NEW_LINE: Cycles = Cycles(108);
    pub const LEFT: Cycles = Cycles(98);
    pub const LEFT_TO_LINE_ABOVE: Cycles = Cycles(94);
    pub const BACK_TO_LINE_ABOVE: Cycles = Cycles(29);
    pub const STAY_AT_HOME: Cycles = Cycles(17);
    pub const DOWN_WITHIN_LINE: Cycles = Cycles(101);
    pub const DOWN_TO_NEW_LINE: Cycles = Cycles(115);
    pub const DOWN_PER_ROW_OF_COLUMNS: Cycles = Cycles(10);
    /// Taken off in the first column.
    pub const DOWN_WITHOUT_REMAINDER: Cycles = Cycles(6);
    pub const UP_AT_TOP: Cycles = Cycles(79);
    pub const UP_WITHIN_LINE: Cycles = Cycles(98);
    pub const UP_TO_LINE_ABOVE: Cycles = Cycles(102);
    pub const CLEAR: Cycles = Cycles(94);
    pub const DELETE: Cycles = Cycles(117);
    pub const DELETE_AT_START: Cycles = Cycles(87);
    pub const INSERT: Cycles = Cycles(133);
    pub const SHIFT_PER_CHARACTER: Cycles = Cycles(38);

    /// Passing every test for a movement, and after the colours every test for a mode.
    pub const PASS_OTHER_CONTROLS: [Cycles; 2] = [Cycles(109), Cycles(115)];
    pub const FIND_COLOUR: Cycles = Cycles(19);
    pub const PASS_COLOUR: Cycles = Cycles(11);
    pub const FIND_NO_COLOUR: Cycles = Cycles(183);
    pub const SET_REVERSE: [Cycles; 2] = [Cycles(2), Cycles(4)];
    pub const CALL_HOME: Cycles = Cycles(5);
}

/// The rows: finding a line ($E56C), the next line ($E87C), clearing ($E544, $E9FF), scrolling ($E8EA), opening a row
/// ($E965), copying one ($E9C8) and PLOT ($E50A).
pub mod rows {
    use super::Cycles;

    pub const POINT_AT_ROW: Cycles = Cycles(26);
    /// From this row on, the table of addresses lies in the next page.
    pub const FIRST_FAR_ROW: u8 = 16;
    pub const REACH_FAR_ROW: Cycles = Cycles(1);
    pub const POINT_AT_COLOURS: Cycles = Cycles(22);
    pub const FIND_LINE: Cycles = Cycles(58);
    pub const FIND_LINE_PER_ROW_ABOVE: Cycles = Cycles(18);
    pub const FIND_LINE_PER_JOINED_ROW: Cycles = Cycles(15);
    pub const HOME: Cycles = Cycles(8);
    pub const NEXT_LINE: Cycles = Cycles(13);
    pub const NEXT_LINE_PER_ROW: Cycles = Cycles(14);
    pub const CALL_SCROLL: Cycles = Cycles(5);
    pub const JOIN: Cycles = Cycles(36);
    pub const FIND_START: Cycles = Cycles(10);
    pub const FIND_START_PER_ROW: Cycles = Cycles(11);
    /// Taken off because the top row is not tested.
    pub const FIND_START_AT_TOP: Cycles = Cycles(8);
    pub const CLEAR_SCREEN: Cycles = Cycles(765);
    pub const CLEAR_ROW: Cycles = Cycles(1441);
    /// With the loop that calls it.
    pub const COPY_ROW: Cycles = Cycles(1185);
    pub const COPY_PER_BYTE_IN_NEXT_PAGE: Cycles = Cycles(2);
    pub const SCROLL: Cycles = Cycles(98);
    pub const SCROLL_PER_PASS: Cycles = Cycles(53);
    pub const MOVE_LINK: Cycles = Cycles(24);
    /// Added if the link is that of a line's first row.
    pub const MARK_LINE_START: Cycles = Cycles(1);
    /// The pause while CTRL is held.
    pub const SLOW_SCROLL: Cycles = Cycles(458_156);
    pub const OPEN_ROW: Cycles = Cycles(120);
    pub const READ_POSITION: Cycles = Cycles(12);
    pub const SET_POSITION: Cycles = Cycles(8);
}

/// Input: CHRIN ($F157), the editor's loop for keys ($E5CD), reading the screen ($E632) and GETIN ($F13E).
pub mod input {
    use super::Cycles;

    pub const NOTE_START: Cycles = Cycles(35);
    pub const READ_SCREEN_DEVICE: Cycles = Cycles(37);
    pub const NOTICE_KEY: Cycles = Cycles(35);
    pub const RESTORE_UNDER_CURSOR: Cycles = Cycles(77);
    pub const ECHO: Cycles = Cycles(10);
    pub const FIND_END: Cycles = Cycles(78);
    pub const FIND_END_PER_SPACE: Cycles = Cycles(14);
    pub const READ_CHARACTER: Cycles = Cycles(89);
    pub const END_LINE: Cycles = Cycles(22);
    pub const GET_NOTHING: Cycles = Cycles(19);
    pub const GET_KEY: Cycles = Cycles(15);
    pub const GET_FROM_DEVICE: Cycles = Cycles(11);
}

/// Logical files: CHROUT ($F1CA), finding a file ($F30F), OPEN ($F34A), CLOSE ($F291), CHKIN ($F20E), CHKOUT ($F250),
/// CLRCHN ($F333), CLALL ($F32F) and READST ($FE07).
pub mod files {
    use super::Cycles;

    pub const CHOOSE_SCREEN: Cycles = Cycles(17);
    pub const FIND: Cycles = Cycles(20);
    pub const FIND_PER_FILE: Cycles = Cycles(11);
    pub const RECALL: Cycles = Cycles(27);
    pub const OPEN: Cycles = Cycles(69);
    pub const CLOSE: Cycles = Cycles(56);
    pub const MOVE_ENTRY: Cycles = Cycles(29);
    pub const SELECT: Cycles = Cycles(44);
    pub const DESELECT: Cycles = Cycles(28);
    pub const FORGET_ALL: Cycles = Cycles(5);
    pub const READ_STATUS: Cycles = Cycles(23);
    /// Storing three registers, as SETLFS and SETNAM do.
    pub const DESCRIBE: Cycles = Cycles(15);
    /// Not the original's: tapes, disks and printers are as quick as the loop that feeds them.
    pub const TRANSFER_BYTE: Cycles = Cycles(100);
}

/// The parts of BASIC that belong to this machine, or that machine code calls.
pub mod basic {
    use super::Cycles;

    /// BASIC's calls of the KERNAL ($E10C to $E124), each with its test for an error.
    pub const CALL_KERNAL: Cycles = Cycles(19);

    // INLIN ($A560) and the end of its line ($AACA)
    pub const START_LINE: Cycles = Cycles(2);
    pub const PER_CHARACTER_READ: Cycles = Cycles(22);
    pub const END_LINE: Cycles = Cycles(12);
    pub const NEW_LINE: Cycles = Cycles(50);

    // SYS ($E12A)
    pub const ENTER_SYS: Cycles = Cycles(44);
    pub const LEAVE_SYS: Cycles = Cycles(29);

    // The arguments of the file statements ($E1D4, $E219)
    pub const FILE_STATEMENT: Cycles = Cycles(177);
    pub const PER_FILE_ARGUMENT: Cycles = Cycles(147);

    // The end of a file statement ($ABB5), the check for RUN/STOP ($A82C), and the column for TAB ($AAE8)
    pub const DESELECT: Cycles = Cycles(29);
    pub const CHECK_STOP: Cycles = Cycles(29);
    pub const READ_COLUMN: Cycles = Cycles(18);

    // TI and TI$ ($AF48, $BE68), and setting TI$ ($A9E0)
    pub const READ_CLOCK: Cycles = Cycles(57);
    pub const SKIP_ZERO_BYTE: Cycles = Cycles(39);
    /// Finishing the digits, measuring them and copying them to the heap.
    pub const MAKE_TIME_TEXT: Cycles = Cycles(470);
    pub const TIME_DIGIT: Cycles = Cycles(55);
    /// The digits are found by subtracting and adding their place values in turn.
    pub const TIME_DIGIT_PER_STEP: Cycles = Cycles(50);
    /// Fetching a digit of `TI$`, and putting the sum so far aside.
    pub const READ_TIME_DIGIT: Cycles = Cycles(225);

    // CONUPK ($BA8C), CHKNUM ($AD8D), FRESTR ($B6A3), CRUNCH ($A57C), RESTORE ($A81D), FNDLIN ($A613), LINGET ($A96B)
    // and RDTIM ($F6DD)
    /// Moving a number between memory, the accumulator and the second operand.
    pub const MOVE_NUMBER: Cycles = Cycles(82);
    pub const CHECK_TYPE: Cycles = Cycles(18);
    pub const FREE_STRING: Cycles = Cycles(90);
    pub const TOKENISE_PER_CHARACTER: Cycles = Cycles(600);
    pub const RESTORE: Cycles = Cycles(25);
    pub const PASS_LINE: Cycles = Cycles(55);
    pub const LINE_NUMBER_DIGIT: Cycles = Cycles(74);
    pub const SET_CLOCK: Cycles = Cycles(19);

    // CHRGET ($0073), SYNCHR ($AEFF) and STRPRT ($AB21)
    pub const NEXT_CHARACTER: Cycles = Cycles(8);
    pub const THIS_CHARACTER: Cycles = Cycles(15);
    /// Added for a digit, or any other character below the colon.
    pub const TEST_FOR_DIGIT: Cycles = Cycles(11);
    pub const SKIP_SPACE: Cycles = Cycles(21);
    pub const CHECK_CHARACTER: Cycles = Cycles(14);
    pub const PER_CHARACTER_PRINTED: Cycles = Cycles(50);
}

/// Starting up: the video chip ($E5A0), IOINIT ($FDA3), VECTOR ($FD1A) and RAMTAS ($FD50).
pub mod start {
    use super::Cycles;

    pub const RESET_VIDEO: Cycles = Cycles(680);
    pub const RESET_CHIPS: Cycles = Cycles(148);
    pub const COPY_VECTORS: Cycles = Cycles(840);
    /// Testing each byte up to BASIC's ROM.
    pub const TEST_MEMORY: Cycles = Cycles(2_050_000);
}

/// CHRGET ($0073), in the steps between which a wedge can lie.
pub mod wedge {
    use super::Cycles;

    pub const ADVANCE: Cycles = Cycles(8);
    pub const LOAD: Cycles = Cycles(4);
    pub const COMPARE: Cycles = Cycles(2);
    pub const BRANCH: Cycles = Cycles(3);
    pub const NO_BRANCH: Cycles = Cycles(2);
    pub const TEST_FOR_DIGIT: Cycles = Cycles(8);
}

/// LIST's loop over a line's characters ($A6F3) and its search for a keyword ($A71A).
pub mod list {
    use super::Cycles;

    pub const PRINT: Cycles = Cycles(39);
    pub const NEXT_CHARACTER: Cycles = Cycles(12);
    pub const PLAIN_CHARACTER: Cycles = Cycles(4);
    pub const START_SEARCH: Cycles = Cycles(27);
    pub const PASS_KEYWORD: Cycles = Cycles(6);
    pub const PASS_LETTER: Cycles = Cycles(10);
    pub const PRINT_LETTER: Cycles = Cycles(45);
}

/// The block mover ($A3BF), the checks for room ($A3FB, $A408), and the searches for a loop ($A38A) and for the end of a
/// statement ($A906).
pub mod memory {
    use super::Cycles;

    pub const MEASURE_BLOCK: Cycles = Cycles(27);
    pub const STEP_BACK: Cycles = Cycles(26);
    pub const MOVE_BYTE: Cycles = Cycles(16);
    pub const READ_NEXT_PAGE: Cycles = Cycles(1);
    pub const NEXT_PAGE: Cycles = Cycles(14);
    pub const LEAVE_MOVER: Cycles = Cycles(5);
    pub const CHECK_ROOM: Cycles = Cycles(15);
    pub const FIND_LOOP: Cycles = Cycles(25);
    pub const PASS_LOOP: Cycles = Cycles(30);
    pub const FIND_END: Cycles = Cycles(40);
    pub const PASS_CHARACTER: Cycles = Cycles(19);
    pub const ADD_TO_POINTER: Cycles = Cycles(19);
    /// PUTNEW, $B4CA.
    pub const DESCRIBE_STRING: Cycles = Cycles(63);
}

/// EVAL ($AE86) and IF ($A928), up to where they call CHRGET.
pub mod operand {
    use super::Cycles;

    pub const ASSUME_NUMBER: Cycles = Cycles(5);
    pub const PASS_THEN: Cycles = Cycles(14);
    pub const CHOOSE_CONSEQUENCE: Cycles = Cycles(6);
}
