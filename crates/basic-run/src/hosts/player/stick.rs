//! The cursor keys and Tab as a joystick.

use basic_machines::{Input, Joystick, Key};

/// Turns presses of those keys into pushes, while it is plugged in.
#[derive(Default)]
pub struct Stick {
    /// Which of the machine's joysticks it is.
    pub number: Option<u8>,
    position: Joystick,
}

impl Stick {
    /// Plugs it in as that joystick, at rest.
    pub fn new(number: Option<u8>) -> Self {
        Self { number, position: Joystick::default() }
    }

    /// The input as the machine should get it.
    pub fn translate(&mut self, input: Input) -> Input {
        let (Some(number), Input::Press(key) | Input::Release(key)) = (self.number, &input) else { return input };
        let switch = match key {
            Key::Up => &mut self.position.up,
            Key::Down => &mut self.position.down,
            Key::Left => &mut self.position.left,
            Key::Right => &mut self.position.right,
            Key::Tab => &mut self.position.fire,
            _ => return input,
        };
        *switch = matches!(input, Input::Press(_));
        Input::Joystick(number, self.position)
    }
}
