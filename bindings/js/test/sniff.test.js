import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { runInNewContext } from "node:vm";

import { compute, parse, RESOURCE_HEADER_LEN, sniff } from "mime-sniff";
import * as profiles from "mime-sniff/profiles";

import { bytesOf, data, program, samples } from "./support.js";

const GIF = bytesOf("GIF89a");

test("any buffer or view counts by its own bytes", () => {
  const { buffer } = Uint8Array.from(bytesOf("\0\0GIF89a"));
  const shared = new SharedArrayBuffer(6);
  new Uint8Array(shared).set(GIF);
  const foreign = runInNewContext("Uint8Array.from(codes)", { codes: [...GIF] });
  const inputs = [
    new DataView(buffer, 2),
    new Uint16Array(buffer, 2),
    buffer.slice(2),
    shared,
    foreign,
    foreign.buffer,
  ];
  for (const input of inputs) assert.equal(sniff(input), "image/gif");
  assert.equal(sniff(new DataView(buffer, 2, 5)), "text/plain");
  assert.equal(sniff(new ArrayBuffer(0)), "text/plain");
});

test("exactly the resource header counts, whatever the length", () => {
  for (const length of [RESOURCE_HEADER_LEN + 1, 4096, 4097, 1 << 24]) {
    const bytes = Buffer.alloc(length + 3, "a").subarray(3);
    bytes[RESOURCE_HEADER_LEN] = 0;
    assert.equal(sniff(bytes), "text/plain");
    bytes[RESOURCE_HEADER_LEN - 1] = 0;
    assert.equal(sniff(bytes), "application/octet-stream");
  }
});

test("compute gives the program's answers", () => {
  const contexts = /expected one of (.*)/.exec(thrown(() => compute(GIF, null, { context: "" })))[1].match(/[\w-]+/g);
  const types = [null, "", "text/plain", "Image/PNG; a=b", "audio/x", "text/vtt;a=b", "*/*", "image/svg+xml"];
  const bodies = ["html-p.html", "jfif.jpg", "latin1.txt", "font.woff", "pcm.wav"];
  const cases = types.flatMap((type) =>
    contexts.flatMap((context) =>
      [false, true].flatMap((noSniff) =>
        bodies.map((name) => ({ type, context, noSniff, body: readFileSync(data("corpus", name)) })),
      ),
    ),
  );
  const lines = cases.map(({ type, context, noSniff, body }) => {
    const headers = [type !== null && ["Content-Type", type], noSniff && ["X-Content-Type-Options", "nosniff"]];
    return JSON.stringify({ headers: headers.filter(Boolean), context, body_hex: body.toString("hex") });
  });
  assert.equal(contexts.length, 9);
  assert.deepEqual(
    cases.map(({ body, type, context, noSniff }) => compute(body, type, { context, noSniff })),
    program(["batch"], lines.join("\n")).map(({ type }) => type),
  );
});

test("each profile gives the program's answers", () => {
  const bodies = samples().map(({ path }) => readFileSync(path).subarray(0, profiles.PROFILE_WINDOW + 100));
  const cases = bodies.flatMap((body) => [null, "text/plain", "Image/PNG; a=b"].map((type) => ({ body, type })));
  const lines = cases.map(({ body, type }) =>
    JSON.stringify({ headers: type === null ? [] : [["Content-Type", type]], body_hex: body.toString("hex") }),
  );
  for (const profile of ["standard", "extended", "whatwg-2018", "html5-2007"]) {
    const expected = program(["batch", "--profile", profile], lines.join("\n")).map(({ type }) => type);
    assert.deepEqual(
      cases.map(({ body, type }) => profiles.compute(body, type, { profile })),
      expected,
    );
    assert.deepEqual(
      bodies.map((body) => profiles.sniff(body, { profile })),
      expected.filter((_, at) => cases[at].type === null),
    );
  }
  assert.equal(profiles.compute(bytesOf("<html>"), null, { noSniff: true }), "text/plain");
  assert.equal(profiles.compute(GIF, null, { context: "style" }), null);
  assert.throws(() => profiles.sniff(GIF, { profile: "new" }), {
    name: "TypeError",
    message: /unknown profile.*extended/,
  });
});

test("many headers, and one that grows the memory", () => {
  for (let index = 0; index < 1000; index++) assert.equal(compute(GIF, `A/b; n=${index}`), `a/b;n=${index}`);
  const long = `a/b;c=${"d".repeat(3_000_000)}`;
  assert(compute(GIF, long) === long);
  assert.equal(sniff(GIF), "image/gif");
  assert.throws(() => parse("a".repeat(2 ** 24)), RangeError);
});

test("a parsed type has its parts, and cannot be edited", () => {
  const type = parse('Text/HTML; Charset="utf-8"; a="é\\""; b=\u0141; charset=gbk; c=""');
  assert.deepEqual([type.essence, type.type, type.subtype], ["text/html", "text", "html"]);
  assert.deepEqual(Object.fromEntries(type.parameters), { charset: "utf-8", a: 'é"', c: "" });
  assert.equal(type.parameters.get("CHARSET"), "utf-8");
  assert.equal(JSON.parse(JSON.stringify(type)), 'text/html;charset=utf-8;a="é\\"";c=""');
  assert.throws(() => type.parameters.set("a", "b"), /cannot be edited/);
  assert.throws(() => (type.subtype = "plain"), TypeError);
});

test("wrong arguments give a TypeError that names the cause", () => {
  const detached = new Uint8Array(8);
  structuredClone(detached, { transfer: [detached.buffer] });
  const calls = [
    [() => sniff(), /bytes must be .* Undefined/],
    [() => sniff("GIF89a"), /bytes must be .* String/],
    [() => sniff([1]), /bytes must be .* Array/],
    [() => sniff(new Blob([GIF])), /bytes must be .* Blob/],
    [() => sniff(detached), /detached/],
    [() => compute(GIF, { contentTypeHeader: "a/b" }), /contentType must be a string/],
    [() => compute(GIF, null, true), /options must be an object/],
    [() => compute(GIF, null, { nosniff: true }), /unknown key "nosniff"/],
    [() => compute(GIF, null, { noSniff: "false" }), /noSniff must be a boolean/],
    [() => compute(GIF, null, { context: "video" }), /unknown context.*audio-video/],
    [() => parse(null), /text must be a string/],
    [() => parse("text"), /"text" is not a MIME type/],
  ];
  for (const [call, message] of calls) assert.throws(call, { name: "TypeError", message });
  assert.equal(compute(GIF, "image/png"), "image/gif");
});

function thrown(call) {
  try {
    call();
  } catch (error) {
    return error.message;
  }
  return assert.fail("nothing was thrown");
}
