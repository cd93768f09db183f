// The sources that can be read at any position.

import { viewOf, wrongType } from "./arguments.js";
import { readRange } from "./disk.js";

/** @import { Bytes } from "./arguments.js" */

/** @typedef {Bytes | { arrayBuffer(): Promise<ArrayBuffer> }} Slice Bytes, a `Blob` or a `Response`. */

/**
 * A `Blob`, a `File`, a file of Bun, or an object of your own. `end` is the first byte that is not wanted.
 * @typedef {{ size: number, slice(start: number, end: number): Slice | Promise<Slice> }} BlobLike
 */

/**
 * What is used of a `FileHandle` from `node:fs/promises`.
 * @typedef {{
 *   stat(): Promise<{ size: number, isFile(): boolean }>,
 *   read(into: Uint8Array, offset: number, length: number, position: number): Promise<{ bytesRead: number }>,
 * }} FileHandleLike
 */

/**
 * What is used of a `Deno.FsFile`.
 * @typedef {{
 *   stat(): Promise<{ size: number, isFile: boolean }>,
 *   seek(offset: number, whence: number): Promise<number>,
 *   read(into: Uint8Array): Promise<number | null>,
 * }} DenoFileLike
 */

/** @typedef {{ size: number, read(start: number, end: number): Promise<Uint8Array> }} Ranged */

/** The values of `Deno.SeekMode`. */
const [FROM_START, FROM_CURRENT] = [0, 1];

const notRegular = () => new TypeError("the source is not of a regular file with a known size: pass a stream of it");

/**
 * @param {BlobLike & { arrayBuffer?(): Promise<ArrayBuffer> }} blob
 * @returns {Promise<Ranged>}
 */
export async function rangesOfBlob(blob) {
  const { size } = blob;
  if (!Number.isSafeInteger(size) || size < 0) throw notRegular();
  // Bun gives a missing file the size 0, and fails only when all of it is read.
  if (size === 0 && (await blob.arrayBuffer?.())?.byteLength) throw notRegular();

  /** @type {Ranged["read"]} */
  async function read(start, end) {
    /** @type {any} */
    const slice = await blob.slice(start, end);
    if (slice?.ok === false) throw new Error(`the slice from ${start} up to ${end} has the status ${slice.status}`);
    const bytes = viewOf(typeof slice?.arrayBuffer === "function" ? await slice.arrayBuffer() : slice);
    if (bytes === null) throw wrongType("a slice", "bytes, a Blob or a Response", slice);
    return bytes;
  }
  return { size, read };
}

/**
 * @param {FileHandleLike} handle
 * @returns {Promise<Ranged>}
 */
export async function rangesOfHandle(handle) {
  // Pipes, devices and the files in /proc all claim to be empty, and would pass for plain text.
  const stats = await handle.stat();
  if (!stats.isFile() || (stats.size === 0 && (await readRange(handle, 0, 1)).length > 0)) throw notRegular();
  return { size: stats.size, read: (start, end) => readRange(handle, start, end) };
}

/**
 * Deno reads only where a file stands, so each read moves there and back.
 * @param {DenoFileLike} file
 */
export function rangesOfDenoFile(file) {
  return rangesOfHandle({
    async stat() {
      const { size, isFile } = await file.stat();
      return { size, isFile: () => isFile };
    },
    async read(into, offset, length, position) {
      const stood = await file.seek(0, FROM_CURRENT);
      await file.seek(position, FROM_START);
      const bytesRead = (await file.read(into.subarray(offset, offset + length))) ?? 0;
      await file.seek(stood, FROM_START);
      return { bytesRead };
    },
  });
}
