// The one file of upload cases, and what the program says of each.

import { readFileSync } from "node:fs";

import { data, program } from "./support.js";

export const CASES = readFileSync(data("uploads/cases.jsonl"), "utf8")
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line))
  .map(({ file, name, claimed, allow = ["*/*"] }) => ({
    path: data("uploads", file),
    claim: { fileName: name, contentType: claimed },
    allow,
  }));

function ask(command, { path, claim: { fileName, contentType } }, ...options) {
  const claimed = contentType === null ? [] : [`--claimed=${contentType}`];
  return program([command, "--json", `--name=${fileName ?? ""}`, ...claimed, ...options, path])[0];
}

/** In the package's words. It has no findings for a refused file, which it may not have read to its end. */
export function accepts(it, ...options) {
  const said = ask("accept", it, ...it.allow.map((entry) => `--allow=${entry}`), ...options);
  const { accepted, type: format, reason, message, file_name: fileName, headers, findings, charset } = said;
  return accepted ? { accepted, format, fileName, headers, findings, charset } : { accepted, format, reason, message };
}

export const identifies = (it) => ask("identify", it);
