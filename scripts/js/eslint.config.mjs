// @ts-check
import js from "@eslint/js";

// Undefined names are left to tsc, which knows the globals of Node.js and of browsers.
export default [js.configs.recommended, { rules: { "no-undef": "off", eqeqeq: "error" } }];
