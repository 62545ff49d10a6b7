import { fileURLToPath } from "node:url";
import { svelte } from "@sveltejs/vite-plugin-svelte";
import { defineConfig } from "vitest/config";

export default defineConfig({
  plugins: [svelte({ configFile: false })],
  // Svelte's effects run only in its build for browsers.
  resolve: { alias: { "@": fileURLToPath(new URL("src", import.meta.url)) }, conditions: ["browser"] },
  test: { include: ["tests/*.test.ts"], environment: "happy-dom" },
});
