/** The Rust side with types, in a worker, so that nothing that it does can hold the page up. */
import * as wasm from "#engine";
import { expose, transfer } from "comlink";

import type * as T from "./types";

export interface Frame {
  status: T.Status;
  /** Present if the picture has changed. */
  image: ImageData | null;
  samples: Float32Array<ArrayBuffer>;
}

const json = JSON.stringify;
let emulator: wasm.Emulator | undefined;
let rescue: wasm.Rescue | undefined;
let analysed: { project: string; analysis: wasm.Analysis } | undefined;

function running(): wasm.Emulator {
  if (!emulator) throw new Error("no machine is running");
  return emulator;
}

/** The editor asks several things of each text, so the latest analysis is kept. */
function analysis(project: T.Project): wasm.Analysis {
  if (analysed?.project !== json(project)) {
    const fresh = new wasm.Analysis(json(project));
    analysed?.analysis.free();
    analysed = { project: json(project), analysis: fresh };
  }
  return analysed.analysis;
}

function imageData(image: wasm.Image): ImageData {
  const width = image.width();
  return new ImageData(new Uint8ClampedArray(image.into_bytes().buffer as ArrayBuffer), width);
}

const engine = {
  load(module: ArrayBuffer): void {
    wasm.initSync({ module });
  },
  machines: () => JSON.parse(wasm.machines()) as T.Machine[],
  demos: () => JSON.parse(wasm.demos()) as T.Demo[],
  thumbnail: (project: T.Project, keys: string, seconds: number) =>
    imageData(wasm.thumbnail(json(project), keys, seconds)),
  memoryAfter: (project: T.Project, keys: string, mostLines: number, mostSeconds: number) =>
    wasm.memory_after(json(project), keys, mostLines, mostSeconds),

  open: (bytes: Uint8Array, name: string, machine: string) => JSON.parse(wasm.open(bytes, name, machine)) as T.Opened,
  pack: (project: T.Project) => wasm.pack(json(project)),
  unpack: (word: string) => JSON.parse(wasm.unpack(word)) as T.Project,
  contents: (project: T.Project) => JSON.parse(wasm.contents(json(project))) as T.Contents,
  chooseProgram: (project: T.Project, position: number) =>
    JSON.parse(wasm.choose_program(json(project), position)) as T.Project,
  attach: (project: T.Project, name: string, bytes?: Uint8Array) =>
    JSON.parse(wasm.attach(json(project), name, bytes)) as T.Project,
  export: (project: T.Project, extension: string) =>
    wasm.export_as(json(project), extension) as Uint8Array<ArrayBuffer>,
  publish: (template: string, project: T.Project) => wasm.publish(template, json(project)),

  outline: (project: T.Project) => JSON.parse(analysis(project).outline()) as T.Outline,
  findings: (project: T.Project) => JSON.parse(analysis(project).findings()) as T.Finding[],
  completions: (project: T.Project, at: number) => JSON.parse(analysis(project).completions(at)) as T.Completions,
  hover: (project: T.Project, at: number) => JSON.parse(analysis(project).hover(at)) as T.Hover | null,
  lineLengths: (project: T.Project) => JSON.parse(analysis(project).line_lengths()) as T.LineLength[],
  rewrite: (project: T.Project, job: T.Rewrite, force: boolean) =>
    JSON.parse(analysis(project).rewrite(json(job), force)) as T.Rewritten,
  palette: (project: T.Project) => JSON.parse(analysis(project).palette()) as T.PaletteEntry[],
  compare: (old: T.Project, now: T.Project) => JSON.parse(wasm.compare(json(old), json(now))) as T.Difference[],
  errata: (project: T.Project, original: string) => wasm.errata(json(project), original),

  scanProject: (title: string, text: string, machine: string) =>
    JSON.parse(wasm.scan_project(title, text, machine)) as T.Project,
  /** Begins a rescue, or with a verdict goes on with the one that has begun. */
  review(project: T.Project, rows?: T.Transcript["rows"], verdict?: T.Verdict): T.Review {
    rescue ??= new wasm.Rescue(json(project), rows && json(rows));
    if (verdict) rescue.decide(json(verdict));
    return JSON.parse(rescue.state()) as T.Review;
  },

  start(project: T.Project, saves: T.SavedFile[], isDebugged: boolean): void {
    const fresh = new wasm.Emulator(json(project), Math.random() * 2 ** 32, json(saves), isDebugged);
    emulator?.free();
    emulator = fresh;
  },
  frame(commands: T.Command[], elapsed: number): Frame {
    const machine = running();
    for (const command of commands) machine.obey(json(command));
    const status = JSON.parse(machine.advance(elapsed)) as T.Status;
    const changed = machine.take_image();
    const image = changed ? imageData(changed) : null;
    const samples = machine.take_samples() as Float32Array<ArrayBuffer>;
    return transfer({ status, image, samples }, image ? [samples.buffer, image.data.buffer] : [samples.buffer]);
  },
  screenText: () => running().screen_text(),
  inspect: () => JSON.parse(running().inspect()) as T.Inspection,
  evaluate: (expression: string) => JSON.parse(running().evaluate(expression)) as T.NamedValue,
};

export type Engine = typeof engine;

// The browser's console can reach it there, and so can the test that runs the probes.
Object.assign(self, { engine });
expose(engine);
