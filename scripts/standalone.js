// The parts of an exported HTML file. It can import and fetch nothing, so each of its scripts is one bundle.
import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { build } from "esbuild";
import { commonLetters } from "./fonts.js";

/** `site` is the folder that has the scripts of the page. */
export async function bundleStandalone(/** @type {string} */ site) {
  /** @satisfies {import("esbuild").BuildOptions} */
  const options = { outdir: `${site}/standalone`, bundle: true, minify: true, logLevel: "warning", define: { "import.meta.url": "location.href" } };
  /** @type {import("esbuild").Plugin} */
  const builtFiles = {
    name: "built files",
    setup: (build) => build.onResolve({ filter: /^\.\.\/[\w-]+\.js$/ }, (found) => ({ path: path.resolve(site, found.path.slice(3)) })),
  };
  // wasm-bindgen names a module once for each import from it.
  const logOverride = /** @type {const} */ ({ "duplicate-object-key": "silent" });
  await build({ ...options, entryPoints: { page: "www/standalone/page.ts", worker: "www/standalone/worker.ts" }, plugins: [builtFiles], logOverride });
  await build({ ...options, entryPoints: { style: "www/style/index.css" }, loader: { ".woff2": "dataurl" }, plugins: [commonLetters("dataurl")] });

  const { outputFiles } = await build({ ...options, entryPoints: ["www/standalone/unpack.ts"], write: false });
  const unpack = outputFiles.map((file) => file.text).join("");
  const template = readFileSync("www/standalone/page.html", "utf8");
  // A browser hashes the script after it has normalized line ends, and so must find none.
  const line = unpack.trim();
  writeFileSync(`${site}/standalone/page.html`, template.replace("HASH", createHash("sha256").update(line).digest("base64")).replace("UNPACK", () => line));
}
