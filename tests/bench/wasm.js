// Times the JavaScript package beside native AVX2, turn about, on the same decisions: `node wasm.js NATIVE_PROGRAM`.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { Bot } from "../../bindings/js/dist/index.js";

// Each round has new decisions, since a network remembers its latest values.
const SEEDS = [1, 2, 3, 4, 5];
const DECISIONS_A_ROUND = { network: 2000, "expectimax:8": 100 };

for (const [name, count] of Object.entries(DECISIONS_A_ROUND)) {
  const bot = new Bot(name);
  let [own, theirs, simd] = [0, 0, ""];
  for (const seed of SEEDS) {
    const env = { ...process.env, UR_SIMD: "avx2" };
    const native = JSON.parse(execFileSync(process.argv[2], [name, seed, count], { env }));
    const start = performance.now();
    const values = native.decisions.map(([position, roll]) => bot.analyse(position, roll)[0].value);
    [own, theirs, simd] = [own + performance.now() - start, theirs + 1000 * native.seconds, native.simd];
    assert.deepEqual(values, native.values);
  }
  const each = (total) => `${(total / count / SEEDS.length).toFixed(2)} ms`;
  const times = `${each(own)} in Node ${process.versions.node}, ${each(theirs)} with ${simd}`;
  console.log(`${name}: ${times}: ${(own / theirs).toFixed(1)} times, and the same values`);
}
