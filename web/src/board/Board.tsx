import { ZoomIn, ZoomOut } from "lucide-react";
import { type PointerEvent, useEffect, useRef, useState } from "react";

import type { Cell, Layout, Scenes } from "../engine/protocol";
import { IconButton } from "../panels/parts";
import { get, set, useEditor } from "../session/state";
import { deselect, finish, gestureOf, pick } from "./drawing";
import { cellAt, clicked, dragged, isDragged, isOn, isOutside, nameOf, type Point } from "./gestures";
import { onKeyDown } from "./keyboard";
import { Overlay } from "./Overlay";
import { MAX_ROWS, Picture } from "./Picture";

/** In cells. There is always room for outside clues, so that the board keeps still as they come. */
const MARGIN = 0.85;
/** A board with a longer side can be zoomed. */
const LARGE_SIDE = 12;
const MAX_ZOOM = 6;

function viewBox({ board, cellSize }: Scenes, grid: Layout | null | undefined, hasMargin: boolean) {
  const [left, top, width, height] = board?.viewBox ?? [0, 0, 1, 1];
  const margin = (hasMargin ? MARGIN : 0.3) * cellSize;
  const [x, y] = [Math.min(left, -margin), Math.min(top, -margin)];
  const right = Math.max(left + width, (grid?.width ?? 0) * cellSize + margin);
  const bottom = Math.max(top + height, (grid?.height ?? 0) * cellSize + margin);
  return [x, y, right - x, bottom - y].join(" ");
}

function usePointer(grid: Layout | null | undefined, cellSize: number) {
  const drag = useRef<{ from: Point; last: Point }>(null);
  const [hovered, setHovered] = useState<Cell[]>([]);

  function pointOf({ currentTarget, clientX, clientY }: PointerEvent<SVGSVGElement>): Point {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(currentTarget.getScreenCTM()?.inverse());
    return [y / cellSize, x / cellSize];
  }

  function onPointerDown(event: PointerEvent<SVGSVGElement>) {
    const [from, gesture] = [pointOf(event), gestureOf()];
    if (!grid || event.button !== 0 || !event.isPrimary || get().result?.kind === "steps") return;
    const cell = cellAt(from);
    event.currentTarget.focus({ preventScroll: true });
    if (isOn(grid, cell)) set({ cursor: cell, pending: "", notice: undefined });
    if (gesture) {
      event.currentTarget.setPointerCapture(event.pointerId);
      drag.current = { from, last: from };
      set({ stroke: clicked(from, from, gesture, grid) });
    } else if (get().tool === "select") {
      const shapes = document.elementsFromPoint(event.clientX, event.clientY);
      const hit = shapes.map((it) => it.closest<SVGElement>("[data-clue]")?.dataset.clue).find(Boolean);
      pick(cell, hit === undefined ? undefined : Number(hit));
    } else {
      deselect();
    }
  }

  function onPointerMove(event: PointerEvent<SVGSVGElement>) {
    const [to, gesture] = [pointOf(event), gestureOf()];
    if (!grid || !gesture || !event.isPrimary) return;
    if (!drag.current) return setHovered(isDragged(gesture) ? [] : clicked(to, to, gesture, grid));
    const { from, last } = drag.current;
    drag.current.last = to;
    set({
      stroke: isDragged(gesture)
        ? dragged(get().stroke, last, to, gesture, grid)
        : clicked(from, to, gesture, grid),
    });
  }

  function end(isKept: boolean) {
    if (drag.current) finish(isKept ? get().stroke : []);
    drag.current = null;
    setHovered([]);
  }

  const [onPointerUp, onPointerCancel] = [() => end(true), () => end(false)];
  const onPointerLeave = () => setHovered([]);
  return {
    hovered,
    handlers: { onPointerDown, onPointerMove, onPointerUp, onPointerCancel, onPointerLeave },
  };
}

function Cursor({ grid }: { grid: Layout }) {
  const cursor = useEditor((it) => it.cursor);
  useEffect(() => {
    document
      .querySelector(".zoomed #board:focus-visible .cursor")
      ?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }, [cursor]);
  const word = isOn(grid, cursor) ? grid.words[(cursor[0] - 1) * grid.width + cursor[1] - 1] : "outside";
  return (
    <p className="unseen-text" aria-live="polite">
      {nameOf(cursor)}, {word === "." ? "empty" : word}
    </p>
  );
}

export function Board() {
  const live = useEditor((it) => it.scenes);
  const result = useEditor((it) => it.result);
  const isStale = useEditor((it) => it.isStale);
  const spare = useEditor((it) => it.answer.spare);
  const grid = useEditor((it) => it.outline?.grid);
  const hasMargin = useEditor((it) => it.tools.some((tool) => isOutside(tool.gesture)));
  const isDrawing = useEditor((it) => gestureOf(it) !== undefined);
  const isLarge = Math.max(grid?.height ?? 0, grid?.width ?? 0) > LARGE_SIDE;
  const [wantedZoom, setZoom] = useState(1);
  const zoom = isLarge ? wantedZoom : 1;
  const others = useRef<HTMLTableSectionElement>(null);
  const scenes = result && "scenes" in result ? result.scenes : live;
  const { hovered, handlers } = usePointer(grid, scenes?.cellSize ?? 1);

  if (!scenes)
    return (
      <div className="paper empty">{isStale ? "There is nothing to draw until the text loads." : ""}</div>
    );
  const position = result?.kind === "steps" ? result.position : scenes.scenes.length - 1;
  const rows = scenes.variables.filter((it) => !it.cell && it.labels.length > 0).length;
  return (
    <div className={isStale ? "paper stale" : "paper"}>
      <details className={scenes.board ? "others" : "others alone"} open={!scenes.board} hidden={rows === 0}>
        <summary>Variables off the board{rows > MAX_ROWS && `: the first ${MAX_ROWS} of ${rows}`}</summary>
        <table>
          <tbody id="others" ref={others} />
        </table>
      </details>
      <div className={zoom > 1 ? "window zoomed" : "window"} hidden={!scenes.board}>
        <svg
          id="board"
          className={isDrawing ? "drawing" : undefined}
          style={{ width: `${100 * zoom}%`, height: `${100 * zoom}%` }}
          viewBox={viewBox(scenes, grid, hasMargin)}
          role="application"
          aria-label={grid ? `Board, ${grid.height} by ${grid.width}` : "Board"}
          aria-describedby="hint"
          tabIndex={0}
          onKeyDown={onKeyDown}
          {...handlers}
        >
          <Picture scenes={scenes} position={position} spare={spare} others={others} />
          <g className="overlay" transform={`scale(${scenes.cellSize})`}>
            {grid && result?.kind !== "steps" && <Overlay grid={grid} hovered={hovered} />}
          </g>
        </svg>
      </div>
      {isLarge && (
        <div className="zoom">
          <IconButton
            icon={ZoomIn}
            label="Zoom in"
            disabled={zoom >= MAX_ZOOM}
            onClick={() => setZoom(zoom + 1)}
          />
          <IconButton
            icon={ZoomOut}
            label="Zoom out"
            disabled={zoom === 1}
            onClick={() => setZoom(zoom - 1)}
          />
        </div>
      )}
      {grid && <Cursor grid={grid} />}
    </div>
  );
}
