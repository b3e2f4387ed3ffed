// Paints scenes on a board, for the player and for the editor. Users' text is only ever set as text.

/**
 * A mark is a number: the labels of all the variables are counted in turn.
 *
 * @typedef {[number, number]} Point
 * @typedef {{centre: Point, room: number, slots: number[]}} Cell
 *   Its marks have `slots` among `room` places.
 * @typedef {{name: string, labels: string[], isGiven: boolean, isDrawn: boolean, cell: Cell | null}} Variable
 *   Shapes on the board stand for the values of one that is drawn.
 * @typedef {object} Scene
 * @property {string} kind
 * @property {string} heading
 * @property {string} text
 * @property {number | null} after The scene whose outcome it starts from.
 * @property {number} depth The guesses that it stands under.
 * @property {number[]} removed Marks.
 * @property {number[]} placed Marks.
 * @property {number[]} causes Marks that are premises.
 * @property {number[]} held Marks that a chain takes to be true.
 * @property {number[]} denied Marks that a chain takes to be false.
 * @property {[number, number, boolean][]} arrows From a mark to a mark, and whether it is strong.
 * @property {number[]} involved Variables of the premises, or of a conflict.
 * @property {number[]} covered Variables of the groups that the premises use up.
 * @typedef {[number, number, string]} Wall Two variables, and the path to draw once they differ.
 * @typedef {object} Playback
 * @property {number} cellSize
 * @property {boolean} hasCages
 * @property {Variable[]} variables
 * @property {Scene[]} scenes
 * @property {Wall[]} walls
 * @property {(number[] | null)[]} answers By hidden shape: the marks that it waits for.
 * @typedef {object} Look What one variable shows in a scene.
 * @property {{mark: number, tone: string} | undefined} value
 * @property {{mark: number, tone: string}[]} marks Empty if it has a value.
 * @property {string} tint
 */

/** A row of the table with more marks than this gives only their range. */
const MAX_LISTED_MARKS = 40;
/** More marks than this would stall a page, so a cell with many then gives only their number. */
const MAX_DRAWN_MARKS = 5000;
const FEW_MARKS = 9;
/** @type {Record<string, string | undefined>} By kind of scene: a tint that outranks the others. */
const ALARMS = { conflict: "clash", guess: "supposed" };

/** @type {(tag: string, className: string, ...children: (string | Node)[]) => HTMLElement} */
export function html(tag, className, ...children) {
  const element = Object.assign(document.createElement(tag), { className });
  element.append(...children);
  return element;
}

/** @type {(tag: string, attributes: Record<string, string | number>, text?: string) => Element} */
function svg(tag, attributes, text = "") {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  element.textContent = text;
  return element;
}

/** @type {(label: string, tone: string, x: number, y: number, size: number) => Element} */
function digit(label, tone, x, y, size) {
  const fitted = size * Math.min(1, 1.5 / [...label].length);
  return svg("text", { class: tone, x, y, "font-size": fitted }, label);
}

/** Quoted clues are set as code. */
export const prose = (/** @type {string} */ text) =>
  text.split("`").map((part, index) => (index % 2 ? html("code", "", part) : part));

/**
 * @param {Playback} playback
 * @param {Element | null} board It has the layers that `board.rs` writes.
 * @param {Element | null} others The body of a table, for the variables that are not on the board.
 * @param {number} maxRows Of that table.
 * @returns {(scene: Scene) => void}
 */
