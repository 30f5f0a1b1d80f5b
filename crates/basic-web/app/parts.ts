import { fromBase91 } from "./base91";

/**
 * The large parts of the page: the app in gzip, which browsers can unpack, and the WebAssembly in xz, which the app can.
 * A published page has no reader of pictures.
 */
export type Part = "app" | "engine" | "reader";

export function packedPart(part: Part): string {
  return document.getElementById(part)?.textContent ?? "";
}

export function compressedPart(part: Part): ReadableStream<Uint8Array<ArrayBuffer>> {
  return new Blob([fromBase91(packedPart(part))]).stream();
}

/** Puts the parts that every page has into one with blanks for them. basic-page puts in the reader. */
export function withParts(shell: string, contents: (part: "app" | "engine") => string): string {
  return shell.replace(/\{\{(app|engine)\}\}/g, (_, part: "app" | "engine") => contents(part));
}
