// What a stroke does to the document.

import type { Cell, Gesture } from "../engine/protocol";
import { edit, inTurn } from "../session/document";
import { get, select, set } from "../session/state";
import { clicked, extended, has, isOn, isOutside } from "./gestures";

/** That of the tool in hand, unless it draws nothing. */
export function gestureOf({ tool, isReshaping } = get()): Gesture | undefined {
  return isReshaping ? "area" : typeof tool === "string" ? undefined : tool.gesture;
}

export function finish(stroke: Cell[]) {
  const { tool, strokes, selected, isReshaping } = get();
  set({ stroke: [] });
  if (stroke.length === 0) return;
  if (isReshaping && selected !== null) return void edit({ kind: "cells", clue: selected, cells: stroke });
  if (typeof tool === "string") return;
  const all = [...strokes, stroke];
  set({ strokes: all.length < tool.parts.length ? all : [] });
  if (all.length === tool.parts.length) void edit({ kind: "draw", brush: tool.brush, strokes: all });
}

/** Picks the clue that was hit, or else each of those on the cell in turn. */
export function pick(cell: Cell, hit?: number) {
  const { outline, selected } = get();
  const here = outline?.clues.filter((it) => has(it.cells, cell)).map((it) => it.id) ?? [];
  const isNew = hit !== selected && outline?.clues.some((it) => it.id === hit);
  select((isNew ? hit : here[(here.indexOf(selected ?? -1) + 1) % here.length]) ?? null);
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

/** In its turn, so that keys which were pressed before it still go to the clue. */
export const deselect = () => void inTurn(() => get().isReshaping || select(null));

export const focusBoard = () => document.getElementById("board")?.focus({ preventScroll: true });
