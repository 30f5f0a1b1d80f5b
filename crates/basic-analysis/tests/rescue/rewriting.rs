//! Renumbering and crunching. A `|` stands for the end of a row.

use basic_analysis::{Crunching, Document, Numbering, RewriteError, Rewritten, TextEdit};
use basic_media::{Convention, ReadOptions};
use basic_syntax::Model::{self, *};

fn document(model: Model, text: &str) -> Document {
    Document::new(text.replace('|', "\n") + "\n", &ReadOptions::for_machine(model))
}

/// The new text, which the edits must give too; or else the refusal.
#[track_caller]
fn outcome(old: &Document, rewritten: Result<Rewritten, RewriteError>) -> String {
    rewritten.map_or_else(
        |refusal| refusal.to_string(),
        |new| {
            assert_eq!(TextEdit::apply(&new.edits, old.text()), new.document.text());
            new.document.text().trim_end_matches('\n').replace('\n', "|")
        },
    )
}

#[track_caller]
fn renumbered(model: Model, text: &str, numbering: Numbering) -> String {
    let old = document(model, text);
    outcome(&old, old.renumber(numbering))
}

#[track_caller]
fn crunched(model: Model, text: &str, crunching: Crunching) -> String {
    let old = document(model, text);
    outcome(&old, old.crunch(crunching))
}

#[track_caller]
fn renumbers(model: Model, text: &str, expected: &str) {
    assert_eq!(renumbered(model, text, Numbering::default()), expected);
}

#[track_caller]
fn crunches(model: Model, text: &str, expected: &str) {
    assert_eq!(crunched(model, text, Crunching::default()), expected);
}

#[test]
fn every_kind_of_reference_follows_its_line() {
    renumbers(
        C64,
        "1 GO TO 2:RUN 3|2 IF A THEN 1|3 ON A GOSUB 1,2:LIST 2-3",
        "10 GO TO 20:RUN 30|20 IF A THEN 10|30 ON A GOSUB 10,20:LIST 20-30",
    );
    renumbers(Coco, "1 IF A THEN 2 ELSE 1|2 IF A GOSUB 1 'GOTO 1", "10 IF A THEN 20 ELSE 10|20 IF A GOSUB 10 'GOTO 1");
    renumbers(Generic, "1 GO TO 1 1|11 PRINT \"GOTO 1\":DATA 1", "10 GO TO 20|20 PRINT \"GOTO 1\":DATA 1");
    renumbers(C64, "1 IF (A THEN 2|2 END", "10 IF (A THEN 20|20 END");
}

#[test]
fn a_jump_without_digits_means_line_0() {
    renumbers(Mc10, "0 ON A GOTO,5,,5|5 GOTO", "10 ON A GOTO10,20,10,20|20 GOTO10");
    renumbers(Mc10, "1 ON A GOTO,5|5 END", "10 ON A GOTO,20|20 END");
    crunches(Mc10, "0 REM|5 ON A GOTO , 5|6 GOTO  :REM", "5 ONAGOTO5,5:GOTO5");
}

#[test]
fn a_jump_to_a_missing_line_stays_one() {
    renumbers(C64, "1 GOTO 20|2 GOTO 99|30 END", "10 GOTO 21|20 GOTO 99|30 END");
    let from_zero = Numbering { start: 0, step: 1, ..Numbering::default() };
    assert_eq!(renumbered(C64, "10 ON A GOTO ,20|20 END", from_zero), "0 ON A GOTO 2,1|1 END");
}

#[test]
fn a_sinclair_jump_goes_on_to_the_same_line() {
    let old = "Auto 4|1 GO TO 3: RESTORE VAL \"5\"|5 SAVE \"a\" LINE SGN PI: GO TO 6: RUN 0|# end";
    renumbers(Spectrum, old, "Auto 20|10 GO TO 20: RESTORE VAL \"20\"|20 SAVE \"a\" LINE 10: GO TO 21: RUN 0|# end");
    renumbers(Zx81, "1 GOTO 1E2|100 GOSUB CODE \"A\"", "10 GOTO 20|20 GOSUB 20");
    // The digits say 1, and the hidden number 2.
    renumbers(Spectrum, "1 GO TO 1{=0e0000020000}|2 STOP", "10 GO TO 20|20 STOP");
}

