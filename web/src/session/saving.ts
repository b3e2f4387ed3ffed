// Keeps the puzzle in hand on the shelf at once, and in the address soon after.

import { encode } from "./address";
import * as shelf from "./shelf";
import { complain, set } from "./state";

/** Browsers ration changes of the address. */
const ADDRESS_MILLISECONDS = 350;

/** Its place on the shelf, and the text that this page last saw there. */
let held = { id: "", text: "" };
let timer: number | undefined;

const newId = () => `${Date.now()}-${Math.random().toString(36).slice(2)}`;

/** The puzzle of this place in the browser's history, which the address may lag behind. */
export const resumed = () => shelf.read((history.state as { id?: string } | null)?.id ?? "");

/** Takes up another puzzle. It is not shelved until it is saved. */
export function hold(text: string, isNewVisit: boolean) {
  const known = [resumed(), ...shelf.all()].find((it) => it?.text === text);
  held = { id: known?.id ?? newId(), text };
  if (isNewVisit) history.pushState(null, "");
  history.replaceState({ id: held.id }, "");
  writeAddress(0);
}

export function save(text: string) {
  const shelved = shelf.read(held.id)?.text;
  // Another tab has changed it, and both must be kept.
  const id = shelved === undefined || shelved === held.text ? held.id : newId();
  held = { id, text };
  const isStored = shelf.write({ id, text, time: Date.now() });
  set({ isUnsaved: !isStored });
  const state = isStored ? { id } : null;
  if (JSON.stringify(state) !== JSON.stringify(history.state)) history.replaceState(state, "");
  writeAddress(isStored ? ADDRESS_MILLISECONDS : 0);
}

/** Leaves this text on the shelf, whatever is saved next. */
export function keepCopy(text: string) {
  save(text);
  held = { id: newId(), text };
}

function writeAddress(delay: number) {
  const wanted = held;
  const write = (fragment: string) => wanted === held && history.replaceState(history.state, "", fragment);
  clearTimeout(timer);
  timer = window.setTimeout(() => void encode(wanted.text).then(write).catch(complain), delay);
}

/** The user has gone to another address, which must not be written over. */
export function leave() {
  held = { ...held };
}

addEventListener("beforeunload", (event) => shelf.isAllStored() || event.preventDefault());
