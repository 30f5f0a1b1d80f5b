//! Runs other people's processor tests on our processors. The tests themselves are not kept here.

mod exercisers;
mod moo;
mod processors;
mod single_step;

pub use exercisers::{cp_m_program, dormann};
pub use single_step::{Score, single_steps};
