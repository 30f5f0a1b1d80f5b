//! Circles and arcs, which are up to 252 straight lines, each the last one turned through the same angle.
//!
//! Every sum is done in the ROM's order and precision, because the rounding decides the pixels.

use basic_number::sinclair::{Calculator, Number, NumberError};
use basic_vm::sinclair::Result;

use super::addresses::COORDS;
use super::firmware::Firmware;
use super::work::Work;

type Pair = [Number; 2];

const TWO: Number = Number::float(0x82, 0);
const FULL_TURN: Number = Number::HALF_PI.with_exponent(0x83);
pub const MOST_CHORDS: u8 = 252;

/// An arc that is being drawn.
#[derive(Clone)]
pub struct Arc {
    /// The chords still to draw.
    pub chords: u8,
    pub chord: Pair,
    /// Whether `chord` has been drawn, and so has to be turned first.
    pub begun: bool,
    /// Where the pen would be if it were not held to whole pixels.
    pub pen: Pair,
    pub end: Pair,
    /// The sine and cosine of the angle through which each chord turns.
    pub sine: Number,
    pub cosine: Number,
}

/// How an angle is shared among chords.
struct Division {
    chords: u8,
    angle: Number,
    sine: Number,
    half_sine: Number,
    cosine: Number,
}

impl Division {
    fn new(calculator: &mut Calculator, whole: Number, size: Number) -> Result<Self, NumberError> {
        let root = calculator.sqr(size)?;
        let step = calculator.divide(TWO, root)?;
        let needed = calculator.divide(whole, step).map(|needed| calculator.abs(needed))?;
        let rounded = calculator.round_to_byte(needed).magnitude;
        let chords = rounded.and_then(|count| (count & !3).checked_add(4)).unwrap_or(MOST_CHORDS);
        let count = calculator.integer(chords.into());
        let angle = calculator.divide(whole, count)?;
        let sine = calculator.sin(angle)?;
        let half_sine = calculator.multiply(angle, Number::HALF).and_then(|half| calculator.sin(half))?;
        let square = calculator.multiply(half_sine, half_sine)?;
        let doubled = calculator.add(square, square)?;
        let cosine = calculator.subtract(doubled, calculator.arithmetic().one()).map(|less| calculator.negate(less))?;
        Ok(Self { chords, angle, sine, half_sine, cosine })
    }

    fn arc(&self, chord: Pair, pen: Pair, end: Pair) -> Arc {
        Arc { chords: self.chords, chord, begun: false, pen, end, sine: self.sine, cosine: self.cosine }
    }
}

fn is_below_one(float: Number) -> bool {
    float.exponent() <= Number::HALF.exponent()
}

/// `a * b`, and `c * d`.
fn products(calculator: &mut Calculator, [a, b]: Pair, [c, d]: Pair) -> Result<Pair, NumberError> {
    Ok([calculator.multiply(a, b)?, calculator.multiply(c, d)?])
}

fn sum_of_sizes(calculator: &mut Calculator, pair: Pair) -> Result<Number, NumberError> {
    let [first, second] = pair.map(|number| calculator.abs(number));
    calculator.add(first, second)
}

