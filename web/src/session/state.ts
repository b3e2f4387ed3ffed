// All that the page shows. The text is the document, and the rest follows from it or from the user's hand.

import { create } from "zustand";
import { useShallow } from "zustand/shallow";

import { gist, messageOf, wasStopped } from "../engine/channel";
import type * as Engine from "../engine/protocol";

/** What is known of the solutions so far. */
export interface Answer {
  /** At least so many, unless it is exact. */
  count?: number;
  isExact?: boolean;
  estimate?: Engine.Estimate;
  objective?: string | null;
  clash?: Engine.Location[] | null;
  needsGuess?: boolean | null;
  spare?: Engine.Location[];
  /** Why some part of it is missing. */
  remark?: string;
}

export interface Work {
  doing: string;
  progress?: Engine.Progress;
}

export type Result =
  | { kind: "solution"; scenes: Engine.Scenes }
  | { kind: "steps"; scenes: Engine.Scenes; position: number }
  | { kind: "rating"; rating: Engine.Rating }
  | { kind: "suggestions"; offers: Engine.Suggestion[] }
  | { kind: "link"; tool: string; export: Engine.Export };

export interface Notice {
  text: string;
  isError?: boolean;
  action?: { name: string; run: () => void };
}

export type Dialog = "new" | "open" | "gallery" | "help";

interface State {
  text: string;
  outline?: Engine.Outline;
  /** The last that could be drawn, which is stale if the text has changed for the worse. */
  scenes?: Engine.Scenes;
  isStale: boolean;
  tools: Engine.Tool[];
  catalog?: Engine.Catalog;

  showsCandidates: boolean;
  showsSpare: boolean;
  answer: Answer;
  /** The question that followed the last edit, and the one that the user asked. */
  live?: Work;
  task?: Work;
  result?: Result;

  tool: Engine.Tool | "type" | "select";
  cursor: Engine.Cell;
  /** Those that are finished, of a clue that takes several, and the one under way. */
  strokes: Engine.Cell[][];
  stroke: Engine.Cell[];
  selected: number | null;
  /** Strokes add cells to the selected clue, or take them out. */
  isReshaping: boolean;
  /** Cells of a clue that is pointed at in a list. */
  hinted: Engine.Cell[];
  /** Keys that make no word yet. */
  pending: string;

  canUndo: boolean;
  canRedo: boolean;
  isUnsaved: boolean;
  notice?: Notice;
  dialog?: Dialog;
}

export const useEditor = create<State>(() => ({
  text: "",
  isStale: false,
  tools: [],
  showsCandidates: true,
  showsSpare: false,
  answer: {},
  tool: "type",
  cursor: [1, 1],
  strokes: [],
  stroke: [],
  selected: null,
  isReshaping: false,
  hinted: [],
  pending: "",
  canUndo: false,
  canRedo: false,
  isUnsaved: false,
}));

export const { getState: get, setState: set } = useEditor;

export const useParts = <Name extends keyof State>(...names: Name[]) =>
  useEditor(
    useShallow((state) => Object.fromEntries(names.map((it) => [it, state[it]])) as Pick<State, Name>),
  );

export const selectedClue = ({ outline, selected }: State) =>
  outline?.clues.find(({ id }) => id === selected);

export function select(selected: number | null) {
  if (selected !== get().selected) set({ selected, isReshaping: false });
}

export function choose(tool: State["tool"]) {
  set({ tool, strokes: [], stroke: [], selected: null, isReshaping: false });
}

export function complain(error: unknown) {
  if (!wasStopped(error)) set({ notice: { text: gist(messageOf(error)), isError: true } });
}
