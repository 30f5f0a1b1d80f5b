//! Reading listings: their layout, their escapes, and the way back to a place in the file.

use basic_media::{Convention, Listing, NoteKind, ReadOptions, Role, Style, list_line, paste, read};
use basic_syntax::Model::{self, *};
use basic_syntax::Span;

use crate::{listed, open};

fn open_with(model: Model, conventions: &[Convention], text: &[u8]) -> Listing {
    let mut options = ReadOptions::for_machine(model);
    options.conventions = conventions.to_vec();
    read(text, &options).unwrap()
}

#[track_caller]
fn check(model: Model, text: &str, expected: &str) {
    assert_eq!(listed(&open(model, text)).trim_end(), expected);
}

#[test]
fn every_row_has_a_role_and_every_guess_a_note() {
    let listing = open(Generic, "NEW\n20 A=1\n10 PRINT \"AN OPEN\nSTRING\"\n\n20 A=2\n30 END\n30\n");
    use Role::*;
    let roles: Vec<Role> = listing.rows.iter().map(|row| row.role).collect();
    assert_eq!(roles, [Skipped, Replaced(20), Unsorted(10), Wrapped(10), Blank, Line(20), Replaced(30), Deletion(30)]);
    assert_eq!(listed(&listing), "10 PRINT \"AN OPEN STRING\"\n20 A=2\n");
    let places: Vec<&str> = listing.notes.iter().map(|note| note.text.split(':').next().unwrap()).collect();
    assert_eq!(places, ["row 1", "row 4", "rows 2, 7", "row 8", "row 3"]);
    assert!(listing.notes.iter().all(|note| note.kind == NoteKind::Layout));
    assert_eq!(open(Generic, "10 PRINT\n20 END\n").notes, []);
}

#[test]
fn prose_that_begins_with_a_number_is_no_line() {
    let article = "It first appeared in\n1979 on a teletype, with\n20 for a win and none\notherwise.\n\n10 PRINT\n20 END\n\n\
                   Notes\n\n10: Print the title\n20 Ends the whole game\n";
    check(Generic, article, "10 PRINT\n20 END");
}

#[test]
fn lines_are_told_from_notes_about_them() {
    let has_line_20 = |text: String| open(Generic, &text).program.lines.iter().any(|line| line.number == 20);
    // Among prose only what is surely code is a line. After a line, all is that is not surely prose.
    let is_line = |body: &str| {
        let among_prose = has_line_20(format!("Some words\n\n20 {body}\n\nMore words\n\n30 END\n"));
        (among_prose, has_line_20(format!("10 END\n\n20 {body}\n")))
    };
    for line in ["PRINT \"TWO WORDS\"", "fori=1to9", "A$(1)=\"X\"", ":REM any old words", "Print 5", "GO TO 10"] {
        assert_eq!(is_line(line), (true, true), "{line}");
    }
    for note in [": Works out how far it goes", "PRINTS THE BOARD", ". It needs no more"] {
        assert_eq!(is_line(note), (false, false), "{note}");
    }
    for neither in [":", "PRNT X", "Input routine", "Removes it", ",0"] {
        assert_eq!(is_line(neither), (false, true), "{neither}");
    }
}

#[test]
fn a_misprinted_line_is_still_a_line() {
    check(
        Generic,
        "A title\n\n5 PRNT X\n10 PRINT\n20 WHAT IS THIS\n30 END\n",
        "5 PRNT X\n10 PRINT\n20 WHAT IS THIS\n30 END",
    );
    check(Generic, "10 PRNT X\n", "10 PRNT X");
    check(Generic, "10 END\n20 + - *\n30 END", "10 END\n20 + - *\n30 END");
}

#[test]
fn a_stray_row_is_not_joined_to_a_whole_line() {
    check(
        Generic,
        "10 PRINT \"A FAIRLY LONG LINE OF TEXT\"\n20 A=1\nB=2\n30 END",
        "10 PRINT \"A FAIRLY LONG LINE OF TEXT\"\n20 A=1\n30 END",
    );
}

