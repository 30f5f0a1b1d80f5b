/** A scan's repairs under review: first the lines that are in doubt, and below them every change that has been made. */
import { CircleCheck, Play, Undo2 } from "lucide";

import { button, type Child, counted, fill, h, icon, marked, prose } from "../dom";
import { machineOf } from "../engine/catalogue";
import { engineThread } from "../engine/thread";
import type { Project, Question, RepairedLine, Review, Transcript, Verdict } from "../engine/types";
import { dialog, messageOf } from "../widgets";
import { severityIcon } from "./findings";
import { openProject } from "./library";

/** Rescues a project's text, which may have been read from pictures. */
export function showRescue(scan: Project, pictures?: Transcript): void {
  new RescueDialog(scan, pictures).decide();
}

class RescueDialog {
  /** A long scan takes a while, so it has a thread of its own, which closing the dialog stops. */
  private readonly thread = engineThread();
  private readonly body = h(
    "div",
    { class: "rescue" },
    h("p", { class: "muted busy", role: "status" }, "Reading the scan…"),
  );
  private readonly trouble = h("p", { class: "message error", role: "alert" });
  private readonly undo = button("Undo", this.decide.bind(this, "undo"), { icon: Undo2 });
  private readonly finish = button("Play the repaired listing", () => this.play(), { icon: Play, class: "primary" });
  private readonly element: HTMLDialogElement;
  private review: Review | undefined;
  private deciding = Promise.resolve();

  constructor(
    private readonly scan: Project,
    private readonly pictures?: Transcript,
  ) {
    this.undo.disabled = this.finish.disabled = true;
    this.element = dialog(
      `Rescue · ${machineOf(scan).title}`,
      "wide",
      [this.body],
      [this.trouble, this.undo, this.finish],
    );
    this.element.addEventListener("close", () => {
      this.thread.stop("the rescue was closed");
      // Closing must not throw a person's decisions away, so the listing is kept as they left it.
      if (this.review?.canUndo) this.keep(this.review);
    });
  }

  decide(verdict?: Verdict): void {
    this.deciding = this.thread
      .ask((engine) => engine.review(this.scan, verdict ? undefined : this.pictures?.rows, verdict))
      .then(
        (review) => {
          this.show(review, !(typeof verdict === "object" && "enter" in verdict));
        },
        (cause: unknown) => {
          this.body.querySelector(".busy")?.remove();
          fill(this.trouble, prose(messageOf(cause)));
        },
      );
  }

  private async play(): Promise<void> {
    await this.deciding;
    if (this.review) this.keep(this.review);
  }

  private keep({ project }: Review): void {
    this.review = undefined;
    openProject(project, this.scan.text);
  }

  private show(review: Review, takesFocus: boolean): void {
    const { question, repairs, lineCount, doubtsLeft } = (this.review = review);
    const focused = document.activeElement?.ariaLabel;
    [this.undo.disabled, this.finish.disabled] = [!review.canUndo, false];
    fill(this.trouble, []);
    const summary = `${counted(lineCount, "line")} read, ${String(repairs.length)} repaired, ${counted(doubtsLeft, "doubt")} left.`;
    const heading = h(
      "div",
      { class: "pair heading" },
      h("h3", {}, "As scanned"),
      h("h3", {}, "As repaired, and yours to change"),
    );
    fill(this.body, [
      h("p", { role: "status" }, summary),
      ...(this.pictures?.notes ?? []).map((note) => h("p", { class: "muted" }, note)),
      question
        ? this.questionCard(question)
        : h("p", { class: "all-clear" }, icon(CircleCheck), "Nothing is in doubt."),
      repairs.length > 0 && heading,
      h("ul", { class: "repairs" }, ...repairs.map((line) => this.repairRow(line))),
    ]);
    const inputs = [...this.body.querySelectorAll("textarea")];
    if (!takesFocus) inputs.findLast((input) => input.ariaLabel === focused)?.focus({ preventScroll: true });
    else (question ? inputs[0] : this.finish)?.focus();
  }

  /** A line's rows of text, or its strips of the picture. */
  private asScanned({ rows, rowNumbers }: RepairedLine): Child {
    const strips = rowNumbers.flatMap((number) => this.pictures?.rows[number - 1] ?? []);
    const strip = ({ strip: src, text: alt, place: [page, row] }: Transcript["rows"][number]): Child =>
      h("img", { src, alt, title: `Page ${String(page)}, row ${String(row)}` });
    return this.pictures ? h("div", { class: "strips" }, ...strips.map(strip)) : h("pre", {}, rows.join("\n"));
  }

  /** A line that can be changed. Enter takes the change. */
  private lineInput({ number, text }: RepairedLine, take: (text: string) => void): HTMLTextAreaElement {
    const attributes = {
      class: "code",
      rows: 1,
      spellcheck: "false",
      autocapitalize: "off",
      "aria-label": `Line ${String(number)}`,
    };
    const input = h("textarea", attributes, text);
    input.addEventListener("keydown", (event) => {
      if (event.key !== "Enter") return;
      event.preventDefault();
      take(input.value);
    });
    return input;
  }

  private questionCard({ line, marked: runs, doubts, readings }: Question): Child {
    const take = (text: string): void => {
      this.decide(text === line.text ? "accept" : { edit: text });
    };
    const input = this.lineInput(line, take);
    const accept = (): void => {
      take(input.value);
    };
    const reading = (text: string, pick: number): Child =>
      button(text, this.decide.bind(this, { pick }), { class: "reading code" });
    return h(
      "section",
      { class: "question", "aria-label": "In doubt" },
      h("h3", {}, `Line ${String(line.number)} needs your eye`),
      ...doubts.map(({ severity, message, help }) =>
        h(
          "p",
          { class: "doubt" },
          severityIcon(severity),
          h("span", {}, ...prose(message), help && h("small", {}, ...prose(help))),
        ),
      ),
      h(
        "dl",
        {},
        h("dt", {}, this.pictures ? "Printed" : "Scanned"),
        h("dd", {}, this.asScanned(line)),
        h("dt", {}, "Read as"),
        h("dd", {}, h("pre", {}, ...marked(runs))),
        readings.length > 0 && h("dt", {}, "It may be"),
        readings.length > 0 && h("dd", {}, ...readings.map(reading)),
        h("dt", {}, "Your line"),
        h("dd", {}, input),
      ),
      h(
        "div",
        { class: "row" },
        button("Accept this line", accept, { class: "primary" }),
        button("Skip", this.decide.bind(this, "skip")),
      ),
    );
  }

  private repairRow(line: RepairedLine): Child {
    let taken = line.text;
    const take = (text: string): void => {
      if (text !== taken) this.decide({ enter: (taken = text) });
    };
    const input = this.lineInput(line, take);
    input.addEventListener("change", () => {
      take(input.value);
    });
    const corrections = line.corrections.map((words) => h("small", {}, ...prose(words)));
    return h("li", { class: "pair" }, this.asScanned(line), h("div", {}, input, ...corrections));
  }
}
