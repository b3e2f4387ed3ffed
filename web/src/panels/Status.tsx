import { CircleCheck, CircleDashed, CircleX, Layers, Square, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";

import { refresh, stop } from "../session/document";
import { type Answer, set, useEditor, type Work } from "../session/state";
import { Button, counted, Toggle } from "./parts";

function Estimate({ log10 }: { log10: number }) {
  const [digits, exponent] = (10 ** (log10 % 1)).toExponential(1).split("e");
  const power = Math.floor(log10) + Number(exponent);
  if (power < 9) return `About ${counted(Math.round(Number(digits) * 10 ** power), "solution")}`;
  return (
    <>
      About {digits} × 10<sup>{power}</sup> solutions
    </>
  );
}

function verdict({ count, isExact, log10Estimate }: Answer): [string, ReactNode, ReactNode] {
  if (count === undefined) return ["open", <CircleDashed />, "Not yet known"];
  if (isExact && count === 0) return ["bad", <CircleX />, "No solution"];
  if (isExact && count === 1) return ["good", <CircleCheck />, "One solution"];
  if (isExact) return ["several", <Layers />, counted(count, "solution")];
  const isEstimated = log10Estimate && 10 ** log10Estimate > count;
  return [
    "several",
    <Layers />,
    isEstimated ? <Estimate log10={log10Estimate} /> : `At least ${counted(count, "solution")}`,
  ];
}

function details({ clash, needsGuess, objective, spare, remark }: Answer): string {
  const clashing = clash?.length === 1 ? "1 clue cannot hold" : `${clash?.length} clues clash`;
  return [
    clash && (clash.length > 0 ? clashing : "No clue is to blame: the rules or the layout allow none"),
    objective && `The best value is ${objective}`,
    needsGuess && "It needs a guess under the fog",
    spare && `${counted(spare.length, "spare clue")}`,
    remark,
  ]
    .filter(Boolean)
    .join(" · ");
}

function Busy({ work: { doing, progress } }: { work: Work }) {
  const total = progress?.total;
  return (
    <div className="busy">
      <progress aria-label={doing} value={total ? progress.done / total : undefined} />
      <span>
        {doing}
        {progress && `: ${progress.done}${total ? ` of ${total}` : ""} ${progress.unit}`}
      </span>
      <Button icon={Square} label="Stop" onClick={stop} />
    </div>
  );
}

export function Status() {
  const { answer, outline, live, task, showsCandidates, showsSpare } = useEditor();
  const isBroken = Boolean(outline?.error);
  const [tone, icon, words] = isBroken ? ["bad", <TriangleAlert />, "It does not load"] : verdict(answer);
  const show = (options: { showsCandidates?: boolean; showsSpare?: boolean }) => {
    set(options);
    refresh();
  };
  const work = task ?? live;
  return (
    <div className="status">
      <div role="status" aria-busy={live !== undefined}>
        <strong className={`verdict ${tone}`}>
          {icon}
          <span>{words}</span>
        </strong>
        <span className="details">{isBroken ? "" : details(answer)}</span>
      </div>
      {work && <Busy key={task ? "task" : "live"} work={work} />}
      <Toggle isOn={showsCandidates} onChange={(showsCandidates) => show({ showsCandidates })}>
        Candidates
      </Toggle>
      <Toggle isOn={showsSpare} onChange={(showsSpare) => show({ showsSpare })}>
        Spare clues
      </Toggle>
    </div>
  );
}
