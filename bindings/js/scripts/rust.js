// The Rust half of the build.

import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, dirname, join, resolve } from "node:path";

export const TARGET = "wasm32-unknown-unknown";
const targetFolder = resolve(process.env.CARGO_TARGET_DIR ?? "../../target");

/** @param {string} program @param {string[]} words */
const succeeds = (program, ...words) => spawnSync(program, words, { stdio: "ignore" }).status === 0;

/** The environment of a Rust that builds WebAssembly: the user's own, or else one from conda-forge. */
function toolchain() {
  const libraries = spawnSync("rustc", ["--print", "target-libdir", "--target", TARGET], { encoding: "utf8" });
  if (existsSync(libraries.stdout?.trim() ?? "")) return {};
  const prefix = join(targetFolder, "conda-wasm");
  if (!existsSync(join(prefix, "lib/rustlib", TARGET))) {
    if (succeeds("rustup", "target", "add", TARGET)) return {};
    const packages = ["rust=1.94", `rust-std-${TARGET}=1.94`];
    if (!succeeds("micromamba", "create", "--yes", "--prefix", prefix, "--channel", "conda-forge", ...packages)) {
      throw new Error(`The build needs Rust with its ${TARGET} target: see https://rustup.rs`);
    }
  }
  return {
    PATH: join(prefix, "bin") + delimiter + process.env.PATH,
    CARGO_TARGET_X86_64_UNKNOWN_LINUX_GNU_LINKER: "cc",
  };
}

// A panic's message names its source file, and the builder's folders are nobody's business.
const unnamed = [homedir(), resolve("../..")].map((folder) => `--remap-path-prefix=${folder}=.`);
const env = { ...process.env, ...toolchain(), CARGO_TARGET_DIR: join(targetFolder, "js") };

/** @param {string[]} words */
export function cargo(...words) {
  const flags = JSON.stringify(["-Ctarget-feature=+simd128", ...unnamed]);
  return execFileSync("cargo", ["--locked", `--config=target.${TARGET}.rustflags=${flags}`, ...words], {
    env,
    encoding: "utf8",
    maxBuffer: 1 << 26,
    stdio: ["ignore", "pipe", "inherit"],
  });
}

/** Writes the WebAssembly, and the JavaScript that calls it, into `generated/`. */
export function buildCore() {
  cargo("build", "--release", "--package", "ur-wasm", "--target", TARGET);
  cargo("run", "--package", "ur-bindgen", join(env.CARGO_TARGET_DIR, TARGET, "release/ur_wasm.wasm"), "generated");
}

/** @returns {{ name: string, folder: string }[]} The other people's crates that are in the WebAssembly. */
export function linkedCrates() {
  const tree = cargo(
    "tree",
    "-p",
    "ur-wasm",
    "--target",
    TARGET,
    "--edges",
    "normal,no-proc-macro",
    "--prefix",
    "none",
  );
  const linked = new Set(tree.split("\n").map((line) => line.split(" ", 2).join(" ")));
  /** @type {{ name: string, version: string, source: string | null, manifest_path: string }[]} */
  const crates = JSON.parse(cargo("metadata", "--format-version=1", "--filter-platform", TARGET)).packages;
  return crates
    .filter(({ name, version, source }) => source && linked.has(`${name} v${version}`))
    .map(({ name, version, manifest_path }) => ({ name: `${name} ${version}`, folder: dirname(manifest_path) }));
}

/**
 * Each licence text once, under the parts that have it.
 * @param {{ name: string, folder: string }[]} parts
 */
export function notices(parts) {
  /** @type {Map<string, string[]>} */
  const holders = new Map();
  for (const { name, folder } of parts) {
    for (const file of readdirSync(folder).filter((file) => /^(licen[cs]e|copying|copyright)/i.test(file))) {
      const text = readFileSync(join(folder, file), "utf8").trim();
      holders.set(text, [...(holders.get(text) ?? []), name]);
    }
  }
  const sections = [...holders].map(([text, names]) => ["=".repeat(80), ...names, "", text].join("\n"));
  return `${["This build contains Rust's standard library (MIT OR Apache-2.0) and these.", ...sections].join("\n\n")}\n`;
}
