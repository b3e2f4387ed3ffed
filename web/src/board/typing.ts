// Keys become the word in a cell, or the number of the selected clue.

import type { Entry } from "../engine/protocol";
import { apply, inTurn } from "../session/document";
import { complain, get, selectedClue, set } from "../session/state";
import { nameOf } from "./gestures";

/** A key that follows within this time goes on with the word. */
const WORD_MILLISECONDS = 1500;

/** What the keys so far have spelt, where, and the text that they left. */
let typed = { place: "", word: "", time: 0, text: "" };

/** The argument that keys go to while a clue is selected. */
export const typedField = (clue?: Entry) => clue?.fields.find((it) => it.default === null);

/** A key adds to the word before it, or else starts one. */
export function type(key: string) {
  const [{ cursor }, time] = [get(), performance.now()];
  inTurn(async () => {
    const [{ text, outline, pending }, clue] = [get(), selectedClue(get())];
    const [field, grid] = [typedField(clue), outline?.grid];
    const place = clue && field ? `${clue.id}` : nameOf(cursor);
    const isSoon = (field ?? grid?.hasLongWords) && time - typed.time < WORD_MILLISECONDS;
    const goesOn = (pending || isSoon) && typed.place === place && typed.text === text;
    const joined = goesOn ? typed.word + key : key;
    let refusal: unknown;
    for (const word of new Set(pending ? [joined] : [joined, key])) {
      try {
        const joins = word !== key && !pending;
        if (clue && field)
          await apply({ kind: "argument", clue: clue.id, name: field.name, value: word }, joins);
        else await apply({ kind: "write", cells: [cursor], word }, joins);
        typed = { place, word, time, text: get().text };
        return set({ pending: "" });
      } catch (error) {
        refusal ??= error;
      }
    }
    // A clue such as `12\7` is none until its sign has come.
    if (field || !grid?.hasLongWords || grid.keys.every((it) => /\d/.test(it))) throw refusal;
    const held = (typed = { place, word: !pending && /\d/.test(key) ? key : joined, time, text });
    set({ pending: held.word });
    setTimeout(() => typed === held && complain(refusal), WORD_MILLISECONDS);
  }).catch(complain);
}

/** It deletes the selected clue, unless it is Backspace and that has a number to clear. */
export function erase(isDelete: boolean) {
  const { cursor } = get();
  inTurn(() => {
    const clue = selectedClue(get());
    const field = isDelete ? undefined : typedField(clue);
    if (get().pending) return set({ pending: "" });
    if (!clue) return apply({ kind: "write", cells: [cursor], word: "" });
    return apply(
      field
        ? { kind: "argument", clue: clue.id, name: field.name, value: "" }
        : { kind: "remove", clue: clue.id },
    );
  }).catch(complain);
}
