//! The language server: `basic_analysis::Document`, as the language server protocol asks for it.
//!
//! `transport` frames the messages, this file answers each in turn, and `workspace` keeps the open texts. `features` and
//! `commands` do the work, with `convert` between their types and the protocol's.

mod commands;
mod convert;
mod features;
mod transport;
mod workspace;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::process::ExitCode;

use basic_media::ReadOptions;
use lsp_server::{ErrorCode, Message, Notification, Request, Response};
use lsp_types::notification::{self, Notification as _};
use lsp_types::request::{self, Request as _};
use lsp_types::{MessageType, PublishDiagnosticsParams, ShowMessageParams, Uri};
use serde_json::{Value, json};

use self::convert::{Answer, Refusal};
use self::workspace::Workspace;
use crate::error::Result;

#[derive(Clone, Copy, PartialEq)]
enum Phase {
    Uninitialised,
    Serving,
    ShutDown,
}

struct Server {
    workspace: Workspace,
    phase: Phase,
    /// Whether the editor shows Markdown in a hover.
    has_markdown: bool,
    /// How many requests we have sent.
    requests: i32,
    outbox: Vec<Message>,
}

/// Serves an editor on standard input and output until it leaves. `options` hold where its settings say nothing.
pub fn serve(options: ReadOptions) -> Result<ExitCode> {
    let (workspace, inbox) = (Workspace::new(options), transport::listen());
    let mut server =
        Server { workspace, phase: Phase::Uninitialised, has_markdown: false, requests: 0, outbox: Vec::new() };
    loop {
        let next = inbox.try_recv().ok();
        // A text is not checked while another change waits, so that fast typing builds up no work.
        let is_change = |it: &Notification| it.method == notification::DidChangeTextDocument::METHOD;
        if !matches!(&next, Some(Ok(Message::Notification(it))) if is_change(it)) {
            server.publish_diagnostics();
        }
        server.outbox.drain(..).try_for_each(|message| transport::send(&message))?;
        match next.or_else(|| inbox.recv().ok()) {
            None => return Ok(ExitCode::SUCCESS),
            Some(Ok(Message::Notification(it))) if it.method == notification::Exit::METHOD => {
                return Ok(ExitCode::from(u8::from(server.phase != Phase::ShutDown)));
            }
            Some(Ok(Message::Notification(it))) => server.take_notification(it),
            Some(Ok(Message::Request(it))) => server.respond(it),
            Some(Ok(Message::Response(_))) => {}
            Some(Err(broken)) => transport::refuse(&broken)?,
        }
    }
}

/// Does some work on a user's text. A fault of ours in that must not take the editor's other help away.
fn guarded<T>(work: impl FnOnce() -> Answer<T>) -> Answer<T> {
    let fault = || Refusal(ErrorCode::InternalError, "basic-run has a fault; its log says where".into());
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|_| Err(fault()))
}

fn parse<T: serde::de::DeserializeOwned>(params: Value) -> Answer<T> {
    serde_json::from_value(params).map_err(|cause| Refusal(ErrorCode::InvalidParams, cause.to_string()))
}

/// Answers a request in the types that its method has.
fn typed<R: request::Request>(params: Value, answer: impl FnOnce(R::Params) -> Answer<R::Result>) -> Answer<Value> {
    Ok(json!(answer(parse(params)?)?))
}

impl Server {
    fn respond(&mut self, Request { id, method, params }: Request) {
        let response = match guarded(|| self.answer(&method, params)) {
            Ok(result) => Response::new_ok(id, result),
            Err(Refusal(code, message)) => Response::new_err(id, code as i32, message),
        };
        self.outbox.push(response.into());
    }

