import { type RefObject, useLayoutEffect, useRef } from "react";

import { painter, type Scene } from "../../../src/render/player/board.js";
import type { Location, Scenes } from "../engine/protocol";

/** Of the variables off the board. More would stall the page. */
export const MAX_ROWS = 1000;

interface Props {
  scenes: Scenes;
  position: number;
  spare?: Location[];
  /** The body of the table of variables that are not on the board. */
  others: RefObject<HTMLElement | null>;
}

/** The engine's drawing, under the marks that the player's own script paints. */
export function Picture({ scenes, position, spare, others }: Props) {
  const group = useRef<SVGGElement>(null);
  const paint = useRef<(scene: Scene) => void>(null);

  useLayoutEffect(() => {
    // eslint-disable-next-line no-restricted-syntax -- The engine escapes all that users wrote.
    if (group.current) group.current.innerHTML = scenes.board?.markup ?? "";
    paint.current = painter(scenes, group.current, others.current, MAX_ROWS);
  }, [scenes, others]);

  useLayoutEffect(() => paint.current?.(scenes.scenes[position]), [scenes, position]);

  useLayoutEffect(() => {
    const ids = new Set(spare?.map((it) => `${it.id}`));
    for (const shape of group.current?.querySelectorAll<SVGElement>("[data-clue]") ?? []) {
      shape.classList.toggle("spare", ids.has(shape.dataset.clue ?? ""));
    }
  }, [scenes, spare]);

  return <g ref={group} />;
}
