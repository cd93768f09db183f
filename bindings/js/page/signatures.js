// Turns the program's listing into what the page searches. It runs when the page is built.

import { Buffer } from "node:buffer";

import { readRange } from "./ranges.js";

/** @import { Signature } from "page:tables" */

/** The tests of a format whose values are byte patterns, and those whose values are a file's text, with wildcards. */
const PATTERN_TESTS = ["pattern", "trailer"];
const TEXT_TESTS = ["first-line", "second-line", "line", "near-start", "ogg-stream"];

/**
 * @typedef {object} ListedRow
 * @property {string} id
 * @property {string | null} pattern
 * @property {string} text
 * @property {string | null} algorithm
 * @property {string[] | null} values
 * @property {{ offset: number, ranges: [number, number][] }[]} bytes
 */

/**
 * @param {ListedRow} row
 * @returns {Signature[]}
 */
export function rowSignatures({ pattern, text, algorithm, values, bytes }) {
  const fixed = bytes.map(({ offset, ranges }) => /** @type {Signature["bytes"][0]} */ ([offset, ranges]));
  const own = { shown: pattern ?? text, bytes: fixed, isWhole: algorithm === null };
  return [own, ...(values ?? []).map((value) => textSignature(value, value))];
}

/**
 * @param {{ rows: string[], matches: { conditions: { negated: boolean, tests: Test[] }[] }[] }} format
 * @param {ListedRow[]} rows
 * @typedef {{ key: string, values: string[] }} Test
 */
export function formatSignatures(format, rows) {
  const conditions = format.matches.flatMap((match) => match.conditions).filter(({ negated }) => !negated);
  /** @param {string[]} keys */
  const valuesOf = (keys) =>
    conditions.flatMap(({ tests }) => tests.flatMap(({ key, values }) => (keys.includes(key) ? values : [])));
  return [
    ...rows.filter(({ id }) => format.rows.includes(id)).flatMap(rowSignatures),
    ...valuesOf(PATTERN_TESTS).map(patternSignature),
    ...valuesOf(TEXT_TESTS).flatMap((value) =>
      value.split(/\{[^}]*\}|[*?]/).flatMap((text) => (text === "" ? [] : [textSignature(value, text)])),
    ),
  ];
}

/**
 * @param {string} shown
 * @param {string} text A character for each byte.
 * @returns {Signature}
 */
function textSignature(shown, text) {
  const bytes = Array.from(Buffer.from(text, "latin1"));
  return { shown, bytes: bytes.map((byte, offset) => [offset, [[byte, byte]]]), isWhole: false };
}

/**
 * The listing gives the bytes of a row's pattern, but only the text of a test's.
 * @param {string} pattern
 * @returns {Signature}
 */
function patternSignature(pattern) {
  /** @type {Signature["bytes"]} */
  const bytes = [];
  let offset = 0;
  for (const [word] of pattern.matchAll(/'[^']*'|\S+/g)) {
    if (word.startsWith("@")) offset = Number(word.slice(1));
    else if (word === "??") offset++;
    else if (word.startsWith("'"))
      for (const byte of Buffer.from(word.slice(1, -1))) bytes.push([offset++, [[byte, byte]]]);
    else bytes.push([offset++, word.split("|").map(readRange)]);
  }
  return { shown: pattern, bytes, isWhole: false };
}
