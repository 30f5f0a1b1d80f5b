//! The pages of one listing, from all the files that it came in.

use std::fmt::Display;

use crate::page::{self, Page};
use crate::source::{PageRange, Source};
use crate::transcript::Transcript;
use crate::{Cause, Error};

/// The pages of one listing. Each is read by itself, so a caller may read several at once and show its progress.
pub struct Sheets {
    /// Each file, with its name.
    sources: Vec<(String, Source)>,
    /// The index of each page's file, and its number there.
    pages: Vec<(usize, usize)>,
}

/// What was found on one page.
pub struct Sheet(Result<Page, Error>);

impl Sheets {
    /// Takes files with their names, in order, and the pages that are wanted of the PDF among them; none means all.
    ///
    /// # Errors
    /// If a file is no picture or cannot be opened, or there are no such pages.
    pub fn new(files: Vec<(String, Vec<u8>)>, ranges: &[PageRange]) -> Result<Self, Error> {
        let mut sheets = Self { sources: Vec::new(), pages: Vec::new() };
        for (name, bytes) in files {
            let source = Source::new(bytes).map_err(|cause| Error::at(&name, cause))?;
            let pages = source.pages(ranges).map_err(|cause| Error::at(&name, cause))?;
            sheets.pages.extend(pages.into_iter().map(|page| (sheets.sources.len(), page)));
            sheets.sources.push((name, source));
        }
        let pdfs = sheets.sources.iter().filter(|(_, source)| source.is_pdf()).count();
        if ranges.is_empty() || pdfs == 1 { Ok(sheets) } else { Err(Cause::PagesOfWhich.into()) }
    }

    /// How many pages there are.
    pub fn count(&self) -> usize {
        self.pages.len()
    }

    /// Finds and reads the listing on a page, counted from 0.
    ///
    /// # Errors
    /// If the page cannot be decoded. That it has no listing is an error only if it is the only page, since a
    /// magazine's listing is often broken by other pages.
    pub fn read(&self, index: usize) -> Result<Sheet, Error> {
        let (source, page) = self.pages[index];
        let found = self.sources[source].1.picture(page).and_then(|picture| page::read(&picture));
        match found.map_err(|cause| Error::at(self.name(index), cause)) {
            Err(error) if self.count() == 1 || !matches!(error.cause, Cause::NoListing | Cause::NotScanned) => {
                Err(error)
            }
            found => Ok(Sheet(found)),
        }
    }

    /// Joins all the pages, as they were [read](Self::read).
    ///
    /// # Errors
    /// If none has a listing.
    pub fn transcript(&self, sheets: Vec<Sheet>) -> Result<Transcript, Error> {
        let mut transcript = Transcript::default();
        for (index, Sheet(found)) in sheets.into_iter().enumerate() {
            // The pages of one PDF keep their own numbers.
            let number = if self.sources.len() == 1 { self.pages[index].1 } else { index + 1 };
            match found {
                Ok(page) => transcript.add(page, number, &self.name(index)),
                Err(lack) => transcript.notes.push(lack.to_string()),
            }
        }
        if transcript.rows.is_empty() { Err(Cause::NoListingAnywhere.into()) } else { Ok(transcript) }
    }

    fn name(&self, index: usize) -> impl Display {
        let (source, page) = self.pages[index];
        let (name, source) = &self.sources[source];
        if source.is_pdf() { format!("{name}, page {page}") } else { name.clone() }
    }
}
