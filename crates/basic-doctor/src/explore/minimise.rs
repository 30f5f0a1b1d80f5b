//! Leaves out the keys that an error does not need.

use basic_machines::{Step, Stop};

use super::{FoundError, Target};

/// The seconds of a machine's time that may go into shortening one script.
const MOST_SECONDS: f64 = 600.0;
const MOST_TRIALS: usize = 200;

/// Tries the script without each half, then each quarter, and so on down to single moves.
pub(super) fn shortened(target: Target, found: &FoundError, must_stop: impl Fn() -> bool) -> FoundError {
    let seconds = found.cycle as f64 / basic_machines::spec(target.config.model).clock_hz;
    let mut trials = MOST_TRIALS.min((MOST_SECONDS / seconds) as usize);
    let (mut best, mut length) = (found.clone(), found.moves.len());
    while length > 0 {
        let mut end = best.moves.len();
        while end >= length && trials > 0 && !must_stop() {
            trials -= 1;
            let moves = [&best.moves[..end - length], &best.moves[end..]].concat();
            best = replayed(target, &best, moves).unwrap_or(best);
            end -= length;
        }
        length /= 2;
    }
    best
}

/// The same error as those moves reach it, if they still do, and at most a second later.
fn replayed(target: Target, found: &FoundError, moves: Vec<String>) -> Option<FoundError> {
    let mut game = target.start(found.seed).ok()?;
    game.play(moves.concat());
    match game.run(found.cycle + game.cycles(1.0), Step::Never) {
        Stop::Ready(Some(fault)) if found.is_of(&fault) => {
            Some(FoundError { fault: *fault, seed: found.seed, moves, cycle: game.machine.now() })
        }
        _ => None,
    }
}
