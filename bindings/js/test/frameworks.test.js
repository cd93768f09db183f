// The README's snippets for frameworks, as they stand there, against servers on the loopback address.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import multipart from "@fastify/multipart";
import express from "express";
import fastify from "fastify";
import { Policy } from "mime-sniff/upload";
import multer from "multer";

import { JPEG } from "./files.js";
import { bytesOf } from "./support.js";

const README = readFileSync(new URL("README.md", import.meta.resolve("mime-sniff/package.json")), "utf8");

function runSnippet(heading, app) {
  const [, code] = /```js\n(.*?)```/s.exec(README.split(`### ${heading}\n`)[1]);
  const stored = [];
  async function save(content, headers) {
    return stored.push({ bytes: Buffer.from(await new Response(content).arrayBuffer()), headers }) - 1;
  }
  const scope = { app, Policy, multer, multipart, save, load: async (id) => stored[id] };
  new Function(...Object.keys(scope), code)(...Object.values(scope));
}

async function uploadAndServe(origin) {
  function post(name, bytes) {
    const body = new FormData();
    body.set("file", typeof bytes === "string" ? bytes : new File([bytes], name));
    return fetch(`${origin}/files`, { method: "POST", body });
  }

  const policy = new Policy(["web-image", ".txt"]);
  const honest = { "Zoë.png": JPEG, "a.txt": bytesOf("Viele Gr\xFC\xDFe aus M\xFCnchen\n".repeat(100_000)) };
  for (const [fileName, bytes] of Object.entries(honest)) {
    const { id } = await (await post(fileName, bytes)).json();
    const served = await fetch(`${origin}/files/${id}`);
    assert(bytes.equals(Buffer.from(await served.arrayBuffer())));
    for (const [name, value] of policy.accept(bytes, { fileName }).headers)
      assert.equal(served.headers.get(name), value);
  }
  for (const [name, bytes, reason] of [
    ["cat.png", bytesOf("<html><script>go()</script>"), "not-allowed"],
    ["cat.jpg", JPEG.subarray(0, -20), "cut"],
    ["long.txt", Buffer.alloc(10_000_001, "a"), "too-large"],
  ]) {
    const refused = await post(name, bytes);
    assert.deepEqual([refused.status, (await refused.json()).reason], [422, reason]);
  }
  assert.equal((await post("", "a field that is no file")).status, 400);
}

test("Express with multer", async (context) => {
  const app = express();
  runSnippet("Express with multer", app);
  const server = app.listen(0, "127.0.0.1");
  context.after(() => server.close().closeAllConnections());
  await once(server, "listening");
  await uploadAndServe(`http://127.0.0.1:${server.address().port}`);
});

test("Fastify", async (context) => {
  const app = fastify({ forceCloseConnections: true });
  runSnippet("Fastify", app);
  context.after(() => app.close());
  await uploadAndServe(await app.listen({ host: "127.0.0.1", port: 0 }));
});
