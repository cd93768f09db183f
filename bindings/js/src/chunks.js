// The kinds of stream, as chunks that can be given up.

/**
 * @typedef {object} Chunks
 * @property {() => Promise<{ done?: boolean, value?: unknown }>} next
 * @property {() => Promise<unknown>} [return]
 * @property {() => boolean} [isTruncated] Whether a form's parser has ended the stream at a limit of its own.
 */

const alreadyRead = () => new TypeError("the stream has already been read, perhaps by a body parser");

/**
 * Not every runtime can iterate over a Web stream.
 * @param {ReadableStream} stream
 * @returns {Chunks}
 */
export function chunksOfWebStream(stream) {
  const wasRead = isDisturbed(stream);
  const reader = stream.getReader();
  const chunks = { next: () => reader.read(), return: () => reader.cancel() };
  return wasRead ? unlessUsedUp(chunks) : chunks;
}

/**
 * @param {AsyncIterable<unknown> & { readableEnded?: boolean, readableDidRead?: boolean }} stream
 * @returns {Chunks}
 */
export function chunksOfIterable(stream) {
  if (stream.readableEnded) throw alreadyRead();
  const iterator = stream[Symbol.asyncIterator]();
  // Only busboy's files have this property, in Fastify too.
  const isOfForm = "truncated" in stream;
  const chunks = isOfForm ? { ...drainedOnReturn(iterator), isTruncated: () => stream.truncated === true } : iterator;
  return stream.readableDidRead ? unlessUsedUp(chunks) : chunks;
}

/**
 * Whether a Web stream has been read or cancelled. The standard shows that only by refusing it as a body.
 * @param {ReadableStream} stream
 */
function isDisturbed(stream) {
  try {
    new Response(stream);
    return false;
  } catch {
    return true;
  }
}

/**
 * For a stream that someone has read before. If they left nothing, it would pass for an empty file.
 * @param {Chunks} chunks
 * @returns {Chunks}
 */
function unlessUsedUp(chunks) {
  let isFirst = true;
  return {
    async next() {
      const result = await chunks.next();
      if (isFirst && result.done) throw alreadyRead();
      isFirst = false;
      return result;
    },
    return: async () => chunks.return?.(),
    isTruncated: chunks.isTruncated,
  };
}

/**
 * For one file of a form. The parser comes to the next file only once this one is read, and never if it is destroyed.
 * @param {Chunks} chunks
 * @returns {Chunks}
 */
function drainedOnReturn(chunks) {
  async function drain() {
    while (!(await chunks.next()).done);
  }
  return {
    next: () => chunks.next(),
    async return() {
      // The caller may answer without waiting for the sender, and hears of a broken form from the parser.
      drain().catch(() => {});
    },
  };
}
