// The searchable tables.

import { formats, profiles, standard } from "page:tables";

import { byId, capitalized, element, fill, link, table } from "./dom.js";

/** @import { Row } from "page:tables" */
/** @import { Child } from "./dom.js" */

/** @param {string} text */
const code = (text) => element("code", text);
/** @param {string} text */
const quiet = (text) => text !== "" && element("span.quiet", text);

/** @param {Row[]} rows */
function rowTable(rows) {
  /** @type {(row: Row) => Child[][]} */
  const cells = (row) => [
    [row.spec ? link(row.spec, code(row.id)) : code(row.id), quiet(row.table)],
    [code(row.type)],
    [
      row.pattern === null ? `The ${row.algorithm} algorithm` : code(row.pattern),
      row.mask !== null && element("code.quiet", `${row.mask} (mask)`),
    ],
    [row.note || code(row.text)],
  ];
  return table(["Row", "Type", "Pattern", "Meaning"], rows.map(cells));
}

function groupTable() {
  const groups = Object.entries(standard.groups);
  return table(
    ["Group", "Members"],
    groups.map(([name, members]) => [[name], [code(members.join(" "))]]),
  );
}

function formatTable() {
  const rows = formats.map((format) => [
    [link(format.spec, format.description), " ", format.can_run_code && element("span.badge.bad", "Can run code")],
    [code(format.name), quiet(format.synonyms.join(", "))],
    [code(format.extensions.map((extension) => `.${extension}`).join(" "))],
    [code(format.parent ?? "")],
  ]);
  return table(["Format", "Type", "Extensions", "Parent"], rows);
}

/** @type {Map<string, () => HTMLElement>} */
const TABLES = new Map([
  ["The standard's rows", () => rowTable(standard.rows)],
  ["The standard's groups", groupTable],
  ["Formats", formatTable],
]);
for (const [name, rows] of Object.entries(profiles)) TABLES.set(`${capitalized(name)} rows`, () => rowTable(rows));

export function startTables() {
  const [choice, search, listing] = [
    byId("table", HTMLSelectElement),
    byId("search", HTMLInputElement),
    byId("listing"),
  ];

  function filter() {
    const words = search.value
      .toLowerCase()
      .replace(/\b0x|\\x/g, " ")
      .split(/[\s,]+/)
      .filter(Boolean);
    // Hex is one run of bytes, however it is spaced.
    const wanted = words.every((word) => /^([0-9a-f]{2})+$/.test(word)) ? [words.join("")] : words;
    const rows = [...listing.querySelectorAll("tbody tr")];
    let shown = 0;
    for (const row of rows) {
      const cells = Array.from(row.children, (cell) => cell.textContent.toLowerCase().replaceAll(" ", ""));
      if (!row.toggleAttribute("hidden", !wanted.every((word) => cells.some((cell) => cell.includes(word))))) shown++;
    }
    fill(byId("count"), [shown === 0 ? "No match in this table" : `${shown} of ${rows.length}`]);
  }

  function show() {
    fill(listing, [TABLES.get(choice.value)?.() ?? null]);
    filter();
  }

  fill(
    choice,
    Array.from(TABLES.keys(), (name) => new Option(name)),
  );
  choice.addEventListener("change", show);
  search.addEventListener("input", filter);
  show();
}
