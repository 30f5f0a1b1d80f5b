//! Which machine a listing is for, and the machines that we lack.

use basic_media::{Contents, File, Format, write};
use basic_syntax::Model::*;
use basic_syntax::{COCO, COCO_DISK, Line, Program};

use crate::{find, listed, open};

#[test]
fn the_machine_is_worked_out() {
    for (model, text) in [
        (Generic, "10 INPUT A\n20 PRINT TAB(A);RND(1)"),
        (Coco, "10 PMODE 4:PCLS"),
        (Coco, "10 CLS:IF A THEN PRINT ELSE END"),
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
        assert_eq!(find(text.as_bytes()).unwrap().model(), model, "{text}");
    }
    assert_eq!(find(b"10 KILL \"A/DAT\"").unwrap().dialect, &COCO_DISK);
}

#[test]
fn a_half_converted_listing_goes_to_the_machine_that_has_its_statements() {
    // More lines are faulty on the Spectrum, for want of LET, but no CoCo has INK.
    let text = "10 INK 1\n20 PAPER 2\n30 IF A THEN BEEP 1,1\n40 CLS\n50 A=1\n60 B=1\n70 C=1\n80 D=1\n90 E=1\n";
    let listing = find(text.as_bytes()).unwrap();
    assert_eq!(listing.model(), Spectrum);
    assert_eq!(listing.reasons, ["3 lines use statements that coco lacks"]);
    assert_eq!(open(Spectrum, text).looks_like, None);
}

#[test]
fn the_wrong_machine_is_told_the_right_one() {
    assert_eq!(open(Generic, "10 POKE 53280,0").looks_like, Some(C64));
    assert_eq!(open(C64, "10 PMODE 4:PCLS").looks_like, Some(Coco));
    assert_eq!(open(C64, "10 PRINT 1").looks_like, None);
}

#[test]
fn a_machine_that_we_lack_is_named() {
    for (name, text) in [
        ("VIC-20", "10 POKE 36879,8"),
        ("VIC-20", "10 POKE 36879,8:PRINT A$"),
        ("TRS-80 Model I", "10 CLS:SET(X,Y)"),
        ("Oric", "10 CLS:PLOT X,Y,A$"),
        ("IBM PC's GW-BASIC", "10 CLS:LOCATE 5,10:PRINT 1"),
        ("DEC PDP-8 or PDP-11", "10 A=1 \\ PRINT A"),
        ("DEC PDP-8 or PDP-11", "10 A=1\\B=2\\PRINT A+B"),
        ("Commodore PET", "10 POKE 59468,14"),
        ("Commodore 128 or Plus/4", "10 GRAPHIC 1,1:SCNCLR"),
        ("Apple II", "10 HOME\n20 VTAB 5"),
        ("TRS-80 Model I", "10 CLS:PRINT@960,\"A\":PRINT@600,\"B\""),
        ("BBC Micro or Electron", "10 MODE 2\n20 REPEAT:PROCball:UNTIL FALSE"),
        ("Atari 400 or 800", "10 GRAPHICS 0:SETCOLOR 2,0,0"),
        ("TI-99/4A", "100 CALL CLEAR"),
        ("Spectrum 128", "10 BORDER 1: INK 2\n20 PLAY \"cde\"\n30 PAUSE 0"),
        ("CoCo 3", "10 HSCREEN 2:HCLS"),
    ] {
        assert_eq!(find(text.as_bytes()).unwrap().lacking.map(|machine| machine.name), Some(name), "{text}");
        assert_eq!(open(Generic, text).lacking, None);
    }
}

#[test]
fn a_program_for_one_of_ours_is_not_refused() {
    for text in [
        "10 HOME=1:PRINT \"CALL CLEAR\":REM VDU 7",
        "10 A=7\\2:PRINT A\\B",
        "10 CLS:SET(X,Y):SET(X,Y,3)",
        "10 POKE 53280,0:POKE 36879,8",
        "10 CLS:PRINT@512,\"A MISPRINT\"",
        "10 PMODE 4:IF PEEK(65535)=27 THEN PALETTE RGB",
    ] {
        assert_eq!(find(text.as_bytes()).unwrap().lacking, None, "{text}");
    }
}

