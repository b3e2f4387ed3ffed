// Every way out.

import { inTurn } from "./document";
import { ask } from "./tasks";
import { complain, get, set } from "./state";

/** Past this, a link goes without its answer check, and says so. */
const SECONDS_FOR_A_SOLUTION = 20;
const PNG_SCALE = 2;

export const LINKS = { sudokupad: "SudokuPad", puzzlink: "puzz.link", fpuzzles: "f-puzzles", iss: "ISS" };

export function link(form: keyof typeof LINKS) {
  ask("Making the link", "export", { form, seconds: SECONDS_FOR_A_SOLUTION }).then(
    (made) => set({ result: { kind: "link", tool: LINKS[form], export: made } }),
    complain,
  );
}

function download(file: Blob, ending: string) {
  const title = get()
    .outline?.heading[0].value.match(/[\p{L}\p{N}]+/gu)
    ?.join("-")
    .slice(0, 80);
  const anchor = document.createElement("a");
  Object.assign(anchor, {
    href: URL.createObjectURL(file),
    download: `${title ?? "puzzle"}.${ending}`,
  }).click();
  setTimeout(() => URL.revokeObjectURL(anchor.href), 60_000);
}

const svg = async () =>
  new Blob([(await ask("Drawing", "export", { form: "svg" })).text], { type: "image/svg+xml" });

/** The browser has a rasteriser and fonts, which would double the size of the engine. */
async function png(): Promise<Blob> {
  const image = Object.assign(new Image(), { src: URL.createObjectURL(await svg()) });
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  const canvas = new OffscreenCanvas(PNG_SCALE * image.width, PNG_SCALE * image.height);
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}

export const saveSvg = () => void svg().then((file) => download(file, "svg"), complain);
export const savePng = () => void png().then((file) => download(file, "png"), complain);
export const saveModel = () =>
  void inTurn(() => download(new Blob([get().text], { type: "application/octet-stream" }), "puzzle"));
