//! Pitch and length, measured in what the speaker is sent.

use basic_machines::Model;

use super::CLOCK_HZ;
use crate::bench::Bench;

const FIELD: f64 = 14_934.0 / CLOCK_HZ;

/// The times at which the speaker reaches its highest level, in seconds.
fn crests(model: Model, statement: &str) -> Vec<f64> {
    let mut bench = Bench::new(model, &format!("10 {statement}"));
    bench.output();
    let changes = bench.host.sound.unwrap();
    let highest = changes.iter().map(|change| change.1).fold(f32::MIN, f32::max);
    changes.iter().filter(|change| change.1 == highest).map(|change| change.0 as f64 / CLOCK_HZ).collect()
}

fn assert_tone(model: Model, statement: &str, hertz: f64, seconds: f64) {
    let crests = crests(model, statement);
    // An interrupt lengthens the wave that it falls in.
    let mut waves: Vec<f64> = crests.windows(2).map(|pair| pair[1] - pair[0]).collect();
    waves.sort_by(f64::total_cmp);
    let (pitch, length) = (1.0 / waves[0], crests[crests.len() - 1] - crests[0]);
    assert!((pitch / hertz - 1.0).abs() < 0.0001, "{statement} is at {pitch} Hz, not {hertz}");
    assert!((length - seconds).abs() < FIELD + 1.0 / hertz, "{statement} lasts {length} s, not {seconds}");
}

// The cycles in a wave are those between the ROM's writes to the speaker, in `oracle --instructions`.

#[test]
fn sound_on_the_coco() {
    for (pitch, wave) in [(1, 5200.0), (89, 3440.0), (255, 120.0)] {
        assert_tone(Model::Coco, &format!("SOUND {pitch},15"), CLOCK_HZ / wave, 60.0 * FIELD);
    }
}

#[test]
fn sound_on_the_mc10() {
    for (pitch, wave) in [(1, 5652.0), (89, 3716.0), (255, 64.0)] {
        assert_tone(Model::Mc10, &format!("SOUND {pitch},4"), CLOCK_HZ / wave, 4.0 * 65_536.0 / CLOCK_HZ);
    }
}

#[test]
fn play_keeps_pitch_and_time() {
    for (tune, wave, fields) in [("O1L1C", 13_675.0, 128.0), ("A", 2043.0, 32.0), ("T1L4.O5B", 463.0, 96.0)] {
        assert_tone(Model::Coco, &format!("PLAY \"{tune}\""), CLOCK_HZ / wave, fields * FIELD);
    }
}

#[test]
fn the_speed_poke_raises_a_tone_by_an_octave_and_leaves_its_length() {
    let [usual, fast] = ["SOUND 89,15", "POKE 65495,0:SOUND 89,15"].map(|statement| crests(Model::Coco, statement));
    assert!((fast.len() as f64 / usual.len() as f64 - 2.0).abs() < 0.04, "{} waves for {}", fast.len(), usual.len());
    assert!((fast[fast.len() - 1] - fast[0] - 60.0 * FIELD).abs() < FIELD);
}

#[test]
fn volume_sets_the_swing() {
    let swing = |volume: u8| {
        let mut bench = Bench::new(Model::Coco, &format!("10 PLAY \"V{volume}C\""));
        bench.output();
        bench.host.sound.unwrap().iter().map(|change| change.1).fold(0.0, f32::max)
    };
    assert!((swing(30) / swing(10) - 3.0).abs() < 0.01);
}
