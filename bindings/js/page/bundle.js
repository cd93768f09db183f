// node bundle.js PROGRAM FOLDER: writes the page's files, with the tables that the program lists.

import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";

import { build } from "esbuild";
import { audit } from "mime-sniff/audit";

import { formatSignatures, rowSignatures } from "./signatures.js";

const [program, outdir] = process.argv.slice(2);

/**
 * @param {string} profile
 * @param {...string} filters
 */
function list(profile, ...filters) {
  const options = /** @type {const} */ ({ encoding: "utf8", maxBuffer: Infinity });
  return JSON.parse(execFileSync(program, ["tables", "list", "--json", "--profile", profile, ...filters], options));
}

/**
 * Drops what the page does not use, which is most of the listing, and adds the bytes to search.
 * @param {any[]} records
 * @param {string[]} keys
 * @param {(record: any) => unknown} signaturesOf
 */
function pick(records, keys, signaturesOf) {
  return records.map((record) => {
    const missing = keys.find((key) => !(key in record));
    if (missing !== undefined) throw new Error(`the listing has no ${missing}: is the program of this version?`);
    return { ...Object.fromEntries(keys.map((key) => [key, record[key]])), signatures: signaturesOf(record) };
  });
}

/**
 * Where the standard defines a group. Its anchors are made from its terms, such as “audio or video MIME type”.
 * @param {string} name
 */
function sourceOfGroup(name) {
  return `https://mimesniff.spec.whatwg.org/#${name.replace("audio-video", "audio-or-video")}-mime-type`;
}

const ROW_KEYS = ["table", "id", "type", "pattern", "mask", "text", "algorithm", "note", "spec"];
const FORMAT_KEYS = ["name", "description", "synonyms", "extensions", "parent", "can_run_code", "spec"];
const others = ["extended", ...Object.keys(audit(new Uint8Array(), []).browsers)];
const [{ window, classes, groups, rows }, identify] = [list("standard"), list("identify")];
const contents = JSON.stringify({
  standard: { window, classes, rows: pick(rows, [...ROW_KEYS, "length", "bytes", "ignored_ranges"], rowSignatures) },
  groups: Object.entries(groups).map(([name, members]) => {
    return {
      name,
      members,
      spec: sourceOfGroup(name),
      signatures: list("standard", "--group", name).rows.flatMap(rowSignatures),
    };
  }),
  profiles: Object.fromEntries(others.map((name) => [name, pick(list(name).rows, ROW_KEYS, rowSignatures)])),
  formats: pick(identify.formats, FORMAT_KEYS, (format) => formatSignatures(format, identify.rows)),
});

await build({
  absWorkingDir: fileURLToPath(new URL(".", import.meta.url)),
  entryPoints: ["index.html", "style.css", "main.js"],
  outdir,
  loader: { ".html": "copy" },
  bundle: true,
  minify: true,
  // Browsers load no modules from a file: URL.
  format: "iife",
  plugins: [
    {
      name: "tables",
      setup(bundler) {
        bundler.onResolve({ filter: /^page:tables$/ }, ({ path }) => ({ path, namespace: "tables" }));
        bundler.onLoad({ filter: /./, namespace: "tables" }, () => ({ contents, loader: "json" }));
      },
    },
  ],
});
