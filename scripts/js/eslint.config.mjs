// @ts-check
import js from "@eslint/js";
import typescript from "typescript-eslint";

export default [
  js.configs.recommended,
  ...typescript.configs.recommended.map((config) => ({ ...config, files: ["**/*.ts"] })),
  // Undefined names are left to tsc, which knows the globals of Node.js and of browsers.
  { rules: { "no-undef": "off", eqeqeq: "error" } },
  { ignores: ["clients/typescript/src/types.ts"] }, // It is generated.
];
