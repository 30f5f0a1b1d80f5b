//! `basic-run lsp` over its pipes. `.ci/editors` drives it through Neovim as well.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdout};

use serde_json::{Value, json};

use crate::support::Sandbox;

const URI: &str = "file:///a%20game.bas";

struct Editor {
    server: Child,
    output: BufReader<ChildStdout>,
    /// What the server has sent that no test has asked for yet.
    unread: Vec<Value>,
    version: i32,
}

impl Editor {
    fn spawn(arguments: &str) -> Self {
        let mut server = Sandbox::new().command(&format!("lsp {arguments}")).spawn().unwrap();
        Self { output: BufReader::new(server.stdout.take().unwrap()), server, unread: Vec::new(), version: 0 }
    }

    /// An editor that has this text open.
    fn with(machine: &str, text: &str) -> Self {
        let mut editor = Self::spawn("");
        let capabilities = json!({ "textDocument": { "hover": { "contentFormat": ["markdown"] } } });
        editor.ask(
            "initialize",
            json!({ "capabilities": capabilities, "initializationOptions": { "machine": machine } }),
        );
        let document = json!({ "uri": URI, "languageId": "basic", "version": 0, "text": text });
        editor.tell("textDocument/didOpen", json!({ "textDocument": document }));
        editor
    }

    fn write(&mut self, bytes: &[u8]) {
        self.server.stdin.as_mut().unwrap().write_all(bytes).unwrap();
    }

    fn send(&mut self, body: impl ToString) {
        let body = body.to_string();
        self.write(format!("Content-Length: {}\r\n\r\n{body}", body.len()).as_bytes());
    }

    /// The server's first unread message that `fits`.
    fn receive(&mut self, fits: impl Fn(&Value) -> bool) -> Value {
        loop {
            if let Some(index) = self.unread.iter().position(&fits) {
                return self.unread.remove(index);
            }
            let header: Vec<String> =
                (&mut self.output).lines().map(Result::unwrap).take_while(|row| !row.is_empty()).collect();
            let length = header.first().expect("the server is running").trim_start_matches("Content-Length: ");
            self.unread.push(serde_json::from_reader((&mut self.output).take(length.parse().unwrap())).unwrap());
        }
    }

    fn tell(&mut self, method: &str, params: Value) {
        self.send(json!({ "jsonrpc": "2.0", "method": method, "params": params }));
    }

    /// Sends a request, and gives its result or else its error.
    fn ask(&mut self, method: &str, params: Value) -> Value {
        self.send(json!({ "jsonrpc": "2.0", "id": "own", "method": method, "params": params }));
        let response = self.receive(|it| it["id"] == "own");
        response.get("error").unwrap_or(&response["result"]).clone()
    }

    /// Asks about a place, with all that any such request needs.
    fn ask_at(&mut self, method: &str, line: u32, character: u32) -> Value {
        let at = json!({ "line": line, "character": character });
        let params = json!({
            "textDocument": { "uri": URI }, "position": at, "range": { "start": at, "end": at }, "newName": "Z",
            "context": { "includeDeclaration": true, "diagnostics": [], "triggerKind": 1 },
        });
        self.ask(&format!("textDocument/{method}"), params)
    }

    fn change(&mut self, change: Value) {
        self.version += 1;
        let document = json!({ "uri": URI, "version": self.version });
        self.tell("textDocument/didChange", json!({ "textDocument": document, "contentChanges": [change] }));
    }

    /// The code and place of each finding in the latest text.
    fn findings(&mut self) -> Vec<String> {
        let version = self.version;
        let published =
            self.receive(|it| it["method"] == "textDocument/publishDiagnostics" && it["params"]["version"] == version);
        each(&published["params"]["diagnostics"], |it| format!("{} {}", it["code"].as_str().unwrap(), place(it)))
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        drop(self.server.stdin.take());
        self.server.wait().unwrap();
    }
}

fn each(list: &Value, tell: impl Fn(&Value) -> String) -> Vec<String> {
    list.as_array().unwrap_or_else(|| panic!("{list}")).iter().map(tell).collect()
}

/// A range as `row:column-column`.
fn place(ranged: &Value) -> String {
    let (start, end) = (&ranged["range"]["start"], &ranged["range"]["end"]);
    format!("{}:{}-{}", start["line"], start["character"], end["character"])
}

fn edits(edit: &Value) -> Vec<String> {
    each(&edit["changes"][URI], |it| format!("{} {}", place(it), it["newText"].as_str().unwrap()))
}

