//! What gives away each machine that we lack.

use std::ops::RangeInclusive;

use basic_syntax::Model::{self, *};

use super::code::Code;

/// The weight of evidence that settles it, and of a sign that only one machine has.
pub(super) const SURE: u32 = 4;
/// The weight of a sign that settles it with any other.
const STRONG: u32 = 3;
/// The weight of a sign that other BASICs share, or that a misprint could give.
const HINT: u32 = 2;
const MICROSOFT: &[Model] = &[Generic, Mbasic, Coco, Dragon, Mc10, C64];

/// What gives one machine away. Its texts are patterns for [`Code`], with spaces between them.
pub(super) struct Signs {
    pub name: &'static str,
    /// Those of our machines that its programs are taken for.
    pub passes_as: &'static [Model],
    /// How its statements begin, by their weight. They count only in lines that our machine cannot parse.
    pub statements: &'static [(u32, &'static str)],
    /// Words that count wherever they stand.
    pub words: &'static [(u32, &'static str)],
    pub addresses: &'static [(u32, RangeInclusive<u32>)],
    /// The machine of ours whose files can hold its tokens, those of them that are unused there, and their weight.
    pub tokens: Option<(Model, RangeInclusive<u8>, u32)>,
    /// Where its programs are saved from, if they are a Commodore's.
    pub starts: &'static [u16],
    /// Evidence that no pattern can describe, with its weights.
    pub more: fn(&Code) -> Vec<(String, u32)>,
    /// Patterns that show the program to be for another machine, so that no other sign counts.
    pub unless: &'static [&'static str],
    /// Programs for ours use its statements after testing for it, so those that follow IF do not count.
    pub is_tested_for: bool,
}

const NONE: Signs = Signs {
    name: "",
    passes_as: Model::ALL,
    statements: &[],
    words: &[],
    addresses: &[],
    tokens: None,
    starts: &[],
    more: |_| Vec::new(),
    unless: &[],
    is_tested_for: false,
};
/// The addresses of the C64's video and sound chips and its colours.
const C64_CHIPS: &str = "5328# 5327# 5326# 53248 5427# 54296 55296 5632#";

