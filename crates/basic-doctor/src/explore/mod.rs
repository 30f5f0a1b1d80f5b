//! Plays a program over and over, to find the errors that lie on its rare paths.
//!
//! It is a coverage-guided fuzzer. The `generator` draws its input from the `clues` in the program's text. A `game` that
//! adds to the `coverage` joins the corpus as it stands, and later games fork from there.
//! All input goes through a key script, so any game can be replayed.

mod clues;
mod coverage;
mod game;
mod generator;
mod minimise;
mod random;

use basic_machines::{Awaiting, Config, ConfigError, Fault, KeyScript, LoadError, Step, Stop};
use basic_media::File;
use basic_syntax::{Dialect, Program};
use basic_vm::Frame;

use self::clues::{Clues, Polling};
use self::coverage::{Coverage, GameCoverage, Novelty};
use self::game::Game;
use self::generator::{Generator, Prompt, Wants};
use self::random::Random;

/// The most games that are kept to fork from. Each holds a whole machine, so this bounds the memory.
const CORPUS_SIZE: usize = 600;
/// One game in this many starts from the beginning, with another seed.
const FRESH_GAMES: usize = 5;
/// Seeds stay below this, to be easy to copy.
const SEEDS: usize = 100_000;
/// The most moves in a game, so that the key script that repeats it fits on a command line.
const MOST_MOVES: usize = 1500;
/// The seconds between checks of whether a machine with a screen wants a key.
const CHECK_INTERVAL: f64 = KeyScript::PERIOD / 2.0;
/// Effort is counted in lines run. A move and a check take the host about as long as this many lines.
const MOVE_EFFORT: u64 = 60;
const CHECK_EFFORT: u64 = 40;
/// A game is given up when it has spent its budget of effort with no new coverage. The budget is the least one, doubled
/// a random number of times up to `DOUBLINGS`.
const LEAST_BUDGET: u64 = 2000;
const DOUBLINGS: u32 = 8;
/// A program that asks the same again within this many lines has turned the reply down.
const REFUSAL_LINES: u64 = 8;
/// The staleness that a game starts with if it only ran some line more often, so that games with new lines go first.
const STALENESS_OF_A_COUNT: u32 = 20;
/// A line that may or may not be reading the keyboard gets a key at one check in this many.
const CHECKS_PER_KEY: usize = 4;

/// A program and the machine that it is to be played on.
#[derive(Clone, Copy)]
pub struct Target<'a> {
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
pub struct FoundError {
    /// The error.
    pub fault: Fault,
    /// The seed of the machine.
    pub seed: Option<u64>,
    /// The pieces of the key script.
    moves: Vec<String>,
    /// The cycle at which it came.
    cycle: u64,
}

/// Plays one program, a game at a time. The same target gives the same games.
pub struct Explorer<'a> {
    target: Target<'a>,
    clues: Clues,
    coverage: Coverage,
    generator: Generator,
    random: Random,
    /// The first game, as it starts.
    first_game: Game,
    corpus: Vec<CorpusEntry>,
    errors: Vec<FoundError>,
    games: u64,
    is_exhausted: bool,
}

/// A game that added to the coverage, kept to fork from.
struct CorpusEntry {
    game: Game,
    visits: GameCoverage,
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
    /// The surest polling of the keyboard since the last check, and the position of its line.
    polled: (Polling, usize),
}

impl Target<'_> {
    fn start(&self, seed: Option<u64>) -> Result<Game, StartError> {
        let mut config = self.config.clone();
        config.seed = seed;
        let mut machine = basic_machines::build(&config)?;
        machine.load(self.program)?;
        Ok(Game::new(machine, seed, self.files))
    }
}

impl FoundError {
    /// The keys that lead to it, as a [`KeyScript`].
    pub fn keys(&self) -> String {
        self.moves.concat()
    }

