//! A program can change only what basic-run saved, and learns only of the files that are its business.

use basic_syntax::Model;

use crate::support::Sandbox;

const SAVES: &str = "basic-run-saves";

fn c64_writer(name: &str) -> String {
    format!("10 OPEN 1,8,2,\"@0:{name},S,W\":PRINT#1,111*3:CLOSE 1\n20 OPEN 1,8,2,\"{name},S,R\":INPUT#1,A:PRINT A\n")
}

#[test]
fn a_saved_program_loads_in_a_later_run() {
    for (machine, save, load) in [
        ("coco", "CSAVE \"KEPT\"", "CLOAD \"KEPT\""),
        ("dragon", "CSAVE \"KEPT\"", "CLOAD \"KEPT\""),
        ("mc10", "CSAVE \"KEPT\"", "CLOAD \"KEPT\""),
        ("c64", "SAVE \"KEPT\",8", "LOAD \"KEPT\",8"),
        ("zx81", "SAVE \"KEPT\"", "LOAD \"KEPT\""),
        ("spectrum", "SAVE \"KEPT\"\n", "LOAD \"KEPT\""),
    ] {
        let sandbox = Sandbox::new();
        sandbox.pipe(&format!("10 PRINT 111*3\n{save}\n"), &format!("-m {machine} --headless")).exits(0).says("saved");
        sandbox.pipe(&format!("{load}\nRUN\n"), &format!("-m {machine} --headless")).exits(0).prints("333");
        sandbox.run(&format!("{SAVES}/{} --headless", sandbox.names(SAVES)[0])).exits(0).prints("333");
    }
}

#[test]
fn files_go_beside_the_listing_unless_a_folder_is_given() {
    let sandbox = Sandbox::new();
    sandbox.write("here/game.bas", c64_writer("SCORE"));
    sandbox.write("there/other", "");
    sandbox.run("here/game.bas -m c64 --headless --files there").exits(0).prints("333");
    assert_eq!((sandbox.names("here").len(), sandbox.names("there").len()), (1, 2));
    sandbox.run("here/game.bas -m c64 --headless").exits(0).prints("333");
    assert_eq!((sandbox.names("here").len(), sandbox.names("").len()), (2, 2));
}

#[test]
fn no_name_reaches_outside_the_folder() {
    for name in ["../OUT", "/OUT", "..", ".", "A/../../OUT", ".HIDDEN"] {
        let sandbox = Sandbox::new();
        sandbox.write("in/game.bas", c64_writer(name));
        sandbox.run("in/game.bas -m c64 --headless").exits(0).prints("333");
        assert_eq!(sandbox.names(""), ["in"]);
        assert_eq!(sandbox.names("in"), [SAVES, "game.bas"]);
        assert!(matches!(&sandbox.names(&format!("in/{SAVES}"))[..], [name] if !name.starts_with('.')));
    }
}

#[test]
#[cfg(unix)]
fn a_link_out_of_the_folder_is_neither_read_nor_written() {
    let sandbox = Sandbox::new();
    sandbox.write("in/game.bas", c64_writer("SCORE"));
    sandbox.run("in/game.bas -m c64 --headless").exits(0);
    let score = format!("in/{SAVES}/SCORE.seq");
    std::fs::remove_file(sandbox.path(&score)).unwrap();
    sandbox.write("outside", "777\r");
    std::os::unix::fs::symlink(sandbox.path("outside"), sandbox.path(&score)).unwrap();
    let outcome = sandbox.run("in/game.bas -m c64 --headless").says("not a plain file");
    assert!(!outcome.stdout.contains("777") && sandbox.text("outside") == "777\r");
}

#[test]
fn the_listing_that_was_given_is_never_overwritten_or_removed() {
    let sandbox = Sandbox::new();
    let typed = "10 A=1:SAVE \"@0:GAME\",8\n20 OPEN 1,8,15,\"S0:GAME\":CLOSE 1\nSAVE \"GAME\",8\n";
    sandbox.pipe(typed, "-m c64 --headless").exits(0);
    let name = format!("{SAVES}/GAME.prg");
    let original = [sandbox.read(&name), b"and a tail".to_vec()].concat();
    sandbox.write(&name, &original);
    sandbox.run(&format!("{name} --headless")).says("the listing that was given");
    assert_eq!(sandbox.read(&name), original);
}

