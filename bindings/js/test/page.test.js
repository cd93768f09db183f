// The built page, opened from a file as a user would.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";

import { audit } from "mime-sniff/audit";

import { bytesOf, data, launchChromium, shared } from "./support.js";

const PNG = readFileSync(data("files/blink.apng"));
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
    assert.match(await page.innerText("#body-error"), message);
    assert.deepEqual([await answer(page), await page.getAttribute("#body", "aria-invalid")], [[], "true"]);
  }
});

pageTest("headers are read as people paste them", async (page) => {
  const blocks = {
    "HTTP/1.1 200 OK\r\nDate: Fri, 1 Jan 2027 10:00:00 GMT\r\n\r\ncontent-TYPE:text/csv\r\n\r\n": "text/csv",
    "< HTTP/2 302\n< content-type: text/csv\n<\n< HTTP/2 200\n< x-content-type-options: nosniff": "text/plain",
    "accept-ranges\nbytes\ncontent-type\ntext/css": "text/css",
    "* Connected\n> GET / HTTP/1.1\n> Content-Type: a/b\n>\n< HTTP/1.1 200 OK\n< Content-Type: c/d\n<\nhello": "c/d",
    '  Content-Type:\n\timage/png\n  Content-Disposition: inline; filename="文.png"': "image/png",
  };
  for (const [block, type] of Object.entries(blocks)) {
    await page.fill("#headers", block);
    assert.deepEqual(await answer(page), [type], block);
  }
  await page.fill("#headers", "A: b\ntext/html");
  assert.match(await page.innerText("#headers-error"), /Line 2, “text\/html”/);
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
  assert.match(await page.innerText("#url-error"), /URL/);
});

