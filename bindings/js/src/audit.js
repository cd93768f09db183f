// The entry `mime-sniff/audit`: whether a real browser would load a response as active content.

import { checkBoolean, checkBytes, checkKeys, kindOf, optionalString } from "./arguments.js";
import { flatten } from "./headers.js";
import { askAtOnce, Fields, rust } from "./shared.js";

/** @import { Bytes } from "./arguments.js" */
/** @import { HeaderList } from "./headers.js" */

/**
 * What a page asks for a response as.
 * @typedef {"document" | "script" | "module" | "worker" | "style" | "style-quirks"} Destination
 */

/**
 * @typedef {object} Verdict
 * @property {string} type The computed type without parameters. It may hold any character of the header.
 * @property {string} rule The id of the row or step responsible.
 * @property {"inactive" | "html" | "xml" | "pdf" | "script" | "style" | "unknown"} loadsAs
 * @property {boolean} isActive Whether the response is, or may be, loaded as active content.
 * @property {boolean} runsAsScript Whether no destination was given, and `<script src>` would or may run the response.
 *   The other properties are then about a document.
 * @property {boolean} dependsOnUrl Whether no URL was given, and some URL would make the response active.
 * @property {boolean} mayOpenAfterDownload Whether the browser may open the download in its PDF viewer.
 */

/**
 * @typedef {object} Audit
 * @property {boolean} isActive Whether any verdict is active or runs as a script.
 * @property {Verdict} standard
 * @property {Record<string, Verdict & { version: string, notObserved: string }>} browsers By name, in lower case.
 * @property {[string, string][]} safeHeaders To send instead of the audited headers. They go by the body's format.
 */

/** The verdicts depend on no more bytes than this, and so you need read no more. */
export const AUDIT_WINDOW = rust.audit_window();

/**
 * Asks the standard and a model of each browser about one response. Any release may change the models' answers.
 * @param {Bytes} bytes The body, or its first `AUDIT_WINDOW` bytes.
 * @param {HeaderList} headers All of the response's headers, in order.
 * @param {{ url?: string | { href: string } | null, as?: Destination, crossOrigin?: boolean }} [options] The request.
 *   Without `as`, it is for a document or a classic script.
 * @returns {Audit}
 */
export function audit(bytes, headers, options = {}) {
  checkKeys("options", options, ["url", "as", "crossOrigin"]);
  const url = kindOf(options.url) === "URL" ? String(options.url) : optionalString("url", options.url);
  const crossOrigin = checkBoolean("crossOrigin", options.crossOrigin ?? false);
  const strings = [url, optionalString("as", options.as), ...flatten(headers), null];
  /** @param {number} passedLength */
  const call = (passedLength) => rust.audit(passedLength, Number(crossOrigin));
  const fields = new Fields(askAtOnce(checkBytes(bytes), { strings, call }));
  const readBrowser = () => ({ ...readVerdict(fields), version: fields.text(), notObserved: fields.text() });
  return {
    isActive: fields.flag(),
    standard: readVerdict(fields),
    browsers: Object.fromEntries(fields.list().map((name) => [name, readBrowser()])),
    safeHeaders: fields.headers(),
  };
}

/**
 * @param {Fields} fields
 * @returns {Verdict}
 */
function readVerdict(fields) {
  return {
    type: fields.text(),
    rule: fields.text(),
    loadsAs: /** @type {Verdict["loadsAs"]} */ (fields.text()),
    isActive: fields.flag(),
    runsAsScript: fields.flag(),
    dependsOnUrl: fields.flag(),
    mayOpenAfterDownload: fields.flag(),
  };
}
