// The full module, for the scripts that carry it inside. It is packed with LZMA, since in hex it would be half as large
// again after gzip. No engine unpacks LZMA, so a small module does.

import packed from "#wasm/packed";
import unpacker from "#wasm/unpack";
import { undoDifferences } from "./differences.js";
import { convert } from "./lzma.js";

const bytes = convert(unpacker, atob(packed.base64), (rust) => rust.unpack(packed.length));
undoDifferences(bytes, packed.blocks);

export default new WebAssembly.Module(/** @type {BufferSource} */ (bytes));
