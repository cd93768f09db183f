// Takes uploads, stores them, and serves them so that they run nothing.
//
//   npm install express multer
//   node --input-type=module -e '(await import("./express.js")).uploads("/some/folder").listen(8000, "localhost")'
//   curl -F file=@photo.jpg localhost:8000/files
//   curl -T photo.jpg localhost:8000/files/photo.jpg

import { randomUUID } from "node:crypto";
import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";

import express from "express";
import { Policy } from "mime-sniff/upload";
import multer from "multer";

/** @import { Accepted, Refused } from "mime-sniff/upload" */

const LIMIT = 20 << 20;
const policy = new Policy(["web-image", "office", ".pdf", ".txt"], { maxBytes: LIMIT });
// multer holds the whole file before the policy sees it, so it needs a limit of its own.
const form = multer({ limits: { fileSize: LIMIT }, defParamCharset: "utf8" });

/** @param {string} folder An absolute path. */
export function uploads(folder) {
  const app = express();

  app.post("/files", form.single("file"), async ({ file }, response) => {
    if (file === undefined) return response.status(400).json({ message: "Send a file in the field named file." });
    const upload = policy.accept(file.buffer, { fileName: file.originalname, contentType: file.mimetype });
    if (!upload.accepted) return refuse(response, upload);
    response.status(201).json(await store(upload, file.buffer));
  });

  // A body that is too large is read no further than the limit.
  app.put("/files/:name", async (request, response) => {
    const claim = { fileName: request.params.name, contentType: request.get("Content-Type") };
    const upload = await policy.accept(request, claim);
    if (upload.accepted) return response.status(201).json(await store(upload, upload.body));
    await upload.body.cancel();
    refuse(response, upload);
  });

  app.get("/files/:id", async (request, response, next) => {
    const { id } = request.params;
    if (!/^[0-9a-f-]{36}$/.test(id)) return next();
    const headers = JSON.parse(await readFile(join(folder, `${id}.json`), "utf8"));
    response.sendFile(id, { root: folder, headers: Object.fromEntries(headers) });
  });

  /** @type {express.ErrorRequestHandler} */
  const explain = (error, request, response, next) => {
    if (error.code === "ENOENT" && request.method === "GET") return response.sendStatus(404);
    if (error.code !== "LIMIT_FILE_SIZE") return next(error);
    refuse(response, { reason: "too-large", message: `This file is larger than ${LIMIT >> 20} MiB.` });
  };

  /**
   * Under an ID, since the safe name is not unique.
   * @param {Accepted} upload
   * @param {Uint8Array | AsyncIterable<Uint8Array>} content
   */
  async function store(upload, content) {
    const id = randomUUID();
    await writeFile(join(folder, id), content);
    await writeFile(join(folder, `${id}.json`), JSON.stringify(upload.headers));
    return { url: `/files/${id}`, name: upload.fileName, type: upload.format.name };
  }

  return app.use(explain);
}

/**
 * Closes the connection, since part of the request may be unread.
 * @param {express.Response} response
 * @param {Pick<Refused, "reason" | "message">} refusal
 */
function refuse(response, { reason, message }) {
  const status = reason === "too-large" ? 413 : 415;
  response.status(status).set("Connection", "close").json({ reason, message });
}
