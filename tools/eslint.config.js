// `npm --prefix tools run lint` runs this from the repository's root, so it covers every JavaScript and TypeScript file.

import js from "@eslint/js";
import globals from "globals";
import ts from "typescript-eslint";

export default [
  { ignores: [".cache/", "interop/xmtp/dist/"] },
  js.configs.recommended,
  ...ts.configs.strict.map((config) => ({ ...config, files: ["**/*.ts"] })),
  {
    languageOptions: { globals: globals.node },
    linterOptions: { reportUnusedDisableDirectives: "error" },
    rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" },
  },
];
