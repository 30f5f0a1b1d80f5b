//! Listings for machines that we do not have. The nearest of ours would run them wrongly, or stop part of the way in.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::ops::RangeInclusive;

use basic_syntax::Model::{self, *};
use basic_syntax::{Dialect, PieceKind, Program};

use super::{clues, is_faulty};
use crate::text::{self, Style, list_line};

/// A machine that a program is meant for, and that is none of ours.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LackingMachine {
    /// What it is called.
    pub name: &'static str,
    /// What gives it away.
    pub evidence: Vec<String>,
}

impl fmt::Display for LackingMachine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "this program is for the {}, which basic-run lacks: {}", self.name, self.evidence.join("; "))
    }
}

/// The weight of evidence that settles it, and of a sign that only one machine has.
const SURE: u32 = 4;
/// The weight of a sign that other BASICs share, or that a misprint could give.
const HINT: u32 = 2;
const MICROSOFT: &[Model] = &[Generic, Mbasic, Coco, Dragon, Mc10, C64];

/// What gives one machine away. Words are matched in capitals and without spaces; after them, `#` stands for a digit,
/// `~` for a letter, and `.` for the end of the statement.
struct Signs {
    name: &'static str,
    /// Those of our machines that its programs are taken for.
    passes_as: &'static [Model],
    /// How its statements begin, by their weight. They count only in lines that our machine cannot parse.
    statements: [(u32, &'static str); 2],
    /// Words that count wherever they stand.
    words: &'static [(u32, &'static str)],
    addresses: &'static [(u32, RangeInclusive<u32>)],
    /// Its tokens, where they are unused on ours.
    tokens: Option<(Model, RangeInclusive<u8>, u32)>,
    /// Where its programs are saved from, if they are a Commodore's.
    starts: &'static [u16],
    /// Evidence from the size of its screen.
    screen: fn(&Specimen) -> Vec<(String, u32)>,
    /// Any of these shows that the program is for one of ours too.
    unless: &'static str,
    /// Programs for ours use its statements after testing for it, so those that follow IF do not count.
    is_tested_for: bool,
}

const NONE: Signs = Signs {
    name: "",
    passes_as: Model::ALL,
    statements: [(SURE, ""), (HINT, "")],
    words: &[],
    addresses: &[],
    tokens: None,
    starts: &[],
    screen: |_| Vec::new(),
    unless: "",
    is_tested_for: false,
};
/// The addresses of the C64's video and sound chips and its colours.
const C64_CHIPS: &str = "5328# 5327# 5326# 53248 5427# 54296 55296 5632#";

