/** Chooses between the player and the workbench. */
import { h, type View } from "./dom";
import { loadCatalogue } from "./engine/catalogue";
import { computer, tools } from "./engine/thread";
import { playerView } from "./player";
import { startRouting } from "./route";
import base from "./styles/base.css";
import bench from "./styles/bench.css";
import dialogs from "./styles/dialogs.css";
import editor from "./styles/editor.css";
import home from "./styles/home.css";
import machine from "./styles/machine.css";
import player from "./styles/player.css";
import tokens from "./styles/tokens.css";
import touch from "./styles/touch.css";
import { applyTheme } from "./theme";
import { attempt, notices } from "./widgets";
import { openPacked, workbenchView } from "./workbench";
import { listenForFiles } from "./workbench/intake";

const { view: kind, project: packed } = document.body.dataset;
const container = h("div", { class: "view" });
let shown: View | undefined;
/** Views are changed one at a time, since they share the machine's thread. */
let changing = Promise.resolve();

async function viewAt(fragment: string): Promise<View> {
  if (packed && kind === "player" && !/^(home$|work=|demo=|program=)/.test(fragment)) {
    return playerView(await tools.ask((engine) => engine.unpack(packed)));
  }
  return packed && !fragment ? openPacked(packed) : workbenchView(fragment);
}

async function show(fragment: string): Promise<void> {
  await shown?.close?.();
  for (const stale of document.querySelectorAll("dialog")) stale.close();
  for (const stale of notices.querySelectorAll(".note")) stale.remove();
  shown = await viewAt(fragment);
  container.replaceChildren(shown.element);
  shown.open?.();
}

document.head.append(h("style", {}, base, tokens, machine, touch, player, home, bench, dialogs, editor));
document.body.append(notices, container);
applyTheme();
computer.start();
attempt("The page cannot start", async () => {
  await loadCatalogue();
  listenForFiles();
  startRouting((fragment) => {
    const change = changing.then(() => show(fragment));
    changing = change.catch(() => undefined);
    attempt("The page cannot start", () => change);
  });
});
