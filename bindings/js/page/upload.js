// Shows whether an upload is taken, and what the file holds.

import { element, visible } from "./dom.js";

/** @import { Cause, Claim, Finding, Inspection, Upload } from "mime-sniff/upload" */

/** @type {Record<Finding, string>} */
const FINDINGS = {
  code: "It has macros or scripts.",
  "second-format": "It is also a ZIP archive or a PDF, to a reader of those.",
  unread: "It could not be checked.",
  cut: "It ends before its own structure does.",
  encrypted: "It has a password.",
  animated: "It has several frames.",
};

/** @type {Record<Cause, string>} */
const CAUSES = {
  broken: "a part that the checks need is damaged.",
  ambiguous: "programs could read it in different ways.",
  unsupported: "it has a part of a kind that is not read.",
  "too-complex": "checking it takes too much work.",
};

/**
 * @param {Upload} upload
 * @param {Inspection} inspection A refusal names only its first reason, and this has every finding.
 * @param {Claim} claim
 * @param {number} size In bytes.
 */
export function showUpload(upload, inspection, { fileName }, size) {
  const badge = upload.accepted ? element("span.badge.good", "Accepted") : element("span.badge.bad", "Refused");
  const cause = inspection.cause ?? (upload.accepted ? null : upload.cause);
  // A file is also refused as unread if a finding could not be ruled out, which an inspection does not list.
  const findings = new Set([...inspection.findings, ...(cause === null ? [] : /** @type {const} */ (["unread"]))]);
  // Only a decision knows the charset that was claimed.
  const { charset, dimensions } = upload.accepted ? upload : inspection;
  const facts = [
    `${size.toLocaleString("en")} ${size === 1 ? "byte" : "bytes"}`,
    dimensions && `${dimensions.width} × ${dimensions.height} pixels`,
    charset && `charset ${charset}`,
  ];
  const isNameFalse = fileName && inspection.format.check({ fileName }) === "contradicts";
  return [
    element("p.name", badge, ` ${upload.format.description}`),
    element("p.quiet.facts", facts.filter(Boolean).join(", ")),
    isNameFalse ? showFalseName(fileName, inspection) : null,
    upload.accepted
      ? element("p", "Store it as ", showName(upload.fileName), ".")
      : element("p", element("code", upload.reason), ` ${upload.message}`),
    element("h3", findings.size > 0 ? "Findings" : "No findings"),
    findings.size > 0 && element("ul", ...Array.from(findings, (name) => showFinding(name, cause))),
  ];
}

/** @param {string} name */
function showName(name) {
  return element("code", element("bdi", visible(name)));
}

/**
 * @param {string} fileName
 * @param {Inspection} inspection
 */
function showFalseName(fileName, { format }) {
  const [usual] = format.extensions;
  return element(
    "p.warning",
    element("strong", "The name is false: "),
    showName(fileName),
    usual === undefined ? " does not fit the content." : ` does not fit the content, which goes by .${usual}.`,
  );
}

/**
 * @param {Finding} name
 * @param {Cause | null} cause
 */
function showFinding(name, cause) {
  const why =
    name === "unread" && cause !== null ? [" The cause is ", element("code", cause), `: ${CAUSES[cause]}`] : [];
  return element("li", element("code", name), ` ${FINDINGS[name]}`, ...why);
}
