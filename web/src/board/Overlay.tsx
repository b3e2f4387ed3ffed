// What the editor adds to the picture: the cursor, the stroke in hand, and the clues to look at.

import type { Cell, Gesture, Layout } from "../engine/protocol";
import { selectedClue, useEditor, useParts } from "../session/state";
import { gestureOf } from "./drawing";
import { isOn, nameOf } from "./gestures";

/** Paths here are in cells. */
const centre = ([row, column]: Cell) => `${column - 0.5} ${row - 0.5}`;
const through = (cells: Cell[]) => `M${cells.map(centre).join("L")}h0`;
const squares = (cells: Cell[]) =>
  [...new Set(cells.map(([row, column]) => `M${column - 1} ${row - 1}h1v1h-1z`))].join("");

/** Clear of the sides of the cell, where a loop or a border may be. */
const within = ([row, column]: Cell) => ({
  x: column - 0.91,
  y: row - 0.91,
  width: 0.82,
  height: 0.82,
  rx: 0.14,
});

function border(cells: Cell[]): string {
  const inside = new Set(cells.map(nameOf));
  const sides = ([row, column]: Cell): [Cell, string][] => [
    [[row - 1, column], `M${column - 1} ${row - 1}h1`],
    [[row + 1, column], `M${column - 1} ${row}h1`],
    [[row, column - 1], `M${column - 1} ${row - 1}v1`],
    [[row, column + 1], `M${column} ${row - 1}v1`],
  ];
  return cells
    .flatMap(sides)
    .flatMap(([beyond, path]) => (inside.has(nameOf(beyond)) ? [] : path))
    .join("");
}

function Area({ cells, className }: { cells: Cell[]; className: string }) {
  if (cells.length === 0) return null;
  return (
    <g className={className}>
      <path className="inside" d={squares(cells)} />
      <path className="rim" d={border(cells)} />
    </g>
  );
}

function Stroke({ cells, gesture }: { cells: Cell[]; gesture: Gesture }) {
  const [first, last] = [cells[0], cells[cells.length - 1]];
  if (cells.length === 0) return null;
  if (gesture === "area" || gesture === "cell") return <Area cells={cells} className="drawn" />;
  if (gesture === "corner") return <path className="ghost dot" d={`M${first[1]} ${first[0]}h0`} />;
  if (gesture === "side")
    return <path className="ghost dot" d={through([[(first[0] + last[0]) / 2, (first[1] + last[1]) / 2]])} />;
  return (
    <>
      <path className="ghost" d={through(cells)} />
      <path className="ghost dot" d={through([first])} />
    </>
  );
}

/** Where outside clues go. */
function Margin({ grid: { height, width } }: { grid: Layout }) {
  const beside = (len: number, place: (at: number) => Cell[]) =>
    Array.from({ length: len }, (_, at) => place(at + 1)).flat();
  const places = [
    ...beside(height, (at) => [
      [at, 0],
      [at, width + 1],
    ]),
    ...beside(width, (at) => [
      [0, at],
      [height + 1, at],
    ]),
  ];
  return <path className="margin" d={places.map((it) => through([it])).join("")} />;
}

export function Overlay({ grid, hovered }: { grid: Layout; hovered: Cell[] }) {
  const { outline, answer, cursor, stroke, strokes, hinted, pending } = useParts(
    "outline",
    "answer",
    "cursor",
    "stroke",
    "strokes",
    "hinted",
    "pending",
  );
  const [gesture, selected] = [useEditor(gestureOf), useEditor(selectedClue)];
  const unseen =
    outline?.clues.filter((it) => it.isOn && !it.isDrawn && it.rule && it.cells.length > 0) ?? [];
  const clashing = answer.clash?.filter((it) => it.cells.length > 0) ?? [];
  const spare = answer.spare?.filter((it) => it.id === null).flatMap((it) => it.cells) ?? [];
  const showsCursor = isOn(grid, cursor) || gesture === "outside" || gesture === "diagonal";
  return (
    <>
      <pattern
        id="hatch"
        width="0.2"
        height="0.2"
        patternUnits="userSpaceOnUse"
        patternTransform="rotate(45)"
      >
        <rect width="0.06" height="0.2" />
      </pattern>
      {(gesture === "outside" || gesture === "diagonal") && <Margin grid={grid} />}
      {unseen.map(({ id, cells, rule }) => (
        <g key={id} className="unseen" data-clue={id}>
          <path d={through(cells)} />
          <text transform={`translate(${centre(cells[0])}) scale(0.01)`} y={-31}>
            {rule}
          </text>
        </g>
      ))}
      {spare.map(([row, column]) => (
        <rect key={nameOf([row, column])} className="spare-cell" {...within([row, column])} />
      ))}
      {clashing.map(({ cells }, at) => (
        <Area key={at} cells={cells} className="clashing" />
      ))}
      <Area cells={hinted} className="drawn" />
      <Area cells={selected?.cells ?? []} className="picked" />
      {gesture &&
        [...strokes, stroke.length > 0 ? stroke : hovered].map((cells, at) => (
          <Stroke key={at} cells={cells} gesture={gesture} />
        ))}
      {showsCursor && (
        <rect className={gesture || selected ? "cursor quiet" : "cursor"} {...within(cursor)} />
      )}
      {pending && (
        <text className="pending" transform={`translate(${centre(cursor)}) scale(0.01)`}>
          {pending}…
        </text>
      )}
    </>
  );
}
