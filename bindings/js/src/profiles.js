// The entry `mime-sniff/profiles`: sniffing by other tables than the standard's. They would not fit in the main entry.

import code from "#wasm/profiles";
import { checkBoolean, checkBytes, checkKeys, optionalString } from "./arguments.js";
import { Exchange } from "./exchange.js";

/** @import { Bytes } from "./arguments.js" */
/** @import { Context } from "./index.js" */

/** @typedef {"standard" | "extended" | "whatwg-2018" | "html5-2007"} Profile */

const wasm = new Exchange(code);
const { exports: rust } = wasm;

/** No profile looks at more bytes than this, and so you need read no more. */
export const PROFILE_WINDOW = rust.profile_window();

/**
 * As the main entry's `sniff`, by a profile's tables.
 * @param {Bytes} bytes
 * @param {{ profile?: Profile }} [options]
 * @returns {string}
 */
export function sniff(bytes, options = {}) {
  checkKeys("options", options, ["profile"]);
  wasm.putStrings([optionalString("profile", options.profile)]);
  return wasm.string(rust.sniff(wasm.putBytes(checkBytes(bytes), PROFILE_WINDOW)));
}

/**
 * As the main entry's `compute`, by a profile's tables.
 * @param {Bytes} bytes
 * @param {string | null} [contentType]
 * @param {{ profile?: Profile, noSniff?: boolean, context?: Context }} [options]
 * @returns {string | null}
 */
export function compute(bytes, contentType, options = {}) {
  checkKeys("options", options, ["profile", "noSniff", "context"]);
  const noSniff = checkBoolean("noSniff", options.noSniff ?? false);
  wasm.putStrings([
    optionalString("profile", options.profile),
    optionalString("context", options.context),
    optionalString("contentType", contentType),
  ]);
  const length = wasm.putBytes(checkBytes(bytes), PROFILE_WINDOW);
  return wasm.stringOrNull(rust.compute(length, Number(noSniff)), contentType);
}
