//! Leaves out the keys that an error does not need.

use basic_machines::{Step, Stop};

use super::{Discovery, Venue};

/// The seconds of a machine's time that may go into shortening one script.
const MOST_SECONDS: f64 = 600.0;
const MOST_TRIALS: usize = 200;

/// Tries the script without each half, then each quarter, and so on down to single moves.
pub(super) fn shortened(venue: Venue, discovery: &Discovery, must_stop: impl Fn() -> bool) -> Discovery {
    let seconds = discovery.cycle as f64 / basic_machines::spec(venue.config.model).clock_hz;
    let mut trials = MOST_TRIALS.min((MOST_SECONDS / seconds) as usize);
    let (mut best, mut length) = (discovery.clone(), discovery.moves.len());
    while length > 0 {
        let mut end = best.moves.len();
        while end >= length && trials > 0 && !must_stop() {
            trials -= 1;
            let moves = [&best.moves[..end - length], &best.moves[end..]].concat();
            best = replayed(venue, &best, moves).unwrap_or(best);
            end -= length;
        }
        length /= 2;
    }
    best
}

/// The discovery as those moves make it, if they do and no later.
fn replayed(venue: Venue, discovery: &Discovery, moves: Vec<String>) -> Option<Discovery> {
    let mut game = venue.start(discovery.seed).ok()?;
    game.play(moves.concat());
    match game.run(discovery.cycle + game.cycles(1.0), Step::Never) {
        Stop::Ready(Some(fault)) if discovery.is_of(&fault) => {
            Some(Discovery { fault: *fault, seed: discovery.seed, moves, cycle: game.machine.now() })
        }
        _ => None,
    }
}
