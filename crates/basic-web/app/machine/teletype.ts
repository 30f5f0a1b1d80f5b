import { h, setText } from "../dom";
import type { Machine } from "../engine/types";
import type { Frame } from "../engine/worker";
import type { Display } from "./display";
import type { Send } from "./keys";

/** The roll is torn off at the top once it has this many characters. */
const MOST_CHARACTERS = 200_000;

/** A roll of paper that can be scrolled and selected. A line is edited at the print head, and sent with Enter. */
export class Teletype implements Display {
  readonly element: HTMLElement;
  private readonly roll = h("div", { role: "log", "aria-label": "Paper" });
  private readonly row = h("span");
  private readonly input = h("input", {
    "aria-label": "Type here",
    autocomplete: "off",
    enterkeyhint: "send",
    placeholder: " ",
    spellcheck: "false",
  });
  private characters = 0;

  constructor({ keepsTypedCase }: Machine, send: Send) {
    const { input } = this;
    input.autocapitalize = keepsTypedCase ? "off" : "characters";
    input.classList.toggle("capitals", !keepsTypedCase);
    const paper = h("div", { class: "paper" }, this.roll, h("div", { class: "head" }, this.row, input));
    this.element = h("div", { class: "teletype" }, paper);
    this.element.addEventListener("click", () => {
      if (getSelection()?.isCollapsed ?? true) this.focus();
    });
    input.addEventListener("keydown", (event) => {
      const isInterrupt = event.ctrlKey && event.key === "c" && input.selectionStart === input.selectionEnd;
      if (event.key === "Escape" || isInterrupt) send({ tap: "Break" });
      if (event.key !== "Enter" || event.ctrlKey || event.metaKey || event.isComposing) return;
      send({ paste: `${keepsTypedCase ? input.value : input.value.toUpperCase()}\n` });
      input.value = "";
      this.element.scrollTop = this.element.scrollHeight;
    });
    input.addEventListener("paste", (event) => {
      const text = event.clipboardData?.getData("text") ?? "";
      if (!text.includes("\n")) return;
      event.preventDefault();
      send({ paste: input.value + text.replaceAll("\r", "") });
      input.value = "";
    });
  }

  show({ status: { paper } }: Frame): void {
    if (!paper) return;
    const { element, roll } = this;
    const isAtEnd = element.scrollTop + element.clientHeight > element.scrollHeight - 40;
    if (!paper.continues) {
      roll.replaceChildren();
      this.characters = 0;
    }
    // Each batch is a block of its own, so that the browser need not lay the whole roll out again.
    if (paper.finished) roll.append(h("div", {}, paper.finished));
    this.characters += paper.finished.length;
    while (this.characters > MOST_CHARACTERS && roll.firstChild !== roll.lastChild) {
      this.characters -= roll.firstChild?.textContent?.length ?? 0;
      roll.firstChild?.remove();
    }
    setText(this.row, paper.row);
    if (isAtEnd || !paper.continues) element.scrollTop = element.scrollHeight;
  }

  focus(): void {
    this.input.focus({ preventScroll: true });
  }
}
