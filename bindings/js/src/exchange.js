// Moves arguments and answers across the WebAssembly boundary. ../wasm/exchange.rs is the other side.

/** The kinds of answer. The one that is left out is text. */
const [NULL, NAME, ERROR, AS_GIVEN] = [0, 1, 3, 4];

/** WebAssembly memory never shrinks, so one call must not be able to take much of it. */
const MOST_CODE_UNITS = 2 ** 24;
/** Engines limit how many arguments `String.fromCharCode` can take. */
const PIECE = 4096;
/** Up to here, a copy of the whole input costs less than making a view of its start. */
const CHEAP_TO_COPY = 4096;

export class Exchange {
  /** @type {Record<string, (...numbers: number[]) => number>} */
  exports;
  #memory;
  #input;
  /** The index of the two words that give an answer's address and length. */
  #span;
  /** Where text arguments go, and how many code units fit there. */
  #arguments = 0;
  #room = 0;
  #views = viewsOf(new ArrayBuffer(0));
  /** @type {Map<number, string>} Names from the tables, by address. */
  #names = new Map();

  /**
   * @param {string | WebAssembly.Module} code In hex, or compiled.
   * @param {Record<string, Function>} [host]
   */
  constructor(code, host = {}) {
    const module = typeof code === "string" ? new WebAssembly.Module(fromHex(code)) : code;
    const { exports } = new WebAssembly.Instance(module, { host });
    this.exports = /** @type {Exchange["exports"]} */ (exports);
    this.#memory = /** @type {WebAssembly.Memory} */ (exports.memory);
    this.#input = this.exports.bytes_address();
    this.#span = this.exports.span_address() / 4;
  }

  /** The whole memory. A view of it is empty once it has grown. */
  get views() {
    if (this.#views.bytes.length === 0) this.#views = viewsOf(this.#memory.buffer);
    return this.#views;
  }

  /**
   * Passes the first `window` bytes, and gives how many there are.
   * @param {Uint8Array} bytes
   * @param {number} window
   */
  putBytes(bytes, window) {
    const { length } = bytes;
    const isCheap = length <= window || length <= CHEAP_TO_COPY;
    this.views.bytes.set(isCheap ? bytes : new Uint8Array(bytes.buffer, bytes.byteOffset, window), this.#input);
    return Math.min(length, window);
  }

  /** @param {(string | null)[]} strings */
  putStrings(strings) {
    let total = 0;
    for (const string of strings) total += 2 + (string === null ? 0 : string.length);
    if (total > MOST_CODE_UNITS) throw new RangeError(`the text is longer than ${MOST_CODE_UNITS} characters`);
    if (total > this.#room) this.#arguments = this.exports.reserve_arguments((this.#room = total)) >>> 1;
    let at = this.#arguments;
    const { units } = this.views;
    for (const string of strings) {
      const prefix = string === null ? 0 : string.length + 1;
      units[at++] = prefix;
      units[at++] = prefix >>> 16;
      if (string !== null) for (let index = 0; index < string.length; index++) units[at++] = string.charCodeAt(index);
    }
  }

  /**
   * Reads an answer that cannot be null, or throws the error that it holds.
   * @param {number} kind What an export gave.
   */
  string(kind) {
    const { units, words } = this.views;
    const address = words[this.#span];
    const length = words[this.#span + 1];
    if (kind === NAME) return this.name(address, length);
    const text = decode(units, address >>> 1, length);
    if (kind === ERROR) throw new TypeError(text);
    return text;
  }

  /**
   * The index of a text's first code unit, for an answer that is read in place. It throws the error that one holds.
   * @param {number} kind
   */
  startOfText(kind) {
    if (kind === ERROR) this.string(kind);
    return this.views.words[this.#span] >>> 1;
  }

  /**
   * @param {number} address
   * @param {number} length
   */
  name(address, length) {
    let name = this.#names.get(address);
    // A name may share its address with a longer one.
    if (name?.length !== length) this.#names.set(address, (name = decode(this.views.bytes, address, length)));
    return name;
  }

  /**
   * @param {number} kind
   * @param {string | null} [given] The MIME type that was passed, if one was.
   */
  stringOrNull(kind, given = null) {
    if (kind === AS_GIVEN) return given;
    return kind === NULL ? null : this.string(kind);
  }
}

/**
 * @param {ArrayBuffer} buffer
 * @returns {{ bytes: Uint8Array, units: Uint16Array, words: Uint32Array }}
 */
function viewsOf(buffer) {
  return { bytes: new Uint8Array(buffer), units: new Uint16Array(buffer), words: new Uint32Array(buffer) };
}

/**
 * @param {Uint8Array | Uint16Array} codes
 * @param {number} start
 * @param {number} length
 */
export function decode(codes, start, length) {
  let text = "";
  for (let done = 0; done < length; done += PIECE) {
    const piece = new Array(Math.min(PIECE, length - done));
    for (let index = 0; index < piece.length; index++) piece[index] = codes[start + done + index];
    text += String.fromCharCode.apply(null, piece);
  }
  return text;
}

/** @param {string} hex In lower case. */
function fromHex(hex) {
  /** @type {(code: number) => number} */
  const digit = (code) => (code < 0x61 ? code - 0x30 : code - 0x61 + 10);
  const bytes = new Uint8Array(hex.length / 2);
  for (let at = 0; at < bytes.length; at++) {
    bytes[at] = 16 * digit(hex.charCodeAt(2 * at)) + digit(hex.charCodeAt(2 * at + 1));
  }
  return bytes;
}
