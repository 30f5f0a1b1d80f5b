//! A real terminal. These need tmux: `cargo test --test product -- --ignored`.

use std::process::Command;

use crate::support::{BASIC_RUN, Sandbox, eventually};

/// `basic-run` in a tmux of its own. Afterwards the shell shows its exit status, and whether the terminal is as it was.
struct Terminal<'a>(&'a Sandbox);

impl<'a> Terminal<'a> {
    fn start(sandbox: &'a Sandbox, arguments: &str) -> Self {
        let script = format!(
            "trap : INT; unset DISPLAY NO_COLOR; export ALSA_CONFIG_PATH=$PWD/alsa.conf; before=$(stty -g); '{BASIC_RUN}' {arguments}; status=$?; \
             [ $(stty -g) = $before ] && echo \"exit $status, restored\"; read line"
        );
        let terminal = Self(sandbox);
        terminal.tmux(&["new-session", "-d", "-x", "80", "-y", "24", "sh", "-c", &script]);
        terminal
    }

    fn tmux(&self, arguments: &[&str]) -> String {
        let mut command = Command::new("tmux");
        command
            .args(["-u", "-f", "/dev/null", "-S"])
            .arg(self.0.path("tmux"))
            .args(arguments)
            .current_dir(self.0.path(""));
        String::from_utf8(command.output().expect("tmux is installed").stdout).unwrap()
    }

    fn press(&self, keys: &[&str]) -> &Self {
        self.tmux(&[&["send-keys"], keys].concat());
        self
    }

    fn screen(&self) -> String {
        self.tmux(&["capture-pane", "-p"])
    }

    #[track_caller]
    fn shows(&self, text: &str) -> &Self {
        eventually(text, || self.screen().contains(text).then_some(()));
        self
    }
}

impl Drop for Terminal<'_> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("{}", self.screen());
        }
        self.tmux(&["kill-server"]);
    }
}

#[test]
#[ignore = "needs tmux"]
fn the_teletype_takes_capitals_rubs_out_and_breaks() {
    let sandbox = Sandbox::new();
    let terminal = Terminal::start(&sandbox, "");
    terminal.shows("OK").press(&["10 print 111*4", "BSpace", "3", "Enter", "20 goto 20", "Enter", "run", "Enter"]);
    terminal.shows("OK\n10 PRINT 111*3\n20 GOTO 20\nRUN\n 333").press(&["C-c"]).shows("BREAK IN 20\nOK");
    terminal.press(&["C-d"]).shows("exit 0, restored");
}

#[test]
#[ignore = "needs tmux"]
fn on_the_teletype_break_gives_the_prompt_and_an_end_leaves() {
    let sandbox = Sandbox::with("10 PRINT 111*3\n20 INPUT A:PRINT A*2\n");
    let terminal = Terminal::start(&sandbox, "game.bas -m generic");
    terminal.shows("333\n?").press(&["C-c"]).shows("Ctrl-D leaves").press(&["list", "Enter"]).shows("10 PRINT 111*3");
    terminal.press(&["cont", "Enter", "222", "Enter"]).shows("444").press(&["C-d"]).shows("exit 0, restored");
    drop(terminal);
    let sandbox = Sandbox::with("10 PRINT 111*3\n");
    Terminal::start(&sandbox, "game.bas -m generic").shows("333").shows("exit 0, restored");
}

#[test]
#[ignore = "needs tmux"]
fn the_arrows_steer_and_the_help_shows_the_keyboard() {
    let sandbox = Sandbox::with(
        "10 IF INKEY$=\"5\" THEN PRINT AT 1,0;111*2\n20 IF INKEY$=\"8\" THEN PRINT AT 2,0;111*3\n30 GOTO 10\n",
    );
    let terminal = Terminal::start(&sandbox, "game.bas -m zx81 --mute");
    terminal.shows("arrows press 5 8");
    eventually("a move", || terminal.press(&["Right"]).screen().contains("333").then_some(()));
    terminal.press(&["F12"]).shows("STOP").shows("Q quit");
}

