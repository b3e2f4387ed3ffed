// Measures the built editor in Chromium: its size, and how soon it answers an edit. Given a checkout of
// the Interactive Sudoku Solver, it races that instead. Usage: node bench/run.js DATA [ISS]

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";

import { ROOT, start } from "../tests/editor.js";

/** @typedef {{id: string, input: string, iss_input?: string, iss_ms: number | null, solutions: number | null, shape: {rows: number, cols: number}}} Variant */

const [data, iss] = process.argv.slice(2);
const [TIMEOUT, HARD] = [10_000, 100];
const EDITED_PUZZLES = 30;
const EDITS = 6;

/** @type {Variant[]} */
const variants = ["iss", "fpuzzles"]
  .flatMap((set) =>
    readFileSync(join(data, `variants/${set}.jsonl`), "utf8")
      .trim()
      .split("\n"),
  )
  .map((line) => JSON.parse(line))
  .map((it) => ({ solutions: it.iss_solutions, shape: { rows: it.size, cols: it.size }, ...it }))
  .filter((it) => it.iss_ms !== null);
const site = await start();

async function size() {
  const dist = join(ROOT, "web/dist");
  const files = readdirSync(dist, { recursive: true, encoding: "utf8" }).filter((path) => path.includes("."));
  const megabytes = (/** @type {string[]} */ paths) =>
    (paths.reduce((sum, path) => sum + gzipSync(readFileSync(join(dist, path))).length, 0) / 1e6).toFixed(2);
  const [page, asked] = [await site.browser.newPage(), new Set(["index.html"])];
  page.context().on("request", (request) => asked.add(request.url().slice(site.address.length)));
  await page.goto(site.address, { waitUntil: "networkidle" });
  await page.close();
  console.log(
    `With gzip: first load ${megabytes(files.filter((it) => asked.has(it)))} MB, all of it ${megabytes(files)} MB`,
  );
}

/** From the next click to the frame that has a count, and marks in every cell. */
const nextAnswer = () =>
  new Promise((resolve) => {
    const measure = (/** @type {Event} */ { timeStamp }) => {
      const old = document.querySelector("#cells");
      const finish = () => resolve(performance.now() - timeStamp);
      const watcher = new MutationObserver(() => {
        const [cells, status] = [document.querySelector("#cells"), document.querySelector(".verdict")];
        const isMarked = cells !== old && !cells?.querySelector(":scope > g:empty");
        if (status?.matches(".bad") || (isMarked && !status?.matches(".open"))) {
          watcher.disconnect();
          requestAnimationFrame(finish);
        }
      });
      watcher.observe(document.body, { subtree: true, childList: true });
      setTimeout(finish, 5000);
    };
    addEventListener("click", measure, { once: true, capture: true });
  });

/** Clues of quick, unique 9x9 variants are switched off, and then on again. */
async function latency() {
  const ordinary = variants.filter(
    (it) => it.solutions === 1 && it.shape.rows === 9 && it.shape.cols === 9 && Number(it.iss_ms) < HARD,
  );
  /** @type {number[]} */
  const times = [];
  await site.visit(async (editor) => {
    for (let at = 0; at < EDITED_PUZZLES; at++) {
      await editor.open(ordinary[Math.floor((at * ordinary.length) / EDITED_PUZZLES)].input);
      await editor.says("One solution");
      const boxes = editor.page.locator(".clues input");
      const clues = Math.min(EDITS / 2, await boxes.count());
      for (let edit = 0; edit < 2 * clues; edit++) {
        const box = boxes.nth(-1 - (edit % clues) + (await boxes.count()));
        await box.hover();
        const time = editor.page.evaluate(nextAnswer);
        await editor.page.waitForTimeout(400);
        await editor.page.mouse.down();
        await editor.page.mouse.up();
        times.push(await time);
      }
    }
  });
  const rank = (/** @type {number} */ share) =>
    times.sort((a, b) => a - b)[Math.floor(share * times.length)].toFixed(0);
  console.log(
    `From an edit to its count and candidates, over ${times.length} edits: median ${rank(0.5)} ms, 90% within ${rank(0.9)} ms`,
  );
}

/** Each reads the text of a puzzle and counts up to 2, in one page. */
async function race() {
  const page = await site.browser.newPage();
  await page.route("**/race/**", (route) => {
    const [folder, ...path] = new URL(route.request().url()).pathname.split("/race/")[1].split("/");
    return route.fulfill(
      folder ? { path: join(folder === "iss" ? iss : join(ROOT, "web/pkg"), ...path) } : { body: "" },
    );
  });
  await page.goto(`${site.address}race/`);
  const timer = await page.evaluateHandle(async (folder) => {
    Object.assign(self, { VERSION_PARAM: "" });
    const [live, tasks] = await Promise.all(
      ["live", "tasks"].map(async (name) => {
        const engine = await import(`${folder}/pkg/${name}.js`);
        await engine.default({ module_or_path: `${folder}/pkg/${name}_bg.wasm` });
        return (/** @type {object} */ request, text = "") =>
          JSON.parse(engine.ask(JSON.stringify(request), new TextEncoder().encode(text))).value;
      }),
    );
    const peer = new (await import(`${folder}/iss/js/sandbox/simple_solver.js`)).SimpleSolver();
    const timed = (/** @type {() => number | undefined} */ count) => {
      const [began, found] = [performance.now(), count()];
      return { count: found, time: performance.now() - began };
    };
    return (/** @type {Variant} */ { input, iss_input }, /** @type {number} */ seconds) => [
      timed(() => {
        const text = tasks(
          { ask: "open", name: "", settings: [], skipsUnknown: false, number: 1 },
          input,
        )?.text;
        return live({ ask: "verdict", text, seconds })?.count;
      }),
      timed(() => peer.countSolutions(iss_input ?? input, 2)),
    ];
  }, `${site.address}race`);

  const totals = { quick: [0, 0, 0], hard: [0, 0, 0], all: [0, 0, 0] };
  for (const variant of variants) {
    const runs = await timer.evaluate(
      (time, [variant, seconds]) => time(variant, seconds),
      /** @type {const} */ ([variant, TIMEOUT / 1000]),
    );
    const [ours, theirs] = runs.map(({ time }) => Math.min(time, TIMEOUT));
    if (runs[0].count === undefined) console.log(`left out, as it is refused: ${variant.id}`);
    else if (ours < TIMEOUT && runs[0].count !== variant.solutions)
      throw new Error(`${variant.id} is miscounted`);
    else
      for (const total of [totals.all, Number(variant.iss_ms) < HARD ? totals.quick : totals.hard])
        [1, ours, theirs].forEach((it, at) => (total[at] += it));
  }
  console.log("| Variants | Puzzles | pencilmark | ISS | Times faster |");
  for (const [name, [count, ours, theirs]] of Object.entries(totals)) {
    console.log(
      `| ${name} | ${count} | ${(ours / 1000).toFixed(1)} s | ${(theirs / 1000).toFixed(1)} s | ${(theirs / ours).toFixed(2)} |`,
    );
  }
}

try {
  await size();
  await (iss ? race() : latency());
} finally {
  await site.stop();
}
