// What the tests share. `check` copies them beside the installed package, and sets these variables.

import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";

import { chromium } from "playwright-core";

function setting(name) {
  if (!process.env[name]) throw new Error(`${name} is not set: run the tests with bindings/js/check`);
  return process.env[name];
}

export const data = (...parts) => join(setting("MIME_SNIFF_DATA"), ...parts);
export const shared = (...parts) => join(setting("MIME_SNIFF_SHARED"), ...parts);
export const readJson = (path) => JSON.parse(readFileSync(path, "utf8"));
export const bytesOf = (text) => Buffer.from(text, "latin1");

export const jsonLines = (text) => text.trim().split("\n").map(JSON.parse);

/** The corpus, and the whole files that only `identify` can tell apart. */
export function samples() {
  const corpus = readJson(data("corpus/manifest.json")).map((entry) => ({ ...entry, file: `corpus/${entry.file}` }));
  const all = [...corpus, ...jsonLines(readFileSync(data("files.jsonl"), "utf8"))];
  return all.map(({ file, standard }) => ({ path: data(file), standard }));
}

/** The lines of JSON that the program prints. It exits with 1 for some answers, such as an active response. */
export function program(args, input) {
  try {
    return jsonLines(
      execFileSync(setting("MIME_SNIFF"), args, { input, encoding: "utf8", maxBuffer: Infinity, stdio: "pipe" }),
    );
  } catch (error) {
    if (error.status !== 1) throw error;
    return jsonLines(error.stdout);
  }
}

export function launchChromium() {
  const folders = process.env.PATH.split(delimiter);
  const executablePath = folders.map((folder) => join(folder, "chromium")).find((path) => existsSync(path));
  if (executablePath === undefined) throw new Error("chromium is not on the PATH");
  return chromium.launch({ executablePath, chromiumSandbox: process.getuid?.() !== 0 });
}