#[rustfmt::skip]
const MACHINES: &[Signs] = &[
    Signs {
        name: "VIC-20", passes_as: MICROSOFT, starts: &[0x1001, 0x1201], screen: vic_screen,
        addresses: &[
            (SURE, 36874..=36878), (SURE - 1, 36879..=36879), (SURE, 36869..=36869), (HINT, 36864..=36867), (SURE, 37137..=37137), (SURE, 37151..=37154),
            (HINT, 7680..=8185), (HINT, 38400..=38905), (HINT, 30720..=30720), (HINT, 37888..=37888),
        ],
        unless: "5328# 5327# 5326# 53248 5427# 54296 55296 5632# 16384 1702# 49151 6549# PMODE PRINT@",
        ..NONE
    },
    Signs {
        name: "Commodore PET", passes_as: &[Generic, Mbasic, C64], starts: &[0x0401],
        addresses: &[(SURE, 59464..=59468), (SURE, 59408..=59411), (HINT, 32768..=32768), (HINT, 32769..=33767), (HINT, 151..=151), (HINT, 158..=158)],
        unless: C64_CHIPS,
        ..NONE
    },
    Signs {
        name: "Commodore 128 or Plus/4", passes_as: MICROSOFT, starts: &[0x1C01], tokens: Some((C64, 0xCC..=0xFE, HINT)),
        statements: [
            (SURE, "SCNCLR GRAPHIC# GRAPHICCLR MOVSPR SPRCOLOR SPRSAV GETKEY SSHAPE GSHAPE PUDEF"),
            (HINT, "DO. DOWHILE DOUNTIL LOOP. LOOPWHILE LOOPUNTIL CHAR# CHAR, BOX# BOX, SLEEP# BANK# TEMPO# VOL# DOPEN DLOAD\" SPRITE# TRAP# FAST. WINDOW#"),
        ],
        ..NONE
    },
    Signs {
        name: "Apple II", passes_as: MICROSOFT,
        statements: [
            (SURE, "HOME. VTAB HTAB HGR. HGR2. HPLOT HCOLOR= HLIN# HLIN~ VLIN GR. XDRAW CALL-# PR## HIMEM. NORMAL."),
            (HINT, "TEXT. INVERSE. FLASH. ONERRGOTO COLOR= PLOT"),
        ],
        words: &[(SURE, "PEEK(-16#"), (SURE, "POKE-16#"), (HINT, "PDL(#"), (HINT, "SCRN(")],
        unless: "HLINE HSCREEN",
        ..NONE
    },
    Signs {
        name: "TRS-80 Model I", passes_as: MICROSOFT, screen: model_one_screen,
        statements: [(SURE, "CMD\""), (HINT, "DEFINT DEFSTR RANDOM.")],
        addresses: &[(SURE, 14400..=14400), (SURE - 1, 15360..=15360), (HINT, 15361..=16382), (HINT, 14337..=14368)],
        unless: "PMODE JOYSTK SOUND CLS# CLS( EXEC 6549# 5328#",
        ..NONE
    },
    Signs {
        name: "BBC Micro or Electron",
        statements: [
            (SURE, "VDU GCOL DEFPROC ENDPROC *FX"),
            (HINT, "MODE# PROC~ PROC_ REPEAT UNTIL COLOUR ENVELOPE MOVE LOCAL SOUND#,- SOUND&"),
        ],
        words: &[(SURE, "INKEY$(#"), (SURE, "INKEY(-#"), (HINT, "INKEY(#"), (HINT, "=INKEY(#"), (HINT, "TAB(~,~)"), (SURE, "=GET$"), (HINT, "TAB(#,"), (HINT, "TAB(##,"), (HINT, "TAB(~,"), (SURE, "=GET.")],
        unless: C64_CHIPS,
        ..NONE
    },
    Signs {
        name: "Atari 400 or 800",
        statements: [(SURE, "SETCOLOR DRAWTO GRAPHICS# XIO#"), (HINT, "POSITION TRAP#")],
        words: &[(HINT, "STICK(#"), (HINT, "STRIG(#"), (HINT, "POKE752,"), (HINT, "POKE710,"), (HINT, "PEEK(764)")],
        ..NONE
    },
    Signs {
        name: "TI-99/4A",
        statements: [
            (SURE, "CALLCLEAR CALLHCHAR CALLVCHAR CALLGCHAR CALLCHAR CALLKEY CALLSOUND CALLCOLOR CALLSCREEN CALLSPRITE CALLJOYST DISPLAYAT ACCEPTAT"),
            (HINT, ""),
        ],
        ..NONE
    },
    Signs {
        name: "Oric",
        statements: [(SURE, "ZAP. PING. EXPLODE. SHOOT. CURSET CURMOV LORES#"), (HINT, "HIRES. DOKE")],
        // On a CoCo, RND(1) is always 1.
        words: &[(SURE - 1, "=KEY$"), (1, "RND(1)")], screen: oric_screen,
        unless: "KEY$= GETKEY$ INPUTKEY$",
        ..NONE
    },
    Signs {
        name: "MSX", passes_as: MICROSOFT,
        statements: [(SURE, "VPOKE PUTSPRITE"), (HINT, "KEYOFF")],
        words: &[(SURE, "SPRITE$(")],
        ..NONE
    },
    Signs {
        name: "IBM PC's GW-BASIC", passes_as: &[Generic, Mbasic, Coco, Dragon], is_tested_for: true,
        statements: [
            (SURE, "LOCATE# LOCATE~ LOCATE, LOCATE( KEYOFF KEYON DEFSEG VIEWPRINT SCREEN0. SCREEN9. SCREEN12. SCREEN13."),
            (HINT, "COLOR# SCREEN# BEEP. KEY#"),
        ],
        words: &[(HINT, "CSRLIN"), (HINT, "DEFSEG="), (SURE, "FORINPUTAS"), (SURE, "FOROUTPUTAS"), (SURE, "FORAPPENDAS")],
        unless: "PMODE PRINT@ JOYSTK 6549# HSCREEN ATTR# RGB. VPOKE PUTSPRITE SPRITE$(",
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
        statements: [(SURE, "PLAY\" PLAY~$ SPECTRUM. SAVE! LOAD! CAT! ERASE!"), (HINT, "")],
        ..NONE
    },
    Signs {
        name: "CoCo 3", passes_as: &[Generic, Mbasic, Coco, Dragon, Mc10], tokens: Some((Coco, 0xE2..=0xF8, SURE)), is_tested_for: true,
        statements: [
            (SURE, "HSCREEN HLINE HPRINT HCIRCLE HDRAW HPAINT HCLS HBUFF HGET HPUT HSET HCOLOR# LPOKE ONBRK PALETTERGB PALETTECMP"),
            (HINT, "PALETTE WIDTH40 WIDTH80 ATTR# RGB. CMP. ONERRGOTO"),
        ],
        ..NONE
    },
];

