/** From pictures of a listing's pages to its rescue. */
import { ArrowUp } from "lucide";

import { button, bytesOf, field, fill, h, prose, select } from "../dom";
import { machineChoices } from "../engine/catalogue";
import { readerThread, tools } from "../engine/thread";
import type { Transcript } from "../engine/types";
import { packedPart } from "../parts";
import { dialog, messageOf } from "../widgets";
import { showRescue } from "./rescue";

const PDF = "application/pdf";

export function isPicture({ type }: File): boolean {
  return type === PDF || type.startsWith("image/");
}

/** Asks what the pages are for, reads them, and starts the rescue. */
export function askAboutPictures(files: File[], machine = ""): void {
  if (packedPart("reader")) {
    new PicturesDialog(files, machine).showOrder();
    return;
  }
  const message = "A published page cannot read pictures. The workbench that `basic-run workbench` opens can.";
  dialog("The picture cannot be read", "narrow", [h("p", { class: "message", role: "alert" }, ...prose(message))]);
}

class PicturesDialog {
  /** Closing the dialog stops it. */
  private readonly thread = readerThread();
  private readonly files: File[];
  private readonly order = h("ol", { class: "pages", "aria-label": "The pages, in order" });
  private readonly machine: HTMLSelectElement;
  private readonly pages = h("input", { placeholder: "All, or as 41-43, 97" });
  private readonly progress = h("progress", { hidden: true, "aria-label": "Pages read" });
  private readonly trouble = h("p", { class: "message error", role: "alert" });
  private readonly start = button("Read it", () => this.rescue(), { class: "primary" });
  private readonly element: HTMLDialogElement;

  constructor(files: File[], machine: string) {
    // Browsers give dropped files in no useful order.
    this.files = files.toSorted((one, other) => one.name.localeCompare(other.name, undefined, { numeric: true }));
    this.machine = select([["", "Work it out"], ...machineChoices()], machine);
    const hasPdf = files.some(({ type }) => type === PDF);
    const body = [this.order, hasPdf && field("Pages", this.pages), field("Machine", this.machine)];
    this.element = dialog("Read a listing's pages", "medium", [...body, this.progress, this.trouble], [this.start]);
    this.element.addEventListener("close", () => {
      this.thread.stop("the reading was closed");
    });
    this.start.focus();
  }

  showOrder(): void {
    const row = (file: File, index: number): HTMLElement => {
      const moveUp = (): void => {
        this.files.splice(index - 1, 0, ...this.files.splice(index, 1));
        this.showOrder();
        this.order.querySelectorAll("button")[Math.max(index - 2, 0)]?.focus();
      };
      const up = index > 0 && button(`Move ${file.name} up`, moveUp, { icon: ArrowUp, class: "bare small" });
      return h("li", {}, h("span", {}, file.name), up);
    };
    fill(this.order, this.files.map(row));
  }

  private async rescue(): Promise<void> {
    [this.start.disabled, this.progress.hidden] = [true, false];
    fill(this.trouble, []);
    try {
      const transcript = await this.read();
      const title = this.files[0]?.name.replace(/\.[^.]*$/, "") ?? "";
      const text = transcript.rows.map((row) => `${row.text}\n`).join("");
      const project = await tools.ask((engine) => engine.scanProject(title, text, this.machine.value));
      this.element.close();
      showRescue(project, transcript);
    } catch (cause) {
      fill(this.trouble, prose(messageOf(cause)));
      [this.start.disabled, this.progress.hidden] = [false, true];
    }
  }

  private async read(): Promise<Transcript> {
    this.progress.removeAttribute("value");
    const named: [string, Uint8Array][] = [];
    for (const file of this.files) named.push([file.name, await bytesOf(file)]);
    const count = await this.thread.ask((reader) => reader.open(named, this.pages.value));
    for (let done = 1; done <= count; done++) {
      await this.thread.ask((reader) => reader.readNext());
      [this.progress.max, this.progress.value] = [count, done];
    }
    return this.thread.ask((reader) => reader.finish());
  }
}
