// Prepares the full module for packing. Its charset tables are long runs of 16-bit numbers that rise in small steps. They
// hardly compress as they are, but their differences do.

const BLOCK = 2048;
const STRIDE = 2;
/** A block that gains less is left alone, since it would no longer match the blocks around it. */
const LEAST_GAIN = 0.05;

/**
 * In each block that then compresses better, a byte becomes its difference from the same byte of the number before.
 * @param {Uint8Array} original
 * @param {(block: Uint8Array) => number} compressedLength
 * @returns {{ bytes: Uint8Array, blocks: number[] }} With the indexes of the blocks that were changed.
 */
export function toDifferences(original, compressedLength) {
  const bytes = Uint8Array.from(original);
  const blocks = [];
  for (let start = BLOCK; start + BLOCK <= bytes.length; start += BLOCK) {
    const block = original.subarray(start, start + BLOCK);
    const differences = block.map((byte, at) => byte - original[start + at - STRIDE]);
    if (compressedLength(differences) > compressedLength(block) * (1 - LEAST_GAIN)) continue;
    bytes.set(differences, start);
    blocks.push(start / BLOCK);
  }
  return { bytes, blocks };
}

/**
 * @param {Uint8Array} bytes
 * @param {number[]} blocks
 */
export function undoDifferences(bytes, blocks) {
  for (const index of blocks) {
    for (let at = index * BLOCK; at < (index + 1) * BLOCK; at++) bytes[at] += bytes[at - STRIDE];
  }
}
