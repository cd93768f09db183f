// node public-api.js SRC: fails if the Rust in ../wasm names an item that the crate in SRC hides from its documentation.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

/** The item behind `#[doc(hidden)]`, past any other attributes and comments. */
const HIDDEN =
  /#\[doc\(hidden\)\]\s*(?:(?:#\[.*\]|\/\/.*)\s*)*(?:pub )?(?:const )?(?:use ([^;]*);|(?:fn|mod|struct|enum|trait|type|static) (\w+)|(\w+))/g;

function rustFiles(folder) {
  const paths = readdirSync(folder, { recursive: true }).filter((path) => path.endsWith(".rs"));
  return paths.map((path) => ({ path, text: readFileSync(join(folder, path), "utf8") }));
}

const library = rustFiles(process.argv[2]).filter(({ path }) => !/^(bin|codegen)\b/.test(path));
const hidden = library.flatMap(({ text }) =>
  Array.from(text.matchAll(HIDDEN), ([, used, item, other]) => used?.match(/\w+(?=\s*(,|\}|$))/g) ?? item ?? other),
);
const names = new Set(["__private", ...hidden.flat()]);

for (const { path, text } of rustFiles(fileURLToPath(new URL("../wasm", import.meta.url)))) {
  // An item of another crate is reached by a path, as a method, or in a list of imports.
  const code = text.replace(/\/\/.*/g, "");
  const reached = [
    ...(code.match(/(?<=::|\.)\w+/g) ?? []),
    ...(code
      .match(/use mime_sniff[^;]*/g)
      ?.join()
      .match(/\w+/g) ?? []),
  ];
  for (const name of new Set(reached.filter((name) => names.has(name)))) {
    console.error(`wasm/${path} uses ${name}, which is not part of the crate's API`);
    process.exitCode = 1;
  }
}
