import { ChevronFirst, ChevronLast, ChevronLeft, ChevronRight, X } from "lucide-react";

import type { Scenes } from "../engine/protocol";
import { set } from "../session/state";
import { goToStep } from "../session/tasks";
import { IconButton, Prose } from "./parts";

export function Steps({ scenes: { scenes }, position }: { scenes: Scenes; position: number }) {
  const [{ heading, text }, last] = [scenes[position], scenes.length - 1];
  return (
    <>
      <div className="row">
        <h2>{heading}</h2>
        <span className="muted">{position > 0 && position < last && `Step ${position} of ${last - 1}`}</span>
        <div className="actions">
          <input
            type="range"
            aria-label="Step"
            max={last}
            value={position}
            onChange={({ target }) => goToStep(() => target.valueAsNumber)}
          />
          <IconButton icon={ChevronFirst} label="First step" onClick={() => goToStep(() => 0)} />
          <IconButton icon={ChevronLeft} label="Previous step" onClick={() => goToStep((at) => at - 1)} />
          <IconButton icon={ChevronRight} label="Next step" onClick={() => goToStep((at) => at + 1)} />
          <IconButton icon={ChevronLast} label="Last step" onClick={() => goToStep(() => last)} />
          <IconButton icon={X} label="Close the steps" onClick={() => set({ result: undefined })} />
        </div>
      </div>
      <p id="hint" className="caption" aria-live="polite" tabIndex={0}>
        <Prose text={position > 0 ? text : "The pencil marks that the givens leave. Step with ← and →."} />
      </p>
    </>
  );
}
