// Trunk runs this last. It moves the files of the release into a folder that is named by their hash, so that a tab
// which stays open over a deploy never mixes two releases. Then it adds what must know that name.
import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, readdirSync, renameSync, statSync, writeFileSync } from "node:fs";
import path from "node:path";
import { build } from "esbuild";
import { drawGallery } from "./gallery.js";
import { writeManual } from "./manual.js";
import { bundleStandalone } from "./standalone.js";

const site = process.env.TRUNK_STAGING_DIR ?? "dist";
/** Other pages name these, as they do api.js, offline.js, docs/ and examples/. */
const ENTRY_POINTS = ["index.html", "embed.js", "icon.svg"];

function listFiles() {
  const names = readdirSync(site, { recursive: true, encoding: "utf8" }).sort();
  return names.filter((name) => statSync(path.join(site, name)).isFile());
}

function hashOf(/** @type {string[]} */ files) {
  const hash = createHash("sha256");
  for (const name of files) hash.update(name).update(readFileSync(path.join(site, name)));
  return hash.digest("hex").slice(0, 16);
}

// wasm-bindgen writes these with comments and long names.
const glue = ["app.js", "worker.js", "worker-full.js"].map((name) => path.join(site, name));
await build({ entryPoints: glue, outdir: site, allowOverwrite: true, minify: true, logLevel: "error" });
await bundleStandalone(site);
const release = hashOf(listFiles());
const assets = `assets/${release}/`;
const moved = readdirSync(site).filter((name) => !ENTRY_POINTS.includes(name));
mkdirSync(path.join(site, assets), { recursive: true });
for (const name of moved) renameSync(path.join(site, name), path.join(site, assets, name));
writeFileSync(`${site}/index.html`, readFileSync(`${site}/index.html`, "utf8").replaceAll("assets/RELEASE/", assets));

/** @satisfies {import("esbuild").BuildOptions} */
const options = { outdir: site, bundle: true, minify: true, logLevel: "warning" };

await build({ ...options, entryPoints: { api: "www/api/index.ts" }, define: { ASSETS: JSON.stringify(assets) }, external: ["node:*"], format: "esm" });
// The owner of a site lists examples of their own here.
mkdirSync(`${site}/examples`);
writeFileSync(`${site}/examples/index.json`, "[]\n");
writeManual(`${site}/docs`, assets);
await drawGallery(site, `${site}/${assets}gallery`);

const files = listFiles().filter((name) => !name.endsWith(".png"));
const urls = files.map((name) => (name === "index.html" ? "./" : name.replaceAll(path.sep, "/")));
await build({
  ...options,
  entryPoints: { offline: "www/platform/offline.ts" },
  define: { RELEASE: JSON.stringify(release), FILES: JSON.stringify(urls) },
  // A browser installs the service worker anew only if its bytes have changed, as they must for a new manual too.
  banner: { js: `// ${hashOf(files)}` },
});
