/** The panel that renumbers and crunches the listing. */
import { button, type Child, field, fill, h, prose } from "../dom";
import { tools } from "../engine/thread";
import type { LineLength, Rewrite, Rewritten } from "../engine/types";
import { messageOf } from "../widgets";
import type { Editor } from "./editor";
import { type OpenWork, openProject } from "./library";

/** The contests are for ten lines, so a longer table would only be in the way. */
const MOST_MEASURED = 20;

export async function rewriting(work: OpenWork, editor: Editor): Promise<Child[]> {
  const outcome = h("div", { role: "status", class: "outcome" });
  const number = (value: string, placeholder = ""): HTMLInputElement =>
    h("input", { type: "number", min: 0, max: 65535, value, placeholder });
  const [start, step, lineLength] = [number("10"), number("10"), number("", "any")];
  const [abbreviate, keepLines] = [h("input", { type: "checkbox" }), h("input", { type: "checkbox" })];
  const valueOf = (input: HTMLInputElement): number | null => (input.value ? input.valueAsNumber : null);

  const attempt = async (job: () => Rewrite, take: (done: Rewritten) => void, force = false): Promise<void> => {
    if (![start, step, lineLength].every((input) => input.reportValidity())) return;
    try {
      const text = editor.text();
      const done = await tools.ask((engine) => engine.rewrite({ ...work.project, text }, job(), force));
      if (text !== editor.text()) return;
      const said = [...done.hazards, ...done.notes].map((words) => h("p", {}, ...prose(words)));
      fill(outcome, [...said, done.text === null && button("Do it anyway", () => attempt(job, take, true))]);
      if (done.text !== null) take(done);
    } catch (cause) {
      fill(outcome, [h("p", { class: "message error" }, ...prose(messageOf(cause)))]);
    }
  };
  const renumber = (): unknown =>
    attempt(
      () => ({ renumber: { start: valueOf(start), step: valueOf(step) } }),
      ({ edits }) => {
        editor.change(edits);
      },
    );
  // Crunching throws the remarks away, so it makes a new program and leaves this one as it is.
  const crunch = (): unknown =>
    attempt(
      () => ({
        crunch: { lineLength: valueOf(lineLength), abbreviate: abbreviate.checked, keepLines: keepLines.checked },
      }),
      ({ text }) => {
        openProject({ ...work.project, title: `${work.project.title} crunched`, text: text ?? "" }, editor.text());
      },
    );

  const check = (box: HTMLElement, label: string): Child => h("label", { class: "check" }, box, label);
  const lengths = await tools.ask((engine) => engine.lineLengths(work.project));
  return [
    h("div", { class: "row fittings" }, field("First line", start), field("Step", step), button("Renumber", renumber)),
    h(
      "div",
      { class: "row fittings" },
      field("Longest line", lineLength),
      check(abbreviate, "Abbreviate"),
      check(keepLines, "Join no lines"),
      button("Crunch a copy", crunch),
    ),
    outcome,
    lengths.length > 0 && lengths.length <= MOST_MEASURED && lengthTable(lengths),
  ];
}

function lengthTable(lengths: LineLength[]): Child {
  const row = (heading: string, key: keyof LineLength): Child =>
    h("tr", {}, h("th", { scope: "row" }, heading), ...lengths.map((it) => h("td", {}, String(it[key]))));
  const rows = [row("Line", "line"), row("Keys", "written"), row("Abbreviated", "abbreviated")];
  return h("table", { class: "lengths", "aria-label": "The lengths of the lines" }, ...rows);
}
