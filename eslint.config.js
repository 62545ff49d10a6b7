import js from "@eslint/js";
import svelte from "eslint-plugin-svelte";
import { defineConfig, globalIgnores } from "eslint/config";
import globals from "globals";
import typescript from "typescript-eslint";

export default defineConfig(
  globalIgnores(["target", "src-tauri/gen", "tests/data", "ui/dist", "ui/src/api/bindings.ts"]),
  js.configs.recommended,
  typescript.configs.recommended,
  svelte.configs.recommended,
  svelte.configs.prettier,
  { rules: { eqeqeq: ["error", "smart"] } },
  { files: ["ui/src/**"], languageOptions: { globals: globals.browser } },
  { ignores: ["ui/src/**"], languageOptions: { globals: globals.node } },
  {
    files: ["**/*.svelte", "**/*.svelte.ts"],
    languageOptions: { parserOptions: { parser: typescript.parser } },
  },
  {
    files: ["tests/support/**", "tests/bench/**", "tests/clients/{clients,model}.ts"],
    extends: [typescript.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
  },
  {
    files: ["tests/**/*.test.ts"],
    // Tests read JSON whose shape is the very thing they check.
    rules: { "@typescript-eslint/no-explicit-any": "off" },
  },
);
