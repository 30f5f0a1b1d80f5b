//! What the compiler finds in a line without running it.

use basic_syntax::{C64, COCO, Dialect, GENERIC, MC10, Span};
use basic_vm::microsoft::{Findings, QuirkKind, examine};

fn findings(dialect: &Dialect, line: &str) -> (Vec<u8>, Findings) {
    let text = dialect.tokenise(line.as_bytes());
    let findings = examine(dialect, &text).unwrap();
    (text, findings)
}

/// Each error's message and the text that it blames.
fn errors(dialect: &Dialect, line: &str) -> Vec<String> {
    let (text, findings) = findings(dialect, line);
    let blamed = |span: Span| String::from_utf8(dialect.list(&text[span.range()])).unwrap();
    findings.errors.iter().map(|error| format!("{} {}", error.message, blamed(error.span))).collect()
}

fn quirks(dialect: &Dialect, line: &str) -> Vec<QuirkKind> {
    findings(dialect, line).1.quirks.iter().map(|quirk| quirk.kind).collect()
}

#[test]
fn a_sound_line_has_no_findings() {
    for line in ["", "GOTO 999", "ON A GOSUB 1,2:DATA 1,\":\",A+:PRINT -A>B", "REM:A=", "IF A THEN REM:)"] {
        for dialect in [&GENERIC, &COCO, &MC10, &C64] {
            assert_eq!(findings(dialect, line).1, Findings::default(), "{line}");
        }
    }
    assert_eq!(findings(&COCO, "IF A THEN B=1 ELSE B=2:C=3 'D=").1, Findings::default());
}

#[test]
fn errors_are_found_in_every_statement_branch_and_function() {
    assert_eq!(errors(&COCO, "A=B$:IF A THEN 1 ELSE C$=12"), ["?TM ERROR B$", "?TM ERROR 12"]);
    assert_eq!(errors(&C64, "DEF FNA(X)=X+A$:TI=1"), ["?TYPE MISMATCH  ERROR A$", "?SYNTAX  ERROR TI"]);
    assert_eq!(errors(&GENERIC, "A=1E39:B=2+"), ["?OV ERROR 1E39", "?MO ERROR "]);
    assert_eq!(errors(&GENERIC, "IF A$=B$+C$ THEN 1"), ["?TM ERROR B$+C$"]);
    assert_eq!(errors(&MC10, "SOUND 1,2;3"), ["?SN ERROR ;"]);
}

#[test]
fn constants_that_are_out_of_range_are_found() {
    assert_eq!(errors(&COCO, "POKE 70000,1:A$=CHR$(256)"), ["?FC ERROR 70000", "?FC ERROR 256"]);
    assert_eq!(errors(&COCO, "A=B/0:C(-1)=0"), ["?/0 ERROR /", "?FC ERROR C"]);
    assert_eq!(errors(&COCO, "POKE 65535,255:A$=CHR$(256-B)"), [""; 0]);
}

#[test]
fn spaces_that_matter_are_found() {
    assert_eq!(errors(&COCO, "IF -A > B THEN 20"), ["?SN ERROR >"]);
    assert_eq!(errors(&C64, "IF -A > B THEN 20"), [""; 0]);
    assert_eq!(quirks(&MC10, "A=1: DATA 1:DATA 2"), [QuirkKind::DataNotFound]);
    assert_eq!(quirks(&C64, "A=1: DATA 1"), []);
}

#[test]
fn text_that_is_misread_is_found() {
    let equal = basic_syntax::Relation { less: false, equal: true, greater: false };
    assert_eq!(quirks(&COCO, "PRINT -A<=B"), [QuirkKind::ComparisonReadAs(equal)]);
    assert_eq!(quirks(&GENERIC, "PRINT (A$=B$+CHR$(1)"), [QuirkKind::BracketReadTwice]);
    assert_eq!(quirks(&C64, "IF A THEN DATA 1"), [QuirkKind::DataNotFound]);
}
