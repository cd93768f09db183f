import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["dist"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "prefer-const": "error" }, languageOptions: { globals: globals["shared-node-browser"] } },
  { files: ["page/*", "test/*"], languageOptions: { globals: globals.browser } },
  {
    files: ["*.js", "bench/*", "examples/*", "page/bundle.js", "test/*"],
    languageOptions: { globals: globals.nodeBuiltin },
  },
];
