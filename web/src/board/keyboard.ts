import type { KeyboardEvent } from "react";

import type { Cell } from "../engine/protocol";
import { choose, get, select, set } from "../session/state";
import { goToStep } from "../session/tasks";
import { deselect, finish, gestureOf, take } from "./drawing";
import { isOutside } from "./gestures";
import { erase, type } from "./typing";

const ARROWS: Partial<Record<string, Cell>> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

function move([down, right]: Cell, draws: boolean) {
  const { cursor, outline, stroke } = get();
  if (!outline?.grid) return;
  const rim = isOutside(gestureOf()) ? 1 : 0;
  const within = (at: number, len: number) => Math.max(1 - rim, Math.min(at, len + rim));
  if (draws && stroke.length === 0) take();
  set({
    cursor: [within(cursor[0] + down, outline.grid.height), within(cursor[1] + right, outline.grid.width)],
    pending: "",
  });
  if (draws) take();
  else deselect();
}

function escape() {
  const { stroke, strokes, pending, selected, result } = get();
  if (stroke.length + strokes.length > 0 || pending) set({ stroke: [], strokes: [], pending: "" });
  else if (result) set({ result: undefined });
  else if (selected !== null) select(null);
  else choose("type");
}

export function onKeyDown(event: KeyboardEvent) {
  const [{ key, shiftKey }, { result, stroke }] = [event, get()];
  // AltGr, which types signs on many keyboards, comes as Ctrl and Alt together.
  if (event.metaKey || event.ctrlKey !== event.altKey) return;
  const arrow = ARROWS[key];
  if (arrow && result?.kind === "steps") goToStep((position) => position + arrow[0] + arrow[1]);
  else if (key === "Escape") escape();
  else if (result?.kind === "steps") return;
  else if (arrow) move(arrow, shiftKey && gestureOf() !== undefined);
  else if (key === " " || (key === "Enter" && stroke.length === 0 && !gestureOf())) take();
  else if (key === "Enter" && stroke.length > 0) finish(stroke);
  else if (key === "Enter") deselect();
  else if (key === "Delete" || key === "Backspace") erase(key === "Delete");
  else if (key.length === 1 && key !== "/") type(key);
  else return;
  event.preventDefault();
}
