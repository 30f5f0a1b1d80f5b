//! Runs other people's processor tests on our processors. The tests themselves are not kept here.

mod case;
mod exercisers;
mod fuse;
mod moo;
mod processors;
mod score;
mod single_step;

pub use exercisers::{CpMProcessor, Ending, cp_m_program, dormann, flex_program, lorenz, z80test};
pub use fuse::fuse;
pub use score::Score;
pub use single_step::{Stepped, single_steps};
