//! The files that options of a run write. None replaces a file, unless that is empty or an earlier output of its kind.

use crate::support::{Sandbox, pixels};

const OPTIONS: [&str; 7] = ["trace", "record", "wav", "gif", "save-state", "dump-memory", "screenshot"];
const RUN: &str = "game.bas -m coco --headless";

#[test]
fn an_output_replaces_only_its_own_kind() {
    let sandbox = Sandbox::with("10 PRINT 1\n");
    for option in OPTIONS {
        sandbox.write(option, "");
        sandbox.run(&format!("{RUN} --{option} {option}")).exits(0);
    }
    sandbox.write("notes.txt", "10 20 30\n");
    sandbox.run("convert game.bas tape.wav -m coco").exits(0);
    for option in OPTIONS {
        for other in OPTIONS.into_iter().filter(|&other| other != option).chain(["notes.txt", "tape.wav"]) {
            let before = sandbox.read(other);
            sandbox.run(&format!("{RUN} --{option} {other}")).exits(2).says(other).says("left alone");
            assert!(sandbox.read(other) == before, "--{option} {other}");
        }
        sandbox.run(&format!("{RUN} --{option} {option}")).exits(0);
    }
}

#[test]
fn a_picture_from_elsewhere_is_no_screenshot() {
    let (sandbox, mut scan) = (Sandbox::with("10 PRINT 1\n"), Vec::new());
    png::Encoder::new(&mut scan, 1, 1).write_header().unwrap().write_image_data(&[0]).unwrap();
    sandbox.write("scan.png", scan);
    sandbox.run(&format!("{RUN} --screenshot scan.png")).exits(2).says("not a screenshot");
}

#[test]
#[cfg(unix)]
fn devices_and_pipes_are_written_where_they_are() {
    Sandbox::with("10 PRINT 1\n").run(&format!("{RUN} --trace /dev/stdout --wav /dev/null")).exits(0).prints("10@0");
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_reported_and_the_other_files_are_still_written() {
    for option in ["trace", "dump-memory", "screenshot", "gif", "wav", "record"] {
        let sandbox = Sandbox::with("10 PRINT 1\n");
        let outcome = sandbox.run(&format!("{RUN} --{option} /dev/full --save-state state"));
        outcome.exits(2).says("cannot write /dev/full: no space left on device; make room");
        assert_eq!(sandbox.names(""), ["game.bas", "state"]);
    }
}

#[test]
#[cfg(unix)]
fn a_limit_on_the_size_of_files_is_reported_and_the_old_file_is_kept() {
    for option in OPTIONS {
        let sandbox = Sandbox::with("10 PRINT RND(9);:GOTO 10\n");
        let arguments = format!("{RUN} --max-seconds 1 --{option} out");
        sandbox.run(&arguments).exits(0);
        let old = sandbox.read("out");
        sandbox.run_limited(0, &arguments).exits(2).says("cannot write out: file too large; raise the limit");
        assert!(sandbox.names("").len() == 2 && sandbox.read("out") == old);
    }
}

#[test]
#[cfg(unix)]
fn a_file_that_fails_in_the_middle_of_a_run_is_reported_once_and_the_state_is_saved() {
    for option in ["trace", "gif", "wav"] {
        let sandbox = Sandbox::with("10 PRINT RND(9);:GOTO 10\n");
        let outcome = sandbox.run_limited(100, &format!("{RUN} --{option} out --save-state state"));
        assert_eq!(outcome.exits(2).says("cannot write out").stderr.lines().count(), 1);
        assert_eq!(sandbox.names(""), ["game.bas", "state"]);
    }
}

#[test]
fn a_screenshot_shows_the_border_and_the_users_own_glyphs() {
    let sandbox = Sandbox::with("10 BORDER 2: PRINT INK 1;\"!\"\n20 GO TO 20\n");
    sandbox.write("font", [[0; 8], [255; 8]].concat().into_iter().chain([0; 752]).collect::<Vec<u8>>());
    sandbox.run("game.bas -m spectrum --headless --max-seconds 1 --charset font --screenshot shot.png").exits(0);
    let (_, pixels) = pixels(&sandbox.read("shot.png"));
    assert!(matches!(pixels[0], [128..=255, 0, 0]), "{:?}", pixels[0]);
    assert_eq!(pixels.iter().filter(|pixel| matches!(pixel, [0, 0, 128..=255])).count(), 64);
}

#[test]
fn an_animation_has_a_frame_for_each_change_and_lasts_as_long_as_the_run() {
    let sandbox = Sandbox::with("10 FOR I=1 TO 5: BORDER I: PAUSE 50: NEXT I\n20 GO TO 20\n");
    sandbox.run("game.bas -m spectrum --headless --max-seconds 8 --gif run.gif").exits(0);
    let decoder = gif::DecodeOptions::new().read_info(std::io::Cursor::new(sandbox.read("run.gif"))).unwrap();
    let delays: Vec<u16> = decoder.into_iter().map(|frame| frame.unwrap().delay).collect();
    assert_eq!(delays.iter().filter(|&&delay| delay > 90).count(), 5, "{delays:?}");
    // The last picture stays for a second more.
    assert!(delays.iter().sum::<u16>().abs_diff(900) <= 4, "{delays:?}");
}