#[test]
fn files_of_one_name_and_different_kinds_are_all_kept() {
    let sandbox = Sandbox::with(
        "10 DIM a(3): LET a(2)=111: SAVE \"x\" DATA a(): POKE 40000,3: SAVE \"x\" CODE 40000,1\n\
         20 CLEAR : POKE 40000,0: LOAD \"x\" DATA a(): LOAD \"x\" CODE : PRINT a(2)*PEEK 40000\n",
    );
    sandbox.pipe("\n\n", "game.bas -m spectrum --headless").exits(0).prints("333");
    assert_eq!(sandbox.names(SAVES), ["x.tap", "x~code.tap"]);
}

#[test]
fn a_disk_file_with_an_extension_reads_back() {
    let listing = "10 OPEN\"O\",#1,\"HI/DAT\":PRINT#1,333:CLOSE\n20 OPEN\"I\",#1,\"HI/DAT\":INPUT#1,A:PRINT A\n";
    Sandbox::with(listing).run("game.bas -m coco --disk --headless").exits(0).prints("333");
}

#[test]
fn the_printer_adds_to_a_file() {
    let sandbox = Sandbox::with("10 LPRINT 111*3\n");
    sandbox.run("game.bas -m spectrum --headless").exits(0).says("game-printer.txt");
    sandbox.run("game.bas -m zx81 --headless").exits(0);
    assert_eq!(
        sandbox.text(&format!("{SAVES}/game-printer.txt")).split_whitespace().collect::<Vec<_>>(),
        ["333", "333"]
    );
}

/// A sandbox in which `BEST.seq`, `ELITE.prg` and a diary lie beside a C64 listing.
fn among_neighbours(listing: &str) -> Sandbox {
    let sandbox = Sandbox::with("10 PRINT 111*7\n");
    sandbox.run("convert game.bas ELITE.prg -m c64").exits(0);
    sandbox.write("game.bas", listing);
    sandbox.write("BEST.seq", "111\r");
    sandbox.write("diary.txt", "SECRET\r");
    sandbox.write("duties.txt", "1 tell the SECRET\n2 buy more milk\n");
    sandbox.write("deeds.dat", "SECRET\r");
    sandbox
}

#[test]
fn changing_a_neighbour_changes_a_copy() {
    let read_back = "20 OPEN 1,8,2,\"BEST,S,R\":INPUT#1,A:IF ST=0 THEN INPUT#1,A\n30 PRINT A*3\n";
    for change in [
        "OPEN 1,8,2,\"@0:BEST,S,W\":PRINT#1,222:CLOSE 1",
        "OPEN 1,8,2,\"BEST,S,A\":PRINT#1,222:CLOSE 1",
        "OPEN 15,8,15,\"S0:*\":OPEN 1,8,2,\"BEST,S,W\":PRINT#1,222:CLOSE 1",
        "OPEN 15,8,15,\"R0:OLD=BEST\":OPEN 1,8,2,\"BEST,S,W\":PRINT#1,222:CLOSE 1",
    ] {
        let sandbox = among_neighbours(&format!("10 {change}\n{read_back}"));
        let neighbours = || sandbox.names("").into_iter().filter(|name| name != SAVES).map(|name| sandbox.read(&name));
        let before: Vec<Vec<u8>> = neighbours().collect();
        sandbox.run("game.bas -m c64 --headless").exits(0).prints("666");
        assert!(neighbours().eq(before), "{change}");
    }
}

#[test]
fn in_a_folder_that_was_handed_over_each_change_is_named() {
    let sandbox = among_neighbours("10 OPEN 15,8,15,\"S0:EL*\":OPEN 1,8,2,\"@0:BEST,S,W\":PRINT#1,222:CLOSE 1\n");
    sandbox.run("game.bas -m c64 --headless --files .").exits(0).says("removed ELITE.prg").says("replaced BEST.seq");
    assert!(!sandbox.path("ELITE.prg").exists() && sandbox.text("BEST.seq").contains("222"));
}

