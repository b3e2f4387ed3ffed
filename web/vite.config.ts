import { defineConfig } from "vite";

export default defineConfig({
  // The site works from any folder of any host.
  base: "./",
  server: { fs: { allow: [".", "../src/render/player", "../examples", "../docs/pictures"] } },
  build: {
    chunkSizeWarningLimit: 800,
    // The icons say "use client", which only means something to a server.
    rolldownOptions: { checks: { moduleLevelDirective: false } },
  },
  worker: { format: "es" },
});
