//! The real window on a virtual X server, with real key presses. These need Xvfb, xdotool, xclip, xwd, xprop and ImageMagick:
//! `cargo test --test product -- --ignored`.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};

use crate::support::{Sandbox, eventually, pixels};

/// Each key paints the screen in the colour of its digit.
const PAINTER: &str = "10 CLS 4\n20 A$=INKEY$:IF A$=\"\" THEN 20\n30 X=X+RND(999):CLS VAL(A$):GOTO 20\n";

type Colour = fn(&[u8; 3]) -> bool;
const RED: Colour = |&[red, green, blue]| red > 120 && green < 70 && blue < 70;
const BLUE: Colour = |&[red, green, blue]| red < 80 && green < 80 && blue > 120;
const YELLOW: Colour = |&[red, green, blue]| red > 160 && green > 160 && blue < 120;

/// A process that ends with the test.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        // `Child::kill` would not let the X server remove its lock and socket.
        if self.0.try_wait().unwrap().is_none() {
            let _ = Command::new("sh").args(["-c", &format!("kill {}", self.0.id())]).status();
            let _ = self.0.wait();
        }
    }
}

/// `basic-run` on an X server of its own.
struct Desktop {
    program: Running,
    _server: Running,
    display: String,
    window: String,
}

impl Desktop {
    fn start(sandbox: &Sandbox, arguments: &str) -> Self {
        let mut server = Command::new("Xvfb");
        server.args(["-displayfd", "1", "-screen", "0", "1280x1024x24", "-nolisten", "tcp", "-noreset"]);
        let mut server =
            Running(server.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().expect("Xvfb is installed"));
        let display = format!(":{}", BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap());
        let program = Running(sandbox.command(arguments).arg("--mute").env("DISPLAY", &display).spawn().unwrap());
        let mut desktop = Self { program, _server: server, display, window: String::new() };
        desktop.window = eventually("the window", || {
            let found = desktop.shell("xdotool search --onlyvisible --name 'F12 for help' || true");
            String::from_utf8(found).unwrap().lines().next().map(str::to_owned)
        });
        desktop.shell("xdotool windowfocus --sync $WINDOW");
        desktop
    }

    fn shell(&self, script: &str) -> Vec<u8> {
        let mut command = Command::new("sh");
        let output =
            command.args(["-c", script]).env("DISPLAY", &self.display).env("WINDOW", &self.window).output().unwrap();
        assert!(output.status.success(), "{script}: {}", String::from_utf8_lossy(&output.stderr));
        output.stdout
    }

    fn press(&self, keys: &str) {
        self.shell(&format!("xdotool key {keys}"));
    }

    /// Waits until a third of the window has that colour, and gives its picture.
    #[track_caller]
    fn shows(&self, colour: Colour) -> (usize, Vec<[u8; 3]>) {
        eventually("a colour", || {
            let (width, pixels) = pixels(&self.shell("xwd -silent -id $WINDOW | convert xwd:- png24:-"));
            (3 * pixels.iter().filter(|pixel| colour(pixel)).count() > pixels.len()).then_some((width, pixels))
        })
    }

