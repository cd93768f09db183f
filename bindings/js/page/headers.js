// Reads response headers as people type or paste them. Each error says what to change.

import { nameWithoutValue } from "./devtools.js";

/** @typedef {{ text: string, number: number }} Line */

const STATUS_LINE = /^HTTP\/[\d.]+ /i;
const STATUS = /^(HTTP\/[\d.]+ |:status\b)/i;
/** A header, or only its name. HTTP/2's own start with a colon. */
const HEADER = /^(:?[\w.-]+)(?:(:)(.*))?$/s;
const NAME = /^:?[\w.-]+$/;
/** A shell's prompt, alone or with the command. */
const PROMPT = /(^|\s)curl(\.exe)?\s|[$%#>❯]$|^[$%❯➜]/;
/** curl's mark for what it received. Its progress meter may have written on the line first. */
const RECEIVED = /^[\s\d.:kMGT-]*<( |$)/;
/** The titles in the Headers tab of Chromium's DevTools, and the labels of its first section. */
const TITLE = /^(General|Response Headers|Raw|View source|View parsed)( ?\(\d+\))?:?$/i;
const LABEL = /^(?:Request URL|Request Method|Status Code|Remote Address|Referrer Policy)\b:?(.*)$/i;
/** DevTools lists the request's headers next, sorted by name, and a copy may leave out their title. */
const REQUEST = /^(Request Headers\b.*|:authority:?|accept:?|:(authority|method): .*)$/i;
const MOST_QUOTED = 60;

/**
 * Takes a header a line, with any status line, empty lines and folded lines; the output of `curl -I` or `curl -v`, with
 * the shell's prompts; and a copy from DevTools. Of the responses in a chain of redirects, the last counts.
 * @param {string} text
 */
export function readHeaders(text) {
  const all = text.split(/\r\n|\r|\n/).map((text, index) => ({ text, number: index + 1 }));
  const hasStatusLine = all.some(({ text }) => STATUS_LINE.test(text.trim()));
  const isVerbose = all.some(({ text }) => RECEIVED.test(text) || (!hasStatusLine && /^[>*] /.test(text)));
  const kept = isVerbose ? received(all) : hasStatusLine ? lastHead(all) : all;
  const lines = kept.filter(({ text }) => text.trim() !== "");
  const request = lines.findIndex(({ text }) => REQUEST.test(text.trim()));
  const { headers, notes } = readLines(request < 0 ? lines : lines.slice(0, request));
  if (request >= 0 && headers.length === 0) throw new Error("These are a request's headers. Paste the response's.");
  if (isVerbose) notes.push("Only the last response's lines that start with < are read.");
  if (request >= 0) notes.push(`Line ${lines[request].number} starts the request's headers, which are left out.`);
  return { headers, note: notes.length > 0 && notes.join(" ") };
}

/**
 * The lines of the responses' heads. The others are the request, curl's remarks or a body.
 * @param {Line[]} lines
 */
function received(lines) {
  const heads = [];
  let isInHead = true;
  for (const { text: marked, number } of lines.filter(({ text }) => RECEIVED.test(text))) {
    const text = marked.replace(RECEIVED, "");
    isInHead = STATUS.test(text) || (isInHead && text.trim() !== "");
    if (isInHead) heads.push({ text, number });
  }
  if (heads.length === 0) throw new Error("This output of curl has no response, whose lines start with <.");
  return heads;
}

/**
 * From the last status line, up to an empty line that no header follows. A command stands above that, and a body or a
 * prompt below.
 * @param {Line[]} lines
 */
function lastHead(lines) {
  const head = lines.slice(lines.findLastIndex(({ text }) => STATUS_LINE.test(text.trim())));
  const end = head.findIndex(({ text }, index) => {
    const isAfterGap = index > 0 && head[index - 1].text.trim() === "" && text.trim() !== "";
    return isAfterGap && (!HEADER.exec(text.trim())?.[2] || isPrompt(text.trim()));
  });
  return end < 0 ? head : head.slice(0, end);
}

/** @param {string} line */
const isPrompt = (line) => PROMPT.test(line) && !/^[\w-]+: /.test(line);

/** @param {Line[]} lines None is empty. */
function readLines(lines) {
  /** @type {[string, string][]} */
  let headers = [];
  const notes = [];
  const valueless = valuelessNames(lines);
  for (let index = 0; index < lines.length; index++) {
    const raw = lines[index].text;
    const [line, next] = [raw.trim(), lines[index + 1]?.text.trim()];
    const [, name, colon, value] = HEADER.exec(line) ?? [];
    const label = LABEL.exec(line);
    const last = headers.at(-1);
    // A whole block may be indented, and so may one header.
    const isFolded =
      indentOf(raw) !== "" && indentOf(raw) !== indentOf(lines[0].text) && !/^[a-z][\w.-]*\s*:/i.test(line);
    const hasValueBelow = name !== undefined && !value && next !== undefined && isValue(next, colon !== undefined);

    if (TITLE.test(line)) continue;
    if (label !== null) index += Number(label[1] === "" && !LABEL.test(next ?? ""));
    else if (STATUS.test(line)) [headers, index] = [[], index + Number(hasValueBelow)];
    else if (isFolded && last !== undefined) last[1] += ` ${asSent(line)}`;
    else if (valueless.has(lines[index])) {
      headers.push([name, ""]);
      notes.push(`${quoted(lines[index])} is taken as a header with an empty value.`);
    } else if (hasValueBelow) headers.push([name, asSent(lines[++index].text.trim())]);
    else if (colon !== undefined) headers.push([name, asSent(value.trim())]);
    else if (!isPrompt(line)) {
      throw new Error(`${quoted(lines[index])} is neither “Name: value” nor a name with its value on the next line.`);
    }
  }
  return { headers, notes };
}

/**
 * The names that have no value, in a copy from DevTools.
 * @param {Line[]} lines
 */
function valuelessNames(lines) {
  const texts = lines.map(({ text }) => text.trim());
  const isName = texts.map((text) => NAME.test(text) && !TITLE.test(text));
  const isKnownValue = texts.map((text, at) => !isName[at] && isValue(text, false) && !TITLE.test(text));
  /** @type {Set<Line>} */
  const valueless = new Set();
  // A lone word among whole headers is a mistake.
  if (!isName.some((yes, at) => yes && (isName[at + 1] || isKnownValue[at + 1]))) return valueless;

  // An empty line stands for an empty value, unless every line has one below it.
  /** @param {number} at */
  const isAfterGap = (at) => lines[at].number - lines[at - 1].number > 1;
  const isDoubleSpaced = lines.every((_, at) => at === 0 || isAfterGap(at));
  /** @param {number} at */
  const goesOn = (at) => at < lines.length && (isDoubleSpaced || !isAfterGap(at));
  for (let start = 0; start < lines.length; start++) {
    // The line below a label, or below a name with a colon, is its value.
    const isTaken = start > 0 && (LABEL.exec(texts[start - 1])?.[1] === "" || /^:?[\w. -]+:$/.test(texts[start - 1]));
    if (!isName[start] || isTaken) continue;
    let end = start + 1;
    while (goesOn(end) && isName[end]) end++;
    const endsInValue = end < lines.length && isKnownValue[end];
    const index = nameWithoutValue(texts.slice(start, end + Number(endsInValue)), endsInValue);
    if (index >= 0) valueless.add(lines[start + index]);
    start = end - 1;
  }
  return valueless;
}

/** @param {Line} line */
function quoted({ text, number }) {
  const line = text.trim();
  return `Line ${number}, “${line.length > MOST_QUOTED ? `${line.slice(0, MOST_QUOTED)}…` : line}”,`;
}

/** @param {string} line */
const indentOf = (line) => line.slice(0, line.search(/\S/));

/**
 * Whether the line below a name is its value, and not the next header. A URL or a time has a colon too.
 * @param {string} line
 * @param {boolean} mayBeEmpty Whether the name's line is a whole header by itself.
 */
function isValue(line, mayBeEmpty) {
  const header = mayBeEmpty ? /^[a-z][\w.-]*:(?!\/\/)/i : /^(content-type:|[\w.-]+:(\s|$))/i;
  return !header.test(line) && !STATUS.test(line);
}

/**
 * Servers send UTF-8, and a header's value holds one character for each byte.
 * @param {string} value
 */
function asSent(value) {
  return Array.from(new TextEncoder().encode(value), (byte) => String.fromCharCode(byte)).join("");
}
