import {
  Bug,
  CircleHelp,
  FileText,
  FolderOpen,
  GitCompareArrows,
  type IconNode,
  Monitor,
  Play,
  ScanText,
  Share2,
  SquareTerminal,
} from "lucide";

import { button, type Child, counted, fill, h, select, setText, type View } from "../dom";
import { machineChoices, machineOf } from "../engine/catalogue";
import type { Demo, Outline, Project } from "../engine/types";
import { keyTable } from "../machine/help";
import { MachinePanel } from "../machine/panel";
import { goTo } from "../route";
import { themeButton } from "../theme";
import { dialog, messageOf, notice, type Tab, Tabs } from "../widgets";
import { showComparison } from "./compare";
import { DebuggerPanel } from "./debugger";
import { Editor } from "./editor";
import { findingsList } from "./findings";
import { askForFiles, takeNotes } from "./intake";
import type { OpenWork } from "./library";
import { palette } from "./palette";
import { showRescue } from "./rescue";
import { rewriting } from "./rewrite";
import { files, fittings, notes } from "./setup";
import { showSharing } from "./share";

/** What a narrow window shows, one at a time. */
const PANES: [name: string, IconNode][] = [
  ["Listing", FileText],
  ["Machine", Monitor],
  ["Debugger", Bug],
];

const SHORTCUTS: [string, string][] = [
  ["Ctrl+Enter", "run the listing, and give the machine the keyboard"],
  ["Ctrl+Shift+Enter", "go back to the listing"],
  ["F8", "go to the next finding"],
  ["Ctrl+.", "repair the finding in this row"],
  ["Ctrl+Space", "complete a keyword or name"],
  ["F9", "set or clear a breakpoint in this row"],
  ["Ctrl+F", "find and replace"],
];

/** One program's editor, machine and debugger. */
export class Bench implements View {
  readonly element: HTMLElement;
  private readonly editor: Editor;
  private readonly machine: MachinePanel;
  private readonly drawer: Tabs;
  private readonly findings = h("div");
  private readonly facts = h("span", { class: "facts" });
  private readonly suggestion = h("span");
  private readonly machineChoice: HTMLSelectElement;
  private readonly paneButtons = PANES.map(([name, icon]) => button(name, this.showPane.bind(this, name), { icon }));

  constructor(
    private readonly work: OpenWork,
    private readonly demos: Demo[],
  ) {
    this.editor = this.makeEditor();
    this.machine = new MachinePanel({
      isDebugged: true,
      restart: this.run,
      onStatus: (status, commands) => {
        debuggerPanel.follow(status, commands);
      },
    });
    const debuggerPanel = new DebuggerPanel(this.machine.send, this.editor, (line) => {
      this.showPane("Listing");
      this.editor.selectLine(line);
    });
    this.machineChoice = select(machineChoices(), work.project.machine, { "aria-label": "Machine" });
    this.machineChoice.addEventListener("change", () => {
      this.changeMachine(this.machineChoice.value);
    });
    this.drawer = new Tabs("About the listing", this.drawerTabs());
    const help = (): unknown => dialog("The editor's keys", "narrow", [keyTable(SHORTCUTS)]);
    const status = h(
      "div",
      { class: "status" },
      this.facts,
      this.suggestion,
      button("The editor's keys", help, { icon: CircleHelp, class: "bare small" }),
    );
    const listing = h(
      "section",
      { class: "source", "aria-label": "Editor" },
      this.editor.view.dom,
      status,
      this.drawer.element,
    );
    const main = h("main", {}, listing, this.machine.element, debuggerPanel.element);
    this.element = h(
      "div",
      { class: "bench" },
      this.header(),
      main,
      h("nav", { "aria-label": "Panes" }, ...this.paneButtons),
    );
  }

  open(): void {
    const said = takeNotes(location.hash.slice(1));
    if (said.length > 0) notice("note", said);
    document.title = `${this.work.project.title} · basic-run`;
    addEventListener("keydown", this.onKey);
    this.editor.mark({ breakpoints: this.work.work.breakpoints });
    this.editor.analyse();
    if (this.work.project.text.trim()) {
      this.run();
      return;
    }
    this.showPane("Listing");
    this.start(false);
    this.editor.view.focus();
  }

  close(): Promise<void> {
    removeEventListener("keydown", this.onKey);
    this.editor.close();
    return this.machine.close();
  }

  private readonly run = (): void => {
    this.showPane("Machine");
    this.start(true);
  };

