// `check` compiles this against the installed package, as an ES module and as CommonJS, with the newest
// TypeScript and with the oldest that is supported.

import { compute, type MimeType, parse, sniff } from "mime-sniff";
import { audit, type Verdict } from "mime-sniff/audit";
import { type Agreement, Format, identify, identifyStream } from "mime-sniff/identify";
import * as profiles from "mime-sniff/profiles";
import { type Cause, type Finding, inspect, Policy, type Reason, servingHeaders, type Upload } from "mime-sniff/upload";

export async function use(bytes: Uint8Array, headers: Record<string, string>) {
  sniff(new DataView(bytes.buffer)) satisfies string;
  compute(bytes, new Headers().get("content-type"), { noSniff: true, context: "image" }) satisfies string | null;
  (parse("a/b") satisfies MimeType).parameters.get("charset") satisfies string | undefined;
  identify(bytes).check({ fileName: "a.png" }) satisfies Agreement;
  identify(new Blob([])) satisfies Promise<Format>;
  identify(bytes).closest(["text/plain", "text/rtf"] as const) satisfies "text/plain" | "text/rtf" | null;
  new Response((await identifyStream(new Blob([]).stream(), { sampleSize: 4100 })).body);
  audit(bytes, headers, { url: new URL("https://example.org/"), as: "script" }).browsers.firefox satisfies Verdict;
  audit(bytes, new Headers()).isActive satisfies boolean;
  profiles.sniff(bytes, { profile: "extended" }) satisfies string;

  const policy = new Policy(["web-image"], { maxBytes: 1e7, maxPixels: 5e7, refuse: ["animated"] });
  policy.extensions satisfies string[];
  policy.accept(bytes, { contentType: headers["content-type"] }) satisfies Upload;
  policy.accept("a.png") satisfies Promise<Upload>;
  policy.accept({ size: 1, slice: async () => new Response("a") }) satisfies Promise<Upload>;
  (await policy.accept(new Blob([]).stream())).body satisfies ReadableStream<Uint8Array>;
  const upload = await policy.accept(new Blob([]).stream());
  if (upload.accepted) new Response(upload.body, { headers: upload.headers });
  else [upload.reason, upload.cause, upload.limit] satisfies [Reason, Cause | null, number | null];
  upload.dimensions?.width satisfies number | undefined;
  inspect(bytes).findings satisfies Finding[];
  servingHeaders(identify(bytes).refine({ fileName: "a.md" }), "a.md") satisfies HeadersInit;

  // @ts-expect-error It may have been refused.
  upload.fileName satisfies string;
  // @ts-expect-error There is no such finding.
  new Policy([], { permit: ["macros"] });
  // @ts-expect-error Text is not bytes.
  sniff("GIF89a");
  // @ts-expect-error The type may be undefined.
  compute(bytes) satisfies string;
  // @ts-expect-error There is no such context.
  compute(bytes, null, { context: "video" });
  // @ts-expect-error A parsed type cannot be edited.
  parse("a/b").parameters.set("a", "b");
  // @ts-expect-error Formats come from the tables.
  new Format(Symbol(), "a/b");
}