pageTest("a chosen file is identified whole, and held against its name", async (page) => {
  await page.setInputFiles("#file", data("files/media-first.docx"));
  await page.locator("#format", { hasText: "Word document" }).waitFor();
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
  assert(shown.includes(`a/${markup} claims nothing`) && shown.includes(`${markup}\\u{202e}.txt contradicts`), shown);
  await page.fill("#allow", markup);
  assert.match(await page.innerText("#allow-error"), /<img/);
  assert.equal(await page.locator("img, svg").count(), 0);
  await drop("a", "b");
  assert.match(await page.innerText("#file-error"), /one file/);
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

pageTest("bytes are found in every table, however a row writes them", async (page) => {
  const search = async (table, query) => {
    await page.selectOption("#table", table);
    await page.fill("#search", query);
    return (await page.locator("#listing tbody tr:not([hidden])").allInnerTexts()).join("\n");
  };
  for (const table of await page.locator("#table option").allTextContents()) {
    const found = await search(table, "47 49 46");
    assert.match(found, /image\/(gif|\*)/, table);
    assert.doesNotMatch(found, /image\/png|font\//, table);
  }
  assert.match(await search("Chromium rows", "68 74 6d 6c"), /html-html/, "a mask lets in lower case");
  assert.match(await search("Formats", "43 44 30 30 31"), /'CD001'/, "a pattern of a format's own");
  assert.match(await search("Formats", "4f 70 75 73 48"), /OpusHead/, "text that a format looks for");
  assert.match(await search("Formats", "52 49 46 46 24 00 00 00 57 41 56 45 66 6d"), /audio\/wav/, "a file's start");
  assert.equal(await search("The standard's rows", "46 46 57 45"), "", "RIFF and WEBP are not one run");
});

for (const viewport of [
  { width: 360, height: 640 },
  { width: 1280, height: 720 },
]) {
  pageTest(
    `the upload verdict and the findings are on the first screen at ${viewport.width} px`,
    async (page) => {
      await page.setInputFiles("#file", data("files/blink.apng"));
      await page.locator("#upload li", { hasText: "animated" }).waitFor();
      assert.match(await page.innerText("#upload"), /^Accepted/);
      const { y, height } = await page.locator("#upload").boundingBox();
      assert.equal(await page.evaluate(() => scrollY), 0);
      assert(y + height <= viewport.height, `it ends at ${y + height}`);
    },
    viewport,
  );
}

pageTest("the upload verdict follows the list and the claim", async (page) => {
  const shown = () => page.innerText("#upload");
  assert.match(await shown(), /^Refused[^]*not-allowed[^]*No findings/);
  assert(await page.isHidden("#serving"));

  await page.getByText("An animation named .png").click();
  assert.match(await shown(), /^Accepted GIF image[^]*Store it as blink\.gif[^]*animated/);
  assert.match(await page.textContent("#serving-headers"), /^Content-Type: image\/gif\n/);
  await page.fill("#type", "text/html");
  assert.match(await shown(), /^Refused[^]*disguised[^]*animated/);
  await page.fill("#type", "");
  await page.fill("#name", "a.php");
  assert.match(await shown(), /^Refused[^]*disguised/);
  await page.fill("#allow", '[".pdf", "image/png"]');
  assert.match(await shown(), /^Refused[^]*not-allowed/);
});

pageTest("a chosen file is refused for what it holds, under its own name", async (page) => {
  const buffer = Buffer.concat(["files/blink.apng", "files/folder-xl.zip"].map((path) => readFileSync(data(path))));
  await page.fill("#name", "other.php");
  await page.setInputFiles("#file", { name: "a.png", mimeType: "image/png", buffer });
  await page.locator("#upload li", { hasText: "animated" }).waitFor();
  assert.match(await page.innerText("#upload"), /^Refused[^]*second-format[^]*Findings[^]*second-format[^]*animated/);
  assert.equal(await page.getAttribute("#name", "placeholder"), "a.png");
});

pageTest("a dump of a whole response gets no verdict, and a dump that is pasted as text gets a hint", async (page) => {
  const response = bytesOf("HTTP/1.1 200 OK\r\nContent-Type: image/svg+xml\r\n\r\n<svg/>");
  await page.fill("#body", execFileSync("od", ["-A", "x", "-t", "x1z"], { input: response, encoding: "utf8" }));
  assert.match(await page.innerText("#body-note"), /choose hex/);
  await page.check("#as-hex");
  assert.match(await page.innerText("#body-error"), /Paste only the body/);
  assert.deepEqual(await answer(page), []);
  assert.match(await page.innerText("#upload"), /no verdict/);
});

/** Chooses a file, and gives the upload's card once it is about that file. */
async function choose(page, name, buffer) {
  await page.setInputFiles("#file", { name, mimeType: "application/octet-stream", buffer });
  await page.locator(".facts", { hasText: new RegExp(`^${buffer.length.toLocaleString("en")} bytes`) }).waitFor();
  return page.innerText("#upload");
}

pageTest("the upload's card says when the name is false", async (page) => {
  const workbook = readFileSync(data("files/sheetjs.xlsm"));
  assert.match(await choose(page, "report.xlsx", workbook), /^Refused[^]*name is false: report\.xlsx .* \.xlsm/);
  assert.doesNotMatch(await choose(page, "a.png", PNG), /false/);
});

pageTest("the upload's card has the size, the charset and the cause, and follows the limits", async (page) => {
  const decided = (name) => readFileSync(data("decisions/files", name));
  assert.match(await choose(page, "a.txt", decided("legacy-charset-1")), /^Accepted[^]*charset Shift_JIS/);
  assert.match(await choose(page, "a.gif", bytesOf("GIF89a and some words")), /^Refused[^]*The cause is broken/);
  assert.match(await choose(page, "a.png", PNG.subarray(0, -30)), /^Refused[^]*cut It ends before/);
  const size = `${PNG.readUInt32BE(16)} × ${PNG.readUInt32BE(20)} pixels`;
  assert.match(await choose(page, "a.png", PNG), new RegExp(`^Accepted[^]*${size}`));
  await page.fill("#max-pixels", "1");
  await page.locator("#upload", { hasText: "too-many-pixels" }).waitFor();
  await page.fill("#max-bytes", "1,0");
  await page.locator("#upload", { hasText: "too-large" }).waitFor();
  await page.fill("#max-bytes", "1 MB");
  assert.match(await page.innerText("#max-bytes-error"), /whole number/);
});

pageTest("a missing Content-Type is given as the cause", async (page) => {
  await choose(page, "a.png", PNG);
  assert.match(await page.innerText("#browsers"), /Content-Type is missing. That is the only cause: .*image\/apng/);
  await page.fill("#headers", "Content-Type: image/png");
  await page.locator("#browsers", { hasText: /^None of these/ }).waitFor();
  assert.doesNotMatch(await page.innerText("#browsers"), /missing/);
});

pageTest("each group links to its source", async (page) => {
  await page.selectOption("#table", "The standard's groups");
  const links = await page.locator("#listing tbody a").evaluateAll((all) => all.map(({ hash }) => hash));
  const terms = readFileSync(shared("spec/mimesniff-2026-07.bs"), "utf8").matchAll(/<dfn export>(.*?)<\/dfn>/g);
  const anchors = Array.from(terms, ([, term]) => `#${term.toLowerCase().replaceAll(" ", "-")}`);
  assert.equal(links.filter((link) => anchors.includes(link)).length, (await shownRows(page)).length);
});

pageTest(
  "on a narrow screen, a field stays where it is while one types",
  async (page) => {
    await page.getByText("An animation named .png").click();
    for (const [id, text] of Object.entries({ allow: ".pdf image/gif .x", "max-bytes": "1x", name: "a.php" })) {
      const field = page.locator(`#${id}`);
      await field.click();
      await field.selectText();
      const { y } = await field.boundingBox();
      for (const key of [...text, "Backspace", "Backspace"]) {
        await page.keyboard.press(key);
        assert(Math.abs((await field.boundingBox()).y - y) <= 1, `${id} moved at ${await field.inputValue()}`);
      }
    }
  },
  { width: 360, height: 640 },
);

pageTest("“may be active” has its reason", async (page) => {
  const reasons = async () => (await page.locator(".doubt").allTextContents()).join("\n");
  await page.fill("#body", "hello");
  assert.equal(await reasons(), "");
  for (const [headers, reason] of [
    ["Content-Encoding: gzip", /the body is encoded/],
    ["Content-Type: text/plain\nA: b\0c", /malformed/],
    ["Content-Type: multipart/x-mixed-replace; boundary=a", /parts of a stream/],
  ]) {
    await page.fill("#headers", headers);
    assert((await page.locator("#browsers .badge").allTextContents()).includes("May be active"), headers);
    assert.match(await reasons(), reason);
  }
  await page.fill("#headers", "Content-Type: text/javascript\nAccess-Control-Allow-Origin: https://example.org");
  await page.selectOption("#as", "module");
  await page.check("#cross-origin");
  assert.match(await reasons(), /CORS/);

  await page.selectOption("#as", "");
  await page.fill("#headers", "Content-Type: text/html\nX-Content-Type-Options: nosniff\nA: b\0c");
  assert.match(await page.innerText("#browsers"), /and may run as a script/);
  assert.match(await reasons(), /malformed/);
});

pageTest(
  "each error stands below its field, and goes when that is mended",
  async (page) => {
    await page.check("#as-hex");
    const fields = { body: ["zz", "ff"], allow: ["imgae/png", ".png"], headers: ["a b", ""], url: ["ftp://a/b", "/a"] };
    for (const [id, [wrong]] of Object.entries(fields)) await page.fill(`#${id}`, wrong);
    for (const [id, [, right]] of Object.entries(fields)) {
      const [field, error] = [page.locator(`#${id}`), page.locator(`#${id}-error`)];
      const [above, below] = [await field.boundingBox(), await error.boundingBox()];
      const gap = below.y - above.y - above.height;
      assert(gap >= 0 && gap < 16, `${id}: ${gap}`);
      assert.match(await field.getAttribute("aria-describedby"), new RegExp(`${id}-error`));
      assert.deepEqual(await answer(page), []);
      await field.fill(right);
      assert.deepEqual([await error.isHidden(), await field.getAttribute("aria-invalid")], [true, null]);
    }
    assert.deepEqual(await answer(page), ["text/plain"]);
  },
  { width: 360, height: 640 },
);

pageTest("the safe headers stay open while one types, even past an error", async (page) => {
  await page.fill("#body", "hello");
  await page.getByText("Headers to serve it with").click();
  await page.getByText("Headers that keep this body inactive").click();
  await page.locator("#headers").pressSequentially("A: b");
  await page.fill("#body", "%PDF-1.7");
  await page.fill("#body", "hello again");
  for (const id of ["#safe-headers", "#serving-headers"]) {
    assert(await page.isVisible(id), id);
    assert.match(await page.innerText(id), /^Content-Type: text\/plain[^]*nosniff/);
  }
});

pageTest("after Back, the answers and the table are those that the controls ask for", async (page) => {
  await page.getByText("A JPEG sent as GIF").click();
  await page.selectOption("#as", "document");
  await page.selectOption("#table", "Formats");
  await page.fill("#search", "47 49 46");
  const state = async () => ({
    values: await Promise.all(["#body", "#headers", "#as", "#table", "#search"].map((id) => page.inputValue(id))),
    isHex: await page.isChecked("#as-hex"),
    answers: await page.innerText("#answers"),
    rows: await shownRows(page),
  });
  const before = await state();
  assert.deepEqual(await answer(page), ["image/jpeg"]);
  await page.goto("about:blank");
  await page.goBack();
  await page.locator(".answer").waitFor();
  assert.deepEqual(await state(), before);
});

pageTest("it works by keyboard", async (page) => {
  const reached = [];
  while (reached.at(-1) !== "search" && reached.length < 40) {
    await page.keyboard.press("Tab");
    reached.push(await page.evaluate(() => document.activeElement.id || document.activeElement.textContent));
    if (reached.at(-1) === "A JPEG sent as GIF") await page.keyboard.press("Enter");
  }
  const fields = [
    "file",
    "as-text",
    "body",
    "allow",
    "max-bytes",
    "max-pixels",
    "name",
    "type",
    "headers",
    "url",
    "as",
    "cross-origin",
    "table",
    "search",
  ];
  assert.deepEqual(
    reached.filter((id) => fields.includes(id)),
    fields,
  );
  assert.deepEqual(await answer(page), ["image/jpeg"]);
});

pageTest(
  "nothing overflows a narrow screen",
  async (page) => {
    await page.fill("#allow", "text/html");
    await page.fill("#name", `${"n".repeat(200)}.html`);
    await page.click("#serving summary");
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