  private start(takesFocus: boolean): void {
    const { project, saves, work } = this.work;
    this.machine.start(project, saves, [{ breakpoints: work.breakpoints }], takesFocus).catch((cause: unknown) => {
      this.machine.showTrouble(messageOf(cause));
    });
  }

  private readonly onKey = (event: KeyboardEvent): void => {
    if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey) || document.querySelector("dialog")) return;
    event.preventDefault();
    if (event.shiftKey) {
      this.showPane("Listing");
      this.editor.view.focus();
    } else this.run();
  };

  private showPane(name: string): void {
    this.element.dataset.pane = name;
    this.paneButtons.forEach((element, index) => (element.ariaPressed = String(PANES[index]?.[0] === name)));
  }

  private header(): HTMLElement {
    const { work } = this;
    const title = h("input", { class: "title", value: work.project.title, "aria-label": "Title", spellcheck: "false" });
    title.addEventListener("input", () => {
      work.edit({ title: title.value });
    });
    const rescue = (): void => {
      showRescue(work.project);
    };
    return h(
      "header",
      { class: "bar" },
      button("basic-run", goTo.bind(null, "home"), {
        icon: SquareTerminal,
        class: "brand shrinks",
        hint: "All programs",
      }),
      title,
      this.machineChoice,
      button("Run", this.run, { icon: Play, class: "primary", hint: "Run (Ctrl+Enter)" }),
      h(
        "div",
        { class: "tools" },
        button("Open", askForFiles, { icon: FolderOpen, class: "shrinks quiet" }),
        button("Rescue", rescue, { icon: ScanText, class: "shrinks quiet" }),
        button("Compare", showComparison.bind(null, work, this.demos), {
          icon: GitCompareArrows,
          class: "shrinks quiet",
        }),
        button("Share", showSharing.bind(null, work), { icon: Share2, class: "shrinks quiet" }),
        themeButton(),
      ),
    );
  }

  private makeEditor(): Editor {
    const { work } = this;
    return new Editor({
      project: () => work.project,
      onEdit(text) {
        work.edit({ text });
      },
      onOutline: (outline) => {
        this.showFacts(outline);
      },
      onFindings: (findings) => {
        fill(this.findings, [findingsList(findings, this.editor)]);
        this.drawer.setCount(0, findings.length);
      },
      toggleBreakpoint: (line) => {
        const others = work.work.breakpoints.filter((it) => it !== line);
        const breakpoints = others.length < work.work.breakpoints.length ? others : [...others, line];
        work.update({ breakpoints });
        this.editor.mark({ breakpoints });
        this.machine.send({ breakpoints });
      },
    });
  }

  private showFacts({ lines, bytesFree, looksLike }: Outline): void {
    const room =
      bytesFree === null ? [] : [`${counted(Math.abs(bytesFree), "byte")} ${bytesFree < 0 ? "too large" : "free"}`];
    setText(this.facts, [counted(lines.length, "line"), ...room].join(" · "));
    this.facts.classList.toggle("error", (bytesFree ?? 0) < 0);
    const offer = (machine: string): Child =>
      button(`It looks meant for: ${machineOf({ machine }).title}`, this.changeMachine.bind(this, machine), {
        class: "link",
      });
    fill(this.suggestion, [looksLike && offer(looksLike)]);
  }

  private changeMachine(machine: string): void {
    this.machineChoice.value = machine;
    this.refit({ machine, ram: null, disk: false, ntsc: false, monochrome: false, conventions: [] });
    this.drawer.show(0);
  }

  private refit(changes: Partial<Project>): void {
    this.work.edit(changes);
    this.editor.analyse();
    this.start(false);
  }

  /** Each but the findings is made afresh when it is shown. */
  private drawerTabs(): Tab[] {
    const { work } = this;
    const tab = (label: string, render: (refresh: () => void) => Child[] | Promise<Child[]>): Tab => {
      const panel = h("div", { class: "padded" });
      const onShow = (): void => {
        void Promise.resolve(render(onShow))
          .catch((cause: unknown) => [messageOf(cause)])
          .then(fill.bind(null, panel));
      };
      return { label, panel, onShow };
    };
    return [
      { label: "Findings", panel: this.findings },
      tab("Symbols", () => palette(work.project, this.editor.insert.bind(this.editor))),
      tab("Rewrite", () => rewriting(work, this.editor)),
      tab("Notes", () => notes(work)),
      tab("Files", (refresh) => this.machine.flush().then(() => files(work, refresh))),
      tab("Setup", () => fittings(work.project, this.refit.bind(this))),
    ];
  }
}
