// Few large reads in place of many small ones, as the crate's `ReadAhead` makes. That one would keep its ranges in
// WebAssembly's memory, which never shrinks.

/** @import { Ranged } from "./ranged.js" */

/** A file's start often settles the answer. */
const FIRST_RANGE = 32 << 10;
/** Enough for the end of a ZIP archive, whose comment may take 64 KiB. */
const SHORTEST_RANGE = 128 << 10;
const LONGEST_RANGE = 8 << 20;
const GROWTH = 4;
const MOST_KEPT = 32 << 20;

/** A range is four times as long as what was used since the last one, so a long directory takes few reads. */
export class ReadAhead {
  size;
  #source;
  /** @type {{ start: number, bytes: Uint8Array }[]} The newest is first. */
  #ranges = [];
  #used = 0;

  /** @param {Ranged} source */
  constructor(source) {
    this.size = source.size;
    this.#source = source;
  }

  /**
   * @param {number} position
   * @param {number} length
   */
  peek(position, length) {
    if (position >= this.size) return new Uint8Array();
    const range = this.#ranges.find(({ start, bytes }) => start <= position && position < start + bytes.length);
    if (range === undefined) return null;
    const part = range.bytes.subarray(position - range.start, position - range.start + length);
    this.#used += part.length;
    return part;
  }

  /** @param {number} position */
  async load(position) {
    const grown = Math.min(
      Math.max(GROWTH * Math.max(this.#used, this.#walked(position)), SHORTEST_RANGE),
      LONGEST_RANGE,
    );
    // What is read near the end usually leads to something just before it.
    const start = Math.min(position, Math.max(0, this.size - SHORTEST_RANGE));
    const end = Math.min(start + (position === 0 ? FIRST_RANGE : grown), this.size);
    const bytes = await this.#source.read(start, end);
    if (bytes.length < end - start) throw new Error(`the file ends before its size of ${this.size} bytes`);
    if (bytes.length > end - start) throw new Error(`the slice from ${start} up to ${end} has ${bytes.length} bytes`);

    let kept = 0;
    this.#ranges = [{ start, bytes }, ...this.#ranges].filter(
      (range) => (kept += Math.max(range.bytes.length, SHORTEST_RANGE)) <= MOST_KEPT,
    );
    this.#used = 0;
  }

  /**
   * A walk from header to header, as through a ZIP archive with no directory, uses little of what it passes. If it has
   * just stepped out of the newest range, all of that counts.
   * @param {number} position
   */
  #walked(position) {
    const { start = 0, bytes = [] } = this.#ranges[0] ?? {};
    const gap = position - (start + bytes.length);
    return gap >= 0 && gap < SHORTEST_RANGE ? bytes.length : 0;
  }
}