#[test]
fn findings_follow_the_text_and_bring_their_repairs() {
    let mut editor = Editor::with("c64", "# é\r\n10 PRINT\"🭲π\":G0TO 10\r\n");
    assert_eq!(editor.findings(), ["misread 1:14-18"]);
    assert_eq!(edits(&editor.ask_at("codeAction", 1, 0)[0]["edit"]), ["1:14-18 GOTO"]);
    let range = json!({ "start": { "line": 1, "character": 15 }, "end": { "line": 1, "character": 16 } });
    editor.change(json!({ "range": range, "text": "O" }));
    assert_eq!(editor.findings(), [""; 0]);
    editor.tell("textDocument/didClose", json!({ "textDocument": { "uri": URI } }));
    assert!(editor.ask_at("hover", 0, 0)["message"].as_str().unwrap().ends_with("is not open"));
}

#[test]
fn colours_show_the_tokens_that_the_machine_would_store() {
    let mut editor = Editor::with("c64", "10 END\n20 SCORE=1\n");
    let (label, keyword, variable, number, operator) = (0, 1, 3, 4, 7);
    let expected = [
        [0, 0, 2, label, 0],
        [0, 3, 3, keyword, 0],
        [1, 0, 2, label, 0],
        [0, 3, 2, variable, 0],
        [0, 2, 2, keyword, 0],
        [0, 2, 1, variable, 0],
        [0, 1, 1, operator, 0],
        [0, 1, 1, number, 0],
    ];
    assert_eq!(editor.ask_at("semanticTokens/full", 0, 0)["data"], json!(expected.as_flattened()));
}

#[test]
fn lines_and_names_are_found_explained_and_renamed() {
    let mut editor = Editor::with("coco", "10 SPEED=1:GOSUB30\n20 END\n30 PRINTSP:RETURN'```\n");
    assert_eq!(each(&editor.ask_at("definition", 0, 17), place), ["2:0-2"]);
    assert_eq!(each(&editor.ask_at("definition", 2, 9), place), ["0:3-8"]);
    assert_eq!(each(&editor.ask_at("references", 2, 0), place), ["0:16-18", "2:0-2"]);
    assert_eq!(each(&editor.ask_at("documentHighlight", 0, 3), place), ["0:3-8", "2:8-10"]);
    assert_eq!(place(&json!({ "range": editor.ask_at("prepareRename", 2, 9) })), "2:8-10");
    assert_eq!(edits(&editor.ask_at("rename", 2, 9)), ["0:3-8 Z", "2:8-10 Z"]);
    assert_eq!(editor.ask_at("rename", 2, 0)["message"], "Z is no line number");
    assert_eq!(
        each(&editor.ask_at("documentSymbol", 0, 0), |it| format!("{} {}", it["name"], place(it))),
        ["\"30\" 2:0-21"]
    );
    assert_eq!(
        editor.ask_at("hover", 1, 4)["contents"]["value"],
        "```basic\nEND\n```\n\nEnds the run, with no message."
    );
    assert_eq!(editor.ask_at("hover", 0, 17)["contents"]["value"], "``````basic\n30 PRINTSP:RETURN'```\n``````");
}

#[test]
fn keywords_and_escapes_are_completed() {
    let mut editor = Editor::with("c64", "10 pok\n20 print\"{cl}\"\n");
    let offer = |it: &Value| format!("{} {}", place(&it["textEdit"]), it["label"].as_str().unwrap());
    assert_eq!(each(&editor.ask_at("completion", 1, 12)["items"], offer), ["1:9-13 {clr}"]);
    editor.change(json!({ "text": "10 pok\n" }));
    assert_eq!(each(&editor.ask_at("completion", 0, 6)["items"], offer), ["0:3-6 poke"]);
}

#[test]
fn renumbering_is_an_action_whose_command_sends_the_edit() {
    let mut editor = Editor::with("spectrum", "1 GO TO 1\n");
    let command = editor.ask_at("codeAction", 0, 0)[0]["command"].clone();
    assert_eq!(editor.ask("workspace/executeCommand", command.clone()), Value::Null);
    let request = editor.receive(|it| it["method"] == "workspace/applyEdit");
    assert_eq!(edits(&request["params"]["edit"]), ["0:0-1 10", "0:8-9 10"]);
    editor.send(json!({ "jsonrpc": "2.0", "id": request["id"], "result": { "applied": true } }));
    editor.change(json!({ "text": "1 GO TO RND\n" }));
    assert!(editor.ask("workspace/executeCommand", command)["message"].as_str().unwrap().starts_with("line 1: "));
}

#[test]
fn a_texts_own_row_overrules_the_setting() {
    let mut editor = Editor::with("generic", "10 SOUND 1,1\n");
    assert_eq!(editor.findings().len(), 1);
    editor.tell("workspace/didChangeConfiguration", json!({ "settings": { "basic-run": { "machine": "coco" } } }));
    assert_eq!(editor.findings(), [""; 0]);
    editor.change(json!({ "text": "# machine: c64\n10 SOUND 1,1\n" }));
    assert_eq!(editor.findings().len(), 1);
    editor.tell("workspace/didChangeConfiguration", json!({ "settings": { "machine": "vic" } }));
    let complaint = editor.receive(|it| it["method"] == "window/showMessage");
    assert!(complaint["params"]["message"].as_str().unwrap().starts_with("there is no machine vic"));
}

