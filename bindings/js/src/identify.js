// The entry `mime-sniff/identify`: what a whole file is.

import { viewOf } from "./arguments.js";
import { ask, formatNamed, rust, wasm } from "./shared.js";

export { Format } from "./shared.js";

/** @import { Bytes } from "./arguments.js" */
/** @import { Format } from "./format.js" */
/** @import { FileSource, StreamSource } from "./sources.js" */

/** @typedef {import("./format.js").Agreement} Agreement */
/** @typedef {import("./format.js").Claim} Claim */

const CAPACITY = rust.bytes_capacity();

/**
 * The format of a whole file. It is not what a browser makes of the file, and so not a safe `Content-Type` by itself.
 * @overload
 * @param {Bytes} file
 * @returns {Format}
 */
/**
 * The format of a file, from only the parts of it that are needed. A stream is used up: `inspect` gives its bytes back.
 * @overload
 * @param {FileSource | StreamSource} file
 * @returns {Promise<Format>}
 */
/**
 * @param {Bytes | FileSource | StreamSource} file
 * @returns {Format | Promise<Format>}
 */
export function identify(file) {
  const bytes = viewOf(file);
  if (bytes !== null && bytes.length <= CAPACITY) {
    return formatNamed(wasm.string(rust.identify_short(wasm.putBytes(bytes, CAPACITY))));
  }
  return ask(file, { strings: [], call: rust.identify }, (name, body) => {
    body?.cancel().catch(() => {});
    return formatNamed(name);
  });
}
