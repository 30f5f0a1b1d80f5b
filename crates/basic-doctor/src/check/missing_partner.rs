//! Half of a pair whose other half is nowhere in the program: FN without DEF, NEXT without FOR, READ without DATA.

use basic_syntax::Keyword;

use super::{Finding, Severity};
use crate::outline::{Access, Kind, Mention, Outline};

const CODE: &str = "missing-partner";

pub(super) fn survey(outline: &Outline) -> Vec<Finding> {
    let mut findings = Vec::new();
    for symbol in outline.names.symbols.keys() {
        let first = |keyword| outline.mentions_of(symbol).find(|(_, it)| it.keyword == Some(keyword));
        let is_counter = |it: &Mention| it.keyword == Some(Keyword::For) && it.access == Access::Set;
        let lone = if symbol.kind == Kind::Function {
            let is_defined = outline.names.is_given(symbol) || outline.may_hide(&format!("{symbol}("));
            outline
                .mentions_of(symbol)
                .next()
                .filter(|_| !is_defined)
                .map(|it| (it, format!("no DEF defines {}", it.1)))
        } else {
            let may_count = outline.names.of(symbol).any(is_counter) || outline.may_hide(&format!("{symbol}="));
            first(Keyword::Next).filter(|_| !may_count).map(|it| (it, format!("no FOR counts with {}", it.1)))
        };
        findings.extend(lone.map(|((clause, name), message)| {
            Finding::new(Severity::Error, CODE, clause.line, clause.in_line(name.span), message)
        }));
    }
    let lacks_data = outline.is_legible() && !outline.has_any(&[Keyword::Data]);
    findings.extend(outline.statements_of(&[Keyword::Read]).next().filter(|_| lacks_data).map(|(clause, read)| {
        Finding::new(Severity::Error, CODE, clause.line, clause.in_line(read.span), "there is no DATA to read".into())
    }));
    findings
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
    fn the_partner_may_stand_anywhere() {
        passes(C64, "10 GOSUB 20:READ A:PRINT FNA(A):END|20 DEF FNA(X)=X:RETURN|30 DATA 1");
    }
}
