import { type FormEvent } from "react";

import type { Layout } from "../engine/protocol";
import { edit } from "../session/document";
import { useEditor } from "../session/state";
import { inWords, TextField } from "./parts";

function Size({ height, width }: Layout) {
  function resize(event: FormEvent<HTMLFormElement>) {
    event.preventDefault();
    const form = new FormData(event.currentTarget);
    edit({ kind: "resize", height: Number(form.get("Rows")), width: Number(form.get("Columns")) });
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
