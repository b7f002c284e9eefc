// Builds the package, its types and the app into dist/.

import { execFileSync } from "node:child_process";
import { copyFileSync, mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";
import { buildCore, linkedCrates, notices } from "./rust.js";

/** @param {string} file */
const read = (file) => readFileSync(file, "utf8");

/** @param {string} entry @param {import("esbuild").BuildOptions} options */
function bundle(entry, options) {
  const { outputFiles } = buildSync({ entryPoints: [entry], bundle: true, target: "es2022", ...options, write: false });
  return outputFiles[0]?.text ?? "";
}

/** @param {string} licences */
function app(licences) {
  /** @param {string} entry */
  const inline = (entry) => bundle(entry, { format: "iife", minify: true });
  const engine = gzipSync(readFileSync("generated/core_bg.wasm"), { level: 9 }).toString("base64");
  const scripts = [
    `<template>${licences.replaceAll("&", "&amp;").replaceAll("<", "&lt;")}</template>`,
    `<script type="text/plain" id="engine">${engine}</script>`,
    `<script type="text/plain" id="worker">${inline("app/worker.ts")}</script>`,
    `<script>${inline("app/main.tsx")}</script>`,
  ];
  return read("app/index.html")
    .replace("<!-- style -->", () => `<style>${bundle("app/style.css", { minify: true, target: "esnext" })}</style>`)
    .replace("<!-- scripts -->", () => scripts.join("\n"));
}

buildCore();
// A name of its own, since TypeScript would take the `.wasm` file for the module that it describes.
copyFileSync("generated/core_bg.wasm", "generated/core.bin");
writeFileSync("generated/core.d.bin.ts", "declare const bytes: Uint8Array<ArrayBuffer>;\nexport default bytes;\n");

rmSync("dist", { recursive: true, force: true });
mkdirSync("dist");
const crates = linkedCrates();
writeFileSync("dist/NOTICES.txt", notices(crates));
writeFileSync(
  "dist/index.js",
  bundle("src/index.ts", { format: "esm", keepNames: true, loader: { ".bin": "binary" } }),
);
execFileSync(process.execPath, ["node_modules/typescript/bin/tsc", "-p", "tsconfig.types.json"], { stdio: "inherit" });
const inApp = [...crates, { name: "preact", folder: "node_modules/preact" }];
writeFileSync("dist/index.html", app(`${read("LICENSE")}\n${notices(inApp)}`));
for (const file of ["dist/index.js", "dist/index.html"]) console.log(`${file}: ${statSync(file).size} bytes`);
