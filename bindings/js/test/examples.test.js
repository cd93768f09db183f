// The examples, against servers on the loopback address.

import assert from "node:assert/strict";
import { once } from "node:events";
import { mkdtempSync, readdirSync } from "node:fs";
import { createServer, request } from "node:http";
import { resolve } from "node:path";
import { json } from "node:stream/consumers";
import { test } from "node:test";

import { audit } from "mime-sniff/audit";
import { Policy } from "mime-sniff/upload";

import { uploads } from "../examples/express.js";
import { openObject } from "../examples/object-store.js";
import { jar, JPEG } from "./files.js";
import { bytesOf } from "./support.js";

async function serve(context, handler) {
  const server = createServer(handler).listen(0, "127.0.0.1");
  context.after(() => server.close().closeAllConnections());
  await once(server, "listening");
  return `http://127.0.0.1:${server.address().port}`;
}

test("Express", async (context) => {
  const folder = mkdtempSync(resolve("uploads-"));
  const origin = await serve(context, uploads(folder));
  const put = (name, body) => fetch(`${origin}/files/${encodeURIComponent(name)}`, { method: "PUT", body });
  function post(name, bytes) {
    const body = new FormData();
    body.set("file", new Blob([bytes]), name);
    return fetch(`${origin}/files`, { method: "POST", body });
  }
  /** The answer to a request whose end never comes. */
  async function unfinished(name, start) {
    const sent = request(`${origin}/files/${name}`, { method: "PUT", headers: { "Content-Length": 1 << 30 } });
    sent.write(start);
    const [response] = await once(sent, "response");
    return [response.statusCode, (await json(response)).reason];
  }

  const honest = [
    ["Zoë.png", JPEG, "Zoë.jpg", "image/jpeg"],
    ["notes.txt", Buffer.from("Grüße\n".repeat(400_000)), "notes.txt", "text/plain; charset=utf-8"],
  ];
  for (const send of [put, post]) {
    for (const [sentAs, bytes, storedAs, contentType] of honest) {
      const { url, name } = await (await send(sentAs, bytes)).json();
      const served = await fetch(origin + url);
      assert.deepEqual([name, served.headers.get("Content-Type")], [storedAs, contentType]);
      assert(bytes.equals(Buffer.from(await served.arrayBuffer())));
      assert.equal(audit(bytes, served.headers).isActive, false);
    }
    const refused = await send("cat.png", bytesOf("<html><script>go()</script>"));
    assert.deepEqual([refused.status, (await refused.json()).reason], [415, "not-allowed"]);
  }

  const tooLarge = Buffer.alloc((20 << 20) + 1, "a");
  assert.deepEqual(await unfinished("a.txt", tooLarge), [413, "too-large"]);
  assert.equal((await post("a.txt", tooLarge)).status, 413);
  assert.equal((await fetch(`${origin}/files`, { method: "POST" })).status, 400);
  for (const id of [crypto.randomUUID(), "..%2Fpackage"])
    assert.equal((await fetch(`${origin}/files/${id}`)).status, 404);
  assert.equal(readdirSync(folder).length, 8);
});

test("an object store", async (context) => {
  const stored = { bytes: jar(30_000_000), etag: '"1"', ranges: 0, sent: 0 };
  const origin = await serve(context, ({ url, method, headers }, response) => {
    const { bytes, etag } = stored;
    if (url !== "/incoming/4711") return response.writeHead(404).end();
    if (method === "HEAD") return response.writeHead(200, { "Content-Length": bytes.length, ETag: etag }).end();
    if (headers["if-match"] !== etag) return response.writeHead(412).end();
    const [first, last] = /^bytes=(\d+)-(\d+)$/.exec(headers.range).slice(1).map(Number);
    stored.ranges++;
    stored.sent += last + 1 - first;
    response.writeHead(206, { "Content-Range": `bytes ${first}-${last}/${bytes.length}` });
    response.end(bytes.subarray(first, last + 1));
  });

  const [policy, object] = [new Policy([".jar"]), await openObject(`${origin}/incoming/4711`)];
  const upload = await policy.accept(object, { fileName: "tool.jar", contentType: object.contentType });
  assert.deepEqual(upload, policy.accept(stored.bytes, { fileName: "tool.jar" }));
  assert.equal(upload.accepted, true);
  assert(stored.ranges <= 4 && stored.sent < 300_000, `${stored.ranges} ranges of ${stored.sent} bytes`);

  stored.etag = '"2"';
  await assert.rejects(policy.accept(object), /status 412/);
  await assert.rejects(openObject(`${origin}/incoming/none`), /status 404/);
});
