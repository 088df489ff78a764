import js from "@eslint/js";
import tseslint from "typescript-eslint";

export default tseslint.config(
  { ignores: ["dist", "out"] },
  js.configs.recommended,
  tseslint.configs.recommended,
  {
    rules: {
      eqeqeq: ["error", "smart"],
      // A rest parameter would let a function's type admit the extra argument that it refuses.
      "prefer-rest-params": "off",
      // Heavy libraries are required on first use, which keeps importing hierlab cheap.
      "@typescript-eslint/no-require-imports": "off",
    },
  },
  { files: ["**/*.{js,cjs,mjs}"], rules: { "no-undef": "off" } },
  {
    files: ["src/**/*.ts"],
    rules: { "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }] },
  },
);
