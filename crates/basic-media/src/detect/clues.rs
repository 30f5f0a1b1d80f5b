//! What gives a machine away, besides its grammar.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use basic_syntax::Model::{self, *};

use super::habits::{HABITS, Source};
use crate::Convention;
use crate::text::{self, Spelling};

/// A reason for a machine, or with a negative weight against it.
#[derive(Clone)]
pub(super) struct Clue {
    pub weight: i32,
    pub reason: String,
}

/// The CoCo and the Dragon, which run nearly all of each other's listings.
const TWINS: &[Model] = &[Coco, Dragon];

/// The machines with the words of Microsoft's Extended BASIC.
const EXTENDED: &[Model] = &[Coco, Dragon, Mbasic];

/// Addresses that programs PEEK, POKE and call: the machines, a range, its weight and what lies there. A range counts
/// once, however many of its addresses are used.
#[rustfmt::skip]
const ADDRESSES: &[(&[Model], RangeInclusive<u32>, i32, &str)] = &[
    (&[C64], 53248..=53294, 8, "video chip"), (&[C64], 54272..=54300, 8, "sound chip"), (&[C64], 55296..=56591, 6, "colours and ports"),
    (&[C64], 2040..=2047, 3, "sprite pointers"), (&[C64], 646..=657, 3, "editor"), (&[C64], 197..=214, 2, "keyboard and cursor"),
    (&[C64], 1024..=2023, 1, "screen"), (&[C64], 49152..=49152, 2, "free memory"), (&[C64], 58368..=64764, 2, "ROM"),
    (TWINS, 65494..=65497, 8, "speed"), (TWINS, 65280..=65315, 6, "ports"), (TWINS, 337..=345, 4, "key table"),
    (TWINS, 1024..=1535, 1, "screen"), (TWINS, 135..=137, 2, "keyboard and cursor"), (&[Coco], 40960..=44543, 2, "ROM"),
    (&[Mc10], 16896..=17222, 8, "system variables"), (&[Mc10], 49151..=49151, 4, "video mode"), (&[Mc10], 16384..=16384, 5, "screen"),
    (&[Mc10], 16385..=16895, 2, "screen"), (&[Mc10], 32769..=36863, 1, "top of memory"),
    (&[Zx81], 16386..=16444, 5, "system variables"), (&[Zx81], 16509..=16530, 4, "first line"),
    (&[Spectrum], 23552..=23755, 8, "system variables"), (&[Spectrum], 22528..=23295, 2, "colours"),
];

/// Words and signs that some machines know and the others misread in silence, or parse by chance.
#[rustfmt::skip]
const WORDS: &[(&str, &[Model], i32)] = &[
    ("ELSE", EXTENDED, 3), ("STRING$(", EXTENDED, 3), ("INSTR(", EXTENDED, 3), ("JOYSTK(", TWINS, 3), ("HEX$(", EXTENDED, 3),
    ("TIMER", TWINS, 2), ("&H", EXTENDED, 3), ("PRINTUSING", EXTENDED, 3), ("DEFFN", &[Generic, Mbasic, Coco, Dragon, C64, Spectrum], 2),
    ("PEEK(9)", &[Mc10], 5), ("PEEK(2)", &[Mc10], 3), ("CLOAD*", &[Mc10], 3), ("CSAVE*", &[Mc10], 3),
    ("INKEY$", &[Mbasic, Coco, Dragon, Mc10, Zx81, Spectrum], 3), (":TI$=", &[C64], 3), ("\nTI$=", &[C64], 3), ("(-TI)", &[C64], 3), ("CHR$(147)", &[C64], 3),
    ("RND(1)", &[Generic, Mbasic, C64], 1), ("**", &[Zx81], 2), ("USR\"\"", &[Spectrum], 4),
];

/// How a listing's remarks and titles name its machine, in capitals and without spaces or hyphens.
#[rustfmt::skip]
const NAMES: &[(Model, &[&str])] = &[
    (Coco, &["COCO", "COLORCOMPUTER"]), (Mc10, &["MC10"]), (C64, &["C64", "COMMODORE64", "CBM64"]),
    (Zx81, &["ZX81", "TS1000"]), (Spectrum, &["SPECTRUM"]),
];

/// What only a Dragon's listing would hold, in capitals and without spaces: calls of its ROM, from BASIC or from
/// machine code in DATA, and its flag for capitals.
const DRAGON_SIGNS: &str = "EXEC34091 EXEC&H852B EXEC41194 EXEC&HA0EA EXEC46004 EXEC&HB3B4 EXEC46010 EXEC&HB3BA EXEC47735 \
    EXEC&HBA77 EXEC&H8006 EXEC&H8012 POKE329, POKE&H149, 189,128,6, 189,128,12, 189,139,45, 126,140,55 BD8006 BD800C \
    BD8B2D 7E8C37 BD,80,06 BD,80,0C BD,8B,2D 7E,8C,37";

