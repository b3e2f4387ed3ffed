// Every way in: the address, the shelf, an example, a blank grid, and whatever is pasted or dropped.

import { create } from "zustand";

import firstExample from "../../../docs/pictures/example.puzzle?raw";
import { Channel, EngineError, load, messageOf, wasStopped } from "../engine/channel";
import type { Opening } from "../engine/protocol";
import { decode, fragmentOf } from "./address";
import { inTurn, pane, refresh, stop } from "./document";
import { hold, leave, resumed, save } from "./saving";
import * as shelf from "./shelf";
import { choose, complain, set } from "./state";
import { runTask } from "./tasks";

export const PASTED = "the pasted text";
const MAX_FILE_BYTES = 1 << 28;
export const USUAL: Omit<Opening, "name"> = { model: null, settings: [], skipsUnknown: false, number: 1 };

/** What was last offered to be opened, so that it can be tried again in another way. */
export const useOffer = create<{ file?: File; options: typeof USUAL; refusal?: string }>(() => ({
  options: USUAL,
}));

export const helper = new Channel("live");

export function open(text: string, isNewVisit = true) {
  const shown = pane.reset(text);
  hold(shown, isNewVisit);
  choose("type");
  const none = {
    outline: undefined,
    scenes: undefined,
    result: undefined,
    notice: undefined,
    dialog: undefined,
  };
  set({ ...none, text: shown, cursor: [1, 1], hinted: [], canUndo: false, canRedo: false });
  stop();
  refresh();
  return shown;
}

export function askWhatToOpen() {
  useOffer.setState({ file: undefined, options: USUAL, refusal: undefined });
  set({ dialog: "open" });
}

export function openBlank(kind: string) {
  helper.ask("blank", { kind }).then(open, complain);
}

export async function openAsText(file: File) {
  save(open(await file.text()));
}

export async function openFile(file: File, options = USUAL) {
  useOffer.setState({ file, options, refusal: undefined });
  try {
    if (file.size > MAX_FILE_BYTES)
      throw new Error(`${file.name} is past the limit of ${MAX_FILE_BYTES} bytes`);
    const fragment = file.name === PASTED && fragmentOf(await file.text());
    if (fragment) return save(open(await decode(fragment)));
    const bytes = new Uint8Array(await file.arrayBuffer());
    await inTurn(() => {});
    const { text, warnings, unread, hasMore } = await runTask("Opening", (channel, given) =>
      channel.ask("open", { name: file.name, ...options }, { ...given, file: bytes }),
    );
    save(open(text));
    const remarks = [...warnings];
    if (unread.length > 0)
      remarks.push(`These parts were not read, and may state more rules: ${unread.join(", ")}.`);
    if (hasMore) remarks.unshift(`This is puzzle ${options.number} of ${file.name}, which has more.`);
    const next = {
      name: "Open the next",
      run: () => void openFile(file, { ...options, number: options.number + 1 }),
    };
    if (remarks.length > 0) set({ notice: { text: remarks.join("\n"), action: hasMore ? next : undefined } });
  } catch (error) {
    if (useOffer.getState().file !== file) return;
    const failure = error instanceof EngineError ? error.failure : undefined;
    // A model with a mistake in it is best mended here.
    if (failure?.kind === "model" && failure.position?.source === file.name && failure.position.column)
      return openAsText(file);
    useOffer.setState({ refusal: wasStopped(error) ? "It was stopped." : messageOf(error) });
    set({ dialog: "open" });
  }
}

export const openPasted = (text: string, options = USUAL) => openFile(new File([text], PASTED), options);

async function openAddress() {
  leave();
  stop();
  const usual = () => shelf.all()[0]?.text ?? firstExample;
  try {
    const isFromElsewhere = location.hash !== "" && history.state === null;
    const text = open(resumed()?.text ?? (location.hash ? await decode(location.hash) : usual()), false);
    if (isFromElsewhere) save(text);
  } catch (error) {
    open(usual());
    complain(error);
  }
}

export function start() {
  void openAddress();
  helper.ask("catalog", {}).then((catalog) => set({ catalog }), complain);
  // Whoever has begun to work will soon want the rest of the engine, and may be offline by then.
  const fetchRest = () => void load("tasks").catch(() => {});
  for (const event of ["pointerdown", "keydown"]) addEventListener(event, fetchRest, { once: true });
  addEventListener("popstate", () => void openAddress());
  addEventListener("dragover", (event) => event.preventDefault());
  // Before the text pane, which would put a file or a link into the puzzle in hand.
  const capture = { capture: true };
  const receive = (event: Event, data: DataTransfer | null) => {
    const target = event.target instanceof Element ? event.target : document.body;
    const [file, text] = [data?.files[0], data?.getData("text/plain") ?? ""];
    const isLink = /^https?:\/\/\S+$/.test(text.trim()) && pane.isOnEmptyLine();
    const isTyping =
      target.closest("input:not([type=radio], [type=checkbox]), textarea") ||
      (target.closest(".cm-editor") && !isLink);
    if (!file && (isTyping || !text.trim())) return;
    event.preventDefault();
    event.stopPropagation();
    void (file ? openFile(file) : openPasted(text));
  };
  addEventListener("drop", (event) => receive(event, event.dataTransfer), capture);
  addEventListener("paste", (event) => receive(event, event.clipboardData), capture);
}
