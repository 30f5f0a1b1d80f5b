//! Plays a program over and over, to find the errors that lie on its rare paths.
//!
//! The `player` draws its replies from the `clues` in the program's text. A `game` that adds to the `coverage` is kept
//! as it stands, and later games fork from there. All input goes through a key script, so any game can be replayed.

mod clues;
mod coverage;
mod dice;
mod game;
mod player;
mod replay;

use basic_machines::{Awaiting, Config, ConfigError, Fault, KeyScript, LoadError, Step, Stop};
use basic_media::File;
use basic_syntax::{Dialect, Program};
use basic_vm::Frame;

use self::clues::{Clues, Listening};
use self::coverage::{Coverage, Novelty, Trail};
use self::dice::Dice;
use self::game::Game;
use self::player::{Player, Prompt, Wants};

/// The games that are kept to fork from. Each holds a whole machine.
const MOST_KEPT: usize = 600;
/// One game in this many starts from the beginning, with another seed.
const FRESH_GAMES: usize = 5;
/// Seeds stay below this, to be easy to copy.
const SEEDS: usize = 100_000;
/// A longer script would not fit on a command line.
const MOST_MOVES: usize = 1500;
/// The seconds between looks at a machine with a screen.
const GLANCE: f64 = KeyScript::PERIOD / 2.0;
/// Effort is counted in lines run. These take about as long as so many.
const MOVE_EFFORT: u64 = 60;
const GLANCE_EFFORT: u64 = 40;
/// The effort that a game may spend on nothing new is this, doubled up to so many times.
const LEAST_PATIENCE: u64 = 2000;
const DOUBLINGS: u32 = 8;
/// A program that asks the same again within this many lines has turned the reply down.
const REFUSAL: u64 = 8;
/// A game that has only gone further starts out as stale as one with something new is after so many forks.
const STALENESS_OF_A_COUNT: u32 = 20;
/// A line that may or may not be reading the keyboard gets a key at one look in so many.
const LOOKS_FOR_A_KEY: usize = 4;

/// A program and the machine that it is to be played on.
#[derive(Clone, Copy)]
pub struct Venue<'a> {
    /// Its BASIC.
    pub dialect: &'static Dialect,
    /// The program.
    pub program: &'a Program,
    /// The machine. Its seed decides all that the explorer does; with none, every game starts as at power-on.
    pub config: &'a Config,
    /// The files that the program can load.
    pub files: &'a [File],
}

/// Why a program cannot be started.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum StartError {
    /// There is no such machine.
    #[error(transparent)]
    Config(#[from] ConfigError),
    /// The machine cannot take the program.
    #[error(transparent)]
    Load(#[from] LoadError),
}

/// An error that a game ran into, and how to get there again.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Discovery {
    /// The error.
    pub fault: Fault,
    /// The seed of the machine.
    pub seed: Option<u64>,
    /// The pieces of the key script.
    moves: Vec<String>,
    /// The cycle at which it came.
    cycle: u64,
}

/// Plays one program, a game at a time. The same venue gives the same games.
pub struct Explorer<'a> {
    venue: Venue<'a>,
    clues: Clues,
    coverage: Coverage,
    player: Player,
    dice: Dice,
    /// The first game, as it starts.
    opening: Game,
    kept: Vec<Kept>,
    discoveries: Vec<Discovery>,
    games: u64,
    is_exhausted: bool,
}

/// A game that has found something new.
struct Kept {
    game: Game,
    trail: Trail,
    /// It grows with each fork that finds nothing, and the least stale is forked first.
    staleness: u32,
}

/// What a game has done since its last move.
#[derive(Default)]
struct Turn {
    /// The prompt that was answered, and how many in a row have been with no line between them.
    prompt: Option<(Prompt, usize)>,
    lines: u64,
    novelty: Novelty,
    /// The keenest listening since the last look, and the position of its line.
    heard: (Listening, usize),
}

impl Venue<'_> {
    fn start(&self, seed: Option<u64>) -> Result<Game, StartError> {
        let mut config = self.config.clone();
        config.seed = seed;
        let mut machine = basic_machines::build(&config)?;
        machine.load(self.program)?;
        Ok(Game::new(machine, seed, self.files))
    }
}

impl Discovery {
    /// The keys that lead to it, as a [`KeyScript`].
    pub fn keys(&self) -> String {
        self.moves.concat()
    }

