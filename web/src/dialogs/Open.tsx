import { useState } from "react";

import { Menu, Toggle } from "../panels/parts";
import { openAsText, openFile, PASTED, useOffer } from "../session/opening";
import { set, useEditor } from "../session/state";

/** Each is `name = value`, with semicolons between. */
const settingsOf = (text: string) =>
  text
    .split(";")
    .filter((it) => it.trim())
    .map((it): [string, string] => {
      const [name, ...value] = it.split("=");
      return [name.trim(), value.join("=").trim()];
    });

export function Open() {
  const kinds = useEditor((it) => it.catalog?.kinds);
  const offer = useOffer();
  const [file, setFile] = useState(offer.file);
  const [options, setOptions] = useState(offer.options);
  const [settings, setSettings] = useState(options.settings.map((it) => it.join(" = ")).join("; "));

  function open(chosen = file) {
    set({ dialog: undefined });
    if (chosen) void openFile(chosen, { ...options, settings: settingsOf(settings) });
  }

  return (
    <form
      className="form"
      onSubmit={(event) => {
        event.preventDefault();
        open();
      }}
    >
      <p className="muted">
        A link from SudokuPad, SudokuMaker, f-puzzles, ISS or puzz.link; a grid; or a model file. You can also
        paste or drop one anywhere on the page. The puzzle in hand stays in the gallery.
      </p>
      <textarea
        aria-label="Link, grid or model"
        placeholder={file && `Now: ${file.name}`}
        rows={5}
        data-first
        spellCheck={false}
        onChange={({ target }) => setFile(new File([target.value], PASTED))}
      />
      <input type="file" aria-label="File" onChange={({ target }) => open(target.files?.[0])} />
      {offer.refusal && <pre role="alert">{offer.refusal}</pre>}
      <details open={Boolean(offer.refusal)}>
        <summary>How to read it</summary>
        <div className="row">
          <Menu
            label="A bare grid is (--model)"
            neither="sudoku"
            choices={kinds}
            value={options.model ?? ""}
            onChange={(model) => setOptions({ ...options, model: model || null })}
          />
          <label className="field">
            <span>Parameters (--set)</span>
            <input
              type="text"
              placeholder="box = 2x3"
              value={settings}
              onChange={({ target }) => setSettings(target.value)}
            />
          </label>
          <label className="field">
            <span>Puzzle number</span>
            <input
              type="number"
              required
              min={1}
              defaultValue={options.number}
              onChange={({ target }) => setOptions({ ...options, number: target.valueAsNumber })}
            />
          </label>
        </div>
        <Toggle
          isOn={options.skipsUnknown}
          onChange={(skipsUnknown) => setOptions({ ...options, skipsUnknown })}
        >
          Go on without what cannot be read (--skip-unknown)
        </Toggle>
      </details>
      <div className="row">
        <button className="primary" disabled={!file}>
          Open
        </button>
        {offer.refusal && file && (
          <button type="button" onClick={() => void openAsText(file)}>
            Put it in the text pane as it is
          </button>
        )}
      </div>
    </form>
  );
}
