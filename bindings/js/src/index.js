// The main entry: the MIME Sniffing Standard.

import code from "../dist/wasm/sniff.json";
import { checkBoolean, checkBytes, checkKeys, checkString, optionalString } from "./arguments.js";
import { Exchange, isName } from "./exchange.js";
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

/**
 * For recent headers, the answer when the bytes do not decide. Serializing it is most of the cost of
 * `compute`, and few headers are in use.
 * @type {Map<string | null, { noSniff: boolean, context: string | null, type: string | null }>}
 */
const undetected = new Map();
const MOST_REMEMBERED = 256;
const LONGEST_REMEMBERED = 128;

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
  const context = optionalString("context", options?.context);
  const header = optionalString("contentType", contentType);
  const length = wasm.putBytes(checkBytes(bytes), RESOURCE_HEADER_LEN);
  wasm.putStrings([header, context]);

  const known = undetected.get(header);
  if (known !== undefined && known.noSniff === noSniff && known.context === context) {
    return wasm.stringOrNull(rust.compute(length, Number(noSniff), 1)) ?? known.type;
  }
  const answer = rust.compute(length, Number(noSniff), 0);
  const type = wasm.stringOrNull(answer);
  if (!isName(answer) && (header?.length ?? 0) <= LONGEST_REMEMBERED) {
    if (undetected.size === MOST_REMEMBERED) undetected.clear();
    undetected.set(header, { noSniff, context, type });
  }
  return type;
}

/**
 * Parses a MIME type. Faulty parameters are dropped.
 * @param {string} text
 * @returns {MimeType}
 * @throws {TypeError} If the type or the subtype is missing or is not a token.
 */
export function parse(text) {
  wasm.putStrings([checkString("text", text)]);
  const serialized = wasm.stringOrNull(rust.parse());
  if (serialized !== null) return new Parsed(wasm, serialized);
  throw new TypeError(`${JSON.stringify(text.slice(0, 80))} is not a MIME type: it must start with token/token`);
}