    /// The same error by as few keys as a little more play can find, unless `must_stop` cuts that short.
    pub fn shortened(&self, venue: Venue, must_stop: impl Fn() -> bool) -> Self {
        replay::shortened(venue, self, must_stop)
    }

    fn is_of(&self, fault: &Fault) -> bool {
        let line = |fault: &Fault| fault.place.map(|place| place.line);
        self.fault.message == fault.message && line(&self.fault) == line(fault)
    }
}

impl<'a> Explorer<'a> {
    /// Reads the program for clues.
    ///
    /// # Errors
    /// If it cannot be started on that machine.
    pub fn new(venue: Venue<'a>) -> Result<Self, StartError> {
        Ok(Self {
            opening: venue.start(venue.config.seed)?,
            clues: Clues::gather(venue.dialect, venue.program),
            coverage: Coverage::new(venue.program),
            player: Player::new(venue.dialect),
            dice: Dice::new(venue.config.seed.unwrap_or_default()),
            kept: Vec::new(),
            discoveries: Vec::new(),
            games: 0,
            is_exhausted: false,
            venue,
        })
    }

    /// Plays one game, until it ends, stops finding anything new, or `must_stop` says so.
    pub fn play(&mut self, must_stop: impl Fn() -> bool) {
        let parent = (!self.kept.is_empty() && !self.dice.one_in(FRESH_GAMES)).then(|| self.promising());
        let (game, trail) = match parent {
            Some(at) => {
                self.kept[at].staleness += 1;
                (self.kept[at].game.clone(), self.kept[at].trail.clone())
            }
            None => (self.fresh_game(), self.coverage.trail()),
        };
        self.games += 1;
        self.player.change_mood(&mut self.dice);
        // Each doubling is half as likely as the last, so that all get the same share of the time.
        let patience = LEAST_PATIENCE << self.dice.below(1 << DOUBLINGS).trailing_zeros().min(DOUBLINGS);
        self.play_on(game, trail, patience, must_stop);
    }

    /// How many games have been played.
    pub fn games(&self) -> u64 {
        self.games
    }

    /// Whether the program has ended with no use for input or chance, so that every game would be the same.
    pub fn is_exhausted(&self) -> bool {
        self.is_exhausted
    }

    /// The distinct errors, in the order in which they were found.
    pub fn discoveries(&self) -> &[Discovery] {
        &self.discoveries
    }

    /// The number of each line that holds more than remarks and DATA, and whether any game has reached it.
    pub fn lines(&self) -> impl Iterator<Item = (u16, bool)> {
        let acting = self.venue.program.lines.iter().zip(&self.clues.lines).filter(|(_, facts)| facts.acts);
        acting.map(|(line, _)| (line.number, self.coverage.has_reached(line.number)))
    }

    fn fresh_game(&mut self) -> Game {
        let varies = self.games > 0 && self.clues.is_random && self.venue.config.seed.is_some();
        let reseeded = varies.then(|| self.venue.start(Some(self.dice.below(SEEDS) as u64)).ok()).flatten();
        reseeded.unwrap_or_else(|| self.opening.clone())
    }

    /// The least stale of a few.
    fn promising(&mut self) -> usize {
        let few = [(); 3].map(|()| self.dice.below(self.kept.len()));
        few.into_iter().min_by_key(|&at| self.kept[at].staleness).unwrap_or_default()
    }

    fn keep(&mut self, game: &Game, trail: &Trail, novelty: Novelty) {
        let staleness = match novelty {
            Novelty::None => return,
            Novelty::Count => STALENESS_OF_A_COUNT,
            Novelty::Step | Novelty::Line => 0,
        };
        if self.kept.len() == MOST_KEPT {
            let stalest = (0..MOST_KEPT).max_by_key(|&at| self.kept[at].staleness).unwrap_or_default();
            self.kept.swap_remove(stalest);
        }
        self.kept.push(Kept { game: game.clone(), trail: trail.clone(), staleness });
    }

