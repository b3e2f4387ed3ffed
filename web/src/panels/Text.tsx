import { Maximize2, Minimize2 } from "lucide-react";
import { useState } from "react";

import { pane } from "../session/document";
import { IconButton } from "./parts";

const mount = (holder: HTMLElement | null) => holder?.append(pane.element);

export function Text() {
  const [isLarge, setIsLarge] = useState(false);
  return (
    <section className={isLarge ? "text card large" : "text card"} aria-label="Model">
      <div className="row">
        <h2>Model text</h2>
        <IconButton
          icon={isLarge ? Minimize2 : Maximize2}
          label={isLarge ? "Shrink the text" : "Enlarge the text"}
          onClick={() => setIsLarge(!isLarge)}
        />
      </div>
      <div className="holder" ref={mount} />
    </section>
  );
}
