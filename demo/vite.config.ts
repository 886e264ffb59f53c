import { defineConfig } from "vite";

export default defineConfig({
  // Relative links, so that the built folder can be served from any path.
  base: "./",
  resolve: { tsconfigPaths: true },
  build: { outDir: "../out/viewer", emptyOutDir: true, chunkSizeWarningLimit: 2000 },
});
