//! What an editor is told of a text.

use basic_analysis::{Document, HighlightKind, Position, TextEdit, Usage};
use basic_media::ReadOptions;
use basic_syntax::Model::{self, *};

fn document(model: Model, text: &str) -> Document {
    Document::new(text, &ReadOptions::for_machine(model))
}

#[track_caller]
fn repairs(model: Model, text: &str, expected: &str) {
    let repair = document(model, text).diagnostics().into_iter().find_map(|it| it.repair).unwrap();
    assert_eq!(TextEdit::apply(&repair.edits, text), expected);
}

#[test]
fn a_repair_keeps_the_rest_of_the_spelling() {
    repairs(C64, "# é\r\n10 ?\"[CLEAR]\":G0TO 10\r\n", "# é\r\n10 ?\"[CLEAR]\":GOTO 10\r\n");
    repairs(Coco, "10 INPUTA,B\n20   IFA=BTHEN10", "10 INPUTA,B\n20   IFA=B THEN10");
    repairs(Spectrum, "10 a=1: PRINT a", "10 LET a=1: PRINT a");
    repairs(Generic, "10 PRINT (1+2", "10 PRINT (1+2)");
}

#[test]
fn colours_are_the_machines_own_tokens() {
    use HighlightKind::*;
    let document = document(C64, "# note\n10 SCORE=LEN(\"{clr}\"):GOTO10\n");
    let seen: Vec<_> = document.highlights().into_iter().map(|it| (it.kind, &document.text()[it.range])).collect();
    let expected = [
        (Ignored, "# note"),
        (LineNumber, "10"),
        (Name, "SC"),
        (Keyword, "OR"),
        (Name, "E"),
        (Operator, "="),
        (Function, "LEN"),
        (Punctuation, "("),
        (String, "\"{clr}\""),
        (Punctuation, ")"),
        (Punctuation, ":"),
        (Keyword, "GOTO"),
        (Jump, "10"),
    ];
    assert_eq!(seen, expected);
}

#[test]
fn references_follow_the_machines_names() {
    let document = document(Coco, "10 SPEED=1:GOSUB 20\n20 PRINT SP;SP(1)\n");
    let seen = |offset| -> Vec<_> {
        document.references_at(offset).into_iter().map(|it| (it.usage, &document.text()[it.range])).collect()
    };
    assert_eq!(seen(4), [(Usage::Assignment, "SPEED"), (Usage::Use, "SP")]);
    assert_eq!(seen(18), [(Usage::Use, "20"), (Usage::Definition, "20")]);
}

#[test]
fn places_go_both_ways_beyond_ascii() {
    let document = document(C64, "# 🂡é\r\n10 PRINT\"π\":END");
    let end = document.text().find("END").unwrap();
    let position = Position { row: 1, column: 12 };
    assert_eq!((document.position(end), document.offset(position)), (position, end));
    assert_eq!((document.to_utf16(end), document.from_utf16(19)), (19, end));
    let (line, at) = document.token_at(end + 1).unwrap();
    let span = basic_syntax::Span { start: at, end: at + 1 };
    assert_eq!(document.range_of(line.number, span), Some(end..end + 3));
}

#[test]
fn an_unreadable_text_has_its_cause_as_a_diagnostic() {
    let document = document(C64, "10 PRINT\"{clr}\"\n20 PRINT\"{clrr}\"\n");
    let [diagnostic] = &document.diagnostics()[..] else { panic!() };
    assert_eq!((diagnostic.code, &document.text()[diagnostic.range.clone()]), ("unreadable", "{clrr}\""));
}

#[test]
fn a_word_is_completed_where_it_touches_a_keyword() {
    let text = "10 speed=1:printsp\n20 rem sp";
    let found = document(C64, text).completions(18);
    let labels: Vec<&str> = found.items.iter().map(|item| item.label.as_str()).collect();
    assert_eq!((found.range, labels), (16..18, vec!["spc(", "speed"]));
    assert_eq!(document(C64, text).completions(text.len()).items, []);
}

#[test]
fn an_escape_is_completed_even_where_half_of_it_cannot_be_read() {
    let labels = |model, text: &str, offset| {
        let found = document(model, text).completions(offset);
        (found.range, found.items.into_iter().map(|item| item.label).collect::<Vec<_>>())
    };
    assert_eq!(labels(C64, "10 print\"{CL}{down}\"", 12), (9..13, vec!["{clr}".into()]));
    assert_eq!(labels(Spectrum, "10 PRINT \"\\a\"", 12), (10..12, vec!["\\a".into()]));
}

/// The offset of the first `word`.
fn at(document: &Document, word: &str) -> usize {
    document.text().find(word).unwrap()
}

#[track_caller]
fn hover(model: Model, text: &str, word: &str) -> String {
    let document = document(model, text);
    let hover = document.hover(at(&document, word));
    hover.map(|it| format!("{}: {}: {}", &text[it.range], it.code, it.text)).unwrap_or_default()
}

#[test]
fn a_keyword_is_explained_in_its_own_dialect() {
    assert!(hover(Coco, "10 A=RND(6)", "ND").starts_with("RND: RND(n): A whole number from 1 to n"));
    assert!(hover(C64, "10 a=rN(6)", "rN").starts_with("rN: RND(x): A random number from 0 up to 1"));
    assert!(hover(Coco, "10 GOSUB 10", "SUB").starts_with("GOSUB: GOSUB line"));
    assert_eq!(hover(C64, "10 PRINT \"RND\" : REM RND", "RND"), "");
}

