//! The answer to each request about a text.

use basic_analysis::{Document, HighlightKind, Reference, Referent, Severity, Usage};
use lsp_types::*;
use serde_json::{Value, json};

use super::commands;
use super::convert::{self, Answer, Refusal};
use super::workspace::Workspace;

/// The protocol's names for the colours, and what has each. Punctuation has none.
const COLOURS: [(&str, &[HighlightKind]); 9] = {
    use HighlightKind::*;
    [
        ("label", &[LineNumber, Jump]),
        ("keyword", &[Keyword]),
        ("function", &[Function]),
        ("variable", &[Name]),
        ("number", &[Number]),
        ("string", &[String, Data]),
        ("comment", &[Remark, Ignored]),
        ("operator", &[Operator]),
        ("macro", &[Directive]),
    ]
};

pub fn capabilities() -> Value {
    let kinds =
        [CodeActionKind::QUICKFIX].into_iter().chain(commands::ALL.map(|(_, kind, _)| CodeActionKind::new(kind)));
    json!({
        "positionEncoding": PositionEncodingKind::UTF16,
        "textDocumentSync": { "openClose": true, "save": true, "change": TextDocumentSyncKind::FULL },
        "codeActionProvider": { "codeActionKinds": Vec::from_iter(kinds) },
        "completionProvider": { "triggerCharacters": ["{", "\\"] },
        "definitionProvider": true,
        "documentHighlightProvider": true,
        "documentSymbolProvider": true,
        "executeCommandProvider": { "commands": commands::ALL.map(|(command, ..)| command) },
        "hoverProvider": true,
        "referencesProvider": true,
        "renameProvider": { "prepareProvider": true },
        "semanticTokensProvider": {
            "legend": { "tokenTypes": COLOURS.map(|(name, _)| name), "tokenModifiers": [] },
            "full": true,
        },
    })
}

fn place<'a>(workspace: &'a Workspace, at: &TextDocumentPositionParams) -> Answer<(&'a Document, usize)> {
    let document = workspace.document(&at.text_document.uri)?;
    Ok((document, convert::offset(document, at.position)))
}

/// The findings about a text. One in which nothing has been typed yet has none.
pub fn diagnostics(document: &Document) -> Vec<Diagnostic> {
    let all = document.diagnostics().into_iter().filter(|_| !document.text().trim().is_empty());
    all.map(|own| diagnostic(document, &own)).collect()
}

fn diagnostic(document: &Document, own: &basic_analysis::Diagnostic) -> Diagnostic {
    let is_error = own.severity == Severity::Error;
    Diagnostic {
        range: convert::range(document, &own.range),
        severity: Some(if is_error { DiagnosticSeverity::ERROR } else { DiagnosticSeverity::WARNING }),
        code: Some(NumberOrString::String(own.code.into())),
        // The machine may have been worked out, and what is wrong on one is right on another.
        source: Some(document.listing().map_or("basic-run".into(), |listing| format!("basic-run {}", listing.model()))),
        message: own.help.as_ref().map_or(own.message.clone(), |help| format!("{}\nhelp: {help}", own.message)),
        ..Diagnostic::default()
    }
}

/// The repairs of the findings in the rows asked about, and then the commands.
pub fn actions(workspace: &Workspace, params: CodeActionParams) -> Answer<Option<CodeActionResponse>> {
    let (uri, rows) = (params.text_document.uri, params.range.start.line..=params.range.end.line);
    let document = workspace.document(&uri)?;
    let repair = |own: basic_analysis::Diagnostic| {
        let diagnostic = diagnostic(document, &own);
        let is_asked = diagnostic.range.start.line <= *rows.end() && *rows.start() <= diagnostic.range.end.line;
        let repair = own.repair.filter(|_| is_asked)?;
        Some(CodeAction {
            title: format!("Change to: {}", repair.line),
            kind: Some(CodeActionKind::QUICKFIX),
            diagnostics: Some(vec![diagnostic]),
            edit: Some(convert::workspace_edit(document, uri.clone(), repair.edits)),
            ..CodeAction::default()
        })
    };
    let command = |(command, kind, title): (&str, &'static str, &str)| CodeAction {
        title: title.into(),
        kind: Some(CodeActionKind::new(kind)),
        command: Some(Command::new(title.into(), command.into(), Some(vec![json!(uri)]))),
        ..CodeAction::default()
    };
    let is_wanted = |action: &CodeAction| {
        let is_of =
            |wanted: &CodeActionKind| action.kind.as_ref().is_some_and(|it| it.as_str().starts_with(wanted.as_str()));
        params.context.only.as_ref().is_none_or(|only| only.iter().any(is_of))
    };
    let all = document.diagnostics().into_iter().filter_map(repair).chain(commands::ALL.map(command));
    Ok(Some(all.filter(is_wanted).map(CodeActionOrCommand::from).collect()))
}

pub fn colours(workspace: &Workspace, params: SemanticTokensParams) -> Answer<Option<SemanticTokensResult>> {
    let document = workspace.document(&params.text_document.uri)?;
    let mut last = Position::default();
    let token = |highlight: basic_analysis::Highlight| {
        let token_type = COLOURS.iter().position(|(_, kinds)| kinds.contains(&highlight.kind))? as u32;
        let Range { start, end } = convert::range(document, &highlight.range);
        let before = std::mem::replace(&mut last, start);
        let delta_line = start.line - before.line;
        let delta_start = start.character - if delta_line == 0 { before.character } else { 0 };
        let length = end.character - start.character;
        Some(SemanticToken { delta_line, delta_start, length, token_type, token_modifiers_bitset: 0 })
    };
    let data = document.highlights().into_iter().filter_map(token).collect();
    Ok(Some(SemanticTokens { result_id: None, data }.into()))
}

