//! A program's own files stay within its folder.

use crate::support::Sandbox;

fn c64_writer(name: &str) -> String {
    format!("10 OPEN 1,8,2,\"@0:{name},S,W\":PRINT#1,111*3:CLOSE 1\n20 OPEN 1,8,2,\"{name},S,R\":INPUT#1,A:PRINT A\n")
}

#[test]
fn a_saved_program_loads_in_a_later_run() {
    for (machine, save, load) in [
        ("coco", "CSAVE \"KEPT\"", "CLOAD \"KEPT\""),
        ("mc10", "CSAVE \"KEPT\"", "CLOAD \"KEPT\""),
        ("c64", "SAVE \"KEPT\",8", "LOAD \"KEPT\",8"),
        ("zx81", "SAVE \"KEPT\"", "LOAD \"KEPT\""),
        ("spectrum", "SAVE \"KEPT\"\n", "LOAD \"KEPT\""),
    ] {
        let sandbox = Sandbox::new();
        sandbox.pipe(&format!("10 PRINT 111*3\n{save}\n"), &format!("-m {machine} --headless")).exits(0).says("saved");
        sandbox.pipe(&format!("{load}\nRUN\n"), &format!("-m {machine} --headless")).exits(0).prints("333");
        sandbox.run(&format!("{} --headless", sandbox.names("")[0])).exits(0).prints("333");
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
        assert!(sandbox.names("in").len() == 2 && sandbox.names("in").iter().all(|name| !name.starts_with('.')));
    }
}

#[test]
#[cfg(unix)]
fn a_link_out_of_the_folder_is_neither_read_nor_written() {
    let sandbox = Sandbox::new();
    sandbox.write("in/game.bas", c64_writer("SCORE"));
    sandbox.run("in/game.bas -m c64 --headless").exits(0);
    let score = format!("in/{}", sandbox.names("in").into_iter().find(|name| name != "game.bas").unwrap());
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
    let name = sandbox.names("").remove(0);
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
    assert_eq!(sandbox.names(""), ["game.bas", "x.tap", "x~code.tap"]);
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
    assert_eq!(sandbox.text("game-printer.txt").split_whitespace().collect::<Vec<_>>(), ["333", "333"]);
}