    /// The same error by as few keys as a little more play can find, unless `must_stop` cuts that short.
    pub fn shortened(&self, target: Target, must_stop: impl Fn() -> bool) -> Self {
        minimise::shortened(target, self, must_stop)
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
    pub fn new(target: Target<'a>) -> Result<Self, StartError> {
        Ok(Self {
            first_game: target.start(target.config.seed)?,
            clues: Clues::gather(target.dialect, target.program),
            coverage: Coverage::new(target.program),
            generator: Generator::new(target.dialect),
            random: Random::new(target.config.seed.unwrap_or_default()),
            corpus: Vec::new(),
            errors: Vec::new(),
            games: 0,
            is_exhausted: false,
            target,
        })
    }

    /// Plays one game, until it ends, stops finding anything new, or `must_stop` says so.
    pub fn play(&mut self, must_stop: impl Fn() -> bool) {
        let parent = (!self.corpus.is_empty() && !self.random.one_in(FRESH_GAMES)).then(|| self.choose_parent());
        let (game, visits) = match parent {
            Some(at) => {
                self.corpus[at].staleness += 1;
                (self.corpus[at].game.clone(), self.corpus[at].visits.clone())
            }
            None => (self.fresh_game(), self.coverage.new_game()),
        };
        self.games += 1;
        self.generator.vary_strategy(&mut self.random);
        // Each doubling is half as likely as the last, so that all get the same share of the time.
        let budget = LEAST_BUDGET << self.random.below(1 << DOUBLINGS).trailing_zeros().min(DOUBLINGS);
        self.play_on(game, visits, budget, must_stop);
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
    pub fn errors(&self) -> &[FoundError] {
        &self.errors
    }

    /// The number of each line that holds more than remarks and DATA, and whether any game has reached it.
    pub fn lines(&self) -> impl Iterator<Item = (u16, bool)> {
        let acting = self.target.program.lines.iter().zip(&self.clues.lines).filter(|(_, facts)| facts.acts);
        acting.map(|(line, _)| (line.number, self.coverage.has_reached(line.number)))
    }

    fn fresh_game(&mut self) -> Game {
        let varies = self.games > 0 && self.clues.is_random && self.target.config.seed.is_some();
        let reseeded = varies.then(|| self.target.start(Some(self.random.below(SEEDS) as u64)).ok()).flatten();
        reseeded.unwrap_or_else(|| self.first_game.clone())
    }

    /// Picks a game to fork: the least stale of three, so that stale ones still get a turn.
    fn choose_parent(&mut self) -> usize {
        let few = [(); 3].map(|()| self.random.below(self.corpus.len()));
        few.into_iter().min_by_key(|&at| self.corpus[at].staleness).unwrap_or_default()
    }

    fn keep(&mut self, game: &Game, visits: &GameCoverage, novelty: Novelty) {
        let staleness = match novelty {
            Novelty::None => return,
            Novelty::Count => STALENESS_OF_A_COUNT,
            Novelty::Step | Novelty::Line => 0,
        };
        if self.corpus.len() == CORPUS_SIZE {
            let stalest = (0..CORPUS_SIZE).max_by_key(|&at| self.corpus[at].staleness).unwrap_or_default();
            self.corpus.swap_remove(stalest);
        }
        self.corpus.push(CorpusEntry { game: game.clone(), visits: visits.clone(), staleness });
    }

    fn play_on(&mut self, mut game: Game, mut visits: GameCoverage, budget: u64, must_stop: impl Fn() -> bool) {
        let (mut turn, mut effort, interval) = (Turn::default(), 0, game.cycles(CHECK_INTERVAL));
        let mut until = game.machine.now() + interval;
        while effort < budget && game.moves.len() < MOST_MOVES {
            match game.run(until, Step::Line) {
                Stop::Line(number) => {
                    (effort, turn.lines) = (effort + 1, turn.lines + 1);
                    let Some(line) = self.coverage.position(number) else { continue };
                    let novelty = self.coverage.visit(&mut visits, line);
                    effort = if novelty == Novelty::None { effort } else { 0 };
                    turn.novelty = turn.novelty.max(novelty);
                    turn.polled = turn.polled.max((self.clues.lines[line].polling, line));
                }
                Stop::Ready(fault) => return self.finish(game, fault),
                Stop::Time if must_stop() => break,
                stop => {
                    effort += CHECK_EFFORT;
                    let is_free = stop == Stop::Starved
                        || game.machine.polls_keys()
                        || game.times_keys() && game.machine.now() >= game.typed_by();
                    if let Some(prompt) = is_free.then(|| self.prompt(&game, &visits, &mut turn)).flatten() {
                        self.keep(&game, &visits, turn.novelty);
                        turn = self.make_move(&mut game, prompt, turn);
                        effort += MOVE_EFFORT;
                    }
                    until = game.machine.now() + interval;
                }
            }
        }
        self.keep(&game, &visits, turn.novelty);
    }

    /// What the program is asking, if it is. With it goes the number of answers that the statement has had.
    fn prompt(&mut self, game: &Game, visits: &GameCoverage, turn: &mut Turn) -> Option<(Prompt, usize)> {
        let basic = game.machine.basic();
        let place = basic.place();
        let present = place.and_then(|place| self.coverage.position(place.line)).unwrap_or(visits.line);
        let polled = std::mem::take(&mut turn.polled).max((self.clues.lines.get(present)?.polling, present));
        let (line, wants) = match (game.machine.awaiting(), polled) {
            (Awaiting::Answer, _) => (present, Wants::Line),
            (Awaiting::Key, _) => (present, Wants::Key(Polling::Surely)),
            (_, (Polling::Surely, line)) => (line, Wants::Key(Polling::Surely)),
            (_, (Polling::Perhaps, line)) if self.random.one_in(CHECKS_PER_KEY) => (line, Wants::Key(Polling::Perhaps)),
            _ => return None,
        };
        let offset = place.filter(|_| line == present).map_or(usize::MAX, |place| place.offset.into());
        let questions = &self.clues.lines[line].questions;
        let question = questions.iter().rfind(|question| question.offset <= offset).or(questions.first());
        let mut fields = question.map(|question| question.fields.clone()).unwrap_or_default();
        let is_same_statement = |(prompt, _): &&(Prompt, usize)| turn.lines == 0 && prompt.origins[0] == line;
        let answered = turn.prompt.as_ref().filter(is_same_statement).map_or(0, |(_, answered)| answered + 1);
        if !fields.is_empty() && (wants != Wants::Line || self.target.dialect.behaviour.inputs_singly) {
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
            is_again = *earlier == prompt && (last.lines < REFUSAL_LINES || prompt.wants != Wants::Line);
            if !is_again || last.novelty >= Novelty::Step {
                self.generator.learn(earlier, &mut self.random);
            }
        }
        let is_refusal = is_again && prompt.wants == Wants::Line;
        game.press(&self.generator.reply(&prompt, is_refusal, game, &self.clues, &mut self.random));
        Turn { prompt: Some((prompt, answered)), ..Turn::default() }
    }

    fn finish(&mut self, game: Game, fault: Option<Box<Fault>>) {
        let never_polls = self.clues.lines.iter().all(|line| line.polling == Polling::No);
        self.is_exhausted |= never_polls && game.moves.is_empty() && !self.clues.is_random;
        let Some(fault) = fault else { return };
        let found = FoundError { fault: *fault, seed: game.seed, cycle: game.machine.now(), moves: game.moves };
        match self.errors.iter_mut().find(|known| known.is_of(&found.fault)) {
            Some(known) if found.moves.len() < known.moves.len() => *known = found,
            Some(_) => {}
            None => self.errors.push(found),
        }
    }
}
