// Keeps the board, the answers and the saved copy in step with the text.

import { Channel, gist, messageOf } from "../engine/channel";
import type { Cell, Edit, Layout, Outline, Scenes, Tool, View } from "../engine/protocol";
import { Pane } from "../text/pane";
import { answer, FLICKER_MILLISECONDS } from "./answers";
import { save } from "./saving";
import { complain, get, select, selectedClue, set, useEditor } from "./state";

const [writer, palette] = [new Channel("live"), new Channel("live")];
/** The first ends all work on a text, and the second only the live answers. */
let [edition, questions] = [new AbortController(), new AbortController()];
let viewed: Promise<unknown> = Promise.resolve();
let edits: Promise<unknown> = Promise.resolve();
let paletteKey = "";
/** An edit comes with the view of its text. */
let latest: { text: string; view: View; label?: string } | undefined;

export const pane = new Pane({
  onText(text, history) {
    set({ text, ...history, selected: null, result: undefined, hinted: [], pending: "" });
    stop();
    refresh();
    save(text);
  },
  onLine(line) {
    select(get().outline?.clues.find(({ lines }) => lines[0] <= line && line <= lines[1])?.id ?? null);
  },
});

useEditor.subscribe((now, before) => {
  // Not within the pane's own update.
  if (selectedClue(now) !== selectedClue(before))
    queueMicrotask(() => pane.highlight(selectedClue(get())?.lines));
});

/** It is aborted by the next edit, or by Stop. */
export const untilEdited = () => edition.signal;

export function stop() {
  edition.abort();
  edition = new AbortController();
  const { live, answer } = get();
  set({ live: undefined, task: undefined, answer: live ? { ...answer, remark: "Stopped" } : answer });
}

export function refresh() {
  questions.abort();
  const [{ text }, own] = [get(), (questions = new AbortController())];
  const signal = AbortSignal.any([edition.signal, own.signal]);
  set({ answer: {}, live: { doing: "Solving" } });
  let isDrawn = false;
  function draw(scenes: Scenes | null, isFinal: boolean) {
    if (own !== questions || (isDrawn && !isFinal)) return;
    isDrawn = true;
    set(scenes ? { scenes, isStale: false } : { isStale: true });
  }

  const view =
    latest?.text === text ? Promise.resolve(latest.view) : writer.ask("view", { text }, { signal });
  viewed = view.then(
    ({ outline, scenes, refusal }) => {
      show(outline, text, signal);
      if (refusal) set({ notice: { text: gist(refusal.message), isError: true } });
      setTimeout(draw, scenes && !outline.error ? FLICKER_MILLISECONDS : 0, scenes, false);
    },
    (error) => {
      if (own !== questions) return;
      set({ outline: undefined, isStale: true });
      if (!signal.aborted) set({ answer: { remark: messageOf(error) } });
    },
  );
  void answer(text, signal, (scenes) => {
    if (scenes) draw(scenes, true);
    else view.then((it) => draw(it.scenes, false)).catch(() => {});
  });
}

const isBeside = ({ height, width }: Layout, [row, column]: Cell) => row <= height + 1 && column <= width + 1;

function show(outline: Outline, text: string, signal: AbortSignal) {
  const { grid } = outline;
  set({ outline, cursor: grid && !isBeside(grid, get().cursor) ? [1, 1] : get().cursor });
  pane.markMistake(outline);
  document.title = [outline.heading[0].value, "pencilmark"].filter(Boolean).join(" · ");
  // The tools stay while the text is half typed.
  if (outline.paletteKey === paletteKey || (outline.error && !outline.grid && paletteKey)) return;
  palette.ask("palette", { text }, { signal: paletteKey ? signal : undefined }).then(({ tools, words }) => {
    paletteKey = outline.paletteKey;
    const { tool } = get();
    const isHeld = (it: Tool) => JSON.stringify(it.brush) === JSON.stringify((tool as Tool).brush);
    set({ tools, tool: typeof tool === "string" ? tool : (tools.find(isHeld) ?? "type") });
    pane.learn(words);
  }, complain);
}

/** Runs once the edits before it are done, and the outline is that of the text. */
export function inTurn<T>(work: () => T | Promise<T>): Promise<T> {
  const done = edits.then(() => viewed).then(work);
  edits = done.catch(() => {});
  return done;
}

/** Only for work that has its turn. With `joins`, one undo takes back this edit and the one before. */
export async function apply(edit: Edit, joins = false) {
  const { text } = get();
  const edited = await writer.ask("edit", { text, edit }, { signal: edition.signal });
  if (get().text !== text) return;
  const { isReshaping } = get();
  latest = { ...edited, label: edit.kind === "heading" ? edit.label : undefined };
  pane.change(edited.text, joins);
  set({ selected: edited.clue, isReshaping: isReshaping && edit.kind === "cells" });
  if (get().notice?.isError) set({ notice: undefined });
}

/** Whether it was made. A refusal is shown. */
export async function edit(wanted: Edit): Promise<boolean> {
  const before = get().outline?.clues ?? [];
  try {
    await inTurn(() => {
      // The keys of one title are one step to undo.
      if (wanted.kind === "heading")
        return apply(wanted, latest?.text === get().text && latest.label === wanted.label);
      if (!("clue" in wanted)) return apply(wanted);
      // An edit that is still under way may move the clue, or have deleted it.
      const now = get().outline?.clues;
      const clue = now?.length === before.length && now[before.findIndex(({ id }) => id === wanted.clue)];
      return clue ? apply({ ...wanted, clue: clue.id }) : undefined;
    });
    return true;
  } catch (error) {
    complain(error);
    return false;
  }
}

export function undo() {
  if (get().strokes.length + get().stroke.length > 0) set({ strokes: [], stroke: [] });
  else void inTurn(() => pane.undo());
}

export const redo = () => void inTurn(() => pane.redo());
