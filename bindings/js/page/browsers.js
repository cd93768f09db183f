// Shows each browser's verdict.

import { profiles } from "page:tables";

import { capitalized, element, table, visible } from "./dom.js";

/** @import { Audit, Verdict } from "mime-sniff/audit" */
/** @import { Inspection } from "mime-sniff/upload" */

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

/**
 * Why a response may be active, by the rule that left it in doubt.
 * @type {Record<string, string>}
 */
export const DOUBTS = {
  "encoded-body":
    "Content-Encoding or Transfer-Encoding says that the body is encoded, so a browser sniffs other bytes than these. " +
    "If these are the decoded bytes, remove that header.",
  "malformed-header": "A header is malformed, so a browser may see other headers than these.",
  cors: "It depends on the page that asks: on its origin, and on whether it asks with CORS.",
  "url-file-name": "The browser goes by the file name in the URL, and the model cannot tell what it makes of this one.",
  "inline-file-name": "The browser goes by the file name in Content-Disposition, and the model cannot read this one.",
};

/** @param {Verdict} verdict One that may be active. */
function doubt({ rule }) {
  if (rule in DOUBTS) return DOUBTS[rule];
  // Only Firefox's media rows leave a doubt. Any other comes from the type itself.
  return profiles.firefox.some(({ id }) => id === rule)
    ? "Firefox looks for media only in the first bytes to arrive, so it may miss this signature and keep an active type."
    : "This type has a handler of its own, such as for the parts of a stream, and the model does not follow it there.";
}

/** @param {Audit} audit */
export function summary({ isActive, browsers }) {
  if (isActive) return "This response is active content, or may be, for at least one of these.";
  const dependsOnUrl = Object.values(browsers).some((verdict) => verdict.dependsOnUrl);
  return dependsOnUrl
    ? "Whether this response is active depends on its URL."
    : "None of these loads it as active content.";
}

/**
 * What a missing Content-Type has to do with a response that is active. It gives false if there is one.
 * @param {[string, string][]} headers
 * @param {Inspection} inspection
 * @param {(headers: [string, string][]) => Audit} auditWith
 */
export function missingType(headers, inspection, auditWith) {
  /** @param {[string, string]} header */
  const isType = ([name]) => name.toLowerCase() === "content-type";
  if (headers.some(isType)) return false;
  const ownType = inspection.headers.filter(isType);
  const isOnlyCause = ownType[0][1].startsWith(inspection.format.name) && !auditWith([...headers, ...ownType]).isActive;
  return isOnlyCause
    ? `That is the only cause: with “${ownType[0].join(": ")}”, none of these loads it as active content.`
    : "So browsers go by the bytes, and a script tag may take any body. Send the headers that keep it inactive, below.";
}

/**
 * @param {Audit} audit
 * @param {Audit} asScript The same response, asked for as a script. It tells “runs” from “may run”.
 * @param {string | false} aboutType What `missingType` gave.
 */
export function showBrowsers(audit, asScript, aboutType) {
  const browsers = Object.entries(audit.browsers);
  const engines = [
    { name: "The standard", version: null, verdict: audit.standard, script: asScript.standard },
    ...browsers.map(([name, verdict]) => {
      return { name: capitalized(name), version: verdict.version, verdict, script: asScript.browsers[name] };
    }),
  ];
  const doubted = engines
    .flatMap(({ verdict, script }) => (verdict.runsAsScript ? [verdict, script] : [verdict]))
    .filter(({ loadsAs }) => loadsAs === "unknown");
  const limits = new Set(browsers.map(([, { notObserved }]) => notObserved));
  return [
    element("p", summary(audit)),
    aboutType !== false && element("p.warning", element("strong", "The Content-Type is missing. "), aboutType),
    ...Array.from(new Set(doubted.map(doubt)), (reason) =>
      element("p.doubt", element("strong", "Why “may”: "), reason),
    ),
    table(["Engine", "Verdict", "Type", "Rule"], engines.map(cells)),
    element("p.quiet", `The browsers are models. They were not checked on ${[...limits].join("; ")}.`),
  ];
}

/** @param {{ name: string, version: string | null, verdict: Verdict, script: Verdict }} engine */
function cells({ name, version, verdict, script }) {
  const asScript = script.loadsAs === "unknown" ? "May run as a script" : OUTCOMES.script;
  const isOnlyScript = verdict.runsAsScript && !verdict.isActive;
  const tone = verdict.isActive || isOnlyScript ? ".bad" : verdict.dependsOnUrl ? "" : ".good";
  return [
    [element("strong", name), version !== null && element("span.quiet", version)],
    [
      element(`span.badge${tone}`, isOnlyScript ? asScript : OUTCOMES[verdict.loadsAs]),
      verdict.runsAsScript && verdict.isActive && element("span.quiet", `and ${asScript.toLowerCase()}`),
      verdict.dependsOnUrl && element("span.quiet", `${isOnlyScript ? "and a document" : "but active"} at some URLs`),
      verdict.mayOpenAfterDownload && element("span.quiet", "may open once downloaded"),
    ],
    [verdict.type === "" ? "None" : element("code", visible(verdict.type))],
    [element("code", verdict.rule)],
  ];
}
