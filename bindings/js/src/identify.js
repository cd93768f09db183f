// The entry `mime-sniff/identify`: what a whole file is.

import { checkKeys, optionalLimit } from "./arguments.js";
import { ask, askStart, formatNamed, rust, wasm } from "./shared.js";

export { Format } from "./shared.js";

/** @import { Bytes } from "./arguments.js" */
/** @import { Format } from "./format.js" */
/** @import { FileSource, StreamSource } from "./sources.js" */

/** @typedef {import("./format.js").Agreement} Agreement */
/** @typedef {import("./format.js").Claim} Claim */

const SAMPLE_SIZE = 256 << 10;
const QUESTION = { strings: [], call: rust.identify };

/** @param {number} kind */
const readFormat = (kind) => ({ format: formatNamed(wasm.string(kind)) });

/**
 * The format of a whole file. It is not what a browser makes of the file, and so not a safe `Content-Type` by itself.
 * @overload
 * @param {Bytes} file
 * @returns {Format}
 */
/**
 * The format of a file, from only the parts of it that are needed. A stream is used up: `identifyStream` passes one on.
 * @overload
 * @param {FileSource | StreamSource} file
 * @returns {Promise<Format>}
 */
/**
 * @param {Bytes | FileSource | StreamSource} file
 * @returns {Format | Promise<Format>}
 */
export function identify(file) {
  const answer = ask(file, QUESTION, readFormat);
  if ("format" in answer) return answer.format;
  return answer.then(({ format, body }) => {
    body?.cancel().catch(() => {});
    return format;
  });
}

/**
 * Names a stream from its start, and passes it on whole: `body` gives every byte, from the first. Read that or cancel it.
 * What only the end of a file shows is missed, so decide on uploads with a `Policy`.
 * @param {StreamSource} stream
 * @param {{ sampleSize?: number }} [options] The most bytes to wait for. The default is 256 KiB.
 * @returns {Promise<{ format: Format, body: ReadableStream<Uint8Array> }>}
 */
export function identifyStream(stream, options = {}) {
  checkKeys("options", options, ["sampleSize"]);
  return askStart(stream, optionalLimit("sampleSize", options.sampleSize, 1) ?? SAMPLE_SIZE, QUESTION, readFormat);
}
