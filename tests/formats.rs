//! `list`, `info` and `convert`.

use crate::support::Sandbox;

const GAME: &str = "10 BORDER 1\n20 PRINT \"HELLO\"\n";

#[test]
fn a_converted_program_lists_as_it_was() {
    let sandbox = Sandbox::with(GAME);
    for command in ["convert game.bas game.tap", "convert game.tap game.tzx", "convert game.tzx again.txt"] {
        sandbox.run(command).exits(0);
    }
    assert_eq!(sandbox.text("again.txt"), GAME);
    assert_eq!(sandbox.run("list game.tzx").stdout, GAME);
    assert_eq!(sandbox.pipe(GAME, "list -").stdout, GAME);
}

#[test]
fn convert_replaces_a_file_only_by_force() {
    let sandbox = Sandbox::with(GAME);
    sandbox.write("game.tap", "old");
    sandbox.run("convert game.bas game.tap").exits(2).says("--force");
    assert_eq!(sandbox.text("game.tap"), "old");
    sandbox.run("convert game.bas game.tap --force").exits(0);
    assert_eq!(sandbox.run("list game.tap").stdout, GAME);
}

#[test]
fn convert_names_the_formats_that_a_machine_has() {
    let sandbox = Sandbox::with(GAME);
    sandbox.run("convert game.bas game.prg").exits(2).says(".tap, .tzx, .wav, .bas");
    assert_eq!(sandbox.names(""), ["game.bas"]);
}

#[test]
fn one_program_of_a_tape_is_picked_by_name_or_number() {
    let sandbox = Sandbox::with(GAME);
    sandbox.run("convert game.bas one.tap --name first").exits(0);
    sandbox.pipe("10 BEEP 1,1\n", "convert - two.tap --name second").exits(0);
    sandbox.write("both.tap", [sandbox.read("one.tap"), sandbox.read("two.tap")].concat());
    assert_eq!(sandbox.run("list both.tap").stdout, GAME);
    assert_eq!(sandbox.run("list both.tap --program SECOND").stdout, "10 BEEP 1,1\n");
    assert_eq!(sandbox.run("list both.tap --program 2").stdout, "10 BEEP 1,1\n");
    sandbox.run("list both.tap --program third").exits(2).says("1 \"first\", 2 \"second\"");

    let info = &sandbox.run("info both.tap --format json").json()[0];
    assert_eq!((&info["machine"], &info["bytes"]), (&"spectrum".into(), &26.into()));
    assert_eq!(info["contents"][1]["name"], "second");
}

#[test]
fn control_characters_reach_the_terminal_escaped() {
    let sandbox = Sandbox::with("10 PRINT \"\x1b[2J\"\n20 PRINT \"{\x1b[2J}\"\n");
    for command in
        ["list game.bas -m generic", "list game.bas -m generic --pretty", "list game.bas -m c64", "info game.bas"]
    {
        let outcome = sandbox.run(command);
        let shown = outcome.stdout + &outcome.stderr;
        assert!(!shown.is_empty() && !shown.contains('\x1b'), "{command}");
    }
}

#[test]
fn a_coco_recording_holds_its_tape_at_1200_and_2400_hz() {
    let sandbox = Sandbox::with("10 PMODE 4\n");
    sandbox.run("convert game.bas game.wav").exits(0);
    let mut sound = hound::WavReader::open(sandbox.path("game.wav")).unwrap();
    let rate = sound.spec().sample_rate as usize;
    let samples: Vec<i8> = sound.samples().map(Result::unwrap).collect();
    let halves: Vec<&[i8]> = samples.chunk_by(|one, next| one == next).filter(|run| run[0] > 0).collect();
    let bits: Vec<bool> = halves.iter().map(|half| half.len() < rate / 1800 / 2).collect();
    let bytes: Vec<u8> =
        bits.chunks(8).map(|bits| bits.iter().rfold(0, |byte, &bit| byte << 1 | u8::from(bit))).collect();
    sandbox.write("heard.cas", bytes);
    assert_eq!(sandbox.run("list heard.cas").stdout, "10 PMODE 4\n");
}

