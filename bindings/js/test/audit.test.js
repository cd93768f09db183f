import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { audit, AUDIT_WINDOW } from "mime-sniff/audit";

import { bytesOf, program, samples } from "./support.js";

const HTML = bytesOf("<html>");

test("every verdict is the program's", () => {
  const paths = samples().map(({ path }) => path);
  const asked = [
    [[], {}],
    [[], { as: "document" }],
    [[["Content-Type", "application/octet-stream"]], { url: "https://example.org/é.pdf" }],
    ...["script", "module", "worker", "style", "style-quirks"].flatMap((as) => [
      [[["Content-Type", "text/plain"]], { as }],
      [[["Content-Type", "text/javascript"]], { as, crossOrigin: true }],
    ]),
  ];
  for (const [headers, options] of asked) {
    const flags = [
      ...headers.flatMap((header) => ["-H", header.join(": ")]),
      ...Object.entries(options).map(([key, value]) =>
        key === "crossOrigin" ? "--cross-origin" : `--${key}=${value}`,
      ),
    ];
    const lines = program(["audit", "--json", ...flags, ...paths]);
    assert.equal(lines.length, paths.length);
    for (const line of lines) {
      const { isActive, standard, browsers } = audit(readFileSync(line.path), headers, options);
      const engines = Object.keys(line).filter((key) => line[key]?.loads_as !== undefined);
      assert.deepEqual(["standard", ...Object.keys(browsers)], engines);
      assert.equal(isActive, line.active);
      for (const [name, ours] of Object.entries({ standard, ...browsers })) {
        const { type, rule, loads_as, active, version } = line[name];
        assert.equal(ours.runsAsScript, line.runs_as_script?.includes(name) ?? false);
        assert.deepEqual(
          [ours.type, ours.rule, ours.loadsAs, ours.isActive, ours.version],
          [type ?? "", rule, loads_as, active, version],
          `${name} on ${line.path} with ${flags}`,
        );
      }
    }
  }
});

test("with no destination, a classic script counts", () => {
  const text = (options) => audit(bytesOf("a()"), { "Content-Type": "text/plain" }, options);
  assert.deepEqual([text().isActive, text().standard.runsAsScript, text().standard.isActive], [true, true, false]);
  assert.equal(text({ as: "document" }).isActive, false);
});

test("headers come in any usual shape", () => {
  const pairs = [["Content-Type", "text/csv"]];
  const fromNode = { ":status": 200, "content-type": ["text/html", "text/csv"], "content-length": 6, etag: undefined };
  for (const headers of [pairs, new Map(pairs), new Headers(pairs), Object.fromEntries(pairs), fromNode]) {
    const { type, isActive } = audit(HTML, headers).standard;
    assert.deepEqual([type, isActive], ["text/csv", false]);
  }
});

test("the safe headers are inactive, and a URL can matter", () => {
  const { isActive, safeHeaders } = audit(HTML, {});
  assert.deepEqual([isActive, audit(HTML, safeHeaders).isActive], [true, false]);
  const pdf = (options) => audit(bytesOf("%PDF-"), { "Content-Type": "application/octet-stream" }, options);
  assert.equal(pdf().browsers.firefox.dependsOnUrl, true);
  assert.equal(pdf({ url: new URL("https://example.org/a.pdf") }).browsers.firefox.loadsAs, "pdf");
});

test("no header is left over from an earlier call", () => {
  assert.equal(audit(HTML, { A: "b", "Content-Type": "text/csv" }).standard.type, "text/csv");
  assert.equal(audit(HTML, { A: "b" }).standard.type, "text/html");
});

test("a long body gives the answer of its window", () => {
  const body = Buffer.concat([bytesOf(" ".repeat(300)), HTML, Buffer.alloc(100_000, "a")]);
  assert.deepEqual(audit(body, []), audit(body.subarray(0, AUDIT_WINDOW), []));
  assert.equal(audit(body, []).standard.type, "text/html");
});

test("a header that could not be sent is never called inactive", () => {
  for (const header of [
    ["Content-Type ", "text/html"],
    ["A", '"\\\r\nContent-Type: text/html'],
  ]) {
    assert.equal(audit(bytesOf("a"), [header]).standard.loadsAs, "unknown");
  }
  assert.equal(audit(HTML, { "Content-Type": 'a/"\\\x01é' }).browsers.chromium.type, 'a/"\\\x01é');
});

test("wrong arguments give a TypeError that names the cause", () => {
  const calls = [
    [() => audit(HTML), /headers must be/],
    [() => audit(HTML, "Content-Type: text/html"), /headers must be/],
    [() => audit(HTML, new Response("")), /but got Response/],
    [() => audit(HTML, ["Content-Type", "text/html"]), /pair/],
    [() => audit(HTML, { a: null }), /the value of a must be a string/],
    [() => audit(HTML, { a: "文" }), /Latin-1/],
    [() => audit(new Blob([HTML]), []), /but got Blob/],
    [() => audit(HTML, [], { as: "image" }), /unknown destination.*style-quirks/],
    [() => audit(HTML, [], { url: "ftp://example.org/a" }), /URL/],
    [() => audit(HTML, [], { crossorigin: true }), /unknown key "crossorigin"/],
  ];
  for (const [call, message] of calls) assert.throws(call, { name: "TypeError", message });
});
