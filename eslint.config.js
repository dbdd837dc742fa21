import js from "@eslint/js";
import globals from "globals";

const nodeScripts = [
  "eslint.config.js",
  "tests/agent/code_mode/**",
  "tests/bench/**",
  "tests/cli/tools/**",
  "tests/e2e/logins/**",
  "tests/real/pages/**",
  "tests/sdk_types/**",
];

export default [
  js.configs.recommended,
  {
    linterOptions: { reportUnusedDisableDirectives: "error" },
    rules: {
      eqeqeq: ["error", "smart"],
      "no-eval": "error",
      "no-var": "error",
      "prefer-const": "error",
    },
  },
  // Node scripts hand functions to the page, so they use both sets of names.
  { languageOptions: { globals: globals.browser } },
  { files: ["cdp/extension/**"], languageOptions: { globals: { chrome: "readonly", extensionBuild: "readonly" } } },
  { files: nodeScripts, languageOptions: { globals: globals.node } },
  {
    files: ["**/*.jsx"],
    languageOptions: { parserOptions: { ecmaFeatures: { jsx: true } } },
    // ESLint does not count a tag as a use of its component.
    rules: { "no-unused-vars": ["error", { varsIgnorePattern: "^[A-Z]", argsIgnorePattern: "^[A-Z]" }] },
  },
];
