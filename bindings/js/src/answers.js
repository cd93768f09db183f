// Makes objects of the answers of ../wasm/full/upload.rs. The format is read last, since to make one is another call.

import { Fields, formatNamed } from "./shared.js";

/**
 * @param {number} kind
 * @returns {any}
 */
export function readDecision(kind) {
  const fields = new Fields(kind);
  return fields.flag() ? readAccepted(fields) : readRefused(fields);
}

/** @param {Fields} fields */
function readAccepted(fields) {
  const [fileName, headers] = [fields.text(), fields.headers()];
  return {
    accepted: true,
    fileName,
    headers,
    previewHeaders: fields.flag() ? fields.headers() : headers.map((pair) => [pair[0], pair[1]]),
    findings: fields.list(),
    charset: fields.optional(),
    dimensions: readDimensions(fields),
    format: formatNamed(fields.text()),
  };
}

/** @param {Fields} fields */
function readRefused(fields) {
  return {
    accepted: false,
    reason: fields.text(),
    message: fields.text(),
    cause: fields.optional(),
    limit: fields.number(),
    dimensions: readDimensions(fields),
    format: formatNamed(fields.text()),
  };
}

/**
 * @param {number} kind
 * @returns {any}
 */
export function readInspection(kind) {
  const fields = new Fields(kind);
  return {
    findings: fields.list(),
    cause: fields.optional(),
    charset: fields.optional(),
    headers: fields.headers(),
    dimensions: readDimensions(fields),
    format: formatNamed(fields.text()),
  };
}

/** @param {Fields} fields */
function readDimensions(fields) {
  const [width, height] = [fields.number(), fields.number()];
  return width === null ? null : { width, height };
}
