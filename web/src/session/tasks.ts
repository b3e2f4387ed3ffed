// What the user asks for, one thing at a time.

import { Channel, type Options, type Sent } from "../engine/channel";
import type { Aim, Subject, Tasks } from "../engine/protocol";
import { inTurn, pane, untilEdited } from "./document";
import { keepCopy } from "./saving";
import { complain, get, type Result, set } from "./state";

const SUGGESTIONS_PER_KIND = 4;

const channel = new Channel("tasks");
let running = new AbortController();

/** It takes the place of any other. An edit stops it. */
export async function runTask<T>(
  doing: string,
  work: (channel: Channel<"tasks">, options: Options) => Promise<T>,
) {
  running.abort();
  running = new AbortController();
  const signal = AbortSignal.any([running.signal, untilEdited()]);
  set({ task: { doing }, notice: undefined });
  try {
    return await work(channel, { signal, onProgress: (progress) => set({ task: { doing, progress } }) });
  } finally {
    if (!signal.aborted) set({ task: undefined });
  }
}

export async function ask<Kind extends keyof Tasks>(
  doing: string,
  kind: Kind,
  fields: Sent<"tasks", Kind> & Subject,
) {
  const text = await inTurn(() => get().text);
  const seed = Math.floor(Math.random() * 2 ** 32);
  return runTask(doing, (channel, options) => channel.ask(kind, { ...fields, text, seed }, options));
}

function show<T>(asked: Promise<T | null>, result: (found: T) => Result, otherwise = "") {
  asked.then(
    (found) => set(found ? { result: result(found), selected: null } : { notice: { text: otherwise } }),
    complain,
  );
}

export function solve() {
  show(
    ask("Solving", "solution", {}),
    (scenes) => ({ kind: "solution", scenes }),
    "There is no solution to show.",
  );
}

export function rate() {
  const otherwise = "Only a puzzle with one solution, which needs no guess under its fog, has a rating.";
  show(ask("Rating", "rating", {}), (rating) => ({ kind: "rating", rating }), otherwise);
}

export function explain() {
  show(ask("Finding the steps", "steps", {}), (scenes) => ({ kind: "steps", scenes, position: 0 }));
}

export function goToStep(where: (position: number) => number) {
  const { result } = get();
  if (result?.kind !== "steps") return;
  const position = Math.max(0, Math.min(where(result.position), result.scenes.scenes.length - 1));
  set({ result: { ...result, position } });
}

export function suggest(kinds: string[]) {
  const offers = ask("Trying clues", "suggest", { kinds, number: SUGGESTIONS_PER_KIND });
  show(offers, (offers) => ({ kind: "suggestions", offers }));
}

function replace(made: Promise<string>, done: string, unchanged: string) {
  made.then((text) => {
    const isSame = text.trim() === get().text.trim();
    if (!isSame) keepCopy(get().text);
    pane.change(isSame ? get().text : text);
    set({
      notice: {
        text: isSame ? unchanged : `${done} The gallery has what you had.`,
      },
    });
  }, complain);
}

export function minimize(aim: Aim) {
  replace(ask("Minimizing", "minimize", aim), "The spare clues are gone.", "No clue can go.");
}

export function generate(design: Sent<"tasks", "generate">) {
  replace(ask("Generating", "generate", design), "The puzzle is made.", "It needs no more clues.");
}