#[test]
fn wrapping_is_undone_unless_that_is_overruled() {
    let text = b"10 PRINT \"0123456789ABCD\":GOTO 1\n0\n20 END\n";
    assert_eq!(listed(&open_with(Coco, &[], text)), "10 PRINT \"0123456789ABCD\":GOTO 10\n20 END\n");
    assert_eq!(
        listed(&open_with(Coco, &[Convention::Unwrapped], text)),
        "10 PRINT \"0123456789ABCD\":GOTO 1\n20 END\n"
    );
}

#[test]
fn spaces_within_a_line_number_do_not_count() {
    check(Coco, "1 0 0 PRINT", "100 PRINT");
}

#[test]
fn zmakebas_labels_become_line_numbers() {
    check(
        Spectrum,
        "# loop\ncls\n@again:\nprint \"@again\"\ngoto @again\n",
        "10 CLS\n12 PRINT \"@again\"\n14 GO TO 12",
    );
}

#[test]
fn a_sinclair_variable_may_be_spelt_like_a_keyword() {
    for text in ["10 LET LN=2: PRINT LN+LN 3", "10 LET ln=2: PRINT ln+LN 3", "10 LET TO=1: PRINT A$(TO TO );A$(2 TO )"]
    {
        assert_eq!(open(Spectrum, text).refused(), [], "{text}");
    }
}

#[test]
fn the_case_of_c64_letters_is_decided_for_each_file() {
    check(C64, "10 print \"Hi\"", "10 print \"Hi\"");
    check(C64, "10 PRINT \"Hi\"", "10 print \"hi\"");
    let forced = open_with(C64, &[Convention::LowerCase], b"10 pO 1,2:REM x");
    assert_eq!(listed(&forced), "10 poke 1,2:rem x\n");
    check(C64, "10 SC=1024:poke SC,1", "10 sc=1024:poke sc,1");
    check(C64, "10 PRINT \"[<2 A>]{2 SHIFT-SPACE}[F1]\"", "10 print \"{CBM-A}{CBM-A}{SHIFT-SPACE}{SHIFT-SPACE}[f1]\"");
}

#[test]
fn small_letters_on_the_zx81_are_capitals_unless_zmakebas_is_named() {
    let plain = open(Zx81, "10 PRINT \"hi\"");
    assert_eq!(listed(&plain), "10 PRINT \"HI\"\n");
    assert!(plain.notes[0].text.contains("--convention zmakebas"));
    assert_eq!(listed(&open_with(Zx81, &[Convention::Zmakebas], b"10 PRINT \"hi\"")), "10 PRINT \"%H%I\"\n");
}

#[test]
fn a_missing_character_does_not_turn_into_print() {
    let listing = open(Generic, "10 é");
    assert_eq!(listing.program.lines[0].text, b"?");
    assert!(listing.notes[0].text.contains("does not have"));
}

#[test]
fn unicode_is_never_taken_for_graphics_or_tokens() {
    check(Coco, "10 PRINT “CAFÉ”;2↑3", "10 PRINT \"CAF?\";2^3");
    check(Mc10, "10 PRINT \"É\"", "10 PRINT \"?\"");
    assert_eq!(listed(&open_with(Mc10, &[Convention::Raw], "10 PRINT \"É\"".as_bytes())), "10 PRINT \"{$c3}{$89}\"\n");
    for copyright in ["10 PRINT©40".as_bytes(), b"10 PRINT\xa940"] {
        assert!(open_with(Coco, &[], copyright).program.lines[0].text.ends_with(b"?40"));
    }
}

