// A stream that can be read at any position, by keeping what it has given.

import { viewOf, wrongType } from "./arguments.js";
import { hasDisk, openTemporary, readRange, writeAt } from "./disk.js";

/** @import { Chunks } from "./chunks.js" */
/** @import { OwnHandle } from "./disk.js" */

const PAGE = 64 << 10;
/** Where there is a disk, what follows this many bytes goes to a temporary file. */
const IN_MEMORY = 1 << 20;
const LIMIT_ON_DISK = 1 << 30;
const LIMIT_IN_MEMORY = 64 << 20;

/** @type {FinalizationRegistry<OwnHandle> | undefined} Closes the file of a body that is dropped unread. */
let abandoned;

export class Spool {
  /** @type {number | null} */
  size = null;
  #chunks;
  #limit;
  #length = 0;
  /** @type {(Uint8Array | null)[]} Null for a page that is in the temporary file. */
  #pages = [];
  /** @type {{ index: number, page: Uint8Array } | null} The page that was last read back from there. */
  #readBack = null;
  /** @type {OwnHandle | null} */
  #temporary = null;

  /**
   * @param {Chunks} chunks
   * @param {number} limit The most bytes to keep.
   */
  constructor(chunks, limit = hasDisk() ? LIMIT_ON_DISK : LIMIT_IN_MEMORY) {
    this.#chunks = chunks;
    this.#limit = limit;
  }

  /** How many bytes the stream has given so far. */
  get length() {
    return this.#length;
  }

  /**
   * @param {number} position
   * @param {number} length
   * @returns {Uint8Array | null}
   */
  peek(position, length) {
    if (position >= this.#length) return this.size === null ? null : new Uint8Array();
    const [index, offset] = [Math.floor(position / PAGE), position % PAGE];
    const page = this.#readBack?.index === index ? this.#readBack.page : this.#pages[index];
    return page?.subarray(offset, offset + Math.min(length, this.#length - position)) ?? null;
  }

  /** @param {number} position */
  async load(position) {
    while (this.size === null && this.#length <= Math.min(position, this.#limit)) {
      const chunk = await this.#next();
      if (chunk === null) this.size = this.#length;
      else await this.#keep(chunk);
    }
    if (position >= this.#limit && this.#length > this.#limit) {
      throw this.#overLimit(`the answer needs more of the stream than the limit of ${this.#limit} bytes`);
    }
    // The start of a text file would otherwise be accepted as all of it.
    if (this.size !== null && this.#chunks.isTruncated?.()) {
      throw this.#overLimit(`the form's parser cut the file off at its fileSize of ${this.size} bytes`);
    }
    await this.#bringBack(position);
  }

  /**
   * Every byte: those that were kept, and then the rest of the stream.
   * @returns {ReadableStream<Uint8Array>}
   */
  body() {
    let position = 0;
    const next = async () => {
      if (position < this.#length) {
        await this.#bringBack(position);
        return this.peek(position, PAGE);
      }
      await this.#release();
      const chunk = this.size === null ? await this.#next() : null;
      // A reader may keep its chunks, while the stream uses its buffer again.
      return chunk && new Uint8Array(chunk);
    };
    /** @type {UnderlyingDefaultSource<Uint8Array>} */
    const source = {
      async pull(controller) {
        const chunk = await next();
        if (chunk === null) return controller.close();
        position += chunk.length;
        controller.enqueue(chunk);
      },
      cancel: () => this.cancel(),
    };
    // Nothing is read until it is asked for.
    return new ReadableStream(source, { highWaterMark: 0 });
  }

  async cancel() {
    await this.#release();
    // A stream that has failed fails again here, and has nothing left to cancel.
    await this.#chunks.return?.().catch(() => {});
  }

  /** @param {string} message */
  #overLimit(message) {
    return Object.assign(new RangeError(message), { body: this.body() });
  }

  async #next() {
    const { done, value } = await this.#chunks.next();
    if (done) return null;
    const chunk = viewOf(value);
    if (chunk === null) throw wrongType("each chunk of a stream", "bytes", value);
    return chunk;
  }

  /** @param {Uint8Array} chunk It is copied, since the stream may use its buffer again. */
  async #keep(chunk) {
    for (let done = 0; done < chunk.length;) {
      const [index, offset] = [Math.floor(this.#length / PAGE), this.#length % PAGE];
      const page = (this.#pages[index] ??= new Uint8Array(PAGE));
      const part = chunk.subarray(done, done + PAGE - offset);
      page.set(part, offset);
      done += part.length;
      this.#length += part.length;
      if (offset + part.length === PAGE && this.#length > IN_MEMORY && hasDisk()) {
        await writeAt(this.#temporary ?? (await this.#openTemporary()), page, index * PAGE - IN_MEMORY);
        this.#pages[index] = null;
      }
    }
  }

  /** @param {number} position */
  async #bringBack(position) {
    const index = Math.floor(position / PAGE);
    if (this.#temporary === null || this.#pages[index] !== null) return;
    const start = index * PAGE - IN_MEMORY;
    this.#readBack = { index, page: await readRange(this.#temporary, start, start + PAGE) };
  }

  async #openTemporary() {
    this.#temporary = await openTemporary();
    abandoned ??= new FinalizationRegistry((handle) => handle.close().catch(() => {}));
    abandoned.register(this, this.#temporary, this);
    return this.#temporary;
  }

  async #release() {
    const temporary = this.#temporary;
    [this.#temporary, this.#pages] = [null, []];
    abandoned?.unregister(this);
    await temporary?.close();
  }
}
