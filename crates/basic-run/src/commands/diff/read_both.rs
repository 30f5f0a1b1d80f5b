//! Reads two files so that they can be compared.

use std::path::{Path, PathBuf};

use basic_media::Convention;
use basic_syntax::Model;
use clap::Args;

use crate::error::{Error, Result};
use crate::listing::{Listing, ListingOptions, one_of};
use crate::whole_file;

// `ListingOptions` for two files.
#[derive(Args)]
#[command(next_help_heading = "The listings")]
pub struct ReadBoth {
    /// The machine that they are for [default: worked out from the files]
    #[arg(short, long, value_name = "MACHINE", ignore_case = true, value_parser = one_of(Model::ALL, Model::name))]
    machine: Vec<Model>,
    /// Fit a disk drive and Disk BASIC (coco)
    #[arg(long)]
    disk: bool,
    /// Which program of a tape or disk, by name or number [default: the first]
    #[arg(long, value_name = "NAME")]
    program: Vec<String>,
    /// Their texts' escapes, letter case and encoding, with commas between [default: worked out from the files]
    #[arg(long, value_name = "NAMES", value_parser = conventions)]
    convention: Vec<Conventions>,
    /// Correct OLD by these errata; a second --errata is for NEW
    #[arg(long, value_name = "FILE")]
    errata: Vec<PathBuf>,
}

#[derive(Clone)]
struct Conventions(Vec<Convention>);

fn conventions(names: &str) -> std::result::Result<Conventions, basic_media::UnknownConvention> {
    names.split(',').map(str::parse).collect::<std::result::Result<_, _>>().map(Conventions)
}

/// What an option says of each file: given once, it holds for both.
fn for_each<T: Clone>(option: &str, values: &[T]) -> Result<[Option<T>; 2]> {
    match values.len() {
        0..=2 => Ok([values.first().cloned(), values.last().cloned()]),
        times => Err(Error::new(format_args!("{option} is given {times} times, but there are only two files"))),
    }
}

impl ReadBoth {
    pub fn options(&self) -> Result<[ListingOptions; 2]> {
        let (machines, programs) = (for_each("--machine", &self.machine)?, for_each("--program", &self.program)?);
        let conventions = for_each("--convention", &self.convention)?;
        let errata = for_each("--errata", &self.errata)?;
        Ok([0, 1].map(|side| ListingOptions {
            machine: machines[side],
            disk: self.disk && (machines[0] == machines[1] || machines[side].is_some_and(has_disk_option)),
            program: programs[side].clone(),
            errata: errata[side].clone().filter(|_| side < self.errata.len()),
            conventions: conventions[side].clone().map(|it| it.0).unwrap_or_default(),
        }))
    }

    /// A text that might be for either machine is taken to be for the same one as the other file.
    pub fn read(&self, paths: [&Path; 2]) -> Result<[Listing; 2]> {
        if paths.into_iter().all(whole_file::is_dash) {
            return Err(Error::new("only one of the two can come from standard input"));
        }
        let options = self.options()?;
        let [old, new] = [0, 1].map(|side| Listing::read_quietly(paths[side], &options[side]));
        let mut listings = [old?, new?];
        let least_sure = usize::from(!listings[0].media.dialect.behaviour.is_common_core);
        for side in [least_sure, 1 - least_sure] {
            let (own, other) = (&listings[side], &listings[1 - side]);
            let is_open = options[side].machine.is_none_or(|machine| machine == other.model());
            let would_gain = own.model() != other.model() || other.needs_disk() && !own.needs_disk();
            if is_open && would_gain && own.media.format == basic_media::Format::Text && paths[side].is_file() {
                let alike =
                    ListingOptions { machine: Some(other.model()), disk: other.needs_disk(), ..options[side].clone() };
                match Listing::read_quietly(paths[side], &alike) {
                    Ok(listing) if listing.media.looks_like.is_none() => listings[side] = listing,
                    _ => {}
                }
            }
        }
        listings.iter().for_each(Listing::tell_notes);
        Ok(listings)
    }
}

fn has_disk_option(model: Model) -> bool {
    basic_machines::spec(model).has_disk_option
}
