//! `basic-run diff`.

use std::process::Command;

use basic_analysis::{Change, Comparison};
use basic_media::ReadOptions;
use basic_syntax::{Keyword, Model, PieceKind};
use serde_json::{Value, json};

use crate::support::{BASIC_RUN, Outcome, Sandbox, finish, fox_and_geese};

const COUNTING: &str =
    "10 LET N=0\n20 GOSUB 60\n30 PRINT N\n40 IF N<3 THEN GOTO 20\n50 STOP\n60 LET N=N+1\n70 RETURN\n";

fn diff(old: &str, new: &str, options: &str) -> Outcome {
    let sandbox = Sandbox::new();
    sandbox.write("old.bas", old);
    sandbox.write("new.bas", new);
    sandbox.run(&format!("diff old.bas new.bas {options}"))
}

fn rows(old: &str, new: &str, options: &str) -> Vec<Value> {
    let outcome = diff(old, new, &format!("{options} --format json"));
    let rows = outcome.json();
    outcome.exits(i32::from(!rows.is_empty()));
    rows
}

fn meanings(old: &str, new: &str, options: &str) -> Vec<String> {
    rows(old, new, options).iter().map(|row| row["meaning"].as_str().unwrap().to_owned()).collect()
}

/// Each divergence as its kind, lines, variable and values.
fn divergences(old: &str, new: &str, options: &str) -> Vec<Value> {
    let gist = |row: &Value| ["change", "old_line", "new_line", "variable", "old", "new"].map(|key| row[key].clone());
    rows(old, new, &format!("--run {options}")).iter().map(|row| json!(gist(row))).collect()
}

#[test]
fn the_five_misprints_are_the_only_changes() {
    let changes = rows(&fox_and_geese(".bugged"), &fox_and_geese(""), "");
    assert_eq!(changes.iter().map(|row| &row["old_line"]).collect::<Vec<_>>(), [1240, 2040, 7020, 7080, 7090]);
    let lost_minus = json!({
        "change": "changed", "old_line": 7020, "new_line": 7020, "old": "E=1E30:H=1E30", "new": "E=1E30:H=-1E30",
        "meaning": "constant changed sign",
    });
    assert_eq!(changes[2], lost_minus);
}

#[test]
fn changed_tokens_are_marked_by_carets_or_by_colour() {
    let sandbox = Sandbox::with("10 PRINT \"BM3,0R12\":H=1\n");
    sandbox.write("new.bas", "10 PRINT \"BM3,0R72\":H=-1\n");
    sandbox.run("diff game.bas new.bas").exits(1).prints("+ 10 PRINT \"BM3,0R72\": H=-1\n                  ^      ^\n");
    let coloured =
        finish(sandbox.command("diff game.bas new.bas").env_remove("NO_COLOR").env("CLICOLOR_FORCE", "1"), "");
    assert!(!coloured.prints("\x1b[7m\x1b[32m-\x1b[0m").stdout.contains('^'));
}

#[test]
fn spacing_and_spelling_do_not_count() {
    let pairs = [
        ("generic", "10 FOR I = 1 TO 1 0 : GO TO 10\n", "10 for i=1to10:goto10\r\n"),
        ("coco", "10 IF M>4 THEN PRINT A : REM A B\n", "10 IFM>4THEN?A:REM  A  B \n"),
        ("c64", "10 PRINT \"[CLEAR]\":DATA 1, 2, A B\n", "10 print\"{clr}\":data1,2,a b\n"),
        ("spectrum", "10 LET Total=1: GO TO 10\n", "10 LET total = 1:GOTO 10\n"),
    ];
    for (machine, old, new) in pairs {
        assert_eq!(diff(old, new, &format!("-m {machine}")).exits(0).stdout, "");
    }
}

#[test]
fn a_tape_is_the_same_as_its_text() {
    let sandbox = Sandbox::with(COUNTING);
    for (machine, extension) in [("coco", "cas"), ("mc10", "c10"), ("c64", "prg"), ("zx81", "p"), ("spectrum", "tap")] {
        let options = ReadOptions::for_machine(Model::named(machine).unwrap());
        let listing = basic_media::read(COUNTING.as_bytes(), &options).unwrap();
        let file = basic_media::File { name: "GAME".into(), contents: basic_media::Contents::Program(listing.program) };
        let (_, bytes) = basic_media::write_file(&file, listing.dialect).unwrap();
        sandbox.write(&format!("tape.{extension}"), bytes);
        sandbox.run(&format!("diff game.bas tape.{extension}")).exits(0);
    }
}

