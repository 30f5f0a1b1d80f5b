//! The joysticks. The ROM measures an axis by comparing it with the six-bit converter, a bit at a time.

use basic_vm::microsoft::Error;

use super::layout::JOYSTICK_AXES;
use super::{Firmware, costs};
use crate::tandy::Arguments;

const BITS: u32 = 6;
/// The ROM measures an axis up to this often, until it gets the last call's value. One that has moved takes every try.
const TRIES: u64 = 10;

impl Firmware<'_> {
    /// From 0 to 63: across and down on the right joystick, then on the left.
    pub(super) fn joystick_axis(&mut self, axis: u8) -> u8 {
        let stick = self.sense_keys().joysticks[usize::from(axis / 2)];
        match if axis.is_multiple_of(2) { (stick.left, stick.right) } else { (stick.up, stick.down) } {
            (true, false) => 0,
            (false, true) => 63,
            _ => 32,
        }
    }

    /// Measures all four axes.
    pub(super) fn measure_joysticks(&mut self) {
        let own = self.board.edition.own_costs;
        self.charge(own.measure_axes);
        if self.board.edition.mutes_for_joysticks {
            self.enable_sound(false);
        }
        for axis in (0..4).rev() {
            let position = self.joystick_axis(axis);
            let before = std::mem::replace(&mut self.basic.ram[JOYSTICK_AXES + u16::from(axis)], position);
            let measurement = own.measurement + own.lower_guess * u64::from(BITS - position.count_ones());
            self.charge(own.axis + costs::RAISE_SELECT_LINE * u64::from(axis.count_ones()));
            self.charge(if before == position { measurement } else { (measurement + own.count_try) * TRIES });
            self.board.select(axis);
            self.board.converter.data = (position | 1) << 2 | 2;
        }
    }

    pub(super) fn joystk(&mut self, mut arguments: Arguments) -> Result<(), Error> {
        let axis = self.byte_up_to(&mut arguments, 3, "JOYSTK takes an axis from 0 to 3")?;
        if axis == 0 {
            self.measure_joysticks();
        }
        self.basic.set_integer(self.basic.ram[JOYSTICK_AXES + u16::from(axis)].into());
        Ok(())
    }
}
