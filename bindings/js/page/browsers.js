// Shows each browser's verdict.

import { capitalized, element, table, visible } from "./dom.js";

/** @import { Audit, Verdict } from "mime-sniff/audit" */

/** @type {Record<Verdict["loadsAs"], string>} */
const OUTCOMES = {
  inactive: "Inactive",
  html: "Loads as HTML",
  xml: "Loads as XML",
  pdf: "Opens as PDF",
  script: "Runs as a script",
  style: "Applied as CSS",
  unknown: "May be active",
};

/** @param {Audit} audit */
export function summary({ isActive, browsers }) {
  if (isActive) return "This response is active content, or may be, for at least one of these.";
  const dependsOnUrl = Object.values(browsers).some((verdict) => verdict.dependsOnUrl);
  return dependsOnUrl
    ? "Whether this response is active depends on its URL."
    : "None of these loads it as active content.";
}

/** @param {Audit} audit */
export function showBrowsers(audit) {
  const browsers = Object.entries(audit.browsers);
  const rows = browsers.map(([name, verdict]) => cells(capitalized(name), verdict.version, verdict));
  const safeHeaders = audit.safeHeaders.map(([name, value]) => `${name}: ${value}`).join("\n");
  const limits = new Set(browsers.map(([, { notObserved }]) => notObserved));
  return [
    element("p", summary(audit)),
    table(["Engine", "Verdict", "Type", "Rule"], [cells("The standard", null, audit.standard), ...rows]),
    element("details", element("summary", "Headers that keep this body inactive"), element("pre", safeHeaders)),
    element("p.quiet", `The browsers are models. They were not checked on ${[...limits].join("; ")}.`),
  ];
}

/**
 * @param {string} name
 * @param {string | null} version
 * @param {Verdict} verdict
 */
function cells(name, version, verdict) {
  const isOnlyScript = verdict.runsAsScript && !verdict.isActive;
  const tone = verdict.isActive || isOnlyScript ? ".bad" : verdict.dependsOnUrl ? "" : ".good";
  return [
    [element("strong", name), version !== null && element("span.quiet", version)],
    [
      element(`span.badge${tone}`, OUTCOMES[isOnlyScript ? "script" : verdict.loadsAs]),
      verdict.runsAsScript && verdict.isActive && element("span.quiet", "and runs as a script"),
      verdict.dependsOnUrl && element("span.quiet", `${isOnlyScript ? "and a document" : "but active"} at some URLs`),
      verdict.mayOpenAfterDownload && element("span.quiet", "may open once downloaded"),
    ],
    [verdict.type === "" ? "None" : element("code", visible(verdict.type))],
    [element("code", verdict.rule)],
  ];
}
