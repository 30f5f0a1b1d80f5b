//! The tape, the disk and the printer.

use basic_machines::{FileError, Host, Step};
use basic_media::{Contents, File};
use basic_syntax::{Line, Program};

use super::{at_prompt, with_program};

#[test]
fn a_data_file_reads_back_from_tape_and_from_disk() {
    for (write, read) in [(r#"1,1,"D""#, r#"1,0,"D""#), (r#"8,2,"0:D,S,W""#, r#"8,2,"0:D,S,R""#)] {
        let mut bench = with_program(&format!(
            r#"10 OPEN 1,{write}:PRINT#1,"ONE,";2:PRINT#1,"X";:CLOSE 1
               20 OPEN 1,{read}:INPUT#1,A$,B:PRINT A$;B;ST:GET#1,C$:PRINT C$;ST"#
        ));
        bench.wait(1.0).assert_ends_with(&["ONE 2  0", "X 64", "READY."]);
        assert_eq!(bench.host.files, [File { name: "D".into(), contents: Contents::Data(b"ONE, 2 \rX".to_vec()) }]);
    }
}

#[test]
fn the_status_channel_tells_what_the_drive_did() {
    let mut bench = with_program(
        r#"10 OPEN 15,8,15:OPEN 2,8,2,"A,S,R":GOSUB 50:CLOSE 2
           20 FOR I=1 TO 2:OPEN 2,8,2,"A,S,W":GOSUB 50:PRINT#2,1:CLOSE 2:NEXT
           30 PRINT#15,"R0:B=A":PRINT#15,"S0:B":GOSUB 50:END
           50 INPUT#15,E,E$,T,S:PRINT E;E$;T:RETURN"#,
    );
    let expected = [" 62 FILE NOT FOUND 0", " 0 OK 0", " 63 FILE EXISTS 0", " 1 FILES SCRATCHED 1", "READY."];
    bench.wait(2.0).assert_ends_with(&expected);
    assert_eq!(bench.host.files, []);
}

#[test]
fn a_saved_program_verifies_shows_in_the_directory_and_loads() {
    let mut bench = at_prompt();
    bench.enter("10 PRINT 7\nSAVE\"P\",8\nVERIFY\"P\",8").assert_ends_with(&["VERIFYING", "OK", "READY."]);
    bench.enter("LOAD\"$\",8\nLIST").assert_ends_with(&["1    \"P\"                PRG", "663 BLOCKS FREE.", "READY."]);
    bench.enter("LOAD\"*\",8\nRUN").assert_ends_with(&["RUN", " 7", "READY."]);
    bench.enter("LOAD\"Q\",8").assert_ends_with(&["SEARCHING FOR Q", "?FILE NOT FOUND  ERROR", "READY."]);
}

#[test]
fn load_in_a_program_starts_again_and_keeps_the_variables() {
    let mut bench = at_prompt();
    let contents = Contents::Memory { address: 49152, entry: None, bytes: vec![42] };
    bench.host.files.push(File { name: "CODE".into(), contents });
    bench.enter("10 PRINT A;PEEK(49152)\nSAVE\"NEXT\",8\nNEW");
    bench.enter("10 A=A+1:IF A=1 THEN LOAD\"CODE\",8,1\n20 LOAD\"NEXT\",8\nRUN");
    bench.assert_ends_with(&["RUN", " 2  42", "READY."]);
}

#[test]
fn cmd_sends_a_listing_to_the_printer() {
    let mut bench = at_prompt();
    bench.enter("10 REM HELLO\nOPEN 4,4:PRINT#4,1;\"A\":CMD 4:LIST\nPRINT#4:CLOSE 4");
    assert_eq!(bench.host.printed, " 1 A\n\n\n10 REM HELLO\nREADY.\n\n");
}

#[test]
fn misused_files_give_the_kernals_errors() {
    for (command, error) in [
        ("PRINT#1", "FILE NOT OPEN"),
        ("OPEN 1,3:OPEN 1,3", "FILE OPEN"),
        ("OPEN 1,20:PRINT#1", "DEVICE NOT PRESENT"),
        ("OPEN 1,0:PRINT#1", "NOT OUTPUT FILE"),
        ("FOR I=1 TO 11:OPEN I,3:NEXT", "TOO MANY FILES"),
        ("SAVE\"\",8", "MISSING FILE NAME"),
        ("LOAD\"A\",3", "ILLEGAL DEVICE NUMBER"),
    ] {
        at_prompt().enter(command).assert_ends_with(&[&format!("?{error}  ERROR"), "READY."]);
    }
}

fn data_file(name: &str, text: &str) -> File {
    File { name: name.into(), contents: Contents::Data(text.into()) }
}

#[test]
fn a_file_that_is_left_open_or_forgotten_is_kept() {
    for device in [r#"1,1,"LOG""#, r#"8,2,"LOG,S,W""#] {
        for ending in ["GOTO 20", "CLR", "RUN 20", "PRINT 1/0", "SYS 64738", "END"] {
            let mut bench = with_program(&format!("10 OPEN 1,{device}:PRINT#1,\"A\":{ending}\n20 GOTO 20"));
            bench.wait(1.0);
            bench.machine.flush_files(&mut bench.host);
            assert_eq!(bench.host.files, [data_file("LOG", "A\r")], "{device}: {ending}");
        }
    }
}

#[test]
fn a_forgotten_file_does_not_replace_a_newer_one() {
    let mut bench = with_program(
        r#"10 OPEN 1,8,2,"A,S,W":PRINT#1,"OLD":OPEN 2,8,4,"B,S,W":CLR
           20 OPEN 1,8,3,"@0:A,S,W":PRINT#1,"NEW":CLOSE 1:OPEN 15,8,15,"S0:B""#,
    );
    assert_eq!(bench.wait(1.0).host.files, [data_file("A", "NEW\r")]);
}

#[test]
fn closing_a_file_that_is_read_from_tape_leaves_the_one_being_written() {
    let mut bench = with_program(r#"10 OPEN 1,1,0,"A":OPEN 2,1,1,"B":INPUT#1,A$:CLOSE 1:PRINT#2,A$:CLOSE 2"#);
    bench.host.files.push(data_file("A", "X\r"));
    assert_eq!(bench.wait(1.0).host.files[1], data_file("B", "X\r"));
}

#[test]
fn a_save_that_the_drive_refuses_is_noted() {
    let mut bench = at_prompt();
    bench.enter("SAVE\"P\",8\nSAVE\"P\",8");
    assert_eq!(bench.host.notes, [r#""P" is on the disk already, so nothing is saved; "@0:P" replaces it"#]);
}

#[test]
fn two_drives_can_use_the_same_channel() {
    let mut bench =
        with_program(r#"10 OPEN 1,8,2,"A,S,R":OPEN 2,9,2,"B,S,W":INPUT#1,A$:PRINT#2,A$:CLOSE 1:PRINT#2,A$:CLOSE 2"#);
    bench.host.files.push(data_file("A", "X\r"));
    assert_eq!(bench.wait(1.0).host.files[1], data_file("B", "X\rX\r"));
}

#[test]
fn a_relative_file_is_written_and_read_by_the_record() {
    // A length of 44 is a comma.
    let mut bench = with_program(
        r#"10 OPEN 15,8,15:OPEN 2,8,2,"BOOK,L,"+CHR$(44):R=13:GOSUB 70:PRINT#2,"AB":PRINT#2,"CD,EF":CLOSE 2
           20 OPEN 2,8,2,"BOOK":R=14:GOSUB 70:INPUT#2,A$,B$:PRINT A$;B$;ST
           30 R=1:GOSUB 70:GET#2,A$:PRINT ASC(A$);ST
           40 PRINT#15,"P"CHR$(2)CHR$(13)CHR$(0)CHR$(2):INPUT#2,A$:PRINT A$
           50 FOR I=1 TO 45:C$=C$+"X":NEXT:PRINT#2,C$:GOSUB 80:R=18:GOSUB 70:END
           70 PRINT#15,"P"CHR$(98)CHR$(R)CHR$(0)CHR$(1)
           80 INPUT#15,E:PRINT E:RETURN"#,
    );
    bench.wait(3.0).assert_ends_with(&[" 50", " 0", "CDEF 64", " 0", " 255  64", "B", " 51", " 50", "READY."]);
    let Contents::Records { length: 44, bytes } = &bench.host.files[0].contents else { panic!("not relative") };
    assert_eq!((bytes.len(), &bytes[12 * 44..][..4]), (17 * 44, &b"AB\r\0"[..]));
}

/// A disk of 35 tracks, in which each byte of a block is its place plus the track.
struct Image;

impl Host for Image {
    fn read_sector(&mut self, track: u8, _sector: u8) -> Result<Vec<u8>, FileError> {
        if track > 35 {
            Err(FileError::NotFound)
        } else {
            Ok((0..=255).map(|place| track.wrapping_add(place)).collect())
        }
    }
}

#[test]
fn blocks_are_read_and_never_written() {
    let mut bench = with_program(
        r##"10 OPEN 15,8,15:OPEN 2,8,2,"#":PRINT#15,"U1:"2;0;18;0:GOSUB 50:PRINT#15,"B-P 2 255":GOSUB 50
            20 PRINT#15,"BLOCK-READ:2,0,1,0":GOSUB 50:PRINT#15,"U1 2 0 36 4":GOSUB 60:PRINT#15,"U2 2 0 1 0":GOSUB 60:END
            50 GET#2,A$:PRINT ASC(A$);ST:RETURN
            60 INPUT#15,E,E$,T,S:PRINT E;T;S:RETURN"##,
    );
    bench.machine.run(2_000_000, Step::Never, &mut Image);
    bench.assert_ends_with(&[" 18  0", " 17  64", " 2  64", " 66  36  4", " 26  0  0", "READY."]);
}

#[test]
fn the_directory_reads_as_blocks_on_a_data_channel() {
    let mut bench =
        with_program(r#"10 OPEN 2,8,2,"$":FOR I=1 TO 255:GET#2,A$:NEXT:PRINT ASC(A$):GET#2,A$,A$,A$,B$:PRINT A$;B$"#);
    bench.host.files.push(data_file("HI", "X"));
    bench.wait(3.0).assert_ends_with(&[" 129", "HI", "READY."]);
}

#[test]
fn a_program_that_was_saved_from_elsewhere_loads_there() {
    let mut bench = with_program(
        r#"10 IF A=0 THEN A=1:LOAD "HIGH",8,1
                                           20 PRINT PEEK(16387)"#,
    );
    let line = Line { number: 77, text: b"A".to_vec() };
    let program = Program { lines: vec![line], system: 16385_u16.to_le_bytes().into(), ..Program::default() };
    bench.host.files.push(File { name: "HIGH".into(), contents: Contents::Program(program) });
    bench.wait(1.0).assert_ends_with(&[" 77", "READY."]);
}
