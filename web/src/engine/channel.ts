import live from "../../pkg/live_bg.wasm?url";
import tasks from "../../pkg/tasks_bg.wasm?url";
import type { Failure, FromWorker, Modules, Progress, Reply, Subject, ToWorker } from "./protocol";

/** Work that is no longer wanted has this long to end, which is cheaper than a new worker. */
const GRACE_MILLISECONDS = 60;

const compiled: Partial<Record<keyof Modules, Promise<WebAssembly.Module>>> = {};

/** Each module is fetched once, when it is first wanted, and again only if that failed. */
export function load(name: keyof Modules) {
  return (compiled[name] ??= fetch({ live, tasks }[name])
    // Not `compileStreaming`, which fails on a host that does not know the type of the file.
    .then(async (response) => WebAssembly.compile(await response.arrayBuffer()))
    .catch((cause: unknown) => {
      compiled[name] = undefined;
      throw new Error(`the engine could not be loaded: ${messageOf(cause)}`, { cause });
    }));
}

export class EngineError extends Error {
  constructor(readonly failure: Failure) {
    super(failure.message);
  }
}

export interface Options {
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
  file?: Uint8Array;
}

type Pair<Name extends keyof Modules, Kind extends keyof Modules[Name]> = Modules[Name][Kind] &
  [object, unknown];
export type Sent<Name extends keyof Modules, Kind extends keyof Modules[Name]> = Pair<Name, Kind>[0];
type Returned<Name extends keyof Modules, Kind extends keyof Modules[Name]> = Pair<Name, Kind>[1];

/** One worker, which takes requests in turn. It is replaced if it crashes or has to be stopped. */
export class Channel<Name extends keyof Modules> {
  #worker?: Worker;
  #module?: WebAssembly.Module;
  /** The last request, until it is done. */
  #turn?: Promise<unknown>;

  constructor(private readonly name: Name) {}

  ask<Kind extends keyof Modules[Name]>(
    ask: Kind,
    fields: Sent<Name, Kind> & Subject,
    options: Options = {},
  ) {
    const run = () => this.#run(JSON.stringify({ ask, ...fields }), options);
    // An idle worker starts at once, and works while the page is drawn.
    const reply: Promise<unknown> = (this.#turn?.then(run, run) ?? run()).finally(() => {
      if (this.#turn === reply) this.#turn = undefined;
      options.signal?.throwIfAborted();
    });
    this.#turn = reply;
    return reply as Promise<Returned<Name, Kind>>;
  }

  async #run(request: string, { signal, onProgress, file }: Options): Promise<unknown> {
    const [name, module] = [this.name, (this.#module ??= await load(this.name))];
    signal?.throwIfAborted();
    const worker = (this.#worker ??= new Worker(new URL("worker.ts", import.meta.url), { type: "module" }));
    let [timer, stop] = [0, () => {}];
    return new Promise((resolve, reject) => {
      const end = (cause: string) => {
        worker.terminate();
        worker.onmessage = worker.onerror = null;
        this.#worker = undefined;
        reject(
          new EngineError({ kind: "internal", message: `The engine stopped: ${cause}. Nothing is lost.` }),
        );
      };
      stop = () => (timer = window.setTimeout(end, GRACE_MILLISECONDS, "it was asked to"));
      signal?.addEventListener("abort", stop);
      worker.onerror = (event) => end(event.message || "it could not be started");
      worker.onmessage = ({ data }: MessageEvent<FromWorker>) => {
        if ("crash" in data) return end(data.crash);
        if ("progress" in data) return signal?.aborted || onProgress?.(data.progress);
        const reply = JSON.parse(data.reply) as Reply;
        if ("error" in reply) reject(new EngineError(reply.error));
        else resolve(reply.value);
      };
      worker.postMessage({ name, module, request, file } satisfies ToWorker);
    }).finally(() => {
      clearTimeout(timer);
      signal?.removeEventListener("abort", stop);
    });
  }
}

export const wasStopped = (error: unknown) => error instanceof DOMException && error.name === "AbortError";

export const messageOf = (error: unknown) => (error instanceof Error ? error.message : String(error));

/** A message without the lines that quote the model. */
export function gist(message: string): string {
  const [first, ...rest] = message.split("\n");
  const help = rest.flatMap((line) => /^\s*= help: (.*)/.exec(line)?.[1] ?? []);
  return [first.charAt(0).toUpperCase() + first.slice(1), ...help].join("; ");
}
