// Times the built package against its peers on the corpus, after checking everyone's answers.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { cpus } from "node:os";
import { gzipSync } from "node:zlib";

import { fileTypeFromBuffer } from "file-type";
import { compute, parse, sniff } from "mime-sniff";
import { Format, identify } from "mime-sniff/identify";
import { Policy } from "mime-sniff/upload";
import { computedMIMEType, MIMEType } from "whatwg-mimetype";

import { nanosecondsEach, shuffled } from "./timing.js";

const CONTENT_TYPES = readFileSync(new URL("../../../benches/content-types.txt", import.meta.url), "utf8")
  .trim()
  .split(/\r?\n/);

const folder = new URL("../../../tests/data/corpus/", import.meta.url);
/** @type {{ file: string, format: string, standard: string }[]} */
const manifest = JSON.parse(readFileSync(new URL("manifest.json", folder), "utf8"));
const files = manifest.map((entry) => ({ ...entry, bytes: readFileSync(new URL(entry.file, folder)) }));
const responses = files.flatMap(({ bytes }) => CONTENT_TYPES.map((contentType) => ({ bytes, contentType })));

/**
 * Prints one row. A peer must give our answer for most inputs, or it is not doing the same work.
 * @template Input
 * @param {string} name
 * @param {Input[]} inputs
 * @param {(input: Input) => string | null} ours
 * @param {string} peerName
 * @param {(input: Input) => unknown} peer
 * @param {(answer: any) => unknown} inOurTerms
 */
async function compare(name, inputs, ours, peerName, peer, inOurTerms = (answer) => answer) {
  let same = 0;
  for (const input of inputs) if (inOurTerms(await peer(input)) === ours(input)) same++;
  assert(same > inputs.length / 2, `${peerName} gives our answer for only ${same} of ${inputs.length} inputs`);
  const [our, their] = await nanosecondsEach([ours, peer], shuffled(inputs));
  console.log(
    `| \`${name}\` | ${our.toFixed(0)} ns | ${peerName} | ${their.toFixed(0)} ns | ${(their / our).toFixed(1)} |`,
    `${same} of ${inputs.length} |`,
  );
}

/** @param {{ mime: string } | undefined} answer Of file-type. */
const nameOf = (answer) => answer && Format.fromName(answer.mime.split(";")[0])?.name;

for (const { file, bytes, standard } of files) assert.equal(sniff(bytes), standard, file);

console.log(`Node.js ${process.version} on ${cpus()[0].model}; CPU time a call\n`);
console.log("| Call | Ours | Peer | Theirs | Ratio | Same answer |\n| --- | --- | --- | --- | --- | --- |");
await compare(
  "sniff",
  files,
  ({ bytes }) => sniff(bytes),
  "whatwg-mimetype",
  ({ bytes }) => computedMIMEType(bytes).essence,
);
await compare(
  "compute",
  responses,
  ({ bytes, contentType }) => compute(bytes, contentType),
  "whatwg-mimetype",
  ({ bytes, contentType }) => computedMIMEType(bytes, { contentTypeHeader: contentType }).toString(),
);
await compare(
  "identify",
  files,
  ({ bytes }) => identify(bytes).name,
  "file-type",
  ({ bytes }) => fileTypeFromBuffer(bytes),
  nameOf,
);
const policy = new Policy(["*/*"]);
await compare(
  "accept",
  files,
  ({ bytes, file }) => policy.accept(bytes, { fileName: file }).format.name,
  "file-type",
  ({ bytes }) => fileTypeFromBuffer(bytes),
  nameOf,
);
await compare(
  "parse",
  CONTENT_TYPES,
  (text) => parse(text).toString(),
  "whatwg-mimetype",
  (text) => new MIMEType(text).toString(),
);

console.log("\n| Entry | Gzipped |\n| --- | --- |");
const SCRIPTS = {
  "`mime-sniff`": ["index"],
  "`mime-sniff/profiles`": ["profiles"],
  "`mime-sniff/upload`, `/identify` and `/audit`, which share their code": ["shared", "upload", "identify", "audit"],
};
for (const [entries, names] of Object.entries(SCRIPTS)) {
  const scripts = names.map((name) => readFileSync(new URL(`${name}.js`, import.meta.resolve("mime-sniff"))));
  console.log(`| ${entries} | ${(gzipSync(Buffer.concat(scripts)).length / 1000).toFixed(1)} KB |`);
}
const forWorkers = readFileSync(new URL("../workerd/full.wasm", import.meta.resolve("mime-sniff")));
console.log(
  `| Their \`.wasm\` file for Workers, which is not packed | ${(gzipSync(forWorkers).length / 1000).toFixed(1)} KB |`,
);
