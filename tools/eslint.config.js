// `npm --prefix tools run lint` runs this from the repository's root, so it covers every JavaScript file.

import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: [".cache/"] },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.node },
    linterOptions: { reportUnusedDisableDirectives: "error" },
    rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" },
  },
];