#[test]
fn a_long_text_keeps_its_machine_until_it_is_saved() {
    let long: String = (1..500).map(|line| format!("{line} PRINT 1\n")).collect();
    let mut editor = Editor::with("auto", &long);
    assert_eq!(editor.findings(), [""; 0]);
    editor.change(json!({ "text": long + "500 SYS 49152\n" }));
    assert_eq!(editor.findings().len(), 1);
    editor.tell("textDocument/didSave", json!({ "textDocument": { "uri": URI } }));
    assert_eq!(editor.findings(), [""; 0]);
}

#[test]
fn a_broken_message_is_refused_and_the_next_is_answered() {
    let mut editor = Editor::with("c64", "10 END\n");
    let deep = "[".repeat(100_000);
    for (body, code) in [("{", -32700), ("", -32700), (&deep, -32700), ("[]", -32600), ("7", -32600), ("{}", -32600)] {
        editor.send(body);
        assert_eq!(editor.receive(|it| it.get("error").is_some())["error"]["code"], code, "{body:.9}");
    }
    let frames: [&[u8]; 6] = [
        b"Content-Length: many\r\n\r\n{}",
        b"Content-Length: 99999999999999\r\n\r\n{}",
        b"Content-Length: 2\r\n\r\n{\"too\":\"long\"}",
        b"Content-Length: 2\r\n\r\n\xff\xfe",
        b"Content-Type: none\r\n\r\n",
        b"\xff\0 noise\n\n",
    ];
    for frame in frames {
        editor.write(frame);
        assert_eq!(editor.receive(|it| it.get("error").is_some())["error"]["code"], -32700);
        assert!(editor.ask_at("hover", 0, 4).is_object());
    }
    editor.send(json!({ "id": 1.5, "method": "shutdown" }));
    assert_eq!(editor.receive(|it| it["id"] == 1.5)["error"]["code"], -32600);
    editor.tell("textDocument/didChange", json!({ "textDocument": 7 }));
    assert_eq!(editor.ask("textDocument/hover", json!({ "position": "here" }))["code"], -32602);
    assert_eq!(editor.ask("textDocument/unheardOf", Value::Null)["code"], -32601);
    assert_eq!(editor.ask_at("hover", u32::MAX, u32::MAX), Value::Null);
}

#[test]
fn no_text_and_no_place_in_it_gives_an_internal_error() {
    let nested = format!("10 A={}1", "(".repeat(2000));
    let texts = [
        "",
        "\u{feff}10 PRINT \"é\u{2028}20 GOTO 1🂡\r\r\n\0\u{1a}30 END",
        "<html><pre>10 PRINT &quot;é&quot;:GOTO 10</pre></html>",
        "99999 {=00}\n10 \"{clrr}",
        "PK\u{3}\u{4}é",
        "@é: go to @é\n",
        "# verbatim\n2 GOSUB 2\n2 GOSUB 1\n1 {=}\n",
        "20 GOSUB 10\n10 PRINT \"A\nB\":GOS\nUB 20\n20\n",
        &nested,
    ];
    let methods =
        ["hover", "completion", "references", "rename", "codeAction", "documentSymbol", "semanticTokens/full"];
    for machine in ["auto", "c64", "spectrum"] {
        let mut editor = Editor::with(machine, "");
        for text in texts {
            editor.change(json!({ "text": text }));
            editor.findings();
            for (method, (line, character)) in
                methods.into_iter().flat_map(|it| [(it, (0, 10)), (it, (1, 1)), (it, (2, 99))])
            {
                assert_ne!(editor.ask_at(method, line, character)["code"], -32603, "{machine} {method} {text:.40?}");
            }
            for command in ["basic-run.renumber", "basic-run.crunch"] {
                let params = json!({ "command": command, "arguments": [URI, { "force": true }] });
                assert_ne!(editor.ask("workspace/executeCommand", params)["code"], -32603, "{machine} {text:.40?}");
            }
        }
    }
}

#[test]
fn it_keeps_to_the_protocols_order() {
    let mut editor = Editor::spawn("--stdio --machine c64");
    assert_eq!(editor.ask_at("hover", 0, 0)["code"], -32002);
    assert_eq!(editor.ask("initialize", json!({ "capabilities": 7 }))["serverInfo"]["name"], "basic-run");
    assert_eq!(editor.ask("shutdown", Value::Null), Value::Null);
    assert_eq!(editor.ask_at("hover", 0, 0)["code"], -32600);
    editor.tell("exit", Value::Null);
    editor.output.read_to_end(&mut Vec::new()).unwrap();
    assert_eq!(editor.server.wait().unwrap().code(), Some(0));
}
