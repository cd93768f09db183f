// Few large reads in place of many small ones, by the rules of the crate's `ReadAhead`. That one would keep its ranges
// in WebAssembly's memory, which never shrinks.
//
// Each byte that was fetched is either kept or dropped. Kept ranges never overlap, so they hold at most the file's size,
// and dropping stops before it passes that size. So at most twice the size is ever fetched.

/** @import { Ranged } from "./ranged.js" */

/** A file's start often settles the answer. */
const FIRST_RANGE = 32 << 10;
/** Enough for the end of a file, where the record that ends a ZIP archive is searched for. */
const USUAL_RANGE = 136 << 10;
const SHORTEST_RANGE = 4 << 10;
const LONGEST_RANGE = 8 << 20;
const GROWTH = 4;
/** To fetch this much takes about as long as to start another request. */
const LONGEST_STEP = 1 << 20;
const MOST_KEPT = 32 << 20;

/** @type {(value: number, least: number, most: number) => number} */
const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

export class ReadAhead {
  size;
  #source;
  /** @type {{ start: number, end: number, bytes: Uint8Array, lastUsed: number }[]} In the file's order. */
  #kept = [];
  #keptLength = 0;
  #droppedLength = 0;
  /** How many bytes were given out. It also serves as a clock. */
  #givenLength = 0;
  #givenAtLastFetch = 0;

  /** @param {Ranged} source */
  constructor(source) {
    this.size = source.size;
    this.#source = source;
  }

  /**
   * @param {number} position
   * @param {number} length
   * @returns {Uint8Array | null}
   */
  peek(position, length) {
    if (position >= this.size) return new Uint8Array();
    const range = this.#kept[this.#indexAfter(position) - 1];
    if (range === undefined || position >= range.end) return null;
    const part = range.bytes.subarray(position - range.start, position - range.start + length);
    range.lastUsed = this.#givenLength += part.length;
    return part;
  }

  /** @param {number} position One that is not kept. */
  async load(position) {
    this.#dropLeastRecentlyUsed();
    const { start, end } = this.#plan(position);
    const bytes = await this.#source.read(start, end);
    if (bytes.length < end - start) throw new Error(`the file ends before its size of ${this.size} bytes`);
    if (bytes.length > end - start) throw new Error(`the slice from ${start} up to ${end} has ${bytes.length} bytes`);
    this.#kept.splice(this.#indexAfter(position), 0, { start, end, bytes, lastUsed: this.#givenLength });
    this.#keptLength += bytes.length;
    this.#givenAtLastFetch = this.#givenLength;
  }

  /**
   * The index of the first range that starts after the position.
   * @param {number} position
   */
  #indexAfter(position) {
    let [low, high] = [0, this.#kept.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (this.#kept[middle].start <= position) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  /**
   * What to fetch for a position. It lies in the gap between two kept ranges.
   * @param {number} position
   */
  #plan(position) {
    const index = this.#indexAfter(position);
    const before = this.#kept[index - 1] ?? { start: 0, end: 0 };
    const gapEnd = this.#kept[index]?.start ?? this.size;
    /** @param {number} length */
    const upTo = (length) => Math.min(gapEnd, position + length);
    if (this.#keptLength > MOST_KEPT) {
      // Nothing can be dropped any more, so memory is spent only in proportion to what is used.
      const used = this.#givenLength - this.#givenAtLastFetch;
      return { start: position, end: upTo(clamp(used * GROWTH, SHORTEST_RANGE, LONGEST_RANGE)) };
    }
    if (position === 0) return { start: 0, end: upTo(FIRST_RANGE) };
    // A walk from header to header uses little of what it passes, but is likely to go on.
    const walked = position - before.end < LONGEST_STEP ? before.end - before.start : 0;
    // What is read near the end of a gap, as of the file, usually leads to something just before it.
    const start = clamp(gapEnd - USUAL_RANGE, before.end, position);
    return { start, end: upTo(clamp(walked * GROWTH, USUAL_RANGE, LONGEST_RANGE)) };
  }

  #dropLeastRecentlyUsed() {
    while (this.#keptLength > MOST_KEPT && this.#droppedLength + LONGEST_RANGE <= this.size) {
      const oldest = this.#kept.reduce((oldest, range) => (range.lastUsed < oldest.lastUsed ? range : oldest));
      this.#kept.splice(this.#kept.indexOf(oldest), 1);
      this.#keptLength -= oldest.bytes.length;
      this.#droppedLength += oldest.bytes.length;
    }
  }
}
