// Runs the full WebAssembly module on a file that stays in JavaScript. ../wasm/full/host_file.rs is the other side.
//
// Rust reads synchronously. When it wants bytes that are not at hand, the call is paused by Binaryen's Asyncify: each
// function saves its locals and returns. Once the bytes are there, the same export is called again, and each function
// goes on where it stood. So nothing is read or worked out twice.

import code from "#full-module";
import { Exchange } from "./exchange.js";

/**
 * @typedef {object} HostFile
 * @property {number | null} size Null until `load(Infinity)`, if the file is a stream.
 * @property {(position: number, length: number) => Uint8Array | null} peek Up to `length` bytes: none at the file's end,
 *   and null if they are not at hand. It must not throw, since Rust could not clean up.
 * @property {(position: number) => Promise<void>} load Brings this position to hand.
 */

/**
 * @typedef {object} Question
 * @property {(string | null)[]} strings The text arguments.
 * @property {(passedLength: number, slot: number) => number} call An export. The length is that of a file that was
 *   passed whole.
 * @property {{ slot(): number }} [policy] The policy whose slot the export takes.
 */

/** Asyncify's state while a paused call is being entered again. */
const REWINDING = 2;
/** For the locals of a paused call. They go in the free part of the stack, so that one copy saves both. */
const LOCALS_ROOM = 16 * 1024;

const EMPTY = inMemory(new Uint8Array());

/** The file of the call that is running. */
let file = EMPTY;
/** @type {number | null} The position that it has just paused for. */
let awaited = null;

export const wasm = new Exchange(code, { read_at: readAt, size });
export const rust = wasm.exports;
const stackPointer = /** @type {WebAssembly.Global} */ (/** @type {unknown} */ (rust.__stack_pointer));
/** The stack grows down from here. */
const STACK_TOP = stackPointer.value;
/** A file of up to this many bytes is passed whole. */
const CAPACITY = rust.bytes_capacity();
const NOT_PASSED = -1;

/**
 * Gives the kind of the answer.
 * @param {Uint8Array} bytes
 * @param {Question} question
 */
export function askAtOnce(bytes, question) {
  const call = putArguments(question);
  if (bytes.length <= CAPACITY) return call(wasm.putBytes(bytes, CAPACITY));
  // A plain view, since a subclass could throw from `subarray`.
  return enter(inMemory(new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.length)), call);
}

/**
 * @template Result
 * @param {HostFile} source
 * @param {Question} question
 * @param {(kind: number) => Result} read It is called before any other call can overwrite the answer.
 */
export async function askWithPauses(source, question, read) {
  /** @type {unknown[]} */
  const errors = [];
  const call = putArguments(question);
  let kind = enter(source, call);
  while (awaited !== null) {
    const [position, stack] = [awaited, putStackAside()];
    awaited = null;
    try {
      await source.load(position);
    } catch (error) {
      errors.push(error);
      // The call must still run to its end, to free what it has allocated.
      source = EMPTY;
    }
    restoreStack(stack);
    kind = enter(source, call);
  }
  if (errors.length > 0) throw errors[0];
  return read(kind);
}

/**
 * Gives the call, which must be made before any other.
 * @param {Question} question
 */
function putArguments({ strings, call, policy }) {
  const slot = policy?.slot() ?? 0;
  wasm.putStrings(strings);
  return (passedLength = NOT_PASSED) => call(passedLength, slot);
}

/**
 * @param {Uint8Array} bytes
 * @returns {HostFile}
 */
function inMemory(bytes) {
  return { size: bytes.length, peek: (at, length) => bytes.subarray(at, at + length), load: async () => {} };
}

/**
 * @param {HostFile} source
 * @param {() => number} call
 */
function enter(source, call) {
  file = source;
  const kind = call();
  file = EMPTY;
  return kind;
}

/**
 * @param {number} position
 * @param {number} address
 * @param {number} length
 * @returns {number}
 */
function readAt(position, address, length) {
  resumeIfPaused();
  const part = file.peek(position, length);
  if (part === null) return pauseFor(position);
  wasm.views.bytes.set(part, address);
  return part.length;
}

/** @returns {number} */
function size() {
  resumeIfPaused();
  return file.size ?? pauseFor(Infinity);
}

/** @param {number} position */
function pauseFor(position) {
  awaited = position;
  // Asyncify takes the address of two words, which give the start and the end of its room.
  const locals = stackPointer.value - LOCALS_ROOM;
  wasm.views.words.set([locals + 8, locals + LOCALS_ROOM], locals / 4);
  rust.asyncify_start_unwind(locals);
  return 0;
}

function resumeIfPaused() {
  if (rust.asyncify_get_state() === REWINDING) rust.asyncify_stop_rewind();
}

/** Other calls use the stack while one is paused. */
function putStackAside() {
  rust.asyncify_stop_unwind();
  const stack = wasm.views.bytes.slice(stackPointer.value - LOCALS_ROOM, STACK_TOP);
  stackPointer.value = STACK_TOP;
  return stack;
}

/** @param {Uint8Array} stack */
function restoreStack(stack) {
  const locals = STACK_TOP - stack.length;
  wasm.views.bytes.set(stack, locals);
  stackPointer.value = locals + LOCALS_ROOM;
  rust.asyncify_start_rewind(locals);
}
