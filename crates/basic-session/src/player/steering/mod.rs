//! Makes the arrows and Tab steer and fire, whatever keys or joystick a game reads.

mod layouts;
mod survey;

use std::fmt;
use std::str::FromStr;

use basic_machines::{Input, Joystick, Key};

use crate::session::Session;

/// The PC's keys for up, down, left, right and fire. Every array of five here is in this order.
const CONTROLS: [Key; 5] = [Key::Up, Key::Down, Key::Left, Key::Right, Key::Tab];
/// The least and the most emulated seconds for which a survey holds. It doubles each time that it finds the same.
const SURVEY_LIFE: (f64, f64) = (0.7, 12.0);
/// The emulated seconds from the start, or from a key that may have begun a game, to a survey that nobody asked for.
const SETTLING: f64 = 1.5;
/// After this many unasked surveys that find no controls, there are no more until an arrow is pressed.
const MOST_UNASKED_SURVEYS: u8 = 8;

/// What the arrows and Tab are to the machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arrows {
    /// Its own cursor keys.
    Cursor,
    /// This joystick, from 0.
    Joystick(u8),
    /// These keys, for up, down, left, right and fire. Where there is none the PC's key keeps its usual meaning.
    Keys([Option<Key>; 5]),
}

impl FromStr for Arrows {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let text = text.to_ascii_lowercase();
        if text == "cursor" {
            return Ok(Self::Cursor);
        }
        let keys: Vec<Key> = text.chars().map(Key::Symbol).collect();
        if (4..=5).contains(&keys.len()) && text.bytes().all(|byte| byte.is_ascii_graphic() || byte == b' ') {
            return Ok(Self::Keys(std::array::from_fn(|index| keys.get(index).copied())));
        }
        Err("give the keys for up, down, left, right and perhaps fire, such as QAOP or QAOPM; or cursor")
    }
}

impl fmt::Display for Arrows {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Cursor => f.write_str("arrows are the cursor keys"),
            Self::Joystick(number) => write!(f, "arrows and Tab are joystick {}", number + 1),
            Self::Keys([directions @ .., fire]) => {
                let directions: Vec<String> = directions.iter().flatten().map(Key::to_string).collect();
                write!(f, "arrows press {}", directions.join(" "))?;
                fire.map_or(Ok(()), |fire| write!(f, ", Tab presses {fire}"))
            }
        }
    }
}

/// Stands between the typist and the machine.
pub struct Steering {
    /// What the user asked for. Without it the program is surveyed.
    choice: Option<Arrows>,
    /// What the arrows are, once that is known.
    pub arrows: Option<Arrows>,
    /// What each control pressed, so that it lets go of the same thing.
    held: [Option<Arrows>; 5],
    /// The emulated second until which the last survey holds.
    surveyed_until: f64,
    survey_life: f64,
    unasked_survey_at: Option<f64>,
    unasked_surveys: u8,
    /// A change that the user has not been told of.
    pub news: Option<String>,
}

impl Steering {
    /// The controls of a program that is at that emulated second, with none held.
    pub fn new(choice: Option<Arrows>, now: f64) -> Self {
        Self {
            choice,
            arrows: choice,
            held: [None; 5],
            surveyed_until: 0.0,
            survey_life: SURVEY_LIFE.0,
            unasked_survey_at: Some(now + SETTLING),
            unasked_surveys: 0,
            news: None,
        }
    }

    /// Forgets what is held, as after a jump in time.
    pub fn let_go(&mut self) {
        (self.held, self.surveyed_until) = ([None; 5], 0.0);
    }

    /// Goes on to the next choice: each joystick, the cursor keys, and then back to finding out.
    pub fn choose_next(&mut self, session: &Session) {
        let joystick =
            |number| Some(if number < session.spec().joysticks { Arrows::Joystick(number) } else { Arrows::Cursor });
        let choice = match self.choice {
            None | Some(Arrows::Keys(_)) => joystick(0),
            Some(Arrows::Joystick(number)) => joystick(number + 1),
            Some(Arrows::Cursor) => None,
        };
        *self = Self::new(choice, session.seconds());
        self.news = Some(choice.map_or("arrows follow what the program reads".into(), |arrows| arrows.to_string()));
    }

    /// Looks for a game's controls before the player needs them, so that they can be named on the screen.
    pub fn look_ahead(&mut self, session: &mut Session) {
        if self.unasked_survey_at.take_if(|at| *at <= session.seconds()).is_some() && !session.is_reading_line() {
            self.unasked_surveys += 1;
            self.survey(session);
        }
    }

    fn survey(&mut self, session: &mut Session) {
        if self.choice.is_some() || session.is_replay() {
            return;
        }
        let releases = session.timeline().releases();
        let found = survey::controls(session.machine(), &releases, self.arrows);
        let is_confirmed = found.is_some() && found == self.arrows;
        self.survey_life = if is_confirmed { SURVEY_LIFE.1.min(2.0 * self.survey_life) } else { SURVEY_LIFE.0 };
        self.surveyed_until = session.seconds() + self.survey_life;
        if let Some(found) = found
            && self.arrows.replace(found).unwrap_or(Arrows::Cursor) != found
        {
            self.unasked_surveys = MOST_UNASKED_SURVEYS;
            self.news = Some(format!("{found} (Shift+F9 changes that)"));
        }
    }

    /// The input as the machine should get it.
    pub fn translate(&mut self, input: Input, session: &mut Session) -> Input {
        let (Input::Press(key) | Input::Release(key)) = input else { return input };
        let is_press = matches!(input, Input::Press(_));
        let Some(control) = CONTROLS.iter().position(|&control| control == key) else {
            if self.unasked_surveys < MOST_UNASKED_SURVEYS {
                self.unasked_survey_at.get_or_insert(session.seconds() + SETTLING);
            }
            return input;
        };
        let arrows = if !is_press {
            self.held[control].take()
        } else if session.is_reading_line() {
            None
        } else {
            if session.seconds() >= self.surveyed_until {
                self.survey(session);
            }
            Some(*self.held[control].insert(self.arrows.unwrap_or(Arrows::Cursor)))
        };
        match arrows {
            Some(stick @ Arrows::Joystick(number)) => {
                Input::Joystick(number, joystick(self.held.map(|it| it == Some(stick))))
            }
            Some(Arrows::Keys(keys)) if is_press => keys[control].map_or(input, Input::Press),
            Some(Arrows::Keys(keys)) => keys[control].map_or(input, Input::Release),
            Some(Arrows::Cursor) | None => input,
        }
    }
}

fn joystick([up, down, left, right, fire]: [bool; 5]) -> Joystick {
    Joystick { up, down, left, right, fire }
}
