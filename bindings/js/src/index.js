// The main entry: the MIME Sniffing Standard.

import code from "#wasm/small";
import { checkBoolean, checkBytes, checkKeys, checkString, optionalString } from "./arguments.js";
import { Exchange } from "./exchange.js";
import { MimeType as Parsed } from "./mime-type.js";

/** @import { Bytes } from "./arguments.js" */

/**
 * What a resource was fetched for.
 * @typedef {"browsing" | "image" | "audio-video" | "font" | "plugin" | "style" | "script" | "text-track"
 *   | "cache-manifest"} Context
 */

/** @typedef {import("./mime-type.js").MimeType} MimeType */

const wasm = new Exchange(code);
const { exports: rust } = wasm;

/** `sniff` and `compute` look at no more bytes than this, and so you need read no more. */
export const RESOURCE_HEADER_LEN = rust.window();

/**
 * The type that a browser computes for these bytes when there is no `Content-Type`. It may be scriptable.
 * @param {Bytes} bytes The start of the body, or all of it, free of any `Content-Encoding`.
 * @returns {string}
 */
export function sniff(bytes) {
  return wasm.string(rust.sniff(wasm.putBytes(checkBytes(bytes), RESOURCE_HEADER_LEN)));
}

/**
 * The computed MIME type of a response, serialized, or null where the standard leaves it undefined.
 * @param {Bytes} bytes The start of the body, or all of it, free of any `Content-Encoding`.
 * @param {string | null} [contentType] The last `Content-Type` header. One that does not parse counts as none.
 * @param {{ noSniff?: boolean, context?: Context }} [options]
 * @returns {string | null}
 */
export function compute(bytes, contentType, options) {
  if (options !== undefined) checkKeys("options", options, ["noSniff", "context"]);
  const noSniff = checkBoolean("noSniff", options?.noSniff ?? false);
  wasm.putStrings([optionalString("context", options?.context), optionalString("contentType", contentType)]);
  const length = wasm.putBytes(checkBytes(bytes), RESOURCE_HEADER_LEN);
  return wasm.stringOrNull(rust.compute(length, Number(noSniff)), contentType);
}

/**
 * Parses a MIME type. Faulty parameters are dropped.
 * @param {string} text
 * @returns {MimeType}
 * @throws {TypeError} If the type or the subtype is missing or is not a token.
 */
export function parse(text) {
  wasm.putStrings([checkString("text", text)]);
  const serialized = wasm.stringOrNull(rust.parse(), text);
  if (serialized !== null) return new Parsed(wasm, serialized);
  throw new TypeError(`${JSON.stringify(text.slice(0, 80))} is not a MIME type: it must start with token/token`);
}
