// Opens the program's pages in headless Chromium. PENCILMARK and CHROMIUM name the two programs.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";

import { launch, ROOT } from "./editor.js";
import { PENCILMARK } from "./program.js";

/** @typedef {import("@playwright/test").Page} Page */

/** It needs chains, and a search of it meets conflicts. */
const HARD = readFileSync(join(ROOT, "examples/sudoku.txt"), "utf8").trim().split("\n").at(-1) ?? "";
const HOSTILE = "</script><script>throw 1</script><!--<img src=x onerror=alert(1)>&amp;'";
const PHONE = { width: 360, height: 740 };

const folder = mkdtempSync(join(tmpdir(), "pencilmark-"));
const browser = await launch();
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

/** @type {(words: string[], input?: string) => string} */
const run = (words, input = "") =>
  execFileSync(PENCILMARK, words, { input, cwd: folder, encoding: "utf8", maxBuffer: 1 << 26 });

/**
 * Fails if the page logs anything, throws, opens a dialog or asks for anything but itself.
 * @param {string} html
 * @param {(page: Page) => Promise<void>} use
 */
async function visit(html, use, viewport = { width: 1280, height: 800 }) {
  const path = join(folder, "page.html");
  writeFileSync(path, html);
  const [page, address] = [await browser.newPage({ viewport, offline: true }), pathToFileURL(path).href];
  /** @type {string[]} */
  const faults = [];
  page.on("console", (message) => faults.push(message.text()));
  page.on("pageerror", (error) => faults.push(`${error}`));
  page.on("dialog", (dialog) => faults.push(dialog.message()) && dialog.dismiss());
  page.on("request", (request) => request.url() === address || faults.push(request.url()));
  await page.goto(address);
  await use(page);
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
  await page.close();
  assert.deepEqual(faults, []);
}

/** @type {(page: Page) => Promise<string>} The board as a line, with dots for open cells. */
const board = (page) =>
  page.$$eval("#cells > g", (cells) =>
    cells.map((cell) => cell.querySelector(".value")?.textContent ?? ".").join(""),
  );
/** @type {(page: Page, selector: string) => Promise<string[]>} Such as "r1c2 5", sorted. */
const shown = (page, selector) =>
  page.$$eval(`#cells text${selector}`, (marks) =>
    marks
      .flatMap((mark) => [...mark.textContent].map((it) => `${mark.parentElement?.dataset.name} ${it}`))
      .sort(),
  );
/** @type {(mark: [number, number]) => string} */
const named = ([cell, value]) => `r${Math.floor(cell / 9) + 1}c${(cell % 9) + 1} ${value}`;
/** @type {(page: Page) => Promise<number>} */
const position = async (page) => Number(await page.inputValue("#scrubber"));
/** @type {(page: Page, position: number) => Promise<void>} */
const scrub = (page, position) => page.fill("#scrubber", `${position}`);

/** @param {Page} page */
async function playToTheEnd(page) {
  await page.selectOption("#speed", "20");
  await page.getByRole("button", { name: "Play", exact: true }).click();
  await page.locator("#steps li:last-child [aria-current]").waitFor({ timeout: 120_000 });
  assert.equal(await page.textContent("#play"), "Play");
}

test("an explanation steps, scrubs and plays to the solution", async () => {
  const [solution, json] = [
    ["solve", "--format=line"],
    ["explain", "--format=json"],
  ].map((words) => run(words, HARD).trim());
  /** @type {{text: string, removed: [number, number][], chain: unknown[]}[]} */
  const steps = JSON.parse(json).steps;
  await visit(run(["explain", "--format=html"], HARD), async (page) => {
    assert.equal(await board(page), HARD);
    assert.equal(await page.locator("#steps li").count(), steps.length + 2);
    await page.getByRole("button", { name: "Next step" }).click();
    assert.equal(await page.textContent("#caption p"), steps[0].text);
    for (const key of ["ArrowRight", "ArrowRight", "ArrowLeft"]) await page.keyboard.press(key);
    assert.equal(await position(page), 2);

    const chain = steps.findIndex((step) => step.chain.length > 0);
    await scrub(page, chain + 1);
    assert.deepEqual(await shown(page, ".removed"), steps[chain].removed.map(named).sort());
    assert.notEqual(await page.locator("#arrows path").count(), 0);
    await page
      .locator("#steps button")
      .nth(chain + 1)
      .click();
    await page.keyboard.press("ArrowDown");
    const left = await shown(page, ".mark");
    assert.ok(steps[chain].removed.every((mark) => !left.includes(named(mark))));

    await page.keyboard.press("Space");
    assert.equal(await page.textContent("#play"), "Pause");
    await page.keyboard.press("Space");
    assert.equal(await page.textContent("#play"), "Play");
    await page.keyboard.press("Home");
    assert.equal(await board(page), HARD);
    await playToTheEnd(page);
    assert.equal(await board(page), solution);
  });
});

