// All that has state, for the entries `upload`, `identify` and `audit`. It is built as one file that they import, so
// that a program has one instance of their module, and one object for each format.

export { Fields } from "./fields.js";
export { claimStrings, Format, formatNamed } from "./format.js";
export { askAtOnce, rust, wasm } from "./host.js";
export { KeptPolicy } from "./policies.js";
export { ask, askStart } from "./sources.js";
