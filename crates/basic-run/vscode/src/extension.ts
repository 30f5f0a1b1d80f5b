// Starts `basic-run lsp` for BASIC listings, and runs them. All that is known of BASIC is in that program.

import * as vscode from "vscode";
import { LanguageClient, type Middleware } from "vscode-languageclient/node";

/** The name of the language, the section of the settings and the type of the task. */
const NAME = "basic-run";

let client: LanguageClient | undefined;

function program(): string {
  return vscode.workspace.getConfiguration(NAME).get<string>("path") || NAME;
}

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  context.subscriptions.push(
    vscode.commands.registerCommand(`${NAME}.run`, run),
    vscode.workspace.onDidChangeConfiguration(async (change) => {
      if (change.affectsConfiguration(NAME)) await deactivate().then(startServer);
    }),
  );
  await startServer();
}

export async function deactivate(): Promise<void> {
  if (client?.isRunning()) await client.stop();
}

async function startServer(): Promise<void> {
  client = new LanguageClient(
    NAME,
    { command: program(), args: ["lsp"] },
    {
      documentSelector: [{ language: NAME }],
      initializationOptions: () => vscode.workspace.getConfiguration(NAME),
      middleware: { executeCommand },
    },
  );
  await client.start().catch(async () => {
    const advice = `Cannot start ${program()}. Install it, or say where it is.`;
    if (await vscode.window.showErrorMessage(advice, "Open Settings")) {
      await vscode.commands.executeCommand("workbench.action.openSettings", `${NAME}.path`);
    }
  });
}

/** Asks for a whole number. An empty answer gives undefined, and Escape null. */
async function askNumber(prompt: string, value: string): Promise<number | undefined | null> {
  const validateInput = (text: string) => (/^\d{0,5}$/.test(text) ? undefined : "Give a whole number.");
  const answer = await vscode.window.showInputBox({ prompt, value, validateInput });
  if (answer === undefined) return null;
  return answer ? Number(answer) : undefined;
}

/** The options of one of the server's commands; null if the user gives up. */
async function askOptions(command: string): Promise<object | null> {
  if (command === `${NAME}.crunch`) {
    const lineLength = await askNumber("The most keys in a line, or nothing for what the machine takes", "");
    return lineLength === null ? null : { lineLength };
  }
  const start = await askNumber("The first line's number", "10");
  const step = start === null ? null : await askNumber("The step from each line to the next", "10");
  return step === null ? null : { start, step };
}

/** A code action names its listing. A command from the palette is for the one being edited, and asks for its options. */
const executeCommand: Middleware["executeCommand"] = async (command, given: unknown[], next) => {
  const uri = vscode.window.activeTextEditor?.document.uri.toString();
  const options = given.length === 0 && uri ? await askOptions(command) : null;
  if (given.length > 0 || options) await next(command, options ? [uri, options] : given);
};

/** The settings as options, unless the listing names its own machine. */
function readOptions(document: vscode.TextDocument): string[] {
  const settings = vscode.workspace.getConfiguration(NAME);
  const machine = settings.get<string>("machine", "auto");
  const options = settings.get<string[]>("conventions", []).map((name) => `--convention=${name}`);
  if (/^\s*# machine: /m.test(document.getText())) return options;
  return options.concat(machine === "auto" ? [] : [`--machine=${machine}`], settings.get("disk") ? ["--disk"] : []);
}

/** Saves the listing and runs it with --watch, in a terminal and with no shell. A run that is going is started afresh. */
async function run(): Promise<void> {
  const edited = vscode.window.activeTextEditor?.document;
  const uri = edited && (edited.isDirty || edited.isUntitled ? await vscode.workspace.save(edited.uri) : edited.uri);
  if (!edited || !uri) return;
  if (uri.fsPath.includes("${")) throw new Error("VS Code would take the ${ in this file's path for a variable.");
  const [definition, file] = [{ type: NAME, file: uri.fsPath }, uri.fsPath];
  const running = vscode.tasks.taskExecutions.filter((execution) => execution.task.definition.type === NAME);
  await Promise.all(running.map(end));
  const folder = vscode.Uri.joinPath(uri, "..").fsPath;
  const process = new vscode.ProcessExecution(program(), ["--watch", ...readOptions(edited), file], { cwd: folder });
  const task = new vscode.Task(definition, vscode.TaskScope.Workspace, "run", NAME, process);
  task.presentationOptions = { clear: true, focus: true };
  await vscode.tasks.executeTask(task);
}

function end(execution: vscode.TaskExecution): Promise<void> {
  return new Promise((resolve) => {
    const listener = vscode.tasks.onDidEndTask(() => {
      listener.dispose();
      resolve();
    });
    execution.terminate();
  });
}