test("a trace takes back its guesses, and plays to the solution", async () => {
  const steering = ["--rules=naked-singles", "--order=smallest-domain", "--limit=2"];
  const solution = run(["solve", "--format=line", "--trace=trace.html", ...steering], HARD).trim();
  const trace = readFileSync(join(folder, "trace.html"), "utf8");
  /** @param {Page} page */
  const use = async (page) => {
    const kinds = await page.locator("#steps b").allTextContents();
    const conflict = kinds.findIndex((kind, at) => kind === "Conflict" && kinds[at - 1] === "Guess");
    assert.equal(kinds[conflict + 1], "Backtrack");
    await scrub(page, conflict - 1);
    const [[guess], before] = [await shown(page, ".guess.fresh"), await shown(page, ".value")];
    await page.keyboard.press("ArrowRight");
    assert.notEqual(await page.locator("#cells .clash").count(), 0);
    await page.keyboard.press("ArrowRight");
    assert.deepEqual(
      await shown(page, ".value:not(.fresh)"),
      before.filter((it) => it !== guess),
    );
    await page.keyboard.press("Home");
    await playToTheEnd(page);
    assert.equal(await board(page), solution);
  };
  await visit(trace, use, PHONE);
});

test("the borders of a chaos construction appear as they are found", async () => {
  const model = "use qwh(size = 2)\nuse variants\nvar part[2, 2] in 1..2\nchaos_regions(part)";
  await visit(run(["explain", "--format=html"], `${model}\nr1c1 == 1\npart[1, 2] == 1`), async (page) => {
    const sides = async () => (await page.getAttribute("#walls", "d"))?.match(/M/g)?.length ?? 0;
    assert.equal(await sides(), 0);
    await page.keyboard.press("End");
    assert.equal(await sides(), 2);
  });
});

test("variables outside a grid are in a table", async () => {
  const queens = join(ROOT, "examples/queens.puzzle");
  const [solution] = JSON.parse(run(["solve", "--format=json", queens])).solutions;
  /** @param {Page} page */
  const use = async (page) => {
    await page.keyboard.press("End");
    assert.deepEqual((await page.locator("#others .value").allTextContents()).map(Number), solution);
  };
  await visit(run(["explain", "--format=html", queens]), use, PHONE);
});

test("users' text stays text", async () => {
  const name = "<script>&amp;<img src=x onerror=alert(1)>.puzzle";
  writeFileSync(join(folder, name), `var x in 1..2\nvar y in 1..2\nx < y as "${HOSTILE}"\n`);
  await visit(run(["explain", "--format=html", name]), async (page) => {
    assert.equal(await page.title(), name);
    assert.equal(await page.textContent("h1"), name);
    await page.keyboard.press("ArrowRight");
    assert.ok((await page.innerText("#caption p")).includes(HOSTILE));
    assert.equal(await page.locator("img").count(), 0);
  });
  await visit(run(["explain", "--format=html", "--digits=<>&A"], "<>....<..<.&A&.<"), async (page) => {
    await page.keyboard.press("End");
    assert.equal(await board(page), "<>&A&A<>><A&A&><");
  });
});

test("the report of a comparison is quiet too", async () => {
  await visit(run(["compare", "--format=html", `--title=${HOSTILE}`], HARD), async (page) => {
    assert.equal(await page.textContent("h1"), HOSTILE);
    assert.notEqual(await page.locator("figure svg").count(), 0);
  });
});

test("a loop is drawn as its edges are found", async () => {
  const puzzle = join(ROOT, "examples/simple_loop.puzzle");
  const [solution] = JSON.parse(run(["solve", "--format", "json", puzzle])).solutions;
  await visit(run(["explain", "--format", "html", puzzle]), async (page) => {
    const lines = page.locator('[data-answer][display="inline"] > path');
    assert.equal(await lines.count(), 0);
    await page.keyboard.press("End");
    assert.equal(await lines.count(), solution.filter(Boolean).length);
    assert.equal(await page.locator("#table").count(), 0);
  });
});
