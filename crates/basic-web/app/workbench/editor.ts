import {
  acceptCompletion,
  autocompletion,
  type CompletionContext,
  type CompletionResult,
} from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { type Diagnostic, linter, nextDiagnostic, setDiagnostics } from "@codemirror/lint";
import { search, searchKeymap } from "@codemirror/search";
import type { Text } from "@codemirror/state";
import {
  drawSelection,
  EditorView,
  highlightSpecialChars,
  hoverTooltip,
  keymap,
  placeholder,
  type Tooltip,
} from "@codemirror/view";

import { h, prose } from "../dom";
import { tools } from "../engine/thread";
import type { Edit, Finding, Outline, Project } from "../engine/types";
import { messageOf, notice } from "../widgets";
import { lineAt, marks, placeOf, type RunMarks, setOutline, setRunMarks } from "./marks";

/** The milliseconds without a key after which the text is checked. */
const CHECK_DELAY = 300;

interface Owner {
  project: () => Project;
  onEdit: (text: string) => void;
  onOutline: (outline: Outline) => void;
  onFindings: (findings: Finding[]) => void;
  toggleBreakpoint: (line: number) => void;
}

/** The listing, coloured and checked by its machine's own rules as it is typed. */
export class Editor {
  readonly view: EditorView;
  /** The latest findings, and the text that they are about. */
  private checked: { text: Text; findings: Finding[] } | undefined;
  private isOutlining = false;
  private isStale = false;
  private timer: number | undefined;

  constructor(private readonly owner: Owner) {
    const ownKeys = keymap.of([
      // The page runs the listing on this key.
      { key: "Mod-Enter", run: () => true },
      { key: "Tab", run: acceptCompletion },
      { key: "F8", run: nextDiagnostic, preventDefault: true },
      { key: "F9", run: () => this.toggleBreakpointHere() },
      { key: "Mod-.", run: () => this.repairHere() },
    ]);
    const onUpdate = EditorView.updateListener.of(({ docChanged, state }) => {
      if (!docChanged) return;
      owner.onEdit(state.doc.toString());
      this.analyse();
    });
    this.view = new EditorView({
      doc: owner.project().text,
      extensions: [
        ownKeys,
        keymap.of([...defaultKeymap, ...historyKeymap, ...searchKeymap]),
        [history(), drawSelection(), highlightSpecialChars(), search({ top: true }), linter(null)],
        // Enter ends a line, and picks a completion only when the arrows have chosen one.
        autocompletion({ override: [(context) => this.complete(context)], selectOnOpen: false, icons: false }),
        hoverTooltip((_, at, side) => this.explain(side < 0 ? at - 1 : at), { hideOnChange: true }),
        marks(owner.toggleBreakpoint),
        placeholder('10 PRINT "HELLO"'),
        EditorView.lineWrapping,
        EditorView.contentAttributes.of({ "aria-label": "Listing" }),
        onUpdate,
      ],
    });
  }

  /** Colours the text at once, and checks it when the typing stops. */
  analyse(): void {
    clearTimeout(this.timer);
    this.timer = window.setTimeout(() => void this.check().catch(report), CHECK_DELAY);
    this.isStale = true;
    if (!this.isOutlining) void this.outline().catch(report);
  }

  close(): void {
    clearTimeout(this.timer);
    this.view.destroy();
  }

  mark(changes: Partial<RunMarks>): void {
    this.view.dispatch({ effects: setRunMarks.of(changes) });
  }

  /** Scrolls to a line, and leaves the focus where it is. */
  reveal(line: number): void {
    const place = placeOf(this.view.state, line);
    if (place !== undefined) this.view.dispatch({ effects: EditorView.scrollIntoView(place, { yMargin: 80 }) });
  }

  select(from: number, to = from): void {
    const end = this.view.state.doc.length;
    const selection = { anchor: Math.min(from, end), head: Math.min(to, end) };
    this.view.dispatch({ selection, effects: EditorView.scrollIntoView(selection.anchor, { y: "center" }) });
    this.view.focus();
  }

