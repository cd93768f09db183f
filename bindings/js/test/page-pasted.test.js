// How the page reads what people paste. These need no browser.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";

import { readBody } from "../page/body.js";
import { readHeaders } from "../page/headers.js";
import { readHex } from "../page/hex.js";
import { bytesOf } from "./support.js";

/** Its end looks like hex in a dump's text column. */
const SCRIPT = "<script>alert(1)</script> be 12";
const textOf = (bytes) => Buffer.from(bytes).toString("latin1");
const od = (options, input) => execFileSync("od", options.split(" "), { input, encoding: "utf8" });

/** As a user's editor or clipboard may change it. */
const variants = (text) => [text, `\ufeff\n${text}\n\n`, text.replaceAll("\n", "\r\n")];

test("dumps are read without their offsets and text", () => {
  const dumps = [
    `$ xxd a.html
00000000: 3c73 6372 6970 743e 616c 6572 7428 3129  <script>alert(1)
00000010: 3c2f 7363 7269 7074 3e20 6265 2031 32    </script> be 12`,
    `00000000  3c 73 63 72 69 70 74 3e  61 6c 65 72 74 28 31 29  |<script>alert(1)|
00000010  3c 2f 73 63 72 69 70 74  3e 20 62 65 20 31 32     |</script> be 12|
0000001f`,
    `0000   3c 73 63 72 69 70 74 3e 61 6c 65 72 74 28 31 29   <script>alert(1)
0010   3c 2f 73 63 72 69 70 74 3e 20 62 65 20 31 32      </script> be 12`,
    `0000   3c 73 63 72 69 70 74 3e 61 6c 65 72 74 28 31 29
0010   3c 2f 73 63 72 69 70 74 3e 20 62 65 20 31 32`,
    `\t0x0000:  3c73 6372 6970 743e 616c 6572 7428 3129
\t0x0010:  3c2f 7363 7269 7074 3e20 6265 2031 32`,
    "00: 3C 73 63 72 69 70 74 3E 61 6C 65 72 74 28 31 29\n10: 3C 2F 73 63 72 69 70 74 3E 20 62 65 20 31 32",
  ];
  for (const dump of dumps.flatMap(variants)) assert.equal(textOf(readHex(dump)), SCRIPT, dump);
  assert.equal(textOf(readHex("0000   62 65 20 31 32   be 12")), "be 12");
});

test("od's dumps give back the bytes, with any offsets and repeated lines", () => {
  const everyByte = Buffer.from(Array.from({ length: 256 }, (_, byte) => byte));
  const inputs = [everyByte, ...["a", "12", SCRIPT, `${" ".repeat(300)}${SCRIPT}`, "\0".repeat(64)].map(bytesOf)];
  for (const options of ["-A x -t x1", "-A x -t x1z", "-t x1", "-A d -t x1z", "-A x -t x1 -w8", "-A n -v -t x1"]) {
    for (const input of inputs) assert.deepEqual(Buffer.from(readHex(od(options, input))), input, options);
  }
});

test("bare hex that starts with zeros has no offset", () => {
  for (const hex of ["0000 0018 6674 7970", "00000018 66747970", "0000 0018\n6674 7970", "00 00 00 18  66 74 79 70"]) {
    assert.equal(textOf(readHex(hex)), "\0\0\0\x18ftyp", hex);
  }
});

test("a dump that cannot be read for sure is refused, with the cause", () => {
  for (const options of ["-A x", "-A o", "-A x -t x2", "-A x -t x2z", "-A x -t x4", "-A x -b", "-A x -t u1"]) {
    for (const text of [SCRIPT, "<A><B>"]) assert.throws(() => readHex(od(options, text)), /swapped/, options);
  }
  for (const [dump, cause] of [
    ["00000000: e0ffd8ff  ....", /swapped/],
    ["00000000: 733c 7263 7069 3e74  <script>", /line 1.*swapped/],
    ["0030   3c 73 63 72", /starts at offset 0030/],
    ["0000   3c 73\n0020   63 72", /offset on line 2/],
    ["0000   3c 73\n\n0000   63 72", /offset on line 3/],
    ["0000   3c 73\n63 72", /Line 2 has no offset/],
    ["000000 00 00\n*\nfffffffffff0", /more than 4 MiB/],
  ]) {
    assert.throws(() => readHex(dump), cause, dump);
  }
});

test("macOS's od sets its bytes two spaces apart", () => {
  const asOnMac = (dump) =>
    dump.replace(/^(\w{6})(.*)$/gm, (_, offset, bytes) => `0${offset}  ${bytes.replaceAll(" ", "  ")}`.padEnd(73));
  for (const input of [SCRIPT, "GIF89a", "12\x12", `${" ".repeat(260)}ab`].map(bytesOf)) {
    const dump = `me@mac ~ % od -A x -t x1 a\n${asOnMac(od("-A x -t x1", input))}me@mac ~ % `;
    for (const paste of variants(dump)) assert.deepEqual(Buffer.from(readHex(paste)), input, paste);
  }
  assert.equal(textOf(readHex("000000  3c  70  3e\n000003")), "<p>");
});

