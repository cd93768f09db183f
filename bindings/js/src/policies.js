// Keeps policies in WebAssembly, since parsing a list costs more than most decisions. ../wasm/full/policies.rs is the
// other side.
//
// Not every runtime tells when an object is dropped. So there is a fixed number of slots, which are given out in turn,
// and a policy that has lost its slot is parsed again.

import { rust, wasm } from "./host.js";

const SLOTS = 256;

/** @type {KeptPolicy[]} */
const owners = [];
let nextSlot = 0;

export class KeptPolicy {
  #lists;
  #limits;
  #slot = 0;

  /**
   * @param {(string | null)[]} lists The entries, the findings to permit and those to refuse, each list ended by null.
   * @param {{ maxBytes?: number, maxPixels?: number }} limits
   */
  constructor(lists, { maxBytes = NaN, maxPixels = NaN }) {
    this.#lists = lists;
    this.#limits = [maxBytes, maxPixels];
    this.slot();
  }

  /** The slot that holds it now. This may overwrite the text arguments, so pass those afterwards. */
  slot() {
    if (owners[this.#slot] !== this) {
      wasm.putStrings(this.#lists);
      wasm.stringOrNull(rust.keep_policy(nextSlot, ...this.#limits));
      this.#slot = nextSlot;
      owners[nextSlot] = this;
      nextSlot = (nextSlot + 1) % SLOTS;
    }
    return this.#slot;
  }
}
