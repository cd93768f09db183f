// Reads bytes that are written in hex, bare or as a dump with offsets. Each error says what to change.

/** A line of a dump: an offset, which has a colon or at least three digits, and the rest. */
const DUMP_LINE = /^(?:0x)?([0-9a-f]{3,16}|[0-9a-f]+(?=:))h?(:?)(?:(\s+)(.*))?$/i;
/** The column numbers that some tools print above a dump. */
const RULER = /^00 01 02 03 04 05 06 07 +08 09 0a 0b 0c 0d 0e 0f$/i;
/** A `*` line of a few characters could otherwise stand for gigabytes. */
const MOST_BYTES = 1 << 22;
const ADVICE = "Paste the output of xxd, hexdump -C or od -A x -t x1.";

/** A line of macOS's `od -t x1`, which sets its bytes two spaces apart. */
const SPACED_LINE = /^[0-9a-f]{6,8}( +[0-9a-f]{2}( {2}[0-9a-f]{2})*)?$|^\*$/i;

/** @typedef {{ text: string, number: number }} Line */

/**
 * Takes bare hex, and the dumps of `xxd`, `hexdump -C`, `od -t x1`, Wireshark and tcpdump.
 * @param {string} text
 */
export function readHex(text) {
  const lines = text
    .split(/\r\n|\r|\n/)
    .map((line, index) => ({ text: line.trim(), number: index + 1 }))
    .filter((line) => line.text !== "");
  // A prompt, or tcpdump's summary, may stand above a dump.
  const first = lines.findIndex(({ text }) => /^(0x)?[0-9a-f]+h?:?(\s|$)/i.test(text) && !RULER.test(text));
  if (first < 0 || !isDump(lines[first], lines[first + 1])) return readBareHex(text);
  // The next prompt may stand below it.
  const last = lines[lines.length - 1].text;
  return readDump(lines.slice(first, !DUMP_LINE.test(last) && /[$%#>❯]$/.test(last) ? -1 : undefined));
}

/**
 * Whether text has the first line of a dump, or starts with bytes in hex.
 * @param {string} text
 */
export function looksLikeHex(text) {
  const firstOfDump = /^[ \t]*(0x)?0{4,}:?[ \t]+[0-9a-f]{2}/im;
  const bareBytes = /^\s*(([0-9a-f]{2} +){3}[0-9a-f]{2}\b|((0x|\\x)[0-9a-f]{2}[\s,]*){3})/i;
  return firstOfDump.test(text) || bareBytes.test(text);
}

/**
 * Takes `ff d8`, `FFD8`, `0xFF, 0xD8`, `\xff\xd8` and `ff:d8`.
 * @param {string} text
 */
export function readBareHex(text) {
  const words = text.split(/[\s,;:[\]{}-]+|(?=\\x|0x|%)/i);
  return Uint8Array.from(words.filter(Boolean).flatMap(readWord));
}

/** @param {string} word */
function readWord(word) {
  const digits = word.replace(/^0x(.)$/i, "0$1").replace(/^(0x|\\x|%)/i, "");
  const shown = word.length > 24 ? `${word.slice(0, 24)}…` : word;
  if (!/^[0-9a-f]+$/i.test(digits)) throw new Error(`“${shown}” is not hex. Use 0 to 9 and A to F, or switch to text.`);
  if (digits.length % 2 === 1) throw new Error(`“${shown}” has an odd number of digits. A byte takes two.`);
  return (digits.match(/../g) ?? []).map((pair) => parseInt(pair, 16));
}

/**
 * Offsets are hex too, and an MP4 file starts `0000 0018`. So the first word must stand apart from the others, or the
 * second line must count on from it.
 * @param {Line} line
 * @param {Line | undefined} next
 */
function isDump(line, next) {
  const [, offset, colon, gap, rest] = DUMP_LINE.exec(line.text) ?? [];
  if (rest === undefined) return false;
  const [, group, nextGap] = /^(\S+)(\s*)/.exec(rest) ?? [];
  const isSetOff = colon !== "" || (gap !== " " && gap !== nextGap);
  const isOddOne = offset.length !== group.length && (/^(0x)?00/.test(line.text) || /^(\w\w ){7}/.test(rest));
  const step = parseInt(DUMP_LINE.exec(next?.text ?? "")?.[1] ?? "", 16) - parseInt(offset, 16);
  const length = rest.replace(/\s/g, "").length / 2;
  // The 6 digits of `od -A x` stand before octal words of 6, each of which is two bytes.
  const isOctal = /^0{6}( [01][0-7]{5})+$/.test(line.text);
  return isSetOff || isOddOne || isOctal || step === length || next?.text === "*";
}

/** @param {Line[]} lines */
function readDump(lines) {
  const isSpaced = isSpacedHex(lines);
  const rows = lines.map(({ text, number }) => {
    return { number, ...readDumpLine({ text: isSpaced ? text.replace(/ +/g, " ") : text, number }) };
  });
  if (Number(rows[0].offset) !== 0) {
    throw new Error(`This dump starts at offset ${rows[0].offset}. Paste it from offset 0, or leave out the offsets.`);
  }
  // Offsets of seven digits are od's, which are octal unless it is told otherwise. On macOS, those in hex have seven too.
  const radixes = rows[0].offset?.length === 7 && !isSpaced ? [8, 10, 16] : [16, 10, 8];
  let furthest = 0;
  for (const radix of radixes) {
    const joined = join(rows, radix);
    if (joined instanceof Uint8Array) return joined;
    furthest = Math.max(furthest, joined);
  }
  throw new Error(`The offset on line ${furthest} does not follow from the lines above. Paste one whole dump.`);
}

/**
 * Decimal bytes of two digits are set two spaces apart too. So the dump must have macOS's wide gap behind the offset, or
 * a byte that is not written so in decimal.
 * @param {Line[]} lines
 */
function isSpacedHex(lines) {
  const isHex = /^\w+ {4}\w| (0\d|[a-f]\w|\d[a-f])\b/i;
  const fits = lines.every(({ text }) => SPACED_LINE.test(text));
  return fits && lines.some(({ text }) => / \w\w {2}/.test(text)) && lines.some(({ text }) => isHex.test(text));
}

/**
 * @param {{ number: number, offset: string | null, bytes: number[] }[]} rows
 * @param {number} radix Of the offsets.
 * @returns {Uint8Array | number} The bytes, or the number of the first line that is out of place.
 */
function join(rows, radix) {
  /** @type {number[]} */
  const all = [];
  for (const [index, { number, offset, bytes }] of rows.entries()) {
    if (offset === null) {
      // A `*` repeats the line above, up to the next offset.
      const [repeated, end] = [rows[index - 1].bytes, parseInt(rows[index + 1]?.offset ?? "", radix)];
      if (end > MOST_BYTES)
        throw new Error(`This dump is of more than ${MOST_BYTES >> 20} MiB. Choose the file itself.`);
      while (repeated.length > 0 && all.length < end) for (const byte of repeated) all.push(byte);
    } else if (parseInt(offset, radix) !== all.length) return number;
    for (const byte of bytes) all.push(byte);
  }
  return Uint8Array.from(all);
}

/** @param {Line} line */
function readDumpLine({ text, number }) {
  if (text === "*") return { offset: null, bytes: [] };
  const [, offset, colon, , rest = ""] = DUMP_LINE.exec(text) ?? [];
  if (offset === undefined) throw new Error(`Line ${number} has no offset. Paste one dump, of one file.`);
  const column = hexColumn(rest);
  // Such groups are numbers, in the byte order of the machine. Only xxd and tcpdump, which write a colon, pair bytes.
  const numbers = colon === "" ? /\w{3}|\w {2,}\w\w {2,}\w/ : /\w{5}/;
  if (numbers.test(column ?? rest.replace(/[^0-9a-f\s].*/i, ""))) {
    throw new Error(`This dump has octal or decimal numbers, or words whose bytes may be swapped. ${ADVICE}`);
  }
  if (column === null) {
    throw new Error(`On line ${number}, the text does not show the hex beside it. Bytes may be swapped. ${ADVICE}`);
  }
  return { offset, bytes: [...readBareHex(column)] };
}

/**
 * The hex of a line, or null if its text shows other bytes. That text may look like hex too, so it is known by spelling
 * the same bytes. Only letters and digits are compared, since tools differ in how they show the rest.
 * @param {string} rest A line without its offset.
 */
function hexColumn(rest) {
  /** @param {string} text */
  const letters = (text) => text.replace(/[^a-z0-9]/gi, "");
  const groups = [...rest.matchAll(/[\s-]*((?:[0-9a-f]{2})+)(?=[\s-]|$)/giy)];
  const isAllHex = groups.reduce((length, [group]) => length + group.length, 0) === rest.length;
  const restLetters = letters(rest);
  let [spelt, digits] = ["", 0];
  for (const { 0: group, 1: hex, index } of groups) {
    spelt += letters(Array.from(readWord(hex), (byte) => String.fromCharCode(byte)).join(""));
    digits += hex.length;
    const end = index + group.length;
    const isApart = isAllHex ? rest.startsWith("  ", end) : end < rest.length;
    if (isApart && digits + spelt.length === restLetters.length && restLetters.endsWith(spelt))
      return rest.slice(0, end);
  }
  return isAllHex ? rest : null;
}