test("hex that is pasted as text gets a hint", () => {
  const dumps = ["-A x -t x1", "-A x -t x1z", "-t x2"].map((options) => od(options, SCRIPT));
  for (const text of [...dumps, "$ xxd a\n00000000: 3c73 6372  <scr", "ff d8 ff e0", "0xFF, 0xD8, 0xFF"]) {
    assert.match(readBody(text, false).note, /choose hex/, text);
  }
  for (const text of [SCRIPT, "", "2027-01-02 10:00", "a,b\n10,20", "be a face"]) {
    assert.equal(readBody(text, false).note, false, text);
  }
});

test("a response or a packet is not taken for a body", () => {
  const response = "HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n6\r\n<html>\r\n0\r\n\r\n";
  const packet = `E\0\0\x47${"\0\x01".repeat(18)}${response}`;
  for (const text of [response, packet, "GET /a HTTP/1.1\r\n\r\n", "HTTP/2 200 \na: b\n\n<p>"]) {
    assert.throws(() => readBody(od("-A x -t x1z", bytesOf(text)), true), /Paste only the body/, text);
  }
  assert.throws(() => readBody(response, false), /Paste only the body/);
  assert.match(readBody(od("-A x -t x1", packet.slice(0, 40)), true).note, /paste only the body/);
  assert.equal(readBody("The server said HTTP/1.1 200 OK.", false).note, false);
});

const HEADERS = [
  ["content-type", "text/html"],
  ["date", "Fri, 1 Jan 2027 10:00:00 GMT"],
  ["location", "https://example.org/a"],
  ["x-content-type-options", "nosniff"],
];
const written = (before, between) => HEADERS.map(([name, value]) => `${before}${name}${between}${value}\n`).join("");

test("headers are read as DevTools copies them", () => {
  for (const between of ["\n", ":\n", ": "]) {
    const general = ["Request URL", "https://example.org/", "Status Code", "200 OK", "Remote Address", "[::1]:443"];
    const labels = general.map((text, index) => text + (index % 2 === 0 ? between : "\n")).join("");
    const pastes = [
      written("", between),
      `${labels}${written("", between)}`,
      `Response Headers\nRaw\n${written("", between)}Request Headers\ncontent-type${between}a/b`,
      `${written("", between)}:authority${between}example.org\ncontent-type${between}a/b`,
    ];
    for (const paste of pastes.flatMap(variants)) assert.deepEqual(readHeaders(paste).headers, HEADERS, paste);
  }
  assert.deepEqual(readHeaders("A:\nB:c").headers, [
    ["A", ""],
    ["B", "c"],
  ]);
  assert.throws(() => readHeaders("nosniff\nContent-Type: text/html"), /Line 1, “nosniff”/);
  assert.throws(() => readHeaders("content-type\ntext/html\ntext/css"), /Line 3, “text\/css”/);
  assert.throws(() => readHeaders(":authority\nexample.org"), /request's headers/);
});

test("a copy from DevTools may have empty values", () => {
  const sorted = [["accept-ranges", "bytes"], ["age", "12"], ["cache-control", "no-cache"], ...HEADERS];
  for (const name of ["a-empty", "b-empty", "cf-empty", "e-empty", "x-a", "x-empty"]) {
    const headers = [...sorted, [name, ""]].sort(([a], [b]) => (a < b ? -1 : 1));
    const lines = headers.flat();
    const withColons = headers.map((header) => header.join(":\n"));
    for (const paste of [lines, lines.filter(Boolean), withColons].flatMap((it) => variants(it.join("\n")))) {
      assert.deepEqual(readHeaders(paste).headers, headers, paste);
    }
  }
  const { headers, note } = readHeaders("x-a\n\nx-b\n\nx-content-type-options\nnosniff");
  assert.deepEqual(headers, [["x-a", ""], ["x-b", ""], HEADERS[3]]);
  assert.match(note, /^Line 1, “x-a”, .* empty value\. Line 3/);
});

test("a shell's prompts around curl are left out", () => {
  for (const prompt of ["$ ", "me@host:~/site$ ", "mac:~ me$ ", "me@mac ~ % ", "> ", "❯ ", "PS C:\\Users\\me> "]) {
    const pastes = [
      `${prompt}curl -I https://example.org/\nHTTP/2 200 \n${written("", ": ")}\n${prompt}`,
      `${prompt}curl -i https://example.org/\nHTTP/1.1 200 OK\n${written("", ": ")}\n<p>\nA: b\n${prompt}ls`,
    ];
    for (const paste of pastes.flatMap(variants)) assert.deepEqual(readHeaders(paste).headers, HEADERS, paste);
  }
  assert.deepEqual(readHeaders(`$ curl -sI example.org | grep :\n${written("", ": ")}$`).headers, HEADERS);
});

test("of curl -v, only the last response's headers are read", () => {
  const meter = "\r  0     0    0     0    0     0      0      0 --:--:-- --:--:-- --:--:--     0";
  const output = `$ curl -vL example.org
${meter}*   Trying 127.0.0.1:80...
> POST / HTTP/1.1
> Content-Type: application/json
>
} [2 bytes data]
< HTTP/1.1 302 Found
< Content-Disposition: attachment
<
* Issue another request to this URL: 'http://example.org/b'
${meter}< HTTP/2 200
${written("< ", ": ")}<
{ [33 bytes data]
Content-Type: in/body
< Content-Type: in/body
* Connection #0 to host example.org left intact`;
  for (const paste of variants(output)) assert.deepEqual(readHeaders(paste).headers, HEADERS);
  assert.throws(() => readHeaders("* Trying\n> GET / HTTP/1.1"), /no response/);
});
