// The file system, in the runtimes that have one. It is not imported, so that a bundler for browsers never sees it.

/** @import { FileHandleLike } from "./ranged.js" */

/**
 * @typedef {FileHandleLike & {
 *   write(from: Uint8Array, offset: number, length: number, position: number): Promise<{ bytesWritten: number }>,
 *   close(): Promise<void>,
 * }} OwnHandle
 */

/** @type {(name: string) => any} */
const builtIn = (name) => /** @type {any} */ (globalThis).process?.getBuiltinModule?.(name);

export const hasDisk = () => builtIn("node:fs") !== undefined;

/**
 * @param {string | { href: string }} path
 * @returns {Promise<OwnHandle>}
 */
export function openPath(path) {
  if (!hasDisk()) throw new TypeError("a path needs Node.js 20.16, Deno or Bun: pass bytes, a Blob or a stream");
  const { promises, constants } = builtIn("node:fs");
  // Or opening a named pipe would wait for a writer.
  return promises.open(path, constants.O_RDONLY | constants.O_NONBLOCK);
}

/**
 * A file that has lost its name, and so is gone once it is closed or the process ends.
 * @returns {Promise<OwnHandle>}
 */
export async function openTemporary() {
  const { open, unlink } = builtIn("node:fs/promises");
  const path = `${builtIn("node:os").tmpdir()}/mime-sniff-${builtIn("node:crypto").randomUUID()}`;
  const handle = await open(path, "wx+", 0o600);
  await unlink(path);
  return handle;
}

/**
 * @param {OwnHandle} handle
 * @param {Uint8Array} bytes
 * @param {number} position
 */
export async function writeAt(handle, bytes, position) {
  for (let done = 0; done < bytes.length;) {
    done += (await handle.write(bytes, done, bytes.length - done, position + done)).bytesWritten;
  }
}

/**
 * Gives fewer bytes only where the file ends.
 * @param {Pick<FileHandleLike, "read">} handle
 * @param {number} start
 * @param {number} end
 * @returns {Promise<Uint8Array>}
 */
export async function readRange(handle, start, end) {
  const bytes = new Uint8Array(end - start);
  let filled = 0;
  while (filled < bytes.length) {
    const { bytesRead } = await handle.read(bytes, filled, bytes.length - filled, start + filled);
    if (bytesRead === 0) break;
    filled += bytesRead;
  }
  return bytes.subarray(0, filled);
}
