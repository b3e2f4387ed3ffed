// Compiles `bindings/wasm` into `pkg/`. With PROFILE=dev that is far sooner done, and far slower to run.

import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const TARGET = "wasm32-unknown-unknown";
const web = fileURLToPath(new URL(".", import.meta.url));
const profile = process.env.PROFILE ?? "web";

/** @type {(program: string, ...words: string[]) => string} */
const run = (program, ...words) =>
  execFileSync(program, words, {
    cwd: join(web, "../bindings/wasm"),
    encoding: "utf8",
    stdio: ["ignore", "pipe", "inherit"],
  }).trim();

if (!existsSync(run("rustc", "--print", "target-libdir", "--target", TARGET))) {
  run("rustup", "target", "add", TARGET);
}
run("cargo", "build", "--locked", "--profile", profile, "--target", TARGET);

/** @type {{target_directory: string}} */
const { target_directory: built } = JSON.parse(run("cargo", "metadata", "--no-deps", "--format-version=1"));
const folder = join(built, TARGET, profile === "dev" ? "debug" : profile);
const modules = ["live", "tasks"].map((name) => join(folder, `${name}.wasm`));
const hurry = profile === "dev" ? ["--config=profile.dev.opt-level=0"] : [];
run(
  "cargo",
  "run",
  "--locked",
  ...hurry,
  "--package=pencilmark-wasm-glue",
  "--",
  join(web, "pkg"),
  ...modules,
);
