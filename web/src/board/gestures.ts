// From where the pointer is to the cells of a stroke.

import type { Cell, Gesture, Layout } from "../engine/protocol";

/** In cells from the top left corner of the grid. */
export type Point = [down: number, right: number];

/** A drag takes a cell this near its centre, so that a diagonal one misses those beside it. */
const REACH = 0.46;
const SIDES: Cell[] = [
  [0, 1],
  [0, -1],
  [1, 0],
  [-1, 0],
];
const DIAGONALS: Cell[] = [
  [1, 1],
  [1, -1],
  [-1, 1],
  [-1, -1],
];

export const isSame = (a: Cell, b?: Cell) => a[0] === b?.[0] && a[1] === b[1];
export const has = (cells: Cell[], cell: Cell) => cells.some((it) => isSame(it, cell));
export const nameOf = ([row, column]: Cell) => `r${row}c${column}`;
export const cellAt = ([down, right]: Point): Cell => [Math.floor(down) + 1, Math.floor(right) + 1];
export const isOn = ({ height, width }: Layout, [row, column]: Cell) =>
  row >= 1 && row <= height && column >= 1 && column <= width;
export const isDragged = (gesture: Gesture) => gesture === "line" || gesture === "area";
export const isOutside = (gesture?: Gesture) => gesture === "outside" || gesture === "diagonal";

const distance = ([row, column]: Cell, [down, right]: Point) =>
  Math.hypot(row - 0.5 - down, column - 0.5 - right);

/** A line that goes back a cell is shortened. An area has each cell once. */
export function extended(stroke: Cell[], cell: Cell, gesture: Gesture): Cell[] {
  if (gesture === "line" && isSame(cell, stroke.at(-2))) return stroke.slice(0, -1);
  return has(gesture === "line" ? stroke.slice(-1) : stroke, cell) ? stroke : [...stroke, cell];
}

/** It takes the cells on the way too, since a quick hand skips some. */
export function dragged(stroke: Cell[], from: Point, to: Point, gesture: Gesture, grid: Layout): Cell[] {
  const steps = Math.ceil(8 * Math.hypot(to[0] - from[0], to[1] - from[1]));
  for (let step = 1; step <= steps; step++) {
    const point = from.map((at, axis) => at + ((to[axis] - at) * step) / steps) as Point;
    const cell = cellAt(point);
    if (isOn(grid, cell) && distance(cell, point) < REACH) stroke = extended(stroke, cell, gesture);
  }
  return stroke;
}

/** The stroke of a press at `from` and a release at `to`. It is empty where the tool has no place. */
export function clicked(from: Point, to: Point, gesture: Gesture, grid: Layout): Cell[] {
  const cell = cellAt(from);
  const withNearest = (steps: Cell[]) => {
    const near = steps
      .map(([down, right]): Cell => [cell[0] + down, cell[1] + right])
      .filter((it) => isOn(grid, it));
    near.sort((a, b) => distance(a, to) - distance(b, to));
    return near.length > 0 ? [cell, near[0]] : [];
  };
  if (gesture === "corner") {
    const [row, column] = to.map(Math.round);
    return isOn(grid, [row, column]) && isOn(grid, [row + 1, column + 1]) ? [[row, column]] : [];
  }
  if (isOn(grid, cell) === isOutside(gesture)) return [];
  if (gesture === "diagonal") return withNearest(DIAGONALS);
  return gesture === "side" || gesture === "outside" ? withNearest(SIDES) : [cell];
}
