//! The options that say how a run is shown.

use basic_machines::Spec;
use basic_session::{Arrows, Speed};
use clap::{Args, ValueEnum, value_parser};

use crate::error::{Error, Result};

// How the run is shown.
#[derive(Args, Clone, Debug)]
#[command(next_help_heading = "Picture, sound and speed")]
pub struct DisplayOptions {
    /// Where to show the screen [default: a window, or failing that the terminal]
    #[arg(long, value_name = "WHERE")]
    display: Option<Display>,
    /// Show nothing while it runs, then print the last screen as text
    #[arg(long, conflicts_with = "display")]
    headless: bool,
    /// Times the original's speed [default: 1 when someone is watching, otherwise max]
    #[arg(long, value_name = "1|N|max", allow_negative_numbers = true)]
    pub(super) speed: Option<Speed>,
    /// Print as slowly as a teletype on a line of this speed, such as 110 (generic)
    #[arg(long, value_name = "RATE", value_parser = baud, allow_negative_numbers = true)]
    pub(super) baud: Option<u32>,
    /// Open the window at this many times the size of the picture
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = value_parser!(u8).range(1..=12), allow_negative_numbers = true)]
    pub(super) scale: u8,
    /// Make the arrows and Tab press these keys for up, down, left, right and fire, such as QAOP, or be the machine's cursor keys [default: whatever the program reads]
    #[arg(long, value_name = "KEYS|cursor", conflicts_with = "joystick", allow_hyphen_values = true)]
    arrows: Option<Arrows>,
    /// Make the arrows this joystick, and Tab its button
    #[arg(long, value_name = "1|2", value_parser = value_parser!(u8).range(1..=2))]
    joystick: Option<u8>,
    /// Start with the sound off
    #[arg(long)]
    pub(super) mute: bool,
    /// Whether even the paper and the last screen are kept off standard output.
    #[arg(skip)]
    pub(super) is_hidden: bool,
}

/// The value of `--display`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Display {
    Window,
    Terminal,
    None,
}

impl DisplayOptions {
    /// Shows nothing at all of the run unless a display was asked for, and says whether that is so.
    pub fn hide_unless_asked(&mut self) -> bool {
        self.is_hidden = self.display().is_none_or(|display| display == Display::None);
        self.headless = self.is_hidden;
        self.is_hidden
    }

    /// The display that was asked for, if any was.
    pub(super) fn display(&self) -> Option<Display> {
        if self.headless { Some(Display::None) } else { self.display }
    }

    /// What the arrows were asked to be.
    pub(super) fn arrows(&self) -> Option<Arrows> {
        self.arrows.or(self.joystick.map(|number| Arrows::Joystick(number - 1)))
    }

    /// Refuses what that machine does not have.
    pub(super) fn check(&self, spec: &Spec) -> Result<()> {
        let model = spec.model;
        if self.baud.is_some() && spec.has_screen() {
            return Err(Error::new(format_args!("--baud paces a teletype, and the {model} machine has a screen")));
        }
        match self.joystick.filter(|&number| number > spec.joysticks) {
            Some(number) => Err(Error::new(format_args!("the {model} machine has no joystick {number}"))),
            None => Ok(()),
        }
    }
}

fn baud(text: &str) -> std::result::Result<u32, &'static str> {
    text.parse().ok().filter(|&rate| rate >= 10).ok_or("give bits a second, from 10 up, such as 110")
}
