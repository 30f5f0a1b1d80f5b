//! The tests that use the whole product. They are one program, because linking takes longer than running them.

mod command_line;
mod debugger;
mod diff;
mod doctor;
mod editing;
mod explore;
mod files;
mod formats;
mod language_server;
mod output_files;
mod pictures;
mod probes;
mod properties;
mod recording;
mod sinclair_listings;
mod sinclair_states;
mod sound;
mod states;
mod support;
mod terminal;
mod web;
mod window;
