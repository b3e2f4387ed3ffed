// What a stroke or a key does to the document.

import type { Cell, Entry, Gesture } from "../engine/protocol";
import { apply, edit, inTurn } from "../session/document";
import { complain, get, select, selectedClue, set } from "../session/state";
import { clicked, extended, has, isOn, isOutside, nameOf } from "./gestures";

/** A key that follows within this time goes on with the word in a cell. */
const WORD_MILLISECONDS = 1200;

/** What the keys so far have spelt, where, and the text that they left. */
let typed = { place: "", word: "", time: 0, text: "" };

/** That of the tool in hand, unless it draws nothing. */
export function gestureOf({ tool, isReshaping } = get()): Gesture | undefined {
  return isReshaping ? "area" : typeof tool === "string" ? undefined : tool.gesture;
}

export function finish(stroke: Cell[]) {
  const { tool, strokes, selected, isReshaping } = get();
  set({ stroke: [] });
  typed.place = "";
  if (stroke.length === 0) return;
  if (isReshaping && selected !== null) return edit({ kind: "cells", clue: selected, cells: stroke });
  if (typeof tool === "string") return;
  const all = [...strokes, stroke];
  set({ strokes: all.length < tool.strokes ? all : [] });
  if (all.length === tool.strokes) edit({ kind: "draw", brush: tool.brush, strokes: all });
}

/** Picks the clue that was hit, or else each of those on the cell in turn. */
export function pick(cell: Cell, hit?: number) {
  const { outline, selected } = get();
  const here = outline?.clues.filter((it) => has(it.cells, cell)).map((it) => it.id) ?? [];
  const isNew = hit !== selected && outline?.clues.some((it) => it.id === hit);
  select((isNew ? hit : here[(here.indexOf(selected ?? -1) + 1) % here.length]) ?? null);
  typed.place = "";
}

/** The keyboard's way to draw: it adds the cell at the cursor. */
export function take() {
  const [{ cursor, stroke, outline, tool }, gesture] = [get(), gestureOf()];
  const grid = outline?.grid;
  if (!gesture || !grid) return tool === "select" ? pick(cursor) : undefined;
  const centre: Cell = [cursor[0] - 0.5, cursor[1] - 0.5];
  if (gesture === "outside") return finish(clicked(centre, centre, gesture, grid));
  if (isOn(grid, cursor) === (isOutside(gesture) && stroke.length === 0)) return;
  const longer = extended(stroke, cursor, gesture);
  const len = { cell: 1, corner: 1, side: 2, diagonal: 2, line: 0, area: 0, switch: 0 }[gesture];
  if (longer.length === len) finish(longer);
  else set({ stroke: longer });
}

/** The argument that keys go to while a clue is selected. */
export const typedField = (clue?: Entry) => clue?.fields.find((it) => it.default === null);

/** A key adds to the word before it, or else starts one. With no key, the word is cleared. */
export function type(key: string) {
  const [{ cursor }, time] = [get(), performance.now()];
  inTurn(async () => {
    const [{ text, outline }, clue] = [get(), selectedClue(get())];
    const [field, grid] = [typedField(clue), outline?.grid];
    const place = clue && field ? `${clue.id}` : nameOf(cursor);
    const isSoon = (field ?? (grid?.hasLongWords && time - typed.time < WORD_MILLISECONDS)) || get().pending;
    const before = key && isSoon && typed.place === place && typed.text === text ? typed.word : "";
    const write = async (word: string, joins: boolean) => {
      if (clue && field)
        await apply({ kind: "argument", clue: clue.id, name: field.name, value: word }, joins);
      else await apply({ kind: "write", cells: [cursor], word }, joins);
      typed = { place, word, time, text: get().text };
      set({ pending: "" });
    };
    try {
      const joins = before !== "" && !get().pending;
      await write(before + key, joins).catch((error) =>
        before ? write(key, false) : Promise.reject(error as Error),
      );
    } catch (error) {
      // A clue such as `2>` is none until its last key.
      if (field || !/^\d$/.test(key) || grid?.keys.every((it) => /^\d+$/.test(it)) !== false) throw error;
      typed = { place, word: before + key, time, text };
      set({ pending: typed.word });
    }
  }).catch(complain);
}

/** Backspace clears a number before it deletes the clue. */
export function erase(isWhole: boolean) {
  void inTurn(() => {
    const clue = selectedClue(get());
    if (!clue) type("");
    else if (isWhole || !typedField(clue)?.value) edit({ kind: "remove", clue: clue.id });
    else type("");
  });
}
