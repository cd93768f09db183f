// How much is read of a source, and what is given back.

import assert from "node:assert/strict";
import { mkdtempSync, readdirSync, readFileSync, readlinkSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { resolve } from "node:path";
import { Readable } from "node:stream";
import { buffer } from "node:stream/consumers";
import { test } from "node:test";

import { identify, identifyStream } from "mime-sniff/identify";
import { inspect, Policy } from "mime-sniff/upload";

import { cutZip, falseEndRecords, filler, jar, JPEG, longDirectory, watched } from "./files.js";
import { bytesOf, samples } from "./support.js";

const JARS = new Policy([".jar"]);
const TEMPORARY = (process.env.TMPDIR = mkdtempSync(resolve("spool-")));

/** How many files this process has open in the temporary folder. */
function spooled() {
  const isTemporary = (descriptor) => {
    try {
      return readlinkSync(`/proc/self/fd/${descriptor}`).startsWith(TEMPORARY);
    } catch {
      // The listing's own descriptor is closed by now.
      return false;
    }
  };
  return readdirSync("/proc/self/fd").filter(isTemporary).length;
}

/** Chunks that all pass through one buffer. It tells how many bytes it has given, and whether it was ended. */
function streamOf(bytes, chunkLength = 10_000) {
  const stream = { given: 0, isEnded: false };
  stream[Symbol.asyncIterator] = async function* () {
    const reused = Buffer.alloc(chunkLength);
    try {
      while (stream.given < bytes.length) {
        const length = bytes.copy(reused, 0, stream.given);
        stream.given += length;
        yield reused.subarray(0, length);
      }
    } finally {
      stream.isEnded = true;
    }
  };
  return stream;
}

async function readsOf(bytes) {
  const file = watched(bytes);
  assert.deepEqual(await inspect(file), inspect(bytes));
  return file;
}

test("usual files take at most 5 reads, and a ZIP of 70,000 entries at most 12", async () => {
  const large = [jar(6 << 20), Buffer.from("Zoë\n".repeat(1 << 20)), Buffer.concat([JPEG, filler(6 << 20)])];
  for (const bytes of [...samples().map(({ path }) => readFileSync(path)), ...large]) {
    const { reads } = await readsOf(bytes);
    assert(reads <= 5, `${reads} reads for ${identify(bytes)}`);
  }
  const many = longDirectory();
  assert.deepEqual([identify(many).name, inspect(many).findings], ["application/zip", []]);
  const { reads } = await readsOf(many);
  assert(reads <= 12, `${reads} reads`);
});

test("a cut ZIP of 82 MB is read in few ranges, and no call starts again", async (context) => {
  const bytes = cutZip();
  // WebAssembly gets each piece by this method, so the count measures its work without a clock.
  const pieces = context.mock.method(Uint8Array.prototype, "set").mock;
  const expected = inspect(bytes);
  const inOneGo = pieces.callCount();
  const file = watched(bytes);
  assert.deepEqual(await inspect(file), expected);
  assert(file.bytesRead <= 2 * bytes.length && file.reads <= 100, `${file.reads} reads of ${file.bytesRead} bytes`);
  assert(file.reads > 10 && pieces.callCount() - inOneGo <= inOneGo + 3 * file.reads, `${pieces.callCount()} pieces`);
  context.mock.reset();
  const { body, ...streamed } = await inspect(streamOf(bytes, 1 << 16));
  assert.deepEqual(streamed, expected);
  await body.cancel();
});

test("false end records cannot make it fetch more than twice the file", async () => {
  const cycle = [200, 336, 856, 2912, 11_112, 19_312, 27_512, 35_712, 43_912];
  const offsets = Array.from({ length: 2900 }, (_, index) => cycle[index % cycle.length] << 10);
  const { size, bytesRead } = await readsOf(falseEndRecords(51 << 20, offsets));
  assert(bytesRead <= 2 * size, `${bytesRead} bytes`);
});

test("calls that wait at the same time do not disturb each other", async () => {
  const files = samples().map(({ path }) => readFileSync(path));
  const found = await Promise.all(files.map((bytes, index) => inspect(streamOf(bytes, 100 + index))));
  for (const [index, { body, ...inspection }] of found.entries()) {
    assert.deepEqual(inspection, inspect(files[index]));
    assert(files[index].equals(await buffer(body)));
  }
});

test("a refusal that the first bytes settle reads no further, and still gives every byte back", async () => {
  const bytes = Buffer.concat([JPEG, filler(5_000_000)]);
  const [stream, file] = [streamOf(bytes), watched(bytes)];
  const upload = await JARS.accept(stream);
  assert.deepEqual([upload.reason, (await JARS.accept(file)).reason], ["not-allowed", "not-allowed"]);
  assert.deepEqual([stream.given, stream.isEnded, file.reads], [10_000, false, 1]);
  assert(bytes.equals(await buffer(upload.body)));
});

test("maxBytes holds for every source, and a stream is read no further", async () => {
  for (const bytes of [jar(3_000_000), Buffer.alloc(3_000_000, "a"), Buffer.alloc(100, "a")]) {
    const policy = (maxBytes, spoolLimit) => new Policy([".jar", ".txt"], { maxBytes, spoolLimit });
    await writeFile("sized", bytes);
    const sources = () => [
      bytes,
      "sized",
      new Blob([bytes]),
      watched(bytes),
      streamOf(bytes),
      new Blob([bytes]).stream(),
    ];
    for (const source of sources()) {
      const upload = await policy(bytes.length).accept(source);
      assert.equal(upload.accepted, true);
      await upload.body?.cancel();
    }
    for (const maxBytes of [0, 50, bytes.length >> 1, bytes.length - 1]) {
      for (const source of sources()) {
        const { reason, limit, body } = await policy(maxBytes, maxBytes || undefined).accept(source);
        assert.deepEqual([reason, limit], ["too-large", maxBytes]);
        assert((source.given ?? 0) <= maxBytes + 10_000, `${source.given} bytes for ${maxBytes}`);
        if (body !== undefined) assert(bytes.equals(await buffer(body)));
      }
    }
  }
});

test("a stream is named from its start, and passed on whole", async () => {
  const large = [
    [Buffer.concat([JPEG, filler(3_000_000)]), "image/jpeg", 10_000],
    [jar(3_000_000), "application/zip", 270_000],
    [Buffer.from(JSON.stringify(Array(300_000).fill({ a: "é" }))), "application/json", 270_000],
  ];
  for (const [bytes, name, mostRead] of large) {
    const stream = streamOf(bytes);
    const { format, body } = await identifyStream(stream);
    assert.deepEqual([format.name, stream.given <= mostRead], [name, true]);
    assert(bytes.equals(await buffer(body)));
  }
  for (const bytes of [Buffer.alloc(0), ...samples().map(({ path }) => readFileSync(path))]) {
    for (const sampleSize of [1, 100, bytes.length || 1, undefined]) {
      for (const stream of [Readable.from([bytes]), new Blob([bytes]).stream(), streamOf(bytes, 100)]) {
        const { format, body } = await identifyStream(stream, { sampleSize });
        assert.equal(format, identify(bytes.subarray(0, sampleSize ?? 256 << 10)));
        assert(bytes.equals(await buffer(body)));
      }
    }
  }
});

test("cancelling the body ends the stream", async () => {
  const bytes = Buffer.concat([JPEG, filler(5_000_000)]);
  const [first, second] = [streamOf(bytes), streamOf(bytes)];
  const node = Readable.from(first);
  for (const stream of [node, ReadableStream.from(second)]) await (await JARS.accept(stream)).body.cancel();
  assert.deepEqual([node.destroyed, second.isEnded], [true, true]);
});

test("past 1 MiB a stream goes to a file with no name, until its body is read or cancelled", async () => {
  const small = await JARS.accept(streamOf(jar(1_000_000)));
  assert.deepEqual([small.accepted, spooled()], [true, 0]);
  const bytes = jar(5_000_000);
  const [read, cancelled] = [await JARS.accept(streamOf(bytes)), await JARS.accept(streamOf(bytes, 3_000_000))];
  assert.deepEqual([read.accepted, cancelled.accepted, spooled(), readdirSync(TEMPORARY)], [true, true, 2, []]);
  assert(bytes.equals(await buffer(read.body)));
  await cancelled.body.cancel();
  assert.equal(spooled(), 0);
});

test("every byte comes back at the edges of pages and of the buffer", async () => {
  for (const length of [0, 1, 1 << 16, 1 << 20, (1 << 20) + (1 << 16)].flatMap((edge) => [edge, edge + 1])) {
    const bytes = filler(length);
    for (const chunkLength of [4096, 65_537]) {
      assert(bytes.equals(await buffer((await inspect(streamOf(bytes, chunkLength))).body)), `${length} bytes`);
    }
  }
});

test("a stream past the limit is an error that still has every byte", async () => {
  const bytes = jar(3_000_000);
  const accept = (spoolLimit, stream) => new Policy([".jar"], { spoolLimit }).accept(stream);
  const fitting = await accept(bytes.length, streamOf(bytes));
  assert.equal(fitting.accepted, true);
  await fitting.body.cancel();
  for (const limit of [100, 2_000_000, bytes.length - 1]) {
    const stream = streamOf(bytes);
    const error = await accept(limit, stream).catch((error) => error);
    assert.match(String(error), new RegExp(`^RangeError: .* limit of ${limit} bytes`));
    assert(stream.given <= limit + 10_000);
    assert(bytes.equals(await buffer(error.body)));
  }
  assert.equal(spooled(), 0);
});

test("a stream that fails or is not of bytes is an error, and leaves nothing open", async () => {
  async function* failing() {
    yield jar(3_000_000).subarray(0, 2_000_000);
    throw new Error("the client has left");
  }
  for (const stream of [failing(), Readable.from(failing()), ReadableStream.from(failing())]) {
    await assert.rejects(JARS.accept(stream), /the client has left/);
  }
  await assert.rejects(inspect(Readable.from(["text"])), /each chunk of a stream must be bytes, but got String/);
  const used = Readable.from([bytesOf("a")]);
  await buffer(used);
  assert.throws(() => inspect(used), /already been read/);
  assert.equal(spooled(), 0);
  assert.equal(JARS.accept(jar(10)).accepted, true);
});

test("a stream that was used up or cancelled is no empty file, but the rest of one is a file", async () => {
  const chunks = () => [bytesOf("GIF89a"), bytesOf("words")];
  const [piped, cancelled, begun] = [0, 1, 2].map(() => ReadableStream.from(chunks()));
  await piped.pipeTo(new WritableStream());
  await cancelled.cancel();
  for (const stream of [piped, cancelled]) await assert.rejects(inspect(stream), /already been read/);

  const reader = begun.getReader();
  await reader.read();
  reader.releaseLock();
  assert.equal(String(await buffer((await inspect(begun)).body)), "words");
  assert.equal((await identify(ReadableStream.from([]))).name, "inode/x-empty");
});

test("a slice may be bytes, a Blob or a Response, and must have the length that was asked for", async () => {
  const bytes = jar(200_000);
  const sliced = (wrap) => JARS.accept({ size: bytes.length, slice: (start, end) => wrap(bytes.subarray(start, end)) });
  for (const wrap of [
    (it) => it,
    (it) => Uint8Array.from(it).buffer,
    (it) => new Blob([it]),
    async (it) => new Response(it),
  ]) {
    assert.equal((await sliced(wrap)).accepted, true);
  }
  await assert.rejects(
    sliced((it) => it.subarray(1)),
    /ends before its size/,
  );
  await assert.rejects(
    sliced(() => bytes),
    /the slice from 0 up to \d+ has \d+ bytes/,
  );
  await assert.rejects(
    sliced((it) => new Response(it, { status: 403 })),
    /has the status 403/,
  );
  await assert.rejects(sliced(String), /a slice must be bytes/);
  await assert.rejects(inspect({ size: NaN, slice: () => bytes }), /known size/);
});
