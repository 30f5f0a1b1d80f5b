//! The pitch and length of notes, measured in the sound that comes out.

use std::io::Cursor;

use crate::support::{Sandbox, machines_with_screens};

const SAMPLE_RATE: f64 = 44_100.0;

/// A stretch of sound between silences.
#[derive(Debug)]
pub struct Note {
    pub hertz: f64,
    pub seconds: f64,
}

/// The notes in 16-bit sound. A cycle is counted at each rise through the middle, and 30 ms without one ends a note.
pub fn notes(samples: &[i16]) -> Vec<Note> {
    let (mut rises, mut is_high, mut middle) = (Vec::new(), false, 0.0);
    for (index, &sample) in samples.iter().enumerate() {
        middle += (f64::from(sample) - middle) / 100.0;
        if (f64::from(sample) - middle).abs() > 300.0 && is_high != (f64::from(sample) > middle) {
            is_high = !is_high;
            rises.extend(is_high.then_some(index as f64 / SAMPLE_RATE));
        }
    }
    let note = |rises: &[f64]| {
        // The first and last cycles are bent by the speaker's starting and stopping.
        let inner = &rises[2..rises.len() - 2];
        let hertz = (inner.len() - 1) as f64 / (inner[inner.len() - 1] - inner[0]);
        Note { hertz, seconds: rises.len() as f64 / hertz }
    };
    rises.chunk_by(|one, next| next - one < 0.03).filter(|rises| rises.len() > 10).map(note).collect()
}

fn record(machine: &str, listing: &str, options: &str) -> Vec<i16> {
    let sandbox = Sandbox::with(listing);
    sandbox.run(&format!("game.bas -m {machine} --headless --wav run.wav {options}")).exits(0);
    let reader = hound::WavReader::new(Cursor::new(sandbox.read("run.wav"))).unwrap();
    assert_eq!((reader.spec().channels, f64::from(reader.spec().sample_rate)), (1, SAMPLE_RATE));
    reader.into_samples().map(Result::unwrap).collect()
}

#[track_caller]
fn assert_note(machine: &str, listing: &str, hertz: f64, seconds: f64) {
    let [note] = &notes(&record(machine, listing, ""))[..] else { panic!("{listing}: there is not just one note") };
    assert!((note.hertz / hertz - 1.0).abs() < 0.01 && (note.seconds - seconds).abs() < 0.02, "{listing}: {note:?}");
}

/// The clock's cycles in one wave are those between the ROM's writes to the speaker. Interrupts lengthen a few.
#[test]
fn sound_and_play_are_in_tune_and_in_time() {
    const CLOCK_HZ: f64 = 894_886.0;
    const FIELD: f64 = 14_934.0 / CLOCK_HZ;
    assert_note("coco", "10 SOUND 89,15\n", CLOCK_HZ / 3440.0, 60.0 * FIELD);
    assert_note("coco", "10 PLAY \"A\"\n", CLOCK_HZ / 2043.0, 32.0 * FIELD);
    assert_note("mc10", "10 SOUND 89,8\n", CLOCK_HZ / 3716.0, 8.0 * 65_536.0 / CLOCK_HZ);
}

#[test]
fn beep_is_in_tune_and_in_time() {
    assert_note("spectrum", "10 BEEP 1,0\n", 261.63, 1.0);
    assert_note("spectrum", "10 BEEP .25,21\n", 880.0, 0.25);
}

/// The data sheet's formula: the register times the clock, over 2 to the 24th.
#[test]
fn the_sid_is_in_tune() {
    let listing = "10 S=54272:POKE S+24,15:POKE S+6,240:POKE S+1,29:POKE S,69\n\
                   20 TI$=\"000000\":POKE S+4,17:WAIT 162,64:POKE S+4,16:WAIT 162,128\n";
    assert_note("c64", listing, 7493.0 * 985_248.0 / 16_777_216.0, 64.0 / 60.0);
}

#[test]
fn the_file_is_as_long_as_the_run() {
    for machine in machines_with_screens() {
        let seconds = record(machine.name(), "10 GOTO 10\n", "--max-seconds 2.5").len() as f64 / SAMPLE_RATE;
        assert!((seconds - 2.5).abs() < 0.02, "{machine}: {seconds}");
    }
}
