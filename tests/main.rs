//! The tests that use the whole product. They are one program, because linking takes longer than running them.

mod check;
mod command_line;
mod debugger;
mod diff;
mod explore;
mod files;
mod fix;
mod formats;
mod language_server;
mod output_files;
mod pictures;
mod probes;
mod properties;
mod rewrite;
mod sinclair_listings;
mod sound;
mod states;
mod support;
mod terminal;
mod watch;
mod web;
mod window;
