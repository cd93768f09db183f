// Checks of what callers pass. Each gives a TypeError that names the argument.

/** @typedef {ArrayBufferLike | ArrayBufferView} Bytes */

/**
 * A value's class. Unlike `instanceof`, it also holds for values from a frame or from Jest's sandbox.
 * @param {unknown} value
 */
export function kindOf(value) {
  return Object.prototype.toString.call(value).slice("[object ".length, -1);
}

/**
 * @param {string} name
 * @param {string} expected
 * @param {unknown} value
 */
export function wrongType(name, expected, value) {
  return new TypeError(`${name} must be ${expected}, but got ${kindOf(value)}`);
}

/**
 * A view of the same memory, or null if the value is not bytes.
 * @param {unknown} value
 * @returns {Uint8Array | null}
 */
export function viewOf(value) {
  if (value instanceof Uint8Array) return value;
  if (ArrayBuffer.isView(value)) return new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
  return kindOf(value).endsWith("ArrayBuffer") ? new Uint8Array(/** @type {ArrayBufferLike} */ (value)) : null;
}

/**
 * @param {unknown} value
 * @returns {Uint8Array}
 */
export function checkBytes(value) {
  const view = viewOf(value);
  if (view === null) throw wrongType("bytes", "an ArrayBuffer or a view of one, such as a Uint8Array", value);
  return view;
}

/**
 * @param {string} name
 * @param {unknown} value
 */
export function checkString(name, value) {
  if (typeof value !== "string") throw wrongType(name, "a string", value);
  return value;
}

/**
 * Null counts as absent, since `Headers.get` gives it.
 * @param {string} name
 * @param {unknown} value
 */
export function optionalString(name, value) {
  return value === undefined || value === null ? null : checkString(name, value);
}

/**
 * @param {string} name
 * @param {unknown} value
 */
export function checkBoolean(name, value) {
  if (typeof value !== "boolean") throw wrongType(name, "a boolean", value);
  return value;
}

/**
 * A count of bytes or pixels, if one is given. `Infinity` stands for no limit.
 * @param {string} name
 * @param {unknown} value
 * @param {number} least
 */
export function optionalLimit(name, value, least) {
  if (value === undefined) return undefined;
  const expected = `a number that is whole and at least ${least}`;
  if (typeof value !== "number") throw wrongType(name, expected, value);
  if (value >= least && Math.floor(value) === value) return value;
  throw new TypeError(`${name} must be ${expected}, but got ${value}`);
}

/**
 * A misspelt key is refused, because the answer would otherwise be to another question.
 * @param {string} name
 * @param {object} value
 * @param {string[]} keys
 */
export function checkKeys(name, value, keys) {
  if (kindOf(value) !== "Object") throw wrongType(name, "an object", value);
  const unknown = Object.keys(value).find((key) => !keys.includes(key));
  if (unknown !== undefined) throw new TypeError(`unknown key "${unknown}" in ${name}, expected ${keys.join(", ")}`);
}
