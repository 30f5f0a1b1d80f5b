import { type Remote, wrap } from "comlink";
import { XzReadableStream } from "xz-decompress";

import { compressedPart, type Part } from "../parts";
import type { Reader } from "./reader";
import type { Engine } from "./worker";

/** The milliseconds without an answer after which a worker is taken to have hung. */
const TIMEOUT = 10_000;

/** What a worker is made of: its script's URL, and its WebAssembly. */
interface Program {
  url: string;
  module: Promise<ArrayBuffer>;
}

interface Loader {
  load: (module: ArrayBuffer) => void;
}

function program(code: string, part: Part): Program {
  const url = URL.createObjectURL(new Blob([code], { type: "text/javascript" }));
  return { url, module: new Response(new XzReadableStream(compressedPart(part))).arrayBuffer() };
}

const engineProgram = program(WORKER_CODE, "engine");
/** It is unpacked only when a picture comes. */
let readerProgram: Program | undefined;

interface Call {
  since: number;
  reject: (cause: Error) => void;
}

/** A worker with an engine in it. It starts when it is needed, and again after it has been stopped or has failed. */
export class Thread<E extends Loader> {
  private current: { worker: Worker; engine: Promise<{ remote: Remote<E> }> } | undefined;
  private readonly calls = new Set<Call>();

  constructor(private readonly program: Program) {}

  /** Asks the engine something. What the Rust side refuses comes back as an Error with its message. */
  ask<T>(question: (engine: Remote<E>) => Promise<T>): Promise<T> {
    const { engine } = this.start();
    return new Promise((resolve, reject) => {
      const call = { since: performance.now(), reject };
      this.calls.add(call);
      engine
        .then(({ remote }) => question(remote))
        .then(resolve, (cause: unknown) => {
          if (typeof cause === "string") reject(new Error(cause));
          // After a trap, the engine's memory cannot be trusted.
          else if (this.calls.has(call)) this.stop(`basic-run has met a fault of its own (${String(cause)})`);
        })
        .finally(() => this.calls.delete(call));
    });
  }

  start(): NonNullable<Thread<E>["current"]> {
    if (this.current) return this.current;
    const worker = new Worker(this.program.url);
    worker.onerror = () => {
      this.stop("the browser has refused to start the page's worker");
    };
    const remote = wrap<E>(worker);
    const engine = this.program.module.then((bytes) => (remote as Remote<Loader>).load(bytes)).then(() => ({ remote }));
    return (this.current = { worker, engine });
  }

  stopIfHung(): void {
    if ([...this.calls].some(({ since }) => performance.now() - since > TIMEOUT)) this.stop("it took too long");
  }

  stop(reason: string): void {
    this.current?.worker.terminate();
    this.current = undefined;
    for (const { reject } of this.calls) reject(new Error(reason));
    this.calls.clear();
  }
}

export function engineThread(): Thread<Engine> {
  return new Thread(engineProgram);
}

export function readerThread(): Thread<Reader> {
  return new Thread((readerProgram ??= program(READER_CODE, "reader")));
}

/** The thread for files and for the editor. */
export const tools = engineThread();
/** The thread for the machine that is being played. */
export const computer = engineThread();
