/** The ways in: a file that is chosen or dropped, a text that is pasted, or a new program. */
import { Images } from "lucide";

import { button, bytesOf, chooseFiles, field, h, select } from "../dom";
import { machineChoices, machines } from "../engine/catalogue";
import { tools } from "../engine/thread";
import type { Opened } from "../engine/types";
import { goTo } from "../route";
import { attempt, dialog, messageOf } from "../widgets";
import { addProject, openProject } from "./library";
import { askAboutPictures, isPicture } from "./pictures";
import { showRescue } from "./rescue";

const PASTED = "pasted";

/** What was skipped or guessed in the files that have just been opened, by their addresses. */
const notes = new Map<string, string[]>();

export function takeNotes(address: string): string[] {
  const found = notes.get(address) ?? [];
  notes.delete(address);
  return found;
}

function add({ project, notes: said }: Opened): string {
  const address = addProject(project);
  notes.set(address, said);
  return address;
}

/** Adds each file to the user's programs, and shows the first. Pictures are the pages of one listing. */
export function openFiles(files: File[]): void {
  if (files.length > 0 && files.every(isPicture)) {
    askAboutPictures(files);
    return;
  }
  attempt("The file cannot be opened", async () => {
    const [addresses, failures]: [string[], string[]] = [[], []];
    for (const file of files) {
      try {
        const bytes = await bytesOf(file);
        addresses.push(add(await tools.ask((engine) => engine.open(bytes, file.name, ""))));
      } catch (cause) {
        failures.push(messageOf(cause));
      }
    }
    if (addresses[0] === undefined) {
      if (failures.length > 0) throw new Error(failures.join("\n"));
      return;
    }
    notes.get(addresses[0])?.unshift(...failures);
    goTo(addresses[0]);
  });
}

export function askForFiles(): void {
  chooseFiles(openFiles);
}

export async function openText(text: string, machine = ""): Promise<void> {
  const link = /^\S*#(program=\S+)$/.exec(text.trim())?.[1];
  const bytes = new TextEncoder().encode(text);
  goTo(link ?? add(await tools.ask((engine) => engine.open(bytes, PASTED, machine))));
}

/** Lets a file be dropped anywhere. The editor would otherwise put its bytes into the listing. */
export function listenForFiles(): void {
  const take = (event: DragEvent): void => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    event.stopPropagation();
    document.body.classList.toggle("dropping", event.type === "dragover");
    if (event.type === "drop") openFiles([...event.dataTransfer.files]);
  };
  for (const type of ["dragover", "dragleave", "drop"] as const) addEventListener(type, take, { capture: true });
}

/** Asks for a text, to be opened as it is or rescued. */
export function askForText(purpose: "open" | "rescue"): void {
  const placeholder = purpose === "open" ? '10 PRINT "HELLO"\n20 GOTO 10' : '1O PR1NT "HELLO"\n20 G0TO 10';
  const text = h("textarea", { rows: 14, class: "code", spellcheck: "false", autofocus: true, placeholder });
  const machine = select([["", "Work it out"], ...machineChoices()], "");
  const trouble = h("p", { class: "message error", role: "alert" });
  const act = (work: () => Promise<void>) => () =>
    work().then(
      () => {
        element.close();
      },
      (cause: unknown) => (trouble.textContent = messageOf(cause)),
    );
  const open = act(() => openText(text.value, machine.value));
  const rescue = act(async () => {
    showRescue(await tools.ask((engine) => engine.scanProject("rescued", text.value, machine.value)));
  });
  const label =
    purpose === "open" ? "A listing, or a link to one" : "Or the text that OCR made of it, with all its damage";
  const readPictures = (files: File[]): void => {
    element.close();
    askAboutPictures(files, machine.value);
  };
  const pictures = button("Choose pictures or a PDF of the listing", chooseFiles.bind(null, readPictures), {
    icon: Images,
  });
  const element = dialog(
    purpose === "open" ? "Paste a listing" : "Rescue a scan",
    "medium",
    [purpose === "rescue" && pictures, field(label, text), field("Machine", machine), trouble],
    [
      purpose === "open"
        ? button("Open", open, { class: "primary" })
        : button("Repair it", rescue, { class: "primary" }),
    ],
  );
}

export function askForMachine(): void {
  const choice = ({ name, title, summary }: (typeof machines)[number]): HTMLElement => {
    const element = button(title, openProject.bind(null, { title: "untitled", text: "", machine: name }, ""), {
      class: "choice",
    });
    element.append(h("small", {}, summary));
    return element;
  };
  dialog("A new program for…", "medium", [h("div", { class: "choices" }, ...machines.map(choice))]);
}