#[test]
#[ignore = "needs tmux"]
fn a_paste_is_read_as_a_file_is_and_no_key_overtakes_it() {
    let sandbox = Sandbox::new();
    let terminal = Terminal::start(&sandbox, "-m c64 --mute");
    let lines: String = (1..20).map(|line| format!("{line} t=t+{line}\n")).collect();
    terminal.shows("READY.").tmux(&["set-buffer", &format!("{lines}20 print t;asc(\"{{clr}}\")\n")]);
    terminal.tmux(&["paste-buffer", "-p"]);
    terminal.press(&["run", "Enter"]).shows(" 190  147").press(&["F12", "q"]).shows("typed and not saved");
}

#[test]
#[ignore = "needs tmux"]
fn the_program_can_be_restarted_reloaded_and_muted() {
    let sandbox = Sandbox::with("10 PRINT 111*2:INPUT A:PRINT A*2\n");
    let terminal = Terminal::start(&sandbox, "game.bas -m coco --mute");
    terminal.shows("222").press(&["7", "Enter"]).shows("14").press(&["F12", "b"]).shows("started again");
    terminal.shows("222").press(&["8", "Enter"]).shows("16");
    sandbox.write("game.bas", "10 PRINT 111*3\n");
    terminal.press(&["F12", "o"]).shows("333").press(&["F12", "m"]).shows("sound on");
}

#[test]
#[ignore = "needs tmux"]
fn the_last_screen_of_a_headless_run_shows_inverse_letters() {
    let sandbox = Sandbox::with("10 PRINT \"{down}{down}{down}{down}A{rvon}B{rvof}C\"\n");
    let terminal = Terminal::start(&sandbox, "game.bas -m c64 --headless");
    assert!(terminal.shows("exit 0").tmux(&["capture-pane", "-p", "-e"]).contains("A\x1b[7mB"));
}

#[test]
#[ignore = "needs tmux"]
fn with_no_display_every_screen_is_shown_in_the_terminal_and_takes_live_keys() {
    for (machine, prompt) in [("coco", "?"), ("mc10", "?"), ("c64", "?"), ("zx81", "L"), ("spectrum", "L")] {
        let sandbox = Sandbox::with("10 PRINT 111*2\n20 INPUT A\n30 PRINT A*3\n40 GOTO 99\n");
        let terminal = Terminal::start(&sandbox, &format!("game.bas -m {machine} --mute"));
        terminal.shows("222").shows(prompt).press(&["1112", "BSpace", "Enter"]).shows("333");
        terminal.press(&["F12"]).shows("save state").press(&["q"]).shows(", restored").shows("shown in the terminal");
    }
}

#[test]
#[ignore = "needs tmux"]
fn graphics_are_scaled_down_to_blocks() {
    let sandbox = Sandbox::with("10 PMODE 4:PCLS:SCREEN 1,1:LINE(0,0)-(99,99),PSET,BF\n20 GOTO 20\n");
    let terminal = Terminal::start(&sandbox, "game.bas -m coco --mute");
    let has_blocks = || terminal.screen().contains(['▄', '▀']).then_some(());
    eventually("blocks", has_blocks);
    terminal.press(&["C-c"]).shows("BREAK IN").press(&["C-c"]).shows("exit 0, restored");
}

#[test]
#[ignore = "needs tmux"]
fn text_can_be_read_among_graphics_at_any_size() {
    let sandbox = Sandbox::new();
    let terminal = Terminal::start(&sandbox, "demo noughts-and-crosses --mute --speed 3");
    terminal.shows("instructions?").press(&["n"]).shows("g o   f i r s t ?");
    for (columns, rows, text) in [("1", "1", ""), ("20", "9", "enlarge"), ("40", "30", "go first?")] {
        terminal.tmux(&["resize-window", "-x", columns, "-y", rows]);
        terminal.shows(text);
    }
    terminal.press(&["F12", "q"]).shows("exit 0, restored");
}

