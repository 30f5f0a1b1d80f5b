//! What `fix` makes of scanned text. Rows are parted by `|`.

use basic_analysis::{Alternatives, Decision, Fixed, Review, Scan, ScanRow, fix};
use basic_media::ReadOptions;
use basic_syntax::Model::{self, *};

use crate::{fixed, listed, ours, read};

fn packed(text: &str) -> String {
    let pack = |(index, part): (usize, &str)| if index % 2 == 0 { part.replace(' ', "") } else { part.to_owned() };
    let row = |row: &str| row.split('"').enumerate().map(pack).collect::<Vec<_>>().join("\"");
    text.trim_end().split(['\n', '|']).map(row).collect::<Vec<_>>().join("|")
}

fn rescued(model: Model, scan: &str) -> Fixed {
    fixed(model, &scan.replace('|', "\n"))
}

#[track_caller]
fn fixes(model: Model, scan: &str, expected: &str) {
    assert_eq!(packed(&rescued(model, scan).text()), packed(expected));
}

/// The text stays as it is, and this line is among the readings.
#[track_caller]
fn proposes(model: Model, scan: &str, line: &str) {
    let mut rows: Vec<&str> = scan.split('|').collect();
    rows.sort_unstable();
    fixes(model, scan, &rows.join("|"));
    let readings: Vec<String> =
        rescued(model, scan).doubts.iter().flat_map(|it| &it.readings).map(|it| packed(it)).collect();
    assert!(readings.contains(&packed(line)), "{readings:?}");
}

#[track_caller]
fn leaves(model: Model, text: &str) {
    assert_eq!(rescued(model, text).text().trim_end(), text.replace('|', "\n"));
}

#[test]
fn letters_and_digits_are_told_apart() {
    fixes(Coco, "10 F0RI=1T01O:PR1NT I:NEXT 1", "10 FORI=1TO10:PRINT I:NEXT I");
    fixes(Mc10, "10 1NPUT A|20 1FA=1THEN10|30 5TOP", "10 INPUT A|20 IFA=1THEN10|30 STOP");
    fixes(Zx81, "10 PR1NT A8S -1|20 G0TO 1O", "10 PRINT ABS -1|20 GOTO 10");
    fixes(C64, "10 READ A:G0SU8 1O|20 DATA 1,2S5,I6", "10 READ A:GOSUB 10|20 DATA 1,255,16");
    fixes(C64, "10 f0r i=l to 9:pr1nt i:next", "10 for i=1 to 9:print i:next");
    fixes(Spectrum, "10 LET score=l0: G0 T0 1O", "10 LET score=10: GO TO 10");
}

#[test]
fn signs_are_made_out() {
    fixes(Coco, "10 DIH AS(6@):K=RND<7}|20 A$(K)=11 YES\"sRETURM", "10 DIM A$(60):K=RND(7)|20 A$(K)=\"YES\":RETURN");
    fixes(Generic, "10 X=1Ø|20 Y-INT(X*(X—2»", "10 X=10|20 Y=INT(X*(X-2))");
    fixes(
        Coco,
        "10 M$=\"T40lC\"+\"D\":PLAY \"T402C\":DRAW \"BMl,5L402\"",
        "10 M$=\"T40lC\"+\"D\":PLAY \"T4O2C\":DRAW \"BM1,5L4D2\"",
    );
}

#[test]
fn spaces_are_put_right() {
    let fixed = rescued(Coco, "10 INPUTA,B:IFA=BTHENPRI NT A");
    assert_eq!(fixed.text(), "10 INPUTA,B:IFA=B THENPRINT A\n");
}

#[test]
fn a_scan_teaches_its_own_confusions() {
    let taught = "10 BOSUB 60:G=l|20 IF G>l THEN BOTO 10|30 F0R J=l TO G:BOSUB 60|40 NEXT J:BOSUB 60|50 IF B=2 THEN BOTO 10|60 RETURN";
    fixes(Coco, taught, &taught.replace("BO", "GO").replace('l', "1").replace("F0R", "FOR").replace("B=2", "G=2"));
    leaves(Coco, "10 G=1|50 IF B=2 THEN 10");
}

#[test]
fn a_scan_is_read_on_through_its_habits() {
    let scan = "18 A-RND<3)|28 IF A-l THEN 48|38 B-A+l:print B|48 IF A=~~~ THEN G0T0 18|58 END";
    fixes(Coco, scan, "10 A=RND(3)|20 IF A=1 THEN 40|30 B=A+1:PRINT B|40 IF A=~~~ THEN GOTO 10|50 END");
}

#[test]
fn damage_that_runs_is_only_proposed_in_a_clean_text() {
    proposes(Coco, "10 INPUT J$|20 PRINT JS", "20 PRINT J$");
    proposes(Mc10, "10 INPUT I|20 IF 1>7 THEN END", "20 IF I>7 THEN END");
    proposes(Coco, "10 PRINT (1+2", "10 PRINT (1+2)");
    proposes(C64, "110 A=1|720 A=2|130 A=3", "120 A=2");
}

#[test]
fn strings_remarks_notes_and_other_basics_are_left_alone() {
    leaves(C64, "# mine|10 PRINT \"G0T0 1O\":REM PR1NT|# the end");
    leaves(C64, "10 READ A$|20 DATA 1O,B0");
    leaves(Coco, "10 HSCREEN 2:PALETTE 1,2|20 HPRINT(1,1),\"A\"");
    leaves(Coco, "10 A=l§§§:PRINT A");
    leaves(Zx81, "10 CLS|20 LET W=1)))W:NUMBER OF:SHIPS|30 STOP");
}