#[test]
fn a_range_must_fit_between_its_neighbours() {
    let range = |start, step| Numbering { start, step, from: 20, to: 21, force: false };
    let text = "10 GOTO 21|20 A=1|21 GOTO 30|30 END";
    assert_eq!(renumbered(C64, text, range(15, 10)), "10 GOTO 25|15 A=1|25 GOTO 30|30 END");
    assert!(renumbered(C64, text, range(20, 10)).contains("would reach or pass line 30"));
    assert!(renumbered(C64, text, range(10, 1)).contains("would reach or pass line 10"));
    assert!(renumbered(Zx81, "20 STOP|21 STOP", range(9999, 1)).contains("highest is 9999"));
}

#[test]
fn the_spelling_and_the_notes_stay() {
    renumbers(C64, "# é\r|  1 ?\"{3 down}\":a=b:gO1\r|\r|; note\r", "# é\r|  10 ?\"{3 down}\":a=b:gO10\r|\r|; note\r");
    renumbers(Spectrum, "1 PRINT 1:\\|  GO TO 1", "10 PRINT 1:\\|  GO TO 10");
    let as_typed = ReadOptions { conventions: vec![Convention::AsTyped], ..ReadOptions::for_machine(Coco) };
    let old = Document::new("20 PRINT 1\n# note\n5 GOTO 20\n20 PRINT 2\n7 END\n7\n", &as_typed);
    assert_eq!(outcome(&old, old.renumber(Numbering::default())), "# note|10 GOTO 20|20 PRINT 2");
    crunches(
        C64,
        "# one|10 ? \"[CLEAR][3\"[DOWN]\"]\"|# two|20 GOTO 10",
        "# one|10 ?\"[CLEAR][3\"[DOWN]\"]\":GOTO10|# two",
    );
    crunches(Spectrum, "# one|@top: print \"\\a\"|go to @top", "# one|10 PRINT \"\\a\": GO TO 10");
}

#[test]
fn bytes_that_are_the_machines_own_come_back_as_they_were() {
    let (bytes, options) = (b"1 PRINT \"\x8f\xaf\"\n2 GOTO 1\n", ReadOptions::for_machine(Mc10));
    let old = Document::of_file(bytes, basic_media::read(bytes, &options).unwrap(), &options);
    assert_eq!(&old.crunch(Crunching::default()).unwrap().document.bytes()[..], b"1 PRINT\"\x8f\xaf\":GOTO1\n");
}

#[test]
fn a_text_that_loses_the_signs_of_its_machine_names_it() {
    let old = Document::new("10 REM {clr}{down}\n20 PRINT 1\n", &ReadOptions::default());
    assert_eq!(outcome(&old, old.crunch(Crunching::default())), "# machine: c64|20 PRINT1");
}

#[test]
fn a_space_stays_where_its_loss_would_change_the_tokens() {
    crunches(C64, "10 IF S OR T THEN A = F OR 1", "10 IFSORTTHENA=F OR1");
    crunches(C64, "10 IF T AND 1 THEN FOR I = S TO P", "10 IFT AND1THENFORI=STO P");
    crunches(Coco, "10 IF A = B THEN FOR I = 1 TO J STEP 2 ELSE 10", "10 IFA=B THENFORI=1TOJ STEP2ELSE10");
    crunches(C64, "10 PRINT A , TAB (2)", "10 PRINTA,TAB (2)");
}

#[test]
fn a_space_stays_where_the_rom_would_read_otherwise() {
    crunches(Coco, "10 IF -A > B THEN 10", "10 IF -A > B THEN 10");
    crunches(Mc10, "10 A = 1: DATA 1|20 READ A", "10 A = 1: DATA 1|20 READA");
}

#[test]
fn data_keeps_its_values() {
    crunches(Generic, "10 DATA  A B , \" C\" , 1|20 : DATA|30 DATA 2", "10 DATAA B ,\" C\" ,1,,2");
    crunches(Generic, "10 DATA A\"B, \"X|20 DATA 2", "10 DATA A\"B, \"X|20 DATA2");
    crunches(Generic, "10 DATA 1,\"A|20 DATA 2", "10 DATA1,\"A|20 DATA2");
    crunches(Coco, "10 DATA 1 'ONE|20 DATA 2", "10 DATA1 'ONE,2");
}

