// Setting puzzles with the mouse, the keyboard and a finger. PENCILMARK names the program.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { expect, start, TABLET } from "./editor.js";
import { run } from "./program.js";

const site = await start();
after(site.stop);

test("a variant is set from an empty grid to a SudokuPad link", () =>
  site.visit(async (editor) => {
    const { page } = editor;
    await editor.says("One solution");
    await editor.create("sudoku");
    await editor.resize(6, 6);
    await editor.write("# my own note\n");
    await editor.tool("thermo");
    await editor.drag([1, 1], [1, 3], [2, 2], [3, 2], [2, 2]);
    await editor.has("thermo(r1c1, r1c2, r1c3, r2c2)");
    await editor.tool("cage");
    await editor.drag([5, 5], [5, 6], [6, 6]);
    await editor.press("1 2");
    await editor.has("cage(12, r5c5, r5c6, r6c6)");
    await editor.tool("arrow");
    await editor.drag([4, 1], [6, 1]);
    await editor.tool("black dot");
    await editor.drag([3, 4.4]);
    await editor.tool("quadruple");
    await editor.drag([3.5, 2.5]);
    await editor.press("3 4");
    await editor.has("quadruple(r3c2, 3, 4)");
    await editor.tool("sandwich");
    await editor.drag([7, 4]);
    await editor.press("0");
    await editor.tool("little killer");
    await editor.drag([0, 4], [1, 5]);
    await editor.press("7");
    await editor.has("little_killer(7, r1c5, [1, 1])");
    await editor.tool("type");
    await editor.drag([6, 3]);
    await editor.press("6");
    await editor.has(". . 6 . . .");

    let text = await editor.text();
    for (const line of [
      "# my own note",
      "arrow(r4c1, r5c1, r6c1)",
      "black_dot(r3c4, r3c5)",
      "sandwich(0, reverse(columns[4]))",
    ]) {
      assert.ok(text.includes(`${line}\n`), text);
    }
    await editor.says(new RegExp(`^${Number(run(["count"], text)).toLocaleString("en")} solutions`));
    const { candidates } = JSON.parse(run(["candidates", "--format=json"], text));
    await expect.poll(editor.marks).toEqual(candidates.map(String));

    await editor.tab("Solve");
    for (let round = 0; !(await editor.status.innerText()).includes("One solution"); round++) {
      assert.ok(round < 9);
      await editor.button("Suggest clues").click();
      await page.getByRole("list", { name: "Suggestions" }).getByRole("button").first().click();
      await expect(page.getByRole("list", { name: "Suggestions" })).toHaveCount(0);
      await expect(editor.status).toHaveAttribute("aria-busy", "false");
    }
    await editor.tab("Details");
    await page.getByLabel("Title").fill("First light");
    await page.getByLabel("Author").fill("Ann");
    await editor.has("# Author: Ann");
    text = await editor.text();
    const link = await editor.link("SudokuPad");
    assert.equal(link, run(["convert", "--to=sudokupad"], text).trim());
    assert.equal(run(["check", "--format=line"], link).trim(), "unique");
    assert.match(`${await editor.download("SVG")}`, /^<svg[^]*First light/);
    assert.equal(`${(await editor.download("PNG")).subarray(1, 4)}`, "PNG");
  }));

test("a clue is selected, changed, disabled and deleted, and each is undone", () =>
  site.visit(async (editor) => {
    const text = "use sudoku(size = 4)\nuse variants\ncage(3, r1c1, r1c2) # low\nwhite_dot(r1c2, r2c2)\n";
    await editor.open(text);
    await editor.says("12 solutions");
    await editor.tool("select");
    await editor.drag([1.5, 2]);
    await expect(editor.page.locator(".cm-selected-clue")).toHaveText("white_dot(r1c2, r2c2)");
    await editor.page.getByLabel("difference").fill("2");
    await editor.button("Disable").click();
    await editor.has("#off white_dot(r1c2, r2c2, difference = 2)");
    await editor.says("48 solutions");
    await editor.drag([1, 1]);
    await editor.button("Cells").click();
    await editor.drag([2, 1]);
    await editor.has("cage(3, r1c1, r1c2, r2c1) # low");
    await editor.says("No solution");
    await editor.press("Delete");
    await editor.says("288 solutions");
    await editor.press("Control+z Control+z Control+z Control+z");
    await editor.says("12 solutions");
    assert.equal(await editor.text(), text);
    await editor.button("Redo").click();
    await editor.has("difference = 2");

    await editor.tab("Global rules");
    await editor.page.getByRole("switch", { name: "anti king" }).click();
    await editor.says("No solution");
    await editor.page.getByRole("switch", { name: "anti king" }).click();
    await editor.lacks("anti_king");
  }));

test("the text redraws the board, completes names, marks mistakes and brings new tools", () =>
  site.visit(async (editor) => {
    const { page } = editor;
    await editor.open("use sudoku(size = 4)\nuse variants\n");
    await editor.says("288 solutions");
    await editor.tool("thermo");
    await editor.write("");
    await page.keyboard.type("whis");
    await page.getByRole("option", { name: /^whisper/ }).click();
    await page.keyboard.type("(r1c1, r9c2)");
    await expect(page.locator(".cm-lintRange-error")).toHaveText("r9c2");
    await editor.says("does not load");
    await editor.press("Backspace Backspace Backspace Backspace 1 c 2 )");
    await expect(page.locator("#board [data-clue]")).toHaveCount(1);
    await editor.write("\nrule ends_equal(cells...) { cells[1] == cells[len(cells)] }\n");
    await editor.tool("ends equal");
    await editor.drag([1, 1], [2, 2], [2, 3]);
    await editor.has("ends_equal(r1c1, r2c2, r2c3)");
    await expect(page.locator("#board .unseen")).toHaveText("ends_equal");
    await editor.says(`${Number(run(["count"], await editor.text()))} solutions`);
  }));