#[test]
fn a_dragons_tape_is_known_by_its_tokens() {
    let lines = vec![Line { number: 10, text: b"A\xcb2\xc53:\x87\xff\x84(1)\"\xcb\"".into() }];
    let file = File { name: "FIRE".into(), contents: Contents::Program(Program { lines, ..Program::default() }) };
    let listing = find(&write(&[file], &COCO, Format::Cas).unwrap()).unwrap();
    assert_eq!(listed(&listing), "10 A=2*3:PRINTRND(1)\"{$cb}\"\n");
    assert_eq!((listing.model(), listing.lacking), (Dragon, None));
}

#[test]
fn a_tape_for_both_gives_each_program_to_its_own_machine() {
    let tape = |dialect: &'static basic_syntax::Dialect| {
        let lines = vec![Line { number: 10, text: dialect.tokenise(b"A=USR0(2*3)") }];
        let contents = Contents::Program(Program { lines, ..Program::default() });
        write(&[File { name: dialect.model.name().into(), contents }], dialect, Format::Cas).unwrap()
    };
    let both = [tape(&COCO), tape(&basic_syntax::DRAGON)].concat();
    for model in [Coco, Dragon] {
        let options = basic_media::ReadOptions { program: Some(model.name().into()), ..Default::default() };
        let listing = basic_media::read(&both, &options).unwrap();
        assert_eq!((listing.model(), listed(&listing).as_str()), (model, "10 A=USR0(2*3)\n"));
    }
}

#[test]
fn a_plain_listing_goes_to_basic_80_only_if_it_needs_that() {
    for (model, text) in [
        (Generic, "10 PRINT TAB(50);INT(RND(1)*6)"),
        (Mbasic, "10 RANDOMIZE\n20 PRINT INT(RND(1)*6)"),
        (Mbasic, "10 IF A THEN PRINT \"Yes\" ELSE PRINT \"No\""),
        (Mbasic, "10 IF A THEN PRINT 1 ELSE PRINT 2"),
        (Mbasic, "10 PRINT USING \"##.#\";A"),
        (Mbasic, "10 WHILE A<3:A=A+1:WEND"),
        (Mbasic, "10 A=RND:PRINT \"COCONUT\""),
        (Coco, "10 A=RND:PRINT \"FOR THE COCO\""),
        (Coco, "10 IF RND(0)<.5 THEN PRINT 1 ELSE PRINT 2"),
        (Coco, "10 REM COCO\n20 A=RND\n30 B=RND\n40 C=RND\n50 D=RND\n60 E=RND\n70 SOUND 1,1"),
        (Coco, "10 CLS:IF RND(6)=1 THEN PRINT 1 ELSE PRINT 2"),
    ] {
        assert_eq!(find(text.as_bytes()).unwrap().model(), model, "{text}");
    }
}

#[test]
fn a_file_of_gw_basics_tokens_is_named() {
    let error = find(b"\xff\x77\x12\x0a\x00A\xe7\x13\xe9\x14\x00\x00\x00\x1a");
    assert!(error.unwrap_err().to_string().contains("GW-BASIC"));
}

#[test]
fn habits_choose_between_machines_that_parse_a_listing_alike() {
    for (model, text) in [
        (Coco, "10 CLS:IF A=B THEN10\n20 GOSUB 10"),
        (Coco, "10 IF PEEK(341)=247 OR PEEK(341)=223 THEN 10"),
        (Dragon, "10 IF PEEK(341)<>223 THEN 10"),
        (Dragon, "10 PMODE 4:EXEC 41194"),
        (Dragon, "10 PMODE 4:A=USR01(0)"),
        (Dragon, "10 PMODE 4:EXEC\n20 DATA 189, 128, 6, 39"),
        (Mc10, "10 REM FOR THE MC-10\n20 CLS"),
        (Spectrum, "10 LET A$=CHR$ (64+INT (RND*26))"),
        (Zx81, "10 LET A$=CHR$ (38+INT (RND*26))"),
    ] {
        assert_eq!(find(text.as_bytes()).unwrap().model(), model, "{text}");
    }
}

#[test]
fn a_numbered_file_brings_the_cocos_disk() {
    assert_eq!(find(b"10 CLS:OPEN \"I\",#1,\"SCORES\"").unwrap().dialect, &COCO_DISK);
    assert_eq!(find(b"10 CLS:OPEN \"I\",#-1,\"SCORES\"").unwrap().dialect, &COCO);
    assert_eq!(find(b"10 OPEN 15,8,15,\"I0\"\n20 INPUT#15,A:CLOSE 15").unwrap().model(), C64);
}
