//! Half of a pair whose other half is nowhere in the program: FN without DEF, NEXT without FOR, READ without DATA,
//! and WHILE or WEND.

use basic_syntax::{Keyword, Span};

use super::{Finding, Severity};
use crate::outline::{Access, Clause, Kind, Mention, Outline, Symbol};

pub(super) fn survey(outline: &Outline) -> Vec<Finding> {
    let lone = |symbol: &Symbol| match symbol.kind {
        Kind::Function => lone_call(outline, symbol),
        Kind::Simple | Kind::Array => lone_next(outline, symbol),
    };
    outline.names.symbols.keys().filter_map(lone).chain(lone_read(outline)).chain(lone_loop(outline)).collect()
}

fn lone_call(outline: &Outline, function: &Symbol) -> Option<Finding> {
    let is_defined = outline.names.is_given(function) || outline.may_hide(&format!("{function}("));
    let (clause, name) = outline.mentions_of(function).next().filter(|_| !is_defined)?;
    Some(error(clause, name.span, format!("no DEF defines {name}")))
}

fn lone_next(outline: &Outline, counter: &Symbol) -> Option<Finding> {
    let is_for = |it: &Mention| it.keyword == Some(Keyword::For) && it.access == Access::Set;
    let (clause, name) = outline.mentions_of(counter).find(|(_, it)| it.keyword == Some(Keyword::Next))?;
    // Where a type may be implied, `I` and `I%` may be one variable.
    let may_be_same = |other: &&Symbol| {
        *other == counter || other.letters == counter.letters && outline.dialect.token(Keyword::Defint).is_some()
    };
    let mut mentions = outline.names.symbols.keys().filter(may_be_same).flat_map(|symbol| outline.names.of(symbol));
    let may_count = mentions.any(is_for) || outline.may_hide(&format!("{counter}="));
    (!may_count).then(|| error(clause, name.span, format!("no FOR counts with {name}")))
}

fn lone_read(outline: &Outline) -> Option<Finding> {
    let (clause, read) = outline.statements_of(&[Keyword::Read]).next()?;
    let lacks_data = outline.is_legible() && !outline.has_any(&[Keyword::Data]);
    lacks_data.then(|| error(clause, read.span, "there is no DATA to read".into()))
}

fn lone_loop(outline: &Outline) -> Option<Finding> {
    let (clause, first) = outline.statements_of(&[Keyword::While, Keyword::Wend]).next()?;
    let (partner, word) =
        if first.keyword == Some(Keyword::While) { (Keyword::Wend, "WEND") } else { (Keyword::While, "WHILE") };
    let is_alone = outline.is_legible() && !outline.has_any(&[partner]);
    is_alone.then(|| error(clause, first.span, format!("there is no {word} to go with this")))
}

fn error(clause: &Clause, span: Span, message: String) -> Finding {
    Finding::new(Severity::Error, "missing-partner", clause.line, clause.in_line(span), message)
}

#[cfg(test)]
mod tests {
    use basic_syntax::Model::*;

    use crate::check::examples::{finds, passes};

    #[test]
    fn each_lone_half_is_found() {
        finds(Generic, "10 PRINT FNA(1)", &["error[missing-partner] 10 `A`"]);
        finds(Zx81, "10 FOR I=1 TO 2|20 NEXT J", &["error[missing-partner] 20 `J`"]);
        finds(C64, "10 READ A", &["error[missing-partner] 10 `READ A`"]);
    }

    #[test]
    fn basic_80_has_while_and_implied_types() {
        finds(Mbasic, "10 WHILE 1", &["error[missing-partner] 10 `WHILE 1`"]);
        passes(Mbasic, "10 DEFINT I:WHILE I<1:FOR I=1 TO 2:NEXT I%:WEND");
    }

    #[test]
    fn the_partner_may_stand_anywhere() {
        passes(C64, "10 GOSUB 20:READ A:PRINT FNA(A):END|20 DEF FNA(X)=X:RETURN|30 DATA 1");
    }
}
