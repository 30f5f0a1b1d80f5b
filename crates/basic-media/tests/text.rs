//! Reading listings: their layout, their escapes, their machine, and the way back to a place in the file.

use basic_media::{Convention, Listing, NoteKind, ReadOptions, Role, Style, list, list_line, read};
use basic_syntax::Model::{self, *};
use basic_syntax::{COCO_DISK, Span};

fn open_with(model: Model, conventions: &[Convention], text: &[u8]) -> Listing {
    let mut options = ReadOptions::for_machine(model);
    options.conventions = conventions.to_vec();
    read(text, &options).unwrap()
}

fn open(model: Model, text: &str) -> Listing {
    open_with(model, &[], text.as_bytes())
}

fn listed(listing: &Listing) -> String {
    list(listing.dialect, &listing.program)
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
fn a_misprinted_line_is_still_a_line() {
    check(
        Generic,
        "A title\n\n5 PRNT X\n10 PRINT\n20 WHAT IS THIS\n30 END\n",
        "5 PRNT X\n10 PRINT\n20 WHAT IS THIS\n30 END",
    );
    check(Generic, "10 PRNT X\n", "10 PRNT X");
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
fn one_accent_does_not_turn_a_tandy_listing_into_graphics() {
    check(Coco, "10 PRINT “CAFÉ”;2↑3", "10 PRINT \"CAF?\";2^3");
    check(Mc10, "10 PRINT \"É\"", "10 PRINT \"{$c3}{$89}\"");
}

#[test]
fn the_machine_is_worked_out() {
    for (model, text) in [
        (Generic, "10 INPUT A\n20 PRINT TAB(A);RND(1)"),
        (Coco, "10 PMODE 4:PCLS"),
        (Coco, "10 IF A THEN PRINT ELSE END"),
        (Mc10, "10 CLS:IFA=BTHEN10"),
        (Mc10, "10 CLS:K=PEEK(17023)"),
        (Mc10, "10 POKE 36000,57:EXEC 36000"),
        (C64, "10 POKE 53280,0"),
        (C64, "10 GET A$"),
        (C64, "10 PRINT \"{clr}\""),
        (Zx81, "10 SCROLL"),
        (Zx81, "10 PRINT AT 1,2;\"%H%I\""),
        (Spectrum, "10 BORDER 1"),
        (Spectrum, "10 LET score=1\n20 PRINT AT 1,2;score"),
        (Mc10, "# machine: mc10\n10 END"),
    ] {
        assert_eq!(read(text.as_bytes(), &ReadOptions::default()).unwrap().model(), model, "{text}");
    }
    assert_eq!(read(b"10 KILL \"A/DAT\"", &ReadOptions::default()).unwrap().dialect, &COCO_DISK);
}

#[test]
fn a_half_converted_listing_goes_to_the_machine_that_has_its_statements() {
    // More lines are faulty on the Spectrum, for want of LET, but no CoCo has INK.
    let text = b"10 INK 1\n20 PAPER 2\n30 IF A THEN BEEP 1,1\n40 CLS\n50 A=1\n60 B=1\n70 C=1\n80 D=1\n90 E=1\n";
    let listing = read(text, &ReadOptions::default()).unwrap();
    assert_eq!(listing.model(), Spectrum);
    assert_eq!(listing.reasons, ["3 lines use statements that coco lacks"]);
    assert_eq!(open_with(Spectrum, &[], text).looks_like, None);
}

#[test]
fn the_wrong_machine_is_told_the_right_one() {
    assert_eq!(open(Generic, "10 POKE 53280,0").looks_like, Some(C64));
    assert_eq!(open(C64, "10 PMODE 4:PCLS").looks_like, Some(Coco));
    assert_eq!(open(C64, "10 PRINT 1").looks_like, None);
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
