import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { open, writeFile } from "node:fs/promises";
import { test } from "node:test";

import { Format, identify, identifyStream } from "mime-sniff/identify";

import { jar, watched } from "./files.js";
import { bytesOf, program, samples } from "./support.js";

const JAR = Format.fromExtension("jar");

async function withHandle(path, use) {
  const handle = await open(path);
  try {
    return await use(handle);
  } finally {
    await handle.close();
  }
}

test("every format has the fields that the program lists", () => {
  const [{ formats }] = program(["tables", "list", "--json", "--profile", "identify"]);
  assert(formats.length > 500);
  for (const { name, description, extensions, parent, can_run_code, synonyms } of formats) {
    const format = Format.fromName(name.toUpperCase());
    const fields = {
      name,
      description,
      extensions,
      parent: parent && Format.fromName(parent),
      canRunCode: can_run_code,
    };
    assert.deepEqual({ ...format }, fields);
    for (const synonym of synonyms) assert.equal(Format.fromName(synonym), format);
  }
  assert.equal(Format.fromExtension(".DOCX").parent, Format.fromName("application/zip"));
  assert.deepEqual([Format.fromName("no/such"), Format.fromExtension("")], [null, null]);
});

test("claims", () => {
  const svg = identify(bytesOf("<svg/>"));
  assert.equal(`${svg}`, "image/svg+xml");
  assert.equal(svg.check({ contentType: "image/svg+xml", fileName: "лого😀.SVG" }), "agrees");
  assert.equal(svg.check({ contentType: "text/xml" }), "compatible");
  assert.equal(svg.check({ contentType: "image/svg+xml", fileName: "notes.txt" }), "contradicts");
  assert.equal(svg.check({ contentType: null }), "unclaimed");
});

test("closest gives the caller's own name", () => {
  const csv = Format.fromExtension("csv");
  assert.equal(csv.closest(["image/png", "text/plain"]), "text/plain");
  assert.equal(csv.closest(new Set(["text/plain", "TEXT/CSV"])), "TEXT/CSV");
  assert.equal(
    Format.fromExtension("rar").closest(["no/such", "application/x-rar-compressed"]),
    "application/x-rar-compressed",
  );
  assert.deepEqual([csv.closest([]), identify(bytesOf("<svg/>")).closest(["text/plain"])], [null, null]);
});

test("a file handle gives the answer of its bytes, and stays where it stood", async () => {
  for (const { path } of samples()) {
    const [format, bytes] = await withHandle(path, async (handle) => [await identify(handle), await handle.readFile()]);
    assert.deepEqual(bytes, readFileSync(path));
    assert.equal(format, identify(bytes), path);
  }
});

test("little is read of a large file, though its end decides", async () => {
  const bytes = jar(50_000_000);
  const file = watched(bytes);
  assert.deepEqual([await identify(file), identify(bytes)], [JAR, JAR]);
  assert(file.bytesRead > 0 && file.bytesRead < 200_000, `${file.bytesRead} bytes were read`);
});

test("offsets past 4 GiB", async () => {
  const box = (type, ...parts) => {
    const made = Buffer.concat([Buffer.alloc(4), bytesOf(type), ...parts]);
    made.writeUInt32BE(made.length);
    return made;
  };
  const start = box("ftyp", bytesOf("isom\0\0\0\0isom"));
  const gap = Buffer.concat([bytesOf("\0\0\0\x01mdat"), Buffer.alloc(8)]);
  gap.writeBigUInt64BE(5n << 30n, 8);
  const types = [];
  for (const handler of ["soun", "vide"]) {
    const movie = box(
      "moov",
      box("trak", box("mdia", box("hdlr", Buffer.alloc(8), bytesOf(handler), Buffer.alloc(13)))),
    );
    await writeFile("sparse.mp4", Buffer.concat([start, gap]));
    const writer = await open("sparse.mp4", "r+");
    await writer.write(movie, 0, movie.length, start.length + 5 * 2 ** 30);
    await writer.close();
    types.push((await withHandle("sparse.mp4", identify)).name);
  }
  assert.deepEqual(types, ["audio/mp4", "video/mp4"]);
});

test("what cannot be read is an error, and never an answer", async () => {
  class Failing extends Blob {
    slice() {
      throw new Error("the disk is gone");
    }
  }
  class Shrunken extends Blob {
    get size() {
      return 100;
    }
  }
  await assert.rejects(identify(new Failing(["a"])), /the disk is gone/);
  await assert.rejects(identify(new Shrunken(["a"])), /ends before its size/);
  for (const path of [".", "/dev/zero", "/proc/self/status"]) {
    await assert.rejects(withHandle(path, identify), /not of a regular file/, path);
    await assert.rejects(identify(path), /not of a regular file/, path);
  }
  await assert.rejects(identify("missing.docx"), { code: "ENOENT" });
  assert.equal(await identify(new Blob([])), identify(new Uint8Array()));
});

test("wrong arguments give a TypeError that names the cause", () => {
  const calls = [
    [() => identify(null), /but got Null/],
    [() => identify(new Response("")), /a stream.*but got Response/],
    [() => JAR.check("a.jar"), /claim must be an object/],
    [() => JAR.check({ filename: "a.jar" }), /unknown key "filename"/],
    [() => JAR.closest("application/zip"), /names must be an array/],
    [() => JAR.closest([1]), /each name must be a string/],
    [() => identifyStream(bytesOf("a")), /the stream must be/],
    [() => identifyStream(new Blob([]).stream(), { sampleSize: 0 }), /sampleSize/],
    [() => Format.fromName(1), /name must be a string/],
    [() => new Format(), /Format.fromName/],
  ];
  for (const [call, message] of calls) assert.throws(call, { name: "TypeError", message });
});
