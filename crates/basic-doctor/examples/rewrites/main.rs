//! Measures `renumber` and `crunch` on public programs: how many they accept, and whether each then does what it did.
//!
//! The arguments are how many statements of each to run, and then tables with the columns machine, repo, commit and path.
//! `BASIC_REPOS` names the folder that holds a clone of each repository, as `OWNER+NAME` or `OWNER+NAME/repo`. Each
//! refusal and difference is printed, and then a table.

mod lockstep;
mod statements;

use std::collections::BTreeMap;
use std::error::Error;
use std::path::Path;
use std::process::Command;

use basic_analysis::{Crunching, Document, Numbering};
use basic_media::ReadOptions;
use basic_syntax::Model;

use crate::lockstep::Parting;

#[derive(Default)]
struct Tally {
    programs: usize,
    accepted: usize,
    spelling_kept: usize,
    same: usize,
    timing: usize,
    differ: usize,
    statements: usize,
}

fn main() -> Result<(), Box<dyn Error>> {
    let clones = std::env::var("BASIC_REPOS").map_err(|_| "BASIC_REPOS must name the folder of the clones")?;
    let mut tallies = BTreeMap::<(&str, Model), Tally>::new();
    let most_steps = std::env::args().nth(1).unwrap_or_default().parse().map_err(|_| "give a number of statements")?;
    let tables = std::env::args().skip(2).map(std::fs::read_to_string).collect::<Result<Vec<_>, _>>()?;
    for (number, row) in (1..).zip(tables.iter().flat_map(|table| table.lines().skip(1))) {
        let [machine, repository, commit, path, ..] = row.split('\t').collect::<Vec<_>>()[..] else { continue };
        let model = Model::named(machine).ok_or("a row names no machine")?;
        let name = format!("{machine}-{number}");
        let folder = Path::new(&clones).join(repository.replace('/', "+"));
        let clone = Some(folder.join("repo")).filter(|inner| inner.is_dir()).unwrap_or(folder);
        let old = match read(&clone, commit, path, model) {
            Ok(old) => old,
            Err(cause) => {
                println!("{name}: not read: {cause}");
                continue;
            }
        };
        let rewrites = [("renumber", old.renumber(Numbering::default())), ("crunch", old.crunch(Crunching::default()))];
        for (command, rewritten) in rewrites {
            let tally = tallies.entry((command, model)).or_default();
            tally.programs += 1;
            let Ok(new) = rewritten.inspect_err(|cause| println!("{name} {command}: refused: {cause}")) else {
                continue;
            };
            tally.accepted += 1;
            match new.notes.iter().find(|note| note.contains("could not be kept")) {
                Some(note) => println!("{name} {command}: {note}"),
                None => tally.spelling_kept += 1,
            }
            let (statements, parting) =
                lockstep::compare([&old, &new.document].map(|it| it.listing().expect("it was read")), most_steps);
            tally.statements += statements;
            match &parting {
                None => tally.same += 1,
                Some(Parting { outside: Some(_), .. }) => tally.timing += 1,
                Some(_) => tally.differ += 1,
            }
            if let Some(Parting { outside, account }) = parting {
                println!("{name} {command}: {} after {statements} statements: {account}", outside.unwrap_or("DIFFERS"));
            }
        }
    }
    println!("\n| | machine | programs | accepted | spelling kept | the same | part on timing | differ | statements |");
    for ((command, model), Tally { programs, accepted, spelling_kept, same, timing, differ, statements }) in tallies {
        println!(
            "| {command} | {model} | {programs} | {accepted} | {spelling_kept} | {same} | {timing} | {differ} | {statements} |"
        );
    }
    Ok(())
}

/// `GAMES.zip!/A.bas` is a file in an archive.
fn read(clone: &Path, commit: &str, path: &str, model: Model) -> Result<Document, Box<dyn Error>> {
    let member = path.split_once(".zip!/").map(|(_, member)| member);
    let file = member.map_or(path, |member| &path[..path.len() - member.len() - "!/".len()]);
    let mut git = Command::new("git");
    git.arg("-C").arg(clone).args(["cat-file", "--end-of-options", "blob", &format!("{commit}:{file}")]);
    let bytes = git.output()?.stdout;
    let options = ReadOptions { program: member.map(String::from), ..ReadOptions::default().named(file) };
    // The machine is given only where it would not be worked out, as a user would give it.
    let is_told = basic_media::read(&bytes, &options).is_ok_and(|it| it.model() == model && it.lacking.is_none());
    let options = ReadOptions { machine: (!is_told).then_some(model), ..options };
    Ok(Document::of_file(&bytes, basic_media::read(&bytes, &options)?, &options))
}
