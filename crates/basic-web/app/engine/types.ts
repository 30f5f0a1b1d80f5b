/** The shapes of the JSON that the Rust side gives and takes. Each names the file that defines it. */

/** basic-page/src/project.rs */
export interface Project {
  title: string;
  text: string;
  machine: string;
  disk?: boolean;
  ram?: number | null;
  ntsc?: boolean;
  monochrome?: boolean;
  seed?: string | null;
  conventions?: string[];
  notes?: string;
  errata?: string;
  media?: string;
}

/** basic-machines/src/input.rs */
export type Key = string | { Symbol: string } | { Function: number };

/** src/catalogue.rs */
export interface Machine {
  name: string;
  title: string;
  summary: string;
  hasScreen: boolean;
  keepsTypedCase: boolean;
  pixelAspect: number;
  ramSizes: number[];
  hasDisk: boolean;
  hasNtsc: boolean;
  hasArtifacts: boolean;
  keyHelp: [pcKey: string, meaning: string][];
  keyRows: KeyCap[][];
  keyLayers: { name: string; how: string }[];
  formats: { extension: string; name: string }[];
}

export interface KeyCap {
  label: string;
  key: Key;
  width: number;
  legends: string[];
}

export interface Demo {
  summary: string;
  project: Project;
}

/** src/files.rs */
export interface Opened {
  project: Project;
  notes: string[];
}

export interface Contents {
  tape: { name: string; kind: string; isProgram: boolean; isOpen: boolean }[];
  attachments: string[];
}

/** src/emulator.rs */
export type Command =
  | { press: Key }
  | { release: Key }
  | { tap: Key }
  | { paste: string }
  | { pause: boolean }
  | { rewind: number }
  | { breakpoints: number[] }
  | { move: Motion }
  | "fastForward"
  | "arrows"
  | "artifacts"
  | "flush";

export interface Status {
  isPaused: boolean;
  isFast: boolean;
  isReadingLine: boolean;
  isAtPrompt: boolean;
  seconds: number;
  message: string | null;
  fault: Fault | null;
  paper: PaperChanges | null;
  saves: [name: string, base64: string | null][];
}

export interface Fault {
  title: string;
  labels: { line: number; message: string }[];
  notes: string[];
  help: string[];
}

/** src/paper.rs */
export interface PaperChanges {
  continues: boolean;
  finished: string;
  row: string;
  hasRung: boolean;
}

/** src/saves.rs */
export type SavedFile = [name: string, base64: string];

/** src/debugging.rs */
export type Motion = "onward" | "step" | "over" | "out" | "back" | "reverse";

export interface Inspection {
  statement: { line: number; text: string | null; columns: { start: number; end: number } } | null;
  variables: NamedValue[];
  stack: StackFrame[];
  profile: LineProfile[];
}

export interface NamedValue {
  name: string;
  bounds: [number, number][];
  values: string[];
  is_cut_short: boolean;
}

export type StackFrame =
  | { gosub: { line: number } }
  | { for: { variable: string; value: string | null; limit: string; step: string; body: { line: number } } };

export interface LineProfile {
  line: number;
  count: number;
  seconds: number;
}

/** src/editor.rs */
export interface Place {
  from: number;
  to: number;
}

export interface Outline {
  isReadable: boolean;
  tokens: [kind: string, from: number, to: number][];
  lines: [number: number, from: number][];
  bytesFree: number | null;
  looksLike: string | null;
}

export type Severity = "error" | "warning";

export interface Finding {
  severity: Severity;
  code: string;
  line: number | null;
  place: Place;
  message: string;
  help: string | null;
  repair: { line: string; edits: Edit[] } | null;
}

export interface Completions {
  place: Place;
  items: { label: string; kind: string }[];
}

export interface Edit {
  place: Place;
  text: string;
}

export interface Hover {
  place: Place;
  code: string;
  text: string;
}

export type Rewrite =
  | { renumber: { start: number | null; step: number | null } }
  | { crunch: { lineLength: number | null; abbreviate: boolean; keepLines: boolean } };

export interface Rewritten {
  /** Null if a hazard has stopped it. */
  text: string | null;
  edits: Edit[];
  hazards: string[];
  notes: string[];
}

export interface LineLength {
  line: number;
  written: number;
  abbreviated: number;
}

/** src/palette.rs */
export interface PaletteEntry {
  code: number;
  shown: string;
  text: string;
  /** A graphic as rows of colours. */
  shape: number[][] | null;
}

/** src/compare.rs */
export type Runs = [text: string, isMarked: boolean][];

export interface Difference {
  meaning: string;
  old: Runs | null;
  new: Runs | null;
}

/** src/rescue.rs */
export type Verdict = "accept" | "skip" | "undo" | { pick: number } | { edit: string } | { enter: string };

/** What the reader of pictures gives. A row has more fields, which only the engine reads. */
export interface Transcript {
  rows: { text: string; place: [page: number, row: number]; strip: string }[];
  notes: string[];
}

export interface RepairedLine {
  number: number;
  rows: string[];
  /** Their places in the scan, counted from 1. */
  rowNumbers: number[];
  text: string;
  corrections: string[];
}

export interface Question {
  line: RepairedLine;
  marked: Runs;
  doubts: { severity: Severity; message: string; help: string | null }[];
  readings: string[];
}

export interface Review {
  question: Question | null;
  doubtsLeft: number;
  lineCount: number;
  repairs: RepairedLine[];
  canUndo: boolean;
  project: Project;
}
