import * as live from "../../pkg/live.js";
import * as tasks from "../../pkg/tasks.js";
import type { FromWorker, ToWorker } from "./protocol";

const MILLISECONDS_PER_REPORT = 100;

const post = (message: FromWorker) => postMessage(message);
let reported = 0;

function report(done: number, total: number | undefined, unit: string) {
  if (performance.now() - reported < MILLISECONDS_PER_REPORT) return;
  reported = performance.now();
  post({ progress: { done, total, unit } });
}

onmessage = ({ data: { name, module, request, file } }: MessageEvent<ToWorker>) => {
  try {
    const engine = { live, tasks }[name];
    engine.initSync({ module });
    engine.listen(report);
    reported = performance.now();
    post({ reply: engine.ask(request, file ?? new Uint8Array()) });
  } catch (error) {
    // A panic is thrown with its message, so a bare trap is a failed allocation.
    post({ crash: error instanceof WebAssembly.RuntimeError ? "it ran out of memory" : String(error) });
  }
};