#[test]
fn nothing_changes_after_data_where_read_goes_past_a_colon() {
    crunches(Coco, "10 A = 1:DATA 1|20 END", "10 A=1:DATA1|20 END");
    crunches(C64, "10 DATA 1: A = 1:REM B|20 DATA 2:|30 END", "10 DATA1:A=1:DATA2:END");
    crunches(Mc10, "10 DATA 1: A = 1:REM B|20 DATA 2:", "10 DATA1: A = 1:REM B|20 DATA2:");
}

#[test]
fn remarks_go_and_jumps_to_them_follow() {
    crunches(
        C64,
        "10 GOSUB 90: REM A|20 GOTO 200|90 REM|95 :|100 RETURN|200 REM END",
        "10 GOSUB100:GOTO200|100 RETURN|200 REM",
    );
    crunches(Coco, "10 IF A THEN 'B|20 A=1::B=2 'C|30 GOSUB 20 REM D", "10 IFA THEN'|20 A=1:B=2:GOSUB20");
    crunches(C64, "10 PRINT 1 REM A|20 END", "10 PRINT 1 REM A|20 END");
    crunches(C64, "10 READ A:REM:{=83}5|20 END", "10 READA:REM:{=83}5|20 END");
    crunches(Zx81, "10 REM A|20 GOTO 10*A|30 GOTO 10", "20 GOTO 10*A|30 GOTO 20");
    crunches(C64, "10 REM A", "10 REM");
}

#[test]
fn lines_are_joined_only_where_nothing_can_tell() {
    crunches(
        C64,
        "1 A=1|2 IF A THEN B=2|3 PRINT \"C|4 D=4|5 E=5|6 GOTO 5|7 DATA 7|8 SAVE",
        "1 A=1:IFATHENB=2|3 PRINT\"C\":D=4|5 E=5:GOTO5:DATA7|8 SAVE",
    );
    crunches(
        Spectrum,
        "Auto 2|1 CLS|2 CLS|3 RESTORE 4|5 DATA 1: REM a|6 DEF FN f()=1",
        "Auto 2|1 CLS|2 CLS: RESTORE 4|5 DATA 1: DEF FN f()=1",
    );
    let many = (1..=200).map(|line| format!("{line} CLS")).collect::<Vec<_>>().join("|");
    let far = Crunching { line_length: Some(1000), ..Crunching::default() };
    assert!(crunched(Spectrum, &many, far).contains("CLS|128 CLS"));
    assert!(crunched(Coco, &many, far).contains("CLS|126 CLS"));
}

#[test]
fn a_line_is_as_long_as_the_keys_that_type_it() {
    let within = |keys, abbreviate| Crunching { line_length: Some(keys), abbreviate, ..Crunching::default() };
    let text = "1 poke a,2|2 ? \"{clr}\"|3 gO 1";
    assert_eq!(crunched(C64, text, within(17, false)), "1 pokea,2:?\"{clr}\":gO1");
    assert_eq!(crunched(C64, text, within(16, false)), "1 pokea,2:?\"{clr}\"|3 gO1");
    assert_eq!(crunched(C64, text, within(15, true)), "1 pOa,2:?\"{clr}\":gO1");
    assert_eq!(crunched(C64, "1 POKE A,2|2 END", within(9, true)), "1pOa,2:eN");
    let lengths = document(C64, text).line_lengths();
    assert_eq!(Vec::from_iter(lengths.iter().map(|it| (it.written, it.abbreviated))), [(9, 7), (6, 6), (5, 5)]);
    assert_eq!(document(Spectrum, "10 PRINT AT 1,2;\"\\a\"").line_lengths()[0].written, 11);
}

