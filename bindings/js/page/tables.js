// The searchable tables.

import { formats, groups, profiles, standard } from "page:tables";

import { byId, capitalized, element, fill, link, table, visible } from "./dom.js";
import { readBareHex } from "./hex.js";
import { isIn } from "./ranges.js";

/** @import { Format, Group, Row, Signature } from "page:tables" */
/** @import { Child } from "./dom.js" */

/** @typedef {{ cells: Child[][], signatures: Signature[] }} Entry */

/** @param {string} text */
const code = (text) => element("code", text);
/** @param {string} text */
const quiet = (text) => text !== "" && element("span.quiet", text);

/** @type {(row: Row) => Entry} */
const rowEntry = (row) => ({
  signatures: row.signatures,
  cells: [
    [row.spec ? link(row.spec, code(row.id)) : code(row.id), quiet(row.table)],
    [code(row.type)],
    [
      row.pattern === null ? `The ${row.algorithm} algorithm` : code(row.pattern),
      row.mask !== null && element("code.quiet", `${row.mask} (mask)`),
    ],
    [row.note || code(row.text)],
  ],
});

/** @type {(group: Group) => Entry} */
const groupEntry = ({ name, members, spec, signatures }) => ({
  signatures,
  cells: [[link(spec, name)], [code(members.join(" "))]],
});

/** @type {(format: Format) => Entry} */
const formatEntry = (format) => ({
  signatures: format.signatures,
  cells: [
    [link(format.spec, format.description), " ", format.can_run_code && element("span.badge.bad", "Can run code")],
    [code(format.name), quiet(format.synonyms.join(", "))],
    [code(format.extensions.map((extension) => `.${extension}`).join(" "))],
    [code(format.parent ?? "")],
  ],
});

/** @param {Row[]} rows */
const rowTable = (rows) => ({ columns: ["Row", "Type", "Pattern", "Meaning"], entries: () => rows.map(rowEntry) });

const TABLES = new Map([
  ["The standard's rows", rowTable(standard.rows)],
  ["The standard's groups", { columns: ["Group", "Members"], entries: () => groups.map(groupEntry) }],
  ["Formats", { columns: ["Format", "Type", "Extensions", "Parent"], entries: () => formats.map(formatEntry) }],
]);
for (const [name, rows] of Object.entries(profiles)) TABLES.set(`${capitalized(name)} rows`, rowTable(rows));

/**
 * Whether the bytes are a run within the signature, or the start of a file that has it.
 * @param {Signature} signature
 * @param {Uint8Array} wanted
 */
function holds({ bytes, isWhole }, wanted) {
  /** @param {number} start */
  const isRunAt = (start) =>
    wanted.every((byte, step) => {
      const [offset, ranges] = bytes[start + step] ?? [];
      return offset === bytes[start][0] + step && isIn(ranges, byte);
    });
  // Any three letters fit three ranges such as 20-7E, and that says nothing of the format.
  /** @param {number} start */
  const isTelling = (start) =>
    bytes.slice(start, start + wanted.length).some(([, ranges]) => ranges.every(([low, high]) => high - low < 16));
  const startsFile = isWhole && bytes.length > 0 && bytes.every(([offset, ranges]) => isIn(ranges, wanted[offset]));
  return startsFile || bytes.some((_, start) => isRunAt(start) && isTelling(start));
}

/**
 * @param {string} query
 * @returns {Uint8Array | null} Null if it is not hex.
 */
function bytesOf(query) {
  try {
    const bytes = readBareHex(query);
    return bytes.length > 0 ? bytes : null;
  } catch {
    return null;
  }
}

/** Sets up the controls, and gives the function that shows what they ask for. */
export function startTables() {
  const choice = byId("table", HTMLSelectElement);
  const search = byId("search", HTMLInputElement);
  /** @type {{ row: Element, text: string, signatures: Signature[], hit: Element }[]} */
  let listed = [];

  function filter() {
    const query = search.value.trim().toLowerCase();
    const bytes = bytesOf(query);
    // Hex is one run of bytes, and not words in any order. But `ac` or `face` may be meant as a word.
    const words = bytes === null ? query.split(/[\s,]+/) : [query];
    let shown = 0;
    for (const { row, text, signatures, hit } of listed) {
      const found = bytes && signatures.find((signature) => holds(signature, bytes));
      // Say what was found, if the row does not show it.
      fill(hit, [found && !text.includes(found.shown.toLowerCase()) ? visible(found.shown) : null]);
      if (!row.toggleAttribute("hidden", !found && !words.every((word) => text.includes(word)))) shown++;
    }
    fill(byId("count"), [shown === 0 ? "No match in this table" : `${shown} of ${listed.length}`]);
  }

  function show() {
    const { columns, entries: list } = TABLES.get(choice.value) ?? rowTable([]);
    const entries = list();
    const made = table(
      columns,
      entries.map(({ cells }) => cells),
    );
    listed = Array.from(made.querySelectorAll("tbody tr"), (row, index) => {
      const text = Array.from(row.querySelectorAll("td"), (cell) => cell.textContent).join("\n");
      const hit = row.querySelectorAll("td > div")[1].appendChild(element("code.quiet.hit"));
      return { row, text: text.toLowerCase(), signatures: entries[index].signatures, hit };
    });
    fill(byId("listing"), [made]);
    filter();
  }

  fill(
    choice,
    Array.from(TABLES.keys(), (name) => new Option(name)),
  );
  choice.addEventListener("change", show);
  search.addEventListener("input", filter);
  return show;
}
