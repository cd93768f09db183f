// Decides on an object that a client has put in a store such as S3, from a few ranges of it.
//
//   const object = await openObject(url);
//   const upload = await policy.accept(object, { fileName, contentType: object.contentType });
//
// If it is accepted, copy the object on only if it still has `object.etag`. With a store's own client, `slice` is its
// call for a range, and `size` comes from its call for an object's head.

/**
 * An object as `{ size, slice }`. Each slice is one request, and the package asks for few and large ones.
 * @param {string | URL} url
 * @param {(url: string | URL, init: RequestInit) => Promise<Response>} send A `fetch` that signs, if the store needs it.
 */
export async function openObject(url, send = fetch) {
  // Sizes and ranges must count the stored bytes.
  const unencoded = { "Accept-Encoding": "identity" };
  const head = await send(url, { method: "HEAD", headers: unencoded });
  if (!head.ok) throw new Error(`the object has the status ${head.status}`);
  const [length, etag] = [head.headers.get("Content-Length"), head.headers.get("ETag")];
  if (length === null || etag === null) throw new Error("the store gives no Content-Length or no ETag");

  return {
    etag,
    contentType: head.headers.get("Content-Type"),
    size: Number(length),
    /**
     * It fails if the object has been replaced since.
     * @param {number} start
     * @param {number} end
     */
    slice: (start, end) =>
      send(url, { headers: { ...unencoded, "If-Match": etag, Range: `bytes=${start}-${end - 1}` } }),
  };
}