#[test]
fn an_address_is_explained_however_it_is_written() {
    assert!(hover(C64, "10 POKE 53280,0", "53280").starts_with("53280: 53280 ($D020): The border's colour"));
    assert!(hover(C64, "10 V=53248\n20 POKE V+21,1", "21").starts_with("V+21: 53269 ($D015): A bit for each sprite"));
    assert!(
        hover(Coco, "10 A=PEEK(&H400+X)", "H400").contains("1024 ($0400) or near it: 1024 to 1535: The text screen")
    );
    assert_eq!(hover(C64, "10 POKE 40000,53280", "53280"), "");
}

#[test]
fn a_jump_shows_its_line_and_a_name_where_it_is_set() {
    let text = "10 GO TO 15\n20 LET a=1\n30 PRINT A";
    assert_eq!(hover(Spectrum, text, "15"), "15: 20 LET a=1: ");
    assert_eq!(hover(Spectrum, text, "20"), "20: 20: Named in line 10.");
    assert_eq!(hover(Spectrum, text, "A"), "A: A: Set in line 20.");
}

#[track_caller]
fn renamed(model: Model, text: &str, word: &str, name: &str) -> String {
    let document = document(model, text);
    document
        .rename(at(&document, word), name)
        .map_or_else(|cause| cause.to_string(), |edits| TextEdit::apply(&edits, text))
}

#[test]
fn a_name_changes_wherever_the_machine_takes_it_for_the_same() {
    let text = "10 speed=1:sp$=\"sp\":sys 828,sp\n20 print sp;sp(1):if (sp then 10";
    assert_eq!(renamed(C64, text, "speed", "V1"), "10 v1=1:sp$=\"sp\":sys 828,v1\n20 print v1;sp(1):if (v1 then 10");
    assert_eq!(renamed(Coco, "10 A$=A$+B$", "A$", "n"), "10 N$=N$+B$");
    assert_eq!(renamed(Coco, "10 DEF FNA(X)=X:A=FNA(1)", "A(X", "B"), "10 DEF FNB(X)=X:A=FNB(1)");
    assert_eq!(renamed(C64, "10 GOTO 20\n20 GOTO 20\n30 END", "20", "25"), "10 GOTO 25\n25 GOTO 25\n30 END");
}

#[test]
fn a_name_that_would_change_the_program_is_refused() {
    for (model, text, name, cause) in [
        (C64, "10 X=1:SPEED=2", "SPIN", "would take that for SP, which line 10 uses"),
        (C64, "10 X=1", "SCORE", "would not read SCORE as a name"),
        (C64, "10 IFXOR1THEN10", "F", "would not read F as a name"),
        (C64, "10 X=1", "TIME", "TI is the machine's own"),
        (C64, "10 X=1", "Y$", "keeps its $"),
        (Spectrum, "10 FOR X=1 TO 2", "ab", "would not read ab as a name"),
        (Spectrum, "10 LET X=1\n20 PRINT VAL \"2*x\"", "y", "line 20 may name X within a string"),
        (Spectrum, "Var y: Num = 1\n10 LET X=1", "y", "Y may be among the variables that are saved"),
        (Mbasic, "10 X=1:PRINT X!", "Y", "X! may be the same variable"),
        (Mbasic, "10 DEFINT A-M:X=1.5", "I", "types by the first letters"),
        (Coco, "10 X$=\"U1\":DRAW \"XX$;\"", "Y", "line 10 may name X$ within a string"),
    ] {
        let refusal = renamed(model, text, "X", name);
        assert!(refusal.contains(cause), "{refusal}");
    }
}

#[test]
fn the_outline_has_the_subroutines_and_functions() {
    let text = "10 DEF FNA(X)=X:ON A GOSUB 100,200\n99 REM ** DRAW **\n100 IF A THEN RETURN\n110 RETURN\n120 DATA 1\n200 RETURN";
    let routines = document(Generic, text).routines();
    let seen: Vec<_> = routines.iter().map(|it| (it.name.as_str(), &text[it.range.clone()])).collect();
    assert_eq!(
        seen,
        [("FNA", "DEF FNA(X)=X"), ("100 DRAW", "100 IF A THEN RETURN\n110 RETURN"), ("200", "200 RETURN")]
    );
}

#[test]
fn a_long_text_has_all_its_errors_and_its_first_repairs() {
    let text: String =
        (1..=600).map(|at| format!("{at} {}\n", if at % 50 == 0 { "G0SUB 1" } else { "PRINT" })).collect();
    let found = Document::new(text, &ReadOptions::for_machine(Coco)).diagnostics();
    let errors: Vec<_> = found.iter().filter(|it| it.severity == basic_analysis::Severity::Error).collect();
    assert_eq!(errors.len(), 12);
    assert_eq!(errors[0].repair.as_ref().unwrap().line, "50 GOSUB 1");
}

/// With `BLESS` set, a page that differs is written anew.
#[test]
fn the_manuals_pages_are_made_from_the_tables() {
    let pages = [("keywords", basic_analysis::keywords_page()), ("addresses", basic_analysis::addresses_page())];
    let is_stale = |(name, page): &(&str, String)| {
        let path = format!("{}/../../docs/{name}.md", env!("CARGO_MANIFEST_DIR"));
        let is_stale = std::fs::read_to_string(&path).unwrap_or_default().replace('\r', "") != *page;
        if is_stale && std::env::var_os("BLESS").is_some() {
            std::fs::write(&path, page).unwrap();
        }
        is_stale
    };
    let stale: Vec<&str> = pages.iter().filter(|page| is_stale(page)).map(|page| page.0).collect();
    assert!(stale.is_empty(), "run this test with BLESS=1 to write {stale:?} anew");
}
