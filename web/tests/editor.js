// Serves `dist` on loopback, and drives it in Chromium as a person would.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

import { chromium, expect as quickly } from "@playwright/test";
import { preview } from "vite";

/** An engine that is built for tests is slow, and so may the machine be. */
const timeout = 1000 * Number(process.env.PATIENCE ?? 60);
export const expect = quickly.configure({ timeout });
export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const DESKTOP = { viewport: { width: 1440, height: 900 } };
export const TABLET = { viewport: { width: 820, height: 1180 }, hasTouch: true, isMobile: true };

export function launch() {
  const onPath = (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, "chromium"));
  return chromium.launch({ executablePath: process.env.CHROMIUM ?? onPath.find(existsSync) });
}

/** @typedef {import("@playwright/test").Page} Page */

export async function start() {
  // In a folder, as on many static hosts.
  const options = { root: join(ROOT, "web"), base: "/puzzles/", preview: { host: "127.0.0.1", port: 0 } };
  const [server, browser] = await Promise.all([preview(options), launch()]);
  const address = server.resolvedUrls?.local[0] ?? "";
  return {
    address,
    browser,
    stop: () => Promise.all([browser.close(), server.close()]),
    /**
     * A first visit. It fails if a page throws, logs an error, opens a dialog or asks another host.
     * @param {(editor: Editor) => Promise<void>} use
     * @param {import("@playwright/test").BrowserContextOptions} device
     */
    async visit(use, device = DESKTOP) {
      const context = await browser.newContext(device);
      context.setDefaultTimeout(timeout);
      /** @type {string[]} */
      const faults = [];
      context.on("console", (message) => message.type() === "error" && faults.push(message.text()));
      context.on("weberror", (error) => faults.push(`${error.error()}`));
      context.on("dialog", (dialog) => faults.push(dialog.type()) && dialog.accept());
      context.on(
        "request",
        (it) => /^(data|blob):/.test(it.url()) || it.url().startsWith(address) || faults.push(it.url()),
      );
      try {
        const editor = new Editor(await context.newPage());
        await editor.goTo(address);
        await use(editor);
      } finally {
        await context.close();
      }
      assert.deepEqual(faults, []);
    },
  };
}

export class Editor {
  /** @param {Page} page */
  constructor(page) {
    this.page = page;
    this.status = page.locator(".status [role=status]");
    this.alert = page.getByRole("alert");
  }

  /** @param {string} address */
  async goTo(address) {
    await this.page.goto(address);
    await this.page.locator("#board, .paper .others").last().waitFor({ state: "attached" });
  }

  /** @param {string | RegExp} name */
  button = (name) => this.page.getByRole("button", { name, exact: true });
  /** @param {string} name */
  tab = (name) => this.page.getByRole("tab", { name }).click();
  /** @param {string} name */
  tool = (name) => this.page.getByRole("radio", { name, exact: true }).click();
  /** @param {string | RegExp} words */
  says = (words) => expect(this.status).toContainText(words);
  /** @param {string} keys With spaces between them. */
  press = async (keys) => {
    for (const key of keys.split(" ")) await this.page.keyboard.press(key);
  };

  /** The model file, as it is downloaded. */
  text = async () => (await this.download("Model")).toString();
  /** @param {string} part Of the lines that the pane has in view. */
  has = (part) => expect(this.page.locator(".cm-content")).toContainText(part, { useInnerText: true });
  /** @param {string} part */
  lacks = (part) => expect(this.page.locator(".cm-content")).not.toContainText(part, { useInnerText: true });

  /** @param {string} name */
  async download(name) {
    const [file] = await Promise.all([this.page.waitForEvent("download"), this.button(name).click()]);
    return Buffer.concat(await (await file.createReadStream()).toArray());
  }

  /** @param {string} name */
  async link(name) {
    await this.button(name).click();
    const link = await this.page.getByRole("textbox", { name: "Link", exact: true }).inputValue();
    await this.press("Escape");
    return link;
  }

  /** @param {string} kind */
  async create(kind) {
    await this.button("New").click();
    await this.button(kind).click();
    await this.has(`use ${kind.replaceAll(" ", "_")}`);
    await expect(this.page.locator("#board")).toBeVisible();
  }

  /** @type {(rows: number, columns: number) => Promise<void>} */
  async resize(rows, columns) {
    await this.tab("Details");
    await this.page.getByLabel("Rows", { exact: true }).fill(`${rows}`);
    await this.page.getByLabel("Columns", { exact: true }).fill(`${columns}`);
    await this.button("Resize").click();
    await expect(this.page.locator("#board")).toHaveAttribute("aria-label", `Board, ${rows} by ${columns}`);
  }

  /** Through the dialog. @param {string} text */
  async open(text) {
    await this.button("Open").click();
    await this.page.getByLabel("Link, grid or model").fill(text);
    await this.page.getByRole("dialog").getByRole("button", { name: "Open", exact: true }).click();
    await expect(this.page.getByLabel("Opening")).toHaveCount(0);
  }

  /** Adds it at the end of the text pane. @param {string} text */
  async write(text) {
    await this.page.getByRole("textbox", { name: "Model text" }).click();
    await this.press("Control+End");
    await this.page.keyboard.insertText(text);
  }

  /** On the screen. A cell's centre is its row and its column, so 1.5 is a side. @param {number[]} place */
  point(place) {
    return this.page.locator("#board").evaluate((board, [row, column]) => {
      const matrix = /** @type {SVGGElement} */ (board.querySelector(".overlay")).getScreenCTM();
      const { x, y } = new DOMPoint(column - 0.5, row - 0.5).matrixTransform(matrix ?? undefined);
      return { x, y };
    }, place);
  }

  /** One place is a click. @param {number[][]} places */
  async drag(...places) {
    for (const [at, place] of places.entries()) {
      const { x, y } = await this.point(place);
      await this.page.mouse.move(x, y, { steps: at === 0 ? 1 : 3 });
      if (at === 0) await this.page.mouse.down();
    }
    await this.page.mouse.up();
  }

  /** For each cell, its digit or its candidates. */
  marks = () =>
    this.page.$$eval("#cells > g", (cells) =>
      cells.map((cell) =>
        [...cell.querySelectorAll("text")]
          .flatMap((it) => (it.x.baseVal.length > 1 ? [...it.textContent] : it.textContent))
          .join(","),
      ),
    );
}
