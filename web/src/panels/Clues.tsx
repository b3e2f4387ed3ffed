import { Trash2, Zap } from "lucide-react";
import { memo } from "react";

import type { Cell } from "../engine/protocol";
import { edit } from "../session/document";
import { get, select, set, useEditor } from "../session/state";
import { IconButton } from "./parts";

/** The text pane has the rest. */
const MAX_LISTED = 500;

/** Lights some cells while an element is pointed at. */
export function hinting(cells: () => Cell[]) {
  const [light, clear] = [() => set({ hinted: cells() }), () => set({ hinted: [] })];
  return { onPointerEnter: light, onFocus: light, onPointerLeave: clear, onBlur: clear };
}

interface RowProps {
  at: number;
  text: string;
  isOn: boolean;
}

const Row = memo(function Row({ at, text, isOn }: RowProps) {
  // An edit moves the ids of all the clues after it, which need not be drawn again for that.
  const own = (state = get()) => state.outline?.clues[at] ?? { id: -1, cells: [] };
  const isSelected = useEditor((it) => it.selected === own(it).id);
  const clashes = useEditor((it) => it.answer.clash?.some(({ id }) => id === own(it).id) ?? false);
  const isSpare = useEditor((it) => it.answer.spare?.some(({ id }) => id === own(it).id) ?? false);
  const name = text.slice(0, 200);
  return (
    <li className={isOn ? undefined : "off"} {...hinting(() => own().cells)}>
      <input
        type="checkbox"
        aria-label={`Use ${name}`}
        checked={isOn}
        onChange={() => void edit({ kind: "switch", clue: own().id, isOn: !isOn })}
      />
      <button className="name" aria-pressed={isSelected} onClick={() => select(isSelected ? null : own().id)}>
        {name}
      </button>
      {clashes && (
        <span className="badge bad">
          <Zap />
          clashes
        </span>
      )}
      {isSpare && <span className="badge">spare</span>}
      <IconButton
        icon={Trash2}
        label={`Delete ${name}`}
        onClick={() => void edit({ kind: "remove", clue: own().id })}
      />
    </li>
  );
});

export function Clues() {
  const clues = useEditor((it) => it.outline?.clues) ?? [];
  const clash = useEditor((it) => it.answer.clash);
  return (
    <>
      {clash && clash.length > 0 && (
        <section className="blame" aria-label="Clues that clash">
          <h2>
            <Zap />
            {clash.length > 1 ? "These clash, and without any one the rest do not" : "This cannot hold"}
          </h2>
          <ul>
            {clash.map(({ text, id, cells }, at) => (
              <li key={at} {...hinting(() => cells)}>
                <button
                  className="name"
                  onClick={() =>
                    id === null && cells[0] ? set({ cursor: cells[0], selected: null }) : select(id)
                  }
                >
                  {text.slice(0, 200)}
                </button>
              </li>
            ))}
          </ul>
        </section>
      )}
      <ul className="clues" aria-label="Clues">
        {clues.slice(0, MAX_LISTED).map((clue, at) => (
          <Row key={at} at={at} text={clue.text} isOn={clue.isOn} />
        ))}
      </ul>
      {clues.length === 0 && (
        <p className="muted">Each clue that you draw is listed here. Those in the cells stay on the board.</p>
      )}
      {clues.length > MAX_LISTED && <p className="muted">The text has {clues.length - MAX_LISTED} more.</p>}
    </>
  );
}
