//! `--watch` with no window or terminal.

use std::fs::{self, File};
use std::io::Write;
use std::process::Child;

use crate::support::{Sandbox, eventually};

/// A run with `--watch`, whose output goes to the file `log`.
struct Watched<'a>(&'a Sandbox, Child);

impl<'a> Watched<'a> {
    fn start(sandbox: &'a Sandbox, arguments: &str) -> Self {
        let log = File::create(sandbox.path("log")).unwrap();
        let mut command = sandbox.command(&format!("game.bas --watch {arguments}"));
        Self(sandbox, command.stdout(log.try_clone().unwrap()).stderr(log).spawn().unwrap())
    }

    #[track_caller]
    fn shows(&self, text: &str) {
        eventually(text, || self.0.text("log").contains(text).then_some(()));
    }
}

impl Drop for Watched<'_> {
    fn drop(&mut self) {
        self.1.kill().and_then(|()| self.1.wait()).unwrap();
    }
}

#[test]
fn each_way_of_saving_starts_a_watched_run_again() {
    for machine in ["generic", "c64 --headless"] {
        let sandbox = Sandbox::with("10 PRINT 111*1\n");
        let run = Watched::start(&sandbox, &format!("-m {machine}"));
        run.shows("111");
        sandbox.write("game.bas", "10 PRINT 111*2\n");
        run.shows("222");
        sandbox.replace("game.bas", "10 PRINT 111*3\n");
        run.shows("333");
        fs::rename(sandbox.path("game.bas"), sandbox.path("game.bas~")).unwrap();
        sandbox.write("game.bas", "10 PRINT 111*4\n");
        run.shows("444");
    }
}

#[test]
fn a_save_that_does_not_load_leaves_the_run_going() {
    let sandbox = Sandbox::with("10 A=111:INPUT B:PRINT A*B\n20 GOTO 20\n");
    let mut run = Watched::start(&sandbox, "-m generic --speed 1");
    run.shows("?");
    sandbox.write("game.bas", "99999 PRINT\n");
    run.shows("error: game.bas");
    run.1.stdin.as_mut().unwrap().write_all(b"5\n").unwrap();
    run.shows("555");
    sandbox.write("game.bas", "10 PRINT 111*6\n");
    run.shows("666");
}

#[test]
fn only_a_file_can_be_watched() {
    Sandbox::new().pipe("10 END\n", "- --watch").exits(2).says("--watch needs a file");
    Sandbox::new().run("--watch").exits(2);
}
