// Shows whether an upload is taken, and what the file holds.

import { element, visible } from "./dom.js";

/** @import { Finding, Inspection, Upload } from "mime-sniff/upload" */

/** @type {Record<Finding, string>} */
const FINDINGS = {
  code: "It has macros or scripts.",
  "second-format": "It is also a ZIP archive or a PDF, to a reader of those.",
  unread: "It is cut, broken or too complex, and could not be checked.",
  encrypted: "It has a password.",
  animated: "It has several frames.",
};

/**
 * @param {Upload} upload
 * @param {Inspection} inspection A refusal names only its first reason, and this has every finding.
 */
export function showUpload(upload, { findings }) {
  const badge = upload.accepted ? element("span.badge.good", "Accepted") : element("span.badge.bad", "Refused");
  const found = findings.map((name) => element("li", element("code", name), ` ${FINDINGS[name]}`));
  return [
    element("p.name", badge, ` ${upload.format.description}`),
    upload.accepted
      ? element("p", "Store it as ", element("code", element("bdi", visible(upload.fileName))), ".")
      : element("p", element("code", upload.reason), ` ${upload.message}`),
    element("h3", found.length > 0 ? "Findings" : "No findings"),
    found.length > 0 && element("ul", ...found),
  ];
}
