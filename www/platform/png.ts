// The largest canvas that all browsers give.
const LONGEST_SIDE = 16_384;
const MOST_PIXELS = 16_000_000;
/** Below this, the names of ops cannot be read. */
const LEAST_SCALE = 0.5;

/** Paints an SVG document at twice its size, or as large as a canvas can be. */
async function toPng(svg: string): Promise<Blob> {
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  await image.decode();
  const { width, height } = image;
  const scale = Math.min(2, LONGEST_SIDE / Math.max(width, height), Math.sqrt(MOST_PIXELS / (width * height)));
  if (scale < LEAST_SCALE) throw new Error("the graph is too large to read in one. Export SVG, or a selection.");
  const canvas = new OffscreenCanvas(Math.floor(width * scale), Math.floor(height * scale));
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob({ type: "image/png" });
}

export async function downloadPng(name: string, svg: string): Promise<void> {
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(await toPng(svg)), download: name });
  link.click();
  // The browser reads the URL some time after the click.
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