#[test]
fn each_change_says_what_it_means() {
    let cases = [
        ("A=B", "A=-B", "value changed sign"),
        ("A=B+1", "A=B-1", "term changed sign: it is now subtracted"),
        ("A=1E3", "A=1E-3", "exponent changed sign"),
        ("DATA 1,2", "DATA 1,-2", "constant changed sign"),
        ("A=15", "A=18", "constant 15 became 18"),
        ("IF A<B THEN 10", "IF A<=B THEN 20", "comparison < became <=; jumps to 20 instead of 10"),
        ("A=B", "A=C", "uses C instead of B"),
        ("A=BCD", "A=BC", "BCD became BC, which is the same to the machine"),
        ("PRINT \"A B\"", "PRINT \"AB\"", "spaces in a string changed"),
        ("A=1", "A=1:B=2", "statement added"),
        ("LET A=.5", "A=0.5", "means the same, but is stored differently"),
        ("A=(B", "A=(B)", "was a syntax error (expected a closing bracket); bracket added"),
        ("A=B OR C", "A=BORC", "OR is no longer read as a keyword in `BORC`"),
    ];
    for (old, new, meaning) in cases {
        assert_eq!(meanings(&format!("10 {old}\n"), &format!("10 {new}\n"), "-m coco"), [meaning]);
    }
}

#[test]
fn any_changed_sign_is_exactly_one_change() {
    let listing = basic_media::read(fox_and_geese("").as_bytes(), &ReadOptions::default()).unwrap();
    let (dialect, sound) = (listing.dialect, &listing.program);
    let is_minus = |kind| matches!(kind, PieceKind::Keyword(Keyword::Minus, _));
    let minus_in = |text| Some(dialect.pieces(text).into_iter().find(|piece| is_minus(piece.kind))?.span.start);
    let places: Vec<_> =
        sound.lines.iter().enumerate().filter_map(|(at, line)| Some((at, minus_in(&line.text)?))).collect();
    assert!(places.len() >= 10);
    for (line, offset) in places {
        let mut damaged = sound.clone();
        damaged.lines[line].text[offset] = dialect.token(Keyword::Plus).unwrap() as u8;
        match &Comparison::new((dialect, sound), (dialect, &damaged)).changes()[..] {
            [Change::Edited { old, meanings, .. }] if **old == sound.lines[line] => {
                assert!(meanings.last().unwrap().contains("changed sign"), "{meanings:?}");
            }
            changes => panic!("{changes:?}"),
        }
    }
}

#[test]
fn a_renumbering_is_one_change_on_every_machine() {
    let renumbered = COUNTING.replace("0 ", "00 ").replace("GOSUB 60", "GOSUB 600").replace("GOTO 20", "GOTO 200");
    for &model in Model::ALL {
        assert_eq!(meanings(COUNTING, &renumbered, &format!("-m {model}")), ["7 lines renumbered: 10-70 to 100-700"]);
    }
    let forgotten = meanings(COUNTING, &renumbered.replace("GOTO 200", "GOTO 20"), "-m generic");
    assert_eq!(forgotten[1..], ["still jumps to 20, though that line was renumbered"]);
}

#[test]
fn a_renumbering_may_reuse_the_numbers() {
    let old = "10 ON X GOTO 20,30\n20 PRINT \"ONE\":END\n30 PRINT \"TWO\":END\n";
    let new = "10 INPUT X\n20 ON X GOTO 30,40\n30 PRINT \"ONE\":END\n40 PRINT \"TWO\":END\n";
    assert_eq!(meanings(old, new, ""), ["3 lines renumbered: 10 to 20, 20 to 30, 30 to 40", "line added"]);
}

#[test]
fn lines_are_added_removed_and_moved() {
    let old = "10 A=SQR(2)\n20 PRINT \"ONE\";A\n30 PRINT \"TWO\";A\n40 STOP\n";
    let new = "20 PRINT \"ONE\";A\n30 PRINT \"TWO\";A\n35 INPUT B$\n50 A=SQR(2)\n";
    let gist = |row: &Value| json!([row["change"], row["old_line"], row["new_line"]]);
    let changes: Vec<Value> = rows(old, new, "").iter().map(gist).collect();
    assert_eq!(changes, [json!(["added", null, 35]), json!(["removed", 40, null]), json!(["moved", 10, 50])]);
}