    fn quit(mut self) -> Option<i32> {
        self.press("F12 q");
        eventually("the end", || self.program.0.try_wait().unwrap()).code()
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn a_game_played_in_the_window_is_replayed_exactly() {
    let sandbox = Sandbox::with(PAINTER);
    let desktop =
        Desktop::start(&sandbox, "game.bas -m coco --record run --dump-memory played --screenshot played.png");
    desktop.shows(RED);
    for (keys, colour) in [("3", BLUE), ("2", YELLOW), ("F11 4", RED), ("3", BLUE)] {
        desktop.press(keys);
        desktop.shows(colour);
    }
    assert_eq!(desktop.quit(), Some(0));
    sandbox.run("--replay run --headless --dump-memory replayed --screenshot replayed.png").exits(0);
    assert!(sandbox.read("played") == sandbox.read("replayed"));
    assert!(sandbox.read("played.png") == sandbox.read("replayed.png"));
}

#[test]
#[ignore = "needs Xvfb"]
fn the_window_shows_the_machines_picture_at_a_whole_multiple_of_its_size() {
    let sandbox =
        Sandbox::with("10 BORDER 1: PAPER 2: CLS : PRINT \"HELLO\": CIRCLE 99,99,50: PAPER 2\n20 BORDER 6: GO TO 20\n");
    sandbox.run("game.bas -m spectrum --headless --max-seconds 3 --screenshot shot.png").exits(0);
    let (width, expected) = pixels(&sandbox.read("shot.png"));
    let desktop = Desktop::start(&sandbox, "game.bas -m spectrum --scale 1");
    desktop.shell(&format!("xdotool windowsize $WINDOW {} {}", 2 * width + 20, 2 * expected.len() / width + 20));
    eventually("the picture", || {
        let (stride, seen) = desktop.shows(RED);
        let is_there =
            |(index, pixel)| seen.get((10 + index / width * 2) * stride + 10 + index % width * 2) == Some(pixel);
        expected.iter().enumerate().all(is_there).then_some(())
    });
}

#[test]
#[ignore = "needs Xvfb"]
fn a_program_can_be_stopped_edited_and_pasted_to() {
    // This is not the painter, whose INKEY$ would sometimes swallow BREAK, as it does on the original.
    let sandbox = Sandbox::with("10 CLS 4\n20 GOTO 20\n");
    let desktop = Desktop::start(&sandbox, "game.bas -m coco --speed 2 --save-state state");
    desktop.shows(RED);
    desktop.press("Escape");
    desktop.shell("sleep 1; xdotool type --delay 40 '10 a$=\"(1+1)*2\":cls 3\rrun\r'");
    desktop.shows(BLUE);
    let text: String =
        (100..112).map(|line| format!("{line} T=T+{line}\n")).chain(["199 CLS 2\nRUN 100\n".into()]).collect();
    let mut clipboard = Command::new("xclip");
    clipboard.args(["-quiet", "-selection", "clipboard"]).env("DISPLAY", &desktop.display).stderr(Stdio::null());
    let mut clipboard = Running(clipboard.stdin(Stdio::piped()).spawn().unwrap());
    clipboard.0.stdin.take().unwrap().write_all(text.as_bytes()).unwrap();
    desktop.shell("until xclip -o -selection clipboard; do sleep 0.1; done; xdotool key Escape; sleep 1");
    desktop.press("ctrl+v");
    desktop.shows(YELLOW);
    assert_eq!(desktop.quit(), Some(0));
    sandbox.pipe("PRINT T:LIST 10\n", "--load-state state --headless").prints("1266").prints("10 A$=\"(1+1)*2\":CLS 3");
}

#[test]
#[ignore = "needs Xvfb"]
fn the_hotkeys_save_load_rewind_and_take_pictures() {
    let sandbox = Sandbox::with(PAINTER);
    let desktop = Desktop::start(&sandbox, "game.bas -m coco");
    desktop.shows(RED);
    desktop.press("3");
    desktop.shows(BLUE);
    desktop.press("shift+F10 shift+F12");
    eventually("the files", || (sandbox.names("") == ["game-1.png", "game.bas", "game.state"]).then_some(()));
    desktop.press("2");
    desktop.shows(YELLOW);
    desktop.press("F12 l");
    desktop.shows(BLUE);
    desktop.press("2");
    desktop.shows(YELLOW);
    desktop.shell("xdotool keydown F11");
    desktop.shows(BLUE);
    assert!(pixels(&sandbox.read("game-1.png")).1.iter().any(BLUE));
}

#[test]
#[ignore = "needs Xvfb"]
fn a_lost_window_ends_the_run_and_its_files_are_written() {
    for loss in ["windowkill", "windowclose"] {
        let sandbox = Sandbox::with(PAINTER);
        let mut desktop = Desktop::start(&sandbox, "game.bas -m coco --save-state state");
        desktop.shows(RED);
        desktop.shell(&format!("xdotool {loss} $WINDOW"));
        assert_eq!(eventually("the end", || desktop.program.0.try_wait().unwrap()).code(), Some(0), "{loss}");
        assert_eq!(sandbox.names(""), ["game.bas", "state"]);
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn the_arrows_are_the_joystick_of_a_game_that_reads_one() {
    let sandbox =
        Sandbox::with("10 CLS 4\n20 IF JOYSTK(0)<60 THEN 20\n30 CLS 3\n40 IF JOYSTK(0)>40 THEN 40\n50 CLS 2\n");
    let desktop = Desktop::start(&sandbox, "game.bas -m coco");
    desktop.shows(RED);
    desktop.shell("xdotool keydown Right");
    desktop.shows(BLUE);
    desktop.shell("xdotool keyup Right");
    desktop.shows(YELLOW);
}

#[test]
#[ignore = "needs Xvfb"]
fn artifact_colour_is_on_until_a_hotkey_turns_it_off() {
    let sandbox = Sandbox::with("10 PMODE 3:PCLS 2:PMODE 4:SCREEN 1,1\n20 GOTO 20\n");
    let desktop = Desktop::start(&sandbox, "game.bas -m coco");
    desktop.shows(|&[red, _, blue]| red.abs_diff(blue) > 99);
    desktop.press("F12 a");
    desktop.shows(|pixel| pixel.iter().all(|&channel| channel > 180));
    assert!(String::from_utf8(desktop.shell("xprop -id $WINDOW _NET_WM_ICON")).unwrap().contains("48 x 48"));
}

#[test]
#[ignore = "needs Xvfb"]
fn a_held_backspace_repeats() {
    let sandbox = Sandbox::with("10 CLS 4:INPUT A$:IF A$=\"\" THEN CLS 3\n20 GOTO 20\n");
    let desktop = Desktop::start(&sandbox, "game.bas -m coco");
    desktop.shows(RED);
    desktop.shell("xdotool type --delay 30 abc; xdotool keydown BackSpace sleep 3 keyup BackSpace key Return");
    desktop.shows(BLUE);
}

#[test]
#[ignore = "needs Xvfb"]
fn a_save_starts_a_watched_run_again_in_the_same_window() {
    let sandbox = Sandbox::with(PAINTER);
    let desktop = Desktop::start(&sandbox, "game.bas -m coco --watch");
    desktop.shows(RED);
    sandbox.replace("game.bas", PAINTER.replace("CLS 4", "CLS 3"));
    let loaded = desktop.shows(BLUE);
    sandbox.write("game.bas", "99999 END\n");
    eventually("the error", || (desktop.shows(BLUE) != loaded).then_some(()));
    desktop.press("2");
    desktop.shows(YELLOW);
    assert_eq!(desktop.quit(), Some(0));
}
