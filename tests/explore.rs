//! `basic-run explore`. The searches are counted in games, so that a slow computer finds the same.

use std::process::Command;

use basic_syntax::Model;
use serde_json::{Value, json};

use crate::support::{BASIC_RUN, Sandbox, fox_and_geese};

/// A word, a number and a letter lead to a jump that fails on any machine.
const THREE_MENUS: &str = "\
10 PRINT \"WHERE TO\"\n20 INPUT A$\n30 IF A$=\"SHOP\" THEN GOTO 10\n40 IF A$<>\"CELLAR\" THEN GOTO 10
50 INPUT N\n60 IF N<>4711 THEN GOTO 10
70 INPUT A$\n80 IF A$<>\"Q\" THEN GOTO 10\n90 RETURN\n100 PRINT \"NEVER\"\n";

/// The errors, and the summary.
fn explore(sandbox: &Sandbox, options: &str) -> (Vec<Value>, Value) {
    let outcome = sandbox.run(&format!("explore game.bas --format json {options}"));
    let mut rows = outcome.json();
    outcome.exits(i32::from(rows.len() > 1));
    let summary = rows.pop().unwrap();
    (rows, summary)
}

/// The lines of the errors, each of which is checked by giving its command line to a shell.
fn replayed(sandbox: &Sandbox, errors: &[Value]) -> Vec<u64> {
    let replay = |error: &Value| {
        let (shell, call) = if cfg!(windows) { ("powershell", "& ") } else { ("sh", "") };
        let line = error["replay"].as_str().unwrap().replacen("basic-run", &format!("{call}'{BASIC_RUN}'"), 1);
        let output = Command::new(shell).args(["-c", &line]).current_dir(sandbox.path("")).output().unwrap();
        let expected = format!("{} in line {}", error["message"].as_str().unwrap(), error["line"]);
        assert!(String::from_utf8_lossy(&output.stderr).contains(&expected), "{line}\n{output:?}");
        error["line"].as_u64().unwrap()
    };
    errors.iter().map(replay).collect()
}

#[test]
fn an_error_three_menus_deep_is_found_and_replayed_on_every_machine() {
    let sandbox = Sandbox::with(THREE_MENUS);
    for &model in Model::ALL {
        let (errors, summary) = explore(&sandbox, &format!("-m {model} --games 40"));
        assert!(replayed(&sandbox, &errors).contains(&90), "{model}: {summary}");
        assert_eq!(summary["unreached"], json!([100]), "{model}");
    }
}

#[test]
fn menus_that_watch_the_keyboard_are_played_too() {
    for model in Model::ALL.iter().copied().filter(|&model| model != Model::Generic) {
        let (read, code) = match model {
            Model::C64 => ("GET K$", "ASC(K$)=74"),
            Model::Zx81 => ("LET K$=INKEY$", "CODE K$=47"),
            Model::Spectrum => ("LET K$=INKEY$", "CODE K$=74"),
            _ => ("LET K$=INKEY$", "ASC(K$)=74"),
        };
        let sandbox = Sandbox::with(&format!(
            "10 GOSUB 100\n20 IF K$<>\"X\" THEN GOTO 10\n30 GOSUB 100\n40 IF K$<>\"7\" THEN GOTO 10\n50 GOSUB 100
60 IF {code} THEN RETURN\n70 GOTO 10\n100 {read}\n110 IF K$<>\"\" THEN GOTO 100
120 {read}\n130 IF K$=\"\" THEN GOTO 120\n140 RETURN\n"
        ));
        let (errors, _) = explore(&sandbox, &format!("-m {model} --games 60"));
        assert_eq!(replayed(&sandbox, &errors), [60], "{model}");
    }
}

#[test]
fn the_script_is_cut_down_to_what_the_error_needs() {
    let (errors, _) = explore(&Sandbox::with(THREE_MENUS), "--games 40");
    assert_eq!(errors[0]["keys"], "CELLAR{enter}4711{enter}Q{enter}");
}

#[test]
fn a_secret_is_read_from_the_running_program() {
    let sandbox = Sandbox::with("10 S=INT(RND(1)*90000)\n20 INPUT X,Y\n30 IF X=S AND Y=2*S THEN PRINT 1/0\n");
    assert_eq!(replayed(&sandbox, &explore(&sandbox, "--games 300").0), [30]);
}

#[test]
fn other_seeds_are_tried() {
    let sandbox = Sandbox::with("10 IF RND(1)<.02 THEN NEXT\n");
    assert_eq!(replayed(&sandbox, &explore(&sandbox, "--games 1500").0), [10]);
    assert_eq!(explore(&sandbox, "--games 1500 --seed power-on").1["errors"], 0);
}

#[test]
fn the_misprints_on_the_rare_paths_of_fox_and_geese_are_found() {
    let sandbox = Sandbox::with(&fox_and_geese(".bugged"));
    assert_eq!(replayed(&sandbox, &explore(&sandbox, "--games 250").0), [1240, 7080, 7090]);
}

#[test]
fn the_report_names_the_lines_never_reached_and_is_repeatable() {
    let sandbox = Sandbox::with("10 INPUT A\n20 END\n30 REM SPARE\n40 A=1\n50 DATA 1\n60 A=2\n");
    let report = "20 games, 0 errors, 2 of 4 lines reached (50%)\nnever reached: 40-60\n";
    assert_eq!(sandbox.run("explore game.bas --games 20").exits(0).stdout, report);
    sandbox.write("game.bas", THREE_MENUS);
    let [first, second] = [(); 2].map(|()| sandbox.run("explore game.bas --games 40").exits(1).stdout);
    assert_eq!(first, second);
}

#[test]
fn a_program_without_input_or_chance_is_played_once() {
    Sandbox::with("10 PRINT 1\n").run("explore game.bas --seconds 60").exits(0).prints("1 game, 0 errors");
}

#[test]
fn an_endless_program_ends_with_the_time_and_saves_nothing() {
    let sandbox = Sandbox::with("10 SAVE \"SCORES\",8\n20 GOTO 20\n");
    sandbox.run("explore game.bas -m c64 --seconds 0.2").exits(0).prints("0 errors");
    assert_eq!(sandbox.names(""), ["game.bas"]);
}

#[test]
fn an_error_that_errata_bring_in_is_replayed_with_them() {
    let sandbox = Sandbox::with("10 PRINT 1\n");
    sandbox.write("game.errata", "printed: 10 PRINT 1\ncorrected: 10 RETURN\n");
    assert_eq!(replayed(&sandbox, &explore(&sandbox, "--errata game.errata --games 1").0), [10]);
}
