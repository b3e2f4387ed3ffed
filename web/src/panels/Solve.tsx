import { Eraser, Footprints, Gauge, Lightbulb, Plus, Sparkles, SquareCheck } from "lucide-react";
import { useState } from "react";

import { focusBoard } from "../board/drawing";
import type { Cell, Rating, Suggestion } from "../engine/protocol";
import { edit } from "../session/document";
import { useEditor } from "../session/state";
import { explain, generate, minimize, rate, solve, suggest } from "../session/tasks";
import { hinting } from "./Clues";
import { counted } from "./format";
import { Button, Menu, Toggle } from "./parts";

const rated = ({ value, difficulty }: Rating) => `${value.toFixed(1)}, ${difficulty}`;

function Offer({ text, count, rating }: Suggestion) {
  const cells = [...text.matchAll(/\br(\d+)c(\d+)\b/g)].map((it): Cell => [Number(it[1]), Number(it[2])]);
  return (
    <li>
      <button {...hinting(() => cells)} onClick={() => void edit({ kind: "add", statement: text })}>
        <Plus />
        <code>{text}</code>
        <span className="muted">
          {rating ? `unique: ${rated(rating)}` : count === null ? "over 1,000" : counted(count, "solution")}
        </span>
      </button>
    </li>
  );
}

function Suggest() {
  const result = useEditor((it) => it.result);
  const rules = useEditor((it) => it.tools).flatMap((it) => (it.parts.length === 1 && it.brush.rule) || []);
  const kinds = ["given", ...rules].map((name) => ({ name, help: "" }));
  const [chosen, setChosen] = useState("");
  const kind = kinds.some((it) => it.name === chosen) ? chosen : "";
  return (
    <>
      <div className="row">
        <Button icon={Lightbulb} label="Suggest clues" onClick={() => suggest(kind ? [kind] : [])} />
        <Menu label="Kind" neither="those in use" choices={kinds} value={kind} onChange={setChosen} />
      </div>
      {result?.kind === "suggestions" && (
        <ul className="offers" aria-label="Suggestions">
          {result.offers.map((offer) => (
            <Offer key={offer.text} {...offer} />
          ))}
          {result.offers.length === 0 && <li className="muted">No such clue would rule out a solution.</li>}
        </ul>
      )}
    </>
  );
}

function Make() {
  const catalog = useEditor((it) => it.catalog);
  const [{ symmetry, difficulty, ...shape }, setAll] = useState({
    symmetry: "none",
    difficulty: "",
    hasCages: false,
    isJigsaw: false,
  });
  const change = (some: object) => setAll((all) => ({ ...all, ...some }));
  const aim = { symmetry, difficulty: difficulty || null };
  return (
    <>
      <div className="row">
        <Menu
          label="Symmetry"
          choices={catalog?.symmetries}
          value={symmetry}
          onChange={(symmetry) => change({ symmetry })}
        />
        <Menu
          label="Difficulty"
          neither="any"
          choices={catalog?.difficulties}
          value={difficulty}
          onChange={(difficulty) => change({ difficulty })}
        />
      </div>
      <div className="row">
        <Button
          icon={Eraser}
          label="Minimize"
          title="Drop clues until none can go"
          onClick={() => minimize(aim)}
        />
        <Button
          icon={Sparkles}
          label="Generate"
          title="Keep these clues, and add enough for one solution"
          onClick={() => generate({ ...aim, ...shape })}
        />
      </div>
      <div className="row">
        <span className="muted">Generate with</span>
        <Toggle isOn={shape.hasCages} onChange={(hasCages) => change({ hasCages })}>
          Cages
        </Toggle>
        <Toggle isOn={shape.isJigsaw} onChange={(isJigsaw) => change({ isJigsaw })}>
          Jigsaw
        </Toggle>
      </div>
    </>
  );
}

export function Solve() {
  const result = useEditor((it) => it.result);
  const walk = () => {
    explain();
    focusBoard();
  };
  return (
    <div className="form">
      <div className="row">
        <Button icon={SquareCheck} label="Solution" onClick={solve} />
        <Button icon={Footprints} label="Steps" onClick={walk} />
        <Button icon={Gauge} label="Rating" onClick={rate} />
      </div>
      {result?.kind === "rating" && (
        <output>
          Rated <b>{rated(result.rating)}</b>. Its hardest step is {result.rating.technique}.
        </output>
      )}
      {result?.kind === "steps" && (
        <ul id="legend" aria-label="Colours">
          {result.scenes.legend.map(([className, meaning]) => (
            <li key={className} className={className}>
              {meaning}
            </li>
          ))}
        </ul>
      )}
      <hr />
      <Suggest />
      <hr />
      <Make />
    </div>
  );
}
