//! A call into the ROM, at an address where basic-run has no routine of its own, a POKE to a vector that it does not
//! follow, or a PEEK of a byte that it does not have.

use std::collections::BTreeSet;

use basic_syntax::{Expr, ExprKind};

use super::{Finding, Severity};
use crate::outline::{Access, Action, Clause, Outline, Symbol, addresses, constant, literal_assignment};

pub(super) fn survey(outline: &Outline) -> Vec<Finding> {
    let rom = &basic_machines::spec(outline.dialect.model).rom;
    let mut reported = BTreeSet::new();
    let mut findings = Vec::new();
    for (clause, statement) in outline.statements() {
        for (action, place) in addresses(outline, statement) {
            let message = address(outline, clause, place).and_then(|address| match action {
                Action::Read => rom.misread(address),
                Action::Wait => None,
                Action::Write => rom.unfollowed(address),
                Action::Call => rom.missing(address),
            });
            let Some(message) = message.filter(|message| reported.insert(message.clone())) else { continue };
            let finding = Finding::new(Severity::Warning, "rom-call", clause.line, clause.in_line(place.span), message);
            let help = "the run stops if it gets here, unless the program has put its own code there";
            findings.push(if action == Action::Call { finding.with_help(help) } else { finding });
        }
    }
    findings
}

/// An address that is written out, there or in the only assignment to its variable.
fn address(outline: &Outline, clause: &Clause, place: &Expr) -> Option<u16> {
    let value = match &place.kind {
        ExprKind::Variable(variable) => {
            let symbol = Symbol::of(outline.dialect, variable);
            let mut sets = outline.mentions_of(&symbol).filter(|(_, name)| name.access == Access::Set);
            let (clause, name) = sets.next().filter(|_| sets.next().is_none())?;
            let (_, literal) =
                clause.statements.iter().filter_map(literal_assignment).find(|it| it.0.name.span == name.span)?;
            constant(outline.dialect, clause.text, literal)?
        }
        _ => constant(outline.dialect, clause.text, place)?,
    };
    u16::try_from(value as i64).ok()
}

#[cfg(test)]
mod tests {
    use basic_syntax::Model::*;

    use crate::check::examples::{finds, passes};

    #[test]
    fn an_address_is_reported_once() {
        finds(C64, "10 SYS 57345:SYS 57345", &["warning[rom-call] 10 `57345`"]);
        finds(C64, "10 A=57345|20 SYS A", &["warning[rom-call] 20 `A`"]);
        finds(Spectrum, "10 RANDOMIZE USR 14000", &["warning[rom-call] 10 `14000`"]);
    }

    #[test]
    fn a_vector_that_is_not_followed_is_told() {
        finds(Generic, "10 POKE 73,0", &["warning[rom-call] 10 `73`"]);
    }

    #[test]
    fn a_peek_of_a_byte_that_we_lack_is_told() {
        finds(C64, "10 PRINT PEEK(58485),PEEK(97)", &["warning[rom-call] 10 `58485`", "warning[rom-call] 10 `97`"]);
        finds(Coco, "10 PRINT PEEK(45000)", &["warning[rom-call] 10 `45000`"]);
        finds(
            Spectrum,
            "10 PRINT PEEK 5000+PEEK 23655",
            &["warning[rom-call] 10 `5000`", "warning[rom-call] 10 `23655`"],
        );
        passes(C64, "10 PRINT PEEK(65408),PEEK(43),PEEK(53248)");
        passes(Zx81, "10 PRINT PEEK 7680+PEEK 54");
    }

    #[test]
    fn ram_and_routines_that_we_have_pass() {
        passes(C64, "10 SYS 49152:SYS 65490");
        passes(Spectrum, "10 POKE USR \"a\",0");
    }
}
