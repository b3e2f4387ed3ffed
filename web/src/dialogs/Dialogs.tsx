import { X } from "lucide-react";
import type { ReactNode } from "react";

import { inWords } from "../panels/format";
import { IconButton, Prose } from "../panels/parts";
import { openBlank } from "../session/opening";
import { set, useEditor } from "../session/state";
import { Gallery } from "./Gallery";
import { Help } from "./Help";
import { LinkMade } from "./LinkMade";
import { Open } from "./Open";

function show(dialog: HTMLDialogElement | null) {
  dialog?.showModal();
  dialog?.querySelector<HTMLElement>("[data-first]")?.focus();
}

function Dialog({ title, onClose, children }: { title: string; onClose: () => void; children: ReactNode }) {
  return (
    <dialog key={title} ref={show} aria-label={title} onClose={onClose} closedby="any">
      <form method="dialog" className="row">
        <h2>{title}</h2>
        <IconButton icon={X} label="Close" type="submit" />
      </form>
      <div className="body">{children}</div>
    </dialog>
  );
}

function Kinds() {
  const kinds = useEditor((it) => it.catalog?.kinds);
  return (
    <ul className="kinds">
      {kinds?.map(({ name, help }, at) => (
        <li key={name}>
          <button
            onClick={() => openBlank(name)}
            aria-label={inWords(name)}
            data-first={at === 0 || undefined}
          >
            <b>{inWords(name)}</b>
            <span className="muted">
              <Prose text={help} />
            </span>
          </button>
        </li>
      ))}
    </ul>
  );
}

const DIALOGS = {
  new: ["New puzzle", Kinds],
  open: ["Open a puzzle", Open],
  gallery: ["Gallery", Gallery],
  help: ["Help", Help],
} as const;

export function Dialogs() {
  const dialog = useEditor((it) => it.dialog);
  const result = useEditor((it) => it.result);
  if (dialog) {
    const [title, Body] = DIALOGS[dialog];
    return (
      <Dialog title={title} onClose={() => set({ dialog: undefined })}>
        <Body />
      </Dialog>
    );
  }
  return (
    result?.kind === "link" && (
      <Dialog title={`For ${result.tool}`} onClose={() => set({ result: undefined })}>
        <LinkMade {...result.export} />
      </Dialog>
    )
  );
}
