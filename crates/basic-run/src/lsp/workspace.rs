//! The texts that are open in the editor, and how they are to be read.

use std::cell::OnceCell;
use std::collections::BTreeMap;

use basic_analysis::Document;
use basic_media::{Convention, ReadOptions};
use basic_syntax::{Dialect, Model};
use lsp_types::{DidChangeTextDocumentParams, DidOpenTextDocumentParams, TextDocumentItem, Uri};
use serde::Deserialize;
use serde_json::Value;

use super::convert::{self, Answer, Refusal};

/// Working out a text's machine is slow, so a small change to a long text keeps the last one until the next save.
/// Both are in bytes.
const LONG_TEXT: usize = 4000;
const SMALL_CHANGE: usize = 400;

pub struct Workspace {
    /// What the command line said.
    defaults: ReadOptions,
    options: ReadOptions,
    texts: BTreeMap<String, Text>,
}

struct Text {
    item: TextDocumentItem,
    /// It is read when it is first asked about.
    document: OnceCell<Document>,
    is_checked: bool,
    /// What was worked out for an earlier version, which this is too like to be worth working it out again.
    dialect: Option<&'static Dialect>,
}

/// What the user can set in the editor. One that is left out is as the command line has it.
#[derive(Deserialize)]
struct Settings {
    machine: Option<String>,
    disk: Option<bool>,
    conventions: Option<Vec<String>>,
}

impl Text {
    fn new(item: TextDocumentItem) -> Self {
        Self { item, document: OnceCell::new(), is_checked: false, dialect: None }
    }

    fn read(&self, options: &ReadOptions) -> &Document {
        self.document.get_or_init(|| {
            let TextDocumentItem { text, uri, .. } = &self.item;
            let mut options = options.clone().named(uri.as_str().rsplit('/').next().unwrap_or_default());
            // What a text says of itself is more particular than a setting.
            let is_directive = |row: &str| basic_media::is_directive(row.trim_start_matches('\u{feff}'));
            let names_machine = text.lines().any(|row| row.contains("# machine:") && is_directive(row));
            if names_machine {
                (options.machine, options.disk) = (None, false);
            }
            // The editor has decoded it already.
            options
                .conventions
                .retain(|it| !matches!(it, Convention::Utf16 | Convention::Windows1252 | Convention::Raw));
            let set = options.machine.map(Dialect::of).map(|it| if options.disk { it.with_disk() } else { it });
            match set.or(self.dialect.filter(|_| !names_machine)) {
                Some(dialect) => Document::for_dialect(text, dialect, &options),
                None => Document::new(text, &options),
            }
        })
    }

    /// The text that follows this one.
    fn revised(&self, version: i32, text: String) -> Self {
        let (old, new) = (self.item.text.as_bytes(), text.as_bytes());
        let start = old.iter().zip(new).take_while(|(old, new)| old == new).count();
        let end = old[start..].iter().rev().zip(new[start..].iter().rev()).take_while(|(old, new)| old == new).count();
        let is_alike = new.len() > LONG_TEXT && old.len().max(new.len()) - start - end < SMALL_CHANGE;
        let read = self.document.get().and_then(|document| Some(document.listing().ok()?.dialect));
        let item = TextDocumentItem::new(self.item.uri.clone(), String::new(), version, text);
        Self { dialect: read.or(self.dialect).filter(|_| is_alike), ..Self::new(item) }
    }
}

impl Workspace {
    pub fn new(options: ReadOptions) -> Self {
        Self { defaults: options.clone(), options, texts: BTreeMap::new() }
    }

    /// Takes new settings, or says what is wrong with them. Anything but an object means that there are none.
    pub fn configure(&mut self, settings: &Value) -> Result<(), String> {
        if settings.as_object().is_none_or(serde_json::Map::is_empty) {
            return Ok(());
        }
        let Settings { machine, disk, conventions } =
            Settings::deserialize(settings).map_err(|cause| format!("basic-run's settings are wrong: {cause}"))?;
        let mut options = self.defaults.clone();
        if let Some(name) = machine.filter(|name| !["", "auto"].contains(&name.as_str())) {
            let names = Vec::from_iter(Model::ALL.iter().map(|model| model.name())).join(", ");
            let unknown = || format!("there is no machine {name}; the machines are {names}");
            options.machine = Some(Model::named(&name.to_lowercase()).ok_or_else(unknown)?);
        }
        options.disk = disk.unwrap_or(options.disk);
        for name in conventions.unwrap_or_default() {
            options.conventions.push(name.parse().map_err(|cause| format!("there is no convention {name}; {cause}"))?);
        }
        self.options = options;
        self.texts =
            std::mem::take(&mut self.texts).into_iter().map(|(uri, text)| (uri, Text::new(text.item))).collect();
        Ok(())
    }

    pub fn open(&mut self, DidOpenTextDocumentParams { text_document }: DidOpenTextDocumentParams) {
        self.texts.insert(text_document.uri.to_string(), Text::new(text_document));
    }

    /// We ask for whole texts, but an editor may send a part all the same.
    pub fn change(&mut self, params: DidChangeTextDocumentParams) -> Answer<()> {
        let (uri, version) = (params.text_document.uri, params.text_document.version);
        let text = self.texts.get_mut(uri.as_str()).ok_or_else(|| not_open(&uri))?;
        for change in params.content_changes {
            let whole = match change.range {
                Some(range) => {
                    let old = text.read(&self.options);
                    let [start, end] = [range.start, range.end].map(|position| convert::offset(old, position));
                    [&old.text()[..start], &change.text, &old.text()[end.max(start)..]].concat()
                }
                None => change.text,
            };
            *text = text.revised(version, whole);
        }
        Ok(())
    }

    /// Works a text's machine out afresh.
    pub fn save(&mut self, uri: &Uri) {
        if let Some(text) = self.texts.get_mut(uri.as_str()).filter(|text| text.dialect.is_some()) {
            *text = Text::new(text.item.clone());
        }
    }

    pub fn close(&mut self, uri: &Uri) {
        self.texts.remove(uri.as_str());
    }

    pub fn document(&self, uri: &Uri) -> Answer<&Document> {
        self.texts.get(uri.as_str()).map(|text| text.read(&self.options)).ok_or_else(|| not_open(uri))
    }

    /// The texts that have changed since the last call, with their versions.
    pub fn take_unchecked(&mut self) -> Vec<(Uri, i32)> {
        let unchecked =
            self.texts.values_mut().filter_map(|it| (!std::mem::replace(&mut it.is_checked, true)).then_some(&it.item));
        unchecked.map(|item| (item.uri.clone(), item.version)).collect()
    }
}

fn not_open(uri: &Uri) -> Refusal {
    Refusal::because(format_args!("{} is not open", uri.as_str()))
}
