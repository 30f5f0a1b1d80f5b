//! BASIC-80's numbers, which have a type: integers, singles and doubles.
//!
//! A [`Calculator`] gives the bits that version 5.21 gives, and adds up the 8080 states that it takes. Each file has
//! its table of costs, counted along the routines that it names.
//!
//! ```
//! use basic_number::microsoft::typed::{Calculator, Number, Operation};
//!
//! let mut calculator = Calculator::default();
//! let third = calculator.operate(Operation::Divide, Number::Integer(1), Number::Integer(3));
//! assert_eq!(calculator.format(third), b" .333333");
//! ```

mod calculator;
mod convert;
mod double;
mod field;
mod format;
mod functions;
mod integer;
mod number;
mod operators;
mod parse;
mod random;
mod single;

pub use calculator::{Alert, Calculator};
pub use field::{NumberField, SignPlace};
pub use number::{Double, Number, Precision, Single};
pub use operators::Operation;
pub use parse::{is_blank, reading_cost};
pub use random::Generator;
