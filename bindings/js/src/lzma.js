// Runs a module of ../wasm/lzma.rs.

import { Exchange } from "./exchange.js";

/**
 * @param {string} code The module, in hex.
 * @param {string} input A character for each byte.
 * @param {(rust: Exchange["exports"]) => number} call
 * @returns {Uint8Array}
 */
export function convert(code, input, call) {
  const wasm = new Exchange(code);
  const address = wasm.exports.resize_buffer(input.length);
  const { bytes } = wasm.views;
  for (let at = 0; at < input.length; at++) bytes[address + at] = input.charCodeAt(at);
  const length = call(wasm.exports);
  if (length === 0) throw new Error("the WebAssembly of mime-sniff is damaged");
  const start = wasm.exports.resize_buffer(length);
  return wasm.views.bytes.subarray(start, start + length);
}
