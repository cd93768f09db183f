// The entry `mime-sniff/upload`: whether to take an upload, and how to store and serve it.

import { readDecision, readInspection } from "./answers.js";
import { checkKeys, checkString, optionalLimit, optionalString, wrongType } from "./arguments.js";
import { ask, claimStrings, Fields, Format, KeptPolicy, rust, wasm } from "./shared.js";

export { Format };

/** @import { Bytes } from "./arguments.js" */
/** @import { FileSource, StreamSource } from "./sources.js" */

/** @typedef {import("./format.js").Claim} Claim */
/** @typedef {"code" | "second-format" | "unread" | "cut" | "encrypted" | "animated"} Finding */
/** @typedef {"not-allowed" | "disguised" | "empty" | "too-large" | "too-many-pixels" | Finding} Reason */
/** @typedef {"broken" | "ambiguous" | "unsupported" | "too-complex"} Cause Why a file could not be checked. */
/** @typedef {{ width: number, height: number }} Dimensions An image's size in pixels, as it is stored. */

/**
 * A name of the Encoding Standard, such as `UTF-8` or `Shift_JIS`, which `TextDecoder` takes. The only others are
 * `UTF-32LE` and `UTF-32BE`.
 * @typedef {string} Charset
 */

/**
 * @typedef {object} Accepted
 * @property {true} accepted
 * @property {Format} format What it is taken as.
 * @property {string} fileName A name that is safe to store it under. It is not unique.
 * @property {[string, string][]} headers To serve it with, so that it runs nothing.
 * @property {[string, string][]} previewHeaders The same, but a PDF opens in the browser's viewer, which may run its
 *   scripts.
 * @property {Finding[]} findings Those that the policy does not refuse.
 * @property {Charset | null} charset Null if it is not text, or if its charset could not be told.
 * @property {Dimensions | null} dimensions
 */

/**
 * @typedef {object} Refused
 * @property {false} accepted
 * @property {Format} format The file's format, as its claim refines it.
 * @property {Reason} reason
 * @property {string} message A sentence for the uploader. It repeats nothing of what they sent.
 * @property {Cause | null} cause For the reason `unread`.
 * @property {number | null} limit The most bytes for the reason `too-large`, and the most pixels for `too-many-pixels`.
 * @property {Dimensions | null} dimensions Null also if the file was refused before they were read.
 */

/** @typedef {Accepted | Refused} Upload */

/**
 * @typedef {object} Inspection
 * @property {Format} format What `identify` gives.
 * @property {Finding[]} findings
 * @property {Cause | null} cause For the finding `unread`.
 * @property {Charset | null} charset Null if it is not text, or if its charset could not be told.
 * @property {Dimensions | null} dimensions
 * @property {[string, string][]} headers As `servingHeaders`, with this file's charset.
 */

/**
 * The answer for a stream. `body` gives every byte of it, from the first. Read that or cancel it.
 * @template Answer
 * @typedef {Answer & { body: ReadableStream<Uint8Array> }} WithBody
 */

/**
 * @typedef {object} PolicyOptions
 * @property {number} [maxBytes] A larger file is `too-large`, and a stream is read no further. By default there is no limit.
 * @property {number} [maxPixels] A larger image is `too-many-pixels`. If this is set, an image whose size cannot be told
 *   is refused too. The default is 16,383 × 16,383.
 * @property {readonly Finding[]} [permit] Findings to let in.
 * @property {readonly Finding[]} [refuse] Findings to keep out.
 * @property {number} [spoolLimit] The most bytes of a stream to keep while deciding. With `maxBytes`, it is not needed.
 */

/** Which uploads to take. The bytes decide, and what the sender claims is a hint. */
export class Policy {
  #kept;
  #spoolLimit;

  /**
   * @param {readonly string[]} allow The groups `web-image`, `photo` and `office`, types, extensions with their dot, and
   *   wildcards such as `audio/*`, which admit no format that can run code.
   * @param {PolicyOptions} [options]
   * @throws {TypeError} If an entry names nothing that is known.
   */
  constructor(allow, options = {}) {
    checkKeys("options", options, ["maxBytes", "maxPixels", "permit", "refuse", "spoolLimit"]);
    const { permit = [], refuse = [] } = options;
    const lists = [...checkList("allow", allow), ...checkList("permit", permit), ...checkList("refuse", refuse)];
    const maxBytes = optionalLimit("maxBytes", options.maxBytes, 0);
    this.#spoolLimit = spoolLimitFor(optionalLimit("spoolLimit", options.spoolLimit, 1), maxBytes);
    this.#kept = new KeptPolicy(lists, { maxBytes, maxPixels: optionalLimit("maxPixels", options.maxPixels, 0) });
  }

