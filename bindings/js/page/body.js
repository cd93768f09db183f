// Reads the body that is typed or pasted.

import { looksLikeHex, readHex } from "./hex.js";

/** The first line of a response or of a request. In a packet, it stands behind some binary headers. */
const HTTP_HEAD = /(^\s*|\0[^]{0,128})(HTTP\/[\d.]+ \d{3}|[A-Z]{3,7} \S+ HTTP\/[\d.]+)\s/;
const SEARCHED_FOR_HEAD = 512;

/**
 * @param {string} text
 * @param {boolean} isHex
 * @returns {{ bytes: Uint8Array, note: string | false }}
 */
export function readBody(text, isHex) {
  const bytes = isHex ? readHex(text) : new TextEncoder().encode(text);
  // Judged whole, a response that holds a page would pass for plain text.
  if (HTTP_HEAD.test(String.fromCharCode(...bytes.subarray(0, SEARCHED_FOR_HEAD)))) {
    throw new Error(
      "This starts with HTTP's headers. Paste only the body, as curl -o saves it, and put a response's headers below.",
    );
  }
  if (!isHex)
    return { bytes, note: looksLikeHex(text) && "This looks like hex. To judge the bytes that it spells, choose hex." };
  const isLong = text.trim().includes("\n");
  return {
    bytes,
    note: isLong && "All of these bytes count as the body. From a captured packet, paste only the body.",
  };
}
