// Keeps the board, the answers and the saved copy in step with the text.

import { Channel, gist, messageOf } from "../engine/channel";
import type { Edit, Outline, Scenes, Tool, View } from "../engine/protocol";
import { Pane } from "../text/pane";
import { answer } from "./answers";
import { save } from "./saving";
import { complain, get, select, selectedClue, set, useEditor } from "./state";

/** Candidates that come this soon are drawn together with the clues, so that nothing flickers. */
const FLICKER_MILLISECONDS = 120;

const [writer, palette] = [new Channel("live"), new Channel("live")];
let questions = new AbortController();
let viewed: Promise<unknown> = Promise.resolve();
let edits: Promise<unknown> = Promise.resolve();
let paletteKey = "";
let refreshes = 0;
/** An edit comes with the view of its text. */
let latest: { text: string; view: View } | undefined;

export const pane = new Pane({
  onText(text, history) {
    set({ text, ...history, selected: null, result: undefined, hinted: [], pending: "" });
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
export const untilEdited = () => questions.signal;

export function stop() {
  questions.abort();
  questions = new AbortController();
  const { live, answer } = get();
  set({ live: undefined, task: undefined, answer: live ? { ...answer, remark: "Stopped" } : answer });
}

export function refresh() {
  stop();
  const [{ text }, { signal }, own] = [get(), questions, ++refreshes];
  set({ answer: {}, live: { doing: "Solving" } });
  let isDrawn = false;
  function draw(scenes: Scenes | null, isFinal: boolean) {
    if (own !== refreshes || (isDrawn && !isFinal)) return;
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
      if (own !== refreshes) return;
      set({ outline: undefined, isStale: true });
      if (!signal.aborted) set({ answer: { remark: messageOf(error) } });
    },
  );
  void answer(text, signal, (scenes) => {
    if (scenes) draw(scenes, true);
    else view.then((it) => draw(it.scenes, false)).catch(() => {});
  });
}

function show(outline: Outline, text: string, signal: AbortSignal) {
  set({ outline });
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
  const edited = await writer.ask("edit", { text, edit }, { signal: questions.signal });
  if (get().text !== text) return;
  const { isReshaping } = get();
  latest = edited;
  pane.change(edited.text, joins);
  set({ selected: edited.clue, isReshaping: isReshaping && edit.kind === "cells" });
  if (get().notice?.isError) set({ notice: undefined });
}

export function edit(wanted: Edit) {
  const { text } = get();
  // The id of a clue is only good for the text that it was read from.
  inTurn(() => ("clue" in wanted && get().text !== text ? undefined : apply(wanted))).catch(complain);
}

export const undo = () => void inTurn(() => pane.undo());
export const redo = () => void inTurn(() => pane.redo());