    fn answer(&mut self, method: &str, params: Value) -> Answer<Value> {
        use request::*;
        let (workspace, has_markdown) = (&self.workspace, self.has_markdown);
        match (self.phase, method) {
            (Phase::Uninitialised, Initialize::METHOD) => Ok(self.initialise(&params)),
            (Phase::Uninitialised, _) => {
                Err(Refusal(ErrorCode::ServerNotInitialized, "initialize must come first".into()))
            }
            (Phase::ShutDown, _) | (_, Initialize::METHOD) => {
                Err(Refusal(ErrorCode::InvalidRequest, format!("it is too late for {method}")))
            }
            (_, Shutdown::METHOD) => {
                self.phase = Phase::ShutDown;
                Ok(Value::Null)
            }
            (_, CodeActionRequest::METHOD) => typed::<CodeActionRequest>(params, |it| features::actions(workspace, it)),
            (_, Completion::METHOD) => typed::<Completion>(params, |it| features::completions(workspace, it)),
            (_, DocumentHighlightRequest::METHOD) => {
                typed::<DocumentHighlightRequest>(params, |it| features::highlights(workspace, it))
            }
            (_, DocumentSymbolRequest::METHOD) => {
                typed::<DocumentSymbolRequest>(params, |it| features::outline(workspace, it))
            }
            (_, ExecuteCommand::METHOD) => self.execute(parse(params)?),
            (_, GotoDefinition::METHOD) => typed::<GotoDefinition>(params, |it| features::definition(workspace, it)),
            (_, HoverRequest::METHOD) => {
                typed::<HoverRequest>(params, |it| features::hover(workspace, it, has_markdown))
            }
            (_, PrepareRenameRequest::METHOD) => {
                typed::<PrepareRenameRequest>(params, |it| features::name_at(workspace, it))
            }
            (_, References::METHOD) => typed::<References>(params, |it| features::references(workspace, it)),
            (_, Rename::METHOD) => typed::<Rename>(params, |it| features::rename(workspace, it)),
            (_, SemanticTokensFullRequest::METHOD) => {
                typed::<SemanticTokensFullRequest>(params, |it| features::colours(workspace, it))
            }
            _ => Err(Refusal(ErrorCode::MethodNotFound, format!("basic-run does not answer {method}"))),
        }
    }

    /// Only what is needed is read of the editor's capabilities, so that an odd one cannot keep the server from starting.
    fn initialise(&mut self, params: &Value) -> Value {
        let formats = params.pointer("/capabilities/textDocument/hover/contentFormat").and_then(Value::as_array);
        self.has_markdown = formats.is_some_and(|formats| formats.contains(&json!("markdown")));
        self.phase = Phase::Serving;
        self.configure(&params["initializationOptions"]);
        json!({
            "capabilities": features::capabilities(),
            "serverInfo": { "name": "basic-run", "version": env!("CARGO_PKG_VERSION") },
        })
    }

    fn configure(&mut self, settings: &Value) {
        if let Err(cause) = self.workspace.configure(settings.get("basic-run").unwrap_or(settings)) {
            self.show(MessageType::ERROR, cause);
        }
    }

    fn execute(&mut self, params: lsp_types::ExecuteCommandParams) -> Answer<Value> {
        let (edit, notes) = commands::execute(&self.workspace, params)?;
        self.requests = self.requests.wrapping_add(1);
        self.outbox.push(Request::new(self.requests.into(), request::ApplyWorkspaceEdit::METHOD.into(), edit).into());
        if !notes.is_empty() {
            self.show(MessageType::WARNING, notes.join("\n"));
        }
        Ok(Value::Null)
    }

    fn take_notification(&mut self, Notification { method, params }: Notification) {
        use notification::*;
        let outcome = guarded(|| match method.as_str() {
            _ if self.phase != Phase::Serving => Ok(()),
            DidOpenTextDocument::METHOD => parse(params).map(|it| self.workspace.open(it)),
            DidChangeTextDocument::METHOD => self.workspace.change(parse(params)?),
            DidSaveTextDocument::METHOD => {
                parse(params).map(|it: lsp_types::DidSaveTextDocumentParams| self.workspace.save(&it.text_document.uri))
            }
            DidCloseTextDocument::METHOD => parse(params).map(|it: lsp_types::DidCloseTextDocumentParams| {
                self.workspace.close(&it.text_document.uri);
                self.publish(it.text_document.uri, Vec::new(), None);
            }),
            DidChangeConfiguration::METHOD => {
                self.configure(&params["settings"]);
                Ok(())
            }
            _ => Ok(()),
        });
        if let Err(Refusal(_, cause)) = outcome {
            let params = lsp_types::LogMessageParams { typ: MessageType::ERROR, message: format!("{method}: {cause}") };
            self.notify::<LogMessage>(params);
        }
    }

    fn publish_diagnostics(&mut self) {
        for (uri, version) in self.workspace.take_unchecked() {
            let diagnostics = guarded(|| Ok(features::diagnostics(self.workspace.document(&uri)?)));
            self.publish(uri, diagnostics.unwrap_or_default(), Some(version));
        }
    }

    fn publish(&mut self, uri: Uri, diagnostics: Vec<lsp_types::Diagnostic>, version: Option<i32>) {
        self.notify::<notification::PublishDiagnostics>(PublishDiagnosticsParams { uri, diagnostics, version });
    }

    fn show(&mut self, typ: MessageType, message: String) {
        self.notify::<notification::ShowMessage>(ShowMessageParams { typ, message });
    }

    fn notify<N: notification::Notification>(&mut self, params: N::Params) {
        self.outbox.push(Notification::new(N::METHOD.into(), params).into());
    }
}
