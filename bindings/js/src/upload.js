// The entry `mime-sniff/upload`: whether to take an upload, and how to store and serve it.

import { checkKeys, checkString, optionalString, wrongType } from "./arguments.js";
import { ask, claimStrings, Format, formatNamed, rust, wasm } from "./shared.js";

export { Format };

/** @import { Bytes } from "./arguments.js" */
/** @import { FileSource, StreamSource } from "./sources.js" */

/** @typedef {import("./format.js").Claim} Claim */
/** @typedef {"code" | "second-format" | "unread" | "encrypted" | "animated"} Finding */
/** @typedef {"UTF-8" | "UTF-16LE" | "UTF-16BE" | "UTF-32LE" | "UTF-32BE"} Charset */

/**
 * @typedef {object} Accepted
 * @property {true} accepted
 * @property {Format} format What it is taken as.
 * @property {string} fileName A name that is safe to store it under. It is not unique.
 * @property {[string, string][]} headers To serve it with, so that it runs nothing.
 * @property {[string, string][]} previewHeaders The same, but a PDF opens in the browser's viewer, which may run its
 *   scripts.
 * @property {Finding[]} findings Those that the policy does not refuse.
 * @property {Charset | null} charset Null if it is not Unicode text.
 */

/**
 * @typedef {object} Refused
 * @property {false} accepted
 * @property {Format} format The file's format, as its claim refines it.
 * @property {"not-allowed" | "disguised" | Finding} reason
 * @property {string} message A sentence for the uploader. It repeats nothing of what they sent.
 */

/** @typedef {Accepted | Refused} Upload */

/**
 * @typedef {object} Inspection
 * @property {Format} format What `identify` gives.
 * @property {Finding[]} findings
 * @property {Charset | null} charset Null if it is not Unicode text.
 * @property {[string, string][]} headers As `servingHeaders`, with this file's charset.
 */

/**
 * The answer for a stream. `body` gives every byte of it, from the first. Read that or cancel it.
 * @template Answer
 * @typedef {Answer & { body: ReadableStream<Uint8Array> }} WithBody
 */

/** Which uploads to take. The bytes decide, and what the sender claims is a hint. */
export class Policy {
  /** The entries, the findings to permit and those to refuse, each list ended by null. */
  #lists;
  #limit;

  /**
   * @param {readonly string[]} allow Types, extensions with their dot, and wildcards such as `image/*`, which admit no
   *   format that can run code.
   * @param {{ permit?: readonly Finding[], refuse?: readonly Finding[], spoolLimit?: number }} [options] Findings to
   *   let in and to keep out, and the most bytes of a stream to keep while deciding.
   * @throws {TypeError} If an entry names nothing that is known.
   */
  constructor(allow, options = {}) {
    checkKeys("options", options, ["permit", "refuse", "spoolLimit"]);
    const { permit = [], refuse = [], spoolLimit } = options;
    this.#lists = [...checkList("allow", allow), ...checkList("permit", permit), ...checkList("refuse", refuse)];
    this.#limit = checkLimit(spoolLimit);
    wasm.putStrings(this.#lists);
    wasm.stringOrNull(rust.check_policy());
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
    const strings = [...claimStrings(claim), ...this.#lists];
    return ask(file, { strings, call: rust.accept, limit: this.#limit }, readAnswer);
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
  return ask(file, { strings, call: rust.inspect, limit: checkLimit(options.spoolLimit) }, readAnswer);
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
  return JSON.parse(wasm.string(rust.serving_headers()));
}

/**
 * @param {string} json
 * @param {ReadableStream<Uint8Array>} [body]
 */
function readAnswer(json, body) {
  const answer = JSON.parse(json);
  answer.format = formatNamed(answer.format);
  if (body !== undefined) answer.body = body;
  return answer;
}

/**
 * @param {string} name
 * @param {readonly string[]} list
 */
function checkList(name, list) {
  if (!Array.isArray(list)) throw wrongType(name, "an array of strings", list);
  return [...Array.from(list, (entry) => checkString(`each entry of ${name}`, entry)), null];
}

/** @param {number | undefined} limit */
function checkLimit(limit) {
  if (limit === undefined || (typeof limit === "number" && limit > 0)) return limit;
  throw wrongType("spoolLimit", "a number of bytes above 0", limit);
}
