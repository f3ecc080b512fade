// Run from the repository's root: see the js step of ./run.
import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: [".ci/", "public/", "dist/"] },
  js.configs.recommended,
  {
    // Pages opened from disk cannot load modules, so these are classic scripts.
    languageOptions: { ecmaVersion: 2022, sourceType: "script", globals: globals.browser },
    rules: {
      // The scripts share one global scope, which tsc sees and ESLint does not.
      "no-undef": "off",
      "no-unused-vars": ["error", { vars: "local" }],

      eqeqeq: ["error", "always", { null: "ignore" }],
      "no-var": "error",
      "prefer-const": "error",
      // The pages' content security policy forbids these.
      "no-eval": "error",
      "no-implied-eval": "error",
      "no-new-func": "error",
      "no-script-url": "error",
    },
  },
];
