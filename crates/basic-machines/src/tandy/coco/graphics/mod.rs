//! Extended BASIC's graphics. Here are the statements that draw; the shapes have files of their own.

mod block;
mod canvas;
mod circle;
mod costs;
mod draw;
mod pages;
mod paint;

use basic_number::microsoft::Accumulator;
use basic_syntax::Keyword;
use basic_vm::microsoft::{Code, Error};

use self::block::{Action, Transfer};
use self::canvas::{Canvas, Point};
use self::circle::Circle;
pub(super) use self::draw::{Drawing, Prefixes};
use self::paint::Painter;
use super::Firmware;
use super::layout::{BACKGROUND, CHANGED, COLOUR_SET, FOREGROUND, INK, PATTERN, PEN_X, PEN_Y, PMODE, POINT};
use crate::tandy::{Arguments, out_of_range};

/// The bytes of stack that `PAINT` takes for each run.
const RUN_SIZE: u16 = 6;

/// A byte with every pixel in that colour.
fn pattern_of(colour: u8) -> u8 {
    colour.wrapping_mul(0x55)
}

/// The ROM scales a fraction by adding to its exponent, even if it is zero.
fn times_power_of_two(x: Accumulator, power: u8) -> Accumulator {
    Accumulator::from_parts(x.sign_byte(), x.exponent().wrapping_add(power), x.mantissa(), x.rounding_byte())
}

