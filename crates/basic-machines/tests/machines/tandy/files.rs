//! Tape, disk and printer.

use basic_machines::{FileError, Host, Model, Step};
use basic_media::Contents;

use super::{BOTH, with_disk};
use crate::bench::Bench;

fn error(bench: &mut Bench) -> String {
    bench.end().unwrap().message
}

#[test]
fn a_tape_keeps_each_item_as_a_record() {
    let listing = r#"10 OPEN "O",#-1,"NOTES":PRINT#-1,"A,B",12,-3:CLOSE#-1
        20 OPEN "I",-1,"NOTES":INPUT#-1,A$,B,C:PRINT A$;B;C;EOF(-1):INPUT#-1,D"#;
    let mut bench = Bench::new(Model::Coco, listing);
    assert_eq!(error(&mut bench), "?IE ERROR");
    assert!(bench.screen().starts_with("A,B 12 -3 -1\n"));
    assert_eq!(bench.host.files[0].contents, Contents::Data(b"A,B\r 12\r-3\r".to_vec()));
}

#[test]
fn a_program_comes_back_from_tape() {
    for model in BOTH {
        let mut bench = Bench::new(model, "10 PRINT 6*7");
        bench.queue_text("CSAVE \"SUM\"\nNEW\nCLOAD \"SUM\"\nCLS:RUN\n").wait(20.0);
        assert_eq!(bench.screen(), " 42\nOK");
    }
}

#[test]
fn memory_comes_back_with_an_offset() {
    let listing = r#"10 POKE 3000,7:CSAVEM "M",3000,3001,3000:CLOADM "M",100:PRINT PEEK(3100);PEEK(157)*256+PEEK(158)"#;
    assert_eq!(Bench::new(Model::Coco, listing).output(), " 7  3100");
}

#[test]
fn an_array_comes_back_if_it_fits() {
    let listing = r#"10 DIM A(3),B(4),C(2):A(3)=1.5:CSAVE*A,"A":CLOAD*B,"A":PRINT B(3):CLOAD*C,"A""#;
    let mut bench = Bench::new(Model::Mc10, listing);
    assert_eq!(error(&mut bench), "?OM ERROR");
    assert!(bench.screen().starts_with(" 1.5\n"));
}

#[test]
fn a_disk_file_is_read_an_item_or_a_line_at_a_time() {
    let listing = r#"10 OPEN "O",#1,"D":WRITE#1,"A,B:C",5:PRINT#1,1;2:PRINT#1,"X Y":PRINT#1,"P,Q":CLOSE
        20 OPEN "I",#2,"D/DAT:0":INPUT#2,A$,B,C:INPUT#2,D,E$:LINE INPUT#2,F$
        30 PRINT A$;B;C;D;E$;F$;EOF(2)"#;
    assert_eq!(Bench::configured(&with_disk(), listing).output(), "A,B:C 5  1  2 X YP,Q-1");
}

#[test]
fn records_go_through_their_fields() {
    let listing = r#"10 OPEN "D",#1,"R",9:FIELD#1,4 AS N$,5 AS V$
        20 LSET N$="AB":LSET V$=MKN$(2.5):PUT#1,1:RSET N$="C":PUT#1,3:CLOSE
        30 OPEN "D",#1,"R",9:FIELD#1,4 AS N$,5 AS V$:GET#1:K$=N$:GET#1,3
        40 PRINT K$;N$;CVN(V$);LOC(1);LOF(1)"#;
    assert_eq!(Bench::configured(&with_disk(), listing).output(), "AB     C 2.5  4  3");
}

#[test]
fn files_are_saved_renamed_listed_and_run() {
    let listing = r#"10 IF PEEK(3600) THEN DIR:END
        20 POKE 3600,1:SAVE "A":RENAME "A.BAS" TO "B/BAS":RUN "B""#;
    assert_eq!(Bench::configured(&with_disk(), listing).output(), "\nB        BAS  0 B 1");
}

