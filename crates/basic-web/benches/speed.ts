/** Times basic-run's benchmarks on the page's C64, in Chromium. See docs/speed.md. */
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";

import { chromium } from "@playwright/test";

import type { Engine } from "../app/engine/worker";
import config from "../playwright.config";
import { REPOSITORY, Sandbox } from "../tests/support";

const PROGRAMS = `${REPOSITORY}/crates/basic-run/benches/programs`;
const ROUNDS = 5;

const folder = mkdtempSync(join(tmpdir(), "basic-run-"));
const browser = await chromium.launch(config.use?.launchOptions);
try {
  const page = await browser.newPage();
  const [worker] = await Promise.all([page.waitForEvent("worker"), page.goto(new Sandbox(folder).workbench())]);
  await page.getByRole("heading", { level: 1 }).waitFor();
  for (const name of readdirSync(PROGRAMS)) {
    const times: number[] = [];
    while (times.length < ROUNDS) times.push(await worker.evaluate(time, readFileSync(join(PROGRAMS, name), "utf8")));
    console.log(`| ${basename(name, ".bas")} | ${Math.min(...times).toFixed(0)} ms |`);
  }
} finally {
  await browser.close();
  rmSync(folder, { recursive: true });
}

/** The milliseconds that a listing takes from power-on to its end. This runs in the page's worker. */
function time(text: string): number {
  const engine = Reflect.get(self, "engine") as Engine;
  const start = performance.now();
  engine.thumbnail({ title: "benchmark", text, machine: "c64", disk: false, seed: "power-on" }, "", 1e6);
  return performance.now() - start;
}