#[test]
fn a_refused_line_is_marked_in_its_own_row() {
    let listing = open(Spectrum, "10 CLS\n  20 PRINT \"\\a£\";1.5:\\\n    LET a=2 STEP 3\n");
    let [refusal] = listing.refused()[..] else { panic!("one line is wrong") };
    let excerpt = listing.excerpt(refusal.line, refusal.span);
    assert_eq!((listing.row_of(20), excerpt.row, excerpt.column), (Some(2), Some(3), 13));
    assert_eq!(&excerpt.text[excerpt.mark], "STEP");
}

#[test]
fn a_binary_constant_is_marked_as_it_was_written() {
    let listing = open(Mbasic, "10 A=1.50+&hff*7:B=1D+3-1:ON B GOTO 12345,5");
    let line = &listing.program.lines[0];
    let constants =
        listing.dialect.pieces(&line.text).into_iter().filter(|piece| piece.kind == basic_syntax::PieceKind::Constant);
    let marked = constants.map(|piece| listing.excerpt(line, piece.span)).map(|it| it.text[it.mark].to_owned());
    assert_eq!(marked.collect::<Vec<_>>(), ["1.50", "&hff", "7", "1D+3", "1", "12345", "5"]);
}

#[test]
fn a_line_that_has_changed_is_shown_as_it_is_listed() {
    let listing = open(Coco, "10 ?A");
    let mut line = listing.program.lines[0].clone();
    let name = Span { start: 1, end: 2 };
    assert_eq!((listing.excerpt(&line, name).text.as_str(), listing.excerpt(&line, name).mark), ("10 ?A", 4..5));
    line.text[1] = b'B';
    assert_eq!((listing.excerpt(&line, name).text.as_str(), listing.excerpt(&line, name).mark), ("10 PRINTB", 8..9));
}

#[test]
fn pretty_lines_are_spaced_and_show_their_graphics() {
    let pretty = |model, text| {
        let listing = open(model, text);
        list_line(listing.dialect, &listing.program.lines[0], Style::Pretty).text
    };
    assert_eq!(pretty(C64, "10 fori=1to9:print\"{clr}S\":next"), "10 FOR I=1 TO 9: PRINT \"{clr}♥\": NEXT");
    assert_eq!(pretty(Coco, "10 IFA>1THENGOSUB20ELSE?\"{$ff}\""), "10 IF A>1 THEN GOSUB 20 ELSE PRINT \"█\"");
    assert_eq!(pretty(Zx81, "10 PRINT \"%A\\:.\""), "10 PRINT \"[A]▙\"");
}

const SUM: &str = "10 A=1\n20 B=2\n30 PRINT A+B";

#[track_caller]
fn reads_as(text: &str, expected: &str) {
    let listing = open(Generic, text);
    assert_eq!(listed(&listing).trim_end(), expected, "{text}");
    assert_eq!((listing.ambiguities, listing.files.len()), (vec![], 0), "{text}");
}

#[test]
fn a_sample_run_changes_no_line() {
    for output in [
        " 10\nOK",
        " 10",
        "10 20 30\n20 30 40\nREADY.",
        "10 GREEN BOTTLES\n9 GREEN BOTTLES",
        "10 REMAINING\n20 TO GO",
        "10 X=5\n20 X=6\nOk",
        "? 20\n\n 40 POINTS\n\n30\nBREAK IN 30",
    ] {
        reads_as(&format!("{SUM}\nRUN\n{output}\n"), SUM);
    }
    reads_as(&format!("{SUM}\nRUN\n 3\nOK\n20 B=3\nRUN\n 4\nOK\n"), &SUM.replace('2', "3").replacen("30 B", "20 B", 1));
    reads_as(&format!("{SUM}\n\nIt prints:\n\n 10\n 20\n"), SUM);
    reads_as(&format!("RUN\n{SUM}\nREADY.\n"), SUM);
}

