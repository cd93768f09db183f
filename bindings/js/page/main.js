// Reads the form, asks the package, and shows its answers.

import { audit, AUDIT_WINDOW } from "mime-sniff/audit";
import { inspect, Policy } from "mime-sniff/upload";

import { readBody } from "./body.js";
import { missingType, showBrowsers, summary } from "./browsers.js";
import { byId, element, fill, visible } from "./dom.js";
import { EXAMPLES } from "./examples.js";
import { showFormat } from "./format.js";
import { readHeaders } from "./headers.js";
import { showStandard } from "./standard.js";
import { startTables } from "./tables.js";
import { showUpload } from "./upload.js";

/** @import { Destination } from "mime-sniff/audit" */

const form = byId("response", HTMLFormElement);
const chooser = byId("file", HTMLInputElement);
const body = byId("body", HTMLTextAreaElement);
const asHex = byId("as-hex", HTMLInputElement);
const allow = byId("allow", HTMLTextAreaElement);
const maxBytes = byId("max-bytes", HTMLInputElement);
const maxPixels = byId("max-pixels", HTMLInputElement);
const sentName = byId("name", HTMLInputElement);
const sentType = byId("type", HTMLInputElement);
const headerLines = byId("headers", HTMLTextAreaElement);
const url = byId("url", HTMLInputElement);
const destination = byId("as", HTMLSelectElement);
const crossOrigin = byId("cross-origin", HTMLInputElement);

/** @type {File | null} */
let file = null;
let updates = 0;

/**
 * Shows a message below a field, or takes it away.
 * @param {HTMLElement} field
 * @param {"error" | "note"} kind
 * @param {string | false} message
 */
function say(field, kind, message) {
  const place = byId(`${field.id}-${kind}`);
  const text = message ? visible(message[0].toUpperCase() + message.slice(1)) : "";
  // A screen reader would repeat an alert that is written again.
  if (place.textContent !== text) fill(place, [text]);
  place.hidden = !message;
  if (kind === "error") field.ariaInvalid = message ? "true" : null;
}

/**
 * What `read` gives, or null with its error shown below the field.
 * @template Value
 * @param {HTMLElement} field
 * @param {() => Value} read
 */
function attempt(field, read) {
  try {
    const value = read();
    say(field, "error", false);
    return value;
  } catch (error) {
    say(field, "error", /** @type {Error} */ (error).message);
    return null;
  }
}

/** @param {HTMLInputElement} field */
function readLimit(field) {
  const digits = field.value.replace(/[\s,_]/g, "");
  if (!/^\d*$/.test(digits)) throw new Error("Write a whole number, such as 10,000,000.");
  return digits === "" ? undefined : Number(digits);
}

