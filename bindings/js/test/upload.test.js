import assert from "node:assert/strict";
import { createReadStream, readFileSync } from "node:fs";
import { buffer } from "node:stream/consumers";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

import { audit } from "mime-sniff/audit";
import { identify } from "mime-sniff/identify";
import { Format, inspect, Policy, servingHeaders } from "mime-sniff/upload";

import { accepts, CASES, identifies } from "./cases.js";
import { watched } from "./files.js";
import { bytesOf, program } from "./support.js";

const plain = (answer) => ({ ...answer, format: answer.format.name });

function decision(it, ...options) {
  const said = accepts(it, ...options);
  return said.accepted ? { ...said, previewHeaders: accepts(it, ...options, "--preview").headers } : said;
}

/** Asks about a file as each kind of source, and checks that a stream gives its bytes back. */
async function* answers(path, ask) {
  const bytes = readFileSync(path);
  for (const source of [bytes, path, pathToFileURL(path), new Blob([bytes]), watched(bytes)]) {
    yield plain(await ask(source));
  }
  for (const stream of [new Blob([bytes]).stream(), createReadStream(path, { highWaterMark: 1000 })]) {
    const { body, ...answer } = await ask(stream);
    assert(bytes.equals(await buffer(body)), path);
    yield plain(answer);
  }
}

test("every case is decided as the program decides, from every source", async () => {
  assert(CASES.length > 100);
  for (const it of CASES) {
    const [policy, expected] = [new Policy(it.allow), decision(it)];
    for await (const upload of answers(it.path, (source) => policy.accept(source, it.claim))) {
      assert.deepEqual(upload, expected, it.path);
    }
  }
});

test("and so with other findings", () => {
  for (const it of CASES) {
    const policy = new Policy(it.allow, { permit: ["code", "unread"], refuse: ["animated"] });
    const expected = decision(it, "--permit=code,unread", "--refuse=animated");
    assert.deepEqual(plain(policy.accept(readFileSync(it.path), it.claim)), expected, it.path);
  }
});

test("every case is inspected, refined and served as by the program", async () => {
  // As a page, every body is active, and so the audit shows its serving headers.
  const audits = program(["audit", "--json", "--content-type=text/html", ...CASES.map(({ path }) => path)]);
  for (const [index, it] of CASES.entries()) {
    const { type, findings, charset, agreement, refined } = identifies(it);
    const headers = audits[index].safe_headers;
    for await (const inspection of answers(it.path, inspect)) {
      assert.deepEqual(inspection, { format: type, findings, charset, headers }, it.path);
    }
    const format = await identify(createReadStream(it.path));
    assert.deepEqual([format.name, format.check(it.claim), format.refine(it.claim).name], [type, agreement, refined]);
    assert.deepEqual(audit(readFileSync(it.path), []).safeHeaders, headers, it.path);
  }
});

test("the serving headers take a name, which stays text", () => {
  const [page, name] = [bytesOf("<html>"), 'Zoë "a"\r\nSet-Cookie: b.html'];
  const headers = servingHeaders(Format.fromName("text/html"), name);
  assert.deepEqual(inspect(page, { fileName: name }).headers, headers);
  assert.match(new Headers(headers).get("Content-Disposition"), /^attachment; [ -~]*Zo%C3%AB[ -~]*$/);
  assert.equal(audit(page, headers).isActive, false);
});

test("wrong arguments give a TypeError that names the cause", () => {
  const policy = new Policy([".txt"]);
  const calls = [
    [() => new Policy("image/*"), /allow must be an array/],
    [() => new Policy([".png", "image/pngg"]), /the entry "image\/pngg"/],
    [() => new Policy([null]), /each entry of allow must be a string/],
    [() => new Policy([".png"], { permit: ["macros"] }), /"macros".*second-format/],
    [() => new Policy([".png"], { spoolLimit: "1mb" }), /spoolLimit must be a number/],
    [() => policy.accept(undefined), /the file must be .* Undefined/],
    [() => policy.accept(bytesOf("a"), { filename: "a.txt" }), /unknown key "filename"/],
    [() => servingHeaders("text/html"), /format must be a Format/],
  ];
  for (const [call, message] of calls) assert.throws(call, { name: "TypeError", message });
});
