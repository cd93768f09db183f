// What loading.test.js runs in Deno and in Bun. It prints the results of the cases.

/* global Bun, Deno */

import assert from "node:assert/strict";
import { createReadStream, readFileSync, writeFileSync } from "node:fs";

import * as main from "mime-sniff";
import { audit } from "mime-sniff/audit";
import { Format, identify } from "mime-sniff/identify";
import { Policy } from "mime-sniff/upload";

import { run } from "./vectors.js";

const isDeno = "Deno" in globalThis;
const open = (path) => (isDeno ? Deno.openSync(path) : Bun.file(path));
const [bytes, policy, JAR] = [readFileSync("large.jar"), new Policy([".jar"]), Format.fromExtension("jar")];

const file = open("large.jar");
for (const source of [file, "large.jar"]) assert.equal((await policy.accept(source)).format, JAR);
// The first has all its bytes only if the file stands where it stood.
for (const stream of [isDeno ? file.readable : file.stream(), createReadStream("large.jar")]) {
  const upload = await policy.accept(stream);
  assert.equal(upload.format, JAR);
  assert(bytes.equals(Buffer.from(await new Response(upload.body).arrayBuffer())));
}

writeFileSync("empty", "");
assert.equal(await identify(open("empty")), identify(new Uint8Array()));
await assert.rejects(identify(isDeno ? "missing" : open("missing")), { code: "ENOENT" });
await assert.rejects(identify(open(".")), /regular file|director/i);

const cases = JSON.parse(readFileSync("cases.json", "utf8"));
console.log(JSON.stringify(await run({ ...main, audit, identify, Policy }, cases)));
