import js from "@eslint/js";

export default [
  js.configs.recommended,
  // tsc finds undefined names, and knows each program's globals.
  { rules: { "no-undef": "off", eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  // The report's scripts are joined into one, and share their top-level names.
  { files: ["report/**/*.js"], languageOptions: { sourceType: "script" }, rules: { "no-unused-vars": ["error", { vars: "local" }] } },
];
