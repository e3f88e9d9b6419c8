// The parts of an exported HTML file. It can import and fetch nothing, so each of its scripts is one bundle.
import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { build } from "esbuild";

/** `site` is the folder that has the scripts of the page. */
export async function bundleStandalone(/** @type {string} */ site) {
  /** @satisfies {import("esbuild").BuildOptions} */
  const options = { outdir: `${site}/standalone`, bundle: true, minify: true, logLevel: "warning", define: { "import.meta.url": "location.href" } };
  /** @type {(worker: string) => import("esbuild").Plugin} */
  const builtFiles = (worker) => ({
    name: "built files",
    setup: (build) => build.onResolve({ filter: /^\.\.\/\w+\.js$/ }, (found) => ({ path: path.resolve(site, found.path.slice(3).replace("worker", worker)) })),
  });
  for (const worker of ["worker", "worker-full"]) {
    await build({ ...options, entryPoints: { [worker]: "www/standalone/worker.ts" }, plugins: [builtFiles(worker)] });
  }
  await build({ ...options, entryPoints: { page: "www/standalone/page.ts" }, plugins: [builtFiles("worker")] });
  await build({ ...options, entryPoints: { style: "www/style/index.css" }, loader: { ".woff2": "dataurl" } });

  const { outputFiles } = await build({ ...options, entryPoints: ["www/standalone/unpack.ts"], write: false });
  const unpack = outputFiles.map((file) => file.text).join("");
  const template = readFileSync("www/standalone/page.html", "utf8");
  // A browser hashes the script after it has normalized line ends, and so must find none.
  const line = unpack.trim();
  writeFileSync(`${site}/standalone/page.html`, template.replace("HASH", createHash("sha256").update(line).digest("base64")).replace("UNPACK", () => line));
}
