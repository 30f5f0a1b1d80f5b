//! A string where a number belongs, or the reverse.

use super::{Context, Finding};
use crate::mend::FaultKind;

pub(super) fn explain(context: &Context) -> Option<Finding> {
    let fault = context.fault.filter(|fault| fault.kind == FaultKind::Type)?;
    Some(context.suggest(context.finding("type-mismatch", fault.span, format!("this must be {}", fault.expected))))
}

#[cfg(test)]
mod tests {
    use basic_syntax::Model::*;

    use crate::check::examples::{finds, passes};

    #[test]
    fn a_lost_dollar_is_put_back() {
        finds(Mc10, "10 INPUT A$:PRINT LEN(A)", &["error[type-mismatch] 10 `A` => 10 INPUT A$:PRINT LEN(A$)"]);
        finds(Zx81, "10 INPUT A$|20 PRINT LEN A", &["error[type-mismatch] 20 `A` => 20 PRINT LEN A$"]);
    }

    #[test]
    fn only_the_c64_takes_a_string_as_a_condition() {
        passes(C64, "10 GET A$:IF A$ THEN END");
        finds(Coco, "10 IF \"A\" THEN END", &["error[type-mismatch] 10 `\"A\"`"]);
    }

    #[test]
    fn basic_80_has_strings_without_a_dollar_and_as_parameters() {
        passes(Mbasic, "10 DEFSTR Z:Z=\"A\":PRINT Z");
        passes(Mbasic, "10 DEF FNA$(Y$)=Y$+Y$:PRINT FNA$(\"A\")");
        passes(Mbasic, "10 DEF FNA(Y$)=LEN(Y$):PRINT FNA(\"A\")");
        finds(Mbasic, "10 PRINT LEN(7)", &["error[type-mismatch] 10 `7`"]);
    }

    #[test]
    fn functions_that_take_either_type_pass() {
        passes(Coco, "10 A$=STRING$(2,\"*\")+STRING$(2,42):PRINT INSTR(A$,\"*\");INSTR(2,A$,\"*\");VARPTR(A$)");
    }
}
