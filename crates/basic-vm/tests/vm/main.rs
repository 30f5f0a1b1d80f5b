//! Each family's interpreter, with no machine around it.

mod microsoft;
mod sinclair;
