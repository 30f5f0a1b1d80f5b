//! `fix --review`: a dialogue on standard error, since standard output is for the listing.

use std::io::{self, IsTerminal};
use std::path::Path;

use annotate_snippets::Level;
use basic_analysis::{Decision, Review, Scan};
use rustyline::DefaultEditor;
use rustyline::config::{Behavior, Config};

use super::report;
use crate::output::{self, Colours, counted, escape};

const PROMPT: &str = "accept, 1-9, edit, skip, undo, quit, help> ";
const HELP: &str = "\
  a, accept    the line is right as it stands
  1, 2, 3      take that reading
  e, edit      change the line; `e 20 PRINT` gives it at once, and `e 20` takes it out
  20 PRINT     enter any line, as on the machine
  l 20         show line 20 and its rows
  s, skip      leave the doubt; Enter does the same
  u, undo      take the last answer back
  q, quit      keep what has been decided, and stop";

/// Asks until there is no doubt left or no more answers.
pub fn conduct(scan: &Scan, review: &mut Review, name: &Path) {
    let mut keyboard = Keyboard::new();
    let mut is_shown = false;
    loop {
        if !std::mem::replace(&mut is_shown, true) {
            output::say(&question(scan, review, name));
        }
        let Some(answer) = keyboard.line(PROMPT, "") else { return };
        let (word, rest) = answer.trim_start().split_once(' ').unwrap_or((answer.trim(), ""));
        let decision = match (word.to_lowercase().as_str(), word.parse::<usize>()) {
            ("q" | "quit", _) => return,
            ("", _) if review.open().is_empty() => return,
            ("a" | "accept", _) => Decision::Accept,
            ("s" | "skip" | "", _) => Decision::Skip,
            ("e" | "edit", _) if !rest.trim().is_empty() => Decision::Edit(rest.to_owned()),
            ("e" | "edit", _) => {
                let line = review.open().first().and_then(|doubt| review.fixed().line(doubt.line));
                let Some(text) = keyboard.line("> ", line.map_or("", |line| &line.text)) else { continue };
                Decision::Edit(text)
            }
            ("u" | "undo", _) => {
                is_shown = !review.undo();
                is_shown.then(|| output::error("there is nothing to undo"));
                continue;
            }
            ("l" | "list", _) => {
                output::say(&escape(&show(scan, review, rest)));
                continue;
            }
            (_, Ok(_)) if !rest.trim().is_empty() => Decision::Enter(answer),
            (_, Ok(reading)) => Decision::Pick(reading.wrapping_sub(1)),
            _ => {
                output::say(HELP);
                continue;
            }
        };
        match review.decide(scan, decision) {
            Ok(()) => is_shown = false,
            Err(error) => output::error(error),
        }
    }
}

fn question(scan: &Scan, review: &Review, name: &Path) -> String {
    let (fixed, mut doubts) = (review.fixed(), review.current());
    let Some(first) = doubts.next() else { return "\nNo doubt is left to look at. Enter finishes.".to_owned() };
    let mut diagnostic = report::heading(fixed, first, name);
    diagnostic.remarks.extend(doubts.map(|doubt| (Level::NOTE, doubt.message.clone())));
    diagnostic
        .remarks
        .extend(report::scanned(scan, fixed, review.current()).map(|rows| (Level::NOTE.with_name("scan"), rows)));
    let readings: String =
        review.readings().iter().zip(1..).map(|(text, key)| format!("  {key}  {}\n", escape(text))).collect();
    format!("\n{} left\n{}{readings}", counted(review.open().len(), "doubt"), diagnostic.render(Colours::stderr()))
}

fn show(scan: &Scan, review: &Review, number: &str) -> String {
    let Some(line) = number.trim().parse().ok().and_then(|number| review.fixed().line(number)) else {
        return "there is no such line".to_owned();
    };
    let rows = line.rows.iter().map(|&row| format!("\n  {}: {}", scan.place(row), scan.rows()[row - 1].text));
    line.text.clone() + &rows.collect::<String>()
}

/// A person at a terminal, or else the rows of standard input.
struct Keyboard(Option<DefaultEditor>);

impl Keyboard {
    fn new() -> Self {
        let config = Config::builder().behavior(Behavior::PreferTerm).auto_add_history(true).build();
        Self(io::stdin().is_terminal().then(|| DefaultEditor::with_config(config).ok()).flatten())
    }

    /// `None` at the end of the input, or after Ctrl-C.
    fn line(&mut self, prompt: &str, initial: &str) -> Option<String> {
        match &mut self.0 {
            Some(editor) => editor.readline_with_initial(prompt, (&escape(initial), "")).ok(),
            None => io::stdin().lines().next()?.ok().inspect(|line| output::say(&escape(&format!("{prompt}{line}")))),
        }
    }
}
