// Reads the form, asks the package, and shows its answers.

import { audit, AUDIT_WINDOW } from "mime-sniff/audit";
import { identify } from "mime-sniff/identify";

import { showBrowsers, summary } from "./browsers.js";
import { byId, element, fill, visible } from "./dom.js";
import { EXAMPLES } from "./examples.js";
import { showFormat } from "./format.js";
import { showStandard } from "./standard.js";
import { startTables } from "./tables.js";
import { readHeaders, readHex } from "./typed.js";

/** @import { Destination } from "mime-sniff/audit" */

const form = byId("response", HTMLFormElement);
const chooser = byId("file", HTMLInputElement);
const body = byId("body", HTMLTextAreaElement);
const asHex = byId("as-hex", HTMLInputElement);
const headerLines = byId("headers", HTMLTextAreaElement);
const url = byId("url", HTMLInputElement);
const destination = byId("as", HTMLSelectElement);
const crossOrigin = byId("cross-origin", HTMLInputElement);

/** @type {File | null} */
let file = null;
let updates = 0;

/**
 * Marks a field as the one at fault if reading it fails.
 * @template Value
 * @param {HTMLElement} field
 * @param {() => Value} read
 */
function blaming(field, read) {
  field.ariaInvalid = "true";
  const value = read();
  field.ariaInvalid = null;
  return value;
}

/** @param {File} chosen */
async function readFile(chosen) {
  try {
    return { bytes: new Uint8Array(await chosen.slice(0, AUDIT_WINDOW).arrayBuffer()), format: await identify(chosen) };
  } catch (cause) {
    throw new Error(`“${chosen.name}” could not be read. It may have changed or moved: choose it again.`, { cause });
  }
}

function readTyped() {
  const bytes = blaming(body, () => (asHex.checked ? readHex(body.value) : new TextEncoder().encode(body.value)));
  return { bytes, format: identify(bytes) };
}

async function update() {
  const turn = ++updates;
  for (const field of [body, headerLines, url]) field.ariaInvalid = null;
  try {
    const { bytes, format } = file === null ? readTyped() : await readFile(file);
    if (turn !== updates) return;
    const headers = blaming(headerLines, () => readHeaders(headerLines.value));
    const as = /** @type {Destination | ""} */ (destination.value) || undefined;
    const request = { url: url.value.trim() || null, as, crossOrigin: crossOrigin.checked };
    const verdicts = blaming(url, () => audit(bytes, headers, request));
    // The sniffing algorithm is about documents, whatever was asked for.
    const { standard } = audit(bytes, headers);

    fill(byId("standard"), showStandard(standard, bytes));
    fill(byId("browsers"), showBrowsers(verdicts));
    fill(byId("format"), showFormat(format, headers, file?.name ?? null));
    fill(byId("status"), [`The standard computes ${standard.type}. ${summary(verdicts)}`]);
    showError(null);
  } catch (error) {
    if (turn === updates) showError(/** @type {Error} */ (error).message);
  }
}

/**
 * The answers go while there is an error, since they would be about other input.
 * @param {string | null} message
 */
function showError(message) {
  fill(byId("error"), [message && visible(message[0].toUpperCase() + message.slice(1))]);
  byId("error").hidden = message === null;
  byId("results").hidden = message !== null;
}

/** @param {File | null} chosen */
function useFile(chosen) {
  file = chosen;
  // Or choosing the same file again would do nothing.
  chooser.value = "";
  fill(byId("file-name"), [chosen && `${visible(chosen.name)}, ${chosen.size.toLocaleString("en")} bytes`]);
  byId("chosen").hidden = chosen === null;
  byId("typing").hidden = chosen !== null;
  update();
}

/** @param {(typeof EXAMPLES)[0]} example */
function useExample(example) {
  form.reset();
  body.value = example.body;
  if (example.isHex) asHex.checked = true;
  headerLines.value = example.headers ?? "";
  url.value = example.url ?? "";
  destination.value = example.as ?? "";
  useFile(null);
}

/** @param {DragEvent} event */
function drag(event) {
  // Dragged text is left to the fields.
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  document.body.classList.toggle("dragging", event.type === "dragover");
  if (event.type !== "drop") return;
  const { files, items } = event.dataTransfer;
  const isFolder = [...items].some((item) => item.webkitGetAsEntry()?.isDirectory);
  if (files.length === 1 && !isFolder) useFile(files[0]);
  else showError("Drop one file, not several or a folder.");
}

form.addEventListener("input", ({ target }) => target !== chooser && update());
form.addEventListener("submit", (event) => event.preventDefault());
chooser.addEventListener("change", () => useFile(chooser.files?.[0] ?? file));
byId("remove").addEventListener("click", () => {
  useFile(null);
  body.focus();
});
for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) document.addEventListener(type, drag);

for (const example of EXAMPLES) {
  const button = Object.assign(element("button", example.label), { type: "button" });
  button.addEventListener("click", () => useExample(example));
  byId("examples").append(button);
}
useExample(EXAMPLES[0]);
startTables();