    fn play_on(&mut self, mut game: Game, mut trail: Trail, patience: u64, must_stop: impl Fn() -> bool) {
        let (mut turn, mut effort, glance) = (Turn::default(), 0, game.cycles(GLANCE));
        let mut until = game.machine.now() + glance;
        while effort < patience && game.moves.len() < MOST_MOVES {
            match game.run(until, Step::Line) {
                Stop::Line(number) => {
                    (effort, turn.lines) = (effort + 1, turn.lines + 1);
                    let Some(line) = self.coverage.position(number) else { continue };
                    let novelty = self.coverage.visit(&mut trail, line);
                    effort = if novelty == Novelty::None { effort } else { 0 };
                    turn.novelty = turn.novelty.max(novelty);
                    turn.heard = turn.heard.max((self.clues.lines[line].listening, line));
                }
                Stop::Ready(fault) => return self.finish(game, fault),
                Stop::Time if must_stop() => break,
                stop => {
                    effort += GLANCE_EFFORT;
                    let is_free = stop == Stop::Starved || game.times_keys() && game.machine.now() >= game.typed_by();
                    if let Some(prompt) = is_free.then(|| self.prompt(&game, &trail, &mut turn)).flatten() {
                        self.keep(&game, &trail, turn.novelty);
                        turn = self.make_move(&mut game, prompt, turn);
                        effort += MOVE_EFFORT;
                    }
                    until = game.machine.now() + glance;
                }
            }
        }
        self.keep(&game, &trail, turn.novelty);
    }

    /// What the program is asking, if it is. With it goes the number of answers that the statement has had.
    fn prompt(&mut self, game: &Game, trail: &Trail, turn: &mut Turn) -> Option<(Prompt, usize)> {
        let basic = game.machine.basic();
        let place = basic.place();
        let present = place.and_then(|place| self.coverage.position(place.line)).unwrap_or(trail.line);
        let heard = std::mem::take(&mut turn.heard).max((self.clues.lines.get(present)?.listening, present));
        let (line, wants) = match (game.machine.awaiting(), heard) {
            (Awaiting::Answer, _) => (present, Wants::Line),
            (Awaiting::Key, _) => (present, Wants::Key(Listening::Surely)),
            (_, (Listening::Surely, line)) => (line, Wants::Key(Listening::Surely)),
            (_, (Listening::Perhaps, line)) if self.dice.one_in(LOOKS_FOR_A_KEY) => {
                (line, Wants::Key(Listening::Perhaps))
            }
            _ => return None,
        };
        let offset = place.filter(|_| line == present).map_or(usize::MAX, |place| place.offset.into());
        let questions = &self.clues.lines[line].questions;
        let question = questions.iter().rfind(|question| question.offset <= offset).or(questions.first());
        let mut fields = question.map(|question| question.fields.clone()).unwrap_or_default();
        let is_same_statement = |(prompt, _): &&(Prompt, usize)| turn.lines == 0 && prompt.origins[0] == line;
        let answered = turn.prompt.as_ref().filter(is_same_statement).map_or(0, |(_, answered)| answered + 1);
        if !fields.is_empty() && (wants != Wants::Line || self.venue.dialect.behaviour.inputs_singly) {
            fields = vec![fields.swap_remove(answered % fields.len())];
        }
        let caller = basic.frames().into_iter().find_map(|frame| match frame {
            Frame::Gosub(place) => self.coverage.position(place.line),
            Frame::For { .. } => None,
        });
        Some((Prompt { origins: [line].into_iter().chain(caller).collect(), fields, wants }, answered))
    }

    fn make_move(&mut self, game: &mut Game, (prompt, answered): (Prompt, usize), last: Turn) -> Turn {
        let mut is_again = false;
        if let Some((earlier, _)) = &last.prompt {
            is_again = *earlier == prompt && (last.lines < REFUSAL || prompt.wants != Wants::Line);
            if !is_again || last.novelty >= Novelty::Step {
                self.player.learn(earlier, &mut self.dice);
            }
        }
        let is_refusal = is_again && prompt.wants == Wants::Line;
        game.press(&self.player.reply(&prompt, is_refusal, game, &self.clues, &mut self.dice));
        Turn { prompt: Some((prompt, answered)), ..Turn::default() }
    }

    fn finish(&mut self, game: Game, fault: Option<Box<Fault>>) {
        let is_deaf = self.clues.lines.iter().all(|line| line.listening == Listening::No);
        self.is_exhausted |= is_deaf && game.moves.is_empty() && !self.clues.is_random;
        let Some(fault) = fault else { return };
        let found = Discovery { fault: *fault, seed: game.seed, cycle: game.machine.now(), moves: game.moves };
        match self.discoveries.iter_mut().find(|known| known.is_of(&found.fault)) {
            Some(known) if found.moves.len() < known.moves.len() => *known = found,
            Some(_) => {}
            None => self.discoveries.push(found),
        }
    }
}
