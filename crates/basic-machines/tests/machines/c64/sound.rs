//! Pitches and envelope times, measured in the sound. The figures are those of the SID's data sheet.

use basic_machines::{Config, Model};

use super::configured;

const SAMPLES_IN_A_SECOND: usize = 20_000;

/// Plays the first voice's triangle wave, from the second that it is gated on.
fn play(config: &Config, frequency: u16, envelope: [u8; 2], then: &str) -> Vec<f32> {
    let ([low, high], [attack_decay, sustain_release]) = (frequency.to_le_bytes(), envelope);
    let mut bench = configured(
        config,
        &format!(
            "10 S=54272:POKE S+24,15:POKE S,{low}:POKE S+1,{high}:POKE S+5,{attack_decay}:POKE S+6,{sustain_release}
         20 WAIT 162,32:POKE S+4,17:{then}"
        ),
    );
    bench.host.sound = Some(Vec::new());
    let cycles_in_a_sample = bench.wait(4.0).machine.spec().clock_hz / SAMPLES_IN_A_SECOND as f64;
    let changes = bench.host.sound.unwrap();
    let level_at = |sample: usize| {
        let passed = changes.partition_point(|&(time, _)| time as f64 <= sample as f64 * cycles_in_a_sample);
        changes[..passed].last().map_or(0.0, |&(_, level)| level)
    };
    (SAMPLES_IN_A_SECOND / 2..SAMPLES_IN_A_SECOND * 7 / 2).map(level_at).collect()
}

/// The height of the wave in each 5 ms.
fn loudness(samples: &[f32]) -> Vec<f32> {
    let height =
        |wave: &[f32]| wave.iter().copied().fold(f32::MIN, f32::max) - wave.iter().copied().fold(f32::MAX, f32::min);
    samples.chunks(SAMPLES_IN_A_SECOND / 200).map(height).collect()
}

/// When, in milliseconds, the sound first and last has a share of its greatest loudness.
fn times_above(share: f32, loudness: &[f32]) -> [usize; 2] {
    let is_loud = |&height: &f32| height > share * loudness.iter().copied().fold(0.0, f32::max);
    [loudness.iter().position(is_loud), loudness.iter().rposition(is_loud)].map(|place| 5 * place.unwrap())
}

#[test]
fn concert_a_is_in_tune_on_both_clocks() {
    for (ntsc, frequency) in [(false, 7493), (true, 7218)] {
        let mut config = Config::new(Model::C64);
        config.ntsc = ntsc;
        let samples = play(&config, frequency, [0, 0xF0], "");
        let second = &samples[SAMPLES_IN_A_SECOND..2 * SAMPLES_IN_A_SECOND];
        let middle = second.iter().sum::<f32>() / second.len() as f32;
        let waves = second.windows(2).filter(|pair| pair[0] < middle && pair[1] >= middle).count();
        assert!((439..=441).contains(&waves), "{waves} Hz");
    }
}

#[test]
fn attack_10_rises_evenly_for_half_a_second() {
    let loudness = loudness(&play(&Config::new(Model::C64), 7493, [0xA0, 0xF0], ""));
    let [tenth, half, nine_tenths] = [0.1, 0.5, 0.9].map(|share| times_above(share, &loudness)[0]);
    assert!((half - tenth).abs_diff(200) <= 10 && (nine_tenths - half).abs_diff(200) <= 10, "{tenth} {half}");
}

#[test]
fn decay_and_release_10_last_a_second_and_a_half() {
    for (envelope, then) in [([0x0A, 0x00], ""), ([0x00, 0xFA], "WAIT 162,64:POKE S+4,16")] {
        let loudness = loudness(&play(&Config::new(Model::C64), 7493, envelope, then));
        let [start, end] = [0.97, 0.003].map(|share| times_above(share, &loudness)[1]);
        assert!((end - start).abs_diff(1500) <= 60, "{start} to {end} ms");
    }
}

#[test]
fn sustain_holds_its_share_of_the_peak() {
    let loudness = loudness(&play(&Config::new(Model::C64), 7493, [0x99, 0x50], ""));
    let share = loudness.last().unwrap() / loudness.iter().copied().fold(0.0, f32::max);
    assert!((share - 5.0 / 15.0).abs() < 0.02, "{share}");
}
