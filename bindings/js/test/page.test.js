// The built page, opened from a file as a user would.

import assert from "node:assert/strict";
import { resolve } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";

import { audit } from "mime-sniff/audit";

import { bytesOf, data, launchChromium } from "./support.js";

const folder = pathToFileURL(resolve("site")).href;
const browser = await launchChromium();
after(() => browser.close());

/** Each test also shows that the page logs no error and asks for nothing but its own files. */
function pageTest(name, use, viewport = { width: 1280, height: 900 }) {
  test(name, async () => {
    const page = await browser.newPage({ viewport });
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.on("request", (request) => request.url().startsWith(folder) || faults.push(request.url()));
    await page.goto(`${folder}/index.html`);
    await use(page);
    await page.close();
    assert.deepEqual(faults, []);
  });
}

const answer = (page) => page.locator(".answer:visible").allTextContents();
const matched = async (page) => (await page.locator(".matched .byte").allTextContents()).join(" ");
const shownRows = (page) => page.locator("#listing tbody tr:not([hidden]) td:first-child").allInnerTexts();

pageTest("the matched bytes stand under their row's pattern", async (page) => {
  await page.fill("#body", "\n  <HtMl>hello");
  assert.deepEqual(await answer(page), ["text/html"]);
  assert.equal(await matched(page), "3C 48 74 4D 6C 3E");
  assert.deepEqual(await page.locator(".matched").nth(2).locator("span").allTextContents(), ["54", "DF", "74", "t"]);
  assert.match(await page.innerText("#standard"), /html-html[^]*offset 3/);

  await page.fill("#body", `${"a".repeat(100)}\x01`);
  assert.deepEqual([await answer(page), await matched(page)], [["application/octet-stream"], "01"]);
});

pageTest("hex is read as people write it", async (page) => {
  await page.check("#as-hex");
  const spellings = [
    "ff d8 FF e0",
    "FFD8FFE0",
    "[0xFF, 0Xd8,\r\n\r\n0xff, 0x0]",
    "\\xff\\xd8\\xff",
    "ff:d8:ff",
    "00000000: ffd8 ffe0 0010                           ......",
    "00000000  ff d8 ff e0                                       |....|\n00000004",
  ];
  for (const hex of spellings) {
    await page.fill("#body", hex);
    assert.deepEqual([await answer(page), await matched(page)], [["image/jpeg"], "FF D8 FF"], hex);
  }
  for (const [hex, message] of [
    ["ff d", /odd number/],
    ["ff zz", /“zz” is not hex/],
    ["0000000 d8ff e0ff", /swapped/],
  ]) {
    await page.fill("#body", hex);
    assert.match(await page.innerText("#error"), message);
    assert.deepEqual([await answer(page), await page.getAttribute("#body", "aria-invalid")], [[], "true"]);
  }
});

pageTest("headers are read as people paste them", async (page) => {
  const blocks = {
    "HTTP/1.1 200 OK\r\nDate: Fri, 1 Jan 2027 10:00:00 GMT\r\n\r\ncontent-TYPE:text/csv\r\n\r\n": "text/csv",
    "< HTTP/2 302\n< content-type: text/csv\n<\n< HTTP/2 200\n< x-content-type-options: nosniff": "text/plain",
    '  Content-Type:\n\timage/png\n  Content-Disposition: inline; filename="文.png"': "image/png",
  };
  for (const [block, type] of Object.entries(blocks)) {
    await page.fill("#headers", block);
    assert.deepEqual(await answer(page), [type], block);
  }
  await page.fill("#headers", "A: b\ntext/html");
  assert.match(await page.innerText("#error"), /Line 2/);
});