/// Whether `text` begins as `pattern` says.
fn begins(text: &str, pattern: &str) -> bool {
    let mut text = text.chars();
    pattern.chars().all(|wanted| match (wanted, text.next()) {
        ('#', found) => found.is_some_and(|it| it.is_ascii_digit() || it == '#'),
        ('~', found) => found.is_some_and(|it| it.is_ascii_alphabetic()),
        ('.', found) => matches!(found, None | Some(':' | '\n' | '\'')),
        (wanted, found) => found == Some(wanted),
    })
}

fn contains(text: &str, pattern: &str) -> bool {
    let literal = pattern.split(['#', '~', '.']).next().unwrap_or_default();
    text.match_indices(literal).any(|(at, _)| begins(&text[at..], pattern))
}

/// A program in the forms in which it is searched.
struct Specimen<'a> {
    model: Model,
    program: &'a Program,
    /// A row for each line, in capitals and without spaces, strings, data and remarks.
    code: String,
    /// The statements of the lines that do not parse, each with whether it follows an IF.
    faulty: Vec<(String, bool)>,
    /// The bytes above 127 in those lines that are no tokens of ours, likewise.
    strays: BTreeSet<(u8, bool)>,
    addresses: BTreeSet<u32>,
}

impl<'a> Specimen<'a> {
    fn of(dialect: &'static Dialect, program: &'a Program) -> Self {
        let (mut code, mut faulty, mut strays) = (String::new(), Vec::new(), BTreeSet::new());
        for line in &program.lines {
            let listed = list_line(dialect, line, Style::Pretty).text;
            let body = listed.split_once(' ').map_or("", |(_, body)| body);
            let row = text::code_of(body).to_ascii_uppercase().replace(' ', "");
            if is_faulty(dialect, &line.text) {
                let mut is_tested = false;
                for statement in row.split(':').flat_map(|part| part.split("THEN")).flat_map(|part| part.split("ELSE"))
                {
                    faulty.push((statement.to_owned(), is_tested));
                    is_tested |= statement.starts_with("IF");
                }
                let pieces = dialect.pieces(&line.text).into_iter().filter(|piece| piece.kind == PieceKind::Code);
                strays.extend(
                    pieces.map(|piece| (line.text[piece.span.start], is_tested)).filter(|(code, _)| !code.is_ascii()),
                );
            }
            code += &row;
            code.push('\n');
        }
        Self { model: dialect.model, program, addresses: clues::addresses(&code), code, faulty, strays }
    }

    /// The numbers that follow a word.
    fn numbers_after(&self, word: &str) -> BTreeSet<u32> {
        let digits = |after: &str| after.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok();
        self.code.split(word).skip(1).filter_map(digits).collect()
    }
}

impl Signs {
    /// Each piece of evidence, and its weight.
    fn evidence(&self, specimen: &Specimen) -> BTreeMap<String, u32> {
        let mut found = BTreeMap::new();
        if !self.passes_as.contains(&specimen.model)
            || self.unless.split_whitespace().any(|it| contains(&specimen.code, it))
        {
            return found;
        }
        let counts = |is_tested: bool| !(is_tested && self.is_tested_for);
        let uses = |pattern: &str| format!("it uses {}", pattern.trim_matches(['#', '~', '.', '"', ',', '=', '(']));
        // A statement that assigns is a variable's, however that is spelt.
        let is_own = |statement: &str, pattern: &str| {
            begins(statement, pattern)
                && (pattern.ends_with('=') || !statement.contains('=') || statement.starts_with("UNTIL"))
        };
        for (weight, patterns) in self.statements {
            let is_used = |pattern: &&str| {
                specimen.faulty.iter().any(|(it, is_tested)| counts(*is_tested) && is_own(it, pattern))
            };
            found.extend(patterns.split_whitespace().filter(is_used).map(|pattern| (uses(pattern), weight)));
        }
        found.extend(
            self.words
                .iter()
                .filter(|(_, word)| contains(&specimen.code, word))
                .map(|&(weight, word)| (uses(word), weight)),
        );
        for (weight, range) in self.addresses {
            found.extend(
                specimen
                    .addresses
                    .range(range.clone())
                    .next()
                    .map(|address| (format!("it uses address {address}"), *weight)),
            );
        }
        if let Some((_, range, weight)) = self.tokens.as_ref().filter(|(model, ..)| *model == specimen.model) {
            let token = specimen.strays.iter().find(|(token, is_tested)| range.contains(token) && counts(*is_tested));
            found.extend(token.map(|(token, _)| (format!("it has that machine's token {token}"), *weight)));
        }
        let start = <[u8; 2]>::try_from(&specimen.program.system[..]).map(u16::from_le_bytes).ok();
        found.extend(
            start
                .filter(|start| self.starts.contains(start))
                .map(|it| (format!("it was saved from address {it}"), SURE)),
        );
        found.extend((self.screen)(specimen));
        found
    }
}

