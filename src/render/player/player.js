// Plays the scenes that the page holds as JSON.

import { html, painter, prose } from "./board.js";

const MILLISECONDS_PER_SCENE = 1200;
const MAX_INDENT = 12;

/**
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 */
function find(selector, type) {
  const found = document.querySelector(selector);
  if (found instanceof type) return found;
  throw new Error(`the page has no ${selector}`);
}

/** @type {import("./board.js").Playback} */
const playback = JSON.parse(find("#data", HTMLScriptElement).text);
const { scenes } = playback;
const paint = painter(playback, document.querySelector("#board"), document.querySelector("#others"));
const list = find("#steps", HTMLElement);
const scrubber = find("#scrubber", HTMLInputElement);
const speed = find("#speed", HTMLSelectElement);
const playButton = find("#play", HTMLButtonElement);
const caption = find("#caption", HTMLElement);
const last = scenes.length - 1;
let position = 0;
/** @type {number | undefined} */
let timer;

const entries = scenes.map(({ kind, heading, text, depth }, index) => {
  const number = html("span", "number", index > 0 && index < last ? `${index}` : "");
  const gist = text.slice(0, 160).replaceAll("`", "");
  const words = html("span", "words", html("b", "", heading), ` ${gist}`);
  words.style.paddingLeft = `${Math.min(depth, MAX_INDENT) * 0.5}em`;
  const entry = html("button", kind, number, words);
  entry.tabIndex = -1;
  entry.addEventListener("click", () => goTo(index));
  list.append(html("li", "", entry));
  return entry;
});

/** @param {number} wanted */
function show(wanted) {
  const hasFocus = list.contains(document.activeElement);
  entries[position].removeAttribute("aria-current");
  entries[position].tabIndex = -1;
  position = Math.max(0, Math.min(last, wanted));
  const [scene, entry] = [scenes[position], entries[position]];
  paint(scene);

  const count = position > 0 && position < last ? `Step ${position} of ${last - 1}` : "";
  const heading = html("h2", "", scene.heading, html("span", "count", count));
  caption.replaceChildren(heading, html("p", "", ...prose(scene.text)));
  caption.className = scene.kind;
  caption.scrollTop = 0;
  scrubber.value = `${position}`;
  scrubber.setAttribute("aria-valuetext", count || scene.heading);

  entry.setAttribute("aria-current", "step");
  entry.tabIndex = 0;
  if (hasFocus) entry.focus({ preventScroll: true });
  // Not `scrollIntoView`, which on a phone would carry the board off the screen.
  const lowest = entry.offsetTop + 3 * entry.offsetHeight - list.clientHeight;
  list.scrollTop = Math.min(Math.max(list.scrollTop, lowest), entry.offsetTop - entry.offsetHeight);
}

/** @param {boolean} isPlaying */
function setPlaying(isPlaying) {
  clearTimeout(timer);
  const delay = MILLISECONDS_PER_SCENE / Number(speed.value);
  timer = isPlaying ? window.setTimeout(advance, delay) : undefined;
  playButton.textContent = isPlaying ? "Pause" : "Play";
  caption.setAttribute("aria-live", isPlaying ? "off" : "polite");
}

function advance() {
  show(position === last ? 0 : position + 1);
  setPlaying(position < last);
}

/** @param {number} wanted */
function goTo(wanted) {
  setPlaying(false);
  show(wanted);
}

/** @type {Record<string, () => void>} By the id of the button. */
const actions = {
  first: () => goTo(0),
  previous: () => goTo(position - 1),
  play: () => (timer === undefined ? advance() : setPlaying(false)),
  next: () => goTo(position + 1),
  last: () => goTo(last),
};
/** @type {Record<string, string | undefined>} */
const KEYS = { Home: "first", ArrowLeft: "previous", " ": "play", ArrowRight: "next", End: "last" };
/** @type {Record<string, string | undefined>} */
const KEYS_IN_LIST = { ...KEYS, ArrowUp: "previous", ArrowDown: "next" };

for (const [id, action] of Object.entries(actions)) {
  find(`#${id}`, HTMLButtonElement).addEventListener("click", action);
}
scrubber.max = `${last}`;
scrubber.addEventListener("input", () => goTo(scrubber.valueAsNumber));
speed.addEventListener("change", () => setPlaying(timer !== undefined));
document.addEventListener("keydown", (event) => {
  const { key, target, altKey, ctrlKey, metaKey } = event;
  const isInList = target instanceof Node && list.contains(target);
  const action = (isInList ? KEYS_IN_LIST : KEYS)[key];
  const pressesButton = key === " " && target instanceof HTMLButtonElement && !isInList;
  if (!action || altKey || ctrlKey || metaKey || target === speed || pressesButton) return;
  event.preventDefault();
  actions[action]();
});
// A page that stands for one step, as in a notebook, opens there.
goTo(Number(document.body.dataset.step ?? 0));