/// What is seen in a listing whichever machine it is read for.
pub(super) struct Evidence {
    clues: Vec<(&'static [Model], Clue)>,
    pub names_home_computer: bool,
}

impl Evidence {
    pub fn gather(lines: &[(u32, String)], directives: &[&str], extension: &str) -> Self {
        let source = Source::new(lines, directives, extension);
        let code = &source.unspaced;
        let mut clues: Vec<(&'static [Model], Clue)> = Vec::new();
        let mut add = |models, weight, reason: String| clues.push((models, Clue { weight, reason }));

        let numbers = addresses(code);
        for (models, range, weight, what) in ADDRESSES {
            if let Some(address) = numbers.range(range.clone()).next() {
                add(*models, *weight, format!("it uses address {address} ({what})"));
            }
        }
        for &(word, models, weight) in WORDS.iter().filter(|(word, ..)| code.contains(word)) {
            add(models, weight, format!("it uses {}", word.trim_matches(['"', ':', '=', '\n']).trim_end_matches('(')));
        }
        let whole: String =
            lines.iter().map(|(_, body)| body.to_ascii_uppercase().replace([' ', '-'], "") + "\n").collect();
        let calls_code = code.contains("EXEC") || code.contains("USR");
        if let Some(sign) =
            DRAGON_SIGNS.split(' ').find(|sign| whole.contains(sign) && (calls_code || sign.starts_with("POKE")))
        {
            add(&[Dragon], 5, format!("it has {}, which means something only there", sign.trim_end_matches(',')));
        }
        for (model, names) in NAMES {
            if names.iter().any(|name| whole.contains(name) && !code.contains(name)) {
                add(std::slice::from_ref(model), 1, "it names that machine".to_owned());
            }
        }
        for &(_, models, weight, reason) in HABITS.iter().filter(|(is_shown, ..)| is_shown(&source)) {
            add(models, weight, reason.to_owned());
        }
        Self { clues, names_home_computer: source.names_home_computer() }
    }

    /// Whether there is more than a hint of another machine.
    pub fn points_away_from(&self, model: Model) -> bool {
        self.clues.iter().any(|(models, clue)| !models.contains(&model) && clue.weight > 2)
    }

    /// The clues that bear on one machine, given how the listing would be spelt if it were that machine's.
    pub fn clues(&self, spelling: &Spelling, bodies: &[&str]) -> Vec<Clue> {
        let model = spelling.dialect.model;
        let own = self.clues.iter().filter(|(models, _)| models.contains(&model)).map(|(_, clue)| clue.clone());
        own.chain(escape_clue(spelling, bodies)).collect()
    }
}

fn escape_clue(spelling: &Spelling, bodies: &[&str]) -> Option<Clue> {
    // Outside strings and remarks, a backslash before a letter or a space divides or parts statements.
    let divides = |body: &str| {
        let code = text::code_of(body);
        code.split('\\').skip(1).any(|after| after.starts_with(|c: char| c.is_ascii_alphabetic() || c == ' '))
    };
    let marks: BTreeSet<&str> =
        bodies.iter().filter(|body| !divides(body)).flat_map(|body| spelling.own_escapes(body)).collect();
    let (mark, weight) = match marks.iter().find(|mark| spelling.profile().notation.is_unmistakable(mark)) {
        Some(mark) => (mark, 10),
        None => (marks.first()?, marks.len().min(3) as i32),
    };
    (spelling.escapes != Convention::Plain).then(|| Clue { weight, reason: format!("it has the escape `{mark}`") })
}

/// The numbers in a program that uses memory directly. The small ones count only where they are plainly addresses.
pub(super) fn addresses(code: &str) -> BTreeSet<u32> {
    const USES: [&str; 5] = ["POKE", "PEEK", "SYS", "EXEC", "USR"];
    if !USES.iter().any(|word| code.contains(word)) {
        return BTreeSet::new();
    }
    let runs = code.as_bytes().chunk_by(|one, next| one.is_ascii_digit() == next.is_ascii_digit());
    let runs: Vec<&str> = runs.filter_map(|run| str::from_utf8(run).ok()).collect();
    // A number after a point is a fraction, and one after the last letter of GOTO, GOSUB or THEN is a line's.
    let address = |pair: &[&str]| {
        let is_used = USES.iter().any(|word| pair[0].trim_end_matches('(').ends_with(word));
        pair[1].parse().ok().filter(|&number| is_used || number >= 1024 && !pair[0].ends_with(['.', 'O', 'B', 'N']))
    };
    runs.windows(2).filter_map(address).collect()
}
