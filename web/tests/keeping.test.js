// The ways in, and all that must not lose a puzzle.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { Editor, expect, start } from "./editor.js";
import { run } from "./program.js";

const site = await start();
after(site.stop);

const SMALL = "use sudoku(size = 4)\n";
const HOSTILE = "</script></svg><img src=x onerror=alert(1)>&amp;'";
const ENDLESS = "use golomb(marks = 30)\n";

/** As the browser sends a paste or a drop. */
const hand = (page, type, name, bytes) =>
  page.evaluate(
    ([type, name, bytes]) => {
      const data = new DataTransfer();
      if (name) data.items.add(new File([new Uint8Array(bytes)], name));
      else data.setData("text/plain", bytes);
      const options = { clipboardData: data, dataTransfer: data, bubbles: true, cancelable: true };
      document.body.dispatchEvent(new (name ? DragEvent : ClipboardEvent)(type, options));
    },
    [type, name, name ? [...bytes] : bytes],
  );

test("links, grids and files are pasted and dropped", () =>
  site.visit(async (editor) => {
    const { page } = editor;
    await hand(page, "paste", "", "https://puzz.link/p?slither/4/3/8cbg6d");
    await editor.has("use slitherlink");
    await hand(
      page,
      "drop",
      "two.txt",
      Buffer.from("\ufeff12..3....14....1\r\n12..............\r\n", "utf16le"),
    );
    await editor.has("3 . . .");
    await editor.button("Open the next").click();
    await editor.says("24 solutions");
    await hand(page, "drop", "five.col", Buffer.from("p edge 3 3\ne 1 2\ne 2 3\ne 1 3\n"));
    await editor.says("The best value is 3");
    await hand(page, "drop", "mistake.puzzle", Buffer.from(`${SMALL}r1c1 == nope\r\n`));
    await expect(page.locator(".cm-lintRange-error")).toHaveText("nope");
    await hand(page, "paste", "", "https://puzz.link/p?unheard/4/3/8cbg6d");
    await expect(page.getByRole("dialog").getByRole("alert")).toContainText("unheard");
    await editor.press("Escape");
    await editor.has("nope");
  }));

test("work survives a reload, another puzzle and another tab", () =>
  site.visit(async (editor) => {
    const { page } = editor;
    await editor.open(`# Title: Mine\n${SMALL}`);
    await editor.says("288 solutions");
    await editor.drag([1, 1]);
    await editor.press("3");
    await editor.has("3 . . .");
    await page.reload();
    await editor.says("72 solutions");

    const other = new Editor(await page.context().newPage());
    await other.goTo(site.address);
    await other.write("r2c2 == 1\n");
    await other.says("24 solutions");
    await editor.write("r2c2 == 2\n");
    await editor.says("24 solutions");

    await editor.button("Gallery").click();
    await expect(page.getByRole("button", { name: /^Mine/ })).toHaveCount(2);
    await editor.button("masyu").click();
    await editor.has("use masyu");
    await page.goBack();
    await editor.has("r2c2 == 2");
  }));

test("the address holds the puzzle, and one of an earlier release still opens", () =>
  site.visit(async (editor) => {
    await editor.goTo(`${site.address}#1.eJxTVgjJLMlJtVJwTkw7vJKrtDhVobg0JT-7VKM4sypVwVbBRJMLAObUC-8`);
    await editor.has("# Title: Café");
    const before = editor.page.url();
    await editor.write("r1c1 == 1\n");
    await expect(editor.page).not.toHaveURL(before);
    const address = editor.page.url();
    await site.visit(async (stranger) => {
      await stranger.goTo(address);
      await stranger.says("72 solutions");
      await stranger.goTo(address.slice(0, -9));
      await expect(stranger.alert).toContainText("cut short");
    });
  }));

test("a puzzle that an earlier release stored still opens", () =>
  site.visit(async (editor) => {
    const stored = `{"id":"1-a","text":"use sudoku(size = 4)\\n#off r1c1 == 1\\n","time":1}`;
    await editor.page.evaluate((stored) => localStorage.setItem("pencilmark.puzzle.1-a", stored), stored);
    const later = new Editor(await editor.page.context().newPage());
    await later.goTo(site.address);
    await later.page.getByRole("checkbox", { name: "Use r1c1 == 1" }).click();
    await later.says("72 solutions");
  }));

test("storage that is full is reported, and the address still has the work", () =>
  site.visit(async (editor) => {
    await editor.open(SMALL);
    await editor.says("288 solutions");
    await editor.page.evaluate(() => {
      for (let len = 1 << 22, key = 0; len > 0; key++) {
        try {
          localStorage.setItem(`${key}`, "x".repeat(len));
        } catch {
          len >>= 1;
        }
      }
    });
    await editor.write("r1c1 == 1 # one that no longer fits\n");
    await expect(editor.alert).toContainText("will not store");
    await editor.says("72 solutions");
    await site.visit(async (stranger) => {
      await stranger.goTo(editor.page.url());
      await stranger.has("no longer fits");
    });
  }));

test("markup in a title, a rule or a link stays text", () =>
  site.visit(async (editor) => {
    const { page } = editor;
    const rule = `## ${HOSTILE}\nrule marked_up(cell) {\n  cell == 1 as "${HOSTILE}"\n  draw text(cell, label = "${HOSTILE}")\n}\n`;
    const text = `# Title: ${HOSTILE}\n# Author: ${HOSTILE}\n${SMALL}${rule}marked_up(r1c1)\n`;
    await editor.open(run(["convert", "--to=sudokupad"], text));
    await expect(page.getByRole("heading", { level: 1 })).toHaveText(HOSTILE);
    await expect(page.locator("#board [data-clue] text")).toHaveText(HOSTILE);
    await editor.tool("marked up");
    await expect(page.getByRole("region", { name: "In hand" })).toContainText(HOSTILE);
    await editor.button("Gallery").click();
    await expect(page.getByRole("list", { name: "Yours" })).toContainText(HOSTILE);
    await editor.press("Escape");
    assert.doesNotMatch(`${await editor.download("SVG")}`, /<img|<\/script/);
    await editor.write(`require false, "${HOSTILE}"`);
    await editor.says(HOSTILE);
    await editor.open(`https://puzz.link/p?${HOSTILE}/2/2/a`);
    await expect(page.getByRole("dialog").getByRole("alert")).toBeVisible();
    await expect(page.locator("img[src=x], #root script")).toHaveCount(0);
  }));

test("a search that never ends is stopped by a click or an edit", () =>
  site.visit(async (editor) => {
    await editor.open(ENDLESS);
    await editor.has("golomb");
    await editor.button("Stop").click();
    await editor.says("Stopped");
    await editor.write("# still here\n");
    await expect(editor.button("Stop")).toBeVisible();
    await editor.write("1 == 2\n");
    await editor.says("No solution");
    assert.equal(await editor.text(), `${ENDLESS}# still here\n1 == 2\n`);
  }));

test("a model that exhausts memory ends only its worker", () =>
  site.visit(async (editor) => {
    await editor.open(SMALL);
    await editor.says("288 solutions");
    await editor.write("var x[250] in 1..1_000_000 # whose candidates take gigabytes");
    await editor.says("ran out of memory");
    await editor.page.reload();
    await editor.says("ran out of memory");
    await editor.write("");
    await editor.press("Control+Shift+k");
    await editor.says("288 solutions");
  }));