  selectLine(line: number): void {
    const place = placeOf(this.view.state, line);
    if (place !== undefined) this.select(place);
  }

  insert(text: string): void {
    this.view.dispatch(this.view.state.replaceSelection(text), { scrollIntoView: true });
    // A browser that gives the focus back by itself may put the cursor where it was before the text went in.
    this.view.focus();
  }

  text(): string {
    return this.view.state.doc.toString();
  }

  /** Makes some edits as one, which can be undone. */
  change(edits: Edit[]): void {
    this.view.dispatch({ changes: edits.map(({ place, text }) => ({ ...place, insert: text })) });
  }

  /** Makes a finding's repair, unless the text has changed since it was found. */
  repair(finding: Finding): boolean {
    const isFresh = this.checked?.text === this.view.state.doc && this.checked.findings.includes(finding);
    if (!finding.repair || !isFresh) return false;
    this.change(finding.repair.edits);
    this.select(finding.place.from);
    return true;
  }

  private async outline(): Promise<void> {
    this.isOutlining = true;
    try {
      while (this.isStale) {
        this.isStale = false;
        const [text, project] = this.present();
        const outline = await tools.ask((engine) => engine.outline(project));
        if (text !== this.view.state.doc) continue;
        this.view.dispatch({ effects: setOutline.of(outline) });
        this.owner.onOutline(outline);
      }
    } finally {
      this.isOutlining = false;
    }
  }

  private async check(): Promise<void> {
    const [text, project] = this.present();
    const findings = await tools.ask((engine) => engine.findings(project));
    if (text !== this.view.state.doc) return;
    this.checked = { text, findings };
    this.view.dispatch(
      setDiagnostics(
        this.view.state,
        findings.map((finding) => this.diagnostic(finding)),
      ),
    );
    this.owner.onFindings(findings);
  }

  /** The project with the editor's own line ends, so that places in the one are places in the other. */
  private present(): [Text, Project] {
    const { doc } = this.view.state;
    return [doc, { ...this.owner.project(), text: doc.toString() }];
  }

  private diagnostic(finding: Finding): Diagnostic {
    const { place, severity, message, help, repair } = finding;
    const renderMessage = (): Node => h("span", {}, ...prose(message), help && h("small", {}, ...prose(help)));
    const actions = repair ? [{ name: "Repair", apply: () => this.repair(finding) }] : [];
    return { ...place, severity, message, renderMessage, actions };
  }

  private async complete({ pos, explicit }: CompletionContext): Promise<CompletionResult | null> {
    const [, project] = this.present();
    const { place, items } = await tools.ask((engine) => engine.completions(project, pos));
    if (place.to - place.from < 2 && !explicit) return null;
    return { from: place.from, options: items.map(({ label, kind }) => ({ label, detail: kind })) };
  }

  private async explain(at: number): Promise<Tooltip | null> {
    const [, project] = this.present();
    const hover = await tools.ask((engine) => engine.hover(project, at));
    if (!hover) return null;
    const dom = h(
      "div",
      { class: "explanation" },
      h("code", {}, hover.code),
      hover.text && h("p", {}, ...prose(hover.text)),
    );
    return { pos: hover.place.from, end: hover.place.to, above: true, create: () => ({ dom }) };
  }

  private toggleBreakpointHere(): boolean {
    const line = lineAt(this.view.state, this.view.state.selection.main.head);
    if (line !== undefined) this.owner.toggleBreakpoint(line);
    return true;
  }

  private repairHere(): boolean {
    const row = this.view.state.doc.lineAt(this.view.state.selection.main.head);
    const here = this.checked?.findings.filter(({ place }) => row.from <= place.from && place.from <= row.to);
    return here?.some((finding) => this.repair(finding)) ?? false;
  }
}

function report(cause: unknown): void {
  if (!document.querySelector(".notice")) notice("note", [`The listing cannot be checked: ${messageOf(cause)}`]);
}