#[test]
fn only_its_exact_name_reaches_a_file_that_is_not_the_machines() {
    let sandbox = among_neighbours("10 OPEN 1,8,2,\"D*\":INPUT#1,A$:PRINT A$:CLOSE 1:LOAD \"$\",8\n");
    let listed = sandbox.pipe("LOAD \"$\",8\nLIST\n", "-m c64 --headless").prints("ELITE").prints("BEST").stdout;
    assert!(["DIARY", "DUTIES", "DEEDS"].iter().all(|name| !listed.contains(name)), "{listed}");
    assert!(!sandbox.run("game.bas -m c64 --headless --max-seconds 2").stdout.contains("SECRET"));
    sandbox.write("game.bas", "10 OPEN 1,8,2,\"DIARY,S,R\":INPUT#1,A$:PRINT A$\n");
    sandbox.run("game.bas -m c64 --headless").prints("SECRET").says("the program read diary.txt");
}

#[test]
fn a_recording_holds_only_what_was_opened_and_that_once() {
    let sandbox = among_neighbours(
        "10 FOR I=1 TO 300:OPEN 1,8,2,\"B*,S,R\":CLOSE 1:OPEN 1,8,2,\"BEST,S,R\":INPUT#1,A:CLOSE 1\n\
         20 OPEN 1,8,2,\"@0:LOG,S,W\":PRINT#1,I:CLOSE 1:OPEN 1,8,2,\"LOG,S,R\":INPUT#1,B:CLOSE 1:NEXT:PRINT A+B\n",
    );
    sandbox.write("BEST.seq", format!("111\r{}", "X".repeat(1000)));
    sandbox.run("game.bas -m c64 --headless --record run").exits(0).prints("411").says("opened: BEST\n");
    assert!(sandbox.read("run").len() < 8000, "{}", sandbox.text("run"));
    let elsewhere = Sandbox::new();
    elsewhere.write("run", sandbox.read("run"));
    elsewhere.run("--replay run --headless").exits(0).prints("411");
    assert_eq!(elsewhere.names(""), ["run"]);
}

#[test]
#[cfg(unix)]
fn a_save_that_is_lost_fails_the_run() {
    let sandbox = Sandbox::with("10 SAVE \"COPY\",8\n");
    sandbox.run_limited(0, "game.bas -m c64 --headless").exits(2).says("\"COPY\" was not saved");
}

#[test]
fn lines_that_were_typed_and_not_saved_are_kept() {
    for machine in Model::ALL {
        let sandbox = Sandbox::new();
        let kept = format!("{SAVES}/{machine}-unsaved-1.bas");
        for _ in 0..2 {
            sandbox.pipe("10 PRINT 111*3\n", &format!("-m {machine} --headless")).exits(0).says("unsaved-1.bas");
        }
        sandbox.run(&format!("{kept} --headless")).exits(0).prints("333");
        assert_eq!(sandbox.names(SAVES).len(), 1);
    }
}

#[test]
fn a_program_reads_the_sectors_of_its_own_disk() {
    let sandbox = Sandbox::with("10 CLEAR 600:DSKI$ 0,17,3,A$,B$:PRINT LEFT$(A$,4);LEN(A$)\n");
    sandbox.run("convert game.bas game.dsk -m coco --disk").exits(0);
    sandbox.run("game.dsk --headless --record run").exits(0).prints("GAME 128");
    sandbox.run("--replay run --headless").exits(0).prints("GAME 128");
    sandbox.run("game.bas -m coco --disk --headless").exits(1).says("did not come from a disk image");
}

#[test]
fn a_program_that_changes_itself_leaves_no_file() {
    let sandbox = Sandbox::with("10 REM A\n20 POKE 16514,39\n");
    sandbox.run("game.bas -m zx81 --headless --keys abc").exits(0);
    assert_eq!(sandbox.names(""), ["game.bas"]);
}
