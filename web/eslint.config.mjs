import js from "@eslint/js";

// The page's scripts are joined into one, and tsc checks the names that they share.
export default [
    js.configs.recommended,
    { rules: { "no-undef": "off" } },
    { files: ["*.js"], languageOptions: { sourceType: "script" }, rules: { "no-unused-vars": ["error", { vars: "local" }] } },
];
