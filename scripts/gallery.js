// The pictures of the gallery. The site's own API draws them, so they never fall behind the product.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

/** The part of a graph that a card has room for. */
const WIDTH = 520;
const HEIGHT = 300;

export function readExamples() {
  /** @type {unknown} */
  const examples = JSON.parse(readFileSync("static/examples/index.json", "utf8"));
  return /** @type {{ name: string, ir: string, patterns?: string }[]} */ (examples);
}

/** Crops a picture to where its names are densest, so that they can be read. */
function crop(/** @type {string} */ svg) {
  const [root = "", width = 0, height = 0] = /width="(\d+)" height="(\d+)" viewBox="[^"]*"/.exec(svg) ?? [];
  const [, left, top] = /translate\((-?\d+) (-?\d+)\)/.exec(svg) ?? [];
  const texts = [...svg.matchAll(/<text x="(-?\d+)" y="(-?\d+)"/g)].map(([, x, y]) => ({
    x: Number(left) + Number(x) + 40,
    y: Number(top) + Number(y),
  }));
  const place = (/** @type {number} */ at, /** @type {number} */ size, /** @type {number} */ whole) =>
    whole < size ? (whole - size) / 2 : Math.max(0, Math.min(at, whole - size));
  const views = texts.map((text) => {
    const x = place(text.x - WIDTH / 2, WIDTH, Number(width));
    const y = place(text.y - 40, HEIGHT, Number(height));
    return { x, y, count: texts.filter((it) => it.x > x + 40 && it.x < x + WIDTH - 40 && it.y > y && it.y < y + HEIGHT).length };
  });
  const [best] = views.sort((a, b) => b.count - a.count);
  if (!root || !best) throw new Error("a picture of the gallery has no size or no text");
  return svg.replace(root, `width="${WIDTH}" height="${HEIGHT}" viewBox="${best.x} ${best.y} ${WIDTH} ${HEIGHT}"`);
}

export async function drawGallery(/** @type {string} */ site, /** @type {string} */ folder) {
  /** @type {unknown} */
  const api = await import(pathToFileURL(`${site}/api.js`).href);
  const { toSvg } = /** @type {typeof import("../www/api/index.js")} */ (api);
  mkdirSync(folder, { recursive: true });
  for (const { name, ir } of readExamples()) {
    // Of a pass log, the first dump.
    const text = readFileSync(`static/${ir}`, "utf8").split(/^\/\/ -----.*/m).find((part) => part.trim()) ?? "";
    for (const theme of /** @type {const} */ (["light", "dark"])) {
      writeFileSync(`${folder}/${name}.${theme}.svg`, crop(await toSvg(text, { theme })));
    }
  }
}
