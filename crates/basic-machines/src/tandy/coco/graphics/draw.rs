//! `DRAW`.

use basic_syntax::strings::{Amount, Direction, DrawCommand, Offset};
use basic_time::Cycles;
use basic_vm::microsoft::Error;

use super::canvas::Point;
use super::costs;
use crate::tandy::coco::layout::{ANGLE, FOREGROUND, SCALE};
use crate::tandy::coco::script::Script;
use crate::tandy::coco::{Firmware, Task};
use crate::tandy::{Activity, Arguments, out_of_range};

/// The commands that are obeyed before the clock catches up. Strings that call each other by `X` can go on for years.
const COMMANDS_AT_ONCE: usize = 1024;
/// The same limit in work, for a pen that has been poked so far off the screen that each line takes seconds.
const WORK_AT_ONCE: Cycles = Cycles(1 << 26);

/// What `B` and `N` have said about the next move.
#[derive(Clone, Debug, Default)]
pub(crate) struct Prefixes {
    pub is_blank: bool,
    pub comes_back: bool,
}

/// A `DRAW` that has not finished.
#[derive(Clone, Debug)]
pub(crate) struct Drawing {
    pub script: Script,
    pub prefixes: Prefixes,
}

/// How far across and down a direction goes.
fn step(direction: Direction) -> (i16, i16) {
    match direction {
        Direction::Up => (0, -1),
        Direction::Down => (0, 1),
        Direction::Left => (-1, 0),
        Direction::Right => (1, 0),
        Direction::UpRight => (1, -1),
        Direction::DownRight => (1, 1),
        Direction::DownLeft => (-1, 1),
        Direction::UpLeft => (-1, -1),
    }
}

impl Firmware<'_> {
    pub(in crate::tandy::coco) fn draw(&mut self, mut arguments: Arguments) -> Result<(), Error> {
        let mut drawing = Drawing { script: Script::new(arguments.text()?), prefixes: Prefixes::default() };
        self.charge(costs::DRAW);
        self.use_colour_at(FOREGROUND);
        if self.draw_some(&mut drawing)? {
            self.begin(Activity::Task(Task::Draw(drawing)));
        }
        Ok(())
    }

    pub(in crate::tandy::coco) fn resume_draw(&mut self, mut drawing: Drawing) -> Result<(), Error> {
        if self.draw_some(&mut drawing)? {
            self.keep(Task::Draw(drawing));
        }
        Ok(())
    }

    /// Returns whether there is more to draw.
    fn draw_some(&mut self, Drawing { script, prefixes }: &mut Drawing) -> Result<bool, Error> {
        let enough = self.basic.now() + WORK_AT_ONCE;
        for _ in 0..COMMANDS_AT_ONCE {
            if self.basic.now() >= enough {
                break;
            }
            let Some(command) = self.next_command(script, DrawCommand::read)? else { return Ok(false) };
            self.charge(costs::draw_command(&command));
            if let Some(to) = self.obey(script, command, prefixes)? {
                self.stroke_to(to, std::mem::take(prefixes));
            }
        }
        Ok(true)
    }

    /// Carries out a command, or returns the point that it moves to, which may be beyond the far edges.
    fn obey(
        &mut self,
        script: &mut Script,
        command: DrawCommand,
        prefixes: &mut Prefixes,
    ) -> Result<Option<Point>, Error> {
        match command {
            DrawCommand::Separator(_) => {}
            DrawCommand::NoUpdate => prefixes.comes_back ^= true,
            DrawCommand::Blank => prefixes.is_blank ^= true,
            DrawCommand::Execute(name) => self.call_string(script, name)?,
            DrawCommand::Colour(amount) => {
                let colour = self.amount_or_one(script, amount)?;
                self.basic.ram[FOREGROUND] = self.pixel_of(colour)?;
                self.use_colour_at(FOREGROUND);
            }
            DrawCommand::Angle(amount) => match self.amount_or_one(script, amount)? {
                angle @ 0..=3 => self.basic.ram[ANGLE] = angle,
                angle => return Err(out_of_range("DRAW's angle runs from 0 to 3", angle)),
            },
            DrawCommand::Scale(amount) => match self.amount_or_one(script, amount)? {
                scale @ 0..=62 => self.basic.ram[SCALE] = scale,
                scale => return Err(out_of_range("DRAW's scale runs from 1 to 62", scale)),
            },
            DrawCommand::Go(direction, amount) => {
                let (distance, (across, down)) = (i16::from(self.amount_or_one(script, amount)?), step(direction));
                return Ok(Some(self.away_from_pen(across * distance, down * distance)));
            }
            DrawCommand::Move(x, y) => {
                let (across, down) = (self.signed(script, x)?, self.signed(script, y)?);
                let absolute = Point { x: across as u16, y: down as u16 };
                return Ok(Some(if x.sign.is_some() { self.away_from_pen(across, down) } else { absolute }));
            }
        }
        Ok(None)
    }

    fn amount_or_one(&mut self, script: &Script, amount: Option<Amount>) -> Result<u8, Error> {
        self.charge(match amount {
            Some(_) => costs::AMOUNT_GIVEN,
            None if script.is_at_end() => Cycles::ZERO,
            None => costs::AMOUNT_LEFT_OUT,
        });
        amount.map_or(Ok(1), |amount| self.amount(script, amount))
    }

    fn signed(&mut self, script: &Script, offset: Offset) -> Result<i16, Error> {
        let size = i16::from(self.amount(script, offset.amount)?);
        Ok(if offset.sign == Some(b'-') { -size } else { size })
    }

    /// The point at that distance, once it has been scaled and turned.
    fn away_from_pen(&mut self, across: i16, down: i16) -> Point {
        let (mut across, mut down) = (self.scaled(across), self.scaled(down));
        let turns = self.basic.ram[ANGLE];
        (0..turns).for_each(|_| (across, down) = (-down, across));
        self.charge(costs::RELATIVE_MOVE + costs::QUARTER_TURN * u64::from(turns));
        Point { x: self.along(self.pen().x, across), y: self.along(self.pen().y, down) }
    }

    fn along(&mut self, from: u16, distance: i16) -> u16 {
        let to = u16::try_from((from as i16).wrapping_add(distance));
        self.charge(costs::KEEP_COORDINATE * u64::from(to.is_ok()));
        to.unwrap_or(0)
    }

    fn scaled(&mut self, distance: i16) -> i16 {
        let quarters = i32::from(self.basic.ram[SCALE]);
        if quarters == 0 {
            return distance;
        }
        self.charge(costs::SCALE_DISTANCE + costs::SCALE_NEGATIVE * u64::from(distance < 0));
        (i32::from(distance) * quarters / 4) as i16
    }

    fn stroke_to(&mut self, wanted: Point, prefixes: Prefixes) {
        let (from, to) = (self.pen(), Point::clamped(wanted.x, wanted.y));
        self.charge(costs::STROKE + costs::HOLD_AT_EDGE * (u64::from(to.x != wanted.x) + u64::from(to.y != wanted.y)));
        if !prefixes.comes_back {
            self.charge(costs::MOVE_PEN);
            self.move_pen(to);
        }
        self.on_canvas(|canvas| {
            let (from, to) = canvas.scale_pair(from, to);
            if !prefixes.is_blank {
                canvas.cycles += costs::VISIBLE_STROKE;
                canvas.line(from, to);
            }
        });
    }
}
