import js from "@eslint/js";
import globals from "globals";

// As in tests/page.d.ts.
const inPage = { karakale: "readonly", loudest: "writable", padButtons: "readonly" };

export default [
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error", "no-shadow": "error" } },
  { languageOptions: { globals: globals.browser } },
  { files: ["tests/**"], languageOptions: { globals: { ...globals.node, ...inPage } } },
];
