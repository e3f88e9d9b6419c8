// Cuts a font down to what the first graph needs. www/style/tokens.css names the whole font for other letters.
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import subsetFont from "subset-font";

const ASCII = String.fromCharCode(...Array.from({ length: 95 }, (_, index) => 32 + index));
const LETTERS = `${ASCII}\u00a0·×–—‘’“”…›↑↓−`;

/**
 * Lets a style sheet say `url("common:PACKAGE/FONT.woff2")`.
 * @type {(loader: import("esbuild").Loader) => import("esbuild").Plugin}
 */
export const commonLetters = (loader) => ({
  name: "common letters",
  setup(build) {
    build.onResolve({ filter: /^common:/ }, ({ path }) => ({ path: path.replace("common:", ""), namespace: "common" }));
    build.onLoad({ filter: /./, namespace: "common" }, async ({ path }) => {
      const font = readFileSync(fileURLToPath(import.meta.resolve(path)));
      const options = { targetFormat: "woff2", keepFeatures: ["kern", "tnum"], variationAxes: { wght: { min: 400, max: 700 } } };
      return { contents: await subsetFont(font, LETTERS, options), loader };
    });
  },
});
