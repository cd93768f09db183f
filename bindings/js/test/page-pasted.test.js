// How the page reads what people paste. These need no browser.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";

import { unwrap } from "../page/capture.js";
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

test("a packet's headers are not taken for the body", () => {
  const packet = readHex(`00:00:00.000000 IP 127.0.0.1.8000 > 127.0.0.1.40000: Flags [P.], seq 1:32, length 31
\t0x0000:  4500 0047 0001 4000 4006 0000 7f00 0001  E..G..@.@.......
\t0x0010:  7f00 0001 1f40 9c40 0000 0001 0000 0001  .....@.@........
\t0x0020:  5018 0200 0000 0000 3c73 6372 6970 743e  P.......<script>
\t0x0030:  616c 6572 7428 3129 3c2f 7363 7269 7074  alert(1)</script
\t0x0040:  3e20 6265 2031 32                        >.be.12`);
  const ethernet = bytesOf(`${"\0".repeat(12)}\x08\0`);
  const overV6 = (data) => {
    const header = bytesOf(`\x60\0\0\0\0${String.fromCharCode(20 + data.length)}\x06\x40${"\0".repeat(32)}`);
    return Buffer.concat([header, packet.subarray(20, 40), bytesOf(data)]);
  };
  for (const bytes of [packet, Buffer.concat([ethernet, packet]), overV6(SCRIPT)]) {
    assert.equal(textOf(unwrap(bytes).body), SCRIPT);
  }
  const { body, head, layers } = unwrap(overV6("HTTP/1.1 200 OK\r\nA: b\r\n\r\n<p>"));
  assert.deepEqual([textOf(body), readHeaders(head).headers, layers], ["<p>", [["A", "b"]], ["IP", "TCP", "HTTP"]]);

  for (const [data, cause] of [
    ["", /no data/],
    ["\x17\x03\x03\0\x01a", /TLS/],
    ["GET / HTTP/1.1\r\n\r\n", /request/],
    ["HTTP/1.1 200 OK\r\nA: b\r\n", /without its body/],
  ]) {
    assert.throws(() => unwrap(overV6(data)), cause);
  }
  assert.deepEqual(unwrap(bytesOf("Every file that starts with E is not a packet, of course.")).layers, []);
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
  assert.throws(() => readHeaders("nosniff\nContent-Type: text/html"), /Line 1/);
  assert.throws(() => readHeaders("a\nb\ncontent-type"), /Line 3/);
  assert.throws(() => readHeaders(":authority\nexample.org"), /request's headers/);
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
