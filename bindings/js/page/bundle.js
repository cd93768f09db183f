// node bundle.js PROGRAM FOLDER: writes the page's files, with the tables that the program lists.

import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";

import { build } from "esbuild";
import { audit } from "mime-sniff/audit";

const [program, outdir] = process.argv.slice(2);

/** @param {string} profile */
function list(profile) {
  const options = /** @type {const} */ ({ encoding: "utf8", maxBuffer: Infinity });
  return JSON.parse(execFileSync(program, ["tables", "list", "--json", "--profile", profile], options));
}

/**
 * Drops what the page does not show, which is most of the listing.
 * @param {Record<string, unknown>[]} records
 * @param {string[]} keys
 */
function pick(records, keys) {
  return records.map((record) => Object.fromEntries(keys.map((key) => [key, record[key]])));
}

const ROW_KEYS = ["table", "id", "type", "pattern", "mask", "text", "algorithm", "note", "spec"];
const FORMAT_KEYS = ["name", "description", "synonyms", "extensions", "parent", "can_run_code", "spec"];
const others = ["extended", ...Object.keys(audit(new Uint8Array(), []).browsers)];
const contents = JSON.stringify({
  standard: list("standard"),
  profiles: Object.fromEntries(others.map((name) => [name, pick(list(name).rows, ROW_KEYS)])),
  formats: pick(list("identify").formats, FORMAT_KEYS),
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
