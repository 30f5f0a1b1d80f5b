//! The control codes and graphics that a PC's keyboard lacks, and how a text spells them.

use basic_analysis::{Document, Escape};
use basic_machines::{Config, NullHost, Step};
use basic_syntax::{Dialect, Keyword, Line, Program};
use serde_json::{Value, json};

/// More emulated seconds than any machine takes to print all its graphics.
const PRINTING_TIME: f64 = 60.0;

/// Each of them as a document spells it, and for a graphic its shape.
pub fn palette(document: &Document, dialect: &'static Dialect) -> Value {
    let (graphics, controls): (Vec<_>, Vec<_>) =
        document.escapes().into_iter().partition(|it| it.shown.chars().count() == 1);
    let mut shapes = shapes(dialect, &graphics).unwrap_or_default().into_iter();
    let entry = |Escape { code, shown, text }, shape: Option<Value>| json!({ "code": code, "shown": shown, "text": text, "shape": shape });
    let graphics = graphics.into_iter().map(|symbol| entry(symbol, shapes.next()));
    controls.into_iter().map(|symbol| entry(symbol, None)).chain(graphics).collect()
}

/// Few fonts have these graphics, so the machine prints them, and each is cut out of its picture as rows of colours.
fn shapes(dialect: &'static Dialect, graphics: &[Escape]) -> Option<Vec<Value>> {
    let print = u8::try_from(dialect.token(Keyword::Print)?).ok()?;
    let (quote, semicolon) = (dialect.characters.code('"')?, dialect.characters.code(';')?);
    let line =
        |(number, symbol): (u16, &Escape)| Line { number, text: vec![print, quote, symbol.code, quote, semicolon] };
    let mut machine = basic_machines::build(&Config::new(dialect.model)).ok()?;
    machine.load(&Program { lines: (1..).zip(graphics).map(line).collect(), ..Program::default() }).ok()?;
    machine.run((PRINTING_TIME * machine.spec().clock_hz) as u64, Step::Never, &mut NullHost);
    let (screen, mut picture) = (machine.text(), Default::default());
    machine.draw(&mut picture);
    let (columns, (width, height)) = (screen.rows.first()?.len(), screen.cell_size);
    let shape = |index: usize| {
        let (left, top) = (screen.origin.0 + index % columns * width, screen.origin.1 + index / columns * height);
        let rows = picture.pixels.chunks(picture.width).skip(top).take(height);
        rows.map(|row| json!(row[left..left + width])).collect()
    };
    Some((0..graphics.len()).map(shape).collect())
}
