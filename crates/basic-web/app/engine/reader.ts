/** The reader of pictures with types, in a worker of its own. */
import * as wasm from "#reader";
import { expose } from "comlink";

import type { Transcript } from "./types";

let reading: wasm.Reading | undefined;

function begun(): wasm.Reading {
  if (!reading) throw new Error("no pictures are being read");
  return reading;
}

const reader = {
  load(module: ArrayBuffer): void {
    wasm.initSync({ module });
  },
  /** Gives the number of pages, for each of which `readNext` is then called. */
  open(named: [name: string, bytes: Uint8Array][], pages: string): number {
    const files = new wasm.Files();
    for (const [name, bytes] of named) files.add(name, bytes);
    return (reading = new wasm.Reading(files, pages)).count();
  },
  readNext(): void {
    begun().read_next();
  },
  finish: () => JSON.parse(begun().finish()) as Transcript,
};

export type Reader = typeof reader;

expose(reader);
