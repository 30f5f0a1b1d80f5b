//! Where the two dialects differ, and where each keeps its system variables.

use basic_number::sinclair::{Arithmetic, Contention};
use basic_syntax::Model;

use super::error::Code;
use super::work::Work;

/// Which Sinclair BASIC.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Version {
    /// The ZX81's, with the third ROM.
    Zx81,
    /// The 48K Spectrum's.
    Spectrum,
}

/// How control passes through a program.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Flow {
    /// A line is one statement. A jump looks its line up at once and leaves the address in NXTLIN.
    ByLine,
    /// A line is several. A jump leaves a line and a statement in NEWPPC and NSPPC, for when its statement has ended.
    ByStatement,
}

/// One dialect's rules. What the commonest instructions do takes them as an argument, so that they are constants in
/// each version's copy of the run loop.
pub(super) struct Rules {
    pub model: Model,
    pub arithmetic: fn(Contention) -> &'static Arithmetic,
    pub flow: Flow,
    pub system: SystemVariables,
    pub codes: Codes,
    /// The last address of RAM, when the machine has the most.
    pub ram_end: u16,
    /// What follows the text in the edit line.
    pub edit_line_end: &'static [u8],
    /// How far below RAMTOP the byte lies that ends the `GO SUB` stack.
    pub stack_marker_offset: u16,
    /// The word that ERR_SP points at.
    pub error_return: u16,
    /// The bytes that must stay free between the two stacks.
    pub spare_room: u16,
    /// The bytes that must be free besides, after a `GO SUB`.
    pub gosub_room: u16,
    pub depths: Depths,
    /// The high byte of the largest size that `DIM` will try.
    pub dimension_limit: u8,
    /// `LET` makes a variable at the end of the workspace, and then takes out the rest of that.
    pub assigns_in_workspace: bool,
    /// `CLEAR` and `RUN` also clear the screen, the `GO SUB` stack and the place in `DATA`, and can move RAMTOP.
    pub clear_resets_machine: bool,
    /// There is `DEF FN`, so a name may be a parameter.
    pub has_functions: bool,
    /// `LOAD` and `SAVE` take other kinds of file than programs.
    pub has_file_kinds: bool,
    /// An error returns through ERR_SP to wherever the program has arranged.
    pub has_error_handlers: bool,
    /// Work is held up by the picture, according to where in memory it is done.
    pub has_contention: bool,
    /// A command may use `INPUT`.
    pub direct_input: bool,
    /// BREAK is looked for as a line is about to start, and not as each statement ends.
    pub breaks_before_line: bool,
    pub break_report: Code,
    pub no_room_report: Code,
    pub stop_in_input_report: Code,
}

/// The bytes that the ROM keeps on its machine stack, which count against free memory.
pub(super) struct Depths {
    /// While it evaluates a statement's parameter.
    pub parameter: u16,
    /// Extra for the first of two numbers.
    pub first_of_pair: u16,
    /// Extra for a subscript of the variable that is assigned to.
    pub target: u16,
    /// While it evaluates the first size of `DIM`.
    pub dimension: u16,
    /// While it evaluates the value of an assignment.
    pub assigned: u16,
    /// While it evaluates an item of `PRINT` or `INPUT`.
    pub item: u16,
    /// While `DIM` makes room, besides the sizes.
    pub dim: u16,
    /// On the way from an operand to the test for room.
    pub push: u16,
    /// On the way from a routine to making room, when the room is in the workspace.
    pub reserve: u16,
    /// At the fullest of `FOR`, with the three numbers that it stacks.
    pub begin_loop: u16,
}

