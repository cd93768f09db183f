// Tells the kinds of source apart, and asks WebAssembly about one.

import { kindOf, viewOf, wrongType } from "./arguments.js";
import { chunksOfIterable, chunksOfWebStream } from "./chunks.js";
import { openPath } from "./disk.js";
import { askAtOnce, askWithPauses } from "./host.js";
import { rangesOfBlob, rangesOfDenoFile, rangesOfHandle } from "./ranged.js";
import { ReadAhead } from "./read-ahead.js";
import { Spool } from "./spool.js";

/** @import { Bytes } from "./arguments.js" */
/** @import { BlobLike, DenoFileLike, FileHandleLike, Ranged } from "./ranged.js" */
/** @import { HostFile, Question } from "./host.js" */

/**
 * A file that can be read at any position. A string or a `URL` is a path.
 * @typedef {string | { href: string, protocol: string } | BlobLike | FileHandleLike | DenoFileLike} FileSource
 */

/**
 * A Web stream, a Node.js stream, or any other chunks of bytes, which can be read only once.
 * @typedef {{ getReader(): unknown } | AsyncIterable<Bytes>} StreamSource
 */

/**
 * Answers at once for bytes, and otherwise gives a promise. The answer for a stream also has a `body`.
 * @template {object} Result
 * @param {any} source
 * @param {Question & { limit?: number }} question With the most bytes of a stream to keep.
 * @param {(kind: number) => Result} read
 * @returns {Result | Promise<Result & { body?: ReadableStream<Uint8Array> }>}
 */
export function ask(source, question, read) {
  const bytes = viewOf(source);
  if (bytes !== null) return read(askAtOnce(bytes, question));

  /** @param {Ranged} ranges */
  const askFile = (ranges) => askWithPauses(new ReadAhead(ranges), question, read);
  if (typeof source === "string" || kindOf(source) === "URL") {
    return openPath(source).then((handle) =>
      rangesOfHandle(handle)
        .then(askFile)
        .finally(() => handle.close()),
    );
  }
  if (has(source, "slice") && typeof source.size === "number") return rangesOfBlob(source).then(askFile);
  if (has(source, "stat", "read", "seek")) return rangesOfDenoFile(source).then(askFile);
  if (has(source, "stat", "read")) return rangesOfHandle(source).then(askFile);

  const chunks = chunksOf(source);
  if (chunks === null) {
    throw wrongType("the file", "bytes, a path, a stream, an open file, a Blob or { size, slice }", source);
  }
  const spool = new Spool(chunks, question.limit);
  return withBody(spool, askWithPauses(spool, question, read));
}

/**
 * Asks about a stream as if it ended after `length` bytes.
 * @template {object} Result
 * @param {unknown} stream
 * @param {number} length
 * @param {Question} question
 * @param {(kind: number) => Result} read
 */
export function askStart(stream, length, question, read) {
  const chunks = chunksOf(stream);
  if (chunks === null) throw wrongType("the stream", "a Web stream, a Node.js stream or an async iterable", stream);
  const spool = new Spool(chunks, length);
  return withBody(spool, askWithPauses(startOf(spool, length), question, read));
}

/**
 * @param {any} source
 * @param {...PropertyKey} methods
 */
function has(source, ...methods) {
  return methods.every((method) => typeof source?.[method] === "function");
}

/** @param {any} source */
function chunksOf(source) {
  if (has(source, "getReader")) return chunksOfWebStream(source);
  return has(source, Symbol.asyncIterator) ? chunksOfIterable(source) : null;
}

/**
 * @param {Spool} spool
 * @param {number} end
 * @returns {HostFile}
 */
function startOf(spool, end) {
  return {
    get size() {
      return spool.length >= end ? end : spool.size;
    },
    peek: (position, length) =>
      position < end ? spool.peek(position, Math.min(length, end - position)) : new Uint8Array(),
    load: (position) => spool.load(Math.min(position, end - 1)),
  };
}

/**
 * @template {object} Result
 * @param {Spool} spool
 * @param {Promise<Result>} answer
 * @returns {Promise<Result & { body: ReadableStream<Uint8Array> }>}
 */
async function withBody(spool, answer) {
  try {
    return Object.assign(await answer, { body: spool.body() });
  } catch (error) {
    // At the limit, the error has the body, which is then the caller's to read or to cancel.
    if (!(error instanceof RangeError && "body" in error)) await spool.cancel();
    throw error;
  }
}
