/** Makes the page of the engine in `build/` and the code in `app/`. `./rebuild` runs it. */
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { deflateSync, gzipSync } from "node:zlib";

import { build } from "esbuild";

import { toBase91 } from "../app/base91";
import { withParts } from "../app/parts";

const ROOM_FOR_A_PROGRAM = 100_000;
/** `MOST_PAGE_BYTES` of basic-page. */
const MOST_PAGE_BYTES = 2_000_000;

const isDraft = process.argv.includes("--draft");
const libraries = new Set<string>();

async function bundle(entry: string, values: Record<string, string> = {}): Promise<string> {
  const { outputFiles, metafile } = await build({
    entryPoints: [entry],
    bundle: true,
    minify: true,
    format: "iife",
    target: "es2022",
    legalComments: "none",
    loader: { ".css": "text" },
    define: Object.fromEntries(Object.entries(values).map(([name, value]) => [name, JSON.stringify(value)])),
    alias: { "stream/web": "./scripts/web-streams.ts" },
    metafile: true,
    write: false,
  });
  for (const path of Object.keys(metafile.inputs))
    libraries.add(/^node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? "");
  return outputFiles.map(({ text }) => text).join("");
}

/** Our licence, the crates' names and licences, and the notice of each library that has been bundled. */
function licences(): string {
  const notices = [...libraries]
    .filter(Boolean)
    .sort()
    .map((folder) => {
      const file = readdirSync(folder).find((name) => /^licen[cs]e/i.test(name));
      const { license } = JSON.parse(readFileSync(`${folder}/package.json`, "utf8")) as { license: string };
      return `${folder.replace("node_modules/", "")}\n\n${file ? readFileSync(`${folder}/${file}`, "utf8") : license}`;
    });
  const [own, crates] = ["../../LICENSE-MIT", "build/crates.txt"].map((path) => readFileSync(path, "utf8"));
  return [`basic-run\n\n${own ?? ""}`, `Rust crates\n\n${crates ?? ""}`, ...notices].join("\n\n");
}

function packed(module: string): string {
  const xz = ["--stdout", "--check=crc32", `--lzma2=preset=${isDraft ? "0" : "6e"},pb=0`, `build/${module}_bg.wasm`];
  return toBase91(execFileSync("xz", xz, { maxBuffer: Infinity }));
}

const loader = await bundle("app/loader.ts");
const shell = readFileSync("app/page.html", "utf8")
  .replace("{{loader-digest}}", createHash("sha256").update(loader).digest("base64"))
  .replace("{{loader}}", () => loader);
const values = {
  WORKER_CODE: await bundle("app/engine/worker.ts"),
  READER_CODE: await bundle("app/engine/reader.ts"),
  PAGE_SHELL: shell,
};
// The first round only finds out which libraries go in.
await bundle("app/main.ts");
const app = toBase91(gzipSync(await bundle("app/main.ts", { ...values, LICENCES: licences() }), { level: 9 }));
const [engine, reader] = [packed("engine"), packed("reader")];
const page = withParts(shell, (part) => ({ app, engine })[part]);
console.log(`The page has ${String(page.length)} bytes: engine ${String(engine.length)}, app ${String(app.length)}.`);
console.log(`The workbench has ${String(reader.length)} more, for the reader of pictures.`);
if (isDraft) {
  writeFileSync(
    "build/draft.html",
    page.replace("{{project}}", "").replace("{{reader}}", () => reader),
  );
} else if (page.length + ROOM_FOR_A_PROGRAM > MOST_PAGE_BYTES) {
  throw new Error("the page leaves too little room for a program");
} else {
  writeFileSync("../basic-page/built/page.html.zlib", deflateSync(page, { level: 9 }));
  writeFileSync("../basic-page/built/reader.txt.zlib", deflateSync(reader, { level: 9 }));
}
