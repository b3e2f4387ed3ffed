import { type FormEvent } from "react";

import type { Layout } from "../engine/protocol";
import { edit } from "../session/document";
import { set, useEditor } from "../session/state";
import { inWords } from "./format";
import { TextField } from "./parts";

function Size({ height, width, words }: Layout) {
  function resize(event: FormEvent<HTMLFormElement>) {
    event.preventDefault();
    const form = new FormData(event.currentTarget);
    const size = { height: Number(form.get("Rows")), width: Number(form.get("Columns")) };
    const isCut = words.some(
      (word, at) => word !== "." && (at >= size.height * width || at % width >= size.width),
    );
    const notice = { text: "The clues in the cells that were cut off are gone. Undo brings them back." };
    void edit({ kind: "resize", ...size }).then((isMade) => isMade && isCut && set({ notice }));
  }
  return (
    <form className="row" key={`${height} ${width}`} onSubmit={resize}>
      {Object.entries({ Rows: height, Columns: width }).map(([name, len]) => (
        <label className="field" key={name}>
          <span>{name}</span>
          <input type="number" name={name} required min={1} defaultValue={len} />
        </label>
      ))}
      <button>Resize</button>
    </form>
  );
}

export function Details() {
  const outline = useEditor((it) => it.outline);
  return (
    <div className="form">
      {outline?.grid?.isResizable && <Size {...outline.grid} />}
      {outline?.heading.map((it) => (
        <TextField
          key={it.name}
          label={it.name}
          value={it.value}
          placeholder={it.default}
          isLong={it.name === "Rules"}
          isEager
          onCommit={(words) => edit({ kind: "heading", label: it.name, words })}
        />
      ))}
      {outline?.parameters.map((it) => (
        <TextField
          key={it.name}
          label={inWords(it.name)}
          value={it.value}
          placeholder={it.default}
          onCommit={(value) => edit({ kind: "parameter", name: it.name, value })}
        />
      ))}
    </div>
  );
}