#[test]
fn a_file_that_is_left_open_is_not_lost() {
    let mut bench = Bench::configured(&with_disk(), r#"10 OPEN "O",1,"LOG":PRINT#1,"X""#);
    bench.output();
    assert_eq!(bench.host.files[0].contents, Contents::Data(b"X\r".to_vec()));
}

#[test]
fn files_that_are_open_when_the_run_ends_are_kept() {
    let listing = r#"10 OPEN "O",-1,"T":PRINT#-1,"A":OPEN "O",1,"S":PRINT#1,"B"
        20 OPEN "D",2,"R",2:PRINT#2,"C":PUT#2,2
        30 GOTO 30"#;
    let mut bench = Bench::configured(&with_disk(), listing);
    assert_eq!(bench.wait(9.0).host.files, []);
    bench.machine.flush_files(&mut bench.host);
    let kept: Vec<_> = bench.host.files.iter().map(|file| (file.name.as_str(), file.contents.clone())).collect();
    let data = |bytes: &[u8]| Contents::Data(bytes.to_vec());
    assert_eq!(kept, [("S.DAT", data(b"B\r")), ("R.DAT", data(b"\0\0C\r")), ("T", data(b"A\r"))]);
}

#[test]
fn the_header_of_a_tape_file_is_left_in_memory() {
    let listing = r#"10 CSAVEM "M",3000,3009,3004:CLOADM "M":DEF FNW(A)=PEEK(A)*256+PEEK(A+1)
        20 PRINT CHR$(PEEK(474));FNW(487);FNW(126)-1;FNW(485)"#;
    assert_eq!(Bench::new(Model::Coco, listing).output(), "M 3000  3009  3004");
}

#[test]
fn a_program_writes_lines_for_itself_and_reads_its_own_listing() {
    let listing = r#"10 IF PEEK(3600)=0 THEN POKE 3600,1:OPEN "O",1,"P/BAS":PRINT#1,"5 ?6*7":CLOSE:MERGE "P",R
        20 SAVE "Q",A:PRINT "THE SAVE ENDS THE RUN"
        30 OPEN "I",1,"Q/BAS":LINE INPUT#1,A$:LINE INPUT#1,B$:PRINT A$;B$"#;
    let mut bench = Bench::configured(&with_disk(), listing);
    assert_eq!(bench.output(), " 42");
    assert_eq!(bench.queue_text("CLS:GOTO 30\n").output(), "5 PRINT6*7");
}

/// A disk on which each byte is its sector's track, but for the last, which is its number.
struct Disk;

impl Host for Disk {
    fn read_sector(&mut self, track: u8, sector: u8) -> Result<Vec<u8>, FileError> {
        Ok([vec![track; 255], vec![sector]].concat())
    }
}

#[test]
fn sectors_are_read_and_never_written() {
    let listing = r#"10 CLEAR 600:DSKI$ 0,17,3,A$,B$:PRINT LEN(A$);ASC(A$);ASC(RIGHT$(B$,1))
        20 POKE 236,9:EXEC PEEK(49156)*256+PEEK(49157):PRINT PEEK(1536);PEEK(240):DSKO$ 0,1,1,A$,B$"#;
    let mut bench = Bench::configured(&with_disk(), listing);
    bench.machine.run(u64::MAX, Step::Never, &mut Disk);
    assert_eq!(bench.screen(), " 128  17  3\n 9  0\n?WP ERROR IN 20\nOK");
    assert!(Bench::configured(&with_disk(), listing).end().unwrap().cause.contains("disk image"));
}

#[test]
fn mistakes_with_files_have_their_own_errors() {
    for (statement, message) in [
        ("PRINT#1,1", "?NO"),
        ("PRINT#3,1", "?DN"),
        (r#"OPEN "I",1,"NONE""#, "?NE"),
        (r#"OPEN "O",1,"../X""#, "?FN"),
        (r#"OPEN "O",1,"A":OPEN "O",1,"B""#, "?AO"),
        (r#"OPEN "O",1,"A":INPUT#1,A"#, "?FM"),
        (r#"OPEN "D",1,"A",4:FIELD 1,5 AS A$"#, "?FO"),
        (r#"LSET A$="X""#, "?SE"),
        (r#"CLOAD "NONE""#, "?IO"),
    ] {
        assert_eq!(error(&mut Bench::configured(&with_disk(), &format!("10 {statement}"))), format!("{message} ERROR"));
    }
}

#[test]
fn lprint_at_moves_the_cursor_of_the_screen() {
    let mut bench = Bench::new(Model::Mc10, r#"10 LPRINT@34,"A":PRINT "B""#);
    assert_eq!(bench.output(), "\n  B");
    assert_eq!(bench.host.printed, "A\n");
}

#[test]
fn the_printer_has_its_own_zones() {
    for (model, statement) in [(Model::Coco, "PRINT#-2,"), (Model::Mc10, "LPRINT")] {
        let mut bench = Bench::new(model, &format!("10 {statement}\"A\",\"B\",\"C\""));
        assert_eq!(bench.output(), "");
        assert_eq!(bench.host.printed, format!("{:16}{:16}C\n", "A", "B"));
    }
}

#[test]
fn each_drive_keeps_its_own_file_of_a_name() {
    let listing = r#"10 OPEN "O",1,"X":PRINT#1,"ZERO":CLOSE:F$="X:1":GOSUB 90:KILL "X.DAT:1"
        20 DRIVE 1:OPEN "O",1,"X":PRINT#1,"ONE":CLOSE:GOSUB 90:F$="0:X":GOSUB 90
        30 COPY "X.DAT" TO "X.DAT:2":KILL "X.DAT":GOSUB 90:F$="X:2":GOSUB 90:DIR 2:END
        90 OPEN "I",1,F$:INPUT#1,A$:CLOSE:PRINT A$;" ";:RETURN"#;
    assert_eq!(Bench::configured(&with_disk(), listing).output(), "ZERO ONE ZERO ZERO ONE\nX        DAT  1 A 1");
}