#[test]
#[ignore = "needs tmux"]
fn a_save_that_fails_is_told_while_the_program_is_still_there() {
    let sandbox = Sandbox::with("10 SAVE \"KEPT\",8:GOTO 10\n");
    sandbox.write("basic-run-saves/KEPT.prg/in the way", "");
    Terminal::start(&sandbox, "game.bas -m c64 --mute").shows("KEPT.prg: it is not a plain file");
}

#[test]
#[ignore = "needs tmux"]
fn a_killed_terminal_ends_the_run_and_its_files_are_written() {
    for machine in ["generic", "c64"] {
        let sandbox = Sandbox::with("10 PRINT 111*3\n20 GOTO 20\n");
        Terminal::start(&sandbox, &format!("game.bas -m {machine} --mute --save-state state")).shows("333");
        eventually("the state", || sandbox.path("state").exists().then_some(()));
        sandbox.run("--load-state state --headless --max-lines 5").exits(0);
    }
}

#[test]
#[ignore = "needs tmux"]
fn the_debugger_has_a_history_and_can_interrupt() {
    let sandbox = Sandbox::with("10 A=A+1\n20 GOTO 10\n");
    let terminal = Terminal::start(&sandbox, "debug game.bas -m generic");
    terminal.shows("(basic)").press(&["print A+40", "Enter"]).shows("A+40 = 40\n(basic)");
    terminal
        .press(&["step", "Enter"])
        .shows("^\n(basic)")
        .shows("20 GOTO 10")
        .press(&["Up", "Up", "Enter"])
        .shows("A+40 = 41\n(basic)");
    terminal.press(&["continue", "Enter"]).shows("(basic) continue\n").press(&["C-c"]).shows("interrupted");
    terminal.press(&["quit", "Enter"]).shows("exit 0, restored");
}

#[test]
#[cfg(all(target_os = "linux", not(feature = "cpal")))]
#[ignore = "needs tmux and libasound"]
fn the_sound_card_is_sent_the_note() {
    let sandbox = Sandbox::with("10 BEEP 2,9\n20 PAUSE 25: PRINT 111*3\n");
    sandbox.write("alsa.conf", "pcm.default { type file; slave.pcm { type null }; file card.raw; format raw }");
    Terminal::start(&sandbox, "game.bas -m spectrum").shows("333").press(&["F12", "q"]).shows("exit 0");
    let samples: Vec<i16> = sandbox.read("card.raw").as_chunks().0.iter().copied().map(i16::from_ne_bytes).collect();
    // A busy computer may break it up.
    let notes = crate::sound::notes(&samples);
    assert!(notes.iter().any(|note| (note.hertz / 440.0 - 1.0).abs() < 0.01), "{notes:?}");
}

#[test]
#[ignore = "needs tmux"]
fn a_save_starts_a_watched_run_again_and_a_bad_one_is_shown() {
    let sandbox = Sandbox::with("10 PRINT 111*1\n20 GOTO 20\n");
    let terminal = Terminal::start(&sandbox, "game.bas -m zx81 --mute --watch");
    terminal.shows("111");
    sandbox.write("game.bas", "10 PRINT 111*2\n20 PRINT (\n");
    terminal.shows("line 20").shows("111");
    sandbox.replace("game.bas", "10 PRINT 111*3\n");
    terminal.shows("333").press(&["F12", "q"]).shows("exit 0, restored");
}

#[test]
#[ignore = "needs tmux"]
fn a_watched_teletype_stays_at_its_prompt_between_saves() {
    let sandbox = Sandbox::with("10 INPUT A:PRINT A*2\n");
    let terminal = Terminal::start(&sandbox, "game.bas -m generic --watch");
    terminal.shows("?").press(&["11"]).shows("? 11");
    sandbox.write("game.bas", "99999 END\n");
    terminal.shows("error: game.bas").press(&["1", "Enter"]).shows("222").shows("Ctrl-D leaves");
    sandbox.write("game.bas", "10 PRINT 111*3\n");
    terminal.shows("333").press(&["C-d"]).shows("exit 0, restored");
}
