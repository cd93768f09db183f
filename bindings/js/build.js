// Makes dist/, once `build` has installed the tools. It uses no shell, so that paths mean the same on every system.

import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { deflateRawSync } from "node:zlib";

import { build } from "esbuild";

import { toDifferences } from "./src/differences.js";
import { convert } from "./src/lzma.js";

/**
 * @param {string} program
 * @param {string[]} args
 * @param {Record<string, string>} [env]
 */
function run(program, args, env) {
  execFileSync(program, args, { stdio: "inherit", env: { ...process.env, ...env } });
}

/**
 * Writes a module as a `.wasm` file, and gives its bytes.
 * @param {string} name
 * @param {{ cargo: string[], rustc: string[], wasmOpt: string[] }} flags
 */
function compile(name, { cargo, rustc, wasmOpt }) {
  // Paths of the machine that builds are kept out of the package.
  const hidden = [resolve("../.."), join(process.env.CARGO_HOME ?? join(homedir(), ".cargo"), "registry", "src")];
  const rustFlags = ["-Ctarget-feature=+simd128", ...hidden.map((path) => `--remap-path-prefix=${path}=.`), ...rustc];
  run("cargo", ["build", "--release", ...cargo], { CARGO_ENCODED_RUSTFLAGS: rustFlags.join("\x1F") });

  const built = `${process.env.CARGO_TARGET_DIR}/wasm32-unknown-unknown/release/mime_sniff_js.wasm`;
  const features = ["simd", "bulk-memory", "sign-ext", "nontrapping-float-to-int"].map((it) => `--enable-${it}`);
  const options = [...features, ...wasmOpt, "--strip-producers", "--strip-target-features"];
  run(process.execPath, ["node_modules/binaryen/bin/wasm-opt", built, ...options, "-o", `dist/wasm/${name}.wasm`]);
  return readFileSync(`dist/wasm/${name}.wasm`);
}

/**
 * Writes what a script imports as `#wasm/NAME`.
 * @param {string} name
 * @param {unknown} value
 */
function embed(name, value) {
  writeFileSync(`dist/wasm/${name}.json`, JSON.stringify(value));
}

rmSync("dist", { recursive: true, force: true });
mkdirSync("dist/wasm", { recursive: true });

// src/host.js pauses a call while it waits for a read, for which it needs Asyncify and the stack pointer. Binaryen's
// memory packing cuts the tables at each run of zeros, and the pieces compress worse than the whole. Unrolled loops
// would add size too.
const full = compile("full", {
  cargo: ["--features=full"],
  rustc: [
    "-Clink-arg=--export=__stack_pointer",
    "-Cllvm-args=-unroll-runtime=false",
    "-Cllvm-args=-unroll-threshold=0",
  ],
  wasmOpt: ["--asyncify", "-O1", "--skip-pass=memory-packing"],
});

// These flags keep the main entry under 25 KB gzipped, for about a tenth of its speed.
const SMALL = {
  rustc: [
    "-Clink-arg=-zstack-size=65536",
    ...["-inline-threshold=60", "-unroll-runtime=false", "-vectorize-loops=false"].map((it) => `-Cllvm-args=${it}`),
  ],
  wasmOpt: ["-Os", "--one-caller-inline-max-function-size=30"],
};
const FOR_SIZE = '--config=profile.release.opt-level="s"';
const small = compile("small", { ...SMALL, cargo: [FOR_SIZE] });
// With the same flags for rustc, the crate is not built again.
const unpack = compile("unpack", { ...SMALL, cargo: ["--features=unpack", FOR_SIZE] });
const pack = compile("pack", { ...SMALL, cargo: ["--features=pack", FOR_SIZE], wasmOpt: [] });
const profiles = compile("profiles", { cargo: ["--features=profiles"], rustc: [], wasmOpt: [] });

// Base64 would hide a module's repeats from gzip, and be a quarter larger than hex after that. Packed bytes have none.
for (const [name, module] of Object.entries({ small, unpack, profiles })) embed(name, module.toString("hex"));
const { bytes, blocks } = toDifferences(full, (block) => deflateRawSync(block).length);
const packed = convert(pack.toString("hex"), Buffer.from(bytes).toString("latin1"), (rust) => rust.pack());
embed("packed", { length: full.length, blocks, base64: Buffer.from(packed).toString("base64") });

/** @type {Record<string, import("esbuild").BuildOptions>} */
const TARGETS = {
  // These carry the WebAssembly inside, so that no loader or bundler has to find another kind of file.
  esm: { format: "esm" },
  cjs: { format: "cjs" },
  // workerd takes WebAssembly only as an import, and the files that it offers are in memory.
  workerd: {
    format: "esm",
    conditions: ["workerd"],
    loader: { ".wasm": "copy" },
    assetNames: "[name]",
    define: { "globalThis.process": "undefined" },
  },
};

run(process.execPath, ["node_modules/typescript/bin/tsc", "--project", "src", "--outDir", "dist/types"]);
for (const [name, target] of Object.entries(TARGETS)) {
  const options = /** @type {const} */ ({ bundle: true, platform: "node", target: "es2022", outdir: `dist/${name}` });
  const entryPoints = ["shared", "upload", "identify", "audit", "profiles"].map((entry) => `src/${entry}.js`);
  await build({ ...options, ...target, entryPoints, external: ["./shared.js"] });
  await build({ ...options, ...target, entryPoints: ["src/index.js"], minify: true });
  cpSync("dist/types", options.outdir, { recursive: true });
}
writeFileSync("dist/cjs/package.json", '{ "type": "commonjs" }\n');
