import type { Tool } from "../engine/protocol";
import { apply, inTurn } from "../session/document";
import { complain, get, useEditor } from "../session/state";
import { Prose, Toggle } from "./parts";

const ruleOf = ({ brush }: Tool) => brush.rule ?? brush.layer;

function flip(tool: Tool, isOn: boolean) {
  const own = (isOn: boolean) =>
    get().outline?.clues.find((it) => it.rule === ruleOf(tool) && it.isOn === isOn);
  inTurn(() => {
    const clue = own(!isOn)?.id;
    if (clue !== undefined) return apply(isOn ? { kind: "switch", clue, isOn } : { kind: "remove", clue });
    if (isOn && !own(true)) return apply({ kind: "draw", brush: tool.brush, strokes: [] });
  }).catch(complain);
}

export function Switches() {
  const tools = useEditor((it) => it.tools).filter((it) => it.gesture === "switch");
  const clues = useEditor((it) => it.outline?.clues);
  if (tools.length === 0)
    return <p className="muted">A rule of your own that takes no cells gets a switch here.</p>;
  return (
    <ul className="switches">
      {tools.map((tool) => (
        <li key={tool.name}>
          <Toggle
            isOn={clues?.some((it) => it.isOn && it.rule === ruleOf(tool)) ?? false}
            onChange={(isOn) => flip(tool, isOn)}
          >
            {tool.name}
          </Toggle>
          <p className="muted">
            <Prose text={tool.help} />
          </p>
        </li>
      ))}
    </ul>
  );
}