/// The Model I's screen has 1024 places and 128 by 48 blocks, which is twice a CoCo's. One number may be a misprint.
fn model_one_screen(specimen: &Specimen) -> Vec<(String, u32)> {
    let places = specimen.numbers_after("PRINT@");
    let places = places
        .range(512..1024)
        .take(2)
        .map(|place| (format!("it prints at place {place}"), HINT + u32::from(place % 64 == 0)));
    let columns = specimen.numbers_after("SET(");
    // Its blocks have no colour, which a CoCo's SET demands.
    let sets = || specimen.faulty.iter().filter(|(statement, _)| statement.starts_with("SET("));
    let is_colourless = sets().any(|(it, _)| it.matches(',').count() == 1 && it.ends_with(')'))
        && specimen.code.split([':', '\n']).all(|it| !it.contains("SET(") || it.matches(',').count() == 1);
    let rows = specimen.code.split("PRINT@").skip(1).filter_map(|after| after.split([',', '\n']).next());
    let has_long_rows = rows.filter(|place| place.contains("*64") || place.starts_with("64*")).count() > 1
        && !specimen.code.contains("32");
    let habits = [(is_colourless, "its SET has no colour"), (has_long_rows, "it prints in rows of 64")];
    places
        .chain(habits.into_iter().filter(|habit| habit.0).map(|(_, habit)| (habit.to_owned(), SURE)))
        .chain(columns.range(64..128).take(2).map(|column| (format!("it sets a block in column {column}"), HINT + 1)))
        .collect()
}

/// A long program that sets the VIC-20's colours and nothing else is more likely a C64's that was made from one.
fn vic_screen(specimen: &Specimen) -> Vec<(String, u32)> {
    const SHORT_PROGRAM: usize = 10;
    let is_telling = specimen.addresses.contains(&36879) && specimen.program.lines.len() < SHORT_PROGRAM;
    Vec::from_iter(is_telling.then(|| ("it uses address 36879".to_owned(), SURE)))
}

/// The Oric's PLOT puts a string on the screen.
fn oric_screen(specimen: &Specimen) -> Vec<(String, u32)> {
    let plots_text = |statement: &str| {
        statement.starts_with("PLOT") && statement.matches(',').count() == 2 && statement.ends_with(['$', '"'])
    };
    Vec::from_iter(specimen.faulty.iter().any(|it| plots_text(&it.0)).then(|| ("it plots a string".to_owned(), SURE)))
}

/// The machine that a program is clearly meant for, if that is none of ours.
pub(crate) fn lacking_machine(dialect: &'static Dialect, program: &Program) -> Option<LackingMachine> {
    const MOST_EVIDENCE: usize = 3;
    let specimen = Specimen::of(dialect, program);
    let cases = MACHINES.iter().map(|signs| (signs.name, signs.evidence(&specimen)));
    let weighed = cases.map(|(name, evidence)| (evidence.values().sum::<u32>(), name, evidence));
    let (_, name, evidence) = weighed.filter(|&(weight, ..)| weight >= SURE).max_by_key(|&(weight, ..)| weight)?;
    let mut evidence: Vec<(String, u32)> = evidence.into_iter().collect();
    evidence.sort_by_key(|&(_, weight)| std::cmp::Reverse(weight));
    Some(LackingMachine { name, evidence: evidence.into_iter().take(MOST_EVIDENCE).map(|(text, _)| text).collect() })
}
