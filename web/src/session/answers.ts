// The questions that follow every edit, the most wanted first.

import { Channel, EngineError, gist, messageOf, type Sent } from "../engine/channel";
import type { Live, Progress, Scenes, Subject } from "../engine/protocol";
import { type Answer, get, set } from "./state";

const QUICK_COUNT = { limit: 1_000, seconds: 0.03 };
const LONG_COUNT = { limit: 1_000_000, seconds: 1.5 };
const ESTIMATE = { samples: 2_000, seconds: 1 };
/** A browser takes seconds to end a busy worker, so long work waits for a lull in the editing. */
const LULL_MILLISECONDS = 300;
/** What is known sooner waits this long for the rest, so that nothing flickers. */
export const FLICKER_MILLISECONDS = 120;

/** What can wait has a worker of its own, so that it never holds up the next edit. */
const [urgent, leisurely] = [new Channel("live"), new Channel("live")];
let wasCutShort = false;

const pause = (milliseconds: number) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** `draw` is given the candidates, or nothing if there will be none. */
export async function answer(text: string, signal: AbortSignal, draw: (scenes?: Scenes | null) => void) {
  const learn = (more: Answer) => set({ answer: { ...get().answer, ...more } });
  let solver = urgent;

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
      wasCutShort ||=
        solver === urgent && signal.aborted && performance.now() - began > LULL_MILLISECONDS / 2;
    });
  }

  /** One part that does not suit the puzzle leaves the others standing. */
  function remark(error: unknown): undefined {
    if (!(error instanceof EngineError)) throw error;
    if (error.failure.kind !== "stopped") learn({ remark: gist(error.message) });
  }

  async function countOn(reach: typeof QUICK_COUNT) {
    const found = await ask("Counting", "count", reach).catch(remark);
    if (found && found.count >= (get().answer.count ?? 2))
      learn({ count: found.count, isExact: found.isExact });
  }

  async function run() {
    if (wasCutShort) await pause(LULL_MILLISECONDS);
    const { count, isExact, objective, scenes } = await ask("Solving", "verdict", {});
    const { showsCandidates, showsSpare } = get();
    wasCutShort = false;
    if (isExact) {
      learn({ count, isExact, objective });
      draw(showsCandidates ? scenes : null);
      if (count === 0) learn(await ask("Finding the clash", "check", {}));
      else if (scenes?.hasFog) learn(await ask("Trying the fog", "check", {}));
    } else {
      const admitTwo = () => signal.aborted || learn({ count, objective, ...get().answer });
      const timer = setTimeout(admitTwo, FLICKER_MILLISECONDS);
      const marks = showsCandidates ? await ask("Finding candidates", "candidates", {}).catch(remark) : null;
      // The worker counts while the page draws.
      const counted = countOn(QUICK_COUNT);
      draw(marks);
      await counted;
      clearTimeout(timer);
      admitTwo();
    }
    solver = leisurely;
    if (showsSpare && count > 0)
      learn({ spare: await ask("Finding spare clues", "spare", {}).catch(remark) });
    if (get().answer.isExact) return;
    set({ live: { doing: "Counting" } });
    await pause(2 * LULL_MILLISECONDS);
    const estimate = objective ? undefined : await ask("Estimating", "estimate", ESTIMATE).catch(remark);
    learn({ estimate });
    if (10 ** (estimate?.log10 ?? 0) < 100 * LONG_COUNT.limit) await countOn(LONG_COUNT);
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
