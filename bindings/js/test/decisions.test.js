// Cut files, sizes and charsets, and what a refusal carries.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { gunzipSync } from "node:zlib";

import { inspect, Policy } from "mime-sniff/upload";

import { bytesOf, data, jsonLines, shared } from "./support.js";

const CASES = jsonLines(readFileSync(shared("decisions/cases.jsonl"), "utf8"));
const PNG = readFileSync(data("files/blink.apng"));
const [width, height] = [PNG.readUInt32BE(16), PNG.readUInt32BE(20)];

function bytesOfCase({ file }) {
  const stored = readFileSync(shared("decisions", file));
  return file.endsWith(".gz") ? gunzipSync(stored) : stored;
}

for (const topic of new Set(CASES.map((it) => it.topic))) {
  test(`the topic ${topic} holds for bytes, ranges and streams`, async () => {
    const cases = CASES.filter((it) => it.topic === topic && "allow" in it);
    assert(cases.length > 0);
    for (const it of cases) {
      const [bytes, claim] = [bytesOfCase(it), { fileName: it.name, contentType: it.claimed }];
      for (const source of [bytes, new Blob([bytes]), new Blob([bytes]).stream()]) {
        const upload = await new Policy(it.allow).accept(source, claim);
        await upload.body?.cancel();
        assert.equal(upload.accepted, it.accept, it.file);
        if (it.reason) assert(it.reason.includes(upload.reason), `${it.file}: ${upload.reason}`);
        if (it.type) assert(it.type.includes(upload.format.name), `${it.file}: ${upload.format}`);
        if (it.charsets) {
          assert(it.charsets.includes(upload.charset), `${it.file}: ${upload.charset}`);
          // The standard decodes GBK as gb18030, which Node.js 20 does not.
          new TextDecoder(upload.charset.replace("GBK", "gb18030"), { fatal: true }).decode(bytes);
        }
      }
    }
  });
}

test("a refusal has what is needed to word it", () => {
  const refusal = (bytes, fileName, options) => {
    const { reason, format, cause, limit } = new Policy(["web-image"], options).accept(bytes, { fileName });
    return [reason, format.name, cause, limit];
  };
  const pixels = width * height;
  assert.deepEqual(refusal(PNG, "a.png", { maxPixels: pixels - 1 }), [
    "too-many-pixels",
    "image/apng",
    null,
    pixels - 1,
  ]);
  assert.deepEqual(refusal(PNG, "a.png", { maxBytes: PNG.length - 1 }), [
    "too-large",
    "image/apng",
    null,
    PNG.length - 1,
  ]);
  assert.deepEqual(refusal(PNG.subarray(0, -30), "a.png"), ["cut", "image/apng", null, null]);
  assert.deepEqual(refusal(bytesOf("GIF89a and some words"), "a.gif"), ["unread", "image/gif", "broken", null]);
  assert.equal(refusal(bytesOf(""), "a.png")[0], "empty");
});

test("an image has its dimensions, and passes at the limits", () => {
  for (const options of [
    { maxBytes: PNG.length, maxPixels: width * height },
    { maxBytes: Infinity, maxPixels: Infinity },
  ]) {
    const upload = new Policy(["web-image"], options).accept(PNG);
    assert.deepEqual([upload.accepted, upload.dimensions], [true, { width, height }]);
  }
  assert.deepEqual(new Policy(["web-image"], { maxPixels: 0 }).accept(PNG).dimensions, { width, height });
  assert.deepEqual([inspect(PNG).dimensions, inspect(bytesOf("a")).dimensions], [{ width, height }, null]);
  assert.deepEqual(
    new Policy([".png"], { permit: ["cut"] }).accept(PNG.subarray(0, -30)).findings.includes("cut"),
    true,
  );
});

test("each kind of image has its dimensions, from a path too", async () => {
  const names = readdirSync(data("samples/whole")).filter((name) => name.startsWith("odd"));
  assert(names.length > 5);
  for (const name of names) {
    assert.deepEqual((await inspect(data("samples/whole", name))).dimensions, { width: 37, height: 23 }, name);
  }
});

test("a policy lists its extensions", () => {
  const { extensions } = new Policy(["web-image", ".pdf"]);
  const wanted = ["jpg", "png", "webp", "pdf", "svg", "dwg"];
  assert.deepEqual(
    wanted.filter((it) => extensions.includes(it)),
    wanted.slice(0, 4),
  );
});