impl Firmware<'_> {
    fn on_canvas<T>(&mut self, draw: impl FnOnce(&mut Canvas) -> T) -> T {
        let work = self.basic.now();
        let mut canvas = Canvas::new(&mut self.basic.ram, &mut self.parts.undo, work);
        let result = draw(&mut canvas);
        let (work, changed) = (canvas.cycles, canvas.changed);
        self.basic.ram[CHANGED] = changed;
        self.basic.set_now(work);
        result
    }

    fn pen(&self) -> Point {
        Point { x: self.basic.ram.word_be(PEN_X), y: self.basic.ram.word_be(PEN_Y) }
    }

    fn move_pen(&mut self, to: Point) {
        self.set_word(PEN_X, to.x);
        self.set_word(PEN_Y, to.y);
    }

    /// `(x, y`
    fn coordinates(&mut self, arguments: &mut Arguments) -> Result<Point, Error> {
        let x = self.basic.address(arguments.number()?)?;
        let y = self.next_byte(arguments)?;
        let point = Point::clamped(x, y.into());
        self.charge(
            costs::COORDINATES
                + costs::CLAMP_X * u64::from(point.x != x)
                + costs::CLAMP_Y * u64::from(point.y != y.into()),
        );
        Ok(point)
    }

    /// `(x, y)`
    fn point_in_brackets(&mut self, arguments: &mut Arguments) -> Result<Point, Error> {
        let point = self.coordinates(arguments)?;
        arguments.mark(b')');
        Ok(point)
    }

    /// `[(x, y)] - (x, y)`
    fn corners(&mut self, arguments: &mut Arguments) -> Result<(Point, Point), Error> {
        self.charge(costs::CORNERS);
        arguments.mark(b'@');
        let from = if arguments.at_mark(b'(') { self.point_in_brackets(arguments)? } else { self.pen() };
        Ok((from, self.point_in_brackets(arguments)?))
    }

    /// The bits of a pixel for one of BASIC's colours. Both sets have the same four, and two-colour modes go by parity.
    fn pixel_of(&mut self, colour: u8) -> Result<u8, Error> {
        if colour > 8 {
            return Err(out_of_range("a colour runs from 0 to 8", colour));
        }
        let has_four = self.basic.ram[PMODE] % 2 == 1;
        self.charge(
            costs::COLOUR + costs::SECOND_SET * u64::from(colour > 4) + costs::OF_TWO_COLOURS * u64::from(!has_four),
        );
        Ok(if has_four { (colour + 3) % 4 } else { colour % 2 * 3 })
    }

    fn colour(&mut self, arguments: &mut Arguments) -> Result<u8, Error> {
        self.charge(costs::COLOUR_ARGUMENT);
        let colour = self.next_byte(arguments)?;
        self.pixel_of(colour)
    }

    fn use_colour(&mut self, pixel: u8) {
        self.charge(costs::MAKE_PATTERN);
        self.basic.ram.set_array(INK, [pixel, pattern_of(pixel)]);
    }

    /// Draws from now on in the colour at that address: the foreground or the background.
    fn use_colour_at(&mut self, source: u16) {
        self.charge(costs::FETCH_COLOUR + costs::FETCH_BACKGROUND * u64::from(source == BACKGROUND));
        self.use_colour(self.basic.ram[source]);
    }

    /// `[, [colour]]`
    fn optional_ink(&mut self, source: u16, arguments: &mut Arguments) -> Result<(), Error> {
        self.use_colour_at(source);
        self.charge(costs::OPTIONAL_INK);
        let goes_on = self.goes_on(arguments);
        self.charge(costs::TEST_BRACKET * u64::from(goes_on));
        if arguments.mark(b',') {
            self.charge(costs::INK_COMMA);
            if !arguments.at_mark(b',') {
                let pixel = self.colour(arguments)?;
                self.charge(costs::INK_GIVEN);
                self.use_colour(pixel);
            }
        }
        self.goes_on(arguments);
        Ok(())
    }

    /// `COLOR [foreground] [, background]`
    pub(super) fn color(&mut self, mut arguments: Arguments) -> Result<(), Error> {
        self.charge(costs::COLOR);
        if !arguments.at_mark(b',') {
            self.basic.ram[FOREGROUND] = self.colour(&mut arguments)?;
            self.charge(costs::KEEP_COLOUR);
            if !self.goes_on(&arguments) {
                return Ok(());
            }
        }
        self.basic.ram[BACKGROUND] = self.colour(&mut arguments)?;
        self.charge(costs::KEEP_COLOUR);
        Ok(())
    }

    /// `PCLS [colour]`
    pub(super) fn pcls(&mut self, mut arguments: Arguments) -> Result<(), Error> {
        let has_colour = !arguments.is_empty();
        let pixel = if has_colour { self.colour(&mut arguments)? } else { self.basic.ram[BACKGROUND] };
        self.charge(costs::PCLS_IN_BACKGROUND * u64::from(!has_colour));
        self.clear_page(pixel);
        Ok(())
    }

    pub(super) fn clear_page(&mut self, pixel: u8) {
        self.charge(costs::PCLS);
        self.on_canvas(|canvas| canvas.clear(pattern_of(pixel)));
    }

    /// `PSET (x, y [, colour])` and `PRESET`, with the address of the colour that they use if none is given.
    pub(super) fn pset(&mut self, source: u16, mut arguments: Arguments) -> Result<(), Error> {
        let x_and_y = self.coordinates(&mut arguments)?;
        self.charge(costs::PSET + costs::PSET_NOT_PRESET * u64::from(source == FOREGROUND));
        self.optional_ink(source, &mut arguments)?;
        let point = self.on_canvas(|canvas| {
            let point = canvas.scale(x_and_y);
            let position = canvas.locate(point);
            canvas.plot(position);
            point
        });
        self.set_word(POINT, point.x);
        self.set_word(POINT + 2, point.y);
        Ok(())
    }

    /// `PPOINT (x, y)`
    pub(super) fn ppoint(&mut self, mut arguments: Arguments) -> Result<(), Error> {
        let point = self.coordinates(&mut arguments)?;
        self.charge(self.board.edition.own_costs.ppoint);
        let first_colour = 1 + self.basic.ram[COLOUR_SET] / 2;
        let colour = self.on_canvas(|canvas| {
            let point = canvas.scale(point);
            let (address, mask) = canvas.locate(point);
            let bits = canvas.ram[address] & mask;
            if canvas.has_four_colours() {
                let shifts = bits.checked_ilog2().unwrap_or(0) / 2;
                canvas.cycles += costs::PPOINT_OF_FOUR + costs::PPOINT_SHIFT * u64::from(shifts);
                first_colour + (bits >> mask.trailing_zeros())
            } else {
                canvas.cycles += costs::PPOINT_OF_TWO + costs::PPOINT_LIT * u64::from(bits != 0);
                if bits == 0 { 0 } else { first_colour }
            }
        });
        self.basic.set_integer(colour.into());
        Ok(())
    }

    /// `LINE [(x, y)] - (x, y), PSET | PRESET [, B [F]]`
    pub(super) fn line(&mut self, mut arguments: Arguments) -> Result<(), Error> {
        let (from, to) = self.corners(&mut arguments)?;
        self.move_pen(to);
        arguments.mark(b',');
        let source = if arguments.word(Keyword::Pset) { FOREGROUND } else { BACKGROUND };
        arguments.word(Keyword::Preset);
        self.use_colour_at(source);
        self.charge(costs::LINE + costs::LINE_OF_FOREGROUND * u64::from(source == FOREGROUND));
        let is_box = self.goes_on(&arguments) && arguments.mark(b',') && arguments.mark(b'B');
        self.on_canvas(|canvas| match (canvas.scale_pair(from, to), is_box, arguments.mark(b'F')) {
            ((from, to), false, _) => canvas.line(from, to),
            ((from, to), true, false) => canvas.outline(from, to),
            ((from, to), true, true) => canvas.fill(from, to),
        });
        Ok(())
    }

    /// `CIRCLE (x, y), radius [, [colour] [, ratio [, start [, end]]]]`
    pub(super) fn circle(&mut self, mut arguments: Arguments) -> Result<(), Error> {
        let centre = self.point_in_brackets(&mut arguments)?;
        let radius = self.basic.address(arguments.number()?)?;
        self.optional_ink(FOREGROUND, &mut arguments)?;
        let mut ratio = 0x100;
        if self.goes_on(&arguments) {
            self.charge(costs::FRACTION_GIVEN);
            ratio = self.basic.address(times_power_of_two(arguments.number()?, 8))?;
        }
        let corners = (self.corner_of_arc(&mut arguments)?, self.corner_of_arc(&mut arguments)?);
        self.charge(costs::CIRCLE);
        let drawn = self.on_canvas(|canvas| {
            let (limit, centre) = (canvas.scale(Point::LAST), canvas.scale(centre));
            let radius = canvas.scale(Point { x: radius, y: 0 }).x;
            // These two modes have pixels that are twice as wide as they are high.
            if matches!(canvas.mode, 2 | 3) {
                canvas.cycles += costs::DOUBLE_RATIO;
                ratio = ratio.wrapping_mul(2);
            }
            Circle { centre, radius, ratio, corners, limit }.draw(canvas)
        });
        drawn.map_err(|_| Error::because(Code::IllegalQuantity, "the radius times the ratio is too large"))
    }

    fn corner_of_arc(&mut self, arguments: &mut Arguments) -> Result<u8, Error> {
        if !self.goes_on(arguments) {
            return Ok(0);
        }
        self.charge(costs::ARC_GIVEN);
        Ok(self.basic.byte(times_power_of_two(arguments.number()?, 6))? % 64)
    }

    /// `PAINT (x, y) [, [colour] [, border]]`
    pub(super) fn paint(&mut self, mut arguments: Arguments) -> Result<(), Error> {
        let seed = self.point_in_brackets(&mut arguments)?;
        self.optional_ink(FOREGROUND, &mut arguments)?;
        let ink: [u8; 2] = self.basic.ram.array(INK);
        if self.goes_on(&arguments) {
            self.optional_ink(FOREGROUND, &mut arguments)?;
        }
        let border = self.basic.ram[PATTERN];
        self.basic.ram.set_array(INK, ink);
        let capacity = usize::from(self.free_stack() / RUN_SIZE);
        let painted = self.on_canvas(|canvas| {
            let seed = canvas.scale(seed);
            Painter::paint(canvas, seed, border, capacity)
        });
        painted.map_err(|_| {
            Error::because(Code::OutOfMemory, "PAINT has no room left to remember what it must still fill")
        })
    }

    /// `GET (x, y) - (x, y), array [, G]` and `PUT (x, y) - (x, y), array [, action]`
    pub(super) fn get_or_put(&mut self, is_put: bool, mut arguments: Arguments) -> Result<(), Error> {
        const ACTIONS: [(Keyword, Action); 5] = [
            (Keyword::Pset, Action::Set),
            (Keyword::Preset, Action::Preset),
            (Keyword::Or, Action::Or),
            (Keyword::And, Action::And),
            (Keyword::Not, Action::Not),
        ];
        let corners = self.corners(&mut arguments)?;
        let array = arguments.array()?;
        if array.is_text {
            return Err(Error::because(Code::IllegalQuantity, "GET and PUT need an array of numbers"));
        }
        self.charge(costs::GET_OR_PUT);
        let by_bits = self.goes_on(&arguments) && arguments.mark(b',');
        self.charge(costs::BY_BITS * u64::from(by_bits));
        let action = (1..).zip(ACTIONS).find(|&(_, (word, _))| arguments.word(word));
        let how = match (is_put, action) {
            (false, _) if by_bits => Transfer::GetBits,
            (false, _) => Transfer::GetBytes,
            (true, None) => Transfer::PutBytes,
            (true, Some((tried, (_, action)))) => {
                self.charge(costs::TRY_ACTION * tried);
                Transfer::PutBits(action)
            }
        };
        let moved = self.on_canvas(|canvas| block::transfer(canvas, corners, array.elements..array.end, how));
        moved.map_err(|_| Error::because(Code::IllegalQuantity, "the array is too small for this rectangle"))
    }
}
