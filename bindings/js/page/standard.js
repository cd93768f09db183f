// Shows the standard's answer, with the bytes beside the row that they matched. The package has decided
// which row that is, so this only lays it out.

import { standard } from "page:tables";

import { DOUBTS } from "./browsers.js";
import { element, link, visible } from "./dom.js";
import { isIn, readRange } from "./ranges.js";

/** @import { Verdict } from "mime-sniff/audit" */
/** @import { StandardRow } from "page:tables" */

const BYTES_SHOWN = 16;

/** @type {Record<string, string>} */
const STEPS = {
  supplied: "The bytes do not matter: this supplied type is never sniffed.",
  "supplied-xml-or-html": "The bytes do not matter: HTML and XML types are never sniffed.",
  "no-sniff": "The bytes do not matter: nosniff keeps the supplied type.",
  "supplied-image": "No image row matches, so the supplied type stands.",
  "supplied-audio-video": "No audio or video row matches, so the supplied type stands.",
  ...DOUBTS,
};

/**
 * @param {Verdict} verdict
 * @param {Uint8Array} body
 */
export function showStandard({ type, rule }, body) {
  const bytes = body.subarray(0, standard.window);
  const row = standard.rows.find(({ id }) => id === rule);
  return [element("p.answer", visible(type)), ...(row ? showRow(row, bytes) : showStep(rule, bytes))];
}

/**
 * @param {StandardRow} row
 * @param {Uint8Array} bytes
 */
function showRow(row, bytes) {
  const start = bytes.findIndex((byte) => !isIn(row.ignored_ranges, byte));
  const lines = Object.entries({ Pattern: row.pattern, Mask: row.mask }).flatMap(([name, cells]) =>
    cells === null ? [] : [{ name, cells: cells.split(" ") }],
  );
  const compared = row.bytes.map(({ offset }) => offset);
  return [
    element("p", "Row ", link(row.spec, element("code", row.id)), ` of the ${row.table} table: ${row.note}.`),
    grid(bytes.subarray(start, start + Math.max(row.length, BYTES_SHOWN)), compared, lines),
    start > 0 && element("p.quiet", `From offset ${start}, since this row skips leading whitespace.`),
    row.pattern?.includes("TT") === true && element("p.quiet", `TT is any of ${standard.classes["tag-terminating"]}.`),
    row.algorithm !== null && element("p.quiet", "This row is an algorithm, which reads more than the marked bytes."),
  ];
}

/**
 * @param {string} rule
 * @param {Uint8Array} bytes
 */
function showStep(rule, bytes) {
  const binary = standard.classes["binary-data"].split(" ").map(readRange);
  const at = rule === "binary" ? bytes.findIndex((byte) => isIn(binary, byte)) : -1;
  const start = Math.max(0, at - BYTES_SHOWN / 2);
  /** @type {Record<string, string>} */
  const reasons = {
    ...STEPS,
    binary: `No row applies, and the byte at offset ${at} is a binary data byte.`,
    text: `No row applies, and there is no binary data byte in the first ${bytes.length} bytes.`,
  };
  if (bytes.length === 0) reasons.text = "The body is empty, which counts as text.";
  return [
    element("p", "Rule ", element("code", rule), ". ", reasons[rule] ?? null),
    bytes.length > 0 && grid(bytes.subarray(start, start + BYTES_SHOWN), [at - start], []),
    start > 0 && element("p.quiet", `From offset ${start}.`),
  ];
}

/**
 * A column for each byte, so that a narrow screen wraps the lines together.
 * @param {Uint8Array} bytes
 * @param {number[]} marked
 * @param {{ name: string, cells: string[] }[]} lines
 */
function grid(bytes, marked, lines) {
  const legend = [...lines.map(({ name }) => name), "Bytes", "Text"].map((name) => element("span", name));
  const columns = Array.from(bytes, (byte, offset) =>
    element(
      marked.includes(offset) ? "div.matched" : "div",
      ...lines.map(({ cells }) => element("span", cells[offset] ?? " ")),
      element("span.byte", byte.toString(16).toUpperCase().padStart(2, "0")),
      element("span", String.fromCharCode(byte).replace(/[^ -~]/, "·")),
    ),
  );
  return element("div.bytes", element("div.legend", ...legend), ...columns);
}
