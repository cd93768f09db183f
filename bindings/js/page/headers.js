// Reads response headers as people type or paste them. Each error says what to change.

/** @typedef {{ text: string, number: number }} Line */

const STATUS = /^(HTTP\/[\d.]+ |:status\b)/i;
/** A header, or only its name. HTTP/2's own start with a colon. */
const HEADER = /^(:?[\w.-]+)(?:(:)(.*))?$/s;
/** curl's mark for what it received. Its progress meter may have written on the line first. */
const RECEIVED = /^[\s\d.:kMGT-]*<( |$)/;
/** The titles in the Headers tab of Chromium's DevTools, and the labels of its first section. */
const TITLE = /^(General|Response Headers|Raw|View source|View parsed)( ?\(\d+\))?:?$/i;
const LABEL = /^(?:Request URL|Request Method|Status Code|Remote Address|Referrer Policy)\b:?(.*)$/i;
/** DevTools lists the request's headers next, sorted by name, and a copy may leave out their title. */
const REQUEST = /^(Request Headers\b.*|:authority:?|accept:?|:(authority|method): .*)$/i;

/**
 * Takes a header a line, with any status line, empty lines and folded lines; the output of `curl -v`; and a copy from
 * DevTools, with each name and value on its own line. Of the responses in a chain of redirects, the last counts.
 * @param {string} text
 */
export function readHeaders(text) {
  const all = text.split(/\r\n|\r|\n/).map((text, index) => ({ text, number: index + 1 }));
  const isCurl = all.some(({ text }) => RECEIVED.test(text) || /^[>*] /.test(text));
  const lines = (isCurl ? received(all) : all).filter(({ text }) => text.trim() !== "");
  const request = lines.findIndex(({ text }) => REQUEST.test(text.trim()));
  const headers = readLines(request < 0 ? lines : lines.slice(0, request));
  if (request >= 0 && headers.length === 0) throw new Error("These are a request's headers. Paste the response's.");
  const note = isCurl
    ? "Only the last response's lines that start with < are read."
    : request >= 0 && `Line ${lines[request].number} starts the request's headers, which are left out.`;
  return { headers, note };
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

/** @param {Line[]} lines None is empty. */
function readLines(lines) {
  /** @type {[string, string][]} */
  let headers = [];
  for (let index = 0; index < lines.length; index++) {
    const { text: raw, number } = lines[index];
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
    else if (hasValueBelow) headers.push([name, asSent(lines[++index].text.trim())]);
    else if (colon !== undefined) headers.push([name, asSent(value.trim())]);
    else throw new Error(`Line ${number} is neither “Name: value” nor a name with its value on the next line.`);
  }
  return headers;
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
