//! A public program, made into a file that the ROM and basic-run read alike.

use std::path::Path;
use std::process::Command;

use regex_lite::RegexBuilder;

use crate::error::{self, Error, Result};
use crate::listing::Listing;
use crate::spec::Spec;

/// basic-run reads every convention of text and the oracle does not, so basic-run makes the image for both.
pub struct Program<'a> {
    basic_run: &'a Path,
    spec: &'static Spec,
    /// Whether basic-run finds that it needs Disk BASIC.
    pub disk: bool,
    pub image: Listing,
}

impl<'a> Program<'a> {
    pub fn new(basic_run: &'a Path, spec: &'static Spec, file: Listing) -> Result<Self> {
        let mut program = Self { basic_run, spec, disk: false, image: file };
        if spec.has_disk_basic {
            // `info` is not told the machine, since basic-run would then not work out whether it needs a drive.
            let info = program.ask(&program.image, "info", &["--format", "json"]).unwrap_or_default();
            let info: serde_json::Value = serde_json::from_slice(&info).unwrap_or_default();
            program.disk = info["machine"] == spec.name && info["disk"] == true;
        }
        // An image is kept whole, since a tape's later files may be loaded.
        if program.image.is_text() || program.image.extension != spec.image_extension {
            program.image = program.image_of(&program.image)?;
        }
        Ok(program)
    }

    pub fn text(&self) -> Result<String> {
        Ok(String::from_utf8_lossy(&self.convert(&self.image, "bas")?.bytes).into_owned())
    }

    /// The same program with constants where it takes its randomness from a timer or from noise, if it does.
    pub fn with_fixed_seed(&self) -> Result<Option<Self>> {
        let text = self.text()?;
        let fixed = fix_seeds(&text, self.spec);
        if fixed == text {
            return Ok(None);
        }
        let listing = Listing::text(fixed);
        Ok(Some(Self { image: self.image_of(&listing)?, ..*self }))
    }

    fn convert(&self, listing: &Listing, extension: &str) -> Result<Listing> {
        let mut options = vec!["-", "--to", extension, "--machine", self.spec.name];
        // A `.tzx` is converted whole, since its later files may be loaded. The oracle reads every other tape as it is.
        if listing.extension != "tzx" {
            options.extend(["--program", "1"]);
        }
        options.extend(self.disk.then_some("--disk"));
        Ok(Listing { bytes: self.ask(listing, "convert", &options)?, extension: extension.into() })
    }

    /// The image that both sides run. A teletype's is text, in which the oracle knows no escapes.
    fn image_of(&self, listing: &Listing) -> Result<Listing> {
        let image = self.convert(listing, self.spec.image_extension)?;
        Ok(if image.is_text() { Listing { bytes: without_escapes(&image.bytes), ..image } } else { image })
    }

    /// What a command of basic-run prints about a listing.
    fn ask(&self, listing: &Listing, command: &str, options: &[&str]) -> Result<Vec<u8>> {
        let folder = tempfile::tempdir().map_err(Error::about(&std::env::temp_dir()))?;
        let path = folder.path().join("program").with_extension(&listing.extension);
        error::write(&path, &listing.bytes)?;
        let output = Command::new(self.basic_run).arg(command).arg(path).args(options).output();
        let output = output.map_err(Error::about(self.basic_run))?;
        let complaint = || String::from_utf8_lossy(&output.stderr).lines().last().unwrap_or_default().to_owned();
        if output.status.success() { Ok(output.stdout) } else { Err(Error::NotLoaded(complaint())) }
    }
}

/// Puts the byte itself in place of each `{$xx}`.
fn without_escapes(mut text: &[u8]) -> Vec<u8> {
    let escape = |text: &[u8]| {
        let &[b'{', b'$', high, low, b'}', ..] = text else { return None };
        u8::from_str_radix(str::from_utf8(&[high, low]).ok()?, 16).ok()
    };
    let mut bytes = Vec::new();
    while let Some(&first) = text.first() {
        let (byte, length) = escape(text).map_or((first, 1), |byte| (byte, "{$xx}".len()));
        bytes.push(byte);
        text = &text[length..];
    }
    bytes
}

fn fix_seeds(text: &str, spec: &Spec) -> String {
    spec.seeds.iter().fold(text.to_owned(), |text, &(pattern, constant)| {
        let pattern = RegexBuilder::new(pattern).case_insensitive(true).multi_line(true).build();
        let pattern = pattern.expect("the machines' patterns are sound");
        // A listing's case says which characters are shifted, so the constant must follow it.
        let is_lower_case = pattern.find(&text).is_some_and(|found| found.as_str().starts_with(char::is_lowercase));
        let constant = if is_lower_case { constant.to_lowercase() } else { constant.to_owned() };
        pattern.replace_all(&text, constant).into_owned()
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::machines::spec_named;

    #[test]
    fn seeds_become_constants_and_other_uses_of_the_timer_stay() {
        let texts = [
            ("generic", "10 X=RND(-1)", "10 X=RND(-1)"),
            ("coco", "10 X=RND(-TIMER):PRINT TIMER", "10 X=RND(-4321):PRINT TIMER"),
            ("mc10", "10 X=RND(-PEEK(9)*256-PEEK(10))+PEEK(90)", "10 X=RND(-(83)*256-(83))+PEEK(90)"),
            ("c64", "10 x=rnd(-ti):y=rnd(0):t=ti", "10 x=rnd(-4321):y=rnd(1):t=ti"),
            ("zx81", "10 RAND\n20 RAND USR 16514", "10 RAND 4321\n20 RAND USR 16514"),
            ("spectrum", "10 RANDOMIZE : RANDOMIZE 7", "10 RANDOMIZE 4321: RANDOMIZE 7"),
        ];
        for (name, text, fixed) in texts {
            assert_eq!(fix_seeds(text, spec_named(name).unwrap()), fixed);
        }
    }
}