#[test]
fn line_numbers_are_made_out_from_their_order() {
    fixes(Generic, "90 PRINT|1O0 PRINT 2|l10 GOTO 100|' 1 20 END", "90 PRINT|100 PRINT 2|110 GOTO 100|120 END");
    fixes(Coco, "50 A=1|80 A=2|70 A=3|80 END", "50 A=1|60 A=2|70 A=3|80 END");
}

#[test]
fn lines_are_found_wherever_they_stand() {
    let listing = "10 INPUT N|20 FOR J=1 TO N|30 PRINT J|40 NEXT J";
    fixes(Coco, "10 INPUT N 20 FOR J=1 TO N 30 PRINT J|40 NEXT J", listing);
    fixes(Coco, "10 INPUT N          30 PRINT J|20 FOR J=1 TO N     40 NEXT J", listing);
    fixes(Coco, "10|20|30|INPUT N|FOR J=1|TO N|PRINT J|40 NEXT J", listing);
}

#[test]
fn a_tail_may_begin_with_digits() {
    fixes(Coco, "100 FOR I=1 TO|148 STEP 4:NEXT|110 END", "100 FOR I=1 TO 148 STEP 4:NEXT|110 END");
    fixes(Coco, "10 CLS|20 IF RND(2)=1 THEN|10|30 END", "10 CLS|20 IF RND(2)=1 THEN 10|30 END");
}

#[test]
fn a_corrected_text_keeps_its_layout() {
    let lines: Vec<String> = (1..=30).map(|number| format!("{number}0 PRINT {number}")).collect();
    let listing = format!("{}|9999 ME@HOME.ORG", lines.join("|"));
    let notes = "|REM 55 PRINT|60 PRINT 0|60 ";
    let text = listing.replacen("|60 ", notes, 1) + "|To play it:|S set up|I input|G go|D done";
    fixes(Coco, &text, &listing);
}

#[test]
fn what_is_left_out_is_told() {
    let fixed =
        rescued(Coco, "Listing one|10 IF RND(2)=1 THEN|Turn to the next page|PRINT|20 REM END|Now save it on a tape.");
    assert_eq!(
        (packed(&fixed.text()), &fixed.left_out[..]),
        (packed("10 IF RND(2)=1 THEN PRINT|20 REM END"), &[1, 3, 6][..])
    );
    let told = fixed.lines.iter().flat_map(|line| &line.corrections).filter(|it| it.code == "left-out").count();
    assert_eq!(told, 3);
}

#[test]
fn listings_survive_a_narrow_column() {
    for listing in ours().filter(|listing| !listing.dialect.behaviour.keywords_are_keys) {
        let rows =
            listed(&listing).lines().flat_map(|line| line.as_bytes().chunks(32)).collect::<Vec<_>>().join(&b'\n');
        let fixed = fixed(listing.model(), &String::from_utf8(rows).unwrap());
        let again = listed(&read(listing.model(), &fixed.text()));
        assert_eq!(
            again.replace(' ', "").lines().collect::<Vec<_>>(),
            listed(&listing).replace(' ', "").lines().collect::<Vec<_>>()
        );
    }
}

#[test]
fn the_grammar_picks_among_a_picture_readers_alternatives() {
    let alternatives = vec![
        Alternatives { at: 4, choices: vec![('W', 0.6), ('=', 0.3)] },
        Alternatives { at: 13, choices: vec![('A', 0.5), ('R', 0.4)] },
    ];
    let row = ScanRow { text: "10 AW1:PRINT\"A\"".into(), alternatives, ..ScanRow::default() };
    let fixed = fix(&Scan::of_rows(vec![row], &ReadOptions::for_machine(C64)).unwrap());
    assert_eq!(fixed.text(), "10 A=1:PRINT\"A\"\n");
    assert!(fixed.doubts[0].message.contains("`A` is not clear, and may be `R`"), "{:?}", fixed.doubts);
}

#[test]
fn a_review_takes_the_worst_first_and_can_go_back() {
    let text = "10 INPUT J$\n20 PRINT JS\n30 PR1NT (1\n40 GOTO 90\n";
    let scan = Scan::read(text.as_bytes(), &ReadOptions::for_machine(Coco)).unwrap();
    let mut review = Review::new(fix(&scan));
    let mut decide = |decision| {
        let line = review.open()[0].line;
        review.decide(&scan, decision).map(|()| line).unwrap()
    };
    let decisions =
        [Decision::Edit("30 PRINT (1))".into()), Decision::Edit("30 PRINT 1".into()), Decision::Skip, Decision::Accept];
    assert_eq!(decisions.map(&mut decide), [30, 30, 40, 20]);
    assert!(review.undo());
    review.decide(&scan, Decision::Pick(0)).unwrap();
    assert_eq!(review.fixed().doubts.len(), 1);
    review.decide(&scan, Decision::Enter("90 END".into())).unwrap();
    assert_eq!(review.fixed().doubts, []);

    let mut listing = read(Coco, text);
    review.errata(&scan).correct(&mut listing).unwrap();
    assert_eq!(listed(&listing), "10 INPUT J$\n20 PRINT J$\n30 PRINT 1\n40 GOTO 90\n90 END\n");
}

#[test]
fn faint_print_that_a_picture_reader_left_out_is_a_doubt() {
    let row = ScanRow { text: "10 A=1".into(), faint_end: Some(":B=2".into()), ..ScanRow::default() };
    let fixed = fix(&Scan::of_rows(vec![row], &ReadOptions::for_machine(C64)).unwrap());
    assert_eq!(fixed.text(), "10 A=1\n");
    assert_eq!((fixed.doubts[0].code, &fixed.doubts[0].readings[..]), ("faint", &["10 A=1 :B=2".to_owned()][..]));
}
