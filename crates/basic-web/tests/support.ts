import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";

import { expect, type FrameLocator, type Locator, type Page, test as base } from "@playwright/test";

export const REPOSITORY = resolve(import.meta.dirname, "../../..");
export const BASIC_RUN = process.env.BASIC_RUN ?? `${REPOSITORY}/target/debug/basic-run`;
export const PHONE = { viewport: { width: 390, height: 760 }, hasTouch: true, isMobile: true };
export const WITH_SCREEN = ["coco", "dragon", "mc10", "c64", "zx81", "spectrum"];
export const MACHINES = ["generic", "mbasic", ...WITH_SCREEN];

/** Asks for a number and doubles it, in every machine's BASIC. */
export const DOUBLER = '10 PRINT "NUMBER"\n20 INPUT N\n30 PRINT "TWICE";N*2\n40 GOTO 20\n';

/** A folder of the test's own, and the command line run in it. */
export class Sandbox {
  constructor(private readonly folder: string) {
    mkdirSync(folder, { recursive: true });
  }

  path(name: string): string {
    return `${this.folder}/${name}`;
  }

  url(name: string): string {
    return pathToFileURL(this.path(name)).href;
  }

  emptyFolder(name: string): string {
    rmSync(this.path(name), { recursive: true, force: true });
    mkdirSync(this.path(name));
    return this.path(name);
  }

  write(name: string, contents: string | Buffer): string {
    writeFileSync(this.path(name), contents);
    return this.path(name);
  }

  run(...words: string[]): string {
    return execFileSync(BASIC_RUN, words, { cwd: this.folder, encoding: "utf8", stdio: "pipe" });
  }

  /** What `diff` prints, whose status is 1 when there is a difference. */
  runForDifferences(old: string, now: string): string {
    return spawnSync(BASIC_RUN, ["diff", old, now], { encoding: "utf8" }).stdout;
  }

  /** Publishes a listing, and gives the page's address. */
  publish(listing: string, machine: string, options: string[] = [], name = "game"): string {
    this.write(`${name}.bas`, listing);
    this.run("publish", `${name}.bas`, "-m", machine, "-o", `${name}.html`, ...options);
    return this.url(`${name}.html`);
  }

  /** Writes the workbench, with a listing in it if there is one, and gives its address. */
  workbench(listing?: string, machine = "coco"): string {
    const file = listing === undefined ? [] : [this.write("game.bas", listing), "-m", machine];
    this.run("workbench", ...file, "-o", "workbench.html");
    return this.url("workbench.html");
  }
}

/** Every test fails if its pages throw, break their content security policy, or ask a network for anything. */
export const test = base.extend<{ sandbox: Sandbox }>({
  sandbox: async ({ context }, use, info) => {
    const faults: string[] = [];
    context.on("weberror", (error) => faults.push(error.error().message));
    context.on(
      "console",
      (message) => message.text().includes("Content Security Policy") && faults.push(message.text()),
    );
    context.on("request", (request) => /^(file|blob|data):/.test(request.url()) || faults.push(request.url()));
    await use(new Sandbox(info.outputPath("files")));
    expect(faults).toEqual([]);
  },
});

type Root = Page | FrameLocator;

/** The characters on the screen or the paper. */
export function output(root: Root): Locator {
  return root.locator(".screen-text, .paper");
}

export function button(root: Root | Locator, name: string | RegExp): Locator {
  return root.getByRole("button", { name, exact: true });
}

export function editor(page: Page): Locator {
  return page.getByRole("textbox", { name: "Listing" });
}

/** Clicks, and gives what that downloads. */
export async function downloaded(page: Page, control: Locator): Promise<Buffer> {
  const [download] = await Promise.all([page.waitForEvent("download"), control.click()]);
  return readFileSync(await download.path());
}

export async function chooseFile(page: Page, control: Locator, path: string | string[]): Promise<void> {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), control.click()]);
  await chooser.setFiles(path);
}

/** The seconds on the machine's clock. */
export async function clock(page: Page): Promise<number> {
  const [minutes = 0, seconds = 0] = (await page.locator(".clock").innerText()).split(":").map(Number);
  return 60 * minutes + seconds;
}
