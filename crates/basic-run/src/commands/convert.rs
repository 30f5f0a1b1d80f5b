//! `basic-run convert`.

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::process::ExitCode;

use basic_media::{Contents, File, Format};
use basic_syntax::{Model, Program};
use clap::Args;

use crate::error::{Error, Result};
use crate::listing::{Listing, ListingOptions, one_of};
use crate::{output, whole_file};

#[derive(Args)]
pub struct Options {
    /// A listing, tape or disk, or - for standard input
    input: PathBuf,
    /// The file to write, or - for standard output. Its extension gives the format: bas, txt, prg, d64, cas, c10, dsk, p, tap, tzx or wav
    output: PathBuf,
    /// The format, by its extension, whatever the file is called; or tokenised, for such a .bas (mbasic)
    #[arg(long, value_name = "EXTENSION")]
    to: Option<String>,
    /// The machine to write it for, if that is not its own: dragon for a coco's program, and coco for a dragon's
    #[arg(long = "for", value_name = "MACHINE", ignore_case = true, hide_possible_values = true)]
    #[arg(value_parser = one_of(Model::ALL, Model::name))]
    target: Option<Model>,
    /// The program's name on a tape [default: its old name, or the file's]
    #[arg(long)]
    name: Option<String>,
    /// The line at which the program starts itself once loaded (zx81, spectrum) [default: as it was saved]
    #[arg(long, value_name = "LINE", value_parser = clap::value_parser!(u16).range(..=9999))]
    start_line: Option<u16>,
    /// Replace the file if it exists
    #[arg(short, long)]
    force: bool,
    #[command(flatten)]
    read: ListingOptions,
}

impl Options {
    pub fn run(self) -> Result<ExitCode> {
        let is_piped = whole_file::is_dash(&self.output);
        if !is_piped && !self.force && self.output.symlink_metadata().is_ok() {
            return Err(Error::in_file(&self.output, "this file exists already; --force replaces it"));
        }
        let mut listing = Listing::read(&self.input, &self.read)?;
        listing.program()?;
        let obstacles = self.translate(&mut listing)?;
        let format = self.format(&listing, is_piped)?;
        if self.start_line.is_some() && !listing.media.dialect.behaviour.saves_variables {
            let cause = format!("the {} machine saves no start line; leave --start-line out", listing.model());
            return Err(Error::in_file(&self.input, cause));
        }
        let files = self.files(&listing, format);
        let bytes = basic_media::write(&files, listing.media.dialect, format)
            .map_err(|cause| Error::in_file(&self.input, cause))?;
        if !is_piped {
            whole_file::write(&self.output, &bytes)?;
        } else if format != Format::Text && io::stdout().is_terminal() {
            return Err(Error::new(format_args!("a {format} is not for a terminal; name a file or a pipe")));
        } else {
            output::print_bytes(&bytes)?;
        }
        output::notes_on(listing.path(), obstacles);
        output::notes_on(listing.path(), losses(&listing.media, format, &files));
        Ok(ExitCode::SUCCESS)
    }

    /// Gives the listing the tokens of the machine that it is wanted for, and says what will not carry over.
    fn translate(&self, listing: &mut Listing) -> Result<Vec<String>> {
        let own = listing.model();
        let Some(target) = self.target.filter(|&target| target != own) else { return Ok(Vec::new()) };
        if basic_media::twin_of(own) != Some(target) {
            let cause = format!("a program for the {own} machine cannot be converted for the {target} machine");
            return Err(Error::in_file(&self.input, cause));
        }
        let obstacles = basic_analysis::obstacles(&listing.media, target);
        listing.media.translate_for(target);
        Ok(obstacles.iter().map(|it| format!("line {}: {}", it.line.number, it.message)).collect())
    }

    fn format(&self, listing: &Listing, is_piped: bool) -> Result<Format> {
        let named = self.to.as_deref().or(self.output.extension().and_then(|extension| extension.to_str()));
        let possible = Format::written_for(listing.model());
        let extension = named.or(is_piped.then_some("bas")).unwrap_or_default().trim_start_matches('.');
        // Two machines' tapes are both called .tap.
        let own = possible.iter().copied().find(|format| format.extension().eq_ignore_ascii_case(extension));
        let format = own.or(Format::from_extension(extension));
        format.filter(|format| possible.contains(format)).ok_or_else(|| {
            let mut extensions: Vec<String> =
                possible.iter().map(|format| format!(".{}", format.extension())).collect();
            extensions.dedup();
            let (model, extensions) = (listing.model(), extensions.join(", "));
            Error::in_file(
                &self.output,
                format_args!("a program for the {model} machine can be written as {extensions}"),
            )
        })
    }

    /// The program, and the rest of its tape or disk if the new format holds several files and no program was picked.
    fn files(&self, listing: &Listing, format: Format) -> Vec<File> {
        let media = &listing.media;
        let fallback = || if listing.file().is_some() { listing.name() } else { "PROGRAM".to_owned() };
        let name = self.name.clone().or((!media.name.is_empty()).then(|| media.name.clone())).unwrap_or_else(fallback);
        let start_line = self.start_line.or(media.program.start_line);
        let program = File { name, contents: Contents::Program(Program { start_line, ..media.program.clone() }) };
        if !(format.holds_files() && media.format.holds_files() && self.read.program.is_none()) {
            return vec![program];
        }
        let mut files = media.files.clone();
        files[media.position] = program;
        files.retain(|file| format.holds(&file.contents));
        files
    }
}

/// What to say of all that the input holds and the output does not.
fn losses(media: &basic_media::Listing, format: Format, written: &[File]) -> Vec<String> {
    let (all, position) = media.catalogue();
    let is_copied = |file: &File| written.len() > 1 && written.iter().any(|it| it.contents == file.contents);
    let others = all.iter().enumerate().filter(|&(index, file)| index != position && !is_copied(file));
    let name =
        |(index, file): (usize, &File)| format!("file {} \"{}\" ({})", index + 1, file.name, file.contents.kind());
    let program = &media.program;
    let is_text = format == Format::Text;
    let screen = (is_text && !program.display.is_empty()).then(|| "the saved screen and system variables".to_owned());
    let is_moved = is_text && program.display.is_empty() && !program.system.is_empty();
    let address = is_moved.then(|| "the address from which the program was saved".to_owned());
    let sectors = media.disk.is_some().then(|| "any sectors of the disk that belong to no file".to_owned());
    let old_name = (!media.name.is_empty() && !format.holds_files()).then(|| format!("the name \"{}\"", media.name));
    let left_out = others
        .map(name)
        .chain(media.left_out.iter().cloned())
        .chain([screen, address, sectors, old_name].into_iter().flatten());
    let refused = media.refused().first().filter(|_| !is_text).map(|first| {
        let advice = "basic-run check names every such line";
        format!("wrote line {} as it stands, though the machine would refuse it; {advice}", first.line.number)
    });
    left_out.map(|what| format!("left out {what}")).chain(refused).collect()
}