test("clashes and spare clues are named, and the tools answer on demand", () =>
  site.visit(async (editor) => {
    const { page } = editor;
    await editor.open(
      "use sudoku(size = 4)\nuse variants\nthermo(r1c1, r1c2, r1c3, r1c4)\ncage(3, r1c1, r1c2)\n",
    );
    await page.getByRole("switch", { name: "Spare clues" }).click();
    await editor.says("1 spare clue");
    await expect(page.getByRole("listitem").filter({ hasText: "spare" })).toContainText("cage(3");
    await expect(page.locator("#board .spare").first()).toBeAttached();
    await editor.drag([2, 1]);
    await editor.press("2");
    await editor.says("2 clues clash");
    await expect(page.getByRole("region", { name: "Clues that clash" })).toContainText("r2c1 == 2");
    await expect(page.locator(".clashing")).toHaveCount(2);
    await editor.press("Backspace");

    await editor.tab("Solve");
    await editor.button("Generate").click();
    await editor.says("One solution");
    await editor.button("Minimize").click();
    await editor.lacks("cage");
    await editor.says("0 spare clues");
    const text = await editor.text();
    await editor.button("Rating").click();
    await expect(page.locator("output")).toContainText(
      JSON.parse(run(["rate", "--format=json"], text)).difficulty,
    );
    const { steps } = JSON.parse(run(["explain", "--format=json"], text));
    await editor.button("Steps").click();
    await editor.button("Next step").click();
    await editor.button("Next step").click();
    await editor.button("Previous step").click();
    await expect(page.locator(".caption")).toHaveText(steps[0].text.replaceAll("`", ""));
    await expect(page.locator("#cells :is(.involved, .target)").first()).toBeAttached();
    await editor.button("Close the steps").click();
    await page.getByRole("switch", { name: "Candidates" }).click();
    await expect.poll(editor.marks).toContain("");
    await editor.button("Solution").click();
    await expect.poll(editor.marks).toEqual([...run(["solve", "--format=line"], text).trim()]);
  }));

test("the keyboard alone sets a puzzle", () =>
  site.visit(async (editor) => {
    const { page } = editor;
    await editor.says("One solution");
    await editor.press("Tab Enter");
    await expect(editor.button("sudoku")).toBeFocused();
    await editor.press("Enter");
    await editor.lacks("thermo");
    const find = async (name) => {
      await page.getByRole("radio", { name, exact: true }).waitFor();
      await editor.press("/");
      await page.keyboard.type(`${name}\n`);
    };
    await find("thermo");
    await editor.press("Shift+ArrowRight Shift+ArrowDown ArrowRight ArrowDown Space Enter");
    await editor.has("thermo(r1c1, r1c2, r2c2, r3c3)");
    await find("x mark");
    await editor.press("Shift+ArrowDown");
    await editor.has("x_mark(r3c3, r4c3)");
    await find("sandwich");
    await editor.press("ArrowLeft ArrowLeft ArrowLeft Space 1 7");
    await editor.has("sandwich(17, rows[4])");
    await editor.press("ArrowRight Escape 9");
    await editor.has("9 . . . . . . . .");
    await find("select");
    await editor.press("ArrowUp ArrowUp ArrowUp Space Delete");
    await editor.lacks("thermo");
  }));

test("a Slitherlink is set on a tablet, and opens from its link", () =>
  site.visit(async (editor) => {
    await editor.create("slitherlink");
    await editor.resize(3, 4);
    for (const [row, column, key] of [
      [1, 1, 3],
      [1, 3, 2],
      [1, 4, 0],
      [2, 2, 1],
      [3, 2, 1],
      [3, 4, 3],
    ]) {
      const { x, y } = await editor.point([row, column]);
      await editor.page.touchscreen.tap(x, y);
      await editor.button(`${key}`).tap();
    }
    await editor.says("One solution");
    assert.equal(await editor.link("puzz.link"), "https://puzz.link/p?slither/4/3/825bg6d");
    await expect(editor.page.locator('#board path[stroke="#1d5fbf"]')).toHaveCount(16);
    assert.ok(await editor.page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
  }, TABLET));

test("pearls, shading, rooms and jigsaws are drawn", () =>
  site.visit(async (editor) => {
    await editor.create("masyu");
    await editor.tool("b");
    await editor.drag([1, 1]);
    await editor.tool("w");
    await editor.drag([1, 3], [1, 4]);
    await editor.drag([1, 4]);
    await editor.has("b . w . .");

    await editor.create("yajilin");
    await editor.drag([1, 1]);
    await editor.press("2 v");
    await editor.has("2v");

    await editor.create("kakuro");
    await editor.drag([2, 2]);
    await editor.press("1 2 \\ 7");
    await editor.has("12\\7");

    await editor.create("heyawake");
    await editor.resize(3, 3);
    await editor.tool("new room");
    await editor.drag([1, 2], [3, 2]);
    await editor.tool("extend room");
    await editor.drag([3, 1], [3, 2]);
    await editor.has("A A C");
    await editor.tool("shaded");
    await editor.drag([1, 1]);
    await editor.has("1 . .");
    await editor.says(`${Number(run(["count"], await editor.text()))} solutions`);

    await editor.open("use sudoku(size = 4)\n");
    await editor.tool("extend region");
    await editor.drag([1, 2], [1, 3]);
    await editor.says(/Not finished.*has 5 cells, but needs 4/);
    await editor.drag([2, 3], [2, 2]);
    await editor.has("A B B B");
    await editor.says(`${Number(run(["count"], await editor.text()))} solutions`);
  }));
