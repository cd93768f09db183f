// The vectors, the corpus and the upload cases, by each way of loading the package and in each runtime.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { resolve } from "node:path";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";

import { build } from "esbuild";
import { Miniflare } from "miniflare";

import { accepts, CASES } from "./cases.js";
import { jar } from "./files.js";
import { data, launchChromium, program, readJson, samples, shared } from "./support.js";
import { run } from "./vectors.js";

const require = createRequire(import.meta.url);
const ENTRIES = ["mime-sniff", "mime-sniff/identify", "mime-sniff/audit", "mime-sniff/upload"];

const vectors = (name) => readJson(shared("wpt", `${name}.json`)).filter((entry) => typeof entry !== "string");
const fontOff = vectors("mime-groups").flatMap(({ input }, index) => (input.includes("font-off") ? [index] : []));
const WPT = {
  "mime-types": { count: 74, failures: [] },
  "generated-mime-types": { count: 881, failures: [] },
  // The standard has since corrected this essence to `font-otf`.
  "mime-groups": { count: 146, failures: fontOff },
  // These two end right after `webm`, where the standard wants one more byte.
  "unknown-mime-types": { count: 79, failures: [23, 24] },
  "x-content-type-options": { count: 15, failures: [] },
};

const MEDIA = {
  "flac.flac": "application/octet-stream",
  "mp3-raw.mp3": "audio/mpeg",
  "mp3-with-id3.mp3": "audio/mpeg",
  "mp4.mp4": "video/mp4",
  "ogg.ogg": "application/ogg",
  "wav.wav": "audio/wave",
  "webm.webm": "video/webm",
};
const media = Object.entries(MEDIA).map(([file, standard]) => ({ path: shared("wpt", file), standard }));
const files = [...samples(), ...media];
const formats = program(["identify", "--json", ...files.map(({ path }) => path)]);

const cases = {
  ...Object.fromEntries(Object.keys(WPT).map((name) => [name, vectors(name)])),
  files: files.map(({ path, standard }, at) => ({
    hex: readFileSync(path, "hex"),
    standard,
    format: formats[at].type,
  })),
  uploads: CASES.map((it) => ({ ...it, hex: readFileSync(it.path, "hex"), decision: accepts(it) })),
};
const expected = {
  ...WPT,
  files: { count: files.length, failures: [] },
  uploads: { count: CASES.length, failures: [] },
};

const browser = await launchChromium();
after(() => browser.close());

test("import", async () => {
  const entries = await Promise.all(ENTRIES.map((entry) => import(entry)));
  assert.deepEqual(await run(Object.assign({}, ...entries), cases), expected);
});

test("require", async () => {
  assert.deepEqual(await run(Object.assign({}, ...ENTRIES.map((entry) => require(entry))), cases), expected);
});

test("a bundle made with no configuration, in a browser", async () => {
  const contents = [...ENTRIES, "./test/vectors.js"].map((entry) => `export * from "${entry}";`).join("");
  const stdin = { contents, resolveDir: process.cwd() };
  const { outputFiles } = await build({ stdin, bundle: true, globalName: "bundled", write: false });
  const page = await browser.newPage();
  await page.addScriptTag({ content: outputFiles[0].text });
  assert.deepEqual(
    await page.evaluate((json) => globalThis.bundled.run(globalThis.bundled, JSON.parse(json)), JSON.stringify(cases)),
    expected,
  );
});

test("modules in a browser, with no bundler", async () => {
  const page = await browser.newPage();
  await page.route("**", (route) => {
    const { pathname } = new URL(route.request().url());
    return route.fulfill(pathname === "/" ? { contentType: "text/html", body: "" } : { path: resolve(`.${pathname}`) });
  });
  await page.goto("http://localhost/");
  const results = await page.evaluate(async (json) => {
    const load = (name) => import(`/node_modules/mime-sniff/dist/esm/${name}.js`);
    const entries = await Promise.all(["index", "identify", "audit", "upload"].map(load));
    return (await import("/test/vectors.js")).run(Object.assign({}, ...entries), JSON.parse(json));
  }, JSON.stringify(cases));
  assert.deepEqual(results, expected);
});

for (const command of ["deno run --allow-read --allow-write --allow-env --allow-sys", "bun --no-install"]) {
  const [runtime, ...args] = command.split(" ");
  test(`${runtime}, with its own kinds of file`, () => {
    writeFileSync("cases.json", JSON.stringify(cases));
    writeFileSync("large.jar", jar(3_000_000));
    const env = { ...process.env, DENO_NO_UPDATE_CHECK: "1", DENO_DIR: resolve("deno"), DO_NOT_TRACK: "1" };
    const printed = execFileSync(runtime, [...args, "test/deno-and-bun.js"], { env, encoding: "utf8" });
    assert.deepEqual(JSON.parse(printed), expected);
  });
}

// At this date, and in a lazy import, workerd refuses to compile WebAssembly from bytes.
test("workerd, with an old compatibility date and lazy imports", async (context) => {
  // As Wrangler bundles: by this condition, with each `.wasm` file left as a module.
  const { outputFiles } = await build({
    entryPoints: ["test/worker.js"],
    bundle: true,
    format: "esm",
    conditions: ["workerd"],
    loader: { ".wasm": "copy" },
    outdir: "worker",
    write: false,
  });
  const modules = outputFiles
    .map(({ path, contents }) => ({ path, contents, type: path.endsWith(".js") ? "ESModule" : "CompiledWasm" }))
    .sort((a, b) => b.type.localeCompare(a.type));
  // Without `cf: false`, Miniflare asks Cloudflare for a request's properties.
  const worker = new Miniflare({ modules, compatibilityDate: "2023-01-01", cf: false });
  context.after(() => worker.dispose());
  const post = (path, body) => worker.dispatchFetch(`http://localhost${path}`, { method: "POST", body });

  assert.deepEqual(await (await post("/cases", JSON.stringify(cases))).json(), expected);
  assert.equal(await (await post("/profile", "fLaC\0\0\0\x22")).text(), "audio/flac");
  const bytes = jar(3_000_000);
  const echoed = await post("/upload", bytes);
  assert.equal(echoed.headers.get("Content-Disposition"), 'inline; filename="a.jar"');
  assert(bytes.equals(Buffer.from(await echoed.arrayBuffer())));
  assert.match(await (await post("/upload", jar(64 << 20))).text(), /the limit of 67108864 bytes/);
});

test("the main entry is under 25 KB gzipped", () => {
  for (const path of [new URL(import.meta.resolve("mime-sniff")), require.resolve("mime-sniff")]) {
    const { length } = gzipSync(readFileSync(path));
    assert(length < 25_000, `${path} takes ${length} bytes`);
  }
});

test("the upload entry is at most 388 KB gzipped", () => {
  const scripts = ["shared.js", "upload.js"].map((name) => new URL(name, import.meta.resolve("mime-sniff/upload")));
  const { length } = gzipSync(Buffer.concat(scripts.map((script) => readFileSync(script))));
  assert(length <= 388_000, `it takes ${length} bytes`);
});

test("the package has the crate's version, and no dependencies or scripts", () => {
  const manifest = require("mime-sniff/package.json");
  assert.equal(manifest.version, /^version = "(.*)"/m.exec(readFileSync(data("../../Cargo.toml"), "utf8"))[1]);
  assert.deepEqual(
    Object.keys(manifest).filter((key) => /^(scripts|(peer|optional)?dependencies)$/i.test(key)),
    [],
  );
});
