// Several files in one form, of which some are refused, in the parsers that stream them.

import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer, request } from "node:http";
import { buffer } from "node:stream/consumers";
import { test } from "node:test";

import multipart from "@fastify/multipart";
import busboy from "busboy";
import fastify from "fastify";
import { identify } from "mime-sniff/identify";
import { Policy } from "mime-sniff/upload";

import { filler, jar, JPEG } from "./files.js";

const policy = new Policy([".jar"], { spoolLimit: 2_000_000 });
const photo = (length) => Buffer.concat([JPEG, filler(length)]);
const FILES = [photo(3_000_000), jar(300_000), photo(10), jar(3_000_000), photo(100_000), jar(10)];
const EXPECTED = ["not-allowed", FILES[1].length, "not-allowed", "too-large", "not-allowed", FILES[5].length];
const PATIENCE = { timeout: 60_000 };

/** As the README says. It gives the length of a file that is taken, and otherwise the reason. */
async function take(stream) {
  const upload = await policy.accept(stream).catch((error) => {
    if (!(error instanceof RangeError)) throw error;
    return { reason: "too-large", body: error.body };
  });
  if (upload.accepted) return (await buffer(upload.body)).length;
  await upload.body.cancel();
  return upload.reason;
}

async function post(origin) {
  const body = new FormData();
  for (const bytes of FILES) body.append("file", new Blob([bytes]), "a.jar");
  return (await fetch(origin, { method: "POST", body })).json();
}

async function serveBusboy(context, onFile, onError = assert.ifError) {
  const server = createServer((request, response) => {
    const [parser, results] = [busboy({ headers: request.headers }), []];
    parser.on("file", (_, stream) => results.push(onFile(stream)));
    parser.on("error", onError);
    parser.on("close", async () => response.end(JSON.stringify(await Promise.all(results))));
    request.pipe(parser);
  }).listen(0, "127.0.0.1");
  context.after(() => server.close().closeAllConnections());
  await once(server, "listening");
  return `http://127.0.0.1:${server.address().port}`;
}

test("busboy comes to every file", PATIENCE, async (context) => {
  assert.deepEqual(await post(await serveBusboy(context, take)), EXPECTED);
  const names = await post(await serveBusboy(context, async (stream) => (await identify(stream)).name));
  assert.deepEqual(
    names,
    FILES.map((bytes) => identify(bytes).name),
  );
});

test("a form that ends within a refused file is the parser's error alone", PATIENCE, async (context) => {
  let [refused, failed] = [];
  const [refusal, failure] = [new Promise((it) => (refused = it)), new Promise((it) => (failed = it))];
  const origin = await serveBusboy(context, (stream) => take(stream).then(refused), failed);
  const sent = request(origin, { method: "POST", headers: { "Content-Type": "multipart/form-data; boundary=edge" } });
  sent.write('--edge\r\nContent-Disposition: form-data; name="file"; filename="a.jar"\r\n\r\n');
  sent.write(photo(100_000));
  assert.equal(await refusal, "not-allowed");
  await once(sent.end(), "response");
  assert.match((await failure).message, /end of form/);
});

test("a file that the parser has cut off at its own limit is never accepted", PATIENCE, async (context) => {
  const app = fastify({ forceCloseConnections: true }).register(multipart, { limits: { fileSize: 50_000 } });
  app.post("/", async (request) => {
    const error = await new Policy([".txt"]).accept((await request.file()).file).catch((error) => error);
    await error.body.cancel();
    return String(error);
  });
  context.after(() => app.close());
  const body = new FormData();
  body.set("file", new Blob(["words\n".repeat(20_000)]), "a.txt");
  const response = await fetch(await app.listen({ host: "127.0.0.1", port: 0 }), { method: "POST", body });
  assert.match(await response.text(), /^RangeError: .* fileSize of 50000 bytes/);
});

test("Fastify comes to every file", PATIENCE, async (context) => {
  const app = fastify({ forceCloseConnections: true }).register(multipart, { limits: { fileSize: 10_000_000 } });
  app.post("/", async (request) => {
    const results = [];
    for await (const part of request.files()) results.push(await take(part.file));
    return results;
  });
  context.after(() => app.close());
  assert.deepEqual(await post(await app.listen({ host: "127.0.0.1", port: 0 })), EXPECTED);
});
