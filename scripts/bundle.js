// Trunk runs this to put the page's TypeScript, CSS and fonts into the site.
import { build } from "esbuild";
import { commonLetters } from "./fonts.js";
import { readExamples } from "./gallery.js";

const site = process.env.TRUNK_STAGING_DIR ?? "dist";

/** @satisfies {import("esbuild").BuildOptions} */
const options = { outdir: site, bundle: true, minify: true, logLevel: "warning" };

await build({
  ...options,
  entryPoints: {
    boot: "www/boot.ts",
    dialogs: "www/dialogs/index.ts",
    editor: "www/editor/index.ts",
    platform: "www/platform/index.ts",
    "start-worker": "www/start-worker.ts",
    style: "www/style/index.css",
  },
  define: { EXAMPLES: JSON.stringify(readExamples().map(({ name, ir, patterns }) => [name, ir, patterns].filter(Boolean))) },
  external: ["./app.js", "./platform.js"],
  loader: { ".woff2": "file", ".svg": "dataurl" },
  plugins: [commonLetters("file")],
  format: "esm",
});
// A plain script, which any page may load from another origin without CORS.
await build({ ...options, entryPoints: { embed: "www/embed/index.ts" }, format: "iife" });
