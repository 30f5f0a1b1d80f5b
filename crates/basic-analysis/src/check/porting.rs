//! What a program relies on that another machine with the same BASIC does otherwise.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use basic_machines::spec;
use basic_media::Listing;
use basic_syntax::Model::{self, *};
use basic_syntax::{Dialect, Expr, ExprKind, Keyword, PartKind, PieceKind, Span};

use super::{Finding, Severity};
use crate::outline::{Clause, Outline, Symbol, addresses, constant, values, within};

const KEY_TABLE: &str = "in the key table, where an arrow reads 247 on a CoCo and 223 on a Dragon";
const STROBE: &str = "the keyboard's strobe, and the rows that answer it are in another order";
const CAPITALS: &str = "the flag for capitals";
const DEBOUNCE: &str = "the delay that lets a key settle";
const OUTPUT_HOOK: &str = "the hook for output, which brings back the text screen only on a CoCo";

/// The places in memory that differ. Those with the same description are each other's counterparts.
#[rustfmt::skip]
const PLACES: &[(Model, RangeInclusive<u16>, &str)] = &[
    (Coco, 338..=345, KEY_TABLE), (Dragon, 338..=345, KEY_TABLE),
    (Coco, 65282..=65282, STROBE), (Dragon, 65282..=65282, STROBE),
    (Coco, 282..=282, CAPITALS), (Dragon, 329..=329, CAPITALS),
    (Coco, 283..=284, DEBOUNCE), (Dragon, 151..=152, DEBOUNCE),
    (Coco, 359..=361, OUTPUT_HOOK), (Dragon, 359..=361, OUTPUT_HOOK),
    (Coco, 149..=152, "a setting of the serial printer"),
    (Dragon, 149..=150, "the delay for the tape's motor"),
    (Dragon, 328..=334, "a setting of the parallel printer"),
    (Dragon, 337..=337, "the byte that says when to scan the keyboard"),
];

/// What will not carry over when a listing is [translated](Listing::translate_for) for another machine. Each kind of
/// thing is told once, at its first line.
pub fn obstacles(listing: &Listing, to: Model) -> Vec<Finding> {
    let outline = Outline::new(listing.dialect, &listing.program);
    let from = listing.model();
    let mut found: Vec<(&Clause, Span, String, String)> = Vec::new();
    for (clause, statement) in outline.statements() {
        let used = addresses(&outline, statement).into_iter().flat_map(|(_, it)| literals(&outline, clause, it));
        for (span, address) in used {
            if let Some((kind, what)) = place(from, to, address).or_else(|| routine(from, to, address)) {
                found.push((clause, span, kind, format!("{address} is {what}")));
            }
        }
        for piece in outline.dialect.pieces(clause.text) {
            let PieceKind::Keyword(keyword, spelling) = piece.kind else { continue };
            found.extend(word(keyword, spelling, to).map(|what| (clause, piece.span, what.clone(), what)));
        }
    }
    let mut told = BTreeSet::new();
    found.retain(|(_, _, kind, _)| told.insert(kind.clone()));
    let finding = |(clause, span, _, message): (&Clause, Span, _, _)| {
        Finding::new(Severity::Warning, "porting", clause.line, clause.in_line(span), message)
    };
    found.into_iter().map(finding).collect()
}

/// The numbers that an address is made of: those in it, and those that its variables are set to or counted from.
fn literals(outline: &Outline, clause: &Clause, address: &Expr) -> Vec<(Span, u16)> {
    let number =
        |clause: &Clause, expr: &Expr| u16::try_from(constant(outline.dialect, clause.text, expr)? as i64).ok();
    let mut found = Vec::new();
    for expr in within(address) {
        found.extend(number(clause, expr).map(|number| (expr.span, number)));
        let ExprKind::Variable(variable) = &expr.kind else { continue };
        let symbol = Symbol::of(outline.dialect, variable);
        for (setter, statement) in outline.statements_of(&[Keyword::Let, Keyword::For]) {
            let target = statement.parts.first().map(|part| &part.kind);
            if matches!(target, Some(PartKind::Target(target)) if Symbol::of(outline.dialect, target) == symbol) {
                found.extend(values(statement).next().and_then(|it| number(setter, it)).map(|it| (expr.span, it)));
            }
        }
    }
    found
}

/// A name for the kind of thing that lies at an address in RAM, and what to say of it.
fn place(from: Model, to: Model, address: u16) -> Option<(String, String)> {
    let (_, own, what) = PLACES.iter().find(|(model, range, _)| *model == from && range.contains(&address))?;
    let there = match PLACES.iter().find(|place| place.0 == to && place.2 == *what) {
        Some((_, other, _)) if other == own => String::new(),
        Some((_, other, _)) => format!(", which the {to} machine has at {}", other.start() + (address - own.start())),
        None => format!(", which the {to} machine lacks"),
    };
    Some(((*what).to_owned(), format!("{what}{there}")))
}

/// The same for an address in ROM.
fn routine(from: Model, to: Model, address: u16) -> Option<(String, String)> {
    let (own, other) = (&spec(from).rom, &spec(to).rom);
    let what = match own.entry_points.iter().find(|entry| entry.address == address) {
        Some(entry) => match other.entry_points.iter().find(|it| it.name == entry.name) {
            Some(there) if there.address == address => return None,
            Some(there) => {
                format!("the ROM's routine \"{}\", which the {to} machine has at {}", entry.name, there.address)
            }
            None => format!("the ROM's routine \"{}\", which the {to} machine lacks", entry.name),
        },
        None => own.missing(address).map(|_| format!("in the ROM, where the {to} machine has other bytes"))?,
    };
    Some((what.clone(), what))
}

fn word(keyword: Keyword, spelling: &str, to: Model) -> Option<String> {
    match keyword {
        _ if Dialect::of(to).token(keyword).is_none() => Some(format!("the {to} machine has no {spelling}")),
        Keyword::Timer | Keyword::Sound | Keyword::Play => {
            Some("TIMER, SOUND and PLAY count 60 to the second on a CoCo and 50 on a Dragon".to_owned())
        }
        Keyword::Exec | Keyword::Usr => Some("machine code is copied as it is, with any calls of the ROM".to_owned()),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::check::examples::listing;

    fn told(from: Model, to: Model, text: &str) -> Vec<String> {
        obstacles(&listing(from, text), to).iter().map(|it| format!("{} {}", it.line.number, it.message)).collect()
    }

    #[test]
    fn a_routine_and_a_variable_are_given_their_other_addresses() {
        let told = told(Coco, Dragon, "10 POKE 282,0\n20 EXEC 44539");
        assert_eq!(told[0], "10 282 is the flag for capitals, which the dragon machine has at 329");
        assert_eq!(told[1], "20 44539 is the ROM's routine \"wait for a key\", which the dragon machine has at 34091");
    }

    #[test]
    fn the_key_table_is_told_once_even_through_a_variable() {
        let told = told(Dragon, Coco, "10 FOR I=&H152 TO 345\n20 POKE I,255:NEXT\n30 A=PEEK(341)");
        assert_eq!(told, [format!("20 338 is {KEY_TABLE}")]);
    }

    #[test]
    fn what_both_machines_share_passes() {
        assert_eq!(told(Coco, Dragon, "10 POKE 65495,0:POKE 1024,341:A=PEEK(65280)+282"), [""; 0]);
    }
}