/// The addresses of the system variables that both dialects have, under the manuals' names.
pub(super) struct SystemVariables {
    pub err_nr: u16,
    pub err_sp: u16,
    pub ramtop: u16,
    pub ppc: u16,
    pub oldppc: u16,
    pub nxtlin: u16,
    pub ch_add: u16,
    pub dest: u16,
    pub flagx: u16,
    pub strlen: u16,
    pub vars: u16,
    pub e_line: u16,
    /// The ZX81's workspace takes the edit line's place.
    pub worksp: u16,
    pub stkbot: u16,
    pub stkend: u16,
    pub mem: u16,
    pub membot: u16,
    pub seed: u16,
    pub frames: u16,
    /// The variable that holds the start of the program, where that can move.
    pub prog: Option<u16>,
    /// The variable that points just past the program.
    pub program_end: u16,
    /// The variable that follows the characters of `STR$` as they are made.
    pub k_cur: Option<u16>,
    /// The variable that holds the place in `DATA`, where there is `DATA`.
    pub datadd: Option<u16>,
    /// The variable that follows the string that is being printed, and between lines points beyond all memory.
    pub x_ptr: Option<u16>,
    /// The first and the last of the pointers that follow memory when it moves.
    pub pointers: (u16, u16),
}

// The system variables that go with `Flow::ByStatement` and the statements that only the Spectrum has.
pub(super) const DEFADD: u16 = 23563;
pub(super) const NEWPPC: u16 = 23618;
pub(super) const NSPPC: u16 = 23620;
pub(super) const SUBPPC: u16 = 23623;
pub(super) const DATADD: u16 = 23639;
pub(super) const OSPCC: u16 = 23664;
pub(super) const UDG: u16 = 23675;
pub(super) const P_RAMT: u16 = 23732;

/// Both machines have their ROM below this address.
pub(super) const RAM_START: u16 = 0x4000;

/// Where the program starts if no system variable says.
pub(super) const FIXED_PROGRAM_START: u16 = 16509;

/// Character codes.
pub(super) struct Codes {
    pub line_end: u8,
    /// Stands before the five bytes of a hidden number.
    pub number: u8,
    pub quote: u8,
    /// Two quotes within a string stand for one.
    pub doubles_quotes: bool,
    pub space: u8,
    pub zero: u8,
    /// The code of A within a variable's name.
    pub letter_a: u8,
    /// How a listing shows that letter, in ASCII.
    pub listed_a: u8,
    pub next: u8,
    pub stop: u8,
    /// How many bytes are passed over, outside a string, on meeting this code.
    pub ignored: fn(u8) -> u16,
    /// The extra work of finding that this code is no letter or digit.
    pub look: fn(u8) -> Option<Work>,
}

impl Flow {
    /// The bytes that say where a `RETURN` or a `NEXT` comes back to: a line, and perhaps a statement.
    pub fn place_size(self) -> u16 {
        match self {
            Self::ByLine => 2,
            Self::ByStatement => 3,
        }
    }
}

impl Codes {
    /// The code under which a letter or digit, given in ASCII, is kept in a name.
    pub fn in_name(&self, ascii: u8) -> u8 {
        match ascii.to_ascii_lowercase() {
            digit @ b'0'..=b'9' => self.zero + (digit - b'0'),
            letter => self.letter_a.wrapping_add(letter.wrapping_sub(b'a')),
        }
    }

    /// The character that a code in a name stands for.
    pub fn name_character(&self, code: u8) -> char {
        match (code.wrapping_sub(self.zero), code.wrapping_sub(self.letter_a)) {
            (digit @ 0..10, _) => char::from(b'0' + digit),
            (_, letter @ 0..26) => char::from(self.listed_a + letter),
            _ => '?',
        }
    }

    /// The letter that the low five bits of a variable's first byte stand for.
    pub fn initial(&self, first_byte: u8) -> char {
        self.name_character(self.letter_a & 0xE0 | first_byte & 0x1F)
    }
}

impl Version {
    #[inline(always)]
    pub(super) fn rules(self) -> &'static Rules {
        match self {
            Self::Zx81 => &ZX81,
            Self::Spectrum => &SPECTRUM,
        }
    }
}

