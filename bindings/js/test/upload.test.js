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

/** Without what decisions.test.js checks. */
function plain(answer) {
  const left = answer.accepted === false ? ["dimensions", "cause", "limit"] : ["dimensions"];
  const kept = Object.entries(answer).filter(([key]) => !left.includes(key));
  return { ...Object.fromEntries(kept), format: answer.format.name };
}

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
    const { type, findings, cause, charset, agreement, refined } = identifies(it);
    const safeHeaders = audits[index].safe_headers;
    for await (const { headers, ...inspection } of answers(it.path, inspect)) {
      assert.deepEqual(inspection, { format: type, findings, cause, charset }, it.path);
      // An audit names only the charsets of Unicode.
      if (charset === null || charset.startsWith("UTF")) assert.deepEqual(headers, safeHeaders, it.path);
    }
    const format = await identify(createReadStream(it.path));
    assert.deepEqual([format.name, format.check(it.claim), format.refine(it.claim).name], [type, agreement, refined]);
    assert.deepEqual(audit(readFileSync(it.path), []).safeHeaders, safeHeaders, it.path);
  }
});

test("the serving headers take a name, which stays text", () => {
  const [page, name] = [bytesOf("<html>"), 'Zoë "a"\r\nSet-Cookie: b.html'];
  const headers = servingHeaders(Format.fromName("text/html"), name);
  assert.deepEqual(inspect(page, { fileName: name }).headers, headers);
  assert.match(new Headers(headers).get("Content-Disposition"), /^attachment; [ -~]*Zo%C3%AB[ -~]*$/);
  assert.equal(audit(page, headers).isActive, false);
});

test("any number of policies can be in use, also while a call waits", async () => {
  const text = bytesOf("Hello");
  const waiting = new Policy([".txt"]).accept(new Blob([text]).stream());
  const [ranged, later] = [new Policy([".txt"]), []];
  const opening = ranged.accept(new Blob([text]));
  for (let maxBytes = 0; maxBytes < 600; maxBytes++) later.push(new Policy([".txt"], { maxBytes }));
  assert.throws(() => new Policy([".nothing"]));
  for (const [maxBytes, policy] of later.entries()) assert.equal(policy.accept(Buffer.alloc(600, "a")).limit, maxBytes);
  assert.deepEqual([(await waiting).accepted, (await opening).accepted], [true, true]);
});

test("an answer's lists are its own", () => {
  const accept = () => new Policy([".txt"]).accept(bytesOf("Hello"));
  const { headers, previewHeaders } = accept();
  headers[0][1] = "edited";
  assert.deepEqual([previewHeaders, accept().headers], [accept().previewHeaders, previewHeaders]);
});

test("wrong arguments give a TypeError that names the cause", () => {
  const policy = new Policy([".txt"]);
  const calls = [
    [() => new Policy("image/*"), /allow must be an array/],
    [() => new Policy([".png", "image/pngg"]), /the entry "image\/pngg"/],
    [() => new Policy([null]), /each entry of allow must be a string/],
    [() => new Policy([".png"], { permit: ["macros"] }), /"macros".*second-format/],
    [() => new Policy([".png"], { spoolLimit: "1mb" }), /spoolLimit must be a number/],
    [() => new Policy([".png"], { maxBytes: "10" }), /maxBytes must be a number .* String/],
    [() => new Policy([".png"], { maxBytes: NaN }), /maxBytes .* but got NaN/],
    [() => new Policy([".png"], { maxPixels: -1 }), /maxPixels .* but got -1/],
    [() => policy.accept(undefined), /the file must be .* Undefined/],
    [() => policy.accept(bytesOf("a"), { filename: "a.txt" }), /unknown key "filename"/],
    [() => servingHeaders("text/html"), /format must be a Format/],
  ];
  for (const [call, message] of calls) assert.throws(call, { name: "TypeError", message });
});