pageTest("each engine has a verdict, which follows the request", async (page) => {
  const verdicts = () => page.locator("#browsers tbody .badge").allTextContents();
  const engines = 1 + Object.keys(audit(bytesOf(""), []).browsers).length;
  assert.deepEqual(await verdicts(), Array(engines).fill("Loads as HTML"));

  await page.fill("#headers", "Content-Type: text/plain");
  assert.deepEqual(await verdicts(), Array(engines).fill("Runs as a script"));
  await page.selectOption("#as", "document");
  assert.deepEqual(await verdicts(), Array(engines).fill("Inactive"));

  await page.fill("#headers", "Content-Type: text/javascript");
  await page.selectOption("#as", "module");
  assert.deepEqual(await verdicts(), Array(engines).fill("Runs as a script"));
  await page.check("#cross-origin");
  assert.deepEqual((await verdicts()).slice(1), Array(engines - 1).fill("Inactive"));

  await page.getByText("A PDF by its URL").click();
  assert((await verdicts()).includes("Opens as PDF"));
  await page.fill("#url", "");
  assert.match(await page.innerText("#browsers"), /depends on its URL/);
  await page.fill("#url", "ftp://example.org/a");
  assert.match(await page.innerText("#error"), /URL/);
});

pageTest("a chosen file is identified whole, and held against its name", async (page) => {
  await page.setInputFiles("#file", data("files/media-first.docx"));
  await page.getByText("Word document").waitFor();
  assert.deepEqual(await answer(page), ["application/zip"]);
  assert.match(await page.innerText("#format"), /media-first.docx agrees/);
  await page.click("#remove");
  assert.deepEqual(await answer(page), ["text/html"]);
});

pageTest("a dropped file's name and the headers stay text", async (page) => {
  const markup = "<img src=x onerror=alert(1)>";
  const drop = async (...names) => {
    const dataTransfer = await page.evaluateHandle((names) => {
      const transfer = new DataTransfer();
      for (const name of names) transfer.items.add(new File(["<svg/>"], name));
      return transfer;
    }, names);
    await page.dispatchEvent("h1", "drop", { dataTransfer });
  };
  await page.fill("#headers", `Content-Type: a/${markup}`);
  await drop(`${markup}\u202e.txt`);
  await page.locator("#format", { hasText: "image/svg+xml" }).waitFor();
  const shown = await page.innerText("#format");
  assert(shown.includes(`a/${markup} contradicts`) && shown.includes(`${markup}\\u{202e}.txt contradicts`), shown);
  assert.equal(await page.locator("img, svg").count(), 0);
  await drop("a", "b");
  assert.match(await page.innerText("#error"), /one file/);
});

pageTest("the tables can be searched", async (page) => {
  for (const words of ["IMAGE/GIF", "47 49 46 38", "0x47, 0x49, 0x46", "gif image"]) {
    await page.fill("#search", words);
    assert.deepEqual(await shownRows(page), ["gif87a\nimage", "gif89a\nimage"], words);
  }
  await page.selectOption("#table", "Formats");
  await page.fill("#search", ".docx application/zip");
  assert.deepEqual(
    (await shownRows(page)).map((text) => text.trim()),
    ["Word document"],
  );
  await page.fill("#search", "(no such");
  assert.match(await page.innerText("#count"), /No match/);
});

pageTest("it works by keyboard", async (page) => {
  const reached = [];
  while (reached.at(-1) !== "search" && reached.length < 40) {
    await page.keyboard.press("Tab");
    reached.push(await page.evaluate(() => document.activeElement.id || document.activeElement.textContent));
    if (reached.at(-1) === "A JPEG sent as GIF") await page.keyboard.press("Enter");
  }
  const fields = ["file", "as-text", "body", "headers", "url", "as", "cross-origin", "table", "search"];
  assert.deepEqual(
    reached.filter((id) => fields.includes(id)),
    fields,
  );
  assert.deepEqual(await answer(page), ["image/jpeg"]);
});

pageTest(
  "nothing overflows a narrow screen",
  async (page) => {
    await page.fill("#headers", `Content-Type: a/${"b".repeat(200)}`);
    const tables = await page.locator("#table option").allTextContents();
    assert(tables.length >= 6);
    for (const table of tables) {
      await page.selectOption("#table", table);
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320, table);
    }
  },
  { width: 320, height: 640 },
);