#[test]
fn notes_by_line_number_change_no_line() {
    for notes in [
        "10 Sets up the board\n20 Input the move\n30 Print the score",
        "10 INITIALISE\n20 INPUT MOVE\n25 CHECKS FOR A WIN\n30 PRINT SCORE",
        "10-20 Set the numbers\n30 Output",
        "10 Sets A=1 to begin\n20 Sets B (the other)",
        "20 COMPUTE! June 1984",
    ] {
        for gap in ["\n", "\n\n", "\n\nHOW IT WORKS\n"] {
            reads_as(&format!("{SUM}{gap}{notes}\n"), SUM);
            reads_as(&format!("{notes}{gap}{SUM}\n"), SUM);
        }
    }
    reads_as("10 A=1\n10 Sets the first\n20 B=2\n20 And the second\n30 PRINT A+B\n", SUM);
}

#[test]
fn a_page_number_deletes_no_line() {
    for page in ["\n20\n\n", "                20\n", "20\n\x0c", "\nGAMES\n20\n\n", "\n- 20 -\n\n"] {
        reads_as(&format!("{SUM}\n{page}40 END\n"), &format!("{SUM}\n40 END"));
    }
    reads_as(&format!("{SUM}\n20\n\n"), "10 A=1\n30 PRINT A+B");
    let text = format!("{SUM}\n\n20\n40 END\n");
    assert!(open(Generic, &text).ambiguities[0].to_string().starts_with("row 5, column 1: this is a page number"));
    assert_eq!(open_with(Generic, &[Convention::AsTyped], text.as_bytes()).program.lines.len(), 3);
}

#[test]
fn two_programs_are_not_merged() {
    let second = "10 PRINT \"C\"\n20 END\n";
    for gap in ["NEW\n", "\n", "\nAnd here is another.\n\n", "```\n\n```basic\n", "READY.\nLIST\n"] {
        let text = format!("{}{SUM}\n{gap}{second}", if gap.contains('`') { "```\n" } else { "" });
        let first = open(Generic, &text);
        assert_eq!((listed(&first).trim_end(), first.files.len(), &first.ambiguities[..]), (SUM, 2, &[][..]), "{text}");
        let options = ReadOptions { program: Some("2".into()), ..ReadOptions::for_machine(Generic) };
        assert_eq!(listed(&read(text.as_bytes(), &options).unwrap()), second);
    }
    assert!(open(Generic, &format!("{SUM}\n{second}")).ambiguities[0].to_string().contains("start over"));
    reads_as(&format!("{SUM}\n\nCorrections:\n10 A=5\n"), &SUM.replace("A=1", "A=5"));
    reads_as(&format!("10 A=7\n20 B=7\n15\n{SUM}\n"), SUM);
    reads_as(&format!("{SUM}\nLIST\n{SUM}\n"), SUM);
}

#[test]
fn a_web_page_is_read_as_its_text() {
    for page in [
        "<html><title>10 Games</title><script>\n5 a=1\n</script><p>20 years on<pre>10 A=5\n20 IF A&lt;B THEN <b>PRINT</b> &quot;&#38;&quot;</pre>",
        "<!DOCTYPE html>\n<p>10 A=5<br>\n20&nbsp;IF A&lt;B\nTHEN PRINT \"&amp;\"</p>",
        "<pre>\n10 A=5\n20 IF A<B THEN PRINT \"&\"\n</pre>",
        "10 A=5\n20 IF A&lt;B THEN PRINT &quot;&amp;&quot;\n",
        "<table><tr><td>1</td><td>10 A=5</td></tr><tr><td>2</td><td>20 IF A&lt;B THEN PRINT \"&\"</td></tr></table>",
    ] {
        assert_eq!(open(Generic, page).program, open(Generic, "10 A=5\n20 IF A<B THEN PRINT \"&\"").program, "{page}");
    }
}

#[test]
fn an_entity_is_markup_only_outside_strings_data_and_remarks() {
    let plain = "10 PRINT \"&lt;\":DATA &lt;,&lt;:X=1:REM &lt;";
    check(Generic, plain, plain);
    check(Generic, "10 PRINT \"A\":DATA B,C:X=1&lt;2:REM D", "10 PRINT \"A\":DATA B,C:X=1<2:REM D");
}