#[test]
fn convert_sets_a_start_line_where_the_machine_saves_one() {
    let sandbox = Sandbox::with(GAME);
    sandbox.run("convert game.bas game.tap --start-line 20").exits(0);
    assert_eq!(sandbox.run("list game.tap").stdout, format!("Auto 20\n{GAME}"));
    sandbox.pipe("10 END\n", "convert - game.prg -m c64 --start-line 10").exits(2).says("saves no start line");
}

#[test]
fn convert_copies_a_tape_to_a_disk_and_names_what_it_leaves_out() {
    let sandbox = Sandbox::with("10 PMODE 4\n");
    sandbox.run("convert game.bas one.cas --name ONE").exits(0);
    sandbox.run("convert game.bas two.cas --name TWO").exits(0);
    sandbox.write("both.cas", [sandbox.read("one.cas"), sandbox.read("two.cas")].concat());
    assert!(!sandbox.run("convert both.cas both.dsk").exits(0).stderr.contains("left out"));
    let notes = sandbox.run("convert both.dsk second.bas --program TWO").stderr;
    assert!(notes.contains("left out file 1 \"ONE\" (BASIC program)") && notes.contains("the name \"TWO\""), "{notes}");
}

#[test]
fn convert_goes_between_a_coco_and_a_dragon_and_says_what_will_not_carry_over() {
    let listing = "10 DEFUSR1=32000:A=USR1(2*3)\n20 IF PEEK(341)=247 THEN 10 ELSE 20 'UP\n";
    let sandbox = Sandbox::with(listing);
    sandbox.run("convert game.bas dragon.cas --for dragon").exits(0).says("line 20: 341 is in the key table");
    sandbox.run("info dragon.cas").prints("dragon");
    assert_eq!(sandbox.run("list dragon.cas").stdout, listing.replace("=USR1", "=USR01"));
    sandbox.run("convert dragon.cas coco.cas --for coco").exits(0);
    assert_eq!(sandbox.run("list coco.cas").stdout, listing);
    sandbox.run("convert game.bas game.prg --for c64").exits(2).says("cannot be converted");
}

#[test]
fn another_machines_listing_is_listed_but_run_only_on_request() {
    let sandbox = Sandbox::with("10 PRINT 7\n20 POKE 36879,8\n");
    assert_eq!(sandbox.run("game.bas --headless").exits(2).says("VIC-20").stdout, "");
    sandbox.run("list game.bas").exits(0);
    sandbox.run("game.bas --headless -m c64").prints("7");
}

#[test]
fn a_text_that_can_be_read_in_two_ways_is_neither_run_nor_copied() {
    let sandbox = Sandbox::with("10 DATA 8,9\n10,11\n");
    for command in ["game.bas", "list game.bas", "convert game.bas copy.bas"] {
        sandbox.run(command).exits(2).says("lost comma");
    }
}

#[test]
#[cfg(unix)]
fn control_characters_in_a_files_name_are_escaped_in_json() {
    let sandbox = Sandbox::with(GAME);
    sandbox.write("a\u{9b}\x7f\x1b.bas", GAME);
    let json = sandbox.run("info a\u{9b}\x7f\x1b.bas --format json").stdout;
    assert!(json.contains(r"a\u009b\u007f\u001b.bas"), "{json}");
}

#[test]
fn every_command_reads_a_recording_that_is_longer_than_a_text_may_be() {
    let sandbox = Sandbox::with("1 PRINT 7\n");
    sandbox.run("convert game.bas short.wav -m coco").exits(0);
    // A chunk that readers skip pushes the sound past the limit for other files.
    let (short, padding) = (sandbox.read("short.wav"), basic_media::MOST_BYTES);
    let length = |bytes: usize| u32::try_from(bytes).unwrap().to_le_bytes();
    let junk = [b"JUNK", &length(padding)[..], &vec![0; padding]].concat();
    let riff = length(short.len() - 8 + junk.len());
    sandbox.write("long.wav", [b"RIFF", &riff[..], &short[8..36], &junk, &short[36..]].concat());
    for command in ["renumber", "crunch", "fix", "check --checksum rainbow"] {
        let expected = sandbox.run(&format!("{command} short.wav")).exits(0).stdout;
        sandbox.run(&format!("{command} long.wav")).exits(0).prints(&expected);
    }
}