#[test]
fn a_rename_is_one_change() {
    let old = "10 DEF FNXX(B)=B*2\n20 XX=FNXX(1)\n30 PRINT FNXX(XX)\n";
    assert_eq!(meanings(old, &old.replace("FNXX", "FNW"), "-m coco"), ["FNXX renamed to FNW in 3 places"]);
    let missed = meanings(old, &old.replacen("FNXX", "FNW", 2), "-m coco");
    assert_eq!(missed, ["FNXX renamed to FNW in 2 places", "FNXX was renamed elsewhere, but not here"]);
    let old = "10 A=1:BAT=2\n20 PRINT A;BAT\n";
    let clash = meanings(old, "10 BAD=1:BAT=2\n20 PRINT BAD;BAT\n", "-m coco");
    assert_eq!(clash, ["A renamed to BAD in 2 places; the machine cannot tell it from BAT"]);
    let merged = meanings(old, "10 BAT=1:BAT=2\n20 PRINT BAT;BAT\n", "-m coco");
    assert_eq!(merged, ["uses BAT instead of A"; 2]);
}

#[test]
fn editions_for_two_machines_are_aligned() {
    let coco = "10 E=1E30:H=1E30\n20 IF H=<E THEN 10\n30 PRINT \"DONE\";.5'END\n";
    let spectrum = "10 LET e=1E30: LET h=-1E30\n20 IF h<=e THEN GO TO 10\n30 PRINT \"Done\";0.5: REM end\n";
    assert_eq!(meanings(coco, spectrum, "-m coco -m spectrum"), ["constant changed sign"]);
}

#[test]
fn a_missing_file_or_a_wrong_command_line_is_status_two() {
    let sandbox = Sandbox::with(COUNTING);
    sandbox.run("diff game.bas missing.bas").exits(2).says("cannot read missing.bas");
    sandbox.run("diff game.bas game.bas game.bas").exits(2).says("two files, but 3 were given");
    sandbox.run("diff game.bas game.bas -m coco -m c64 -m zx81").exits(2).says("only two files");
    sandbox.run("diff - -").exits(2).says("only one of the two");
}

#[test]
fn git_can_use_it_as_its_diff_command() {
    let sandbox = Sandbox::with("10 A=1\n");
    let git = |arguments: &str| {
        let mut command = Command::new("git");
        command.args(arguments.split(' ')).current_dir(sandbox.path("")).env_clear();
        command.envs(["PATH", "SYSTEMROOT"].into_iter().filter_map(|name| Some((name, std::env::var_os(name)?))));
        command.env("GIT_EXTERNAL_DIFF", format!("'{BASIC_RUN}' diff"));
        let output = command.output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    };
    git("init");
    git("add game.bas");
    assert!(git("diff --cached").contains("line 10 added\n+ 10 A=1\n"));
    sandbox.write("game.bas", "10 A = -1\n");
    assert!(git("diff").contains("+++ game.bas (generic)\n\nline 10: constant changed sign\n"));

    let awkward = ["-m.bas", "--run", "-", "empty.bas", "prose.bas"];
    awkward.iter().for_each(|name| sandbox.write(name, "10 A=1\n"));
    git("add .");
    awkward.iter().for_each(|name| sandbox.write(name, "10 A=2\n"));
    sandbox.write("empty.bas", "");
    sandbox.write("prose.bas", "No lines here\n");
    let shown = git("diff");
    assert_eq!(shown.matches("constant 1 became 2").count(), 3, "{shown}");
    assert!(shown.contains("line 10 removed") && shown.contains("* prose.bas: cannot be compared"), "{shown}");
    let unmerged = finish(sandbox.command("diff -x.bas").env("GIT_DIFF_PATH_COUNTER", "1"), "");
    unmerged.exits(0).prints("* -x.bas: unmerged");
}

#[test]
fn a_space_counts_where_the_machine_minds_it() {
    let (spaced, packed) = ("10 IF -A > B THEN 10\n", "10 IF -A>B THEN 10\n");
    assert_eq!(meanings(spaced, packed, "-m coco"), ["a space gave ?SN ERROR, and no longer does"]);
    assert_eq!(meanings(spaced, packed, "-m c64"), [""; 0]);
}

#[test]
fn what_is_saved_with_the_lines_counts() {
    let changes = rows("Auto 10\n10 STOP\n", "10 STOP\n", "-m spectrum");
    assert_eq!(changes.iter().map(|row| &row["change"]).collect::<Vec<_>>(), ["saved"]);
}

#[test]
fn running_names_the_variable_that_lost_its_minus() {
    let found = divergences(&fox_and_geese(""), &fox_and_geese(".bugged"), "");
    assert_eq!(found, [json!(["variable", 7020, 7020, "H", "-1E+30", "1E+30"])]);
}

