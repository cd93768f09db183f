// Sets of bytes, as the tables write them.

/** @import { Ranges } from "page:tables" */

/**
 * @param {string} range Such as `0B` or `0E-1A`.
 * @returns {Ranges[0]}
 */
export function readRange(range) {
  if (!/^[0-9A-F]{2}(-[0-9A-F]{2})?$/i.test(range)) throw new Error(`“${range}” is not a byte or a range of bytes`);
  const [low, high = low] = range.split("-").map((hex) => parseInt(hex, 16));
  return [low, high];
}

/**
 * @param {Ranges} ranges
 * @param {number} byte
 */
export function isIn(ranges, byte) {
  return ranges.some(([low, high]) => low <= byte && byte <= high);
}