const ZX81: Rules = Rules {
    model: Model::Zx81,
    arithmetic: |_| Arithmetic::zx81(),
    flow: Flow::ByLine,
    system: SystemVariables {
        err_nr: 16384,
        err_sp: 16386,
        ramtop: 16388,
        ppc: 16391,
        oldppc: 16427,
        nxtlin: 16425,
        ch_add: 16406,
        dest: 16402,
        flagx: 16429,
        strlen: 16430,
        vars: 16400,
        e_line: 16404,
        worksp: 16404,
        stkbot: 16410,
        stkend: 16412,
        mem: 16415,
        membot: 16477,
        seed: 16434,
        frames: 16436,
        prog: None,
        program_end: 16396,
        k_cur: None,
        datadd: None,
        x_ptr: Some(16408),
        pointers: (16396, 16412),
    },
    codes: Codes {
        line_end: 118,
        number: 126,
        quote: 11,
        doubles_quotes: false,
        space: 0,
        zero: 28,
        letter_a: 38,
        listed_a: b'A',
        next: 243,
        stop: 227,
        ignored: |code| matches!(code, 0 | 127).into(),
        look: |code| (code >= 28).then_some(Work::LookAtWord),
    },
    ram_end: 0x7FFF,
    edit_line_end: &[118],
    stack_marker_offset: 1,
    error_return: 0x0676,
    spare_room: 36,
    gosub_room: 6,
    depths: Depths {
        parameter: 2,
        first_of_pair: 0,
        target: 2,
        dimension: 12,
        assigned: 2,
        item: 0,
        dim: 6,
        push: 10,
        reserve: 0,
        begin_loop: 0,
    },
    dimension_limit: 0x40,
    assigns_in_workspace: true,
    clear_resets_machine: false,
    has_functions: false,
    has_file_kinds: false,
    has_error_handlers: false,
    has_contention: false,
    direct_input: false,
    breaks_before_line: true,
    break_report: Code::BreakRepeats,
    no_room_report: Code::OutOfMemory,
    stop_in_input_report: Code::BreakRepeats,
};

const SPECTRUM: Rules = Rules {
    model: Model::Spectrum,
    arithmetic: Arithmetic::spectrum,
    flow: Flow::ByStatement,
    system: SystemVariables {
        err_nr: 23610,
        err_sp: 23613,
        ramtop: 23730,
        ppc: 23621,
        oldppc: 23662,
        nxtlin: 23637,
        ch_add: 23645,
        dest: 23629,
        flagx: 23665,
        strlen: 23666,
        vars: 23627,
        e_line: 23641,
        worksp: 23649,
        stkbot: 23651,
        stkend: 23653,
        mem: 23656,
        membot: 23698,
        seed: 23670,
        frames: 23672,
        prog: Some(23635),
        program_end: 23627,
        k_cur: Some(23643),
        datadd: Some(DATADD),
        x_ptr: None,
        pointers: (23627, 23653),
    },
    codes: Codes {
        line_end: 13,
        number: 14,
        quote: b'"',
        doubles_quotes: true,
        space: b' ',
        zero: b'0',
        letter_a: b'a',
        listed_a: b'a',
        next: 243,
        stop: 226,
        // A colour control takes one operand with it, AT and TAB two.
        ignored: |code| match code {
            16..=21 => 2,
            22 | 23 => 3,
            13 | 33.. => 0,
            _ => 1,
        },
        look: |code| match code {
            ..b'0' => None,
            b'0'..b'A' => Some(Work::LookAtMark),
            b'A'..b'a' => Some(Work::LookAtPower),
            _ => Some(Work::LookAtWord),
        },
    },
    ram_end: 0xFFFF,
    edit_line_end: &[13, 128],
    stack_marker_offset: 0,
    error_return: 0x1303,
    spare_room: 80,
    gosub_room: 20,
    depths: Depths {
        parameter: 4,
        first_of_pair: 2,
        target: 4,
        dimension: 14,
        assigned: 6,
        item: 6,
        dim: 8,
        push: 12,
        reserve: 6,
        begin_loop: 39,
    },
    dimension_limit: 0xFF,
    assigns_in_workspace: false,
    clear_resets_machine: true,
    has_functions: true,
    has_file_kinds: true,
    has_error_handlers: true,
    has_contention: true,
    direct_input: true,
    breaks_before_line: false,
    break_report: Code::Break,
    no_room_report: Code::NoRoomForLine,
    stop_in_input_report: Code::StopInInput,
};
