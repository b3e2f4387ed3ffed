import { CircleCheck, CircleDashed, CircleX, Layers, TriangleAlert } from "lucide-react";
import { memo, type ReactNode, useEffect, useState } from "react";

import { gist } from "../engine/channel";
import type { Outline } from "../engine/protocol";
import { pane, refresh, stop } from "../session/document";
import { type Answer, set, useParts, type Work } from "../session/state";
import { counted } from "./format";
import { Prose, Toggle } from "./parts";

const NOTICEABLE_MILLISECONDS = 300;

function inFigures(log10: number): string {
  const [digits, exponent] = (10 ** (log10 % 1)).toExponential(1).split("e");
  const power = Math.floor(log10) + Number(exponent);
  const raised = [...`${power}`].map((digit) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[Number(digit)]).join("");
  return power < 9
    ? Math.round(Number(digits) * 10 ** power).toLocaleString("en")
    : `${digits} × 10${raised}`;
}

/** The estimate, unless the count says more. */
function guess({ count = 0, isExact, estimate }: Answer) {
  return !isExact && estimate?.log10 && 10 ** estimate.log10 > count ? inFigures(estimate.log10) : undefined;
}

function verdict(answer: Answer): [string, ReactNode, string] {
  const { count, isExact, estimate } = answer;
  if (count === undefined) return ["open", <CircleDashed />, "Not yet known"];
  if (isExact && count === 0) return ["bad", <CircleX />, "No solution"];
  if (isExact && count === 1) return ["good", <CircleCheck />, "One solution"];
  if (estimate?.isReliable && guess(answer))
    return ["several", <Layers />, `About ${guess(answer)} solutions`];
  return ["several", <Layers />, `${isExact ? "" : "At least "}${counted(count, "solution")}`];
}

function details(answer: Answer): string {
  const { clash, needsGuess, objective, estimate, spare, remark } = answer;
  const clashing = clash?.length === 1 ? "1 clue cannot hold" : `${clash?.length} clues clash`;
  return [
    clash && (clash.length > 0 ? clashing : "No clue is to blame: the rules or the layout allow none"),
    !estimate?.isReliable && guess(answer) && `Perhaps ${guess(answer)}`,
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
      <div>
        <span>
          {doing}
          {progress && `: ${progress.done}${total ? ` of ${total}` : ""} ${progress.unit}`}
        </span>
        <progress aria-label={doing} value={total ? progress.done / total : undefined} />
      </div>
      <button onClick={stop}>Stop</button>
    </div>
  );
}

/** Most work is done before it would be worth a word. */
function useIsLasting(isWorking: boolean) {
  const [isLasting, setIsLasting] = useState(false);
  useEffect(() => {
    const timer = setTimeout(setIsLasting, isWorking ? NOTICEABLE_MILLISECONDS : 0, isWorking);
    return () => clearTimeout(timer);
  }, [isWorking]);
  return isWorking && isLasting;
}

const Options = memo(function Options() {
  const { showsCandidates, showsSpare } = useParts("showsCandidates", "showsSpare");
  const show = (options: { showsCandidates?: boolean; showsSpare?: boolean }) => {
    set(options);
    refresh();
  };
  return (
    <>
      <Toggle isOn={showsCandidates} onChange={(showsCandidates) => show({ showsCandidates })}>
        Candidates
      </Toggle>
      <Toggle isOn={showsSpare} onChange={(showsSpare) => show({ showsSpare })}>
        Spare clues
      </Toggle>
    </>
  );
});

/** One that can still be drawn is only half made. */
function Mistake({ outline: { error, mistake, grid } }: { outline: Outline }) {
  const cause = gist(error?.message ?? "");
  return (
    <div className="status">
      <div role="status">
        <strong className={grid ? "verdict several" : "verdict bad"}>
          <TriangleAlert />
          <span>{grid ? "Not finished" : "It does not load"}</span>
        </strong>
        <span className="details" title={cause}>
          <Prose text={cause} />
        </span>
      </div>
      {mistake && <button onClick={() => pane.goTo(mistake[0])}>Line {mistake[0]}</button>}
    </div>
  );
}

export function Status() {
  const { answer, live, task, outline } = useParts("answer", "live", "task", "outline");
  const [tone, icon, words] = verdict(answer);
  const work = task ?? live;
  const isLasting = useIsLasting(work !== undefined);
  if (outline?.error && !task) return <Mistake outline={outline} />;
  return (
    <div className="status">
      <div role="status" aria-busy={live !== undefined}>
        <strong className={`verdict ${tone}`} hidden={tone === "open" && work && !isLasting}>
          {icon}
          <span>{words}</span>
        </strong>
        <span className="details" title={details(answer)}>
          {details(answer)}
        </span>
      </div>
      {work && (task ?? isLasting) && <Busy work={work} />}
      <Options />
    </div>
  );
}