export function painter(playback, board, others, maxRows = Infinity) {
  const { cellSize, hasCages, variables, scenes, walls, answers } = playback;
  const marks = variables.flatMap(({ labels }, owner) =>
    labels.map((label, index) => ({ label, owner, index })),
  );

  /**
   * Replays the scenes that lead to this one. What it removes is still shown.
   * @param {Scene} scene
   * @returns {Look[]}
   */
  function looksIn(scene) {
    /** @type {Look[]} */
    const looks = variables.map(() => ({ value: undefined, marks: [], tint: "" }));
    const tones = marks.map(() => "plain");
    for (const mark of scene.causes) tones[mark] = "cause";
    for (const mark of scene.denied) tones[mark] = "denied";
    for (const mark of scene.held) tones[mark] = "held";
    for (const mark of scene.removed) tones[mark] = "removed";
    for (const mark of scene.placed) {
      tones[mark] = "placed";
      // A chain needs the marks of the cell that it ends in.
      if (scene.arrows.length === 0) looks[marks[mark].owner].value = { mark, tone: `${scene.kind} fresh` };
    }
    for (let { after } = scene; after !== null; { after } = scenes[after]) {
      const { removed, placed, kind } = scenes[after];
      for (const mark of removed) tones[mark] = "gone";
      for (const mark of placed) looks[marks[mark].owner].value = { mark, tone: kind };
    }
    marks.forEach(({ owner }, mark) => {
      const look = looks[owner];
      if (variables[owner].isGiven) look.value = { mark, tone: "given" };
      if (!look.value && tones[mark] !== "gone") look.marks.push({ mark, tone: tones[mark] });
    });
    for (const variable of scene.covered) looks[variable].tint = "covered";
    for (const variable of scene.involved) looks[variable].tint = "involved";
    for (const mark of scene.placed) looks[marks[mark].owner].tint = "target";
    const alarm = ALARMS[scene.kind];
    if (alarm) for (const variable of scene.involved) looks[variable].tint = alarm;
    return looks;
  }

  /**
   * Where a mark stands, and the width that it has. Among cages it keeps clear of their sums.
   * @param {number} mark
   */
  function spot(mark) {
    const { owner, index } = marks[mark];
    const { cell, isDrawn } = variables[owner];
    if (!cell) return undefined;
    if (isDrawn) return { x: cell.centre[0], y: cell.centre[1], size: cellSize / 4 };
    const columns = Math.ceil(Math.sqrt(cell.room));
    const rows = Math.ceil(cell.room / columns);
    const [width, drop] = hasCages ? [0.63, 0.08] : [0.74, 0];
    const size = (cellSize * width) / Math.max(columns, 2.6);
    const [column, row] = [cell.slots[index] % columns, Math.floor(cell.slots[index] / columns)];
    const x = cell.centre[0] + (column - (columns - 1) / 2) * size;
    return { x, y: cell.centre[1] + drop * cellSize + (row - (rows - 1) / 2) * size, size };
  }

  /** @type {(look: Look, centre: Point) => Element[]} */
  function drawCell({ value, marks: left, tint }, [x, y]) {
    const square = { x: x - cellSize / 2, y: y - cellSize / 2, width: cellSize, height: cellSize };
    const parts = tint ? [svg("rect", { class: tint, ...square })] : [];
    // What an editor finds is smaller than a given, and lets the clues under it show.
    const size = cellSize * (value?.tone === "start" ? 0.46 : 0.62);
    if (value) parts.push(digit(marks[value.mark].label, `value ${value.tone}`, x, y, size));
    if (marks.length > MAX_DRAWN_MARKS && left.length > FEW_MARKS && left.every((it) => it.tone === "plain")) {
      return [...parts, digit(`(${left.length})`, "mark plain", x, y, cellSize * 0.7)];
    }
    // One element for many marks is laid out and painted several times sooner.
    const plain = left.filter(({ mark, tone }) => tone === "plain" && marks[mark].label.length === 1);
    const spots = plain.flatMap(({ mark }) => spot(mark) ?? []);
    if (spots.length > 0) {
      const [xs, ys] = [spots.map((at) => at.x).join(" "), spots.map((at) => at.y).join(" ")];
      const labels = plain.map(({ mark }) => marks[mark].label).join("");
      parts.push(svg("text", { class: "mark plain", x: xs, y: ys, "font-size": spots[0].size * 0.92 }, labels));
    }
    for (const { mark, tone } of left.filter((it) => !plain.includes(it))) {
      const at = spot(mark);
      if (!at) continue;
      if (tone !== "plain") parts.push(svg("circle", { class: tone, cx: at.x, cy: at.y, r: at.size / 2 }));
      parts.push(digit(marks[mark].label, `mark ${tone}`, at.x, at.y, at.size * 0.92));
      const reach = at.size * 0.35;
      const stroke = `M${at.x - reach} ${at.y + reach}l${2 * reach} ${-2 * reach}`;
      if (tone === "removed") parts.push(svg("path", { class: "strike", d: stroke }));
    }
    return parts;
  }

  /** @type {(look: Look, centre: Point) => Element[]} A ring, for a variable that the scene is about. */
  function drawRing({ marks: left, tint }, [cx, cy]) {
    const tone = tint === "target" ? "placed" : left.find((it) => it.tone !== "plain")?.tone;
    const r = cellSize * (tint === "target" ? 0.3 : 0.2);
    const alarm = Object.values(ALARMS).find((it) => it === tint);
    return tone || tint ? [svg("circle", { class: `ring ${alarm ?? tone ?? "cause"}`, cx, cy, r })] : [];
  }

  /** @param {Look[]} looks */
  function showAnswers(looks) {
    const holds = (/** @type {number} */ mark) => looks[marks[mark].owner].value?.mark === mark;
    for (const group of board?.querySelectorAll("[data-answer]") ?? []) {
      const isShown = answers[Number(group.getAttribute("data-answer"))]?.every(holds);
      group.setAttribute("display", isShown ? "inline" : "none");
    }
  }

  /**
   * An arrow bends, so that it does not run through the marks of a row.
   * @param {[number, number, boolean]} arrow
   */
  function drawArrow([source, target, isStrong]) {
    const [from, to] = [spot(source), spot(target)];
    if (!from || !to) return [];
    const length = Math.hypot(to.x - from.x, to.y - from.y);
    if (length < 1.5 * from.size) return [];
    const bend = Math.min(0.25, cellSize / 2 / length);
    const x = (from.x + to.x) / 2 + (to.y - from.y) * bend;
    const y = (from.y + to.y) / 2 - (to.x - from.x) * bend;
    const [start, end] = [from, to].map((at) => {
      const share = at.size / 2 / Math.hypot(x - at.x, y - at.y);
      return `${at.x + (x - at.x) * share} ${at.y + (y - at.y) * share}`;
    });
    return [svg("path", { class: isStrong ? "arrow" : "arrow weak", d: `M${start}Q${x} ${y} ${end}` })];
  }

  /** @type {(looks: Look[]) => string} The path between regions that have been told apart. */
  function borders(looks) {
    const labels = looks.map(({ value, marks: left }) =>
      (value ? [value] : left).map(({ mark }) => marks[mark].label),
    );
    const standing = walls.filter(([a, b]) => !labels[a].some((label) => labels[b].includes(label)));
    return standing.map((wall) => wall[2]).join("");
  }

  /** @type {(look: Look) => Element[]} */
  function drawRow({ value, marks: left, tint }) {
    const chips = html("div", `chips ${tint}`);
    if (value) {
      chips.append(html("span", `value ${value.tone}`, marks[value.mark].label));
    } else if (left.length <= MAX_LISTED_MARKS) {
      chips.append(...left.map(({ mark, tone }) => html("span", `mark ${tone}`, marks[mark].label)));
    } else {
      const kept = left.filter(({ tone }) => tone !== "removed").map(({ mark }) => marks[mark].label);
      chips.append(html("span", "mark", `${kept.length} from ${kept[0]} to ${kept.at(-1)}`));
    }
    return [chips];
  }

  const cells = board?.querySelector("#cells");
  cells?.replaceChildren();
  others?.replaceChildren();
  /** Makes a place for each variable, which is drawn again only when its look changes. */
  const painters = variables.map(({ name, labels, cell, isDrawn }) => {
    if (!cell && (labels.length === 0 || maxRows-- <= 0)) return () => {};
    const draw = isDrawn ? drawRing : drawCell;
    const place = cell ? svg("g", { "data-name": name }) : html("td", "");
    if (cell) cells?.append(place);
    else others?.append(html("tr", "", html("th", "", name), place));
    let painted = "";
    return (/** @type {Look} */ look) => {
      const wanted = JSON.stringify(look);
      if (wanted !== painted) place.replaceChildren(...(cell ? draw(look, cell.centre) : drawRow(look)));
      painted = wanted;
    };
  });

  return (scene) => {
    const looks = looksIn(scene);
    looks.forEach((look, variable) => painters[variable](look));
    showAnswers(looks);
    board?.querySelector("#walls")?.setAttribute("d", borders(looks));
    board?.querySelector("#arrows")?.replaceChildren(...scene.arrows.flatMap(drawArrow));
  };
}
