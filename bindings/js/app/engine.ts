// The engine runs twice: here for what is instant, such as rules and pictures, and in a worker for all that thinks.

import init from "../generated/core.js";
import type { Jobs, Plain, Reply, Request } from "./jobs.js";

const waiting = new Map<number, (reply: Reply) => void>();
let worker: Worker;
let lastId = 0;
let breakdown: string | undefined;

const embedded = (id: string): string => document.getElementById(id)?.textContent ?? "";

export function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  // A plain loop is many times quicker on megabytes than `Uint8Array.from`.
  for (let index = 0; index < binary.length; index++) bytes[index] = binary.charCodeAt(index);
  return bytes;
}

export async function startEngine(): Promise<void> {
  const unpacked = new Blob([fromBase64(embedded("engine"))]).stream().pipeThrough(new DecompressionStream("gzip"));
  const module = await WebAssembly.compile(await new Response(unpacked).arrayBuffer());
  worker = new Worker(URL.createObjectURL(new Blob([embedded("worker")], { type: "text/javascript" })));
  worker.onmessage = ({ data }: MessageEvent<Reply>) => waiting.get(data.id)?.(data);
  worker.onerror = () => {
    breakdown = "the engine has stopped; reload the page";
    for (const [id, settle] of waiting) settle({ id, failure: breakdown });
  };
  worker.postMessage(module);
  await init({ module_or_path: module });
}

export type Answer<Job extends keyof Jobs> = Plain<ReturnType<Jobs[Job]>>;

export async function think<Job extends keyof Jobs>(job: Job, ...values: Parameters<Jobs[Job]>): Promise<Answer<Job>> {
  if (breakdown) throw new Error(breakdown);
  const id = ++lastId;
  const reply = await new Promise<Reply>((settle) => {
    waiting.set(id, settle);
    worker.postMessage({ id, job, values } satisfies Request);
  });
  waiting.delete(id);
  if ("failure" in reply) throw new Error(reply.failure);
  return JSON.parse(reply.json);
}