impl Firmware<'_> {
    /// Begins the circle whose centre and radius are on the stack. One too small to have chords is a point.
    pub fn begin_circle(&mut self) -> Result<Option<Arc>> {
        self.pay(Work::Circle);
        let (radius, y, x) = (self.basic.pop(), self.basic.pop(), self.basic.pop());
        let mut calculator = self.basic.calculator();
        let radius = calculator.abs(radius);
        let radius = calculator.to_float(radius);
        if is_below_one(radius) {
            return self.plot_centre([x, y]);
        }
        let division = Division::new(&mut calculator, FULL_TURN, radius)?;
        let half_chord = calculator.multiply(radius, division.half_sine)?;
        self.pay(Work::DivideCircle);
        if half_chord.exponent() < Number::HALF.exponent() {
            return self.plot_centre([x, y]);
        }
        self.pay(Work::BeginCircle);
        let mut calculator = self.basic.calculator();
        let start = [calculator.add(x, radius)?, calculator.subtract(y, half_chord)?];
        let pixel = [calculator.to_u8(start[0])?, calculator.to_u8(start[1])?];
        self.basic.ram.set_array(COORDS, pixel);
        let chord = half_chord.with_exponent(half_chord.exponent().wrapping_add(1));
        Ok(Some(division.arc([Number::ZERO, chord], start, start)))
    }

    fn plot_centre(&mut self, centre: Pair) -> Result<Option<Arc>> {
        self.pay(Work::PointForCircle);
        let (x, y) = self.round_pair(centre)?;
        self.plot(x.unsigned_abs() as u8, y.unsigned_abs() as u8)?;
        self.reset_colours();
        Ok(None)
    }

    /// Begins the arc whose offsets and angle are on the stack. One too slight to have chords is a line.
    pub fn begin_arc(&mut self) -> Result<Option<Arc>> {
        let (angle, y, x) = (self.basic.pop(), self.basic.pop(), self.basic.pop());
        let Some((division, chord)) = self.first_chord([x, y], angle)? else {
            self.pay(Work::LineForArc);
            let offsets = self.round_pair([x, y])?;
            self.draw_line(offsets)?;
            self.reset_colours();
            return Ok(None);
        };
        self.pay(Work::BeginArc);
        let pen = self.pixel_position();
        let mut calculator = self.basic.calculator();
        Ok(Some(division.arc(chord, pen, [calculator.add(x, pen[0])?, calculator.add(y, pen[1])?])))
    }

    fn first_chord(&mut self, [x, y]: Pair, angle: Number) -> Result<Option<(Division, Pair)>> {
        self.pay(Work::Arc);
        let mut calculator = self.basic.calculator();
        let half_sine = calculator.multiply(angle, Number::HALF).and_then(|half| calculator.sin(half))?;
        if calculator.arithmetic().is_zero(half_sine) {
            return Ok(None);
        }
        let size = sum_of_sizes(&mut calculator, [x, y]).and_then(|length| calculator.divide(length, half_sine))?;
        let size = calculator.abs(size);
        let size = calculator.to_float(size);
        self.pay(Work::SizeArc);
        if is_below_one(size) {
            return Ok(None);
        }
        self.pay(Work::DivideArc);
        let mut calculator = self.basic.calculator();
        let division = Division::new(&mut calculator, angle, size)?;
        let scale = calculator.divide(division.half_sine, half_sine)?;
        let [x, y] = products(&mut calculator, [x, scale], [y, scale])?;
        let turn =
            calculator.subtract(angle, division.angle).and_then(|rest| calculator.multiply(rest, Number::HALF))?;
        let (sine, cosine) = (calculator.sin(turn)?, calculator.cos(turn)?);
        let across = products(&mut calculator, [y, sine], [cosine, x]).and_then(|[a, b]| calculator.add(a, b))?;
        let up = products(&mut calculator, [y, cosine], [x, sine]).and_then(|[a, b]| calculator.subtract(a, b))?;
        let is_long_enough = !is_below_one(sum_of_sizes(&mut calculator, [up, across])?);
        Ok(is_long_enough.then_some((division, [across, up])))
    }

    /// Draws the next chord. The last goes straight to the end, and then this gives false.
    pub fn draw_chord(&mut self, arc: &mut Arc) -> Result<bool> {
        arc.chords = arc.chords.saturating_sub(1);
        if arc.chords == 0 {
            self.pay(Work::LastChord);
            self.draw_to(arc.end)?;
            self.reset_colours();
            return Ok(false);
        }
        self.pay(Work::Chord);
        self.pay_times(Work::TurnChord, arc.begun);
        let (mut calculator, [x, y]) = (self.basic.calculator(), arc.chord);
        if std::mem::replace(&mut arc.begun, true) {
            let [a, b] = products(&mut calculator, [x, arc.cosine], [y, arc.sine])?;
            let [c, d] = products(&mut calculator, [x, arc.sine], [y, arc.cosine])?;
            arc.chord = [calculator.subtract(a, b)?, calculator.add(c, d)?];
        }
        arc.pen = [calculator.add(arc.pen[0], arc.chord[0])?, calculator.add(arc.pen[1], arc.chord[1])?];
        self.draw_to(arc.pen).map(|()| true)
    }

    fn draw_to(&mut self, [x, y]: Pair) -> Result<()> {
        let from = self.pixel_position();
        let mut calculator = self.basic.calculator();
        let offsets = [calculator.subtract(x, from[0])?, calculator.subtract(y, from[1])?];
        let offsets = self.round_pair(offsets)?;
        self.draw_line(offsets)
    }

    fn pixel_position(&mut self) -> Pair {
        self.basic.ram.array(COORDS).map(|place| self.basic.calculator().integer(place.into()))
    }

    fn round_pair(&mut self, [x, y]: Pair) -> Result<(i16, i16)> {
        Ok((self.coordinate(x)?, self.coordinate(y)?))
    }
}
