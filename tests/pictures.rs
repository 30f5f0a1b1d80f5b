//! `fix` on pictures. How pages are read is tested in `basic-ocr`; these are screenshots of a LIST.

use crate::support::Sandbox;

const FIRST: &str = "10 PRINT \"TIMES TABLE\"\n20 FOR K=1 TO 12\n30 PRINT K*7\n40 NEXT K\n";
const SECOND: &str = "50 PRINT \"{rvon}{$c1}{$d3}\"\n60 INPUT A$\n70 IF A$=\"YES\" THEN 20\n80 END\n";

fn two_pages() -> Sandbox {
    let sandbox = Sandbox::new();
    for (name, lines) in [("first", FIRST), ("second", SECOND)] {
        sandbox.write("page.bas", format!("1 LIST 10-\n{lines}"));
        sandbox.run(&format!("page.bas -m c64 --headless --screenshot {name}.png")).exits(0);
    }
    sandbox
}

#[test]
fn a_picture_becomes_a_listing_that_runs() {
    let sandbox = two_pages();
    let fixed = sandbox.run("fix first.png -m c64").exits(0).stdout;
    assert_eq!(fixed, FIRST);
    sandbox.pipe(&fixed, "- -m c64 --headless").exits(0).prints("84");
}

#[test]
fn graphics_are_doubted_by_their_page_and_row() {
    let sandbox = two_pages();
    let outcome = sandbox.run("fix first.png second.png -m c64 --format json").exits(0);
    let rows = outcome.json();
    assert_eq!((rows.len(), &rows[4]["page"], &rows[4]["page_row"]), (8, &2.into(), &1.into()));
    assert!(rows[4]["findings"].as_array().unwrap().iter().any(|finding| finding["code"] == "graphics"));
    let reviewed = sandbox.pipe("e 50 PRINT \"{rvon}AS\"\nq\n", "fix first.png second.png -m c64 --review");
    reviewed.exits(0).says("page 2, row 1").prints("50 PRINT \"{rvon}AS\"");
}

#[test]
fn what_is_no_page_of_a_listing_is_refused() {
    let sandbox = two_pages();
    sandbox.write("page.bas", "10 PRINT \"ONLY WORDS ARE ON THIS SCREEN\"");
    sandbox.run("page.bas -m c64 --headless --screenshot words.png").exits(0);
    sandbox.run("fix words.png").exits(2).says("words.png: there is no BASIC listing in the picture");
    sandbox.run("fix first.png page.bas").exits(2).says("page.bas: it is no picture");
    sandbox.run("fix first.png --pages 2").exits(2).says("a PDF");
}