#[test]
fn margins_tabs_and_invisible_characters_change_no_line() {
    for text in [
        "1 10 A=1\n2 20 B=2\n3 30 PRINT A+B\n",
        "     9\t10 A=1\n    10\t\n    11\t20 B=2\n    12\t30 PRINT A+B\n",
        "1:10 A=1\n2:20 B=2\n3:30 PRINT A+B\n",
        "001 | 10 A=1\n002 | 20 B=2\n003 | 30 PRINT A+B\n",
        "> 10 A=1\n> 20 B=2\n> 30 PRINT A+B\n",
        "10 A=1\n\u{200b}2\u{2060}0 B=2\u{202c}\n\u{feff}３０\u{3000}PR\u{ad}INT A+B\x7f\n",
        "10 A=1\u{2028}20 B=2\x0c30 PRINT\tA+B\t\n",
        "\t10\tA=1\t\t\n\x1b20 \tB=2\n30 PRINT A+B\n",
    ] {
        reads_as(text, SUM);
    }
    reads_as("1 0 A=1\n2 0 B=2\n3 0 PRINT A+B\n", SUM);
    check(Coco, "10 DATA 1,\t2\t\n20 PRINT \"A\tB\"", "10 DATA 1, 2\n20 PRINT \"A B\"");
    check(Coco, "10 PRINT \"SAY “HI” TO\";“HIM”", "10 PRINT \"SAY 'HI' TO\";\"HIM\"");
}

#[test]
fn a_tail_that_begins_with_digits_is_no_line() {
    for (wrapped, whole) in [
        ("DATA 8,9,\n10,11,12", "DATA 8,9,10,11,12"),
        ("DATA \"A\",\n\"B\"\n,C", "DATA \"A\",\"B\",C"),
        ("DATA 8,9,\n10", "DATA 8,9,10"),
        ("DATA 8,\n-9,\n25,\n2.5", "DATA 8,-9,25,2.5"),
        ("DATA A,\n10 HIGH ST,B", "DATA A, 10 HIGH ST,B"),
        ("IF A THEN\n10", "IF A THEN 10"),
        ("ON A GOTO 10,\n30", "ON A GOTO 10,30"),
        ("GOSUB\n10:PRINT", "GOSUB 10:PRINT"),
        ("PRINT \"PRESS\n10 FOR YES\"", "PRINT \"PRESS 10 FOR YES\""),
    ] {
        reads_as(&format!("10 A=1\n20 {wrapped}\n30 END\n"), &format!("10 A=1\n20 {whole}\n30 END"));
    }
    assert!(open(Generic, "10 DATA 8,9\n10,11\n").ambiguities[0].to_string().contains("lost comma"));
}

#[test]
fn brackets_are_text_beside_braces() {
    assert_eq!(open(C64, "10 print\"{clr}[left]\"").program.lines[0].text, b"\x99\"\x93[LEFT]\"");
    assert_eq!(open(C64, "10 PRINT\"[CLEAR][LEFT]\"").program.lines[0].text, b"\x99\"\x93\x9d\"");
}

#[test]
fn pasted_text_is_read_as_a_file_is() {
    let pasted = |model, text| paste(text, basic_syntax::Dialect::of(model)).unwrap();
    assert_eq!(
        pasted(C64, "10 print “{clr}Hi”\r\n20 data 1,\r\n2\r\nrun"),
        "10 PRINT \"\u{f093}\u{f0c8}I\"\n20 DATA 1,2\nRUN"
    );
    assert_eq!(pasted(Spectrum, "print \"\\a\";x\n"), "PRINT \"\u{f090}\";x\n");
    assert_eq!(pasted(Generic, "10\n\n20,30\n"), "10\n\n20,30\n");
}