#[rustfmt::skip]
pub(super) const MACHINES: &[Signs] = &[
    Signs {
        name: "VIC-20", passes_as: MICROSOFT, starts: &[0x1001, 0x1201], more: vic_signs,
        addresses: &[
            (SURE, 36874..=36878), (STRONG, 36879..=36879), (SURE, 36869..=36869), (HINT, 36864..=36867), (SURE, 37137..=37137), (SURE, 37151..=37154),
            (HINT, 7680..=8185), (HINT, 38400..=38905), (HINT, 30720..=30720), (HINT, 37888..=37888),
        ],
        unless: &[C64_CHIPS, "16384 1702# 49151 6549# PMODE PRINT@"],
        ..NONE
    },
    Signs {
        name: "Commodore PET", passes_as: &[Generic, Mbasic, C64], starts: &[0x0401],
        addresses: &[(SURE, 59464..=59468), (SURE, 59408..=59411), (HINT, 32768..=32768), (HINT, 32769..=33767), (HINT, 151..=151), (HINT, 158..=158)],
        unless: &[C64_CHIPS],
        ..NONE
    },
    Signs {
        name: "Commodore 128 or Plus/4", passes_as: MICROSOFT, starts: &[0x1C01], tokens: Some((C64, 0xCC..=0xFE, HINT)),
        statements: &[
            (SURE, "SCNCLR GRAPHIC# GRAPHICCLR MOVSPR SPRCOLOR SPRSAV GETKEY SSHAPE GSHAPE PUDEF"),
            (HINT, "DO. DOWHILE DOUNTIL LOOP. LOOPWHILE LOOPUNTIL CHAR# CHAR, BOX# BOX, SLEEP# BANK# TEMPO# VOL# DOPEN DLOAD\" SPRITE# TRAP# FAST. WINDOW#"),
        ],
        ..NONE
    },
    Signs {
        name: "Apple II", passes_as: MICROSOFT,
        statements: &[
            (SURE, "HOME. VTAB HTAB HGR. HGR2. HPLOT HCOLOR= HLIN# HLIN~ VLIN GR. XDRAW CALL-# PR## HIMEM. NORMAL."),
            (HINT, "TEXT. INVERSE. FLASH. ONERRGOTO COLOR= PLOT"),
        ],
        words: &[(SURE, "PEEK(-16#"), (SURE, "POKE-16#"), (HINT, "PDL(#"), (HINT, "SCRN(")],
        unless: &["HLINE HSCREEN"],
        ..NONE
    },
    Signs {
        name: "TRS-80 Model I", passes_as: MICROSOFT, more: model_one_signs,
        statements: &[(SURE, "CMD\""), (HINT, "DEFINT DEFSTR RANDOM.")],
        addresses: &[(SURE, 14400..=14400), (STRONG, 15360..=15360), (HINT, 15361..=16382), (HINT, 14337..=14368)],
        unless: &["PMODE JOYSTK SOUND CLS# CLS( EXEC 6549# 5328#"],
        ..NONE
    },
    Signs {
        name: "BBC Micro or Electron",
        statements: &[
            (SURE, "VDU GCOL DEFPROC ENDPROC *FX"),
            (HINT, "MODE# PROC~ PROC_ REPEAT UNTIL COLOUR ENVELOPE MOVE LOCAL SOUND#,- SOUND&"),
        ],
        words: &[(SURE, "INKEY$(#"), (SURE, "INKEY(-#"), (HINT, "INKEY(#"), (HINT, "=INKEY(#"), (HINT, "TAB(~,~)"), (SURE, "=GET$"), (HINT, "TAB(#,"), (HINT, "TAB(##,"), (HINT, "TAB(~,"), (SURE, "=GET.")],
        unless: &[C64_CHIPS],
        ..NONE
    },
    Signs {
        name: "Atari 400 or 800",
        statements: &[(SURE, "SETCOLOR DRAWTO GRAPHICS# XIO#"), (HINT, "POSITION TRAP#")],
        words: &[(HINT, "STICK(#"), (HINT, "STRIG(#"), (HINT, "POKE752,"), (HINT, "POKE710,"), (HINT, "PEEK(764)")],
        ..NONE
    },
    Signs {
        name: "TI-99/4A",
        statements: &[
            (SURE, "CALLCLEAR CALLHCHAR CALLVCHAR CALLGCHAR CALLCHAR CALLKEY CALLSOUND CALLCOLOR CALLSCREEN CALLSPRITE CALLJOYST DISPLAYAT ACCEPTAT"),
        ],
        ..NONE
    },
    Signs {
        name: "Oric",
        statements: &[(SURE, "ZAP. PING. EXPLODE. SHOOT. CURSET CURMOV LORES#"), (HINT, "HIRES. DOKE")],
        // On a CoCo, RND(1) is always 1.
        words: &[(STRONG, "=KEY$"), (1, "RND(1)")], more: oric_signs,
        unless: &["KEY$= GETKEY$ INPUTKEY$"],
        ..NONE
    },
    Signs {
        name: "MSX", passes_as: MICROSOFT,
        statements: &[(SURE, "VPOKE PUTSPRITE"), (HINT, "KEYOFF")],
        words: &[(SURE, "SPRITE$(")],
        ..NONE
    },
    Signs {
        name: "IBM PC's GW-BASIC", passes_as: &[Generic, Mbasic, Coco, Dragon], is_tested_for: true,
        statements: &[
            (SURE, "LOCATE# LOCATE~ LOCATE, LOCATE( KEYOFF KEYON DEFSEG VIEWPRINT SCREEN0. SCREEN9. SCREEN12. SCREEN13."),
            (HINT, "COLOR# SCREEN# BEEP. KEY#"),
        ],
        words: &[(HINT, "CSRLIN"), (HINT, "DEFSEG="), (SURE, "FORINPUTAS"), (SURE, "FOROUTPUTAS"), (SURE, "FORAPPENDAS")],
        unless: &["PMODE PRINT@ JOYSTK 6549# HSCREEN ATTR# RGB. VPOKE PUTSPRITE SPRITE$("],
        ..NONE
    },
    Signs {
        name: "DEC PDP-8 or PDP-11", passes_as: MICROSOFT,
        // A backslash parts its statements, where BASIC-80 would divide by it.
        words: &[
            (SURE, "\\PRINT"), (SURE, "\\GOTO#"), (SURE, "\\GOSUB#"), (SURE, "\\NEXT"), (SURE, "\\LET~"), (SURE, "\\INPUT"),
            (SURE, "\\RETURN"), (SURE, "\\FOR~="), (SURE, "\\STOP."), (HINT, "\\IF"), (HINT, "\\READ"), (HINT, "\\~="),
        ],
        ..NONE
    },
    Signs {
        name: "Spectrum 128", passes_as: &[Spectrum], tokens: Some((Spectrum, 0xA3..=0xA4, SURE)),
        statements: &[(SURE, "PLAY\" PLAY~$ SPECTRUM. SAVE! LOAD! CAT! ERASE!")],
        ..NONE
    },
    Signs {
        name: "CoCo 3", passes_as: &[Generic, Mbasic, Coco, Dragon, Mc10], tokens: Some((Coco, 0xE2..=0xF8, SURE)), is_tested_for: true,
        statements: &[
            (SURE, "HSCREEN HLINE HPRINT HCIRCLE HDRAW HPAINT HCLS HBUFF HGET HPUT HSET HCOLOR# LPOKE ONBRK PALETTERGB PALETTECMP"),
            (HINT, "PALETTE WIDTH40 WIDTH80 ATTR# RGB. CMP. ONERRGOTO"),
        ],
        ..NONE
    },
];

