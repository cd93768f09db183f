// Reads an answer that has several parts, in the order in which ../wasm/full/fields.rs wrote them.

import { decode } from "./exchange.js";
import { wasm } from "./host.js";

/** The second code unit of a field that is a name. */
const NAME = 0xffff;

/** It reads WebAssembly's memory in place, so no other call may be made until the last field is read. */
export class Fields {
  #at;
  #units = wasm.views.units;

  /** @param {number} kind What an export gave. If that is an error, it is thrown. */
  constructor(kind) {
    this.#at = wasm.startOfText(kind);
  }

  optional() {
    const [low, high] = [this.#units[this.#at++], this.#units[this.#at++]];
    if (high === NAME) return wasm.name(this.#units[this.#at++] | (this.#units[this.#at++] << 16), low);
    const length = (low | (high << 16)) - 1;
    if (length < 0) return null;
    this.#at += length;
    return decode(this.#units, this.#at - length, length);
  }

  text() {
    return /** @type {string} */ (this.optional());
  }

  flag() {
    return this.optional() !== null;
  }

  number() {
    const digits = this.optional();
    return digits === null ? null : Number(digits);
  }

  list() {
    const items = [];
    for (let item = this.optional(); item !== null; item = this.optional()) items.push(item);
    return items;
  }

  headers() {
    /** @type {[string, string][]} */
    const headers = [];
    for (let name = this.optional(); name !== null; name = this.optional()) headers.push([name, this.text()]);
    return headers;
  }
}