pub fn completions(workspace: &Workspace, params: CompletionParams) -> Answer<Option<CompletionResponse>> {
    let (document, offset) = place(workspace, &params.text_document_position)?;
    let found = document.completions(offset);
    let range = convert::range(document, &found.range);
    let item = |own: basic_analysis::Completion| CompletionItem {
        kind: Some(match own.kind {
            HighlightKind::Keyword => CompletionItemKind::KEYWORD,
            HighlightKind::Function => CompletionItemKind::FUNCTION,
            HighlightKind::Name => CompletionItemKind::VARIABLE,
            _ => CompletionItemKind::CONSTANT,
        }),
        detail: Some(own.detail).filter(|detail| !detail.is_empty()),
        text_edit: Some(TextEdit::new(range, own.label.clone()).into()),
        label: own.label,
        ..CompletionItem::default()
    };
    // Where the word begins depends on what has been typed, so the editor must ask again at each key.
    Ok(Some(CompletionList { is_incomplete: true, items: found.items.into_iter().map(item).collect() }.into()))
}

pub fn hover(workspace: &Workspace, params: HoverParams, has_markdown: bool) -> Answer<Option<Hover>> {
    let (document, offset) = place(workspace, &params.text_document_position_params)?;
    Ok(document.hover(offset).map(|basic_analysis::Hover { range, code, text }| {
        let (kind, value) = match has_markdown {
            true => (MarkupKind::Markdown, markdown(&code, &text)),
            false => (MarkupKind::PlainText, format!("{code}\n\n{text}")),
        };
        let contents = HoverContents::Markup(MarkupContent { kind, value: value.trim_end().into() });
        Hover { contents, range: Some(convert::range(document, &range)) }
    }))
}

/// A hover as Markdown. The code may be the user's own, so its fence is longer than any that it could hold.
fn markdown(code: &str, text: &str) -> String {
    let fence = "`".repeat(3 + code.matches('`').count());
    let escape = |sign: char| "\\`*_[<$#".contains(sign).then_some('\\').into_iter().chain([sign]);
    format!("{fence}basic\n{code}\n{fence}\n\n{}", text.chars().flat_map(escape).collect::<String>())
}

fn locations(document: &Document, uri: &Uri, references: impl Iterator<Item = Reference>) -> Vec<Location> {
    references.map(|it| Location::new(uri.clone(), convert::range(document, &it.range))).collect()
}

/// A variable has no definition, so its first assignment stands for one.
pub fn definition(workspace: &Workspace, params: GotoDefinitionParams) -> Answer<Option<GotoDefinitionResponse>> {
    let at = params.text_document_position_params;
    let (document, offset) = place(workspace, &at)?;
    let all = document.references_at(offset);
    let first = |usage| all.iter().find(|it| it.usage == usage).cloned();
    let found = first(Usage::Definition).or_else(|| first(Usage::Assignment));
    Ok(Some(locations(document, &at.text_document.uri, found.into_iter()).into()))
}

pub fn references(workspace: &Workspace, params: ReferenceParams) -> Answer<Option<Vec<Location>>> {
    let at = params.text_document_position;
    let (document, offset) = place(workspace, &at)?;
    let is_wanted = |it: &Reference| params.context.include_declaration || it.usage != Usage::Definition;
    Ok(Some(locations(document, &at.text_document.uri, document.references_at(offset).into_iter().filter(is_wanted))))
}

pub fn highlights(workspace: &Workspace, params: DocumentHighlightParams) -> Answer<Option<Vec<DocumentHighlight>>> {
    let (document, offset) = place(workspace, &params.text_document_position_params)?;
    let highlight = |it: Reference| DocumentHighlight {
        range: convert::range(document, &it.range),
        kind: Some(if it.usage == Usage::Use { DocumentHighlightKind::READ } else { DocumentHighlightKind::WRITE }),
    };
    Ok(Some(document.references_at(offset).into_iter().map(highlight).collect()))
}

/// What a rename would change here. Listings leave out their spaces, so an editor's own idea of a word will not do.
pub fn name_at(workspace: &Workspace, at: TextDocumentPositionParams) -> Answer<Option<PrepareRenameResponse>> {
    let (document, offset) = place(workspace, &at)?;
    let here = document.references_at(offset).into_iter().find(|it| (it.range.start..=it.range.end).contains(&offset));
    Ok(here.map(|it| PrepareRenameResponse::Range(convert::range(document, &it.range))))
}

pub fn rename(workspace: &Workspace, params: RenameParams) -> Answer<Option<WorkspaceEdit>> {
    let at = params.text_document_position;
    let (document, offset) = place(workspace, &at)?;
    let edits = document.rename(offset, &params.new_name).map_err(Refusal::because)?;
    Ok(Some(convert::workspace_edit(document, at.text_document.uri, edits)))
}

pub fn outline(workspace: &Workspace, params: DocumentSymbolParams) -> Answer<Option<DocumentSymbolResponse>> {
    let document = workspace.document(&params.text_document.uri)?;
    #[expect(deprecated, reason = "the type has no default to take its deprecated field from")]
    let symbol = |routine: basic_analysis::Routine| DocumentSymbol {
        name: routine.name,
        detail: None,
        kind: if routine.kind == Referent::Line { SymbolKind::METHOD } else { SymbolKind::FUNCTION },
        tags: None,
        deprecated: None,
        range: convert::range(document, &routine.range),
        selection_range: convert::range(document, &routine.heading),
        children: None,
    };
    Ok(Some(DocumentSymbolResponse::Nested(document.routines().into_iter().map(symbol).collect())))
}