/// The Model I's screen has 1024 places and 128 by 48 blocks, which is twice a CoCo's. One number may be a misprint.
fn model_one_signs(code: &Code) -> Vec<(String, u32)> {
    let places = code.numbers_after("PRINT@");
    let places = places
        .range(512..1024)
        .take(2)
        .map(|place| (format!("it prints at place {place}"), HINT + u32::from(place % 64 == 0)));
    let columns = code.numbers_after("SET(");
    // Its blocks have no colour, which a CoCo's SET demands.
    let sets = || code.faulty.iter().filter(|(statement, _)| statement.starts_with("SET("));
    let is_colourless = sets().any(|(it, _)| it.matches(',').count() == 1 && it.ends_with(')'))
        && code.text.split([':', '\n']).all(|it| !it.contains("SET(") || it.matches(',').count() == 1);
    let rows = code.text.split("PRINT@").skip(1).filter_map(|after| after.split([',', '\n']).next());
    let has_long_rows =
        rows.filter(|place| place.contains("*64") || place.starts_with("64*")).count() > 1 && !code.text.contains("32");
    let habits = [(is_colourless, "its SET has no colour"), (has_long_rows, "it prints in rows of 64")];
    places
        .chain(habits.into_iter().filter(|habit| habit.0).map(|(_, habit)| (habit.to_owned(), SURE)))
        .chain(columns.range(64..128).take(2).map(|column| (format!("it sets a block in column {column}"), STRONG)))
        .collect()
}

/// Setting the VIC-20's colours is sure only in a short program. A long one with no other sign is more likely a C64's
/// that was made from a VIC-20's.
fn vic_signs(code: &Code) -> Vec<(String, u32)> {
    const SHORT_PROGRAM: usize = 10;
    let is_telling = code.addresses.contains(&36879) && code.program.lines.len() < SHORT_PROGRAM;
    Vec::from_iter(is_telling.then(|| ("it uses address 36879".to_owned(), SURE)))
}

/// The Oric's PLOT puts a string on the screen.
fn oric_signs(code: &Code) -> Vec<(String, u32)> {
    let plots_text = |statement: &str| {
        statement.starts_with("PLOT") && statement.matches(',').count() == 2 && statement.ends_with(['$', '"'])
    };
    Vec::from_iter(code.faulty.iter().any(|it| plots_text(&it.0)).then(|| ("it plots a string".to_owned(), SURE)))
}
