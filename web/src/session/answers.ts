// The questions that follow every edit, the most wanted first.

import { Channel, EngineError, gist, messageOf, type Sent } from "../engine/channel";
import type { Live, Progress, Scenes, Subject } from "../engine/protocol";
import { type Answer, get, set } from "./state";

/** Each count goes further than the last, up to so many solutions in so many seconds. */
const COUNTS = [
  [1_000, 0.05],
  [1_000_000, 1.5],
];
const SAMPLES = 2_000;
/** A browser takes seconds to end a busy worker, so a hard question waits for a lull in the typing. */
const LULL_MILLISECONDS = 300;

const solver = new Channel("live");
let wasCutShort = false;

const pause = (milliseconds: number) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** `draw` is given the candidates, or nothing if there will be none. */
export async function answer(text: string, signal: AbortSignal, draw: (scenes?: Scenes | null) => void) {
  const learn = (more: Answer) => set({ answer: { ...get().answer, ...more } });

  async function ask<Kind extends keyof Live>(
    doing: string,
    kind: Kind,
    fields: Sent<"live", Kind> & Subject,
  ) {
    signal.throwIfAborted();
    set({ live: { doing } });
    const onProgress = (progress: Progress) => set({ live: { doing, progress } });
    const began = performance.now();
    return solver.ask(kind, { ...fields, text }, { signal, onProgress }).finally(() => {
      wasCutShort ||= signal.aborted && performance.now() - began > LULL_MILLISECONDS / 2;
    });
  }

  /** One part that does not suit the puzzle leaves the others standing. */
  function remark(error: unknown): undefined {
    if (!(error instanceof EngineError)) throw error;
    if (error.failure.kind !== "stopped") learn({ remark: gist(error.message) });
  }

  async function countOn([limit, seconds]: number[]) {
    const found = await ask("Counting", "count", { limit, seconds }).catch(remark);
    if (found && found.count >= (get().answer.count ?? 0))
      learn({ count: found.count, isExact: found.isExact });
  }

  async function run() {
    if (wasCutShort) await pause(LULL_MILLISECONDS);
    const { count, isExact, objective, scenes } = await ask("Solving", "count", { limit: 2 });
    const { showsCandidates, showsSpare } = get();
    wasCutShort = false;
    learn({ count, isExact, objective });
    if (isExact) {
      draw(showsCandidates ? scenes : null);
      if (count === 0) learn(await ask("Finding the clash", "check", {}));
      else if (scenes?.hasFog) learn(await ask("Trying the fog", "check", {}));
    } else {
      await countOn(COUNTS[0]);
      draw(showsCandidates ? await ask("Finding candidates", "candidates", {}).catch(remark) : null);
    }
    if (showsSpare && count > 0)
      learn({ spare: await ask("Finding spare clues", "spare", {}).catch(remark) });
    if (get().answer.isExact) return;
    await pause(LULL_MILLISECONDS);
    await countOn(COUNTS[1]);
    if (get().answer.isExact || objective !== null) return;
    learn({
      log10Estimate: await ask("Estimating", "estimate", { samples: SAMPLES, seconds: 3 }).catch(remark),
    });
  }

  try {
    await run();
  } catch (error) {
    if (signal.aborted) return;
    learn({ remark: gist(messageOf(error)) });
    draw();
  }
  set({ live: undefined });
}
