// The thread that thinks, so that the page never waits. Its first message is the compiled WebAssembly.

import { initSync } from "../generated/core.js";
import { jobs, type Reply, type Request } from "./jobs.js";

function answer({ id, job, values }: Request): Reply {
  try {
    return { id, json: JSON.stringify(Reflect.apply(jobs[job], undefined, values)) };
  } catch (error) {
    return { id, failure: error instanceof Error ? error.message : String(error) };
  }
}

self.onmessage = ({ data }: MessageEvent<WebAssembly.Module | Request>): void => {
  if (data instanceof WebAssembly.Module) initSync({ module: data });
  else postMessage(answer(data));
};
