// The bar under the board: what is selected, or how to use the tool in hand.

import { Delete, EyeOff, PencilRuler, Trash2, X } from "lucide-react";

import { focusBoard } from "../board/drawing";
import { isOn, nameOf } from "../board/gestures";
import { erase, type, typedField } from "../board/typing";
import type { Entry, Gesture, Layout } from "../engine/protocol";
import { edit } from "../session/document";
import { select, selectedClue, set, useEditor, useParts } from "../session/state";
import { inWords } from "./format";
import { Button, IconButton, Prose, TextField } from "./parts";
import { Steps } from "./Steps";

const HOW: Record<Gesture, string> = {
  line: "Drag through the cells, in order.",
  area: "Click a cell, or drag over several.",
  cell: "Click a cell.",
  side: "Click between two cells. Click again to take it away.",
  corner: "Click a corner of four cells.",
  outside: "Click beside a row or a column.",
  diagonal: "Drag from beside the grid into the diagonal.",
  switch: "",
};
const DIGITS = [..."1234567890"];

function Keypad({ keys }: { keys: string[] }) {
  if (keys.length === 0) return null;
  return (
    // The board keeps the focus, and the keyboard has these keys already.
    <div className="keypad" role="group" aria-label="Keypad" onMouseDown={(event) => event.preventDefault()}>
      {keys.map((key) => (
        <button key={key} tabIndex={-1} onClick={() => type(key)}>
          {key}
        </button>
      ))}
      <IconButton icon={Delete} label="Erase" tabIndex={-1} onClick={() => erase(false)} />
    </div>
  );
}

function Clue({ clue }: { clue: Entry }) {
  const isReshaping = useEditor((it) => it.isReshaping);
  const { id, rule, fields, hasPath, isOn } = clue;
  const field = typedField(clue);
  const reshape = () => {
    set({ isReshaping: !isReshaping });
    focusBoard();
  };
  return (
    <>
      <div className="row">
        <h2>{rule ? inWords(rule) : "Condition"}</h2>
        {fields.map((it) => (
          <TextField
            key={`${id} ${it.name}`}
            label={inWords(it.name)}
            value={it.value}
            placeholder={it.default ?? "none"}
            onCommit={(value) => edit({ kind: "argument", clue: id, name: it.name, value })}
          />
        ))}
        <div className="actions">
          {hasPath && (
            <Button icon={PencilRuler} label="Cells" aria-pressed={isReshaping} onClick={reshape} />
          )}
          <Button
            icon={EyeOff}
            label={isOn ? "Disable" : "Enable"}
            onClick={() => void edit({ kind: "switch", clue: id, isOn: !isOn })}
          />
          <Button icon={Trash2} label="Delete" onClick={() => void edit({ kind: "remove", clue: id })} />
          <IconButton icon={X} label="Deselect" onClick={() => select(null)} />
        </div>
      </div>
      <div className="row">
        {field && <Keypad keys={DIGITS} />}
        <p id="hint">
          {isReshaping ? (
            "Click a cell to add it, or to take it out."
          ) : field ? (
            `Type its ${inWords(field.name)}.`
          ) : (
            <code>{clue.text}</code>
          )}
        </p>
      </div>
    </>
  );
}

function InHand({ grid }: { grid: Layout }) {
  const { tool, cursor, strokes } = useParts("tool", "cursor", "strokes");
  const word = isOn(grid, cursor) ? grid.words[(cursor[0] - 1) * grid.width + cursor[1] - 1] : undefined;
  if (typeof tool !== "string") {
    return (
      <>
        <div className="row">
          <h2>{tool.name}</h2>
          <p id="hint">
            {HOW[tool.gesture]}{" "}
            {tool.parts.length > 1 &&
              `Part ${strokes.length + 1} of ${tool.parts.length}: the ${tool.parts[strokes.length]}.`}
          </p>
        </div>
        <p className="muted">
          <Prose text={tool.help} />
        </p>
      </>
    );
  }
  return (
    <>
      <div className="row">
        <h2>{tool}</h2>
        <p id="hint">
          {tool === "type"
            ? grid.hasListedClues
              ? "The clues of this kind are lists: type them under Details."
              : "Click a cell or use the arrow keys, and type its clue."
            : "Click a clue to change it. Click again for one beneath it."}
        </p>
      </div>
      {tool === "type" && word !== undefined && (
        <div className="row">
          <Keypad keys={grid.keys} />
          <TextField
            key={nameOf(cursor)}
            label={nameOf(cursor)}
            value={word === "." ? "" : word}
            onCommit={(word) => edit({ kind: "write", cells: [cursor], word })}
          />
        </div>
      )}
    </>
  );
}

function Content() {
  const result = useEditor((it) => it.result);
  const clue = useEditor(selectedClue);
  const grid = useEditor((it) => it.outline?.grid);
  if (result?.kind === "steps") return <Steps {...result} />;
  if (clue) return <Clue clue={clue} />;
  if (result?.kind !== "solution")
    return grid ? <InHand grid={grid} /> : <p id="hint">Write the puzzle in the text pane.</p>;
  return (
    <div className="row">
      <h2>A solution</h2>
      <div className="actions">
        <Button icon={X} label="Hide the solution" onClick={() => set({ result: undefined })} />
      </div>
    </div>
  );
}

export function Inspector() {
  return (
    <section className="inspector card" aria-label="In hand">
      <Content />
    </section>
  );
}
