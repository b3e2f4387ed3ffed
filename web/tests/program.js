import { spawnSync } from "node:child_process";
import { join, resolve } from "node:path";

import { ROOT } from "./editor.js";

export const PENCILMARK = resolve(process.env.PENCILMARK ?? join(ROOT, "target/debug/pencilmark"));

/** What the command line prints. An exit code of 1 is an answer too. */
export function run(words, input = "") {
  const { status, stdout, stderr, error } = spawnSync(PENCILMARK, words, {
    input,
    encoding: "utf8",
    maxBuffer: 1 << 26,
  });
  if (status !== 0 && status !== 1) throw error ?? new Error(stderr);
  return stdout;
}
