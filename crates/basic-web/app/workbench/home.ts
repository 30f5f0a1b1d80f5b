/** The workbench's first screen: the ways in, the user's programs and the bundled games. */
import { ClipboardPaste, FolderOpen, Play, Plus, ScanText, SquareTerminal, Trash2 } from "lucide";

import { button, counted, h, icon, sentence, type View } from "../dom";
import { machineOf, machines } from "../engine/catalogue";
import { tools } from "../engine/thread";
import type { Demo } from "../engine/types";
import { goTo } from "../route";
import { themeButton } from "../theme";
import { attempt } from "../widgets";
import { askForFiles, askForMachine, askForText, openFiles, openText } from "./intake";
import { allWork, deleteWork, type Work } from "./library";

/** The keys that take a game past its title, and the emulated seconds after which its picture is taken. */
const POSE = { keys: "{wait 9}1{enter}{wait 2}1{enter}{wait 2}n{wait 2}n", seconds: 30 };

export function homeView(demos: Demo[]): View {
  document.title = "basic-run workbench";
  const works = allWork();
  const welcome = h(
    "section",
    { class: "welcome" },
    h("h1", {}, "Old listings, running as they did."),
    h(
      "p",
      {},
      "Play, edit and rescue BASIC from books and magazines, on eight machines at their true speed. ",
      "It needs no ROM, and nothing leaves your browser.",
    ),
    h(
      "div",
      { class: "row" },
      button("Open a file", askForFiles, { icon: FolderOpen, class: "primary" }),
      button("Paste a listing", askForText.bind(null, "open"), { icon: ClipboardPaste }),
      button("Rescue a scan", askForText.bind(null, "rescue"), { icon: ScanText }),
      button("New program", askForMachine, { icon: Plus }),
    ),
    h(
      "p",
      { class: "muted drop-hint" },
      "Or drop a listing, a tape, a disk or pictures of its pages anywhere on this page.",
    ),
  );
  const main = h(
    "main",
    {},
    welcome,
    works.length > 0 &&
      h("section", {}, h("h2", {}, "Your programs"), h("ul", { class: "works" }, ...works.map(workRow))),
    h("section", {}, h("h2", {}, "Games to play and take apart"), h("ul", { class: "games" }, ...demos.map(gameCard))),
    h("footer", { class: "muted" }, machines.map(({ title }) => title).join(" · ")),
  );
  const brand = h("div", { class: "brand" }, icon(SquareTerminal), h("b", {}, "basic-run"), " workbench");
  document.addEventListener("paste", paste);
  return {
    element: h("div", { class: "home" }, h("header", { class: "bar" }, brand, themeButton()), main),
    close() {
      document.removeEventListener("paste", paste);
      return Promise.resolve();
    },
  };
}

function paste({ clipboardData }: ClipboardEvent): void {
  if (!clipboardData || document.querySelector("dialog")) return;
  if (clipboardData.files.length > 0) openFiles([...clipboardData.files]);
  else attempt("The text cannot be opened", () => openText(clipboardData.getData("text")));
}

/** A link that works in a frame without an address, too. */
function link(address: string, ...children: (Node | string)[]): HTMLElement {
  const element = h("a", { href: `#${address}` }, ...children);
  element.addEventListener("click", (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    goTo(address);
  });
  return element;
}

function workRow([id, { project, modified }]: [string, Work]): HTMLElement {
  const when = new Date(modified).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  const rows = counted(project.text.split("\n").filter((row) => row.trim()).length, "line");
  const remove = (): void => {
    if (!confirm(`Delete ${project.title}, and the files that it has saved?`)) return;
    deleteWork(id);
    row.remove();
  };
  const row = h(
    "li",
    {},
    link(
      `work=${id}`,
      h("b", {}, project.title),
      h("span", { class: "muted" }, `${machineOf(project).title} · ${rows} · ${when}`),
    ),
    button(`Delete ${project.title}`, remove, { icon: Trash2, class: "bare" }),
  );
  return row;
}

function gameCard({ project, summary }: Demo): HTMLElement {
  const canvas = h("canvas", { "aria-hidden": "true" });
  void tools
    .ask((engine) => engine.thumbnail(project, POSE.keys, POSE.seconds))
    .then((image) => {
      [canvas.width, canvas.height] = [image.width, image.height];
      canvas.getContext("2d")?.putImageData(image, 0, 0);
    });
  return h(
    "li",
    {},
    link(
      `demo=${project.title}`,
      h("div", { class: machineOf(project).hasScreen ? "poster" : "poster of-paper" }, canvas, icon(Play)),
      h("small", {}, machineOf(project).title),
      h("b", {}, project.title),
      h("span", { class: "muted" }, sentence(summary)),
    ),
  );
}
