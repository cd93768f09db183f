// The formats that `identify` knows.

import { checkKeys, checkString, optionalString, wrongType } from "./arguments.js";
import { Fields } from "./fields.js";
import { rust, wasm } from "./host.js";

/** @typedef {"agrees" | "compatible" | "contradicts" | "unclaimed"} Agreement */

/**
 * What the sender says that a file is.
 * @typedef {{ contentType?: string | null, fileName?: string | null }} Claim
 */

/** @type {Map<string, Format>} */
const formats = new Map();
const INTERNAL = Symbol();

/** A file format. There is one object for each, so `===` compares them. */
export class Format {
  /**
   * Its MIME type in lower case: the registered one, where there is one.
   * @readonly
   * @type {string}
   */
  name;
  /**
   * What people call it, such as `Word document`.
   * @readonly
   * @type {string}
   */
  description;
  /**
   * Its file name extensions, without the dot. The usual one is first.
   * @readonly
   * @type {readonly string[]}
   */
  extensions;
  /**
   * The more general format that every such file also has.
   * @readonly
   * @type {Format | null}
   */
  parent;
  /**
   * Whether it is scriptable, macro-enabled, a script or an executable. False does not show that a file is harmless.
   * @readonly
   * @type {boolean}
   */
  canRunCode;

  /**
   * @private
   * @param {symbol} key
   * @param {string} name
   */
  constructor(key, name) {
    if (key !== INTERNAL) throw new TypeError("use identify, Format.fromName or Format.fromExtension");
    wasm.putStrings([name, null, null]);
    const fields = new Fields(rust.describe());
    this.name = name;
    this.description = fields.text();
    this.extensions = Object.freeze(fields.list());
    this.canRunCode = fields.flag();
    const parent = fields.optional();
    this.parent = parent === null ? null : formatNamed(parent);
    formats.set(name, Object.freeze(this));
  }

  /**
   * The format that has this name or synonym, in any case.
   * @param {string} name
   * @returns {Format | null}
   */
  static fromName(name) {
    wasm.putStrings([checkString("name", name), null, null]);
    return formatOrNull(rust.from_name());
  }

  /**
   * The format that an extension usually means, in any case, with or without its dot.
   * @param {string} extension
   * @returns {Format | null}
   */
  static fromExtension(extension) {
    wasm.putStrings([checkString("extension", extension)]);
    return formatOrNull(rust.from_extension());
  }

  /**
   * Whether a file of this format is what its sender claims. Of a type and a name, the worse result counts.
   * @param {Claim} claim
   * @returns {Agreement}
   */
  check(claim) {
    wasm.putStrings([this.name, ...claimStrings(claim)]);
    return /** @type {Agreement} */ (wasm.string(rust.check()));
  }

  /**
   * The best format for a file of this one, given what its sender claims. Plain text is Markdown if it is named `a.md`.
   * A claim may add what the bytes cannot show, and never overrules them.
   * @param {Claim} claim
   * @returns {Format}
   */
  refine(claim) {
    wasm.putStrings([this.name, ...claimStrings(claim)]);
    return formatNamed(wasm.string(rust.refine()));
  }

  /**
   * Your name for this format, or else for its nearest ancestor that you have a name for. Synonyms count. A format that
   * can run code is never given the name of one that cannot.
   * @template {string} Name
   * @param {Iterable<Name>} names Such as the keys of your table of handlers.
   * @returns {Name | null}
   */
  closest(names) {
    // A string is iterable too, and none of its characters would match.
    const isList = typeof names === "object" && typeof names?.[Symbol.iterator] === "function";
    if (!isList) throw wrongType("names", "an array or another iterable of strings", names);
    const list = [...names];
    wasm.putStrings([this.name, ...list.map((name) => checkString("each name", name)), null]);
    return list[rust.closest()] ?? null;
  }

  toString() {
    return this.name;
  }
}

/** @param {Claim} claim */
export function claimStrings(claim) {
  checkKeys("claim", claim, ["contentType", "fileName"]);
  return [optionalString("contentType", claim.contentType), optionalString("fileName", claim.fileName)];
}

/** @param {number} kind */
function formatOrNull(kind) {
  const name = wasm.stringOrNull(kind);
  return name === null ? null : formatNamed(name);
}

/**
 * @param {string} name
 * @returns {Format}
 */
export function formatNamed(name) {
  // @ts-expect-error The constructor is private to this module, which types cannot say.
  return formats.get(name) ?? new Format(INTERNAL, name);
}
