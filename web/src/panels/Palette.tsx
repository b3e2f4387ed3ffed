import { Hash, MousePointer2, PaintBucket, Spline, SquareDashed } from "lucide-react";
import { type ReactNode, useState } from "react";

import { focusBoard } from "../board/drawing";
import type { Tool } from "../engine/protocol";
import { choose, useEditor } from "../session/state";
import { imageOf } from "./format";

function Icon({ tool: { icon, brush, gesture } }: { tool: Tool }) {
  if (icon) return <img src={imageOf(icon)} alt="" />;
  return "growRegion" in brush ? <PaintBucket /> : gesture === "line" ? <Spline /> : <SquareDashed />;
}

interface TileProps {
  tool: Tool | "type" | "select";
  name: string;
  children: ReactNode;
}

function Tile({ tool, name, children }: TileProps) {
  const isChosen = useEditor((it) => it.tool === tool);
  return (
    // A click leaves the keys with the board, and Enter goes there.
    <label className="tile" onPointerUp={() => setTimeout(focusBoard)}>
      <input
        type="radio"
        name="tool"
        checked={isChosen}
        onChange={() => choose(tool)}
        onKeyDown={(event) => event.key === "Enter" && focusBoard()}
      />
      <span className="sample">{children}</span>
      <span>{name}</span>
    </label>
  );
}

export function Palette() {
  const tools = useEditor((it) => it.tools);
  const [wanted, setWanted] = useState("");
  const word = wanted.trim().toLowerCase();
  const drawn = tools.filter((it) => it.gesture !== "switch");
  const named = drawn
    .filter((it) => it.name.includes(word))
    .sort((a, b) => (word ? a.name.length - b.name.length : 0));
  const found = new Set([...named, ...drawn.filter((it) => it.help.toLowerCase().includes(word))]);
  const families = [...new Set([...found].map((it) => it.family))];

  function chooseFirst() {
    const [first] = found;
    if (word) choose(word === "select" ? "select" : (first ?? "type"));
    setWanted("");
    focusBoard();
  }

  return (
    <aside className="palette card" aria-label="Tools">
      <input
        id="find-tool"
        type="search"
        aria-label="Find a tool"
        placeholder="Find a tool  /"
        value={wanted}
        onChange={(event) => setWanted(event.target.value)}
        onKeyDown={(event) => event.key === "Enter" && chooseFirst()}
      />
      <div className="tiles" role="radiogroup" aria-label="Tool">
        <Tile tool="type" name="type">
          <Hash />
        </Tile>
        <Tile tool="select" name="select">
          <MousePointer2 />
        </Tile>
        {families.map((family) => [
          <h2 key={family}>{family}</h2>,
          ...[...found]
            .filter((it) => it.family === family)
            .map((tool) => (
              <Tile key={JSON.stringify(tool.brush)} tool={tool} name={tool.name}>
                <Icon tool={tool} />
              </Tile>
            )),
        ])}
        {word && found.size === 0 && <p className="muted">No tool has that in its name or its rule.</p>}
      </div>
    </aside>
  );
}
