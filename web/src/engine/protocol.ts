// The requests and replies of `bindings/wasm`. The library's `editor` module documents the fields.

import type { Playback } from "../../../src/render/player/board.js";

export type Cell = [row: number, column: number];

export interface Failure {
  kind: "input" | "model" | "usage" | "unsuitable" | "limit" | "io" | "stopped" | "internal";
  message: string;
  position?: { source: string; line: number; column: number | null };
}

export interface Scenes extends Playback {
  board: { viewBox: [number, number, number, number]; markup: string } | null;
  hasFog: boolean;
  legend: [className: string, meaning: string][];
}

export interface Field {
  name: string;
  value: string;
  default: string | null;
}

export interface Entry {
  id: number;
  lines: [number, number];
  text: string;
  rule: string | null;
  isOn: boolean;
  isDrawn: boolean;
  cells: Cell[];
  hasPath: boolean;
  fields: Field[];
}

export interface Layout {
  height: number;
  width: number;
  isResizable: boolean;
  words: string[];
  keys: string[];
  hasLongWords: boolean;
  hasListedClues: boolean;
}

export interface Outline {
  error: Failure | null;
  mistake: [line: number, column: number] | null;
  grid: Layout | null;
  heading: [title: Field, author: Field, rules: Field];
  parameters: Field[];
  clues: Entry[];
  paletteKey: string;
}

export interface View {
  outline: Outline;
  scenes: Scenes | null;
  /** Why a model that loads cannot be drawn. */
  refusal: Failure | null;
}

export interface Location {
  text: string;
  id: number | null;
  cells: Cell[];
}

export type Gesture = "switch" | "line" | "area" | "cell" | "side" | "corner" | "outside" | "diagonal";

export type Brush = Partial<{
  rule: string;
  layer: string;
  word: string;
  given: number;
  newRegion: string | null;
  growRegion: string | null;
}>;

export interface Tool {
  name: string;
  family: string;
  help: string;
  brush: Brush;
  gesture: Gesture;
  parts: string[];
  icon: string | null;
}

export interface Word {
  name: string;
  kind: "keyword" | "model" | "rule" | "function" | "value";
  usage: string;
  help: string;
}

export type Edit =
  | { kind: "draw"; brush: Brush; strokes: Cell[][] }
  | { kind: "write"; cells: Cell[]; word: string }
  | { kind: "add"; statement: string }
  | { kind: "remove"; clue: number }
  | { kind: "switch"; clue: number; isOn: boolean }
  | { kind: "argument"; clue: number; name: string; value: string }
  | { kind: "cells"; clue: number; cells: Cell[] }
  | { kind: "parameter"; name: string; value: string }
  | { kind: "resize"; height: number; width: number }
  | { kind: "heading"; label: string; words: string };

export interface Choice {
  name: string;
  help: string;
}

export type Catalog = Record<"kinds" | "symmetries" | "difficulties", Choice[]>;

export interface Opening {
  name: string;
  model: string | null;
  settings: [string, string][];
  skipsUnknown: boolean;
  number: number;
}

export interface Count {
  count: number;
  isExact: boolean;
}

/** A count up to 2. */
export interface Verdict extends Count {
  objective: string | null;
  /** Of the only solution. */
  scenes: Scenes | null;
}

export interface Estimate {
  /** Unless no sample reached a solution. */
  log10: number | null;
  isReliable: boolean;
}

export interface Rating {
  value: number;
  difficulty: string;
  technique: string;
}

export interface Suggestion {
  text: string;
  count: number | null;
  rating: Rating | null;
}

export interface Aim {
  symmetry: string;
  difficulty: string | null;
}

export interface Export {
  text: string;
  warnings: string[];
}

export interface Progress {
  done: number;
  total?: number;
  unit: string;
}

/** By request of the module `live`: what is sent, and what comes back. */
export interface Live {
  catalog: [object, Catalog];
  blank: [{ kind: string }, string];
  view: [object, View];
  preview: [object, { title: string; picture: string | null }];
  palette: [object, { tools: Tool[]; words: Word[] }];
  edit: [{ edit: Edit }, { text: string; clue: number | null; view: View }];
  verdict: [object, Verdict];
  count: [{ limit: number }, Count];
  estimate: [{ samples: number }, Estimate];
  candidates: [object, Scenes];
  check: [object, { clash: Location[] | null; needsGuess: boolean | null }];
  spare: [object, Location[]];
}

/** The same for the module `tasks`. */
export interface Tasks {
  open: [Opening, { text: string; warnings: string[]; unread: string[]; hasMore: boolean }];
  solution: [object, Scenes | null];
  rating: [object, Rating | null];
  steps: [object, Scenes];
  suggest: [{ kinds: string[]; number: number }, Suggestion[]];
  minimize: [Aim, string];
  generate: [Aim & { hasCages: boolean; isJigsaw: boolean }, string];
  export: [{ form: string }, Export];
}

export interface Modules {
  live: Live;
  tasks: Tasks;
}

/** What any request may have as well. */
export interface Subject {
  text?: string;
  seconds?: number;
  seed?: number;
}

export type ToWorker = {
  name: keyof Modules;
  module: WebAssembly.Module;
  request: string;
  file?: Uint8Array;
};
/** A reply is JSON, which is sooner parsed than copied. */
export type FromWorker = { reply: string } | { progress: Progress } | { crash: string };
export type Reply = { value: unknown } | { error: Failure };