#[test]
fn runs_that_part_are_shown_with_both_screens_on_every_machine() {
    let new = COUNTING.replace("N=N+1", "N=N+1+N");
    for &model in Model::ALL {
        let options = format!("-m {model}");
        assert_eq!(divergences(COUNTING, &new, &options), [json!(["variable", 60, 60, "N", "2", "3"])], "{model}");
        let row = &rows(COUNTING, &new, &format!("--run {options}"))[0];
        assert_eq!(["old_screen", "new_screen"].map(|key| row[key].as_str().unwrap().trim()), ["1", "1"], "{model}");
    }
}

#[test]
fn a_slower_program_with_other_names_and_numbers_runs_the_same() {
    for model in Model::ALL.iter().copied().filter(|&model| model != Model::Generic) {
        let read = if model == Model::C64 { "GET K$" } else { "LET K$=INKEY$" };
        let old =
            format!("10 LET R=0\n20 {read}\n30 IF K$=\"\" THEN GOTO 20\n40 LET R=R+1\n50 IF K$<>\"3\" THEN GOTO 20\n");
        let new =
            old.replace("K$", "J$").replace("20 ", "12 FOR I=1 TO 37\n14 NEXT I\n25 ").replace("GOTO 20", "GOTO 25");
        diff(&old, &new, &format!("--run -m {model} --keys 123")).exits(0).prints("Then each ends.");
    }
}

#[test]
fn both_runs_have_the_same_seed_and_answers() {
    let old = "10 INPUT A\n20 B=RND(1)*A\n30 INPUT C\n";
    diff(old, old, "--run --keys 5{enter}").exits(0).prints("Then each waits for a key in line 30.");
}

#[test]
fn a_difference_after_a_return_is_laid_at_the_right_line() {
    let old = "10 DIM B(2,3):GOSUB 30:B(1,2)=5\n20 END\n30 RETURN\n";
    assert_eq!(divergences(old, &old.replace("=5", "=6"), ""), [json!(["variable", 10, 10, "B(1,2)", "5", "6"])]);
}

#[test]
fn a_late_difference_is_traced_to_its_step() {
    let old = "10 I=I+1\n20 IF I>1500 THEN A=A+1\n30 GOTO 10\n";
    assert_eq!(divergences(old, &old.replace("A+1", "A+2"), ""), [json!(["variable", 20, 20, "A", "1", "2"])]);
}

#[test]
fn runs_may_part_in_their_output_their_path_or_an_error() {
    let old = "10 PRINT \"HELLO\"\n20 IF A=0 THEN 40\n30 END\n40 PRINT 1/1\n";
    let expected = [
        json!(["output", 10, 10, null, "\"HELLO\"", "\"HULLO\""]),
        json!(["path", 20, 20, null, "goes to line 40", "goes to line 30"]),
    ];
    assert_eq!(divergences(old, &old.replace("HELLO", "HULLO").replace("A=0", "A=1"), ""), expected);
    diff(old, &old.replace("1/1", "1/0"), "--run")
        .exits(1)
        .prints("old: ends")
        .prints("new: stops with ?/0 ERROR in line 40");
}

#[test]
fn runs_may_part_in_lines_that_are_not_partners() {
    diff("10 A=1\n20 GOTO 99\n30 END\n", "10 A=1\n30 END\n", "--run").exits(1).prints("old line 20 and new line 10");
}

#[test]
fn an_endless_run_stops_at_its_limit() {
    diff("10 GOTO 10\n", "20 GOTO 20\n", "--run --max-seconds 1")
        .exits(0)
        .prints("1.00 s. Then each is still running.");
}

#[test]
fn numbers_that_are_stored_in_binary_are_compared() {
    let changed = |old: &str, new: &str| meanings(&format!("10 {old}\n"), &format!("10 {new}\n"), "-m mbasic");
    assert_eq!(changed("A=1", "A=2"), ["constant 1 became 2"]);
    assert_eq!(changed("A=&HFF+1.5", "A=&HFE+2.5"), ["constant &HFF became &HFE; constant 1.5 became 2.5"]);
    assert_eq!(changed("GOTO 20", "GOTO 30"), ["jumps to 30 instead of 20"]);
    assert_eq!(changed("A=3.141592", "A=3.141593").len(), 1);
    let errata = diff("10 A=1\n", "10 A=2\n", "-m mbasic --format errata").exits(1);
    assert!(errata.stdout.contains("corrected: 10 A=2"), "{}", errata.stdout);
}

#[test]
fn variables_of_every_type_are_compared_in_a_run() {
    for (name, kept) in [("A!", "A"), ("A#", "A#"), ("I", "I%")] {
        let [old, new] = [1, 2].map(|value| format!("10 DEFINT I\n20 {name}={value}\n30 END\n"));
        assert_eq!(divergences(&old, &new, "-m mbasic"), [json!(["variable", 20, 20, kept, "1", "2"])]);
    }
}
