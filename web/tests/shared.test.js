// The editor against the command line, on public sets that are not in the repository. SAMPLE is how
// many puzzles are taken from each.

import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";

import { expect, ROOT, start } from "./editor.js";
import { run } from "./program.js";

const DATA = join(ROOT, "../shared/data");
const SAMPLE = Number(process.env.SAMPLE ?? 1);
const skip = !existsSync(DATA) && "there is no ../shared";

const site = await start();
after(site.stop);

const lines = (path) =>
  readFileSync(join(DATA, path), "utf8")
    .split("\n")
    .filter((it) => it.trim() && !it.startsWith("#"));
const spread = (all, len) => [
  ...new Set(Array.from({ length: len }, (_, at) => all[Math.floor(((at + 0.5) * all.length) / len)])),
];
const paths = (svg) => [...svg.matchAll(/<path d="([^"]+)"/g)].map((it) => it[1]);

async function compare(editor, name, bytes, model) {
  const { page } = editor;
  const ask = (...words) => run([...words, "--range=1", ...(model ? [`--model=${model}`] : [])], bytes);
  const { count, solutions } = JSON.parse(ask("solve", "--limit=2", "--format=json"));
  await editor.button("Open").click();
  if (model) {
    await page.getByText("How to read it").click();
    await page.getByLabel("--model").selectOption(model);
  }
  await page
    .getByLabel("File", { exact: true })
    .setInputFiles({ name, mimeType: "text/plain", buffer: Buffer.from(bytes) });
  await expect.poll(editor.text, name).toBe(ask("convert", "--to=puzzle"));
  await editor.says([/^No solution/, /^One solution/, /^(At least|About|\d)/][count]);
  const digits = await page.locator("#cells > g").count();
  if (name.endsWith("link")) {
    const solved = paths(ask("convert", "--to=svg", "--show=solution"));
    const shown = () =>
      page.$$eval("#board > g:first-child > g path", (all) => all.map((it) => it.getAttribute("d")));
    assert.equal(count, 1);
    await expect.poll(shown, name).toEqual(solved);
  } else if (count === 1 || (count === 2 && digits > 0 && digits <= 81)) {
    const values = count === 1 ? solutions[0] : JSON.parse(ask("candidates", "--format=json")).candidates;
    await expect.poll(editor.marks, name).toEqual(values.slice(0, digits).map(String));
  }
}

function check(title, cases) {
  test(`the editor agrees with the command line on ${title}`, { skip }, () =>
    site.visit(async (editor) => {
      const all = cases();
      assert.ok(all.length > 0);
      for (const one of all) await compare(editor, ...one);
    }),
  );
}

check("each classic set", () =>
  readdirSync(join(DATA, "classic")).flatMap((name) =>
    spread(
      lines(`classic/${name}`).flatMap((it) => /[.\d]{81,}/.exec(it)?.[0] ?? []),
      SAMPLE,
    ).map((grid) => [name, grid]),
  ),
);

check("files as people save them", () =>
  readdirSync(join(DATA, "files")).map((name) => [name, readFileSync(join(DATA, "files", name))]),
);

check("large puzzles", () =>
  [["qwh/gomes-order18.holes120.txt", "qwh"], ["sudoku/lloyd-16x16_45_0.txt"], ["coloring/myciel3.col"]].map(
    ([path, model]) => [path, readFileSync(join(DATA, "large", path)), model],
  ),
);

for (const [set, name, isQuick] of [
  ["variants/iss", "variant", (it) => it.iss_ms !== null && it.iss_ms < 30],
  ["variants/fpuzzles", "variant", (it) => it.iss_ms !== null && it.iss_ms < 30],
  ["variants/sudokumaker", "variant", (it) => !it.custom_code && it.solution],
  ["pencil/posted", "link", (it) => it.cspuz_seconds !== null && it.cspuz_seconds < 0.1],
  ["pencil/janko", "link", (it) => it.cspuz_seconds !== null && it.cspuz_seconds < 0.1],
]) {
  check(set, () =>
    spread(
      lines(`${set}.jsonl`)
        .map((it) => JSON.parse(it))
        .filter(isQuick),
      3 * SAMPLE,
    ).map((it) => [name, it.input]),
  );
}