/** Null if one of its fields has an error. */
function readPolicy() {
  const [bytes, pixels] = [maxBytes, maxPixels].map((field) => attempt(field, () => readLimit(field)));
  const policy = attempt(allow, () => {
    const entries = allow.value.split(/[\s,;"'[\]]+/).filter(Boolean);
    if (entries.length === 0) throw new Error("List what to allow, such as web-image or .pdf.");
    return new Policy(entries, { maxBytes: bytes ?? undefined, maxPixels: pixels ?? undefined });
  });
  return bytes === null || pixels === null ? null : policy;
}

function readClaim() {
  return { fileName: sentName.value || file?.name || null, contentType: sentType.value.trim() || file?.type || null };
}

/**
 * @param {File} chosen
 * @param {Policy | null} policy
 */
async function examineFile(chosen, policy) {
  return {
    bytes: new Uint8Array(await chosen.slice(0, AUDIT_WINDOW).arrayBuffer()),
    size: chosen.size,
    inspection: await inspect(chosen),
    upload: policy && (await policy.accept(chosen, readClaim())),
  };
}

/** @param {Policy | null} policy */
function examineTyped(policy) {
  const { bytes, note } = readBody(body.value, asHex.checked);
  say(body, "note", note);
  return { bytes, size: bytes.length, inspection: inspect(bytes), upload: policy && policy.accept(bytes, readClaim()) };
}

/** An answer goes while a field that it depends on has an error, since it would be about other input. */
async function update() {
  const turn = ++updates;
  const policy = readPolicy();
  const pasted = attempt(headerLines, () => readHeaders(headerLines.value));
  const request = attempt(url, readRequest);
  say(headerLines, "note", pasted?.note ?? false);
  say(body, "note", false);
  const examined = file ? await examineFile(file, policy).catch(() => null) : attempt(body, () => examineTyped(policy));
  if (turn !== updates) return;
  const isUnread = file !== null && examined === null;
  say(chooser, "error", isUnread && "The file could not be read. It may have changed or moved: choose it again.");

  const spoken = [];
  keepFieldInPlace(() => showUploadCard(examined));
  if (examined?.upload) spoken.push(`The upload is ${examined.upload.accepted ? "accepted" : "refused"}.`);

  const headers = examined && pasted?.headers;
  byId("results").hidden = !(headers && request);
  if (headers && request) {
    const { bytes, inspection } = examined;
    const verdicts = audit(bytes, headers, request);
    // The sniffing algorithm is about documents, whatever was asked for.
    const { standard } = audit(bytes, headers);
    fill(byId("standard"), showStandard(standard, bytes));
    const asScript = audit(bytes, headers, { ...request, as: "script" });
    const cause = verdicts.isActive && missingType(headers, inspection, (mended) => audit(bytes, mended, request));
    fill(byId("browsers"), showBrowsers(verdicts, asScript, cause));
    // The audit's own safe headers go by the start of the file, and these by all of it.
    showHeaders("safe-headers", inspection.headers);
    fill(byId("format"), showFormat(inspection.format, headers, readClaim().fileName));
    spoken.push(`The standard computes ${standard.type}.`, summary(verdicts));
  }
  fill(byId("status"), [spoken.join(" ")]);
}

/** @param {ReturnType<typeof examineTyped> | null} examined */
function showUploadCard(examined) {
  const upload = examined?.upload;
  const shown = upload && showUpload(upload, examined.inspection, readClaim(), examined.size);
  fill(byId("upload"), shown ?? [element("p.quiet", "There is no verdict while a field has an error.")]);
  byId("serving").hidden = !upload?.accepted;
  showHeaders("serving-headers", upload?.accepted ? upload.headers : []);
}

/**
 * On a narrow screen, the upload's card stands above most fields, which would jump as its height changes. So while one
 * of those has the focus, the card does not shrink, and the page scrolls by as much as it grows.
 * @param {() => void} change
 */
function keepFieldInPlace(change) {
  const [card, field] = [byId("upload-card"), document.activeElement];
  const isEditing = field?.matches("input, textarea, select") && !byId("source").contains(field);
  card.style.setProperty("--least-height", `${isEditing ? card.getBoundingClientRect().height : 0}px`);
  if (!field || !isEditing) return change();
  const { top } = field.getBoundingClientRect();
  change();
  scrollBy(0, field.getBoundingClientRect().top - top);
}

function readRequest() {
  const as = /** @type {Destination | ""} */ (destination.value) || undefined;
  const request = { url: url.value.trim() || null, as, crossOrigin: crossOrigin.checked };
  // Only an audit checks the URL.
  audit(new Uint8Array(), [], request);
  return request;
}

/**
 * The `<details>` around them is never replaced, and so stays open.
 * @param {string} id
 * @param {[string, string][]} headers
 */
function showHeaders(id, headers) {
  fill(byId(id), [headers.map(([name, value]) => `${name}: ${value}`).join("\n")]);
}

/** @param {File | null} chosen */
function useFile(chosen) {
  file = chosen;
  // Or choosing the same file again would do nothing.
  chooser.value = "";
  fill(byId("file-name"), [chosen && visible(chosen.name)]);
  byId("chosen").hidden = chosen === null;
  byId("typing").hidden = chosen !== null;
  // An empty field stands for what a browser would send with the file.
  if (chosen !== null) sentName.value = sentType.value = "";
  sentName.placeholder = visible(chosen?.name ?? "None");
  sentType.placeholder = chosen?.type || "None";
  update();
}

/** @param {(typeof EXAMPLES)[0]} example */
function useExample(example) {
  const kept = [allow, maxBytes, maxPixels].map((field) => ({ field, value: field.value }));
  form.reset();
  for (const { field, value } of kept) field.value = value;
  sentName.value = example.name ?? "";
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
  else say(chooser, "error", "Drop one file, not several or a folder.");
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
body.defaultValue = EXAMPLES[0].body;
const showTable = startTables();
// After Back, a browser puts the old values into the controls without an input event, and only after this script has run.
addEventListener("pageshow", ({ persisted }) => {
  if (!persisted) useFile(null);
  showTable();
});