#[test]
fn what_depends_on_the_programs_own_text_stops_both() {
    for (model, text, cause) in [
        (Spectrum, "1 CLS|2 GO TO 100+a", "line 2: this line number is computed"),
        (Spectrum, "1 CLS|2 RESTORE a", "line 2: this line number is computed"),
        (Spectrum, "1 CLS|2 POKE 23618,1", "line 2: it uses address 23618"),
        (
            C64,
            "1 GOSUB 9|2 FOR I=0 TO 9:PRINT PEEK(A+I):NEXT|9 A=2049:RETURN",
            "line 2: address 2049 lies in the program",
        ),
        (C64, "1 A=PEEK(43)+256*PEEK(44)", "line 1: it uses address 43"),
        (C64, "1 PRINT \"GOTO1\":POKE 631,13:POKE 198,1", "line 1: it uses address 631"),
        (Coco, "1 PCLEAR 1:PRINT PEEK(&HC03)", "line 1: address 3075 lies in the program"),
        (Mc10, "# verbatim|2 END|1 END", "line 1: it comes after line 2"),
    ] {
        let refusals = [renumbered(model, text, Numbering::default()), crunched(model, text, Crunching::default())];
        assert!(refusals.iter().all(|refusal| refusal.starts_with(cause)), "{refusals:?}");
    }
    crunches(C64, "1 REM HELP|2 LIST 1", "line 2: LIST works on the program's own lines, which would change");
    crunches(C64, "1 POKE 44,64|2 POKE 2040+I,13:PRINT PEEK(I)", "1 POKE44,64:POKE2040+I,13:PRINTPEEK(I)");
    let apart = Crunching { keep_lines: true, ..Crunching::default() };
    assert_eq!(crunched(Spectrum, "1 REM a|2 CLS|3 GO TO a", apart), "2 CLS|3 GO TO a");
}

#[test]
fn machine_code_in_a_remark_stays_where_it_is() {
    renumbers(Zx81, "1 REM ABC|2 RAND USR 16514|3 GOTO 2", "10 REM ABC|20 RAND USR 16514|30 GOTO 20");
    assert!(
        renumbered(Zx81, "1 GOTO 3|2 REM ABC|3 RAND USR 16527", Numbering::default()).starts_with("line 3: address")
    );
    let forced = Crunching { force: true, ..Crunching::default() };
    assert_eq!(crunched(C64, "1 REM ABC|2 REM D|3 SYS 2055|4 END", forced), "1 REM ABC|3 SYS2055:END");
}

#[test]
fn a_program_that_fills_its_memory_may_not_grow() {
    assert!(renumbered(Mc10, "1 DIM A(3860):GOTO 1", Numbering::default()).contains("nearly fills its memory"));
    assert_eq!(
        renumbered(Mc10, "1 DIM A(3860):GOTO 1", Numbering::new(Some(2), None, None, None)),
        "2 DIM A(3860):GOTO 2"
    );
    renumbers(Mc10, "1 DIM A(3000):GOTO 1", "10 DIM A(3000):GOTO 10");
}

#[test]
fn the_lines_that_handle_errors_follow_too() {
    let old = "0 ON ERROR GOTO 2:RESTORE 2|1 ON ERROR GOTO 0|2 IF ERL=1 THEN RESUME 0 ELSE PRINT ERL:RESUME 1";
    renumbers(
        Mbasic,
        old,
        "10 ON ERROR GOTO 30:RESTORE 30|20 ON ERROR GOTO 0|30 IF ERL=20 THEN RESUME 0 ELSE PRINT ERL:RESUME 20",
    );
    renumbers(Mbasic, "100 IF ERL>150 OR ERL<150 THEN END|200 END", "10 IF ERL>10 OR ERL<20 THEN END|20 END");
    assert!(renumbered(Mbasic, "1 L=ERL", Numbering::default()).starts_with("line 1: this line number is computed"));
    assert!(renumbered(Mbasic, "1 RESUME 1", Numbering::new(Some(0), None, None, None)).contains("cannot become 0"));
    assert!(crunched(Mbasic, old, Crunching::default()).starts_with("line 2: ERL"));
    crunches(Mbasic, "1 REM|2 FOR I = 1 TO N|3 NEXT : GOTO 1", "2 FOR I=1 TO N:NEXT:GOTO 2");
}

#[test]
fn a_number_that_is_stored_in_binary_takes_a_key_for_each_digit() {
    let text = "10 A=12345:B=1.5\n20 C=12345\n";
    let lengths = document(Model::Mbasic, text).line_lengths();
    assert_eq!(Vec::from_iter(lengths.iter().map(|it| (it.written, it.abbreviated))), [(15, 15), (9, 9)]);
    let lines = |keys| {
        let crunching = Crunching { line_length: Some(keys), ..Crunching::default() };
        document(Model::Mbasic, text).crunch(crunching).unwrap().document.line_lengths().len()
    };
    assert_eq!([22, 23].map(lines), [2, 1]);
}
