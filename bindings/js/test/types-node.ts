// As types.ts, for the values of Node.js, whose own types need a newer TypeScript than ours do.

import { createReadStream } from "node:fs";
import { open, writeFile } from "node:fs/promises";
import type { IncomingHttpHeaders } from "node:http";

import { audit } from "mime-sniff/audit";
import { type Format, identify, identifyStream } from "mime-sniff/identify";
import { Policy, type Upload } from "mime-sniff/upload";

export async function use(policy: Policy, bytes: Buffer, headers: IncomingHttpHeaders) {
  identify(await open("a")) satisfies Promise<Format>;
  audit(bytes, headers).isActive satisfies boolean;
  policy.accept(bytes, { contentType: headers["content-type"] }) satisfies Upload;
  (await identifyStream(createReadStream("a"))).format satisfies Format;
  await writeFile("b", (await policy.accept(createReadStream("a"))).body);
}