  /**
   * The extensions of the formats that it admits, without their dots, for a message or for `<input accept>`.
   * @returns {string[]}
   */
  get extensions() {
    return new Fields(rust.extensions(this.#kept.slot())).list();
  }

  /**
   * Decides on a whole file.
   * @overload
   * @param {Bytes} file
   * @param {Claim} [claim]
   * @returns {Upload}
   */
  /**
   * Decides from only the parts of the file that are needed.
   * @overload
   * @param {FileSource} file
   * @param {Claim} [claim]
   * @returns {Promise<Upload>}
   */
  /**
   * Decides on a stream. If its first bytes settle a refusal, the rest is not read.
   * @overload
   * @param {StreamSource} file
   * @param {Claim} [claim]
   * @returns {Promise<WithBody<Upload>>}
   */
  /**
   * @param {Bytes | FileSource | StreamSource} file
   * @param {Claim} [claim]
   * @returns {Upload | Promise<Upload>}
   */
  accept(file, claim = {}) {
    const question = { strings: claimStrings(claim), call: rust.accept, policy: this.#kept, limit: this.#spoolLimit };
    return ask(file, question, readDecision);
  }
}

/**
 * @typedef {object} InspectOptions
 * @property {string | null} [fileName] What a browser saves the file as, for `headers`.
 * @property {number} [spoolLimit] The most bytes of a stream to keep.
 */

/**
 * The format of a whole file, and what it holds.
 * @overload
 * @param {Bytes} file
 * @param {InspectOptions} [options]
 * @returns {Inspection}
 */
/**
 * The same, from only the parts of the file that are needed.
 * @overload
 * @param {FileSource} file
 * @param {InspectOptions} [options]
 * @returns {Promise<Inspection>}
 */
/**
 * The same for a stream, which may be read to its end.
 * @overload
 * @param {StreamSource} file
 * @param {InspectOptions} [options]
 * @returns {Promise<WithBody<Inspection>>}
 */
/**
 * @param {Bytes | FileSource | StreamSource} file
 * @param {InspectOptions} [options]
 * @returns {Inspection | Promise<Inspection>}
 */
export function inspect(file, options = {}) {
  checkKeys("options", options, ["fileName", "spoolLimit"]);
  const strings = [optionalString("fileName", options.fileName)];
  const limit = optionalLimit("spoolLimit", options.spoolLimit, 1);
  return ask(file, { strings, call: rust.inspect, limit }, readInspection);
}

/**
 * The headers under which a file of this format is inactive: inline if that is safe, and otherwise as a download. Text is
 * taken to be UTF-8.
 * @param {Format} format
 * @param {string | null} [fileName] What a browser saves it as. It may come from the uploader.
 * @returns {[string, string][]}
 */
export function servingHeaders(format, fileName) {
  if (!(format instanceof Format)) throw wrongType("format", "a Format, such as Format.fromName gives", format);
  wasm.putStrings([format.name, optionalString("fileName", fileName)]);
  return new Fields(rust.serving_headers()).headers();
}

/**
 * @param {string} name
 * @param {readonly string[]} list
 */
function checkList(name, list) {
  if (!Array.isArray(list)) throw wrongType(name, "an array of strings", list);
  return [...Array.from(list, (entry) => checkString(`each entry of ${name}`, entry)), null];
}

/**
 * A stream is known to be too large only by one byte more than `maxBytes`, so the spool needs room for that byte.
 * @param {number | undefined} spoolLimit
 * @param {number | undefined} maxBytes
 */
function spoolLimitFor(spoolLimit, maxBytes) {
  if (maxBytes === undefined || maxBytes === Infinity) return spoolLimit;
  return spoolLimit !== undefined && spoolLimit < maxBytes ? spoolLimit : maxBytes + 1;
}
